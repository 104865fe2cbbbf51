// The board of a row game.

import type { AnyPosition, ContestPosition, GomokuPosition, Player } from "reihe/play";

import { classes, html } from "../dom.js";
import type { Scene } from "./board.js";
import type { CellView, GridView } from "./grid.js";

/** Of more than two players each stone has its player's number, so that colour is not all. */
export function stone(position: AnyPosition, colour: Player, className = "", number?: string): HTMLElement {
  const text = number ?? (position.colours.length > 2 ? String(colour) : "");
  const names = `stone p${colour % 8} ${className} ${text ? `numbered digits-${text.length}` : ""}`;
  return html("span", { class: names, "aria-hidden": true }, text);
}

export function rowGrid(scene: Scene<GomokuPosition | ContestPosition>, isTurned: boolean): GridView {
  const { position, onMove, onCell } = scene;
  const { rules, nextStone } = position;
  // Discs fall downwards from whichever side one looks.
  const rowNames = isTurned && !rules.hasGravity ? position.rowNames.toReversed() : position.rowNames;
  const columnNames = isTurned ? position.columnNames.toReversed() : position.columnNames;
  const procedure = position.kind === "contest" ? position.procedure : undefined;
  const fouls = new Map(position.forbidden.map((it) => [it.cell, it.foul.replace("_", " ")]));
  // A move such as `offer j9` is shown on its cell.
  const tags = new Map([...scene.tags].map(([move, text]) => [move.split(" ").at(-1), text]));
  const openCells = procedure && new Set(procedure.openCells);
  const freeCount = position.cells.flat().filter((it) => it === 0).length;
  const hasZone = onMove && openCells && openCells.size + fouls.size < freeCount;
  const lastTurn = [...position.lastTurn, scene.node?.move ?? position.lastStone];
  const colourName = (colour: Player): string => position.colours[colour - 1] ?? "";

  /** A row under the board has the pops. */
  function popCell(col: number): CellView {
    const name = `^${columnNames[col]}`;
    const [isOpen, tag] = [position.pops.includes(name), tags.get(name)];
    return {
      name,
      description: `pop${isOpen ? "" : ", not possible"}${tag ? `, marked ${tag}` : ""}`,
      className: classes({ pop: true, open: isOpen && onMove, last: name === position.moves.at(-1) }),
      content: [tag !== undefined && html("span", { class: "tag" }, tag)],
    };
  }

  function cell(row: number, col: number): CellView {
    if (row === rules.rows) return popCell(col);
    const name = `${columnNames[col]}${rowNames[row]}`;
    const owner =
      position.cells[position.rowNames.indexOf(rowNames[row]!)]?.[position.columnNames.indexOf(columnNames[col]!)] ?? 0;
    const [foul, tag, branch] = [fouls.get(name), tags.get(name), scene.branches?.get(name)];
    const gone = owner || rules.hasPops ? undefined : position.removed.find((it) => it.cell === name)?.player;
    const is = {
      open: onCell ?? (onMove && !owner && !foul && (openCells?.has(name) ?? true)),
      last: owner && lastTurn.includes(name),
      winning: position.winningCells.includes(name),
      vanishing: position.vanishing.includes(name),
      zone: hasZone && openCells.has(name),
      star: isStar(row, rules.rows) && isStar(col, rules.cols),
      [`on-p${owner % 8}`]: owner,
    };
    const isOffered = procedure?.offers.includes(name) ?? false;
    const words = [
      owner ? colourName(owner) : "empty",
      scene.numbers?.has(name) && `move ${scene.numbers.get(name)}`,
      is.last && "last move",
      is.winning && "in the row",
      is.vanishing && "vanishes next",
      gone && `${colourName(gone)} was just removed`,
      is.zone && "allowed",
      isOffered && "on offer",
      branch && "a variation",
      foul && `forbidden: ${foul}`,
      tag && `marked ${tag}`,
    ];
    const preview = isOffered ? "offer" : is.open && !onCell && !rules.hasGravity && "ghost";
    return {
      name,
      description: words.filter(Boolean).join(", "),
      className: classes(is),
      content: [
        owner > 0 && stone(position, owner, "", scene.numbers?.get(name)),
        gone !== undefined && stone(position, gone, "removed", ""),
        branch !== undefined && stone(position, branch, "branch", ""),
        preview ? stone(position, nextStone ?? 1, preview) : false,
        foul !== undefined && html("span", { class: "foul" }, "×"),
        tag !== undefined && html("span", { class: "tag" }, tag),
      ],
    };
  }

  return {
    className: `${position.look} ${rules.edges}`,
    rowNames: rules.hasPops ? [...rowNames, ""] : rowNames,
    columnNames,
    cell,
    onPick: (row, col) => onMove?.(rules.hasGravity && row < rules.rows ? columnNames[col]! : cell(row, col).name),
  };
}

function isStar(at: number, side: number): boolean {
  return side >= 13 && (at === 3 || at === side - 4 || 2 * at === side - 1);
}
