"""Seeded room graphs the size of a whole game, as the mappings that a native file holds.

Rooms grow as a tree, in an order in which they can be played; loops and drops come on top.
`risk` counts careless choices. Each may or may not cause a softlock: only a checker knows.

A seed must always give the same level, so the order of the draws from `rng` is fixed.
"""

import random
from collections import Counter
from collections.abc import Callable
from typing import Any

Fields = dict[str, Any]


class _World:
    """Rooms by number, from the start at 0 to the goal at the end."""

    def __init__(self, size: int, seed: int) -> None:
        self.size = size
        self.rng = random.Random(seed)
        self.rooms: list[Fields] = [{} for _ in range(size)]
        self.doors: list[Fields] = []

    def join(self, a: int, b: int, **rule: str) -> None:
        self.doors.append({"between": [f"r{a}", f"r{b}"], **rule})

    def lead(self, a: int, b: int, **rule: str) -> None:
        self.doors.append({"from": f"r{a}", "to": f"r{b}", **rule})

    def add_action(self, room: int, name: str, **rule: str) -> None:
        self.rooms[room].setdefault("actions", []).append({"name": name, **rule})

    def put(self, room: int, item: str) -> None:
        """Half of all pickups are forced on entry, half are optional chests."""
        if "gives" in self.rooms[room] or self.rng.random() < 0.5:
            self.add_action(room, f"take {item}", gives=item)
        else:
            self.rooms[room]["gives"] = item

    def level(self, goal_items: list[str]) -> Fields:
        return {
            "start": "r0",
            "goal": {"at": f"r{self.size - 1}", "needs": " and ".join(goal_items)},
            "rooms": {f"r{number}": room for number, room in enumerate(self.rooms)},
            "doors": self.doors,
        }


class _Metroidvania(_World):
    def __init__(self, size: int, seed: int) -> None:
        super().__init__(size, seed)
        self.parent = [0]
        self.gates: list[set[str]] = [set()]  # for each room, the clauses on its tree path
        self.known: list[set[str]] = [set()]  # and the clauses that surely hold in it
        self.home: dict[str, int] = {}  # the room of each ability placed so far
        self.tally: Counter[str] = Counter()  # of the counted items placed so far

    def grow(self, room: int, item: str, careless: bool) -> None:
        rng, gates, known, parent = self.rng, self.gates, self.known, self.parent
        near = rng.random() < 0.9
        up = rng.randrange(max(0, room - 4) if near else room // 2, room)
        parent.append(up)
        gates.append(set(gates[up]))
        known.append(set(known[up]))
        kind = rng.random()
        if careless and self.home:  # the way back takes an ability that may not be held
            unsure = sorted(self.home.keys() - known[room])
            self.drop(up, room, rng.choice(unsure or sorted(self.home)))
        elif item.startswith("a") and kind < 0.4:  # a pit whose prize is the way out
            self.drop(up, room, item)
            gates[room].add(item)
        elif kind < 0.06 and known[up]:  # the way back takes something implied by getting here
            self.drop(up, room, rng.choice(sorted(known[up] - gates[up]) or sorted(known[up])))
        elif kind < 0.09:  # the way back is a detour
            self.lead(up, room)
            self.lead(room, parent[parent[parent[up]]])
        elif kind < 0.2 and self.home:
            clause, implied = self.gate()
            self.join(up, room, needs=clause)
            gates[room].add(clause)
            known[room] |= implied | {clause}
        else:
            self.join(up, room)
        if item:
            self.put(room, item)
            if item.startswith("a"):
                self.home[item] = room
            else:
                self.tally[item] += 1

    def drop(self, up: int, room: int, way_back: str) -> None:
        self.lead(up, room)
        self.lead(room, up, needs=way_back)

    def gate(self) -> tuple[str, set[str]]:
        """A requirement that earlier rooms can meet, and the clauses that meeting it implies."""
        rng, home = self.rng, self.home
        a, b = rng.choice(list(home)[-6:]), rng.choice(list(home))
        at_a, at_b = self.known[home[a]], self.known[home[b]]
        kind = rng.random()
        if kind < 0.2 and self.tally:
            item = rng.choice(sorted(self.tally))
            count = rng.randint(1, (self.tally[item] + 1) // 2)
            return f"{item} >= {count}", {f"{item} >= {rng.randint(1, count)}"}
        if kind < 0.5 and a != b:
            before_a = rng.choice(sorted(at_a & home.keys()) or [a])
            before_b = rng.choice(sorted(at_b & home.keys()) or [b])
            return f"{a} or {b}", at_a & at_b | {f"{before_a} or {before_b}"}
        if kind < 0.65 and a != b:
            return f"{a} and {b}", at_a | at_b | {a, b}
        return a, at_a | {a}

    def add_loop(self) -> None:
        """A door between two nearby rooms, gated by what one end may lack for the other."""
        a = self.rng.randrange(self.size - 1)
        b = self.rng.randrange(max(0, a - 60), min(self.size - 1, a + 60))
        one_way = self.rng.random() < 0.3
        lacking = self.gates[b] - self.known[a]
        if not one_way:
            lacking |= self.gates[a] - self.known[b]
        if a != b and len(lacking) <= 2:
            needs = " and ".join(f"({clause})" for clause in sorted(lacking))
            (self.lead if one_way else self.join)(a, b, **({"needs": needs} if needs else {}))


def metroidvania(size: int = 2000, pickups: int = 150, seed: int = 0, risk: int = 0) -> Fields:
    """Abilities, counted tanks, loops and drops. Safe by construction when `risk` is 0."""
    world = _Metroidvania(size, seed)
    rng = world.rng
    loot = {
        room: f"a{nth // 5}" if nth % 5 == 0 else rng.choice(["missile", "missile", "tank", "bomb"])
        for nth, room in enumerate(sorted(rng.sample(range(1, size - 1), pickups)))
    }
    careless = rng.sample(range(size // 2, size - 1), risk)
    for room in range(1, size):
        world.grow(room, loot.get(room, ""), room in careless)
    for _ in range(size // 3):
        world.add_loop()
    return world.level(list(world.home)[-4:])


class _Dungeon(_World):
    def __init__(self, size: int, seed: int) -> None:
        super().__init__(size, seed)
        self.path = [[0]]  # for each room, the rooms from the start to it
        self.zone = [0]  # the first of the rooms that plain doors join it to
        self.colours: list[dict[str, str]] = [{}]  # and the barriers on its tree path
        self.tools: list[str] = []  # placed so far
        self.switches: list[str] = []  # likewise

    def grow(self, room: int, locked: bool, careless: bool) -> None:
        rng, zone = self.rng, self.zone
        near = rng.random() < 0.7
        up = rng.randrange(max(0, room - 3) if near else 0, room)
        kind = rng.random()
        self.path.append([*self.path[up], room])
        self.colours.append(dict(self.colours[up]))
        rule = {}
        if locked:  # a careful key lies on the way to its lock, a careless one in any earlier room
            rule["spends"] = "key"
            passed = {zone[other] for other in self.path[up][-12:]}
            places = [other for other in range(room) if careless or zone[other] in passed]
            self.put(rng.choice(places), "key")
        elif kind < 0.05 and self.tools:
            rule["needs"] = rng.choice(self.tools)
        elif kind < 0.13 and self.switches:
            switch = rng.choice(self.switches)
            setting = rng.choice([switch, f"not {switch}"])
            rule["needs"] = self.colours[room].setdefault(switch, setting)
        self.join(up, room, **rule)
        zone.append(room if rule else zone[up])

    def furnish(self, room: int, tool: str | None, crystal: str | None) -> None:
        if tool:
            self.put(room, tool)
            self.tools.append(tool)
        if crystal:
            self.switches.append(crystal)
        elif self.switches and not self.colours[room] and self.rng.random() < 0.02:
            crystal = self.rng.choice(self.switches)
        if crystal:
            self.add_action(room, "hit the crystal", toggles=crystal)

    def pairs(self, fits: Callable[[int, int], bool]) -> list[tuple[int, int]]:
        """Rooms behind the same barriers, the later one first, that another door may join."""
        colours = self.colours
        every = ((a, b) for a in range(self.size - 1) for b in range(a))
        return [(a, b) for a, b in every if colours[a] == colours[b] and fits(a, b)]

    def pick(self, pairs: list[tuple[int, int]]) -> tuple[int, int]:
        return self.rng.choice(pairs) if pairs else (1, 0)

    def add_cycles(self, loops: int, drops: int) -> None:
        zone, path = self.zone, self.path
        alike = self.pairs(lambda a, b: zone[a] == zone[b])
        for _ in range(self.size // 12):
            self.join(*self.pick(alike))
        apart = self.pairs(lambda a, b: zone[a] != zone[b])
        for _ in range(loops):
            a, b = self.pick(apart)
            self.join(a, b, spends="key")
            self.put(self.rng.choice([room for room in path[a] if room in path[b]]), "key")
        above = [(a, b) for a, b in apart if b in path[a][-6:]]
        for _ in range(drops):
            self.lead(*self.pick(above))


def dungeon(
    size: int = 400,
    keys: int = 40,
    seed: int = 0,
    risk: int = 0,
    switches: int = 2,
    drops: int = 4,
    loops: int = 4,
) -> Fields:
    """As many small keys as locks (`loops` of them on cycles), tools, crystals and drops."""
    world = _Dungeon(size, seed)
    rng = world.rng
    kept = [f"tool{nth}" for nth in range(max(2, size // 80))]
    special = rng.sample(range(4, size - 1), keys - loops + len(kept))
    tools, locked = dict(zip(special, kept, strict=False)), set(special[len(kept) :])
    careless = set(rng.sample(sorted(locked), risk))
    crystals = {rng.randrange(size // 4): f"red{nth}" for nth in range(switches)}
    for room in range(size):
        if room:
            world.grow(room, room in locked, room in careless)
        world.furnish(room, tools.get(room), crystals.get(room))
    world.add_cycles(loops, drops)
    return world.level(kept)
