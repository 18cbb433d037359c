"""Stand-ins on Linux for what other systems and smaller machines are documented to do."""

import errno
import itertools
import os
import resource
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from support import JUDGE, needs

import judge
from judge.process import confine, keeper, keepers, tree
from judge.process.measures import Stillness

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


@pytest.mark.parametrize("error", [psutil.AccessDenied(), OSError(errno.EINVAL, "no such call")])
def test_macos_has_no_proc_and_refuses_full_memory_info(judged, monkeypatch, error):
    def refuse(self):
        raise error

    monkeypatch.setattr(psutil.Process, "memory_full_info", refuse)
    monkeypatch.setattr(tree, "_HAS_CHILDREN_FILE", False)
    monkeypatch.setattr(tree, "_HAS_THREAD_STATES", False)
    two = "import os, time\nchild = os.fork()\nkept = b'x' * (40 << 20)\ntime.sleep({})\nif child: print(3)"
    assert judged(two.format(0.3))["verdict"] == "AC"
    assert judged(two.format(60), memory_limit="70MiB")["verdict"] == "MLE"


def test_macos_gives_peak_memory_in_bytes(monkeypatch):
    usage = SimpleNamespace(ru_utime=0, ru_stime=0, ru_maxrss=5 << 20)

    def wait4(pid, _):
        if pid < 0:
            raise ChildProcessError
        return pid, 0, usage

    sent = []
    own = SimpleNamespace(libc=True, events=SimpleNamespace(poll=list))
    own.socket = SimpleNamespace(sendall=sent.append)
    monkeypatch.setattr(keeper, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(os, "wait4", wait4)
    keeper.Keeper.report(own, 1, 0, 0.0)
    assert keeper.REPORT.unpack(sent[0])[-1] == 5 << 10


@pytest.mark.parametrize(("idle_step", "idle_looks"), [(1, 100), (0, 10)])
def test_waiting_for_a_core_is_hardly_idling(idle_step, idle_looks):
    stillness = Stillness(itertools.count(0, idle_step).__next__)
    assert stillness.activity(1.0).running
    assert sum(not stillness.activity(1.0).running for _ in range(100)) == idle_looks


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
