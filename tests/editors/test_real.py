"""Other people's files."""

import json

import pytest
from msgspec.structs import replace

import keymaze
from keymaze import LevelError
from keymaze.formats import read_levels

EVERYTHING = {"start": "border", "legend": [{"match": {}, "gives": "{layer}"}]}
INVALID = {
    "hexagonal": "this map is hexagonal",
    "json_invalid_tileset": "tileset.garbage",
    "unknown_type": "unknown type",
}


def test_expected_answers(shared):
    real = shared / "real"
    rows = map(json.loads, (real / "expected.jsonl").read_text().splitlines())
    rows = [row for row in rows if row["file"].endswith((".tmx", ".ldtk"))]
    assert len(rows) == 7
    for row in rows:
        level = keymaze.load_all(real / row["file"], legend=real / row["legend"])[row["index"]]
        reached = keymaze.reach(level)
        found = keymaze.check(level).verdict, keymaze.solve(level).cost, reached.place_count
        assert found == (row["verdict"], row["cost"], row["place_count"]), row
        assert reached.items == row["items"]


def test_every_valid_map_opens(shared):
    real = shared / "real"
    paths = [*real.rglob("*.tmx"), *real.rglob("*.ldtk"), *real.rglob("map*.json")]
    assert len(paths) > 50
    for path in paths:
        cause = INVALID.get(path.parent.name)
        if cause and (path.parent.name, path.suffix) != ("unknown_type", ".tmx"):
            with pytest.raises(LevelError, match=cause):
                keymaze.load_all(path, legend=EVERYTHING)
        else:
            assert keymaze.load_all(path, legend=EVERYTHING), path


def test_both_syntaxes_give_the_same_level(shared):
    def plain(path):
        (level,) = read_levels(path.read_bytes(), str(path), legend=EVERYTHING)
        tiles = tuple(replace(tile, line=None) for tile in level.layout.tiles)
        return replace(level.layout, tiles=tiles)

    pairs = [path for path in (shared / "real").rglob("map.tmx") if path.parent.name not in INVALID]
    assert len(pairs) > 12
    for path in pairs:
        assert plain(path) == plain(path.with_suffix(".json")), path
