"""A tree search that asks your network, as AlphaZero's does, in many games at once."""

from collections.abc import Callable, Iterable, Sequence
from threading import Event
from typing import Any, Generic, NamedTuple, TypeAlias, TypedDict, TypeVar, Unpack

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._arrays import Planes, planes_dtype
from ._reihe import EvaluationError, Gomoku, NativeGuidedSearch, NativeSelfPlay, Rules
from .results import Choice

Evaluator: TypeAlias = Callable[[Planes, NDArray[np.bool_]], tuple[ArrayLike, ArrayLike]]
"""Takes planes and legal masks, and gives logits and values as `answer` takes them."""

_Native = TypeVar("_Native", NativeGuidedSearch, NativeSelfPlay)


class Settings(TypedDict, total=False):
    """The keywords that `GuidedSearch` and `SelfPlay` take."""

    exploration: float
    """PUCT's constant. By default 2."""
    noise: float
    """The share of Dirichlet noise in the root's priors. By default 0.25 in self-play, else 0."""
    noise_alpha: float | None
    """Its concentration. By default 10 over the number of legal moves."""
    temperature: float
    """Moves are drawn by visits to the power of 1 over this. By default 1 in self-play, else 0."""
    temperature_moves: int | None
    """After so many moves of a game the temperature is 0."""
    gumbel: int | None
    """Gumbel selection among so many root moves, in place of noise. For small budgets."""
    reuse: bool
    """Whether a game keeps the tree below the moves that were played. It does in self-play."""
    memory: int
    """The bytes at which a game's tree stops growing. By default 64 MiB."""
    threads: int
    """They change no result. By default 1."""
    seed: int
    """The same seed and the same answers give the same games. By default it is random."""


class _Targets(NamedTuple):
    planes: Planes
    masks: NDArray[np.bool_]
    policies: NDArray[np.float32]
    """The search's probability for each action."""
    values: NDArray[np.float32]
    """The outcome, as 1, 0 or -1: for the player to move, and then for the others in turn order."""
    actions: NDArray[np.int64]
    """The action that was played."""


class Samples(_Targets):
    """A row for each move, game by game and in the order of play. Its images follow a sample.

    It unpacks as `planes, masks, policies, values, actions`. Three more arrays say where each row
    is from.
    """

    games: NDArray[np.int64]
    """The game's number, from 0 in the order in which the games began."""
    plies: NDArray[np.int64]
    """The moves that had been played in it, those of its start position included."""
    players: NDArray[np.int64]
    """The player to move, from 1."""


class _Leaves(Generic[_Native]):
    def __init__(self, rules: Rules | str, native: _Native, dtype: DTypeLike) -> None:
        self.rules = Rules(rules)
        self._native: _Native = native
        self._dtype = planes_dtype(dtype)

    @property
    def waiting(self) -> int:
        """The number of leaves: one for each game whose search is not finished."""
        return self._native.waiting()

    def leaves(self) -> tuple[Planes, NDArray[np.bool_]]:
        """The planes and the legal masks of the positions that wait for an `answer`."""
        planes = np.empty((self.waiting, *self.rules.planes_shape), self._dtype)
        masks = np.empty((len(planes), self.rules.action_count), np.bool_)
        self._native.write_leaves(planes, masks)
        return planes, masks

    def answer(self, logits: ArrayLike, values: ArrayLike) -> None:
        """Takes the network's results for the leaves, and goes on to the next ones.

        A leaf has a logit for each action, whose softmax over the legal ones is the prior. It has a
        value from -1 to 1 for each player, the one to move first and the others in turn order; of
        two players the first is enough. After an `EvaluationError` the same leaves still wait.
        """
        leaves, players = self.waiting, self.rules.players
        single: list[tuple[int, ...]] = [(leaves,), (leaves, 1)] if players <= 2 else []
        self._native.answer(
            _floats("logits", logits, [(leaves, self.rules.action_count)]),
            _floats("values", values, [*single, (leaves, players)]),
        )


def _floats(name: str, numbers: ArrayLike, shapes: list[tuple[int, ...]]) -> NDArray[np.float32]:
    array = np.asarray(numbers, np.float32, order="C")
    if array.shape not in shapes:
        needed = " or ".join(map(str, dict.fromkeys(shapes)))
        raise EvaluationError(f"{name} has shape {array.shape}, but needs {needed}")
    return array


class GuidedSearch(_Leaves[NativeGuidedSearch]):
    """Searches many positions at once, with so many simulations each.

    Call `search`, or drive it yourself: `start`, then `leaves` and `answer` while any are
    `waiting`, then `choices`. The planes are of `dtype` float32 or uint8. A pickle has the trees,
    and goes on exactly as the search would have.
    """

    def __init__(
        self,
        rules: Rules | str,
        simulations: int,
        *,
        dtype: DTypeLike = np.float32,
        **settings: Unpack[Settings],
    ) -> None:
        super().__init__(rules, NativeGuidedSearch(rules, simulations, settings), dtype)
        self._evaluate: Evaluator | None = None
        self._adopts_evaluator = False

    def __getstate__(self) -> dict[str, Any]:
        # A network does not belong in the pickle. The next one is taken to be the same.
        return vars(self) | {"_evaluate": None, "_adopts_evaluator": True}

    def search(
        self,
        games: Iterable[Gomoku],
        evaluate: Evaluator,
        *,
        cancel: Event | None = None,
        progress: Callable[[int], object] | None = None,
    ) -> list[Choice | None]:
        """The `choices` in these games. Another evaluator gets new trees.

        It ends early once `cancel` is set. `progress` is told how many games are still `waiting`.
        """
        if evaluate != self._evaluate and not self._adopts_evaluator:
            self.clear()
        self._evaluate, self._adopts_evaluator = evaluate, False
        self.start(games)
        while self.waiting and not (cancel and cancel.is_set()):
            self.answer(*evaluate(*self.leaves()))
            if progress:
                progress(self.waiting)
        return self.choices()

    def start(self, games: Iterable[Gomoku]) -> None:
        """Begins to search. With `reuse`, a game that has moved on keeps its part of the tree."""
        self._native.start(list(games))

    def clear(self) -> None:
        """Forgets all trees, as `reuse` needs it once the network has changed."""
        self._native.clear()

    def choices(self) -> list[Choice | None]:
        """The choice in each game, or None where it is over or its search is not finished."""
        return self._native.choices()


class SelfPlay(_Leaves[NativeSelfPlay]):
    """So many games at a time that a guided search plays against itself, without end.

    Call `play`, or drive it yourself with `leaves`, `answer` and `take_samples`. There is always
    a leaf for each game. The planes are of `dtype` float32 or uint8. The games go round the
    positions of `starts`. A pickle has the trees, and goes on exactly as the original would have.

    >>> play = SelfPlay("connect-four", games=64, simulations=16, gumbel=4)
    >>> samples = play.play(lambda planes, masks: (np.zeros((64, 7)), np.zeros(64)), games=10)
    >>> samples.policies.shape[1:]
    (7,)
    """

    def __init__(
        self,
        rules: Rules | str,
        games: int,
        simulations: int,
        *,
        starts: Sequence[Gomoku] | None = None,
        dtype: DTypeLike = np.float32,
        **settings: Unpack[Settings],
    ) -> None:
        super().__init__(rules, NativeSelfPlay(rules, games, simulations, starts, settings), dtype)

    def play(
        self,
        evaluate: Evaluator,
        games: int,
        *,
        symmetries: bool = False,
        cancel: Event | None = None,
        progress: Callable[[int], object] | None = None,
    ) -> Samples:
        """Plays until at least so many games have ended, and takes their samples.

        The games that are still running go on in the next call. It ends early once `cancel` is set,
        and `progress` is told the `finished_games`.
        """
        while self.finished_games < games and not (cancel and cancel.is_set()):
            self.answer(*evaluate(*self.leaves()))
            if progress:
                progress(self.finished_games)
        return self.take_samples(symmetries=symmetries)

    @property
    def finished_games(self) -> int:
        """How many games have ended since the samples were last taken."""
        return self._native.finished_games()

    def take_samples(self, *, symmetries: bool = False) -> Samples:
        """The samples of those games, if wanted each in all the board's symmetries."""
        rules, images = self.rules, self.rules.symmetry_count if symmetries else 1
        planes, masks, policies, values, numbers = self._native.take_samples(
            images, self._dtype == np.uint8
        )
        actions, *origins = numbers.reshape(-1, 4).T.copy()
        samples = Samples(
            planes.reshape(-1, *rules.planes_shape),
            masks.reshape(-1, rules.action_count),
            policies.reshape(-1, rules.action_count),
            values.reshape(-1, rules.players),
            actions,
        )
        samples.games, samples.plies, samples.players = origins
        return samples
