import os
import shutil
import signal
import sys
import time

import pytest
from support import needs

OVERFLOW = """
    #include <stdio.h>
    int main(void) {
        int a, b;
        scanf("%d %d", &a, &b);
        printf("%d\\n", a + b);
    }
"""


@pytest.fixture
def sums(desk):
    desk.files({"t/1.in": "2000000000 2000000000\n", "t/1.out": "4000000000\n"})
    return desk


def diagnosis(desk, name, source):
    desk.write(name, source)
    result = desk.judge("run", name, "--tests", "t", "--json")
    assert result.code == 1, result
    return result.solution["diagnosis"]


@needs("gcc")
def test_an_overflow_is_named_after_the_verdict_and_can_be_switched_off(sums):
    sums.write("my.c", OVERFLOW)
    result = sums.judge("run", "my.c", "--tests", "t")
    assert result.code == 1
    assert result.out.index("WA on 1") < result.out.index("signed overflow at my.c:5")
    assert "overflow" not in sums.judge("run", "my.c", "--tests", "t", "--no-diagnose").text
    throughout = sums.judge("run", "my.c", "--tests", "t", "--sanitize", "--json").solution
    assert throughout["verdict"] == "RE"
    assert throughout["diagnosis"].startswith("signed overflow at my.c:5")


@needs("gcc")
def test_stress_diagnoses_its_counterexample(desk):
    desk.files({"my.c": OVERFLOW, "brute.py": "print(sum(map(int, input().split())))"})
    bounds = "2e9 <= a, b <= 2e9 + 5"
    result = desk.judge("stress", "my.c", "--input", "a b", "--constraints", bounds, "--json")
    assert result.json["failure"]["verdict"] == "WA"
    assert result.json["failure"]["diagnosis"].startswith("signed overflow at my.c:5")


@needs("g++")
def test_the_checked_library_leads_to_the_users_line(sums):
    source = """
        #include <vector>
        int main(int count, char **) {
            std::vector<int> v(3);
            v.reserve(9);
            return v[count + 3] & 0;
        }
    """
    found = diagnosis(sums, "a b.cpp", source)
    assert "at a b.cpp:5" in found and "index 4" in found


@needs("gcc")
def test_the_smallest_failing_test_is_used_and_a_header_is_the_users_too(desk):
    desk.files({"t/1.in": "3 and much more\n", "t/1.out": "x", "t/2.in": "2\n", "t/2.out": "x"})
    desk.write("get.h", "int get(int *v, int i) { return v[i]; }\n")
    source = """
        #include <stdio.h>
        #include <stdlib.h>
        #include "get.h"
        int main(void) {
            int n;
            scanf("%d", &n);
            printf("%d", n == 2 ? get(calloc(n, 4), n) : n << 31);
        }
    """
    found = diagnosis(desk, "my.c", source)
    assert found.startswith("out-of-bounds access on the heap at get.h:1")
    assert found.endswith("(test 2)")


@needs("gcc")
def test_a_plain_wrong_answer_has_no_diagnosis(sums):
    assert diagnosis(sums, "my.c", "int main(void) {}") is None


@needs("gcc")
def test_a_sanitizer_build_that_fails_changes_nothing(sums):
    sums.write("my.c", "#ifdef _GLIBCXX_DEBUG\n#error no\n#endif\nint main(void) {}\n")
    result = sums.judge("run", "my.c", "--tests", "t", "--json")
    assert (result.code, result.solution["verdict"]) == (1, "WA")
    assert "no diagnosis of my.c: the sanitizer build failed" in result.err


@needs("gcc")
@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_an_interrupted_diagnosis_keeps_the_exit_code(sums):
    mark = sums.path / "building"
    script = f"""
        #!/bin/sh
        case "$*" in *-fsanitize*) touch '{mark}'; exec sleep 60;; esac
        exec {shutil.which("gcc")} "$@"
    """
    sums.write("bin/gcc", script).chmod(0o755)
    sums.write("my.c", OVERFLOW)
    env = {"PATH": f"{sums.path / 'bin'}{os.pathsep}{os.environ['PATH']}"}
    judge = sums.start("run", "my.c", "--tests", "t", env=env)
    while not mark.exists() and judge.poll() is None:
        time.sleep(0.02)
    judge.send_signal(signal.SIGINT)
    out, err = judge.communicate()
    assert judge.returncode == 1
    assert b"WA on 1" in out and b"diagnosis was interrupted" in err


def test_python_shows_the_users_line_not_the_librarys(sums):
    found = diagnosis(sums, "my.py", "import json\n\njson.loads('x')\n")
    assert "JSONDecodeError at my.py:3" in found


def test_a_message_cannot_steer_the_terminal(sums):
    assert diagnosis(
        sums, "my.py", r"raise KeyError(type('', (), {'__repr__': lambda _: '\x1b[2J'})())"
    ) == (r"KeyError at my.py:1: \x1b[2J")


def test_an_expected_failure_is_left_alone(desk):
    desk.write("crash.py", "1 / 0\n")
    desk.write(
        "problems.yaml",
        """
        problems:
          p:
            samples: [{input: "1", output: "1"}]
            solutions: {crash.py: RE}
        """,
    )
    result = desk.judge("run", "p", "--json")
    assert (result.code, result.solution["diagnosis"]) == (0, None)


@needs("javac")
def test_java_names_the_file_as_the_user_did(sums):
    source = """
        public class Main {
            public static void main(String[] args) {
                new java.util.ArrayList<Integer>().get(2);
            }
        }
    """
    assert diagnosis(sums, "my.java", source).startswith("IndexOutOfBoundsException at my.java:3")


@needs("rustc")
def test_rust_shows_where_it_panicked(sums):
    source = 'fn main() {\n    "x".parse::<i32>().unwrap();\n}\n'
    assert diagnosis(sums, "my.rs", source).startswith("panic at my.rs:2")
