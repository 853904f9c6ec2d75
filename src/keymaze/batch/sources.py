"""From the paths that a user names to a stream of things to read, in order."""

import os
import sys
from collections.abc import Iterable, Iterator
from io import BufferedReader
from typing import TypeAlias, cast

from msgspec import Struct

from ..formats.files import Files
from ..model.answers import Failure
from ..model.errors import LevelError
from ..model.level import Level

STDIN = "<stdin>"
JSON_LINES = (".jsonl", ".ndjson")


class Source(Struct, frozen=True):
    """A file, or one line of a file of JSON Lines."""

    file: str
    data: bytes | None = None  # if it has been read already
    line: int | None = None
    in_folder: bool = False  # nobody named it, so it may be no level at all
    files: Files | None = None  # sealed, for a worker that does not see ours

    @property
    def name(self) -> str:
        return self.file if self.line is None else f"{self.file}:{self.line}"


class Loaded(Struct, frozen=True):
    level: Level
    line: int | None = None  # of JSON Lines


Item: TypeAlias = Source | Loaded | Failure


def sources(
    inputs: Iterable[str | os.PathLike[str] | Level], format: str | None = None
) -> Iterator[Item]:
    for given in inputs:
        if isinstance(given, Level):
            yield Loaded(given)
        elif (path := os.fspath(given)) == "-":
            from .lines import from_stream

            yield from from_stream(standard_input(), STDIN, format == "jsonl")
        elif os.path.isdir(path):
            from .folders import walk

            for found in walk(path):
                yield from [found] if isinstance(found, Failure) else _file(found, format, True)
        else:
            yield from _file(path, format, False)


def _file(path: str, format: str | None, in_folder: bool) -> Iterable[Item]:
    if (format == "jsonl" or path.lower().endswith(JSON_LINES)) and os.path.isfile(path):
        from .lines import from_file

        return from_file(path)
    return [Source(path, in_folder=in_folder)]


def standard_input() -> BufferedReader:
    if sys.stdin is None:
        raise LevelError("standard input is closed")
    return cast(BufferedReader, sys.stdin.buffer)


def failure_of(item: Item, error: LevelError | str) -> Failure:
    """The failure of an item, placed as exactly as the error and the item allow."""
    if isinstance(item, Failure):
        return item
    about = item if isinstance(item, Source) else item.level
    if isinstance(error, str):
        error = LevelError(error)
    if error.file not in (None, about.file):  # the fault lies in a legend or a tileset
        return Failure(about.name, error.cause, error.file, error.line)
    return Failure(about.name, error.cause, about.file, item.line or error.line)


def unreadable(path: str, error: OSError) -> Failure:
    return failure_of(Source(path), f"cannot be read: {(error.strerror or str(error)).lower()}")
