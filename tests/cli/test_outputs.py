"""What the commands write, and what they must leave alone."""

import json
import os
import subprocess

import pytest
from running import PROGRAM, run, write

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX streams")


@pytest.mark.parametrize("output", ["all.yaml", "all.json"])
def test_convert_writes_every_level_of_a_file(tmp_path, output):
    write(tmp_path, {"loot.txt": "2\n1 1\n$\n0\n3 3\n*A*\n*$*\n***\na\n"})
    assert run("convert", tmp_path / "loot.txt", "-o", tmp_path / output).status == 0
    done = run("reach", tmp_path / output, "--json")
    assert (done.column("place_count"), done.column("items")) == ([2, 3], [{"$": 1}] * 2)


def test_convert_writes_nothing_if_a_level_is_broken(tmp_path):
    done = run("convert", "-", "-o", tmp_path / "a.yaml", stdin='["@a"]\n["@?"]\n')
    assert (done.status, os.listdir(tmp_path)) == (2, [])


def test_a_tileset_and_a_legend_are_inputs_too(tmp_path):
    size = {"width": 2, "height": 1}
    tiled = size | {"orientation": "orthogonal", "tilewidth": 8, "tileheight": 8}
    tiled["tilesets"] = [{"firstgid": 1, "source": "tiles.json"}]
    tiled["layers"] = [size | {"type": "tilelayer", "name": "things", "data": [1, 0]}]
    kept = {
        "tiles.json": json.dumps({"tilewidth": 8, "tileheight": 8, "tilecount": 1, "name": "t"}),
        "keymaze.yaml": "legend:\n  - {match: {layer: things}, is: start}\n",
    }
    write(tmp_path, kept | {"cave.tmj": json.dumps(tiled)})
    for name, text in kept.items():
        done = run("convert", tmp_path / "cave.tmj", "-o", tmp_path / name)
        assert ("is an input" in done.err, (tmp_path / name).read_text()) == (True, text)


@posix
def test_the_file_behind_standard_input_is_an_input(tmp_path):
    path = tmp_path / "cave.yaml"
    path.write_text("map: '@a'")
    with path.open() as file:
        done = subprocess.run([*PROGRAM, "convert", "-", "-o", path], stdin=file, check=False)
    assert (done.returncode, path.read_text()) == (2, "map: '@a'")


@posix
@pytest.mark.parametrize(("stream", "level", "status"), [(1, b"@a", 0), (2, b"@?", 2)])
def test_a_closed_stream_leaves_the_status_right(stream, level, status):
    command = ["sh", "-c", f'"$@" {stream}>&-', "sh", *PROGRAM, "solve", "-"]
    assert subprocess.run(command, input=level, check=False).returncode == status


def test_check_says_what_to_do_without_a_goal():
    assert "--goal" in run("check", "-", stdin="@..").out
