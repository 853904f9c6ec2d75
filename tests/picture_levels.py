"""Levels that the tests of pictures share."""

from itertools import pairwise

import keymaze

HOSTILE = [
    "</script><script>alert(1)</script>",
    "<img src=x onerror=alert(2)> &amp; ]]> <!--",
    "\x1b[2J\x07\x01 \uffff\u202e",
    "$script ${data} \"'`\\",
    "two\nlines\u2028",
    "鍵 🗝",
]


def hostile_rooms():
    first, last = HOSTILE[0], HOSTILE[-1]
    rooms = {name: {"gives": [name]} for name in HOSTILE}
    rooms[first]["actions"] = [{"name": HOSTILE[1], "toggles": [f"{HOSTILE[2]}!"]}]
    doors = [
        {"between": [a, b], "needs": "'{}'".format(a.replace("'", "''"))}
        for a, b in pairwise(HOSTILE)
    ]
    doors.append({"from": first, "to": f"pit {HOSTILE[1]}"})
    rooms[f"pit {HOSTILE[1]}"] = {}
    level = {"name": " ".join(HOSTILE), "start": first, "goal": last}
    return keymaze.from_mapping(level | {"rooms": rooms, "doors": doors})


def hostile_map():
    legend = {symbol: {"gives": [name]} for symbol, name in zip("<&\"'$鍵", HOSTILE, strict=True)}
    legend["D"] = {"spends": [HOSTILE[2]]}
    return keymaze.from_mapping(
        {"name": " ".join(HOSTILE), "map": ["D@<&\"'$鍵D>"], "legend": legend}
    )


def answers(level):
    asked = {"reached": keymaze.reach(level), "solved": keymaze.solve(level)}
    return asked | {"checked": keymaze.check(level)}
