"""The sphere in which each place opens up, for shading.

`reach` says exactly which places some play stands on, but lists only pickups by sphere. This
spreads over those places with the pickups of one sphere after another, and gives every rule the
benefit of the doubt. Like the spheres themselves, it is a reading aid.
"""

from collections.abc import Callable, Hashable, Iterable

from ...model.frozen import stream
from ...model.level import Level, RoomGraph, Rule, TileMap
from ...model.requirements import COMPARE, Has, Not, Requirement, tests_in
from ...model.results import ReachResult
from .trail import spot_of

LAST_SPHERE = 250  # later ones share its shade, so that a spot takes a byte
_PLAIN, _SPECIAL = 255, 254  # places that the flood has yet to enter


def spheres_of(level: Level, reached: ReachResult | None) -> bytes | None:
    """For each spot its sphere, from 1, or 0 if no play stands there. None if that is unknown."""
    if reached is None or reached.verdict != "complete":
        return None
    layout = level.layout
    flood = _MapFlood(level, layout) if isinstance(layout, TileMap) else _RoomFlood(level, layout)
    for place in stream(reached.unreached_places):
        flood.marks[spot_of(layout, place)] = 0
    flood.spread()
    for pickups in stream(reached.spheres):
        flood.sphere = min(flood.sphere + 1, LAST_SPHERE)
        for pickup in stream(pickups):
            for name, count in pickup.gives.items():
                flood.widen(name, flood.most.get(name, 0) + count)
        flood.spread()
    return bytes(flood.marks).translate(bytes([*range(_SPECIAL), flood.sphere, flood.sphere]))


class _Flood:
    """A *way* is a door or a kind of tile. Once a way is open, it stays open."""

    def __init__(self, level: Level, marks: bytearray) -> None:
        self.marks = marks
        self.sphere = 1
        self.most = dict(level.inventory)
        self.least = {name: 1 for name in level.switches() if level.inventory.get(name)}
        self.fresh = list({spot for entrance in level.entrances for spot in entrance})
        for spot in self.fresh:
            marks[spot] = 1
        self._open: set[Hashable] = set()
        self._waiting: dict[Hashable, tuple[list[Rule], list[int]]] = {}
        self._watchers: dict[str, set[Hashable]] = {}
        self._changed: set[str] = set()

    def widen(self, name: str, count: int) -> None:
        """Note that `name` can stand at `count`."""
        if not self.least.get(name, 0) <= count <= self.most.get(name, 0):
            self.least[name] = min(count, self.least.get(name, 0))
            self.most[name] = max(count, self.most.get(name, 0))
            self._changed.add(name)

    def spread(self) -> None:
        while self.fresh or self._changed:
            fresh, self.fresh = self.fresh, []
            self._go_on(fresh)
            changed, self._changed = self._changed, set()
            for way in {way for name in changed for way in self._watchers.get(name, ())}:
                if way in self._waiting and self._opens(way, self._waiting[way][0]):
                    for spot in self._waiting.pop(way)[1]:
                        self._enter(spot)

    def knock(self, way: Hashable, rules: Callable[[], Iterable[Rule]], spot: int | None) -> None:
        """Enter `spot` now, or when the way opens."""
        if way not in self._open and way not in self._waiting:
            passed = list(rules())
            if not self._opens(way, passed):
                self._waiting[way] = passed, []
                for rule in passed:
                    for name in [t.name for t in tests_in(rule.needs)] + list(dict(rule.spends)):
                        self._watchers.setdefault(name, set()).add(way)
        if spot is not None and way in self._open:
            self._enter(spot)
        elif spot is not None:
            self._waiting[way][1].append(spot)

    def _go_on(self, fresh: list[int]) -> None:
        raise NotImplementedError

    def _enter(self, spot: int) -> None:
        if self.marks[spot] >= _SPECIAL:
            self.marks[spot] = self.sphere
            self.fresh.append(spot)

    def _opens(self, way: Hashable, rules: list[Rule]) -> bool:
        for rule in rules:
            if rule.needs is not None and True not in self._truths(rule.needs):
                return False
            if any(self.most.get(name, 0) < count for name, count in rule.spends):
                return False
            for name in (*rule.sets, *rule.toggles):
                self.widen(name, 1)
            for name in (*rule.clears, *rule.toggles):
                self.widen(name, 0)
        self._open.add(way)
        return True

    def _truths(self, requirement: Requirement) -> set[bool]:
        if isinstance(requirement, Has):
            least, most = self.least.get(requirement.name, 0), self.most.get(requirement.name, 0)
            counts = least, most, min(max(requirement.number, least), most)
            return {COMPARE[requirement.comparison](n, requirement.number) for n in counts}
        if isinstance(requirement, Not):
            return {not truth for truth in self._truths(requirement.part)}
        join = {"and": bool.__and__, "or": bool.__or__, "xor": bool.__xor__}[requirement.joiner]
        truths = {requirement.joiner == "and"}
        for part in map(self._truths, requirement.parts):
            truths = {bool(join(one, other)) for one in truths for other in part}
        return truths


class _RoomFlood(_Flood):
    def __init__(self, level: Level, layout: RoomGraph) -> None:
        super().__init__(level, bytearray([_PLAIN]) * layout.size)
        self.layout = layout

    def _go_on(self, fresh: list[int]) -> None:
        layout = self.layout
        for spot in fresh:
            for nth, action in enumerate(layout.actions_at(spot)):
                self.knock(("action", spot, nth), [action.rule].copy, None)
            for door, behind in layout.doors_from(spot):
                own = layout.doors.rules.get(door)
                rules = [*([own] if own else []), *layout.rules_at(behind)]
                self.knock((door, behind), rules.copy, behind)


class _MapFlood(_Flood):
    def __init__(self, level: Level, layout: TileMap) -> None:
        table = [
            0 if tile.wall
            else _SPECIAL if tile.rules or tile.one_way or tile.teleport is not None
            else _PLAIN
            for tile in layout.tiles
        ]  # fmt: skip
        marks = bytearray(by_kind(layout, table))
        super().__init__(level, marks + bytes([_PLAIN] * layout.has_outside))
        self.layout = layout
        self._acting = any(layout.tiles[kind].actions for kind in layout.kinds_used())

    def _go_on(self, fresh: list[int]) -> None:
        layout, marks, sphere = self.layout, self.marks, self.sphere
        width, last_row = layout.width, layout.outside - layout.width
        for spot in fresh:
            if width <= spot < last_row and 0 < spot % width < width - 1:
                for near in spot - 1, spot + 1, spot - width, spot + width:
                    mark = marks[near]
                    if mark == _PLAIN:
                        marks[near] = sphere
                        fresh.append(near)
                    elif mark == _SPECIAL:
                        self._step(spot, near)
            else:
                for near in {near for _, near in layout.steps_from(spot)}:
                    if marks[near] >= _SPECIAL:
                        self._step(spot, near)
        if self._acting:
            for kind in {layout.cells[spot] for spot in fresh if spot != layout.outside}:
                for nth, action in enumerate(layout.tiles[kind].actions):
                    self.knock((kind, nth), [action.rule].copy, None)

    def _step(self, spot: int, near: int) -> None:
        layout = self.layout
        tile = layout.tile(near)
        if tile.one_way and (tile.one_way, near) not in layout.steps_from(spot):
            return
        if near == layout.outside:
            self._enter(near)
        elif tile.teleport is None:
            self.knock(layout.cells[near], lambda: tile.rules, near)
        else:
            beyond = layout.rules_at(tile.teleport)
            self.knock(layout.cells[near], lambda: (*tile.rules, *beyond), tile.teleport)


def by_kind(layout: TileMap, table: list[int]) -> bytes:
    """A byte for each cell: the entry of its kind of tile."""
    if isinstance(layout.cells, bytes):
        return layout.cells.translate(bytes(table[:256]).ljust(256, b"\0"))
    return bytes(map(table.__getitem__, layout.cells))
