"""Levels that step just off a fast path.

What is added lies where it matters, on the way to some key. A try is thrown away only if a plain
flood shows that it is not the level described, never for being hard.
"""

import json
from collections.abc import Callable
from itertools import pairwise
from random import Random

from .grids import (
    KEYS,
    Cell,
    Grid,
    braided_maze,
    cells_with,
    flood,
    keys_in_reach,
    neighbours,
    rows_of,
    way_to,
    with_tiles,
)
from .vaults import split_in_four, vault
from .workloads import Workload, loops_81

DIRECTIONS = {(-1, 0): "up", (1, 0): "down", (0, -1): "left", (0, 1): "right"}
SWITCH = {"!": {"toggles": "red"}, "+": {"needs": "red"}, "-": {"needs": "not red"}}
SMALL_KEYS = {"&": {"gives": "small_key"}, "=": {"spends": "small_key"}}
ONE_WAYS = {"8": "up", "2": "down", "4": "left", "6": "right"}  # as on a number pad


def native(grid: Grid, legend: dict[str, dict[str, str]] | None = None, **fields: object) -> str:
    used = {symbol for row in grid for symbol in row}
    entries = {symbol: entry for symbol, entry in (legend or {}).items() if symbol in used}
    return json.dumps({"map": rows_of(grid), "legend": entries, **fields}, ensure_ascii=False)


def _start(grid: Grid) -> Cell:
    return cells_with(grid, "@")[0]


def _all_keys_in_reach(grid: Grid) -> bool:
    return keys_in_reach(grid, _start(grid)) >= set(KEYS[:26])


def _corridors_in_use(grid: Grid) -> list[tuple[Cell, str]]:
    """Bare corridor cells on the shortest way to some key, each with the one-way tile for it."""
    before = flood(grid, [_start(grid)])
    symbols = {direction: symbol for symbol, direction in ONE_WAYS.items()}
    found = {}
    for key in cells_with(grid, KEYS):
        way = way_to(key, before)
        for (r0, c0), (r, c) in pairwise(way):
            if grid[r][c] == "." and len(list(neighbours(grid, (r, c)))) == 2:
                found[r, c] = symbols[DIRECTIONS[r - r0, c - c0]]
    return sorted(found.items())


def _one_way_legend() -> dict[str, dict[str, str]]:
    return {symbol: {"one_way": direction} for symbol, direction in ONE_WAYS.items()}


def many_keys(grid: Grid, count: int) -> str:
    legend = {key: {"gives": key} for key in KEYS[26:count]}
    legend |= {key.upper(): {"needs": key} for key in KEYS[26:count]}
    return native(grid, legend, goal={"needs": " and ".join(KEYS[:count])})


def switched(rng: Random, gates: str) -> str:
    """A tile that flips a switch, and gates. The switch and the first gate are a key and door."""
    grid = loops_81(rng)
    corridors, floor = [cell for cell, _ in _corridors_in_use(grid)], cells_with(grid, ".")
    while True:
        cells = [rng.choice(floor), *rng.sample(corridors, len(gates))]
        as_key = with_tiles(grid, cells[:2], KEYS[26] + KEYS[26].upper())
        if len(set(cells)) == len(cells) and _all_keys_in_reach(as_key):
            return native(with_tiles(grid, cells, "!" + gates), SWITCH)


def one_way(rng: Random, on_loop: bool) -> str:
    """On a loop the level can be won without the tile. Elsewhere there may be no way back."""
    grid = loops_81(rng)
    corridors = _corridors_in_use(grid)
    while True:
        cell, symbol = rng.choice(corridors)
        if _all_keys_in_reach(with_tiles(grid, [cell], "#")) == on_loop:
            return native(with_tiles(grid, [cell], symbol), _one_way_legend())


def copies(rng: Random, grid: Grid, keys: int, each: int) -> str:
    extra = "".join(rng.sample(KEYS[:26], keys)) * (each - 1)
    return native(with_tiles(grid, rng.sample(cells_with(grid, "."), len(extra)), extra))


def with_exit(rng: Random, grid: Grid, keys: int) -> str:
    """An exit on the floor farthest from the start, which needs some of the keys."""
    far = [(r, c) for r, c in flood(grid, [_start(grid)]) if grid[r][c] == "."][-1]
    goal = {"goal": {"needs": " and ".join(rng.sample(KEYS[:26], keys))}} if keys else {}
    return native(with_tiles(grid, [far], ">"), None, **goal)


def _halls(rng: Random) -> tuple[Grid, list[Cell]]:
    """Seven by seven halls of 8x8 tiles, joined as a small maze with loops, and their doorways."""
    plan = braided_maze(rng, 15, gaps=0.15)
    grid = [["." if r % 9 and c % 9 else "#" for c in range(64)] for r in range(64)]
    doorways = [
        (r // 2 * 9 + r % 2 * rng.randint(1, 8), c // 2 * 9 + c % 2 * rng.randint(1, 8))
        for r, c in cells_with(plan, ".")
        if (r + c) % 2
    ]
    return with_tiles(grid, doorways, "." * len(doorways)), doorways


def _maze_64(rng: Random) -> tuple[Grid, list[Cell]]:
    grid = [[*row, "#"] for row in braided_maze(rng, 63, gaps=0.02)] + [["#"] * 64]
    return grid, [(r, c) for r, c in cells_with(grid, ".") if (r + c) % 2]


def _locks_opened(grid: Grid) -> int:
    """How many locks a player opens to get to the exit, first come first served; 0 if stuck."""
    seen, todo, locks, keys, opened = {_start(grid)}, [_start(grid)], [], 0, 0
    while todo or (locks and keys > opened):
        if not todo:
            todo, opened = [locks.pop(0)], opened + 1
        for r, c in neighbours(grid, todo.pop()):
            if (r, c) not in seen:
                seen.add((r, c))
                if grid[r][c] == ">":
                    return opened
                keys += grid[r][c] == "&"
                (locks if grid[r][c] == "=" else todo).append((r, c))
    return 0


def small_keys(rng: Random, build: Callable[[Random], tuple[Grid, list[Cell]]], locks: int) -> str:
    """Ten keys that are spent. Half of the locks lie on the shortest way to a far exit."""
    while True:
        empty, doorways = build(rng)
        floor = sorted(set(cells_with(empty, ".")) - set(doorways))
        start, *keys = rng.sample(floor, 11)
        before = flood(empty, [start])
        far = list(before)[-1]
        on_the_way = sorted(set(way_to(far, before)[:-1]) & set(doorways))
        aside = sorted(set(doorways) - set(on_the_way) - {far})
        if len(on_the_way) < locks // 2 or far in keys:
            continue
        doors = rng.sample(on_the_way, locks // 2) + rng.sample(aside, locks - locks // 2)
        grid = with_tiles(empty, [start, far, *keys, *doors], "@>" + "&" * 10 + "=" * locks)
        if _locks_opened(grid) >= locks // 2:
            return native(grid, SMALL_KEYS)


def _pockets(rng: Random, grid: Grid, count: int) -> list[list[tuple[Cell, str]]]:
    """Separate dead ends, each with few keys, as the corridor cells that cut it off."""
    corridors = _corridors_in_use(grid)
    rng.shuffle(corridors)
    start, keys = _start(grid), set(cells_with(grid, KEYS))
    pockets: dict[frozenset[Cell], list[tuple[Cell, str]]] = {}
    for cell, symbol in corridors:
        lost = frozenset(keys - flood(with_tiles(grid, [cell], "#"), [start]).keys())
        if len(lost) == 1:
            pockets.setdefault(lost, []).append((cell, symbol))
            if len(ready := [cells for cells in pockets.values() if len(cells) > 1]) == count:
                return ready
    raise ValueError("this maze has too few dead ends with a key")


def behind_own_door(rng: Random) -> str:
    grid = loops_81(rng)
    [[(cell, _), *_]] = _pockets(rng, grid, 1)
    reached = flood(with_tiles(grid, [cell], "#"), [_start(grid)])
    [(r, c)] = [key for key in cells_with(grid, KEYS) if key not in reached]
    return native(with_tiles(grid, [cell], grid[r][c].upper()))


def two_pits(rng: Random) -> str:
    grid = loops_81(rng)
    cells, symbols = zip(*(pocket[0] for pocket in _pockets(rng, grid, 2)), strict=True)
    return native(with_tiles(grid, list(cells), "".join(symbols)), _one_way_legend())


def one_key_short(rng: Random) -> str:
    grid = loops_81(rng)
    grid = with_tiles(grid, [pocket[0][0] for pocket in _pockets(rng, grid, 2)], "==")
    return native(with_tiles(grid, [_near_start(rng, grid)], "&"), SMALL_KEYS)


def both_colours(rng: Random) -> str:
    grid = loops_81(rng)
    [[(first, _), (second, _), *_]] = _pockets(rng, grid, 1)
    grid = with_tiles(grid, [first, second], "+-")
    return native(with_tiles(grid, [_near_start(rng, grid)], "!"), SWITCH)


def _near_start(rng: Random, grid: Grid) -> Cell:
    """A floor cell that no added lock or gate cuts off."""
    locks = cells_with(grid, "=+-")
    reached = flood(with_tiles(grid, locks, "#" * len(locks)), [_start(grid)])
    return rng.choice([(r, c) for r, c in reached if grid[r][c] == "."][:200])


def _cliff(
    name: str, about: str, generate: Callable[[Random], str], verdict: str | None = "winnable"
) -> Workload:
    return Workload(name, about, generate, ".json", verdict=verdict)


CLIFFS = (
    _cliff("four-players", "tree-81 split in four", lambda rng: native(split_in_four(vault(rng)))),
    _cliff("tree-40-keys", "tree-81 with 40 keys", lambda rng: many_keys(vault(rng, 40), 40)),
    _cliff("loops-40-keys", "loops-81 with 40 keys", lambda rng: many_keys(loops_81(rng, 40), 40)),
    _cliff("switch", "loops-81, a switch and a gate", lambda rng: switched(rng, "+")),
    _cliff(
        "switch-2-gates",
        "loops-81, a switch, a gate for on and one for off",
        lambda rng: switched(rng, "+-"),
        None,
    ),
    _cliff("one-way", "loops-81, a one-way tile on a loop", lambda rng: one_way(rng, True)),
    _cliff("drop", "loops-81, a one-way tile off the loops", lambda rng: one_way(rng, False), None),
    _cliff("copies-1", "loops-81, 4 copies of a key", lambda rng: copies(rng, loops_81(rng), 1, 4)),
    _cliff(
        "copies-5", "loops-81, 3 copies of 5 keys", lambda rng: copies(rng, loops_81(rng), 5, 3)
    ),
    _cliff("tree-copies", "tree-81, 3 copies of 5 keys", lambda rng: copies(rng, vault(rng), 5, 3)),
    _cliff(
        "spent-halls",
        "64x64 halls, 10 spent keys, 10 locks",
        lambda rng: small_keys(rng, _halls, 10),
    ),
    _cliff(
        "spent-maze",
        "64x64 maze with loops, 10 spent keys, 14 locks",
        lambda rng: small_keys(rng, _maze_64, 14),
    ),
    _cliff("exit", "loops-81, an exit", lambda rng: with_exit(rng, loops_81(rng), 0)),
    _cliff(
        "exit-13-keys",
        "loops-81, an exit that needs 13 keys",
        lambda rng: with_exit(rng, loops_81(rng), 13),
    ),
    _cliff(
        "tree-exit",
        "tree-81, an exit that needs 13 keys",
        lambda rng: with_exit(rng, vault(rng), 13),
    ),
    _cliff("own-door", "loops-81, a key behind its own door", behind_own_door, "unwinnable"),
    _cliff("two-pits", "loops-81, two keys behind one-way drops", two_pits, "unwinnable"),
    _cliff("one-key-short", "loops-81, two locks and one spent key", one_key_short, "unwinnable"),
    _cliff("both-colours", "loops-81, a key behind on and off gates", both_colours, "unwinnable"),
)
