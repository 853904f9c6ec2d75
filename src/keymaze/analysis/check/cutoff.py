"""Why the regions have no path to a place at all.

Regions leave out every move whose requirement can never hold, and every place that cannot be
entered, so this looks at the level itself.
"""

from collections import deque
from collections.abc import Collection, Iterator, Sequence

from msgspec import Struct

from ...model.budget import Budget
from ...model.level import Level, RoomGraph, Rule
from ...model.play import Move, course
from .outlook import Bounds, can_be


class Shut(Struct, frozen=True):
    """A move whose requirement can never hold."""

    source: int
    move: Move
    rule: Rule


def shut_on_the_way(
    level: Level, starts: Sequence[int], ends: Collection[int], bounds: Bounds, budget: Budget
) -> Shut | None:
    """The first such move on a path that has the fewest of them."""
    queue: deque[tuple[int, Shut | None]] = deque((spot, None) for spot in starts)
    later: deque[tuple[int, Shut | None]] = deque()
    seen: set[int] = set()
    while queue or later:
        if not queue:
            queue, later = later, queue
        spot, first = queue.popleft()
        if spot in ends:
            return first
        if spot in seen:
            continue
        seen.add(spot)
        if len(seen) % 512 == 0:
            budget.poll()
        for move in _moves_from(level, spot):
            passage, end, _ = course(level, move)
            rule = next((rule for rule, _ in passage if is_shut(rule, bounds)), None)
            if end not in seen:
                if rule is None:
                    queue.append((end, first))
                else:
                    later.append((end, first or Shut(spot, move, rule)))
    return None


def is_shut(rule: Rule, bounds: Bounds) -> bool:
    return rule.needs is not None and not can_be(rule.needs, True, bounds)


def wrong_way_door(level: Level, starts: Sequence[int], ends: Collection[int]) -> int | None:
    """A one-way door that, if it were two-way, would join the starts to one of the ends."""
    layout = level.layout
    if not isinstance(layout, RoomGraph):
        return None
    doors = layout.doors
    reached, queue = set(starts), list(starts)
    for spot in queue:  # the list grows meanwhile
        fresh = {to for _, to in layout.doors_from(spot)} - reached
        reached |= fresh
        queue += fresh
    into: dict[int, list[int]] = {}
    for source, target, two_way in zip(doors.sources, doors.targets, doors.two_way, strict=True):
        into.setdefault(target, []).append(source)
        if two_way:
            into.setdefault(source, []).append(target)
    leading, queue = set(ends), list(ends)
    for spot in queue:
        for door, to in layout.doors_from(spot):
            if to in reached and spot not in reached:
                return door
        fresh = set(into.get(spot, ())) - leading
        leading |= fresh
        queue += sorted(fresh)
    return None


def _moves_from(level: Level, spot: int) -> Iterator[Move]:
    layout = level.layout
    if isinstance(layout, RoomGraph):
        yield from (Move("move", 0, to, door) for door, to in layout.doors_from(spot))
        return
    for direction, to in layout.steps_from(spot):
        tile = layout.tile(to)
        if not tile.wall and tile.one_way in (None, direction):
            yield Move("move", 0, to)
