// Prints what each part of the package weighs, and its speed beside the native build's.

import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";

import { Gomoku } from "reihe";
import { Chess } from "reihe/chess";

import { buildNative } from "./native.js";
import { root } from "./shell.js";

const ROUNDS = 5;
const NODES = 1_000_000;

/**
 * Adds a file of `dist` and all the scripts that it imports.
 * @param {Set<string>} files
 * @param {string} file
 */
function addWithImports(files, file) {
  if (files.has(file)) return;
  files.add(file);
  if (!file.endsWith(".js")) return;
  const source = readFileSync(join(root, "dist", file), "utf8");
  for (const [, path = ""] of source.matchAll(/(?:from|import)\s*"(\.[^"]*)"/g)) {
    addWithImports(files, join(dirname(file), path));
  }
}

/** Each part adds to those before it. */
const parts = {
  "reihe, with its worker": ["index.js", "worker.js", "wasm/rows_bg.wasm"],
  "reihe/tournament": ["tournament.js", "wasm/tournament_bg.wasm"],
  "reihe/records": ["records.js", "wasm/records_bg.wasm"],
  "reihe/chess": ["chess.js", "wasm/chess_bg.wasm"],
  "prove and review": ["wasm/study_bg.wasm"],
  "the network": ["wasm/network_bg.wasm"],
  "the book": ["wasm/book_bg.wasm"],
};

/** @type {Set<string>} */
const files = new Set();
const sizes = Object.entries(parts).map(([part, entries]) => {
  const known = files.size;
  for (const entry of entries) addWithImports(files, entry);
  const added = [...files].slice(known);
  const kB = (/** @type {string} */ ending) => {
    const contents = added.filter((it) => it.endsWith(ending)).map((it) => readFileSync(join(root, "dist", it)));
    return Math.round(contents.reduce((sum, it) => sum + gzipSync(it, { level: 9 }).length, 0) / 100) / 10;
  };
  return { part, "wasm, kB gzipped": kB(".wasm"), "js, file by file": kB(".js"), total: kB("") };
});
console.table(sizes);

/** @type {[string, Gomoku | Chess, string][]} */
const cases = [
  ["freestyle, network", new Gomoku("freestyle"), "h8 i9 j7 g9"],
  ["renju, network", new Gomoku("renju"), "h8 i9 h10 g9"],
  ["caro", new Gomoku("caro"), "h8 i9 j7 g9"],
  ["connect-four:7x8", new Gomoku("connect-four:7x8"), "d e"],
  ["chess", new Chess(), "e4 e5 Nf3 Nc6 Bb5 a6"],
];

const native = buildNative("release");
const speeds = [];
for (const [name, game, moves] of cases) {
  for (const move of moves.split(" ")) game.play(move);
  let [nativeSpeed, wasmSpeed, isSame] = [0, 0, true];
  // The two take turns, and the best round of each counts. The worker's messages are timed too.
  for (let round = 0; round < ROUNDS; round++) {
    const theirs = JSON.parse(native(game.position().kind, game.save(), "hard", "1", String(NODES)));
    const start = performance.now();
    const ours = await game.think({ level: "hard", seed: 1, nodes: NODES });
    wasmSpeed = Math.max(wasmSpeed, (1000 * ours.nodes) / (performance.now() - start));
    nativeSpeed = Math.max(nativeSpeed, theirs.nodes / theirs.seconds);
    const after = game.clone();
    after.play(ours.best);
    isSame &&= after.save() === theirs.save && ours.nodes === theirs.nodes;
  }
  speeds.push({
    game: name,
    "native nodes/s": Math.round(nativeSpeed),
    "wasm nodes/s": Math.round(wasmSpeed),
    ratio: Number((wasmSpeed / nativeSpeed).toFixed(2)),
    "same move and nodes": isSame,
  });
}
console.table(speeds);
