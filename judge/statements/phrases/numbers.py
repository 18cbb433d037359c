"""Phrases about numbers: their ranges, signs, remainders and sums."""

import re
from itertools import combinations

from judge.statements.formulas import MOST_DIGITS
from judge.statements.names import Untranslatable
from judge.statements.phrases.lists import points
from judge.statements.phrases.sentence import ScannedSentence, Table
from judge.statements.vocabulary import ADJECTIVES, AMOUNT, AT_MOST, CASES, FORMULA, RANGE, VALUE

_OVERALL = (
    r"(?:,? \(?(?:over|across|for|in|among|on|of|from|through|by) "
    rf"(?:all (?:of )?(?:the )?(?:{FORMULA} )?(?:\w+ ){{0,2}}?(?:{CASES}|"
    r"(?!does|is\b|less)\w+s\b(?! cases)|question|query)"
    rf"|(?:each |one |a |every |the )?(?:{FORMULA} )?(?:single |entire )?"
    rf"(?:{CASES}|input(?: file| data(?: set)?)?|file|queries|questions?))\)?,?){{0,3}}"
)
_VALUES = r"\b(?:is|are|be|lies?|integers?|numbers?|range|each|all),? (?:strictly )?$"
_NUMBER = r"[$`]?(-? ?\d+)\b[$`]?"
_OPTION = rf"{_NUMBER}(?! ?[*^]|\.\d)(?: \([^()]*\))?"
_COORDINATES = r"(?:each|every|all|all the) coordinates? (?:(?:is an integer|are integers),? and )?"
_SUMMED = (
    r"(?P<what>(?:sums?|total(?: sum)?)(?: of)?(?: all| the| their)*(?: strings?'?)?"
    r"(?: (?:values?|lengths?|sizes?)(?: of)?)?(?: all| the| given)*)"
    r"(?: strings?|(?: regular)? bracket sequences)?"
    rf"(?: (?P<terms>{FORMULA}(?:(?:,? and|,)(?: the)? {FORMULA})*))?(?:'s| values)?{_OVERALL}"
)
_ANOTHER_SUM = re.sub(r"\?P<\w+>", "?:", _SUMMED)
_SUMS = (
    rf"{_ANOTHER_SUM}(?:,?(?: and| as well as)? (?:the )?{_ANOTHER_SUM})*"
    rf" (?:each |both |also )?(?:is |equals |(?![$\d])){AMOUNT}"
)


def _sums(sentence: ScannedSentence, found: re.Match[str]) -> None:
    within_case = re.search(r"(?i)(?:each|one|every|a single) test ?case", found[0])
    overall = not within_case and bool(
        found["most"] or found["below"] or re.search(f"(?i){CASES}|input", found[0])
    )
    for summed in re.finditer(f"(?i){_SUMMED}", found[0]):
        for term in _terms(sentence, summed["what"], summed["terms"] or ""):
            sentence.add([sentence.bounded(sentence.formulas.summed(term, overall), found)])


def _terms(sentence: ScannedSentence, what: str, said: str) -> list[str]:
    names = sentence.names
    terms = [span[1:-1] for span in re.findall(FORMULA, said)]
    if re.search("length|size", what):
        fields = sentence.named(said) or [field for field in names.uses if field in names.strings]
        if not names.strings.issuperset(fields):
            raise Untranslatable
        terms = [f"|{field.base}|" for field in fields]
    elif "..." in said and "+" not in said:
        terms = [field.base for field in sentence.named(said)]
    if not terms:
        raise Untranslatable
    # "The sum of n and m" has two readings. Adding them up is the narrower.
    return terms if "sums" in what else ["+".join(terms)]


def _digits(sentence: ScannedSentence, found: re.Match[str]) -> None:
    """How many digits a number has."""
    names = sentence.names
    fields = sentence.subjects or sentence.about or list(names.uses)
    if re.search(r"(?i)\b(?:each|both)\b", sentence.before):
        fields = list(names.uses)
    is_array = any(field.size for field in fields) and found["exact"]
    if is_array or names.strings.intersection(fields) or re.search("total|sum", sentence.before):
        raise Untranslatable
    said = found.groupdict()
    low, high = (
        next((sentence.value(said[group]) for group in (*groups, "exact") if said[group]), "")
        for groups in (("low", "least"), ("high", "also", "most"))
    )
    high = high if re.fullmatch(r"\d\d?|[A-Za-z]*", high) else str(MOST_DIGITS)
    is_strict = found["below"] or found["strict"]
    if is_strict or len(fields) > 2 or not re.fullmatch(r"\d?\d?|[A-Za-z]+", low):
        raise Untranslatable
    for name in map(names.of.get, fields):
        sentence.add([f"10^({low}-1) <= {name}"] * bool(low) + [f"{name} < 10^{high}"] * bool(high))


def _parity(sentence: ScannedSentence, found: re.Match[str]) -> None:
    remainder = int(found[2].lower() == "odd")
    is_defined = found[1] in sentence.names.defined
    if not is_defined and re.fullmatch(r"[^-+*∑]*|[^∑]*[<>=].*", found[1]):
        raise Untranslatable
    sentence.add([f"({value}) % 2 == {remainder}" for value in sentence.formulas.values(found[1])])


def _either_value(sentence: ScannedSentence, found: re.Match[str]) -> None:
    members = [n.replace(" ", "") for n in re.findall(_NUMBER, re.sub(r"\(.*?\)", "", found[0]))]
    sentence.add(sentence.formulas.one_of(sentence.numbers(), members, is_letter=False))


def _equal(sentence: ScannedSentence, found: re.Match[str]) -> None:
    sentence.add(_each(sentence, f"# == {sentence.value(found[1])}"))


def _above(sentence: ScannedSentence, found: re.Match[str]) -> None:
    if not sentence.subjects or re.search(r"\b(?:sum|total|number of|answer)\b", sentence.before):
        raise Untranslatable
    sentence.add(_each(sentence, f"# > {sentence.value(found[1])}"))


def _sigma(sentence: ScannedSentence, found: re.Match[str]) -> None:
    sentence.add(sentence.formulas.constraints(f"{found[1]}<={found['most'].strip('$')}"))


def _each(sentence: ScannedSentence, template: str) -> list[str]:
    return [template.replace("#", sentence.names.of[field]) for field in sentence.numbers()]


def _between(sentence: ScannedSentence, found: re.Match[str]) -> None:
    if re.search(r"\b(?:sum|total|adds?|number of|answer|difference)\b[^—,(]*$", sentence.before):
        raise Untranslatable
    is_said_of_values = re.search(_VALUES, sentence.before)
    if (found["below"] or re.search(r"\$.*[A-Za-z]", found["low"] or "")) and not is_said_of_values:
        raise Untranslatable  # an edge between u and v
    if sentence.facts and " == len(" in sentence.facts[-1].line:  # "equal, and at most 10"
        sentence.add([sentence.bounded(sentence.facts[-1].line.partition(" ")[0], found)])
    else:
        sentence.add(_each(sentence, sentence.bounded("#", found)))


def _formula_between(sentence: ScannedSentence, found: re.Match[str]) -> None:
    """As in "a + b is at most 16"."""
    if not re.search(r"(?:^|guaranteed,? that )(?:the value (?:of )?)?$", sentence.before):
        raise Untranslatable
    low, _, high = sentence.bounded("#", found).partition("#")
    for side in filter(None, (low and low + found[1], high and found[1] + high)):
        sentence.add(sentence.formulas.constraints(side))


def _within_length(sentence: ScannedSentence, found: re.Match[str]) -> None:
    length = sentence.value(f"|{found[1]}|")
    if not (sentence.subjects and sentence.before.endswith("$ ") and length.startswith("len")):
        raise Untranslatable
    if re.search(r"\bof (?:\w+ )*\$[^$]*\$ $", sentence.before):  # the sum of x, the length of t
        raise Untranslatable
    sentence.add(_each(sentence, f"# <= {length}"))


def _between_or(sentence: ScannedSentence, found: re.Match[str]) -> None:
    """As in "between 1 and n, or -1"."""
    low, high, other = map(sentence.value, found.groups())
    sentence.add(_each(sentence, f"{other} <= # <= {high}"))
    sentence.add(_each(sentence, f"# == {other} or # >= {low}"))


def _absolute(sentence: ScannedSentence, found: re.Match[str]) -> None:
    if re.fullmatch(_COORDINATES, sentence.before):
        sentence.subjects = [field for point in points(sentence.names) for field in point]
    sentence.add(_each(sentence, sentence.bounded("abs(#)", found)))


def _interval(sentence: ScannedSentence, found: re.Match[str]) -> None:
    low, high = map(sentence.value, found.groups())
    sentence.add(_each(sentence, f"{low} <= # <= {high}"))


def _signed(sentence: ScannedSentence, found: re.Match[str]) -> None:
    names, least = sentence.names, 0 if found[0].lower().startswith("non") else 1
    if not least and sentence.brings_names and names.strings.issuperset(sentence.about):
        return  # digits have no sign
    fields = sentence.chosen(lambda field: field not in names.strings)
    if not sentence.subjects and re.match(r"(?i)all .*input", sentence.text):
        fields = [field for field in names.uses if field not in names.strings]
    sentence.add([f"{least} <= {names.of[field]}" for field in fields], "sign")


def _nonzero(sentence: ScannedSentence, found: re.Match[str]) -> None:
    if "digit" in sentence.before:
        raise Untranslatable
    sentence.add(_each(sentence, "# != 0"))


def _coprime(sentence: ScannedSentence, found: re.Match[str]) -> None:
    if len(sentence.subjects) < 2:
        raise Untranslatable
    pairs = combinations(map(sentence.names.of.get, sentence.subjects), 2)
    sentence.add([f"gcd({a}, {b}) == 1" for a, b in pairs])


def _sort(sentence: ScannedSentence, found: re.Match[str]) -> None:
    """Even, odd or prime."""
    if named := found.groupdict().get("name"):
        sentence.subjects = sentence.named(named)
    template = {"even": "# % 2 == 0", "odd": "# % 2 == 1", "prime": "prime(#)"}[found[1].lower()]
    sentence.add(_each(sentence, template), found[1].lower())


def _multiple(sentence: ScannedSentence, found: re.Match[str]) -> None:
    divisor = sentence.value(found["divisor"])
    divisor = divisor if divisor.isalnum() else f"({divisor})"
    rule = f"% {divisor} {'!=' if found['not'] else '=='} 0"
    values = [f"({value})" for value in sentence.formulas.values(found[1])] if found[1] else []
    sentence.add([f"{value} {rule}" for value in values] or _each(sentence, f"# {rule}"))


def _power_of_two(sentence: ScannedSentence, found: re.Match[str]) -> None:
    powers = ", ".join(str(2**power) for power in range(31))
    sentence.add(_each(sentence, f"# in {{{powers}}}"))


def _real(sentence: ScannedSentence, found: re.Match[str]) -> None:
    if re.search("least|than|no ", sentence.before[-12:]):
        raise Untranslatable
    kind = "real" if found["most"] else "fixed"
    sentence.add(_each(sentence, f"{kind}(#, {sentence.value(found['places'])})"))


PHRASES: Table = (
    (_SUMS, _sums),
    (
        rf"neither (?:the )?{_ANOTHER_SUM} nor (?:the )?{_ANOTHER_SUM} exceeds? "
        rf"(?P<most>{VALUE})",
        _sums,
    ),
    (rf"number of (?:its )?digits(?: (?:in|of) (?:\S+ ){{1,2}}| )(?:is )?{AMOUNT}", _digits),
    (rf"{AMOUNT} (?:decimal )?(?:digits|characters)\b(?! after)", _digits),
    (r"\$([^$]+)\$ is (?:always )?(?:an )?(even|odd)\b", _parity),
    (
        rf"(?:either )?(?:is |equals )(?:either )?(?:equal )?(?:to )?{_OPTION}(?:, {_OPTION})*"
        rf"(?:,? or (?:equals )?(?:to )?{_OPTION})++(?!,? or)",
        _either_value,
    ),
    (rf"(?:is |are )(?:strictly )?(?:greater|larger) than ({VALUE})(?! [a-z])", _above),
    (
        rf"\$([^$<>=∑]*[-+*|][^$<>=∑]*)\$ (?:is )?{RANGE}(?=(?:,? \(?inclusive\)?)?\W*$)",
        _formula_between,
    ),
    (rf"{AT_MOST} the length of (?:the )?(?:string |word )?\$(\w+)\$(?=\W*$)", _within_length),
    (rf"\$(∑(?:_\{{[^{{}}]*\}})?[^$<>=]*)\${_OVERALL},? {AT_MOST} (?P<most>{VALUE})", _sigma),
    (
        rf"(?:(?P<most>at most|no more than|up to) |exactly )?(?P<places>{VALUE}) "
        r"(?:digits? after the (?:decimal )?point|decimal places?)",
        _real,
    ),
    (rf"{AT_MOST} (?P<most>{VALUE}) (?:in|by)(?: their| its| the)? absolute values?", _absolute),
    (rf"absolute values?(?: of (?:\w+ ){{1,5}}?| ){AT_MOST} (?P<most>{VALUE})", _absolute),
    (
        r"(?:from|in|within) the (?:interval|range|segment) \$\[([^$,;]+)[,;]([^$,;]+)\]\$",
        _interval,
    ),
    (rf"between ({VALUE}) and ({VALUE})(?: \(inclusive\))?,? or (\$-1\$)", _between_or),
    (rf"{RANGE}(?! (?!inclusive|and |in |for |each|that|which|with|so )[a-z])", _between),
    (
        r"(?:positive|natural|non-? ?negative)"
        rf"(?= {ADJECTIVES}(?:integer|number)(?! power)|\W*$| and| \()(?: \(\$>=? ?0\$\))?",
        _signed,
    ),
    (
        rf"(even|odd|prime)(?= (?:positive )?(?:integer|number)s? (?P<name>{FORMULA}))",
        _sort,
    ),
    (r"(?:is|are|(?<=to )be) (?:an? |all |always )?(even|odd|prime)s?\b", _sort),
    (rf"which (?:is equal to|equals) ({FORMULA})(?=\W*$)", _equal),
    (r"(?:is|are) (?:a )?powers? of (?:two|\$?2\$?)", _power_of_two),
    (
        r"(?:\$([^$<>=]*[-+*][^$<>=]*)\$ )?(?:is|are) (?P<not>not )?(?:a multiple of|divisible by) "
        rf"(?P<divisor>{VALUE})",
        _multiple,
    ),
    (r"are (?:pairwise )?(?:coprime|relatively prime)", _coprime),
    (r"non-?zero(?= integer| number)|none of (?:them|which) is (?:zero|\$?0\$?)", _nonzero),
)
