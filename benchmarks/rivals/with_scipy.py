"""SciPy's compiled graph routines, on graphs that NumPy expands only as far as is needed."""

import json

import numpy as np
from scipy import ndimage
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, dijkstra

from .by_hand import buildings
from .key_model import Links, Maze, legs_of, read_maze

MAX_EDGES = 40_000_000  # a few gigabytes


def _graph(
    sources: list[np.ndarray], targets: list[np.ndarray], lengths: list[np.ndarray], size: int
) -> csr_array:
    ends = (np.concatenate(sources), np.concatenate(targets))
    return csr_array((np.concatenate(lengths).astype(float), ends), shape=(size, size))


def link_by_csgraph(maze: Maze) -> Links:
    """A way ends at a mark, so each mark has a second node from which ways begin."""
    is_open = np.frombuffer(maze.cells.encode(), np.uint8) != ord("#")
    node, count = np.cumsum(is_open) - 1, int(is_open.sum())
    cells, marks = np.flatnonzero(is_open), np.array(maze.marks)
    leaves_from = node.copy()
    leaves_from[marks] = count + np.arange(len(marks))
    steps = [(cells[is_open[cells + step]], step) for step in (-1, 1, -maze.width, maze.width)]
    graph = _graph(
        [leaves_from[able] for able, _ in steps],
        [node[able + step] for able, step in steps],
        [np.ones(len(able)) for able, _ in steps],
        count + len(marks),
    )
    found = dijkstra(graph, indices=leaves_from[marks])[:, node[marks]].tolist()
    return [[(mark, int(far)) for mark, far in enumerate(row) if far < np.inf] for row in found]


def keys_expanded(text: str) -> int:
    """Dijkstra on (last key, keys missing), with only the states that a player can come to."""
    maze = read_maze(text)
    legs, keys = legs_of(maze, link_by_csgraph), maze.keys
    states = np.array([keys << keys | (1 << keys) - 1])  # the last key, above the mask
    sources, targets, lengths = [], [], []
    first = edges = 0
    for _ in range(keys):
        reached = []
        starts = np.searchsorted(states, np.arange(keys + 2) << keys)
        for at in np.flatnonzero(np.diff(starts)):
            ways = [(key, leg) for key in range(keys) for leg in legs[at][key] if key != at]
            if not ways:
                continue
            key, needs, passes, length = np.array(
                [(key, leg.needs, leg.passes, leg.distance) for key, leg in ways]
            ).T
            missing = states[starts[at] : starts[at + 1]] & (1 << keys) - 1
            state, way = np.nonzero(missing[:, None] & (needs | 1 << key) == 1 << key)
            # Of the open ways to a key the first is the shortest. Over a missing key it is idle.
            keep = np.diff(state * keys + key[way], prepend=-1) != 0
            keep &= missing[state] & passes[way] == 0
            state, way = state[keep], way[keep]
            sources.append(first + starts[at] + state)
            lengths.append(length[way])
            reached.append(key[way] << keys | missing[state] ^ 1 << key[way])
            if (edges := edges + len(way)) > MAX_EDGES:
                raise MemoryError
        first += len(states)
        states, numbers = np.unique(np.concatenate(reached), return_inverse=True)
        targets.append(first + numbers)
    graph = _graph(sources, targets, lengths, first + len(states))
    return int(dijkstra(graph, indices=0)[first:].min())


def traps_expanded(text: str) -> int:
    """Dijkstra from trap to trap, then on (trap, traps sprung)."""
    level = json.loads(text)
    rooms, traps = level["n"] + 1, len(level["traps"])
    source, target, time = np.array(level["roads"]).T
    trap = np.full(rooms, -1)
    trap[level["traps"]] = np.arange(traps)

    def port(room: np.ndarray, leaving: int, sprung: int) -> np.ndarray:
        """A trap is four nodes: arriving or leaving, while it is sprung or not."""
        return np.where(trap[room] < 0, room, rooms + 4 * trap[room] + 2 * leaving + sprung)

    pieces = []
    for one, other in ((0, 0), (0, 1), (1, 0), (1, 1)):
        tail, head = (source, target) if one == other else (target, source)
        can = ((trap[tail] >= 0) | (one == 0)) & ((trap[head] >= 0) | (other == 0))
        pieces.append((port(tail[can], 1, one), port(head[can], 0, other), time[can]))
    tails, heads, times = (np.concatenate(column) for column in zip(*pieces, strict=True))
    size = rooms + 4 * traps
    order = np.argsort(times)  # a sparse matrix would add up parallel roads, so keep the fastest
    fastest = order[np.unique((tails * size + heads)[order], return_index=True)[1]]
    ports = rooms + 4 * np.arange(traps)[:, None] + np.arange(2)
    between = dijkstra(
        _graph([tails[fastest]], [heads[fastest]], [times[fastest]], size),
        indices=[*(ports + 2).ravel(), level["start"]],
    )

    sprung, start, end = np.arange(1 << traps), traps << traps, (traps << traps) + 1
    sources, targets, lengths = [], [], []
    for at in range(traps + 1):
        masks = sprung if at < traps else sprung[:1]
        row = 2 * at + (masks >> at & 1)
        for to in range(traps + 1):
            column = ports[to, 0] + (masks >> to & 1) if to < traps else level["end"]
            length = between[row, column]
            can = masks[length < np.inf]
            sources.append(at << traps | can)
            targets.append(to << traps | can ^ 1 << to if to < traps else np.full(len(can), end))
            lengths.append(length[length < np.inf])
    cost = dijkstra(_graph(sources, targets, lengths, end + 1), indices=start)[end]
    return int(cost) if cost < np.inf else -1


def _passable(keys: bytes) -> np.ndarray:
    table = np.ones(256, bool)
    table[ord("*")] = table[ord("A") : ord("Z") + 1] = False
    table[list(keys.upper())] = True
    return table


def loot_by_labelling(text: str) -> int:
    """Label the open regions, and again after each batch of keys."""
    loot = 0
    for building, width, keys in buildings(text):
        cells = np.frombuffer(building, np.uint8)
        things = np.flatnonzero((cells >= ord("a")) | (cells == ord("$")))
        while True:
            region = ndimage.label(_passable(keys)[cells].reshape(-1, width))[0].ravel()
            taken = cells[things[region[things] == region[width + 1]]].tobytes()
            if not (new := set(taken) - set(keys + b"$")):
                break
            keys += bytes(new)
        loot += taken.count(b"$")
    return loot


def loot_by_regions(text: str) -> int:
    """Label the regions once, then join them through the doors as their keys turn up."""
    loot = 0
    for building, width, keys in buildings(text):
        cells = np.frombuffer(building, np.uint8)
        things = np.flatnonzero((cells >= ord("a")) | (cells == ord("$")))
        labels, count = ndimage.label(_passable(keys)[cells].reshape(-1, width))
        region = labels.ravel()
        doors = np.flatnonzero((region == 0) & (cells != ord("*")))
        region[doors] = count + 1 + np.arange(len(doors))
        door = np.repeat(doors, 4)
        beside = door + np.tile([-1, 1, -width, width], len(doors))
        while True:
            passable = _passable(keys)
            joined = passable[cells[door]] & passable[cells[beside]]
            ends = [region[door[joined]]], [region[beside[joined]]]
            graph = _graph(*ends, [joined[joined]], count + len(doors) + 1)
            part = connected_components(graph, directed=False)[1]
            taken = cells[things[part[region[things]] == part[region[width + 1]]]].tobytes()
            if not (new := set(taken) - set(keys + b"$")):
                break
            keys += bytes(new)
        loot += taken.count(b"$")
    return loot
