import json

import pytest
from running import EXAMPLES, run, write


@pytest.fixture(autouse=True)
def levels(tmp_path, monkeypatch):
    files = {
        "levels/a, b.yaml": (EXAMPLES / "abbey.yaml").read_text().replace("Abbey", '"100%\\n::x"'),
        "levels/bad.txt": "@.>\n.?.",
        "levels/lines.jsonl": '["@>"]\n\n["@Aa>"]\n["@"]\n',
        "safe.txt": "@>",
    }
    write(tmp_path, files)
    monkeypatch.chdir(tmp_path)


def test_github_annotations_have_file_and_line(tmp_path):
    done = run("check", tmp_path / "levels", "--github")
    errors = [line.split("::")[1] for line in done.out.splitlines() if line.startswith("::error")]
    assert errors[:2] == [
        "error file=levels/a%2C b.yaml,line=14,title=keymaze softlock",
        "error file=levels/bad.txt,line=2,title=keymaze error",
    ]
    assert errors[2].startswith("error file=levels/lines.jsonl,line=3,")
    assert errors[-1] == "error file=levels/lines.jsonl,line=4,title=keymaze no_goal"
    assert "::100%25\\n::x: " in done.out
    assert {line.split()[0] for line in done.out.splitlines()} <= {
        "::error",
        "::warning",
        "::notice",
    }
    assert done.status == 2


def test_sarif_is_one_log_with_every_rule_that_it_uses():
    log = json.loads(run("check", "levels", "--sarif").out)
    (only,) = log["runs"]
    found = [
        (result["ruleId"], place["artifactLocation"]["uri"], place["region"]["startLine"])
        for result in only["results"]
        if result["level"] == "error"
        for place in [result["locations"][0]["physicalLocation"]]
    ]
    assert log["version"] == "2.1.0"
    assert found[:2] == [("softlock", "levels/a%2C%20b.yaml", 14), ("error", "levels/bad.txt", 2)]
    rules = {rule["id"] for rule in only["tool"]["driver"]["rules"]}
    assert rules == {result["ruleId"] for result in only["results"]}


def test_a_safe_level_has_an_empty_log():
    done = run("check", "safe.txt", "--sarif")
    assert (done.status, json.loads(done.out)["runs"][0]["results"]) == (0, [])
    assert run("check", "safe.txt", "--github").out == ""
