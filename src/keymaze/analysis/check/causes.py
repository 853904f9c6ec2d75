"""Why there is no win from a position: what bars the goal, what bars that, and so on."""

from collections.abc import Callable, Container
from heapq import heappop, heappush

from ...model.errors import did_you_mean
from ...model.level import Rule
from ...model.regions import Crossing
from ...model.remarks import given_names
from ...model.requirements import COMPARE, Has, Requirement
from .naming import (
    amount,
    gate_words,
    line_of,
    listed,
    place_words,
    requirement_words,
    ruled_moves,
    where,
)
from .outlook import Bounds, Outlook, unmet

_MOST_LINKS = 4  # of a chain of doors and keys that are told; a longer one keeps its ends
_LONGEST_CHAIN = 60


class Cause:
    """`words` is a clause. `gates` are the crossings that it blames, from the goal backwards."""

    def __init__(self, outlook: Outlook, just_spent: str | None = None) -> None:
        self.outlook = outlook
        self.level = outlook.level
        self.regions = outlook.regions
        self.gates: list[Crossing] = []
        self.lacking: dict[str, int] = {}  # the items that were missed, and how many were asked
        self.spots: list[int] = []  # that the words point at
        self.walled_off: int | None = None  # a spot that is needed, and to which no way leads
        self._just_spent = just_spent
        self._links: list[str] = []
        self._explain_goal()
        if len(self._links) > _MOST_LINKS:
            skipped = len(self._links) - 3
            self._links[2:-1] = [f"{skipped} more locks follow in the same way"]
        self.words = "; ".join(self._links)

    @property
    def line(self) -> int | None:
        return line_of(self.level, self.gates[-1].move) if self.gates else None

    def _explain_goal(self) -> None:
        goal, outlook = self.level.goal, self.outlook
        assert goal is not None
        if goals := outlook.goals():
            assert goal.needs is not None or not outlook.exact
            if goal.needs is None or (outlook.may_win() and not outlook.exact):
                self._links.append(self._shortage(self.regions.goals) or self._vague())
            else:
                self._explain_needs("the goal", goal.needs, goals)
        elif (gate := self._first_gate(self.regions.goals)) is not None:
            if shortage := self._shortage(self.regions.goals):
                self._links.append(shortage)
                self.gates.append(gate)
            else:
                self._explain_gate(gate, None)
        else:
            self.spots += goal.at[:1]
            self.walled_off = goal.at[0]
            here = place_words(self.level, self.regions.spots[outlook.start.places[0]])
            self._links.append(
                f"no way leads from {here} to {self._goal_words()}, even with every door open"
            )

    def _goal_words(self) -> str:
        assert self.level.goal is not None
        spots = self.level.goal.at
        return f"the goal {where(self.level, spots[0])}" if len(spots) == 1 else "the goal"

    def _vague(self) -> str:
        """For a level too large to search here, in which nothing is out of reach on its own."""
        spent = [n for c in self.regions.crossings for rule, _ in c.passage for n, _ in rule.spends]
        words = "each thing that the goal takes may be had, but no play has them all in time"
        if not spent:
            return words
        self.lacking[spent[0]] = 1
        names = listed([f"`{name}`" for name in dict.fromkeys(spent)])
        return f"{words}, however it spends {names}"

    def _path(self, ends: Container[int], weight: Callable[[int], int]) -> list[int] | None:
        """The crossings of a lightest path to one of `ends`, with every door open."""
        outlook, crossings = self.outlook, self.regions.crossings
        homes = self.regions.entrances[outlook.start.entrance] if self.level.return_to_start else ()
        queue = sorted((0, 0, region, -1) for region in {*outlook.start.places, *homes})
        came: dict[int, int] = {}
        while queue:
            total, length, region, number = heappop(queue)
            if came.setdefault(region, number) != number:
                continue
            if region in ends:
                path = []
                while came[region] >= 0:
                    path.append(came[region])
                    region = crossings[came[region]].source
                return path[::-1]
            for out in outlook.leaving.get(region, ()):
                if crossings[out].target not in came:
                    heappush(queue, (total + weight(out), length + 1, crossings[out].target, out))
        return None

    def _first_gate(self, ends: Container[int]) -> Crossing | None:
        """The way out of what can be reached, on a path to `ends` with the fewest obstacles."""
        outlook, crossings = self.outlook, self.regions.crossings

        def weight(number: int) -> int:
            crossing = crossings[number]
            if number in outlook.passed:
                return 0
            if crossing.source in outlook.reached or outlook.barring(crossing, outlook.bounds):
                return 1
            return 0

        path = [crossings[number] for number in self._path(ends, weight) or ()]
        return next((each for each in path if each.target not in outlook.reached), None)

    def _price(self, number: int, name: str) -> int:
        used, passage = self.outlook.start.used, self.regions.crossings[number].passage
        return sum(dict(rule.spends).get(name, 0) for rule, first in passage if first not in used)

    def _shortage(self, ends: Container[int]) -> str | None:
        """Words for "two locks and one key", if every path has more locks than there are keys."""
        outlook, crossings = self.outlook, self.regions.crossings
        rules = {pair for number in outlook.passed for pair in crossings[number].passage}
        fresh = {first: rule for rule, first in rules if first not in outlook.start.used}
        for name in sorted({name for rule in fresh.values() for name, _ in rule.spends}):
            supply = outlook.start.held.get(name, 0)
            supply += sum(dict(rule.gives).get(name, 0) for rule in fresh.values())
            path = self._path(ends, lambda number, name=name: self._price(number, name)) or []  # type: ignore[misc]
            locks = [number for number in path if self._price(number, name)]
            price = sum(self._price(number, name) for number in locks)
            firsts = [f for number in locks for rule, f in crossings[number].passage if rule.spends]
            # A path that passes one lock twice would be charged twice.
            if len(locks) > 1 and price > supply and len(set(firsts)) == len(firsts):
                gates = [crossings[number] for number in locks]
                self.lacking[name] = price - supply
                self.spots += [gate.move.to for gate in gates]
                self.gates += gates
                names = listed([gate_words(self.level, gate.spot, gate.move) for gate in gates], 3)
                return (
                    f"the way to {self._goal_words()} takes {amount(name, price)} ({names}),"
                    f" and only {supply if supply > 1 else 'one'} can be had"
                )
        return None

    def _explain_gate(self, gate: Crossing, subject: str | None) -> None:
        self.gates.append(gate)
        self.spots.append(gate.move.to)
        subject = subject or gate_words(self.level, gate.spot, gate.move)
        bounds = self.outlook.bounds_in(gate.source)
        rule = self.outlook.barring(gate, bounds)
        if rule is None:  # each part can be met, but not all in one state
            rule = next((r for r, _ in gate.passage if r.needs or r.spends), gate.passage[0][0])
        first = next(first for other, first in gate.passage if other is rule)
        if rule.once and first in self.outlook.start.used:
            self._links.append(f"{subject} can be passed only once")
        elif rule.needs is not None and (any(unmet(rule.needs, True, bounds)) or not rule.spends):
            self._explain_needs(subject, rule.needs, [gate.source])
        elif rule.spends:
            self._explain_price(subject, rule, bounds)
        else:
            self._links.append(f"{subject} is barred")

    def _explain_price(self, subject: str, rule: Rule, bounds: Bounds) -> None:
        name, count = max(rule.spends, key=lambda item: item[1] - bounds.get(item[0], (0, 0))[1])
        too = name == self._just_spent and count == 1 and not self._links
        claim = f"{subject} needs one too" if too else f"{subject} takes {amount(name, count)}"
        self._explain_lack(claim, name, count, other=too)

    def _explain_needs(self, subject: str, needs: Requirement, regions: list[int]) -> None:
        claim = f"{subject} needs {requirement_words(needs)}"
        missed = min(
            ([*unmet(needs, True, self.outlook.bounds_in(region))] for region in regions), key=len
        )
        if not missed:
            self._links.append(f"{claim}, and no play has all of that there at once")
            return
        test, truth = missed[0]
        counts = (0, 1, test.number, test.number + 1)
        least = [n for n in counts if COMPARE[test.comparison](n, test.number) == truth]
        low, high = self.outlook.bounds_in(regions[0]).get(test.name, (0, 0))
        if not least:
            self._links.append(f"{claim}, which can never hold")
        elif test.name in self.level.switches():
            self._explain_switch(claim, test, on=not high)
        elif more := [count for count in least if count > high]:
            self._explain_lack(claim, test.name, min(more), plain=needs == Has(test.name))
        elif self.outlook.start.held.get(test.name, 0) >= low:
            held = self.outlook.start.held.get(test.name, 0)
            self._links.append(f"{claim}, and the player holds {amount(test.name, held)}")
        else:
            self._links.append(f"{claim}, and no play gets there without taking `{test.name}`")

    def _explain_switch(self, claim: str, test: Has, on: bool) -> None:
        name, state = test.name, "on" if on else "off"
        levers = self._crossings(
            lambda rule, _: name in (*rule.toggles, *(rule.sets if on else rule.clears))
        )
        if self.outlook.bounds.get(name, (0, 0))[on] == on:
            self._links.append(f"{claim}, and no play gets there with `{name}` {state}")
        elif not levers:
            self._links.append(f"{claim}, and nothing turns `{name}` {state}")
        else:
            self._explain_source(f"{claim}, and what turns `{name}` {state} lies", levers)

    def _explain_lack(
        self, claim: str, name: str, count: int, *, other: bool = False, plain: bool = False
    ) -> None:
        outlook, level = self.outlook, self.level
        self.lacking[name] = count
        givers = self._crossings(
            lambda rule, first: name in dict(rule.gives) and first not in outlook.start.used
        )
        reached = [number for number in givers if number in outlook.passed]
        beyond = [number for number in givers if not self._taken(number, name)]
        most = outlook.bounds.get(name, (0, 0))[1]
        spent = bool(self._crossings(lambda rule, _: name in dict(rule.spends)))
        if name not in (given := given_names(level)):
            self._links.append(f"{claim}, and nothing gives `{name}`{did_you_mean(name, given)}")
        elif most >= count and spent:
            self._links.append(f"{claim}, and every play that gets there has run out")
        elif most >= count and reached:
            source = self._source_words(reached[0])
            self._links.append(
                f"{claim}; `{name}` can be reached {source}, but there is no way back with it"
            )
        elif beyond:
            one = len({self.regions.crossings[number].move.to for number in beyond}) == 1
            if most:
                told = f"{claim}, but only {most:,} can be had: the next lies"
            elif other:
                told = f"{claim}, and no other can be reached: the next lies"
            elif plain and one:
                told = f"{claim}, which lies"
            else:
                told = f"{claim}, and the {'only' if one else 'nearest'} `{name}` lies"
            self._explain_source(told, beyond)
        elif most:
            self._links.append(f"{claim}, but only {most:,} can be had")
        elif other:
            self._links.append(f"{claim}, and no other can be reached")
        elif spent or self._crossings(lambda rule, _: name in dict(rule.gives)):
            self._links.append(f"{claim}, and no `{name}` is left to be had")
        else:  # it lies where the regions do not go
            spots = [move.to for rule, move in ruled_moves(level) if name in dict(rule.gives)]
            self.spots += spots[:1]
            self.walled_off = spots[0] if spots else None
            lies = f"lies {where(level, spots[0])}, to which no way leads" if spots else "is gone"
            self._links.append(f"{claim}, and `{name}` {lies}")

    def _taken(self, number: int, name: str) -> bool:
        """Whether this or another crossing that shares its pickup can be passed."""
        passage = self.regions.crossings[number].passage
        return all(f in self.outlook.opened for rule, f in passage if name in dict(rule.gives))

    def _crossings(self, fits: Callable[[Rule, int], bool]) -> list[int]:
        crossings = enumerate(self.regions.crossings)
        return [nth for nth, each in crossings if any(fits(*pair) for pair in each.passage)]

    def _source_words(self, number: int) -> str:
        spot = self.regions.crossings[number].move.to
        self.spots.append(spot)
        return where(self.level, spot)

    def _explain_source(self, claim: str, sources: list[int]) -> None:
        """Finish "... which lies" with the place of the nearest source, and what bars that."""
        outlook, crossings = self.outlook, self.regions.crossings
        by_region = {crossings[number].source: number for number in reversed(sources)}
        path = self._path(by_region, lambda number: number not in outlook.passed)
        if path is None:
            self._links.append(f"{claim} {self._source_words(sources[0])}, to which no way leads")
            return
        homes = (region for region in outlook.reached if region in by_region)
        source = by_region[crossings[path[-1]].target if path else next(homes)]
        claim = f"{claim} {self._source_words(source)}"
        gate = self._first_gate([crossings[source].source]) or crossings[source]
        words = gate_words(self.level, gate.spot, gate.move)
        told = [gate_words(self.level, other.spot, other.move) for other in self.gates]
        if gate.move.kind == "action":
            self._links.append(claim)
            if words not in told and len(told) < _LONGEST_CHAIN:
                self._explain_gate(gate, None)
        elif told and words == told[-1]:
            self._links.append(f"{claim}, behind that very door")
        elif words in told:
            self._links.append(f"{claim}, behind {words} again")
        else:
            self._links.append(f"{claim}, behind {words}")
            if len(told) < _LONGEST_CHAIN:
                self._explain_gate(gate, "that" if len(told) < _MOST_LINKS - 1 else None)
