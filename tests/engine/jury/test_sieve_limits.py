"""What filtering costs, how far growth reaches, and what is said when it falls short."""

import pytest

import judge
from judge.engine.built_problem import BuiltProblem
from judge.engine.jury import sieve
from judge.engine.jury.admission import Admission
from judge.engine.jury.reference import ReferenceRun, Size
from judge.inputs.draws.request import Request
from judge.model.problem import Description, Passage
from judge.workflows.stress import random_tests

TREES = Description(
    Passage("t\nt cases:\n  n\n  n lines: l r", "input"),
    (Passage("1 <= t <= 1000; 2 <= n <= 10^5; 0 <= l, r <= n; sum(n) <= 10^5", "constraints"),),
)
FOREST = b"3\n2\n2 0\n0 0\n2\n0 2\n0 0\n3\n2 3\n0 0\n0 0\n"
SMALL = """
    problems:
      p:
        input: n; a[n]
        constraints: 1 <= n <= 50; 1 <= a_i <= 9
        reference: slow.py
        filter: reference
        plan: 3
"""


def trees(input):
    lines = iter(input.splitlines()[1:])
    return [[next(lines).split() for _ in range(int(n))] for n in lines]


def one_parent_each(built, input, *_):
    for rows in trees(input):
        children = sorted(int(child) for row in rows for child in row if child != b"0")
        if children != list(range(2, len(rows) + 1)):
            return Admission(None, "filter", "no tree")
    return Admission("validated")


@pytest.fixture
def forest():
    return BuiltProblem(None, description=TREES, samples=(FOREST,))


def test_a_case_grows_and_no_step_makes_a_huge_input(forest, monkeypatch):
    lengths, regenerate = [], sieve.regenerate

    def measured(built, request):
        made = regenerate(built, request)
        lengths.append(len(made.text) if made else 0)
        return made

    monkeypatch.setattr(sieve, "regenerate", measured)
    monkeypatch.setattr(sieve, "admit", one_parent_each)
    sifter = sieve.Sieve(forest)
    inputs = [passed.input for seed in range(4) for passed in sifter.inputs(Request(seed, 20))]
    assert max(len(rows) for input in inputs for rows in trees(input)) >= 7
    assert max(lengths) < 2000


def test_growth_stops_at_the_deadline(forest, monkeypatch):
    monkeypatch.setattr(sieve, "admit", one_parent_each)
    sifter = sieve.Sieve(forest, deadline=0)
    list(sifter.inputs(Request(1, 20)))
    assert sifter.counts.drawn and not sifter.counts.edits


def test_a_reference_that_times_out_is_not_asked_again_and_again(forest, monkeypatch):
    slow = Admission(None, "filter", reference_run=ReferenceRun(0, Size(1, 1), gave_up_after=2))
    monkeypatch.setattr(sieve, "admit", lambda *_: slow)
    sifter = sieve.Sieve(forest)
    assert sifter.one(Request(1, 20)) is None
    assert sifter.counts.undecided < 10


@pytest.fixture
def small(desk):
    slow = "n = int(input())\nassert n < 4\nprint(n)"
    desk.files({"problems.yaml": SMALL, "slow.py": slow, "a.py": "print(input())"})
    return desk


def test_a_small_input_in_place_of_the_largest_is_told(small):
    small.write("keep.py", "def validate(inp):\n    assert inp.int() < 4\n")
    result = small.judge("gen", "p", "--size", "max", "--filter", "keep.py")
    assert result.code == 0 and "no random input of the largest size passed" in result.text


def test_a_search_that_never_came_to_the_largest_size_says_so(desk):
    keep = "def validate(inp):\n    assert len(set(inp['a'])) == 1\n"
    desk.files({"problems.yaml": SMALL, "slow.py": "print(1)", "keep.py": keep})
    result = desk.judge("stress", "p", "slow.py", "--filter", "keep.py", "-n", 25, "--seed", 1)
    assert result.code == 0 and "before it came to an input of the largest size" in result.text


def test_try_asks_the_reference_as_the_filter(small):
    small.files({"kept.txt": "1\n1\n", "broken.txt": "4\n1 1 1 1\n"})
    assert small.judge("try", "p", "a.py", "kept.txt").code == 0
    result = small.judge("try", "p", "a.py", "broken.txt")
    assert result.code == 4 and "the filter rejects it" in result.text


def test_a_count_of_tests_ends_when_nothing_passes_any_more(desk, monkeypatch):
    make = "import sys\nprint(sys.argv[1])"
    keep = "def validate(inp):\n    assert inp.int() == 1\n"
    desk.files({"make.py": make, "keep.py": keep, "a.py": "print(1)"})
    monkeypatch.chdir(desk.path)
    monkeypatch.setattr(random_tests, "_HOPELESS", 10)
    options = {"generator": "make.py", "reference": "a.py", "filter": "keep.py", "seed": 0}
    result = judge.stress("a.py", count=50, **options)
    assert result["tests_run"] < 50 and "stopped early" in str(result["warnings"])
