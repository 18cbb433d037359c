import json

import pytest

from judge.formats import packages
from judge.model.errors import ConfigError
from judge.programs.cache import Cache

PROBLEM = {"name": "double", "type": "Batch", "time_limit": 4.5, "memory_limit": 100}
DATA = """
    @subtask samples
    manual 1.in

    @testset tiny
    gen 3
    @subtask small
    @include tiny
    gen "4"
    @subtask full
    @include small
    gen 70
    @testset spare
    gen 5
"""
FILES = {
    "subtasks.json": json.dumps(
        {
            "subtask_sensitive_validators": ["val.py {subtask}"],
            "subtasks": {
                "full": {"index": 2, "score": 60},
                "samples": {"index": 0, "score": 0},
                "small": {"index": 1, "score": 40},
            },
        },
        indent="\t",
    ),
    "solutions.json": json.dumps(
        {
            "small.py": {"verdict": "incorrect", "except": {"small": "correct"}},
            "slow.py": {"verdict": "correct", "except": {"full": "time_limit"}},
            "model.py": {"verdict": "model_solution"},
        }
    ),
    "solution/model.py": "def twice(n): return 2 * n",
    "solution/small.py": "def twice(n): return 2 * n % 10",
    "solution/slow.py": "def twice(n): return 2 * n",
    "grader/py/grader.py": "import double\nassert input() == 'secret'\nprint(double.twice(int(input())))",
    "gen/input.header": "secret\n",
    "gen/manual/1.in": b"1\r\n",
    "gen/gen.py": "import sys\nprint(sys.argv[1])",
    "validator/val.py": "import sys\ninput()\nassert int(input()) < 10 or sys.argv[1] == 'full'",
}


def task(desk, files, **settings):
    desk.write("t/problem.json", json.dumps(PROBLEM | {"has_checker": False} | settings))
    desk.files({f"t/{name}": text for name, text in files.items()})


def read(desk):
    return packages.read(desk.path / "t", Cache(desk.path / "cache"))


def test_generated_tests_with_a_grader_and_labels(desk):
    task(desk, FILES | {"gen/data": DATA})
    result = desk.judge("run", "t", "--json", "--no-diagnose")
    assert (result.json["time_limit_ms"], result.json["memory_limit_kib"]) == (4500, 100 << 10)
    assert [(one["path"], one["score"], one["message"]) for one in result.json["solutions"]] == [
        ("solution/model.py", 100, ""),
        ("solution/small.py", 40, ""),
        ("solution/slow.py", 100, "expected TLE or ILE in full"),
    ]
    names = [test["name"] for test in result.solution["tests"]]
    assert names == ["0-01", "tiny-01", "1-01", "2-01"] and "not run: spare-01" in result.text


@pytest.mark.slow
def test_stored_tests_win_and_are_validated_for_each_subtask(desk):
    stored = {
        "tests/mapping": "small a\nfull a\nfull b\n",
        "tests/gen_summary": "# name line command\na\t  1\tgen 1\nb\t  2\tgen 50\n",
        "tests/a.in": "secret\n11\n",
        "tests/a.out": "22\n",
        "solutions.json": '{"model.py": {"verdict": "model_solution"}}',
    }
    task(desk, FILES | stored)
    assert [(batch.name, batch.command) for batch in read(desk).plan] == [("b", ("50",))]
    result = desk.judge("verify", "t")
    assert result.code == 1 and "a is not valid" in result.out and "(subtask small)" in result.out


def test_a_script_may_print_the_data(desk):
    task(desk, FILES | {"gen/data.py": f"print({DATA!r})"})
    assert [batch.like.subtasks for batch in read(desk).plan] == [
        *[("small", "full")] * 2,
        ("full",),
    ]


def test_what_is_exported_for_cms(desk):
    settings = {
        "code": "double",
        "task_type": "Communication",
        "task_type_params": json.dumps({"task_type_parameters_Communication_num_processes": 2}),
        "time_limit": 3,
        "memory_limit": 1 << 30,
    }
    files = {
        "problem.json": json.dumps(settings),
        "graders/manager.cpp": "",
        "graders/stub.cpp": "int main(int, char **argv) { fopen(argv[2], 0); }",
        "graders/double.h": "",
        "subtasks/00-samples.json": '{"score": 0, "testcases": ["0-01"]}',
        "subtasks/01-full.json": '{"score": 100, "testcases": ["0-01", "1-01"]}',
        "tests/0-01.in": "",
        "tests/1-01.in": "",
        "solutions/incorrect/a.cpp": "",
        "solutions/model_solution/b.cpp": "",
    }
    task(desk, files)
    problem = read(desk)
    assert problem.limits[:2] == (3, 1 << 30) and not problem.checkers
    assert [one.rules[0].required for one in problem.solutions] == [set(), {"WA"}]
    assert problem.reference.path.name == "b.cpp"
    assert (problem.interactor.processes, problem.interactor.names_pipes) == (2, True)
    assert [path.name for path in dict(problem.solution_extras)["cpp"]] == ["stub.cpp", "double.h"]
    assert [test.subtasks for test in problem.tests] == [("00-samples", "01-full"), ("01-full",)]


@pytest.mark.parametrize(
    ("settings", "data", "message"),
    [
        ({"type": "OutputOnly"}, DATA, "problem.json:1: OutputOnly tasks are not supported"),
        ({"type": "TwoSteps"}, DATA, "TwoSteps tasks are not supported"),
        ({"type": "Communication"}, DATA, "needs .*manager.cpp"),
        ({"has_checker": True}, DATA, "needs .*checker.cpp"),
        ({"grader_name": "stub"}, DATA, "add .*stub.cpp"),
        ({"time_limit": "soon"}, DATA, "expected a number"),
        ({}, "gen 1", "data:1: start a @subtask"),
        ({}, "@subtask smal\ngen 1", "data:1: subtasks.json has no 'smal'"),
        ({}, "@subtask small\n@include x", "data:2: there is no test set 'x'"),
        ({}, "@subtask small\nother 1", "data:2: there is no program 'other'"),
        ({}, "@subtask small\nmanual 2.in", "2.in is missing"),
        ({}, "@subtask small\ngen 1", "'full' has no tests"),
    ],
)
def test_what_is_refused(desk, settings, data, message):
    task(desk, FILES | {"gen/data": data}, **settings)
    with pytest.raises(ConfigError, match=message):
        read(desk)
