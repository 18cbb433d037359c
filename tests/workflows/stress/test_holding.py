"""Only what makes the reference slow is held down."""

import math
from pathlib import Path

import pytest
from workflows.stress.folder import stress

from judge.engine.built_problem import BuiltProblem
from judge.engine.jury import reference
from judge.engine.jury.generator import generate
from judge.engine.jury.reference import ReferenceBudget, ReferenceRun
from judge.inputs.draws.request import Request, size_for
from judge.workflows.context import open_context
from judge.workflows.problem import target
from judge.workflows.problem.options import Options
from judge.workflows.stress import capacity
from judge.workflows.stress.holding import Holding

STEPS = {"input": "n k; a[n]", "constraints": "1 <= n, k <= 10^5; 1 <= a <= 10^9"}


def measured(monkeypatch, steps, **described):
    """With a reference whose time is worked out from `n`, `k` and `a`."""

    def seconds_on(built, input, most):
        n, k, *a = map(int, input.split())
        seconds = min(steps(n, min(k, 99), a), 10**9) * 1e-7
        return seconds if seconds <= most else math.inf

    monkeypatch.setattr(reference, "seconds_on", seconds_on)
    with open_context(1) as context:
        problem = target.resolve(context, [], Options(**STEPS | described)).problem
    built = BuiltProblem(None, reference=object(), description=problem.description)
    return built, capacity._quick_boxes(built, Request(1), None, math.inf)


@pytest.mark.parametrize(
    ("steps", "held"),
    [
        (lambda n, k, a: n * 20, []),
        (lambda n, k, a: 2**k + n, [{"k"}]),
        (lambda n, k, a: 2**n + k, [{"n"}]),
        (lambda n, k, a: max(a) + n, [{"a"}]),
    ],
)
def test_only_the_slow_variables_get_ceilings(folder, monkeypatch, steps, held):
    assert [set(box.ceilings) for box in measured(monkeypatch, steps)[1].boxes] == held


def test_variables_that_share_the_time_each_get_their_turn(folder, monkeypatch):
    boxes = measured(monkeypatch, lambda n, k, a: n**k)[1].boxes
    pairs = [(box.ceilings.get("n", 1000), box.ceilings["k"]) for box in boxes]
    assert min(pairs[0]) >= 4 and max(n for n, _ in pairs) > 50 and max(k for _, k in pairs) > 10


def test_a_bound_is_not_blamed_for_what_it_bounds(folder, monkeypatch):
    constraints = "1 <= k <= n <= 10^5; 1 <= a <= 10^9"
    boxes = measured(monkeypatch, lambda n, k, a: 2**k, constraints=constraints)[1].boxes
    assert {"k"} in [set(box.ceilings) for box in boxes]


def test_held_tests_are_long_and_some_others_are_left_free(folder, monkeypatch):
    built, quick = measured(monkeypatch, lambda n, k, a: 2**k + n)
    requests = [Request(index, size_for(index) or 1) for index in range(400)]
    held, free = [], []
    for request in Holding(built, quick).applied(requests):
        n, k, *a = map(int, generate(built, request).text.split())
        (free if request.unheld else held).append((n, k, max(a)))
    n, k, a = map(max, zip(*held))
    assert n > 1000 and 10 < k < 20 and a == 10**9
    assert max(k for _, k, _ in free) > 1000


def test_a_timeout_of_a_free_input_does_not_count_against_a_held_one():
    budget = ReferenceBudget(1.0)
    budget.add(ReferenceRun.of(b"1")._replace(cpu=0.0))
    budget.add(ReferenceRun.of(b"9 9", unheld=True)._replace(gave_up_after=1.0))
    assert budget.allowance.offers(ReferenceRun.of(b"1 1 1 1"))
    assert not budget.allowance.offers(ReferenceRun.of(b"1 1 1 1", unheld=True))


READ = "import itertools\nn, k = map(int, input().split())\na = list(map(int, input().split()))\n"
FILES = {
    "brute.py": READ + "for _ in itertools.product((0, 1), repeat=min(k, 28)): pass\nprint(max(a))",
    "sol.py": READ + "print(max(a[:30]))",
    "make.py": "from random import *\nn = randint(1, 300)\nprint(n, randint(1, 10**5))\n"
    "print(*(randint(1, 10**9) for _ in range(n)))",
}


@pytest.mark.slow
@pytest.mark.parametrize("inputs", [STEPS, STEPS | {"generator": Path("make.py")}])
def test_a_bug_in_a_long_array_is_found_on_the_same_test_for_any_number_of_workers(folder, inputs):
    folder.files(FILES)
    found = []
    for jobs in (1, 2):
        result = stress(count=600, jobs=jobs, **inputs)
        found.append((result["tests_run"], result["failure"]["verdict"]))
        for saved in list((folder.path / "failures").rglob("*.in")):
            saved.unlink()
    assert found[0] == found[1] and found[0][1] == "WA"
