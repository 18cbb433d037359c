import subprocess
import sys

import pytest

from judge.formats.yaml import location
from judge.model.errors import ConfigError
from judge.programs import languages
from judge.workflows.listen.templates import template
from judge.workflows.problem.options import Options
from judge.workflows.problem.target import resolve

MINE = "include: lib\nlanguages:\n  cpp: {flags: -DMINE, time_factor: 2}\n  c: {flags: -DC}\n"


@pytest.mark.parametrize("words", [["x.cpp"], ["astral", "x.cpp"], ["p", "x.cpp"]])
def test_they_apply_everywhere_and_a_workspace_wins_key_by_key(desk, context, words):
    desk.files({"me/settings.yaml": MINE, "me/lib/h": "", "own/h": "", "x.cpp": ""})

    def build_settings():
        problem = resolve(context, words, Options()).problem
        known = languages.available(problem.languages)
        include = [path.name for path in problem.include]
        return known["cpp"].flags, known["cpp"].time_factor, known["c"].flags, include

    if words[0] != "p":
        assert build_settings() == (("-DMINE",), 2, ("-DC",), ["lib"])
    desk.write("problems.yaml", "include: own\nlanguages: {cpp: {flags: []}}\nproblems: {p: {}}")
    assert build_settings() == ((), 2, ("-DC",), ["own", "lib"])


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("templat: a.cpp", "did you mean 'template'"),
        ("problems: {}", "unknown key 'problems'"),
        ("language: pyton", "did you mean 'python'"),
        ("include: nowhere", "does not exist"),
        ("languages: {cpp: {flag: -g}}", "did you mean 'flags'"),
        ("template: gone.cpp", "cannot read me/gone.cpp"),
    ],
)
def test_errors_name_the_file_and_line(desk, context, line, error):
    desk.write("me/settings.yaml", f"# mine\r\n{line}\r\n".encode("utf-16"))
    with pytest.raises(ConfigError, match=f"^me/settings.yaml:2: .*{error}"):
        template(None, ())


def test_templates(desk, context):
    assert template(None, ()).suffix == ".cpp"
    desk.files({"me/settings.yaml": "template: [t.py, t.cc]", "me/t.py": "py", "me/t.cc": "cc"})
    assert template(None, ()) == (".py", b"py")
    assert template("pypy", ()) == (".py", b"#!/usr/bin/env pypy3\npy")
    assert template("rust", ()) == (".rs", b"fn main() {\n\n}\n")
    desk.write("me/settings.yaml", "template: [t.py, t.cc]\nlanguage: cpp")
    assert template(None, ()) == (".cc", b"cc")


def test_where_the_file_is(monkeypatch):
    monkeypatch.delenv("JUDGE_SETTINGS")
    monkeypatch.setenv("XDG_CONFIG_HOME", "/config")
    assert location.settings_file() == "/config/judge/settings.yaml"


def test_without_the_file_nothing_is_imported(desk):
    code = "import sys, judge.workflows.problem.target as t; t.user_defaults(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"yaml", "platformdirs", "judge.formats.yaml.settings"}.intersection(loaded)
