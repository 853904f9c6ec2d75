"""Programmers 81304: one-way roads, reversed by every entry into a trap that they touch."""

from array import array
from struct import Struct as Packer
from typing import Annotated, Any, TypeAlias

import msgspec

from ...model.level import Doors, Goal, Level, Room, RoomGraph, Rule
from ...model.limits import MAX_COST, MAX_ROOMS
from ...model.requirements import Has, Join, Not, Requirement
from ..fields import as_integer, check_fields, described, is_list, read_list, read_number, wrong
from ..tree import Fields, error_at

FIELDS = frozenset(("n", "start", "end", "roads", "traps"))
_Room: TypeAlias = Annotated[int, msgspec.Meta(ge=1, le=MAX_ROOMS)]


class _Road(msgspec.Struct, array_like=True, forbid_unknown_fields=True, gc=False):
    source: _Room
    target: _Room
    time: Annotated[int, msgspec.Meta(ge=0, le=MAX_COST)]


class _Input(msgspec.Struct, forbid_unknown_fields=True):
    n: _Room
    start: _Room
    end: _Room
    roads: list[_Road]
    traps: list[_Room]


_DECODER = msgspec.json.Decoder(_Input)


def clean_traps(data: bytes, name: str, file: str | None) -> list[Level] | None:
    """The level of a faultless input; otherwise None, and `read_traps` finds the fault."""
    if data.count(b":") != len(FIELDS):  # a repeated key
        return None
    try:
        return [_level(_DECODER.decode(data), name, file)]
    except (msgspec.DecodeError, UnicodeDecodeError, IndexError):
        return None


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
    return _level(given, name, file)


def _level(given: _Input, name: str, file: str | None) -> Level:
    """Door i is road i. A road that touches a trap has a second, backward door after them all.

    Raises `IndexError` for a room past the last.
    """
    roads, spots = given.roads, list(range(-1, given.n))
    sources = [spots[road.source] for road in roads]
    targets = [spots[road.target] for road in roads]
    costs = [road.time for road in roads]
    flipped: list[Has | None] = [None] * (given.n + 1)  # by the room's number
    rooms = {}
    for trap in given.traps:
        flipped[trap] = Has(f"trap_{trap}")
        rooms[spots[trap]] = Room(Rule(toggles=(f"trap_{trap}",)))
    rules: dict[int, Rule] = {}
    for door in [
        at for at, road in enumerate(roads) if flipped[road.source] or flipped[road.target]
    ]:
        road = roads[door]
        if road.source == road.target:  # reversed, a loop is the same road
            continue
        ends = tuple(filter(None, (flipped[road.source], flipped[road.target])))
        backward: Requirement = Join("xor", ends) if len(ends) == 2 else ends[0]
        rules[door], rules[len(sources)] = Rule(needs=Not(backward)), Rule(needs=backward)
        sources.append(targets[door])
        targets.append(sources[door])
        costs.append(road.time)
    doors = Doors(_column(sources), _column(targets), _column(costs), bytes(len(costs)), rules)
    graph = RoomGraph([f"{number}" for number in range(1, given.n + 1)], rooms, doors)
    return Level(name, graph, ((spots[given.start],),), Goal((spots[given.end],)), file=file)


def _column(numbers: list[int]) -> "array[int]":
    return array("i", Packer(f"{len(numbers)}i").pack(*numbers))  # twice as fast as from a list
