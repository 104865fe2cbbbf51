// Marks, labels, set-ups, signs, and the order of variations.

import type { Annotation, Mark, Study } from "reihe/study";

import { drawMark } from "../board/board.js";
import { stone } from "../board/rows.js";
import { all, byId, enable, html, options, tool } from "../dom.js";
import { act, note, onClick } from "../messages.js";
import type { Host, Tab, View } from "./view.js";

const MARKS: Mark[] = ["cross", "circle", "square", "triangle"];
const SIGNS: Record<Annotation, string> = {
  "!!": "Very good",
  "!": "Good",
  "!?": "Interesting",
  "?!": "Doubtful",
  "?": "Bad",
  "??": "Very bad",
};

export class EditingTab implements Tab {
  readonly #host: Host;
  readonly #toMove = byId<HTMLSelectElement>("to-move");
  readonly #label = byId<HTMLInputElement>("label-text");
  /** The game that the palette is for. */
  #gameName = "";

  constructor(host: Host) {
    this.#host = host;
    const edit = (target: string | HTMLElement, change: (study: Study) => unknown): HTMLElement =>
      onClick(target, () => host.change(change));
    edit("promote", (study) => study.promote());
    edit("pass", (study) => study.play("pass"));
    edit("cut", (study) => study.cut() && note("The moves are cut. Undo brings them back."));
    for (const [sign, name] of Object.entries(SIGNS) as [Annotation, string][]) {
      const button = html("button", { "data-sign": sign, title: name, "aria-label": `${sign} ${name}` }, sign);
      const toggle = (study: Study): void =>
        study.setAnnotation(host.view.status.node.annotation === sign ? null : sign);
      byId("signs").append(edit(button, toggle));
    }
    byId("tools").addEventListener("change", () => host.change(() => {}));
    this.#toMove.addEventListener("change", () => {
      const player = Number(this.#toMove.value);
      act(() => host.change((study) => study.setToMove(player)));
    });
  }

  get #tool(): string {
    return byId("tools").querySelector<HTMLInputElement>(":checked")?.value ?? "move";
  }

  /** What a tap on the board does, unless it is a move. */
  onCell(): ((cell: string) => void) | undefined {
    const isMove = this.#tool === "move" || this.#gameName !== this.#host.view.game.name;
    return isMove ? undefined : (cell) => this.#host.change((study) => this.#apply(study, cell));
  }

  draw(view: View): void {
    const { status, game, position } = view;
    if (this.#gameName !== game.name) this.#drawTools(view);
    byId("label-field").hidden = this.#tool !== "label";
    byId("to-move-field").hidden = !/^\d/.test(this.#tool);
    this.#toMove.value = String(game.toMove);
    for (const button of all("[data-sign]")) {
      button.ariaPressed = String(button.dataset["sign"] === status.node.annotation);
      button.ariaDisabled = String(!status.node.move);
    }
    enable("promote", status.branchPoint !== null);
    enable("cut", status.node.parent !== null);
    enable("pass", !status.outcome);
    byId("pass").hidden = !game.name.startsWith("renju");
    byId("set-up-chess").hidden = position.kind !== "chess";
  }

  close(): void {
    this.#gameName = "";
  }

  #drawTools({ game, position }: View): void {
    this.#gameName = game.name;
    const stones = position.colours.map((colour, at) =>
      tool(
        "tool",
        String(at + 1),
        `Sets up a stone of ${colour}`,
        html("span", { class: position.look }, stone(position, at + 1)),
      ),
    );
    byId("tools").replaceChildren(
      byId("tools").querySelector("legend")!,
      tool("tool", "move", "Plays a move", "Move"),
      ...MARKS.map((mark) => tool("tool", mark, `Marks with a ${mark}`, drawMark(mark))),
      tool("tool", "label", "Writes a label", "A"),
      ...(position.kind === "chess" ? [] : [...stones, tool("tool", "0", "Takes a stone off", "Off")]),
    );
    byId("tools").querySelector("input")!.checked = true;
    this.#toMove.replaceChildren(...options(position.colours.map((colour, at) => [at + 1, colour])));
  }

  /** A second tap takes a mark or a label off. */
  #apply(study: Study, cell: string): void {
    const [chosen, { marks, labels }] = [this.#tool, this.#host.view.status.node];
    if (/^\d/.test(chosen)) return study.setStone(cell, Number(chosen) || null);
    const hasMark = marks.some((it) => it.cell === cell && it.mark === chosen);
    if (chosen !== "label") return study.setMark(cell, hasMark ? null : (chosen as Mark));
    if (labels.some((it) => it.cell === cell)) return study.setLabel(cell, "");
    const text = this.#label.value;
    study.setLabel(cell, text);
    if (/^\d+$/.test(text)) this.#label.value = String(Number(text) + 1);
    if (/^[a-y]$/i.test(text)) this.#label.value = String.fromCharCode(text.charCodeAt(0) + 1);
  }
}
