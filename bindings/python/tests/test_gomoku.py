import copy
import pickle

import numpy as np
import pytest

import reihe
from reihe import Gomoku, Rules


def test_the_four_german_names():
    game = Gomoku(3, 3, 3, 2)
    assert [game.setze(*cell) for cell in [(1, 1), (0, 2), (0, 0), (1, 2)]] == [False] * 4
    assert str(game) == "1 _ 2\n_ 1 2\n_ _ _"
    assert (game.naechster(), game.zaehle(1, 1, -1, -1), game.istReihe(1, 1)) == (1, 2, False)
    assert (game.is_over, game.winner, game.outcome) == (False, None, None)
    assert game.setze(i=2, j=2) and game.istReihe(1, 1)
    assert (game.is_over, game.winner, game.outcome) == (True, 1, "player 1 wins by a row")
    assert game.winning_cells() == [(0, 0), (1, 1), (2, 2)]
    assert repr(game) == "<Gomoku tic-tac-toe, ply 5, player 1 wins by a row>"
    assert game.undo() == (2, 2) and not game.is_over
    game.reset()
    assert game == Gomoku.with_rules("tic-tac-toe") and game.undo() is None


@pytest.mark.parametrize("move", [3, np.int8(3), "d1", "D1", (5, 3), [5, 3], np.array([5, 3])])
def test_a_move_is_an_action_a_name_or_a_cell(move):
    assert Gomoku.with_rules("connect-four", [move]).history == [(5, 3)]


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda game: game.setze(7, 7), reihe.MoveError, "cell (7, 7) is occupied"),
        (lambda game: game.play("h8"), reihe.MoveError, "cell h8 is occupied"),
        (lambda game: game.setze(-1, 0), reihe.MoveError, "cell (-1, 0) is off the board"),
        (lambda game: game.istReihe(0, 15), reihe.MoveError, "cell (0, 15) is off the board"),
        (lambda game: game.zaehle(0, 0, 0, 0), reihe.MoveError, "the step (0, 0) leads nowhere"),
        (lambda game: game.play(225), reihe.MoveError, "no action 225: the actions are 0 to 224"),
        (lambda game: game.play(1.0), TypeError, "a move is an action, a name or (row, column)"),
        (lambda game: game.drop_in(0), reihe.MoveError, "in a game without gravity"),
        (lambda game: game.planes(0), reihe.Error, "there is no player 0"),
        (lambda game: game.image(8), reihe.Error, "the symmetries are 0 to 7"),
        (lambda game: game.rules.cell_name((15, 0)), reihe.MoveError, "off the board"),
        (lambda _: Gomoku(3, -3, 3, 2), reihe.RulesError, "s cannot be -3"),
        (lambda _: Gomoku(3, 5000, 3, 2), reihe.RulesError, "5000"),
        (lambda _: Rules("chess"), reihe.RulesError, "chess"),
        (lambda _: Gomoku.with_rules("renju", "h8 h8"), reihe.MoveError, "move 2 (h8): cell h8 is"),
        (lambda game: game.play_moves(["i9", 112]), reihe.MoveError, "move 2: cell (7, 7) is"),
        (lambda _: Gomoku(3, 3), TypeError, "z, s, n and p, or rules and moves"),
        (lambda game: game.to_rgb(0), reihe.Error, "size is from 1 to 8192, not 0"),
        (lambda _: Gomoku.from_cells("renju", [[0]]), reihe.Error, "15 rows of 15 numbers"),
        (lambda _: Gomoku.from_json("{}"), reihe.Error, "missing field"),
    ],
)
def test_a_refusal_has_our_message_and_changes_nothing(call, kind, message):
    game = Gomoku.with_rules("renju", "h8")
    with pytest.raises(kind) as caught:
        call(game)
    assert message in str(caught.value)
    assert game.history == [(7, 7)]
    assert type(pickle.loads(pickle.dumps(caught.value))) is kind


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, Gomoku.copy, lambda it: pickle.loads(pickle.dumps(it))]
)
def test_a_copy_has_the_set_up_and_the_moves_and_is_its_own(duplicate):
    game = Gomoku.from_cells("tic-tac-toe", [[2, 2, 0], [0, 0, 0], [0, 0, 0]], to_move=1)
    game.play("b2")
    twin = duplicate(game)
    assert twin == game and twin.key == game.key
    assert (twin.undo(), twin.undo()) == ((1, 1), None)
    assert twin != game and game.history == [(1, 1)]


def test_rules_are_values():
    rules = Rules("connect-four:8x10:p=3")
    assert (rules.rows, rules.cols, rules.row_length, rules.players) == (8, 10, 4, 3)
    assert (rules.action_count, rules.planes_shape, rules.symmetry_count) == (10, (7, 8, 10), 2)
    assert rules.has_gravity and Rules("connect6").stones_per_turn == (1, 2)
    assert (rules.parse_cell("c1"), rules.cell_name((7, 2))) == ((7, 2), "c1")
    assert {rules, pickle.loads(pickle.dumps(rules)), Rules(str(rules))} == {rules}


def test_arrays_of_a_position():
    game = Gomoku.with_rules("connect-four", [0] * 6 + [1])
    assert game.legal_mask().tolist() == [False] + [True] * 6
    assert game.legal_actions() == [col for _, col in game.legal_moves()] == [1, 2, 3, 4, 5, 6]
    assert np.array_equal(game.planes()[0], game.cells == 2)
    assert np.array_equal(game.planes(1)[0], game.cells == 1)
    assert np.array_equal(game.image(1).cells, game.cells[:, ::-1])
    assert game.image(1).canonical_key == game.canonical_key
    assert Gomoku.from_cells(game.rules, game.cells).key == game.key


def test_a_foul_is_no_legal_action():
    game = Gomoku.with_rules("renju", "f8 a1 g8 c1 h10 e1 h9 g1")
    assert game.forbidden() == [(7, 7)]
    assert not game.legal_mask()[game.rules.action_of((7, 7))]


@pytest.mark.parametrize(
    ("rules", "text", "names"),
    [
        ("connect-four", "4453", "d1 d2 e1 c1"),
        ("connect-four", "d, d", "d1 d2"),
        ("renju", "h8, i9", "h8 i9"),
        ("renju", "h8a1i8", "h8 a1 i8"),
        ("gomoku", "1. h8 i9\r\n2. J10 1-0", "h8 i9 j10"),
    ],
)
def test_moves_are_read_as_people_type_them(rules, text, names):
    assert Gomoku(rules, text) == Gomoku.with_rules(rules, text) == Gomoku(rules, names.split())


def test_a_capture_is_counted_and_taken_back():
    game = Gomoku("pente", "j10 k10 a1 l10 m10")
    pair = [game.parse_move(name) for name in ["k10", "l10"]]
    assert (game.captured(1), game.captured(2)) == (2, 0)
    assert sorted(game.removed()) == [(cell, 2) for cell in pair]
    assert not (game.cells == 2).any() and (game.planes(1)[6] == 2).all()
    game.undo()
    assert (game.cells == 2).sum() == 2 and game.captured(1) == 0


@pytest.mark.parametrize("pop", ["^d", 10, (6, 3)])
def test_a_pop_is_a_name_an_action_or_the_cell_below_its_column(pop):
    game = Gomoku("popout", "dd")
    assert (game.move_name(pop), game.rules.action_of((6, 3))) == ("^d", 10)
    game.play(pop)
    assert game.cells[4:, 3].tolist() == [0, 2] and game.history[-1] == (6, 3)
    assert pickle.loads(pickle.dumps(game)) == game


def test_the_oldest_stone_vanishes_and_a_row_crosses_a_joined_edge():
    game = Gomoku("tic-tac-toe:keep=3", "a1 b2 c3 a3 c1 b1")
    assert game.vanishing(1) == (2, 0)
    game.play("b3")
    assert game.removed() == [((2, 0), 1)]
    assert Gomoku("connect-four:cylinder", "a a b b g g f").winner == 1
