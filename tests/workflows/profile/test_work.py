import pytest
from support import needs

from judge.engine.built_problem import BuiltProblem
from judge.engine.runner import WorkerRunner
from judge.model.problem import Comparison, Limits, Source
from judge.programs.executable import BuildRequest
from judge.workflows.context import open_context
from judge.workflows.problem.builds import build_all
from judge.workflows.profile import work

LOOPS = {
    "my.c": '#include <stdio.h>\nint main(void) { int n; scanf("%d", &n); for (volatile int i = 0; i < n; i++); }',
    "my.py": "\ufeffimport sys\r\nif __name__ == '__main__':\r\n  for _ in range(int(input())):\r\n    pass\r\n  sys.exit()\r\n",
    "my.sh": "read n",
}


def counts(tmp_path, name, inputs):
    (tmp_path / name).write_bytes(LOOPS[name].encode())
    built = BuiltProblem(WorkerRunner(), Limits(), 10, checkers=(Comparison(),))
    with open_context(1) as context:
        (solution,) = build_all(context, [BuildRequest(Source(tmp_path / name))])
        counter = context.pool.call(work.counting, solution)
        return counter and [context.pool.call(work.count, built, counter, i) for i in inputs]


@pytest.mark.parametrize("name", [pytest.param("my.c", marks=needs("gcc")), "my.py"])
def test_work_is_exact_and_follows_the_loop(tmp_path, name):
    one, again, two, three = counts(tmp_path, name, [b"100\n", b"100\n", b"200\n", b"300\n"])
    assert one == again and three - two == two - one >= 100


def test_a_language_with_no_counter_has_none(tmp_path):
    assert counts(tmp_path, "my.sh", []) is None
