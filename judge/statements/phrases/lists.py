"""Phrases about lists: distinct values, permutations and order."""

import re
from itertools import combinations

from judge.statements import tex
from judge.statements.input_format import Field
from judge.statements.names import Untranslatable
from judge.statements.phrases.sentence import ScannedSentence, Table
from judge.statements.vocabulary import ADJECTIVES, FORMULA, NUMBERS, VALUE

_DISTINCT = r"(?:pairwise |mutually )?(?:distinct|different|unique)"


def _lists(sentence: ScannedSentence) -> list[Field]:
    return sentence.chosen(lambda field: len(sentence.names.uses[field].counts) == 1)


def _differ_in_row(sentence: ScannedSentence, found: re.Match[str]) -> None:
    if len(sentence.about) != int(NUMBERS[found[1].lower()]):
        raise Untranslatable
    pairs = combinations((sentence.names.of[field] for field in sentence.about), 2)
    sentence.add([f"{a} != {b}" for a, b in pairs], "unlike")


def _distinct_values(sentence: ScannedSentence, found: re.Match[str]) -> None:
    """As in "n distinct integers"."""
    if not re.search(rf"\$ {ADJECTIVES}$", sentence.before):
        raise Untranslatable
    arrays = [field for field in sentence.about if field.size]
    sentence.add(sentence.formulas.distinct(arrays, as_rows=False))


def _are_distinct(sentence: ScannedSentence, found: re.Match[str]) -> None:
    fields, names = sentence.subjects, sentence.names
    as_rows = sentence.mention.startswith("(") and "..." not in sentence.mention
    if not sentence.mention:
        fields = list(filter(names.is_list, sentence.about or names.uses))
        as_rows = len(fields) == 2 and bool(re.search("points|cells|squares", sentence.before))
        if sentence.unknown and len(list(filter(names.is_list, names.uses))) > len(fields):
            raise Untranslatable
    sentence.add(sentence.formulas.distinct(fields, as_rows))


def _permutation(sentence: ScannedSentence, found: re.Match[str]) -> None:
    names, span = sentence.names, (found["span"] or "").replace(" - ", "-")
    if re.search(r"(?:length|size|number) (?:of|in) (?:the |a )?$", sentence.before):
        raise Untranslatable
    from_zero = re.search(r"(?<![\w-])0", span)
    ends = re.findall(r"[A-Za-z\d]+(?:[-+]\d)?", span)
    for field in _lists(sentence):
        name, count = names.of[field], names.count(names.uses[field].counts[0])
        last = tex.shifted(count, -1) if from_zero else count
        if field in names.strings or (ends and sentence.value(ends[-1]) != last):
            raise Untranslatable
        sentence.add([f"0 <= {name} < {count}"] if from_zero else [])
        sentence.add([f"permutation({name})"], "permutation")


def _order(sentence: ScannedSentence, found: re.Match[str]) -> None:
    fields, said = _lists(sentence), found[0].lower()
    if len(fields) > 1:
        raise Untranslatable
    rising = bool(re.search("increas|ascend", said))
    # "Increasing" may allow ties. The strict reading is the narrower, and samples can refute it.
    strict = "increasing" if rising else "decreasing"
    order = ("reversed" if rising else "sorted") if "non" in said else strict
    sentence.add([f"{order}({sentence.names.of[fields[0]]})"])


PHRASES: Table = (
    (rf"(two|three) (?:space-separated )?{_DISTINCT}(?= {ADJECTIVES}integers)", _differ_in_row),
    (rf"{_DISTINCT}(?=,? {ADJECTIVES}\w+s\b)", _distinct_values),
    (rf"{_DISTINCT}(?: from each other)?(?=\W*$|[,)]| and | —| integers\W*$)", _are_distinct),
    (
        r"permutations?(?P<span> of (?:length |size )?(?:the )?(?:integers |numbers )?"
        rf"(?:from |between )?(?:{VALUE} (?:to|through|and) {VALUE}"
        rf"|\(?\$[^$]*\.\.\.[^$]*\$\)?|(?<=[he] ){FORMULA}))?",
        _permutation,
    ),
    (
        r"(?:sorted )?(?:in )?(?:strictly )?(?:non-?)?(?:(?:in|de)creasing|(?:a|de)scending)"
        r"(?: order)?+(?! of| by| sub)",
        _order,
    ),
)
