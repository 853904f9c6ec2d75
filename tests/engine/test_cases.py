import json
from pathlib import Path

import pytest

from keymaze import load, reach, replay, solve

CASES = Path(__file__).parents[1] / "cases"
EXPECTED = json.loads((CASES / "levels.json").read_text())


@pytest.mark.parametrize("name", EXPECTED)
def test_cost_places_and_items(name):
    level, expected = load(CASES / "levels" / name), EXPECTED[name]
    solved, reached = solve(level), reach(level)
    assert solved.cost == expected["cost"]
    assert (reached.place_count, reached.items) == (expected["place_count"], expected["items"])
    if solved.cost is not None:
        assert replay(level, solved).cost == solved.cost
