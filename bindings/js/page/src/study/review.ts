// The review of the present game: its accuracy, its graph and its faults.

import type { Review } from "reihe/play";

import { byId, html, redraw, setChildren, svg } from "../dom.js";
import { announce, onClick } from "../messages.js";
import type { StudySession } from "../sessions.js";
import type { Host, Tab, View } from "./view.js";

interface Running {
  game: number;
  stop: AbortController;
  progress?: Review;
}

export class ReviewTab implements Tab {
  readonly #host: Host;
  /** A review goes on while another game or study is looked at. */
  readonly #running = new Map<StudySession, Running>();

  constructor(host: Host) {
    this.#host = host;
    onClick("start-review", () => this.#toggle(host.view));
  }

  draw({ session, study, status, position }: View): void {
    const running = this.#running.get(session);
    const review = running?.game === status.game ? running.progress : study.assessment();
    byId("start-review").textContent = running ? "Stop" : review ? "Again" : "Review the game";
    const accuracies = (review?.accuracy ?? []).flatMap((percent, at) =>
      percent === null ? [] : [`${position.colours[at]} ${Math.round(percent)}%`],
    );
    const progress = running?.progress ? `${running.progress.remaining} moves to go` : "starting";
    const findings = review?.moves.length
      ? [html("b", {}, `Accuracy: ${accuracies.join(", ")}`), html("br"), review.conclusion]
      : [review ? "There is no move to judge." : "The computer judges each move of the main line."];
    setChildren(byId("finding"), running ? [`Reviewing game ${running.game + 1}: ${progress}…`] : findings);
    setChildren(byId("graph"), [review && this.#graph(review, position.look, status.reviewedPly)]);

    const faults = running ? [] : (review?.moves ?? []).filter((it) => it.verdict !== "best" && it.verdict !== "good");
    const buttons = faults.map(({ ply, played, verdict }) => {
      const button = html("button", { "aria-current": ply === status.reviewedPly }, `${played.moves[0]} ${verdict}`);
      return onClick(button, () => this.#host.change(() => study.goToReviewed(ply)));
    });
    redraw(byId("faults"), buttons, () => buttons.find((it) => it.ariaCurrent));
  }

  async #toggle({ session, study, status }: View): Promise<void> {
    if (this.#running.has(session)) return this.#running.get(session)?.stop.abort();
    const running: Running = { game: status.game, stop: new AbortController() };
    const isShown = (): boolean => this.#host.view.session === session && !byId("study").hidden;
    const onProgress = (progress: Review): void => {
      running.progress = progress;
      if (isShown()) this.draw(this.#host.view);
    };
    this.#running.set(session, running);
    this.draw(this.#host.view);
    try {
      const { conclusion } = await study.review({ signal: running.stop.signal, onProgress });
      session.save();
      announce(`The review is done. ${conclusion}`);
    } finally {
      this.#running.delete(session);
      if (isShown()) this.#host.change(() => {});
    }
  }

  #graph({ graph, moves }: Review, look: string, place: number | null): SVGElement | undefined {
    const [first, last] = [graph[0], moves.at(-1)?.ply];
    if (!first || !last) return undefined;
    const points = graph.map(({ ply, winProbability }) => `${ply},${1 - winProbability}`);
    const side = this.#host.view.position.colours[0];
    const picture = svg(
      "svg",
      {
        viewBox: `0 0 ${last} 1`,
        preserveAspectRatio: "none",
        class: look,
        role: "img",
        "aria-label": `${side}'s chance to win, move by move`,
      },
      svg("title", {}, `${side}'s chance to win, move by move`),
      svg("polygon", { points: `0,1 0,0.5 ${first.ply},0.5 ${points.join(" ")} ${graph.at(-1)?.ply},1` }),
      svg("line", { x2: last, y1: 0.5, y2: 0.5 }),
      place !== null && svg("line", { class: "now", x1: place, x2: place, y2: 1 }),
    );
    picture.addEventListener("click", ({ clientX }) => {
      const { left, width } = picture.getBoundingClientRect();
      this.#host.change((study) => study.goToReviewed(Math.max(0, Math.round(((clientX - left) / width) * last))));
    });
    return picture;
  }
}
