// The worker's script. It runs a job in steps, and listens between them.

import { ReiheError } from "./error.js";
import type { Reply, Request } from "./protocol.js";
import initEngine, { Job as EngineJob } from "./wasm/engine.js";
import initPlay, { Job as PlayJob } from "./wasm/play.js";

const LISTEN_MS = 25;
const PROGRESS_MS = 100;

const node = globalThis.process as NodeJS.Process | undefined;
const port = (node?.getBuiltinModule("node:worker_threads").parentPort ?? globalThis) as unknown as MessagePort;
let isStopped = false;

port.addEventListener("message", ({ data: request }: MessageEvent<Request>) => {
  isStopped = request.type === "stop";
  if (request.type === "start") void work(request).catch(failure).then(send);
});

function send(reply: Reply): void {
  port.postMessage(reply);
}

async function work({ name, module, order, wantsProgress }: Request & { type: "start" }): Promise<Reply> {
  const [init, Job] = name === "play" ? [initPlay, PlayJob] : [initEngine, EngineJob];
  await init({ module_or_path: module });

  const job = new Job(order);
  try {
    let [listenedAt, reportedAt] = [performance.now(), -Infinity];
    while (!job.step()) {
      const now = performance.now();
      if (wantsProgress && now - reportedAt >= PROGRESS_MS) {
        send({ type: "progress", json: job.result() });
        reportedAt = now;
      }
      if (now - listenedAt >= LISTEN_MS) {
        await listen();
        listenedAt = performance.now();
      }
      if (isStopped) return { type: "stopped" };
    }
    return { type: "done", json: job.result() };
  } finally {
    job.free();
  }
}

/** Lets messages in. A timer would too, but browsers delay it by 4 ms or more. */
function listen(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.addEventListener("message", () => resolve(port1.close()));
    port1.start();
    port2.postMessage(null);
  });
}

function failure(error: unknown): Reply {
  return error instanceof ReiheError
    ? { type: "failed", code: error.code, message: error.message }
    : { type: "failed", code: "worker_failed", message: `the worker failed: ${String(error)}` };
}
