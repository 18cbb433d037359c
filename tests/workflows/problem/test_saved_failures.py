"""A saved failure outlives mends, and is no verdict on the next problem."""

from pathlib import Path

import pytest
from workflows.stress.folder import ARRAY, RIGHT, VALIDATOR, WRONG, stress

import judge

SCRIPT = "print(2)\nprint(1, 2)\n"
SUM = ARRAY + "print(sum(a))\n"
WORDS = {"sol.py": "print(input())", "brute.py": "print(input().lower())", "gen.py": "print('a')"}


@pytest.fixture
def saved(desk, monkeypatch):
    monkeypatch.chdir(desk.path)
    desk.files({"sol.py": WRONG, "brute.py": RIGHT, "gen.py": SCRIPT})
    desk.files({"1.in": "1\n5\n", "1.out": "5\n"})
    return Path(stress()["failure"]["path"])


def verdicts(**options):
    tests = judge.run("sol.py", diagnose=False, **options)["solutions"][0]["tests"]
    return [test["verdict"] for test in tests if test["name"].startswith("failures/")]


def texts(saved):
    return saved.read_text(), saved.with_suffix(".ans").read_text()


def test_the_next_problem(desk, saved):
    desk.files({**WORDS, "1.in": "b\n", "1.out": "b\n"})
    assert (verdicts(), stress(count=1)["ok"]) == ([], True)
    desk.files({"sol.py": WRONG, "brute.py": RIGHT, "gen.py": SCRIPT.replace("\n", "\r\n")})
    assert (verdicts(), texts(saved)) == (["WA"], ("2\n1 2\n", "2\n"))


def test_the_next_problem_with_only_a_solution_and_its_samples(desk, saved):
    desk.files({"sol.py": "print(input())", "1.in": "b\n", "1.out": "b\n"})
    assert verdicts() == []


def test_the_next_problem_with_the_same_generator(desk, saved):
    desk.files({"sol.py": SUM, "brute.py": SUM + "# slow"})
    assert (verdicts(), stress(count=1)["ok"], verdicts()) == ([], True, ["AC"])
    desk.write("brute.py", SUM)
    assert stress(count=1)["ok"]
    assert texts(saved) == ("2\n1 2\n", "2\n")


def test_the_same_input_in_the_next_problem_gets_another_name(desk, saved):
    desk.files({"sol.py": WRONG + "#", "brute.py": SUM, "gen.py": SCRIPT + "#"})
    again = Path(stress()["failure"]["path"])
    assert (texts(saved), texts(again)) == (("2\n1 2\n", "2\n"), ("2\n1 2\n", "3\n"))


def test_a_validator_vouches_for_it(desk, saved):
    desk.files({"gen.py": "print(1)\nprint(1)", "v.py": VALIDATOR})
    assert judge.run("sol.py", diagnose=False)["doubts"][0]["kind"] == "generator"
    assert judge.run("sol.py", diagnose=False, validator="v.py")["outcome"] == "failed"


def test_it_is_replayed_after_the_generator_is_edited(desk, saved):
    desk.write("gen.py", "from random import *\nprint(2)\nprint(randint(2, 9), 1)")
    result = stress()
    assert (result["outcome"], result["failure"]["path"]) == ("failed", str(saved))


def test_mends_forget_nothing(desk, saved):
    desk.write("sol.py", ARRAY + "print(min(a))")
    assert (verdicts(), stress()["failure"]["path"]) == (["WA"], str(saved))
    desk.write("brute.py", SUM)
    assert (verdicts(), stress()["failure"]["path"]) == (["WA"], str(saved))
    assert texts(saved) == ("2\n1 2\n", "3\n")
    desk.write("brute.py", ARRAY + "print(a[0])")
    assert verdicts() == ["AC"]


def test_the_answer_of_a_failure_with_no_record_stays(desk, saved):
    saved.with_suffix(".json").unlink()
    desk.files({"sol.py": SUM, "brute.py": SUM})
    assert (stress(count=1)["ok"], verdicts()) == (True, ["AC"])
    assert texts(saved) == ("2\n1 2\n", "2\n")


def test_a_record_that_cannot_be_read(saved):
    for record, advice in (
        ("{", "is damaged"),
        ("[]", "is damaged"),
        ('{"version": 3}', "upgrade"),
    ):
        saved.with_suffix(".json").write_text(record)
        assert advice in judge.run("sol.py")["doubts"][0]["remedy"]
