"""Maps of walls and floor, and keys and doors dropped on them."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random
from string import ascii_lowercase

Cell = tuple[int, int]
Grid = list[list[str]]

STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))
# Past z come the Cyrillic letters, whose capitals serve as doors in the same way.
KEYS = ascii_lowercase + "".join(map(chr, range(0x430, 0x450)))


def rows_of(grid: Grid) -> list[str]:
    return ["".join(row) for row in grid]


def as_text(grid: Grid) -> str:
    return "\n".join(rows_of(grid)) + "\n"


def cells_with(grid: Grid, symbols: str) -> list[Cell]:
    return [(r, c) for r, row in enumerate(grid) for c, tile in enumerate(row) if tile in symbols]


def with_tiles(grid: Grid, cells: list[Cell], symbols: str) -> Grid:
    """A copy of the grid with each symbol on its cell."""
    copy = [row[:] for row in grid]
    for (r, c), symbol in zip(cells, symbols, strict=True):
        copy[r][c] = symbol
    return copy


def neighbours(grid: Grid, cell: Cell) -> Iterator[Cell]:
    """The cells beside this one that are not walls."""
    for down, right in STEPS:
        r, c = cell[0] + down, cell[1] + right
        if 0 <= r < len(grid) and 0 <= c < len(grid[r]) and grid[r][c] != "#":
            yield r, c


def flood(grid: Grid, sources: list[Cell]) -> dict[Cell, Cell | None]:
    """Each cell's predecessor on a shortest way from the sources, nearest first. Doors are open."""
    before: dict[Cell, Cell | None] = dict.fromkeys(sources)
    todo = sources[:]
    for cell in todo:
        for beside in neighbours(grid, cell):
            if beside not in before:
                before[beside] = cell
                todo.append(beside)
    return before


def way_to(cell: Cell, before: dict[Cell, Cell | None]) -> list[Cell]:
    """The cells of a flood's way to `cell`, in order, without the source."""
    way = []
    while (previous := before[cell]) is not None:
        way.append(cell)
        cell = previous
    return way[::-1]


def field(rng: Random, size: int, walls: float) -> Grid:
    """Open ground, where each cell is a wall with the given chance."""
    return [["#" if rng.random() < walls else "." for _ in range(size)] for _ in range(size)]


def fenced(grid: Grid) -> Grid:
    fence = ["#"] * (len(grid[0]) + 2)
    return [fence[:], *(["#", *row, "#"] for row in grid), fence[:]]


def perfect_maze(rng: Random, size: int) -> Grid:
    """A maze without loops or an outer wall, dug depth first. `size` is odd."""
    grid = [["#"] * size for _ in range(size)]
    grid[0][0] = "."
    trail = [(0, 0)]
    while trail:
        r, c = trail[-1]
        undug = [
            (down, right)
            for down, right in STEPS
            if 0 <= r + 2 * down < size
            and 0 <= c + 2 * right < size
            and grid[r + 2 * down][c + 2 * right] == "#"
        ]
        if undug:
            down, right = rng.choice(undug)
            grid[r + down][c + right] = grid[r + 2 * down][c + 2 * right] = "."
            trail.append((r + 2 * down, c + 2 * right))
        else:
            trail.pop()
    return grid


def braided_maze(rng: Random, size: int, gaps: float) -> Grid:
    """A fenced maze with loops: each wall between two corridors falls with the given chance."""
    grid = perfect_maze(rng, size - 2)
    for r, row in enumerate(grid):
        for c, tile in enumerate(row):
            if (r + c) % 2 and tile == "#" and rng.random() < gaps:
                row[c] = "."
    return fenced(grid)


def keys_in_reach(grid: Grid, start: Cell) -> set[str]:
    held: set[str] = set()
    waiting: dict[str, list[Cell]] = defaultdict(list)
    seen, todo = {start}, [start]
    while todo:
        cell = todo.pop()
        tile = grid[cell[0]][cell[1]]
        if tile.isupper() and tile.lower() not in held:
            waiting[tile.lower()].append(cell)
            continue
        if tile.islower():
            held.add(tile)
            todo += waiting.pop(tile, [])
        fresh = [beside for beside in neighbours(grid, cell) if beside not in seen]
        seen.update(fresh)
        todo += fresh
    return held


def scatter(rng: Random, empty: Grid, keys: int, doors: int) -> Grid:
    """Drop the start, keys and doors anywhere, until a try can be won."""
    symbols = "@" + KEYS[:keys] + KEYS[:doors].upper()
    floor = cells_with(empty, ".")
    while True:
        cells = rng.sample(floor, len(symbols))
        grid = with_tiles(empty, cells, symbols)
        if len(keys_in_reach(grid, cells[0])) == keys:
            return grid


def looped_maze(rng: Random, size: int, gaps: float, keys: int, doors: int) -> Grid:
    return scatter(rng, braided_maze(rng, size, gaps), keys, doors)
