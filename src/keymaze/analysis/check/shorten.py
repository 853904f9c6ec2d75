"""From a play that is lost to a short one whose last step, and no earlier one, loses."""

from collections.abc import Sequence
from contextlib import suppress

from ...engine.explorer import Explorer, GaveUp, Walk
from ...model.budget import Budget, OutOfBudget
from .conditions import met
from .floods import Landmarks
from .nodes import Graph, Way
from .plays import path, spread, wins

_SECONDS = 2.0  # for shortening; the play that was found stands if they run out
_MAX_STATES = 20_000  # to show that a shorter play is lost too


def losing_walk(
    explorer: Explorer, graph: Graph, landmarks: Landmarks, lost: list[Way], budget: Budget
) -> Walk:
    """`lost` is a play from a start that can be won."""
    shortener = _Shortener(explorer, graph, landmarks, lost)
    with suppress(OutOfBudget):
        shortener.shorten(budget.part(_SECONDS))
    return walk_of(graph, shortener.best)


def walk_of(graph: Graph, ways: Sequence[Way]) -> Walk:
    return Walk(graph.start.entrance, tuple(way.step for way in ways))


class _Shortener:
    def __init__(
        self, explorer: Explorer, graph: Graph, landmarks: Landmarks, lost: list[Way]
    ) -> None:
        self.explorer = explorer
        self.graph = graph
        self.landmarks = landmarks
        self._alike: dict[int, list[Way]] = {}  # the ways that add the same events
        for ways in graph.takes:
            for way in ways:
                self._alike.setdefault(way.takes, []).append(way)
        self.best = self._cut(lost, None)

    def shorten(self, budget: Budget) -> None:
        """Leave out each pickup and lock that the loss can do without, then go nearest first."""
        while True:
            before = len(self.best)
            for way in reversed(self._plan()):
                budget.poll("shortening the play")
                plan = self._plan()
                if way in plan and not way.takes & self.landmarks.of_way(self.best[-1]):
                    self._try(self._in_order([each for each in plan if each is not way]))
            self._try(self._nearest_first(self._plan()))
            if len(self.best) >= before:
                return

    def _plan(self) -> list[Way]:
        return [way for way in self.best[:-1] if way.takes]

    def _lost(self, ways: list[Way], max_states: int | None) -> bool:
        return self.explorer.find_win(walk_of(self.graph, ways), max_states) is None

    def _cut(self, ways: list[Way], max_states: int | None) -> list[Way]:
        """Up to the step that loses. A play that is lost stays lost, so bisection finds it."""
        alive, lost, stride = 0, len(ways), 1
        while lost - alive > 1:
            # The step is mostly near the end, and a loss is easiest to prove there.
            middle = max(lost - stride, (alive + lost) // 2)
            if self._lost(ways[:middle], max_states):
                lost, stride = middle, 2 * stride
            else:
                alive = middle
        return ways[:lost]

    def _try(self, ways: list[Way] | None) -> None:
        if ways is not None and _size(ways) < _size(self.best):
            with suppress(GaveUp):
                if self._lost(ways, _MAX_STATES):
                    self.best = self._cut(ways, _MAX_STATES)

    def _in_order(self, plan: list[Way]) -> list[Way] | None:
        """The plan, but for ways that it no longer opens, and then the losing step."""
        walker = _Walker(self.graph)
        for way in plan:
            walker.pass_nearest(self._alike[way.takes])
        return walker.ways if walker.pass_nearest(self.best[-1:]) else None

    def _nearest_first(self, plan: list[Way]) -> list[Way] | None:
        walker = _Walker(self.graph)
        wanted = [other for way in plan for other in self._alike[way.takes]]
        while walker.pass_nearest(wanted):
            pass
        return walker.ways if walker.pass_nearest(self.best[-1:]) else None


def _size(ways: list[Way]) -> tuple[int, int]:
    return sum(1 for way in ways if way.takes), len(ways)


class _Walker:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.node = 0
        self.facts = graph.facts.at_start
        self.ways: list[Way] = []
        self._beyond: dict[int, Way | None] | None = None  # all within a walk, if that is known

    def pass_nearest(self, wanted: list[Way]) -> bool:
        """Walk to the nearest of these ways that is open, and pass it."""
        graph, facts = self.graph, self.facts
        options: dict[int, Way] = {}
        for way in wanted:
            if met(way.needs, facts) and not wins(graph, way.source, facts):
                options.setdefault(way.source, way)
        if not options or (self._beyond is not None and self._beyond.keys().isdisjoint(options)):
            return False
        came = spread(graph, self.node, facts, options)
        end = next(reversed(came))
        if end not in options:
            self._beyond = came
            return False
        way = options[end]
        self.ways += [*path(came, end), way]
        self.node, self.facts, self._beyond = way.target, graph.facts.after(facts, way.takes), None
        return True
