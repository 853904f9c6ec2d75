"""What real plays have been seen to reach. Once that is all that the flood reaches, it is all."""

import cython
from cython.cimports.keymaze.engine.kernel.basics import Words, has_bit, i32
from cython.cimports.keymaze.engine.kernel.flood import Flood
from cython.cimports.keymaze.engine.kernel.game import rule_of, site_at
from cython.cimports.keymaze.engine.kernel.records import GIFT, NONE


class Sightings:
    def __init__(self, flood: Flood) -> None:
        self.web = flood.web
        self.nodes.resize(self.web.nodes)
        self.pickups.resize(self.web.game.pickups)
        self.missing = flood.queue.size()
        for entry in flood.found:
            if rule_of(self.web.game, site_at(self.web.game, entry)).flags & GIFT:
                self.missing += 1
        for entrance in range(self.web.entrances):
            self.see_start(entrance)

    def nodes_seen(self) -> bytes:
        return self.nodes.data()[: self.nodes.size()]

    def pickups_seen(self) -> bytes:
        return self.pickups.data()[: self.pickups.size()] if self.pickups.size() else b""

    def see_start(self, entrance: i32) -> cython.void:
        state = self.web.game.initial
        for start in range(entrance * self.web.players, (entrance + 1) * self.web.players):
            self.see(self.web.starts[start], self.web.start_passages[start], state.data())
            self.web.game.begin(self.web.start_passages[start], state.data())

    def see(self, node: i32, passage: i32, before: Words) -> cython.void:
        """Note a pass that the rules allow, from the state `before` to this node."""
        self.missing -= not self.nodes[node]
        self.nodes[node] = True
        if passage == NONE or not self.web.game.passages[passage].flags & GIFT:
            return
        first = self.web.game.passages[passage].first
        for entry in range(first, self.web.game.passages[passage].end):
            site = site_at(self.web.game, entry)
            rule = rule_of(self.web.game, site)
            takes: cython.bint = rule.flags & GIFT and not self.pickups[site.pickup]
            if takes and rule.mixed:  # only the first of the rules with its id gives
                takes = not has_bit(before, site.slot)
                for earlier in range(first, entry):
                    takes &= site_at(self.web.game, earlier).slot != site.slot
            if takes:
                self.pickups[site.pickup] = True
                self.missing -= 1
