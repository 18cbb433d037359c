"""In a file of several cases, the failing one is named; in any other file, none is."""

import pytest
from support import PATIENT

INPUT = "4\n1\n5\n2\n1 2\n3\n7 8 9\n1\n4\n"
LOOP = "best = 0\nfor _ in range(int(input())):\n    n, a = int(input()), list(map(int, input().split()))\n    "
RIGHT = LOOP + "print(max(a))"
DESCRIBED = ["--input", "t; t cases:; n; a[n]", "--constraints", "1 <= t, n, a <= 9"]
WRONG = {
    "a wrong value": ("print(max(a[:2]))", "3 of 4\n  3\n  7 8 9\n", False),
    "a crash": ("print(max(a) + 0 // (n - 2))", "2 of 4\n  2\n  1 2\n", False),
    "state that is left over": (
        "best = max(best, *a)\n    print(best)",
        "2 of 4\n  2\n  1 2\n",
        True,
    ),
    "a case with no output": ("n == 2 or print(max(a))", "2 of 4\n  2\n  1 2\n", False),
}


@pytest.mark.parametrize(
    "options", [[], ["--brute", "right.py"], DESCRIBED], ids=["alone", "brute", "described"]
)
@pytest.mark.parametrize("name", WRONG)
def test_the_failing_case(desk, name, options):
    line, case, passes_alone = WRONG[name]
    desk.files({"a.py": LOOP + line, "right.py": RIGHT, "t/1.in": INPUT, "t/1.out": "5\n2\n9\n4\n"})
    out = desk.judge("run", "a.py", "--tests", "t", "--no-diagnose", *options).out
    assert f"Case {case}" in out
    assert ("passes alone" in out) == passes_alone


@pytest.mark.parametrize("options", [[], ["--brute", "right.py"]], ids=["alone", "brute"])
@pytest.mark.parametrize(
    ("right", "wrong", "answer"),
    [("sum(a)", "sum(a[:2])", "15"), ("*sorted(a)", "*sorted(a, key=str)", "2 3 10")],
)
def test_the_elements_of_a_list_are_no_cases(desk, right, wrong, answer, options):
    start = "a = [int(input()) for _ in range(int(input()))]\nprint(%s)"
    desk.files(
        {"a.py": start % wrong, "right.py": start % right, "1.in": "3\n3\n2\n10\n", "1.out": answer}
    )
    out = desk.judge("run", "a.py", *options).out
    assert "WA on 1:" in out
    assert "Case" not in out


def test_in_stress(desk):
    desk.files({"a.py": LOOP + WRONG["state that is left over"][0], "brute.py": RIGHT})
    words = ("--input", "t cases: n; a[n]", "--constraints", "1 <= t, n, a <= 9", "--seed", 1)
    failure = desk.judge("stress", "a.py", *words, *PATIENT, "--json").json["failure"]
    assert (failure["input"], failure["case"]) == ("2\n1\n2\n1\n1\n", 2)


@pytest.mark.parametrize(("options", "runs"), [([], 1), (["--validator", "v.py"], 0)])
def test_a_wrong_guess_hangs_the_reference_at_most_once(desk, options, runs):
    log = desk.write("log")
    hang = (
        f"print(file=open({str(log)!r}, 'a'), flush=True)\n    while time.process_time() < 20: pass"
    )
    desk.files(
        {
            "a.py": "print(0)",
            "right.py": f"import time\nif input() != '3':\n    {hang}\nprint(6)",
            "v.py": "def validate(input): input.ints(input.int(3, 3))",
            "1.in": "3\n1\n2\n3\n",
            "1.out": "6\n",
        }
    )
    out = desk.judge("run", "a.py", "--brute", "right.py", "--no-diagnose", *options).out
    assert "WA on 1:" in out and "Case" not in out
    assert len(log.read_text()) == runs
