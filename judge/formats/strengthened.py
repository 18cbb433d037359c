"""The tests that `strengthen` has added: the folder strengthened/PROBLEM.

NAME.in            the input; the reference answers it, as it does a generated test
NAME.desc          what it kills
SUBTASK/NAME.in    one that was made for a subtask whose constraints would not claim it
"""

import itertools
import zlib
from pathlib import Path

from judge.model import files
from judge.model.problem import Problem, Test
from judge.model.text import unix_text

_FOLDER = "strengthened"


def folder(problem: Problem) -> Path:
    return problem.home / _FOLDER / files.safe_name(problem.name)


def tests(problem: Problem) -> tuple[Test, ...]:
    home = folder(problem)
    inputs = [*sorted(home.glob("[!.]*.in")), *sorted(home.glob("*/[!.]*.in"))]
    return tuple(_test(problem, path) for path in inputs)


def _test(problem: Problem, input: Path) -> Test:
    inside, note = input.relative_to(folder(problem)), input.with_suffix(".desc")
    names = (subtask.name for subtask in problem.subtasks)
    return Test(
        f"{_FOLDER}/{inside.with_suffix('').as_posix()}",
        input,
        subtasks=tuple(name for name in names if files.safe_name(name) == inside.parent.name),
        made_up=True,
        note=unix_text(files.read(note)).decode(errors="replace").strip() if note.is_file() else "",
        position=max((test.position for test in problem.tests), default=0),
    )


def add(problem: Problem, input: bytes, note: str, subtask: str | None) -> Test:
    """Replaces no file. `subtask` is one that has to be told that this is its test."""
    home = folder(problem) / files.safe_name(subtask) if subtask else folder(problem)
    stem = f"{zlib.crc32(input):08x}"
    stems = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    path = next(path for one in stems if not (path := home / f"{one}.in").exists())
    files.write(path.with_suffix(".desc"), f"{note}\n".encode(errors="replace"))
    files.write(path, input)
    return _test(problem, path)
