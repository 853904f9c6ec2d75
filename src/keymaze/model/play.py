"""The rules of play, one move at a time, in plain Python. The engine has no part in them."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Literal, TypeAlias

from msgspec import Struct

from .frozen import FrozenDict
from .level import Level, Rule, TileMap
from .requirements import holds
from .results import Counts, Step, StepKind, Switches

# Who has a first time: an id, ("door", door), ("at", spot, nth rule) or ("action", spot, nth).
FirstTime: TypeAlias = str | tuple[str, int] | tuple[str, int, int]
Passage: TypeAlias = Sequence[tuple[Rule, FirstTime]]


class Move(Struct, frozen=True):
    kind: StepKind
    player: int
    to: int  # the spot stepped onto, before any teleport
    via: int | None = None  # the door, or the action in its place


class Barred(Exception):
    """A rule bars the move. `why` is the field of the rule that does."""

    def __init__(self, why: Literal["once", "needs", "spends"], rule: Rule) -> None:
        super().__init__(why, rule)
        self.why = why
        self.rule = rule


def rules_entered(level: Level, spot: int) -> Passage:
    rules = level.layout.rules_at(spot)
    return [(rule, _first_time(rule, ("at", spot, nth))) for nth, rule in enumerate(rules)]


def _first_time(rule: Rule, own: FirstTime) -> FirstTime:
    return own if rule.id is None else rule.id


def course(level: Level, move: Move) -> tuple[Passage, int, int]:
    """The rules that a move passes, the spot where it ends, and its cost."""
    layout, to, via = level.layout, move.to, move.via or 0
    if move.kind == "return":
        return (), to, 1
    if move.kind == "action":
        action = layout.actions_at(to)[via]
        return [(action.rule, _first_time(action.rule, ("action", to, via)))], to, action.cost
    if isinstance(layout, TileMap):
        tile = layout.tile(to)
        passage = rules_entered(level, to)
        if tile.teleport is None:
            return passage, to, tile.cost
        return [*passage, *rules_entered(level, tile.teleport)], tile.teleport, tile.cost
    rule = layout.doors.rules.get(via)
    door = [] if rule is None else [(rule, _first_time(rule, ("door", via)))]
    return [*door, *rules_entered(level, to)], to, layout.doors.costs[via]


class Play:
    """One play of a level, from the given start of each player."""

    def __init__(self, level: Level, starts: Sequence[int]) -> None:
        self.level = level
        self.starts = tuple(starts)
        self.spots = list(starts)
        self.held = dict(level.inventory)  # items, and switches that are on as 1
        self.used: set[FirstTime] = set()
        self._goal_spots = frozenset(level.goal.at if level.goal else ())
        for spot in starts:
            for rule, first_time in rules_entered(level, spot):
                if first_time not in self.used:
                    self.used.add(first_time)
                    for name, count in rule.gives:
                        self.held[name] = self.held.get(name, 0) + count

    def copy(self) -> "Play":
        twin = Play.__new__(Play)
        twin.__dict__.update(self.__dict__)
        twin.spots, twin.held, twin.used = self.spots[:], dict(self.held), set(self.used)
        return twin

    def state(self) -> Hashable:
        """Equal for two plays from the same starts that have the same future."""
        return tuple(self.spots), frozenset(self.held.items()), frozenset(self.used)

    @property
    def won(self) -> bool:
        goal = self.level.goal
        return (
            goal is not None
            and (not goal.at or not self._goal_spots.isdisjoint(self.spots))
            and (goal.needs is None or holds(goal.needs, self.held))
        )

    def moves(self) -> Iterator[Move]:
        """The moves that the layout offers now. Their rules may still bar them."""
        layout = self.level.layout
        for player, spot in enumerate(self.spots):
            if isinstance(layout, TileMap):
                for direction, to in layout.steps_from(spot):
                    tile = layout.tile(to)
                    if not tile.wall and tile.one_way in (None, direction):
                        yield Move("move", player, to)
            else:
                for door, to in layout.doors_from(spot):
                    yield Move("move", player, to, door)
            for nth in range(len(layout.actions_at(spot))):
                yield Move("action", player, spot, nth)
            if self.level.return_to_start:
                yield Move("return", player, self.starts[player])

    def make(self, move: Move) -> Step:
        """Make one of `moves()`, or raise `Barred` and change nothing."""
        layout = self.level.layout
        if isinstance(layout, TileMap) and move.kind == "move":
            tile = layout.tile(move.to)
            if not tile.rules and tile.teleport is None:  # nearly all of a long route
                self.spots[move.player] = move.to
                return Step("move", move.player, layout.place(move.to), tile.cost)
        passage, end, cost = course(self.level, move)
        at, through = layout.place(end), None if end == move.to else layout.place(move.to)
        if passage:
            gained, spent, switches = self.pass_rules(passage)
            step = Step(
                move.kind, move.player, at, cost, move.via, gained, spent, switches, through
            )
        else:
            step = Step(move.kind, move.player, at, cost, move.via, through=through)
        self.spots[move.player] = end
        return step

    def pass_rules(self, passage: Passage) -> tuple[Counts, Counts, Switches]:
        """Pass them all or raise `Barred`. Returns what was gained, spent and switched."""
        held = dict(self.held)
        used: set[FirstTime] = set()
        gained: dict[str, int] = {}
        spent: dict[str, int] = {}
        touched: dict[str, None] = {}
        for rule, first_time in passage:
            first = first_time not in self.used and first_time not in used
            if rule.once and not first:
                raise Barred("once", rule)
            if rule.needs is not None and not holds(rule.needs, held):
                raise Barred("needs", rule)
            if first and (rule.once or rule.spends or rule.gives or rule.id is not None):
                used.add(first_time)
                for name, count in rule.spends:
                    if held.get(name, 0) < count:
                        raise Barred("spends", rule)
                    held[name] -= count
                    spent[name] = spent.get(name, 0) + count
                for name, count in rule.gives:
                    held[name] = held.get(name, 0) + count
                    gained[name] = gained.get(name, 0) + count
            held.update(dict.fromkeys(rule.sets, 1))
            held.update(dict.fromkeys(rule.clears, 0))
            for name in rule.toggles:
                held[name] = int(not held.get(name))
            touched.update(dict.fromkeys((*rule.sets, *rule.clears, *rule.toggles)))
        switches = {
            name: bool(held[name]) for name in touched if held[name] != self.held.get(name, 0)
        }
        self.held = {name: count for name, count in held.items() if count}
        self.used |= used
        return FrozenDict(gained), FrozenDict(spent), FrozenDict(switches)
