"""After any edit, a cache that was filled before it gives what a fresh cache gives."""

import os
import shutil
import sys
import threading
from itertools import takewhile
from typing import NamedTuple

import pytest

import judge
from judge.programs import cache

C = '#include <stdio.h>\n%s\nint main() { printf("%%d", N); }'
CPP = '#include <cstdio>\nint n();\nint main() { printf("%d", n()); }'
HERE = "import os, sys\nhere = os.path.dirname(__file__)\n"
JAVA = "public class Ref { public static void main(String[] a) throws Exception { System.out.println(%s); } }"
FUNCTION = HERE + "def generate(rng):\n    %s"


class Edit(NamedTuple):
    """The program prints 1 with the `files`, and 2 once the `edit` is made."""

    tool: str
    program: str
    files: dict
    edit: dict  # None removes a file
    settings: str = ""
    env: dict = {}  # noqa: RUF012
    links: dict = {}  # noqa: RUF012


def data(tool, program, text, **more):
    """A data file whose name does not stand in the program."""
    return Edit(tool, program, {program: text, "n1.txt": "1"}, {"n1.txt": "2"}, **more)


def module(program, text, name, **more):
    return Edit("python3", program, {program: text, name: "N = 1"}, {name: "N = 2"}, **more)


BUILDS = {
    "header, with two sources": Edit("g++", "a.cpp", {"a.cpp": '#include "h.h"\n' + CPP.replace("n());", "N);"), "grader.cpp": "", "h.h": "#define N 1"}, {"h.h": "#define N 2"}, "languages: {cpp: {compile: 'g++ {flags} {source} grader.cpp -o {binary}'}}"),
    "second source": Edit("g++", "a.cpp", {"a.cpp": CPP, "grader.cpp": "int n() { return 1; }"}, {"grader.cpp": "int n() { return 2; }"}, "languages: {cpp: {compile: 'g++ {flags} grader.cpp {source} -o {binary}'}}"),
    "source in flags": Edit("gcc", "a.c", {"a.c": C % "extern int N;", "n.c": "int N = 1;"}, {"n.c": "int N = 2;"}, "languages: {c: {flags: n.c}}"),
    "header that hides another": Edit("gcc", "a.c", {"a.c": C % '#include "h.h"', "lib/h.h": "#define N 1"}, {"h.h": "#define N 2"}, "include: lib"),
    "__has_include": Edit("gcc", "a.c", {"a.c": C % '#if __has_include("h.h")\n#define N 2\n#else\n#define N 1\n#endif'}, {"h.h": ""}),
    "compile script": Edit("gcc", "a.c", {"a.c": C % "", "cc.sh": 'gcc -DN=$(cat n.txt) "$@"', "n.txt": "1"}, {"n.txt": "2"}, "languages: {c: {compile: 'sh cc.sh {source} -o {binary}'}}"),
}  # fmt: skip
ANSWERS = {
    "PYTHONPATH": module("ref.py", "import h\nprint(h.N)", "lib/h.py", env={"PYTHONPATH": "lib"}),
    "sys.path.append": module("ref.py", HERE + "sys.path.append(here + '/lib')\nimport h\nprint(h.N)", "lib/h.py"),
    "parent folder": module("p/ref.py", HERE + "sys.path.append(os.path.dirname(here))\nimport common\nprint(common.N)", "common.py"),
    "two imports on a line": module("ref.py", "import sys; import h\nprint(h.N)", "h.py"),
    "linked program": Edit("python3", "ref.py", {"real/r.py": "import h\nprint(h.N)", "real/h.py": "N = 1"}, {"real/h.py": "N = 2"}, links={"ref.py": "real/r.py"}),
    "module that appears": Edit("python3", "ref.py", {"ref.py": "try: print(__import__('h' + '2').N)\nexcept ImportError: print(1)"}, {"h2.py": "N = 2"}),
    "file that goes": Edit("python3", "ref.py", {"ref.py": HERE + "print(2 - os.path.exists(here + '/' + 'x' * 2))", "xx": ""}, {"xx": None}),
    "listed folder": Edit("python3", "ref.py", {"ref.py": HERE + "print(len(os.listdir(here + '/d')))", "d/a": ""}, {"d/b": ""}),
    "Python data": data("python3", "ref.py", HERE + "print(open(f'{here}/n{1}.txt').read())"),
    "PyPy data": data("pypy3", "ref.pypy", HERE + "print(open(f'{here}/n{1}.txt').read())"),
    "require": Edit("node", "ref.js", {"ref.js": "console.log(require('./h.js'))", "h.js": "module.exports = 1"}, {"h.js": "module.exports = 2"}),
    "shell wrapper": Edit("bash", "ref.sh", {"ref.sh": 'python3 "$(dirname "$0")/real.py"', "real.py": "print(1)"}, {"real.py": "print(2)"}),
    "C data": data("gcc", "ref.c", '#include <stdio.h>\nint main() { putchar(getc(fopen("HOME/n1.txt", "r"))); }'),
    "Java data": data("javac", "Ref.java", JAVA % 'new java.io.FileReader("HOME/n" + 1 + ".txt").read() - 48'),
    "Kotlin data": data("kotlinc", "ref.kt", 'fun main() { println(java.io.File("HOME/n" + 1 + ".txt").readText()) }'),
    "Go data": data("go", "ref.go", 'package main\nimport "os"\nfunc main() { b, _ := os.ReadFile("HOME/n" + "1.txt"); os.Stdout.Write(b) }'),
    "Rust module": Edit("rustc", "ref.rs", {"ref.rs": 'mod h;\nfn main() { print!("{}", h::N); }', "h.rs": "pub const N: i32 = 1;"}, {"h.rs": "pub const N: i32 = 2;"}),
}  # fmt: skip
INPUTS = {
    "function's module": module("gen.py", FUNCTION % "sys.path.append(here + '/lib'); import h; return str(h.N)", "lib/h.py"),
    "function's data": data("python3", "gen.py", FUNCTION % "return open(f'{here}/n{1}.txt').read()"),
    "function's child": data("cat", "gen.py", FUNCTION % "return os.popen(f'cat {here}/n{1}.txt').read()"),
    "script's data": data("python3", "gen.py", HERE + "print(open(f'{here}/n{1}.txt').read())"),
}  # fmt: skip
EDITS = BUILDS | ANSWERS | INPUTS
PORTABLE = [*BUILDS, "Python data", "function's data"]


@pytest.fixture
def observed(desk):
    """Skips where this system cannot observe."""
    probe = "from judge.engine.workers import worker as w; from judge.programs import observation as o; o.allow(); o.begin(w.cache(), w.host()); exit(not o.report().observed)"
    if os.spawnl(os.P_WAIT, sys.executable, sys.executable, "-c", probe):
        pytest.skip("this system has no seccomp notifications")


def lay_out(desk, monkeypatch, name):
    row = EDITS[name]
    if not shutil.which(row.tool):
        pytest.skip(f"{row.tool} is not installed")
    monkeypatch.chdir(desk.path)
    desk.files({file: text.replace("HOME", str(desk.path)) for file, text in row.files.items()})
    for link, target in row.links.items():
        (desk.path / link).symlink_to(target)
    for variable, value in row.env.items():
        monkeypatch.setenv(variable, value)
    generator, reference = (row.program, "echo.sh") if name in INPUTS else ("echo.sh", row.program)
    desk.files({"echo.sh": "cat" if name in INPUTS else "echo 0", "zero.sh": "echo 0"})
    problem = f"{{generator: {generator}, reference: {reference}, plan: 1}}"
    desk.write("problems.yaml", f"{row.settings}\nproblems:\n  p: {problem}")
    return row


def expected():
    """The answer, as a wrong solution is shown it."""
    report = judge.run("p", "zero.sh", diagnose=False, jobs=1)
    return report["solutions"][0]["tests"][0]["message"]


def forget_all_but_tools(root):
    """A fresh cache, without building the judge's own C files again."""
    for entry in root.iterdir():
        if entry.name != "drafts" and not any(entry.glob("*.so")):
            shutil.rmtree(entry)


@pytest.fixture
def own_cache(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.getbasetemp() / "edits"
    monkeypatch.setenv("JUDGE_CACHE_DIR", str(folder))
    return cache.Cache.open(folder).root


def rows():
    for name, row in EDITS.items():
        slow = row.tool in ("pypy3", "javac", "kotlinc", "go", "rustc")
        yield pytest.param(name, "0", marks=[pytest.mark.slow] if slow else [])
    yield from ((name, "1") for name in PORTABLE)


@pytest.mark.parametrize(("name", "portable"), list(rows()))
def test_an_edit_gives_what_a_fresh_cache_gives(desk, monkeypatch, own_cache, name, portable):
    monkeypatch.setenv("JUDGE_PORTABLE", portable)
    row = lay_out(desk, monkeypatch, name)
    assert "'1'" in expected()
    for file, text in row.edit.items():
        if text is None:
            (desk.path / file).unlink()
        else:
            desk.write(file, text)
    after = expected()
    assert "'2'" in after
    if portable == "0" and row.tool not in ("javac", "kotlinc"):  # which take seconds to start
        forget_all_but_tools(own_cache)
        assert expected() == after


def entries(root):
    return {entry.name: entry.stat().st_ino for entry in root.iterdir()}


@pytest.mark.parametrize(
    "name", ["second source", "sys.path.append", "require", "function's module"]
)
def test_nothing_is_made_again_for_an_unrelated_file_or_an_unchanged_save(
    desk, monkeypatch, own_cache, observed, name
):
    row = lay_out(desk, monkeypatch, name)
    expected()
    before = entries(own_cache)
    desk.write("other.py", "print(3)")
    for file in row.files:
        desk.write("new", (desk.path / file).read_bytes()).replace(desk.path / file)
    expected()
    assert entries(own_cache) == before


def test_watch_follows_what_the_reference_was_seen_to_read(desk, monkeypatch, observed):
    lay_out(desk, monkeypatch, "Python data")
    expected()
    process = desk.start("run", "p", "zero.sh", "--watch", "--no-diagnose", text=True)

    def until_it_waits():
        return "".join(takewhile(lambda line: not line.startswith("watching"), process.stdout))

    deadline = threading.Timer(60, process.kill)
    deadline.start()
    try:
        assert "WA" in until_it_waits()
        desk.write("n1.txt", "0")
        text = until_it_waits()
        assert "n1.txt changed" in text and "WA" not in text
    finally:
        deadline.cancel()
        process.terminate()
        process.communicate()


def test_bundled_tests_are_kept_where_nothing_is_observed(desk, monkeypatch, own_cache):
    monkeypatch.setenv("JUDGE_PORTABLE", "1")
    monkeypatch.chdir(desk.path)
    words = ("mastermind", desk.write("zero.sh", "echo 0"))
    judge.run(*words, test=["large-*"], diagnose=False)
    before = entries(own_cache)
    monkeypatch.setattr("judge.engine.jury.test_cache._generated", None)
    assert judge.run(*words, test=["large-*"], diagnose=False)["solutions"][0]["verdict"] == "WA"
    assert entries(own_cache) == before


def test_the_reference_gets_its_arguments(desk, monkeypatch):
    monkeypatch.chdir(desk.path)
    desk.files({"ref.sh": "echo $1", "two.sh": "echo 2$1", "gen.sh": "echo 0"})
    settings = "problems:\n  p: {generator: gen.sh, plan: 1, reference: {path: ref.sh, args: %d}}"
    for argument, verdict in ((2, "AC"), (3, "WA")):
        desk.write("problems.yaml", settings % argument)
        assert judge.run("p", "two.sh", diagnose=False)["solutions"][0]["verdict"] == verdict
        assert judge.run("p", diagnose=False)["solutions"][0]["verdict"] == "AC"
