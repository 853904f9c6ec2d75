"""Readers: each turns a file, a text or some Python data into levels."""

from typing import TYPE_CHECKING, Any

from .loading import FORMATS, load, load_all, loads, read_levels
from .source import NotALevel

if TYPE_CHECKING:
    from .in_code import from_mapping, from_networkx, from_rows

__all__ = [
    "FORMATS",
    "NotALevel",
    "from_mapping",
    "from_networkx",
    "from_rows",
    "load",
    "load_all",
    "loads",
    "read_levels",
]


def __getattr__(name: str) -> Any:
    """Import the builders only when they are used, to keep a plain run quick."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from . import in_code

    globals()[name] = getattr(in_code, name)
    return globals()[name]
