// The review of the record that is studied, and its graph.

import type { Review } from "reihe";

import { byId, svg } from "./dom.js";
import type { AnyRecord } from "./library.js";
import { announce, onClick } from "./messages.js";

/** For each move. The time is for slow devices and large boards. */
const LIMITS = { nodes: 200_000, timeMs: 500 };

interface Study {
  record(): AnyRecord;
  /** Gets the record with the verdicts in it, and the move to show. */
  onReviewed(annotated: AnyRecord, ply: number): void;
  onPick(ply: number): void;
}

export class Reviewer {
  #running: AbortController | undefined;
  readonly #study: Study;

  constructor(study: Study) {
    this.#study = study;
    onClick("review", () => (this.#running ? this.reset() : this.#review()));
  }

  reset(): void {
    this.#running?.abort();
    this.#running = undefined;
    byId("review").textContent = "Review";
    byId("review").ariaDisabled = "false";
    byId("finding").replaceChildren();
    byId("graph").replaceChildren();
  }

  /** Points at a move in the graph. */
  mark(ply: number): void {
    byId("graph").querySelector(".now")?.setAttribute("transform", `translate(${ply})`);
  }

  async #review(): Promise<void> {
    const record = this.#study.record();
    const running = (this.#running = new AbortController());
    byId("review").textContent = "Stop";
    const onProgress = (review: Review): void => {
      byId("finding").textContent = `Reviewing: ${review.remaining} to go`;
      this.#draw(review, record);
    };
    const options = { ...LIMITS, signal: running.signal, onProgress };
    const review = await record.review(options).finally(() => this.#running === running && this.reset());
    // A second review would write every comment again.
    byId("review").ariaDisabled = "true";
    this.#draw(review, record);
    const deciding = review.moves.find((it) => it.ply === review.decidingPly);
    const name = record.line().filter((it) => it.move)[(deciding?.ply ?? 0) - 1]?.move;
    const faults = review.moves.filter((it) => it.verdict !== "best" && it.verdict !== "good").length;
    const finding = `Moves judged: ${review.moves.length}. Faults: ${faults}.${name ? ` ${name} decided the game.` : ""}`;
    byId("finding").textContent = finding;
    announce(finding);
    this.#study.onReviewed(review.annotated, deciding?.ply ?? review.moves.at(-1)?.ply ?? 0);
  }

  #draw({ graph, moves }: Review, record: AnyRecord): void {
    const [first, last] = [graph[0]?.ply, moves.at(-1)?.ply];
    if (first === undefined || last === undefined) return;
    const points = graph.map(({ ply, winProbability }) => `${ply},${1 - winProbability}`);
    const picture = svg(
      "svg",
      {
        viewBox: `0 0 ${last} 1`,
        preserveAspectRatio: "none",
        // The first player's share is dark, unless that is White.
        class: record.info().rules === "chess" && "inverse",
        role: "img",
        "aria-label": "The first player's chance to win, move by move",
      },
      svg("polygon", { points: `0,1 0,0.5 ${points.join(" ")} ${graph.at(-1)?.ply},1` }),
      svg("line", { x2: last, y1: 0.5, y2: 0.5 }),
      svg("line", { class: "now", y2: 1 }),
    );
    picture.addEventListener("click", ({ clientX }) => {
      const { left, width } = picture.getBoundingClientRect();
      this.#study.onPick(Math.round(((clientX - left) / width) * last));
    });
    byId("graph").replaceChildren(picture);
  }
}
