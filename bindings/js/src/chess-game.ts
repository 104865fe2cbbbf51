import * as check from "./check.js";
import { Game, Made, type Presentation, type Save } from "./game.js";
import { parse } from "./json.js";
import { rules } from "./modules.js";
import type { GameHandle } from "./wasm/study.js";

/** A piece as in FEN: a capital letter for White. */
export type Piece = "P" | "N" | "B" | "R" | "Q" | "K" | "p" | "n" | "b" | "r" | "q" | "k";

export interface ChessPosition extends Presentation {
  kind: "chess";
  fen: string;
  /** Rank by rank from a8. */
  cells: (Piece | null)[][];
  /** The moves so far in UCI, such as `e2e4`. */
  moves: string[];
  /** The same in standard algebraic notation. */
  san: string[];
  /** In UCI. A promotion is four moves, and castling is the king's. */
  legalMoves: string[];
  /** The square of the king that is in check. */
  checkedKing: string | null;
}

/** A game of chess. White is player 1. It takes moves in SAN or UCI, and gives them in SAN. */
export class Chess extends Game<ChessPosition, string> {
  /** A game from the usual start, or from the position of a FEN. */
  constructor(fen?: string);
  /** @internal */
  constructor(made: Made);
  constructor(fen?: string | Made) {
    // Whatever exports this class has loaded the module with chess.
    const handles = rules.GameHandle as typeof GameHandle;
    super(fen instanceof Made ? fen : handles.chess(check.optional(check.text)(fen, "fen")));
  }

  /** Opens what {@link save} or the Rust crate has written. */
  static load(save: Save): Chess {
    return new Chess(Made.load(save, "chess"));
  }

  /** A line of moves from this position in standard algebraic notation. */
  san(moves: readonly string[]): string[] {
    return this.#line(moves).map(([san]) => san);
  }

  /** A line of moves from this position in UCI, which names both squares. */
  uci(moves: readonly string[]): string[] {
    return this.#line(moves).map(([, uci]) => uci);
  }

  #line(moves: unknown): [san: string, uci: string][] {
    return parse((this.handle() as GameHandle).line(check.list(check.text)(moves, "moves")));
  }
}
