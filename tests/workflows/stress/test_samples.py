"""`stress` tries the samples first."""

import os

import pytest
from workflows.stress.folder import RIGHT, WRONG, stress

YAML = 'problems:\n  p:\n    samples: [{input: "2\\n1 2\\n", output: "2\\n"}]\n'
SAMPLE = {"1.in": "2\n1 2\n", "1.out": "2\n"}


@pytest.mark.parametrize(("files", "words"), [({"problems.yaml": YAML}, ["p"]), (SAMPLE, [])])
def test_on_the_solution_and_on_the_reference(folder, files, words):
    folder.files(files)
    failure = stress(*words, "sol.py")["failure"]
    assert failure.items() >= {"verdict": "WA", "input": "2\n1 2\n", "basis": "generated"}.items()
    folder.write("brute.py", WRONG)
    assert "brute.py contradicts a sample" in stress(*words, "sol.py")["error"]


@pytest.mark.parametrize(("input", "age"), [("abc\n", 0), ("3 1\n1 2\n", 0), ("2\n1 2\n", 90_000)])
def test_another_problems_test_is_undecided(folder, input, age):
    folder.files({"sol.py": RIGHT, "1.out": "YES\n"})
    path = folder.write("1.in", input)
    os.utime(path, (0, path.stat().st_mtime - age))
    result = stress(count=1)
    assert result["outcome"] == "undecided"
    assert "1.in may be another problem's" in result["doubts"][0]["message"]


@pytest.mark.parametrize("brute", [None, "import time\ntime.sleep(9)"], ids=["none", "slow"])
def test_a_real_sample_that_the_generator_never_makes_fails(folder, brute):
    folder.files({"gen.py": "import random\nprint(1)\nprint(random.randint(1, 9))"})
    folder.files({"1.in": "2\n1\n2\n", "1.out": "1\n2\n", "sol.py": "input()\nprint(input())"})
    (folder.path / "brute.py").unlink()
    if brute:
        folder.write("brute.py", brute)
    result = stress()
    assert (result["outcome"], result["failure"]["input"]) == ("failed", "2\n1\n2\n")
