"""What the environments for Gymnasium and PettingZoo share."""

import numpy as np
from numpy.typing import NDArray

from ._reihe import Error, Gomoku, Rules

METADATA = {"render_modes": ["ansi", "human", "rgb_array"], "render_fps": 2}

# A move captures at most three stones in each of eight directions.
_MOST_CAPTURED = 24


def highest_entry(rules: Rules) -> int:
    """A bound on the planes, which count further stones, captures, repetitions and ages."""
    captures = rules.captures_to_win + _MOST_CAPTURED if rules.captures_to_win else 0
    repetitions = 2 if rules.has_pops or rules.keep else 0
    return max(1, max(rules.stones_per_turn) - 1, captures, repetitions, rules.keep or 0)


def checked_mode(render_mode: str | None) -> str | None:
    if render_mode not in (None, "ansi", "human", "rgb_array"):
        raise Error(f"render_mode is 'ansi', 'human', 'rgb_array' or None, not {render_mode!r}")
    return render_mode


def render(game: Gomoku, render_mode: str | None) -> str | NDArray[np.uint8] | None:
    if render_mode == "human":
        print(game, end="\n\n")
        return None
    return game.to_rgb() if render_mode == "rgb_array" else str(game)
