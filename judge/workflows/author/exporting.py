"""`judge export`: a problem becomes an ICPC package that needs no judge."""

import os
import re
import stat
import tempfile
import zipfile
from pathlib import Path
from typing import NamedTuple

from judge.engine.built_problem import BuiltProblem
from judge.formats import archive
from judge.formats.errors import Inexpressible
from judge.formats.icpc.export.writer import NamedFiles, Writer
from judge.model.errors import ConfigError
from judge.model.files import shown
from judge.model.problem import Problem, Test
from judge.model.units import count
from judge.workflows.context import Context
from judge.workflows.judging.testset import TestSet
from judge.workflows.problem.builds import solution_source
from judge.workflows.problem.case_functions import driven
from judge.workflows.problem.options import Options
from judge.workflows.problem.prepare import needed_roles, prepare
from judge.workflows.problem.time_limit import with_time_limit


class Exported(NamedTuple):
    path: Path
    tests: int


def export(
    context: Context, problem: Problem, options: Options, out: Path | None, scoring: bool
) -> Exported:
    # The format allows only these characters in a package's name. It goes in a folder of its own,
    # since BAPCtools reads a problems.yaml beside a package as its contest's.
    out = out or Path("export", re.sub(r"[^a-z0-9]", "", problem.name.lower())[:100] or "problem")
    if os.path.lexists(out) and not (out.is_dir() and not any(out.iterdir())):
        raise ConfigError(f"{shown(out)} already exists; remove it, or name another with --out")
    if scoring and not problem.subtasks:
        raise ConfigError(f"{problem.name} has no subtasks to score; leave out --scoring")
    for solution in problem.solutions:
        solution_source(problem, solution)  # for its error about a missing file
    try:
        Writer(problem, scoring)
        prepared = prepare(
            context, problem, (), options, needed_roles(problem), spare_reference=True
        )
        test_set = TestSet(context, problem, prepared, options.seed, answers=True)
        test_set.require_answers()
        tests = _answered(context, prepared.built, test_set.whole())
        built = with_time_limit(context, problem, prepared.built, tests)
        writer = Writer(_with_whole_programs(problem)._replace(limits=built.limits), scoring)
        _write(writer.files(tests), Path(os.path.abspath(out)))
    except Inexpressible as feature:
        raise ConfigError(
            f"{problem.name} cannot be exported, as an exported package has no place for "
            f"{feature}; 'judge gen --out' writes the tests alone"
        ) from None
    if problem.subtasks and not scoring:
        context.warn(
            "the package is pass-fail, since BAPCtools takes no other; --scoring keeps the subtasks"
        )
    for note in writer.notes:
        context.warn(note)
    return Exported(out, len(tests))


def _with_whole_programs(problem: Problem) -> Problem:
    """A package's submissions cannot be `solve` functions."""
    if problem.solution_extras:
        return problem
    solutions = (
        one._replace(source=driven(problem, one.source, "solve")) for one in problem.solutions
    )
    reference = problem.reference and driven(problem, problem.reference, "solve")
    return problem._replace(solutions=tuple(solutions), reference=reference)


def _answered(context: Context, built: BuiltProblem, tests: list[Test]) -> list[Test]:
    """An empty answer would make a right solution fail."""
    if not built.needs_answer or (built.can_check_alone and not built.reference):
        return tests
    kept = [test for test in tests if test.answer is not None]
    if len(kept) < len(tests):
        context.warn(f"left out for want of an answer: {count(len(tests) - len(kept), 'test')}")
    return kept


def _write(contents: NamedFiles, out: Path) -> None:
    """All of it or nothing."""
    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out.parent, prefix=".export-") as folder:
        draft = Path(folder, "package")
        if out.suffix.lower() in archive.SUFFIXES:
            with zipfile.ZipFile(draft, "w") as packed:
                for name, data in contents:
                    member = zipfile.ZipInfo(name)
                    member.external_attr = (stat.S_IFREG | _mode(name)) << 16
                    packed.writestr(member, data, zipfile.ZIP_DEFLATED)
        else:
            for name, data in contents:
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                (draft / name).write_bytes(data)
                (draft / name).chmod(_mode(name))
        if out.is_dir():
            for entry in draft.iterdir() if draft.is_dir() else ():
                entry.rename(out / entry.name)
        if not out.is_dir() or draft.is_file():
            draft.rename(out)


def _mode(name: str) -> int:
    return 0o755 if name.endswith(("/build", "/run")) else 0o644
