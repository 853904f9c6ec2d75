"""Threads: the kernel runs without the GIL, so two should be nearly twice as fast as one."""

import time
from concurrent.futures import ThreadPoolExecutor
from math import ceil

import keymaze

from .measure import Options, Table, duration, met, scratch
from .workloads import WORKLOADS

HARD = ("loops-81", "open-101", "braid-101")
SECONDS, RUNS, AIM = 1.5, 3, 1.7


def _solve_all(levels: list[keymaze.Level], threads: int) -> tuple[float, list[int | None]]:
    with ThreadPoolExecutor(threads) as pool:
        before = time.perf_counter()
        costs = [result.cost for result in pool.map(keymaze.solve, levels)]
        return time.perf_counter() - before, costs


def run(options: Options) -> list[Table]:
    table = Table("threads", ["levels", "one thread", "two threads", "speed-up", f"{AIM} times"])
    with scratch(options) as folder:
        hard = [workload for workload in WORKLOADS if workload.name in HARD]
        paths = [path for workload in hard for path in workload.write(folder, options.seed)]
        repeats = ceil(SECONDS / _solve_all([keymaze.load(path) for path in paths], 1)[0])
        levels = [keymaze.load(path) for path in paths * repeats]
    runs = [(_solve_all(levels, 1), _solve_all(levels, 2)) for _ in range(RUNS)]
    (one, costs), (two, other_costs) = map(min, zip(*runs, strict=True))
    if costs != other_costs:
        table.faults.append("two threads and one give different costs")
    table.add(len(levels), duration(one), duration(two), f"{one / two:.2f}", met(one / two >= AIM))
    return [table]
