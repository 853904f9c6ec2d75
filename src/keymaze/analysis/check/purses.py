"""The order in which keys are found and spent, which a guess at the final facts leaves open.

Keys that lie past a point of no return cannot pay for the locks before it.
"""

from collections.abc import Callable, Iterable, Mapping

from .conditions import may_be_met
from .facts import Stock
from .floods import Flood
from .nodes import Graph, Way


def beyond(flood: Flood, nodes: Iterable[int]) -> set[int]:
    """Nodes that a play which the flood covers never leaves once it is in them.

    They are those that it can go to from `nodes`, and those that lead to none of these.
    """
    graph, facts, banned = flood.graph, flood.facts, flood.banned
    after: dict[int, list[int]] = {}
    before: dict[int, list[int]] = {}
    for node in flood.order:
        for way in graph.walks[node] + graph.takes[node]:
            if not way.takes & banned and may_be_met(way.needs, facts):
                after.setdefault(node, []).append(way.target)
                before.setdefault(way.target, []).append(node)
    ahead = _closure(nodes, after)
    return ahead | (set(flood.order) - _closure(ahead, before))


def _closure(nodes: Iterable[int], links: dict[int, list[int]]) -> set[int]:
    queue = list(nodes)
    found = set(queue)
    for here in queue:
        for other in links.get(here, ()):
            if other not in found:
                found.add(other)
                queue.append(other)
    return found


def purse(flood: Flood, stock: Stock, closed: set[int]) -> int:
    """Events whose sum is at least the count that a play has as it enters the closed nodes.

    These are the gains that can be made outside, and the payments that cannot be made inside.
    """
    outside = inside = 0
    for node in flood.order:
        for way in flood.graph.takes[node]:
            if flood.passes(way):
                if node in closed:
                    inside |= way.takes
                else:
                    outside |= way.takes
    payments = sum(events for by, events in stock.changes.items() if by < 0)
    return stock.gains & outside | payments & ~inside


def ranking(
    graph: Graph, behind: Mapping[int, int], facts: int, trap: set[int]
) -> Callable[[Way], tuple[float, bool]]:
    """A good order in which to try the locks of a guess: those that repay soonest go first."""
    keys = 0
    for stock in graph.facts.stocks.values():
        keys |= stock.gains if stock.spent else 0
    worth: dict[int, float] = {}
    for event, lock in behind.items():
        if facts >> event & 1 and lock >= 0:
            own = worth.get(1 << event, 0) + (keys >> event & 1)
            # What lies behind a further lock counts for less, but for more than nothing.
            share = max(own - 1, own / 8) if graph.facts.locks >> event & 1 else own
            worth[1 << lock] = worth.get(1 << lock, 0) + share
    can_wait = {way.takes for node in trap for way in graph.takes[node]}
    return lambda way: (-worth.get(way.takes, 0), way.takes in can_wait)
