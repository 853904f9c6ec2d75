"""The findings that stand beside the verdict. Each code is told once or a few times, never more."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from ...engine.explorer import Explorer
from ...model.budget import Budget, OutOfBudget
from ...model.frozen import stream
from ...model.level import Level, Place, TileMap
from ...model.play import Move
from ...model.remarks import given_names, tested_names, unknown_names
from ...model.requirements import Requirement, tests_in
from ...model.results import Finding, ReachResult
from ...model.what_if import WhatIf, apply
from ..reach import reach
from .naming import (
    amount,
    listed,
    owner_line,
    owner_words,
    place_words,
    requirement_words,
    ruled_moves,
    sentence,
    where,
)
from .story import played
from .supplies import supplies, why_never

_REACH_SECONDS = 0.25
_MUST_COLLECT_SECONDS = 5.0  # for all the items together
_MOST_ALIKE = 3  # findings with one code, before the rest are counted
_MOST_NAMED = 6  # in one message
_MOST_PLACES = 1_000  # that one finding points at
_TREASURE = "$"  # is there to be counted, not to open anything


def must_collect_findings(level: Level, budget: Budget) -> Iterator[Finding]:
    budget = budget.part(_MUST_COLLECT_SECONDS)
    names, undecided = list(dict.fromkeys(level.must_collect)), []
    for nth, name in enumerate(names):
        bare = apply(level, WhatIf(without=(name,)))
        try:
            explorer = Explorer(bare, budget.part(budget.time_left / min(2, len(names) - nth)))
            if (win := explorer.find_win()) is None:
                continue
            route = played(bare, bare.entrances[win.entrance], explorer.moves(win))
        except (OutOfBudget, MemoryError):
            undecided.append(f"`{name}`")
            continue
        spots = [move.to for rule, move in ruled_moves(level) if name in dict(rule.gives)]
        yield Finding(
            "must_collect",
            "error",
            f"The level can be won without `{name}`, which `must_collect` names.",
            level.layout.line(spots[0]) if spots else None,
            tuple(map(level.layout.place, spots[:_MOST_PLACES])),
            tuple(map(level.layout.place, route.starts)),
            route.steps,
        )
    if undecided:
        words = (
            f"It was not decided in time whether the level can be won without {listed(undecided)}."
        )
        yield Finding("must_collect_undecided", "warning", words)


def warnings(level: Level, budget: Budget) -> Iterator[Finding]:
    """Slips in the rules, and what no play reaches."""
    unknown = unknown_names(level)
    unknown.sort(key=lambda each: each.nearest is None)  # likely slips first
    for each in unknown[:_MOST_ALIKE]:
        hint = "" if each.nearest is None else f"; did you mean `{each.nearest}`?"
        words = f"nothing gives `{each.name}`, so it counts as 0{hint}"
        yield Finding("unknown_name", "warning", sentence(words), each.line)
    if rest := [f"`{each.name}`" for each in unknown[_MOST_ALIKE:]]:
        words = f"Nothing gives {listed(rest, _MOST_NAMED)} either."
        yield Finding("unknown_name", "warning", words, unknown[_MOST_ALIKE].line)
    seconds = max(0.0, min(_REACH_SECONDS * (1 + level.layout.size / 250_000), budget.time_left))
    memory = budget.memory if budget.memory_is_set else None
    reached = reach(level, max_time=seconds, max_memory=memory)
    with suppress(OutOfBudget):
        yield from _never_holding(
            level, {each.name for each in unknown} | {*level.withheld}, budget
        )
    yield from _unused(level)
    if reached.verdict == "complete":
        yield from _unreached(level, reached)
    else:
        words = "It was not decided in time whether everything can be reached; try `reach`."
        yield Finding("reach_undecided", "note", words)


def _never_holding(level: Level, unknown: set[str], budget: Budget) -> Iterator[Finding]:
    bounds = supplies(level)
    most = {name: high for name, (_, high) in bounds.items()}
    never: list[tuple[str, int | None, tuple[Place, ...]]] = []
    reasons: dict[Requirement, str | None] = {}

    def why(needs: Requirement) -> str | None:
        if needs not in reasons:
            budget.poll()
            # A name that nothing gives has a finding of its own.
            told = any(test.name in unknown for test in tests_in(needs))
            reasons[needs] = None if told else why_never(needs, bounds)
        return reasons[needs]

    if level.goal and level.goal.needs and (reason := why(level.goal.needs)):
        never.append((f"the goal needs {requirement_words(level.goal.needs)}, {reason}", None, ()))
    for rule, move in ruled_moves(level):
        claims = [
            f"costs {amount(name, count)}, but the level has only {most[name]:,}"
            for name, count in rule.spends
            if count > most.get(name, count)
        ]
        if rule.needs is not None and (reason := why(rule.needs)):
            claims.append(f"needs {requirement_words(rule.needs)}, {reason}")
        if claims:
            words = f"{owner_words(level, move)} {claims[0]}"
            never.append((words, owner_line(level, move), (level.layout.place(move.to),)))
    for words, line, places in never[:_MOST_ALIKE]:
        yield Finding("never_holds", "warning", sentence(words), line, places)
    if rest := never[_MOST_ALIKE:]:
        words = f"{len(rest):,} more requirements can never hold. The next: {rest[0][0]}."
        places = tuple(place for _, _, some in rest[:_MOST_PLACES] for place in some)
        yield Finding("never_holds", "warning", words, rest[0][1], places)


def _unused(level: Level) -> Iterator[Finding]:
    unused = given_names(level) - tested_names(level).keys() - {_TREASURE}
    if not unused:
        return
    sources: dict[str, Move] = {}
    for rule, move in ruled_moves(level):
        for name in unused.intersection((*dict(rule.gives), *rule.sets, *rule.toggles)):
            sources.setdefault(name, move)
    if names := sorted(sources):
        told = [f"`{name}` {where(level, sources[name].to)}" for name in names[:_MOST_NAMED]]
        verdict = "it opens nothing" if len(names) == 1 else "they open nothing"
        words = f"Nothing needs or spends {listed(told, _MOST_NAMED, len(names))}, so {verdict}."
        places = dict.fromkeys(level.layout.place(sources[n].to) for n in names[:_MOST_PLACES])
        line = owner_line(level, sources[names[0]])
        yield Finding("opens_nothing", "warning", words, line, tuple(places))


def _unreached(level: Level, reached: ReachResult) -> Iterator[Finding]:
    layout = level.layout
    pickups = list(islice(stream(reached.unreached_pickups), _MOST_PLACES))
    if pickups:
        spots = _spots(level, [pickup.at for pickup in pickups])
        told = [
            f"{listed([f'`{name}`' for name in pickup.gives])} {where(level, spot)}"
            for pickup, spot in zip(pickups[:_MOST_NAMED], spots, strict=False)
        ]
        words = f"No play takes {listed(told, _MOST_NAMED, len(reached.unreached_pickups))}."
        places = tuple(pickup.at for pickup in pickups)
        yield Finding("unreached_pickups", "warning", words, layout.line(spots[0]), places)
    places = tuple(islice(stream(reached.unreached_places), _MOST_PLACES))
    if places:
        count, spots = _standable(level) - reached.place_count, _spots(level, places[:_MOST_NAMED])
        names = listed([place_words(level, spot) for spot in spots], _MOST_NAMED, count)
        noun = "tiles" if isinstance(layout, TileMap) else "rooms"
        words = f"No play reaches {f'{count:,} {noun}: ' if count > 1 else ''}{names}."
        yield Finding("unreached_places", "warning", words, layout.line(spots[0]), places)


def _standable(level: Level) -> int:
    layout = level.layout
    if not isinstance(layout, TileMap):
        return layout.size
    walls = (kind for kind in layout.kinds_used() if layout.tiles[kind].wall)
    return layout.size - sum(map(layout.cells.count, walls))


def _spots(level: Level, places: Sequence[Place]) -> list[int]:
    return [spot for spot in map(level.layout.spot, places) if spot is not None]
