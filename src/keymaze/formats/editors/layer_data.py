"""A tile layer's numbers, from CSV or base64, without a Python object for each cell."""

import sys
from array import array
from collections.abc import Iterator

import msgspec

from ...model.errors import LevelError
from .allowance import Allowance

_PIECE = 1 << 20
_LITTLE = sys.byteorder == "little"
_WITHOUT_FLAGS = bytes(byte & 0x0F for byte in range(256))  # Tiled's four bits for flips and turns


def from_csv(text: bytes, count: int | None = None) -> bytearray:
    """Numbers set apart by commas, as four bytes each with the lowest first."""
    text = text.strip().removesuffix(b",")
    found = text.count(b",") + 1 if text else 0
    if count is not None and found != count:
        raise _wrong_count(found, count)
    if stray := text.translate(None, b"0123456789,- \t\r\n")[:1]:
        at = text.index(stray)
        raise _not_a_number(text[text.rfind(b",", 0, at) + 1 : at + 20].partition(b",")[0])
    packed = bytearray()
    for piece in _pieces(text):
        try:
            numbers = array("I", msgspec.json.decode(b"[%b]" % piece, type=list[int]))
        except (msgspec.DecodeError, OverflowError):
            numbers = array("I", map(_tile_number, piece.split(b",")))
        if not _LITTLE:
            numbers.byteswap()
        packed += numbers
    if len(packed) != 4 * found:
        raise LevelError("its data has an empty entry")
    return packed


def _pieces(text: bytes) -> Iterator[bytes]:
    start = 0
    while start < len(text):
        stop = text.find(b",", start + _PIECE)
        stop = len(text) if stop < 0 else stop
        yield text[start:stop]
        start = stop + 1


def _tile_number(text: bytes) -> int:
    """Other tools write `007`, or a flipped tile as a negative number."""
    try:
        number = int(text)
    except ValueError:
        number = None
    if number is None or not -(2**31) <= number < 2**32:
        raise _not_a_number(text)
    return number % 2**32


def _not_a_number(text: bytes) -> LevelError:
    shown = text.strip()[:20].decode(errors="replace")
    return LevelError(f"its data holds `{shown}`, which is not a tile's number")


def from_base64(text: bytes, compression: str, count: int) -> bytearray:
    import binascii

    try:
        data = binascii.a2b_base64(text.translate(None, b" \t\r\n"), strict_mode=True)
    except binascii.Error:
        raise LevelError("its data is not valid base64") from None
    packed = _expanded(data, compression, 4 * count) if compression else bytearray(data)
    if len(packed) != 4 * count:
        raise _wrong_count(len(packed) // 4, count)
    return packed


def _expanded(data: bytes, compression: str, size: int) -> bytearray:
    import zlib

    if compression in ("zlib", "gzip"):
        expander = zlib.decompressobj(wbits=32 + zlib.MAX_WBITS)  # takes either header
        try:
            packed, whole = expander.decompress(data, size + 1), expander.eof
        except zlib.error:
            packed, whole = b"", False
    elif compression == "zstd":
        packed, whole = _from_zstd(data, size + 1)
    else:
        raise LevelError(f"unknown compression `{compression}`; Tiled has zlib, gzip and zstd")
    if len(packed) > size:
        raise LevelError(f"its {compression} data expands past the {size // 4:,} tiles of its size")
    if not whole:
        raise LevelError(f"its {compression} data is damaged or cut short")
    return bytearray(packed)


def _from_zstd(data: bytes, most: int) -> tuple[bytes, bool]:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd

    expander = zstd.ZstdDecompressor()
    try:
        return expander.decompress(data, most), expander.eof
    except zstd.ZstdError:
        return b"", False


def _wrong_count(found: int, count: int) -> LevelError:
    return LevelError(f"its data has {found:,} tiles, but its size calls for {count:,}")


def unpacked(packed: bytearray, *, flags: bool = False) -> "bytes | array[int]":
    """The numbers, as bytes if all are below 256. With `flags`, Tiled's flips are dropped."""
    if flags:
        packed[3::4] = packed[3::4].translate(_WITHOUT_FLAGS)
    if all(packed[byte::4] == bytes(len(packed) // 4) for byte in (1, 2, 3)):
        return bytes(packed[::4])
    numbers = array("I", packed)
    if not _LITTLE:
        numbers.byteswap()
    return numbers


def distinct(
    values: "bytes | bytearray | array[int]", allowance: Allowance | None = None
) -> set[int]:
    """The values that occur. Gives up as soon as there are more than the allowance has left."""
    found: set[int] = set()
    if not isinstance(values, array):
        while values:  # striking out the values seen so far is far quicker than looking at each
            found.update(values[:: 1 + len(values) // 32])
            values = values.translate(None, bytes(found))
        return found
    for start in range(0, len(values), _PIECE):
        found.update(values[start : start + _PIECE])
        if allowance is not None and len(found) > allowance.left:
            allowance.spend(len(found))
    return found
