"""keymaze against its rivals, on the same files, with the answers compared."""

import signal
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from multiprocessing import get_context
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import fmean

from msgspec import Struct

import keymaze

from .measure import Options, Table, cpu_time, duration, met, scratch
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
_ENOUGH = 0.1  # seconds of repeats on one file

Answer = int | str
Answers = dict[Path, Answer]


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


def _work(module: str, name: str, paths: list[Path], limit: float, pipe: Connection) -> None:
    """Send each file's answer and time. The timer's signal ends even compiled code."""
    method = method_of(module, name)
    for path in paths:
        signal.setitimer(signal.ITIMER_PROF, max(limit, 0) + 2 * _ENOUGH)
        before = time.process_time()
        try:
            answer, seconds = cpu_time(partial(method, path), _ENOUGH)
        except MemoryError:
            answer, seconds = None, time.process_time() - before
        pipe.send((answer, seconds))
        limit -= seconds


def time_method(module: str, name: str, paths: list[Path], limit: float) -> tuple[Time, Answers]:
    """Run a method in a process of its own, for `limit` seconds of CPU time on all the files."""
    context = get_context("spawn")
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=_work, args=(module, name, paths, limit, theirs), daemon=True)
    process.start()
    theirs.close()
    timed = []
    with ours, suppress(EOFError):
        while True:
            timed.append(ours.recv())
    process.join()
    if process.exitcode not in (0, -signal.SIGPROF):
        raise RuntimeError(f"{name} ended with status {process.exitcode}")
    answers = {
        path: answer for path, (answer, _) in zip(paths, timed, strict=False) if answer is not None
    }
    seconds = sum(seconds for _, seconds in timed) if len(timed) == len(paths) else limit
    return Time(seconds / len(paths), len(answers) == len(paths)), answers


def _race(workload: Workload, paths: list[Path], limit: float, table: Table) -> dict[str, Time]:
    timed = [cpu_time(partial(ask_keymaze, workload.problem, limit, path)) for path in paths]
    ours = {path: answer for path, (answer, _) in zip(paths, timed, strict=True)}
    times = {
        "keymaze": Time(fmean(seconds for _, seconds in timed), "unknown" not in ours.values())
    }
    compared = set()
    for rival, (module, methods) in RIVALS.items():
        for name in methods.get(workload.problem, ()):
            best = times.get(rival)  # a slower method is of no interest
            allowed = best.seconds * len(paths) if best and best.finished else limit
            taken, answers = time_method(module, name, paths, allowed)
            if best is None or (taken.finished and taken.seconds * len(paths) < allowed):
                times[rival] = taken
            compared |= answers.keys()
            table.faults += [
                f"{path.name}: keymaze gives {ours[path]}, {name} gives {answer}"
                for path, answer in answers.items()
                if answer != ours[path]
            ]
    fastest = min((times[rival] for rival in RIVALS if rival in times), key=lambda t: t.seconds)
    lead = fastest.seconds / times["keymaze"].seconds
    table.add(
        workload.name,
        *(times.get(solver, "") for solver in ("keymaze", *RIVALS)),
        "over " * (not fastest.finished) + f"{lead:.1f}",
        met(lead >= AIM) if fastest.seconds > WORTH_RACING else "",
        f"{len(compared)} of {len(paths)}",
        workload.about,
    )
    return times


def run(options: Options) -> list[Table]:
    headings = ["workload", "keymaze", *RIVALS, "lead", f"{AIM} times", "compared", "level"]
    table, figures = Table("rivals", headings), {}
    for workload in filter(lambda workload: options.wants(workload.name), WORKLOADS):
        with scratch(options) as folder:
            paths = workload.write(folder, options.seed)
            figures[workload.name] = _race(workload, paths, options.limit, table)
    if options.plot is not None:
        from .plot import draw_plot

        draw_plot(figures, options.plot)
    return [table]
