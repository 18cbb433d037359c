"""`judge new`, `doctor`, shell completion and `--watch`."""

import subprocess
import threading
from itertools import takewhile

import pytest

from judge.process.confine import landlock_version


@pytest.mark.parametrize("options", [[], ["--checker"], ["--interactive"], ["--run-twice"]])
def test_a_new_problem_runs_as_it_stands(desk, options):
    assert desk.judge("new", "1000", "-t", "3s", *options).code == 0
    result = desk.judge("run", "1000", "--test", "random-0*", "--json")
    assert (result.code, result.solution["verdict"], result.json["time_limit_ms"]) == (
        0,
        "AC",
        3000,
    )


def test_a_bundled_problem_is_copied(desk):
    assert desk.judge("new", "mine", "--from", "astral").code == 0
    result = desk.judge("run", "mine", "mine/segments.py", "--test", "tiny-*", "--json")
    assert result.solution["verdict"] == "AC"
    assert "mine/brute.py: {verdict: TLE, score: 38}" in (desk.path / "problems.yaml").read_text()


@pytest.mark.parametrize("name", ["../up", "a/b", "a: b", "taken"])
def test_bad_names_change_nothing(desk, name):
    desk.write("problems.yaml", "problems:\n  taken: {}\n")
    assert desk.judge("new", name).code == 2
    assert [path.name for path in desk.path.iterdir()] == ["problems.yaml"]


def test_several_at_once_lose_none(desk):
    processes = [desk.start("new", name) for name in "abcd"]
    assert [process.wait(60) for process in processes] == [0] * 4
    assert {p["name"] for p in desk.judge("list", "--json").json["problems"]} >= set("abcd")


@pytest.mark.skipif(landlock_version() < 6, reason="this kernel lacks some protections")
def test_doctor_reports_what_it_finds(desk):
    desk.write("problems.yaml", "languages:\n  kotlin: {compile: no-such-compiler}\n")
    report = desk.judge("doctor", "--json", env={"JUDGE_PORTABLE": "1"}).json
    found = {f["name"]: f for part in ("toolchains", "limits", "protections") for f in report[part]}
    assert report["method"] == "portable"
    assert found["python"]["detail"].startswith("Python 3.")
    assert not found["kotlin"]["ok"]
    assert all(found[name]["ok"] for name in ("CPU time", "idleness", "peak memory"))
    assert all(finding["ok"] for finding in report["protections"])


def test_without_landlock_it_says_so_once_and_goes_on(desk):
    desk.write(
        "site/sitecustomize.py",
        """
        import os
        if "PYTHONHASHSEED" not in os.environ:
            from judge.process import confine
            confine.landlock_version = lambda: 0
        """,
    )
    desk.files(
        {
            "a.py": "print(1)",
            "1.in": "",
            "1.out": "1",
            "problems.yaml": "languages: {kotlin: {compile: none}}",
        }
    )
    desk.env |= {
        "PYTHONPATH": str(desk.path / "site"),
        "JUDGE_CACHE_DIR": str(desk.path / "cache"),
        "JUDGE_PORTABLE": "1",
    }
    results = [desk.judge("run", "a.py") for _ in range(2)]
    assert [(result.code, "no Landlock" in result.err) for result in results] == [
        (0, True),
        (0, False),
    ]
    protections = desk.judge("doctor", "--json").json["protections"]
    assert [finding["name"] for finding in protections if finding["ok"]] == [
        "leaving a detached process"
    ]


def test_completion_includes_problem_names(desk):
    desk.write("problems.yaml", "problems:\n  assorted: {}\n")
    env = {"_JUDGE_COMPLETE": "bash_complete", "COMP_WORDS": "judge run as", "COMP_CWORD": "2"}
    assert desk.judge(env=env).out.split() == ["plain,assorted", "plain,astral"]


def test_watch_reruns_on_save_with_the_last_failure_first(desk):
    desk.files(
        {
            "1.in": "1",
            "1.out": "1",
            "2.in": "2",
            "2.out": "2",
            "a.py": "import h\nprint(h.f(input()))",
        }
    )
    desk.write("h.py", "f = len")
    process = desk.start(
        "run", "a.py", "--watch", "--no-diagnose", stderr=subprocess.STDOUT, text=True
    )

    def until_it_waits():
        return "".join(takewhile(lambda line: not line.startswith("watching"), process.stdout))

    deadline = threading.Timer(60, process.kill)
    deadline.start()
    try:
        assert "WA on 2" in until_it_waits()
        desk.write("h.new", "f = int").replace(desk.path / "h.py")
        text = until_it_waits()
        assert "h.py changed" in text
        assert "2, which failed last time: AC" in text
        desk.files({"notes.txt": "", "3.out": "4", "new": "3"})
        (desk.path / "new").replace(desk.path / "3.in")
        text = until_it_waits()
        assert "3.in changed" in text and "WA on 3" in text
    finally:
        deadline.cancel()
        process.terminate()
    assert process.wait(30) == 130
