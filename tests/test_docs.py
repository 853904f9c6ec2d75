"""The examples of every page are run, top to bottom, in a folder with a copy of `examples/`.

A `console` block is run by the shell, and a `pycon` block by doctest; in what they show, `...`
stands for anything. A `python` block must not raise. A block with `title="FILE"` is that file.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys

import pytest
from running import EXAMPLES, ROOT, run

import keymaze
from keymaze.cli import COMMANDS

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)([^\n]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def tidy(text):
    return "".join(f"{line.rstrip()}\n" for line in text.strip("\n").splitlines())


def run_console(block):
    folder = os.path.dirname(sys.executable)
    env = os.environ | {"PATH": folder + os.pathsep + os.environ["PATH"], "PYTHONUTF8": "1"}
    for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        command, shown = re.split(r"(?<!\\)\n", example, maxsplit=1)
        both = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        done = subprocess.run(command, shell=True, env=env, input=b"", timeout=120, **both)
        printed = tidy(done.stdout.decode())
        if not doctest.OutputChecker().check_output(tidy(shown), printed, doctest.ELLIPSIS):
            assert printed == tidy(shown), f"$ {command}"


def run_doctest(block, names, page):
    test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
    report = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    assert not runner.run(test, out=report.append, clear_globs=False).failed, "".join(report)
    names.update(test.globs)


@each_page
def test_examples_print_what_the_page_shows(page, tmp_path, monkeypatch):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for language, rest, block in BLOCK.findall(page.read_text("utf-8")):
        if title := re.search(r'title="([^"]+)"', rest):
            (tmp_path / title[1]).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / title[1]).write_text(block, "utf-8")
        elif language == "console":
            run_console(block)
        elif language == "pycon" or (language == "python" and block.startswith(">>>")):
            run_doctest(block, names, page)
        elif language == "python":
            exec(block, names)


@each_page
def test_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text("utf-8"))
    for target in re.findall(r'(?:\]\(|src=")([^)":\s]+)[)"]', prose):
        path, _, anchor = target.partition("#")
        linked = page.parent / path if path else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]
            assert anchor in anchors, target


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


@pytest.mark.parametrize("command", COMMANDS)
def test_the_manual_names_every_option(command):
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    options = set(re.findall(r"--[a-z][a-z-]+", run(command, "--help").out))
    assert {option for option in options if option not in manual} == set()


def test_the_manual_names_every_public_name():
    manual = (ROOT / "docs" / "python.md").read_text("utf-8")
    assert [name for name in keymaze.__all__ if f"`{name}" not in manual] == []


def test_the_example_of_the_package_itself():
    assert tuple(doctest.testmod(keymaze, verbose=False)) == (0, 3)
