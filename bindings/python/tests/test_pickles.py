import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import reihe
from reihe import Batch, Gomoku, GuidedSearch, Score, SelfPlay


def twin(it):
    return pickle.loads(pickle.dumps(it))


def network(planes, masks):
    logits = np.sin(np.arange(masks.shape[1]) + planes.sum(axis=(1, 2, 3))[:, None])
    return logits, logits[:, 0] / 2


def test_what_the_release_pickled_loads():
    old = pickle.loads((Path(__file__).parent / "data" / "a64ba99.pickle").read_bytes())
    assert old["rules"] == reihe.Rules("connect-four:8x10:p=3")
    assert old["game"] == Gomoku("renju", "h8 i9 g7")
    assert old["setup"].cells.tolist() == [[2, 2, 0], [0, 1, 0], [0, 0, 0]]
    assert (old["setup"].undo(), old["setup"].undo()) == ((1, 1), None)
    assert (old["record"].names, old["record"].result) == (["Jörg", None], "B+R")
    assert b"(;W[ig]C[Indirect])" in reihe.format_records([old["record"]])
    assert old["report"] == reihe.Report((5, 4), Score("win", 3), [(5, 4)], 0, True)
    assert old["analysis"].lines[1] == reihe.Line([(1, 2), (0, 2)], Score("loss", 2), 0)
    assert (old["review"].moves[1].verdict, old["review"].accuracy) == ("blunder", ())
    assert (old["win"].moves[0], old["choice"].action) == ((7, 9), 0)
    assert np.array_equal(old["step"].planes, Batch("tic-tac-toe", 2).step([0, 4]).planes)
    assert isinstance(old["samples"], reihe.Samples)
    assert Gomoku("tic-tac-toe", old["samples"].actions).is_over
    assert repr(old["error"]) == "MoveError('cell h8 is occupied')"


def test_what_version_0_2_pickled_loads():
    old = pickle.loads((Path(__file__).parent / "data" / "0.2.0.pickle").read_bytes())
    assert old["contest"] == reihe.Contest("standard", "swap2", "h8 h9 j10 swap")
    assert old["chess"] == reihe.Chess(moves="e4 d5")
    assert old["match"].status["clocks"][0]["main_ms"] == 297_500
    assert (old["study"].comment, old["record"].names) == ("Indirect", ["Jörg", None])
    assert old["batch"][1] == Gomoku("tic-tac-toe", "b2")
    game = Gomoku("connect-four", [0, 3, 0, 3, 0])
    assert all(it.search(game, nodes=2000).best == (2, 0) for it in old["searches"])
    assert old["guided"].search([game], network)[0].action == 0
    assert len(old["self_play"].play(network, 1).actions) >= 5


@pytest.mark.parametrize("rules", ["connect-four", "popout:4x4", "pente:7x7"])
def test_a_batch_goes_on_exactly(rules):
    batch = Batch(
        rules, 9, starts=[Gomoku(rules, [action]) for action in range(4)], threads=2, seed=0
    )
    for _ in range(9):
        batch.step(batch.random_actions())
    other = twin(batch)
    for _ in range(60):
        steps = [it.step(it.random_actions()) for it in (batch, other)]
        assert all(map(np.array_equal, *steps))


@pytest.mark.parametrize("settings", [{}, {"gumbel": 4}])
@pytest.mark.parametrize("rules", ["connect-four", "popout:4x4", "tic-tac-toe:keep=3"])
def test_self_play_goes_on_exactly(rules, settings):
    play = SelfPlay(rules, 4, 12, seed=0, **settings)
    for _ in range(100):
        play.answer(*network(*play.leaves()))
    other = twin(play)
    ours, theirs = play.play(network, 6), twin(other.play(network, 6))
    assert all(map(np.array_equal, ours, theirs)) and np.array_equal(ours.games, theirs.games)


def test_a_search_keeps_its_trees_but_not_its_network():
    search, game = GuidedSearch("connect-four", 30, reuse=True), Gomoku("connect-four")

    def evaluate(*leaves):
        return network(*leaves)

    game.play(search.search([game], evaluate)[0].best)
    [ours], [theirs] = (it.search([game], evaluate) for it in [twin(search), search])
    assert np.array_equal(ours.visits, theirs.visits) and ours.visits.sum() > 30


def test_searches_games_and_self_play_go_to_another_process():
    game = Gomoku("connect-four", "4453")
    searches = [reihe.Computer("easy"), reihe.Mcts(), reihe.Solver(threads=2), reihe.Analyser()]
    play = SelfPlay("tic-tac-toe", 2, 4)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        for search in searches:
            report = pool.submit(search.search, game, nodes=300).result()
            assert report.best == search.search(game, nodes=300).best
        assert np.array_equal(pool.submit(play.leaves).result()[0], play.leaves()[0])


def test_a_damaged_pickle_is_refused():
    load, (save,) = SelfPlay("tic-tac-toe", 2, 4)._native.__reduce__()
    with pytest.raises(reihe.Error, match="damaged"):
        load(save[:-9])
