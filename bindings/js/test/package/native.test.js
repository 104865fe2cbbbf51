import assert from "node:assert/strict";
import { test } from "node:test";

import { Gomoku, Match } from "reihe";
import { Chess } from "reihe/chess";
import { Study } from "reihe/study";
import { Contest } from "reihe/tournament";

import { buildNative } from "../../scripts/native.js";
import { fixture, played } from "./helpers.js";

const native = buildNative("dev");
const SEED = 2n ** 64n - 59n;

const games = {
  renju: played(new Gomoku("renju"), "h8 i9 h10 g9"),
  freestyle: played(new Gomoku("freestyle:20x20"), "k10 l11"),
  caro: played(new Gomoku("caro"), "h8 i9"),
  "connect-four": played(new Gomoku("connect-four"), "a a g g b b"),
  connect6: played(new Gomoku("connect6"), "j10 k11 l10"),
  pente: played(new Gomoku("pente"), "k10 k11 l11"),
  popout: played(new Gomoku("popout"), "d d"),
  "three players": played(new Gomoku(7, 7, 4, 3), "d4"),
  swap2: played(new Contest("standard", "swap2"), "h8 h9 j10"),
  chess: played(new Chess(), "a3 h6"),
};

for (const [name, game] of Object.entries(games)) {
  test(`${name}: the same seed and nodes give the native move`, async () => {
    for (const level of ["easy", "medium", "hard", "level-2", "level-6"]) {
      const theirs = JSON.parse(native(game.save(), level, String(SEED), "8000"));
      const ours = await game.think({ level, seed: SEED, nodes: 8000 });
      assert.deepEqual([played(game.clone(), [ours.best]).save(), ours.nodes], [theirs.save, theirs.nodes], level);
    }
  });

  test(`${name}: a match saved here goes on in Rust as it does here`, async () => {
    const seats = Array.from({ length: game.players }, () => ({
      level: "hard",
      name: "Jörg 黑",
      budget: { nodes: 3000 },
    }));
    // So much time that the nodes end the search on any machine, and never the clock.
    const clocks = game.players === 2 ? { kind: "bronstein", mainMs: 9_000_000, delayMs: 20 } : undefined;
    const match = new Match(game, { seats, clocks, seed: SEED });
    match.advance(33.125);
    const theirs = native(match.save());
    await match.playComputer();
    assert.equal(match.save(), theirs);
    assert.deepEqual(Match.load(theirs, game.constructor).status(), match.status());
  });
}

test("a review is the native one, also after a pass", async () => {
  const text = String(fixture("study/data/renju-pass.sgf"));
  const theirs = JSON.parse(native("review", text, "2000").replaceAll("win_probability", "winProbability"));
  const { conclusion, graph, ...ours } = await Study.read(text).review({ nodes: 2000 });
  assert.deepEqual(ours, theirs);
  assert.deepEqual([ours.moves.length, graph.length], [9, 10], conclusion);
});
