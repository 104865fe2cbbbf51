import assert from "node:assert/strict";
import { test } from "node:test";

import { AnyGame, Gomoku, Match } from "reihe";
import { Chess } from "reihe/chess";
import { Contest } from "reihe/tournament";

import { code, played } from "./helpers.js";

test("the four German names", () => {
  const game = new Gomoku(3, 3, 3, 2);
  assert.equal(game.setze(1, 1), false);
  game.setze(0, 2);
  assert.equal(String(game), "_ _ 2\n_ 1 _\n_ _ _");
  assert.equal(game.naechster(), 1);
  assert.equal(game.zaehle(2, 0, 0, 1), 3);
  assert.equal(game.zaehle(2, 2, 0, -1), 3);
  assert.equal(game.istReihe(1, 1), false);
  played(game, "a2 a1");
  assert.equal(game.setze(1, 2), true);
  assert.equal(game.istReihe(1, 1), true);
  assert.deepEqual(game.outcome, { winner: 1, reason: "row", description: "a row" });
  assert.deepEqual(game.position().winningCells, ["a2", "b2", "c2"]);
  assert.throws(() => game.setze(0, 0), code("game_over"));
});

test("tic-tac-toe has 25,872 endings after the centre", () => {
  const game = played(new Gomoku("tic-tac-toe"), "b2");
  const endings = () =>
    game.legalMoves().reduce((sum, move) => {
      game.play(move);
      const count = game.outcome ? 1 : endings();
      assert.equal(game.undo(), move);
      return sum + count;
    }, 0);
  assert.equal(endings(), 25_872);
});

test("a position holds all that is drawn", () => {
  const game = played(new Gomoku("connect-four:2x3:p=3"), ["b", { row: 0, col: 1 }]);
  assert.deepEqual(game.position(), {
    kind: "gomoku",
    title: "Connect Four, 2×3, 3 players",
    summary: "4 in a row wins.",
    look: "holes",
    colours: ["Red", "Yellow", "Black"],
    rules: {
      name: "connect-four:2x3:p=3",
      rows: 2,
      cols: 3,
      rowLength: 4,
      players: 3,
      stonesPerTurn: [1, 1],
      hasGravity: true,
      isMisere: false,
      hasPops: false,
      edges: "open",
      keep: null,
      capturesToWin: null,
    },
    cells: [
      [0, 2, 0],
      [0, 1, 0],
    ],
    rowNames: ["2", "1"],
    columnNames: ["a", "b", "c"],
    moves: ["b1", "b2"],
    lastStone: "b2",
    lastTurn: ["b2"],
    nextStone: 3,
    stonesLeft: 1,
    forbidden: [],
    winningCells: [],
    captured: [0, 0, 0],
    removed: [],
    vanishing: [],
    pops: [],
  });
  assert.throws(() => game.dropIn(1), code("occupied", /full/));
  assert.throws(() => game.play("b"), code("occupied", /full/));
  assert.throws(() => game.play("a2"), code("illegal_move"));
  game.reset();
  assert.equal(game.undo(), null);
});

test("Renju's fouls are listed and refused", () => {
  const game = played(new Gomoku("renju"), "f8 a1 g8 c1 h9 e1 h10 g1");
  assert.deepEqual(game.position().forbidden, [{ cell: "h8", foul: "double_three" }]);
  assert.throws(() => game.play("h8"), code("foul", /h8/));
});

test("a position is set up from its rows", () => {
  const game = Gomoku.fromCells("tic-tac-toe", [
    [1, 1, 0],
    [2, 2, 0],
    [0, 0, 0],
  ]);
  assert.equal(game.setze(0, 2), true);
  const crowded = [
    [1, 1, 0],
    [0, 0, 0],
    [0, 0, 0],
  ];
  assert.equal(Gomoku.fromCells("tic-tac-toe", crowded, 2).toMove, 2);
  assert.throws(() => Gomoku.fromCells("tic-tac-toe", crowded), code("invalid_position"));
  assert.throws(() => Gomoku.fromCells("tic-tac-toe", [Array(9).fill(0)]), code("invalid_position", /3 columns/));
  assert.throws(() => Gomoku.fromCells("tic-tac-toe", [[0, 0, 0], [0]]), code("invalid_argument", /cells\[1\]/));
});

test("an opening asks for its decisions", () => {
  const contest = played(new Contest("renju", "soosyrv-8"), "h8 h9 h10");
  assert.deepEqual(contest.position().procedure.choices.toSorted(), ["stay", "swap"]);
  assert.equal(contest.position().procedure.pattern, "Kansei");
  assert.throws(() => contest.play("i9"), code("illegal_move", /swap or stay/));
  assert.throws(() => contest.play("z99"), code("off_board"));
  played(contest, ["stay", "i9", "declare 2", "swap", { row: 6, col: 6 }, "offer i10"]);
  const { procedure } = contest.position();
  assert.deepEqual([procedure.black, procedure.offers, procedure.declared], [2, ["g9", "i10"], 2]);
  contest.play({ row: 6, col: 6 });
  assert.equal(contest.position().moves.at(-1), "select g9");
  assert.deepEqual(contest.board().position().moves, ["h8", "h9", "h10", "i9", "g9"]);
  assert.throws(() => new Contest("connect-four", "swap2"), code("invalid_rules"));
});

test("chess takes SAN and UCI", () => {
  const game = played(new Chess(), "f3 e7e5 g4");
  assert.deepEqual(game.san(["d8h4"]), ["Qh4#"]);
  assert.deepEqual(game.uci(["Qh4"]), ["d8h4"]);
  assert.ok(game.legalMoves().includes("Qh4#"));
  assert.throws(() => game.play("e5e3"), code("illegal_move", /cannot reach/));
  assert.throws(() => game.play("hello"), code("invalid_move"));
  assert.throws(() => game.play({ row: 0, col: 0 }), code("invalid_argument"));
  game.play("Qh4");
  const { cells, san, checkedKing, legalMoves } = game.position();
  assert.deepEqual([cells[4][7], san, checkedKing, legalMoves], ["q", ["f3", "e5", "g4", "Qh4#"], "e1", []]);
  assert.equal(game.outcome.reason, "checkmate");
  assert.throws(() => new Chess("8/8/8/8/8/8/8/8 w - - 0 1"), code("invalid_position", /king/));
});

test("a clone goes its own way", () => {
  const game = played(new Contest("standard", "swap2"), "h8");
  const clone = played(game.clone(), "h9");
  assert.ok(clone instanceof Contest);
  assert.deepEqual([game.position().moves, clone.position().moves], [["h8"], ["h8", "h9"]]);
});

function after(name, list) {
  const game = AnyGame.fromName(name);
  game.playMoves(list);
  return game;
}

test("stones are captured, popped and vanish, and rows cross joined edges", () => {
  const pente = after("pente", "a1 b1 k10 c1 d1").position();
  assert.deepEqual(
    [pente.captured, pente.removed.map((it) => it.cell).toSorted()],
    [
      [2, 0],
      ["b1", "c1"],
    ],
  );
  assert.deepEqual(after("keryo", "a1 b1 k10 c1 k12 d1 e1").position().captured, [3, 0]);
  assert.throws(() => after("omok", "f8 a1 g8 c1 h9 e1 h10 g1").play("h8"), code("foul"));
  assert.deepEqual(after("popout", "d d").position().pops, ["^d"]);
  assert.deepEqual(after("popout", "d d ^d").position().cells[5], [0, 0, 0, 2, 0, 0, 0]);
  assert.deepEqual(after("tic-tac-toe:keep=3", "a1 b1 a2 a3 c2").position().vanishing, ["a1"]);
  assert.equal(after("connect-four:cylinder", "aabbffg").outcome.winner, 1);
  assert.deepEqual(after("connect6", "j10 a1 a2").position().lastTurn, ["a2", "a1"]);
});

test("a list is played whole or not at all", () => {
  const game = after("freestyle", "1. h8, i9");
  assert.throws(() => game.playMoves("a1 h8"), code("illegal_move", /move 2/));
  assert.deepEqual(game.position().moves, ["h8", "i9"]);
});

test("any game goes through JSON.stringify, and keeps its class's name", () => {
  const games = { Gomoku: after("pente", "k10"), Contest: after("renju:rif", "h8"), Chess: after("chess", "e4") };
  for (const [name, game] of Object.entries(games)) {
    const match = new Match(game, { seed: 2n ** 64n - 1n });
    const sent = JSON.parse(JSON.stringify({ game, match }));
    assert.deepEqual([AnyGame.load(sent.game).constructor.name, match.constructor.name], [name, "Match"]);
    assert.equal(game.constructor.load(sent.game).save(), game.save());
    assert.equal(Match.load(sent.match).save(), match.save());
  }
  assert.throws(() => Match.load(new Match(games.Chess).save(), Gomoku), code("invalid_save", /chess/));
});
