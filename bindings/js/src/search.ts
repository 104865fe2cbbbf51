// The options and results of everything that runs in a worker.

import * as check from "./check.js";
import { seeded } from "./seed.js";
import type { Player } from "./game.js";
import { run } from "./pool.js";
import type { ModuleName } from "./protocol.js";

/** How well a computer plays: by name, or on the ladder from 1 to 10. */
export type Level = "easy" | "medium" | "hard" | `level-${1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10}`;

/** What a position or a move is worth to the player to move. All but an estimate are proven. */
export type Score =
  /** `plies` counts every player's moves until the end, at most. */
  | { kind: "win" | "loss"; plies: number }
  | { kind: "draw" }
  /** On the search's own scale, where 0 is level. */
  | { kind: "estimate"; value: number };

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
   * In freestyle, standard and Renju, Hard and analysis load the engine's network. With `false`
   * they use the classical evaluation, which is weaker but needs no download and no SIMD.
   */
  network?: boolean | undefined;
  /** In `connect-four` they load the full opening book. With `false` early scores may be estimates. */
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
  score: Score;
  /** The play that it expects, beginning with `best`. */
  line: string[];
  /** The positions visited. */
  nodes: number;
  /** Whether it came to its own end, rather than to a limit on nodes or time. */
  isFinished: boolean;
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
  isFinished: boolean;
}

/** The limits are for each move. With none on nodes, depth or time, it gets 100,000 nodes. */
export interface ReviewOptions extends EngineOptions<Review> {
  /** The first move to judge: by default 1, or in a record with an opening procedure 6. */
  fromPly?: number | undefined;
}

/** An inaccuracy, a mistake and a blunder give away 10, 20 and 30 points in a hundred or more. */
export type Verdict = "best" | "good" | "inaccuracy" | "mistake" | "blunder" | "missed_win";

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
  decidingPly: number | null;
  /** The first player's chance after so many moves. */
  graph: { ply: number; winProbability: number }[];
}

/** The attacker's moves: only fours, fours and threes, or any. */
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
  /** Whether it is proven that no win is shorter. */
  isShortest: boolean;
  nodes: number;
}

const common = {
  nodes: check.count,
  depth: check.index,
  timeMs: check.millis,
  memory: check.index,
  signal: check.signal,
  onProgress: check.callback,
};
const moves = check.list(check.text);
const [book, network] = [check.flag, check.flag];
const review = { checks: { fromPly: check.positive, book, network }, nodes: 100_000 };

/** Each task's own options, and its nodes if nothing else would end it. */
const tasks = {
  think: { checks: { level: check.text, seed: check.seed, book, network }, nodes: undefined },
  thinkInMatch: { checks: { book, network }, nodes: undefined },
  analyse: { checks: { lines: check.positive, only: moves, except: moves, book, network }, nodes: 1_000_000 },
  prove: { checks: { kind: check.text, shortest: check.flag }, nodes: 1_000_000 },
  review,
  reviewRecord: review,
};

/** @internal */
export type GameName = "gomoku" | "contest" | "chess";

/**
 * What a task is about.
 * @internal
 */
export interface Subject {
  game: GameName;
  /** That of a game, match or record. */
  save: string;
  /** The name of a row game's rules. */
  rules?: string | undefined;
  /** That of a match's seat. */
  level?: string | null | undefined;
  /** What that seat's clock allows. */
  clockMs?: number | null | undefined;
}

/** Any others would only load the network in vain. */
const NETWORK_RULES = /^(freestyle|standard|renju)(:\d+x\d+)?$/;

/** @internal */
export async function search<T>(task: keyof typeof tasks, subject: Subject, given: unknown): Promise<T> {
  const checked = check.options({ ...common, ...tasks[task].checks })(given, "options");
  const { signal, onProgress, ...options } = checked;
  if ((options.nodes ?? options.depth ?? options.timeMs) === undefined) options.nodes = tasks[task].nodes;
  if (typeof subject.clockMs === "number") options.timeMs = Math.min(options.timeMs ?? Infinity, subject.clockMs);
  const order = { task, ...subject, ...options, ...(task === "think" && seeded(options)) };
  return run(moduleFor(order), order, { signal, onProgress });
}

function moduleFor(order: Subject & { task: keyof typeof tasks; book?: unknown; network?: unknown }): ModuleName {
  const { task, game, rules = "", level } = order;
  const isStrongest = task !== "prove" && /hard/i.test(level ?? "hard");
  if (isStrongest && order.book !== false && game === "gomoku" && rules === "connect-four") return "book";
  if (isStrongest && order.network !== false && NETWORK_RULES.test(rules)) return "network";
  if (game === "chess") return "chess";
  if (game === "contest") return "tournament";
  return task === "prove" || task === "review" || task === "reviewRecord" ? "study" : "rows";
}
