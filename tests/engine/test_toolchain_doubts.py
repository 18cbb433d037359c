"""A failure that comes from this machine is told from one that comes from the program."""

from pathlib import Path

import pytest
from support import needs

from judge.engine import toolchain_doubts as doubts
from judge.engine.built_problem import BuiltProblem
from judge.engine.evaluate import evaluate
from judge.engine.runner import WorkerRunner
from judge.model import problem, results
from judge.model.problem import Comparison, Limits, Source
from judge.model.verdict import Verdict
from judge.programs import lacks
from judge.programs.executable import BuildRequest
from judge.workflows.problem.builds import build_all

BUILT = BuiltProblem(WorkerRunner(), Limits(time=1), checkers=(Comparison(),))
LARGE, TINY = (problem.Test("1", input, b"3\n") for input in (b"10000000\n", b"5\n"))


def built(context, path, language=None):
    return build_all(context, [BuildRequest(Source(Path(path), language))])[0]


def timed_out(test):
    input, nothing = results.Excerpt.of(test.input), results.Excerpt.of(b"")
    evidence = results.Evidence(input, nothing, None, b"")
    return results.TestResult("1", Verdict.TLE, input_size=input.size, evidence=evidence)


@pytest.mark.parametrize(
    ("module", "remedy"), [("acl_cpp", "-m pip install acl-cpp-python"), ("my_helper", None)]
)
def test_a_missing_module(desk, context, module, remedy):
    code = built(context, desk.write("a.py", f"import {module}"))
    doubt = doubts.doubt_about(code, context.pool.call(evaluate, BUILT.with_time(20), code, TINY))
    assert doubt.remedy.endswith(remedy) if remedy else doubt is None


def test_a_time_out_with_no_pypy_to_ask(desk, context):
    path = desk.write("a.py", "pass")
    assert doubts.doubt_about(built(context, path), timed_out(LARGE)).kind == "toolchain"
    assert not doubts.doubt_about(built(context, path), timed_out(TINY))
    assert not doubts.doubt_about(built(context, path, "python"), timed_out(LARGE))


@needs("pypy3")
def test_pypy_settles_a_time_out(desk, context):
    def doubt(text, seconds):
        code = built(context, desk.write("a.py", text))
        job = (BUILT.with_time(seconds), code, LARGE, timed_out(LARGE))
        return context.pool.call(doubts.settled_doubt, *job)

    assert "--language pypy" in doubt("print(3)", 20).remedy
    assert not doubt("import time\nwhile time.process_time() < 3:\n    pass\nprint(3)", 0.2)
    assert not doubt("print(4)", 20)


@pytest.mark.parametrize(
    ("name", "text", "remedy"),
    [
        pytest.param("a.cpp", "#include <atcoder/no_such>", "ac-library", marks=needs("g++")),
        pytest.param("a.cpp", '#include "debug.h"', None, marks=needs("g++")),
        pytest.param("a.cpp", "int main() { return x; }", None, marks=needs("g++")),
        pytest.param("a.c", 'int main() { strrev(""); }', "standard C", marks=needs("gcc")),
        pytest.param("a.rs", "use proconio::input;\nfn main() {}", "cargo add proconio", marks=needs("rustc")),
    ],
)  # fmt: skip
def test_a_compile_error(desk, context, name, text, remedy):
    doubt = doubts.doubt_about_build(str(built(context, desk.write(name, text))))
    assert remedy in doubt.remedy if remedy else doubt is None


def test_a_forgotten_header_is_no_old_compiler():
    error = "a.cpp:1:2: error: 'format' is not a member of 'std'"
    assert lacks.in_build("c", error, b"#include <bits/stdc++.h>")
    assert not lacks.in_build("c", error, b"#include <iostream>")
