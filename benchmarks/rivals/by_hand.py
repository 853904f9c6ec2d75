"""Searches in plain Python, each written for one problem."""

import json
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from heapq import heappop, heappush
from math import inf

from .key_model import (
    Legs,
    Links,
    Maze,
    distances,
    legs_of,
    penalties,
    read_maze,
    spanning_tree,
)


def _fill_dead_ends(maze: Maze) -> bytearray:
    """1 for each open cell that can lie on a way between two marks."""
    is_open = bytearray(symbol != "#" for symbol in maze.cells)
    width, marks = maze.width, set(maze.marks)
    for cell in range(width, len(is_open) - width):
        while is_open[cell] and cell not in marks:
            left, right, up = is_open[cell - 1], is_open[cell + 1], is_open[cell - width]
            if left + right + up + is_open[cell + width] > 1:
                break
            is_open[cell] = 0
            cell += -1 if left else 1 if right else -width if up else width
    return is_open


def link_by_flooding(maze: Maze) -> Links:
    is_open, width = _fill_dead_ends(maze), maze.width
    mark_at = {cell: mark for mark, cell in enumerate(maze.marks)}
    links: Links = []
    for source in maze.marks:
        links.append([])
        unseen, front, distance = is_open[:], [source], 0
        unseen[source] = 0
        while front:
            distance += 1
            ahead = []
            for cell in front:
                for beside in (cell - 1, cell + 1, cell - width, cell + width):
                    if unseen[beside]:
                        unseen[beside] = 0
                        if beside in mark_at:
                            links[-1].append((mark_at[beside], distance))
                        else:
                            ahead.append(beside)
            front = ahead
    return links


def _next_keys(legs: Legs, at: int, missing: int) -> Iterator[tuple[int, int]]:
    """(key, distance). A way over a missing key is left out: going to that key first is as good."""
    for key, ways in enumerate(legs[at]):
        if missing >> key & 1:
            for leg in ways:
                if not leg.needs & missing:
                    if not leg.passes & missing:
                        yield key, leg.distance
                    break


def keys_by_layers(text: str) -> int:
    """Dynamic programming over (last key, keys missing), one more key a layer."""
    maze = read_maze(text)
    legs = legs_of(maze, link_by_flooding)
    layer = {(maze.keys, (1 << maze.keys) - 1): 0}
    for _ in range(maze.keys):
        before, layer = layer, {}
        for (at, missing), cost in before.items():
            for key, distance in _next_keys(legs, at, missing):
                state = (key, missing ^ 1 << key)
                if cost + distance < layer.get(state, inf):
                    layer[state] = cost + distance
    return min(layer.values(), default=-1)


def keys_by_a_star(text: str) -> int:
    """A* over the same states, with a spanning-tree bound and Held-Karp penalties."""
    maze = read_maze(text)
    legs, keys = legs_of(maze, link_by_flooding), range(maze.keys)
    distance = distances(legs)
    penalty = penalties(distance)
    entering = [[row[key] + penalty[key] for key in keys] for row in distance]
    weights = [[entering[a][b] + penalty[a] for b in keys] for a in keys]

    @cache
    def tree(missing: int) -> tuple[float, list[int]]:
        left = [key for key in keys if missing >> key & 1]
        own = [penalty[key] for key in left]
        return spanning_tree(weights, left) + min(own) - 2 * sum(own), left

    best: dict[tuple[int, int], int] = {}
    queue = [(0.0, 0, maze.keys, (1 << maze.keys) - 1)]
    while queue:
        _, cost, at, missing = heappop(queue)
        if not missing:
            return cost
        if cost > best.get((at, missing), inf):
            continue
        for key, length in _next_keys(legs, at, missing):
            rest, total, bound = missing ^ 1 << key, cost + length, 0.0
            if total < best.get((key, rest), inf):
                best[key, rest] = total
                if rest:
                    bound, left = tree(rest)
                    bound += min(map(entering[key].__getitem__, left))
                heappush(queue, (total + bound, total, key, rest))
    return -1


def traps_by_a_star(text: str) -> int:
    """A* over (room, traps sprung), guided by the distances if roads at traps ran both ways."""
    level = json.loads(text)
    bit = [0] * (level["n"] + 1)
    for number, room in enumerate(level["traps"]):
        bit[room] = 1 << number
    leaving: list[list[tuple[int, int, int, int]]] = [[] for _ in bit]
    arriving: list[list[tuple[int, int]]] = [[] for _ in bit]
    for source, target, time in level["roads"]:
        traps = bit[source] ^ bit[target]
        leaving[source].append((target, time, traps, 0))
        arriving[target].append((source, time))
        if traps:
            leaving[target].append((source, time, traps, 1))
            arriving[source].append((target, time))

    bound = [inf] * len(bit)
    bound[level["end"]] = 0
    nearest = [(0, level["end"])]
    while nearest:
        distance, room = heappop(nearest)
        if distance == bound[room]:
            for source, time in arriving[room]:
                if distance + time < bound[source]:
                    bound[source] = distance + time
                    heappush(nearest, (distance + time, source))

    done = set()
    queue = [(0.0, 0, level["start"], 0)]
    while queue:
        _, cost, room, sprung = heappop(queue)
        if room == level["end"]:
            return int(cost)
        if (room, sprung) not in done:
            done.add((room, sprung))
            for target, time, traps, reverse in leaving[room]:
                if (sprung & traps).bit_count() & 1 == reverse and bound[target] < inf:
                    total = cost + time
                    heappush(queue, (total + bound[target], total, target, sprung ^ bit[target]))
    return -1


def buildings(text: str) -> Iterator[tuple[bytes, int, bytes]]:
    """Each map inside a ring of floor and a ring of wall, its width, and the keys held."""
    words = iter(text.encode().split())
    for _ in range(int(next(words))):
        height, width = int(next(words)), int(next(words))
        rows = [b"." * width, *(next(words) for _ in range(height)), b"." * width]
        fence = b"*" * (width + 4)
        yield fence + b"*." + b".**.".join(rows) + b".*" + fence, width + 4, next(words).strip(b"0")


def loot_by_flooding(text: str) -> int:
    """One flood, in which each door waits for its key."""
    wall, floor, money, lower = b"*.$a"
    loot = 0
    for building, width, keys in buildings(text):
        cells, held, todo = bytearray(building), set(keys), [width + 1]
        waiting = defaultdict(list)
        for cell in todo:
            for beside in (cell - 1, cell + 1, cell - width, cell + width):
                symbol = cells[beside]
                if symbol == wall:
                    continue
                cells[beside] = wall
                if symbol == floor:
                    pass
                elif symbol == money:
                    loot += 1
                elif symbol >= lower:
                    held.add(symbol)
                    todo += waiting.pop(symbol, ())
                elif symbol + 32 not in held:
                    waiting[symbol + 32].append(beside)
                    continue
                todo.append(beside)
    return loot
