"""A filter keeps a statement's promise in every input that a solution is blamed for."""

import pytest
from support import needs

import judge

BAG = {"input": "q; q lines: t x", "constraints": "1 <= q <= 60; 1 <= t <= 2; 1 <= x <= 10^9"}
BRUTE = """
    bag = []
    for _ in range(int(input())):
        t, x = map(int, input().split())
        if t == 1:
            bag.append(x)
        else:
            assert x in bag
            bag.remove(x)
        print(len(bag))
"""
RIGHT = BRUTE.replace("assert x in bag", "pass")
WRONG = """
    size = removed = 0
    for _ in range(int(input())):
        t, x = map(int, input().split())
        size, removed = size + (1 if t == 1 else -1), removed + (t == 2)
        print(size + (removed == 3))
"""
FILTER = """
    def validate(inp):
        bag = []
        for _ in range(inp.int()):
            t, x = inp.ints(2)
            assert t == 1 or x in bag
            bag.append(x) if t == 1 else bag.remove(x)
"""
GENERATOR = """
    from random import randint
    q = randint(1, 12)
    print(q)
    for _ in range(q):
        print(randint(1, 2), randint(1, 9))
"""


def keeps_the_promise(text):
    bag = []
    for line in text.splitlines()[1:]:
        t, x = line.split()
        if t == "1":
            bag.append(x)
        elif x in bag:
            bag.remove(x)
        else:
            return False
    return True


@pytest.fixture
def bag(desk, monkeypatch):
    desk.files({"slow.py": BRUTE, "right.py": RIGHT, "wrong.py": WRONG, "keep.py": FILTER})
    monkeypatch.chdir(desk.path)
    return desk


def stress(desk, solution, *words):
    described = ["--input", BAG["input"], "--constraints", BAG["constraints"]]
    fixed = ["--brute", "slow.py", "--seed", 1, "--shrink-for", 200, "--json"]
    return desk.judge("stress", solution, *described, *fixed, *words)


@pytest.mark.parametrize("filter", ["reference", "keep.py"])
def test_the_smallest_counterexample_keeps_the_promise(bag, filter):
    failure = stress(bag, "wrong.py", "--filter", filter, "-n", 2000).json["failure"]
    assert failure["verdict"] == "WA"
    assert keeps_the_promise(failure["input"])
    assert failure["input"].split()[0] == "6"


def test_a_right_solution_passes_and_the_share_is_told(bag):
    result = stress(bag, "right.py", "--filter", "reference", "-n", 60)
    assert (result.code, result.json["tests_run"]) == (0, 60)
    assert "the filter passed" in result.text and "more were grown" in result.text


def test_without_the_filter_an_assertion_is_an_error_that_names_the_remedy(bag):
    result = stress(bag, "right.py", "-n", 60)
    assert result.code == 3 and "--filter reference" in result.text


def test_another_crash_of_the_reference_is_not_filtered_away(bag):
    bag.write("slow.py", BRUTE.replace("assert x in bag", "assert bag[0]"))
    result = stress(bag, "right.py", "--filter", "reference", "-n", 60)
    assert result.code == 3 and "IndexError" in result.text


def test_a_script_is_filtered_too(bag):
    bag.write("make.py", GENERATOR)
    options = {"generator": "make.py", "reference": "slow.py", "filter": "reference", "seed": 1}
    assert judge.stress("right.py", count=40, **options)["ok"]


def test_a_saved_failure_that_breaks_the_promise_is_left_out(bag):
    bag.write("slow.py", WRONG.replace("removed == 3", "False"))
    assert stress(bag, "right.py", "-n", 60).json["failure"]["verdict"] == "RE"
    result = stress(bag, "right.py", "--filter", "keep.py", "-n", 10)
    assert result.code == 0 and "the filter rejects it" in result.text


PLANTED = """
    problems:
      planted:
        input: n; a[n]
        constraints: 2 <= n <= 30; 1 <= a_i <= 10^9
        reference: slow.py
        filter: keep.py
        plan: 3
"""


@pytest.fixture
def planted(desk):
    """No random input passes."""
    keep = "def validate(inp):\n    assert 918273645 in inp['a']\n"
    desk.files({"problems.yaml": PLANTED, "keep.py": keep, "slow.py": "print(input())"})
    return desk


def test_inputs_grow_from_a_sample(planted):
    sample = '        samples: [{input: "2\\n5 918273645\\n", output: "2"}]\n'
    planted.write("problems.yaml", PLANTED + sample)
    assert planted.judge("gen", "planted", "--out", "made").code == 0
    made = [path.read_text().split() for path in (planted.path / "made").glob("*.in")]
    assert all("918273645" in tokens for tokens in made)
    assert len(made) > 2 and max(map(len, made)) > 10


@pytest.mark.parametrize("words", [["gen"], ["run", "slow.py"], ["stress", "slow.py", "--for", 1]])
def test_when_nothing_passes_it_says_so(planted, words):
    result = planted.judge(words[0], "planted", *words[1:])
    assert result.code == 3 and "hopeless" in result.text


def test_a_filter_that_rejects_a_sample_is_an_error(planted):
    planted.write(
        "problems.yaml", PLANTED + '        samples: [{input: "2\\n5 6\\n", output: "2"}]\n'
    )
    for command in ("run", "stress"):
        result = planted.judge(command, "planted", "slow.py")
        assert result.code == 3 and "the filter rejects" in result.text


def test_what_the_reference_is_too_slow_to_filter_is_not_judged(desk):
    desk.write("slow.py", "import time\nif int(input()) > 5: time.sleep(20)\nprint(1)")
    desk.write("a.py", "assert int(input()) <= 5\nprint(1)")
    desk.write("make.py", "import sys\nprint(10**9 if int(sys.argv[1]) % 4 == 0 else 1)")
    words = ["--generator", "make.py", "--brute", "slow.py", "--filter", "reference"]
    result = desk.judge("stress", "a.py", *words, "-n", 6, "--seed", 1, "-j", 1)
    assert result.code == 0 and "too slow to filter" in result.text


@pytest.mark.parametrize(
    "name, source",
    [
        pytest.param(
            "slow.c",
            '#include <assert.h>\n#include <stdio.h>\nint main() { int n; scanf("%d", &n); '
            "assert(n % 2 == 0); }",
            marks=needs("gcc"),
        ),
        pytest.param(
            "Slow.java",
            "public class Slow { public static void main(String[] a) { "
            "assert new java.util.Scanner(System.in).nextInt() % 2 == 0; } }",
            marks=needs("javac"),
        ),
    ],
)
def test_assertions_in_other_languages(desk, name, source):
    desk.files(
        {name: source, "odd.in": "3\n", "even.in": "4\n", "problems.yaml": "problems: {p: {}}"}
    )
    words = ["--brute", name, "--filter", "reference"]
    assert desk.judge("check", "p", "odd.in", *words).code == 1
    assert desk.judge("check", "p", "even.in", *words).code == 0
