"""Formulas within a sentence, and phrases that allow anything."""

import re

from judge.statements import tex
from judge.statements.chains import chains
from judge.statements.names import Untranslatable
from judge.statements.phrases.sentence import ScannedSentence, Table
from judge.statements.vocabulary import ADJECTIVES, CASES, FORMULA, GROUP, NUMBERS, VALUE

_QUOTED = r"""\$ ?['"]?`[^`]+`['"]?"""


def _nothing(sentence: ScannedSentence, found: re.Match[str]) -> None:
    pass


def _no_leading_zeros(sentence: ScannedSentence, found: re.Match[str]) -> None:
    """It goes without saying for numbers. A string of digits is given a first digit above 0."""
    names = sentence.names
    for field in names.strings.intersection(sentence.subjects or sentence.about or names.uses):
        first = "{i,1}" if names.is_list(field) else "1"
        sentence.add([f"{names.of[field]}_{first} != '0'"])
    if "leading" not in found[0] and not names.strings:
        sentence.add([f"{names.of[field]} != 0" for field in sentence.numbers()])


def _whole_range(sentence: ScannedSentence, found: re.Match[str]) -> None:
    if sentence.formulas.constraints(found[1]):
        raise Untranslatable


def _count(sentence: ScannedSentence, found: re.Match[str]) -> None:
    """In "n integers", n is not what the sentence goes on to speak of."""
    sentence.formulas.values(found[1])
    sentence.subjects = list(filter(sentence.names.is_list, sentence.about))


def _formula(sentence: ScannedSentence, found: re.Match[str]) -> None:
    if not re.search(tex.RELATION, found[1]):
        fields = sentence.formulas.mentioned(found[1])
        gap = sentence.text[sentence.mention_end : found.start()]
        listed = sentence.mention and re.fullmatch(",? ?(?:and )?(?:each )?", gap)
        sentence.subjects = [*sentence.subjects, *fields] if listed else fields
        sentence.mention, sentence.mention_end = found[1], found.end()
        return
    formula = re.sub(r"^i ?(?:!=|<) ?j ?(?:=>|\\to) ?", "", found[1])
    for chain in chains(formula):
        try:
            sentence.add(sentence.formulas.chain(chain))
        except Untranslatable:
            try:
                sentence.add([sentence.formulas.about_elements(chain.text)])
            except Untranslatable:
                sentence.failed |= not _is_of_the_story(sentence, formula)


def _is_of_the_story(sentence: ScannedSentence, formula: str) -> bool:
    """Whether it is an equation that a line's values stand for, as in "— the line y = kx"."""
    is_gloss = re.search(r"(?:[—–]|denoting|meaning|indicating)[^(]*$", sentence.before)
    if not is_gloss or re.search(r"[<>!∈]", formula) or re.search("such|hold|where", is_gloss[0]):
        return False
    bases = {name[1] for name in re.finditer(tex.NAME, formula)}
    is_foreign = ":=" in formula or not all(map(sentence.names.find, bases))
    return sentence.brings_names and is_foreign


def _in_range(sentence: ScannedSentence, found: re.Match[str]) -> None:
    """A rule about some elements, as in `c_i = 0 (2 <= i <= n)`."""
    formula, indexes = found[1], found[2] or found[3]
    if len(indexes) == 1 or all(map(sentence.formulas.is_whole_range, chains(indexes))):
        raise Untranslatable
    written = sentence.formulas.about_elements(formula)
    sentence.add([f"{written} ({sentence.formulas.index_range(indexes)})"])


def _conditional(sentence: ScannedSentence, found: re.Match[str]) -> None:
    """As in "if t = 1, then x = 0"."""
    condition, claim = found["condition"], found["claim"]
    if re.fullmatch(r"i ?(?:!=|=) ?j", condition):
        if not re.search(r"\{i,?j\}", claim):
            raise Untranslatable
        lines = sentence.formulas.constraints(claim)
        # The diagonal has a rule of its own, and with 0 it completes the range of the whole grid.
        wide = [re.sub(r"^[1-9]\d* <=", "0 <=", line) for line in lines if "!" in condition]
        rules = [f"{sentence.formulas.about_elements(claim)} if {condition}"]
        sentence.add([*(line for line in wide if line.count("<") == 2), *rules])
        return
    conditions = sentence.formulas.constraints(condition)
    if len(conditions) != 1 or not re.fullmatch(r"\w+ (?:[<>]=?|[!=]=) -?\w+", conditions[0]):
        raise Untranslatable
    lines = sentence.formulas.constraints(claim)
    if not all(re.search("[<>=]", line) for line in lines):
        raise Untranslatable
    sentence.add([f"if {conditions[0]} then {line}" for line in lines])


def _row_differs(sentence: ScannedSentence, found: re.Match[str]) -> None:
    for field in sentence.formulas.mentioned(found[1]):
        if not field.size or len(sentence.names.uses[field].counts) != 2:
            raise Untranslatable
        sentence.add([f"distinct({sentence.names.of[field]})"])


def _differ_but_for(sentence: ScannedSentence, found: re.Match[str]) -> None:
    (line,) = sentence.formulas.distinct(sentence.formulas.mentioned(found[1]), as_rows=False)
    if "," in line:
        raise Untranslatable
    sentence.add([f"{line[:-1].replace('(', '_except(')}, {found[3]})"])


def _case_explained(sentence: ScannedSentence, found: re.Match[str]) -> None:
    """The formula after "if" claims nothing, and what follows it may not always hold."""
    sentence.unknown.append("if")


def _value_explained(sentence: ScannedSentence, found: re.Match[str]) -> None:
    """As in "a_i = 1 if the lamp is on", which does not say that any is."""
    is_led = re.search(r"(?:otherwise,?|^if (?:[^$]|\$[^$<>=]*\$)*(?:,|then)) $", sentence.before)
    if not (found["meaning"] or is_led):
        raise Untranslatable
    sentence.formulas.mentioned(found[1])


def _defined(sentence: ScannedSentence, found: re.Match[str]) -> None:
    if found[1] not in sentence.names.defined:
        raise Untranslatable


def _all_indexes(sentence: ScannedSentence, found: re.Match[str]) -> None:
    low, high = (NUMBERS.get(end, end.strip("$")) for end in found.group(2, 3))
    if sentence.formulas.constraints(f"{low}<={found[1]}<={high}"):
        raise Untranslatable


def _either(sentence: ScannedSentence, found: re.Match[str]) -> None:
    options = [sentence.formulas.constraints(f[1:-1]) for f in re.findall(FORMULA, found[0])]
    if any(len(lines) != 1 or not re.search("[<>=]", lines[0]) for lines in options):
        raise Untranslatable
    sentence.add([" or ".join(lines[0] for lines in options)])


def _rows_differ(sentence: ScannedSentence, found: re.Match[str]) -> None:
    fields = sentence.formulas.mentioned(" ".join(re.findall(r"\w+_\{i\}", found[0])))
    sentence.add(sentence.formulas.distinct(fields, as_rows=True))


def _equals_one_of(sentence: ScannedSentence, found: re.Match[str]) -> None:
    fields = sentence.formulas.mentioned(found[1])
    members = re.findall(r"""(?:=|or (?=\$-?\d+\$)) ?\$? ?['"]?`?([^`$ ]+)""", found[0])
    is_letter = sentence.formulas.is_letter(found[1], fields)
    sentence.add(sentence.formulas.one_of(fields, members, is_letter))


_ZERO = r"""(?:zero|['"]?[$`]?0[$`]?['"]?)"""
_UNLIKE = r"\$\w+_\{i\} ?!= ?\w+_\{j\}\$"
_WITHOUT = r"(?:without|(?:do(?:es)? not|do(?:es)?n't) (?:contain|have)|has no|with no) (?:any )?"

# They hold a word of warning, or a formula, and yet they allow anything.
EMPTY_PHRASES: Table = (
    (r"(?:not necessarily|possibly not) (?:distinct|different|connected|unique|sorted)", _nothing),
    (rf"(?:\w+ are )?(?:numbered|indexed) (?:\w+ ){{0,3}}?{VALUE} to {VALUE}", _nothing),
    (rf"{_WITHOUT}spaces|connected (?:by|with|to)\b|(?:(?<=is )|(?<=are ))one of", _nothing),
    (
        rf"(?:{_WITHOUT}|(?:there )?(?:no|won't be any|are no) )(?:extra )?"
        r"leading (?:zero(?:e?s)?|`0`s)",
        _no_leading_zeros,
    ),
    (
        r"(?:first|leading|topmost) (?:\(leftmost\) )?digits? (?:of \S+ )?(?:is|are) "
        r"(?:not(?: equal to)?|different from)"
        rf"(?: a)? {_ZERO}|(?:does not|doesn't) (?:begin|start) with (?:an? |digit )?{_ZERO}",
        _no_leading_zeros,
    ),
    (rf"(?:multiple|several|one or more) (?:independent )?{CASES}", _nothing),
    (rf"except (?:for )?{GROUP},?(?= are integers\W*$)", _nothing),
    (r"(?<=all )\$[^$<>=]+\$(?= points)", _nothing),
    (r"\(?without (?:the )?quotes|(?<=made )from|(?<=then )[io]n the same line", _nothing),
    (r"\$[GT]\$(?= is (?:an? )?(?:simple|connected|tree))", _nothing),
    (
        r"(?:by )?(?:using|traversing|via|along|through) (?:some |the |these |one or more )?"
        r"(?:given )?(?:roads|edges|bridges|streets)",
        _nothing,
    ),
    (r"\((?:as )?(?:defined|described) (?:in|above)[\w ]*\)", _nothing),
    (r"(?:following|this) (?:\w+ )?formats?|(?:is|it's) not guaranteed[^,;]*$", _nothing),
    (rf"\d++(?= {ADJECTIVES}(?:integers?|numbers?|lines?|strings)\b)", _nothing),
    (rf"\$\d++\$(?= {ADJECTIVES}(?:integer|number) \$)", _nothing),
    (rf"exactly(?= {VALUE} {ADJECTIVES}(?:integers?|numbers|lines|characters)\b)", _nothing),
    (
        r"(?:where |here,? )?\$\|[^$|]+\|\$ (?:is|denotes|represents|means) the length of "
        rf"(?:the )?(?:string )?{FORMULA}",
        _nothing,
    ),
    (
        r"(?:if|when|whenever) \$(?P<condition>[^$]+)\$,?(?: then)? \$(?P<claim>[^$]+)\$"
        r"(?= ?[.;]?$)",
        _conditional,
    ),
    (r"\$(?P<claim>[^$]+)\$,? (?:\(?if |\()\$(?P<condition>[^$]+)\$\)?(?= ?[.;]?$)", _conditional),
    (
        r"^\$(?P<condition>[^$]+?) ?=> ?(?P<claim>[^$]+)\$"
        r"(?= \(\$[^$]+\$\)\W*$|\W*$)",
        _conditional,
    ),
    (r"\$(?P<claim>[^$]+)\$,? if \$(?P<condition>[^$]+)\$(?=\))", _conditional),
    (
        r"\$(?P<claim>[^$]+)\$,? for (?:each|all|every) (?:\$i\$|quer\w+) (?:such that|with) "
        r"\$(?P<condition>[^$]+)\$(?=\W*$)",
        _conditional,
    ),
    (r"\$((\w+)_\{i,?(\w)\}) ?!= ?\2_\{i,?(\w)\}\$ (?:if |\()\$\3 ?!= ?\4\$", _row_differs),
    (
        r"^\$((\w+)_\{i\}) ?!= ?\2_\{j\}\$,? if \$i ?!= ?j\$ and "
        r"\$\1(?:, ?\2_\{j\})? ?!= ?(-?\d+)\$(?=\W*$)",
        _differ_but_for,
    ),
    (r"(?:if|when|whenever) \$([^$]+)\$(?:,? then)?", _whole_range),
    (r"if \(?\$\(?(i ?!= ?j)\)?\$\)?", _whole_range),
    (r"(?:if|when) \$[^$]+\$(?:,? (?:and|or) \$[^$]*[<>=][^$]*\$)*", _case_explained),
    (
        r"\$(\w+(?:_\{[^{}]*\})?) ?= ?(?:-?\d+\$|`.`\$|\$ ?['\"]?`.`['\"]?)(?=(?P<meaning>,? "
        r"(?:means|denotes|indicates|represents|corresponds|stands|otherwise|—|(?:if|when) [a-z$]"
        r"(?![^$]*[<>=]|[ij]\$ is)))?)",
        _value_explained,
    ),
    (
        rf"(?:let|where|here,?) \$(\w)\$ (?:be|is|denotes?) the length of (?:the )?(?:string )?"
        rf"{FORMULA}",
        _defined,
    ),
    (
        rf"(?:all|each|every|any) (?:integers? )?\$([ijk])\$ (?:from|between) ({VALUE}) (?:to|and) "
        rf"({VALUE})",
        _all_indexes,
    ),
    (
        r"in (?:the )?decimal(?: notation| record| form| representation| system)?\b(?! \w+s\b)",
        _nothing,
    ),
    (r"(?:all|every|each) (?:valid|possible) \$[ij]\$(?: and \$j\$)?", _nothing),
    (r"for (?:every|all|each) \$[ij] ?> ?1\$(?=.*\{[ij]-1\})", _nothing),
    (r"(?:each|all|every|any) \$[ijk](?:, ?[ijk])?\$|\$[ijk]\^\(?th\)?\$", _nothing),
    (r"\$[ijk]\$(?:-?th| and \$j\$)", _nothing),
    (r"(?:for|in) (?:each|all|every|the|a) (?:quer(?:y|ies)|operations?)(?! of)", _nothing),
)
PHRASES: Table = (
    (rf"{_UNLIKE}(?:,? or {_UNLIKE})+(?:,? or both)?", _rows_differ),
    (r"\$([^$=<>!]+?) ?= ?-?\d+\$(?:,? or \$-?\d+\$)+", _equals_one_of),
    (
        rf"\$([^$=<>!]+?) ?=(?:{_QUOTED}| ?`?\w+`?\$)"
        rf"(?:,? or \$\1 ?=(?:{_QUOTED}| ?`?-?\d+`?\$))+",
        _equals_one_of,
    ),
    (rf"{FORMULA}(?:,? or {FORMULA})+", _either),
    (r"\$([^$]+)\$,? (?:\(\$([^$]+)\$\)|for (?:all |each |every )?\$([^$]+)\$)", _in_range),
    (rf"\$([^$<>=]+)\$(?= {ADJECTIVES}(?:integers|numbers|lines|strings|values)\b)", _count),
    (r"\$([^$]+)\$", _formula),
)
