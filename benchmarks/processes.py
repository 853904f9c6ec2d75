"""Measuring in another process: for peak memory, and for the command itself."""

import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")


def in_child(work: Callable[..., T], *arguments: object) -> T:
    """Call `work` in a fresh process."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(work, *arguments).result()


def peak_memory() -> int:
    """The most bytes that this process has had resident."""
    if sys.platform == "linux":  # where getrusage would count the parent's peak too
        return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) << 10
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def command(*arguments: object) -> list[str]:
    script = shutil.which("keymaze", path=Path(sys.executable).parent)
    return [*([script] if script else [sys.executable, "-m", "keymaze"]), *map(str, arguments)]


def wall_time(program: list[str], output: Path, statuses: tuple[int, ...] = (0,)) -> float:
    """Seconds for a whole process, whose standard output goes to a file."""
    with output.open("wb") as stdout:
        before = time.perf_counter()
        done = subprocess.run(program, stdout=stdout, stderr=subprocess.PIPE, text=True)
        seconds = time.perf_counter() - before
    if done.returncode not in statuses or "Traceback" in done.stderr:
        raise RuntimeError(f"{program} ended with status {done.returncode}: {done.stderr[-500:]}")
    return seconds
