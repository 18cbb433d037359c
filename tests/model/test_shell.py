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
        ("$n", 'judge "{U+0024}n"'),
        ('"%', 'judge "{U+0022}{U+0025}"'),
        ("a b\\", 'judge "a b{U+005C}"'),
        ("", 'judge "{U+0000}"'),
        ("#", 'judge "{U+0023}"'),
        ("{U+0041}", 'judge "{U+007B}U+0041}"'),
    ],
)
def test_a_word_is_quoted_for_both_shells(word, line):
    assert shell.command("judge", word) == line
    assert shell.as_meant([line.removeprefix("judge ").strip('"')]) == [word]


def test_a_program_with_a_space():
    assert shell.command(r"C:\My Python\py.exe", "-m") == r'cmd /c call "C:\My Python\py.exe" -m'


def test_a_remedy_means_the_same_once_cmd_has_passed_it_on():
    remedy = Retyping(("run", "$.py")).with_option("-t 5s", "or the real limit")
    assert remedy == 'judge run "{U+0024}.py" -t 5s  # or the real limit'
    assert shell.as_meant(remedy.replace('"', "").split()[1:]) == ["run", "$.py", "-t", "5s"]


def test_backslashes_belong_to_paths():
    assert shell.split(r'-I C:\lib -I "D:\my lib"') == ["-I", r"C:\lib", "-I", r"D:\my lib"]


def test_wildcards_are_expanded(desk):
    paths = [str(desk.write(name)) for name in ("[1]/a.py", "[1]/b.py")]
    assert shell.as_meant([f"{desk.path}/[1]/*.py", "n * m"]) == [*paths, "n * m"]
