"""Who sits in a `Match`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Seat:
    """A computer of a level, or else a human. The match fills in a missing name or symbol."""

    level: str | None = None
    name: str | None = None
    symbol: str | None = None
