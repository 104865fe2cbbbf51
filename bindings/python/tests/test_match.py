import json
import pickle

import pytest

import reihe
from reihe import Gomoku, Match, Record, Seat, TimeControl


@pytest.mark.parametrize("game", ["tic-tac-toe", "popout:4x5", "renju:9x9:swap2", "pente:7x7:p=3"])
def test_computers_play_to_the_end_and_a_pickle_plays_the_same_moves(game):
    match = Match(game, ["level-2"] * reihe.Game.from_name(game).players, seed=0)
    match.play_computer()
    twin = pickle.loads(pickle.dumps(match))
    while not match.is_over:
        assert match.play_computer() == twin.play_computer()
    scores = match.status["scores"]
    assert sum(scores["wins"]) + scores["draws"] == 1 and match.outcome == twin.outcome


def test_a_human_plays_gets_a_hint_and_takes_a_turn_back():
    match = Match(Gomoku("tic-tac-toe", "a1 b2 a2 c1"), [Seat(name="Jörg"), "hard"])
    assert match.think().best == (0, 0)
    with pytest.raises(reihe.MatchError, match="human"):
        match.play_computer()
    with pytest.raises(reihe.MoveError, match="cell b2 is occupied"):
        match.play("b2")
    match.play("b1")
    assert (match.to_move, match.computer_to_move) == (2, "hard")
    assert match.play_computer() == (0, 0) and match.winner == 2
    assert Record(match).names[0] == "Jörg"
    match.step_back()
    assert len(match.game.history) == 4 and not match.is_over


def test_a_server_passes_commands_in_and_sends_the_status():
    match = Match("chess", ["human"] * 2, time_controls=TimeControl.fischer(60, 2))
    match.advance(10)
    match.command(1, 0, {"play": "e4"})
    with pytest.raises(reihe.MatchError):
        match.command(1, 0, {"play": "d4"})
    status = json.loads(json.dumps(match.status))
    assert [clock["time_left_ms"] for clock in status["clocks"]] == [52_000, 60_000]
    match.command(2, status["revision"], {"offer": "draw"})
    match.command(1, status["revision"], {"accept": "draw"})
    assert (match.outcome, Record(match).result) == ("draw by agreement", "1/2-1/2")


def test_one_of_three_resigns_and_another_runs_out_of_time():
    controls = [TimeControl.per_turn(5), TimeControl.byo_yomi(1, 2, 3), TimeControl.bronstein(9, 1)]
    match = Match("pente:p=3", ["human"] * 3, time_controls=pickle.loads(pickle.dumps(controls)))
    match.resign(1)
    match.advance(6.9)
    assert match.to_move == 2
    match.advance(0.1)
    assert match.outcome == "player 3 wins by timeout"
    match.next_round_rotated()
    assert match.status["scores"]["wins"] == [0, 1, 0]


def test_matches_differ_unless_they_have_a_seed():
    def first_moves(seed):
        return {Match("renju", ["easy", "human"], seed=seed).play_computer() for _ in range(20)}

    assert len(first_moves(7)) == 1 and len(first_moves(None)) > 5


def test_a_match_that_cannot_be_is_refused():
    with pytest.raises(reihe.MatchError, match="seats"):
        Match("renju", ["human"])
    with pytest.raises(reihe.Error, match="is no level"):
        Match("renju", ["human", "best"])
    with pytest.raises(reihe.MatchError, match="take"):
        Match(Gomoku("renju", "h8"), ["human"] * 2, take_backs=False).undo()


def test_a_computer_claims_the_draw_of_a_full_popout_board():
    match = Match(Gomoku("popout:1x4", "abcd"), ["hard", "hard"])
    assert match.game.claimable_draw == "a full board"
    assert match.play_computer() is None and match.outcome == "draw by a full board"
