"""The judges' problems: a judge's input in, exactly the judge's output out."""

from ..analysis.reach import reach
from ..analysis.solve import solve
from ..formats.judges import PROBLEMS
from ..formats.loading import all_read, read_levels
from ..model.budget import OutOfBudget, Progress
from ..model.errors import LevelError, did_you_mean
from ..model.level import Level


def judge(
    problem: str,
    text: str | bytes,
    *,
    max_time: float | None = None,
    max_memory: int | None = None,
) -> str:
    """What the judge expects for this input: a number a line.

    That leaves no room for `unknown`, so a budget that runs out raises `TimeoutError` or
    `MemoryError`.
    """
    levels = read_cases(problem, text, None)
    try:
        return "".join(f"{number(problem, level, max_time, max_memory)}\n" for level in levels)
    except OutOfBudget as error:
        kind = TimeoutError if error.reason == "time" else MemoryError
        raise kind(f"out of {error.reason}") from None


def check_problem(problem: str) -> None:
    if problem not in PROBLEMS:
        hint = did_you_mean(problem, PROBLEMS) or f"; the problems are {', '.join(PROBLEMS)}"
        raise LevelError(f"there is no problem `{problem}`{hint}")


def read_cases(problem: str, data: str | bytes, file: str | None) -> list[Level]:
    check_problem(problem)
    return all_read(read_levels(data, file, format=problem))


def number(
    problem: str,
    level: Level,
    max_time: float | None,
    max_memory: int | None,
    progress: Progress | None = None,
) -> int:
    """The judge's answer for one case, or `OutOfBudget`."""
    if problem == "boj9328":
        reached = reach(level, max_time=max_time, max_memory=max_memory, progress=progress)
        if reached.verdict == "unknown":
            raise OutOfBudget(reached.reason or "time")
        return reached.items.get("$", 0)
    solved = solve(level, max_time=max_time, max_memory=max_memory, progress=progress)
    if solved.verdict == "unknown":
        raise OutOfBudget(solved.reason or "time")
    return -1 if solved.cost is None else solved.cost
