"""From the paths that a user names to a stream of things to read, in order."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import BufferedReader
from typing import TypeAlias, cast

from msgspec import Struct

from ..formats.files import Files
from ..model.answers import Failure
from ..model.errors import LevelError
from ..model.level import Level

STDIN = "<stdin>"
_STDIN_PATHS = ("-", "/dev/stdin")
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
        elif is_stream(path := os.fspath(given)):
            from .lines import from_stream

            with opened(path) as (name, stream):
                yield from from_stream(stream, name, format == "jsonl")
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


def is_stream(path: str) -> bool:
    """Standard input, or a shell's `<(...)`. Any other pipe might never have a writer."""
    return path in _STDIN_PATHS or (path.startswith("/dev/fd/") and os.path.exists(path))


@contextmanager
def opened(path: str) -> Iterator[tuple[str, BufferedReader]]:
    """A stream, and what messages call it."""
    if path not in _STDIN_PATHS:
        with open(path, "rb") as stream:
            yield path, stream
    elif sys.stdin is None:
        raise LevelError("standard input is closed")
    else:
        yield STDIN, cast(BufferedReader, sys.stdin.buffer)


def failure_of(item: Item, error: LevelError | str, part: str = "") -> Failure:
    """The failure of an item, or of a `part` of it such as "#2", placed as exactly as can be."""
    if isinstance(item, Failure):
        return item
    about = item if isinstance(item, Source) else item.level
    if isinstance(error, str):
        error = LevelError(error)
    if error.file not in (None, about.file):  # the fault lies in a legend or a tileset
        return Failure(about.name + part, error.cause, error.file, error.line)
    return Failure(about.name + part, error.cause, about.file, item.line or error.line)


def unreadable(path: str, error: OSError) -> Failure:
    return failure_of(Source(path), f"cannot be read: {(error.strerror or str(error)).lower()}")
