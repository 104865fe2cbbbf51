"""Self-play as Ray actors."""

import importlib
from argparse import Namespace
from typing import Any

import actor
import network
import reihe


def connect(address: str) -> Any:
    """Joins a running cluster, and gives `ray`.

    It starts none, as Ray's head asks the clouds' metadata addresses where it runs, whatever its
    settings. Whether that may happen is for you to decide.
    """
    ray = importlib.import_module("ray")
    ray.init(address, ignore_reinit_error=True)
    # So a cluster needs only reihe and PyTorch, and not these files.
    ray.cloudpickle.register_pickle_by_value(actor)
    ray.cloudpickle.register_pickle_by_value(network)
    return ray


class Cluster:
    """Plays as one `Actor` does. Ray restarts a worker that is lost, and none waits for it."""

    def __init__(self, options: Namespace, seed: int) -> None:
        self.ray = connect(options.ray)
        remote = self.ray.remote(num_cpus=1, max_restarts=-1, max_task_retries=-1)(actor.Actor)
        self.idle = [remote.remote(options, seed << 16 | n) for n in range(options.workers)]
        self.busy: dict[Any, Any] = {}

    def play(self, weights: actor.Weights, games: int) -> list[reihe.Samples]:
        workers, shared = len(self.idle) + len(self.busy), self.ray.put(weights)
        parts: list[reihe.Samples] = []
        while len(parts) < workers:
            while self.idle:
                worker = self.idle.pop()
                self.busy[worker.play.remote(shared, -(-games // workers))] = worker
            [done], _ = self.ray.wait(list(self.busy))
            self.idle.append(self.busy.pop(done))
            parts += self.ray.get(done)
        return parts
