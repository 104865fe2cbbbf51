// What `Gomoku` and `Contest` have in common.

import type { Player, Presentation } from "./game.js";

/** The rules that have a name of their own. */
export type Preset =
  | "tic-tac-toe"
  | "connect-four"
  | "freestyle"
  | "standard"
  | "renju"
  | "caro"
  | "caro-overline"
  | "connect6"
  | "omok"
  | "pente"
  | "keryo"
  | "popout";

/**
 * A preset and any options, each after a colon: `20x20` (rows, then columns), `n=4` (stones in a
 * row), `p=3` (players), `stones=1+2` (on the first turn and on later ones), `gravity`, `misere`,
 * `wrap` and `cylinder` (joined edges), `keep=3` (the oldest stone vanishes).
 */
export type RulesName = Preset | `${Preset}:${string}`;

export interface Rules {
  name: RulesName;
  rows: number;
  cols: number;
  /** How many stones make a row. */
  rowLength: number;
  players: number;
  stonesPerTurn: [first: number, later: number];
  hasGravity: boolean;
  /** Whether making a row loses. */
  isMisere: boolean;
  /** Whether a player may pull a disc from the bottom. */
  hasPops: boolean;
  /** `cylinder` joins the left and the right edge, and `wrap` both pairs. */
  edges: "open" | "cylinder" | "wrap";
  /** How many stones each player keeps on the board. */
  keep: number | null;
  /** How many captured stones win. */
  capturesToWin: number | null;
}

/** Counted from 0 at the top left. Its name, such as `h8`, counts rows from the bottom. */
export interface Cell {
  row: number;
  col: number;
}

/** A board as it is to be drawn. A cell's name is `columnNames[col] + rowNames[row]`. */
export interface Board extends Presentation {
  rules: Rules;
  /** Row by row from the top: 0 for a free cell, else its stone's player. Black is 1. */
  cells: number[][];
  rowNames: string[];
  columnNames: string[];
  /** The moves so far. */
  moves: string[];
  /** The cell of the stone that was placed last. */
  lastStone: string | null;
  /** All stones of that turn, the last one first. */
  lastTurn: string[];
  /** The player, or in a contest the colour, of the next stone; `null` after the end. */
  nextStone: Player | null;
  /** How many stones of that colour are left in this turn: 2 in most turns of Connect6. */
  stonesLeft: number;
  /** The fouls of the player to move, in Renju and Omok. */
  forbidden: { cell: string; foul: "overline" | "double_four" | "double_three" }[];
  /** The cells of the rows that ended the game. */
  winningCells: string[];
  /** How many stones each player has captured. */
  captured: number[];
  /** The stones that the last move captured, let vanish or popped. */
  removed: { cell: string; player: Player }[];
  /** The stones that will vanish with their owners' next moves. */
  vanishing: string[];
  /** The legal pops, such as `^d`. */
  pops: string[];
}
