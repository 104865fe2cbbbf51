"""Contests, chess, and what all games share."""

import copy
import pickle

import pytest

import reihe
from reihe import Chess, Contest, Game, Gomoku

GAMES = [
    Gomoku("keryo", "j10 k10 a1 l10 m10"),
    Gomoku("popout", "d d ^d"),
    Contest("renju", "soosyrv-8", "h8 h9 j10 swap"),
    Chess(moves="1. e4 e5 2. Nf3"),
]


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_every_game_is_copied_saved_named_and_played(game):
    twins = [copy.deepcopy(game), pickle.loads(pickle.dumps(game)), Game.from_json(game.to_json())]
    for twin in [*twins, Game.from_name(game.name, game.history)]:
        assert type(twin) is type(game) and twin == game
    best = reihe.Computer("level-3").search(game).best
    assert best in game.legal_moves() and game.parse_move(game.move_name(best)) == best
    twin.play(best)
    assert twin != game and twin.undo() == best and twin == game
    assert set(reihe.Mcts().score_moves(game, nodes=5)) == set(game.legal_moves())


def test_a_contest_says_what_is_due():
    contest = Contest("standard", "swap2", ["h8", (6, 7), "j10"])
    assert (contest.to_move, contest.decision) == (2, "swap, stay or place two more stones")
    with pytest.raises(reihe.MoveError):
        contest.play("a1")
    contest.play("swap")
    assert (contest.black, contest.side_name(1), contest.opening) == (2, "White", "swap2")
    assert contest.board == Gomoku("standard", "h8 h9 j10")
    assert reihe.Record(contest).contest() == contest
    with pytest.raises(reihe.RulesError, match="is no opening"):
        Contest("renju", "swap3")


def test_chess_takes_san_and_uci():
    game = Chess(moves="f2f3 e5 g4")
    assert (game.history, game.uci("Qh4")) == (["f3", "e5", "g4"], "d8h4")
    assert reihe.Analyser().search(game, depth=2).best == "Qh4#"
    game.play("d8h4")
    assert (game.is_check, game.winner, game.outcome) == (True, 2, "player 2 wins by checkmate")
    assert Chess(game.fen).is_over and repr(game).startswith("<Chess chess, ply 4")
    assert Chess(moves="Nf3 Nf6 Ng1 Ng8 " * 2).claimable_draw == "threefold repetition"
    with pytest.raises(TypeError, match="a move of chess is a name"):
        Chess().play((6, 4))
    with pytest.raises(reihe.RulesError, match="the solver does not take chess"):
        reihe.Solver().search(Chess())
    with pytest.raises(reihe.Error, match="unknown field"):
        Gomoku.from_json(game.to_json())


def test_a_picture_has_the_stones_and_the_pieces_in_their_places():
    stones = Gomoku("tic-tac-toe", "a3 c1").to_rgb(184)
    assert stones.shape == (184, 184, 3) and stones.dtype == "uint8"
    assert (stones[56, 56].tolist(), stones[136, 136].tolist()) == ([27] * 3, [250] * 3)
    assert Gomoku("connect-four").to_rgb().shape == (353, 400, 3)
    pieces = Chess().to_rgb(800)
    assert (pieces[60, 50].tolist(), pieces[760, 50].tolist()) == ([52, 50, 58], [251, 248, 240])


def test_a_picture_leaves_captured_stones_out():
    captured, empty = Gomoku("pente", "j10 k10 a1 l10 m10").to_rgb(824), Gomoku("pente").to_rgb(824)
    assert (captured[420, 460] == empty[420, 460]).all() and captured[420, 420].tolist() == [27] * 3
