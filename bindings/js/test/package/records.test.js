import assert from "node:assert/strict";
import { test } from "node:test";

import { Gomoku, Match } from "reihe";
import { Chess, ChessRecord } from "reihe/chess";
import { RowRecord } from "reihe/records";
import { Contest } from "reihe/tournament";

import { code, fixture, played } from "./helpers.js";

const TREE = "(;RU[renju]PB[Player A]EV[Cup];B[hh]C[Centre](;W[ig]BM[1]LB[aa:x]TR[hh];B[jf])(;W[hg]))";
const moves = (nodes) => nodes.map((node) => node.move);

test("a tree is walked by its ids", () => {
  const [record] = RowRecord.read(TREE).records;
  assert.deepEqual([record.info().players, record.info().event], [["Player A", null], "Cup"]);
  assert.deepEqual(moves(record.line()), [null, "h8", "i9", "j10"]);
  const { children, comment } = record.node(1);
  assert.deepEqual([children, comment], [[2, 4], "Centre"]);
  assert.deepEqual(moves(record.line(4)), [null, "h8", "h9"]);
  assert.deepEqual(record.game(4).position().moves, ["h8", "h9"]);
  assert.equal(record.node(2).annotation, "?");
  assert.deepEqual(record.node(2).labels, [{ cell: "a15", text: "x" }]);
  assert.deepEqual(record.node(2).marks, [{ cell: "h8", mark: "triangle" }]);
  assert.deepEqual(moves(record.line(1)), [null, "h8", "i9", "j10"]);
  assert.throws(() => record.node(5), code("invalid_argument", /no node 5/));
});

test("each format is written and read back, with its losses", () => {
  const [record] = RowRecord.read(TREE).records;
  for (const format of ["sgf", "psq", "moves", "lib", "sav", "pos"]) {
    const { bytes, extension, omissions } = record.write(format);
    const file = RowRecord.read(bytes.buffer, { name: `game.${extension}` });
    assert.deepEqual([file.format, moves(file.records[0].line()).filter(Boolean)], [format, ["h8", "i9", "j10"]]);
    assert.equal(omissions.length === 0, format === "sgf");
  }
  assert.throws(() => record.write("columns"), code("unwritable"));
});

test("bytes are decoded as they say, and a string is left as it is", () => {
  const players = (file, options) => RowRecord.read(file, options).records[0].info().players;
  const bytes = fixture("record/data/gbk-names.sgf");
  assert.deepEqual(players(bytes), ["黑方", "白方"]);
  assert.deepEqual(players(new TextDecoder("gbk").decode(bytes)), ["黑方", "白方"]);
  const unnamed = Buffer.from("(;RU[renju]PB[Jörg])", "latin1");
  assert.equal(RowRecord.read(unnamed).warnings.length, 1);
  assert.equal(players(unnamed, { encoding: "latin1" })[0], "Jörg");

  const pgn = fixture("record/data/latin1-names.pgn");
  assert.equal(ChessRecord.read(pgn).warnings.length, 1);
  assert.deepEqual(ChessRecord.read(pgn, { encoding: "latin1" }).records[0].info().players, ["Müller", "Peña"]);
  assert.throws(() => RowRecord.read(pgn), code("chess_record"));
});

test("PGN with a byte order mark reads the same", () => {
  const text = '\ufeff[White "Müller"]\r\n\r\n1. e4 *\r\n';
  for (const file of [text, Buffer.from(text), Buffer.from(text, "utf16le"), Buffer.from(text, "utf16le").swap16()]) {
    assert.equal(ChessRecord.read(file).records[0].info().players[0], "Müller");
  }
});

test("a bad game is reported beside the good ones", () => {
  const file = "(;B[hh])(;B[zz])(;B[aa])";
  const { records, errors, warnings } = RowRecord.read(file);
  assert.deepEqual([records.length, errors.length], [2, 1]);
  assert.match(errors[0].message, /line 1/);
  assert.match(warnings[0], /these are freestyle/);
  assert.equal(RowRecord.read(file, { limit: 1 }).records.length, 1);
  assert.throws(() => RowRecord.read("(;B[hh"), code("invalid_record"));
  assert.throws(() => ChessRecord.read(""), code("invalid_record"));
  assert.throws(() => RowRecord.read(new Uint8Array(2 ** 28 + 1)), code("invalid_argument", /256 MiB/));
});

test("a foul is shown, and named as a problem", () => {
  const [record] = RowRecord.read("f8 a1 g8 c1 h9 e1 h10 g1 h8", { rules: "renju" }).records;
  assert.match(record.info().problem, /move 9/);
  assert.equal(record.game().position().cells[7][7], 1);
});

test("a match's record keeps its opening, names, clocks and result", () => {
  const seats = [{ name: "Player A" }, { name: "Player B" }];
  const clocks = { kind: "fischer", mainMs: 60_000, incrementMs: 0 };
  const match = played(new Match(new Contest("standard", "swap2"), { seats, clocks }), "h8 h9 j10 swap");
  match.advance(1500);
  match.play("i9");
  match.resign(1);
  const [record] = RowRecord.read(String(RowRecord.of(match))).records;
  const { players, result, opening } = record.info();
  assert.deepEqual([players, result, opening], [["Player B", "Player A"], "B+R", "swap2"]);
  assert.deepEqual([record.node(3).decisions, record.node(4).clockMs], [["swap"], 58_500]);
  assert.equal(Contest.fromRecord(record).save(), match.game().save());
  assert.equal(Contest.fromRecord(RowRecord.read("h8").records[0]), null);
});

test("boards that SGF has no letters for, and more players, have records too", () => {
  for (const game of [played(new Gomoku(60, 70, 5, 2), "br60 a1"), played(new Gomoku(5, 5, 3, 3), "a1 a2 a3")]) {
    assert.equal(RowRecord.of(game).game().save(), game.save());
  }
});

test("a review is written into the record", async () => {
  const { annotated } = await RowRecord.of(played(new Gomoku("tic-tac-toe"), "a1 a2 b2 c3 c1 b1 a3")).review();
  assert.ok(annotated instanceof RowRecord);
  assert.equal(annotated.line()[2].annotation, "??");
  assert.equal(annotated.node(annotated.node(1).children[1]).move, "b2");

  const chess = await ChessRecord.of(new Match(played(new Chess(), "f3 e5 g4 Qh4"))).review({ nodes: 5000 });
  assert.deepEqual(moves(chess.annotated.line()), [null, "f3", "e5", "g4", "Qh4#"]);
  assert.equal(chess.annotated.node(chess.annotated.line()[2].id).children.length, 2);
  assert.equal(chess.annotated.game(1).toMove, 2);
});
