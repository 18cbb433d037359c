"""Constraints that ask more than a promise does, so that an input within them surely keeps it."""

import re
from collections.abc import Callable, Iterator, Sequence

from judge.statements.evidence import SampleEvidence
from judge.statements.input_format import Field
from judge.statements.names import Untranslatable
from judge.statements.phrases import read_sentence
from judge.statements.phrases.sentence import ScannedSentence
from judge.statements.vocabulary import FILLERS, FORMULA, GROUP, VALUE

_OPENING = re.compile(
    r"(?i)^(?:(?:here|also|additionally|moreover|besides|furthermore),? )?"
    r"(?:(?:it(?: is|'s) (?:also )?)?(?:guaranteed|known),?(?: that)?,? "
    r"|(?:an )?additional constraints? on (?:the )?input: )?(?:in (?:each|every) test ?case, )?"
)
_CLAUSE_END = re.compile(rf"{FORMULA}(?: and {FORMULA})*|\([^()]*\)|(;? and (?:that )?|, and |; )")
_SCOPE = (
    r"(?=for |in |if |when )(?!for some)(?:(?:\b(?:if|when|that|with|each|all|any|every) |\()"
    r"\$[^$]*\$|\$[^$<>=]*\$|[^,:$])*+"
)
# With one of these, a phrase may say more of a cell than which letter it has.
_RELATES = re.compile(
    r"(?i)\b(?:that|which|such|who\w*|where|when|so|if|or|can|could|may|possible|each|every|any|all"
    r"|same|different|distinct|adjacent|neighbo\w+|between|before|after|than|pairs?|ways?|paths?"
    r"|routes?|solutions?|answers?|moves?|valid|correct|rows?|columns?|lines?|consecutive|other"
    r"|connected|reach\w*|first|last|border|corner|sub\w+|segments?|blocks?|groups?)\b"
)
_OF_ANY_INPUT = {
    *("cell", "cells", "square", "squares", "grid", "table", "field", "board", "map", "initial"),
    *("initially", "at", "least", "one", "exactly", "most", "not", "non", "no", "without"),
    *("located", "total", "query", "queries", "event", "events", "operation", "operations"),
    *("command", "request"),
}
_EXPLAINS_VALUE = re.compile(
    r"(?i)(?=.*(?:`\W?[^`]+\W?`|['\"«]\S['\"»]|(?:^|[$ =])[012]\b|\bzero))"
    r".*(?:\bif\b|\bmean|denot|represent|stands|correspond|indicat|marked|otherwise|in case|—)"
)
_MOST_VALUES = 5


class Promises:
    def __init__(self, evidence: SampleEvidence, told: Sequence[str]) -> None:
        """`told` are the sentences that may explain what the values of the input stand for."""
        self.evidence, self.names, self.told = evidence, evidence.names, told

    def keeping(self, sentence: ScannedSentence) -> list[str]:
        """Empty unless each of its clauses has some."""
        if sentence.brings_names:
            return []
        clauses = list(_clauses(_OPENING.sub("", sentence.text).rstrip(" .;,")))
        is_read = not sentence.failed and all(f.line in self.evidence.lines for f in sentence.facts)
        if is_read and sentence.unknown in (["different"], ["distinct"]):
            clauses = [clauses[0].partition(", each")[0]]
        try:
            return [line for clause in clauses for line in self._of_clause(clause, sentence)]
        except Untranslatable:
            return []

    def _of_clause(self, clause: str, sentence: ScannedSentence) -> list[str]:
        read = read_sentence(clause, self.names, None, sentence.about)
        lines = [fact.line for fact in read.facts]
        if lines and not (read.unknown or read.failed) and set(lines) <= set(self.evidence.lines):
            return lines
        for pattern, keeper in _KEEPERS:
            found = re.fullmatch(pattern, clause, re.IGNORECASE)
            if found and (lines := keeper(self, found, read)):
                return lines
        raise Untranslatable

    def _everywhere(self, found: re.Match[str], read: ScannedSentence) -> list[str]:
        """What is claimed in some cases, in all of them."""
        formulas = (formula[1:-1] for formula in re.findall(FORMULA, found["claim"]))
        return [line for formula in formulas for line in read.formulas.constraints(formula)]

    def _some_cells(self, found: re.Match[str], read: ScannedSentence) -> list[str]:
        """Whichever letter "an empty cell" is, there are that many of each."""
        said = found.groupdict()
        if not self._names_a_value(f"{said.get('whole') or ''} {found['what']}"):
            return []
        amount = read.value(said.get("count") or "one")
        sign = {"exactly": "==", "at most": "<="}.get((said.get("how") or "").lower(), ">=")
        lines = []
        for name, values in self._sorts().items():
            each = [f"count({name} == {value}) {sign} {amount}" for value in values]
            if said.get("none"):
                each = [line.replace("==", "!=") for line in each]
            # Of two letters the words mean one, which the samples may show. Of more, maybe several.
            seen = [line for line in each if self.evidence.first_true(line)]
            lines += each if sign != "==" and (len(values) > 2 or not seen) else seen
        return lines

    def _these_cells(self, found: re.Match[str], read: ScannedSentence) -> list[str]:
        """They have a letter that they have in all the samples."""
        sorts = self._sorts()
        if len(sorts) != 1 or not self._names_a_value(found["what"]):
            return []
        ((name, values),) = sorts.items()
        lines = []
        for cell in re.findall(r"\(([^()]+)\)", found["cells"]) or ["1"]:
            place = ",".join(read.value(part.strip("$ ")) for part in cell.split(","))
            options = (f"{name}_{{{place}}} = {value}" for value in values)
            if not (line := self.evidence.first_true(*options)):
                return []
            lines += line
        return lines

    def _not_all_equal(self, found: re.Match[str], read: ScannedSentence) -> list[str]:
        name, count = self._one_list(found["list"] or "", read)
        return [f"{name}_1 != {name}_{{{count}}}"]

    def _each_occurs(self, found: re.Match[str], read: ScannedSentence) -> list[str]:
        name, _ = self._one_list(found["list"] or "", read)
        last = read.value(found["last"] or found["end"])
        is_bound = re.compile(rf"1 <= {name} <= {re.escape(last)}$")
        return [f"{name}_i = i (1 <= i <= {last})"] * any(map(is_bound.match, self.evidence.lines))

    def _parity_of_sum(self, found: re.Match[str], read: ScannedSentence) -> list[str]:
        total = re.fullmatch(r"sum\((\w+)\)", read.value(found[1]))
        if not total:
            return []
        name, rest = total[1], int(found[2].lower() == "odd")
        return [f"{name}_1 % 2 == {rest}", f"{name}_i % 2 == 0 if i > 1"]

    def _strings_differ(self, found: re.Match[str], read: ScannedSentence) -> list[str]:
        """One begins with a letter that the other does not."""
        names = self.names
        fields = read.named(found[0].replace("!=", "$ $")) or [
            *filter(names.strings.__contains__, names.uses)
        ]
        if len(fields) != 2 or not names.strings.issuperset(fields):
            return []
        if not re.search(FORMULA, found[0]) and any(map(names.is_list, fields)):
            return []
        one, other = (f"{names.of[f]}_{{{'i,1' if names.is_list(f) else 1}}}" for f in fields)
        if names.uses[fields[0]].counts != names.uses[fields[1]].counts or "{j}" in found[0]:
            return []
        letter = self.evidence.trial.tokens[names.of[fields[0]]][0][0]
        return [f"{one} = '{letter}'", f"{other} != '{letter}'"]

    def _direct_edge(self, found: re.Match[str], read: ScannedSentence) -> list[str]:
        if len(edges := self.evidence.edges) != 1:
            return []
        return [f"{end}_1 = {read.value(v)}" for end, v in zip(edges[0].ends, found.groups())]

    def _one_list(self, said: str, read: ScannedSentence) -> tuple[str, str]:
        names = self.names
        fields: list[Field] = read.named(said) or list(filter(names.is_list, names.uses))
        if len(fields) != 1 or len(counts := names.uses[fields[0]].counts) != 1:
            raise Untranslatable
        return names.of[fields[0]], names.count(counts[0])

    def _names_a_value(self, words: str) -> bool:
        """Whether the statement uses each of these words to explain a letter or a number."""
        if _RELATES.search(re.sub(r"(?i)(?:first|second|third) (?:type|kind)", "", words)):
            return False
        if re.search(r"\$[^$]*[A-Za-z]", words):
            return False
        own = set(re.findall("[a-z]{3,}", re.sub("`[^`]*`", "", words.lower())))
        explained = " ".join(filter(_EXPLAINS_VALUE.match, self.told)).lower()
        stems = [word.removeprefix("un")[:4] for word in own - FILLERS - _OF_ANY_INPUT]
        return all(stem in explained for stem in stems) and bool(stems or "`" in words)

    def _sorts(self) -> dict[str, list[str]]:
        """The lists and strings that have only a few values, with those."""
        names, found = self.names, {}
        many = {n for f, n in names.of.items() if names.is_list(f) or f in names.strings}
        for line in self.evidence.lines:
            if letters := re.fullmatch(r"(\w+) in \[((?:\\?[^-]|\\-)+)\]", line):
                found[letters[1]] = [f"'{each}'" for each in re.findall(r"\\?(.)", letters[2])]
            elif members := re.fullmatch(r"(\w+) in \{(.+)\}", line):
                words = members[2].split(", ")
                found[members[1]] = [w if re.fullmatch(r"-?\d+", w) else f"'{w}'" for w in words]
            elif ends := re.fullmatch(r"([01]) <= (\w+) <= ([12])", line):
                found[ends[2]] = list(map(str, range(int(ends[1]), int(ends[3]) + 1)))
        found = {n: each for n, each in found.items() if n in many and len(each) <= _MOST_VALUES}
        return found if all(names.of[field] in found for field in names.strings) else {}


def _clauses(text: str) -> Iterator[str]:
    ends = [found.span() for found in _CLAUSE_END.finditer(text) if found[1]]
    starts = [0, *(end for _, end in ends)]
    for start, end in zip(starts, [*(start for start, _ in ends), len(text)]):
        yield text[start:end]


_HOW_MANY = rf"(?P<how>at least|exactly|at most) (?P<count>{VALUE})"
_WHAT = r"(?P<what>(?:\S+ ){0,7}\S+)"
_CLAIM = r"(?P<claim>\$[^$]*[<>=][^$]*\$(?:(?:,? and|,) \$[^$]*[<>=][^$]*\$)*)"
_CELL = r"(?:\$\([^()$]+\)\$|\(\$[^()]+\$\))"
_EACH = (
    r"(?:for )?(?:each|every) (?:of the )?(?:integers? |numbers? )?(?:of )?"
    rf"(?:(?:from|between) \$?1\$? (?:to|through|and) (?P<last>{FORMULA})(?:, inclusive,)?"
    r"|\$1, ?(?:2, ?)?\.\.\., ?(?P<end>\w)\$)"
)
_Keeper = Callable[[Promises, re.Match[str], ScannedSentence], list[str]]
_KEEPERS: tuple[tuple[str, _Keeper], ...] = (
    (rf"{_SCOPE}, (?:then )?(?:it is guaranteed that )?{_CLAIM}", Promises._everywhere),
    (rf"{_CLAIM},? {_SCOPE}", Promises._everywhere),
    (
        rf"(?:there(?:'s| is| are| will be| exists?) |(?P<whole>(?:\S+ ){{1,4}})(?:has|contains) )?"
        rf"{_HOW_MANY} {_WHAT}",
        Promises._some_cells,
    ),
    (rf"(?P<none>not all) {_WHAT}", Promises._some_cells),
    (
        rf"(?:the )?(?:starting )?(?:cells?|squares?)? ?(?P<cells>{_CELL}(?: and {_CELL})?"
        rf"|first (?:cell|square)) (?:is|are) {_WHAT}",
        Promises._these_cells,
    ),
    (
        rf"(?:it is not the case that|not) all (?:of )?(?:the )?(?:\w+ |(?P<list>{FORMULA}) )?"
        r"are (?:equal|the same)",
        Promises._not_all_equal,
    ),
    (
        rf"{_EACH} (?:appears|occurs)(?: at least once)? in (?:(?P<list>{FORMULA})|th\w+ \w+)",
        Promises._each_occurs,
    ),
    (rf"({FORMULA}) is (even|odd)", Promises._parity_of_sum),
    (
        rf"(?:(?:the |both )?(?:given |two )?strings ?)?(?:{GROUP} )?are "
        r"(?:guaranteed to be )?(?:different|distinct)(?: strings)?|\$[^$<>=]+!=[^$<>=]+\$",
        Promises._strings_differ,
    ),
    (
        r"(?:in the given graph(?: \$G\$)?, )?there (?:is|exists) a path from (?:vertex )?"
        rf"({VALUE}) to (?:vertex )?({VALUE})",
        Promises._direct_edge,
    ),
)
