import re

import pytest
from picture_levels import answers, hostile_map, hostile_rooms

import keymaze
from keymaze.report.pictures.terminal import draw_text


def drawn(level, **options):
    level = keymaze.loads(level) if isinstance(level, str) else keymaze.from_mapping(level)
    return draw_text(level, solved=keymaze.solve(level), **options).split("\n")


def test_route_on_a_map():
    assert drawn("@.a.#\n###.#\nb.A.B") == ["@───a─╮ ██", "██████│ ██", "b───A─╯ B"]
    assert drawn("@.a.#\n###.#\nb.A.B", unicode=False) == ["@---a-+ ##", "######| ##", "b---A-+ B"]


def test_jumps_and_changes_of_player_draw_no_line():
    legend = {"T": {"teleport": "t"}, "t": "floor"}
    assert drawn({"map": ["@.Tt.>"], "legend": legend}) == ["@───T ────>"]
    assert drawn("a.@@.b") == ["a───@ @───b"]
    assert drawn({"map": ["###", "a.#", "###"], "start": "border"})[1] == "a · ██"


def test_fatal_step_and_what_cannot_be_reached():
    level = keymaze.from_mapping(
        {
            "map": ["..#>.@.v."],
            "legend": {
                "v": {"once": True, "one_way": "right"},
            },
        }
    )
    text = draw_text(level, **answers(level))
    assert text.startswith("░░░░██> · @───")
    assert text.count("✗") == 1


def test_a_huge_map_is_cropped_to_its_route():
    rows = ["." * 500] * 500
    rows[300] = "." * 200 + "@...>" + "." * 295
    *lines, note = drawn("\n".join(rows))
    assert lines[2] == "· · @───────> · ·"
    assert note == "(shown: the part from [298, 198] to [302, 206])"


@pytest.mark.parametrize("height, width", [(1, 3000), (3000, 1), (400, 400)])
def test_a_huge_route_is_scaled_down(height, width):
    cells = "@" + "." * (height * width - 2) + ">"
    rows = [cells[at : at + width] for at in range(0, len(cells), width)]
    *lines, note = drawn({"map": rows}, width=60)
    assert len(lines) <= 120 and max(map(len, lines)) <= 60
    assert lines[0][0] == "@" and lines[-1][-1] == ">"
    assert "a character for every" in note


def test_rooms_are_a_tree_that_tells_every_door():
    level = keymaze.loads(
        """
        start: a
        goal: d
        rooms: {a: {gives: key}, b: , c: , d: , e: }
        doors:
          - {between: [a, b], spends: key}
          - {between: [b, c]}
          - {from: c, to: d}
          - {from: a, to: c, needs: key, cost: 5}
        """
    )
    assert draw_text(level, **answers(level)).split("\n") == [
        "● a  start · gives key",
        "├─● [spends key] b  step 1",
        "│ │   also c",
        "● [→ one way, needs key, cost 5] c  step 2",
        "● [→ one way] d  goal · step 3",
        "",
        "○ e  cannot be reached",
    ]


@pytest.mark.parametrize("make", [hostile_rooms, hostile_map])
def test_names_cannot_steer_the_terminal(make):
    level = make()
    bare = draw_text(level, **answers(level))
    assert bare.replace("\n", "").isprintable()
    coloured = draw_text(level, **answers(level), colour=True)
    assert coloured != bare
    uncoloured = re.sub(r"\x1b\[[0-9;]*m", "", coloured)
    assert [line.rstrip() for line in uncoloured.split("\n")] == bare.split("\n")
