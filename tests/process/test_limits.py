"""The verdicts of misbehaving programs, on each way of starting a process."""

import os
import subprocess
import sys
import uuid

import psutil
import pytest
from process.rogues import PROGRAMS, PYTHON, C
from support import Desk, needs

import judge
from judge.workflows.stress import confirm, minimize

pytestmark = [needs("gcc"), pytest.mark.skipif(sys.platform != "linux", reason="Linux only")]

PATHS = {"launcher": {}, "portable": {"JUDGE_PORTABLE": "1"}}
on_both_paths = pytest.mark.parametrize("path", PATHS)


def limits(name):
    """Time is short only where it is what the program fails by."""
    seconds = 0.2 if PROGRAMS[name][0] in ("TLE", "ILE") else 3
    return {"time_limit": seconds, "memory_limit": "128MiB"}


@pytest.fixture(scope="module")
def rogues(tmp_path_factory):
    """Shared by all workers, so that each program is built once."""
    base = tmp_path_factory.getbasetemp()
    desk = Desk((base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "rogues")
    texts = {name: text for name, (_, text) in PROGRAMS.items()}
    texts |= {"1.in": "1 2\n", "1.out": "3\n", "right.c": C % ""}
    texts["gen.py"] = "def generate(rng):\n    return '1 2'\n"
    for name, text in texts.items():
        if not (desk.path / name).exists():
            desk.write(f"{name}.{os.getpid()}", text.encode()).replace(desk.path / name)
    return desk.path


@pytest.fixture
def use(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    return lambda path: [monkeypatch.setenv(*item) for item in PATHS[path].items()]


@on_both_paths
@pytest.mark.parametrize("name", PROGRAMS)
def test_verdict_in_run(rogues, use, path, name):
    use(path)
    (solution,) = judge.run(rogues / name, diagnose=False, **limits(name))["solutions"]
    assert solution["verdict"] == PROGRAMS[name][0], solution
    (test,) = solution["tests"]
    if name.startswith("near_miss"):
        assert 227 < test["cpu_ms"] < 400
    if name.startswith("ignores_signals"):
        assert test["cpu_ms"] < 3000
    if name.startswith("detached_child"):
        assert test["wall_ms"] < 10_000


@pytest.mark.parametrize("name", [name for name in PROGRAMS if name.endswith(".py")])
def test_verdict_in_a_warm_fork(rogues, use, name, monkeypatch):
    # What the loop itself saw, not what a cold process then confirms.
    monkeypatch.setattr(minimize.Minimizer, "shrink", lambda *_: None)
    monkeypatch.setattr(confirm.Confirmer, "_runs", lambda self, built, found, text: [found])
    result = judge.stress(
        rogues / name, reference=rogues / "right.c", count=1, diagnose=False, **limits(name)
    )
    assert (result["failure"] or {"verdict": "AC"})["verdict"] == PROGRAMS[name][0], result


@on_both_paths
@pytest.mark.parametrize("name", ["too_much_memory.c", "segfault.c", "prints_on.c", "near_miss.py"])
def test_verdict_in_stress(rogues, use, path, name):
    use(path)
    result = judge.stress(
        rogues / name, reference=rogues / "right.c", count=2, diagnose=False, **limits(name)
    )
    assert result["failure"]["verdict"] == PROGRAMS[name][0]


@pytest.mark.parametrize(("path", "most_kib"), [("launcher", 4096), ("portable", 12_000)])
def test_the_judges_own_memory_is_not_counted(rogues, use, path, most_kib):
    use(path)
    held = b"x" * (400 << 20)
    (test,) = judge.run(rogues / "plain.c")["solutions"][0]["tests"]
    assert 0 < test["memory_kib"] < most_kib < len(held)
    assert 0 < test["cpu_ms"] < 100


@on_both_paths
def test_a_brief_peak_is_seen(desk, path):
    desk.files({"a.c": (C % "touch(50);").encode(), "1.in": "1 2\n", "1.out": "3\n"})
    (test,) = desk.judge("run", "a.c", "--json", env=PATHS[path]).solution["tests"]
    assert 49 * 1024 < test["memory_kib"] < 56 * 1024


@on_both_paths
def test_a_detached_grandchild_is_gone(desk, path):
    mark = uuid.uuid4().hex
    start = f"import subprocess\nsubprocess.Popen([sys.executable, '-c', 'import time; time.sleep(20)', '{mark}'], start_new_session=True)"
    desk.files({"a.py": (PYTHON % start).encode(), "1.in": "1 2\n", "1.out": "3\n"})
    assert desk.judge("run", "a.py", env=PATHS[path]).code == 0
    assert not [p for p in psutil.process_iter(["cmdline"]) if mark in (p.info["cmdline"] or ())]


def test_waiting_for_a_core_is_neither_tle_nor_ile(desk):
    desk.files({"a.c": (C % "burn(0.15);").encode(), "1.in": "1 2\n", "1.out": "3\n"})
    assert desk.judge("run", "a.c").code == 0
    core = {max(os.sched_getaffinity(0))}
    spin = "import time\nend = time.time() + 30\nwhile time.time() < end: pass"
    hogs = [subprocess.Popen([sys.executable, "-S", "-c", spin]) for _ in range(2)]
    try:
        for hog in hogs:
            os.sched_setaffinity(hog.pid, core)
        # The solution's own session would get a fair share; the lowest priority within it does not.
        slow = f"cpu_set_t s; CPU_ZERO(&s); CPU_SET({max(core)}, &s); sched_setaffinity(0, sizeof s, &s); nice(10); burn(0.15);"
        desk.write("a.c", (C % slow).encode())
        result = desk.judge("run", "a.c", "-t", "250ms", "--json")
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()
    (test,) = result.solution["tests"]
    assert test["verdict"] == "AC"
    assert test["wall_ms"] > 1.5 * test["cpu_ms"]


def test_endings_are_named_in_words(rogues, use):
    names = ["segfault.c", "exit_code.c", "too_many_processes.c"]
    solutions = judge.run(*(rogues / name for name in names), diagnose=False)["solutions"]
    assert [solution["tests"][0]["message"] for solution in solutions] == [
        "segmentation fault (SIGSEGV)",
        "exit code 3",
        "started more than 256 processes",
    ]
