"""Imports run one way, and a plain run imports little."""

import ast
import subprocess
import sys
from importlib import import_module

import pytest
from running import EXAMPLES, ROOT

import keymaze

SOURCE = ROOT / "src" / "keymaze"
MAY_IMPORT = {
    "model": set(),
    "formats": {"model"},
    "engine": {"model"},
    "report": {"model"},
    "analysis": {"model", "engine"},
    "batch": {"model", "formats", "analysis"},
    "cli": {"model", "formats", "engine", "report", "analysis", "batch", "__version__"},
}


def parts_imported(path):
    package = path.relative_to(SOURCE.parent).parts[:-1]
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) - node.level + 1] if node.level else ()
            names = [".".join(filter(None, (*base, node.module, one.name))) for one in node.names]
        else:
            continue
        for name in names:
            top, *rest = name.removeprefix("cython.cimports.").split(".")
            if top == "keymaze":
                yield (rest or ["keymaze"])[0], node.lineno


def test_every_part_has_a_place_in_the_order():
    assert {path.parent.name for path in SOURCE.glob("*/__init__.py")} == set(MAY_IMPORT)


@pytest.mark.parametrize("part", MAY_IMPORT)
def test_imports_run_one_way(part):
    wrong = [
        f"{path.relative_to(ROOT)}:{line} imports {other}"
        for path in (SOURCE / part).rglob("*.py")
        for other, line in parts_imported(path)
        if other != part and other not in MAY_IMPORT[part]
    ]
    assert wrong == []


def modules_after(program):
    tail = "\nimport sys; print('\\n', *sys.modules)"
    done = subprocess.run([sys.executable, "-c", program + tail], capture_output=True, check=True)
    return set(done.stdout.decode().splitlines()[-1].split())


def modules_of(*words):
    return modules_after(f"from keymaze.cli import main; assert main({[*map(str, words)]}) == 0")


def test_importing_the_package_imports_no_dependency():
    assert "msgspec" not in modules_after("import keymaze")


def test_solving_a_text_map_imports_nothing_that_it_does_not_use():
    unavoidable = modules_after("import argparse, msgspec")
    added = modules_of("solve", EXAMPLES / "crypt.txt") - unavoidable
    heavy = {"pathlib", "json", "yaml", "rich", "tempfile", "shutil", "difflib", "pysat", "logging"}
    assert not added & (heavy | {"concurrent", "subprocess", "keymaze.analysis.check"})


def test_replay_uses_no_part_of_the_engine(tmp_path):
    answer = tmp_path / "answer.json"
    answer.write_text(keymaze.to_json(keymaze.solve(keymaze.load(EXAMPLES / "crypt.txt"))))
    assert "keymaze.engine" not in modules_of("replay", EXAMPLES / "crypt.txt", answer)


def test_type_checkers_see_the_same_public_names_as_python():
    tree = ast.parse((SOURCE / "__init__.py").read_text("utf-8"))
    declared = {
        alias.asname or alias.name: getattr(import_module(f"keymaze.{node.module}"), alias.name)
        for block in tree.body
        if isinstance(block, ast.If)
        for node in block.body
        for alias in node.names
    }
    assert declared == {name: getattr(keymaze, name) for name in keymaze.__all__}
    assert set(keymaze.__all__) <= set(vars(keymaze))
    with pytest.raises(AttributeError):
        keymaze.nothing_of_the_kind  # noqa: B018
