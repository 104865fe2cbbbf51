// The best lines and forced wins of the position that is studied.

import { type Analysis, Gomoku } from "reihe";
import type { Chess } from "reihe/chess";

import { byId, enable, html } from "./dom.js";
import { attempt, note, onClick } from "./messages.js";
import { worth } from "./words.js";

/** An analysis that is left alone stops after this, to spare the battery. */
const ANALYSIS_MS = 30_000;
const PROOF_MS = 10_000;

type Tags = Map<string, string>;

export class Analyser {
  #game: Gomoku | Chess | undefined;
  #running = new AbortController();
  /** The moves that are pointed out on the board, which is drawn again only when they change. */
  #tagged = "";
  readonly #drawBoard: (tags: Tags) => void;

  constructor(drawBoard: (tags: Tags) => void) {
    this.#drawBoard = drawBoard;
    onClick("analyse", () => {
      byId("analyse").ariaPressed = String(!this.#isOn);
      if (this.#game) this.turnTo(this.#game);
    });
    onClick("prove", () => this.#prove());
  }

  get #isOn(): boolean {
    return byId("analyse").ariaPressed === "true";
  }

  turnTo(game: Gomoku | Chess): void {
    this.stop();
    this.#game = game;
    this.#tagged = "";
    this.#drawBoard(new Map());
    const rules = game instanceof Gomoku ? game.position().rules : undefined;
    byId("prove").hidden = rules?.rowLength !== 5;
    enable("prove", !game.outcome);
    if (!this.#isOn || game.outcome) return;

    const onProgress = (analysis: Analysis): void => this.#show(game, analysis);
    const options = { lines: 3, timeMs: ANALYSIS_MS, signal: this.#running.signal, onProgress };
    byId("lines").replaceChildren(html("li", {}, "Analysing…"), html("li", {}, "\u00a0"), html("li", {}, "\u00a0"));
    void attempt(() => game.analyse(options).then(onProgress));
  }

  stop(): void {
    this.#running.abort();
    this.#running = new AbortController();
    byId("lines").replaceChildren();
  }

  #show(game: Gomoku | Chess, { lines }: Analysis): void {
    const names = (moves: string[]): string[] => (game instanceof Gomoku ? moves : game.san(moves));
    const items = lines.map((line) =>
      html("li", {}, html("b", {}, worth(line)), names(line.moves.slice(0, 8)).join(" ")),
    );
    byId("lines").replaceChildren(...items);
    const firsts = lines.map((line) => line.moves[0]);
    if (String(firsts) !== this.#tagged) this.#drawBoard(new Map(firsts.map((move, at) => [move, "ABC".charAt(at)])));
    this.#tagged = String(firsts);
  }

  async #prove(): Promise<void> {
    const game = this.#game;
    if (!(game instanceof Gomoku)) return;
    byId("analyse").ariaPressed = "false";
    this.turnTo(game);
    note("Looking for a forced win…");
    const { result, moves } = await game.prove({ timeMs: PROOF_MS, signal: this.#running.signal });
    this.#drawBoard(new Map(moves.map((move, at) => [move, String(at + 1)])));
    const answers = {
      win: `A forced win: ${moves.join(" ")}`,
      none: "There is no forced win.",
      unknown: `No forced win was found in ${PROOF_MS / 1000} seconds.`,
    };
    note(answers[result]);
  }
}
