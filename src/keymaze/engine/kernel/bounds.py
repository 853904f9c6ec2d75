"""The lower bound that guides the search: the best of those that pay on this level."""

import cython
from cython.cimports.keymaze.engine.kernel.basics import FAR, Done, Words, i32, i64, row_of, u64
from cython.cimports.keymaze.engine.kernel.bridges import Bridges
from cython.cimports.keymaze.engine.kernel.crossings import CrossingBound
from cython.cimports.keymaze.engine.kernel.samples import SampleBound
from cython.cimports.keymaze.engine.kernel.tours import TourBound
from cython.cimports.keymaze.engine.kernel.ways import Ways
from cython.cimports.keymaze.engine.kernel.web import node_of
from cython.cimports.libcpp.vector import vector


class Bound:
    def __init__(self, tree: Bridges) -> None:
        """Begins with what is cheap to set up. A search that goes on long should `strengthen`."""
        self.targets = tree.targets
        self.web = tree.web
        self.start.resize(self.web.width)
        self.web.begin(0, self.start.data())
        self.crossings = CrossingBound(tree) if tree.applies else None
        is_treelike = tree.applies and 3 * tree.bridges.size() > 2 * self.web.nodes
        self.by_crossings = is_treelike and self.targets.groups == self.web.players
        if not self.by_crossings:
            self.strengthen(0)

    def strengthen(self, rounds: i32) -> None:
        """Bring in tours, with so many rounds of tuning. Other bounds stay if they keep up."""
        self.edition += 1
        if not self.by_tours:
            self.by_tours = True
            self.tours = TourBound(self.targets, with_copies=True)
            # A tour may enter one copy of a key and leave from another, which can cost it more
            # than leaving the key out.
            if self.targets.has_copies:
                self.other_tours = TourBound(self.targets, with_copies=False)
        best = self.tuned(self.tours, rounds)
        if self.other_tours is not None:
            other = self.tuned(self.other_tours, rounds)
            if other > best:
                self.tours, self.other_tours, best, other = (
                    self.other_tours,
                    self.tours,
                    other,
                    best,
                )
            self.by_other_tours = other > best - best // 8
        if self.crossings is not None:
            other = 0
            for group in range(self.targets.groups):
                other = min(FAR, other + self.crossings.left(self.start.data(), group))
            self.by_crossings = other > best - best // 8

    def grow_sample(self, ways: Ways, probes: vector[u64], work: i64) -> Done:
        """Put so much work into the sample, and use it once it is the best on one of the states."""
        if self.sample is None:
            self.sample = SampleBound(ways)
        if not self.sample.applies:
            return 0
        self.sample.grow(probes, work)
        count: i32 = probes.size() // self.web.width
        with cython.nogil:
            for nth in range(count):
                state = row_of(probes, nth, self.web.width)
                self.by_sample = self.by_sample or self.sample.left(state) > self.left(state)
        self.edition += self.by_sample

    def tuned(self, tours: TourBound, rounds: i32) -> i64:
        total: i64 = 0
        with cython.nogil:
            tours.tune(self.start.data(), rounds)
            for group in range(self.targets.groups):
                total = min(FAR, total + tours.left(self.start.data(), group))
        return total

    def left(self, state: Words) -> i64:
        """No win from this state costs less. FAR means that there is none."""
        total: i64 = 0
        for group in range(self.targets.groups):
            least = self.tours.left(state, group) if self.by_tours else 0
            if self.by_other_tours:
                least = max(least, self.other_tours.left(state, group))
            if self.by_crossings:
                least = max(least, self.crossings.left(state, group))
            total = min(FAR, total + least)
        if self.by_sample:
            total = max(total, self.sample.left(state))
        if not self.by_tours:
            return total
        to_goal: i64 = FAR
        for player in range(self.web.players):
            to_goal = min(to_goal, self.targets.to_goal[node_of(self.web, state, player)])
        return max(total, to_goal)
