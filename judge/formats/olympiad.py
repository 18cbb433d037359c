"""What the tasks of CMS and TPS have in common."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Literal

from judge.formats.icpc.read.settings import Settings
from judge.model import caps
from judge.model.problem import (
    ACCEPTED,
    Batch,
    Comparison,
    Expectation,
    Limits,
    Problem,
    Source,
    Subtask,
    Test,
)
from judge.model.verdict import Verdict
from judge.programs import languages

AC, WA = frozenset({Verdict.AC}), frozenset({Verdict.WA})
CRASHES = frozenset({Verdict.RE, Verdict.MLE, Verdict.OLE})  # CMS cannot always tell them apart
Label = frozenset[Verdict] | Literal["partial"]
_HEADERS = (".h", ".hpp")
_MOST_PROCESSES = 16


def problem(name: str, folder: Path, time: float, memory: float, checker: Source | None) -> Problem:
    """With the rules of CMS, which compares the tokens of each line."""
    return Problem(
        name,
        folder,
        limits=Limits(time, int(memory), caps.TEST_BYTES // 4),
        checkers=(checker or Comparison("lines"),),
        program_time=60.0,
        macros=("EVAL",),
    )


def with_tests(task: Problem, tests: Sequence[Test | Batch]) -> Problem:
    stored, plan = [], []
    for position, test in enumerate(tests):
        if isinstance(test, Test):
            stored.append(test._replace(position=position))
        elif test.like:
            plan.append(test._replace(like=test.like._replace(position=position)))
    return task._replace(tests=tuple(stored), plan=tuple(plan))


def with_graders(task: Problem, files: Iterable[Path], stem: str, module: str) -> Problem:
    """Of the `files`, those named `stem` are the main programs. Headers go with C and C++."""
    files, found = sorted(files), {}
    headers = tuple(path for path in files if path.suffix in _HEADERS)
    for path in files:
        if path.stem == stem and (language := languages.by_extension(path)):
            beside = [header for header in headers if header.parent == path.parent]
            found[language.name] = (path, *(beside if language.family == "c" else ()))
    if "python" in found:
        found["pypy"] = found["python"]
    # A grader in a language that is not known still rules out whole programs.
    has_grader = any(path.stem == stem for path in files)
    return task._replace(
        solution_extras=tuple(found.items()), has_grader=has_grader, grader_imports=module
    )


def file_name(given: Settings, key: str, default: str = "") -> str | None:
    """None for a standard stream."""
    name = given.text(key) if key in given.node.entries else default
    if re.search(r"[/\\\0]|^\.\.?$", name):
        raise given[key].error(f"'{key}' must be a file name with no folder")
    return name or None


def manager(source: Source, given: Settings, key: str, names_pipes: bool) -> Source:
    """`key` holds the number of processes."""
    processes = given.number(key, 1)
    if processes not in range(1, _MOST_PROCESSES + 1):
        raise given[key].error(f"'{key}' must be a whole number from 1 to {_MOST_PROCESSES}")
    ways = ("std_io", "fifo_io")
    by_name = given.choice("user_io", ways, ways[names_pipes]) == "fifo_io"
    return source._replace(protocol="cms", processes=int(processes), names_pipes=by_name)


def rules(labels: Mapping[str, Label], subtasks: Sequence[Subtask]) -> tuple[Expectation, ...]:
    """From a label for each of some subtasks. A failure earns nothing there."""
    if [labels.get(subtask.name) for subtask in subtasks] == [AC] * len(subtasks):
        return ACCEPTED
    found = []
    for subtask in subtasks:
        label, scope = labels.get(subtask.name), re.escape(subtask.name)
        if label == "partial":
            found.append(Expectation(WA, scope=scope, short_of=subtask.points or None))
        elif label:
            nothing = label != AC and subtask.scoring == "min"
            found.append(Expectation(label, scope=scope, score=(0, 0) if nothing else None))
    return tuple(found) or (Expectation(),)
