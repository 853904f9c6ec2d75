"""The verdict, and the choice of the method that proves it."""

from contextlib import suppress
from typing import Literal, TypeAlias

from msgspec import Struct

from ...engine.explorer import Explorer, GaveUp, Walk
from ...model.budget import Budget, OutOfBudget, reason_for
from ...model.level import Level
from .conditions import Undecided

Method: TypeAlias = Literal["exhaustive", "undo", "traps"]
METHODS: tuple[Method, ...] = ("exhaustive", "undo", "traps")

# Effort is counted in states and conflicts, not in seconds, so that a level always gets the
# same method and the same play. The searches take turns, each time with more.
_MOST_STATES_AN_EFFORT = 20_000
_WORK_AN_EFFORT = 2_000_000  # states times crossings
_GROWTH = 4


class Verdict(Struct, frozen=True):
    verdict: Literal["safe", "softlock", "unwinnable"]
    method: Method
    explorer: Explorer
    loss: Walk | None = None  # its last step, and no earlier one, loses


def decide(level: Level, budget: Budget, method: Method | None = None) -> Verdict:
    """A forced method hands over to the exhaustive search where it cannot decide."""
    explorer = Explorer(level, budget)
    if explorer.find_win() is None:
        return Verdict("unwinnable", "exhaustive", explorer)
    used, loss = _find_loss(level, explorer, budget, method)
    return Verdict("safe" if loss is None else "softlock", used, explorer, loss)


def _find_loss(
    level: Level, explorer: Explorer, budget: Budget, method: Method | None
) -> tuple[Method, Walk | None]:
    proofs = None
    effort = 1
    states = min(_MOST_STATES_AN_EFFORT, 1 + _WORK_AN_EFFORT // (1 + explorer.web.arc_count()))
    exhaustive_fits = method is None
    try:
        while method != "exhaustive" and (proofs is None or proofs.applies):
            if exhaustive_fits:
                try:
                    return "exhaustive", explorer.find_loss(effort * states)
                except GaveUp:
                    pass
                except (OutOfBudget, MemoryError) as error:
                    if reason_for(error) != "memory":
                        raise
                    exhaustive_fits = False
            if proofs is None:
                from .proofs import Proofs

                proofs = Proofs(level, explorer, budget, method)
            with suppress(Undecided):
                return proofs.run(effort)
            effort *= _GROWTH
    finally:
        if proofs is not None:
            proofs.close()
    return "exhaustive", explorer.find_loss()
