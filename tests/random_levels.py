"""Seeded random levels, as native mappings. Each function takes a seed."""

from random import Random
from string import ascii_lowercase

ITEMS = ("p", "q", "r")
SWITCHES = ("red", "blue")
MECHANICS = ("negation", "spends", "switches", "once", "ids", "actions", "one_way", "costs")


class Dice(Random):
    """Each level mixes its own choice of mechanics, so that pure cases come up too."""

    def __init__(self, seed, without=()):
        super().__init__(seed)
        share = self.choice([0.25, 0.5, 0.9])
        self.uses = {m for m in MECHANICS if self.random() < share and m not in without}

    def tries(self, mechanic, chance):
        return mechanic in self.uses and self.random() < chance

    def requirement(self, depth=0):
        if depth < 2 and self.random() < 0.25:
            word = "xor" if self.tries("negation", 0.3) else self.choice(["and", "or"])
            parts = [self.requirement(depth + 1) for _ in range(self.choice([2, 2, 3]))]
            return "(" + f" {word} ".join(parts) + ")"
        if self.tries("switches", 0.4):
            return self.choice(["", "not "]) + self.choice(SWITCHES)
        item = self.choice(ITEMS)
        if self.tries("negation", 0.4):
            return self.choice([f"not {item}", f"{item} < 2", f"{item} == 1", f"{item} != 1"])
        return self.choice([item, item, item, f"{item} >= 2", f"{item} > 2"])

    def items(self):
        return self.choice([self.choice(ITEMS)] * 3 + [self.choices(ITEMS, k=2)])

    def rule(self, gives=0.3, needs=0.25, shared=True):
        rule = {}
        if self.random() < needs:
            rule["needs"] = self.requirement()
        if self.random() < gives:
            rule["gives"] = self.items()
        if self.tries("spends", 0.2):
            rule["spends"] = self.choice(["p", "p", self.items()])
        if self.tries("once", 0.12):
            rule["once"] = True
        for field in ("sets", "clears", "toggles"):
            if self.tries("switches", 0.1):
                rule[field] = self.choice(SWITCHES)
        if shared and self.tries("ids", 0.25):
            rule["id"] = self.choice(["one", "two"])
        return rule

    def place(self, **options):
        place = self.rule(**options)
        if self.tries("actions", 0.3):
            place["actions"] = [self.priced(self.rule(0.6)) for _ in range(self.choice([1, 1, 2]))]
        return place

    def priced(self, rule):
        return rule | {"cost": self.choice([0, 0, 2, 5])} if self.tries("costs", 0.5) else rule

    def extras(self):
        extras = {}
        if self.random() < 0.3:
            extras["inventory"] = self.sample(ITEMS + SWITCHES, self.choice([1, 2]))
        if self.random() < 0.15:
            extras["return_to_start"] = True
        return extras


def rooms(seed, without=(), size=None):
    """A small graph of rooms, with a goal."""
    dice = Dice(seed, without)
    names = [f"r{n}" for n in range(size or dice.randint(2, 8))]
    starts = names[: dice.choice([1, 1, 1, 2])]
    level = {
        "start": {"any": starts} if len(starts) > 1 else starts[0],
        "rooms": {
            name: dice.place(gives=0.5, needs=0.1, shared=name not in starts) for name in names
        },
        "doors": [],
    }
    pairs = [(dice.choice(names[:n]), names[n]) for n in range(1, len(names))]
    pairs += [dice.choices(names, k=2) for _ in range(dice.randint(0, len(names) // 2 + 1))]
    for a, b in pairs:
        ends = {"from": a, "to": b} if dice.tries("one_way", 0.35) else {"between": [a, b]}
        level["doors"].append(ends | dice.priced(dice.rule(gives=0.08)))
    goal = {"at": names[-dice.choice([1, 1, 2]) :], "needs": dice.requirement()}
    level["goal"] = {half: goal[half] for half in dice.choice([["at"], ["needs"], goal])}
    return level | dice.extras()


def tiles(seed, without=(), players=None):
    """A small map with loops and a legend of its own, with a goal."""
    dice = Dice(seed, without)
    players = players or dice.choice([1, 1, 1, 2])
    height, width = dice.randint(1, 4), dice.randint(4, 5 if players > 1 else 7)
    walls = dice.choice([0.05, 0.2, 0.35])
    cells = ["#" if dice.random() < walls else "." for _ in range(height * width)]
    legend = {symbol: dice.priced(dice.place(gives=0.6, needs=0.35)) for symbol in "12345"}
    for entry in legend.values():
        if dice.tries("one_way", 0.25):
            entry["one_way"] = dice.choice(["up", "down", "left", "right"])
        if dice.random() < 0.1:
            entry["then"] = [dice.rule(gives=0.5, needs=0.5)]
    legend["@"] = {"is": "start"} | (dice.place(shared=False) if dice.random() < 0.2 else {})
    level = {"legend": legend}
    symbols = ["@"] * players
    if players == 1 and dice.random() < 0.12:
        symbols, level["start"] = [], "border"
    has_exit = dice.random() < 0.7
    symbols += [">"] * has_exit
    if dice.tries("one_way", 0.4) and len(symbols) + 2 <= len(cells):
        symbols += ["T", "t"]
        legend["T"] = dice.priced(dice.rule()) | {"teleport": "t"}
        legend["t"] = dice.rule() | dice.choice([{"is": "floor"}, {"teleport": "T"}])
    symbols += dice.choices("12345pqPQ$>"[: 10 + has_exit], k=dice.randint(1, 7))
    for cell, symbol in zip(dice.sample(range(len(cells)), len(cells)), symbols, strict=False):
        cells[cell] = symbol
    if not has_exit or dice.random() < 0.4:
        level["goal"] = {"needs": dice.requirement()}
    level["map"] = ["".join(cells[row * width :][:width]) for row in range(height)]
    return level | dice.extras()


def maze(seed, gaps=None, players=1, twist=None):
    """Keys and doors in corridors: a tree if `gaps` is 0. A twist steps just off the plain case."""
    dice = Random(seed)
    gaps = dice.choice([0, 0, 0.1, 0.5]) if gaps is None else gaps
    height, width = dice.choice([(5, 7), (7, 7), (7, 9)]) if players == 1 else (5, 7)
    grid = [["#"] * width for _ in range(height)]
    grid[0][0], trail = ".", [(0, 0)]
    while trail:
        r, c = trail[dice.choice([-1, dice.randrange(len(trail))])]
        ahead = [(r + 2, c), (r - 2, c), (r, c + 2), (r, c - 2)]
        ahead = [
            (y, x) for y, x in ahead if 0 <= y < height and 0 <= x < width and grid[y][x] == "#"
        ]
        if ahead:
            y, x = dice.choice(ahead)
            grid[y][x] = grid[(r + y) // 2][(c + x) // 2] = "."
            trail.append((y, x))
        else:
            trail.remove((r, c))
    for r in range(height):
        for c in range(width):
            if (r + c) % 2 and dice.random() < gaps:
                grid[r][c] = "."
    if players > 1 and dice.random() < 0.6:
        for row in grid:
            row[3] = "#"
    keys = ascii_lowercase[: dice.randint(3, 7 if players == 1 else 4)]
    twist = twist or dice.choice(
        [None, None, "exit", "copies", "switch", "one_way", "spent", "back"]
    )
    extra = {"exit": ">", "copies": keys[:3], "switch": "123", "one_way": "45", "spent": "6677"}
    symbols = "@" * players + keys + keys[: dice.randint(0, 4)].upper() + extra.get(twist, "")
    floor = [(r, c) for r in range(height) for c in range(width) if grid[r][c] == "."]
    for (r, c), symbol in zip(dice.sample(floor, len(floor)), symbols, strict=False):
        grid[r][c] = symbol
    level = {"map": ["".join(row) for row in grid], "return_to_start": twist == "back"}
    level["legend"] = {
        "1": {"toggles": "red"},
        "2": {"needs": "red"},
        "3": {"needs": "not red"},
        "4": {"one_way": "left"},
        "5": {"one_way": "down"},
        "6": {"gives": "key"},
        "7": {"spends": "key"},
    }
    if twist == "exit":
        level["goal"] = {"needs": " and ".join(keys[::2])}
    return level


def field(seed):
    """Open ground with a few things on it, where most cells are forks."""
    dice = Dice(seed)
    height, width = dice.randint(7, 9), dice.randint(8, 10)
    cells = ["#" if dice.random() < 0.12 else "." for _ in range(height * width)]
    legend = {symbol: dice.priced(dice.place(gives=0.5)) for symbol in "12"}
    if dice.tries("one_way", 0.7):
        legend["2"]["one_way"] = dice.choice(["up", "left"])
    symbols = "@>pq" + "".join(dice.choices("12PQ", k=2))
    for cell, symbol in zip(dice.sample(range(len(cells)), len(symbols)), symbols, strict=True):
        cells[cell] = symbol
    rows = ["".join(cells[row * width :][:width]) for row in range(height)]
    return {"map": rows, "legend": legend, "goal": {"needs": dice.requirement()}} | dice.extras()


def branches(seed):
    """Rooms in a tree with a loop or two, uneven costs, and a goal that needs many pickups."""
    dice = Dice(seed)
    names = [f"r{n}" for n in range(dice.randint(6, 13))]
    keys = ascii_lowercase[: dice.randint(3, 6)]
    level = {"start": dice.choice(["r0", "r0", {"any": ["r0", "r3"]}]), "doors": []}
    level["rooms"] = {
        name: dice.place(shared=False) if dice.random() < 0.08 else {} for name in names
    }
    for key in keys + keys[: dice.choice([0, 0, 2])]:
        room = level["rooms"][dice.choice(names[1:])]
        if "gives" in room or dice.tries("actions", 0.3):
            room.setdefault("actions", []).append({"gives": key, "cost": dice.randint(0, 3)})
        else:
            room["gives"] = key
    pairs = [(dice.choice(names[max(0, n - 5) : n]), names[n]) for n in range(1, len(names))]
    for a, b in pairs + [dice.sample(names, 2) for _ in range(dice.choice([0, 0, 1, 2]))]:
        rule = {"needs": dice.choice(keys)} if dice.random() < 0.12 else {}
        rule |= dice.rule() if dice.random() < 0.06 else {}
        ends = [{"between": [a, b]}]
        if dice.tries("one_way", 0.3):
            ends = [{"from": a, "to": b}, {"from": b, "to": a}][: dice.choice([1, 2, 2, 2, 2])]
        level["doors"] += [end | rule | {"cost": dice.choice([1, 1, 2, 3, 9])} for end in ends]
    level["goal"] = {"needs": " and ".join(keys)}
    if dice.random() < 0.3:
        level["goal"]["at"] = dice.sample(names, dice.choice([1, 2]))
    return level


def warren(seed):
    """Branches with more loops and doors, so that a closed door means a detour."""
    dice, level = Dice(-seed), branches(seed)
    keys = level["goal"]["needs"].split(" and ")
    for _ in range(dice.randint(2, 6)):
        a, b, c = dice.sample(keys, 3)
        needs = dice.choice([a, a, a, f"{a} and {b}", f"{a} or {b}", f"{a} and not {b}"])
        rule = dice.choice([{}, {}, {}, {"gives": c}, {"gives": [b, c]}])
        ends = dice.sample(list(level["rooms"]), 2)
        level["doors"].append({"between": ends, "needs": needs, "cost": dice.randint(0, 2)} | rule)
    return level


def hoard(seed):
    """A chain of over 64 keys, each with its door, and a few side rooms and short cuts."""
    dice = Random(seed)
    count = dice.randint(66, 72)
    level = {"start": "r0", "rooms": {}, "doors": []}
    for n in range(count):
        level["rooms"][f"r{n}"] = {"gives": f"k{n}"}
        needs = {dice.choice(["needs", "needs", "spends"]): f"k{n - 1}"}
        level["doors"] += [{"between": [f"r{n - 1}", f"r{n}"]} | needs] if n else []
    for n in range(2):
        level["rooms"][f"side{n}"] = {"gives": f"gem{n}"}
        a, b = sorted(dice.sample(range(count), 2))
        level["doors"].append({"between": [f"r{a}", f"side{n}"], "needs": f"k{b}"})
        level["doors"].append({"from": f"r{b}", "to": f"r{a}", "cost": dice.randint(0, 9)})
    level["goal"] = {"at": f"r{dice.randrange(count)}", "needs": f"gem0 and k{count - 1}"}
    return level


def any_level(seed):
    return (rooms, tiles, rooms, tiles, maze)[seed % 5](seed)
