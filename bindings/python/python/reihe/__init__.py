"""Gomoku, Renju, Connect Four, their kin and chess: to play, to study and to train on.

>>> game = Gomoku(3, 3, 3, 2)
>>> game.setze(0, 0)
False
>>> Computer("hard").search(game).best
(1, 1)
"""

import importlib
from typing import TYPE_CHECKING

from ._reihe import (
    Analyser,
    Chess,
    Computer,
    Contest,
    Error,
    EvaluationError,
    Game,
    Gomoku,
    Match,
    MatchError,
    Mcts,
    MoveError,
    PuzzleRun,
    Record,
    RecordError,
    Rules,
    RulesError,
    Search,
    Solver,
    Study,
    TimeControl,
    __version__,
    prove,
    puzzles,
)
from .batch import Batch, Step
from .explorer import Continuation, Exploration, Explorer, GameSummary
from .guided import Evaluator, GuidedSearch, Samples, SelfPlay, Settings
from .play import Seat
from .records import format_records, parse_records, read_records, write_records
from .results import (
    Analysis,
    Attempt,
    Cell,
    Choice,
    ForcedWin,
    Line,
    Puzzle,
    Report,
    Review,
    ReviewedMove,
    Score,
)

__all__ = [
    "Analyser",
    "Analysis",
    "Attempt",
    "Batch",
    "Cell",
    "Chess",
    "Choice",
    "Computer",
    "Contest",
    "Continuation",
    "Error",
    "EvaluationError",
    "Evaluator",
    "Exploration",
    "Explorer",
    "ForcedWin",
    "Game",
    "GameSummary",
    "Gomoku",
    "GuidedSearch",
    "Line",
    "Match",
    "MatchError",
    "Mcts",
    "MoveError",
    "Puzzle",
    "PuzzleRun",
    "Record",
    "RecordError",
    "Report",
    "Review",
    "ReviewedMove",
    "Rules",
    "RulesError",
    "Samples",
    "Score",
    "Search",
    "Seat",
    "SelfPlay",
    "Settings",
    "Solver",
    "Step",
    "Study",
    "TimeControl",
    "__version__",
    "format_records",
    "parse_records",
    "prove",
    "puzzles",
    "read_records",
    "write_records",
]

# These need an extra, so they load when they are first used.
if TYPE_CHECKING:
    from . import gymnasium as gymnasium
    from . import pettingzoo as pettingzoo
else:

    def __getattr__(name: str) -> object:
        if name in ("gymnasium", "pettingzoo"):
            return importlib.import_module(f".{name}", __name__)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
