"""A job is plain data: it runs in executors that the judge did not make."""

import math
import multiprocessing
import pickle
import shutil
from concurrent.futures import ProcessPoolExecutor

import pytest
from support import needs

import judge
from judge.engine.evaluate import evaluate
from judge.engine.workers.cluster import unpack
from judge.engine.workers.cluster.parcel import Packer
from judge.programs.cache import Cache
from judge.workflows.context import open_context
from judge.workflows.problem import target
from judge.workflows.problem.options import Options
from judge.workflows.problem.prepare import prepare

SPAWN = multiprocessing.get_context("spawn")
FILES = {
    "problems.yaml": """
        include: library
        problems:
          double:
            input: n
            constraints: 1 <= n <= 50
            plan: 0
            checker: jury/check.py
            tests: data
            solutions: {right.c: AC, right.py: AC, wrong.py: WA}
    """,
    "library/twice.h": "#define TWICE(n) (2 * (n))",
    "right.c": '#include <stdio.h>\n#include <twice.h>\nint main() { int n; scanf("%d", &n); printf("%d", TWICE(n)); }',
    "twice.py": "def twice(n): return 2 * n",
    "right.py": "from twice import twice\nprint(twice(int(input())))",
    "wrong.py": "print(min(2 * int(input()), 12))",
    "jury/rule.py": "FACTOR = 2",
    "jury/check.py": "import rule\ndef check(input, output):\n    return output.int() == rule.FACTOR * input['n']",
    "data/1.in": "21\n",
}


@pytest.fixture
def problem(desk, monkeypatch):
    desk.files({f"problem/{name}": text for name, text in FILES.items()})
    monkeypatch.chdir(desk.path / "problem")
    return desk.path / "problem"


def jobs():
    with open_context() as context:
        found = target.resolve(context, ["double"], Options()).problem
        built, solutions, *_ = prepare(context, found, found.solutions, Options())
    return [(built, solution, found.tests[0]) for solution in solutions]


@needs("gcc")
def test_a_judged_job_needs_no_set_up(problem):
    with ProcessPoolExecutor(1, SPAWN) as executor:
        results = [executor.submit(evaluate, *job).result() for job in jobs()]
    assert [result.verdict for result in results] == ["AC", "AC", "WA"]


@needs("gcc")
def test_a_packed_job_needs_no_file_of_this_machine(problem, desk, monkeypatch):
    packer, elsewhere = Packer(), desk.path / "another cache"
    parcels = [packer.pack(evaluate, job) for job in jobs()]
    assert not any(str(desk.path.parent).encode() in one.data for one in parcels)
    for key in frozenset().union(*(one.needs for one in parcels)):
        Cache.open(elsewhere).store(key, unpack.CONTENT, packer.content(key), {})
    monkeypatch.chdir(desk.path)
    shutil.rmtree(problem)
    monkeypatch.setenv("JUDGE_CACHE_DIR", str(elsewhere))
    with ProcessPoolExecutor(1, SPAWN) as executor:
        chunk = [one.data for one in parcels]
        reply = executor.submit(unpack.run, chunk, math.inf, "far", str(problem))
        results = list(map(pickle.loads, reply.result()))
    assert [one.verdict for one in results] == ["AC", "AC", "WA"]
    assert {one.machine for one in results} == {"far"}


def test_each_parcel_names_all_that_it_needs(problem):
    packer, job = Packer(), jobs()[1]
    first, second = packer.pack(evaluate, job), packer.pack(evaluate, (job[0]._replace(), *job[1:]))
    assert first.needs == second.needs
    assert FILES["twice.py"].encode() in map(packer.content, second.needs)


@needs("gcc")
def test_a_program_travels_as_it_was_built(problem):
    packer = Packer()
    with open_context() as context:
        context.executor.keep = packer.listing
        found = target.resolve(context, ["double"], Options()).problem
        _, solutions, *_ = prepare(context, found, found.solutions, Options())
        names = ["right.c", "library/twice.h", "right.py", "twice.py"]
        for name in names:
            (problem / name).write_text("half saved")
        sent = set(map(packer.content, packer.pack(print, solutions).needs))
    assert sent >= {FILES[name].encode() for name in names}


def test_run_in_a_daemonic_process(problem):
    with SPAWN.Pool(1) as daemons:
        result = daemons.apply(judge.run, ("double", "right.py"))
    assert result["solutions"][0]["verdict"] == "AC"
