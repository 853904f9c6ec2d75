"""JSON to a tree. Numbers stay the text written, and a repeated key is an error."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ..model.errors import LevelError
from ..model.limits import MAX_NESTING
from ..model.requirement_text import composed
from .tree import LinedDict, LinedList, repeated_key

_TOKEN = r'"(?:[^"\\]++|\\.)*+"|[\n\[\]{}]|[^\s"\[\]{},:]++'
_WORDS = {"true": True, "false": False, "null": None}
_TOO_DEEP = f"the file is nested more than {MAX_NESTING} deep, which is the limit"


class NotJSON(LevelError):
    """A fault of syntax: the text may be in some other format."""


class _Repeated(Exception):
    pass


def _mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    built = dict(pairs)
    if len(built) < len(pairs):
        raise _Repeated
    return built


_DECODER = json.JSONDecoder(
    object_pairs_hook=_mapping, parse_int=str, parse_float=str, parse_constant=str
)


def json_values(text: str) -> Iterator[tuple[Any, int, str]]:
    """Each value of a JSON or JSON Lines text, without lines inside; its line; and its text."""
    blank = re.compile(r"\s*+")
    end, counted, line = 0, 0, 1
    while (start := blank.match(text, end).end()) < len(text):  # type: ignore[union-attr]
        line += text.count("\n", counted, start)
        counted = start
        try:
            value, end = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise _syntax_error(error) from None
        except RecursionError:
            raise LevelError(_TOO_DEEP, line=line) from None
        except _Repeated:
            lined_json(text[start:], None, line)  # which finds the line
            raise LevelError("a key is repeated", line=line) from None
        yield value, line, text[start:end]


def _syntax_error(error: json.JSONDecodeError) -> LevelError:
    rest = error.doc[error.pos :].strip()
    before = error.doc[: error.pos].rstrip()[-1:]
    if not rest or error.msg.startswith("Unterminated"):
        cause = "it ends too soon; is the file cut short?"
    elif rest[0] in "]}" and before == ",":
        cause = f"JSON allows no comma before `{rest[0]}`"
    elif rest.startswith(("//", "/*", "#")):
        cause = "JSON allows no comments"
    else:
        cause = f"{error.msg[0].lower()}{error.msg[1:].removesuffix(' at')} at column {error.colno}"
    line = min(error.lineno, error.doc.rstrip().count("\n") + 1)
    return NotJSON(f"not valid JSON: {cause}", line=line)


def lined_json(text: str, file: str | None, line: int) -> Any:
    """The tree, with lines, of a value that `json_values` has accepted."""
    top = LinedList(file, line)
    holder: LinedDict | LinedList = top
    outer: list[LinedDict | LinedList] = []
    key: str | None = None
    for match in re.finditer(_TOKEN, text):
        token = match[0]
        first = token[0]
        value: Any
        if first == "\n":
            line += 1
            continue
        if first == '"':
            value = json.loads(token) if "\\" in token else token[1:-1]
        elif first in "]}":
            holder = outer.pop()
            if not outer:
                break
            continue
        elif first in "[{":
            value = LinedList(file, line) if first == "[" else LinedDict(file, line)
        else:
            value = _WORDS.get(token, token)
        if isinstance(holder, LinedList):
            holder.append(value)
            holder.lines.append(line)
        elif key is None:
            key = composed(value)
            if key in holder:
                raise repeated_key(key, holder.lines[key], line)
            holder.lines[key] = line
        else:
            holder[key], key = value, None
        if first in "[{":
            outer.append(holder)
            holder = value
            if len(outer) > MAX_NESTING:
                raise LevelError(_TOO_DEEP, line=line)
    return top[0]
