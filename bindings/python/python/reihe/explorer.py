"""An opening explorer: what was played in a position, by any order of moves and in any image."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

from ._reihe import Game, NativeExplorer, Record, Rules
from .records import read_records


@dataclass(frozen=True)
class GameSummary:
    """What tells a game from the others. `game` is its number among those read, from 1."""

    file: str
    game: int
    players: list[str | None]
    event: str | None
    date: str | None
    stated_result: str | None


@dataclass(frozen=True)
class Continuation:
    """A move, with the games in which it was played, each player's wins, and the first three."""

    move: str
    games: int
    wins: list[int]
    draws: int
    examples: list[GameSummary]


@dataclass(frozen=True)
class Exploration:
    """The games that reached a position, and the moves that followed, the commonest first."""

    games: int
    wins: list[int]
    draws: int
    moves: list[Continuation]


class Explorer:
    """An index of the main lines of many games. A position takes 16 bytes.

    >>> from reihe import Gomoku, parse_records
    >>> explorer = Explorer(parse_records("h8 i9 j10 1-0\\nh8 g7 f6 0-1"))
    >>> [(it.move, it.wins) for it in explorer.explore(Gomoku("freestyle", "h8 i9")).moves]
    [('j10', [1, 1])]
    """

    def __init__(self, records: Iterable[Record | Game]) -> None:
        self._native = NativeExplorer((it, "", number) for number, it in enumerate(records, 1))

    @classmethod
    def open(
        cls,
        *paths: str | os.PathLike[str],
        rules: Rules | str | None = None,
        encoding: str | None = None,
        skip_bad: bool = False,
    ) -> Self:
        """Indexes files of any length, which are read as by `read_records`."""
        explorer = cls([])
        explorer._native = NativeExplorer(
            (record, os.fspath(path), number)
            for path in paths
            for number, record in enumerate(
                read_records(path, rules=rules, encoding=encoding, skip_bad=skip_bad), 1
            )
        )
        return explorer

    def explore(self, game: Game) -> Exploration:
        """What was played in the game's position, under the same rules."""
        json = self._native.explore(game)
        return Exploration(**json | {"moves": [_continuation(it) for it in json["moves"]]})


def _continuation(json: Any) -> Continuation:
    return Continuation(**json | {"examples": [GameSummary(**it) for it in json["examples"]]})
