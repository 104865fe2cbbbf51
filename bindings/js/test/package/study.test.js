import assert from "node:assert/strict";
import { test } from "node:test";

import { AnyGame, Gomoku } from "reihe";
import { RowRecord } from "reihe/records";
import { Explorer, PuzzleRun, Study } from "reihe/study";

import { code, fixture } from "./helpers.js";

const written = (study) => new TextDecoder().decode(study.write().bytes);
const outline = (study) => study.outline().map((row) => "-".repeat(row.level) + row.entries.map((it) => it.caption));
const QUICK = { nodes: 3000 };

test("every edit is written, undone and redone", () => {
  const study = Study.read("(;RU[renju];B[hh];W[ig])");
  const states = [written(study)];
  study.forward();
  const edits = [
    () => study.play({ row: 6, col: 7 }),
    () => study.setComment("黑方 [必胜]"),
    () => study.setAnnotation("!?"),
    () => study.setMark("h8", "square"),
    () => study.setLabel("a1", "A"),
    () => study.setInfo("name", "Player B", 2),
    () => study.promote(),
    () => study.play("pass"),
    () => study.setStone("o15", 2),
    () => study.setToMove(1),
    () => study.playMoves("b2 b3"),
    () => study.cut(),
  ];
  for (const edit of edits) {
    edit();
    states.push(written(study));
  }
  assert.equal(new Set(states).size, states.length);
  assert.deepEqual(outline(Study.read(states.at(-1))), ["h8,h9!?", "-i9", "pass,Set-up,b2"]);
  assert.equal(study.status().isSaved, false);
  for (const state of states.toReversed().slice(1)) assert.ok(study.undo() && written(study) === state);
  assert.deepEqual([study.undo(), study.status().isSaved, study.redo()], [false, true, true]);
});

test("a refused edit changes nothing", () => {
  const study = Study.read("h8");
  study.seek();
  assert.throws(() => study.play("h8"), code("occupied"));
  assert.throws(() => study.play("pass"), code("invalid_move"));
  assert.throws(() => study.playMoves("a1 z9"), code("off_board"));
  assert.throws(() => study.setMark({ row: 15, col: 0 }, "cross"), code("off_board"));
  assert.throws(() => study.setStone("a1", 3), code("invalid_position"));
  assert.throws(() => study.selectGame(1), code("invalid_argument", /no game 1/));
  assert.equal(study.status().canUndo, false);
});

test("PGN keeps its variations and comments through a review", async () => {
  const study = Study.read(fixture("study/data/pgn-variations.pgn"));
  const nodes = study.outline().flatMap((row) => row.entries.map((it) => study.node(it.node)));
  assert.ok(study.outline().some((row) => row.level > 0));
  await study.review(QUICK);
  const again = Study.read(written(study));
  assert.deepEqual(outline(again), outline(study));
  for (const { id, move, comment } of nodes) {
    assert.equal(study.node(id).move, move);
    assert.ok(
      written(again)
        .replaceAll("\n", " ")
        .includes(comment ?? ""),
      comment,
    );
  }
});

test("an edit of one game stays, and the file keeps the others, even a faulty one", () => {
  const study = Study.read("(;PB[A];B[hh])(;B[zz])(;GN[Second];B[aa])(;B[bb])");
  study.play("a1");
  study.selectGame(2);
  study.selectGame(0);
  assert.deepEqual([study.status().node.move, study.titles()], ["a1", ["A", "Second", "Game 3"]]);
  assert.equal(written(study).match(/;B\[/g).length, 5);
  assert.match(study.warnings().join(), /A faulty game is left out/);
});

test("a second review takes the place of the first, and a save keeps it", async () => {
  const study = Study.read(fixture("study/data/stale-verdict.sgf"));
  const review = await study.review(QUICK);
  const once = written(study);
  await study.review(QUICK);
  assert.equal(written(study), once);
  study.goToReviewed(2);
  const loaded = Study.load(JSON.parse(JSON.stringify(study)));
  assert.deepEqual([loaded.assessment(), loaded.status().node.reviewed], [review, review.moves[1]]);
});

test("a review knows how the game ended", async () => {
  const foul = "(;SZ[15]RU[renju]RE[W+F];B[hh];W[ao];B[ih];W[co];B[jg];W[eo];B[jf];W[go];B[jh])";
  assert.equal((await Study.read(foul).review(QUICK)).conclusion, "The foul at move 9 decided the game.");
  const flag = await Study.read("(;RE[W+T];B[hh];W[aa])").review(QUICK);
  assert.equal(flag.conclusion, "The clock decided the game.");
});

test("a review of moves that are gone is refused", async () => {
  const study = Study.read("h8 i9 j10");
  const review = study.review(QUICK);
  study.seek();
  study.cut();
  await assert.rejects(review, code("stale_revision"));
  assert.equal(study.assessment(), null);
});

test("a pass loses no stones", () => {
  const [record] = RowRecord.read("(;SZ[15]RU[renju];B[hh];W[ii];B[];W[jj];B[aa])").records;
  const { cells } = record.game().position();
  assert.deepEqual([cells.flat().filter(Boolean).length, cells[9][9]], [4, 2]);
});

test("pasted chess is chess, and a list of columns keeps its rules", async () => {
  for (const text of ["1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 1-0", "e2e4 e7e5 g1f3", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"]) {
    assert.equal(Study.read(text).game().name, "chess", text);
  }
  assert.equal(Study.load(Study.read("4453").save()).game().name, "connect-four");
});

test("games in which stones leave the board are studied", async () => {
  for (const [name, list] of [
    ["pente", "a1 b1 k10 c1 d1 b1"],
    ["popout", "d d ^d"],
    ["tic-tac-toe:keep=3", "a1 b1 a2 a3 c2 b2 c1"],
  ]) {
    const game = AnyGame.fromName(name);
    game.playMoves(list);
    const study = Study.load(new Study(game).save());
    study.seek();
    assert.equal(study.game().save(), game.save());
    assert.equal((await study.review({ nodes: 300 })).moves.length, list.split(" ").length);
  }
});

test("an analysis stays with its node, and a proof becomes variations", async () => {
  const study = Study.read(fixture("study/data/setup.sgf"));
  const analysis = study.analyse({ ...QUICK, lines: 2 });
  const proof = study.prove();
  study.play(study.game().legalMoves()[0]);
  await Promise.all([analysis, proof]);
  assert.equal(study.analysis(), null);
  study.back();
  assert.deepEqual(study.analysis(), await analysis);
  const file = written(study);
  study.playMoves((await proof).moves.join(" "));
  assert.equal(written(study), file);
  assert.equal(study.status().outcome.reason, "row");
});

test("the explorer counts a position in any image", () => {
  const content = "h8 i9 j10 1-0\nh8 g7 f6 0-1\nh8 h9 1-0";
  const game = new Gomoku("freestyle");
  game.playMoves("h8 i9");
  const explorer = Explorer.read([
    { name: "club.txt", content },
    { name: "bad.sgf", content: "(;B[zz])" },
  ]);
  const [{ move, games, wins, examples }] = explorer.explore(game).moves;
  assert.deepEqual([move, games, wins, examples[1].file, examples[1].game], ["j10", 2, [1, 1], "club.txt", 2]);
  assert.match(explorer.warnings[0], /^bad.sgf: /);
  const study = Study.read(content);
  assert.equal(new Explorer(study).explore(study).games, 3);
});

test("a puzzle is found and solved", async () => {
  const puzzles = await Study.read("h8 h9\nf8 e8 g8 a1 h8 a3 i9 a5 i10 c1").puzzles();
  const puzzle = puzzles.find((it) => it.game === 1 && it.after === 10);
  assert.match(puzzle.task, /^Black to win in 3 moves/);
  const run = new PuzzleRun(puzzle);
  assert.equal((await run.play("o15")).result, "fails");
  await assert.rejects(run.play("h8"), code("occupied"));
  const results = [];
  while (!run.game().outcome) results.push((await run.play(await run.hint())).result);
  assert.deepEqual([results, await run.hint()], [["wins", "wins", "five"], null]);
});
