"""Stand-ins on Linux for what other systems and smaller machines are documented to do."""

import errno
import os
import resource
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from support import JUDGE, needs

import judge
from judge.process import confine, keepers

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Linux only")

THREADS = "import threading\nthreading.Thread(target=print, args=(3,)).start()\n"


def test_macos_refuses_every_stack_limit(desk, judged, monkeypatch):
    def setrlimit(kind, limits, real=resource.setrlimit):
        if kind == resource.RLIMIT_STACK:
            raise ValueError("current limit exceeds maximum limit")
        real(kind, limits)

    monkeypatch.setattr(resource, "setrlimit", setrlimit)
    desk.files({"a.py": "print(3)", "brute.py": "print(3)", "gen.py": "print(1, 2)"})
    assert judge.stress("a.py", count=2)["failure"] is None


def test_wsl_1_has_no_memfd(judged, monkeypatch):
    def memfd_create(name):
        raise OSError(errno.ENOSYS, "Function not implemented")

    monkeypatch.setattr(os, "memfd_create", memfd_create)
    assert judged("print(sum(map(int, input().split())))")["verdict"] == "AC"


@pytest.mark.skipif(not confine.landlock_version(), reason="this kernel has no Landlock")
@pytest.mark.parametrize(("kind", "held"), [("9p", True), ("ext4", False)])
def test_wsl_2_keeps_a_rule_only_while_its_path_is_open(desk, monkeypatch, request, kind, held):
    device = desk.path.stat().st_dev
    line = f"71 60 {os.major(device)}:{os.minor(device)} / /mnt/c rw - {kind} drvfs rw\n"
    monkeypatch.setattr(confine, "_MOUNTS", desk.write("mountinfo", line))
    confine._remote_devices.cache_clear()
    request.addfinalizer(confine._remote_devices.cache_clear)
    paths = {str(desk.write("a.py")), str(desk.write("scratch/.keep").parent)}

    def open_paths():
        return paths & {os.path.realpath(fd) for fd in Path("/proc/self/fd").iterdir()}

    rules = confine.Ruleset([str(desk.path / "a.py")], str(desk.path / "scratch"))
    assert open_paths() == (paths if held else set())
    rules.close()
    assert not open_paths()


def test_threads_under_a_limit_beyond_the_machines_memory(judged):
    limit = 2 * (psutil.virtual_memory().total + psutil.swap_memory().total) >> 20
    assert judged(THREADS, memory_limit=f"{limit}MiB")["verdict"] == "AC"


def test_a_problems_programs_on_a_small_laptop(desk, judged, monkeypatch):
    monkeypatch.setattr(keepers, "_machine_memory", lambda: 4 << 30)
    stack = "import resource\nassert resource.getrlimit(resource.RLIMIT_STACK)[0] < 4 << 30\n"
    desk.files({"a.py": "print(3)", "brute.py": stack + THREADS, "gen.py": stack + THREADS})
    assert judge.stress("a.py", count=1)["answers_checked"] == 1


@needs("gcc")
@needs("unshare")
@pytest.mark.parametrize(
    ("folders", "effect", "code"),
    [("cache", "nothing is kept", 0), ("cache temp", "compiled programs cannot run", 2)],
)
def test_a_cache_on_a_noexec_mount(desk, folders, effect, code):
    if subprocess.run(["unshare", "-rm", "true"]).returncode:
        pytest.skip("this system allows no mount namespace")
    desk.files(
        {"1.in": "", "1.out": "", "a.c": "int main() {}", "cache/.keep": "", "temp/.keep": ""}
    )
    env = {"JUDGE_CACHE_DIR": f"{desk.path}/cache", "TMPDIR": f"{desk.path}/temp"}
    script = f'for f in {folders}; do mount -t tmpfs -o noexec none $f; done; exec "$@"'
    done = subprocess.run(
        ["unshare", "-rm", "sh", "-c", script, "sh", *JUDGE, "run", "a.c"],
        cwd=desk.path,
        env={**os.environ, **env, "JUDGE_PORTABLE": "1"},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert f"noexec mount, so {effect}; set JUDGE_CACHE_DIR" in done.stderr
    assert done.returncode == code, done
