"""Never empty-handed: within a second, a whole game gets a winning route and a lower bound."""

import time

import keymaze

from .measure import Options, Table, duration, met
from .worlds import dungeon, metroidvania

FAMILIES = {
    "metroidvania": lambda seed: metroidvania(2000, 150, seed, risk=2),
    "dungeon": lambda seed: dungeon(400, 40, seed, risk=2),
}
WORLDS, MAX_TIME = 6, 0.9


def run(options: Options) -> list[Table]:
    headings = ["family", "winning routes", "proven cheapest", "widest gap", "slowest", "in 1 s"]
    table = Table("anytime", headings)
    for family in filter(options.wants, FAMILIES):
        routes = proven = winnable = 0
        gap = slowest = 0.0
        for seed in range((options.seed - 1) * WORLDS, options.seed * WORLDS):
            level = keymaze.from_mapping(FAMILIES[family](seed))
            before = time.perf_counter()
            result = keymaze.solve(level, max_time=MAX_TIME)
            slowest = max(slowest, time.perf_counter() - before)
            replayed = keymaze.replay(level, result)
            if replayed.verdict == "invalid":
                table.faults.append(f"{family} {seed}: {replayed.message}")
            winnable += result.verdict != "unwinnable"
            routes += replayed.verdict == "valid"
            proven += result.verdict == "winnable"
            if result.route_cost and result.lower_bound is not None:
                gap = max(gap, 1 - result.lower_bound / result.route_cost)
                if result.lower_bound > result.route_cost:
                    table.faults.append(f"{family} {seed}: the lower bound is above the route")
        table.add(
            family,
            f"{routes} of {winnable}",
            proven,
            f"{gap:.0%}",
            duration(slowest),
            met(routes == winnable and slowest <= 1),
        )
    return [table]
