"""Tree-like mazes in the manner of Advent of Code 2019, day 18.

The shares follow four real inputs. Of their 26 keys, 11 to 15 have no key beyond them and 7 to 9
lie behind no door; 13 to 16 doors are in the way of some key; and a player can come to hold 780
to 8,400 sets of keys.
"""

from collections import Counter
from random import Random

from .grids import KEYS, Cell, Grid, flood, neighbours, perfect_maze, way_to, with_tiles

CENTRE = 40
HUB = [(CENTRE + down, CENTRE + right) for down in (-1, 0, 1) for right in (-1, 0, 1)]
REAL_KEYS = 26
IN_DEAD_ENDS = 14 / REAL_KEYS  # the other keys lie on the way to these
DOORS_IN_THE_WAY = 15 / REAL_KEYS  # at most; the others guard nothing
UNGUARDED = (7 / REAL_KEYS, 9 / REAL_KEYS)
KEY_SETS = range(750, 8500)

Ways = dict[Cell, list[Cell]]


def vault(rng: Random, count: int = REAL_KEYS) -> Grid:
    """A level for one player that can also be won after the split into four."""
    grid = _empty_vault(rng)
    before = flood(grid, HUB)
    ways = {cell: way_to(cell, before) for cell in before if cell not in HUB}
    dead_ends = [cell for cell in ways if len(list(neighbours(grid, cell))) == 1]
    while True:
        keys = rng.sample(dead_ends, round(IN_DEAD_ENDS * count))
        on_the_way = sorted({cell for key in keys for cell in ways[key][:-1]})
        keys += rng.sample(on_the_way, count - len(keys))
        keys.sort(key=lambda key: len(ways[key]) * rng.random())  # near keys tend to come first
        doors = _place_doors(rng, keys, ways)
        if _is_like_real(keys, doors, ways):
            letters = "".join(rng.sample(KEYS[:count], count))
            return with_tiles(grid, keys + doors, letters + letters.upper())


def split_in_four(grid: Grid) -> Grid:
    return with_tiles(grid, HUB, "@#@###@#@")


def _empty_vault(rng: Random) -> Grid:
    """Four perfect mazes that meet only in the open block around the start."""
    grid = [["#"] * (2 * CENTRE + 1) for _ in range(2 * CENTRE + 1)]
    for down in (-1, 1):
        for right in (-1, 1):
            for r, row in enumerate(perfect_maze(rng, CENTRE - 1), start=1):
                for c, tile in enumerate(row, start=1):
                    grid[CENTRE + down * r][CENTRE + right * c] = tile
    return with_tiles(grid, HUB, "....@....")


def _place_doors(rng: Random, keys: list[Cell], ways: Ways) -> list[Cell]:
    """A door for each key, never on the way to that key or an earlier one: so all can be had."""
    keys_beyond = Counter(cell for key in keys for cell in ways[key])
    aside = rng.sample([cell for cell in ways if cell not in keys_beyond], len(keys))
    in_the_way = rng.sample(range(len(keys)), round(DOORS_IN_THE_WAY * len(keys)))
    taken = set(keys)
    doors = []
    for turn, key in enumerate(keys):
        taken.update(ways[key])
        spots = [cell for cell in keys_beyond if cell not in taken]
        if turn in in_the_way and spots:
            doors += rng.choices(spots, [keys_beyond[cell] ** 2 for cell in spots])
        else:
            doors.append(aside[turn])
        taken.add(doors[-1])
    return doors


def _is_like_real(keys: list[Cell], doors: list[Cell], ways: Ways) -> bool:
    passed = [set(ways[key][:-1]) for key in keys]
    unguarded = sum(way.isdisjoint(doors) for way in passed) / len(keys)
    if not UNGUARDED[0] <= unguarded <= UNGUARDED[1]:
        return False
    if len(keys) != REAL_KEYS:  # no real input says how many sets of keys there should be
        return True
    # As a bit mask, what each key needs: the keys on its way, and those to the doors there.
    needs = [
        sum(1 << i for i in range(len(keys)) if keys[i] in way or doors[i] in way) for way in passed
    ]
    count, key_sets = 0, {0}
    while key_sets and count < KEY_SETS.stop:
        count += len(key_sets)
        key_sets = {
            held | 1 << i
            for held in key_sets
            for i, need in enumerate(needs)
            if not held >> i & 1 and not need & ~held
        }
    return count in KEY_SETS
