"""The `submissions` and `include` folders: the listed solutions, and what each should get."""

import ast
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from judge.formats import plain_scoring
from judge.formats.icpc.export.data import Data
from judge.formats.icpc.export.destination import NamedFiles
from judge.formats.icpc.export.dumping import dumped, given
from judge.formats.icpc.export.programs import python_main
from judge.formats.icpc.vocabulary import LANGUAGES, VERDICTS
from judge.formats.program_files import program_files
from judge.model.problem import Expectation, Problem, Solution, Source
from judge.model.results import SolutionResult
from judge.model.verdict import Verdict
from judge.programs import graders, languages

_FOLDERS = {
    "AC": "accepted",
    "WA": "wrong_answer",
    "TLE": "time_limit_exceeded",
    "RTE": "run_time_error",
}
_PARTIAL = "partially_accepted"
_CODES = {"pypy": "python3", **{ours: theirs for theirs, ours in LANGUAGES.items()}}


def listed(problem: Problem) -> list[Solution]:
    """With the reference, if no other is accepted."""
    solutions = list(problem.solutions)
    if problem.reference and not any(map(is_accepted, solutions)):
        solutions.append(Solution(problem.reference))
    return solutions


def is_accepted(solution: Solution) -> bool:
    return _outcomes(solution) == ["AC"]


class SubmissionsFolder:
    def __init__(
        self, problem: Problem, data: Data, results: Mapping[str, SolutionResult], notes: list[str]
    ) -> None:
        """In the legacy format, their `results` on the package's tests decide their folders."""
        self.problem, self.data, self.notes = problem, data, notes
        self.files = dict(self._included())
        self.largest = 0  # in bytes
        self._listing: dict[str, dict[str, Any]] = {}
        self._taken: set[str] = set()
        for solution in listed(problem):
            if not _outcomes(solution):
                self._leave_out(solution, "it is not meant to compile")
            elif not data.legacy:
                self._add(solution, self._modern_folder(solution))
            elif folder := self._legacy_folder(solution, results.get(solution.name)):
                self._add(solution, folder)
            else:
                self._leave_out(solution, "no folder of the legacy format fits its verdicts")
        if not any(name.startswith("accepted/") for name in self._taken):
            notes.append("the format's tools want an accepted solution; list one")
        if self._listing:  # problemtools passes over it, and the judge reads it in either format
            self.files["submissions/submissions.yaml"] = dumped(self._listing)

    def _leave_out(self, solution: Solution, reason: str) -> None:
        self.notes.append(f"{solution.source.path.name} is left out, as {reason}")

    def _modern_folder(self, solution: Solution) -> str:
        codes = _outcomes(solution)
        earns = any(rule.score and rule.score[0] > 0 for rule in solution.rules)
        if earns and "WA" in codes and self._forgives:
            return _PARTIAL
        return _FOLDERS[codes[0]] if len(codes) == 1 else "mixed" if "AC" in codes else "rejected"

    def _legacy_folder(self, solution: Solution, result: SolutionResult | None) -> str | None:
        """Its tools hold a submission to one verdict, which is AC if any scored group passes."""
        codes, scoring = _outcomes(solution), self.data.scoring
        if codes == ["AC"]:
            return _FOLDERS["AC"]
        if not result or not result.tests:  # it cannot be built here
            return _FOLDERS[codes[0]] if len(codes) == 1 and not scoring else None
        if result.verdict == Verdict.AC:
            anything = codes == list(VERDICTS)
            return None if "AC" in codes and not anything else _FOLDERS[codes[0]]
        if scoring and (result.score or 0) > self.data.total - 1e-6:
            return None
        by_name, failures = {test.name: test for test in result.tests}, []
        for group in self.data.groups[scoring:]:  # samples do not count towards a score
            forgiven = self._forgives and group.subtask
            tests = (by_name[test.name] for test in group.tests if test.name in by_name)
            failed = [t for t in tests if t.verdict != Verdict.AC and not (forgiven and t.share)]
            is_free = not group.subtask or not group.subtask.requires
            is_whole = all(test.name in by_name for test in group.tests)
            if scoring and (result.score or (is_free and is_whole and not failed)):
                return _PARTIAL
            failures += failed
        codes = _codes(frozenset(test.verdict for test in failures[:1]))
        return _FOLDERS[codes[0]] if codes else None

    @property
    def _forgives(self) -> bool:
        """The format accepts an output that earns part of the points, where the judge says WA."""
        return self.data.outputs.may_score and self.data.outputs.is_wrapped

    def _add(self, solution: Solution, folder: str) -> None:
        contents = program_files(solution.source, self.problem.include)
        source = self._with_grader(solution.source)
        if source.driver:
            contents[source.path.name] = _without_the_judge(contents[source.path.name])
        if source.staged_as:
            contents[source.staged_as] = contents.pop(source.path.name)
        alone = len(contents) == 1 and source.path.is_file() and not source.staged_as
        entry = source.entry or (not alone and source.path.suffix == ".py" and source.path.name)
        if self.data.legacy and entry and Path(entry).stem.lower() != "main":
            if not entry.endswith(".py") or "main.py" in contents:
                return self._leave_out(solution, "the legacy format cannot name its entry point")
            contents, alone = python_main(entry) | contents, False
        leaf = _plain(source.path.name if alone else source.path.stem)
        name = _unused(f"{folder}/{leaf}", self._taken)
        for file, data in contents.items():
            self.files[f"submissions/{name}" + ("" if alone else f"/{file}")] = data
        self.largest = max(self.largest, sum(map(len, contents.values())))
        if source.standard:
            self.notes.append("the package does not keep its solutions' C++ standards")
        language = _CODES.get(source.language or "", source.language)
        own = self._expectations(solution, folder)
        if own := own | given({"language": language, "entrypoint": entry}):
            self._listing[name] = own

    def _expectations(self, solution: Solution, folder: str) -> dict[str, Any]:
        own: dict[str, Any] = {}
        if code := next((code for code in _FOLDERS if _FOLDERS[code] == folder), None):
            # The judge's expected verdict is that of the first failure; later tests may differ.
            lenient = {"permitted": list(VERDICTS), "required": [code]}
            self._listing |= {folder: lenient} if code != "AC" else {}
        elif folder != _PARTIAL or not (self._forgives or "AC" in _outcomes(solution)):
            own["required"] = _outcomes(solution)
        for rule in solution.rules:
            fields = given({"message": rule.message})
            if rule.score and self.data.scoring:
                fields["score"] = list(rule.score)
            if not rule.scope:
                own |= fields
                continue
            passes = rule.verdicts == {Verdict.AC}
            fields |= given({"permitted": _codes(rule.verdicts if passes else rule.permitted)})
            required = [] if passes else _codes(rule.verdicts or rule.required)
            fields |= given({"required": not (self._forgives and "WA" in required) and required})
            for place in self._places(rule) if fields else ():
                own[place] = own.get(place, {}) | fields
        return own

    def _places(self, rule: Expectation) -> Iterator[str]:
        """The groups that are in the rule's scope, and one pattern for the other such tests."""
        rest = []
        for whole in self.data.groups:
            group = whole if rule.score else self.data.own_part(whole)
            named = [n for n, test in group.named_tests() if re.fullmatch(rule.scope, test.name)]
            if group.subtask and re.fullmatch(rule.scope, group.subtask.name, re.S):
                yield group.path
            elif not rule.verdicts and not rule.score:
                rest += [group.path] if len(named) == len(group.tests) else named
        tops = dict.fromkeys(name.partition("/")[0] for name in rest)
        if len(rest) == 1 or len(tops) > 1:
            yield rest[0] if len(rest) == 1 else f"{{{','.join(rest)}}}"
        elif rest:
            yield f"{next(iter(tops))}/{{{','.join(name.partition('/')[2] for name in rest)}}}"

    def _with_grader(self, source: Source) -> Source:
        """An included script is not the entry point unless each submission says so."""
        problem, language = self.problem, languages.by_extension(source.path)
        if not problem.has_grader or not language or language.family in ("c", "java", "go"):
            return source
        grader = dict(problem.solution_extras).get(language.name, ())
        started = graders.started_by(source, grader, language, problem.name)
        if started.entry:
            self.notes.append(
                f"a submission in {language.title} must be called {started.staged_as}, and have "
                f"{started.entry} as its entry point"
            )
        return started

    def _included(self) -> NamedFiles:
        for language, paths in self.problem.solution_extras:
            folder = f"include/{_CODES.get(language, language) or 'default'}"
            for path in paths:
                source = Source(path, constants=self.problem.constants)
                for name, data in program_files(source, self.problem.include).items():
                    yield f"{folder}/{name}", data


def _outcomes(solution: Solution) -> list[str]:
    allowed = plain_scoring.outcomes(solution.rules)
    if any(rule.verdicts and Verdict.AC not in rule.verdicts for rule in solution.rules):
        allowed -= {Verdict.AC}  # it fails some subtask
    return _codes(allowed)


def _codes(verdicts: frozenset[Verdict]) -> list[str]:
    verdicts = verdicts - {Verdict.OLE} or verdicts
    return [code for code, meant in VERDICTS.items() if meant & verdicts]


def _without_the_judge(script: bytes) -> bytes:
    """The file of a `solve` may import names for its `check`, and a submission has no judge."""
    lines = script.splitlines(keepends=True)
    for node in ast.parse(script).body if b"from judge" in script else ():
        if isinstance(node, ast.ImportFrom) and node.module == "judge":
            names = "".join(
                f"{name.asname or name.name} = " for name in node.names if name.name != "*"
            )
            first, last = node.lineno - 1, node.end_lineno or node.lineno
            lines[first:last] = [f"{names}Exception\n".encode(), *[b"\n"] * (last - first - 1)]
    return b"".join(lines)


def _plain(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_.-]|^[.-]", "_", name)


def _unused(name: str, taken: set[str]) -> str:
    path, number = Path(name), 1
    while name in taken:
        number += 1
        name = path.with_stem(f"{path.stem}_{number}").as_posix()
    taken.add(name)
    return name
