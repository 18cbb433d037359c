"""The solutions in sol/, with their @check comments."""

import os
import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from judge.formats import olympiad
from judge.formats.cms import programs
from judge.formats.icpc.read.settings import listed
from judge.model import files
from judge.model.errors import suggest
from judge.model.files import shown
from judge.model.problem import ACCEPTED, Expectation, Solution, Source, Subtask, Test
from judge.model.text import printable
from judge.model.verdict import FAILURES, TIMEOUTS

_LABELS: dict[str, olympiad.Label] = {
    "accepted": olympiad.AC,
    "partial-score": "partial",
    "zero": FAILURES,
}
# Some test of the subtask has this verdict, though another may fail first.
_SHOWN = {
    "wrong-answer": olympiad.WA,
    "time-limit-exceeded": TIMEOUTS,
    "wall-time-limit-exceeded": TIMEOUTS,
    "memory-limit-exceeded": olympiad.CRASHES,
    "runtime-error": olympiad.CRASHES,
}


def read(
    folder: Path,
    reference: Source | None,
    subtasks: Sequence[Subtask],
    tests: Sequence[Test],
    notes: list[str],
) -> tuple[Solution, ...]:
    """The official one is often a link to another, which is then left out."""
    paths = [*([reference.path] if reference else ()), *filter(programs.is_program, listed(folder))]
    helpers = {path.resolve() for path in paths if re.match(r"grader|stub|template", path.name)}
    found: dict[Path, Solution] = {}
    for path in paths:
        if path.resolve() not in (*helpers, *found):
            official = reference is not None and path == reference.path
            rules = _rules(path, subtasks, tests, notes)
            rules = rules or (ACCEPTED if official else (Expectation(),))
            found[path.resolve()] = Solution(programs.source(path), rules, f"sol/{path.name}")
    return tuple(found.values())


def _rules(
    path: Path, subtasks: Sequence[Subtask], tests: Sequence[Test], notes: list[str]
) -> tuple[Expectation, ...]:
    labels: dict[str, olympiad.Label] = {}
    required, names = [], [subtask.name for subtask in subtasks]
    for number, line in enumerate(os.fsdecode(files.read(path)).split("\n"), 1):
        if not (check := re.search(r"@check-([\w-]+):(.*)", line)):
            continue
        kind, place = check[1], f"{shown(path)}:{number}"
        if kind not in (*_LABELS, *_SHOWN):
            hint = suggest(kind, [*_LABELS, *_SHOWN])
            notes.append(printable(f"{place}: @check-{kind} is not known, so not checked; {hint}"))
            continue
        for pattern in check[2].strip().removesuffix("*/").split():
            matched = [name for name in names if fnmatchcase(name, pattern.replace("[", "[[]"))]
            if not matched:
                hint = suggest(pattern, names)
                notes.append(printable(f"{place}: there is no subtask '{pattern}'; {hint}"))
            for name in matched:
                labels[name] = _LABELS.get(kind, FAILURES)
                own = "|".join(test.name for test in tests if name in test.subtasks)
                if kind in _SHOWN and own:
                    required.append(Expectation(required=_SHOWN[kind], scope=own))
    return (*olympiad.rules(labels, subtasks), *required) if labels else ()
