"""The key-to-key model of a maze, and a lower bound on it, which all the rivals share."""

import json
from collections.abc import Callable, Sequence
from heapq import heappop, heappush
from math import inf

from msgspec import Struct

Links = list[list[tuple[int, int]]]  # for each mark: (mark, distance) with no mark between them
Matrix = Sequence[Sequence[float]]


class Maze(Struct):
    cells: str  # in reading order, with a wall all round
    width: int
    marks: list[int]  # the cells of the keys, then the start, then the doors
    keys: int


class Leg(Struct, frozen=True):
    """A way to a key, with as bit masks the keys that its doors need and that it passes over."""

    distance: int
    needs: int
    passes: int


Legs = list[list[list[Leg]]]  # from a key or the start, to a key: all that are worth taking


def read_maze(text: str) -> Maze:
    rows = json.loads(text) if text.startswith("[") else text.split()
    width = len(rows[0]) + 1
    cells = "#" * (width + 1) + "#".join(rows) + "#" * (width + 1)
    keys = sorted(filter(str.islower, set(cells)))
    doors = [key.upper() for key in keys if key.upper() in cells]
    return Maze(cells, width, [cells.index(mark) for mark in (*keys, "@", *doors)], len(keys))


def legs_of(maze: Maze, link: Callable[[Maze], Links]) -> Legs:
    """Every way between two keys but those for which another is as short and needs no more."""
    links, keys = link(maze), maze.keys
    bit = {maze.cells[cell].upper(): 1 << key for key, cell in enumerate(maze.marks[:keys])}
    lock = [bit.get(maze.cells[cell], 0) for cell in maze.marks]
    legs = []
    for source in range(keys + 1):
        kept: list[list[Leg]] = [[] for _ in links]
        own = 1 << source if source < keys else 0
        queue = [(0, 0, 0, source)]
        while queue:
            distance, needs, passes, mark = heappop(queue)
            if any(not leg.needs & ~needs for leg in kept[mark]):
                continue
            kept[mark].append(Leg(distance, needs, passes))
            if mark < keys:
                passes |= 1 << mark
            for beyond, length in links[mark]:
                then = (needs | lock[beyond]) & ~own
                if not kept[beyond] or kept[beyond][-1].needs & ~then:
                    heappush(queue, (distance + length, then, passes, beyond))
        legs.append([[leg for leg in kept[key] if not leg.needs >> key & 1] for key in range(keys)])
    return legs


def distances(legs: Legs) -> list[list[int]]:
    """With every door open. Between two keys it is the same both ways."""
    keys = range(len(legs) - 1)
    one_way = [[ways[0].distance if ways else 10**6 for ways in row] for row in legs]
    return [*([min(one_way[a][b], one_way[b][a]) for b in keys] for a in keys), one_way[-1]]


def spanning_tree(weights: Matrix, nodes: list[int]) -> float:
    total, rest = 0.0, nodes[1:]
    nearest = [weights[nodes[0]][node] for node in rest]
    while rest:
        at = nearest.index(min(nearest))
        total += nearest.pop(at)
        row = weights[rest.pop(at)]
        nearest = [old if old < row[node] else row[node] for old, node in zip(nearest, rest)]  # noqa: B905
    return total


def penalties(distance: list[list[int]], rounds: int = 60) -> list[int]:
    """Held and Karp's penalties, which make the spanning tree of the keys more like a path."""
    keys = range(len(distance) - 1)
    penalty = [0.0] * len(keys)
    best, best_penalty = -inf, penalty
    step = sum(min(distance[a][b] for b in keys if b != a) for a in keys) / len(keys) / 2
    for _ in range(rounds):
        first = min(keys, key=lambda key: distance[-1][key] + penalty[key])
        last = min(keys, key=penalty.__getitem__)
        degree = [(key == first) + (key == last) for key in keys]
        bound = distance[-1][first] + penalty[first] + penalty[last] - 2 * sum(penalty)
        offers = {key: (distance[0][key] + penalty[0] + penalty[key], 0) for key in keys[1:]}
        while offers:
            key = min(offers, key=offers.__getitem__)
            weight, parent = offers.pop(key)
            bound += weight
            degree[key] += 1
            degree[parent] += 1
            for other, (old, _) in offers.items():
                if (new := distance[key][other] + penalty[key] + penalty[other]) < old:
                    offers[other] = (new, key)
        if bound > best:
            best, best_penalty = bound, penalty
        penalty = [old + step * (links - 2) for old, links in zip(penalty, degree, strict=True)]
        step *= 0.94
    return [round(value - min(best_penalty)) for value in best_penalty]
