// The best lines of the position, with their letters on the board and the evaluation bar above it.

import type { Analysis, Line } from "reihe/play";

import { onBoard } from "../board/board.js";
import { byId, html, redraw } from "../dom.js";
import { attempt, onClick, warn } from "../messages.js";
import type { Host, Tab, View } from "./view.js";

/** An analysis that is left alone stops after this, to spare the battery. */
const ANALYSIS_MS = 30_000;
const LETTERS = "ABC";
const SHOWN_MOVES = 7;

export class AnalysisTab implements Tab {
  readonly #host: Host;
  #running = new AbortController();
  /** The lines as they are drawn. Buttons are not replaced under a finger without need. */
  #shown = "";

  constructor(host: Host) {
    this.#host = host;
  }

  draw(view: View): void {
    this.close();
    const { signal } = (this.#running = new AbortController());
    const { study, game, position } = view;
    this.#shown = "";
    byId("evaluation").hidden = false;
    byId("evaluation").className = position.look;
    byId("analysis-caption").textContent = game.outcome ? "The game is over." : "Analysing…";
    redraw(byId("lines"), [], () => byId("forward"));
    const winner = game.outcome?.winner;
    if (game.outcome) return drawBar(winner ? Number(winner === 1) : 0.5, "The game is over");

    const show = (): void => this.#show(view, study.analysis());
    show();
    const analyse = (): Promise<void> =>
      study.analyse({ lines: LETTERS.length, timeMs: ANALYSIS_MS, signal, onProgress: show }).then(show);
    void attempt(analyse, (text, retry) => {
      byId("analysis-caption").textContent = "The analysis could not start.";
      warn(text, retry);
    });
  }

  close(): void {
    this.#running.abort();
    byId("evaluation").hidden = true;
  }

  #show({ game, position }: View, analysis: Analysis | null): void {
    const best = analysis?.lines[0];
    if (!analysis || !best) return;
    const side = position.colours[game.toMove - 1];
    byId("analysis-caption").textContent =
      `${side}'s chances, at depth ${analysis.depth}. Tap a move to play up to it.`;
    drawBar(game.toMove === 1 ? best.winProbability : 1 - best.winProbability, `${side}: ${worth(best)}`);
    if (game.players !== 2) byId("evaluation").hidden = true;

    const lines = analysis.lines.map((line) => ({ value: worth(line), moves: line.moves.slice(0, SHOWN_MOVES) }));
    if (JSON.stringify(lines) === this.#shown) return;
    this.#shown = JSON.stringify(lines);
    const focused = [...byId("lines").children].findIndex((it) => it.contains(document.activeElement));
    const items = lines.map(({ value, moves }, at) => this.#item(LETTERS.charAt(at), value, moves));
    redraw(byId("lines"), items, () => items[focused]?.querySelector("button"));
    this.#host.drawBoard(new Map(analysis.lines.map((line, at) => [onBoard(game, line.moves[0]), LETTERS.charAt(at)])));
  }

  #item(letter: string, value: string, moves: string[]): HTMLElement {
    const play = (count: number): void =>
      this.#host.change((study) => study.playMoves(moves.slice(0, count).join(" ")));
    const whole = html("button", { class: "letter", "aria-label": `Play line ${letter}` }, letter);
    const buttons = moves.map((move, at) => onClick(html("button", { tabindex: -1 }, move), () => play(at + 1)));
    return html(
      "li",
      {},
      onClick(whole, () => play(moves.length)),
      html("b", {}, value),
      html("span", {}, ...buttons),
    );
  }
}

function worth({ score, winProbability }: Line): string {
  if ("estimate" in score) return `${Math.round(100 * winProbability)}%`;
  if ("draw" in score) return "Draw";
  return "win" in score ? `Win in ${score.win}` : `Loss in ${score.loss}`;
}

/** The first player's share is on the left. */
function drawBar(share: number, label: string): void {
  const bar = Object.assign(byId("evaluation"), { role: "img", ariaLabel: label, title: label });
  bar.style.setProperty("--share", `${100 * share}%`);
}
