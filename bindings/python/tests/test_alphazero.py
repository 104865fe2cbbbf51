"""The example, as its users run it. Ray stays on loopback."""

import importlib
import os
import signal
import subprocess
import sys
from argparse import Namespace
from pathlib import Path

import numpy as np
import pytest
import torch

import cluster
import judge
import reihe
from network import Network

TRAIN = Path(cluster.__file__).with_name("train.py")
SMALL = "--games 32 --steps 5 --simulations 8 --test-simulations 8 --tests 4 --channels 8"


def train(out, flags):
    command = [sys.executable, TRAIN, "--out", out, *SMALL.split(), *flags.split()]
    return subprocess.run(command, capture_output=True, text=True, timeout=300)


def test_a_run_plots_its_progress_and_goes_on_from_its_checkpoint(tmp_path):
    assert "round 1: loss" in train(tmp_path, "--rounds 1").stdout
    before = torch.load(tmp_path / "checkpoint.pt")
    resumed = train(tmp_path, "--rounds 2").stdout
    after = torch.load(tmp_path / "checkpoint.pt")
    assert "round 2: loss" in resumed and "round 1" not in resumed
    assert after["history"][:2] == before["history"] and "sound" in after["history"][2]
    assert after["optimizer"]["state"][0]["step"] == 10 and len(after["window"]) == 2
    assert (tmp_path / "progress.png").read_bytes().startswith(b"\x89PNG")

    refused = train(tmp_path, "--rules renju")
    assert refused.returncode == 1 and "is of a run with --rules connect-four" in refused.stderr


def test_the_network_learns_its_samples():
    torch.manual_seed(0)
    network = Network(reihe.Rules("tic-tac-toe"), 1, 8)
    samples = reihe.SelfPlay("tic-tac-toe", 1, 2, gumbel=1, seed=0).play(network.evaluate, 1)
    samples.policies[:] = np.eye(9)[samples.actions]
    network.learn(torch.optim.Adam(network.parameters(), 1e-2), samples, 100)
    logits, values = network.evaluate(samples.planes, samples.masks)
    assert np.array_equal(np.where(samples.masks, logits, -np.inf).argmax(1), samples.actions)
    assert np.allclose(values.numpy(), samples.values, atol=0.2)


def test_the_judge_tells_a_sound_move_from_one_that_gives_the_game_away():
    rules = reihe.Rules("connect-four")
    questions = judge.solved_questions(rules, 5)
    for moves, keeping in questions:
        game, solver = reihe.Gomoku.with_rules(rules, moves), reihe.Solver()
        kept = {"win": "loss", "draw": "draw"}[solver.search(game).score.kind]
        for action in game.legal_actions():
            after = reihe.Gomoku.with_rules(rules, [*moves, action])
            keeps = after.is_over or solver.search(after).score.kind == kept
            assert keeps == (action in keeping)

    def centre(planes, masks):
        return np.tile(np.eye(7)[3], (len(masks), 1)), np.zeros(len(masks))

    assert judge.share_of_sound_moves(rules, centre, 1, [([], [3]), ([0], [1])]) == (0.5, 0.5)


@pytest.fixture(scope="module")
def local_cluster():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RAY_USAGE_STATS_ENABLED", "0")
        # Despite its name this keeps Ray to loopback on Linux too, if it is set before the import.
        patch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
        ray = importlib.import_module("ray")
        # That server would ask the clouds' metadata addresses, and no setting stops it.
        patch.setattr("ray._private.node.Node.start_api_server", lambda *_, **__: None)
        ray.init("local", num_cpus=2, resources={"TPU": 0}, include_dashboard=False)
        options = Namespace(rules=reihe.Rules("tic-tac-toe"), blocks=1, channels=8, games=8)
        address = ray.get_runtime_context().gcs_address
        yield cluster.Cluster(Namespace(**vars(options), simulations=8, ray=address, workers=2), 0)
        ray.shutdown()


def test_self_play_on_ray_survives_the_loss_of_its_workers(local_cluster):
    ray, weights = local_cluster.ray, Network(reihe.Rules("tic-tac-toe"), 1, 8).state_dict()
    assert [node["NodeManagerAddress"] for node in ray.nodes()] == ["127.0.0.1"]
    assert sum(len(part.actions) for part in local_cluster.play(weights, 8)) >= 8 * 5 * 8

    workers = [*local_cluster.idle, *local_cluster.busy.values()]
    lost = ray.get([worker.__ray_call__.remote(lambda _: os.getpid()) for worker in workers])
    for process in lost:
        os.kill(process, signal.SIGKILL)
    for _ in range(2):
        assert sum(len(part.actions) for part in local_cluster.play(weights, 8)) >= 8 * 5 * 8


def test_a_run_joins_a_cluster_by_its_address(local_cluster, tmp_path):
    for worker in [*local_cluster.idle, *local_cluster.busy.values()]:
        local_cluster.ray.kill(worker)
    address = local_cluster.ray.get_runtime_context().gcs_address
    assert address.startswith("127.0.0.1:")
    # The third worker never gets a core, as if its machine were lost.
    run = train(tmp_path, f"--rules tic-tac-toe:p=3 --rounds 2 --workers 3 --ray {address}")
    assert "round 2: loss" in run.stdout and address in run.stderr, run.stderr
