// What the games of the open file played in the position.

import type { Continuation, Explorer } from "reihe/study";

import { byId, html, redraw } from "../dom.js";
import { attempt, onClick } from "../messages.js";
import { studying } from "../studying.js";
import type { Host, Tab, View } from "./view.js";

export class ExplorerTab implements Tab {
  readonly #host: Host;
  /** Of the games as they were when the tab was opened. */
  #explorer: Explorer | undefined;

  constructor(host: Host) {
    this.#host = host;
  }

  draw(): void {
    void attempt(async () => {
      const { Explorer } = await studying();
      this.#explorer ??= new Explorer(this.#host.view.study);
      this.#show(this.#explorer, this.#host.view);
    });
  }

  close(): void {
    this.#explorer?.free();
    this.#explorer = undefined;
  }

  #show(explorer: Explorer, { study, position }: View): void {
    const { games, moves } = explorer.explore(study);
    const caption = `${games || "No"} ${games === 1 ? "game" : "games"} of this file reached the position.`;
    const heads = ["Move", "Games", ...position.colours, "Draws", "First game"].map((it) =>
      html("th", { scope: "col" }, it),
    );
    const table = html("table", {}, html("tr", {}, ...heads), ...moves.map((it) => this.#row(it)));
    const next = (): HTMLElement => byId("explorer").querySelector("button") ?? byId("back");
    redraw(byId("explorer"), [html("p", { class: "muted" }, caption), moves.length > 0 && table], next);
  }

  #row({ move, games, wins, draws, examples: [first] }: Continuation): HTMLElement {
    const play = onClick(html("button", {}, move), () => this.#host.change((study) => study.play(move)));
    const players = first?.players.filter(Boolean).join(" – ") || `Game ${first?.game}`;
    const open = onClick(html("button", { class: "example" }, players), () => {
      const depth = this.#host.view.status.route.length;
      this.#host.change((study) => {
        study.selectGame((first?.game ?? 1) - 1);
        study.leaveVariation();
        study.seek(depth + 1);
      });
    });
    const counts = [games, ...wins, draws].map((count) => html("td", {}, String(count)));
    return html("tr", {}, html("th", { scope: "row" }, play), ...counts, html("td", {}, open));
  }
}
