"""Text for a terminal line: users' words made harmless, and colour."""

_COLOURS = {"bold": "1", "dim": "2", "red": "1;31", "green": "1;32", "yellow": "1;33"}
# Joiners and spaces that scripts need, and that move nothing on the screen.
_HARMLESS = "\u00a0\u200c\u200d\u3000"


def plain(text: str) -> str:
    """The text with control characters, line breaks included, spelled out as in Python."""
    if text.isprintable():
        return text
    return "".join(
        char if char.isprintable() or char in _HARMLESS else ascii(char)[1:-1] for char in text
    )


def paint(text: str, style: str, colour: bool) -> str:
    return f"\x1b[{_COLOURS[style]}m{text}\x1b[0m" if colour else text
