"""`judge table` prints the smallest inputs in order."""

import pytest

ECHO = "import sys\nprint(len(sys.stdin.read().split()))"
CHOOSE = "import math\nn, k = map(int, input().split())\nprint(math.comb(n, k))"
PAIR = ["--input", "n k", "--constraints", "1 <= k <= n <= 10^9"]


def table(desk, *words):
    result = desk.judge("table", *words, "--for", "300s", "-j", 1)
    assert result.code == 0, result.text
    return result


def cases(desk, *words):
    return [" ".join(row["case"].split()) for row in table(desk, *words, "--json").json["rows"]]


def test_two_variables_make_a_grid(desk):
    desk.write("a_brute.py", CHOOSE)
    lines = table(desk, "a_brute.py", *PAIR, "-n", 6).out.splitlines()
    assert lines == ["n\\k  1  2  3", "  1  1", "  2  2  1", "  3  3  3  1"]


@pytest.mark.parametrize(
    ("layout", "constraints", "expected"),
    [
        ("n", "5 <= n <= 10^18", ["5", "6", "7"]),
        ("p", "2 <= p <= 10^9; prime(p)", ["2", "3", "5", "7", "11"]),
        ("s", "1 <= len(s) <= 99; s in [ab]", ["a", "b", "aa", "ab", "ba", "bb"]),
        ("n; p[n]", "1 <= n <= 99; permutation(p)", ["1 1", "2 1 2", "2 2 1", "3 1 2 3"]),
        (
            "t; t cases:;  n;  a[n]",
            "1 <= t, n <= 99; 1 <= a <= 10^9",
            ["1 1", "1 2", "2 1 1", "2 1 2", "2 2 1", "2 2 2"],
        ),
    ],
)
def test_the_order(desk, layout, constraints, expected):
    desk.write("a.py", ECHO)
    words = ["--input", layout, "--constraints", constraints, "-n", len(expected)]
    assert cases(desk, "a.py", *words) == expected


def test_it_ends_with_the_last_input(desk):
    desk.write("a.py", ECHO)
    assert cases(desk, "a.py", "--input", "n", "--constraints", "1 <= n <= 2") == ["1", "2"]


def test_the_brute_force_is_its_own_filter_and_finds_its_generator(desk):
    desk.write("a_brute.py", "n = int(input())\nassert n % 2\nprint(n)")
    desk.write("a_gen.py", "import random\nprint(random.randint(1, 1000))")
    assert cases(desk, "a_brute.py", "--filter", "reference", "-n", 3) == ["1", "3", "5"]


def test_functions_of_one_case_with_a_statement_beside_them(desk):
    desk.write("a_brute.py", "def solve(n):\n    return n * n\ndef valid(n):\n    return n % 2")
    desk.write("a.md", "## Input\nThe only line has an integer $n$ ($1 \\le n \\le 1000$).\n")
    rows = table(desk, "a_brute.py", "-n", 3, "--json").json["rows"]
    assert [row["output"] for row in rows] == ["1\n", "9\n", "25\n"]


def test_a_generator_that_draws_nothing_gives_the_smallest_of_its_inputs(desk):
    desk.files({"a.py": ECHO, "gen.py": "import sys\nprint(int(sys.argv[1]) % 20)"})
    assert cases(desk, "a.py", "-n", 3) == ["0", "1", "2"]


def test_a_crash_and_a_timeout_show_in_their_rows(desk):
    desk.write(
        "a.py", "n = int(input())\nfor _ in range(10**9 * (n > 2)): pass\nprint(1 // (n - 2))"
    )
    words = ["--input", "n", "--constraints", "1 <= n <= 99", "-t", "300ms"]
    _, first, crash, *timeouts, last = table(desk, "a.py", *words).out.splitlines()
    assert first.split() == ["1", "-1"] and "RE: ZeroDivisionError" in crash
    assert ["TLE" in line for line in timeouts] == [True, True]
    assert last.startswith("stopped")
