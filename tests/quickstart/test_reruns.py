"""An awkward program gives the same in place as in a cold process, or is refused."""

import shutil
from pathlib import Path

import pytest
from support import needs

from judge.model.problem import Limits, Source
from judge.process import scratch
from judge.process.host import Host
from judge.programs import adapters, build, launcher
from judge.programs.cache import Cache, default_folder
from judge.programs.executable import BuildRequest
from judge.quickstart.commands import with_adapter
from judge.quickstart.reruns import Reruns

FOLDER = Path(__file__).with_name("awkward")
LIMITS = Limits(time=20)
FILES = {
    "cpp": "awkward.cpp",
    "rust": "awkward.rs",
    "python": "awkward.py",
    "pypy": "awkward.py",
    "java": "Awkward.java",
}
IN_PYTHON = (
    "globals modules streams buffered exit closes heap recursion environment arguments throws"
)
RESTORED = {
    "cpp": "globals table streams buffered exit closes heap nodes maps recursion rounding environment clock arguments much throws crashes",
    "rust": "globals streams exit heap throws",
    "python": IN_PYTHON,
    "pypy": IN_PYTHON,
    "java": "globals streams buffered exit closes recursion environment arguments throws",
}
USUAL = {"thread": "a thread", "process": "a process", "file": "a file", "signal": "signals"}
REFUSED = {
    "cpp": {**USUAL, "folder": "unusual", "limit": "limits"},
    "rust": {"thread": "a thread", "file": "a file"},
    "python": USUAL,
    "pypy": USUAL,
    "java": {"file": "a file", "process": "java.lang.Runtime", "property": "setProperty"},
}
LANGUAGES = [
    "cpp",
    "python",
    pytest.param("java", marks=[needs("javac"), pytest.mark.slow]),
    pytest.param("rust", marks=[needs("rustc"), pytest.mark.slow]),
    pytest.param("pypy", marks=[needs("pypy3"), pytest.mark.slow]),
]


class OneByOne(Reruns):
    def run(self, args, limits, input):
        return next(iter(super().run([(args, input)], limits)), None)


class Program:
    def __init__(self, host, cache, language):
        code = build.build(BuildRequest(Source(FOLDER / FILES[language], language)), cache, host)
        self.host, self.cold_command = host, code.command(LIMITS.memory)
        self.command = with_adapter(code.runtime, self.cold_command, cache)

    def reruns(self):
        return OneByOne(self.host, self.command)

    def cold(self, args, input):
        with self.host.slot(self.cold_command, LIMITS) as slot:
            return slot.run(args, LIMITS, input)


@pytest.fixture
def program(language):
    cache, root = Cache.open(default_folder()), scratch.new_root()
    if not adapters.native(cache) or not shutil.which("g++"):
        pytest.skip("reruns need Linux on x86-64, and GCC")
    host = Host(root, launcher.setup(cache))
    yield Program(host, cache, language)
    host.close()
    scratch.remove(root)


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_run_starts_afresh(program, language):
    reruns = program.reruns()
    for habit in RESTORED[language].split():
        cold = {}
        for n in (1, 2, 1, 2, 1):
            args, input = [f"word {n}"], f"{habit} {n}\nleft over\n".encode()
            expected = cold[n] = cold.get(n) or program.cold(args, input)
            found = reruns.run(args, LIMITS, input)
            assert found, (habit, reruns.refusal)
            assert (habit, n, found.usage.status) == (habit, n, expected.usage.status)
            assert found.output == expected.output, (habit, n)


@pytest.mark.parametrize("language", LANGUAGES)
def test_what_cannot_be_undone_is_refused_for_good(program, language):
    for habit, reason in REFUSED[language].items():
        reruns = program.reruns()
        assert reruns.run(["x"], LIMITS, b"globals 1\n")
        assert reruns.run(["x"], LIMITS, f"{habit} 1\n".encode()) is None
        assert reason in reruns.refusal
        assert reruns.run(["x"], LIMITS, b"globals 1\n") is None


@pytest.mark.parametrize("language", LANGUAGES[:3])
def test_it_is_stopped_on_time_and_then_goes_on(program):
    reruns = program.reruns()
    assert reruns.run([], Limits(time=0.1), b"spins 1\n").usage.stopped == "time"
    assert reruns.run([], LIMITS, b"spins 0\n").usage[3:5] == (0, None)


@pytest.mark.parametrize("language", ["cpp"])
def test_the_other_limits(program):
    reruns = program.reruns()
    assert reruns.run([], LIMITS, b"hoards 1\n").usage.stopped == "memory"
    assert reruns.run([], Limits(time=0.1), b"sleeps 1\n").usage.stopped == "idle"
    assert reruns.run([], LIMITS._replace(output=1000), b"much 1\n").usage.status


@pytest.mark.parametrize("language", ["cpp", "python"])
def test_it_is_one_process(program):
    reruns = program.reruns()
    reruns.run(["x"], LIMITS, b"globals 0\n")
    first = reruns._resident
    for n in range(300):
        reruns.run(["x"], LIMITS, b"globals %d\n" % n)
    assert reruns._resident is first


@pytest.mark.parametrize("language", LANGUAGES[:3])
def test_runs_that_are_asked_for_at_once_end_at_one_that_is_stopped(program):
    inputs = [b"globals 1\n", b"globals 2\n", b"spins 1\n", b"globals 3\n"]
    reruns, executions = Reruns(program.host, program.command), []
    while len(executions) < len(inputs):
        calls = [(["x"], input) for input in inputs[len(executions) :]]
        executions += reruns.run(calls, Limits(time=1))
    assert [one.usage.stopped for one in executions] == [None, None, "time", None]
    for at in (0, 1, 3):
        assert executions[at].output == program.cold(["x"], inputs[at]).output


@pytest.mark.parametrize("language", ["cpp"])
@pytest.mark.parametrize("seed", ["new char", "malloc(1000)", "getpid()"])
def test_a_seed_from_an_address_or_the_process_varies(program, desk, seed):
    headers = "#include <cstdio>\n#include <cstdlib>\n#include <unistd.h>\n"
    path = desk.write("a.cpp", headers + f'int main() {{ printf("%ld", (long) {seed}); }}')
    cache = Cache.open(default_folder())
    code = build.build(BuildRequest(Source(path)), cache, program.host)
    reruns = OneByOne(program.host, with_adapter(code.runtime, code.command(LIMITS.memory), cache))
    assert len({reruns.run([], LIMITS, b"").output for _ in range(200)}) == 200
