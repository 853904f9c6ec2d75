"""The quick way in for faultless input, in bytes operations with no work for each cell.

Each function gives None for anything else, and then the careful readers take over.
"""

from functools import cache

import msgspec

from ..model.level import Level
from .source import Source
from .symbols import Symbols
from .tile_map import Grid, clean_grid, map_level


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
    """A rectangle of symbols, as lines or as a JSON list. Spaces always call for care."""
    if symbols.stand_ins or len(symbols.tiles) > 256:
        return None
    if data.startswith(b'["'):
        if data.find(b"\n", 0, -1) >= 0:
            return None
        try:
            rows = _rows_decoder().decode(data)
        except (msgspec.DecodeError, UnicodeDecodeError):
            return None
        data = ("\n".join(rows) + "\n").encode()
        grid = clean_grid(data, 0, len(data), symbols, None)
        return grid if grid and grid.height == len(rows) and b" " not in data else None
    if b" " in data:
        return None
    grid = clean_grid(data, 0, len(data), symbols, 1)
    if grid is not None and data[: grid.width].rstrip(b".").isalpha():
        return None  # perhaps a title
    return grid


@cache
def _rows_decoder() -> "msgspec.json.Decoder[list[str]]":
    return msgspec.json.Decoder(list[str])
