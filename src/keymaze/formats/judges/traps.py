"""Programmers 81304: one-way roads, reversed by every entry into a trap that they touch."""

from array import array
from collections.abc import Sequence
from typing import Any

import msgspec

from ...model.level import Doors, Goal, Level, Room, RoomGraph, Rule
from ...model.limits import MAX_COST, MAX_ROOMS
from ...model.requirements import Has, Join, Not, Requirement
from ..fields import as_integer, check_fields, described, is_list, read_list, read_number, wrong
from ..tree import Fields, error_at

FIELDS = frozenset(("n", "start", "end", "roads", "traps"))


class _Road(msgspec.Struct, array_like=True, forbid_unknown_fields=True, gc=False):
    source: int
    target: int
    time: int


class _Input(msgspec.Struct, forbid_unknown_fields=True):
    n: int
    start: int
    end: int
    roads: list[_Road]
    traps: list[int]


_DECODER = msgspec.json.Decoder(_Input)


def clean_traps(data: bytes, name: str, file: str | None) -> Level | None:
    """The level of a faultless input; otherwise None, and `read_traps` finds the fault."""
    try:
        given = _DECODER.decode(data)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None
    if data.count(b":") != len(FIELDS):  # a repeated key
        return None
    return _level(given, name, file)


def read_traps(fields: Fields, name: str, file: str | None) -> Level:
    check_fields(fields, FIELDS, "a programmers81304 input")
    for field in sorted(FIELDS - fields.keys()):
        raise error_at(fields, None, f"a programmers81304 input needs `{field}`")
    count = read_number(fields, "n", 1, MAX_ROOMS, "the number of rooms")

    def room(holder: Any, key: Any) -> int:
        number = as_integer(holder[key])
        if number is None or not 1 <= number <= count:
            cause = f"{described(holder[key])} is not a room; the rooms are 1 to {count}"
            raise error_at(holder, key, cause)
        return number

    listed, roads = read_list(fields, "roads"), []
    for index, road in enumerate(listed):
        if not is_list(road):
            raise wrong(listed, index, "a road, `[from, to, time]`")
        if len(road) != 3:
            cause = f"`roads[{index}]` has {len(road)} numbers; a road is `[from, to, time]`"
            raise error_at(listed, index, cause)
        time = read_number(road, 2, 0, MAX_COST, "a road's time")
        roads.append(_Road(room(road, 0), room(road, 1), time))
    traps = read_list(fields, "traps")
    trap_rooms = [room(traps, index) for index in range(len(traps))]
    given = _Input(count, room(fields, "start"), room(fields, "end"), roads, trap_rooms)
    level = _level(given, name, file)
    assert level is not None  # every number was checked above
    return level


def _level(given: _Input, name: str, file: str | None) -> Level | None:
    """Door i is road i. A road that touches a trap has a second, backward door after them all."""
    count, roads = given.n, given.roads
    sources = [road.source - 1 for road in roads]
    targets = [road.target - 1 for road in roads]
    costs = [road.time for road in roads]
    switches = {trap - 1: f"trap_{trap}" for trap in given.traps}
    if count > MAX_ROOMS or not (
        _within([given.start - 1, given.end - 1, *switches], count - 1)
        and _within(sources, count - 1)
        and _within(targets, count - 1)
        and _within(costs, MAX_COST)
    ):
        return None
    rules: dict[int, Rule] = {}
    touching = {door for door, spot in enumerate(sources) if spot in switches}
    touching.update([door for door, spot in enumerate(targets) if spot in switches])
    for door in sorted(touching):
        source, target = sources[door], targets[door]
        if source == target:  # reversed, a loop is the same road
            continue
        ends = tuple(Has(switches[spot]) for spot in (source, target) if spot in switches)
        reversed_: Requirement = Join("xor", ends) if len(ends) == 2 else ends[0]
        rules[door], rules[len(sources)] = Rule(needs=Not(reversed_)), Rule(needs=reversed_)
        sources.append(target)
        targets.append(source)
        costs.append(costs[door])
    doors = Doors(
        array("i", sources), array("i", targets), array("i", costs), bytes(len(costs)), rules
    )
    rooms = {spot: Room(Rule(toggles=(switch,))) for spot, switch in switches.items()}
    graph = RoomGraph([f"{number}" for number in range(1, count + 1)], rooms, doors)
    return Level(name, graph, ((given.start - 1,),), Goal((given.end - 1,)), file=file)


def _within(numbers: Sequence[int], most: int) -> bool:
    return not numbers or (min(numbers) >= 0 and max(numbers) <= most)
