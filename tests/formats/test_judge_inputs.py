import heapq
import json
import random

import pytest
from reading import cheapest, levels_in, read, refusal, rows_of, said

from keymaze.model.level import Goal


def least_time(start, end, roads, traps):
    """Programmers 81304 as it is stated: every entry into a trap turns its roads round."""
    queue, seen = [(0, start, tuple(roads))], set()
    while queue:
        time, room, now = heapq.heappop(queue)
        if room == end:
            return time
        if (room, now) not in seen:
            seen.add((room, now))
            for source, target, cost in now:
                if source == room:
                    turned = [
                        (b, a, c) if target in traps and target in (a, b) else (a, b, c)
                        for a, b, c in now
                    ]
                    heapq.heappush(queue, (time + cost, target, tuple(turned)))
    return None


def test_traps_against_the_statement():
    rng = random.Random(2)
    for _ in range(400):
        count = rng.randint(1, 5)
        rooms = range(1, count + 1)
        roads = [(*rng.choices(rooms, k=2), rng.randint(0, 5)) for _ in range(rng.randint(0, 8))]
        start, end = rng.choices(rooms, k=2)
        traps = rng.choices(rooms, k=rng.randint(0, 4))
        text = json.dumps({"n": count, "start": start, "end": end, "roads": roads, "traps": traps})
        level = read(text)
        assert cheapest(level) == least_time(start, end, roads, traps)
        assert read("\ufeff" + text) == level  # by the careful path
        assert list(level.layout.doors.sources[: len(roads)]) == [road[0] - 1 for road in roads]


@pytest.mark.parametrize(
    "text",
    [
        "n = 3, start = 1, end = 3, roads = [[1,2,2],[3,2,3]], traps = [2]",
        "Example\nn = 3\nstart = 1\nend = 3\nroads = [[1,2,2],[3,2,3]]\ntraps = [2]",
        "{'n': 3, 'start': 1, 'end': 3, 'roads': [[1, 2, 2], [3, 2, 3]], 'traps': [2]}",
    ],
)
def test_pasted_traps(text):
    assert cheapest(read(text)) == cheapest(read(text, format="programmers81304")) == 5


def test_buildings():
    text = "2\n2 3\n*A*\n*$*\nzaa\n1 2\n$b\n0\n"
    first, second = levels_in(text, "loot")
    assert (first.name, rows_of(first), first.inventory) == (
        "loot#1",
        ["*A*", "*$*"],
        {"z": 1, "a": 1},
    )
    assert (second.inventory, second.goal, second.layout.first_line) == ({}, None, 7)
    assert second.layout.place(second.entrances[0][0]) == "outside"
    assert levels_in(text.replace("\n", "\r\n"), "loot") == [first, second]


def test_wide_buildings_are_read_alike_by_both_paths():
    rng = random.Random(3)
    rows = ["".join(rng.choices("*.$aA", k=300)) for _ in range(150)]
    text = "1\n150 300\n" + "\n".join(rows) + "\n0"
    assert rows_of(read(text)) == rows_of(read(" " + text)) == rows
    assert refusal(text[:-9] + "?" + text[-8:]).line == 152


@pytest.mark.parametrize(
    ("problem", "text", "cost"),
    [
        ("leetcode864", '["@.a.#","###.#","b.A.B"]', 8),
        ("leetcode864", '["@Aa"]', None),
        ("leetcode864", '["@.A"]', 0),
        ("aoc2019-18a", "@.", 0),
        ("aoc2019-18b", "a...b\n..@..\nc...d", 4),
        ("aoc2019-18b", "a@#@.b", 3),
        ("boj1194", "1 7\nf0.F..1", 7),
        ("boj1194", "1 3\n0 . 1", 2),
        ("boj1194", "1 2\n0a", None),
    ],
)
def test_costs(problem, text, cost):
    assert cheapest(read(text, format=problem)) == cost


def test_the_split_into_four():
    level = read("a...b\n..@..\nc...d", format="aoc2019-18b")
    assert rows_of(level) == ["a@#@b", ".###.", "c@#@d"]
    assert level.entrances == ((1, 3, 11, 13),)


def test_a_judge_ignores_legends(tmp_path):
    (tmp_path / "keymaze.yaml").write_text("legend: {a: wall}")
    assert read("@a", str(tmp_path / "in.txt"), format="aoc2019-18a").goal != Goal()
    assert "legend was ignored" in said(read("1\n1 1\na\n0\n", legend={"a": "wall"}))


def test_many_roads_are_read_in_pieces_without_losing_one():
    roads = [[room, room % 9000 + 1, room * 100_000] for room in range(1, 9001)]
    text = json.dumps({"n": 9000, "start": 1, "end": 2, "roads": roads, "traps": []})
    graph = read(text).layout
    columns = zip(graph.doors.sources, graph.doors.targets, graph.doors.costs, strict=True)
    assert [[int(graph.names[a]), int(graph.names[b]), cost] for a, b, cost in columns] == roads


TRAPS = '{"n": 2, "start": 1, "end": 2,\n"roads": [%s],\n"traps": []}'


@pytest.mark.parametrize(
    ("problem", "text", "line", "cause"),
    [
        ("boj9328", "2\n1 1\n$\n0\n", 4, "cut short"),
        ("boj9328", "1\n2 2\n$.\n", 3, "cut short"),
        ("boj9328", "1\n1 1\n$\n", 3, "the keys held"),
        ("boj9328", "1\n1 1\n$\nA\n", 4, "letters `a` to `z`"),
        ("boj9328", "1\n2 2\n$.\n...\n0\n", 4, "its width is 2"),
        ("boj9328", "1\n1 1\n$\n0\n1 1\n$\n0\n", 5, "more after"),
        ("boj9328", "1 1\n$\n0\n", 1, "the number of maps"),
        ("boj9328", "1\n9000 2\n", 2, "limit"),
        ("boj1194", "1 2\n.1", 2, "one start"),
        ("boj1194", "1 2\n0$", 2, "unknown symbol `$`"),
        ("leetcode864", '["@>"]', 1, "unknown symbol `>`"),
        ("aoc2019-18b", "..\n@a", 2, "cannot be split"),
        ("programmers81304", TRAPS % "[1, 3, 1]", 2, "rooms are 1 to 2"),
        ("programmers81304", TRAPS % "[0, 1, 1]", 2, "rooms are 1 to 2"),
        ("programmers81304", TRAPS % "[1, 2, -1]", 2, "0 or more"),
        ("programmers81304", TRAPS % "[1, 2, 1, 1]", 2, "[from, to, time]"),
        ("programmers81304", (TRAPS % "").replace("traps", "trap"), 3, "did you mean `traps`?"),
        ("programmers81304", (TRAPS % "").replace('"end"', '"n": 3, "end"'), 1, "repeated"),
        ("programmers81304", (TRAPS % "").replace(": 2", ": 1000001", 1), 1, "limit"),
    ],
)
def test_mistakes(problem, text, line, cause):
    error = refusal(text, format=problem)
    assert cause in error.cause
    assert error.line == line


def test_public_inputs_are_recognised(shared):
    for line in (shared / "cases" / "judges.jsonl").read_text().splitlines():
        case = json.loads(line)
        named, recognised = (
            levels_in(case["input"], format=case["problem"]),
            levels_in(case["input"]),
        )
        assert len(named) == len(recognised) == len(case["output"])
        if case["problem"] != "aoc2019-18b":
            for one, other in zip(named, recognised, strict=True):
                assert (one.entrances, one.goal) == (other.entrances, other.goal)
