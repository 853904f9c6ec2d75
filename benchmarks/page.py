"""Writing a run's tables into docs/benchmarks.md, each between its pair of comments."""

import os
import platform
import re
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from .measure import Table

PAGE = Path(__file__).resolve().parents[1] / "docs" / "benchmarks.md"
PLOT = PAGE.parent / "images" / "benchmarks.svg"


def with_tables(page: str, tables: list[Table]) -> str:
    for table in tables:
        opening = f"<!-- table {table.name} -->\n"
        before, found, rest = page.partition(opening)
        if not found:
            raise ValueError(f"{PAGE.name} has no line `{opening.strip()}`")
        page = before + opening + table.markdown() + rest[rest.index("<!-- end -->") :]
    return page


def hardware(seed: int) -> Table:
    libraries = ", ".join(filter(None, map(_library, ("SciPy", "NumPy", "DIDPPy"))))
    return Table(
        "hardware",
        ["processor", "system", "Python", "rivals", "seed"],
        [
            [
                f"{_processor()}, {os.cpu_count()} cores",
                f"{platform.system()} {platform.machine()}",
                f"{platform.python_implementation()} {platform.python_version()}",
                libraries,
                str(seed),
            ]
        ],
    )


def _library(name: str) -> str | None:
    try:
        return f"{name} {version(name)}"
    except PackageNotFoundError:
        return None


def _processor() -> str:
    info = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return named[1] if named else platform.processor() or "unknown"
