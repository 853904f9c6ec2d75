"""The lower bound that guides the search: the better of tours and bridges, where each pays."""

import cython
from cython.cimports.keymaze.engine.kernel.basics import FAR, Words, i32, i64
from cython.cimports.keymaze.engine.kernel.bridges import BridgeBound
from cython.cimports.keymaze.engine.kernel.targets import Targets
from cython.cimports.keymaze.engine.kernel.tours import TourBound
from cython.cimports.keymaze.engine.kernel.web import node_of


class Bound:
    def __init__(self, targets: Targets) -> None:
        """Begins with what is cheap to set up. A search that goes on long should `strengthen`."""
        self.targets = targets
        self.web = targets.web
        self.start.resize(self.web.width)
        self.web.begin(0, self.start.data())
        self.bridges = BridgeBound(targets)
        self.by_bridges = self.bridges.applies
        is_treelike = 2 * self.bridges.bridges.size() > self.web.nodes
        if not (self.by_bridges and is_treelike and targets.groups == self.web.players):
            self.strengthen(0)

    def strengthen(self, rounds: i32) -> None:
        """Bring in tours, with so many rounds of tuning. Bridges stay only if they keep up."""
        self.edition += 1
        if self.tours is None:
            self.tours = TourBound(self.targets)
        self.by_tours = True
        self.by_bridges = False
        with cython.nogil:
            self.tours.tune(self.start.data(), rounds)
            by_tours = self.left(self.start.data())
            if self.bridges.applies:
                by_bridges: i64 = 0
                for group in range(self.targets.groups):
                    by_bridges = min(FAR, by_bridges + self.bridges.left(self.start.data(), group))
                self.by_bridges = by_bridges > by_tours - by_tours // 8

    def left(self, state: Words) -> i64:
        """No win from this state costs less. FAR means that there is none."""
        total: i64 = 0
        for group in range(self.targets.groups):
            least = self.tours.left(state, group) if self.by_tours else 0
            if self.by_bridges and least < FAR:
                least = max(least, self.bridges.left(state, group))
            total = min(FAR, total + least)
        if not self.by_tours:
            return total
        to_goal: i64 = FAR
        for player in range(self.web.players):
            to_goal = min(to_goal, self.targets.to_goal[node_of(self.web, state, player)])
        return max(total, to_goal)
