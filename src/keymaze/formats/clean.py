"""The quick way in for faultless input, in bytes operations with no work for each cell.

Each function gives None for anything else, and then the careful readers take over.
"""

from functools import cache

import msgspec

from ..model.level import Level
from .source import Source
from .symbols import Symbols
from .tile_map import Grid, clean_grid, map_level

_SPACE = ord(" ")


def clean_levels(data: bytes, format: str | None, source: Source) -> list[Level] | None:
    first = data[:1]
    judged = None
    if first == b"{" and format in (None, "json", "programmers81304") and b'"roads"' in data:
        from .judges.traps import clean_traps

        judged = clean_traps(data, source.name, source.file)
    elif first.isdigit() and format in (None, "boj9328"):
        from .judges.boj import clean_buildings

        judged = clean_buildings(data, source.name, source.file)
    if judged is not None:
        return None if source.legend_given else judged  # an idle legend calls for a remark
    if format in (None, "text") or (format == "json" and first == b"["):
        symbols = source.symbols()
        grid = clean_map(data, symbols)
        if grid is not None:
            return [map_level(grid, symbols, source.name, source.file, source.layers())]
    return None


def clean_map(data: bytes, symbols: Symbols) -> Grid | None:
    """A rectangle of symbols, as lines or as a JSON list, with nothing to trim or to guess."""
    if symbols.stand_ins or len(symbols.tiles) > 256:
        return None
    if data.startswith(b'["'):
        if data.find(b"\n", 0, -1) >= 0:  # each row has a line, which is worth keeping
            return None
        try:
            rows = _rows_decoder().decode(data)
        except (msgspec.DecodeError, UnicodeDecodeError):
            return None
        lines = ("\n".join(rows) + "\n").encode()
        grid = clean_grid(lines, 0, len(lines), symbols, None)
        if grid is None or grid.height != len(rows):
            return None
    else:
        grid = clean_grid(data, 0, len(data), symbols, 1)
        if grid is None:
            return None
        top = data[: grid.width]
        if b" " in top or top.rstrip(b".").isalpha():  # perhaps a title, or cells set apart
            return None
    cells, width = grid.cells, grid.width
    return None if _SPACE in cells[::width] or _SPACE in cells[width - 1 :: width] else grid


@cache
def _rows_decoder() -> "msgspec.json.Decoder[list[str]]":
    return msgspec.json.Decoder(list[str])
