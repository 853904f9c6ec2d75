import json
import os
import subprocess

import pytest
from running import corridor, corridors, run, start, write


def names(done, folder):
    return [os.path.relpath(name, folder) for name in done.column("level")]


def test_a_folder_goes_by_name_and_passes_over_what_is_no_level(tmp_path):
    levels = ["a.b.txt", "a/deep/x.TXT", "a/y.txt", "b.maze", "b10.txt", "b2.txt", "c"]
    others = ["README.md", "LICENSE", ".hidden.txt", ".git/x.txt", "art.PNG", "set.tsx", "b2.txt~"]
    write(tmp_path, dict.fromkeys(reversed(levels), "@>") | dict.fromkeys(others, "???"))
    write(tmp_path, {"keymaze.yaml": "legend: {X: wall}"})
    (tmp_path / "a" / "loop").symlink_to(tmp_path)
    done = run("solve", tmp_path, "--json")
    assert names(done, tmp_path) == levels == sorted(levels)
    assert (done.status, done.err) == (0, "7 levels: 7 winnable\n")


def test_legends_and_tilesets_are_passed_over_only_in_a_folder(tmp_path):
    tileset = {"type": "tileset", "name": "t", "tilewidth": 8, "tileheight": 8, "tilecount": 1}
    write(tmp_path, {"a.txt": "@>", "b.yaml": "legend: {X: wall}", "c.json": json.dumps(tileset)})
    assert names(run("solve", tmp_path, "--json"), tmp_path) == ["a.txt"]
    assert run("solve", tmp_path / "b.yaml").status == 2


@pytest.mark.parametrize("files", [{"README.md": "x"}, {"legend.yaml": "legend: {X: wall}"}])
def test_a_folder_without_levels_is_an_error(tmp_path, files):
    write(tmp_path, files)
    done = run("check", tmp_path)
    assert done.status == 2
    assert "no level" in done.err


def test_a_pipe_in_a_folder_is_refused_without_waiting(tmp_path):
    os.mkfifo(tmp_path / "pipe.jsonl")
    assert "not a regular file" in run("solve", tmp_path).err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_json_lines_as_people_save_them(tmp_path, encoding, end):
    lines = ['["@>"]', "", '{"name": "é", "map": ["@.>"]}', "{broken", '{"map": ["@..>"]}']
    data = end.join(lines).encode(encoding)
    write(tmp_path, {"ALL.JSONL": data})
    path = tmp_path / "ALL.JSONL"
    for name, done in [
        (path, run("solve", path, "--json")),
        ("<stdin>", run("solve", "-", "--json", stdin=data)),
    ]:
        assert done.column("level") == [f"{name}:1", "é", f"{name}:4", f"{name}:5"]
        assert done.column("cost") == [1, 2, None, 3]
        assert done.lines[2]["message"].startswith(f"{name}:4: ")
        assert done.status == 2


@pytest.mark.parametrize(
    "text",
    [
        '["@.>"]',
        '\n\n["@.>"]\n\n',
        '[\n  "@.>",\n  "###"\n]',
        '["@.>",\n"###"]',
        '{\n"map": ["@.>"]\n}',
        "{map: ['@.>']}",
        "@.>\n###",
    ],
)
def test_one_level_on_standard_input_is_not_taken_for_lines(text):
    done = run("solve", "-", "--json", stdin=text)
    assert (done.json["level"], done.json["cost"]) == ("<stdin>", 2)


def test_lines_keep_their_numbers_on_standard_input():
    assert "<stdin>:5: error" in run("solve", "-", stdin='\n{\n\n"map": ["@>"],\n"x": 1}').err


def test_an_empty_file_of_lines_is_an_error(tmp_path):
    write(tmp_path, {"none.jsonl": "\n"})
    assert run("solve", tmp_path / "none.jsonl").status == 2


def test_the_format_can_be_named(tmp_path):
    text, costs = corridors(3)
    write(tmp_path, {"levels.out": text})
    done = run("solve", tmp_path / "levels.out", "--format", "jsonl", "--json")
    assert done.column("cost") == costs


def test_a_generator_gets_answers_while_it_still_writes():
    with start("solve", "-", "--json", stdin=subprocess.PIPE) as process:
        process.stdin.write(corridors(2)[0].encode())
        for cost in 1, 2:
            process.stdin.write(json.dumps([corridor(cost + 2)]).encode() + b"\n")
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["cost"] == cost
        process.communicate()
    assert process.returncode == 0


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32"])
def test_json_lines_in_other_wide_encodings(tmp_path, encoding):
    text, costs = corridors(3)
    write(tmp_path, {"a.jsonl": text.encode(encoding)})
    assert run("solve", tmp_path / "a.jsonl", "--json").column("cost") == costs


@pytest.mark.parametrize("broken", [0, 1, 3])
def test_a_broken_line_costs_no_other_whatever_the_file_is_called(tmp_path, broken):
    text, costs = corridors(4)
    lines = text.splitlines(True)
    lines[broken], costs[broken] = '{"map": ["@\n', None
    write(tmp_path, {"a.json": "".join(lines)})
    assert run("solve", tmp_path / "a.json", "--json").column("cost") == costs
    assert run("solve", "-", "--json", stdin="".join(lines)).column("cost") == costs


def test_endless_empty_lines_are_refused(tmp_path):
    write(tmp_path, {"a.jsonl": '["@>"]' + "\n" * 1_100_000})
    done = run("solve", tmp_path / "a.jsonl", "--json")
    assert done.column("verdict") == ["winnable", "error"]
    assert "a.jsonl:2: error: more than 1,000,000 lines in a row" in done.err


def test_a_broken_level_among_several_has_its_number():
    done = run("solve", "-", "--json", stdin="map: '@a'\n---\nmap: '@?'\n")
    assert done.column("level") == ["<stdin>#1", "<stdin>#2"]


@pytest.mark.skipif(not os.path.isdir("/dev/fd"), reason="needs /dev/fd")
@pytest.mark.parametrize("words", [("solve", "--brief"), ("judge", "leetcode864")])
def test_a_shells_process_substitution(words):
    reader, writer = os.pipe()
    os.write(writer, b"@..a\n")
    os.close(writer)
    done = run(*words, f"/dev/fd/{reader}")
    os.close(reader)
    assert (done.status, done.out.split()[-1]) == (0, "3")
