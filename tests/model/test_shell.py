"""Windows's command lines. test_wine.py gives them to cmd itself."""

from types import SimpleNamespace

import pytest

from judge.model import shell
from judge.model.outcome import Retyping


@pytest.fixture(autouse=True)
def windows(monkeypatch):
    monkeypatch.setattr(shell, "sys", SimpleNamespace(platform="win32"))


@pytest.mark.parametrize(
    ("word", "line"),
    [
        (r"C:\задача\a.cpp", r"judge C:\задача\a.cpp"),
        ("1 <= n & m; k", 'judge "1 <= n & m; k"'),
        ("-Da.b", 'judge "-Da.b"'),
        ("a,b", 'judge "a,b"'),
        ("$n", 'judge --% "$n"'),
        ('say "x"', 'judge --% "say ""x"""'),
        ("a %PATH%", 'judge --% "a "%"PATH"%'),
        ("a b\\", r'judge --% "a b\\"'),
        ("", 'judge --% ""'),
    ],
)
def test_a_word_is_quoted_for_both_shells(word, line):
    assert shell.command("judge", word) == line


def test_a_program_with_a_space():
    assert shell.command(r"C:\My Python\py.exe", "-m") == r'cmd /c call "C:\My Python\py.exe" -m'


def test_a_remedy_means_the_same_once_cmd_has_passed_it_on():
    remedy = Retyping(("run", "$.py")).with_option("-t 5s", "or the real limit")
    assert remedy == 'judge --% run "$.py" -t 5s  # or the real limit'
    assert shell.as_meant(remedy.replace('"', "").split()[1:]) == ["run", "$.py", "-t", "5s"]


def test_backslashes_belong_to_paths():
    assert shell.split(r'-I C:\lib -I "D:\my lib"') == ["-I", r"C:\lib", "-I", r"D:\my lib"]
