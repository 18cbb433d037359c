import os
import subprocess
import sys

import pytest
from support import ROOT, needs

SUM = '#include <cstdio>\n#include <my/add.h>\n#ifdef LOCAL\n#include "debug.h"\n#endif\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", add(a, b)); }\n'
ADD = "#pragma once\nint add(int a, int b) { return a + b; }\n"
SAMPLE = {"1.in": "1 2\n", "1.out": "3\n"}
PYTHON = {
    "a.py": "from add import add\nprint(add(*map(int, input().split())))",
    "add.py": "def add(a, b): return a + b",
}


@needs("g++")
@pytest.mark.parametrize("way", ["flags", "include", "settings", "variable"])
def test_a_library_from_any_search_path(desk, way):
    desk.files({**SAMPLE, "a.cpp": SUM, "lib/my/add.h": ADD, "debug.h": "#error local"})
    flags = ["--flags", "-I lib -DLOCAL"] if way == "flags" else []
    if way == "include":
        desk.write("problems.yaml", "include: lib\nproblems: {}")
    if way == "settings":
        desk.write("problems.yaml", "languages: {cpp: {flags: -Ilib -D LOCAL}}\nproblems: {}")
    if way == "variable":
        desk.env["CPLUS_INCLUDE_PATH"] = str(desk.path / "lib")
    result = desk.judge("bundle", "a.cpp", *flags)
    inlined = "/* begin my/add.h */\nint add(int a, int b) { return a + b; }\n/* end my/add.h */"
    assert (result.code, result.out) == (0, SUM.replace("#include <my/add.h>", inlined)), result
    assert "with 1 file inlined; it builds alone, and passes 1 test" in result.err


@needs("g++")
def test_the_check_has_no_search_paths(desk):
    source = "#define NAME(x) <x.h>\n#include NAME(add)\nint main() {}\n"
    desk.files({"a.cpp": source, "lib/add.h": ADD, "problems.yaml": "include: lib\nproblems: {}"})
    desk.env["CPATH"] = str(desk.path / "lib")
    result = desk.judge("bundle", "a.cpp", "--flags=-Ilib")
    assert result.code == 1 and "does not build alone" in result.err, result


@needs("g++")
def test_an_error_is_shown_in_its_own_file(desk):
    desk.files({"a.cpp": '#include "add.h"\nint main() { y; }', "add.h": ADD + "int n = x;"})
    result = desk.judge("bundle", "a.cpp")
    assert result.code == 1 and "  add.h:3:9: " in result.err and "  a.cpp:2:14: " in result.err


@needs("g++")
def test_a_library_that_is_not_here_leaves_it_undecided(desk):
    desk.write("a.cpp", "#include <atcoder/nothing>\nint main() {}")
    assert desk.judge("bundle", "a.cpp", "--json").json["outcome"] == "undecided"


def test_json_and_a_failed_sample(desk):
    desk.files({**SAMPLE, **PYTHON})
    document = desk.judge("bundle", "a.py", "--json").json
    assert (document["outcome"], document["inlined"]) == ("passed", ["add.py"])
    desk.write("1.out", "4\n")
    result = desk.judge("bundle", "a.py")
    assert (result.code, result.out) == (1, document["source"])
    assert "Reproduce  judge run a.py --test 1" in result.err and "gets WA on 1" in result.err


def test_python_is_checked_without_its_path(desk):
    desk.files({**SAMPLE, "a.py": PYTHON["a.py"], "lib/add.py": PYTHON["add.py"]})
    desk.env["PYTHONPATH"] = os.pathsep.join([str(ROOT), "lib"])
    assert desk.judge("bundle", "a.py").code == 0
    desk.write("a.py", "print(__import__('da'[::-1] + 'd').add(1, 2))")
    assert [desk.judge(command, "a.py").code for command in ("run", "bundle")] == [0, 1]


def test_only_a_problems_samples_are_run(desk):
    problem = "problems: {sum: {samples: [{input: 1 2, output: 3}], tests: secret}}"
    desk.files({**PYTHON, "problems.yaml": problem, "secret/1.in": "1 1", "secret/1.out": "0"})
    result = desk.judge("bundle", "sum", "a.py", "--json")
    assert [test["name"] for test in result.json["solution"]["tests"]] == ["sample-1"], result


def test_a_function_of_one_case_becomes_a_program(desk):
    desk.files({**SAMPLE, "a.py": "def solve(a, b):\n    return a + b"})
    result = desk.judge("bundle", "a.py", "--input", "a b", "--constraints", "1 <= a, b <= 9")
    program = subprocess.check_output([sys.executable, "-c", result.out], input=b"1 2\n")
    assert (result.code, program) == (0, b"3\n"), result


@pytest.mark.parametrize(
    ("source", "code", "words"),
    [("print(1)", 0, "no sample to run"), ("print(", 1, "SyntaxError"), ("", 2, "a.py is empty")],
)
def test_with_no_samples(desk, source, code, words):
    desk.write("a.py", source)
    result = desk.judge("bundle", "a.py")
    assert result.code == code and words in result.err, result
