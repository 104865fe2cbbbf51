import subprocess
import sys
import threading

import pytest

import reihe
from reihe import Gomoku, Score


@pytest.mark.parametrize("level", ["medium", "hard", "level-10"])
def test_a_level_blocks_under_whatever_rules_it_is_given(level):
    computer = reihe.Computer(level, seed=1)
    assert computer.search(Gomoku.with_rules("tic-tac-toe", "a1 b2 a2")).best == (0, 0)
    four = Gomoku.with_rules("renju", "a1 h8 a2 j8 a3 l8 a4")
    assert computer.search(four, nodes=10_000).best == four.rules.parse_cell("a5")


def test_the_seed_decides_among_equal_moves():
    game = Gomoku.with_rules("renju")
    moves = [reihe.Computer("easy", seed=seed).search(game).best for seed in [1, 1, 2]]
    assert moves[0] == moves[1] != moves[2]


def test_the_solver_knows_the_first_moves_of_connect_four():
    game, solver = Gomoku.with_rules("connect-four"), reihe.Solver()
    report = solver.search(game)
    assert (report.best, report.score, report.is_finished) == ((5, 3), Score("win", 41), True)
    kinds = [score.kind for _, score in sorted(solver.score_moves(game).items())]
    assert kinds == ["loss", "loss", "draw", "win", "draw", "loss", "loss"]


def test_a_limit_leaves_an_estimate():
    game = Gomoku.with_rules("connect-four:8x9")
    for search in [reihe.Solver(), reihe.Mcts(), reihe.Analyser()]:
        report = search.search(game, nodes=50)
        assert report.nodes == 50 and not report.score.is_proven and not report.is_finished
        assert search.search(game, seconds=0).best in game.legal_moves()


def test_mcts_ends_when_only_its_depth_is_limited():
    assert reihe.Mcts(seed=0).search(Gomoku(3, 3, 3, 2), depth=2).nodes == 100_000


def test_analysis_gives_the_best_lines_among_the_moves_asked_for():
    game, analyser = Gomoku.with_rules("tic-tac-toe", "a1"), reihe.Analyser()
    lines = analyser.analyse(game, 2).lines
    assert [(it.score.kind, it.win_probability) for it in lines] == [("draw", 0.5), ("loss", 0)]
    assert lines[0].moves[0] == (1, 1)
    assert [it.moves[0] for it in analyser.analyse(game, 5, only=["a3"]).lines] == [(0, 0)]


def test_a_review_finds_the_blunder():
    review = reihe.Analyser().review(Gomoku.with_rules("tic-tac-toe", "b2 b3 a1 c3 a3 a2 c1"))
    assert (review.deciding_ply, review.moves[1].verdict, len(review.moves)) == (2, "blunder", 7)
    assert review.svg.startswith("<svg")


def test_a_forced_win_is_proven():
    game = Gomoku.with_rules("freestyle", "h8 a1 i8 o1 j9 a15 j10 o15")
    assert reihe.prove(game, "vcf").result == "none"
    assert reihe.prove(game, nodes=0).result == "unknown"
    win = reihe.prove(game)
    assert (win.result, len(win.moves), win.is_shortest) == ("win", 5, True)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda game: reihe.Computer("best"), '"best" is no level'),
        (lambda game: reihe.Solver().search(game), "the solver needs rules with gravity"),
        (lambda game: reihe.prove(game), "the prover does not take tic-tac-toe"),
        (lambda game: reihe.Mcts().search(game, nodes=-1), "nodes cannot be -1"),
        (lambda game: reihe.Mcts().search(game, seconds=float("nan")), "seconds cannot be NaN"),
        (lambda game: reihe.Mcts().search(game), "the game is over"),
    ],
)
def test_a_refusal_names_its_cause(call, message):
    with pytest.raises(reihe.Error, match=message):
        call(Gomoku.with_rules("tic-tac-toe", "a1 a2 b1 b2 c1"))


@pytest.mark.parametrize(
    "endless",
    [
        "Solver().search(Gomoku.with_rules('connect-four:10x10'))",
        "Solver(threads=2).score_moves(Gomoku.with_rules('connect-four:10x10'))",
        "Mcts().search(game, nodes=10**15)",
        "Analyser().analyse(game, 3, nodes=10**15)",
        "Analyser().review(game, nodes=10**15)",
        "prove(game, nodes=10**15)",
        "SelfPlay('renju', 1, 10**6).play(lambda _, masks: (masks, [0]), 10**9)",
    ],
)
def test_another_thread_runs_during_a_long_call_and_ctrl_c_stops_it(endless):
    script = f"""
import signal, threading
from reihe import *
game = Gomoku.with_rules("freestyle", "h8 h9")
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    {endless}
except KeyboardInterrupt:
    print("stopped")
"""
    assert subprocess.check_output([sys.executable, "-c", script], timeout=60).strip() == b"stopped"


def test_without_a_seed_computers_differ():
    game = reihe.Gomoku("freestyle")
    assert len({reihe.Computer("easy").search(game).best for _ in range(20)}) > 5


def test_a_used_computer_plays_as_a_new_one():
    game, used = Gomoku("renju", "h8"), reihe.Computer("level-7", seed=5)
    used.search(Gomoku("renju"))
    assert used.search(game).best == reihe.Computer("level-7", seed=5).search(game).best


@pytest.mark.parametrize(
    "call",
    [
        lambda **it: reihe.Solver().search(Gomoku("connect-four:10x10"), **it),
        lambda **it: reihe.Mcts().search(reihe.Chess(), **it),
        lambda **it: reihe.Analyser().analyse(Gomoku("pente", "j10"), 2, **it),
        lambda **it: reihe.prove(Gomoku("freestyle", "h8 h9"), **it),
        lambda **it: reihe.Study(reihe.Chess()).analyse(**it),
    ],
)
def test_a_search_reports_progress_until_another_thread_cancels_it(call):
    cancel, seen = threading.Event(), []

    def progress(found):
        seen.append(found)
        if len(seen) == 2:
            threading.Thread(target=cancel.set).start()

    found = call(nodes=10**15, cancel=cancel, progress=progress)
    assert found == seen[-1] and 0 < seen[0].nodes <= found.nodes
    cancel.clear()
    threading.Timer(0.05, cancel.set).start()
    assert call(nodes=10**15, cancel=cancel).nodes < 10**15


def test_watching_a_search_changes_nothing():
    game, seen = Gomoku("connect-four"), []
    watched = reihe.Mcts(seed=1).search(game, nodes=30_000, progress=seen.append)
    assert watched == seen[-1] == reihe.Mcts(seed=1).search(game, nodes=30_000)
    with pytest.raises(ZeroDivisionError):
        reihe.Mcts().search(game, nodes=10**15, progress=lambda _: 1 / 0)
    with pytest.raises(TypeError, match="there is no limit time"):
        reihe.Mcts().search(game, time=1)
