"""The room on both sides of the time limit. No program runs: each has a time for each test."""

from types import SimpleNamespace

import pytest

from judge.engine.built_problem import BuiltProblem
from judge.model import problem, results
from judge.model.problem import ACCEPTED, Expectation, Limits, Solution, Source, Subtask
from judge.model.verdict import FAILURES, Verdict
from judge.workflows.author.verify import margin
from judge.workflows.author.verify.timing import SlowestRun, Timing, measure

TESTS = [
    problem.Test("a", b"", subtasks=("small", "full")),
    problem.Test("b", b"", subtasks=("full",)),
    problem.Test("c", b"", subtasks=("full",)),
]
BUILT = BuiltProblem(None, Limits(0.5), subtasks=(Subtask("small", 30), Subtask("full", 70)))
TLE = (Expectation(frozenset({Verdict.TLE})),)
ONLY_SMALL = (
    Expectation(frozenset({Verdict.AC}), scope="small"),
    Expectation(FAILURES, scope="full"),
)


class Run:
    """It stands for a solution's run and for its program. A negative time ends in WA."""

    def __init__(self, name, rules, *times, factor=1):
        self.times, self.factor = dict(zip("abc", times)), factor
        self.solution = Solution(Source(None), rules, name)
        self.rules, self.built, self.executable, self.broken = rules, BUILT, self, None
        self.results = {}
        for test in TESTS:
            self.results[test.name] = result = self.evaluate(BUILT, test)
            if result.verdict == Verdict.TLE:
                break

    def built_for(self, test):
        return BUILT

    def limits(self, limits):
        return limits._replace(time=limits.time * self.factor)

    def evaluate(self, built, test):
        limits, time = self.limits(built.limits), self.times[test.name]
        cpu = min(abs(time), limits.kill_time)
        verdict = Verdict.TLE if cpu > limits.time else Verdict.WA if time < 0 else Verdict.AC
        return results.TestResult(test.name, verdict, cpu=cpu, stopped=cpu < abs(time))


def measured(*runs):
    executor = SimpleNamespace(map=lambda _, jobs: (run.evaluate(b, t) for b, run, t, _ in jobs))
    context = SimpleNamespace(executor=executor, progress=lambda *_, **__: None)
    return measure(context, 0.5, [(run, TESTS) for run in runs])


def test_a_near_miss_is_shown_with_a_better_limit():
    timing = measured(Run("ok", ACCEPTED, 0, 0.1, 0.05), Run("slow", TLE, 0, 0.52, 0.3))
    assert not margin.faults(timing) and "slow takes 520 ms" in margin.warning(timing)
    assert margin.lines(timing) == [
        "the limit of 500 ms is too high; 'time_limit: 0.3s' would do",
        "slowest to pass: ok takes 100 ms (b), 20% of the limit",
        "fastest to fail: slow takes 520 ms (b), 1.04 times the limit",
    ]


@pytest.mark.parametrize(
    ("run", "fastest"),
    [
        (Run("stopped", TLE, 0, 1.2, 0), (None, "b", 1.2, 1, False)),
        (Run("slower where it was skipped", TLE, 0, 0.52, 1.4), (None, "c", 1.4, 1, False)),
        (Run("endless", TLE, 0, 99, 99), (None, "b", 2.0, 1, True)),
        (Run("not slow", TLE, 0, 0.3, 0.2), (None, "b", 0.3, 1, False)),
        (Run("with a factor", TLE, 0, 3, 0, factor=3), (None, "b", 3, 3, False)),
        (Run("in a subtask", ONLY_SMALL, 0, 1.2, 0), ("full", "b", 1.2, 1, False)),
        (Run("wrong with any limit", ONLY_SMALL, 0, 0.52, -1), None),
        (Run("never slow", ONLY_SMALL, 0, 0, 0), None),
    ],
    ids=lambda value: value.solution.name if isinstance(value, Run) else "",
)
def test_the_real_time_of_a_slow_solution(run, fastest):
    found = measured(run).fastest
    assert (found and found[1:]) == fastest


def test_each_side_is_chosen_by_its_share_of_its_own_limit():
    timing = measured(
        Run("python", ACCEPTED, 0, 0.6, 0, factor=3),
        Run("partial", ONLY_SMALL, 0.3, 1.4, 0),
        Run("slow python", TLE, 0, 3.9, 0, factor=3),
    )
    assert (timing.slowest[:2], timing.fastest.solution) == (("partial", "small"), "slow python")
    assert margin.faults(timing) == [
        "partial takes 300 ms in small, more than 1/2 of the limit of 500 ms"
    ]


def test_a_right_solution_that_was_stopped_is_timed_too():
    assert measured(Run("ok", ACCEPTED, 0, 1.2, 0), Run("slow", TLE, 0, 99, 0)).suggested == 3
    assert measured(Run("ok", ACCEPTED, 0, 99, 0)).suggested is None


@pytest.mark.parametrize(
    ("slowest", "fastest", "suggested"),
    [(0.1, 2, 0.5), (0.3, None, 1), (0.3, 1.4, 0.7), (0.3, 0.8, None), (0.001, 0.12, 0.05)],
)
def test_the_suggested_limit(slowest, fastest, suggested):
    low, high = (cpu and SlowestRun("a", None, "t", cpu, 1, False) for cpu in (slowest, fastest))
    assert Timing(0.5, (low,), high).suggested == suggested
