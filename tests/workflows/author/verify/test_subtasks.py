"""A problem's tests, as `verify` and `gen --out` see them: subtasks, plans and saved failures."""

import json

import pytest

from judge import ConfigError
from judge.formats.yaml.workspace import Workspace

pytestmark = pytest.mark.slow

PROBLEM = """
    problems:
      p:
        input: n
        constraints: 1 <= n <= 100
        reference: right.sh
"""
RIGHT = {"right.sh": "read n; echo $((n / 10))"}


def write(desk, *lines, files=()):
    text = PROBLEM + "".join(f"        {line}\n" for line in lines)
    desk.files({"problems.yaml": text, **RIGHT, **dict(files)})


def checks(result):
    return {check["name"]: check for check in result.json["checks"]}


def generated(desk, folder):
    result = desk.judge("gen", "p", "--out", folder)
    assert result.code == 0, result
    root = desk.path / folder
    return {p.relative_to(root).as_posix(): p.read_text() for p in root.rglob("*.in")}


NAMES = "a1", "a2", "a3", "b1", "b2"
STORED = {f"data/{name}.in": f"{n}\n" for name, n in zip(NAMES, (1, 2, 3, 50, 100))}
VALIDATORS = {
    "valid.py": "def validate(input, most=100):\n    input.int(1, most, 'n')\n",
    "valid.sh": 'read n; [ "$2" != small ] || [ $n -le 9 ]',
}


@pytest.mark.parametrize(
    ("rule", "validator"),
    [("constraints: n <= 9", ""), ("args: {most: 9}", "valid.py"), ("scoring: min", "valid.sh")],
)
def test_a_stored_test_that_breaks_its_subtask(desk, rule, validator):
    subtasks = f"subtasks: {{small: {{points: 1, tests: [a*, b1], {rule}}}, full: {{points: 1}}}}"
    lines = "tests: data", "plan: 0", subtasks, f"validator: [{validator}]"
    write(desk, *lines, files=STORED | VALIDATORS)
    result = desk.judge("verify", "--json")
    assert result.code == 1
    assert not any("n = 100" in warning for warning in result.json["warnings"])
    (fault,) = checks(result)["tests"]["message"].splitlines()
    assert fault.startswith("b1 is not valid for subtask small")


@pytest.mark.parametrize(
    ("rule", "bound"),
    [("constraints: n <= 9", "n = 9"), ("args: {most: 9}", "the greatest of 'n' at valid.py:2")],
)
def test_a_subtasks_bounds_and_answers_are_warned_of(desk, rule, bound):
    subtasks = f"subtasks: {{small: {{points: 1, {rule}}}, full: {{points: 1}}}}"
    lines = "tests: data", "plan: 0", subtasks, "validator: valid.py"
    write(desk, *lines, files=STORED | VALIDATORS)
    result = desk.judge("verify")
    assert result.code == 0
    assert "3 of 3 answers in subtask small are '0'" in result.err
    assert f"no test of subtask small reaches {bound}\n" in result.err
    assert "warn  bounds" in result.out and "subtask full" not in result.err


def test_a_plan_keeps_the_default_tests_as_they_are(desk):
    subtasks = "subtasks: {small: {points: 1, constraints: n <= 9}, full: {points: 1}}"
    write(desk, subtasks)
    usual = generated(desk, "usual")
    write(desk, subtasks, "plan: {big: {subtask: full, generator: g.sh}, default: true}")
    desk.write("g.sh", "echo 77")
    assert generated(desk, "more") == usual | {"big.in": "77\n"}
    write(desk, subtasks, "plan: {big: {subtask: full, generator: g.sh}}")
    assert "add 'default: true' to keep those" in desk.judge("gen", "p", "--out", "few").err


@pytest.mark.parametrize(
    ("value", "batches"),
    [("true", [(20, True)]), ("5", [(5, True)]), ("false", []), ("{count: 2}", [(2, False)]), ("", [(1, False)])],
)  # fmt: skip
def test_a_batch_may_still_be_named_default(desk, value, batches):
    write(desk, "plan:", f"  default: {value}")
    plan = Workspace(desk.path / "problems.yaml").problem("p", None).plan
    assert [(batch.repeat, batch.default) for batch in plan] == batches


@pytest.mark.parametrize("plan", ["{default: maybe}", "{default: -1}", "{other: true}"])
def test_a_wrong_plan(desk, plan):
    write(desk, f"plan: {plan}")
    with pytest.raises(ConfigError, match=r"problems\.yaml:\d+"):
        Workspace(desk.path / "problems.yaml")


def test_saved_failures_are_tests_unless_they_may_be_invalid(desk):
    wrong = {"wrong.sh": "read n; echo $((n == 37 ? 0 : n / 10))", "in": "37\n"}
    write(desk, "plan: 1", "solutions: {wrong.sh: WA}", files=wrong)
    assert checks(desk.judge("verify", "--json"))["solutions"]["ok"] is False
    assert desk.judge("try", "p", "wrong.sh", "in", "--save", "--no-diagnose").code == 1
    (record,) = (desk.path / "failures" / "p").glob("*.json")
    name = f"failures/{record.stem}.in"
    result = desk.judge("verify", "--json")
    assert result.code == 0 and "1 saved failure" in checks(result)["tests"]["message"]
    assert generated(desk, "out")[name] == "37\n"

    fields = json.loads(record.read_text())
    doubt = {"kind": "unread", "message": "n may have to be even", "remedy": ""}
    fields["ruling"] |= {"doubt": doubt, "input_doubt": doubt, "confirmed": False}
    record.write_text(json.dumps(fields))
    result = desk.judge("verify", "--json")
    assert result.code == 1 and "judge confirm" in result.json["warnings"][0]
    assert name not in generated(desk, "out")
    assert desk.judge("confirm", record.with_suffix(".in")).code == 0
    assert name in generated(desk, "out")

    record.write_text("damaged")
    write(desk, "plan: 1")
    assert desk.judge("verify", "--json").json["outcome"] == "undecided"


def test_a_doubtful_failure_of_a_solution_is_undecided(desk):
    lines = "plan: 1", "several_answers: Print any.", "solutions: {other.sh: AC}"
    write(desk, *lines, files={"other.sh": "echo 5"})
    result = desk.judge("verify")
    assert result.code == 4 and "undecided" in result.out.splitlines()[-1]
