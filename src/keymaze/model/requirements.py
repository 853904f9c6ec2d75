"""Requirements such as `bow and (bombs or hammer)`: their shape and their truth."""

import operator
from collections.abc import Callable, Iterator, Mapping
from typing import Literal, TypeAlias

from msgspec import Struct

Comparison: TypeAlias = Literal[">=", ">", "<=", "<", "==", "!="]
Joiner: TypeAlias = Literal["and", "xor", "or"]

COMPARE: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    ">": operator.gt,
    "<=": operator.le,
    "<": operator.lt,
    "==": operator.eq,
    "!=": operator.ne,
}


class Has(Struct, frozen=True):
    """An item's count, or a switch (1 when on), compared with a number."""

    name: str
    comparison: Comparison = ">="
    number: int = 1


class Not(Struct, frozen=True):
    part: "Requirement"


class Join(Struct, frozen=True):
    joiner: Joiner
    parts: tuple["Requirement", ...]


Requirement: TypeAlias = Has | Not | Join


def holds(requirement: Requirement, held: Mapping[str, int]) -> bool:
    if isinstance(requirement, Has):
        return COMPARE[requirement.comparison](held.get(requirement.name, 0), requirement.number)
    if isinstance(requirement, Not):
        return not holds(requirement.part, held)
    truths = (holds(part, held) for part in requirement.parts)
    if requirement.joiner == "xor":
        return sum(truths) % 2 == 1
    return all(truths) if requirement.joiner == "and" else any(truths)


def all_of(*parts: Requirement | None) -> Requirement | None:
    """The parts joined by `and`. None stands for "no requirement"."""
    real = tuple(part for part in parts if part is not None)
    return Join("and", real) if len(real) > 1 else real[0] if real else None


def tests_in(requirement: Requirement | None) -> Iterator[Has]:
    if isinstance(requirement, Has):
        yield requirement
    elif isinstance(requirement, Not):
        yield from tests_in(requirement.part)
    elif requirement is not None:
        for part in requirement.parts:
            yield from tests_in(part)


def negated_names(requirement: Requirement | None) -> set[str]:
    """The names of which having more may break the requirement."""
    if requirement is None:
        return set()
    if isinstance(requirement, Has):
        return set() if requirement.comparison in (">=", ">") else {requirement.name}
    if isinstance(requirement, Not) or requirement.joiner == "xor":
        return {test.name for test in tests_in(requirement)}
    return set().union(*map(negated_names, requirement.parts))
