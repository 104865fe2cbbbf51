import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from stable_baselines3.common.env_util import make_vec_env

import reihe.gymnasium

RULES = [
    "connect-four",
    "popout",
    "pente:7x7:p=3",
    "omok:7x7",
    "tic-tac-toe:keep=3",
    "connect6:7x7",
]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rules", RULES)
def test_gymnasium_accepts_it(rules):
    env = reihe.gymnasium.env(rules, opponent="level-1", render_mode="rgb_array")
    check_env(env.unwrapped)
    _, info = env.reset(seed=0)
    is_over = False
    while not is_over:
        planes, reward, is_over, _, info = env.step(env.action_space.sample(info["action_mask"]))
        assert planes in env.observation_space and not info["is_illegal"]
    winner = env.unwrapped.game.winner
    assert reward == (0 if winner is None else 1 if winner == info["player"] else -1)


def test_an_illegal_action_loses_and_one_outside_the_space_is_an_error():
    env = reihe.gymnasium.env("tic-tac-toe", opponent="hard", player=2)
    _, info = env.reset()
    with pytest.raises(reihe.MoveError, match="no action -1"):
        env.step(-1)
    _, reward, is_over, _, info = env.step(info["action_mask"].argmin())
    assert (reward, is_over, info["is_illegal"], info["action_mask"].any()) == (-1, 1, 1, 0)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    with pytest.raises(reihe.Error, match="is no level"):
        reihe.gymnasium.env(opponent="best")


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_many_step_together_and_a_seed_repeats_them(mode):
    envs, runs = reihe.gymnasium.vector_env("tic-tac-toe", 3, mode=mode, opponent="hard"), []
    for seed in [1, 1, 2]:
        _, info = envs.reset(seed=seed)
        steps = []
        for _ in range(20):
            planes, rewards, _, _, info = envs.step(info["action_mask"].argmax(axis=1))
            steps.append((planes.tolist(), rewards.tolist()))
        runs.append(steps)
    envs.close()
    assert runs[0] == runs[1] != runs[2]
    assert np.min([rewards for _, rewards in runs[0]]) == -1


def test_masked_ppo_learns_to_beat_a_random_player():
    options = {"rules": "tic-tac-toe", "opponent": "easy"}
    envs = make_vec_env(lambda: reihe.gymnasium.env(**options), 16, seed=0)
    model = MaskablePPO(
        "MlpPolicy", envs, 3e-3, n_steps=32, batch_size=256, n_epochs=4, seed=0, device="cpu"
    )
    model.learn(8000)
    assert evaluate_policy(model, envs, 300)[0] > 0.5
