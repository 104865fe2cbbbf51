// The messages between the pool and a worker. A worker has one module, and one job at a time.

import type { ErrorCode } from "./error.js";

/** Each of these has the rules, and more than the one before. */
export type RulesModule = "games" | "play" | "study";
export type SearchModule = "play" | "engine" | "network" | "book";
export type ModuleName = RulesModule | SearchModule;

export type Request =
  /** `order` is what `rust/engine` reads. */
  | { type: "start"; name: SearchModule; module: WebAssembly.Module; order: object; wantsProgress: boolean }
  | { type: "stop" };

/** Each job ends with one reply that is no progress. */
export type Reply =
  | { type: "progress" | "done"; json: string }
  | { type: "failed"; code: ErrorCode; message: string }
  | { type: "stopped" };

export interface Thread {
  post(message: unknown): void;
  /** Whether it keeps a Node process running. */
  hold(isHeld: boolean): void;
  terminate(): void;
}
