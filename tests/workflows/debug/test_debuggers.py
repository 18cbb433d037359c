"""`judge debug`, with the debugger's commands on a pipe in place of a terminal."""

import os
import shutil
import subprocess

import pytest
from support import ROOT, needs

from judge.model import shell
from judge.model.errors import ConfigError
from judge.workflows.debug.debuggers import open_session
from judge.workflows.problem.options import Options
from judge.workflows.problem.target import resolve

ODD = 'it\'s "$(touch x)" `y`; \x1b\n é'
TESTS = {"1.in": "1", "1.out": "1", "2.in": "42", "2.out": "0"}


def session(context, *words, test=None):
    return open_session(context, resolve(context, words, Options()), Options(), test)


def pasted(command, typed):
    done = subprocess.run(
        ["bash", "-c", command], input=typed, capture_output=True, text=True, timeout=120
    )
    return done.stdout + done.stderr


@needs("gcc")
@needs("gdb")
def test_gdb_runs_to_the_crash_in_the_solutions_own_frame(desk, monkeypatch, context):
    folder = ODD.replace("\n", "")
    desk.files({f"{folder}/{name}": text for name, text in TESTS.items()})
    desk.write(
        f"{folder}/a.c",
        '#include <stdio.h>\n#include <stdlib.h>\nint main() { int n; scanf("%d", &n); if (n > 1) abort(); puts("1"); }',
    )
    monkeypatch.setenv("JUDGE_CACHE_DIR", str(desk.path / folder / "cache"))
    printed = desk.judge("debug", f"{folder}/a.c", "--print")
    assert "$1 = 42" in pasted(printed.out, "print n\n"), printed
    assert not list(desk.path.rglob("x"))


def test_pdb_keeps_its_commands_apart_from_the_input(desk, context):
    desk.files({f"{ODD}/{name}": text for name, text in TESTS.items()})
    desk.write(f"{ODD}/a.py", "n = int(open(0).read())\nassert n == 1\nprint(n)")
    crashed = session(context, f"{ODD}/a.py")
    assert (crashed.debugger, crashed.failing.test.name) == ("pdb", "2")
    assert "(Pdb) 43" in pasted(shell.command(*crashed.argv), "p n + 1\n")
    picked = session(context, f"{ODD}/a.py", test="1")
    assert "(Pdb) 2" in pasted(shell.command(*picked.argv), "next\np n + 1\n")


def test_the_newest_saved_failure_that_still_fails_comes_first(desk, context):
    desk.files({**TESTS, "a.py": "print(1)"})
    for age, (name, answer) in enumerate({"mended": "1", "new": "2", "old": "3"}.items()):
        desk.write(f"failures/a/{name}.ans", answer)
        os.utime(desk.write(f"failures/a/{name}.in", name), (1000 - age, 1000 - age))
    assert session(context, "a.py").input.read_text() == "new\n"


def test_an_interactor_is_replayed(desk, context):
    found = session(
        context, "sixdraft", str(ROOT / "solutions/sixdraft/residues.py"), test="sample-1"
    )
    count, heroes = found.input.read_text().splitlines()
    assert count == "5" and len(heroes.split()) == 5


def test_what_cannot_be_debugged(desk, context, monkeypatch):
    desk.files({"1.in": "1", "1.out": "1", "a.py": "print(1)", "a.java": "", "a.cpp": ""})
    with pytest.raises(ConfigError, match="fails none of its 1 test"):
        session(context, "a.py")
    with pytest.raises(ConfigError, match=r"a\.java is Java, and only C, C\+\+ and Python"):
        session(context, "a.java")
    monkeypatch.setattr(shutil, "which", lambda name: name == "sh")
    with pytest.raises(ConfigError, match="needs gdb or lldb"):
        session(context, "a.cpp")
