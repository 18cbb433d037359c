"""Makes the mutants of a problem's right solutions, with one build for each solution."""

import random
import re
from collections.abc import Sequence
from typing import NamedTuple

from judge.engine.built_problem import BuiltProblem
from judge.model import files
from judge.model.errors import CompileError
from judge.model.text import unix_text
from judge.programs.executable import Executable
from judge.programs.mutation import operators, schema
from judge.programs.mutation.schema import Mutation
from judge.programs.mutation.syntax import FAMILIES, SyntaxTree
from judge.workflows.context import Context
from judge.workflows.problem.builds import build_all
from judge.workflows.problem.hidden_files import without_hidden

_MOST = 400  # of all solutions together
_LONGEST = 24  # letters of a change, in a note
_BUILDS = 4  # each without the mutants on the lines that the last one rejected


class Mutant(NamedTuple):
    code: Executable  # of all its solution's mutants
    number: int
    path: str
    line: int
    kind: str
    original: str  # the line
    changed: str
    new: str  # the part of it that is changed

    def __str__(self) -> str:
        new = self.new if len(self.new) <= _LONGEST else f"{self.new[:_LONGEST]}..."
        return f"{self.path}:{self.line}, {self.kind} ({new})"


def make(
    context: Context, built: BuiltProblem, right: Sequence[Executable], seed: int
) -> list[Mutant]:
    sources = [code for code in right if code.language.family in FAMILIES and code.path.is_file()]
    if not sources:
        context.note("there are no mutants, as they need a right solution in C, C++ or Python")
    most, source = _MOST // max(1, len(sources)), random.Random(seed)
    return [one for code in sources for one in _of_solution(context, built, code, most, source)]


def _of_solution(
    context: Context, built: BuiltProblem, code: Executable, most: int, source: random.Random
) -> list[Mutant]:
    tree, found = operators.mutations(code.language.family, unix_text(files.read(code.path)))
    found = [found[at] for at in sorted(source.sample(range(len(found)), min(most, len(found))))]
    for _ in range(_BUILDS if found else 0):
        program = code.request.source._replace(mutants=schema.program(tree, found))
        (made,) = build_all(context, [code.request._replace(source=program)])
        made = without_hidden(context, made, built.hidden)
        if isinstance(made, Executable):
            return [_mutant(made, number, tree, one) for number, one in enumerate(found, 1)]
        lines = _rejected_lines(code, made) if isinstance(made, CompileError) else set()
        rest = [one for one in found if not schema.on_lines(tree, one, lines)]
        if len(rest) == len(found):
            break
        found = rest
    if found:
        context.warn(f"{files.shown(code.path)} has no mutants, as they do not compile")
    return []


def _rejected_lines(code: Executable, error: CompileError) -> set[int]:
    blame = r"(?:error|required from here|in expansion of|in .constexpr. expansion)"
    place = rf"{re.escape(code.path.name)}:(\d+):.*{blame}"
    return set(map(int, re.findall(place, str(error))))


def _mutant(code: Executable, number: int, tree: SyntaxTree, mutation: Mutation) -> Mutant:
    def one_line(text: bytes) -> str:
        return " ".join(text.decode(errors="replace").split())

    source, (start, end) = tree.source, mutation.span
    before, after = source[:start].rpartition(b"\n")[2], source[end:].partition(b"\n")[0]
    new = mutation.new.encode(errors="surrogateescape")
    return Mutant(
        code,
        number,
        files.shown(code.path),
        schema.line_at(tree, start),
        mutation.kind,
        one_line(before + source[start:end] + after),
        one_line(before + new + after),
        one_line(new),
    )
