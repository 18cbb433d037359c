"""Reads a format that is told in English: "The second line contains n integers"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from judge.statements import tex
from judge.statements.atcoder import Unreadable, forms_in, row_of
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
from judge.statements.names import without_index
from judge.statements.vocabulary import ADJECTIVES, CASES, FORMULA, LETTERS, NUMBERS, VALUE

_ORDINAL = (
    "first|second|third|fourth|fifth|sixth|seventh|next|last|following|final|only|single"
    "|subsequent|separate"
)
_VERB = r"(?:contains?|consists? of|has|is (?:given|described|represented)|starts|begins|gives)"
_MARKER = re.compile(
    rf"(?:(?P<times>{FORMULA}|(?<=next )\w+|(?<=following )\w+|(?<=each of the )\w+|(?<=first )\w+"
    r"|(?<=input consists of )\w+(?= rows\.)"
    r"|(?<=consists of )\w+(?= lines,? (?:each|of|with))|(?<=contains )\w+"
    r"(?= lines,? (?:each|of|with)))"
    rf" (?:(?:following|next|subsequent|more|other) )?(?:lines\b|rows\b|line(?=,| follow)))"
    rf"|\b(?:{_ORDINAL}|one|\d(?:st|nd|rd|th))(?: and (?:the )?(?:only|last))?(?: input)?"
    rf" (?:line\b|(?:one|of them|string)(?= {_VERB}))"
    rf"|\b(?:(?<!lines of the )input(?: data)?|(?:each|every) (?:of the {FORMULA} )?{CASES}"
    rf"|the second|the third) (?={_VERB})",
    re.IGNORECASE,
)
_CASE_COUNT = re.compile(rf"(?i)(?:number|amount|count) (?:of )?(?:the |input )?{CASES}|\$ {CASES}")
_OF_EACH_CASE = re.compile(rf"(?i)line of (?:each|every) {CASES}")
_PIECE = re.compile(
    rf"(?P<count>{VALUE})(?: \([^()]*\)|\))? {ADJECTIVES}(?:(?P<letters>{LETTERS})"
    r"|(?P<noun>(?:integers?|numbers?|elements|values|strings|words)\b))"
    rf"|\b(?:of|with) length \$(?P<length>[A-Za-z])\$"
    rf"|permutation of (?:the )?(?:integers |numbers )?from \$?1\$? to \$(?P<items>\w)\$"
    r"|(?P<string>\b(?:string|word|(?:bracket|parenthes[ei]s) sequence)\b)"
    r"|\$(?P<formula>[^$]+)\$(?P<ordinal> ?-?(?:th|st|nd)\b)?"
    r"|(?P<gloss>[—–]| - |, (?:where|which|denoting|representing|meaning)\b)",
    re.IGNORECASE,
)
_GOES_ON = re.compile(
    r"Then,? (?:in the same line )?(?:follow )?\$([A-Za-z]+)(?:_\{i\})?\$ (?:integers|numbers)"
)
_ORDERED_RUN = re.compile(r"(\w+)_\{1\}(?: ?<=? ?(?:\1_\{\w\}|\.\.\.)){2,}")
_TYPE = re.compile(r"(?i)\bif \$\w++(?:\{i\})?(?: ?= ?|\$ (?:is|equals) \$?)(\d)\$?,")
_MOST_PASSAGES = 16


@dataclass
class _Passage:
    """What is said of one line, or of one repeated line."""

    times: str
    pieces: list[tuple[int, str]] = field(default_factory=list)  # by sentence

    @property
    def text(self) -> str:
        return " ".join(text for _, text in self.pieces)


def opens_line(sentence: str) -> bool:
    return bool(_MARKER.search(sentence))


def told_format(sentences: Sequence[str], legend: Sequence[str]) -> InputFormat:
    parts: list[Part] = []
    known: list[Field] = []
    cases = ""
    passages = _passages(sentences)
    if len(passages) > _MOST_PASSAGES:
        raise Unreadable
    first_of_a_case = next((at for at, s in enumerate(sentences) if _OF_EACH_CASE.search(s)), -1)
    waiting = ""  # the count of lines that are announced before they are described
    for passage in passages:
        times = passage.times or waiting
        options = _lines(passage, known, times if times != cases else "")
        if times:
            at = passage.pieces[0][0]
            own = forms_in([text for _, text in passage.pieces], at) or _forms_by_type(passage)
            if own:
                options.insert(0, (own,))
            elif passage is passages[-1] and (elsewhere := forms_in(legend, at)):
                options.append((elsewhere,))
        if not options:
            waiting = passage.times if not passage.times.isdecimal() else ""
            continue
        if times == "2" and re.search(r"two (?:\S+ )?(?:strings|words)", passage.text):
            times, options = "", [_twice(option) for option in options]
        known += [use.field for use in uses(options[0])]
        if times and times != cases:
            repeated: list[InputFormat] = [(Repeat(times, option),) for option in options]
            options = repeated + options if times.isdecimal() or not passage.times else repeated
        parts.append(Choice(tuple(options)))
        waiting = ""
        is_counted = len(known) == 1 and first_of_a_case > passage.pieces[0][0]
        if len(parts) == 1 and known and (is_counted or _CASE_COUNT.search(passage.text)):
            cases = known[0].base
    if not parts:
        raise Unreadable
    return _with_blocks(tuple(parts), known, cases)


def _twice(option: InputFormat) -> InputFormat:
    """Two lines with a string each, as two names, so that a rule can compare them."""
    fields = [use.field._replace(starts=()) for use in uses(option)]
    fields = fields if len(fields) > 1 else [fields[0]._replace(sub=sub) for sub in "12"]
    return tuple(FieldLine((each,)) for each in fields)


def _with_blocks(parts: InputFormat, known: list[Field], cases: str) -> InputFormat:
    """Adds the ways in which the last lines could be a block that is repeated."""
    if cases and parts[1:]:
        return (parts[0], Repeat(cases, _with_blocks(parts[1:], [], ""), cases=True))
    options = [parts]
    for at in range(1, len(parts)):
        last = [use for use in uses(parts[at - 1 : at]) if not use.counts]
        if last and not last[-1].field.text:
            as_cases = at == 1 and len(last) == 1 and bool(known)
            options.append((*parts[:at], Repeat(last[-1].field.base, parts[at:], as_cases)))
    return (Choice(tuple(options)),)


def _amount(word: str) -> str:
    """A formula, a number or a number's name as a formula; any other word as nothing."""
    if word.startswith("$"):
        return word.strip("$").replace(" ", "")
    return word if word.isdecimal() else NUMBERS.get(word.lower(), "")


def _passages(sentences: Sequence[str]) -> list[_Passage]:
    passages = [_Passage("")]
    for at, sentence in enumerate(sentences):
        start = 0
        is_promise = re.match(r"It(?: is|'s) guaranteed", sentence)  # it only refers to lines
        for marker in () if is_promise else _MARKER.finditer(sentence):
            times = _amount(marker["times"] or "")
            if marker["times"] and not times:
                continue
            passages[-1].pieces.append((at, sentence[start : marker.start()]))
            start = marker.end()
            same = times and times == passages[-1].times and "these" in passages[-1].text[-9:]
            if not same:
                passages.append(_Passage(re.sub(r"^\((.*)\)$", r"\1", times)))
        passages[-1].pieces.append((at, sentence[start:]))
    return [passage for passage in passages if passage.pieces]


def _forms_by_type(passage: _Passage) -> Forms | None:
    """From sentences such as "If t = 1, it is followed by two integers l and r"."""
    lines: dict[str, FieldLine] = {}
    for _, text in passage.pieces:
        if typed := _TYPE.search(text):
            found = _Fields([], repeated=True)
            found.read(passage.pieces[0][0], text[typed.end() :])
            lines.setdefault(typed[1], FieldLine((typed[1], *found.fields[: found.before_gloss])))
    return Forms(tuple(lines.values())) if len(lines) > 1 else None


def _lines(passage: _Passage, known: list[Field], times: str) -> list[InputFormat]:
    """The ways to read a line: by the names that it brings in, up to their gloss or past it."""
    found = _Fields(known, bool(times))
    for at, text in passage.pieces:
        found.read(at, text)
    found.finish(passage.pieces[0][0])
    fields = found.fields
    bounded = [f for f in fields if f in found.unnamed or f.base in found.bounded]
    ways = [fields[: found.before_gloss], bounded, fields, fields[:-1], fields[1:]]
    ways = ways[:3] + [way for way in ways[3:] if len(fields) > found.before_gloss or len(way) == 1]
    if found.stated:
        ways.sort(key=lambda way: len(way) != found.stated)
    options: list[InputFormat] = []
    for way in filter(None, ways):
        spelled = [f.spelled for f in way]
        spaced = [f._replace(size=f.length, length="", text=False) if f.length else f for f in way]
        columns = [f._replace(size="", starts=("1",)) if f.size == times != "" else f for f in way]
        is_column = not re.search(
            f"(?i){LETTERS}|string", passage.text
        )  # a_1, ..., a_n, one a line
        shapes = (way, columns if is_column else way, spelled, spaced)
        options += [(FieldLine(tuple(items)),) for items in shapes]
        if len(way) > 1 and (all(f.text or f.size for f in way) or "per line" in passage.text):
            options.append(tuple(FieldLine((f,)) for f in way))
    return list(dict.fromkeys(options))


class _Fields:
    """The names that a passage brings in."""

    def __init__(self, known: list[Field], repeated: bool) -> None:
        self.known, self.repeated = known, repeated
        self.fields: list[Field] = []
        self.unnamed: list[Field] = []
        self.bounded: dict[str, str] = {}  # the names in comparisons, with their subscripts
        self.before_gloss = 0
        self.stated = 0  # as in "three integers"
        self._shape: Field | None = None  # what the next name is said to be
        self._closed = False
        self._indexed: set[str] = set()

    def read(self, at: int, text: str) -> None:
        more = _GOES_ON.match(text)
        if more and [f.base for f in self.fields] == [more[1]] and not self._shape:
            self._closed = False  # the list comes after its count and that count's gloss
        for piece in _PIECE.finditer(text):
            if piece["count"]:
                self._counted(piece)
            elif piece["length"]:
                self._measured(piece["length"], at)
            elif piece["items"]:
                is_unnamed = not (self.fields or self._shape or self._closed)
                self._shape = Field("", size=piece["items"]) if is_unnamed else self._shape
            elif piece["string"] and not self._closed:
                self._shape = self._shape or Field("", text=True)
            elif piece["gloss"]:
                self._closed |= bool(self.fields or self._shape)
            elif piece["formula"] and not piece["ordinal"]:
                self._formula(piece["formula"], at)
        self._closed |= bool(self.fields) and text.endswith(".")

    def _measured(self, name: str, at: int) -> None:
        """A string's length that the input does not give is a name for that length."""
        if any(f.base == name for f in (*self.known, *self.fields)):
            return
        if self.fields and self.fields[-1].text:
            self.fields[-1] = self.fields[-1]._replace(length=name)
        elif self._shape and self._shape.text:
            self._shape = self._shape._replace(length=name)
        else:
            self._formula(name, at)

    def finish(self, at: int) -> None:
        """Names what was described but not named."""
        taken = {f.base for f in (*self.known, *self.fields)}
        taken |= {f.length for f in (*self.known, *self.fields, self._shape) if f}
        spare = [base for base in self.bounded if base not in taken and base not in "ij"]
        shape = self._shape
        if len(self.fields) == 1 and self.stated > 1 and self.fields[0].base in self._indexed:
            self.fields = [self.fields[0]._replace(size=self.fields[0].size or str(self.stated))]
            self.stated = 1  # "six integers l_i"
        if shape and (shape.size or not self.fields):
            names = [*spare, *(n for n in ("sw" if shape.text else "abcdxyz") if n not in taken)]
            self.unnamed = [shape._replace(base=name, sentence=at) for name in names[:1]]
            self.fields[self.before_gloss : self.before_gloss] = self.unnamed
            self.before_gloss += 1
        elif not self.fields and (spare or not self.stated):
            self.fields = [Field(base, sentence=at) for base in spare]
        elif not self.fields:  # "four integers"
            name = next((n for n in "abcdxyz" if n not in taken), "value")
            size = str(self.stated) if self.stated > 1 else ""
            self.fields = self.unnamed = [Field(name, size=size, sentence=at)]
            self.before_gloss = self.stated = 1

    def _counted(self, piece: re.Match[str]) -> None:
        count = _amount(re.sub(r"(?<=\d)[, ](?=\d{3})", "", piece["count"]))
        count = re.sub(r"^[A-Za-z]=", "", count)
        if self._closed or re.search(tex.RELATION, count):
            return
        if (
            piece["noun"] in ("integer", "number")
            and count != "1"
            and not re.search("[a-zA-Z]", count)
        ):
            return
        if count.isdecimal() and not piece["letters"] and int(count) < 9:
            self.stated = self.stated or int(count)
            if piece["noun"] in ("strings", "words"):
                self._shape = Field("", text=True)
        elif not piece["letters"]:
            last = self.fields[-1] if self.fields else None
            if last and re.search(
                r"\$,? (?:of|consisting of|containing) $", piece.string[: piece.start()]
            ):
                self.fields[-1] = last._replace(size=last.size or count)
            elif not (last and last.size):
                self._shape = Field("", size=count, text=piece["noun"] in ("strings", "words"))
        elif not any(f.text for f in self.fields):
            vague = re.search(r"(?:most|than|to|first|least) $", piece.string[: piece.start()])
            self._shape = Field("", length="" if vague else count, text=True)

    def _formula(self, formula: str, at: int) -> None:
        if self._shape and "..." in formula and _ORDERED_RUN.fullmatch(formula):
            formula = re.sub("<=?", ",", formula)
        if re.search(tex.RELATION, formula):
            for name in re.finditer(tex.NAME, re.sub(r"\\[A-Za-z]+|min|max", "", formula)):
                self.bounded.setdefault(name[1], name[2] or "")
            return
        formula = re.sub(r"^\((.*)\)$", r"\1", formula)
        if not re.fullmatch(r"[., ]*", re.sub(tex.NAME, "", formula)):
            return
        try:
            items = [use.field for use in uses((row_of(formula),))]
        except Unreadable:
            return
        for item in items:
            self._name(item._replace(sentence=at))

    def _name(self, item: Field) -> None:
        shape, is_indexed = self._shape, bool(re.fullmatch(r"[ijk](?:,?[ijk])?|i[-+]1", item.sub))
        if is_indexed and item.sub == "k" and self.stated and not (self.repeated or shape):
            is_indexed = False  # in "two integers a_1 and a_k"
        if is_indexed:
            self._indexed.add(item.base)
            item = item._replace(sub="")
        elif self.repeated and not item.size:
            item = item._replace(sub=without_index(item.sub))  # r_{i,1} and r_{i,2} are columns
        elif self.repeated and item.size:
            item = item._replace(sub="")
        same = [f for f in self.fields if (f.base, f.sub) == (item.base, item.sub)]
        if item.size:  # a_1, a_2, ..., a_n, perhaps typeset in pieces or after the name a
            self.fields = [f for f in self.fields if f.base != item.base or f.size]
            self.before_gloss = min(self.before_gloss, len(self.fields))
            if any(f.size for f in same):
                return
        elif same or any(f.base == item.base and f.size for f in self.fields):
            return
        earlier = [f for f in self.known if (f.base, f.sub) == (item.base, item.sub)]
        if (
            earlier
            and not item.size
            and (self._closed or not self.repeated or not (earlier[-1].starts or is_indexed))
        ):
            return
        if item.base in ("i", "j") and not item.sub and not self.stated:
            return
        if shape and not (self._closed and self.fields):
            count = shape.size or item.size
            item = item._replace(size=count, length=shape.length, text=shape.text)
            if shape.text and item.size and not shape.size:
                item = item._replace(size="", length=shape.length or item.size)
            if not (shape.text and len(self.fields) + 1 < self.stated):
                self._shape = None
        if self.repeated:
            item = item._replace(starts=("1", *item.starts))
        self.fields.append(item)
        if not self._closed or len(self.fields) == 1:
            self.before_gloss = len(self.fields)
