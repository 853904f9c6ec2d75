"""Programmers 81304: one-way roads, reversed by every entry into a trap that they touch."""

from array import array
from collections.abc import Container, Iterator, Sequence
from itertools import compress
from struct import Struct as Packer
from sys import byteorder
from typing import Annotated, Any, TypeAlias

import msgspec

from ...model.level import Doors, Goal, Level, Room, RoomGraph, Rule
from ...model.limits import MAX_COST, MAX_ROOMS
from ...model.requirements import Has, Join, Not, Requirement
from ..fields import as_integer, check_fields, described, is_list, read_list, read_number, wrong
from ..tree import Fields, error_at

FIELDS = frozenset(("n", "start", "end", "roads", "traps"))
_Room: TypeAlias = Annotated[int, msgspec.Meta(ge=1, le=MAX_ROOMS)]


class _Input(msgspec.Struct, forbid_unknown_fields=True):
    n: _Room
    start: _Room
    end: _Room
    roads: msgspec.Raw
    traps: list[_Room]


class _Numerals(Sequence[str]):
    """The names "1" to "n", made when they are asked for."""

    def __init__(self, count: int) -> None:
        self.numbers = range(1, count + 1)

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, index: Any) -> Any:
        found = self.numbers[index]
        return str(found) if isinstance(found, int) else list(map(str, found))

    def __iter__(self) -> Iterator[str]:
        return map(str, self.numbers)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)


_DECODER = msgspec.json.Decoder(_Input)
_NUMBERS = msgspec.json.Decoder(list[Annotated[int, msgspec.Meta(le=MAX_COST)]])
_CHUNK = 1 << 16  # bytes of roads that are objects at one time


def clean_traps(data: bytes, name: str, file: str | None) -> list[Level] | None:
    """The level of a faultless input; otherwise None, and `read_traps` finds the fault."""
    if data.count(b":") != len(FIELDS):  # a repeated key
        return None
    try:
        given = _DECODER.decode(data)
        roads = _clean_roads(bytes(given.roads))
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None
    if roads is None or max(given.start, given.end, *given.traps) > given.n:
        return None
    ends = _spots(roads[0::3] + roads[1::3], given.n)
    if ends is None:
        return None
    columns = ends[: len(ends) // 2], ends[len(ends) // 2 :], roads[2::3]
    return [_level(given.n, given.start, given.end, given.traps, *columns, name, file)]


def _clean_roads(text: bytes) -> "array[int] | None":
    """The numbers in a list of triples of plain digits, one after the other."""
    shape = text.translate(None, b"0123456789 \t\r\n")
    if shape != b"[" + (b"[,,]," * (len(shape) // 5))[:-1] + b"]":
        return None
    flat, numbers, start = text.translate(None, b"[]") + b",", array("i"), 0
    while start < len(flat):
        end = flat.index(b",", min(start + _CHUNK, len(flat) - 1))
        chunk = _NUMBERS.decode(b"[%b]" % flat[start:end])
        numbers.frombytes(Packer(f"{len(chunk)}i").pack(*chunk))  # twice as fast as `extend`
        start = end + 1
    return numbers


def _spots(rooms: "array[int]", count: int) -> "array[int] | None":
    """Each room's number less one, if all are from 1 to `count`.

    The array is worked on as one long integer, which is ten times as fast as a loop. A number out
    of range borrows from the next, and so gets its top bit set.
    """
    ones = int.from_bytes((array("i", [1]) * len(rooms)).tobytes(), byteorder)
    spots = int.from_bytes(rooms.tobytes(), byteorder) - ones
    if (spots | ((count - 1) * ones - spots)) & (ones << 31):
        return None
    return array("i", spots.to_bytes(4 * len(rooms), byteorder))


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

    listed = read_list(fields, "roads")
    sources, targets, costs = array("i"), array("i"), array("i")
    for index, road in enumerate(listed):
        if not is_list(road):
            raise wrong(listed, index, "a road, `[from, to, time]`")
        if len(road) != 3:
            cause = f"`roads[{index}]` has {len(road)} numbers; a road is `[from, to, time]`"
            raise error_at(listed, index, cause)
        costs.append(read_number(road, 2, 0, MAX_COST, "a road's time"))
        sources.append(room(road, 0) - 1)
        targets.append(room(road, 1) - 1)
    traps = read_list(fields, "traps")
    trap_rooms = [room(traps, index) for index in range(len(traps))]
    start, end = room(fields, "start"), room(fields, "end")
    return _level(count, start, end, trap_rooms, sources, targets, costs, name, file)


def _level(
    count: int,
    start: int,
    end: int,
    traps: list[int],
    sources: "array[int]",
    targets: "array[int]",
    costs: "array[int]",
    name: str,
    file: str | None,
) -> Level:
    """Door i is road i. A road that touches a trap has a second, backward door after them all."""
    flipped = {trap - 1: Has(f"trap_{trap}") for trap in traps}
    rooms = {spot: Room(Rule(toggles=(switch.name,))) for spot, switch in flipped.items()}
    rules: dict[int, Rule] = {}
    for door in sorted({*_positions(sources, flipped), *_positions(targets, flipped)}):
        source, target = sources[door], targets[door]
        if source == target:  # reversed, a loop is the same road
            continue
        ends = tuple(flipped[spot] for spot in (source, target) if spot in flipped)
        backward: Requirement = Join("xor", ends) if len(ends) == 2 else ends[0]
        rules[door], rules[len(sources)] = Rule(needs=Not(backward)), Rule(needs=backward)
        sources.append(target)
        targets.append(source)
        costs.append(costs[door])
    graph = RoomGraph(
        _Numerals(count), rooms, Doors(sources, targets, costs, bytes(len(costs)), rules)
    )
    return Level(name, graph, ((start - 1,),), Goal((end - 1,)), file=file)


def _positions(column: "array[int]", spots: Container[int]) -> Iterator[int]:
    return compress(range(len(column)), map(spots.__contains__, column))
