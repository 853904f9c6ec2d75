"""How levels and results draw themselves in a notebook. The model may not import the pictures."""

from collections.abc import Callable

# Set when keymaze is imported.
painter: Callable[[object], str | None] | None = None


def svg_of(thing: object) -> str | None:
    return None if painter is None else painter(thing)
