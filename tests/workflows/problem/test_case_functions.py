"""solve, valid, check and interact, each for one case."""

import re
import subprocess

import pytest
from support import PATIENT

from judge.programs import functions

FORMAT = "t cases: n m; s[n]"
BOUNDS = "1 <= t <= 100; 2 <= n <= 50; 0 <= m, s <= 60"
CASES = ["--input", FORMAT, "--constraints", BOUNDS, "--seed", 1]
LOOP = """
for _ in range(int(input())):
    n, m = map(int, input().split())
    s = list(map(int, input().split()))
    print({})
"""
SOLVE = "def solve(m, s):\n    return min(abs(x - m) for x in s)\n"
CHECK = """
def check(n, m, s, output, answer):
    i = output.int(1, n)
    assert abs(s[i - 1] - m) == abs(s[answer.int() - 1] - m)
"""
NEAREST = "min(range(n), key=lambda i: abs(s[i] - m)) + 1"
INTERACT = """
def interact(n, x, solution):
    solution.send(n)
    for guess in solution.queries(4, 1, 1, n):
        solution.send(int(guess < x))
    return solution.int() == x
"""
GUESSER = """
for _ in range(int(input())):
    low, high = 1, int(input())
    while low < high:
        print("?", middle := {}, flush=True)
        low, high = (middle + 1, high) if input() == "1" else (low, middle)
    print("!", low, flush=True)
"""
HIDDEN = ["--input", "t cases: n x", "--constraints", "1 <= t <= 3; 1 <= x <= n <= 16", "--seed", 1]


def test_solve_is_the_reference(desk):
    desk.files({"a.py": LOOP.format("abs(s[0] - m)"), "a_brute.py": SOLVE})
    failure = desk.judge("stress", "a.py", *CASES, *PATIENT, "--json").json["failure"]
    assert (failure["input"], failure["answer"], failure["case"]) == ("1\n2 0\n1 0\n", "0\n", 1)
    desk.write("a.py", LOOP.format("min(abs(x - m) for x in s)"))
    assert desk.judge("run", "a.py").code == 0  # with the description that was saved
    assert desk.judge("stress", "a.py", "-n", 30).code == 0


@pytest.mark.parametrize(
    ("value", "printed"),
    [
        ("n > 1", "YES"),
        ("s", "1 2"),
        ("(x for x in s)", "1 2"),
        ("'YES', [s, s[:1]]", "YES\n1 2\n1"),
        ("m / 10**7", "0.000000500000"),
        ("print(7)", "7"),
    ],
)
def test_what_solve_returns_is_printed(desk, value, printed):
    desk.files(
        {"b.py": f"sum = list = 0\ndef solve(n, m, s): return {value}", "in": "1\n2 5\n1 2\n"}
    )
    assert desk.judge("try", "b.py", "in", *CASES, "--json").json["output"] == printed + "\n"


def test_a_misspelt_parameter_gets_the_variables(desk):
    desk.files({"a.py": "", "a_brute.py": "\ndef solve(n, ss, memo=None): pass"})
    result = desk.judge("stress", "a.py", *CASES)
    assert result.code == 2 and "has no 'ss' to take; there are " in result.err
    assert set(re.search("there are (.*);", result.err)[1].split(", ")) == {"t", "n", "m", "s"}
    assert "needs their format" in desk.judge("stress", "a.py", "--generator", "a.py").err


@pytest.mark.parametrize(
    ("name", "head"), [("a_brute.py", "solve(m)"), ("a_check.py", "check(m, output)")]
)
def test_an_exception_shows_the_line_and_the_case(desk, name, head):
    desk.files({"a.py": "print(1)", name: f"def {head}:\n    return 1 // (m - m)\n"})
    result = desk.judge("stress", "a.py", *CASES, "-n", 3)
    assert result.code == 3
    assert all(text in result.out for text in (name, "return 1 // (m - m)", "in case 1: '2 "))


def test_solve_is_bounded(desk):
    slow = "import time\ndef solve(n):\n    time.sleep(5 * (n > 2))\n    return 0"
    desk.files({"a.py": LOOP.format(0), "a_brute.py": slow})
    result = desk.judge("stress", "a.py", *CASES, "-n", 6, "--json").json
    assert result["failure"] is None and 0 < result["answers_checked"] < 6


def test_check_gets_each_cases_part_of_the_output_and_the_answer(desk):
    last = "max(range(n), key=lambda i: (-abs(s[i] - m), i)) + 1"
    desk.files({"a.py": LOOP.format(last), "a_check.py": CHECK})
    desk.write("a_brute.py", f"def solve(n, m, s): return {NEAREST}")
    assert desk.judge("stress", "a.py", *CASES, "-n", 40).code == 0
    desk.write("a.py", LOOP.format(f"1 if _ else {last}"))
    failure = desk.judge("stress", "a.py", *CASES, *PATIENT, "--json").json["failure"]
    assert (failure["verdict"], failure["case"]) == ("WA", 2)
    assert failure["message"].startswith("case 2: failed at a_check.py:3: assert abs(")


def test_a_check_that_names_no_answer_needs_no_reference(desk):
    desk.write("a_brute.py", "def check(s, output):\n    return output.int() in s")
    desk.write("a.py", LOOP.format("s[-1]"))
    assert desk.judge("stress", "a.py", *CASES, "-n", 9, "--json").json["answers_checked"] == 9
    desk.write("a.py", LOOP.format("s[-1], 0"))
    assert desk.judge("stress", "a.py", *CASES, "-n", 9).code == 1


@pytest.mark.parametrize("promise", ["sum(s) % 2 == 0", "s == sorted(s) and s[0] + s[1] == m"])
def test_valid_keeps_the_cases_that_pass(desk, promise):
    desk.write("a_brute.py", f"{SOLVE}def valid(m, s): return {promise}")
    answer = f"min(abs(x - m) for x in s) if {promise} else -1"
    desk.write("a.py", LOOP.format(answer))
    assert desk.judge("stress", "a.py", *CASES, "-n", 100).code == 0
    desk.write("a.py", LOOP.format(f"-1 if _ and n > 3 else {answer}"))
    failure = desk.judge("stress", "a.py", *CASES, *PATIENT, "--json").json["failure"]
    assert failure["case"] == 2 and failure["output"].count("-1") == 1


def test_interact_limits_the_queries_and_the_most_are_shown(desk):
    desk.files({"a.py": GUESSER.format("(low + high) // 2"), "a_interactor.py": INTERACT})
    result = desk.judge("run", "a.py", *HIDDEN)
    assert result.code == 0 and "at most 4 of 4 queries" in result.out
    desk.write("a.py", GUESSER.format("low"))
    failure = desk.judge("stress", "a.py", *HIDDEN, *PATIENT, "--json").json["failure"]
    assert failure["input"] == "1\n6 5\n" and "more than 4 queries" in failure["message"]


def test_they_work_from_yaml_and_in_an_exported_package(desk):
    desk.write(
        "p.py", f"def solve(n, m, s): return {NEAREST}\ndef valid(m): return m != 3\n{CHECK}"
    )
    keys = f"input: '{FORMAT}', constraints: '{BOUNDS}', reference: p.py, plan: 4"
    desk.write("problems.yaml", f"problems: {{p: {{{keys}}}}}")
    assert desk.judge("run", "p").code == 0
    assert desk.judge("verify", "p").code == 0
    assert desk.judge("export", "p", "--out", "out").code == 0
    (submission,) = (desk.path / "out" / "submissions").rglob("*.py")
    test = sorted((desk.path / "out" / "data").rglob("*.in"))[-1]
    output = subprocess.check_output(["python3", submission], input=test.read_bytes())
    validator = [desk.path / "out/output_validator/run", test, test.with_suffix(".ans"), desk.path]
    assert subprocess.run(validator, input=output).returncode == 42
    assert subprocess.run(validator, input=b"0\n" + output).returncode == 43


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("def solve(n): return n\nprint(solve(int(input())))", []),
        ("def solve(n): return n\ndef main(): input()\nif __name__ == '__main__': main()", []),
        ("import sys\ninput = sys.stdin.readline\ndef solve(n): return n", ["solve"]),
        ("def solve(n): return n\nif __name__ == '__main__': print(solve(3))", ["solve"]),
        (
            "def valid(p): return p\ndef check(p): return p\ndef solve(n): return valid(n)",
            ["solve"],
        ),
        ("def solve(n): return n\ndef valid(n): return solve(n)", ["solve", "valid"]),
        ("def check(given, output): given.int()", []),
        ("def interact(input, launch): pass", []),
    ],
)
def test_scripts_and_helpers_are_not_taken_for_them(desk, text, found):
    assert list(functions.of_one_case(desk.write("a.py", text))) == found


def test_a_skeleton_has_the_problems_names(desk):
    desk.write("a.py", "")
    graph = ["--input", "n; a[n]; n-1 lines: u v", "--constraints", "2 <= n, a <= 9; tree(n, u, v)"]
    assert "def solve(n, a, edges):" in desk.judge("skeleton", "solve", "a.py", *graph).out
    assert desk.judge("skeleton", "check", "a.py", *graph).code == 0
    assert list(functions.of_one_case(desk.path / "a_brute.py")) == ["solve", "check"]
    before = (desk.path / "a_brute.py").read_text()
    assert desk.judge("skeleton", "solve", "a.py", *graph).code == 2
    assert desk.judge("stress", "a.py", *graph, "-n", 1).code == 3  # it passes nobody as it is
    assert (desk.path / "a_brute.py").read_text() == before


def test_a_solve_that_is_refused_memory_is_only_too_slow(desk):
    desk.write("a.py", "print(input())")
    desk.write("a_brute.py", "def solve(n):\n    return len([0] * n)\n")
    desk.files({"a.1.in": "1000000000000000\n", "a.1.out": "1000000000000000\n"})
    constraints = "n in {1, 2, 3, 1000000000000000}"
    result = desk.judge(
        "stress", "a.py", "--input", "n", "--constraints", constraints, "-n", 30, "--seed", 1
    )
    assert result.code != 3 and "runs out of memory" in result.err, result
