"""Random play and guided search against OpenSpiel and pgx, in one run on the same cores.

Each figure is the best of three timings. Ours are on one thread unless they say otherwise, and
pgx uses all cores.
"""

import argparse
import os
import random
import time
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from typing import Any

import jax
import numpy as np
import pgx
import pyspiel
from numpy.typing import DTypeLike, NDArray
from open_spiel.python.algorithms import mcts

import reihe

Work = Callable[[], int]
"""Does a little, and says how many steps or simulations that was."""

OPEN_SPIEL_NAMES = {"connect-four": "connect_four", "freestyle": "gomoku"}
BATCH_SIZES = [64, 128, 256, 1024, 4096, 16384]
SIMULATIONS = 200
CORES = os.cpu_count() or 1


def rate(work: Work, seconds: float) -> float:
    work()
    best = 0.0
    for _ in range(3):
        count, start = 0, time.perf_counter()
        while (elapsed := time.perf_counter() - start) < seconds:
            count += work()
        best = max(best, count / elapsed)
    return best


def our_play(rules: str, games: int, dtype: DTypeLike = np.float32, threads: int = 1) -> Work:
    batch = reihe.Batch(rules, games, dtype=dtype, threads=threads)

    def work() -> int:
        batch.step(batch.random_actions())
        return games

    return work


def our_play_with_numpy_moves(rules: str, games: int, threads: int = 1) -> Work:
    batch, dice = reihe.Batch(rules, games, threads=threads), np.random.default_rng(0)
    step = batch.reset()

    def work() -> int:
        noise = dice.random(step.masks.shape, np.float32)
        batch.step((noise + step.masks).argmax(axis=1), out=step)
        return games

    return work


def open_spiel_play(rules: str) -> Work:
    """A loop in Python that gets each observation as a NumPy array, which is the quickest way."""
    from open_spiel.python.observation import make_observation

    game = pyspiel.load_game(OPEN_SPIEL_NAMES[rules])
    observation = make_observation(game)

    def work() -> int:
        state = game.new_initial_state()
        while not state.is_terminal():
            observation.set_from(state, state.current_player())
            state.legal_actions_mask()
            state.apply_action(random.choice(state.legal_actions()))
        return int(state.move_number())

    return work


def pgx_play(games: int) -> Work:
    """One compiled call draws the moves, steps, and starts ended games again."""
    env = pgx.make("connect_four")
    first = jax.vmap(env.init)(jax.random.split(jax.random.PRNGKey(0), games))

    def step(state: Any, key: Any) -> tuple[Any, Any]:
        key, draw = jax.random.split(key)
        legal = state.legal_action_mask.cumsum(axis=1)
        rank = jax.random.uniform(draw, (games, 1)) * legal[:, -1:]
        state = jax.vmap(env.step)(state, (legal <= rank).sum(axis=1))

        def restart(start: Any, now: Any) -> Any:
            return jax.numpy.where(state.terminated.reshape(-1, *[1] * (now.ndim - 1)), start, now)

        return jax.tree.map(restart, first, state), key

    compiled, carry = jax.jit(step), (first, jax.random.PRNGKey(1))

    def work() -> int:
        nonlocal carry
        for _ in range(10):
            carry = compiled(*carry)
        jax.block_until_ready(carry)
        return 10 * games

    return work


def trivial(planes: NDArray[Any], masks: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    return np.zeros(masks.shape, np.float32), np.zeros(len(masks), np.float32)


def our_search(rules: str, count: int) -> Work:
    """As MCTSBot does: a new tree for each move, no noise, and the most visited move."""
    search = reihe.GuidedSearch(rules, SIMULATIONS, reuse=False)
    games = [reihe.Gomoku.with_rules(rules) for _ in range(count)]

    def work() -> int:
        simulations = 0
        for game, choice in zip(games, search.search(games, trivial), strict=True):
            assert choice
            simulations += 1 + int(choice.visits.sum())
            game.play(choice.best)
            if game.is_over:
                game.reset()
        return simulations

    return work


def our_self_play(rules: str, games: int) -> Work:
    """With noise, reuse and samples. Only the simulations that ask the evaluator count."""
    play = reihe.SelfPlay(rules, games, SIMULATIONS)

    def work() -> int:
        play.answer(*trivial(*play.leaves()))
        if play.finished_games:
            play.take_samples()
        return games

    return work


class Trivial(mcts.Evaluator):  # type: ignore[misc]  # OpenSpiel has no types.
    """It is spared the observation that a network would need."""

    def evaluate(self, state: Any) -> NDArray[Any]:
        return np.zeros(2)

    def prior(self, state: Any) -> list[tuple[int, float]]:
        actions = state.legal_actions()
        return [(action, 1 / len(actions)) for action in actions]


def open_spiel_search(rules: str) -> Work:
    game = pyspiel.load_game(OPEN_SPIEL_NAMES[rules])
    puct = mcts.SearchNode.puct_value
    bot = mcts.MCTSBot(game, 2, SIMULATIONS, Trivial(), child_selection_fn=puct)
    state = game.new_initial_state()

    def work() -> int:
        nonlocal state
        root = bot.mcts_search(state)
        state.apply_action(root.best_child().action)
        if state.is_terminal():
            state = game.new_initial_state()
        return int(root.explore_count)

    return work


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=0.5, help="for each timing")
    parser.add_argument("--rules", choices=OPEN_SPIEL_NAMES, help="in place of both")
    parser.add_argument("--only", choices=["play", "search"], help="in place of both")
    options = parser.parse_args()
    seconds = options.seconds
    jax.config.update("jax_platforms", "cpu")
    print(*(f"{it} {version(it)}," for it in ["open_spiel", "pgx", "jax"]), CORES, "cores")

    def show(name: str, per_second: float, peers: dict[str, float]) -> float:
        ratios = "".join(f"{per_second / it:8.1f} × {peer}" for peer, it in peers.items())
        print(f"  {name:<48}{per_second:>12,.0f}{ratios}", flush=True)
        return per_second

    def show_best(name: str, work: Callable[[int], Work], peers: dict[str, float]) -> float:
        best, games = max((rate(work(games), seconds), games) for games in BATCH_SIZES)
        return show(f"{name}, best at {games} games", best, peers)

    def compare_play(rules: str) -> None:
        print(f"{rules}: steps a second of random play, with observations and masks")
        peers = {"OpenSpiel": show("OpenSpiel", rate(open_spiel_play(rules), seconds), {})}
        if rules == "connect-four":
            peers["pgx"] = show_best("pgx, bool", pgx_play, {})
        show_best("reihe, float32", lambda n: our_play(rules, n), peers)
        show_best("reihe, uint8", lambda n: our_play(rules, n, np.uint8), peers)
        show_best("reihe, uint8, all cores", lambda n: our_play(rules, n, np.uint8, CORES), peers)
        by_numpy = partial(our_play_with_numpy_moves, rules)
        show_best("reihe, moves by NumPy", by_numpy, peers)
        show_best("the same, all cores", partial(by_numpy, threads=CORES), peers)

    def compare_search(rules: str) -> None:
        # Long enough for games to get past their openings.
        print(f"{rules}: simulations a second, {SIMULATIONS} a move, with a trivial evaluator")
        peers = {"MCTSBot": show("MCTSBot", rate(open_spiel_search(rules), 4 * seconds), {})}
        for games in [1, 64, 128, 256]:
            show(f"reihe, {games} at a time", rate(our_search(rules, games), 4 * seconds), peers)
        show("reihe, self-play, 64 at a time", rate(our_self_play(rules, 64), 4 * seconds), peers)

    for rules in [options.rules] if options.rules else OPEN_SPIEL_NAMES:
        if options.only != "search":
            compare_play(rules)
        if options.only != "play":
            compare_search(rules)


if __name__ == "__main__":
    main()
