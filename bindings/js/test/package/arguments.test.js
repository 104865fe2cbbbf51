import assert from "node:assert/strict";
import { test } from "node:test";

import { AnyGame, Gomoku, Match, setPoolSize } from "reihe";
import { Chess, ChessRecord } from "reihe/chess";
import { RowRecord } from "reihe/records";
import { Explorer, PuzzleRun, Study } from "reihe/study";
import { Contest } from "reihe/tournament";

import { code, played } from "./helpers.js";

const NO_COUNTS = [1.5, -1, NaN, Infinity, 2 ** 53, "1", true, null, [1], {}, Symbol("1"), () => 1];

test("no number is truncated, and a refusal changes nothing", () => {
  const game = new Gomoku("connect-four");
  const match = new Match(game);
  const record = RowRecord.of(played(game.clone(), "a b"));
  const study = new Study(game);
  const calls = [
    (it) => new Gomoku(it, 3, 3, 2),
    (it) => new Gomoku(3, 3, 3, it),
    (it) => game.setze(5, it),
    (it) => game.setze(it, 1),
    (it) => game.dropIn(it),
    (it) => game.istReihe(it, 0),
    (it) => game.zaehle(0, it, 0, 1),
    (it) => game.play({ row: 5, col: it }),
    (it) => match.resign(it),
    (it) => match.submit(it, 0, "a"),
    (it) => match.submit(1, it, "a"),
    (it) => record.node(it),
    (it) => record.game(it),
    (it) => study.seek(it),
    (it) => study.selectGame(it),
    (it) => study.follow([it]),
    (it) => study.setToMove(it),
    (it) => study.setMark({ row: it, col: 0 }, "cross"),
    (it) => setPoolSize(it),
  ];
  const before = [game.save(), match.save()];
  for (const call of calls) {
    for (const value of [...NO_COUNTS, 1n]) assert.throws(() => call(value), code("invalid_argument"), `${call}`);
  }
  assert.throws(() => game.setze(5, 2 ** 32 + 1), code("invalid_argument", /^j must be a whole number/));
  assert.throws(() => game.zaehle(0, 0, 0, 2 ** 32 + 1), code("invalid_argument"));
  assert.throws(() => match.resign(257), code("invalid_argument"));
  assert.throws(() => game.setze(5), code("invalid_argument", /undefined/));
  assert.deepEqual([game.save(), match.save()], before);
});

test("a search rejects bad options", async () => {
  const game = new Gomoku("tic-tac-toe");
  for (const value of NO_COUNTS) {
    await assert.rejects(game.think({ nodes: value }), code("invalid_argument", /options\.nodes/));
    await assert.rejects(game.think({ seed: value }), code("invalid_argument", /options\.seed/));
  }
  await assert.rejects(game.think({ seed: 2n ** 64n }), code("invalid_argument"));
  await assert.rejects(game.think({ node: 5 }), code("invalid_argument", /no "node"/));
  await assert.rejects(game.think({ level: "level-11" }), code("invalid_argument", /level-11/));
  await assert.rejects(game.think("hard"), code("invalid_argument"));
  await assert.rejects(game.analyse({ only: ["z9"] }), code("off_board"));
  await assert.rejects(game.prove(), code("unsupported_rules"));
});

test("what is no text is refused where text is due", () => {
  const calls = [
    (it) => new Gomoku("renju").play(it),
    (it) => new Contest(it, "free"),
    (it) => new Contest("renju", it),
    (it) => Contest.fromRecord(it),
    (it) => new Chess(it),
    (it) => AnyGame.fromName(it),
    (it) => new Study(it),
    (it) => Study.read(it),
    (it) => new Study(new Chess()).setComment(it),
    (it) => new Explorer(it),
    (it) => Explorer.read([it]),
    (it) => new PuzzleRun(it),
    (it) => Match.load("{}", it),
    (it) => new Match(it),
    (it) => RowRecord.read(it),
    (it) => RowRecord.of(it),
    (it) => ChessRecord.read(it),
  ];
  for (const call of calls) {
    for (const value of [7, null, ["h8"], {}]) assert.throws(() => call(value), code("invalid_argument"), `${call}`);
  }
  for (const it of [Gomoku, AnyGame, Match, Study]) {
    assert.throws(() => it.load(7), code("invalid_argument"));
    assert.throws(() => it.load({}), code("invalid_save"));
  }
  assert.throws(() => RowRecord.of(new Chess()), code("invalid_argument"));
});

test("rules past their limits are refused", () => {
  for (const size of [
    [0, 3, 3, 2],
    [1025, 3, 3, 2],
    [2 ** 32 - 1, 2 ** 32 - 1, 3, 2],
    [3, 3, 3, 256],
  ]) {
    assert.throws(() => new Gomoku(...size), code("invalid_rules"));
  }
  assert.throws(() => new Gomoku("go"), code("invalid_rules", /unknown rules "go"/));
  assert.throws(() => new Gomoku("renju").setze(2 ** 32 - 1, 0), code("off_board"));
});

// On 32 bits a sum overflows sooner than in the crate's own tests.
test("the greatest values trap nothing", async () => {
  const most = 2 ** 32 - 1;
  const game = new Gomoku(5, 5, most, 2);
  assert.equal(game.setze(2, 2), false);
  assert.equal(game.istReihe(2, 2), false);
  const limits = { nodes: 2000, depth: most, memory: most, timeMs: Number.MAX_SAFE_INTEGER };
  for (const it of [game, new Gomoku("renju"), new Gomoku("connect-four"), new Gomoku(1024, 1024, 5, 255)]) {
    it.play((await it.think({ ...limits, nodes: 200 })).best);
  }
  assert.equal((await game.analyse({ ...limits, lines: most })).lines.length, game.legalMoves().length);
  const clocks = { kind: "byo_yomi", mainMs: 2 ** 53 - 1, periods: most, periodMs: 2 ** 53 - 1 };
  assert.equal(new Match(game, { clocks }).advance(2 ** 53 - 1).outcome, null);
});

test("damaged saves and files give errors and no trap", () => {
  let state = 1;
  const below = (bound) => (state = (state * 48271) % 2147483647) % bound;
  const match = new Match(played(new Contest("renju", "rif"), "h8 h9 h10 swap"), {
    clocks: { kind: "bronstein", mainMs: 5000, delayMs: 10 },
  });
  const readers = [
    [match.save(), (text) => Match.load(text, Contest).status()],
    [String(RowRecord.of(match)), (text) => RowRecord.read(text).records.map((it) => [it.info(), it.game()])],
    [String(ChessRecord.of(played(new Chess(), "e4 e5"))), (text) => ChessRecord.read(text).records[0].game()],
  ];
  const study = new Study(match);
  study.seek();
  readers.push([study.save(), (text) => Study.load(text).status()]);
  const pieces = ["4294967295", "4294967296", "0", "-1", "[", "]", "(", ";", '"', "\ud800", "é", ""];
  for (const [text, read] of readers) {
    let refused = 0;
    for (let round = 0; round < 1000; round++) {
      const at = below(text.length);
      try {
        read(text.slice(0, at) + pieces[below(pieces.length)] + text.slice(at + below(3)));
      } catch (error) {
        assert.equal(error.name, "ReiheError", error);
        refused++;
      }
    }
    assert.ok(refused > 100);
    read(text);
  }
});
