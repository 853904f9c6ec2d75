"""keymaze against its rivals, on the same files, with the answers compared."""

import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from math import inf
from pathlib import Path

from msgspec import Struct

import keymaze

from .measure import Options, Table, cpu_time, duration, met, scratch
from .processes import in_child
from .workloads import WORKLOADS, Problem, Workload

# For each rival its module, and for each problem its methods. The fastest method counts.
RIVALS: dict[str, tuple[str, dict[Problem, tuple[str, ...]]]] = {
    "hand-written": (
        "by_hand",
        {
            "keys": ("keys_by_a_star", "keys_by_layers"),
            "traps": ("traps_by_a_star",),
            "loot": ("loot_by_flooding",),
        },
    ),
    "SciPy": (
        "with_scipy",
        {
            "keys": ("keys_expanded",),
            "traps": ("traps_expanded",),
            "loot": ("loot_by_regions", "loot_by_labelling"),
        },
    ),
    "DIDPPy": ("with_didppy", {"keys": ("keys_with_bound", "keys_without_bound")}),
}
AIM, WORTH_RACING = 10, 0.010
_IMPORT_SECONDS = 1.0

Answer = int | str


class Time(Struct, frozen=True):
    seconds: float  # a file, on average
    finished: bool = True  # if not, it would take longer than that

    def __str__(self) -> str:
        return "over " * (not self.finished) + duration(self.seconds)


def ask_keymaze(problem: Problem, limit: float, path: Path) -> Answer:
    total = 0
    for level in keymaze.load_all(path):
        if problem == "loot":
            reached = keymaze.reach(level, max_time=limit)
            verdict, number = reached.verdict, reached.items.get("$", 0)
        else:
            solved = keymaze.solve(level, max_time=limit)
            verdict, number = solved.verdict, -1 if solved.cost is None else solved.cost
        if verdict == "unknown":
            return verdict
        total += number
    return total


def method_of(module: str, name: str) -> Callable[[Path], Answer]:
    method = getattr(import_module(f"{__package__}.rivals.{module}"), name)
    return lambda path: method(path.read_text())


def _time_files(ask: Callable[[Path], Answer], paths: list[Path]) -> tuple[list[Answer], float]:
    timed = [cpu_time(partial(ask, path), 0.1) for path in paths]
    return [answer for answer, _ in timed], sum(seconds for _, seconds in timed) / len(timed)


def _time_method(module: str, name: str, paths: list[Path]) -> tuple[list[Answer], float]:
    return _time_files(method_of(module, name), paths)


def _time_rival(
    rival: str, workload: Workload, paths: list[Path], limit: float
) -> tuple[Time | None, list[list[Answer]]]:
    """The time of its fastest method, and the answers of all that finished."""
    module, methods = RIVALS[rival]
    best, answers = None, []
    for name in methods.get(workload.problem, ()):
        before = time.perf_counter()
        try:
            own, seconds = in_child(
                _time_method, module, name, paths, timeout=limit + _IMPORT_SECONDS
            )
        except (TimeoutError, MemoryError):
            spent = min(limit, time.perf_counter() - before)
            best = best or Time(spent / len(paths), finished=False)
        else:
            answers.append(own)
            if seconds < (best.seconds if best and best.finished else inf):
                best = Time(seconds)
            limit = min(limit, time.perf_counter() - before)  # a slower method is of no interest
    return best, answers


def run(options: Options) -> list[Table]:
    headings = ["workload", "keymaze", *RIVALS, "lead over the best", f"{AIM} times", "level"]
    table = Table("rivals", headings)
    figures: dict[str, dict[str, Time]] = {}
    for workload in filter(lambda workload: options.wants(workload.name), WORKLOADS):
        with scratch(options) as folder:
            paths = workload.write(folder, options.seed)
            ask = partial(ask_keymaze, workload.problem, options.limit)
            ours, seconds = _time_files(ask, paths)
            times = figures[workload.name] = {"keymaze": Time(seconds, "unknown" not in ours)}
            compared = False
            for rival in RIVALS:
                taken, answers = _time_rival(rival, workload, paths, options.limit)
                if taken is not None:
                    times[rival] = taken
                for theirs in answers:
                    compared = True
                    if theirs != ours:
                        table.faults.append(f"{workload.name}: keymaze {ours}, {rival} {theirs}")
        best = min(times[rival].seconds for rival in RIVALS if rival in times)
        table.add(
            workload.name,
            *(times.get(solver, "") for solver in ("keymaze", *RIVALS)),
            f"{best / seconds:.1f}" if compared else f"over {best / seconds:.0f}, not compared",
            met(best / seconds >= AIM) if best > WORTH_RACING else "",
            workload.about,
        )
    if options.plot is not None:
        from .plot import draw_plot

        draw_plot(figures, options.plot)
    return [table]
