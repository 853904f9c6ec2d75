"""JSON Lines, a level a line, read as they come. Only a line is held to the limit of a file."""

from collections.abc import Iterator
from io import BufferedReader, TextIOWrapper
from itertools import chain, islice

from msgspec import MsgspecError, json

from ..formats.files import check_file_size
from ..model.errors import LevelError
from ..model.limits import MAX_FILE_BYTES
from .sources import Item, Source, failure_of, unreadable


def from_file(path: str) -> Iterator[Item]:
    try:
        with open(path, "rb") as stream:
            yield from from_stream(stream, path, known=True)
    except OSError as error:
        yield unreadable(path, error)


def from_stream(stream: BufferedReader, name: str, known: bool) -> Iterator[Item]:
    """The lines of a stream; or, unless it is `known` or seen to be JSON Lines, all of it."""
    start = stream.peek(64)
    if not known and start.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1] not in (b"{", b"["):
        yield _sized(Source(name, stream.read(MAX_FILE_BYTES + 1)))
        return
    wide = start.startswith((b"\xff\xfe", b"\xfe\xff"))
    text = TextIOWrapper(stream, "utf-16" if wide else "utf-8-sig", "surrogateescape")
    try:
        lines = _lines(text, name)
        head = [*islice(lines, 1 if known else 2)]
        if not head:
            yield failure_of(Source(name), "the file is empty")
        elif known or _are_levels(head):
            yield from map(_sized, chain(head, lines))
        else:
            yield _sized(Source(name, _joined(head) + _bytes(text.read(MAX_FILE_BYTES + 1))))
    except UnicodeError:
        yield failure_of(Source(name), "the file is cut short or damaged: it is not valid UTF-16")
    finally:
        text.detach()


def _lines(text: TextIOWrapper, name: str) -> Iterator[Source]:
    number = 0
    while line := text.readline(MAX_FILE_BYTES + 1):
        number += 1
        if not line.isspace():
            yield Source(name, _bytes(line), number)
        if len(line) > MAX_FILE_BYTES:  # its end may never come
            return


def _bytes(text: str) -> bytes:
    """Bytes that were not UTF-8 come back as they were, for the reader to judge."""
    return text.encode("utf-8", "surrogateescape")


def _joined(lines: list[Source]) -> bytes:
    """The lines again, with the blank ones that stood before them."""
    data = b""
    for line in lines:
        data += b"\n" * ((line.line or 1) - 1 - data.count(b"\n")) + (line.data or b"")
    return data


def _sized(source: Source) -> Item:
    try:
        check_file_size(len(source.data or b""), source.file)
    except LevelError as error:
        return failure_of(source, error)
    return source


def _are_levels(lines: list[Source]) -> bool:
    """Whether the first of two lines is a whole level, and not the start of a longer text."""
    if len(lines) < 2 or (lines[1].data or b"").startswith((b"---", b"#")):
        return False
    try:
        first = json.decode(lines[0].data or b"")
    except (MsgspecError, RecursionError, UnicodeError):
        return False
    if isinstance(first, list):  # one row of a pasted grid is a list too, of single cells
        return any(isinstance(row, str | list) and len(row) > 1 for row in first)
    return isinstance(first, dict)
