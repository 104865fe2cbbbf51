// Puzzles on the screen. They are found in the background, game by game.

import type { AnyGame } from "reihe/play";
import type { Puzzle, PuzzleRun, Study } from "reihe/study";

import { resetBoard, showBoard } from "./board/board.js";
import { byId, enable } from "./dom.js";
import { attempt, onClick } from "./messages.js";
import { studying } from "./studying.js";

export interface PuzzleSource {
  name: string;
  open(): Promise<Study>;
}

export class PuzzleScreen {
  #found: (Puzzle & { source: string })[] = [];
  #index = 0;
  #run: PuzzleRun | undefined;
  #isSearching = false;
  #finding = new AbortController();
  #judging = new AbortController();

  constructor() {
    onClick("puzzle-again", () => this.#begin(this.#index));
    onClick("puzzle-next", () => this.#begin((this.#index + 1) % this.#found.length));
    onClick("puzzle-hint", async () => {
      const hint = await this.#run?.hint({ signal: this.#judging.signal });
      this.#draw(hint ? `Try ${hint}.` : "No hint was found.", hint ? [[hint, "★"]] : []);
    });
  }

  show(sources: PuzzleSource[]): void {
    const { signal } = (this.#finding = new AbortController());
    this.#run = undefined;
    resetBoard(false);
    byId("puzzle-verdict").replaceChildren();
    void attempt(() => this.#find(sources, signal));
  }

  leave(): void {
    this.#finding.abort();
    this.#judging.abort();
  }

  game(): AnyGame {
    return this.#run!.game();
  }

  async #find(sources: PuzzleSource[], signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    [this.#found, this.#isSearching] = [[], true];
    this.#drawCount();
    const search = async ({ name, open }: PuzzleSource): Promise<void> => {
      const earlier = this.#found;
      const onProgress = (puzzles: Puzzle[]): void => {
        this.#found = [...earlier, ...puzzles.map((it) => Object.assign(it, { source: name }))];
        if (!this.#run && this.#found.length > 0) void attempt(() => this.#begin(0));
        this.#drawCount();
      };
      await (await open()).puzzles({ signal, onProgress });
    };
    for (const source of sources) await search(source);
    this.#isSearching = false;
    this.#drawCount();
  }

  async #begin(index: number): Promise<void> {
    this.#judging.abort();
    this.#judging = new AbortController();
    [this.#index, this.#run] = [index, new (await studying()).PuzzleRun(this.#found[index]!)];
    this.#drawCount();
    this.#draw("Find the move that wins.", []);
  }

  async #play(move: string): Promise<void> {
    const run = this.#run!;
    run.game().play(move);
    this.#judging.abort();
    const { signal } = (this.#judging = new AbortController());
    this.#draw("Checking…", [[move, "…"]]);
    const { result, description } = await run.play(move, { signal });
    const isWrong = result === "fails" || result === "unknown";
    this.#draw(isWrong ? `${move}? ${description} Try again.` : description, isWrong ? [[move, "?"]] : []);
  }

  #draw(verdict: string, tags: [string, string][]): void {
    const game = this.game();
    showBoard({
      position: game.position(),
      tags: new Map(tags),
      onMove: game.outcome ? undefined : (it) => this.#play(it),
    });
    byId("status").textContent = game.outcome ? "Solved" : this.#found[this.#index]!.task;
    byId("puzzle-verdict").textContent = verdict;
    enable("puzzle-hint", !game.outcome);
  }

  #drawCount(): void {
    const [puzzle, count] = [this.#run && this.#found[this.#index], this.#found.length];
    const none = "No puzzle was found. It takes a game of five in a row in which somebody had a forced win.";
    byId("puzzle-title").textContent = puzzle
      ? `Puzzle ${this.#index + 1} of ${count}${this.#isSearching ? " so far" : ""}`
      : "Puzzles";
    byId("puzzle-source").textContent = puzzle
      ? `Rated ${puzzle.rating} of 10 · ${puzzle.source}, game ${puzzle.game + 1}, after move ${puzzle.after}`
      : this.#isSearching
        ? ""
        : none;
    if (!puzzle) byId("status").textContent = this.#isSearching ? "Looking for puzzles…" : "No puzzles";
    for (const id of ["puzzle-again", "puzzle-study"]) enable(id, Boolean(puzzle));
    if (!puzzle) enable("puzzle-hint", false);
    enable("puzzle-next", count > 1);
  }
}
