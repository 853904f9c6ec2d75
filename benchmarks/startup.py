"""Start-up: the whole process of `keymaze solve` on a small map, against a bare Python."""

import sys
from statistics import median

from .measure import Options, Table, duration, met, scratch
from .processes import command, wall_time

RUNS, AIM = 30, 8


def run(options: Options) -> list[Table]:
    table = Table("startup", ["command", "time", "ratio", f"within {AIM}"])
    with scratch(options) as folder:
        level, output = folder / "small.txt", folder / "output"
        level.write_text("@.a.#\n###.#\nb.A.B\n")
        programs = [sys.executable, "-c", ""], command("solve", level)
        pairs = [[wall_time(program, output) for program in programs] for _ in range(RUNS)]
    bare, ours = map(median, zip(*pairs, strict=True))
    table.add('`python -c ""`', duration(bare), "", "")
    table.add("`keymaze solve`", duration(ours), f"{ours / bare:.1f}", met(ours / bare <= AIM))
    return [table]
