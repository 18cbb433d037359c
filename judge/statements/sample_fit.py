"""Tries a format, and constraints on it, against the samples."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from judge.language import Spec, compile_description
from judge.language.algebra import TooComplex
from judge.language.model import Table
from judge.language.parse.constraints import add_constraints
from judge.language.parse.input_section import parse_input_section
from judge.language.solve.plan import add_implied_rules
from judge.language.validate.reader import read
from judge.model.errors import ConfigError, Reject
from judge.model.problem import Description, Passage
from judge.statements.input_format import Field
from judge.statements.names import Names

_ANY_WORD = "[!-~]"
_MOST_TRIALS = 250


class SampleTrial:
    def __init__(self, names: Names, samples: Sequence[str], given: Sequence[str] = ()) -> None:
        """`given` are the user's own constraints. They may leave the samples out."""
        self.names, self.input, self.given = names, names.input(), given
        self.samples = [sample.encode(errors="replace") for sample in samples]
        self._refused: set[str] = set()
        self._results: dict[tuple[frozenset[str], frozenset[Field]], bool] = {}

    def fits(self) -> bool:
        """Whether the format accepts the samples, whatever their values."""
        return self._accepts([], self._free())

    def words(self) -> set[Field]:
        """The fields that are not integers in the samples."""
        free = self._free()
        if self._accepts([], set()):
            return set()
        return {field for field in free if not self._accepts([], free - {field})}

    def accepts(self, lines: Sequence[str]) -> bool:
        return self._accepts(lines, self.names.strings)

    def accepted(self, lines: Sequence[str], kept: Sequence[str] = ()) -> list[str]:
        """As many of the lines as the samples allow, beside those that are `kept`."""
        lines = [line for line in dict.fromkeys(lines) if line not in (*kept, *self._refused)]
        lines.sort(
            key=lambda line: not (_declared([line]) or line.startswith("padded"))
        )  # the others depend on these
        if not lines or self.accepts([*kept, *lines]):
            return lines
        if len(lines) == 1:
            self._refused.add(lines[0])
            return []
        first = self.accepted(lines[: len(lines) // 2], kept)
        return first + self.accepted(lines[len(lines) // 2 :], [*kept, *first])

    def error(self, lines: Sequence[str]) -> ConfigError | Reject | None:
        """Why these constraints give no generator, or reject a sample."""
        try:
            spec = self._compiled(lines)
            for sample in () if self.given else self.samples:
                spec.validate(sample)
        except (ConfigError, Reject) as error:
            return error
        return None

    def unusable(self, lines: Sequence[str]) -> bool:
        """Whether they give no generator, whatever the samples are."""
        try:
            self._compiled(lines)
        except ConfigError:
            return True
        return False

    def undeclared(self, lines: Sequence[str]) -> list[Field]:
        """The strings that have no alphabet."""
        names, declared = self.names, _declared([*lines, *self.given])
        return [f for f, name in names.of.items() if f in names.strings and name not in declared]

    def obstacle(self, lines: Sequence[str]) -> str:
        """Why no input can be generated from these constraints; empty if one can."""
        for field in self.undeclared(lines):
            name = self.names.of[field]
            return f"{name} has no alphabet; add a constraint such as `{name} in [a-z]`"
        return str(self.error(lines) or "")

    @cached_property
    def tokens(self) -> dict[str, list[str]]:
        """Each name's values in all the samples, as they are written."""
        found: dict[str, list[str]] = {name: [] for name in self.names.of.values()}
        for table in self._tables([], self._free()):
            for name, values in found.items():
                values += (str(x) for v in table.format.names[name] for x in table.written(v))
        return found

    def case_starts(self) -> list[list[int]]:
        """For each sample, the number of each case's first line, from 0."""
        return [
            [
                at
                for level, lines in table.first_lines.items()
                if level.kind == "cases"
                for at in lines
            ]
            for table in self._tables([], self._free())
        ]

    def counts(self) -> list[str]:
        """The names that say how many there are of something."""
        counts = " ".join(re.findall(r"\[[^\]]*\]|^.* (?:lines|times|cases):", self.input, re.M))
        counted = set(re.findall(r"[A-Za-z]\w*", counts))
        return [name for name in self.names.of.values() if name in counted]

    def _free(self) -> set[Field]:
        counts = self.counts()
        return {field for field, name in self.names.of.items() if name not in counts}

    def _compiled(self, lines: Sequence[str]) -> Spec:
        constraints = Passage("\n".join([*lines, *self.given]), "constraints")
        return compile_description(Description(Passage(self.input, "input"), (constraints,)))

    def _accepts(self, lines: Sequence[str], strings: set[Field]) -> bool:
        key = frozenset(lines), frozenset(strings)
        if key not in self._results:
            self._results[key] = False
            with suppress(ConfigError, Reject, TooComplex):
                if len(self._results) <= _MOST_TRIALS:
                    self._tables(lines, strings)
                    self._results[key] = True
        return self._results[key]

    def _tables(self, lines: Sequence[str], strings: set[Field]) -> list[Table]:
        open_names = sorted({self.names.of[field] for field in strings} - _declared(lines))
        text = "\n".join([*(f"{name} in {_ANY_WORD}" for name in open_names), *lines])
        model = parse_input_section(Passage(self.input, "input"))
        add_constraints(model, (Passage(text, "constraints"),))
        if model.structures:
            add_implied_rules(model)
        return [read(model, sample) for sample in self.samples]


def _declared(lines: Sequence[str]) -> set[str]:
    found = (re.match(r"(\w+) in [\[{]|(?:real|fixed)\((\w+)", line) for line in lines)
    return {match[1] or match[2] for match in found if match}
