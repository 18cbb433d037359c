"""Verdicts that are expected by subtask."""

import pytest

from judge import ConfigError
from judge.engine.demands import demands
from judge.formats.yaml.workspace import Workspace
from judge.model.problem import Expectation, Subtask
from judge.model.verdict import FAILURES, TIMEOUTS, Verdict

PROBLEM = """
    problems:
      p:
        input: n
        constraints: 1 <= n <= 100
        tests: data
        plan: 0
        subtasks:
          1: {points: 20, constraints: n <= 5}
          n.2: {points: 30, constraints: n <= 50}
          full: {points: 50}
        solutions: {%s}
"""
FILES = {
    f"data/{at}.{end}": f"{n}\n" for at, n in enumerate((70, 30, 3), 1) for end in ("in", "ans")
}
TLE, WA = {Verdict.TLE}, {Verdict.WA}


def read(desk, entry, text=PROBLEM):
    desk.files(FILES)
    return Workspace(desk.write("problems.yaml", text % f"a.sh: {entry}")).problem("p", None)


@pytest.mark.parametrize(
    ("entry", "passes", "fails"),
    [
        ("AC", (None, "1", "n.2", "full"), {}),
        ("WA", (), {None: WA}),
        ("[AC, TLE]", (), {}),
        ("{subtasks: {1: AC, n.2: [AC, TLE], full: TLE}}", ("1",), {"full": TLE}),
        ("{subtasks: [1, n.2]}", ("1", "n.2"), {"full": FAILURES}),
        ("{verdict: TLE, score: 20}", ("1",), {None: TLE, "n.2": FAILURES, "full": FAILURES}),
        ("{score: 50}", (), {None: FAILURES}),
        ("{score: 100}", ("1", "n.2", "full"), {}),
    ],
)
def test_where_a_solution_must_pass_and_must_not(desk, entry, passes, fails):
    problem = read(desk, entry)
    assert demands(problem.solutions[0].rules, problem.subtasks) == (passes, fails)


@pytest.mark.parametrize("entry", ["{subtasks: [1]}", "{score: 20}"])
def test_a_subtask_that_requires_a_failed_one_is_free(desk, entry):
    problem = read(desk, entry, PROBLEM.replace("points: 50", "points: 50, requires: n.2"))
    must_pass, must_fail = demands(problem.solutions[0].rules, problem.subtasks)
    assert must_pass == ("1",) and "n.2" in must_fail and "full" not in must_fail


def test_a_packages_rules_for_groups():
    groups = [
        Subtask("s", 100, "sum"),
        Subtask("s/a", 40, parent="s"),
        Subtask("s/b", 60, parent="s"),
    ]
    rules = [
        Expectation(permitted=frozenset({Verdict.AC}), scope="s/a(?:/.*)?"),
        Expectation(required=TIMEOUTS, scope="s(?:/.*)?"),
    ]
    assert demands(rules, groups) == (("s/a",), {"s": TIMEOUTS})


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("{subtasks: {ful: AC}}", "problems.yaml:.*no subtask 'ful'; did you mean"),
        ("{subtasks: [1, 2]}", "no subtask '2'"),
        ("{subtasks: {full: CE}}", "not a subtask's verdict"),
        ("{verdict: AC, subtasks: [1]}", "cannot be AC and fail the subtask 'n.2'"),
    ],
)
def test_mistakes(desk, entry, message):
    with pytest.raises(ConfigError, match=message):
        read(desk, entry)


def test_each_subtask_is_held_to_its_verdict(desk):
    entries = {
        "{subtasks: {1: AC, n.2: AC, full: WA}}": "",
        "{subtasks: [1, n.2], verdict: WA, score: 50}": "",
        "{subtasks: {full: TLE}}": "expected TLE in full",
        "{subtasks: {full: AC}}": "expected AC in full",
        "{subtasks: 1}": "expected a failure in n.2",
    }
    listed = ", ".join(f"{at}.sh: {entry}" for at, entry in enumerate(entries))
    programs = {f"{at}.sh": "read n; echo $((n > 50 ? 0 : n))" for at in range(len(entries))}
    desk.files({**FILES, **programs, "problems.yaml": PROBLEM % listed})
    solutions = desk.judge("run", "p", "--json", "--no-diagnose").json["solutions"]
    assert [one["message"] for one in solutions] == list(entries.values())
    assert solutions[0]["expected"] == "AC in 1 and n.2, WA in full"
