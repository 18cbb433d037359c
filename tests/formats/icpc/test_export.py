import os
import subprocess
import sys

import pytest
import yaml
from support import needs

from judge.formats import failures, packages
from judge.model.outcome import Doubt
from judge.workflows.author import exporting
from judge.workflows.problem import target
from judge.workflows.problem.options import Options

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="validators are shell scripts")

SCORED = {
    "problems.yaml": """
        problems:
          double:
            time_limit: 4500ms
            input: n
            constraints: 1 <= n <= 9
            checker: check.py
            tests: t
            plan: 0
            subtasks:
              small: {points: 40, constraints: n <= 4}
              all: {points: 60}
            solutions: {right.py: AC, half.py: {verdict: WA, score: 70}}
    """,
    "check.py": """
        from judge import Reader
        from rule import twice

        def check(input: Reader, output: Reader):
            print("a checker may print")
            return 1 if output.int() == twice(input["n"]) else 0.5
    """,
    "rule.py": "def twice(n):\n    return 2 * n\n",
    "right.py": "print(2 * int(input()))\n",
    "half.py": "print(2 * int(input()) % 10)\n",
    "t/1.in": "3\n",
    "t/2.in": "8\n",
}


def alone(desk, program, *args, input):
    """Runs a validator with a Python that has no judge installed."""
    python = desk.write("bin/python3", f'#!/bin/sh\nexec "{sys.executable}" -I -S -B "$@"\n')
    python.chmod(0o755)
    env = {"PATH": f"{python.parent}{os.pathsep}{os.defpath}"}
    done = subprocess.run([desk.path / program, *args], input=input, env=env, cwd=desk.path)
    return done.returncode


def test_a_package_stands_alone(desk):
    desk.files(SCORED)
    result = desk.judge("export", "double")
    assert result.code == 0 and "--scoring" in result.err
    package = desk.path / "export/double"
    settings = yaml.safe_load((package / "problem.yaml").read_text())
    assert (settings["type"], settings["limits"]["time_limit"]) == ("pass-fail", 4.5)
    validator = package / "input_validators/judge/run"
    assert [alone(desk, validator, input=text) for text in (b"9\n", b"10\n")] == [42, 43]
    checker = (package / "output_validator/run", "t/1.in", "t/1.in", "t/")
    assert [alone(desk, *checker, input=text) for text in (b"6\n", b"x\n")] == [42, 43]
    assert "expected an integer" in (desk.path / "t/judgemessage.txt").read_text()
    desk.write(
        "problems.yaml", SCORED["problems.yaml"].replace("time_limit: 4500ms", "title: Twice")
    )
    assert desk.judge("export", "double", "--format", "legacy").code == 0
    again = yaml.safe_load((package / "problem.yaml").read_text())
    assert (again["name"], again["uuid"]) == ("Twice", settings["uuid"])
    assert not (package / "output_validator").exists()


@pytest.mark.parametrize("option", ["--scoring", "--format=legacy"])
def test_subtasks_and_partial_points_survive_in_a_zip(desk, option):
    desk.files(SCORED)
    assert desk.judge("export", "double", option, "-o", "d.zip").code == 0
    result = desk.judge("run", "d.zip", "--json")
    assert [one["score"] for one in result.json["solutions"]] == [100, 70]
    assert result.code == 0


@pytest.fixture
def parts(desk, context):
    """A problem as `export` gets it, with a note for each test."""
    desk.files(
        {
            "problems.yaml": """
                problems:
                  parts:
                    author: Ada, Bob
                    input: n
                    constraints: 1 <= n <= 9
                    samples: [{input: "3"}, {input: "8"}, {input: "1"}]
                    plan: 0
                    reference: p.py
                    subtasks:
                      small: {points: 40, constraints: n <= 4}
                      large: {points: 60, constraints: n >= 5, requires: [small]}
                    solutions: {p.py: AC, low.py: {subtasks: {small: AC, large: WA}}, high.py: WA}
            """,
            "p.py": """
                from judge import Reject

                def solve(n): return n
                def valid(n): return n != 7
            """,
            "low.py": "print(min(4, int(input())))\n",
            "high.py": "print(max(2, int(input())))\n",
        }
    )
    problem = target.resolve(context, ["parts"], Options()).problem
    tests = tuple(test._replace(note="kills low.py") for test in problem.tests)
    return problem._replace(tests=tests)


@pytest.mark.parametrize("legacy", [False, True])
def test_both_formats_are_read_back_as_they_were_meant(desk, context, parts, legacy):
    out = exporting.export(context, parts, Options(), None, legacy, None).path
    result = desk.judge("run", out, "--json")
    assert result.code == 0 and result.verdicts == {"p.py": "AC", "low.py": "WA", "high.py": "WA"}
    assert not result.json["warnings"]
    listing = yaml.safe_load((out / "submissions/submissions.yaml").read_text())
    low = listing["partially_accepted/low.py" if legacy else "rejected/low.py"]
    assert low["secret/1-small"] == {"permitted": ["AC"]}
    assert low["secret/2-large" + "/own" * legacy] == {"required": ["WA"]}
    if legacy:
        assert [one["score"] for one in result.json["solutions"]] == [100, 40, 0]
    assert "kills low.py" in (out / f"data/sample/1.{'desc' if legacy else 'yaml'}").read_text()
    validator = out / "input_validators/judge/run"
    assert [alone(desk, validator, "2-large", input=b"%d\n" % n) for n in (4, 6, 7)] == [43, 42, 43]
    read = packages.read(out.absolute(), context.cache)
    assert read.author == "Ada, Bob" and read.statement.is_dir()


def test_a_saved_failure_is_a_test_unless_it_is_in_doubt(desk):
    desk.files(SCORED | {"failures/double/sure.in": "5\n", "failures/double/invalid.in": "10\n"})
    path = desk.write("failures/double/doubtful.in", "6\n")
    doubt = Doubt("unread", "a sentence may forbid it", "")
    ruling = failures.Ruling(doubt=doubt, input_doubt=doubt)
    failures.write_record(failures.read(path)._replace(ruling=ruling))
    result = desk.judge("export", "double")
    assert "doubtful.in is left out" in result.err
    inputs = {path.read_text() for path in (desk.path / "export").rglob("*.in")}
    assert inputs == {"3\n", "5\n", "8\n"}


def test_a_run_twice_function_becomes_passes(desk):
    desk.files(
        {
            "problems.yaml": """
                problems:
                  relay:
                    interactor: talk.py
                    samples: [{input: "5"}]
                    solutions: {flip.py: AC, grow.py: WA, chatty.py: WA}
            """,
            "talk.py": """
                import random

                def interact(input, launch):
                    secret = input.int() + random.randrange(10**9)
                    with launch() as first:
                        first.send(secret)
                        hidden = first.int()
                    with launch() as second:
                        second.send(hidden)
                        return second.int() == secret
            """,
            "flip.py": "print(-int(input()))\n",
            "grow.py": "print(1 + int(input()))\n",
            "chatty.py": "print(-int(input()), 0)\n",
        }
    )
    assert desk.judge("export", "relay", "-o", "out").code == 0
    settings = yaml.safe_load((desk.path / "out/problem.yaml").read_text())
    assert "multi-pass" in settings["type"] and settings["limits"]["validation_passes"] == 2
    result = desk.judge("run", "out", "--json")
    assert result.verdicts == {"flip.py": "AC", "grow.py": "WA", "chatty.py": "WA"}
    assert "several runs in the legacy" in desk.judge("export", "relay", "--format", "legacy").err


@needs("cc")
def test_a_testlib_interactor_and_a_comparison_are_wrapped(desk):
    desk.files(
        {
            "problems.yaml": """
                problems:
                  ask:
                    interactor: talk.c
                    checker: yesno
                    samples: [{input: "", output: "YES"}]
                    solutions: {"yes.py": AC, "no.py": WA}
            """,
            "talk.c": """
                #include <stdio.h>
                int main(int count, char **args) {
                    char word[9] = "";
                    if (scanf("%8s", word) != 1) return 1;
                    return fputs(word, fopen(args[2], "w")) < 0;
                }
            """,
            "yes.py": "print('yEs')\n",
            "no.py": "print('no')\n",
        }
    )
    assert desk.judge("export", "ask").code == 0
    assert desk.judge("run", "export/ask", "--json").verdicts == {"yes.py": "AC", "no.py": "WA"}


def test_what_a_package_cannot_hold_is_named(desk):
    desk.write("problems.yaml", "problems: {milk: {input_file: milk.in}}\n")
    result = desk.judge("export", "milk")
    assert result.code == 2 and "named input or output files" in result.err
    assert not (desk.path / "export").exists()
