import type { Board, Cell, RulesName } from "./board.js";
import * as check from "./check.js";
import { Game, Made, type Player, type Save } from "./game.js";
import { Gomoku } from "./gomoku.js";
import { rules as wasm } from "./modules.js";
import type { RowRecord } from "./record.js";

/** How a contest begins. The last four are made for Renju. */
export type Opening =
  "free" | "pro" | "long-pro" | "swap1" | "swap" | "swap2" | "rif" | "yamaguchi" | "soosyrv-8" | "taraguchi-10";

/** Where a contest stands in its opening procedure. */
export interface Procedure {
  opening: Opening;
  /** The seat that holds Black. */
  black: Player;
  /** What the seat to move must do, such as `swap or stay`; `null` after the end. */
  prompt: string | null;
  /** The legal moves that name no cell, such as `swap`, `declare 3` and `pass`. */
  choices: string[];
  /** The cells that may now be placed on, offered or selected. */
  openCells: string[];
  /** The fifth moves on offer. */
  offers: string[];
  /** The number of fifth moves, from when it is declared until one is selected. */
  declared: number | null;
  /** The name of the first three stones, if they are one of Renju's 26 openings. */
  pattern: string | null;
}

export interface ContestPosition extends Board {
  kind: "contest";
  procedure: Procedure;
}

/**
 * A game of two seats with an opening procedure, and in Renju with passing. Its players are the
 * seats, which may swap colours.
 *
 * A move is `"h8"`, `"swap"`, `"stay"`, `"more"`, `"declare 3"`, `"offer j9"`, `"select j9"` or
 * `"pass"`. `{ row, col }` places, offers or selects there, whichever is due.
 */
export class Contest extends Game<ContestPosition, string | Cell> {
  /** A contest on an empty board. The first seat opens. */
  constructor(rules: RulesName, opening: Opening);
  /** @internal */
  constructor(made: Made);
  constructor(rules: RulesName | Made, opening?: Opening) {
    super(
      rules instanceof Made
        ? rules
        : wasm.GameHandle.contest(check.text(rules, "rules"), check.text(opening, "opening")),
    );
  }

  /** Opens what {@link save} or the Rust crate has written. */
  static load(save: Save): Contest {
    return new Contest(Made.load(save, "contest"));
  }

  /** A record's main line played through its procedure, or `null` if it does not tell each decision. */
  static fromRecord(record: RowRecord): Contest | null {
    if (typeof record?.study !== "function") check.refuse(record, "record", "a RowRecord");
    const save = record.study().handle.contest();
    return save === undefined ? null : Contest.load(save);
  }

  /** A copy of the stones, to prove or review. Its players are the colours; a pass ends its history. */
  board(): Gomoku {
    return new Gomoku(new Made(this.handle().board()));
  }
}
