// What a match shows.

import type { Outcome, Player } from "./game.js";
import type { Level } from "./results.js";

export interface Seat {
  name: string;
  symbol: string;
  /** `null` for a human. */
  level: Level | null;
}

/** In a turn the delay runs first, then the main time, then the period. */
export interface Clock {
  /** The time until the flag falls. */
  timeLeftMs: number;
  delayMs: number;
  mainMs: number;
  periodMs: number;
  /** The byo-yomi periods left, the present one included. */
  periods: number;
}

/** A draw stands until the other seat moves. Taking back one's last turn lapses with any move. */
export type Offer = "draw" | "take_back";

/** All that there is to show of a match. It is plain data, and holds nothing of a computer's seed. */
export interface Status<Position> {
  /** Rises with every move, undo, ending and round, but not with time or offers. */
  revision: number;
  position: Position;
  /** Who must do what, or how the round has ended, in words. */
  headline: string;
  /** Player 1's is the first. */
  seats: Seat[];
  /** `null` if the round is over. */
  toMove: Player | null;
  /** The level of the player to move, if that is a computer. */
  computerToMove: Level | null;
  /** The human whose turn an "undo" button takes back. */
  lastHumanMover: Player | null;
  /** Who gives up if a "resign" button is pressed on a shared screen. */
  resigningSeat: Player | null;
  /** Unlike the game's own, it knows of resignations, agreements and clocks. */
  outcome: Outcome | null;
  /** Whether the round was called off: over, but without an outcome. */
  isAborted: boolean;
  /** Over all rounds, this one included. */
  scores: { wins: number[]; draws: number };
  /** One for each seat. */
  clocks: [Clock, Clock, ...Clock[]] | null;
  /** The share of its clock that a computer may still spend on the move that is due. */
  thinkingTimeMs: number | null;
  /** The seats that have left a round which went on without them, with the moves played by then. */
  departures: { seat: Player; reason: "resignation" | "forfeit" | "timeout"; ply: number }[];
  offers: { seat: Player; offer: Offer }[];
  canUndo: boolean;
  canStepBack: boolean;
  canRedo: boolean;
  canAbort: boolean;
  canClaimDraw: boolean;
}
