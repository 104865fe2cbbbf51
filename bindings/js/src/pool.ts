// Runs jobs on workers, which are started as they are needed.

import * as check from "./check.js";
import { ReiheError } from "./error.js";
import { compile } from "./modules.js";
import { cores, spawn } from "./platform.js";
import type { Reply, Request, SearchModule, Thread } from "./protocol.js";

/** A worker that has not stopped by then is in a long step, and is ended. */
const STOP_MS = 500;
/** WebAssembly's memory never shrinks, so an idle worker is ended to give it back. */
const IDLE_MS = 30_000;

interface Job {
  start: Request & { type: "start" };
  /** Whether it looks for one move, which somebody waits for. */
  isUrgent: boolean;
  onProgress(json: string): void;
  resolve(json: string): void;
  reject(error: unknown): void;
}

const waiting = new Set<Job>();
const workers = new Set<PooledWorker>();
let size: number | undefined;

/**
 * Sets how many searches run at once: by default one for each core, and at least two. Further ones
 * wait their turn. A move or a hint goes first, and gets a worker beyond these if none of them is
 * looking for a move.
 */
export function setPoolSize(count: number): void {
  size = check.positive(count, "count");
  dispatch();
}

class PooledWorker {
  /** `stopping` stands for a job whose caller is gone. */
  job: Job | "stopping" | undefined;
  readonly module: SearchModule;
  #timer: ReturnType<typeof setTimeout> | undefined;
  readonly #thread: Thread = spawn(
    (reply) => this.#hear(reply as Reply),
    (cause) => this.#hear({ type: "failed", code: "worker_failed", message: `the worker failed: ${cause}` }),
  );

  constructor(module: SearchModule) {
    this.module = module;
    workers.add(this);
  }

  start(job: Job): void {
    clearTimeout(this.#timer);
    this.#thread.post(job.start);
    this.#thread.hold(true);
    this.job = job;
  }

  stop(): void {
    this.job = "stopping";
    this.#thread.post({ type: "stop" } satisfies Request);
    this.#endIn(STOP_MS);
  }

  end(): void {
    clearTimeout(this.#timer);
    this.#thread.terminate();
    workers.delete(this);
  }

  #hear(reply: Reply): void {
    if (!workers.has(this)) return;
    const job = this.job === "stopping" ? undefined : this.job;
    if (reply.type === "progress") return job?.onProgress(reply.json);
    if (reply.type === "done") job?.resolve(reply.json);
    if (reply.type === "failed") job?.reject(new ReiheError(reply.code, reply.message));
    this.job = undefined;
    this.#thread.hold(false);
    this.#endIn(IDLE_MS);
    if (reply.type === "failed" && reply.code === "worker_failed") this.end();
    dispatch();
  }

  #endIn(millis: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.end();
      dispatch();
    }, millis);
    // A browser's timer is a number.
    this.#timer.unref?.();
  }
}

function dispatch(): void {
  const most = size ?? Math.max(2, cores());
  for (const job of [...waiting].toSorted((a, b) => Number(b.isUrgent) - Number(a.isUrgent))) {
    const busy = [...workers].filter((it) => it.job);
    const isMoveSought = busy.some((it) => it.job !== "stopping" && it.job?.isUrgent);
    if (busy.length >= most && !(job.isUrgent && !isMoveSought)) return;
    const fitting = [...workers].filter((it) => it.module === job.start.name);
    const idle = fitting.find((it) => !it.job);
    // One that is about to stop is ready sooner than a new one.
    if (!idle && fitting.some((it) => it.job === "stopping")) return;
    if (!idle && workers.size >= most) [...workers].find((it) => !it.job)?.end();
    waiting.delete(job);
    try {
      (idle ?? new PooledWorker(job.start.name)).start(job);
    } catch (error) {
      job.reject(new ReiheError("worker_failed", `no worker could be started: ${(error as Error).message}`));
    }
  }
}

export interface Control {
  isUrgent: boolean;
  signal: AbortSignal | undefined;
  onProgress: ((json: string) => void) | undefined;
}

/** Carries out an order in a worker, and gives its result as JSON. */
export function run(name: SearchModule, order: object, { isUrgent, signal, onProgress }: Control): Promise<string> {
  signal?.throwIfAborted();
  let job: Job | undefined;
  let onAbort = (): void => {};
  const result = new Promise<string>((resolve, reject) => {
    function cancel(reason: unknown): void {
      reject(reason);
      if (job && !waiting.delete(job)) [...workers].find((worker) => worker.job === job)?.stop();
    }
    function report(json: string): void {
      try {
        onProgress?.(json);
      } catch (error) {
        cancel(error);
      }
    }
    function enqueue(module: WebAssembly.Module): void {
      if (signal?.aborted) return;
      const start = { type: "start", name, module, order, wantsProgress: Boolean(onProgress) } as const;
      waiting.add((job = { start, isUrgent, onProgress: report, resolve, reject }));
      dispatch();
    }
    onAbort = () => cancel(signal?.reason);
    signal?.addEventListener("abort", onAbort);
    compile(name, "worker_failed").then(enqueue, reject);
  });
  return result.finally(() => signal?.removeEventListener("abort", onAbort));
}
