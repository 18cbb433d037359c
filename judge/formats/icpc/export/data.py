"""The `data` folder: a group for each subtask, scored by the legacy rules or those of 2025-09."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from judge.formats import plain_scoring
from judge.formats.errors import Inexpressible
from judge.formats.icpc.export.destination import NamedFiles
from judge.formats.icpc.export.dumping import dumped, given
from judge.formats.icpc.export.programs import InputValidators, OutputValidator
from judge.formats.icpc.vocabulary import ANSWER_VALIDATOR
from judge.formats.loose.namings import numbered
from judge.model.problem import Problem, Subtask, Test

_ANSWER_VALIDATOR = Path(__file__).with_name("answers.py.txt")


class DataFolder(NamedTuple):
    path: str  # in `data`
    tests: list[Test]
    subtask: Subtask | None = None

    def named_tests(self) -> Iterator[tuple[str, Test]]:
        plain = [re.sub(r"^(sample|secret)/|^sample-\d+$", "", test.name) for test in self.tests]
        return ((f"{self.path}/{name}", test) for name, test in zip(numbered(plain), self.tests))


def subtask_folders(problem: Problem, legacy: bool, scoring: bool) -> dict[str, Subtask]:
    """The subtasks that hold tests, by the name of their folder."""
    parents = {subtask.parent for subtask in problem.subtasks}
    subtasks = [subtask for subtask in problem.subtasks if subtask.name not in parents]
    if scoring:
        subtasks = plain_scoring.subtasks(problem, plain_scoring.declared_tests(problem))
    for subtask in subtasks if scoring and not legacy else ():
        if (subtask.points or 0) % 1:
            raise Inexpressible("a subtask whose points are not a whole number")
        if subtask.scoring == "sum" and any(subtask.name in one.requires for one in subtasks):
            raise Inexpressible(f"the subtask {subtask.name}, which adds up and is also required")
    # A package's own samples may be one of its groups.
    subtasks = [one for one in subtasks if scoring or one.name != "sample"]
    plain = [re.sub(r"^\d+(-|$)", "", subtask.title or subtask.name) for subtask in subtasks]
    return dict(zip(numbered(plain), subtasks))


def grouped(tests: Sequence[Test], folders: dict[str, Subtask]) -> list[DataFolder]:
    """In the order that they are judged in, the samples first."""
    samples = DataFolder("sample", [test for test in tests if test.sample])
    if not folders:
        return [samples, DataFolder("secret", [t for t in tests if not t.sample] or samples.tests)]
    names = {subtask.name for subtask in folders.values()}
    rest = [test for test in tests if names.isdisjoint(test.subtasks) and not test.sample]
    groups = [DataFolder(f"secret/{'0' * len(str(len(folders)))}-unscored", rest)]
    for folder, subtask in folders.items():
        own = [test for test in tests if subtask.name in test.subtasks]
        groups.append(DataFolder(f"secret/{folder}", own, subtask))
    return [samples, *(group for group in groups if group.tests)]


class Data(NamedTuple):
    groups: list[DataFolder]
    inputs: InputValidators
    outputs: OutputValidator
    legacy: bool
    scoring: bool

    @property
    def total(self) -> float:
        return round(sum(map(_points, self.groups)), 6)

    def files(self) -> NamedFiles:
        settings = self._legacy_settings() if self.legacy else self._modern_settings()
        checksums: dict[tuple[str, str], None] = {}
        for group, fields in settings:
            if fields:
                name = "testdata.yaml" if self.legacy else "test_group.yaml"
                yield Path("data", group.path, name).as_posix(), dumped(fields)
            for name, test in group.named_tests():
                input, answer = test.read_input(), test.read_answer() or b""
                checksums[_checksum(input), _checksum(answer)] = None
                yield f"data/{name}.in", input
                yield f"data/{name}.ans", answer
                if test.note and self.legacy:
                    yield f"data/{name}.desc", f"{test.note}\n".encode()
                elif test.note:
                    yield f"data/{name}.yaml", dumped({"description": test.note})
        # BAPCtools wants every answer validated, and a custom output validator does that.
        if not self.legacy and not self.outputs.files:
            table = "".join(f"{input} {answer}\n" for input, answer in checksums)
            yield ANSWER_VALIDATOR, _ANSWER_VALIDATOR.read_text().replace("@\n", table).encode()

    def own_part(self, group: DataFolder) -> DataFolder:
        """The legacy format has no dependencies, so there a group holds those that it requires."""
        is_nested = self.legacy and self.scoring and self._required(group)
        return group._replace(path=f"{group.path}/own") if is_nested else group

    def _validation(self, group: DataFolder) -> dict[str, Any]:
        return self.inputs.settings(Path(group.path).name if group.subtask else "")

    def _required(self, group: DataFolder) -> list[DataFolder]:
        names = list(group.subtask.requires if group.subtask else ())
        by_name = {one.subtask.name: one.subtask for one in self.groups if one.subtask}
        for name in names:  # which grows
            further = by_name[name].requires if name in by_name else ()
            names += [one for one in further if one not in names]
        return [one for one in self.groups if one.subtask and one.subtask.name in names]

    def _modern_settings(self) -> Iterator[tuple[DataFolder, dict[str, Any]]]:
        usual = given({"output_validator_args": self.outputs.args})
        if self.scoring:
            yield DataFolder("secret", []), {"max_score": int(self.total)}
        for group in self.groups:
            scores = self._modern_scoring(group) if self.scoring and group.path != "sample" else {}
            yield group, usual | self._validation(group) | scores
        # BAPCtools makes up tests for these folders. Unless their arguments say otherwise, it
        # expects a validator to accept a sample's answer in another letter case and layout.
        if self.outputs.is_wrapped and not self.outputs.problem.interactor:
            strict = ["case_sensitive", "space_change_sensitive"]
            yield DataFolder("valid_output", []), {"output_validator_args": strict}
        own = (usual if self.outputs.files else {}) | self.inputs.settings()
        for folder in ("invalid_input", "invalid_answer", "invalid_output") if own else ():
            yield DataFolder(folder, []), own

    def _modern_scoring(self, group: DataFolder) -> dict[str, Any]:
        subtask = group.subtask
        if not subtask:
            return {"max_score": 0}
        required = any(group in self._required(other) for other in self.groups)
        partial = self.outputs.may_score and not required
        aggregation = subtask.scoring if partial or subtask.scoring == "sum" else "pass-fail"
        fields: dict[str, Any] = {"max_score": int(_points(group))}
        fields["score_aggregation"] = aggregation
        fields |= given({"require_pass": [one.path for one in self._required(group)]})
        if partial and self.outputs.is_wrapped:
            fields["output_validator_args"] = ["partial", str(_worth(group))]
        return fields

    def _legacy_settings(self) -> Iterator[tuple[DataFolder, dict[str, Any]]]:
        if not self.scoring:
            yield from ((group, self._validation(group)) for group in self.groups)
            return
        yield DataFolder("", []), _grading(self.total, "continue", "ignore_sample")
        passes_any = "first_error accept_if_any_accepted"
        yield DataFolder("secret", []), _grading(self.total, "continue", passes_any)
        for group in self.groups:
            points, worth = _points(group), _worth(group)
            fields = self._legacy_scoring(group, points, worth, partial=bool(group.subtask))
            if group.subtask and group.subtask.scoring == "sum":
                fields |= _grading(points, "continue", f"sum {passes_any}")
            required = self._required(group)
            if required:
                yield DataFolder(group.path, []), _grading(points, "break", "min")
            for other in required:
                copy = other._replace(path=f"{group.path}/{Path(other.path).name}")
                yield copy, self._legacy_scoring(other, points, points, partial=False)
            yield self.own_part(group), fields

    def _legacy_scoring(
        self, group: DataFolder, points: float, worth: float, partial: bool
    ) -> dict[str, Any]:
        fields = _grading(points, "break", "min") | {"accept_score": worth}
        if self.outputs.may_score and self.outputs.is_wrapped:
            fields["output_validator_flags"] = f"{'partial ' * partial}{worth} score"
        return fields | self._validation(group)


def _points(group: DataFolder) -> float:
    """problemtools rounds a group's score to six decimals, and then holds it to the range."""
    return round(group.subtask.points or 0, 6) if group.subtask else 0


def _worth(group: DataFolder) -> float:
    """Of each of its tests."""
    adds_up = group.subtask and group.subtask.scoring == "sum"
    return _points(group) / len(group.tests) if adds_up else _points(group)


def _grading(points: float, on_reject: str, flags: str) -> dict[str, Any]:
    return {"on_reject": on_reject, "grader_flags": flags, "range": f"0 {points:.15g}"}


def _checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
