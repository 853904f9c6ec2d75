"""Many levels: the command on a generator's output, with one core and with two."""

import filecmp
import json
from random import Random

from .measure import Options, Table, met, scratch
from .processes import command, wall_time

LEVELS = {"solve": 100_000, "check": 20_000}
SIZE, MARKS = 12, "@abcABC"
A_SECOND, SPEED_UP = 2000, 1.7


def small_map(rng: Random) -> list[str]:
    """As a naive generator makes them: all different, and not all winnable."""
    cells = rng.choices("#.", (1, 3), k=SIZE * SIZE)
    for cell, mark in zip(rng.sample(range(len(cells)), len(MARKS)), MARKS, strict=True):
        cells[cell] = mark
    return ["".join(cells[first : first + SIZE]) for first in range(0, len(cells), SIZE)]


def run(options: Options) -> list[Table]:
    headings = ["command", "maps", "a second", "2,000", "with `--jobs 2`", "speed-up", "1.7 times"]
    table = Table("batch", headings)
    for question in filter(options.wants, LEVELS):
        rng, count = Random(f"batch {options.seed}"), LEVELS[question]
        with scratch(options) as folder:
            maps, outputs = folder / "maps.jsonl", [folder / "one.jsonl", folder / "two.jsonl"]
            with maps.open("w") as lines:
                lines.writelines(f"{json.dumps({'map': small_map(rng)})}\n" for _ in range(count))
            one, two = (
                count / wall_time(command(question, maps, "--json", "--jobs", jobs), output, (0, 1))
                for jobs, output in enumerate(outputs, start=1)
            )
            if outputs[0].read_bytes().count(b"\n") != count or not filecmp.cmp(*outputs, False):
                table.faults.append(f"`{question}` lost a level, or two jobs and one differ")
        table.add(
            f"`{question} --json`",
            f"{count:,}",
            f"{one:,.0f}",
            met(one >= A_SECOND),
            f"{two:,.0f}",
            f"{two / one:.2f}",
            met(two / one >= SPEED_UP),
        )
    return [table]
