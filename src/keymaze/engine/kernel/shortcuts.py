"""Reductions of a web that keep every winning route and its cost.

1. An arc that the flood never passes is dropped.
2. A door that lies behind its own key stands open. Side condition: it changes nothing, and its
   requirement follows from the facts that must hold where its arc begins.
3. A key is held from the start, so that it is no stop on a route. Side condition: it is a flag,
   never negated, that no arc left asks for; and the goal either does not name it, or needs a fact
   that cannot be had without it.
"""

import cython
from cython.cimports.keymaze.engine.kernel.basics import (
    Done,
    Words,
    add_words,
    has_bit,
    i32,
    next_bit,
    row_of,
    set_bit,
    u8,
    u64,
)
from cython.cimports.keymaze.engine.kernel.flood import Flood
from cython.cimports.keymaze.engine.kernel.game import flags_of, rule_of, site_at
from cython.cimports.keymaze.engine.kernel.musts import Musts
from cython.cimports.keymaze.engine.kernel.records import (
    AND,
    ASKS,
    AT_LEAST,
    CHANGES,
    HARMS,
    NONE,
    OR,
    SAME,
    Arc,
)
from cython.cimports.keymaze.engine.kernel.web import Web
from cython.cimports.libcpp.vector import vector


class Shortcuts:
    def __init__(self, flood: Flood, musts: Musts) -> None:
        """Changes the web, after which the flood's arc numbers are out of date."""
        self.musts = musts
        self.web = musts.web
        self.game = musts.game
        web: Web = self.web
        with cython.nogil:
            if flood.order.size() < web.arcs.size():
                arcs = vector[Arc]()
                arcs.swap(web.arcs)
                for number in flood.order:
                    web.arcs.push_back(arcs[number])
                web.index()
            if musts.known:
                self.drop_open_doors()
                self.drop_keys_on_the_way()

    def drop_open_doors(self) -> Done:
        for number in range(self.web.arcs.size()):
            arc = self.web.arcs.data() + number
            if flags_of(self.game, arc.passage) != ASKS:
                continue
            facts = row_of(self.musts.at, arc.source, self.game.words)
            passage = self.game.passages[arc.passage]
            is_open: cython.bint = True
            for entry in range(passage.first, passage.end):
                needs = rule_of(self.game, site_at(self.game, entry)).needs
                is_open &= self.follows_from(needs, facts)
            if is_open:
                arc.passage = NONE
                self.doors_dropped += 1

    def follows_from(self, test: i32, facts: Words) -> cython.bint:
        row = self.game.variables.book.tests[test]
        if row.op == AT_LEAST:
            flag = self.game.variables.flag_bit(row.name)
            return flag != NONE and row.number <= 1 and has_bit(facts, flag)
        sure = 0
        for part in range(row.first, row.end):
            sure += self.follows_from(self.game.variables.book.parts[part], facts)
        return (row.op == OR and sure > 0) or (row.op == AND and sure == row.end - row.first)

    def drop_keys_on_the_way(self) -> Done:
        words = self.game.words
        asked = vector[i32]()
        listed = vector[u8](self.game.passages.size())
        for arc in self.web.arcs:
            if flags_of(self.game, arc.passage) & ASKS and not listed[arc.passage]:
                listed[arc.passage] = True
                passage = self.game.passages[arc.passage]
                for entry in range(passage.first, passage.end):
                    needs = rule_of(self.game, site_at(self.game, entry)).needs
                    if needs != NONE:
                        self.game.variables.book.names_in(needs, cython.address(asked))
        by_arcs = asked.size()
        if self.game.variables.goal != NONE:
            self.game.variables.book.names_in(self.game.variables.goal, cython.address(asked))

        on_the_way = vector[u64](words)
        fact = next_bit(self.musts.goal.data(), words, NONE)
        while fact != NONE:
            add_words(on_the_way.data(), row_of(self.musts.before, fact, words), words)
            fact = next_bit(self.musts.goal.data(), words, fact)
        wanted = vector[u8](self.game.variables.names.size())
        for nth in range(asked.size()):
            flag = self.game.variables.flag_bit(asked[nth])
            if nth < by_arcs or flag == NONE or not has_bit(on_the_way.data(), flag):
                wanted[asked[nth]] = True
        for name in range(wanted.size()):
            flag = self.game.variables.flag_bit(name)
            if flag != NONE and not wanted[name] and has_bit(self.game.harmless.data(), flag):
                set_bit(self.game.initial.data(), flag)
                self.keys_dropped += 1

        after = vector[u64](words)
        for number in range(self.web.arcs.size()):
            own = self.web.arcs[number].passage
            only_gives: cython.bint = flags_of(self.game, own) & (ASKS | HARMS | CHANGES) == CHANGES
            if (
                only_gives
                and self.game.attempt(own, self.game.initial.data(), after.data()) == SAME
            ):
                self.web.arcs[number].passage = NONE
