// What only a browser does. In Node, `platform-node.ts` takes this file's place.

import type { ModuleName, Thread } from "./protocol.js";

/** Bundlers look for this very form, and copy the files. */
const FILES = {
  games: new URL("./wasm/games.wasm", import.meta.url),
  play: new URL("./wasm/play.wasm", import.meta.url),
  study: new URL("./wasm/study.wasm", import.meta.url),
  engine: new URL("./wasm/engine.wasm", import.meta.url),
  network: new URL("./wasm/network.wasm", import.meta.url),
  book: new URL("./wasm/book.wasm", import.meta.url),
  worker: new URL("./wasm/worker.js", import.meta.url),
};

/** Up to version 7, Vite's development server moves this script and leaves those files behind. */
function locate(name: keyof typeof FILES): URL {
  return new URL(FILES[name].href.replace("/.vite/deps/wasm/", "/reihe/dist/wasm/"), location.href);
}

export const cores = (): number => navigator.hardwareConcurrency;

export async function readModule(name: ModuleName): Promise<BufferSource> {
  const response = await fetch(locate(name));
  if (!response.ok) throw new Error(`${response.url} has the status ${response.status}`);
  return response.arrayBuffer();
}

export function spawn(onMessage: (message: unknown) => void, onError: (cause: string) => void): Thread {
  if (typeof Worker === "undefined") throw new Error("there are no Web Workers here");
  const script = locate("worker");
  // A worker must be of the page's origin, but may import from a CDN.
  const importer = new Blob([`importScripts(${JSON.stringify(script)})`], { type: "text/javascript" });
  const worker = new Worker(script.origin === location.origin ? script : URL.createObjectURL(importer));
  worker.addEventListener("message", (event) => onMessage(event.data));
  worker.addEventListener("error", (event) => {
    onError(event.message ?? `${script} did not load, or the content security policy has no worker-src for it`);
  });
  return {
    post: (message) => worker.postMessage(message),
    hold: () => {},
    terminate: () => worker.terminate(),
  };
}
