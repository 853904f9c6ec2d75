"""What every section of the benchmarks shares: its options, its clock and its tables."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import TypeVar

from msgspec import Struct

T = TypeVar("T")


class Options(Struct, frozen=True):
    seed: int = 1
    limit: float = 10.0  # seconds of CPU time for one rival on one workload
    only: Sequence[str] = ()  # names of workloads; none means all
    keep: Path | None = None  # a folder for the generated levels to stay in
    plot: Path | None = None  # where to draw the race

    def wants(self, name: str) -> bool:
        return not self.only or name in self.only


class Table(Struct):
    """A section's figures. `name` says where they go in docs/benchmarks.md."""

    name: str
    headings: Sequence[str]
    rows: list[Sequence[str]] = []
    faults: list[str] = []  # wrong or differing answers, which make the run fail

    def add(self, *cells: object) -> None:
        """Add a row, and print it at once, since the next may take a while."""
        if not self.rows:
            print(f"\n{_line(self.headings)}")
        self.rows.append([str(cell) for cell in cells])
        print(_line(self.rows[-1]), flush=True)

    def markdown(self) -> str:
        rows = (self.headings, ["---"] * len(self.headings), *self.rows)
        return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def _line(cells: Sequence[str]) -> str:
    return f"{cells[0]:<22}" + "".join(f"  {cell:>13}" for cell in cells[1:])


@contextmanager
def scratch(options: Options) -> Iterator[Path]:
    """A folder for generated files."""
    if options.keep is not None:
        options.keep.mkdir(parents=True, exist_ok=True)
        yield options.keep
    else:
        with TemporaryDirectory(prefix="keymaze-") as folder:
            yield Path(folder)


def cpu_time(work: Callable[[], T], enough: float = 0.15) -> tuple[T, float]:
    """What `work` returns, and the median CPU seconds of as many runs as fit in `enough`."""
    times: list[float] = []
    while not times or (sum(times) < enough and len(times) < 200):
        before = time.process_time()
        answer = work()
        times.append(time.process_time() - before)
    return answer, median(times[1:] or times)  # the first run pays for imports


def duration(seconds: float) -> str:
    value, unit = (seconds, "s") if seconds >= 1 else (seconds * 1000, "ms")
    return f"{value:.{2 if value < 10 else 1 if value < 100 else 0}f} {unit}"


def met(held: bool) -> str:
    return "yes" if held else "**no**"
