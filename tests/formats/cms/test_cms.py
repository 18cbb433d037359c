import pytest
from support import needs

from judge.formats import packages
from judge.model.errors import ConfigError
from judge.programs.cache import Cache

LIMITS = "name: double\ntime_limit: 5\nmemory_limit: 128\n"
STREAMS = LIMITS + "infile: ''\noutfile: ''\n"
RIGHT = "print(2 * int(input()))\n"
CHECKER = """
    import sys
    answer, output = (int(open(path).read()) for path in sys.argv[2:])
    print({0: 1.0, 1: 0.25}.get(output - answer, 0))
    print("translate:success" if output == answer else "translate:wrong", file=sys.stderr)
"""
GEN = """
    # N
    #ST: 0
    #STNAME: examples
    #COPY: statement/1.txt

    #ST: 40
    #STNAME: small
    3  # a comment
    #ST: 60
    #STNAME: full
    #STDEP: small
    large.txt
"""
GENERATED = {
    "statement/1.txt": "1\n",
    "gen/large.txt": "70\n",
    "gen/constraints.yaml": "9",
    "gen/generator.py": "import sys\nn = sys.argv[1]\nprint(n if n.isdigit() else int(open(n).read()))",
    "gen/validator.py": """
        import sys
        most = int(open("constraints.yaml").read()) if sys.argv[2] == "2" else 100
        assert int(open(sys.argv[1]).read()) <= most
    """,
    "sol/solution.py": RIGHT,
}
STORED = {
    f"{kind}/{kind}{n}.txt": f"{n * factor}\n"
    for n in range(3)
    for kind, factor in (("input", 1), ("output", 2))
}


def task(desk, settings, *more):
    desk.write("t/task.yaml", settings)
    for files in more:
        desk.files({f"t/{name}": text for name, text in files.items()})


def read(desk):
    return packages.read(desk.path / "t", Cache(desk.path / "cache"))


@pytest.mark.slow
def test_generated_tests_with_a_checker_and_labels(desk):
    checks = "# @check-accepted: ex* small\n# @check-{}: full\n"
    solutions = {
        "sol/near.py": checks.format("partial-score") + "n = int(input())\nprint(2 * n + (n > 9))",
        "sol/small.py": checks.format("wrong-answer") + "print(2 * int(input()) % 10)",
        "sol/lucky.py": checks.format("zero") + RIGHT,
        "sol/unlabelled.py": "print(140)",
        "sol/template.py": "",
    }
    task(desk, STREAMS, GENERATED, solutions, {"gen/GEN": GEN, "check/checker.py": CHECKER})
    result = desk.judge("run", "t", "--json", "--no-diagnose")
    assert {one["path"]: (one["score"], one["ok"]) for one in result.json["solutions"]} == {
        "sol/solution.py": (100, True),
        "sol/lucky.py": (100, False),
        "sol/near.py": (55, True),
        "sol/small.py": (40, True),
        "sol/unlabelled.py": (0, True),
    }
    desk.write("t/gen/constraints.yaml", "2")
    assert "made the invalid test 001" in desk.judge("run", "t").text


@needs("gcc")
def test_stored_tests_with_files_a_grader_and_the_macro(desk):
    grader = """
        #include <stdio.h>
        #include "double.h"
        int main(void) {
            int n;
        #ifdef EVAL
            if (!freopen("input.txt", "r", stdin) || !freopen("output.txt", "w", stdout)) return 1;
        #endif
            return scanf("%d", &n) != 1 || printf("%d\\n", twice(n)) < 0;
        }
    """
    task(desk, LIMITS, STORED, {"sol/grader.c": grader, "sol/double.h": "int twice(int);\n"})
    desk.write("my.c", '#include "double.h"\nint twice(int n) { return n < 2 ? 2 * n : 0; }\n')
    result = desk.judge("run", "t", "my.c", "--json", "--no-diagnose")
    assert result.solution["score"] == pytest.approx(200 / 3)
    assert (result.json["time_limit_ms"], result.json["memory_limit_kib"]) == (5000, 128 << 10)


@pytest.mark.parametrize(
    ("settings", "points", "members"),
    [
        ("score_type: Sum\nscore_type_parameters: 5", [15], ["tests"] * 3),
        ("score_type: GroupMin\nscore_type_parameters: [[30, 1], [70, 2]]", [30, 70], "011"),
        (
            "score_type: GroupMul\nscore_type_parameters: [[30, '001'], [70, '00[12]|000']]",
            [30, 70],
            ["1", "01", "1"],
        ),
        (
            "score_type: GroupMin\nscore_type_parameters: [{max_score: 9, testcases: ['002']}]",
            [9],
            ["", "", "0"],
        ),
    ],
)
def test_stated_score_types(desk, settings, points, members):
    task(desk, LIMITS + settings, STORED)
    problem = read(desk)
    assert [subtask.points for subtask in problem.subtasks] == points
    assert ["".join(test.subtasks) for test in problem.tests] == list(members)


def test_cases_gen(desk):
    cases = """
        : GEN default gen/generator.py N
        : GEN other gen/other.py
        : VAL default gen/validator.py
        : CONSTRAINT 1 <= $N <= 9
        : SUBTASK 30 small
        : GEN other
        1 "a b"
        : SUBTASK 70
        : STDEP *
        2
    """
    old = "#!/usr/bin/env python\nprint 1\n"
    task(desk, STREAMS, GENERATED, {"gen/cases.gen": cases, "gen/other.py": old})
    problem = read(desk)
    assert [
        (b.generator.path.stem, b.generator.language, b.command, b.like.subtasks)
        for b in problem.plan
    ] == [("other", "python2", ("1", "a b"), ("small", "1")), ("generator", None, ("2",), ("1",))]
    assert problem.validators[0].calls == (("small", ("0",)), ("1", ("1",)))


@pytest.mark.parametrize(
    ("settings", "files", "message"),
    [
        (LIMITS + "output_only: True", STORED, "task.yaml:4: output-only"),
        (LIMITS + "score_type: GroupThreshold", STORED, "task.yaml:4: GroupThreshold is not"),
        (LIMITS + "n_input: 4", STORED, "input3.txt is missing"),
        (LIMITS + "infile: ../a", STORED, "no folder"),
        ("timeout: 1", STORED, "no 'memory_limit'"),
        (LIMITS, {}, "has no tests"),
        (LIMITS, {"input/input0.txt": ""}, "has no answers"),
        (LIMITS, {"check/controller.cpp": ""}, "a controller"),
        (LIMITS, {"task.toml": ""}, "run task-maker-rust first"),
        (LIMITS + "num_processes: 0", {"check/manager.py": ""}, "from 1 to"),
        (LIMITS, {"gen/GEN": "1\n"}, "GEN:1: nothing makes this test"),
        (LIMITS, {"gen/GEN": "#ST: many\n"}, "GEN:1: expected the subtask's points"),
        (LIMITS, {"gen/GEN": "1\n#ST: 5\n"}, "GEN:2: the tests above"),
        (LIMITS, {"gen/GEN": "#ST: 5\n#STDEP: a\n"}, "GEN:2: there is no subtask 'a'"),
        (LIMITS, {"gen/GEN": "#COPY: a.txt\n"}, "a.txt is missing"),
    ],
)
def test_what_is_refused(desk, settings, files, message):
    task(desk, settings, files)
    with pytest.raises(ConfigError, match=message):
        read(desk)


@pytest.mark.parametrize("settings", ["steps: []\n", LIMITS])
def test_loose_tests_beside_a_task_yaml_are_no_package(desk, settings):
    task(desk, settings, {"tests/1.in": "1\n", "tests/1.out": "2\n"})
    assert not packages.is_package(desk.path / "t", Cache(desk.path / "cache"))


@pytest.mark.parametrize(
    ("checker", "verdict"),
    [
        (CHECKER, "AC"),
        ("print('0.0')", "WA"),
        ("print('OK')", "JE"),
        ("print(100)", "JE"),
        ("print(0)\nexit(1)", "JE"),
        ("import sys\nprint(0)\nprint('Judge Failure; Contact staff!', file=sys.stderr)", "JE"),
    ],
)
def test_the_protocol_in_a_workspace(desk, checker, verdict):
    problem = "problems:\n  a:\n    tests: t\n    checker: {path: c.py, protocol: cms}\n"
    desk.files({"problems.yaml": problem, "c.py": checker, "a.py": RIGHT})
    desk.files({"t/1.in": "2\n", "t/1.ans": "4\n"})
    assert desk.judge("run", "a.py", "--json", "--no-diagnose").solution["verdict"] == verdict
