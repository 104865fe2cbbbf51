// What each part of the built package weighs, gzipped.

import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";

import { root } from "./shell.js";

/**
 * A file of `dist` and all the scripts that it imports.
 * @param {string} file
 * @returns {string[]}
 */
function withImports(file) {
  const source = file.endsWith(".js") ? readFileSync(join(root, "dist", file), "utf8") : "";
  const imports = [...source.matchAll(/(?:from|import)\s*"(\.[^"]*)"/g)];
  return [file, ...imports.flatMap(([, path = ""]) => withImports(join(dirname(file), path)))];
}

/** @param {...string} entries */
function kB(...entries) {
  const files = [...new Set(entries.flatMap(withImports))].map((it) => readFileSync(join(root, "dist", it)));
  return Math.round(files.reduce((sum, it) => sum + gzipSync(it, { level: 9 }).length, 0) / 1000);
}

export const WEIGHTS = {
  reihe: kB("index.js", "wasm/games.wasm"),
  "reihe/play, with the worker": kB("play.js", "wasm/play.wasm", "wasm/worker.js"),
  "reihe/study": kB("study.js", "wasm/study.wasm"),
  engine: kB("wasm/engine.wasm"),
  network: kB("wasm/network.wasm"),
  book: kB("wasm/book.wasm"),
};
