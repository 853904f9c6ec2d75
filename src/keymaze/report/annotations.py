"""Findings for continuous integration: GitHub's workflow commands, and SARIF 2.1.0."""

import os
from collections.abc import Iterable, Iterator
from json import dumps
from pathlib import Path
from urllib.parse import quote

from msgspec import Struct

from ..model.answers import Failure
from ..model.level import Level
from ..model.results import CheckResult, Severity
from .terminal import plain
from .words import legs


class Annotation(Struct, frozen=True):
    code: str
    severity: Severity
    message: str  # may hold several lines
    file: str | None
    line: int | None


def of_failure(failure: Failure) -> Annotation:
    return Annotation("error", "error", plain(failure.cause), failure.file, failure.line)


def of_result(level: Level, result: CheckResult, line: int | None = None) -> Iterator[Annotation]:
    """One for each finding, and for a verdict that no finding stands for.

    `line` is the level's own, if it lies on one line of its file.
    """
    about = "" if level.name.startswith(level.file or "\0") else f"{level.name}: "
    repairs = [f"Repair: {repair.message} (then {repair.verdict})" for repair in result.repairs]
    for finding in result.findings:
        lines = [about + finding.message]
        if finding.route:
            lines.append("The play: " + "; ".join(leg for _, leg in legs(level, finding.route)))
        if finding.severity == "error":
            lines += repairs
            repairs = []
        message = "\n".join(map(plain, lines))
        yield Annotation(finding.code, finding.severity, message, level.file, line or finding.line)
    if all(finding.code != result.verdict for finding in result.findings):
        if result.verdict == "unknown":
            message = plain(f"{about}The check ended without a verdict ({result.reason}).")
            yield Annotation("unknown", "warning", message, level.file, line)
        elif result.verdict == "no_goal":
            message = plain(f"{about}The level has no goal.")
            yield Annotation("no_goal", "error", message, level.file, line)


def github_line(note: Annotation) -> str:
    fields = {} if note.file is None else {"file": _path(note.file), "line": str(note.line or 1)}
    fields["title"] = f"keymaze {note.code}"
    written = ",".join(
        f"{name}={_escape(plain(value)).replace(':', '%3A').replace(',', '%2C')}"
        for name, value in fields.items()
    )
    command = "notice" if note.severity == "note" else note.severity
    return f"::{command} {written}::{_escape(note.message)}"


def _escape(text: str) -> str:
    return text.replace("%", "%25").replace("\n", "%0A")


def _path(file: str) -> str:
    """Both readers want a path from the root of the repository, where the job runs."""
    path = Path(os.path.abspath(file))
    return (path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path).as_posix()


class SarifLog:
    """The pieces of one log, in order. Its rules come last, so that its results can stream."""

    def __init__(self, version: str) -> None:
        self._version = version
        self._rules: dict[str, Severity] = {}

    def opening(self) -> str:
        schema = "https://json.schemastore.org/sarif-2.1.0.json"
        return f'{{"$schema": "{schema}", "version": "2.1.0", "runs": [{{"results": [\n'

    def results(self, notes: Iterable[Annotation]) -> str:
        lines = []
        for note in notes:
            lines.append(f"{',' if self._rules else ' '}{dumps(_sarif_result(note))}\n")
            self._rules.setdefault(note.code, note.severity)
        return "".join(lines)

    def closing(self, finished: bool) -> str:
        rules = [
            {
                "id": code,
                "shortDescription": {"text": code.replace("_", " ").capitalize()},
                "defaultConfiguration": {"level": severity},
            }
            for code, severity in self._rules.items()
        ]
        tool = dumps({"driver": {"name": "keymaze", "version": self._version, "rules": rules}})
        runs = dumps([{"executionSuccessful": finished}])
        return f'], "tool": {tool}, "invocations": {runs}}}]}}\n'


def _sarif_result(note: Annotation) -> dict[str, object]:
    # In SARIF's plain text, braces mark a placeholder and `[...](...)` a link.
    text = note.message.replace("{", "{{").replace("}", "}}").replace("](", "\\](")
    result: dict[str, object] = {
        "ruleId": note.code,
        "level": note.severity,
        "message": {"text": text},
    }
    if note.file is not None:
        path = _path(note.file)
        uri = Path(path).as_uri() if os.path.isabs(path) else quote(os.fsencode(path))
        place = {"artifactLocation": {"uri": uri}, "region": {"startLine": note.line or 1}}
        result["locations"] = [{"physicalLocation": place}]
    return result
