"""A failure that comes from this machine is undecided."""

import pytest
from support import needs

from judge.programs import lacks

SLOW_UNDER_CPYTHON = """
import sys, time
while sys.implementation.name == "cpython" and time.process_time() < 9:
    pass
print(1)
"""


@needs("pypy3")
def test_pypy_settles_a_time_out_on_an_online_judges_problem(desk):
    desk.write("a.py", SLOW_UNDER_CPYTHON)
    keys = "time_limit: 1s, samples: [{input: '1', output: '1'}]"
    desk.write("problems.yaml", f"problems: {{a: {{{keys}, url: u}}, own: {{{keys}}}}}")
    assert "--language pypy" in desk.judge("run", "a.py", "--json").json["doubts"][0]["remedy"]
    assert desk.judge("run", "a.py", "-l", "python").code == 1
    assert desk.judge("run", "own", "a.py").code == 1


@pytest.mark.slow
@needs("pypy3")
def test_pypy_is_not_held_to_a_limit_that_nobody_stated(desk):
    desk.write("a.py", SLOW_UNDER_CPYTHON + "while time.process_time() < 2.3:\n    pass\n")
    desk.write("a.md", "## Input\nOne digit.\n```input1\n1\n```\n```output1\n1\n```\n")
    result = desk.judge("run", "a.py", "--json")
    assert (result.code, result.json["doubts"][0]["kind"]) == (4, "toolchain")


@pytest.mark.parametrize(
    ("name", "text", "remedy"),
    [
        ("a.py", "import acl_cpp", "-m pip install acl-cpp-python"),
        ("a.py", "import my_helper", None),
        pytest.param("a.cpp", "#include <atcoder/no_such>", "ac-library", marks=needs("g++")),
        pytest.param("a.cpp", '#include "debug.h"', None, marks=needs("g++")),
        pytest.param("a.cpp", "int main() { return x; }", None, marks=needs("g++")),
        pytest.param("a.c", 'int main() { strrev(""); }', "standard C", marks=needs("gcc")),
        pytest.param("a.rs", "use proconio::input;\nfn main() {}", "cargo add proconio", marks=needs("rustc")),
    ],
)  # fmt: skip
def test_a_program_that_does_not_build_or_start(desk, name, text, remedy):
    desk.files({name: text, "1.in": "1", "1.out": "1"})
    result = desk.judge("run", name, "--json", "--no-diagnose")
    assert result.code == (4 if remedy else 1)
    assert not remedy or remedy in result.json["doubts"][0]["remedy"]


def test_a_forgotten_header_is_no_old_compiler():
    error = "a.cpp:1:2: error: 'format' is not a member of 'std'"
    assert lacks.in_build("c", error, b"#include <bits/stdc++.h>")
    assert not lacks.in_build("c", error, b"#include <iostream>")
