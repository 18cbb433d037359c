"""What vouches for a counterexample, and the reference's part in it."""

import shlex
from pathlib import Path

import pytest
from support import PATIENT
from workflows.stress.folder import ARRAY, RIGHT, VALIDATOR, stress

import judge

NO_TIES = ARRAY + "assert len(set(a)) == len(a)\n"


def test_the_original_settles_whether_the_bug_is_gone(folder):
    folder.write("sol.py", ARRAY + "print(max(a) if len(set(a)) == len(a) < 3 else -1)")
    words = ["--seed", 1, *PATIENT, "--no-diagnose", "--html", "r.html"]
    shown = folder.judge("stress", "sol.py", *words)
    assert shown.code == 1
    assert "it has equal values" in shown.out and "an unedited input fails too" in shown.out
    assert "Unedited input" in (folder.path / "r.html").read_text()
    for line in shown.out.splitlines()[-3:-1]:
        assert folder.judge(*shlex.split(line)[2:], "--no-diagnose").code == 1
    failure = stress()["failure"]
    assert (failure["basis"], failure["input"]) == ("edited", "2\n1 1\n")
    assert failure["original"] == Path(failure["original_path"]).read_text()
    folder.write("sol.py", NO_TIES + "print(max(a))")
    assert judge.run("sol.py")["ok"]


def test_an_input_that_only_edits_give_is_undecided(folder):
    folder.files({"sol.py": NO_TIES + "print(max(a))", "1.in": "2\n1 2\n", "1.out": "2\n"})
    words = ["-n", 4, "--shrink-for", 0.01, "--html", "r.html", "--junit", "r.xml", "--no-diagnose"]
    shown = folder.judge("stress", "sol.py", *words)
    assert shown.code == 4
    for text in (shown.out, *(Path(n).read_text() for n in ("r.html", "r.xml"))):
        assert "the judge has edited fails" in text and "equal values" in text
    assert judge.run("sol.py", diagnose=False)["outcome"] == "undecided"
    folder.write("v.py", VALIDATOR)
    assert judge.run("sol.py", validator="v.py", diagnose=False)["outcome"] == "failed"


def test_an_unedited_input_is_generated(folder):
    folder.write("gen.py", "print(2)\nprint(1, 2)")
    assert stress()["failure"].items() >= {"basis": "generated", "original": None}.items()


def test_a_crash_shrinks_into_the_same_crash(folder):
    folder.files({"v.py": VALIDATOR, "big": "3\n5 6 7\n"})
    folder.write("sol.py", ARRAY + "a[1]\nassert len(a) < 3\nprint(max(a))")
    (folder.path / "gen.py").unlink()
    failure = stress(given=Path("big"), validator=Path("v.py"), shrink=60)["failure"]
    assert (failure["input"], failure["basis"]) == ("3\n1 1 1\n", "validated")


@pytest.mark.parametrize("given", [None, Path("big")], ids=["searching", "shrinking"])
def test_a_crash_of_the_reference_on_a_valid_input_is_je(folder, given):
    folder.files({"v.py": VALIDATOR, "big": "2\n5 6\n", "brute.py": RIGHT + "assert min(a) > 1"})
    if not given:
        folder.write("sol.py", RIGHT)
    result = stress(given=given, validator=Path("v.py"), shrink=60)
    assert "brute.py failed" in result["error"]
    assert "1" in result["failure"]["input"].split()[1:]


def test_on_an_edited_input_it_is_a_warning(folder):
    folder.files({"sol.py": RIGHT, "brute.py": RIGHT + "assert min(a) > 9"})
    result = stress(count=4)
    assert (result["ok"], result["answers_checked"]) == (True, 4)
    assert "brute.py failed on 2 inputs that may not be valid" in result["warnings"][0]


def test_no_answer_checked_is_je(folder):
    folder.write("brute.py", "import time\ntime.sleep(20)")
    result = stress(count=1)
    assert (result["ok"], result["answers_checked"]) == (False, 0)
    assert "no answer was checked" in result["error"]
