// Shows any position, with the moves that name no cell as buttons under it.

import type { AnyGame, AnyPosition, Player } from "reihe/play";
import type { Chess, RecordNode } from "reihe/study";

import { byId, html, redraw, svg } from "../dom.js";
import { onClick } from "../messages.js";
import { chessGrid } from "./chess.js";
import { type CellView, gridStop, showGrid } from "./grid.js";
import { rowGrid } from "./rows.js";

export interface Scene<P extends AnyPosition = AnyPosition> {
  position: P;
  /** Gets the user's move, legal or not. Without it the board is only to look at. */
  onMove?: ((move: string) => unknown) | undefined;
  /** Gets the cell that the user picks, in place of any move. */
  onCell?: ((cell: string) => unknown) | undefined;
  /** Moves to point out, as {@link onBoard} names them, each with a short text. */
  tags: Map<string, string>;
  /** In a study: its move, which the position may not know, its marks and its labels. */
  node?: RecordNode;
  /** The numbers on the stones. */
  numbers?: Map<string, string> | undefined;
  /** The moves among which the study goes on, if there are several. */
  branches?: Map<string, Player>;
}

const LABELS: Record<string, string> = { swap: "Swap colours", stay: "Keep colours", more: "Two more", pass: "Pass" };
const MARKS = {
  cross: "M6 6l8 8M14 6l-8 8",
  circle: "M10 5.5a4.5 4.5 0 1 0 .01 0z",
  square: "M6 6h8v8H6z",
  triangle: "M10 5l4.6 8H5.4z",
};

let shown: Scene | undefined;
let isTurned = false;

/** For a new screen. Until it shows a scene, the board is blank. */
export function resetBoard(isToBeTurned: boolean): void {
  [shown, isTurned] = [undefined, isToBeTurned];
  byId("frame").hidden = byId("choices").hidden = true;
}

export function turnBoard(): void {
  isTurned = !isTurned;
  if (shown) showBoard(shown);
}

/** A move as a board knows it. In chess that is UCI, which names both squares. */
export function onBoard(game: AnyGame, move: string): string {
  return game.name === "chess" ? (game as Chess).uci([move]).join("") : move;
}

export function showBoard(scene: Scene): void {
  const { position, onCell } = (shown = scene);
  byId("frame").hidden = false;
  showChoices(scene);
  const grid =
    position.kind === "chess"
      ? chessGrid({ ...scene, position }, isTurned, () => showBoard(scene))
      : rowGrid({ ...scene, position }, isTurned);
  const cell = (row: number, col: number): CellView => withNotes(grid.cell(row, col), scene.node);
  const picking = onCell && {
    onPick: (row: number, col: number) => onCell(grid.cell(row, col).name),
    onDrag: undefined,
  };
  showGrid({ ...grid, cell, ...picking });
}

export function drawMark(mark: keyof typeof MARKS): SVGElement {
  return svg("svg", { class: "mark", viewBox: "0 0 20 20", "aria-hidden": true }, svg("path", { d: MARKS[mark] }));
}

/** Marks and labels leave what stands on the cell in sight. */
function withNotes(view: CellView, node: RecordNode | undefined): CellView {
  const mark = node?.marks.find((it) => it.cell === view.name)?.mark;
  const label = node?.labels.find((it) => it.cell === view.name)?.text;
  if (!mark && !label) return view;
  return {
    ...view,
    className: `${view.className} noted`,
    description: [view.description, mark && `marked with a ${mark}`, label && `labelled ${label}`]
      .filter(Boolean)
      .join(", "),
    content: [...view.content, mark ? drawMark(mark) : false, label ? html("span", { class: "label" }, label) : false],
  };
}

/** A contest's row keeps its room while it is empty, so that nothing moves up under a finger. */
function showChoices({ position, onMove, tags }: Scene): void {
  const choices = position.kind === "contest" && onMove ? position.procedure.choices : [];
  const button = (move: string): HTMLElement => {
    const name = LABELS[move] ?? move.replace("d", "D");
    const label = choices.length > 3 ? name.replace("Declare ", "") : name;
    return onClick(html("button", { class: tags.has(move) && "primary", "aria-label": name }, label), () =>
      onMove?.(move),
    );
  };
  byId("choices").hidden = position.kind !== "contest";
  redraw(byId("choices"), choices.map(button), gridStop);
  redraw(byId("promotions"), [], gridStop);
}
