// `platform.ts` for Node. It has no import and no `new URL` that a server's bundler would follow.

import type * as browser from "./platform.js";

const builtin = process.getBuiltinModule;

function locate(name: string): string {
  return builtin("node:path").join(builtin("node:url").fileURLToPath(import.meta.url), "../../wasm", name);
}

export const cores: typeof browser.cores = () => builtin("node:os").availableParallelism();

export const readModule: typeof browser.readModule = (name) =>
  builtin("node:fs/promises").readFile(locate(`${name}.wasm`));

export const spawn: typeof browser.spawn = (onMessage, onError) => {
  // The flags of the process, such as `--input-type`, are not meant for this file.
  const worker = new (builtin("node:worker_threads").Worker)(locate("worker.js"), { execArgv: [] });
  worker.on("message", onMessage).on("error", (error) => onError(error.message));
  return {
    post: (message) => worker.postMessage(message),
    hold: (isHeld) => (isHeld ? worker.ref() : worker.unref()),
    terminate: () => void worker.terminate(),
  };
};
