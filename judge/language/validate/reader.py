"""The strict validator: reads each line of the input format in all its rows at once."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import NamedTuple

from judge.language.model import Block, InputLine, Level, Model, Table, Variable, Violation
from judge.language.validate import tokens
from judge.language.validate.row_starts import row_starts
from judge.language.validate.violations import rule_violations, total_violations
from judge.model.errors import Reject
from judge.model.text import quote


class Position(NamedTuple):
    """Where a variable stands in each row."""

    line: InputLine
    numbers: Sequence[int]  # of the lines
    skipped: Sequence[int]  # how many words come before `line` in each, if it is a tail
    at: int  # its position in `line`

    def word(self, row: int) -> int:
        return self.at + (self.skipped[row] if self.skipped else 0)


_STRAY = re.compile(rb"[^\n -~]")
_PLAIN = bytes(range(32, 127)) + b"\n"
_SPACING = ((b"  ", "two spaces in a row"), (b"\n ", "a space starts the line"))
_STRAYS = {b"\r": "a carriage return; lines must end with LF alone", b"\t": "a tab"}


def _rejection(position: tuple[int, int], message: str) -> Reject:
    return Reject(f"line {position[0]}, column {position[1]}: {message}")


def read(model: Model, text: bytes) -> Table:
    _check_characters(text)
    reader = _InputReader(model, text.split(b"\n")[:-1])
    (end,) = reader.body(model.body, [0])
    if end < len(reader.lines):
        extra = quote(reader.lines[end]) if reader.lines[end] else "an empty line"
        raise _rejection((end + 1, 1), f"expected the end of the input, found {extra}")
    return reader.table


def _check_characters(text: bytes) -> None:
    # With a newline in front, the first line is like any other, and `at` is the pair's space.
    found = [(at, what) for pair, what in _SPACING if (at := (b"\n" + text).find(pair)) >= 0]
    if (at := text.find(b" \n")) >= 0:
        found.append((at, "a space ends the line"))
    if text and not text.endswith(b"\n"):
        found.append((len(text), "the last line has no newline"))
    if text.translate(None, _PLAIN) and (stray := _STRAY.search(text)):
        found.append((stray.start(), _STRAYS.get(stray[0], f"unexpected byte {quote(stray[0])}")))
    if found:
        at, what = min(found)
        raise _rejection((text.count(b"\n", 0, at) + 1, at - text.rfind(b"\n", 0, at)), what)


class _InputReader:
    def __init__(self, model: Model, lines: list[bytes]) -> None:
        self.lines, self.table = lines, Table(model)
        # Of equal rules the first is kept. Stated rules are checked before implied ones.
        self.rules = list({rule.options: rule for rule in reversed(model.rules)}.values())
        self.rules.sort(key=lambda rule: (bool(rule.note), rule.place.line))
        self.totals, self.structures = list(model.totals), list(model.structures)
        self.spots: dict[Variable, Position] = {}

    def body(self, body: tuple[InputLine | Block, ...], numbers: Sequence[int]) -> Sequence[int]:
        """Takes the number of each row's first line, and gives those of the lines after them."""
        for part in body:
            if isinstance(part, Block):
                numbers = self.block(part, numbers)
                continue
            self.line(part, numbers)
            self.check()
            numbers = [number + 1 for number in numbers]
        return numbers

    def block(self, block: Block, numbers: Sequence[int]) -> Sequence[int]:
        if block.unwritten:
            found = row_starts(block, self.table, self.lines, numbers, [len(self.lines)])
            self.table.put(block.unwritten, found.counts)
            self.spots[block.unwritten] = Position(
                InputLine(block.level, block.place), found.ends, (), 0
            )
            self.check()
        counts = self.table.counted(block.level)
        for row, (number, count) in enumerate(zip(numbers, counts)):
            if number + count > len(self.lines):
                raise self.ended(f"{block.place.quoted}{self.because(block.level, row)}")
        found = row_starts(block, self.table, self.lines, numbers, counts)
        if found.counts != counts:
            # Reading the rows that were found will show what is wrong with the last of them.
            self.totals, self.structures = [], []
        self.table.open(block.level, found.counts)
        self.table.first_lines[block.level] = found.starts
        self.body(block.body, found.starts)
        return found.ends

    def ended(self, what: str) -> Reject:
        return _rejection((len(self.lines) + 1, 1), f"the input ends too early; expected {what}")

    def because(self, level: Level, row: int) -> str:
        counts = [self.table.format.variables[x] for x in sorted(level.count.variables)]
        values = ", ".join(self.value(v, level.parent, row) for v in counts)
        return f" with {values}" if values else ""

    def line(self, line: InputLine, numbers: Sequence[int], skipped: Sequence[int] = ()) -> None:
        if numbers and numbers[-1] >= len(self.lines):
            raise self.ended(line.place.quoted)
        texts = [self.lines[number] for number in numbers]
        spot = Position(line, numbers, skipped, 0)
        if skipped:
            texts = [b" ".join(text.split(b" ")[skip:]) for text, skip in zip(texts, skipped)]
        if line.joints:
            texts = self.separated(spot, texts)
        if line.selector:
            self.store(line.selector, [t.partition(b" ")[0] for t in texts], spot)
            chosen = self.table.columns[line.selector.id]
            for position, form in enumerate(line.forms):
                self.table.open(form.level, [int(c == position) for c in chosen])
                self.line(form, [n for n, c in zip(numbers, chosen) if c == position])
            return
        fixed = len(line.items)
        only = line.items[0] if fixed else None
        may_be_empty = isinstance(only, Variable) and only.alone and only.kind == "string"
        widths = [spaces + 1 for spaces in map(bytes.count, texts, repeat(b" "))]
        if not may_be_empty and not all(texts):
            widths = [width if text else 0 for width, text in zip(widths, texts)]
        if widths.count(fixed) < len(widths):
            for row, width in enumerate(widths):
                if width < fixed or (width > fixed and not line.array):
                    raise self.miscounted(spot, row, fixed, "")
        if line.array and fixed:
            parts = [text.split(b" ", fixed) for text in texts]
            words = [word for part in parts for word in part[:fixed]]
            texts = [part[fixed] if len(part) > fixed else b"" for part in parts]
        else:
            words = b" ".join(texts).split(b" ") if texts and fixed else []
        for position, item in enumerate(line.items):
            self.store(item, words[position::fixed], spot._replace(at=position))
        if line.array:
            self.check()
            level = line.array.level
            counts = self.table.counted(level)
            for row, (width, count) in enumerate(zip(widths, counts)):
                if width < fixed + count or (width > fixed + count and not line.tail):
                    raise self.miscounted(spot, row, fixed + count, self.because(level, row))
            self.table.open(level, counts)
            if line.tail:
                texts = [b" ".join(text.split(b" ")[:count]) for text, count in zip(texts, counts)]
            self.store(line.array, b" ".join(texts).split(), spot._replace(at=fixed))
            if line.tail:
                before = [spot.word(row) + fixed + count for row, count in enumerate(counts)]
                self.line(line.tail, numbers, before)

    def separated(self, spot: Position, texts: list[bytes]) -> list[bytes]:
        """Puts spaces for the signs between values, as in 12:30, which moves no column."""
        found = []
        for row, text in enumerate(texts):
            spaced, at = bytearray(text), 0
            for position, joint in enumerate(spot.line.joints):
                end = text.find(joint.encode(), at + 1)
                if end < 0 or b" " in text[at:end] or text[end + 1 : end + 2] in (b"", b" "):
                    line, column = self.position(spot.numbers[row], spot.word(row), at)
                    wanted = f"'{joint}' between values {position + 1} and {position + 2}"
                    raise _rejection(
                        (line, column), f"expected {wanted} of {spot.line.place.quoted}"
                    )
                spaced[end], at = ord(" "), end + 1
            found.append(bytes(spaced))
            whole = self.lines[spot.numbers[row]]
            self.lines[spot.numbers[row]] = whole[: len(whole) - len(text)] + found[-1]
        return found

    def miscounted(self, spot: Position, row: int, wanted: int, because: str) -> Reject:
        number, wanted = spot.numbers[row], spot.word(row) + wanted
        found, values = len(self.lines[number].split()), "value" if wanted == 1 else "values"
        message = f"expected {wanted} {values} for {spot.line.place.quoted}{because}, found {found}"
        return _rejection(self.position(number, wanted), message)

    def store(self, item: Variable | str, words: list[bytes], spot: Position) -> None:
        if isinstance(item, str):
            for row, word in enumerate(words):
                if word != item.encode():
                    message = f"expected '{item}', found {quote(word)}"
                    raise _rejection(self.position(spot.numbers[row], spot.word(row)), message)
            return
        self.spots[item] = spot
        try:
            tokens.store(self.table, item, words)
        except tokens.BadToken as bad:
            raise _rejection(self.locate(item, bad.row, bad.offset), bad.message) from None

    def check(self) -> None:
        """Checks each constraint as soon as all that it needs has been read."""
        table = self.table
        known = {*table.columns, *(level.index.id for level in table.rows if level.index)}
        rules = [rule for rule in self.rules if rule.variables <= known]
        totals = [t for t in self.totals if t.term.variables | t.limit.variables <= known]
        totals = [total for total in totals if total.level in table.rows]
        structures = [s for s in self.structures if s.sizes.union(v.id for v in s.columns) <= known]
        self.rules = [rule for rule in self.rules if rule not in rules]
        self.totals = [total for total in self.totals if total not in totals]
        self.structures = [s for s in self.structures if s not in structures]
        self.reject(rule_violations(table, rules))
        self.reject(found for structure in structures for found in structure.check(table))
        self.reject(total_violations(table, totals))

    def reject(self, violations: Iterable[Violation]) -> None:
        """Raises for the one that comes first in the input, if there is any."""
        if described := list(map(self.describe, violations)):
            raise _rejection(*min(described, key=lambda each: each[0]))

    def describe(self, violation: Violation) -> tuple[tuple[int, int], str]:
        level, row, subjects = violation.level, violation.row, violation.subjects
        where = (1, 1)
        if subjects and subjects[0].kind == "letter":
            letters = subjects[0].level
            string = next(v for v in self.spots if v.detail is subjects[0])
            own = self.table.owner(level, row, string.level)
            where = self.locate(string, own, row - self.table.offsets(letters, string.level)[own])
        elif subjects and subjects[0] in self.spots:
            own = self.table.owner(level, row, subjects[0].level)
            where = self.locate(subjects[0], own, violation.offset)
        first, *others = [self.value(v, level, row) for v in subjects] or ["the input"]
        details = "; ".join(filter(None, (", ".join(others), violation.note)))
        return where, f"{first} breaks {violation.place.quoted}{f' ({details})' if details else ''}"

    def value(self, v: Variable, level: Level, row: int) -> str:
        own = self.table.owner(level, row, v.level)
        value = self.table.row_view(v.level, own)(v.id)
        if v.kind == "string" and v.detail:
            return f"{v.name} = {quote(self.table.strings(v.detail)[own])} of length {value}"
        return f"{v.name} = {v.show(value)}"

    def locate(self, v: Variable, row: int, offset: int) -> tuple[int, int]:
        spot, element = self.spots[v], 0
        if v is spot.line.array:
            owner = self.table.owner(v.level, row, spot.line.level)
            row, element = owner, row - self.table.offsets(v.level, spot.line.level)[owner]
        return self.position(spot.numbers[row], spot.word(row) + element, offset)

    def position(self, number: int, word: int, offset: int = 0) -> tuple[int, int]:
        text = self.lines[number] if number < len(self.lines) else b""
        before = text.split(b" ")[:word]
        column = min(sum(map(len, before)) + len(before), len(text)) + offset + 1
        return number + 1, column
