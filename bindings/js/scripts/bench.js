// Prints what each part of the package weighs, and its speed beside the native build's.

import { Gomoku } from "reihe";
import { Chess } from "reihe/chess";

import { buildNative } from "./native.js";
import { WEIGHTS } from "./sizes.js";

const ROUNDS = 3;
const NODES = 1_000_000;

console.table(WEIGHTS);

/** @type {[string, Gomoku | Chess, string][]} */
const cases = [
  ["freestyle", new Gomoku("freestyle"), "h8 i9 j7 g9"],
  ["renju", new Gomoku("renju"), "h8 i9 h10 g9"],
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
    const theirs = JSON.parse(native(game.save(), "hard", "1", String(NODES)));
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
