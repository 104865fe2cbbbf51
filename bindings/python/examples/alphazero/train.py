"""Trains a network by self-play, as AlphaZero does. Run it again to go on from its checkpoint."""

import argparse
import os
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tqdm import trange

import judge
import reihe
from actor import Actor
from cluster import Cluster
from network import Network

# The network learns from the latest samples, of so many rounds.
WINDOW = 4


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text} is less than 1")
    return int(text)


def parse_options() -> argparse.Namespace:
    formatter = argparse.ArgumentDefaultsHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=formatter)
    add = parser.add_argument
    add("--rules", default="connect-four", help="such as tic-tac-toe or freestyle:9x9")
    add("--out", type=Path, default="alphazero-run", help="for checkpoint.pt and progress.png")
    add("--rounds", type=positive, default=16, help="of self-play and then training")
    add("--games", type=positive, default=768, help="of self-play in a round")
    add("--steps", type=positive, default=300, help="of training in a round")
    add("--simulations", type=positive, default=16, help="for a move in self-play")
    add("--test-simulations", type=positive, default=64, help="for a move in tests, on both sides")
    add("--tests", type=positive, default=200, help="games and solved positions in a test")
    add("--blocks", type=positive, default=2, help="of the network")
    add("--channels", type=positive, default=32, help="of the network")
    add("--seed", type=int, default=0, help="of the network and the games")
    add("--ray", nargs="?", const="auto", metavar="ADDRESS", help="play on a running Ray cluster")
    add("--workers", type=positive, default=os.cpu_count(), help="Ray actors, of one core each")
    return parser.parse_args()


def test(network: Network, options: argparse.Namespace, run: dict[str, Any]) -> dict[str, float]:
    player = (options.rules, network.evaluate, options.test_simulations)
    row = {"score": judge.score_against_mcts(*player, options.tests, seed=len(run["history"]))}
    if run["questions"]:
        row["sound"], row["sound alone"] = judge.share_of_sound_moves(*player, run["questions"])
    return row


def resume(
    path: Path, options: argparse.Namespace, network: Network, optimizer: torch.optim.Optimizer
) -> dict[str, Any]:
    """The state of the run in the checkpoint, or else of a new one."""
    kind = f"--rules {options.rules} --blocks {options.blocks} --channels {options.channels}"
    if not path.exists():
        questions = judge.solved_questions(options.rules, options.tests)
        return {"kind": kind, "questions": questions, "history": [], "window": []}
    try:
        run: dict[str, Any] = torch.load(path, map_location="cpu", weights_only=True)
    except Exception as error:  # PyTorch has many kinds for a damaged file.
        sys.exit(f"{path} is no checkpoint ({type(error).__name__}); name another --out")
    if run["kind"] != kind:
        sys.exit(f"{path} is of a run with {run['kind']}; give those, or name another --out")
    network.load_state_dict(run["network"])
    optimizer.load_state_dict(run["optimizer"])
    return run


def train(options: argparse.Namespace) -> None:
    started, checkpoint = time.monotonic(), options.out / "checkpoint.pt"
    options.rules = reihe.Rules(options.rules)
    options.out.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(options.seed)
    network = Network(options.rules, options.blocks, options.channels)
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    run = resume(checkpoint, options, network, optimizer)
    history, done = run["history"], len(run["history"])
    if done > options.rounds:
        print(f"{checkpoint} has {done - 1} rounds already; ask for more --rounds to go on")
        return
    started -= history[-1]["seconds"] if history else 0
    # A run that goes on must not play its first games again.
    torch.manual_seed(options.seed * 10_000 + done)
    seed = int(torch.randint(1 << 31, ()))
    players = Cluster(options, seed) if options.ray else Actor(options, seed)

    # Round 0 only tests the random network.
    total = options.rounds + 1
    progress = trange(done, total, initial=done, total=total, unit="round", disable=None)
    progress.write(f"{options.rules} on {network.device}, from round {done}, in {options.out}")
    for number in progress:
        report = f"round {number}:"
        if number > 0:
            weights = {name: tensor.cpu() for name, tensor in network.state_dict().items()}
            parts = zip(*players.play(weights, options.games), strict=True)
            latest = [torch.from_numpy(np.concatenate(arrays)) for arrays in parts]
            run["window"] = [*run["window"], latest][-WINDOW:]
            samples = reihe.Samples._make(map(np.concatenate, zip(*run["window"], strict=True)))
            optimizer.param_groups[0]["lr"] = 3e-3 * (1 - (number - 1) / options.rounds)
            report += f" loss {network.learn(optimizer, samples, options.steps):.3f},"
        row = test(network, options, run)
        history.append(row | {"seconds": time.monotonic() - started})

        run |= {"network": network.state_dict(), "optimizer": optimizer.state_dict()}
        # An interruption leaves the last checkpoint whole.
        torch.save(run, checkpoint.with_suffix(".new"))
        checkpoint.with_suffix(".new").replace(checkpoint)
        title = f"{options.rules}, {options.test_simulations} simulations a move"
        judge.plot(history, title, options.out / "progress.png")
        shares = ", ".join(f"{name} {share:.1%}" for name, share in row.items())
        progress.write(f"{report} {shares} after {history[-1]['seconds']:.0f} s")
        sys.stdout.flush()


if __name__ == "__main__":
    try:
        train(parse_options())
    except (reihe.Error, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("stopped; the same command goes on from the last round")
