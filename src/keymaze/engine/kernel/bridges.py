"""A lower bound from counting how often each bridge must be crossed.

A bridge is a link without which the web falls in two. The order among the targets forces a number
of changes from one side to the other, and the route must end on the side of its last target. In a
tree without doors that is the exact cost, and with doors it is close.

Side condition: no return to the start, and a group of one player.
"""

import cython
from cython.cimports.keymaze.engine.kernel.basics import (
    FAR,
    Done,
    Words,
    has_bit,
    i32,
    i64,
    lowest,
    next_bit,
    overlap,
    row_of,
    set_bit,
    u64,
)
from cython.cimports.keymaze.engine.kernel.meter import tick
from cython.cimports.keymaze.engine.kernel.records import NONE, Bridge
from cython.cimports.keymaze.engine.kernel.targets import Targets
from cython.cimports.keymaze.engine.kernel.web import node_of
from cython.cimports.libcpp.vector import vector

MOST_NODES = cython.declare(i32, 100_000)
MOST_BRIDGES = cython.declare(cython.size_t, 2048)  # the bound looks at each for every state
LONGEST = cython.declare(i64, 1 << 30)  # so that real crossings never add up to NEVER
NEVER = cython.declare(i64, 1 << 51)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def crossing_cost(first: i64, second: i64, times: i32) -> i64:
    return min(NEVER, (times + 1) // 2 * first + times // 2 * second)


class BridgeBound:
    def __init__(self, targets: Targets) -> None:
        self.targets = targets
        self.web = targets.web
        self.words = targets.words
        if self.web.returns or not targets.count or self.web.nodes > MOST_NODES:
            return
        with cython.nogil:
            self.find_bridges()
            self.number_parts()
            self.applies = 1 < self.bridges.size() <= MOST_BRIDGES
            if self.applies:
                self.place_targets()

    def find_bridges(self) -> Done:
        """Tarjan's search, with arcs taken both ways and parallel ones as one."""
        nodes = self.web.nodes
        number = vector[i32](nodes, NONE)
        low = vector[i32](nodes)
        done = vector[i32](nodes)
        self.parents.assign(nodes, NONE)
        self.behind_bridge.resize(nodes)
        for root in self.web.starts:
            node = root if number[root] == NONE else NONE
            while node != NONE:
                if number[node] == NONE:
                    number[node] = low[node] = self.order.size()
                    self.order.push_back(node)
                outs = self.web.first_out[node + 1] - self.web.first_out[node]
                nth = done[node]
                done[node] += 1
                if nth < outs:
                    other = self.web.arcs[self.web.first_out[node] + nth].target
                elif self.web.first_in[node] + nth - outs < self.web.first_in[node + 1]:
                    other = self.web.arcs[
                        self.web.arcs_in[self.web.first_in[node] + nth - outs]
                    ].source
                else:
                    parent = self.parents[node]
                    if parent != NONE:
                        low[parent] = min(low[parent], low[node])
                        self.behind_bridge[node] = low[node] > number[parent]
                    node = parent
                    continue
                if number[other] == NONE:
                    self.parents[other] = node
                    node = other
                elif other != self.parents[node]:
                    low[node] = min(low[node], number[other])

    def number_parts(self) -> Done:
        """Part 0 has no bridge, and holds the starts that the search began from."""
        self.part_of.resize(self.web.nodes)
        self.bridges.push_back(Bridge(0, 0, 0, 0))
        for node in self.order:
            parent = self.parents[node]
            if self.behind_bridge[node]:
                self.part_of[node] = self.bridges.size()
                self.bridges.push_back(Bridge(self.part_of[parent], 0, NEVER, NEVER))
            elif parent != NONE:
                self.part_of[node] = self.part_of[parent]
        for arc in self.web.arcs:
            source, target = self.part_of[arc.source], self.part_of[arc.target]
            cost = min(arc.cost, LONGEST)
            if source < target:
                self.bridges[target].inward = min(self.bridges[target].inward, cost)
            elif source > target:
                self.bridges[source].outward = min(self.bridges[source].outward, cost)
        for part in range(cython.cast(i32, self.bridges.size()) - 1, 0, -1):
            bridge = self.bridges.data() + part
            bridge.end = max(bridge.end, part + 1)
            self.bridges[bridge.parent].end = max(self.bridges[bridge.parent].end, bridge.end)

    def place_targets(self) -> Done:
        """A target with copies on both sides of a bridge is on neither."""
        words = self.words
        parts: i32 = self.bridges.size()
        self.inside.resize(parts * words)
        self.outside.resize(parts * words)
        self.parts.resize(self.targets.count)
        self.missing.resize(words)
        self.sides.resize(3 * words)
        self.extra.resize(parts)
        for target in range(self.targets.count):
            for arc in self.targets.givers[target]:
                part = self.part_of[self.web.arcs[arc].target]
                if self.parts[target].empty() or self.parts[target].back() != part:
                    self.parts[target].push_back(part)
            tick(self.web.meter, parts)
            for part in range(1, parts):
                within: cython.size_t = 0
                for place in self.parts[target]:
                    within += part <= place < self.bridges[part].end
                if not within:
                    set_bit(row_of(self.outside, part, words), target)
                elif within == self.parts[target].size():
                    set_bit(row_of(self.inside, part, words), target)
        listed = vector[u64](parts // 64 + 1)
        for node in range(self.web.nodes if self.web.players == 1 else 0):
            if self.web.goals[node] and not has_bit(listed.data(), self.part_of[node]):
                set_bit(listed.data(), self.part_of[node])
                self.goal_parts.push_back(self.part_of[node])

    def left(self, state: Words, group: i32) -> i64:
        """No play from this state gets the group's missing targets, and to the goal, for less."""
        words = self.words
        missing = self.missing.data()
        self.targets.find_missing(state, group, missing)
        if self.targets.players[group].size() > 1:
            return 0
        here = self.part_of[node_of(self.web, state, self.targets.players[group][0])]
        tick(self.web.meter, self.bridges.size())
        total: i64 = 0  # for a route that ends in part 0; `extra` is for one that ends elsewhere
        extra = self.extra.data()
        for part in range(1, cython.cast(i32, self.bridges.size())):
            bridge = self.bridges.data() + part
            is_inside: cython.bint = (part <= here) & (here < bridge.end)
            if not is_inside and not overlap(row_of(self.inside, part, words), missing, words):
                extra[part] = extra[bridge.parent] + bridge.inward
                continue
            times = self.crossings(part, is_inside)
            first = bridge.outward if is_inside else bridge.inward
            second = bridge.inward if is_inside else bridge.outward
            ends_inside: i32 = (times & 1) ^ is_inside
            to_outside = crossing_cost(first, second, times + ends_inside)
            to_inside = crossing_cost(first, second, times + 1 - ends_inside)
            total += to_outside
            extra[part] = extra[bridge.parent] + to_inside - to_outside

        least: i64 = FAR
        target = next_bit(missing, words, NONE) if self.goal_parts.empty() else NONE
        if target == NONE and self.goal_parts.empty():
            return 0
        for part in self.goal_parts:
            least = min(least, extra[part])
        while target != NONE:
            if not overlap(row_of(self.targets.later, target, words), missing, words):
                for part in self.parts[target]:
                    least = min(least, extra[part])
            target = next_bit(missing, words, target)
        return FAR if least == FAR or total + least >= NEVER else total + least

    def crossings(self, bridge: i32, starts_inside: cython.bint) -> i32:
        """The fewest: on each visit to a side, take all that need nothing from the other."""
        words = self.words
        near, far, waiting = (
            self.sides.data(),
            self.sides.data() + words,
            self.sides.data() + 2 * words,
        )
        for word in range(words):
            near[word] = self.missing[word] & self.outside[bridge * words + word]
            far[word] = self.missing[word] & self.inside[bridge * words + word]
        if starts_inside:
            near, far = far, near
        times: i32 = 0
        while times <= self.targets.count and next_bit(far, words, NONE) != NONE:
            for word in range(words):
                waiting[word] = 0
                rest = near[word]
                while rest:
                    earlier = row_of(self.targets.earlier, 64 * word + lowest(rest), words)
                    waiting[word] |= rest & -rest if overlap(earlier, far, words) else 0
                    rest &= rest - 1
            near, far, waiting = far, waiting, near
            times += 1
        return times
