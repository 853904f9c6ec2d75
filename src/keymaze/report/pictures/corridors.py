"""The course of each passage between rooms: a straight corridor if it can be, else a curve."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from .grid import cell_of
from .passages import Passage
from .svg import xy

_BENDS = (0.0, 0.3, -0.3, 0.6, -0.6, 1.0, -1.0, 1.5, -1.5)
_LONGEST_BENT = 14  # cells; a longer passage meets some room whichever way it bends


class Course(Struct, frozen=True):
    """A cubic curve, in the units of the picture, from the middle of one room to another's."""

    passage: Passage
    controls: tuple[complex, complex, complex, complex]
    corridor: bool

    def at(self, along: float) -> complex:
        a, b, c, d = self.controls
        rest = 1 - along
        return rest**3 * a + 3 * rest * along * (rest * b + along * c) + along**3 * d

    def heading(self, along: float) -> complex:
        ahead = self.at(along + 0.01) - self.at(along - 0.01)
        return ahead / (abs(ahead) or 1)

    def path(self) -> str:
        a, b, c, d = map(xy, self.controls)
        return f"M{a}L{d}" if self.corridor else f"M{a}C{b} {c} {d}"


def courses(
    passages: Sequence[Passage], points: Mapping[int, complex], pitch: complex, box: complex
) -> Iterator[Course]:
    """`points` are the middles of rooms of size `box`, which stand about `pitch` apart."""
    return _Router(points, pitch, box).route(passages)


class _Router:
    def __init__(self, points: Mapping[int, complex], pitch: complex, box: complex) -> None:
        self.points, self.pitch, self.box = points, pitch, box
        self.rooms = {cell_of(self._in_cells(point)): spot for spot, point in points.items()}
        self.taken: set[complex] = set()  # half cells that a corridor runs over

    def _in_cells(self, point: complex) -> complex:
        point -= next(iter(self.points.values()))
        return complex(point.real / self.pitch.real, point.imag / self.pitch.imag)

    def route(self, passages: Sequence[Passage]) -> Iterator[Course]:
        bundles: dict[tuple[int, int], list[Passage]] = {}
        for passage in passages:
            low, high = sorted((passage.source, passage.target))
            bundles.setdefault((low, high), []).append(passage)
        for (low, high), bundle in sorted(bundles.items(), key=lambda pair: self._cells(*pair[0])):
            straight = low != high and len(bundle) <= 2 and self._claim(low, high)
            bend = 0.0 if straight or low == high else self._best_bend(low, high)
            for nth, passage in enumerate(bundle):
                aside = nth - (len(bundle) - 1) / 2
                if low == high:
                    controls = self._loop(low, nth)
                elif straight:
                    controls = self._straight(low, high, aside)
                else:
                    controls = self._curve(low, high, bend + 0.4 * aside)
                a, b, c, d = controls
                yield Course(passage, controls if passage.source == low else (d, c, b, a), straight)

    def _cells(self, one: int, other: int) -> float:
        return abs(self._in_cells(self.points[one]) - self._in_cells(self.points[other]))

    def _claim(self, one: int, other: int) -> bool:
        """Corridors never cross, since that would look like a junction."""
        start, end = self._in_cells(self.points[one]), self._in_cells(self.points[other])
        gap = end - start
        if abs(gap) > (6 if min(abs(gap.real), abs(gap.imag)) < 0.01 else 2.3):
            return False
        halves = max(2, round(2 * max(abs(gap.real), abs(gap.imag))))
        over = {cell_of(2 * (start + gap * nth / halves)) for nth in range(1, halves)}
        if not self.taken.isdisjoint(over) or self._hits(one, other, 0):
            return False
        self.taken |= over
        return True

    def _best_bend(self, one: int, other: int) -> float:
        if self._cells(one, other) > _LONGEST_BENT:
            return 1.0
        best, fewest = 0.0, 1000
        for bend in _BENDS[1:]:
            hits = self._hits(one, other, bend)
            if hits < fewest:
                best, fewest = bend, hits
            if not hits:
                break
        return best

    def _hits(self, one: int, other: int, bend: float) -> int:
        """How many points along this course lie on or just by another room."""
        a, b, c, d = self._curve(one, other, bend)
        samples, hits = 3 + int(4 * self._cells(one, other)), 0
        for nth in range(1, samples):
            along, rest = nth / samples, 1 - nth / samples
            point = rest**3 * a + 3 * rest * along * (rest * b + along * c) + along**3 * d
            room = self.rooms.get(cell_of(self._in_cells(point)))
            if room is not None and room not in (one, other):
                off = point - self.points[room]
                hits += (
                    abs(off.real) < self.box.real / 2 + 7 and abs(off.imag) < self.box.imag / 2 + 7
                )
        return hits

    def _straight(
        self, one: int, other: int, aside: float
    ) -> tuple[complex, complex, complex, complex]:
        start, end = self.points[one], self.points[other]
        across = (end - start) / abs(end - start) * 1j
        shift = aside * 0.55 * complex(across.real * self.box.real, across.imag * self.box.imag)
        start, end = start + shift, end + shift
        return start, (2 * start + end) / 3, (start + 2 * end) / 3, end

    def _curve(
        self, one: int, other: int, bend: float
    ) -> tuple[complex, complex, complex, complex]:
        start, end = self.points[one], self.points[other]
        across = (end - start) / abs(end - start) * 1j
        shift = bend * complex(across.real * self.pitch.real, across.imag * self.pitch.imag)
        return start, (4 * start + end) / 5 + shift, (start + 4 * end) / 5 + shift, end

    def _loop(self, spot: int, nth: int) -> tuple[complex, complex, complex, complex]:
        x, y = (-1, 1, -1, 1)[nth % 4], (-1, 1, 1, -1)[nth % 4]
        corner = self.points[spot] + complex(
            x * (self.box.real / 2 - 8), y * (self.box.imag / 2 - 8)
        )
        reach = 54 + 16 * (nth // 4)
        return corner, corner + x * reach, corner + y * reach * 1j, corner
