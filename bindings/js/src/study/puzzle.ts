import type { Cell, RulesName } from "../board.js";
import * as check from "../check.js";
import { ReiheError } from "../error.js";
import type { Player } from "../game.js";
import { Gomoku } from "../gomoku.js";
import type { WinKind } from "../results.js";
import { search } from "../search.js";

/** A position of five in a row that is won by force: in two or three moves, or in more by exactly one first move. */
export interface Puzzle {
  rules: RulesName;
  black: string[];
  white: string[];
  toMove: Player;
  /** Such as `Black to win in 4 moves`. */
  task: string;
  /** The solution, against the longest defence. */
  moves: string[];
  kind: WinKind;
  plies: number;
  /** The kind of win that is ruled out for every other first move, unless another wins too. */
  uniqueAmong: WinKind | null;
  /** The kind of win that an attempt must begin. */
  judgedBy: WinKind;
  /** How hard it is, from 1 to 10. */
  rating: number;
  /** The positions that the prover visited until it had a win. */
  effort: number;
  /** Where it arose: in which game of the study, from 0, and after how many moves. */
  game: number;
  after: number;
}

/** What comes of a move in a puzzle. */
export interface Attempt {
  /** `five` solves the puzzle, and `wins` goes on with it. `unknown`: no win was found after it. */
  result: "five" | "wins" | "fails" | "unknown";
  /** The defence that holds out longest, or the one that refutes the move. */
  reply: string | null;
  /** What to tell the solver. */
  description: string;
}

/**
 * A puzzle that is being solved against the stubbornest defence. Any move that keeps the win is right,
 * but a win in up to three moves must not be put off.
 */
export class PuzzleRun {
  readonly #game: Gomoku;
  readonly #kind: string;

  constructor(puzzle: Puzzle) {
    const stones = [puzzle?.black, puzzle?.white].map((it) => check.list(check.text)(it, "puzzle's stones"));
    const { rowNames, columnNames } = new Gomoku(puzzle.rules).position();
    const owner = (name: string): number => stones.findIndex((own) => own.includes(name)) + 1;
    const cells = rowNames.map((row) => columnNames.map((col) => owner(col + row)));
    this.#game = Gomoku.fromCells(puzzle.rules, cells, puzzle.toMove);
    this.#kind = check.text(puzzle.judgedBy, "puzzle.judgedBy");
  }

  /** A copy of the position. The puzzle is solved once this game is over. */
  game(): Gomoku {
    return this.#game.clone();
  }

  /** Judges a move in a worker. If it wins, it is played with the reply. Otherwise the position stays. */
  async play(move: string | Cell, options: { signal?: AbortSignal } = {}): Promise<Attempt> {
    const subject = { ...this.#game.subject(), kind: this.#kind, move: check.move(move, "move") };
    const attempt = await search<Attempt>("solve", subject, options);
    if (this.#game.save() !== subject.save) throw new ReiheError("stale_revision", "another move came first");
    if (attempt.result === "five" || attempt.result === "wins") this.#game.play(move);
    if (attempt.result === "wins" && attempt.reply) this.#game.play(attempt.reply);
    return attempt;
  }

  /** The first move of the shortest win that a worker finds, or `null` once the puzzle is solved. */
  hint(options: { signal?: AbortSignal } = {}): Promise<string | null> {
    return search("solve", { ...this.#game.subject(), kind: this.#kind }, options);
  }
}
