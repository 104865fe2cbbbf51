"""What searches answer. Scores and win probabilities are those of the player who moves.

Their moves are cells for a `Gomoku`, and names for other games and in a `Study`.
"""

from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from ._reihe import Gomoku, Rules

Cell: TypeAlias = tuple[int, int]
"""A row and a column, both from 0 at the top left."""

_Move = TypeVar("_Move")


@dataclass(frozen=True)
class Score:
    """A proven result, or else an estimate on the search's own scale, where 0 is level."""

    kind: Literal["win", "draw", "loss", "estimate"]
    plies: int | None = None
    """Of a win or a loss: the game lasts at most so many more moves, counting every player's."""
    estimate: int | None = None

    @property
    def is_proven(self) -> bool:
        return self.kind != "estimate"


@dataclass(frozen=True)
class Report(Generic[_Move]):
    """The move to play, and the play that is expected to follow from it."""

    best: _Move
    score: Score
    line: list[_Move]
    nodes: int
    is_finished: bool
    """If not, a limit stopped the search, and another call goes on from there."""


@dataclass(frozen=True)
class Line(Generic[_Move]):
    """A move and its sequel. In the win probability a draw counts as an equal share."""

    moves: list[_Move]
    score: Score
    win_probability: float


@dataclass(frozen=True)
class Analysis(Generic[_Move]):
    """The best lines, the best first, each searched `depth` moves ahead."""

    lines: list[Line[_Move]]
    depth: int
    nodes: int
    is_finished: bool


@dataclass(frozen=True)
class ReviewedMove(Generic[_Move]):
    """How the move of number `ply`, from 1, compares with the best."""

    ply: int
    player: int
    best: Line[_Move]
    played: Line[_Move]
    verdict: Literal["best", "good", "inaccuracy", "mistake", "blunder", "missed win", "foul"]


@dataclass(frozen=True)
class Review(Generic[_Move]):
    """A verdict on each move of a game."""

    moves: list[ReviewedMove[_Move]]
    deciding_ply: int | None
    """The move from which on the winner's win probability never fell below three quarters."""
    svg: str = field(repr=False)
    """A graph of the win probability."""
    # Pickles of 0.1.0 lack these, and find the defaults.
    accuracy: tuple[float | None, ...] = ()
    """For each player from 0 to 100, or None if no move of theirs is judged."""
    conclusion: str = ""
    remaining: int = 0
    """How many moves before these are still to be judged."""


@dataclass(frozen=True)
class ForcedWin(Generic[_Move]):
    """Whether the player to move can force a win, and if so its main line."""

    result: Literal["win", "none", "unknown"]
    moves: list[_Move]
    is_shortest: bool
    nodes: int


@dataclass(frozen=True)
class Puzzle:
    """The position after `ply` moves, which `moves` win. Any win of its `kind` solves it."""

    game: Gomoku
    ply: int
    moves: list[Cell]
    kind: Literal["vcf", "vct", "any"]
    rating: int
    """How hard it is, from 1 to 10."""
    task: str
    """Such as "Black to win in 4 moves"."""


@dataclass(frozen=True)
class Attempt:
    """What comes of a move in a puzzle, with the defence to it, and in words."""

    result: Literal["five", "wins", "fails", "unknown"]
    reply: Cell | None
    message: str


@dataclass(frozen=True, eq=False)
class Choice:
    """What a guided search has found in one position."""

    best: Cell
    """The move to play, as the temperature has drawn it."""
    action: int
    policy: NDArray[np.float32]
    """Each action's share of the visits, or with Gumbel selection the improved prior."""
    visits: NDArray[np.uint32]
    value: float
    is_proven: bool


# The native half calls these with the crate's JSON, and with rules if the moves are to be cells.


def _moves(names: list[str], rules: Rules | None) -> list[Any]:
    return [rules.parse_cell(name) if rules and name != "pass" else name for name in names]


def _score(json: Any) -> Score:
    [(kind, value)] = json.items()
    plies = value if kind in ("win", "loss") else None
    return Score(kind, plies, value if kind == "estimate" else None)


def _report(json: Any, rules: Rules | None) -> Report[Any]:
    best, *line = _moves([json["best"], *json["moves"]], rules)
    return Report(best, _score(json["score"]), line, json["nodes"], json["finished"])


def _line(json: Any, rules: Rules | None) -> Line[Any]:
    return Line(_moves(json["moves"], rules), _score(json["score"]), json["win_probability"])


def _analysis(json: Any, rules: Rules | None) -> Analysis[Any]:
    lines = [_line(line, rules) for line in json["lines"]]
    return Analysis(lines, json["depth"], json["nodes"], json["finished"])


def _review(parts: Any, rules: Rules | None) -> Review[Any]:
    json, svg, conclusion = parts
    moves = [
        ReviewedMove(**it | {name: _line(it[name], rules) for name in ("best", "played")})
        for it in json["moves"]
    ]
    accuracy = tuple(json["accuracy"])
    return Review(moves, json["deciding"], svg, accuracy, conclusion, json["remaining"])


def _forced_win(json: Any, rules: Rules | None) -> ForcedWin[Any]:
    return ForcedWin(json["result"], _moves(json["moves"], rules), json["shortest"], json["nodes"])
