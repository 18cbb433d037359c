"""With no validator, a right solution is never plainly called wrong."""

import pytest
from workflows.stress.contestants import CONTESTANTS, HEAD, READ

from judge.workflows.context import open_context
from judge.workflows.problem import target
from judge.workflows.problem.options import Options
from judge.workflows.stress import confirm, search


@pytest.mark.parametrize("name", CONTESTANTS)
def test_a_right_solution(desk, monkeypatch, name):
    script, right, brute, unusual = CONTESTANTS[name]
    monkeypatch.setattr(confirm, "_CONFIRMATIONS", 1)  # nothing here is flaky
    monkeypatch.chdir(desk.path)
    desk.files({"gen.py": HEAD + script, "sol.py": READ + right, "brute.py": READ + brute})
    options, budget = Options(seed=1), search.Budget(tests=12, shrink_seconds=0)
    with open_context(1) as context:
        found = target.resolve(context, ["sol.py"], options, helpers=True)
        result = search.stress(context, found, options, budget)
    if not unusual:
        assert (result.failure, result.tests_run) == (None, 12)
        return
    assert (result.failure.basis, result.failure.original) == ("edited", None)
    assert (result.conclusion.outcome, result.failure.doubt.kind) == ("undecided", "edited")
    assert unusual in result.failure.doubt.message
