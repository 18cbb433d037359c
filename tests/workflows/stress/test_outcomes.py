"""Passed, failed or undecided."""

import json
import shlex
import time
from xml.etree import ElementTree

import pytest
from support import PATIENT

from judge.model.problem import Caveats, Condition
from judge.model.problem import Test as Stored
from judge.report.documents import stress_document
from judge.workflows.context import open_context
from judge.workflows.problem import target
from judge.workflows.problem.options import Options
from judge.workflows.stress import search

PAIR = ["--input", "a b", "--constraints", "1 <= a, b <= 1000", "--seed", 1, *PATIENT]
READ = "a, b = map(int, input().split())\n"
STATEMENT = """
# Split

## Input

The only line contains $n$ ($1 \\le n \\le 1000$).

## Output

Print two positive integers whose sum is $n$. If there are several answers, print any.

```input1
2
```

```output1
1 1
```
"""
SPLITS = {
    "a.md": STATEMENT,
    "a.py": "print(int(input()) - 1, 1)",
    "a_brute.py": "print(1, int(input()) - 1)",
}


def kinds(result):
    return [doubt["kind"] for doubt in result.json["doubts"]]


def pasted(desk, line):
    return desk.judge(*shlex.split(line, comments=True)[1:])


def stress_with(caveats, samples=(), layout="a b", constraints="1 <= a, b <= 1000"):
    """As if a statement had been read so."""
    options = Options(seed=1, input=layout, constraints=constraints)
    with open_context(1) as context:
        found = target.resolve(context, ["sol.py"], options, helpers=True)
        problem = found.problem._replace(stated_caveats=caveats, tests=tuple(samples))
        found = found._replace(problem=problem)
        return stress_document(search.stress(context, found, options, search.Budget(tests=400)), [])


@pytest.mark.parametrize(
    ("ours", "theirs", "checker"),
    [("'Yes'", "'YES'", "yesno"), ("f'{a / 3:.7f}'", "a / 3", "float:1e-6")],
)
def test_case_and_far_decimals_are_undecided_until_a_comparison_is_named(
    desk, ours, theirs, checker
):
    desk.files({"a.py": f"{READ}print({ours})", "a_brute.py": f"{READ}print({theirs})"})
    result = desk.judge("stress", "a.py", *PAIR, "--json")
    assert (result.code, result.json["ok"], kinds(result)) == (4, False, ["comparison"])
    remedy = result.json["doubts"][0]["remedy"]
    assert f"--checker {checker}" in remedy
    assert desk.judge("run", "a.py").code == 4
    assert desk.judge("stress", "a.py", *PAIR, "--checker", "tokens").code == 1
    assert pasted(desk, remedy).code == 0


def test_a_fraction_for_an_integer_is_wrong(desk):
    desk.files({"a.py": "print(6 / 2)", "1.in": "1", "1.out": "3"})
    assert desk.judge("run", "a.py").code == 1


def test_a_doubtful_failure_does_not_end_the_search(desk):
    desk.write("a.py", READ + "print('yes' if a % 7 != 5 else 'no')")
    desk.write("a_brute.py", "print('YES')")
    result = desk.judge("stress", "a.py", *PAIR)
    assert result.code == 1 and result.out.endswith("failed: a.py gets WA\n")
    assert [path.read_text() for path in desk.path.rglob("*.in")] == ["5 1\n"]


def test_run_prefers_a_sure_failure(desk):
    desk.files({"a.py": "print('yes')", "1.in": "1", "1.out": "YES", "2.in": "2", "2.out": "NO"})
    result = desk.judge("run", "a.py")
    assert result.code == 1 and result.out.endswith("failed: WA on 2\n")


def test_a_saved_failure_keeps_its_doubt_until_it_is_settled(desk):
    desk.files(SPLITS)
    found = desk.judge("stress", "a.py", "--statement", "a.md", *PATIENT, "--json")
    assert (found.code, kinds(found)) == (4, ["several_answers"])
    (desk.path / "a.md").unlink()
    again = desk.judge("run", "a.py", "--json", "--junit", "r.xml", "--html", "r.html")
    assert (again.code, again.solution["outcome"]) == (4, "undecided")
    assert ElementTree.parse(desk.path / "r.xml").find(".//error").get("type") == "undecided"
    assert "Undecided" in (desk.path / "r.html").read_text()

    assert desk.judge("confirm", "a.py").code == 0
    assert desk.judge("run", "a.py").code == 1
    desk.write("a.py", "print(9, input())")  # only that output was confirmed to be wrong
    assert desk.judge("run", "a.py").code == 4
    assert pasted(desk, again.json["doubts"][0]["remedy"]).code == 0
    assert not list((desk.path / "failures").rglob("*.*"))


def test_an_undecided_search_saves_only_what_it_names(desk):
    desk.write("a.py", READ + "print('yes' if a > 2 else 'YES')")
    desk.write("a_brute.py", "print('YES')")
    assert desk.judge("stress", "a.py", *PAIR, "-n", 20).code == 4
    assert [path.read_text() for path in desk.path.rglob("*.in")] == ["3 1\n"]


def test_all_that_assumed_bounds_allow_is_not_all_there_is(desk):
    unbounded = STATEMENT.replace(" ($1 \\le n \\le 1000$)", "")
    desk.files({**SPLITS, "a.md": unbounded, "a.py": SPLITS["a_brute.py"]})
    found = desk.judge("stress", "a.py", "-n", 500, "--json")
    assert (found.code, kinds(found), found.json["exhaustive"]) == (4, ["few_inputs"], False)


def test_letter_case_that_counts(folder):
    folder.files({"sol.py": "print('yes')", "brute.py": "print('Yes')"})
    assert stress_with(Caveats(agree_on=("case",)))["outcome"] == "failed"


def test_a_reference_that_gives_another_answer_to_a_sample_is_a_doubt(desk):
    unsaid = STATEMENT.replace(" If there are several answers, print any.", "")
    desk.files({**SPLITS, "a.md": unsaid.replace("2\n```", "3\n```").replace("1 1\n", "2 1\n")})
    found = desk.judge("stress", "a.py", "-n", 5, "--shrink-for", "1ms", "--json")
    assert (found.code, kinds(found)) == (4, ["reference"])
    desk.write("a_brute.py", "print(2)")
    assert desk.judge("stress", "a.py").code == 3


def test_only_saved_failures_are_dropped(desk):
    desk.files({"1.in": "1", "a.py": ""})
    assert "is not a saved failure" in desk.judge("drop", "1.in").err
    assert "has no undecided failure" in desk.judge("drop", "a.py").err
    assert (desk.path / "1.in").exists()


def test_a_failure_remembers_its_checker(desk):
    check = (
        "def check(input, output, answer):\n    return sum(output.ints(2)) == sum(answer.ints(2))"
    )
    desk.files({"a.py": "print(0, 0)", "a_brute.py": READ + "print(a, b)", "spj.py": check})
    assert desk.judge("stress", "a.py", *PAIR, "--checker", "spj.py").code == 1
    assert desk.judge("run", "a.py").code == 1
    desk.write("a.py", READ + "print(a + b, 0)")
    assert desk.judge("run", "a.py").code == 0


@pytest.mark.parametrize(
    ("caveats", "ours", "outcome"),
    [
        (Caveats(no_answer=("-1",)), "*([-1] if a == 7 else [a + b, 0])", "failed"),
        (Caveats(no_answer=("-1",)), "a + b, 0", "undecided"),
        (Caveats(agree_on=("end",)), "a", "failed"),
        (Caveats(optimum_first=True), "a + (a == 7), 0", "failed"),
        (Caveats(optimum_first=True), "a, 0", "undecided"),
    ],
)
def test_what_all_right_answers_agree_on(folder, caveats, ours, outcome):
    folder.files({"sol.py": f"{READ}print({ours})", "brute.py": READ + "print(a, b)"})
    assert stress_with(caveats._replace(several_answers="Print any."))["outcome"] == outcome


@pytest.mark.parametrize(
    ("condition", "wrong", "outcome"),
    [
        (Condition("They differ."), "a > 99", "undecided"),
        (Condition("They differ.", keeps="a != b"), "a == b", "undecided"),
        (Condition("They differ.", keeps="a != b"), "a == b or a > 900", "failed"),
        (Condition("a is lucky.", names=("a",)), "a != 47", "undecided"),
        (Condition("a is lucky.", names=("a",)), "b > 5", "failed"),
    ],
)
def test_an_input_that_keeps_the_promise_settles_it(folder, condition, wrong, outcome):
    folder.files({"sol.py": f"{READ}print(int({wrong}))", "brute.py": "print(0)"})
    result = stress_with(Caveats((condition,)), [Stored("sample", b"47 1\n", b"0\n", sample=True)])
    assert result["outcome"] == outcome
    assert all(condition.text in doubt["message"] for doubt in result["doubts"])


def test_a_reference_that_crashes_on_a_doubtful_input_is_not_broken(folder):
    folder.files({"sol.py": "print(0)", "brute.py": READ + "print(0 // (a - b))"})
    assert stress_with(Caveats((Condition("They differ."),)))["outcome"] == "passed"


def test_a_statements_samples_are_tried(desk):
    desk.files({**SPLITS, "a.py": "print(1, int(input()) - 1)"})
    desk.write("a.md", STATEMENT.replace("If there are several answers, print any.", ""))
    desk.write("a.md", (desk.path / "a.md").read_text().replace("1 1\n", "7 7\n"))
    result = desk.judge("stress", "a.py", "--statement", "a.md", "-n", 5)
    assert result.code == 4 and "contradicts a sample" in result.text


def test_a_limit_that_the_statement_does_not_give_is_an_assumption(desk):
    desk.files({**SPLITS, "a.py": "room = b'x' * (300 << 20)\nprint(1, int(input()) - 1)"})
    result = desk.judge("stress", "a.py", "--statement", "a.md", "-n", 2, "--json")
    assert (result.code, kinds(result)) == (4, ["limit"])
    named = desk.judge("stress", "a.py", "--statement", "a.md", "-n", 2, "-m", "256MiB", "-t", 2)
    assert named.code == 1 and "no time limit" not in named.err


def test_so_few_inputs_are_no_pass(desk):
    desk.files({"a.py": "print(0)", "a_brute.py": "print(0)", "a_gen.sh": "echo $(($1 % 3))"})
    result = desk.judge("stress", "a.py", "-n", 60, "--json")
    assert (result.code, kinds(result), result.json["distinct_checked"]) == (4, ["few_inputs"], 3)


def test_a_search_with_time_for_few_tests_is_no_pass(desk):
    desk.files({"a.py": "print(0)", "a_brute.py": "print(0)", "a_gen.sh": "sleep 0.3; echo $1"})
    result = desk.judge("stress", "a.py", "-j", 1, "--for", "0.5s")
    assert result.code == 4 and "there was time for only" in result.text


def test_a_failure_is_saved_before_it_is_shrunk(desk):
    desk.write("a.py", f"import time\n{READ}time.sleep(0.2)\nprint(int(a > 500))")
    desk.write("a_brute.py", "print(0)")
    process = desk.start("stress", "a.py", *PAIR)
    deadline = time.monotonic() + 100
    while not list(desk.path.rglob("*.in")) and time.monotonic() < deadline:
        time.sleep(0.01)
    process.kill()
    assert process.communicate()[0] == b""
    assert json.loads(desk.judge("run", "a.py", "--json").out)["outcome"] == "failed"
