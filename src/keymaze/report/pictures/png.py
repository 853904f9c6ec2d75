"""PNG, through resvg, which the `png` extra installs."""

from functools import cache
from xml.etree.ElementTree import Element

from ...model.extras import missing_extra
from .picture import as_text, new_svg
from .svg import add_text

_LONGEST_SIDE = 6000  # pixels
_SHARP_SIDE = 2800  # up to here, a picture is drawn at twice its size


def as_png(svg: Element) -> bytes:
    if not _has_fonts():
        raise OSError("a PNG needs a font for its labels; install DejaVu Sans or Liberation Sans")
    side = max(float(svg.attrib["width"]), float(svg.attrib["height"]))
    for parent in svg.findall(".//g[@class='letters tiny']/.."):
        for letters in parent.findall("g[@class='letters tiny']"):
            parent.remove(letters)  # too small to read in pixels, and slow to set
    return _render(svg, 2 if 2 * side <= _SHARP_SIDE else min(1, _LONGEST_SIDE / side))


def _render(svg: Element, zoom: float) -> bytes:
    try:
        from resvg_py import svg_to_bytes
    except ImportError:
        raise missing_extra("png", "Drawing a PNG") from None

    return bytes(svg_to_bytes(svg_string=as_text(svg), zoom=zoom, background="#fff"))


@cache
def _has_fonts() -> bool:
    """Without one of our fonts, resvg leaves text out and says nothing."""
    blank, written = new_svg(20 + 20j), new_svg(20 + 20j)
    add_text(written, "k", 10 + 10j, 16)
    return _render(blank, 1) != _render(written, 1)
