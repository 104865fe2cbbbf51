// Checks a search's options, and hands it to a worker with the module that it needs.

import * as check from "./check.js";
import { parse } from "./json.js";
import { run } from "./pool.js";
import type { SearchModule } from "./protocol.js";

const control = { signal: check.signal, onProgress: check.callback };
const limits = { ...control, nodes: check.count, depth: check.index, timeMs: check.millis, memory: check.index };
const engine = { ...limits, book: check.flag, network: check.flag };
const moves = check.list(check.text);

/** Each task's options, and its nodes if nothing else would end it. */
const tasks = {
  think: { checks: { ...engine, level: check.text, seed: check.seed }, nodes: undefined },
  thinkInMatch: { checks: engine, nodes: undefined },
  analyse: { checks: { ...engine, lines: check.positive, only: moves, except: moves }, nodes: 1_000_000 },
  review: { checks: { ...engine, fromPly: check.positive }, nodes: undefined },
  prove: { checks: { ...limits, kind: check.text, shortest: check.flag }, nodes: 1_000_000 },
  puzzles: { checks: control, nodes: undefined },
  solve: { checks: { signal: check.signal }, nodes: undefined },
};
type Task = keyof typeof tasks;

/** What a task is about. Any further fields are for `rust/engine`. */
export interface Subject {
  /** The game's name. */
  name: string;
  /** That of a game or a match. */
  save?: string;
  /** That of a match's seat. */
  level?: string | null;
  /** What that seat's clock allows. */
  clockMs?: number | null;
  [field: string]: unknown;
}

interface Options {
  signal?: AbortSignal;
  onProgress?: (progress: unknown) => void;
  nodes?: number | undefined;
  depth?: number;
  timeMs?: number;
  book?: boolean;
  network?: boolean;
  level?: string | null;
}

/** WebAssembly has no source of its own. */
export function randomSeed(): bigint {
  return BigInt(Math.floor(Math.random() * 2 ** 53));
}

/** `keep` gets the crate's JSON of the progress and of the result, before the caller does. */
export async function search<T>(
  task: Task,
  subject: Subject,
  given: unknown,
  keep?: (json: string, isDone: boolean) => void,
): Promise<T> {
  const { signal, onProgress, ...options } = check.options(tasks[task].checks)(given, "options") as Options;
  if ((options.nodes ?? options.depth ?? options.timeMs) === undefined) options.nodes = tasks[task].nodes;
  if (typeof subject.clockMs === "number") options.timeMs = Math.min(options.timeMs ?? Infinity, subject.clockMs);
  const order = { task, seed: randomSeed(), ...subject, ...options };
  function report(json: string): void {
    keep?.(json, false);
    onProgress?.(parse(json));
  }
  const isUrgent = ["think", "thinkInMatch", "solve"].includes(task);
  const json = await run(moduleFor(order), order, { isUrgent, signal, onProgress: onProgress && report });
  keep?.(json, true);
  return parse(json);
}

/** A contest's opening, as the last option of its name. */
const OPENING = /:(?!gravity|misere|wrap|cylinder)[a-z][\w-]*$/;
/** Any others would only load the network in vain. */
const NETWORK_RULES = /^(freestyle|standard|renju|caro|caro-overline)(:\d+x\d+)?$/;

function moduleFor({ task, name, level, book, network }: Subject & Options & { task: Task }): SearchModule {
  if (name === "chess" || ["prove", "puzzles", "solve"].includes(task)) return "engine";
  if (!/hard/i.test(level ?? "hard")) return "play";
  const rules = name.replace(OPENING, "");
  if (book !== false && rules === "connect-four") return "book";
  return network !== false && NETWORK_RULES.test(rules) ? "network" : "engine";
}
