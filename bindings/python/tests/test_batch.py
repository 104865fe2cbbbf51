import numpy as np
import pytest

import reihe
from reihe import Batch, Gomoku


@pytest.mark.parametrize(("dtype", "threads"), [(np.float32, 1), (np.uint8, 3)])
@pytest.mark.parametrize(
    "rules",
    [
        "connect-four",
        "renju:7x7",
        "connect6:5x5:n=4:p=3",
        "pente:5x5",
        "popout:4x4",
        "freestyle:6x6:n=4:wrap",
        "tic-tac-toe:keep=3",
    ],
)
def test_a_batch_does_what_single_games_do(rules, dtype, threads):
    batch = Batch(rules, 5, dtype=dtype, threads=threads, seed=0)
    games, ends = list(batch), 0
    for _ in range(120):
        actions = batch.random_actions()
        step, finals = batch.step_with_final_planes(actions)
        assert step.planes.dtype == finals.dtype == dtype and len(finals) == step.ends.sum()
        finals = iter(finals)
        for game, action, planes, mask, rewards, end in zip(games, actions, *step, strict=True):
            game.play(action)
            players = range(1, game.rules.players + 1)
            expected = [0 if not game.winner else 1 if it == game.winner else -1 for it in players]
            assert (end, rewards.tolist()) == (game.is_over, expected)
            if end:
                assert np.array_equal(next(finals), game.planes())
                game.reset()
                ends += 1
            assert np.array_equal(planes, game.planes()) and np.array_equal(mask, game.legal_mask())
        assert batch.to_move.tolist() == [game.naechster() for game in games]
    assert ends >= 5 and batch[-1] == games[4]
    assert not batch.reset().planes[:, 0].any() and batch[0] == Gomoku.with_rules(rules)


def test_a_step_writes_into_the_callers_arrays_and_otherwise_into_new_ones():
    batch = Batch("tic-tac-toe", 2)
    first = batch.reset()
    rollout = [np.zeros((3, *array.shape), array.dtype) for array in first]
    step = batch.step([0, 4], out=[array[1] for array in rollout])
    assert np.shares_memory(step.planes, rollout[0])
    batch.step(np.array([1, 9, 1, 9], np.uint8)[::2])
    assert rollout[1].sum(axis=(1, 2)).tolist() == [0, 16, 0] and first.masks.all()


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([1, 4], "game 1, action 4: cell (1, 1) is occupied"),
        ([-1, 1], "game 0: the actions are 0 to 8"),
        ([[1, 1]], "actions has shape (1, 2), but needs (2,)"),
        ([1.5, 1.0], "actions must be integers, not float64"),
    ],
)
def test_a_refused_step_moves_no_game(actions, message):
    batch = Batch("tic-tac-toe", 2)
    batch.step([0, 4])
    with pytest.raises(reihe.MoveError) as caught:
        batch.step(actions)
    assert str(caught.value) == message
    assert [game.history for game in batch] == [[(0, 0)], [(1, 1)]]


@pytest.mark.parametrize(
    "spoil",
    [np.asfortranarray, np.ravel, np.float64, list, lambda it: np.broadcast_to(it, it.shape)],
)
def test_an_array_that_does_not_fit_is_named(spoil):
    batch = Batch("tic-tac-toe", 2)
    step = batch.reset()
    with pytest.raises(reihe.Error, match="out: planes must be"):
        batch.step([0, 0], out=step._replace(planes=spoil(step.planes)))
    assert batch[0].history == []


def test_a_batch_that_cannot_be_is_refused():
    for games in [0, -1, 10**12]:
        with pytest.raises(reihe.Error, match=str(games)):
            Batch("renju", games)
    with pytest.raises(reihe.Error, match="planes are float32 or uint8, not int64"):
        Batch("renju", 1, dtype=np.int64)


def test_the_games_go_round_their_start_positions():
    starts = [Gomoku("tic-tac-toe", moves) for moves in ["a1 b1 a2 b2", "b2", "c3"]]
    batch = Batch("tic-tac-toe", 2, starts=starts)
    assert list(batch) == starts[:2]
    assert batch.step([0, 0]).ends.tolist() == [True, False] and batch[0] == starts[2]
    with pytest.raises(reihe.RulesError, match="position 0 is tic-tac-toe, not renju"):
        Batch("renju", 2, starts=starts)
