// The options and results of everything that runs in a worker. Results are the crate's JSON.

import type { Outcome, Player } from "./game.js";

/** How well a computer plays: by name, or on the ladder from 1 to 10. */
export type Level = "easy" | "medium" | "hard" | `level-${1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10}`;

/** What a position or a move is worth to the player to move. All but an estimate are proven. */
export type Score =
  /** The most moves until the end, counting every player's. */
  | { win: number }
  | { loss: number }
  | { draw: true }
  /** On the search's own scale, where 0 is level. */
  | { estimate: number };

/** A search ends at the first limit that it reaches. Without `timeMs` it is repeatable. */
export interface SearchOptions<Progress> {
  /** The most positions to visit. */
  nodes?: number | undefined;
  /** The most moves to look ahead, counting every player's. */
  depth?: number | undefined;
  /** The longest time to search. */
  timeMs?: number | undefined;
  /** The most bytes for the search's table, if less than its own cap of 16 to 64 MiB. */
  memory?: number | undefined;
  /** Stops the search. The promise is then rejected with the signal's reason. */
  signal?: AbortSignal | undefined;
  /** Gets the result so far, up to ten times a second. If it throws, the promise is rejected. */
  onProgress?: ((progress: Progress) => void) | undefined;
}

export interface EngineOptions<Progress> extends SearchOptions<Progress> {
  /**
   * In five in a row, Hard and analysis load the engine's network. With `false`
   * they use the classical evaluation, which is weaker but needs a smaller download and no SIMD.
   */
  network?: boolean | undefined;
  /** In `connect-four` they load the full opening book. With `false`, likewise, early scores may be estimates. */
  book?: boolean | undefined;
}

/** A level has a budget of its own, which the limits can only tighten. */
export interface ThinkOptions extends EngineOptions<Report> {
  /** `hard` by default. */
  level?: Level | undefined;
  /** The same seed gives the same move; by default it is random. A bigint may use 64 bits. */
  seed?: number | bigint | undefined;
}

/** The move that a computer has chosen. */
export interface Report {
  best: string;
  /** The play that it expects, beginning with `best`. */
  moves: string[];
  score: Score;
  /** Whether the score is no estimate. */
  proven: boolean;
  /** The positions visited. */
  nodes: number;
  /** Whether it came to its own end, rather than to a limit on nodes or time. */
  finished: boolean;
}

export interface MatchReport extends Report {
  /** Whether it does better to claim a draw in place of that move, as on PopOut's full board. */
  wouldClaimDraw: boolean;
}

/** With no limit on nodes, depth or time, an analysis visits a million positions. */
export interface AnalyseOptions extends EngineOptions<Analysis> {
  /** How many of the best moves get a line; 1 by default. */
  lines?: number | undefined;
  /** Holds the analysis to these first moves. */
  only?: readonly string[] | undefined;
  /** Keeps it from these. */
  except?: readonly string[] | undefined;
}

/** A move with the play that is expected after it. */
export interface Line {
  moves: [string, ...string[]];
  score: Score;
  /** Whether the score is no estimate. */
  proven: boolean;
  /** The mover's chance to win, from 0 to 1. A draw counts as an equal share. */
  winProbability: number;
}

export interface Analysis {
  /** The best first. There are none if the game is over. */
  lines: Line[];
  /** How many moves ahead every line has been searched. */
  depth: number;
  nodes: number;
  /** Whether it came to a proof or to the depth limit. */
  finished: boolean;
}

/** The limits are for each move. With none, the review is the same as the crate's on every machine. */
export interface ReviewOptions extends EngineOptions<Review> {
  /** The first move to judge: by default the first after an opening procedure, or else 1. */
  fromPly?: number | undefined;
}

/** An inaccuracy, a mistake and a blunder give away 10, 20 and 30 points in a hundred or more. */
export type Verdict = "best" | "good" | "inaccuracy" | "mistake" | "blunder" | "missed win" | "foul";

export interface ReviewedMove {
  /** Its number from 1, counting every player's moves. */
  ply: number;
  player: Player;
  played: Line;
  /** It may be the move that was played. */
  best: Line;
  verdict: Verdict;
}

/** A game is judged from its last move to its first. */
export interface Review {
  /** The judged moves, in the order of play. */
  moves: ReviewedMove[];
  /** How many are still to be judged. */
  remaining: number;
  /** The move from which on the winner never fell below 75%. */
  deciding: number | null;
  /** What decided the game, as a sentence. */
  conclusion: string;
  /** From 0 to 100 for each player who has a judged move. */
  accuracy: (number | null)[];
  /** How the game ended: on the board, by a foul, or as its record says. */
  outcome: Omit<Outcome, "description"> | null;
  /** The first player's chance after so many moves. */
  graph: { ply: number; winProbability: number }[];
}

/** The attacker's moves: only fours, only threats to win by fours, or any. */
export type WinKind = "vcf" | "vct" | "any";

/** With no limit on nodes, depth or time, the prover visits a million positions. */
export interface ProveOptions extends SearchOptions<Proof> {
  /** `any` by default. */
  kind?: WinKind | undefined;
  /** Goes on after the first win, to find ever shorter ones. */
  shortest?: boolean | undefined;
}

export interface Proof {
  /** `none` is certain, within the depth if that is limited. `unknown`: a limit came first. */
  result: "win" | "none" | "unknown";
  /** Both players' moves up to the five, against the longest defence. Empty unless it is a win. */
  moves: string[];
  /** The narrowest kind that the win is of. */
  kind: WinKind | null;
  /** The most moves until the five, counting both players'. */
  plies: number | null;
  /** How many moves of the attacker the whole proof has. */
  size: number | null;
  /** Whether it is proven that no win is shorter. */
  shortest: boolean;
  nodes: number;
}
