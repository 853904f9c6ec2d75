"""A plain solver that lists every state of a level given as a native mapping.

It is written from the manual alone and shares no code with keymaze. It reads the spellings that
`random_levels` writes: requirements are evaluated by a small parser of its own.
"""

import heapq
import re
from collections import Counter, defaultdict
from functools import cache, cached_property
from string import ascii_lowercase, ascii_uppercase

STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
COMPARE = {
    ">=": int.__ge__,
    ">": int.__gt__,
    "<=": int.__le__,
    "<": int.__lt__,
    "==": int.__eq__,
    "!=": int.__ne__,
}
DEFAULT_LEGEND = {
    "#": {"is": "wall"},
    "*": {"is": "wall"},
    ".": {},
    " ": {},
    "@": {"is": "start"},
    ">": {"is": "exit"},
    "$": {"gives": "$"},
    **{letter: {"gives": letter} for letter in ascii_lowercase},
    **{letter: {"needs": letter.lower()} for letter in ascii_uppercase},
}


class TooBig(Exception):
    pass


@cache
def tokens_of(text):
    return re.findall(r"[()]|[<>=!]=?|[\w$-]+", text)


def holds(text, held):
    tokens = [*tokens_of(text), None]

    def joined(level):
        if level == 3:
            return single()
        word = ("or", "xor", "and")[level]
        truths = [joined(level + 1)]
        while tokens[0] == word:
            tokens.pop(0)
            truths.append(joined(level + 1))
        return (any(truths), sum(truths) % 2 == 1, all(truths))[level]

    def single():
        token = tokens.pop(0)
        if token == "not":
            return not single()
        if token == "(":
            truth = joined(0)
            tokens.pop(0)
            return truth
        if tokens[0] in COMPARE:
            return COMPARE[tokens.pop(0)](held[token], int(tokens.pop(0)))
        return held[token] > 0

    return joined(0)


def listed(value):
    return [] if value is None else [value] if isinstance(value, str) else list(value)


def counted(value):
    return Counter(value if isinstance(value, dict) else listed(value))


class Brute:
    """`cost`, `verdict`, `places` and `items` of a level. `TooBig` past `limit` states."""

    def __init__(self, level, limit=20_000):
        self.level, self.limit = level, limit
        self.rules = {}  # place -> [(rule, its first time)]
        self.moves = defaultdict(list)  # place -> [(place afterwards, cost, rules passed)]
        (self.read_map if "map" in level else self.read_rooms)()
        self.pickups = {}
        self.outcomes = {}

    def add_place(self, place, fields):
        rules = [fields, *fields.get("then", [])]
        self.rules[place] = [(rule, rule.get("id", (place, n))) for n, rule in enumerate(rules)]
        for n, action in enumerate(fields.get("actions", [])):
            own = action.get("id", (place, "action", n))
            self.moves[place].append((place, action.get("cost", 0), [(action, own)]))

    def read_rooms(self):
        for name, room in self.level["rooms"].items():
            self.add_place(name, room or {})
        for n, door in enumerate(self.level.get("doors", [])):
            a, b = door.get("between") or (door["from"], door["to"])
            for source, target in [(a, b), (b, a)][: 1 + ("between" in door)]:
                passed = [(door, door.get("id", ("door", n))), *self.rules[target]]
                self.moves[source].append((target, door.get("cost", 1), passed))
        start, goal = self.level["start"], self.level.get("goal")
        self.entrances = [(s,) for s in (start["any"] if isinstance(start, dict) else [start])]
        goal = goal if isinstance(goal, dict) else {"at": goal}
        self.exits, self.needs = set(listed(goal.get("at"))), goal.get("needs")

    def read_map(self):
        rows, own = self.level["map"], self.level.get("legend", {})
        rows = rows.splitlines() if isinstance(rows, str) else rows
        legend = DEFAULT_LEGEND | {
            s: {"is": e} if isinstance(e, str) else e for s, e in own.items()
        }
        symbols = {(r, c): symbol for r, row in enumerate(rows) for c, symbol in enumerate(row)}
        tiles = {at: legend[s] for at, s in symbols.items() if legend[s].get("is") != "wall"}
        for at, tile in tiles.items():
            self.add_place(at, tile)
        border = self.level.get("start") == "border"
        self.rules["outside"] = []
        for at, tile in tiles.items():
            end, passed = at, self.rules[at]
            if "teleport" in tile:
                end = next(spot for spot, symbol in symbols.items() if symbol == tile["teleport"])
                passed = passed + self.rules[end]
            for direction, (down, right) in STEPS.items():
                source = (at[0] - down, at[1] - right)
                if source not in symbols and border:
                    source = "outside"
                    self.moves[at].append(("outside", 1, []))
                if tile.get("one_way", direction) == direction:
                    self.moves[source].append((end, tile.get("cost", 1), passed))
        starts = tuple(at for at, tile in tiles.items() if tile.get("is") == "start")
        self.entrances = [("outside",) if border else starts]
        self.exits = {at for at, tile in tiles.items() if tile.get("is") == "exit"}
        self.needs = self.level.get("goal", {}).get("needs")
        if not self.exits and not self.needs:
            self.needs = " and ".join(set(symbols.values()) & set(ascii_lowercase) - set(own))

    def begin(self, starts):
        held, used = counted(self.level.get("inventory")), set()
        for rule, first_time in (passed for start in starts for passed in self.rules[start]):
            if first_time not in used:
                used.add(first_time)
                held += counted(rule.get("gives"))
                self.note(rule, first_time)
        return starts, starts, frozenset(held.items()), frozenset(used)

    def note(self, rule, first_time):
        best = self.pickups.get(first_time, Counter())
        self.pickups[first_time] = best | counted(rule.get("gives"))

    def after(self, held, used, passed):
        held, used, firsts = Counter(dict(held)), set(used), []
        for rule, first_time in passed:
            first = first_time not in used
            if rule.get("once") and not first:
                return None
            if "needs" in rule and not holds(rule["needs"], held):
                return None
            if first and any(rule.get(field) for field in ("once", "spends", "gives", "id")):
                if not counted(rule.get("spends")) <= held:
                    return None
                held = held - counted(rule.get("spends")) + counted(rule.get("gives"))
                used.add(first_time)
                firsts.append((rule, first_time))
            for name in listed(rule.get("sets")):
                held[name] = 1
            for name in listed(rule.get("clears")):
                held[name] = 0
            for name in listed(rule.get("toggles")):
                held[name] = 1 - held[name]
        for first in firsts:
            self.note(*first)
        return frozenset((+held).items()), frozenset(used)

    def successors(self, state):
        homes, places, held, used = state
        for player, place in enumerate(places):
            back = [(homes[player], 1, [])] if self.level.get("return_to_start") else []
            for end, cost, passed in self.moves[place] + back:
                rest = (held, used)
                if any(rule for rule, _ in passed):
                    key = (rest, id(passed))
                    if key not in self.outcomes:
                        self.outcomes[key] = self.after(held, used, passed)
                    rest = self.outcomes[key]
                if rest is not None:
                    yield (homes, (*places[:player], end, *places[player + 1 :]), *rest), cost

    @cached_property
    def graph(self):
        """Every state, the goal ignored, with its successors."""
        self.starts = [self.begin(starts) for starts in self.entrances]
        graph, todo = {}, list(self.starts)
        while todo:
            state = todo.pop()
            if state not in graph:
                if len(graph) >= self.limit:
                    raise TooBig
                graph[state] = list(self.successors(state))
                todo += [after for after, _ in graph[state]]
        return graph

    def won(self, state):
        return (
            bool(self.exits or self.needs)
            and (not self.exits or not self.exits.isdisjoint(state[1]))
            and (not self.needs or holds(self.needs, Counter(dict(state[2]))))
        )

    @cached_property
    def costs(self):
        """The least cost of each state that play can get to before it is won."""
        graph, costs = self.graph, {}
        heap = [(0, -n, state) for n, state in enumerate(self.starts)]
        heapq.heapify(heap)
        pushed = 0
        while heap:
            cost, _, state = heapq.heappop(heap)
            if state not in costs:
                costs[state] = cost
                for after, more in [] if self.won(state) else graph[state]:
                    pushed += 1
                    heapq.heappush(heap, (cost + more, pushed, after))
        return costs

    @cached_property
    def winnable(self):
        """The states from which a win is left."""
        earlier = defaultdict(list)
        for state, successors in self.graph.items():
            for after, _ in successors:
                earlier[after].append(state)
        found = {state for state in self.graph if self.won(state)}
        todo = list(found)
        while todo:
            fresh = set(earlier[todo.pop()]) - found
            found |= fresh
            todo += fresh
        return found

    @property
    def cost(self):
        return min((cost for state, cost in self.costs.items() if self.won(state)), default=None)

    @property
    def verdict(self):
        if not self.exits and not self.needs:
            return "no_goal"
        if self.cost is None:
            return "unwinnable"
        return "safe" if self.winnable.issuperset(self.costs) else "softlock"

    @property
    def places(self):
        return {place for state in self.graph for place in state[1]}

    @property
    def items(self):
        assert self.graph
        return dict(sum(self.pickups.values(), Counter()))
