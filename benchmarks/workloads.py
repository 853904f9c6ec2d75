"""The three founding problems at their judges' sizes and beyond. Every level can be won."""

import json
from collections.abc import Callable
from pathlib import Path
from random import Random
from string import ascii_lowercase, ascii_uppercase
from typing import Literal

from msgspec import Struct

from .grids import Grid, as_text, fenced, field, looped_maze, rows_of, scatter
from .vaults import vault

Problem = Literal["keys", "traps", "loot"]


class Workload(Struct, frozen=True):
    name: str
    about: str
    generate: Callable[[Random], str]  # the text of a file
    suffix: str = ".txt"
    instances: int = 5
    problem: Problem = "keys"
    verdict: str | None = "winnable"  # None if the generator cannot tell

    def write(self, folder: Path, seed: int) -> list[Path]:
        """The same seed always gives the same files."""
        paths = []
        for number in range(1, self.instances + 1):
            paths.append(folder / f"{self.name}-{number}{self.suffix}")
            text = self.generate(Random(f"{self.name} {seed} {number}"))
            paths[-1].write_text(text, encoding="utf-8", newline="\n")
        return paths


def small_field(rng: Random, size: int = 30, keys: int = 6) -> Grid:
    return scatter(rng, field(rng, size, walls=0.15), keys, doors=keys)


def loops_81(rng: Random, keys: int = 26) -> Grid:
    return looped_maze(rng, 81, gaps=0.02, keys=keys, doors=keys)


def trap_graph(rng: Random, rooms: int, traps: int, lane: int = 60) -> str:
    """Three roads a room. The end lies down a long, slow lane, so Dijkstra sees all else first."""
    core = rooms - lane
    ring = rng.sample(range(1, core + 1), core)
    roads = [(ring[i - 1], ring[i], rng.randint(1, 100)) for i in range(core)]
    roads += [(room, room + 1, 3000) for room in range(core, rooms)]
    while len(roads) < 3 * rooms:
        source, target = rng.sample(range(1, core + 1), 2)
        roads.append((source, target, rng.randint(1, 100)))
    rng.shuffle(roads)
    trap_rooms = rng.sample(range(2, core), traps)
    level = {"n": rooms, "start": 1, "end": rooms, "roads": roads, "traps": trap_rooms}
    return json.dumps(level) + "\n"


def _building(grid: Grid, keys_held: str) -> str:
    return f"{len(grid)} {len(grid[0])}\n{as_text(grid)}{keys_held or 0}\n"


def random_buildings(rng: Random, count: int, size: int) -> str:
    """Many maps of scattered walls, doors, keys and loot, with up to three keys held."""
    shares = {"*": 0.3, ".": 0.57, "$": 0.026}
    shares |= dict.fromkeys(ascii_uppercase, 0.1 / 26) | dict.fromkeys(ascii_lowercase, 0.004 / 26)
    tiles, weights = list(shares), list(shares.values())
    text = f"{count}\n"
    for _ in range(count):
        grid = [rng.choices(tiles, weights, k=size) for _ in range(size)]
        text += _building(grid, "".join(rng.sample(ascii_lowercase, rng.randrange(4))))
    return text


def tower(rng: Random, size: int) -> str:
    """27 storeys, entered from below. The key to each lies at the far end of the one beneath."""
    inside = [["*", *rng.choices("*$.", (15, 1, 84), k=size - 2), "*"] for _ in range(size - 2)]
    grid = [["*"] * size, *inside, ["*"] * size]
    grid[-1][1] = "."
    height = (size - 1) // 27
    for storey in range(27):
        ground = size - 2 - storey * height
        ceiling = ground + 1 - height
        grid[ground][1:-1] = "." * (size - 2)
        for r in range(ceiling + 1, ground):
            grid[r][1] = "."
        if storey < 26:
            grid[ground][-2] = ascii_lowercase[storey]
            grid[ceiling] = ["*", ascii_uppercase[storey], *"*" * (size - 2)]
    return "1\n" + _building(grid, "")


WORKLOADS = (
    Workload(
        "keys-30",
        "30x30 open ground, 6 keys and doors",
        lambda rng: json.dumps(rows_of(small_field(rng))) + "\n",
        ".json",
    ),
    Workload("tree-81", "81x81 tree-like maze, 26 keys and doors", lambda rng: as_text(vault(rng))),
    Workload(
        "loops-81", "81x81 maze with loops, 26 keys and doors", lambda rng: as_text(loops_81(rng))
    ),
    Workload(
        "open-101",
        "101x101 open ground, 26 keys, 4 doors",
        lambda rng: as_text(scatter(rng, fenced(field(rng, 99, walls=0.10)), keys=26, doors=4)),
    ),
    Workload(
        "braid-101",
        "101x101 maze with many loops, 26 keys, 4 doors",
        lambda rng: as_text(looped_maze(rng, 101, gaps=0.10, keys=26, doors=4)),
    ),
    Workload(
        "braid-501",
        "501x501 maze with loops, 16 keys and doors",
        lambda rng: as_text(looped_maze(rng, 501, gaps=0.05, keys=16, doors=16)),
        instances=1,
    ),
    Workload(
        "traps-1k",
        "1,000 rooms, 3,000 roads, 10 traps",
        lambda rng: trap_graph(rng, 1_000, traps=10),
        ".json",
        problem="traps",
    ),
    Workload(
        "traps-10k",
        "10,000 rooms, 30,000 roads, 14 traps",
        lambda rng: trap_graph(rng, 10_000, traps=14),
        ".json",
        instances=1,
        problem="traps",
    ),
    Workload(
        "loot-100x100",
        "100 buildings of 100x100, entered from outside",
        lambda rng: random_buildings(rng, 100, size=100),
        instances=1,
        problem="loot",
    ),
    Workload(
        "loot-1000",
        "one building of 1,000x1,000 with 27 locked storeys",
        lambda rng: tower(rng, 1000),
        instances=1,
        problem="loot",
    ),
)
