from pathlib import Path

import pytest
from running import EXAMPLES

import keymaze
from keymaze.analysis.check import METHODS

LEVELS = Path(__file__).parents[1] / "cases" / "levels"


def told(text):
    level = keymaze.load(LEVELS / text) if text.endswith(".yaml") else keymaze.loads(text)
    return keymaze.check(level).findings[0]


def rooms(doors, start="a", goal="z", **given):
    listed = ", ".join(f"{name}: {given.get(name, '{}')}" for name in "abcdz")
    return f"start: {start}\ngoal: {goal}\nrooms: {{{listed}}}\ndoors: [{doors}]"


STORIES = {
    "wasted key": "key-wasted.yaml",
    "drop": "drop-into-locked-room.yaml",
    "boss": "boss.yaml",
    "lever": "lever-floods-key.yaml",
    "shop": "shop-6-coins.yaml",
    "crumbling": "crumbling-floor.yaml",
    "negated": "shortcut-eager-negated-item.yaml",
    "shut way back": "shortcut-start-room-needs.yaml",
    "entrance": rooms("{between: [a, z]}, {from: a, to: b}", start="{any: [a, b]}"),
    "teleport": "map: ['T@.>#t']\nlegend: {T: {teleport: t}, t: floor}",
    "own door": "key-behind-its-door.yaml",
    "one key short": "one-key-short.yaml",
    "each other": "@Ab#\nB###\na..#",
    "crown": rooms(
        "{from: a, to: b}, {between: [a, z]}", goal="{at: z, needs: crown}", b="{gives: crown}"
    ),
    "slip": rooms("{between: [a, z], needs: red_kye}", a="{gives: red_key}"),
    "slip before the key": rooms(
        "{between: [a, z], needs: gem}, {between: [a, b], needs: lamb}",
        a="{gives: lamp}",
        b="{gives: gem}",
    ),
    "too few": rooms("{between: [a, z], needs: heart >= 3}", a="{gives: {heart: 2}}"),
    "wrong way": rooms("{between: [a, b]}, {from: c, to: b}, {between: [c, z]}"),
    "either prize": rooms(
        "{between: [a, b], spends: key}, {between: [a, c], spends: key}",
        goal="{needs: sun and moon and key >= 0}",
        a="{gives: key}",
        b="{gives: sun}",
        c="{gives: moon}",
    ),
    "walled": "@.#>",
    "the lock, not the short cut": rooms(
        "{between: [a, z], needs: rope}, {between: [a, b], spends: key},"
        " {between: [a, c], spends: key}, {between: [c, z]}",
        a="{gives: key}",
        z="{gives: rope}",
    ),
    "a door's gift": rooms(
        "{between: [b, a], gives: gem}, {between: [a, z], needs: gem}", b="{needs: lamp}"
    ),
    "not the unused once": rooms("{between: [a, z], once: true, gives: p}", z="{needs: not p}"),
    "xor of nothing": rooms("{between: [a, z], needs: p xor q}"),
    "against an arrow": "map: ['>.v.@']\nlegend: {v: {one_way: right}}",
    "the room, not its door": rooms(
        "{between: [a, z], spends: key}, {between: [z, b]}",
        a="{gives: key}",
        b="{gives: crest}",
        z="{needs: crest, gives: $}",
    ),
    "the curse, not the key": rooms(
        "{between: [a, b], spends: key}, {between: [a, z], needs: not curse}",
        a="{gives: key}",
        b="{gives: curse}",
    ),
    "key in a pit": rooms("{from: a, to: b}, {between: [a, z], spends: key}", b="{gives: key}"),
    "too many": rooms("{between: [a, z], needs: key == 1}") + "\ninventory: {key: 2}",
    "switch at the start": rooms("{between: [a, z], needs: lit}", a="{sets: lit}"),
    "second key": "trick-creates-softlock.yaml",
    "shared id": "shortcut-inventory-from-used-bits.yaml",
}

WORDS = {
    "the room, not its door": (
        "The level cannot be won: the way into room z needs `crest`, which lies in room b, behind "
        "that very door."
    ),
    "the curse, not the key": (
        "Taking `curse` in room b loses the level: the door from a to z needs `not curse`, and "
        "the player holds one `curse`."
    ),
    "key in a pit": (
        "The level cannot be won: the door from a to z costs one `key`; `key` can be reached in "
        "room b, but there is no way back with it, since the door from a to b is one-way."
    ),
    "too many": (
        "The level cannot be won: the door from a to z needs `key == 1`, which never holds with "
        "what the level has."
    ),
    "switch at the start": (
        "The level cannot be won: the door from a to z needs `lit`, and what turns `lit` on lies "
        "in room a (starting there does not count), behind that very door."
    ),
    "wasted key": (
        "Spending the only `key` on the door from Porch to Pantry loses the level: the door "
        "from Porch to Belfry needs one too, and no other can be reached."
    ),
    "drop": (
        "Going from Meadow to Pit without `key` loses the level: the door from Pit to Lane "
        "costs one `key`, and the only `key` lies in Hut, behind that very door."
    ),
    "boss": (
        "Going from hall to lair without `sword` loses the level: the goal needs `trophy`, "
        'which comes from the action "fight" in lair; that needs `sword or bow`, and the only '
        "`sword` lies in armoury, behind the door from lair to hall, which needs `trophy` "
        "itself."
    ),
    "lever": (
        'Turning `flood` on with the action "pull the lever" in Pump loses the level: the door '
        "from Quay to Beacon costs one `key`, and the only `key` lies in Basin, behind the door"
        " from Wharf to Basin; that needs `not flood`, and nothing turns `flood` off."
    ),
    "shop": (
        'Spending 2 `coin` on the action "buy bomb" in shop loses the level: the way into cave '
        'needs `lamp`, which comes from the action "buy lamp" in shop; that costs 5 `coin`, but'
        " only 4 can be had."
    ),
    "crumbling": (
        "Stepping from `~` at [0, 1] to [0, 0], with no way back, loses the level: the tile `~`"
        " at [0, 1] can be passed only once."
    ),
    "negated": (
        "Taking `a` in r1 loses the level: the door from r1 to r0 needs `not a`, and the player"
        " holds one `a`."
    ),
    "shut way back": (
        "Going from r0 to r4, with no way back, loses the level: the way into r0 needs `a`, and"
        " nothing gives `a`."
    ),
    "entrance": (
        "Starting in room b loses the level: no way leads from room b to the goal in room z, "
        "since the door from a to b is one-way."
    ),
    "teleport": (
        "Stepping from [0, 1] to `T` at [0, 0], which leads to [0, 5], with no way back, loses "
        "the level: no way leads from [0, 5] to the goal at [0, 3]."
    ),
    "own door": (
        "The level cannot be won: the door from Yard to Mill needs `amber`, which lies in Mill,"
        " behind that very door."
    ),
    "one key short": (
        "The level cannot be won: the way to the goal in Roof costs 2 `key` (the door from Foot"
        " to Landing and the door from Landing to Attic), and only one can be had."
    ),
    "each other": (
        "The level cannot be won: the goal needs `a`, which lies at [2, 0], behind the door `B`"
        " at [1, 0]; that needs `b`, which lies at [0, 2], behind the door `A` at [0, 1], which"
        " needs `a` itself."
    ),
    "crown": (
        "The level cannot be won: the goal needs `crown`; `crown` can be reached in room b, but"
        " there is no way back with it, since the door from a to b is one-way."
    ),
    "slip": (
        "The level cannot be won: the door from a to z needs `red_kye`, and nothing gives "
        "`red_kye`; did you mean `red_key`?"
    ),
    "slip before the key": (
        "The level cannot be won: the door from a to z needs `gem`, which lies in room b, "
        "behind the door from a to b; that needs `lamb`, and nothing gives `lamb`; did you mean"
        " `lamp`?"
    ),
    "too few": (
        "The level cannot be won: the door from a to z needs `heart >= 3`, but the level has "
        "only 2 `heart`."
    ),
    "wrong way": (
        "The level cannot be won: no way leads from room a to the goal in room z, since the "
        "door from c to b is one-way."
    ),
    "either prize": (
        "The level cannot be won: the goal needs `sun` and `moon`, and no play has both, "
        "however it spends `key`."
    ),
    "walled": ("The level cannot be won: no way leads from [0, 0] to the goal at [0, 3]."),
    "not the unused once": (
        "The level cannot be won: the way into room z needs `not p`, and no play has it there."
    ),
    "xor of nothing": (
        "The level cannot be won: the door from a to z needs `p xor q`, and nothing gives `p`."
    ),
    "a door's gift": (
        "The level cannot be won: the door from a to z needs `gem`, which comes from the door"
        " between b and a, behind the way into room b; that needs `lamp`, and nothing gives `lamp`."
    ),
    "the lock, not the short cut": (
        "Spending the only `key` on the door from a to b loses the level: the door from a to c"
        " needs one too, and no other can be reached."
    ),
    "against an arrow": (
        "The level cannot be won: no way leads from [0, 4] to the goal at [0, 0], since the tile"
        " `v` at [0, 2] is one-way."
    ),
    "second key": (
        "Spending the only `key` on the door from Stair to Arena loses the level: the door from"
        " Court to Sea needs `fins`, which lies in Archive, behind the door from Court to Archive;"
        " that costs one `key`, and the only `key` left lies in Archive, behind that very door."
    ),
    "shared id": (
        "Using an action in room a loses the level: the goal needs `x`, and what gives `x` shares"
        " the id `i` with a rule that is passed first."
    ),
}


@pytest.mark.parametrize("name", STORIES)
def test_the_words(name):
    assert told(STORIES[name]).message == WORDS[name]


def test_a_finding_points_at_its_line_and_places():
    finding = told("key-wasted.yaml")
    assert (finding.line, finding.places) == (8, ("Pantry", "Belfry"))
    assert (finding.starts, [step.at for step in finding.route]) == (("Porch",), ["Pantry"])


def test_the_route_is_empty_when_the_entrance_loses():
    finding = told(STORIES["entrance"])
    assert (finding.code, finding.starts, finding.route) == ("softlock", ("b",), ())


def test_a_long_chain_keeps_its_ends():
    names = [f"r{n}" for n in range(12)]
    mapping = {
        "start": "hall",
        "goal": {"needs": "k0"},
        "rooms": {"hall": {}} | {name: {"gives": f"k{n}"} for n, name in enumerate(names)},
        "doors": [
            {"between": ["hall", r], "needs": f"k{min(n + 1, 11)}"} for n, r in enumerate(names)
        ],
    }
    message = keymaze.check(keymaze.from_mapping(mapping)).findings[0].message
    assert all(part in message for part in ("`k0`", "more locks follow", "`k11`"))
    assert len(message) < 400


def test_an_editors_own_words_are_used():
    message = keymaze.check(keymaze.load(EXAMPLES / "tiled" / "cellar.tmx")).findings[0].message
    assert "pantry door #4 on layer Things at [2, 4]" in message


@pytest.mark.parametrize("method", METHODS)
def test_the_play_has_no_idle_moves(method):
    """Ten side rooms with gems that the goal needs, and a pit next to the start."""
    sides = {f"side{n}": {"gives": "gem"} for n in range(10)}
    doors = [{"between": ["hall", name]} for name in (*sides, "ledge")]
    doors += [{"between": ["hall", "gate"], "needs": "gem >= 10"}, {"from": "ledge", "to": "pit"}]
    places = {name: {} for name in ("hall", "ledge", "pit", "gate")} | sides
    level = keymaze.from_mapping({"start": "hall", "goal": "gate", "rooms": places, "doors": doors})
    route = keymaze.check(level, method=method).findings[0].route
    assert [step.at for step in route] == ["ledge", "pit"]


def test_the_play_takes_the_nearest_of_several_doors():
    doors = [["a", "far"], ["a", "near"], ["far", "between"], ["between", "near"], ["near", "z"]]
    mapping = {
        "start": "a",
        "goal": "z",
        "rooms": {
            "a": {"toggles": "red"},
            "far": {},
            "between": {},
            "near": {},
            "pit": {},
            "z": {},
        },
        "doors": [{"between": ends} for ends in doors]
        + [{"from": "near", "to": "pit", "needs": "not red"}],
    }
    route = keymaze.check(keymaze.from_mapping(mapping)).findings[0].route
    assert [step.at for step in route] == ["near", "pit"]
