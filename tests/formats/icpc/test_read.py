import shutil

import pytest
from support import needs

from judge.formats import packages
from judge.model.errors import ConfigError
from judge.process import confine

MODERN = "problem_format_version: 2025-09\n"
TIMED = "limits: {time_limit: 5}\n"
RIGHT = "print(2 * int(input()))\n"
SMALL = "print(2 * int(input()) % 10)\n"
SCORER = """
    import sys
    n, given = int(open(sys.argv[1]).read()), int(input())
    open(sys.argv[3] + sys.argv[4], "w").write(str(given / (2 * n) * float(sys.argv[5])))
    sys.exit(42)
"""


def package(desk, settings, tests, more=()):
    """The answer is twice the input."""
    desk.write("p/problem.yaml", settings)
    for name, n in tests.items():
        desk.files({f"p/data/{name}.in": f"{n}\n", f"p/data/{name}.ans": f"{2 * n}\n"})
    desk.files({f"p/{name}": text for name, text in dict(more).items()})


def field(result, key):
    return {one["path"]: one[key] for one in result.json["solutions"]}


def test_a_legacy_zip_with_an_inferred_limit(desk):
    package(
        desk,
        "validator_flags: float_tolerance 1e-3\nlimits: {memory: 64}\n",
        {"sample/1": 1, "secret/9": 7, "secret/10": 8},
        {
            "submissions/accepted/near.py": "print(2.0001 * int(input()))\n",
            "submissions/accepted/other.ml": "",
            "submissions/accepted/parts/main.py": "import twice\n",
            "submissions/accepted/parts/twice.py": RIGHT,
            "submissions/wrong_answer/small.py": SMALL,
            "submissions/run_time_error/greedy.py": "data = b'x' * (100 << 20)\n",
            "submissions/mixed/either.py": "# @EXPECTED_RESULTS@: TIMELIMIT, NO-OUTPUT\n",
        },
    )
    shutil.make_archive(desk.path / "double", "zip", desk.path, "p")
    result = desk.judge("run", "double.zip", "--json", "--no-diagnose")
    assert result.code == 0 and "the time limit is" in result.err
    assert result.verdicts == {
        "near.py": "AC",
        "other.ml": None,
        "parts": "AC",
        "small.py": "WA",
        "greedy.py": "MLE",
        "either.py": "WA",
    }
    names = [test["name"] for test in result.solution["tests"]]
    assert names == ["sample/1", "secret/10", "secret/9"]


def test_expectations_hold_for_every_test_that_they_name(desk):
    listing = """
        wrong_answer/small.py:
          sample: {permitted: [AC]}
          secret/*{big,huge}: {required: [WA]}
        wrong_answer/{also,none}.py:
          secret: {permitted: [AC]}
    """
    package(
        desk,
        MODERN + TIMED,
        {"sample/1": 1, "secret/1-big": 7, "secret/2-huge": 9},
        {
            "submissions/submissions.yaml": listing,
            "submissions/wrong_answer/small.py": SMALL,
            "submissions/wrong_answer/also.py": SMALL,
            "submissions/wrong_answer/crash.py": "print(1 // (int(input()) - 9))\n",
            "submissions/rejected/right.py": RIGHT,
        },
    )
    result = desk.judge("run", "p", "--json", "--no-diagnose")
    messages = field(result, "message")
    assert result.code == 1 and messages["wrong_answer/small.py"] == ""
    assert messages["wrong_answer/also.py"] == "WA on secret/1-big is not permitted"
    assert messages["wrong_answer/crash.py"] == "RE on secret/2-huge is not permitted"
    assert "on some test" in messages["rejected/right.py"]


def test_legacy_groups_are_graded_by_their_flags(desk):
    package(
        desk,
        "type: scoring\n",
        {"sample/1": 7, "secret/a/1": 1, "secret/a/2": 2, "secret/b/1": 3, "secret/b/2": 8}
        | {"secret/b/3": 4},
        {
            "data/testdata.yaml": "on_reject: continue\ngrader_flags: ignore_sample\nrange: 0 90",
            "data/secret/testdata.yaml": "grader_flags: accept_if_any_accepted",
            "data/secret/a/testdata.yaml": "accept_score: 30\ngrader_flags: min",
            "data/secret/b/testdata.yaml": "accept_score: 20\non_reject: break\ngrader_flags: sum",
            "submissions/accepted/right.py": RIGHT,
            "submissions/partially_accepted/small.py": SMALL,
            "submissions/partially_accepted/whole.py": RIGHT,
        },
    )
    result = desk.judge("run", "p", "-t", "5", "--json", "--no-diagnose")
    assert list(field(result, "score").values()) == [90, 50, 90]
    assert list(field(result, "ok").values()) == [True, True, False]


def test_groups_take_scores_from_the_validator_and_depend_on_each_other(desk):
    package(
        desk,
        MODERN + TIMED + "type: scoring\nconstants: {most: {value: 10}}\n",
        {"secret/a/1": 8, "secret/a/2": 1, "secret/b/1": 5, "secret/c/1": 1},
        {
            "output_validator/score.py": SCORER.replace("n, given", "assert {{most}}; n, given"),
            "data/secret/a/test_group.yaml": """
                max_score: 80
                score_aggregation: sum
                output_validator_args: [score_multiplier.txt, 1]
            """,
            "data/secret/b/test_group.yaml": """
                max_score: {{most}}
                score_aggregation: min
                output_validator_args: [score.txt, 10]
            """,
            "data/secret/c/test_group.yaml": """
                max_score: 10
                require_pass: secret/a
                output_validator_args: [judgemessage.txt, 3]
            """,
            "submissions/submissions.yaml": """
                accepted/small.py: {score: [60, 70], message: "3.0", secret/a: {score: 55}}
            """,
            "submissions/accepted/small.py": SMALL,
            "submissions/accepted/some.py": "n = int(input())\nassert n < 8\nprint(2 * n)\n",
        },
    )
    result = desk.judge("run", "p", "--json", "--no-diagnose")
    assert list(field(result, "score").values()) == [65, 50]
    assert result.solution["ok"]
    desk.write("p/submissions/accepted/toolarge.py", "print(2 * int(n := input()) + (n == '5'))\n")
    result = desk.judge("run", "p", "--json", "--no-diagnose")
    assert result.verdicts == {"toolarge.py": "JE"}
    assert result.code == 3 and "gave 11 points for a test that is worth 10" in result.out


@pytest.mark.parametrize("kind", ["multi-pass", "[interactive, multi-pass]"])
def test_passes_are_chained_by_the_validator(desk, kind):
    validator = """
        import sys
        word, n = open(sys.argv[1]).read().split()
        print(word, n, flush=True)
        reply = sys.stdin.readline().strip()
        if word == "hide":
            open(sys.argv[3] + "nextpass.in", "w").write(f"find {reply}\\n")
        sys.exit(42 if word == "hide" or reply == open(sys.argv[2]).read() else 43)
    """
    package(
        desk,
        f"{MODERN}{TIMED}type: {kind}\n",
        {},
        {
            "data/secret/1.in": "hide 5\n",
            "data/secret/1.ans": "5",
            "output_validator/main.py": validator,
            "submissions/accepted/flip.py": "print(-int(input().split()[1]))\n",
            "submissions/wrong_answer/grow.py": "print(1 + int(input().split()[1]))\n",
        },
    )
    result = desk.judge("run", "p", "--json")
    assert (result.code, result.verdicts) == (0, {"flip.py": "AC", "grow.py": "WA"})


def test_a_solution_gets_arguments_and_files_but_not_the_answers(desk):
    package(
        desk,
        MODERN + TIMED + "constants: {factor: 2}\n",
        {"secret/1": 4},
        {
            "data/secret/1.yaml": "args: [given.txt]\n",
            "data/secret/1.files/given.txt": "4\n",
            "include/python3/library.py": "FACTOR = {{factor}}\n",
        },
    )
    own = "import library, sys\nprint(library.FACTOR * int(open(sys.argv[1]).read()))\n"
    peek = f"print(open({str(desk.path / 'p/data/secret/1.ans')!r}).read())\n"
    desk.files({"own.py": own, "peek.py": peek})
    result = desk.judge("run", "p", "own.py", "peek.py", "--json", "--no-diagnose")
    peeked = "RE" if confine.landlock_version() else "AC"
    assert result.verdicts == {"own.py": "AC", "peek.py": peeked}


def test_what_is_not_supported_is_named(desk):
    package(
        desk,
        "type: scoring\nlanguages: cpp\nlimits: {code: 1}\nnovelty: 1\n",
        {"sample/1": 1},
        {
            "data/testdata.yaml": "grading: custom\n",
            "data/invalid_input/1.in": "",
            "input_validators/format.ctd": "",
            "generators/generators.yaml": "",
        },
    )
    notes = "\n".join(packages.read(desk.path / "p", None).notes)
    for word in ("languages", "'code'", "yaml:4: 'novelty'", "custom graders", "invalid_input"):
        assert word in notes
    assert "format.ctd" in notes and "bt generate" in notes


@pytest.mark.parametrize(
    ("settings", "more", "message"),
    [
        ("problem_format_version: 2031-01", {}, r"problem.yaml:1: .*choose from legacy"),
        (MODERN + "type: submit-answer", {}, r"problem.yaml:2: submit-answer"),
        (MODERN + "type: interactiv", {}, r"did you mean 'interactive'"),
        (MODERN + "type: interactive", {}, r"needs a program in .*output_validator"),
        ("limits: {memory: lots}", {}, r"problem.yaml:1: expected a number"),
        ("limits: [1]", {}, r"expected keys and values"),
        ("validator_flags: sloppy", {}, r"no argument 'sloppy'"),
        (MODERN + "type: scoring", {"data/secret/g/test_group.yaml": ""}, r"needs a 'max_score'"),
        ("", {"submissions/submissions.yaml": "'**': {}"}, r"submissions.yaml:1: .*not a pattern"),
        (
            "",
            {"submissions/submissions.yaml": "a: {permited: [AC]}", "submissions/a/b.py": ""},
            r"'permited' is neither",
        ),
    ],
)
def test_a_faulty_package_is_explained(desk, settings, more, message):
    package(desk, settings, {"secret/g/1": 1}, more)
    with pytest.raises(ConfigError, match=message):
        packages.read(desk.path / "p", None)


WHICH = "import sys\nprint(2 * int(input()) + (sys.implementation.name != '{}'))\n"


@needs("pypy3")
def test_python_runs_with_pypy_unless_it_cannot_or_is_told_not_to(desk):
    package(
        desk,
        MODERN + TIMED,
        {"secret/1": 1},
        {
            "submissions/submissions.yaml": "accepted/named.py: {language: python3}",
            "submissions/accepted/plain.py": WHICH.format("pypy"),
            "submissions/accepted/named.py": WHICH.format("pypy"),
            "submissions/accepted/arrays.py": "if 0:\n import numpy\n" + WHICH.format("cpython"),
        },
    )
    desk.write("my.py", WHICH.format("cpython"))
    result = desk.judge("run", "p")
    assert result.code == 0 and "runs with PyPy" in result.err
    assert desk.judge("run", "p", "my.py", "--no-diagnose").code == 1
    assert desk.judge("run", "p", "my.py", "-l", "python").code == 0
    assert desk.judge("import", "p", "--name", "mine", "--json").json["package"] is False
    assert desk.judge("run", "mine").code == 0


@pytest.mark.parametrize(
    ("command", "note"), [("no-such-pypy", "install PyPy"), ("'false'", "PyPy, which rejects it")]
)
def test_cpython_stands_in_for_pypy_with_a_note(desk, command, note):
    package(desk, MODERN + TIMED, {"secret/1": 1}, {"submissions/accepted/a.py": RIGHT})
    desk.write("problems.yaml", f"languages: {{pypy: {{compile: {command}, run: {command}}}}}")
    result = desk.judge("run", "p")
    assert result.code == 0 and note in result.err


@pytest.mark.parametrize(
    ("flag", "code"), [("always_accept", 0), ("accept_if_any_accepted", 0), ("first_error", 1)]
)
def test_an_accepted_solution_may_fail_a_test_that_its_groups_forgive(desk, flag, code):
    settings = f"on_reject: continue\naccept_score: 50\ngrader_flags: {flag}\n"
    more = {"data/testdata.yaml": settings, "submissions/accepted/small.py": SMALL}
    package(desk, "type: scoring\n", {"secret/1": 1, "secret/2": 8}, more)
    result = desk.judge("run", "p", "-t", "5", "--no-diagnose")
    assert (result.code, "scores 50" in result.err) == (code, code == 0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("top", "settings", "code"),
    [
        ("", "grader_flags: always_accept min\non_reject: continue\n", 1),
        ("", "grader_flags: always_accept\naccept_score: 0\n", 0),
        ("grading: {objective: min}\n", "grader_flags: always_accept min\n", 0),
    ],
)
def test_an_accepted_solution_may_not_score_nothing(desk, top, settings, code):
    more = {"data/testdata.yaml": settings, "submissions/accepted/small.py": SMALL}
    package(desk, "type: scoring\n" + top, {"secret/1": 1, "secret/2": 8}, more)
    result = desk.judge("run", "p", "-t", "5", "--no-diagnose", "--json")
    small = next(one for one in result.json["solutions"] if one["path"].endswith("small.py"))
    assert (result.code, small["score"], small["message"]) == (code, 0, "it scores 0" * code)


def test_run_may_be_a_link_to_what_build_makes(desk):
    build = """
        #!/bin/sh
        printf '#!/bin/sh\\ncmp -s - "$2" && exit 42; exit 43' > made && chmod +x made
    """
    more = {"submissions/accepted/a.py": RIGHT, "submissions/wrong_answer/b.py": SMALL}
    package(desk, MODERN + TIMED, {"secret/1": 8}, more | {"output_validator/build": build})
    (desk.path / "p/output_validator/run").symlink_to("made")
    assert desk.judge("run", "p").code == 0
    desk.write("p/output_validator/made", "#!/bin/sh\necho from an older build")
    assert desk.judge("import", "p", "--name", "mine").code == 0
    assert desk.judge("run", "mine").code == 0


def test_feedback_files_last_through_the_passes(desk):
    validator = """
        import sys
        with open(sys.argv[3] + "judgemessage.txt", "a") as log:
            first = log.tell() == 0
            log.write("one" if first else " two")
        if first:
            open(sys.argv[3] + "nextpass.in", "w").write("1\\n")
        sys.exit(42)
    """
    more = {"output_validator/main.py": validator, "submissions/accepted/a.py": RIGHT}
    package(desk, f"{MODERN}{TIMED}type: multi-pass\n", {"secret/1": 1, "secret/2": 2}, more)
    tests = desk.judge("run", "p", "--json").solution["tests"]
    assert [(test["verdict"], test["message"]) for test in tests] == [("AC", "one two")] * 2


def test_a_draft_gives_a_tests_files_to_its_input_validator(desk):
    validator = "import os, sys\nsys.exit(42 + (os.path.exists('a.txt') != (input() == '1')))\n"
    more = {"input_validators/v.py": validator, "data/secret/1.files/a.txt": ""}
    more["submissions/accepted/a.py"] = RIGHT
    package(desk, "problem_format_version: draft\n" + TIMED, {"secret/1": 1, "secret/2": 2}, more)
    assert desk.judge("verify", "p").code == 0


@pytest.mark.parametrize(
    ("plan", "more", "strict"),
    [
        ("test_group.yaml: STRICT", {}, "ab"),
        ("testdata.yaml: {output_validator_flags: case_sensitive}", {}, "ab"),
        ("data: {secret: {data: [{g: {test_group.yaml: STRICT}}, {h: {data: }}]}}", {}, "a"),
        ("data: {secret: {data: [{g: }, {h: {data: [{b: {yaml: STRICT}}]}}]}}", {}, "b"),
        ("test_group.yaml: STRICT", {"data/test_group.yaml": "output_validator_args: []"}, ""),
    ],
)
def test_settings_may_stand_only_in_generators_yaml(desk, plan, more, strict):
    plan = plan.replace("STRICT", "{output_validator_args: [case_sensitive]}")
    tests = {"secret/1-g/1-a": 1, "secret/2-h/2-b": 2}
    package(desk, MODERN, tests, more | {"generators/generators.yaml": plan})
    problem = packages.read(desk.path / "p", None)
    shared = problem.checkers[0].args
    found = [t.name[-1] for t in problem.tests if "case_sensitive" in shared + t.checker_args]
    assert "".join(found) == strict


def test_what_a_compiler_left_is_no_submission(desk):
    names = {"a.py": RIGHT, "a.cs": "class A {}", "a.exe": b"MZ\x90\0\3\0\0\0"}
    package(desk, "", {"secret/1": 1}, {f"submissions/accepted/{n}": t for n, t in names.items()})
    labels = [solution.label for solution in packages.read(desk.path / "p", None).solutions]
    assert labels == ["accepted/a.cs", "accepted/a.py"]


def test_a_test_that_is_linked_into_several_groups_runs_once(desk):
    counting = f"""
        import sys
        open({str(desk.path / "checks")!r}, "a").write(open(sys.argv[1]).read())
        sys.exit(42 if input() == open(sys.argv[2]).read().strip() else 43)
    """
    more = {"output_validators/v.py": counting}
    more |= {f"data/secret/{g}/testdata.yaml": f"accept_score: {p}" for g, p in zip("ab", (10, 3))}
    package(desk, "type: scoring\nvalidation: custom\n" + TIMED, {"secret/a/1": 1}, more)
    package(desk, "type: scoring\nvalidation: custom\n" + TIMED, {"secret/b/3": 2})
    for name in ("1.in", "1.ans", "2.in", "2.ans"):
        (desk.path / "p/data/secret/b" / name).symlink_to(f"../a/1{name[1:]}")
    result = desk.judge("run", "p", desk.write("my.py", RIGHT), "--json")
    assert (result.solution["score"], len(result.solution["tests"])) == (19, 4)
    assert sorted((desk.path / "checks").read_text().split()) == ["1", "2"]
