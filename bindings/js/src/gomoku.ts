import type { Board, Cell, RulesName } from "./board.js";
import * as check from "./check.js";
import { Game, Made, type Player, type Save } from "./game.js";
import { rules as wasm } from "./modules.js";
import type { Proof, ProveOptions } from "./results.js";
import { search } from "./search.js";
import type { GameHandle } from "./wasm/games.js";

export interface GomokuPosition extends Board {
  kind: "gomoku";
}

/**
 * Tic-tac-toe, Connect Four, Gomoku, Renju or their kin, of any size and for any number of players.
 *
 * A move is a cell: `"h8"` or `{ row: 7, col: 7 }`. Under gravity a column such as `"d"` will do,
 * and `"^d"` is its pop.
 */
export class Gomoku extends Game<GomokuPosition, string | Cell> {
  /** A game on `z` rows and `s` columns, won by the first of `p` players with `n` in a row. */
  constructor(z: number, s: number, n: number, p: number);
  /** A game under named rules, such as `"renju"` or `"connect-four:8x10:p=3"`. */
  constructor(rules: RulesName);
  /** @internal */
  constructor(made: Made);
  constructor(z: number | RulesName | Made, s?: number, n?: number, p?: number) {
    super(z instanceof Made ? z : create(z, s, n, p));
  }

  /** Opens what {@link save} or the Rust crate has written. */
  static load(save: Save): Gomoku {
    return new Gomoku(Made.load(save, "gomoku"));
  }

  /**
   * Sets up a position from its rows, the top one first. Undo stops there.
   *
   * @param toMove Allows any numbers of stones. Without it they must tell who is to move.
   */
  static fromCells(rules: RulesName, cells: readonly (readonly number[])[], toMove?: Player): Gomoku {
    const grid = check.list(check.list(check.signed))(cells, "cells");
    const width = grid[0]?.length ?? 0;
    const ragged = grid.findIndex((row) => row.length !== width);
    if (ragged >= 0) check.refuse(grid[ragged], `cells[${ragged}]`, "as long as the first row");
    const mover = check.optional(check.player)(toMove, "toMove");
    const stones = Int32Array.from(grid.flat());
    return new Gomoku(new Made(wasm.GameHandle.ofCells(check.text(rules, "rules"), stones, width, mover)));
  }

  /** Places a stone in row `i` and column `j`, both from 0, and says whether it wins. */
  setze(i: number, j: number): boolean {
    return this.handle().setze(check.index(i, "i"), check.index(j, "j"));
  }

  /** The player to move, from 1. */
  naechster(): Player {
    return this.toMove;
  }

  /** Whether a row of n or more equal stones runs through the cell in row `i` and column `j`. */
  istReihe(i: number, j: number): boolean {
    return this.handle().istReihe(check.index(i, "i"), check.index(j, "j"));
  }

  /**
   * How many equal entries lie in a row from the cell in row `i` and column `j` on, that one
   * included. Each step adds `incI` to the row and `incJ` to the column: -1, 0 or 1.
   */
  zaehle(i: number, j: number, incI: number, incJ: number): number {
    const step = [check.signed(incI, "incI"), check.signed(incJ, "incJ")] as const;
    return this.handle().zaehle(check.index(i, "i"), check.index(j, "j"), ...step);
  }

  /** Drops a stone into a column, from 0, and says whether it wins. The rules need gravity. */
  dropIn(col: number): boolean {
    return this.handle().dropIn(check.index(col, "col"));
  }

  /** Empties the board, set-up stones included. */
  reset(): void {
    this.handle().reset();
  }

  /** Looks in a worker for a forced win of the player to move, in five in a row on 5 to 27 a side. */
  prove(options: ProveOptions = {}): Promise<Proof> {
    return search("prove", this.subject(), options);
  }
}

function create(z: unknown, s: unknown, n: unknown, p: unknown): GameHandle {
  if (typeof z === "string" && s === undefined) return wasm.GameHandle.ofRules(check.text(z, "rules"));
  return wasm.GameHandle.ofSize(check.index(z, "z"), check.index(s, "s"), check.index(n, "n"), check.index(p, "p"));
}
