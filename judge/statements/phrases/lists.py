"""Phrases about lists: distinct values, permutations and order."""

import re
from itertools import combinations

from judge.statements import tex
from judge.statements.input_format import Field
from judge.statements.names import Names, Untranslatable
from judge.statements.phrases.sentence import ScannedSentence, Table
from judge.statements.vocabulary import ADJECTIVES, FORMULA, NUMBERS, VALUE

_ROWS = r"\b(?:point|cell|square|pair|segment|position|location|coordinates of)s?\b"
_IN_ONE = (
    r"(?:in|on|for|within) (?:a single|one|each|the same) (?:list|line|query|question|set|card)"
)
_ONE_ROW = r"(\w+)_\{i,1\},? ?(?:\1_\{i,2\},? ?)?\.\.\.,? ?\1_\{i,[^{}]+\}"
_PAIR = r"\$\([^$(),.]+,[^$(),.]+\)\$"
_DISTINCT = r"(?:pairwise |mutually )?(?:distinct|different|unique)"


def _lists(sentence: ScannedSentence) -> list[Field]:
    """Arrays and columns; or the rows of a grid, if one is spelled out."""
    depth = 2 if re.search(r"_\{\w,1\}.*\.\.\.", sentence.mention) else 1
    return sentence.chosen(lambda field: len(sentence.names.uses[field].counts) == depth)


def _differ_in_row(sentence: ScannedSentence, found: re.Match[str]) -> None:
    if len(sentence.about) != int(NUMBERS.get(found[1].lower(), 2)):
        raise Untranslatable
    pairs = combinations((sentence.names.of[field] for field in sentence.about), 2)
    sentence.add([f"{a} != {b}" for a, b in pairs], "unlike")


def _distinct_values(sentence: ScannedSentence, found: re.Match[str]) -> None:
    """As in "n distinct integers"."""
    if not re.search(rf"\$ {ADJECTIVES}$", sentence.before):
        raise Untranslatable
    arrays = [field for field in sentence.about if field.size]
    if len(arrays) != 1:
        raise Untranslatable
    sentence.add([f"distinct({sentence.names.of[arrays[0]]})"])


def _are_distinct(sentence: ScannedSentence, found: re.Match[str]) -> None:
    fields, names = sentence.subjects, sentence.names
    if re.fullmatch(_ONE_ROW, sentence.mention):
        if len(fields) != 1 or not fields[0].size:
            raise Untranslatable
        sentence.add([f"distinct({names.of[field]})" for field in _lists(sentence)])
        return
    if sentence.text.startswith(" for ", found.end()):
        raise Untranslatable
    as_rows = sentence.mention.startswith("(") and "..." not in sentence.mention
    if not sentence.mention and re.search(_ROWS, sentence.before) and len(points(names)) > 1:
        _apart(sentence, found)
        return
    if not sentence.mention:
        fields = list(filter(names.is_list, sentence.about or names.uses))
        if not any(map(names.is_list, names.uses)) and not sentence.unknown:
            fields = [f for f, name in names.of.items() if f"{name} cases:" not in names.input()]
        as_rows = len(fields) == 2 and bool(re.search(_ROWS, sentence.before))
        if sentence.unknown and len(list(filter(names.is_list, names.uses))) > len(fields):
            raise Untranslatable
    sentence.add(sentence.formulas.distinct(fields, as_rows))


def _each_list(sentence: ScannedSentence, found: re.Match[str]) -> None:
    """As in "the numbers in one list are distinct", of lines that begin with their length."""
    names = sentence.names
    rows = [f for f, use in names.uses.items() if f.size and len(use.counts) == 2]
    sizes = [size for field in rows for size in names.find(field.size.partition("_")[0])]
    if (
        len(rows) != 1
        or not any(map(names.is_list, sizes))
        or {*sentence.named(sentence.text)} - {*rows}
    ):
        raise Untranslatable
    sentence.add([f"distinct({names.of[rows[0]]})"])


def points(names: Names) -> list[list[Field]]:
    """As x_1 y_1, or a_x a_y, or x_i y_i. None if other values could be a point too."""
    others: list[object] = []
    grouped: dict[tuple[str, object], list[Field]] = {}
    for field, use in names.uses.items():
        if field.base.lower() in ("x", "y", "z"):
            grouped.setdefault((field.sub, use.around), []).append(field)
        elif field.sub.lower() in ("x", "y", "z"):
            grouped.setdefault((field.base, use.around), []).append(field)
        elif field.size or field in names.strings:
            return []
        elif not re.search(rf"\b{names.of[field]} (?:lines|cases):", names.input()):
            others.append(use.around)
    found = list(grouped.values())
    listed = [point for point in found if names.is_list(point[0])]
    is_even = len({len(point) for point in found}) == 1 and len(found[0]) > 1
    is_plain = all(not f.size for point in found for f in point) and len({*others}) == len(others)
    return found if is_even and is_plain and len(listed) < 2 else []


def _apart(sentence: ScannedSentence, found: re.Match[str]) -> None:
    names = sentence.names
    if not (given := points(names)):
        raise Untranslatable
    lines = [
        " or ".join(f"{names.of[a]} != {names.of[b]}" for a, b in zip(one, other))
        for one, other in combinations(given, 2)
    ]
    listed = (point for point in given if names.is_list(point[0]))
    lines += [f"distinct({', '.join(names.of[f] for f in point)})" for point in listed]
    sentence.add(lines, "distinct")


def _points_differ(sentence: ScannedSentence, found: re.Match[str]) -> None:
    """As in "(x_1, y_1) and (x_2, y_2) are distinct"."""
    for one, other in combinations(re.findall(FORMULA, found[0]), 2):
        sentence.add(sentence.formulas.constraints(f"{one[1:-1]}!={other[1:-1]}"), "distinct")


def _rows_differ(sentence: ScannedSentence, found: re.Match[str]) -> None:
    """As in "no two points coincide", where each is a line of the latest list."""
    names = sentence.names
    lists = [field for field in names.uses if names.is_list(field)]
    fields = [field for field in sentence.about if field in lists] or lists
    if len({names.uses[field].around for field in lists}) > 1 or any(f.size for f in fields):
        raise Untranslatable
    if len(fields) > 2 and not re.fullmatch("xyz?", "".join(f.base for f in fields).lower()):
        raise Untranslatable
    if re.search("(?i)lines|roads|edges|pairs", found[0]):  # two rows may describe the same one
        raise Untranslatable
    sentence.add(sentence.formulas.distinct(fields, as_rows=True))


def _permutation(sentence: ScannedSentence, found: re.Match[str]) -> None:
    names, span = sentence.names, (found["span"] or "").replace(" - ", "-")
    if re.search(r"(?:length|size|number) (?:of|in) (?:the |a )?$", sentence.before):
        raise Untranslatable
    from_zero = re.search(r"(?<![\w-])0", span)
    ends = re.findall(r"[A-Za-z\d]+(?:[-+]\d)?", span)
    for field in _lists(sentence):
        name, count = names.of[field], names.count(names.uses[field].counts[-1])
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
    (
        rf"(two|three|four|five|pairs? of) (?:space.separated )?{_DISTINCT}"
        rf"(?= {ADJECTIVES}(?:integers|numbers))",
        _differ_in_row,
    ),
    (rf"{_DISTINCT}(?=,? {ADJECTIVES}\w+s\b)", _distinct_values),
    (rf"{_IN_ONE} are {_DISTINCT}(?=\W*$)|{_DISTINCT} {_IN_ONE}(?=\W*$)", _each_list),
    (
        rf"(?:(?:located )?(?:at|in|on)|have) {_DISTINCT} "
        r"(?:points|squares|cells|positions|locations|places|coordinates)(?=\W*$)",
        _apart,
    ),
    (rf"{_PAIR}(?:(?:,? and|,) {_PAIR})+ are {_DISTINCT}", _points_differ),
    (
        rf"{_DISTINCT}(?: from each other)?(?=\W*$|[,);]| \(\$\d| and | —| integers\W*$)"
        rf"|(?<=\$ are ){_DISTINCT}(?= integers| numbers)|{_DISTINCT}(?= for (?:each|every) \$i)"
        r"|without repeating numbers(?: among them)?(?=\W*$)",
        _are_distinct,
    ),
    (
        r"no two (?:\w+ ){1,2}(?:coincide|(?:are (?:located )?(?:at|in)|occupy|share) the same "
        r"(?:point|cell|position|place|location))(?=\W*$)",
        _rows_differ,
    ),
    (
        rf"(?:contains? )?each (?:integer |number )?(?P<span>(?:of|from|between) (?:{VALUE} "
        rf"(?:to|through|and) {VALUE}|\$[^$]*\.\.\.[^$]*\$))(?: (?:appears|occurs))? exactly once",
        _permutation,
    ),
    (
        r"permutations?(?P<span> of (?:length |size )?(?:the )?(?:integers |numbers |set )?"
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
