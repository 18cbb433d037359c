"""Writes a description as Python that splits a valid input into parsed cases.

The code needs nothing but the standard library, so it also runs inside a solution's process.
"""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator, Mapping

from judge.language.algebra import Atom, Poly
from judge.language.case_names import CaseNames, Rows, lines_in, variables_on
from judge.language.model import Model
from judge.language.model.input_format import Block, InputLine, Level, Variable

FUNCTION = "_judge_cases"
_FORMULAS = {
    "min": "min({})",
    "max": "max({})",
    "abs": "abs({})",
    "gcd": "__import__('math').gcd({})",
    "div": "int.__floordiv__({})",
    "mod": "int.__mod__({})",
    "pow": "pow({})",
}


def source(model: Model, wanted: Mapping[str, str | Rows]) -> str:
    """A function of the input's lines. It gives a list with `(start, end, arguments)` for each
    case: the numbers of its lines, and a value for each parameter that is `wanted`."""
    return _Writer(model, wanted).function()


def _is_number(v: Variable) -> bool:
    words_are_numbers = v.kind == "form" and all(tag.isdigit() for tag in v.words)
    return v.kind == "integer" or words_are_numbers


def _converter(v: Variable) -> str:
    return "float" if v.kind == "real" else "int" if _is_number(v) else "str"


class _Writer:
    def __init__(self, model: Model, wanted: Mapping[str, str | Rows]) -> None:
        self.model, self.names, self.wanted = model, CaseNames(model), wanted
        self.code: list[str] = []
        self._indent = ""
        self._open: list[Level] = []
        self._lists: dict[str, list[Level]] = {}  # the levels that each value is now a list over

    def write(self, text: str) -> None:
        self.code.append(self._indent + text)

    @contextlib.contextmanager
    def indented(self, heading: str) -> Iterator[None]:
        self.write(heading)
        self._indent += "    "
        yield
        self._indent = self._indent[4:]

    def slot(self, v: Variable) -> str:
        return f"x_{self.names.of_variable.get(v, v.id)}"

    def function(self) -> str:
        with self.indented(f"def {FUNCTION}(lines):"):
            self.write("from builtins import abs, float, int, len, list, map, max, min, pow, str")
            self.write("at, cases = 0, []")
            self.body(self.names.head)
            with self.repeated(self.names.cases) if self.names.cases else contextlib.nullcontext():
                self.write("start = at")
                self.body(self.names.body)
                arguments = ", ".join(f"{name!r}: {self.argument(name)}" for name in self.wanted)
                self.write(f"cases.append((start, at, {{{arguments}}}))")
            self.write("return cases")
        return "\n".join(self.code) + "\n"

    def argument(self, parameter: str) -> str:
        found = self.wanted[parameter]
        return f"x_{found}" if isinstance(found, str) else f"rows_{parameter}"

    def body(self, body: tuple[InputLine | Block, ...]) -> None:
        for part in body:
            if isinstance(part, Block):
                self.block(part)
            else:
                self.write("words = lines[at].split()")
                self.line(part)
                self.write("at += 1")

    @contextlib.contextmanager
    def repeated(self, block: Block) -> Iterator[None]:
        row = f"row{len(self._open)}"
        if not block.unwritten:
            self.write(f"count{row} = {self.formula(block.level.count)}")
            goes_on = f"{row} < count{row}"
        elif block.sentinel:
            goes_on = f"lines[at].split() != {block.sentinel.split()!r}"
        else:
            goes_on = "at < len(lines) - 1"
        self.write(f"{row} = 0")
        self._open.append(block.level)
        with self.indented(f"while {goes_on}:"):
            self.write(f"{row} += 1")
            if block.unwritten:
                self.write(f"{self.slot(block.unwritten)} = {row}")
            yield
        self._open.pop()
        if block.unwritten:
            self.write(
                f"{self.slot(block.unwritten)}, at = {row}, at + {int(bool(block.sentinel))}"
            )

    def block(self, block: Block) -> None:
        inside = [v for line in lines_in(block.body) for v in variables_on(line)]
        lists = {f"{slot}_{len(self._open)}": slot for slot in map(self.slot, inside)}
        for name, rows in self.wanted.items():
            if isinstance(rows, Rows) and rows.block is block:
                lists[f"rows_{name}"] = self.row(rows)
        for name in lists:
            self.write(f"{name} = []")
        with self.repeated(block):
            self.body(block.body)
            for name, value in lists.items():
                self.write(f"{name}.append({value})")
        for slot in dict.fromkeys(map(self.slot, inside)):
            self.write(f"{slot} = {slot}_{len(self._open)}")
            self._lists.setdefault(slot, []).insert(0, block.level)

    def row(self, rows: Rows) -> str:
        """A line with forms gives the values that its form has."""
        if rows.names:
            return "(" + "".join(f"x_{name}, " for name in rows.names) + ")"
        parts: list[str] = []
        for line in (part for part in rows.block.body if isinstance(part, InputLine)):
            parts += ["*form"] if line.selector else map(self.slot, variables_on(line))
        return "(" + "".join(f"{part}, " for part in parts) + ")"

    def line(self, line: InputLine) -> None:
        if line.selector:
            self.forms(line, line.selector)
            return
        if line.joints:
            # A sign that a value may begin with is part of that value.
            pattern = "".join(f"(.+?){re.escape(joint)}" for joint in line.joints) + r"(\S+)(.*)"
            self.write(
                f"*words, rest = __import__('re').match({pattern!r}, ' '.join(words)).groups()"
            )
            self.write("words += rest.split()")
        for position, item in enumerate(line.items):
            if isinstance(item, Variable):
                word = (
                    "''.join(words)"
                    if item.alone and item.kind == "string"
                    else f"words[{position}]"
                )
                self.write(f"{self.slot(item)} = {_converter(item)}({word})")
        if array := line.array:
            fixed = len(line.items)
            end = f"{fixed} + {self.formula(array.level.count)}" if line.tail else ""
            self.write(f"{self.slot(array)} = list(map({_converter(array)}, words[{fixed}:{end}]))")
            self._lists[self.slot(array)] = [array.level]
            if line.tail:
                self.write(f"words = words[{end}:]")
                self.line(line.tail)

    def forms(self, line: InputLine, selector: Variable) -> None:
        self.write(" = ".join(dict.fromkeys(map(self.slot, variables_on(line)))) + " = None")
        self.write(f"tag, {self.slot(selector)} = words[0], {_converter(selector)}(words[0])")
        for tag, form in zip(selector.words, line.forms):
            with self.indented(f"if tag == {tag!r}:"):
                self.line(form)
                values = "".join(f"{self.slot(v)}, " for v in (selector, *variables_on(form)))
                self.write(f"form = ({values})")

    def formula(self, poly: Poly) -> str:
        terms = (
            " * ".join([str(coefficient), *map(self.factor, monomial)])
            for monomial, coefficient in poly.terms
        )
        return f"({' + '.join(terms) or 0})"

    def factor(self, factor: int | Atom) -> str:
        if isinstance(factor, Atom):
            return _FORMULAS[factor.name].format(", ".join(map(self.formula, factor.args)))
        v = self.model.variables[factor]
        if v.kind == "index":
            return self.row_number(v.level)
        # A list that lines up with the one that is being read gives its element in this row.
        levels = self._lists.get(self.slot(v), ())
        value = self.slot(v) + "".join(f"[{self.row_number(level)} - 1]" for level in levels)
        return f"len({value})" if v.kind == "string" else value

    def row_number(self, level: Level) -> str:
        return f"row{self._open.index(level)}"
