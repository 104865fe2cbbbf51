import assert from "node:assert/strict";
import { test } from "node:test";

import { Gomoku, Match } from "reihe";
import { Chess } from "reihe/chess";
import { Contest } from "reihe/tournament";

import { code, fixture, played } from "./helpers.js";

test("a match against the computer", async () => {
  const match = new Match(new Gomoku("tic-tac-toe"), { seats: [{ name: "Player A" }, { level: "hard" }] });
  await assert.rejects(match.playComputer(), code("out_of_turn"));
  assert.equal(match.play("a1").computerToMove, "hard");
  assert.throws(() => match.play("c3"), code("out_of_turn"));
  const status = await match.playComputer();
  assert.deepEqual(status.position.moves, ["a1", "b2"]);
  assert.deepEqual(status.seats[0], { level: null, name: "Player A", symbol: "X" });

  assert.deepEqual(match.undoTurn(status.lastHumanMover).position.moves, []);
  assert.throws(() => match.undo(), code("nothing_to_undo"));
  assert.deepEqual(match.redo().position.moves, ["a1"]);
  assert.deepEqual(match.resign(1).scores, { wins: [0, 1], draws: 0 });
  await assert.rejects(match.think(), code("game_over"));
  assert.deepEqual(match.nextRound().scores.wins, [0, 1]);
  assert.deepEqual(match.resetScores().scores.wins, [0, 0]);
});

test("a move that answers an earlier status is refused", async () => {
  const match = new Match(new Gomoku("connect-four"), { seats: [{}, { level: "medium" }] });
  const { revision } = match.play("d");
  const reply = match.playComputer();
  match.undo();
  await assert.rejects(reply, code("stale_revision", /undo/));
  assert.throws(() => match.at(revision).resign(1), code("stale_revision"));
  assert.deepEqual(match.status().position.moves, []);
});

test("each time control counts in its own way", () => {
  const leftAfter = (clocks, elapsed) => {
    const match = new Match(new Gomoku("renju"), { clocks });
    match.advance(elapsed);
    return match.play("h8").clocks[0];
  };
  assert.equal(leftAfter({ kind: "fischer", mainMs: 1000, incrementMs: 300 }, 100.25).mainMs, 1199.75);
  assert.equal(leftAfter({ kind: "bronstein", mainMs: 1000, delayMs: 300 }, 100).timeLeftMs, 1000);
  assert.equal(leftAfter({ kind: "simple_delay", mainMs: 1000, delayMs: 300 }, 400).timeLeftMs, 1200);
  assert.equal(leftAfter({ kind: "byo_yomi", mainMs: 100, periods: 3, periodMs: 50 }, 160).periods, 2);
  assert.equal(leftAfter({ kind: "per_turn", turnMs: 500 }, 400).timeLeftMs, 500);
  assert.throws(() => leftAfter({ kind: "per_turn", turnMs: 500, turnLimitMs: 200 }, 400), code("game_over"));
  assert.throws(() => leftAfter({ kind: "fischer", mainMs: 1000 }, 0), code("invalid_argument", /incrementMs/));
  assert.throws(() => leftAfter({ kind: "per_turn", turnMs: 0 }, 0), code("invalid_match"));
  assert.throws(() => leftAfter({ kind: "per_turn", turnMs: 5 }, NaN), code("invalid_argument"));
});

test("a flag falls", () => {
  const clocks = [100, 200].map((mainMs) => ({ kind: "fischer", mainMs, incrementMs: 0 }));
  const match = new Match(new Contest("standard", "swap2"), { clocks, takeBacks: false });
  assert.equal(match.addTime(1, 50).clocks[0].timeLeftMs, 150);
  const { outcome, position } = match.advance(150);
  assert.deepEqual([outcome.winner, outcome.reason, position.procedure.openCells], [2, "timeout", []]);
  assert.throws(() => match.undo(), code("not_allowed"));
});

test("offers and rulings", () => {
  const match = new Match(new Chess());
  assert.equal(match.abort().isAborted, true);
  match.nextRound();
  played(match, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8");
  assert.deepEqual(match.offer(1, "draw").offers, [{ seat: 1, offer: "draw" }]);
  assert.deepEqual(match.decline(2, "draw").offers, []);
  const endings = {
    threefold_repetition: () => match.claimDraw(),
    agreement: () => match.agreeDraw(),
    forfeit: () => match.forfeit(2),
    adjudication: () => match.adjudicate(null),
  };
  for (const [reason, end] of Object.entries(endings)) {
    assert.equal(end().outcome.reason, reason);
    match.undo();
  }
  match.offer(2, "take_back");
  assert.equal(match.accept(1, "take_back").position.moves.length, 7);
  assert.ok(match.game() instanceof Chess);
});

test("seats must fit the game", () => {
  assert.throws(() => new Match(new Gomoku(5, 5, 3, 3), { seats: [{}, {}] }), code("invalid_match", /3 players/));
  assert.throws(() => new Match(new Chess(), { seats: [{ budget: { nodes: 5 } }, {}] }), code("invalid_match"));
});

test("what the crate has saved opens", () => {
  const saves = {
    "data/51e4014/game.json": (text) => Gomoku.load(text),
    "data/51e4014/chess.json": (text) => Chess.load(text),
    "data/51e4014/match.json": (text) => Match.load(text, Gomoku),
    "data/51e4014/chess-match.json": (text) => Match.load(text, Chess),
    "play/data/match-v2.json": (text) => Match.load(text, Gomoku),
  };
  for (const [path, load] of Object.entries(saves)) {
    const text = String(fixture(path)).trim();
    assert.deepEqual(
      load(text).toJSON().moves ?? load(text).toJSON().game,
      JSON.parse(text).moves ?? JSON.parse(text).game,
    );
    assert.equal(load(`\ufeff${text}\r\n`).save(), load(text).save());
  }
  assert.throws(() => Gomoku.load(new Chess().save()), code("invalid_save"));
});

test("without a seed, matches and computers differ", async () => {
  const seeds = new Set([1, 2, 3].map(() => JSON.parse(new Match(new Gomoku("freestyle")).save()).seed));
  assert.equal(seeds.size, 3);
  const moves = await Promise.all([1, 2, 3, 4, 5, 6].map(() => new Gomoku("freestyle").think({ level: "easy" })));
  assert.ok(new Set(moves.map(({ best }) => JSON.stringify(best))).size > 1);
});

test("three seats have clocks, and go on after one has left", () => {
  const match = new Match(new Gomoku("freestyle:p=3"), { clocks: { kind: "per_turn", turnMs: 1000 } });
  const { toMove, departures, clocks } = match.advance(1000);
  assert.deepEqual([toMove, departures, clocks.length], [2, [{ seat: 1, reason: "timeout", ply: 0 }], 3]);
  match.resign(3);
  assert.deepEqual(match.nextRoundRotated().scores.wins, [1, 0, 0]);
});

test("one of three resigns against computers, and takes that back", async () => {
  const match = new Match(new Gomoku("pente:p=3"), { seats: [{}, { level: "level-2" }, { level: "level-2" }] });
  assert.equal(match.resign(match.play("k10").resigningSeat).headline, "White (computer) is thinking…");
  await match.playComputer();
  assert.equal((await match.playComputer()).toMove, 2);
  assert.deepEqual(match.stepBack().departures, []);
});

test("a computer claims the draw on PopOut's full board", async () => {
  const game = Gomoku.fromCells(
    "popout:2x2:n=3",
    [
      [1, 2],
      [2, 1],
    ],
    1,
  );
  const { outcome } = await new Match(game, { seats: [{ level: "level-5" }, {}] }).playComputer();
  assert.deepEqual([outcome.winner, outcome.reason], [null, "full_board"]);
});
