"""The names by which a function of one case can ask for the input's values."""

from __future__ import annotations

import keyword
import re
from typing import NamedTuple

from judge.language.model import Model
from judge.language.model.input_format import Block, InputFormat, InputLine, Variable
from judge.language.structures.graph import Graph


class Rows(NamedTuple):
    """A list with a tuple for each row of a block."""

    block: Block
    names: tuple[str, ...] = ()  # of the tuple's values; none for all that the row has


class CaseNames:
    def __init__(self, model: Model) -> None:
        last = model.body[-1]
        self.cases = last if isinstance(last, Block) and last.level.kind == "cases" else None
        self.head = model.body[:-1] if self.cases else ()
        self.body = self.cases.body if self.cases else model.body
        self.of_variable = _identifiers(model)
        self.variables = {name: v for v, name in reversed(self.of_variable.items())}
        self._blocks = [part for part in self.body if isinstance(part, Block)]
        self.wide_blocks = [block for block in self._blocks if len(_row_of(block)) > 1]
        ends = {v for one in model.structures if isinstance(one, Graph) for v in one.columns}
        self.graphs = [block for block in self.wide_blocks if ends.intersection(_row_of(block))]
        self.lists = self._named_lists()

    def of_a_case(self) -> list[str]:
        """In the input's order, without those that stand before the cases."""
        written = (v for line in lines_in(self.body) for v in variables_on(line))
        return list(dict.fromkeys(self.of_variable[v] for v in written))

    def find(self, name: str) -> str | Rows | None:
        """A variable's name, also in the other letter case; or `edges`, `l_r` and their like."""
        if own := self._variable(name):
            return own
        if name in self.lists:
            found = self.lists[name]
            return found if isinstance(found, Rows) else self.of_variable[found]
        parts = tuple(map(self._variable, name.split("_")))
        for block in self._blocks:
            if {self.of_variable[v] for v in _row_of(block)}.issuperset(parts):
                return Rows(block, tuple(filter(None, parts)))
        return None

    def _variable(self, name: str) -> str | None:
        alike = [known for known in self.variables if known.lower() == name.lower()]
        return name if name in alike else alike[0] if len(alike) == 1 else None

    def depth(self, name: str) -> int:
        """How many lists deep its values are, within a case."""
        return sum(level.kind == "list" for level in self.variables[name].level.path)

    def _named_lists(self) -> dict[str, Rows | Variable]:
        lists: dict[str, Rows | Variable] = {}
        if self.wide_blocks:
            lists["edges"] = Rows((self.graphs or self.wide_blocks)[0])
        if others := [block for block in self.wide_blocks if block not in self.graphs]:
            lists["queries"] = Rows(others[-1])
        for row in map(_row_of, self._blocks):
            if len(row) == 1 and (row[0].in_array or row[0].kind == "string"):
                lists.setdefault("grid", row[0])
        return {name: found for name, found in lists.items() if name not in self.variables}


def _identifiers(model: InputFormat) -> dict[Variable, str]:
    """The forms of one line share a name; its use on a later line is `name2`."""
    found = {}
    for name, uses in model.names.items():
        lines = list(dict.fromkeys(use.place for use in uses))
        plain = re.sub(r"\W", "_", name) + "_" * keyword.iskeyword(name)
        for use in uses:
            nth = lines.index(use.place)
            identifier = f"{plain}{nth + 1}" if nth else plain
            found[use] = identifier + "_" * (identifier != name and identifier in model.names)
    return found


def _row_of(block: Block) -> list[Variable]:
    return [v for part in block.body if isinstance(part, InputLine) for v in variables_on(part)]


def variables_on(line: InputLine) -> list[Variable]:
    found = [line.selector] if line.selector else []
    found += (item for item in line.items if isinstance(item, Variable))
    found += [line.array] if line.array else []
    for inner in (*line.forms, *filter(None, [line.tail])):
        found += variables_on(inner)
    return found


def lines_in(body: tuple[InputLine | Block, ...]) -> list[InputLine]:
    return [
        line
        for part in body
        for line in (lines_in(part.body) if isinstance(part, Block) else [part])
    ]
