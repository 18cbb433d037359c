"""Reads a format that is drawn with subscripts and dots, as AtCoder's are."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from judge.statements import tex
from judge.statements.input_format import (
    Choice,
    Field,
    FieldLine,
    Forms,
    InputFormat,
    Part,
    Repeat,
    uses,
)

_DOTS = "..."
_TOKEN = re.compile(rf"\.\.\.|{tex.NAME}|-?\d+|[^\s,`]")
_FORM = re.compile(
    r"""(?:^|(?<=[`"«“:]))[- `"$]{0,5}+(\d|[-+?!*]|[A-Za-z]{1,12}+(?=`? [$`]?[A-Za-z]))"""
    r"""((?:[ `$]{1,5}+[A-Za-z]{1,3}+(?:_\{[^{}]*+\})?(?![A-Za-z]))*+)"""
    r"""(?: ?[`"»”$])++(?= ?(?:[-—–:(,.;]|$|or |and ))"""
)
_MOST_LINES = 60
_MOST_PERIOD = 4


class Unreadable(Exception):
    """The drawing is not one that is understood."""


def drawn_format(blocks: Sequence[Sequence[str]], sentences: Sequence[str]) -> InputFormat:
    """The first block is the whole input; others, or the sentences, spell out a case or a query."""
    if not blocks or sum(map(len, blocks)) > _MOST_LINES:
        raise Unreadable
    whole = _block(blocks[0])
    details: list[InputFormat] = []
    for block in blocks[1:]:
        try:
            details.append(_block(block))
        except Unreadable:
            continue
    tagged = [
        p for d in details for p in d if isinstance(p, FieldLine) and isinstance(p.items[0], str)
    ]
    plain = [detail for detail in details if detail[0] not in tagged]
    forms = _forms(tagged) or forms_in(sentences)
    if plain and len(whole) == 1 and isinstance(whole[0], FieldLine):
        count = whole[0].items[0]
        if isinstance(count, Field):
            cases = (Repeat(count.base, plain[0], cases=True),)
            return (*whole, Choice((cases, plain[0])))
    filled = _filled(whole, plain, forms, top=True)
    if plain and filled == whole:
        return (*whole, Choice(((), *plain)))
    return filled


def _filled(
    format: InputFormat, details: list[InputFormat], forms: Forms | None, top: bool
) -> InputFormat:
    """With each line such as `query_i` replaced by what it stands for."""
    parts: list[Part] = []
    for part in format:
        fields = [use.field for use in uses((part,))]
        if isinstance(part, Repeat) and len(fields) == 1 and _stands_for_lines(fields[0], forms):
            cases = top and len(format) == 2 and not re.match("(?i)q|op|ev", fields[0].base)
            bodies = [_filled(d, details[n + 1 :], forms, False) for n, d in enumerate(details)]
            if forms:
                bodies.insert(len(bodies) if cases else 0, (forms,))
            if len(fields[0].base) < 4 or not bodies:
                bodies.append(part.body)
            part = Repeat(part.times, (Choice(tuple(bodies)),), cases)
        parts.append(part)
    return tuple(parts)


def _stands_for_lines(field: Field, forms: Forms | None) -> bool:
    named = len(field.base) > 2 or (forms is not None and field.base in "Qq")
    return named and not field.size


def forms_in(sentences: Sequence[str], at: int = 0) -> Forms | None:
    """The forms of a line that are quoted, as in `1 x y`, or that start a sentence."""
    lines = []
    for sentence in sentences:
        for form in _FORM.finditer(sentence):
            quoted = re.search('[`"«“]', form[0] + sentence[form.start() - 1 : form.start()])
            if form[1].isalpha() and not quoted:
                continue
            if not form[2] and (form.start() > 1 or not re.search("[-—–:]", sentence)):
                continue
            names = re.findall(tex.NAME, form[2])
            fields = (Field(base, sub.strip("ijkq"), sentence=at) for base, sub in names)
            lines.append(FieldLine((form[1], *fields)))
    return _forms(lines)


def _forms(lines: list[FieldLine]) -> Forms | None:
    by_tag: dict[object, FieldLine] = {}
    for line in lines:
        if len(line.items) > len(by_tag.get(line.items[0], FieldLine(())).items):
            by_tag[line.items[0]] = line
    return Forms(tuple(by_tag.values())) if len(by_tag) > 1 else None


def _block(lines: Sequence[str]) -> InputFormat:
    rows: list[Part | None] = []  # None is a row of dots
    for line in lines:
        text = tex.plain(re.sub(r"(?i)(query|case)\}? (?=\w\$)", r"\g<0>_", line).replace("$", " "))
        if re.fullmatch(r"[.:| ]+", text):
            rows += [None] if rows and rows[-1] is not None else []
        elif text:
            touching = re.search(r"_(?:\w|\{[^{}]*\})\$*+\\?[A-Za-z.…]", line)
            rows.append(_or_letters(row_of(text), likelier=bool(touching)))
    while None in rows:
        rows = _with_one_repeat(rows)
    if not rows:
        raise Unreadable
    return tuple(_without_indexes(row) for row in rows if row is not None)


def _without_indexes(part: Part) -> Part:
    """In the drawing of one query, `x_i` is just x."""
    if not isinstance(part, FieldLine):
        return part
    return FieldLine(
        tuple(
            item._replace(sub="") if isinstance(item, Field) and item.sub in ("i", "q") else item
            for item in part.items
        )
    )


def row_of(text: str) -> FieldLine:
    items: list[Field | str] = [
        Field(token[1], token[2] or "") if token[1] else token[0] for token in _TOKEN.finditer(text)
    ]
    if not 0 < len(items) <= _MOST_LINES:
        raise Unreadable
    while _DOTS in items:
        at = items.index(_DOTS)
        end = at + 1
        while end < len(items) and _same_base(items[end], items[at - 1]):
            end += 1
        start = at - 1
        while start > 0 and _same_base(items[start - 1], items[at - 1]):
            start -= 1
        first, last = items[start], items[end - 1]
        if at == 0 or not isinstance(first, Field) or not isinstance(last, Field):
            raise Unreadable
        begin, count, rest = _span(first.sub, last.sub)
        items[start:end] = [Field(first.base, rest, count, starts=(begin,))]
    return FieldLine(tuple(items))


def _same_base(one: Field | str, other: Field | str) -> bool:
    if not isinstance(one, Field) or not isinstance(other, Field):
        return False
    return one.base == other.base and bool(one.sub) and not one.size


def _or_letters(line: FieldLine, likelier: bool) -> Part:
    """Spaces are lost in a formula, so `s_1 ... s_n` may be a list or one string."""
    spaced, fields = line, [item for item in line.items if isinstance(item, Field)]
    if len(fields) == len(line.items) > 1 and all(_same_base(f, fields[0]) for f in fields):
        row = fields[0].sub[:-1]
        row = row.rstrip(",") if fields[-1].sub.startswith(row) else ""
        line = FieldLine(
            (Field(fields[0].base, row, str(len(fields)), starts=(fields[0].sub[-1],)),)
        )
        spaced = line if row else spaced  # a row of a grid is a list; x_1 x_2 are two values
    letters = FieldLine(
        tuple(item if isinstance(item, str) else item.spelled for item in line.items)
    )
    if letters == spaced:
        return spaced
    return Choice(((letters,), (spaced,)) if likelier else ((spaced,), (letters,)))


def _span(first: str, last: str) -> tuple[str, str, str]:
    """From two subscripts: where the index that varies starts, its count, and the other index."""
    firsts, lasts = first.split(","), last.split(",")
    row = first[:-1]
    if re.fullmatch(r"[^-+,]+[01]", first) and first != "10" and last.startswith(row):
        firsts, lasts = [row, first[-1]], [row, last.removeprefix(row)]  # a_{11} to a_{1W}
    varying = [at for at, (a, b) in enumerate(zip(firsts, lasts)) if a != b]
    if len(firsts) != len(lasts) or not varying:
        raise Unreadable
    at = varying[-1]
    if not re.fullmatch(r"\d{1,3}", firsts[at]) or not lasts[at]:
        raise Unreadable
    # In A_{1,L@1} the 1 is the row's number; in A_{H@A} the A is part of the name.
    count = tex.shifted(lasts[at], 1 - int(firsts[at]))
    count = re.sub(r"@(\w+)", r"_{\1}" if len(lasts) == 1 else "", count)
    return firsts[at], count, ",".join(firsts[:at] + firsts[at + 1 :])


def _bases(rows: Sequence[Part | None]) -> list[list[str] | None]:
    return [row and [use.field.base for use in uses((row,))] for row in rows]


def _with_one_repeat(rows: list[Part | None]) -> list[Part | None]:
    """Folds the rows around one row of dots. Short periods go first, as they are the inner ones."""
    bases = _bases(rows)
    for period in range(1, _MOST_PERIOD + 1):
        for at in (at for at, row in enumerate(rows) if row is None and at >= period):
            unit = bases[at - period : at]
            if None in unit or unit != bases[at + 1 : at + 1 + period]:
                continue
            start, end = at - period, at + 1 + period
            while start >= period and bases[start - period : start] == unit:
                start -= period
            while bases[end : end + period] == unit and rows[end + period : end + period + 1] != [
                None
            ]:
                end += period
            first = tuple(row for row in rows[start : start + period] if row)
            last = tuple(row for row in rows[end - period : end] if row)
            return [*rows[:start], _repeat(first, last), *rows[end:]]
    raise Unreadable


def _repeat(first: InputFormat, last: InputFormat) -> Repeat:
    pairs = [(a.field, b.field) for a, b in zip(uses(first), uses(last)) if a.field.sub]
    if not pairs:
        raise Unreadable
    begin, count, rest = _span(pairs[0][0].sub, pairs[0][1].sub)
    rests = {a.sub: _span(a.sub, b.sub)[2] for a, b in pairs if rest and a.sub != b.sub}
    return Repeat(count, _indexed(first, begin, defaultdict(lambda: rest, rests)))


def _indexed(format: InputFormat, begin: str, rests: Mapping[str, str]) -> InputFormat:
    """`rests`: what is left of each subscript without the index of the repeat."""

    def field(item: Field | str) -> Field | str:
        if isinstance(item, str):
            return item
        return item._replace(sub=rests[item.sub], starts=(begin, *item.starts))

    def part(old: Part) -> Part:
        if isinstance(old, FieldLine):
            return FieldLine(tuple(map(field, old.items)))
        if isinstance(old, Repeat):
            return old._replace(body=_indexed(old.body, begin, rests))
        assert isinstance(old, Choice)
        return Choice(tuple(_indexed(option, begin, rests) for option in old.options))

    return tuple(map(part, format))
