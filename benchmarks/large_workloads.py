"""Levels of any size with the same ten keys, made fast enough for millions of tiles."""

import json
from random import Random

KEYS = "abcdefghij"
MARKS = "".join(key + key.upper() for key in KEYS)  # each key before its door


def large_maze(rng: Random, size: int, gaps: float = 0.0) -> str:
    """A maze dug depth first, with loops if `gaps` says so. `size` is odd.

    Marks fall at even steps of the digging, so no door lies on the way to its own key, and mazes
    of every size have much the same plan.
    """
    width, floor = size + 1, ord(".")  # a row ends in a line feed
    cells = bytearray((b"#" * size + b"\n") * size)
    undug = bytearray(len(cells) + 2 * width)
    for row in range(1, size, 2):
        undug[row * width + 1 : row * width + size : 2] = b"\1" * (size // 2)
    dug, trail, steps = [width + 1], [width + 1], (1, -1, width, -width)
    undug[width + 1] = 0
    while trail:
        cell = trail.pop()
        while ways := [step for step in steps if undug[cell + 2 * step]]:
            step = ways[int(rng.random() * len(ways))]
            if len(ways) > 1:
                trail.append(cell)
            cells[cell + step] = cells[cell + 2 * step] = floor
            cell += 2 * step
            undug[cell] = 0
            dug.append(cell)
    for _ in range(int(gaps * 2 * len(dug))):
        row = rng.randrange(1, size - 1)
        cells[row * width + rng.randrange(1 + row % 2, size - 1, 2)] = floor
    for number, mark in enumerate("@" + MARKS):
        cells[dug[number * len(dug) // (len(MARKS) + 1)]] = ord(mark)
    return cells.decode()


def large_rooms(rng: Random, rooms: int) -> str:
    """A native file: a long tree of rooms with a loop to every four, in ten locked parts."""
    names = [f"r{room}" for room in range(rooms)]
    part = rooms // (len(KEYS) + 1)
    fields: dict[str, dict[str, str]] = {name: {} for name in names}
    doors = []
    for room in range(1, rooms):
        first = min(room // part, len(KEYS)) * part
        for _ in range(1 + (rng.random() < 0.25 and room != first)):
            lowest = room - part if room == first else max(first, room - 50)
            door = {"between": [names[rng.randrange(lowest, room)], names[room]]}
            lock = {"needs": KEYS[room // part - 1]} if room == first else {}
            doors.append({**door, **lock, "cost": rng.randint(1, 9)})
    for number, key in enumerate(KEYS):
        fields[names[number * part + rng.randrange(part)]]["gives"] = key
    return json.dumps({"start": names[0], "goal": names[-1], "rooms": fields, "doors": doors})
