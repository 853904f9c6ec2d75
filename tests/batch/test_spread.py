import json
import os
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import nullcontext
from itertools import count, islice
from multiprocessing import get_context

import batch_questions as questions
import pytest
from running import corridor, corridors, run, write

import keymaze
from keymaze.batch.workers import Workers

EXECUTORS = {
    "none": nullcontext,
    "threads": lambda: ThreadPoolExecutor(2),
    "pool": lambda: ProcessPoolExecutor(2, get_context("spawn")),
    "workers": lambda: Workers(2),
}


def with_one_fatal(tmp_path, before, after):
    (first, costs), (last, more) = corridors(before), corridors(after)
    fatal = json.dumps([corridor(questions.FATAL_COST)])
    write(tmp_path, {"all.jsonl": f"{first}{fatal}\n{last}"})
    return tmp_path / "all.jsonl", costs + more


@pytest.mark.parametrize("kind", EXECUTORS)
def test_answers_keep_their_order_around_a_question_that_raises(kind, tmp_path):
    path, costs = with_one_fatal(tmp_path, 300, 200)
    with EXECUTORS[kind]() as executor:
        answers = list(keymaze.ask_all(questions.cost_or_raise, path, executor=executor))
    failure = answers.pop(300)
    assert answers == costs
    assert failure.message == f"{path}:301: unexpected ZeroDivisionError: a fault in the question"


@pytest.mark.parametrize("kind", ["pool", "workers"])
def test_a_worker_that_dies_loses_no_other_answer(kind, tmp_path):
    path, costs = with_one_fatal(tmp_path, 30, 100)
    with EXECUTORS[kind]() as executor:
        answers = list(keymaze.ask_all(questions.cost_or_die, path, executor=executor, workers=2))
    failure = answers.pop(30)
    assert answers == costs
    assert (failure.verdict, failure.level) == ("error", f"{path}:31")
    assert "died with status 9" in failure.message


def one_file_of(tmp_path, costs):
    write(tmp_path, {"all.yaml": "---\n".join(f"map: ['{corridor(cost)}']\n" for cost in costs)})
    return tmp_path / "all.yaml"


def test_a_death_spares_the_other_levels_of_the_same_file(tmp_path):
    path = one_file_of(tmp_path, [3, questions.FATAL_COST, 5])
    with Workers(2) as executor:
        first, failure, last = keymaze.ask_all(questions.cost_or_die, path, executor=executor)
    assert (first, failure.verdict, last) == (3, "error", 5)


def test_slow_levels_of_one_file_are_shared_out(tmp_path):
    path = one_file_of(tmp_path, [1, 2, 3])
    with Workers(2) as executor:
        processes = set(keymaze.ask_all(questions.process_after_a_while, path, executor=executor))
    assert len(processes) == 2
    for process in processes:
        with pytest.raises(ProcessLookupError):
            os.kill(process, 0)


@pytest.mark.parametrize("kind", ["none", "threads"])
def test_an_endless_input_is_read_only_as_far_as_needed(kind):
    level = keymaze.loads("@>")
    with EXECUTORS[kind]() as executor:
        endless = (level for _ in count())
        answers = keymaze.ask_all(questions.cost, endless, executor=executor)
        assert list(islice(answers, 100)) == [1] * 100
        answers.close()


def test_jobs_print_what_one_process_prints(tmp_path):
    text, _ = corridors(200)
    write(tmp_path, {"a.jsonl": text + "{oops\n" + text, "b.txt": "@A>", "c.txt": "@?>"})
    for command in ("solve", "--json"), ("check",), ("reach", "--brief"):
        alone = run(*command, tmp_path)
        assert run(*command, tmp_path, "--jobs", 2) == alone
        assert alone.status == 2


def test_jobs_share_the_memory_budget(tmp_path, monkeypatch):
    jobs = []

    def spread(job, *_):
        jobs.append(job)
        yield from ()

    monkeypatch.setattr("keymaze.batch.spread.spread", spread)
    write(tmp_path, {"a.txt": "@>", "b.txt": "@>"})
    run("solve", tmp_path, "--jobs", 4, "--max-memory", "1G")
    assert jobs[0].question.max_memory == 1 << 28
