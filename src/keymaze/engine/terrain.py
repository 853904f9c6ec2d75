"""Builds a level's web, and turns hops on that web back into single moves."""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

from ..model.level import Level, RoomGraph
from ..model.play import Move
from .kernel.areas import Areas
from .kernel.corridors import Corridors
from .kernel.grid import Grid
from .kernel.meter import Meter
from .kernel.rooms import web_of_rooms

# A player and an arc, or RETURN.
Hop: TypeAlias = tuple[int, int]
RETURN = -1
_TILE_STEP = -1
_FIRST_ACTION = -2


class Terrain:
    """With `distances`, the web keeps every cheapest route; without, it keeps every place.

    With `observing`, it ignores the goal and keeps the pickups that open nothing.
    """

    def __init__(
        self, level: Level, meter: Meter, *, distances: bool, observing: bool = False
    ) -> None:
        self.level = level
        self._grid: Grid | None = None
        self._areas: Areas | None = None
        if isinstance(level.layout, RoomGraph):
            self.web = web_of_rooms(level, meter, observing)
            return
        self._grid = Grid(level, meter, observing)
        self.web = self._grid.web
        if distances:
            Corridors(self._grid)
        else:
            self._areas = Areas(self._grid)

    def last_move(self, arc: int, player: int = 0) -> tuple[int, Move]:
        """The move that ends an arc, and the spot that it is made from."""
        row = self.web.arc(arc)
        via = row["via"]
        if via <= _FIRST_ACTION:
            return row["leaves"], Move("action", player, row["enters"], _FIRST_ACTION - via)
        return row["leaves"], Move(
            "move", player, row["enters"], None if via == _TILE_STEP else via
        )

    def moves(self, entrance: int, hops: Iterable[Hop]) -> Iterator[Move]:
        starts = self.level.entrances[entrance]
        spots = list(starts)
        layout = self.level.layout
        for player, arc in hops:
            if arc == RETURN:
                spots[player] = starts[player]
                yield Move("return", player, starts[player])
                continue
            leaves, move = self.last_move(arc, player)
            if self._grid is not None:
                for spot in self._grid.walk(spots[player], leaves):
                    yield Move("move", player, spot)
            yield move
            spots[player] = move.to
            if not isinstance(layout, RoomGraph) and move.kind == "move":
                target = layout.tile(move.to).teleport
                spots[player] = move.to if target is None else target

    def count_places(self, reached: bytes) -> int:
        if self._areas is None:
            return reached.count(1)
        return sum(size for size, mark in zip(self._areas.sizes, reached, strict=True) if mark)

    def spots_outside(self, reached: bytes) -> list[int]:
        """The spots that could be stood on, but whose nodes are not marked."""
        if self._areas is None:
            return [spot for spot, mark in enumerate(reached) if not mark]
        return self._areas.spots_outside(reached)
