"""Exit statuses."""

from ..model.results import CheckResult, Result

FINE, FAILED, BAD_INPUT, UNKNOWN = 0, 1, 2, 3
CLOSED_PIPE = 141  # what a shell reports for any program that SIGPIPE ends

_BY_VERDICT = {
    **dict.fromkeys(("winnable", "complete", "safe", "valid"), FINE),
    **dict.fromkeys(("unwinnable", "softlock", "invalid", "no_route"), FAILED),
    **dict.fromkeys(("error", "no_goal"), BAD_INPUT),
    "unknown": UNKNOWN,
}
_GRAVITY = (FINE, UNKNOWN, FAILED, BAD_INPUT)


def verdict_of(result: Result) -> str:
    verdict: str = result.verdict  # type: ignore[attr-defined]  # each kind has its own
    return verdict


def status_of(result: Result, strict: bool = False) -> int:
    status = _BY_VERDICT[verdict_of(result)]
    if isinstance(result, CheckResult):
        failing = ("error", "warning") if strict else ("error",)
        if any(finding.severity in failing for finding in result.findings):
            return worst(status, FAILED)
    return status


def worst(*statuses: int) -> int:
    return max(statuses, key=_GRAVITY.index)
