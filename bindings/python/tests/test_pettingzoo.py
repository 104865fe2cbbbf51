import subprocess
import sys

import pytest
from pettingzoo.test import api_test, seed_test

import reihe

RULES = [
    "tic-tac-toe",
    "connect-four",
    "renju",
    "connect6",
    "keryo:7x7:p=3",
    "popout",
    "tic-tac-toe:keep=3:wrap",
    "tic-tac-toe:3x4:misere",
    "tic-tac-toe:2x5:p=1",
    "freestyle:6x6:n=4:p=3:stones=2+3",
]


# An agent that is not to move has no legal action, and on an empty board nothing to see.
@pytest.mark.filterwarnings("ignore:.*numpy array is all zeros")
@pytest.mark.parametrize("rules", RULES)
def test_pettingzoo_accepts_it(rules):
    api_test(reihe.pettingzoo.env(rules))
    seed_test(lambda: reihe.pettingzoo.env(rules))


def test_the_winner_gets_1_and_all_others_minus_1():
    env = reihe.pettingzoo.env("freestyle:2x3:n=2:p=3:stones=1+2", render_mode="ansi")
    env.reset()
    actions, turns = iter([0, 4, 5]), []
    for agent in env.agent_iter():
        _, reward, is_over, _, _ = env.last()
        turns.append((agent[-1], reward))
        env.step(None if is_over else next(actions))
    assert turns[:3] == [("0", 0), ("1", 0), ("1", 0)]
    assert sorted(turns[3:]) == [("0", -1), ("1", 1), ("2", -1)]
    assert env.render() == "1 _ _\n_ 2 2"


def test_an_illegal_action_ends_the_game_as_in_pettingzoos_own():
    env = reihe.pettingzoo.env("tic-tac-toe", render_mode="rgb_array")
    env.reset()
    env.step(1)
    with pytest.raises(AssertionError, match="not in action space"):
        env.step(9)
    env.step(1)
    assert env.rewards == {"player_0": 0, "player_1": -1} and all(env.terminations.values())
    assert env.render().shape == (400, 400, 3)


def test_unwrapped_it_refuses_an_illegal_action_and_the_agent_moves_again():
    env = reihe.pettingzoo.RowGameEnv("tic-tac-toe")
    env.reset()
    env.step(1)
    with pytest.raises(reihe.MoveError, match="occupied"):
        env.step(1)
    assert env.agent_selection == "player_1"
    assert env.observe("player_1")["observation"][0, 1, :2].tolist() == [0, 1]
    assert [env.observe(agent)["action_mask"].sum() for agent in env.agents] == [0, 8]


def test_the_package_loads_no_extra():
    script = (
        "import reihe, sys; print({'gymnasium', 'pettingzoo', 'torch', 'ray'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"set()"
