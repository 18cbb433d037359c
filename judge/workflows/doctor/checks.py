"""`judge doctor`: what this machine can do, found by trying."""

import os
import re
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from judge.engine import verdict
from judge.engine.built_problem import BuiltProblem
from judge.engine.workers import worker
from judge.model.caps import MIB
from judge.model.errors import MissingToolchain
from judge.model.problem import Language, Limits, Problem, Solution, Source, Test
from judge.model.results import Execution
from judge.model.units import show_size
from judge.model.verdict import Verdict
from judge.process import confine, pipes, tree
from judge.programs import languages, toolchain
from judge.programs.executable import Executable
from judge.workflows.context import Context
from judge.workflows.problem.options import Options
from judge.workflows.problem.prepare import prepare

_VERSION_FLAGS = {"java": "-version", "kotlin": "-version", "go": "version"}
_PROTECTIONS = {
    "write": "writing outside the scratch folder",
    "answer": "reading an answer beside the source",
    "metadata": "changing a file's times",
    "ipc": "System V shared memory",
    "signal": "signalling the judge",
    "tcp": "TCP sockets",
}


class Finding(NamedTuple):
    name: str
    ok: bool
    detail: str


class Health(NamedTuple):
    method: str  # launcher or portable
    how: str  # that in words
    toolchains: list[Finding]
    limits: list[Finding]
    protections: list[Finding]


def examine(context: Context, overrides: tuple[Language, ...]) -> Health:
    context.progress("Asking toolchains")
    with ThreadPoolExecutor(4) as threads:
        known = languages.available(overrides).values()
        toolchains = list(threads.map(lambda language: _toolchain(context, language), known))
    context.progress("Trying limits and protections")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        source, answer = folder / "probe.py", folder / "1.ans"
        source.write_bytes(Path(__file__).with_name("probe.py.txt").read_bytes())
        answer.write_text("42\n")
        problem = Problem("doctor", folder, tests=(Test("1", b"", answer),))
        built, (probe,), *_ = prepare(context, problem, [Solution(Source(source))], Options())
        if not isinstance(probe, Executable):
            raise probe
        limits, protections = context.pool.call(_try, built, probe, name, str(answer))
    method = "launcher" if context.machine.setup.launcher else "portable"
    keeper = "C program" if context.machine.setup.launcher else "Python process"
    how = f"a small {keeper} starts and reaps solutions, and psutil watches them"
    if sys.platform == "win32":
        method, how = "job objects", "each run has one, which measures and ends all its processes"
    return Health(method, how, toolchains, limits, protections)


def _toolchain(context: Context, language: Language) -> Finding:
    names = language.tools
    try:
        paths = [toolchain.find(name, language, context.cache) for name in names]
    except MissingToolchain:
        return Finding(language.name, False, f"needs {' and '.join(dict.fromkeys(names))}")
    if not paths:
        return Finding(language.name, True, "needs no tool")
    lines = toolchain.ask([paths[0], _VERSION_FLAGS.get(language.family, "--version")]).splitlines()
    versions = [line for line in lines if re.search(r"\d\.\d", line) and "arning" not in line]
    if not versions and language.family:
        doubt = f"{paths[0]} does not tell its version, so it may be broken"
        return Finding(language.name, False, doubt)
    version = versions[0].removeprefix("info: ")[:60] if versions else ""
    return Finding(language.name, True, f"{version}  {paths[0]}".strip())


def _try(
    built: BuiltProblem, probe: Executable, folder: str, answer: str
) -> tuple[list[Finding], list[Finding]]:
    def run(limits: Limits, *args: str, program: Executable = probe) -> Execution:
        command = program.command(limits.memory, hidden=built.hidden)
        with worker.host().slot(command, limits) as slot:
            return slot.run(args, limits)

    def gets(expected: Verdict, limits: Limits, task: str) -> bool:
        fault = verdict.fault(run(limits, task).usage, limits)
        return fault is not None and fault.verdict == expected

    roomy = Limits(5)
    peak = run(roomy, "touch").usage.memory
    spins, sleeps = gets(Verdict.TLE, Limits(0.1), "spin"), gets(Verdict.ILE, Limits(0.3), "sleep")
    touched = f"touching 64 MiB and exiting at once reads {show_size(peak)}"
    noticed = "a solution that waits for input is noticed before the wall limit"
    limits = [
        Finding("CPU time", spins, "a program that spins is TLE"),
        Finding("idleness", sleeps, "a program that sleeps is ILE"),
        Finding("peak memory", peak >= 64 * MIB, touched),
        Finding("deadlock", _sees_pipe_waits(built.limits), noticed),
    ]
    if sys.platform != "win32":  # where the linker sets it
        stack = run(roomy, "stack").output.strip()
        deep = stack.isdigit() and int(stack) >= roomy.memory
        limits.insert(3, Finding("stack", deep, "it may use the whole memory limit"))
    if sys.platform != "win32" and os.path.exists("/bin/true"):
        floor = run(roomy, program=probe._replace(argv=("/bin/true",))).usage.memory
        detail = f"an empty program reads {show_size(floor)}, and no smaller peak can be seen"
        limits.append(Finding("small peaks", 0 < floor < 4 * MIB, detail))
    execution = run(roomy, "reach", folder, answer)
    allowed = list(_PROTECTIONS) if execution.usage.status else execution.output.decode().split()
    reason = "" if confine.landlock_version() else f"; {confine.ABSENCE}"
    protections = [
        Finding(
            name, key not in allowed, f"not prevented{reason}" if key in allowed else "prevented"
        )
        for key, name in _PROTECTIONS.items()
        if key != "ipc" or sys.platform != "win32"
    ]
    if built.hidden:
        refused = worker.host().unfiltered
        detail = "this system refused it" if refused else "installed"
        protections.append(Finding("the seccomp filter", not refused, detail))
        works = not run(roomy, "scratch").usage.status
        detail = "they work" if works else "they fail unless you pass --no-confine"
        limits.append(Finding("tmpfile, chmod", works, detail))
    orphan = run(roomy, "detach").output.strip()
    ended = orphan.isdigit() and not tree.is_running(int(orphan))
    protections.append(
        Finding("leaving a detached process", ended, "prevented" if ended else "not prevented")
    )
    return limits, protections


def _sees_pipe_waits(limits: Limits) -> bool:
    reader = Executable.of_command(sys.executable, "-S", "-c", "input()")
    stdin, ours = pipes.to_program()
    stdout = pipes.nameless_file()
    try:
        with ours, worker.host().slot(reader.command(limits.memory), limits) as slot:
            child = slot.start((), limits, stdin, stdout)
            for _ in range(100):
                time.sleep(0.02)
                if child.look().piped:
                    return True
            return False
    finally:
        os.close(stdin)
        os.close(stdout)
