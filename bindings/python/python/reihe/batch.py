"""Many games that take a step together."""

import random
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._arrays import Planes, planes_dtype
from ._reihe import Error, Gomoku, MoveError, NativeBatch, Rules


class Step(NamedTuple):
    """What follows from a step. Each array has a row for each game."""

    planes: Planes
    """The position as the player to move sees it."""
    masks: NDArray[np.bool_]
    """For each action, whether it is legal."""
    rewards: NDArray[np.float32]
    """For each player from player 1: 1 or -1 if the step won or lost the game, and else 0."""
    ends: NDArray[np.bool_]
    """Whether the step ended the game. Its planes and mask are then those of the next game."""


class Batch:
    """Many games that each take one action a step. A game that ends starts again at once.

    The games go round the positions of `starts`: game i begins in position i, and next in position
    i + games. A pickle goes on exactly as the batch would have.

    The planes are of `dtype` float32 or uint8. `threads` pay from about a thousand small games.
    The `seed` is that of `random_actions`, and by default random. `batch[i]` is a copy of a game.

    >>> batch = Batch("connect-four", 1000)
    >>> planes, masks, rewards, ends = batch.step(batch.random_actions())
    >>> planes.shape
    (1000, 6, 6, 7)
    """

    def __init__(
        self,
        rules: Rules | str,
        games: int,
        *,
        starts: Sequence[Gomoku] | None = None,
        dtype: DTypeLike = np.float32,
        threads: int = 1,
        seed: int | None = None,
    ) -> None:
        self.rules = rules = Rules(rules)
        self._native = NativeBatch(rules, games, starts, threads)
        self._random = random.Random(None if seed is None else int(seed))
        self._games = games = int(games)
        self._layout: list[tuple[tuple[int, ...], np.dtype[Any]]] = [
            ((games, *rules.planes_shape), planes_dtype(dtype)),
            ((games, rules.action_count), np.dtype(np.bool_)),
            ((games, rules.players), np.dtype(np.float32)),
            ((games,), np.dtype(np.bool_)),
        ]

    def reset(self, *, out: Sequence[NDArray[Any]] | None = None) -> Step:
        """Starts all games again. `out` is as for `step`."""
        return self._step(None, None, out)

    def step(self, actions: ArrayLike, *, out: Sequence[NDArray[Any]] | None = None) -> Step:
        """Plays an action in each game. If one is refused, no game moves.

        It writes into new arrays, or into the four of `out`, such as an earlier step's.
        """
        return self._step(self._checked(actions), None, out)

    def step_with_final_planes(
        self, actions: ArrayLike, *, out: Sequence[NDArray[Any]] | None = None
    ) -> tuple[Step, Planes]:
        """As `step`, with the final observation of each game that it ends.

        That has a row for each true entry of `ends`, as the player who would move next sees it.
        """
        finals = np.empty(*self._layout[0])
        step = self._step(self._checked(actions), finals, out)
        return step, finals[step.ends]

    def random_actions(self) -> NDArray[np.int64]:
        """A legal action for each game, with all equally likely."""
        return self._native.random_actions(self._random.getrandbits(64))

    @property
    def to_move(self) -> NDArray[np.int32]:
        """The player to move in each game, from 1."""
        return self._native.to_move()

    def __len__(self) -> int:
        return self._games

    def __getitem__(self, index: int) -> Gomoku:
        game = self._native.game(index + self._games if -self._games <= index < 0 else abs(index))
        if game is None:
            raise IndexError(f"a batch of {self._games} games has no game {index}")
        return game

    def __repr__(self) -> str:
        return f"<Batch of {self._games} games of {self.rules}>"

    def _checked(self, actions: ArrayLike) -> NDArray[np.int64]:
        actions = np.asarray(actions)
        if actions.shape != (self._games,):
            raise MoveError(f"actions has shape {actions.shape}, but needs {(self._games,)}")
        if actions.dtype.kind not in "iu":
            raise MoveError(f"actions must be integers, not {actions.dtype}")
        return np.ascontiguousarray(actions, np.int64)

    def _step(
        self,
        actions: NDArray[np.int64] | None,
        finals: Planes | None,
        out: Sequence[NDArray[Any]] | None,
    ) -> Step:
        if out is None:
            step = Step._make([np.empty(shape, dtype) for shape, dtype in self._layout])
        else:
            step = Step._make(out)
            for name, array, (shape, dtype) in zip(Step._fields, step, self._layout, strict=True):
                if (
                    not isinstance(array, np.ndarray)
                    or array.shape != shape
                    or array.dtype != dtype
                ):
                    raise Error(f"out: {name} must be a NumPy array of {dtype} with shape {shape}")
                if not array.flags.carray:
                    raise Error(f"out: {name} must be writable, aligned and contiguous in C order")
        self._native.step(actions, finals, *step)
        return step
