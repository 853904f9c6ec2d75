"""Growth: ten times the tiles or rooms may cost twelve times the time and memory."""

from collections.abc import Callable
from pathlib import Path
from random import Random

from msgspec import Struct

import keymaze

from .large_workloads import large_maze, large_rooms
from .measure import Options, Table, cpu_time, duration, met, scratch
from .processes import in_child, peak_memory
from .workloads import trap_graph

Generate = Callable[[Random, int], str]

# The name, the generator, its small and large size, and the file's suffix.
FAMILIES: tuple[tuple[str, Generate, int, int, str], ...] = (
    ("perfect-maze", large_maze, 641, 2027, ".txt"),
    ("looped-maze", lambda rng, size: large_maze(rng, size, 0.02), 641, 2027, ".txt"),
    ("rooms", large_rooms, 20_000, 200_000, ".json"),
    ("traps", lambda rng, size: trap_graph(rng, size, traps=10), 20_000, 200_000, ".json"),
)
GROWTH, LARGEST, BYTES_A_TILE = 12, 4097, 24
GIVE_UP = 60.0  # seconds


class Use(Struct, frozen=True):
    cost: int | None
    seconds: float
    memory: int  # beyond that of a process which has solved a tiny level of the same kind


def _use(tiny: Path, path: Path) -> Use:
    def cost(file: Path) -> int | None:
        return keymaze.solve(keymaze.load(file), max_time=GIVE_UP).cost

    cost(tiny)
    before = peak_memory()
    _, first = cpu_time(lambda: cost(path), 0)
    memory = peak_memory() - before
    found, seconds = cpu_time(lambda: cost(path), 0.5)
    return Use(found, min(first, seconds), memory)


def _measure(options: Options, table: Table, family: int, size: int) -> Use:
    name, generate, _, _, suffix = FAMILIES[family]
    with scratch(options) as folder:
        tiny, path = folder / f"tiny{suffix}", folder / f"{name}-{size}{suffix}"
        tiny.write_text(generate(Random(0), 101))
        path.write_text(generate(Random(f"{name} {options.seed}"), size))
        use = in_child(_use, tiny, path)
    if use.cost is None:
        table.faults.append(f"{path.name} can be won, but got no cost")
    return use


def _megabytes(memory: int) -> str:
    return f"{memory / 1e6:.1f} MB"


def run(options: Options) -> list[Table]:
    growth = Table("growth", ["workload", "size", "time", "ratio", "memory", "ratio", "within 12"])
    for family, (name, _, small, large, suffix) in enumerate(FAMILIES):
        if options.wants(name):
            one, ten = (_measure(options, growth, family, size) for size in (small, large))
            slower, larger = ten.seconds / one.seconds, ten.memory / max(one.memory, 1)
            growth.add(
                name,
                f"{small:,} to {large:,} {'a side' if suffix == '.txt' else 'rooms'}",
                f"{duration(one.seconds)} to {duration(ten.seconds)}",
                f"{slower:.1f}",
                f"{_megabytes(one.memory)} to {_megabytes(ten.memory)}",
                f"{larger:.1f}",
                met(max(slower, larger) <= GROWTH),
            )
    largest = Table("largest", ["workload", "moves", "time", "memory", "bytes a tile", "within 24"])
    for family, (name, *_, suffix) in enumerate(FAMILIES):
        if options.wants(name) and suffix == ".txt":
            use = _measure(options, largest, family, LARGEST)
            each = use.memory / LARGEST**2
            largest.add(
                name,
                f"{use.cost or 0:,}",
                duration(use.seconds),
                _megabytes(use.memory),
                f"{each:.1f}",
                met(each <= BYTES_A_TILE),
            )
    return [growth, largest]
