"""When nearly all answers are the same, the search seeks the others."""

import pytest
from workflows.stress.folder import stress

from judge.workflows.stress.answers import LONG, Spread, by_case


@pytest.mark.parametrize(
    ("input", "answer", "has_cases", "expected"),
    [
        (b"2\n5\n6\n", b"NO\nYES\n", True, (b"NO", b"YES")),
        (b"2\n5\n6\n", b"Case #1: 0\nCase #2: 7\n", None, (b"0", b"7")),
        (b"2\n5\n6\n", b"NO\nYES\n1 2\n", True, ()),
        (b"1\n6\n", b"YES\n1 2\n", True, (LONG,)),
        (b"2\n5 6\n", b"1\n2\n", False, (LONG,)),
        (b"7\n", None, False, ()),
    ],
)
def test_answers_by_case(input, answer, has_cases, expected):
    assert by_case(input, answer, has_cases) == expected


@pytest.mark.parametrize(
    ("counts", "common"),
    [((990, 10), "0"), ((600, 399, 1), "01"), ((100,) * 10, ""), ((5,), "")],
)
def test_which_answers_are_common(counts, common):
    spread = Spread()
    answers = [b"%d" % answer for answer, times in enumerate(counts) for _ in range(times)]
    for number, answer in enumerate(answers):
        spread.add(number, (answer,))
    assert spread.common == {digit.encode() for digit in common}


CHAINS = """
for _ in range(int(input())):
    n, a = int(input()), list(map(int, input().split()))
    rests = map(int.__mod__, map(int.__add__, a, a[1:]), range(2, LAST))
    print(["YES", "NO"][min(1, sum(rests)) | n // LAST])
"""
CASES = {
    "input": "t; t cases:;  n;  a[n]",
    "constraints": "1 <= t <= 10; 4 <= n <= 50; 1 <= a <= 1000",
}


def test_a_rare_answer_is_grown_to_a_bug_alike_for_any_number_of_workers(folder):
    right = CHAINS.replace("LAST", "99")
    folder.files({"brute.py": right, "sol.py": right.replace("n // 99", "min(1, n // 9)")})
    found = []
    for jobs in (1, 2):
        result = stress(count=8000, jobs=jobs, **CASES)
        found.append((result["tests_run"], result["failure"]["verdict"], result["answer_spread"]))
        next((folder.path / "failures").rglob("*.in")).unlink()
    assert found[0][:2] == found[1][:2]
    assert found[0][2]["skewed"] and found[0][2]["commonest"][0]["answer"] == "NO"


def test_a_pass_shows_the_spread(folder):
    folder.files(dict.fromkeys(("brute.py", "sol.py"), CHAINS.replace("LAST", "99")))
    words = ["--input", CASES["input"], "--constraints", CASES["constraints"], "-n", 200]
    result = folder.judge("stress", "sol.py", *words, "--seed", 1, "--html", "page.html")
    assert "  answers: 'NO' " in result.out
    assert "<dt>Answers</dt>" in (folder.path / "page.html").read_text()
