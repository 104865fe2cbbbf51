"""Reading and writing games.

The formats are "sgf", "psq", "moves", "moves-from-top", "columns", "lib", "sav", "pos" and "pgn",
and for reading also "playok", "pente-org" and "rif".
"""

import os
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path

from ._reihe import Game, NativeReader, Record, RecordError, Rules, native_save, native_write


def read_records(
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    rules: Rules | str | None = None,
    encoding: str | None = None,
    skip_bad: bool = False,
) -> Iterator[Record]:
    """The games of a file of any length, which tells its format, rules and encoding unless you do.

    A game that cannot be read is a `RecordError`, or with `skip_bad` a warning.
    """
    return _games(NativeReader(path, None, format, rules, encoding), skip_bad)


def parse_records(
    content: str | bytes,
    *,
    format: str | None = None,
    rules: Rules | str | None = None,
    encoding: str | None = None,
    skip_bad: bool = False,
) -> list[Record]:
    """As `read_records`, of a file's content."""
    return list(_games(NativeReader("", content, format, rules, encoding), skip_bad))


def write_records(
    path: str | os.PathLike[str],
    records: Iterable[Record | Game],
    *,
    format: str | None = None,
    encoding: str | None = None,
) -> None:
    """Writes a file, by default in the format of its ending. It warns of what that cannot hold.

    The file is either as it was or complete. Text is UTF-8, unless a library gets an `encoding`.
    """
    native_save(path, _content(records, format, Path(path).name, encoding))


def format_records(
    records: Iterable[Record | Game], format: str = "sgf", *, encoding: str | None = None
) -> bytes:
    """The content that `write_records` would write."""
    return _content(records, format, "", encoding)


def _games(reader: NativeReader, skip_bad: bool) -> Iterator[Record]:
    has_warned = False
    while True:
        try:
            record = reader.next()
        except RecordError as error:
            if not skip_bad:
                raise
            warnings.warn(f"skipped a game: {error}", stacklevel=2)
            continue
        if not has_warned and (decoding_error := reader.decoding_error()):
            has_warned = True
            warnings.warn(decoding_error, stacklevel=2)
        if record is None:
            return
        yield record


def _content(
    games: Iterable[Record | Game], format: str | None, file_name: str, encoding: str | None
) -> bytes:
    content, losses = native_write(list(games), format, file_name, encoding)
    if losses:
        warnings.warn(f"the format has no room for {', '.join(losses)}", stacklevel=3)
    return content
