"""A contestant's folder with a bug in it, and `stress` with little time for shrinking."""

from unittest import mock

from judge.report.documents import stress_document
from judge.workflows.context import open_context
from judge.workflows.problem import target
from judge.workflows.problem.options import Options
from judge.workflows.stress import confirm, search

ARRAY = "input()\na = list(map(int, input().split()))\n"
RIGHT, WRONG = ARRAY + "print(max(a))\n", ARRAY + "print(a[0])\n"
SCRIPT = "from random import *\nn = randint(2, 4)\nprint(n)\nprint(*(randint(1, 10**9) for _ in range(n)))\n"
FILES = {"sol.py": WRONG, "brute.py": RIGHT, "gen.py": SCRIPT}
VALIDATOR = "def validate(input):\n    input.row(input.row(1, 1, 50)[0], 1, 10**9)\n"


@mock.patch.object(confirm, "_CONFIRMATIONS", 1)  # nothing here is flaky
def stress(*words, count=8, shrink=0, given=None, jobs=1, **options):
    options, budget = Options(seed=1, **options), search.Budget(None, count, shrink)
    with open_context(jobs) as context:
        found = target.resolve(context, words or ["sol.py"], options, helpers=True)
        if given:
            result = search.shrink(context, found, options, budget, given)
        else:
            result = search.stress(context, found, options, budget)
        return stress_document(result, context.notes)
