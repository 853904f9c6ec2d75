"""Standard output, standard error and output files."""

import os
import sys
from collections.abc import Iterable
from typing import TextIO

from ..model.errors import LevelError, located
from ..report.terminal import paint, plain


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def remark_line(kind: str, message: str, file: str | None = None, line: int | None = None) -> str:
    """A line for standard error, such as "cave.txt:3: warning: the row is short"."""
    style = {"error": "red", "warning": "yellow"}.get(kind, "bold")
    label = paint(kind, style, wants_colour(sys.stderr))
    return located(f"{label}: {plain(message)}", file and plain(file), line) + "\n"


def tell(kind: str, message: str, file: str | None = None, line: int | None = None) -> None:
    """Print an error, a warning or a note on standard error."""
    sys.stderr.write(remark_line(kind, message, file, line))


def write_atomically(path: str, data: bytes, inputs: Iterable[str | None] = ()) -> None:
    """Write the whole file or none of it, and never over one of `inputs`."""
    try:
        if os.path.exists(path):
            for other in inputs:
                if other and os.path.exists(other) and os.path.samefile(path, other):
                    raise LevelError("this file is an input; choose another for the output", path)
            if not os.path.isfile(path):  # a pipe or a device must not be replaced
                with open(path, "wb") as stream:
                    stream.write(data)
                return
        _replace(os.path.realpath(path), data)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise LevelError(f"cannot write: {(error.strerror or str(error)).lower()}", path) from None


def _replace(path: str, data: bytes) -> None:
    draft = os.path.join(os.path.dirname(path), f".keymaze-{os.urandom(6).hex()}")
    try:
        with open(draft, "xb") as stream:
            stream.write(data)
        if os.path.exists(path):
            os.chmod(draft, os.stat(path).st_mode)
        os.replace(draft, path)
    finally:
        if os.path.exists(draft):
            os.remove(draft)
