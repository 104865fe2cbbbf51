import threading

import numpy as np
import pytest

import reihe
from reihe import Gomoku, GuidedSearch, SelfPlay


def ignorant(planes, masks):
    return np.zeros(masks.shape), np.zeros(len(masks))


def test_each_game_gets_its_own_choice():
    moves = [[0, 3, 0, 3, 0], [0, 1, 0, 1, 0, 1, 0], [5, 1, 5, 1, 5, 2]]
    games = [Gomoku.with_rules("connect-four", it) for it in moves]
    block, over, win = GuidedSearch("connect-four", 50, seed=0).search(games, ignorant)
    assert (block.action, block.best, block.is_proven) == (0, (2, 0), False)
    assert block.policy.tolist() == [1, 0, 0, 0, 0, 0, 0] and block.visits.sum() == 49
    assert over is None and (win.action, win.value, win.is_proven) == (5, 1, True)


def test_the_caller_can_drive_it_with_arrays_in_any_order():
    games = [Gomoku.with_rules("connect-four", [col]) for col in range(3)]
    search = GuidedSearch("connect-four", 4, dtype=np.uint8)
    search.start(games)
    planes, _ = search.leaves()
    assert planes.dtype == np.uint8 and np.array_equal(planes, [game.planes() for game in games])
    assert search.choices() == [None] * 3
    logits = np.asfortranarray(9 * np.eye(3, 7, k=2, dtype=np.float32))
    while search.waiting:
        search.answer(logits, np.zeros((3, 1)))
    assert [choice.action for choice in search.choices()] == [2, 3, 4]


@pytest.mark.parametrize(
    ("logits", "values", "message"),
    [
        (np.zeros((9, 2)), np.zeros((2, 3)), "logits has shape (9, 2), but needs (2, 9)"),
        (np.zeros((2, 9)), np.zeros(2), "values has shape (2,), but needs (2, 3)"),
        (np.full((2, 9), np.nan), np.zeros((2, 3)), "logits has NaN for leaf 0, at index 0"),
        (np.zeros((2, 9)), np.full((2, 3), 1.5), "values has 1.5 for leaf 0, at index 0"),
        (np.zeros((2, 9)), [[0, 0, 0], [0, 0, np.inf]], "values has inf for leaf 1, at index 2"),
    ],
)
def test_a_bad_answer_is_named_and_the_leaves_still_wait(logits, values, message):
    play = SelfPlay("tic-tac-toe:p=3", 2, 10)
    before, _ = play.leaves()
    with pytest.raises(reihe.EvaluationError) as caught:
        play.answer(logits, values)
    assert str(caught.value).startswith(message) and np.array_equal(play.leaves()[0], before)


def test_a_bad_setting_or_game_is_named():
    with pytest.raises(TypeError, match="there is no setting cpuct"):
        GuidedSearch("renju", 1, cpuct=1)
    with pytest.raises(TypeError, match="'temperature'"):
        GuidedSearch("renju", 1, temperature="warm")
    with pytest.raises(reihe.Error, match="noise must be from 0 to 1"):
        SelfPlay("renju", 1, 1, noise=2)
    with pytest.raises(
        reihe.RulesError, match="game 0 is tic-tac-toe, but the search is for renju"
    ):
        GuidedSearch("renju", 1).start([Gomoku(3, 3, 3, 2)])


@pytest.mark.parametrize(
    "setting",
    [
        {"exploration": 0.1},
        {"noise": 0},
        {"noise_alpha": 0.01},
        {"temperature": 0},
        {"temperature_moves": 1},
        {"gumbel": 4},
        {"reuse": False},
        {"memory": 0},
        {"seed": 1},
        {"threads": 3},
    ],
)
def test_every_setting_but_threads_changes_the_games(setting):
    usual, changed = (
        SelfPlay("tic-tac-toe", 8, 30, **{"seed": 0, **it}).play(ignorant, 8)
        for it in [{}, setting]
    )
    assert np.array_equal(usual.policies, changed.policies) == ("threads" in setting)


@pytest.mark.parametrize(
    "rules", ["connect-four", "connect6:5x5:n=4:p=3", "popout:4x4", "pente:5x5"]
)
def test_samples_replay_as_games_with_their_outcome(rules):
    game, pending, games = Gomoku.with_rules(rules), [], 0
    players, play = game.rules.players, SelfPlay(rules, 4, 8, gumbel=4, seed=0)
    samples = play.play(lambda _, masks: (masks, np.zeros((4, players))), 6)
    for planes, mask, policy, values, action in zip(*samples, strict=True):
        assert np.array_equal(planes, game.planes()) and np.array_equal(mask, game.legal_mask())
        assert policy[mask].sum() == pytest.approx(1, abs=1e-5)
        pending.append(np.roll(values, game.naechster() - 1).tolist())
        game.play(action)
        if game.is_over:
            outcome = [
                0 if not game.winner else 1 if player == game.winner else -1
                for player in range(1, players + 1)
            ]
            assert pending == [outcome] * len(pending)
            game, pending, games = Gomoku.with_rules(rules), [], games + 1
    assert games >= 6 and not pending
    assert play.finished_games == len(play.take_samples().planes) == 0


def test_symmetries_turn_planes_and_policy_alike():
    samples = SelfPlay("tic-tac-toe", 2, 20, seed=0).play(ignorant, 2, symmetries=True)
    boards = [samples.policies, samples.masks, np.eye(9)[samples.actions]]
    stacks = np.concatenate([samples.planes, *(it.reshape(-1, 1, 3, 3) for it in boards)], axis=1)
    for images in stacks.reshape(-1, 8, *stacks.shape[1:]):
        sides = [images[0], np.flip(images[0], 2)]
        expected = [np.rot90(side, turns, (1, 2)) for side in sides for turns in range(4)]
        assert sorted(images.tolist()) == sorted(it.tolist() for it in expected)


@pytest.mark.parametrize("settings", [{}, {"reuse": True}])
def test_two_networks_in_turn_each_get_their_own_move(settings):
    def likes(column):
        return lambda planes, _: (3 * np.eye(7)[[column] * len(planes)], np.zeros(len(planes)))

    game = Gomoku.with_rules("connect-four:30x7:n=30")
    search = GuidedSearch(game.rules, 100, seed=0, **settings)
    for column in [1, 5] * 5:
        assert search.search([game], likes(column))[0].action == column
        game.play(column)


def test_a_sample_says_which_game_ply_and_player_it_is_from():
    starts = [Gomoku("tic-tac-toe", "a1"), Gomoku("tic-tac-toe", "b2 a1")]
    samples = SelfPlay("tic-tac-toe", 2, 4, starts=starts, seed=0).play(
        ignorant, 6, symmetries=True
    )
    assert len(set(samples.games)) >= 6
    for number in set(samples.games):
        game = starts[number % 2].copy()
        for row in np.flatnonzero(samples.games == number)[::8]:
            assert (samples.plies[row], samples.players[row]) == (len(game.history), game.to_move)
            game.play(samples.actions[row])
        assert game.is_over


def test_it_reports_progress_and_can_be_cancelled():
    cancel, counts = threading.Event(), []

    def watch(games):
        counts.append(games)
        if games:
            cancel.set()

    samples = SelfPlay("tic-tac-toe", 1, 4).play(ignorant, 10**9, cancel=cancel, progress=watch)
    assert counts[-2:] == [0, 1] and set(samples.games) == {0}
    cancel.clear()
    search = GuidedSearch("renju", 10**6)
    assert search.search([Gomoku("renju")], ignorant, cancel=cancel, progress=watch) == [None]
