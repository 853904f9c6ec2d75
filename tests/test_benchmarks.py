"""The benchmarks' code runs, and their rivals are right. Nothing here is timed."""

import json
import sys
from random import Random

import pytest

import keymaze
from benchmarks import race
from benchmarks.__main__ import SECTIONS, main
from benchmarks.cliff_workloads import CLIFFS
from benchmarks.grids import as_text, looped_maze, rows_of
from benchmarks.large_workloads import large_maze, large_rooms
from benchmarks.measure import Table
from benchmarks.page import PAGE, with_tables
from benchmarks.workloads import random_buildings, small_field, tower, trap_graph

TINY = {
    "keys": (
        lambda rng: json.dumps(rows_of(small_field(rng, size=7, keys=4))),
        lambda rng: as_text(looped_maze(rng, 13, gaps=0.15, keys=7, doors=7)),
    ),
    "traps": (lambda rng: trap_graph(rng, rooms=12, traps=5, lane=2),),
    "loot": (lambda rng: random_buildings(rng, 3, size=25), lambda rng: tower(rng, 85)),
}
NEEDS = {"hand-written": (), "SciPy": ("scipy",), "DIDPPy": ("scipy", "didppy")}


@pytest.mark.parametrize("rival", race.RIVALS)
def test_rivals_agree_with_keymaze(rival, tmp_path):
    for library in NEEDS[rival]:
        pytest.importorskip(library)
    module, methods = race.RIVALS[rival]
    path = tmp_path / "level"
    for problem, names in methods.items():
        for generate in TINY[problem]:
            for seed in range(3 if problem == "loot" else 20):
                path.write_text(generate(Random(seed)))
                answers = {name: race.method_of(module, name)(path) for name in names}
                assert answers == dict.fromkeys(names, race.ask_keymaze(problem, 60, path)), seed


@pytest.mark.parametrize("workload", CLIFFS, ids=lambda workload: workload.name)
def test_a_cliff_is_a_level_without_slips(workload):
    level = keymaze.loads(workload.generate(Random(1)))
    assert level.goal is not None and not level.remarks


def test_large_levels_can_be_won():
    for seed in range(3):
        rng = Random(seed)
        for text in large_maze(rng, 31), large_maze(rng, 31, gaps=0.05), large_rooms(rng, 200):
            assert keymaze.solve(keymaze.loads(text)).verdict == "winnable"


def test_the_command(capsys):
    assert main(["cliffs", "--only", "spent-halls"]) == 0
    assert "5 winnable" in capsys.readouterr().out


def test_every_section_loads_and_an_unknown_workload_fails(capsys):
    named = set(SECTIONS) - {"startup", "threads", "rivals", "checks"}
    assert main([*named, "--only", "nothing"]) == 1
    assert "no workload called nothing" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no timer of CPU time")
def test_a_rival_that_overruns_is_stopped_and_keeps_its_answers(tmp_path):
    easy, endless = tmp_path / "easy", tmp_path / "endless"
    easy.write_text("@.a.#\n###.#\nb.A.B")
    endless.write_text(as_text(looped_maze(Random(0), 21, gaps=0.9, keys=26, doors=0)))
    taken, answers = race.time_method("by_hand", "keys_by_layers", [easy, endless], limit=0.3)
    assert (taken.finished, answers) == (False, {easy: 8})


def test_tables_go_between_their_comments():
    page, table = PAGE.read_text("utf-8"), Table("cliffs", ["a", "b"], [["1", "2"]])
    changed = with_tables(page, [table])
    assert "table cliffs -->\n| a | b |\n| --- | --- |\n| 1 | 2 |\n<!-- end -->" in changed
    assert changed.count("<!--") == page.count("<!--")


def test_the_plot(tmp_path):
    pytest.importorskip("matplotlib")
    from benchmarks.plot import draw_plot

    times = {"keymaze": race.Time(0.001), "SciPy": race.Time(0.25, finished=False)}
    draw_plot({"tree-81": times}, tmp_path / "plot.svg")
    assert "250\N{MULTIPLICATION SIGN}" in (tmp_path / "plot.svg").read_text("utf-8")
