"""DIDPPy, a compiled solver of dynamic programmes, on the key-to-key model."""

import didppy as dp

from .key_model import distances, legs_of, penalties, read_maze
from .with_scipy import link_by_csgraph


def keys_with_bound(text: str) -> int:
    return _solve(text, bounded=True)


def keys_without_bound(text: str) -> int:
    """Where doors leave few orders open, a bound costs more than it saves."""
    return _solve(text, bounded=False)


def _solve(text: str, bounded: bool) -> int:
    maze = read_maze(text)
    legs, keys = legs_of(maze, link_by_csgraph), range(maze.keys)
    model = dp.Model()
    stop = model.add_object_type(number=maze.keys + 1)
    missing = model.add_set_var(object_type=stop, target=list(keys))
    at = model.add_element_var(object_type=stop, target=maze.keys)
    model.add_base_case([missing.is_empty()])

    # One transition for the nth way to each key, from wherever the player stands.
    for key in keys:
        for nth in range(max(len(row[key]) for row in legs)):
            ways = [row[key][nth] if nth < len(row[key]) else None for row in legs]
            masks = [way.needs | way.passes if way else 1 << key for way in ways]
            in_the_way = model.add_set_table(
                [[other for other in keys if mask >> other & 1] for mask in masks], object_type=stop
            )
            length = model.add_int_table([way.distance if way else 0 for way in ways])
            model.add_transition(
                dp.Transition(
                    name=f"{key} by way {nth}",
                    cost=length[at] + dp.IntExpr.state_cost(),
                    preconditions=[missing.contains(key), missing.isdisjoint(in_the_way[at])],
                    effects=[(missing, missing.remove(key)), (at, key)],
                )
            )

    if bounded:
        distance = distances(legs)
        own = [*penalties(distance), 0]
        into = [[*(row[key] + own[key] for key in keys), 0] for row in distance]
        weights = model.add_int_table([[w + own[a] for w in row] for a, row in enumerate(into)])
        entering, penalty = model.add_int_table(into), model.add_int_table(own)
        bound = weights.minimum_spanning_tree(missing) + entering.min(at, missing)
        bound += penalty.min(missing) - 2 * penalty[missing]
        model.add_dual_bound(missing.is_empty().if_then_else(0, bound))
    solution = dp.CAASDy(model, quiet=True, initial_registry_capacity=10_000).search()
    return -1 if solution.cost is None else int(solution.cost)
