"""The flood: spread from the start, ignoring spending and the way back.

It covers every real play, so what it misses cannot be reached. A barred passage waits for the
names that it asks about, which keeps the flood linear.
"""

import cython
from cython.cimports.keymaze.engine.kernel.basics import Bytes, Done, i32, prefetch
from cython.cimports.keymaze.engine.kernel.game import rule_of, site_at
from cython.cimports.keymaze.engine.kernel.meter import tick
from cython.cimports.keymaze.engine.kernel.records import (
    CLEAR,
    GIFT,
    GIVE,
    NONE,
    SET,
    SPEND,
    TOGGLE,
    Site,
)
from cython.cimports.keymaze.engine.kernel.web import Web
from cython.cimports.libcpp.vector import vector

from keymaze.model.level import Rule


class Flood:
    def __init__(self, web: Web) -> None:
        """Afterwards `reached` marks nodes, and `order` lists the arcs passed, sources first."""
        self.web = web
        self.game = web.game
        with cython.nogil:
            self.reached.resize(web.nodes)
            self.next_waiting.resize(web.arcs.size())
            self.order.reserve(web.arcs.size())
            self.given.resize(self.game.pickups)
            self.watching.resize(self.game.passage_sites.size())
            self.first_waiting.assign(self.game.passages.size(), NONE)
            for passage in self.game.passages:
                self.progress.push_back(passage.first)
            for name in self.game.variables.names:
                self.least.push_back(name.initial)
            self.most = self.least
            self.watchers.resize(self.least.size())
            self.stirred.resize(self.least.size())
            self.run()

    def may_win(self) -> bool:
        there: cython.bint = self.web.goal_anywhere
        for node in range(self.web.nodes):
            there |= self.reached[node] & self.web.goals[node]
        goal = self.game.variables.goal
        book = self.game.variables.book
        return there and (
            goal == NONE or book.may_be(True, goal, self.least.data(), self.most.data())
        )

    def pickups(self) -> list[tuple[int, int, int, Rule]]:
        """(sphere, pickup, spot, rule) for each gift met. Needs an observing web."""
        found = []
        for nth in range(self.found.size()):
            site = site_at(self.game, self.found[nth])
            if rule_of(self.game, site).flags & GIFT:
                rule = self.game.variables.book.rule_objects[site.rule]
                found.append((self.spheres[nth], site.pickup, site.spot, rule))
        return found

    def run(self) -> Done:
        for start in range(self.web.starts.size()):
            passage = self.web.start_passages[start]
            if passage != NONE:
                for entry in range(self.progress[passage], self.game.passages[passage].end):
                    self.take(entry)
            if not self.reached[self.web.starts[start]]:
                self.reached[self.web.starts[start]] = True
                self.queue.push_back(self.web.starts[start])
        head: cython.size_t = 0
        sphere: i32 = 0
        while True:
            while head < self.queue.size() or not self.changed.empty():
                while head < self.queue.size():
                    if head + 8 < self.queue.size():
                        soon = self.web.arcs.data() + self.web.first_out[self.queue[head + 8]]
                        prefetch(soon)
                        prefetch(cython.cast(Bytes, soon) + 64)
                    self.leave(self.queue[head])
                    head += 1
                self.wake()
            if self.fresh.empty():
                return 0
            for entry in self.fresh:  # gifts count only now, which sorts them into spheres
                self.found.push_back(entry)
                self.spheres.push_back(sphere)
                rule = rule_of(self.game, site_at(self.game, entry))
                for nth in range(rule.first, rule.end):
                    change = self.game.variables.changes[nth]
                    if change.how == GIVE:
                        self.most[change.name] += change.amount
                        self.stir(change.name)
            self.fresh.clear()
            sphere += 1

    def leave(self, node: i32) -> Done:
        for arc in range(self.web.first_out[node], self.web.first_out[node + 1]):
            tick(self.web.meter, 1)
            passage = self.web.arcs[arc].passage
            if passage == NONE or (self.first_waiting[passage] == NONE and self.advance(passage)):
                self.follow(arc)
            else:
                self.next_waiting[arc] = self.first_waiting[passage]
                self.first_waiting[passage] = arc

    def follow(self, arc: i32) -> Done:
        self.order.push_back(arc)
        target = self.web.arcs[arc].target
        if not self.reached[target]:
            self.reached[target] = True
            self.queue.push_back(target)

    def advance(self, passage: i32) -> cython.int:
        """Pass as many of its rules as may be passed by now. Was that all of them?"""
        for entry in range(self.progress[passage], self.game.passages[passage].end):
            site = site_at(self.game, entry)
            if not self.may_pass(site):
                if not self.watching[entry]:
                    self.watching[entry] = True
                    self.watch(passage, site)
                return False
            self.progress[passage] += 1
            self.take(entry)
            rule = rule_of(self.game, site)
            for nth in range(rule.first, rule.end):
                change = self.game.variables.changes[nth]
                if change.how in (SET, TOGGLE) and not self.most[change.name]:
                    self.most[change.name] = 1
                    self.stir(change.name)
                if change.how in (SPEND, CLEAR, TOGGLE) and self.least[change.name]:
                    self.least[change.name] = 0
                    self.stir(change.name)
        return True

    def may_pass(self, site: cython.pointer[Site]) -> cython.bint:
        rule = rule_of(self.game, site)
        if not rule.mixed and not self.given[site.pickup]:  # else another may have paid
            for nth in range(rule.first, rule.end):
                change = self.game.variables.changes[nth]
                if change.how == SPEND and self.most[change.name] < change.amount:
                    return False
        return rule.needs == NONE or self.game.variables.book.may_be(
            True, rule.needs, self.least.data(), self.most.data()
        )

    def watch(self, passage: i32, site: cython.pointer[Site]) -> Done:
        rule = rule_of(self.game, site)
        names = vector[i32]()
        if rule.needs != NONE:
            self.game.variables.book.names_in(rule.needs, cython.address(names))
        for nth in range(rule.first, rule.end):
            if self.game.variables.changes[nth].how == SPEND:
                names.push_back(self.game.variables.changes[nth].name)
        for name in names:
            self.watchers[name].push_back(passage)

    def take(self, entry: i32) -> Done:
        pickup = site_at(self.game, entry).pickup
        if not self.given[pickup]:
            self.given[pickup] = True
            self.fresh.push_back(entry)

    def stir(self, name: i32) -> Done:
        if not self.stirred[name]:
            self.stirred[name] = True
            self.changed.push_back(name)

    def wake(self) -> Done:
        """Try again the passages that wait for a name that has changed."""
        watchers = vector[i32]()
        while not self.changed.empty():
            name = self.changed.back()
            self.changed.pop_back()
            self.stirred[name] = False
            watchers.clear()
            watchers.swap(self.watchers[name])
            for passage in watchers:
                tick(self.web.meter, 2)
                if not self.advance(passage):
                    self.watchers[name].push_back(passage)
                    continue
                while self.first_waiting[passage] != NONE:
                    self.follow(self.first_waiting[passage])
                    self.first_waiting[passage] = self.next_waiting[self.first_waiting[passage]]
