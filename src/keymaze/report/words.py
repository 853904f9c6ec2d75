"""Places, items and routes in words. Names are left as written: escape them where they go."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from ..model.frozen import stream
from ..model.level import Level, Place, Tile, TileMap
from ..model.results import Step


def place_words(place: Place) -> str:
    return place if isinstance(place, str) else f"[{place[0]}, {place[1]}]"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def listed(words: Iterable[str]) -> str:
    """Such as "a, b and c"."""
    *others, last = [*words] or [""]
    return f"{', '.join(others)} and {last}" if others else last


def items_words(items: Mapping[str, int]) -> str:
    """Such as "bow and 3 arrow"."""
    return listed(name if count == 1 else f"{count:,} {name}" for name, count in items.items())


def deeds(level: Level, step: Step) -> list[str]:
    """What a step does besides moving, such as ["spend key", "take bow", "turn flood on"]."""
    done = []
    if step.kind == "action":
        spot = level.layout.spot(step.at)
        assert spot is not None
        name = level.layout.actions_at(spot)[step.via or 0].name
        if name or not (step.spent or step.gained or step.switches):
            done.append(name or "act")
    elif step.kind == "return":
        done.append("return to the start")
    if step.through is not None:
        done.append(f"teleport to {place_words(step.at)}")
    if step.spent:
        done.append(f"spend {items_words(step.spent)}")
    if step.gained:
        done.append(f"take {items_words(step.gained)}")
    done += [f"turn {name} {'on' if on else 'off'}" for name, on in step.switches.items()]
    return done


def legs(level: Level, route: Sequence[Step]) -> Iterator[tuple[int, str]]:
    """A route in words, each part with the number of the step that ends it, from 1.

    On a map a leg runs up to the next thing that happens. Among rooms it is one move.
    """
    layout = level.layout
    told = _map_legs(level, layout, route) if isinstance(layout, TileMap) else _moves(level, route)
    several = len(level.entrances[0]) > 1
    for number, step, words in told:
        yield number, f"player {step.player}, {words}" if several else words


def _moves(level: Level, route: Sequence[Step]) -> Iterator[tuple[int, Step, str]]:
    for number, step in enumerate(stream(route), 1):
        where = f"{'in' if step.kind == 'action' else 'to'} {place_words(step.at)}"
        if step.cost != (step.kind != "action"):
            where += f" (cost {step.cost:,})"
        done = deeds(level, step)
        yield number, step, f"{where}: {', '.join(done)}" if done else where


def _map_legs(
    level: Level, layout: TileMap, route: Sequence[Step]
) -> Iterator[tuple[int, Step, str]]:
    exits = frozenset(level.goal.at if level.goal else ())
    opened: set[int] = set()
    doors: list[Tile] = []
    moves = cost = number = 0
    steps = stream(route)
    following = next(steps, None)
    while (step := following) is not None:
        following = next(steps, None)
        number += 1
        cost += step.cost
        spot = layout.spot(step.at)
        assert spot is not None
        tile = layout.tile(spot)
        if step.kind == "move":
            moves += 1
            if tile.rules and spot not in opened and _is_lock(tile):
                opened.add(spot)
                doors.append(tile)
        happens = step.gained or step.spent or step.switches or step.through or step.kind != "move"
        if not happens and following is not None and following.player == step.player:
            continue
        done = deeds(level, step)
        if following is None and spot in exits:
            done.append("reach the exit")
        words = counted(moves, "move") if moves else "there"
        if cost != moves:
            words += f" (cost {cost:,})"
        if through := _door_words(doors):
            words += f", through {through}"
        if happens and tile.label and tile not in doors:
            words += f", at {tile.label}"
        yield number, step, f"{words}: {', '.join(done) or f'go to {place_words(step.at)}'}"
        doors, moves, cost = [], 0, 0


def _is_lock(tile: Tile) -> bool:
    return any(rule.needs is not None or rule.spends for rule in tile.rules)


def _door_words(doors: list[Tile]) -> str:
    """An editor's label says for itself what a thing is, and a symbol does not."""
    names = [*dict.fromkeys(filter(None, (door.label or door.symbol for door in doors)))]
    if not names or any(door.label for door in doors):
        return listed(names)
    return f"{'doors' if len(names) > 1 else 'door'} {listed(names)}"
