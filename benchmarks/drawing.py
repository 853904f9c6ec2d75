"""Drawing: a map of a million tiles, as a whole process, within 2 s and 5 MB."""

from importlib.util import find_spec
from random import Random

from .grids import as_text, field, with_tiles
from .large_workloads import MARKS, large_maze
from .measure import Options, Table, duration, met, scratch
from .processes import command, wall_time

SIZE, SECONDS, BYTES = 1000, 2, 5_000_000


def _noise(rng: Random) -> str:
    """Walls at random, which is the hardest kind of map to store."""
    cells = [divmod(cell, SIZE) for cell in rng.sample(range(SIZE * SIZE), len(MARKS) + 1)]
    return as_text(with_tiles(field(rng, SIZE, walls=0.25), cells, "@" + MARKS))


MAPS = {"maze": lambda rng: large_maze(rng, SIZE + 1), "noise": _noise}


def run(options: Options) -> list[Table]:
    table = Table("drawing", ["map", "picture", "time", "size", "2 s and 5 MB"])
    kinds = ["svg", "html", *(["png"] if find_spec("resvg_py") else [])]
    for name in filter(options.wants, MAPS):
        with scratch(options) as folder:
            level = folder / f"{name}.txt"
            level.write_text(MAPS[name](Random(f"{name} {options.seed}")))
            for kind in kinds:
                picture = level.with_suffix(f".{kind}")
                seconds = wall_time(command("draw", level, "-o", picture), folder / "out", (0, 1))
                size = picture.stat().st_size
                within = met(seconds <= SECONDS and size <= BYTES)
                table.add(name, kind.upper(), duration(seconds), f"{size / 1e6:.2f} MB", within)
    return [table]
