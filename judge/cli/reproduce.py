"""Command lines that the user can paste to see a result again."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from judge.model.files import shown
from judge.model.outcome import Retyping
from judge.model.problem import Comparison, Problem
from judge.model.text import printable
from judge.report.terminal import Reproduce
from judge.workflows.problem.options import Options
from judge.workflows.problem.target import Target


def on_one_test(words: tuple[str, ...], target: Target, options: Options) -> Reproduce:
    listed = () if target.solutions else target.problem.solutions
    paths = {solution.name: shown(solution.source.path) for solution in listed}
    problem = words[:1] if target.named else ()

    def command(solution: str, test: str) -> str:
        path = paths.get(solution, solution)
        # It was the first solution's name that chose the problem.
        chooser = words[:1] if target.inferred_from and path != words[0] else ()
        typed = map(as_argument, (*chooser, path))
        return retyped(["judge", "run", *problem, *typed, "--test", test], options)

    return command


def retyping(typed: list[str], words: Sequence[str], options: Options) -> Retyping:
    """`typed` is the whole command line, and `words` its problem and solutions."""
    naming = Options(
        config=options.config,
        input=options.input,
        constraints=options.constraints,
        statement=options.statement,
    )
    target = retyped(list(map(as_argument, words)), naming)
    return Retyping(retyped(["judge", *typed], Options()), target)


def as_argument(path: str) -> str:
    return os.path.join(".", path) if path.startswith("-") else path


def for_saved_input(options: Options, target: Target) -> Options:
    """Without the options that only say where inputs come from."""
    if not options.checker and not options.interactor:  # which may ask for values by name
        options = options._replace(input=None, constraints=None)
    if options.statement == Path("-"):
        options = _spelled_out(options, target.problem)
    return options._replace(seed=None, generator=None, tests=None, filter=None)


def _spelled_out(options: Options, problem: Problem) -> Options:
    """With what the statement gave as options, since standard input cannot be read again."""
    if problem.description and (options.checker or options.interactor):
        lines = (
            line for part in problem.description.constraints for line in part.text.splitlines()
        )
        layout = problem.description.input.text.strip().replace("\n", "\\n")
        options = options._replace(input=layout, constraints="\n".join(lines))
    checker = options.checker
    if not checker and problem.checkers and isinstance(built_in := problem.checkers[0], Comparison):
        checker = ":".join([built_in.name, *built_in.args]) if built_in.name != "icpc" else "icpc"
    limits = problem.limits
    return options._replace(
        statement=None, checker=checker, time_limit=limits.time, memory_limit=limits.memory
    )


def retyped(words: list[str], options: Options) -> str:
    """A command line with these words, and the options that are set."""
    for name, value in options._asdict().items():
        flag = f"--{name.replace('_', '-')}"
        if value == options._field_defaults[name]:
            continue
        if isinstance(value, bool):
            words.append(flag if value else f"--no-{name}")
        elif name == "batch_size":
            words += ["-n", str(value)]
        elif name == "time_limit":
            words += ["-t", f"{value:g}s"]
        elif name == "memory_limit":
            words += ["-m", f"{value >> 10}KiB" if value % (1 << 20) else f"{value >> 20}MiB"]
        else:
            words += [flag, str(value).replace("\n", "; ")]
    if sys.platform == "win32":
        import subprocess

        return subprocess.list2cmdline(words)
    import shlex

    return shlex.join(words)


def pasteable(words: list[str]) -> str:
    """For a POSIX shell. A word that a terminal could not show is spelled in escapes."""
    import shlex

    def quoted(word: str) -> str:
        if printable(word) == word and not {"\n", "\t"} & set(word):
            return shlex.quote(word)
        return "$'" + "".join(f"\\x{byte:02x}" for byte in os.fsencode(word)) + "'"

    return " ".join(map(quoted, words))
