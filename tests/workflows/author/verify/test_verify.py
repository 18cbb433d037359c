"""Each check of `judge verify` can pass, and can fail."""

import pytest

FILES = {
    "problems.yaml": """
        problems:
          p:
            generator: gen.py
            validator: check.py
            checker: check.py
            reference: right.py
            plan: 3
            samples: [{input: 2, output: 4}]
            solutions: {right.py: AC, wrong.py: WA}
    """,
    "gen.py": "def generate(rng):\n    return str(rng.size(1, 50))\n",
    "check.py": """
        def validate(input):
            input.int(1, 50, "n")

        def check(input, output):
            return output.int() == 2 * input.int()
    """,
    "right.py": "print(2 * int(input()))\n",
    "wrong.py": "print(4)\n",
}
FAULTS = [
    ("generator", "gen.py", "rng.size(1, 50)", "__import__('time').time_ns() // 1000 % 50 + 1", "not deterministic"),
    ("generator", "gen.py", "rng.size(1, 50)", "next(iter(set(map(str, range(1, 51)))))", "generator gen.py"),
    ("generator", "gen.py", "rng.size(1, 50)", "7", "ignores its seed"),
    ("tests", "gen.py", "1, 50", "1, 51", "invalid test"),
    ("tests", "problems.yaml", "input: 2,", "input: 0,", "sample-1 is not a valid input"),
    ("bounds", "gen.py", "1, 50", "1, 49", "no test reaches the greatest of 'n'"),
    ("reference", "problems.yaml", "output: 4", "output: 5", "rejects the output of sample-1"),
    ("reference", "right.py", "2 * int", "3 * int", "gets WA on sample-1"),
    ("solutions", "problems.yaml", "wrong.py: WA", "wrong.py: RE", "wrong.py gets WA"),
    ("checker", "check.py", "output.int() ==", "output.at_end() or output.int() ==", "accepts empty output"),
    ("checker", "check.py", "output.int() ==", "int(output.token()) ==", "fails on a word for a number"),
    ("checker", "check.py", "output.int() ==", "output.int() >=", "accepts a huge value"),
    ("margin", "right.py", "print", "import time\nwhile time.process_time() < 0.35:\n    pass\nprint", "more than 1/2"),
    ("programs", "problems.yaml", "generator: gen.py", "generator: bad.py", "does not compile"),
]  # fmt: skip


def failed(result):
    return {c["name"]: c["message"] for c in result.json["checks"] if c["ok"] is False}


def test_a_sound_problem_passes_every_check(desk):
    desk.files(FILES)
    result = desk.judge("verify", "--json")
    assert result.code == 0
    assert [check["ok"] for check in result.json["checks"]] == [True] * 7


@pytest.mark.parametrize(("check", "name", "old", "new", "message"), FAULTS)
def test_a_fault_is_found(desk, check, name, old, new, message):
    desk.files({**FILES, "bad.py": "(", name: FILES[name].replace(old, new)})
    result = desk.judge("verify", "p", "-t", 0.6, "--json")
    assert result.code == 1
    assert message in failed(result)[check]


def test_an_interactor_that_trusts_the_second_run(desk):
    assert desk.judge("new", "p", "--run-twice").code == 0
    desk.write("problems.yaml", (desk.path / "problems.yaml").read_text() + "    plan: 1\n")
    path = desk.path / "p" / "interactor.py"
    path.write_text(path.read_text().replace("second.int()", "int(second.token())"))
    assert (
        "fails on a word for a number in run 2" in failed(desk.judge("verify", "--json"))["checker"]
    )


def test_a_checker_that_accepts_any_number_in_range(desk):
    desk.files(
        {
            **FILES,
            "check.py": FILES["check.py"].replace(
                "return output.int() == 2 * input.int()", "output.int(0, 1000)"
            ),
        }
    )
    message = failed(desk.judge("verify", "--json"))["checker"]
    assert "plausible wrong outputs" in message
    assert "value one more" in message


def test_bounds_that_could_not_be_tried_are_named(desk):
    problem = 'problems: {p: {input: a b c, constraints: "1 <= a, b, c <= 100\\na*a + b*b == c*c", plan: 3}}'
    desk.write("problems.yaml", problem)
    (bounds,) = (c for c in desk.judge("verify", "--json").json["checks"] if c["name"] == "bounds")
    assert bounds["ok"] is not True
    assert "no valid input was found to try" in bounds["message"]


def test_answers_that_are_nearly_all_the_same(desk):
    problem = "problems: {p: {input: n, constraints: 1 <= n <= 1000, reference: right.py}}"
    desk.files({"problems.yaml": problem, "right.py": "print(-1 if int(input()) > 1 else 1)"})
    (warning,) = desk.judge("verify", "--json").json["warnings"]
    assert "answers are '-1'" in warning


def test_a_slow_solution_is_timed_past_the_limit(desk):
    desk.files(
        {
            "problems.yaml": """
                problems:
                  p:
                    time_limit: 0.4
                    samples: [{input: 1, output: 1}]
                    solutions: {right.sh: AC, slow.py: TLE}
            """,
            "right.sh": "echo 1",
            "slow.py": "import time\nwhile time.process_time() < 0.8:\n    pass\nprint(1)",
        }
    )
    timing = desk.judge("verify", "--json").json["checks"][-1]["timing"]
    assert (timing["slowest"]["path"], timing["fastest"]["path"]) == ("right.sh", "slow.py")
    assert timing["fastest"]["cpu_ms"] > 700 and timing["time_limit_ms"] == 400
