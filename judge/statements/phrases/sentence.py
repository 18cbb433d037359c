"""What is known of a sentence while it is read."""

import re
from collections.abc import Callable
from typing import NamedTuple

from judge.statements import tex
from judge.statements.formulas import Translator
from judge.statements.input_format import Field
from judge.statements.names import Names, Untranslatable
from judge.statements.vocabulary import CONDITIONS, FILLERS, FORMULA, NUMBERS

_WORD = re.compile(rf"{FORMULA}|`[^`]*`|i\.e\b|[\w'-]+|.")
_CLAIM = re.compile(rf"(?!`).*(?:{tex.RELATION}|[≤≥≠%\\])|\$[^|]*\|[^|]*\$")
_ORDER = re.compile(r"(?:increasing|decreasing|sorted|reversed)\(")


class Fact(NamedTuple):
    """A line of constraints; or, with no line, a property of the graph."""

    line: str
    kind: str = ""  # tree, distinct and so on: the promise that it keeps
    aside: bool = False  # it stands in brackets, so it holds whatever the sentence says


class ScannedSentence:
    def __init__(self, text: str, names: Names, position: int | None, about: list[Field]) -> None:
        """`about` is what it speaks of until it names something."""
        self.text, self.names, self.about = text, names, about
        self.formulas = Translator(names, position, bool(re.search(r"\{i[-+]1\}", text)))
        self.facts: list[Fact] = []
        self.unknown: list[str] = []  # the words that were not understood
        self.failed = False  # a formula that claims something could not be used
        self.defines = False  # it gives a name to a formula
        self.form = ""  # the first word of the only kind of query that it speaks of
        self.at = 0
        self.rest = text  # with blanks for the phrases that were read
        self.subjects: list[Field] = []
        self.mention = ""  # the formula that named the last of them
        self.mention_end = 0

    @property
    def before(self) -> str:
        return self.text[max(0, self.at - 150) : self.at].lower()

    @property
    def brings_names(self) -> bool:
        return any(field.sentence == self.formulas.sentence for field in self.about)

    def blank(self, end: int) -> None:
        self.rest = self.rest[: self.at] + " " * (end - self.at) + self.rest[end:]

    def skip_word(self) -> int:
        word = _WORD.match(self.text, self.at)
        assert word
        if word[0].lower() not in FILLERS and re.search(r"\w|[<>=≤≥≠]", word[0]):
            self.unknown.append(word[0])
            self.failed |= bool(_CLAIM.match(word[0]))
        return word.end()

    def add(self, lines: list[str], kind: str = "") -> None:
        aside = self._in_aside()
        for line in lines:
            if re.fullmatch(r"(.+) == \1|\((.+)\) == \2", line):  # it defines a name
                self.defines = True
                continue
            own = "distinct" if line.startswith("distinct(") else kind
            self.facts.append(Fact(line, "order" if _ORDER.match(line) else own, aside))

    def _in_aside(self) -> bool:
        """Whether the place is within brackets that hold no word such as "if"."""
        masked = re.sub(f"{FORMULA}|`[^`]*`", lambda span: " " * len(span[0]), self.text)
        start, end = masked.rfind("(", 0, self.at), masked.find(")", self.at)
        if start < 0 or ")" in masked[start : self.at]:
            return False
        return not CONDITIONS.search(masked[start:end])

    def chosen(self, wanted: Callable[[Field], bool]) -> list[Field]:
        """The last names that are of the wanted sort."""
        for fields in (self.subjects, self.about):
            if found := list(filter(wanted, fields)):
                return found
        raise Untranslatable

    def numbers(self) -> list[Field]:
        fields = self.chosen(lambda field: field not in self.names.strings)
        if not self.subjects and len(fields) > 1 and not re.match("(?i)all|each|both", self.text):
            raise Untranslatable
        return fields

    def named(self, formulas: str) -> list[Field]:
        spans = re.findall(FORMULA, formulas)
        return [field for span in spans for field in self.formulas.mentioned(span.strip("$|"))]

    def value(self, text: str) -> str:
        values = self.formulas.values(NUMBERS.get(text.lower(), tex.plain(text)))
        if len(values) > 1:
            raise Untranslatable
        return values[0]

    def bounded(self, term: str, found: re.Match[str]) -> str:
        """The comparison that a match of RANGE or AMOUNT makes of the term."""

        def first(*groups: str) -> str:
            said = [text for group in groups if (text := found.groupdict().get(group))]
            return self.value(said[0]) if said else ""

        if exact := first("exact"):
            return f"{term} == {exact}"
        if below := first("below"):
            return f"{term} < {below}"
        low, high = first("low", "least"), first("high", "also", "most")
        line = " <= ".join(filter(None, (low, term, high)))
        return line.replace("<=", "<", 1) if found.groupdict().get("strict") else line


Table = tuple[tuple[str, Callable[[ScannedSentence, re.Match[str]], None]], ...]
