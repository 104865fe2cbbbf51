import * as check from "./check.js";
import { ReiheError } from "./error.js";
import { parse } from "./json.js";
import { rules } from "./modules.js";
import { resident } from "./resident.js";
import type { AnalyseOptions, Analysis, Report, Review, ReviewOptions, ThinkOptions } from "./results.js";
import { type Subject, search } from "./search.js";
import type { GameHandle } from "./wasm/games.js";

/** A player's number, from 1 in the order of their first turns. */
export type Player = number;

/** Why a game ended. */
export type Reason =
  | "row"
  | "misere_row"
  | "full_board"
  | "no_legal_move"
  | "captures"
  | "passes"
  | "checkmate"
  | "stalemate"
  | "insufficient_material"
  | "fifty_moves"
  | "seventy_five_moves"
  | "threefold_repetition"
  | "fivefold_repetition"
  | "resignation"
  | "agreement"
  | "timeout"
  | "forfeit"
  | "adjudication"
  /** A record names none. */
  | "other";

export interface Outcome {
  /** `null` in a draw. */
  winner: Player | null;
  reason: Reason;
  /** The reason in words that follow "wins by" or "draw by". */
  description: string;
}

/** What every position says of its game, for people. */
export interface Presentation {
  /** Such as `Renju, Soosyrv-8`. */
  title: string;
  /** Its rules in a few sentences. */
  summary: string;
  /** How it is usually drawn: stones on lines, crosses and rings, discs in a frame, or a chessboard. */
  look: "lines" | "marks" | "holes" | "chess";
  /** The name of each player's stones or pieces in that look. */
  colours: string[];
}

/** What `save` gives as text, and `toJSON` as an object. */
export type Save = string | object;

/**
 * Passed to a constructor in place of its arguments.
 * @internal
 */
export class Made {
  readonly handle: GameHandle;

  constructor(handle: GameHandle) {
    this.handle = handle;
  }

  static load(save: unknown, kind: string): Made {
    const handle = rules.GameHandle.load(check.save(save, "save"));
    const found = handle.kind();
    if (found === kind) return new Made(handle);
    handle.free();
    throw new ReiheError("invalid_save", `it is a save of ${found}, not of ${kind}`);
  }
}

/** What `Gomoku`, `Contest` and `Chess` have in common. Nothing needs to be freed. */
export abstract class Game<Position = unknown, Move = string> {
  /** @internal */
  readonly handle: () => GameHandle;

  /** @internal */
  constructor(state: GameHandle | Made) {
    const load = (save: string): GameHandle => rules.GameHandle.load(save);
    this.handle = resident(state instanceof Made ? state.handle : state, load, (it) => it.save());
  }

  /** What `AnyGame.fromName` takes for this game, such as `renju:swap2`. */
  get name(): string {
    return this.handle().name();
  }

  /** The number of players. */
  get players(): number {
    return this.handle().players();
  }

  /** The player to move. */
  get toMove(): Player {
    return this.handle().toMove();
  }

  /** How the game ended, or `null` while it runs. */
  get outcome(): Outcome | null {
    return parse(this.handle().outcome());
  }

  /** All that it takes to draw the game. */
  position(): Position {
    return parse(this.handle().position());
  }

  /** Every move that {@link play} accepts. There are none once the game is over. */
  legalMoves(): string[] {
    return parse(this.handle().legalMoves());
  }

  /** Makes a move for the player to move, or throws and changes nothing. */
  play(move: Move): void {
    const input = check.move(move, "move");
    this.handle().play(input);
  }

  /** Plays a list as people type it, such as `h8 i9`, `4453` or `1. e4 e5`: all of it, or none. */
  playMoves(list: string): void {
    this.handle().playMoves(check.text(list, "list"));
  }

  /** Takes back the last move and gives it, or `null` if there is none. */
  undo(): string | null {
    return this.handle().undo() ?? null;
  }

  /** A game of its own with the same history. */
  clone(): this {
    return new (this.constructor as new (made: Made) => this)(new Made(rules.GameHandle.load(this.save())));
  }

  /** The game as JSON, which its class's `load` and the Rust crate open. */
  save(): string {
    return this.handle().save();
  }

  /** The same as an object, for `JSON.stringify`. `load` takes it too. */
  toJSON(): object {
    return JSON.parse(this.save());
  }

  /** The grid with `_` for a free cell, or in chess the FEN. */
  toString(): string {
    return this.handle().text();
  }

  /** Finds a level's move in a worker, without playing it. */
  think(options: ThinkOptions = {}): Promise<Report> {
    return search("think", this.subject(), options);
  }

  /** Finds the best lines in a worker, with the strongest search for the game. */
  analyse(options: AnalyseOptions = {}): Promise<Analysis> {
    return search("analyse", this.subject(), options);
  }

  /** Judges each move so far in a worker. */
  review(options: ReviewOptions = {}): Promise<Review> {
    return search("review", this.subject(), options);
  }

  /** @internal */
  subject(): Subject {
    return { name: this.name, save: this.save() };
  }
}
