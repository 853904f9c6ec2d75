"""A real Dask cluster on loopback, started as users start one. Its workers run in an empty
folder, so the client's relative paths mean nothing to them."""

import json
import os
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager

import batch_questions as questions
import pytest
from running import EXAMPLES, ROOT, corridors, run, start, write

import keymaze

distributed = pytest.importorskip("distributed")
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@contextmanager
def dask(folder, *words):
    command = [sys.executable, "-m", "dask", *words, *LOOPBACK]
    env = os.environ | {"PYTHONPATH": str(ROOT / "tests")}
    process = subprocess.Popen(command, cwd=folder, env=env, stderr=subprocess.DEVNULL)
    try:
        yield process
    finally:
        process.kill()
        process.wait()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    file = ["--scheduler-file", str(folder / "scheduler.json")]
    worker = ["worker", *file, "--no-nanny", "--nthreads", "1", "--local-directory", str(folder)]
    with (
        dask(folder, "scheduler", "--port", "0", *file) as scheduler,
        dask(folder, *worker),
        dask(folder, *worker) as second,
        distributed.Client(scheduler_file=file[1], timeout=60, set_as_default=False) as client,
    ):
        client.wait_for_workers(2, timeout=60)
        yield client, client.scheduler.address, second, scheduler


def test_workers_need_not_see_levels_legends_or_tilesets(cluster, tmp_path, monkeypatch):
    shutil.copytree(EXAMPLES, tmp_path / "game")
    files = {"own/keymaze.yaml": "legend: {X: wall, S: start}", "own/a.txt": "S.>X", "bad.txt": "?"}
    write(tmp_path / "game", files)
    monkeypatch.chdir(tmp_path)
    words = "check", "game", "absent.txt", "--json"
    alone = run(*words)
    assert run(*words, "--scheduler", cluster[1]) == alone
    assert alone.column("verdict").count("error") == 2


def test_one_level_on_a_cluster(cluster):
    assert run("solve", "-", "--json", "--scheduler", cluster[1], stdin="@.>").json["cost"] == 2


def test_a_worker_stopped_part_way_loses_nothing(cluster, tmp_path):
    client, _, second, _ = cluster
    text, costs = corridors(200)
    write(tmp_path, {"all.jsonl": text})
    answers = []
    options = {"executor": client.get_executor(pure=False), "workers": 2}
    for answer in keymaze.ask_all(questions.slow_cost, tmp_path / "all.jsonl", **options):
        answers.append(answer)
        if len(answers) == 20:
            second.kill()
    assert answers == costs
    assert len(client.nthreads()) == 1


def test_a_lost_scheduler_ends_the_run_and_blames_no_level(cluster, tmp_path):
    _, address, _, scheduler = cluster  # so this is the last test that may use the cluster
    text, costs = corridors(50_000)
    write(tmp_path, {"all.jsonl": text})
    with start("solve", tmp_path / "all.jsonl", "--json", "--scheduler", address, bufsize=0) as job:
        first = job.stdout.readline()
        scheduler.kill()
        out, err = job.communicate(timeout=60)
    found = [json.loads(line)["cost"] for line in (first + out).splitlines()]
    assert (job.returncode, found) == (2, costs[: len(found)])
    assert err.decode().endswith(f"error: the Dask scheduler at {address} was lost\n")
    assert b"Traceback" not in err


def test_a_scheduler_that_does_not_answer(monkeypatch):
    monkeypatch.setattr("keymaze.batch.cluster._CONNECT_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        done = run("solve", "-", "--scheduler", address, stdin=json.dumps(["@>"]))
    assert (done.status, done.out) == (2, "")
    assert f"no Dask scheduler answers at {address}" in done.err


def test_without_dask_the_message_tells_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    done = run("solve", "-", "--scheduler", "unused", stdin="@>")
    assert done.status == 2
    assert f'{sys.executable} -m pip install "dask[distributed]"' in done.err
