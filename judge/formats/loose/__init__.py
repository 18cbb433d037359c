"""Loose tests: a folder or zip of inputs and answers that is not a package."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from judge.formats.loose.namings import FOLDERS, SKIPPED, paired, walk
from judge.formats.loose.namings import merged as merged
from judge.model import files
from judge.model.errors import ConfigError
from judge.model.files import shown
from judge.model.problem import Limits, Problem, Source, Test
from judge.model.units import count
from judge.programs.cache import Cache

_TEST_FOLDERS = ("test", "tests", "sample", "samples", "testcases", *FOLDERS)
_SETTINGS = (".yaml", ".yml", ".toml", ".conf", ".json")


class LooseTests(NamedTuple):
    tests: tuple[Test, ...]
    checker: Source | None = None  # Luogu's, which comes with its tests
    notes: tuple[str, ...] = ()
    limits: Limits = Limits()

    def amend(self, problem: Problem) -> Problem:
        """Adds the checker and the notes. The caller adds the tests."""
        notes = problem.notes + self.notes
        if self.checker and not problem.checkers and not problem.interactor:
            note = f"using {shown(self.checker.path)}, found with the tests, as the checker"
            return problem._replace(checkers=(self.checker,), notes=(*notes, note))
        return problem._replace(notes=notes)


def as_problem(path: Path, name: str, cache: Cache) -> Problem:
    """Tests that are the whole problem bring their limits, if they state any."""
    found = read(path, cache, with_limits=True)
    return found.amend(Problem(name, path, limits=found.limits, tests=found.tests))


def read(path: Path, cache: Cache, with_limits: bool = False) -> LooseTests:
    if not path.exists():
        raise ConfigError(f"{shown(path)}: no such folder or zip")
    folder = path
    if path.is_file():
        from judge.formats import archive

        if not archive.is_archive(path):
            names = [entry.name for entry in path.parent.iterdir()]
            tests = [test for test in paired(path.parent, names) if test.input == path]
            return LooseTests(tuple(tests) or (Test(path.stem, path),), notes=_choices(tests))
        folder = archive.unpacked(path, cache)
    if (folder / "init.yml").is_file():
        from judge.formats.loose import dmoj

        listed, note = dmoj.read(folder, cache)
        return LooseTests(listed, notes=(note, *_choices(listed)))
    names = list(walk(folder))
    found = paired(folder, names)
    if not found and folder.name == "in":
        found = paired(folder.parent, [f"in/{name}" for name in names])
    if not found:  # AtCoder's tools write 0000.txt, to a folder of any name
        seeds = sorted(name for name in names if re.fullmatch(r"\d{4,}\.txt", name))
        found = tuple(Test(name.removesuffix(".txt"), folder / name) for name in seeds)
    limits, notes = Limits(), _choices(found) + _stray_answer(folder, names, found)
    notes += _named_files(found)
    if any(name.endswith(_SETTINGS) and "/" not in name for name in names):
        from judge.formats.loose import tasks

        if task := tasks.find(folder, shown(path)):
            limits, note = task.use(bool(found), with_limits)
            notes = (note, *notes)
    if not found:
        raise ConfigError(f"{shown(path)} holds no tests; name them like 1.in with 1.out or 1.ans")
    checker = folder / "checker.cpp"
    return LooseTests(found, Source(checker) if checker.is_file() else None, notes, limits)


def _choices(tests: Sequence[Test]) -> tuple[str, ...]:
    """A note on which file is the answer, if some test has several that could be."""
    chosen = [(t.answer, t.passed_over) for t in tests if t.passed_over]
    if not chosen:
        return ()
    answer, other = chosen[0]
    assert isinstance(answer, Path)
    more = f", and likewise in {count(len(chosen) - 1, 'more test')}" if chosen[1:] else ""
    return (f"{shown(answer)} is the answer, not {shown(other)}{more}",)


def _named_files(tests: Sequence[Test]) -> tuple[str, ...]:
    """Themis gives every test's files the names that solutions open."""
    names = {test.input.name for test in tests if isinstance(test.input, Path)}
    answer = tests[0].answer if len(tests) > 1 and len(names) == 1 else None
    if not isinstance(answer, Path) or not (name := names.pop()).lower().endswith(".inp"):
        return ()
    keys = f"'input_file: {name}' and 'output_file: {answer.name}'"
    return (f"solutions that open {name} themselves need {keys} in problems.yaml",)


def _stray_answer(folder: Path, names: list[str], tests: tuple[Test, ...]) -> tuple[str, ...]:
    """A note on the first answer that has no input, if there is one."""
    used = {test.answer for test in tests} | {test.input for test in tests}
    used |= {test.passed_over for test in tests}
    stems = {test.input.with_suffix("") for test in tests if isinstance(test.input, Path)}
    answers = (name for name in names if name.lower().endswith((".ans", ".out")))
    for path in (folder / name for name in answers if name != "a.out"):
        if path not in used and path.with_suffix("") not in stems:
            return (f"{shown(path)} has no input beside it, so it is left out",)
    return ()


def beside(solution: Path) -> tuple[Test, ...]:
    """Tests next to a solution or in a `test` folder there; only its own, if some bear its name."""
    folder = solution.parent
    names = [e.name for e in os.scandir(folder) if e.is_file() and not SKIPPED.search(e.name)]
    for name in _TEST_FOLDERS:
        if (folder / name).is_dir():
            names += (f"{name}/{inner}" for inner in walk(folder / name))
    # A lone input.txt beside a solution is its author's notepad more often than a test.
    tests = [t for t in paired(folder, names) if t.answer or str(t.input).lower().endswith(".in")]
    own = re.compile(rf"(?:.*/)?{re.escape(solution.stem)}(?:[-_./].*|(?<!\d)\d+)?", re.I)
    mine = [test for test in tests if own.fullmatch(test.name)]
    # With no other program's name on them, numbered tests are this solution's too.
    if mine and not solution.stem.isdigit():
        others = {path.stem.lower() for path in folder.iterdir() if path.suffix == solution.suffix}
        others.discard(solution.stem.lower())
        tests = [t for t in tests if t in mine or _first_word(t.name) not in others]
    return tuple(tests)


def notes_beside(solution: Path, tests: Sequence[Test]) -> tuple[str, ...]:
    """Says which file is the answer, also where the solution may have written that itself."""
    text = files.read(solution) if tests and solution.is_file() else b""
    for answer in (test.answer for test in tests if isinstance(test.answer, Path)):
        named = re.search(rb"[\"']%b[\"']" % re.escape(os.fsencode(answer.name)), text)
        if answer.parent == solution.parent and (named or answer.name == "output.txt"):
            right = "expected.txt" if answer.name == "output.txt" else "an .ans file"
            doubt = f"if your solution wrote it, save the right one as {right}"
            return (*_choices(tests), f"{shown(answer)} is taken for the answer; {doubt}")
    return _choices(tests)


def _first_word(name: str) -> str:
    return re.split(r"[\W\d_]", name.rpartition("/")[2])[0].lower()
