import assert from "node:assert/strict";
import { test } from "node:test";

import { Gomoku, setPoolSize } from "reihe";
import { Chess } from "reihe/chess";

import { code, played } from "./helpers.js";

const ENDLESS = { nodes: Number.MAX_SAFE_INTEGER };

test("an analysis reports its progress, and stops when it is told to", async () => {
  const controller = new AbortController();
  const nodes = [];
  const onProgress = (analysis) => nodes.push(analysis.nodes) === 3 && controller.abort();
  const game = played(new Gomoku("renju"), "h8 i9");
  await assert.rejects(game.analyse({ ...ENDLESS, signal: controller.signal, onProgress }), { name: "AbortError" });
  assert.ok(nodes[0] < nodes[1] && nodes[1] < nodes[2]);
  assert.equal((await game.analyse({ lines: 3, nodes: 5000 })).lines.length, 3);
  assert.equal(nodes.length, 3);
  await assert.rejects(game.think({ signal: AbortSignal.abort("late") }), (reason) => reason === "late");
});

test("a worker that is in one long step is ended", async () => {
  const game = played(new Gomoku("freestyle"), "h8 i9");
  await assert.rejects(game.review({ ...ENDLESS, signal: AbortSignal.timeout(300) }), { name: "TimeoutError" });
  assert.equal((await game.think({ nodes: 100 })).nodes, 100);
});

test("a progress callback that throws ends the search", async () => {
  const onProgress = () => assert.fail("from the callback");
  await assert.rejects(new Gomoku("connect6").analyse({ ...ENDLESS, onProgress }), /from the callback/);
});

test("an endless search ends at its time", async () => {
  assert.equal((await new Gomoku("connect6").analyse({ ...ENDLESS, timeMs: 50 })).finished, false);
});

test("more searches than workers each get their own answer", async () => {
  const games = Array.from({ length: 100 }, (_, at) =>
    Gomoku.fromCells(`freestyle:1x${at + 1}:n=999`, [[...Array(at).fill(1), 0]], 1),
  );
  const reports = await Promise.all(games.map((game) => game.think({ level: "easy" })));
  assert.deepEqual(
    reports.map((it) => it.best),
    games.map((game) => game.legalMoves()[0]),
  );
});

test("lines are scored, and held to the moves asked for", async () => {
  const game = played(new Gomoku("tic-tac-toe"), "a1 a2 b1 b2");
  const { lines, finished } = await game.analyse({ lines: 2 });
  assert.ok(finished);
  assert.deepEqual(lines[0], { moves: ["c1"], score: { win: 1 }, proven: true, winProbability: 1 });
  assert.equal((await game.analyse({ except: ["c1"] })).lines[0].moves[0], "c2");
  assert.deepEqual((await game.analyse({ only: ["a3"] })).lines[0].score, { loss: 2 });
  game.play("c1");
  assert.deepEqual((await game.analyse()).lines, []);
  await assert.rejects(game.think(), code("game_over"));
});

test("the book knows that only the middle column wins Connect Four", async () => {
  const { lines } = await new Gomoku("connect-four").analyse({ lines: 7 });
  const kinds = lines
    .toSorted((a, b) => a.moves[0].localeCompare(b.moves[0]))
    .map((line) => Object.keys(line.score)[0]);
  assert.deepEqual(kinds, ["loss", "loss", "draw", "win", "draw", "loss", "loss"]);
});

test("five in a row is judged by the network, unless that is turned off", async () => {
  const game = played(new Gomoku("standard:17x19"), "h8 i9 h10 g9");
  const answers = (network) => [
    game.think({ nodes: 2000, network }),
    game.analyse({ nodes: 2000, network }),
    game.review({ nodes: 500, network }),
  ];
  const [usual, on, off] = await Promise.all([undefined, true, false].map((it) => Promise.all(answers(it))));
  assert.deepEqual(usual, on);
  usual.forEach((answer, index) => assert.notDeepEqual(answer, off[index]));
});

test("the prover's line ends in five", async () => {
  const game = played(new Gomoku("freestyle"), "h7 k10 h11 g8 g10 f9 g11 f11 f10 h10 e9 h12 h6 h8 d8 c7");
  const proof = await game.prove();
  assert.equal(proof.result, "win");
  assert.equal(played(game, proof.moves).outcome.winner, 1);
  await assert.rejects(game.prove(), code("game_over"));

  const three = played(new Gomoku("renju"), "h8 a1 i8 a3 j8 a15");
  const shortest = await three.prove({ shortest: true });
  assert.deepEqual([shortest.moves.length, shortest.kind, shortest.shortest], [3, "vcf", true]);
  const quiet = played(new Gomoku("renju"), "h8 i9");
  assert.equal((await quiet.prove({ kind: "vcf" })).result, "none");
  assert.equal((await quiet.prove({ nodes: 100 })).result, "unknown");
});

test("a review finds the move that lost", async () => {
  const review = await played(new Gomoku("tic-tac-toe"), "a1 a2 b2 c3 c1 b1 a3").review();
  assert.deepEqual([review.moves[1].verdict, review.deciding, review.remaining], ["blunder", 2, 0]);
  assert.deepEqual(review.graph.at(-1), { ply: 7, winProbability: 1 });
  const { moves } = await played(new Chess(), "f3 e5 g4 Qh4").review({ nodes: 5000, fromPly: 3 });
  assert.deepEqual(
    moves.map((it) => [it.ply, Object.keys(it.played.score)[0]]),
    [
      [3, "loss"],
      [4, "win"],
    ],
  );
});

test("the pool has a size, and a hint does not wait behind a review", async (t) => {
  setPoolSize(1);
  t.after(() => setPoolSize(2));
  const [game, stop, order] = [played(new Gomoku("caro"), "h8 i9"), new AbortController(), []];
  const review = game.review({ ...ENDLESS, signal: stop.signal }).catch(() => order.push("review"));
  const analysis = game.analyse({ nodes: 1 }).then(() => order.push("analysis"));
  await game.think({ nodes: 20_000 }).then(() => order.push("hint"));
  stop.abort();
  await Promise.all([review, analysis]);
  assert.deepEqual(order, ["hint", "review", "analysis"]);
});
