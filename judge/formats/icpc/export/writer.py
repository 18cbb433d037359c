"""A problem as the files of an ICPC package, in the format of 2025-09 or the legacy one."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import Any

from judge.formats import plain_scoring
from judge.formats.errors import Inexpressible
from judge.formats.icpc.export import data
from judge.formats.icpc.export.destination import NamedFiles
from judge.formats.icpc.export.dumping import dumped, given
from judge.formats.icpc.export.programs import InputValidators, OutputValidator, as_flags
from judge.formats.icpc.export.statement import StatementFolder
from judge.formats.icpc.export.submissions import SubmissionsFolder
from judge.model.caps import MIB
from judge.model.problem import Limits, Problem, Test
from judge.model.results import SolutionResult
from judge.model.verdict import Verdict

_USUAL_CODE_LIMIT = 128  # KiB
_USUAL_VALIDATION_TIME = 60
_START_UP = 0.25  # seconds; a shorter run says little about its time on another machine


class Writer:
    """The constructor raises what it can, so that no test is generated in vain."""

    def __init__(self, problem: Problem, legacy: bool, scoring: bool) -> None:
        self.problem, self.legacy, self.scoring = problem, legacy, scoring
        self.notes: list[str] = []
        known = plain_scoring.declared_tests(problem)
        if problem.objective:
            raise Inexpressible("an objective")
        if problem.input_file or problem.output_file:
            raise Inexpressible("named input or output files")
        if any(test.args or test.files or test.checker_args for test in known):
            raise Inexpressible("arguments or files that differ between tests")
        if any(plain_scoring.names_points(one, known) for one in plain_scoring.referees(problem)):
            raise Inexpressible("a checker that names each test's points")
        if problem.languages:
            self.notes.append("the package does not keep the 'languages' of problems.yaml")
        if not problem.validators and not problem.description:
            self.notes.append("the problem has no 'validator' or 'input', so any input is valid")
        self.folders = data.subtask_folders(problem, legacy, scoring)
        self.outputs = OutputValidator(problem, legacy, scoring)
        self.inputs = InputValidators(problem, self.folders, legacy)
        self.statement = StatementFolder(problem, legacy, self.notes)

    def in_order(self, tests: Sequence[Test]) -> list[Test]:
        """As the package has them judged."""
        groups = data.grouped(tests, self.folders)
        return list({test.name: test for group in groups for test in group.tests}.values())

    def files(
        self,
        tests: Sequence[Test],
        limits: Limits,
        uuid: str,
        results: Mapping[str, SolutionResult],
    ) -> NamedFiles:
        """Only the legacy format needs the solutions' `results`."""
        groups = data.grouped(tests, self.folders)
        cases = data.Data(groups, self.inputs, self.outputs, self.legacy, self.scoring)
        submissions = SubmissionsFolder(self.problem, cases, results, self.notes)
        seconds = round(float(limits.time), 3) or 0.001
        settings = self._legacy(seconds, results) if self.legacy else self._modern(seconds)
        settings["limits"] |= self._limits(limits, submissions.largest)
        yield "problem.yaml", dumped(given(settings | {"uuid": uuid}))
        if self.legacy:
            yield ".timelimit", f"{seconds:g}\n".encode()  # where DOMjudge looks for it
        for part in (self.statement, self.outputs, self.inputs, submissions):
            yield from part.files.items()
        yield from cases.files()

    def _limits(self, limits: Limits, code: int) -> dict[str, int]:
        kibibytes, seconds = math.ceil(code / 1024), math.ceil(self.problem.program_time)
        return given(
            {
                "memory": math.ceil(limits.memory / MIB),
                "output": math.ceil(limits.output / MIB),
                "code": kibibytes > _USUAL_CODE_LIMIT and kibibytes,
                "validation_time": seconds > _USUAL_VALIDATION_TIME and seconds,
            }
        )

    def _modern(self, seconds: float) -> dict[str, Any]:
        problem, passes = self.problem, self.outputs.passes
        names = {language: self._inert(name) for language, name in self.statement.names.items()}
        traits = ["scoring" if self.scoring else "pass-fail"]
        traits += given({"interactive": problem.interactor, "multi-pass": passes > 1})
        step = next(s for s in (1000, 100, 10, 1) if round(seconds * 1000) % s == 0) / 1000
        authors = [one for one in re.split(r",| and | & ", problem.author) if one.strip()]
        return {
            "problem_format_version": "2025-09",
            "type": traits if len(traits) > 1 else traits[0],
            "name": names["en"] if list(names) == ["en"] else names,
            "credits": given({"authors": [self._inert(author.strip()) for author in authors]}),
            "source": problem.contest,
            "limits": given(
                {
                    "time_limit": seconds,
                    "time_resolution": step < 1 and step,
                    "validation_passes": passes > 1 and passes,
                }
            ),
        }

    def _inert(self, name: str) -> str:
        """BAPCtools pastes names into TeX as they are."""
        inert = name.replace("%", "％").replace("#", "＃")
        if inert != name:
            self.notes.append(f"problem.yaml spells '{name}' as '{inert}', for BAPCtools's sake")
        return inert

    def _legacy(self, seconds: float, results: Mapping[str, SolutionResult]) -> dict[str, Any]:
        problem, outputs, names = self.problem, self.outputs, self.statement.names
        validation = {
            "custom": outputs.files,
            "interactive": problem.interactor,
            "score": outputs.may_score and outputs.is_wrapped,
        }
        # The format derives its time limit from the slowest accepted run, and rounds that up.
        accepted = (one for one in results.values() if one.must_pass and one.verdict == Verdict.AC)
        slowest = max([_START_UP, *(test.cpu for one in accepted for test in one.tests)])
        return {
            "problem_format_version": "legacy",
            "type": "scoring" if self.scoring else "pass-fail",
            "name": names.get("en") or next(iter(names.values())),
            "author": problem.author,
            "source": problem.contest,
            "validation": " ".join(given(validation)),
            "validator_flags": as_flags(outputs.args),
            "grading": given({"show_test_data_groups": self.scoring}),
            "limits": {"time_multiplier": max(1, int((math.ceil(seconds) - 0.5) / slowest))},
        }
