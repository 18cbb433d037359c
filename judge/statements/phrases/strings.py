"""Phrases about strings: their lengths, their alphabets, and the letters that they must have."""

import re

from judge.statements.formulas import alphabet
from judge.statements.input_format import Field
from judge.statements.names import Untranslatable
from judge.statements.phrases.sentence import ScannedSentence, Table
from judge.statements.vocabulary import ADJECTIVES, AMOUNT, GROUP, LETTERS, VALUE

_LITERAL = r"""(?:['"«“‘]?`[^`]+`['"»”’]?|['"«“‘][!-~]['"»”’]|['"]?\$[-\d]+\$['"]?|\b\d\b)"""
_SIGN_NAME = r"(?:question marks?|asterisks?|dots?|periods?|underscores?)"
_AND = rf"(?:,? and/or|,? and|,? or| ?,) ?(?:the )?(?:{LETTERS} |{_SIGN_NAME} ?)?"
_LISTED = rf"{_LITERAL}(?:{_AND}{_LITERAL})*+"
_LATIN = r"(?:(?:english|latin) )?"
_CASE = r"(?:lower|upper|small|capital)(?:-? ?case)?"
_NOUN = rf"{_LATIN}(?:{LETTERS}|alphabets?)(?: of the (?:english|latin) alphabet)?"
_CLASSES = {
    rf"{_LATIN}{_CASE} (?:and|or|and/or) {_CASE} {_NOUN}": "a-zA-Z",
    rf"{_LATIN}(?:lower-? ?case|small) {_NOUN}": "a-z",
    rf"{_LATIN}(?:upper-? ?case|capital) {_NOUN}": "A-Z",
    r"(?:decimal )?digits\b": "0-9",
    r"zero(?:e?s)? (?:and|or) ones?|binary(?= strings?|$)": "01",
}
_SPAN = (
    rf"(?:from |between )?{_LITERAL}(?: to | through | ?- ?|(?<=between `.`) and "
    rf"|(?:, {_LITERAL})*+,? ?\$?(?:\.\.\.|…)\$?,? ?(?:and |or )?){_LITERAL}"
)
_ITEM = (
    rf"(?:(?:{'|'.join(_CLASSES)})(?: \((?:{_SPAN}|{_LISTED})\)| {_SPAN}| {_LISTED})?"
    rf"|{_SPAN}|{_LITERAL}(?:'?s\b)?)"
)
_IS = rf"\b(?:is|are) (?:all )?(?:an? |either |one of (?:the )?)?(?:{LETTERS}:? )?$"
_EACH_LETTER = rf"(?:each|every|all)(?: of)?(?: the)?(?: \S+)? (?:{LETTERS}|of them|of which)"
_CONSISTS = rf"(?:consist|composed|made|formed|contain\w* only|only contain|{LETTERS})[^—]{{0,30}}$"


def _strings(sentence: ScannedSentence) -> list[Field]:
    names = sentence.names
    every = r"(?:both|all|the) (?:\w+ )?strings|each string"
    if not sentence.subjects and re.search(every, sentence.text.lower()):
        return [field for field in names.uses if field in names.strings]
    return sentence.chosen(names.strings.__contains__)


def _unquoted(literal: str) -> str:
    return re.sub(r"""^['"«“‘]?[`$](.+)[`$].?$|^['"«“‘](.).$""", r"\1\2", literal)


def _letters(text: str) -> str:
    """An alphabet in words, as it goes between square brackets."""
    letters = ""
    for item in re.finditer(f"(?i){_ITEM}", text):
        listed = [_unquoted(literal) for literal in re.findall(_LITERAL, item[0])]
        if any(len(letter) != 1 for letter in listed):
            raise Untranslatable
        if re.search(_SPAN, item[0]):
            letters += f"{listed[0]}-{listed[-1]}"
        elif listed:
            letters += alphabet("".join(listed))
        else:
            letters += "".join(v for k, v in _CLASSES.items() if re.fullmatch(f"(?i){k}", item[0]))
    return letters


def _of_letters(sentence: ScannedSentence) -> bool:
    """Whether the subject is each letter, and not the whole string."""
    each = re.search(_EACH_LETTER, sentence.before)
    return bool(each) or sentence.formulas.is_letter(sentence.mention, sentence.subjects)


def _one_of(sentence: ScannedSentence, found: re.Match[str]) -> None:
    if not re.search(_IS, sentence.before) or not re.search(
        r"one of| or ", sentence.before + found[0]
    ):
        raise Untranslatable
    if re.search(_EACH_LETTER, sentence.before):
        fields = _strings(sentence)
    elif len(fields := sentence.chosen(lambda _: True)) > 1 and not sentence.subjects:
        raise Untranslatable
    members = [_unquoted(literal) for literal in re.findall(_LITERAL, found[0])]
    of_letters = _of_letters(sentence) and sentence.names.strings.issuperset(fields)
    sentence.add(sentence.formulas.one_of(fields, members, of_letters), "alphabet")


def _alphabet(sentence: ScannedSentence, found: re.Match[str]) -> None:
    single = re.search(_IS, sentence.before) and "binary" not in found[0]
    has_class = re.search("[a-z]{5}|zero", found[0].replace("through", ""))
    if not (has_class or re.search(_CONSISTS, sentence.before) or (single and "..." in found[0])):
        raise Untranslatable
    if sentence.before.endswith("both "):  # each letter must occur
        raise Untranslatable
    fields, names = _strings(sentence), sentence.names
    sentence.add([f"{names.of[field]} in [{_letters(found[0])}]" for field in fields], "alphabet")
    if single and not _of_letters(sentence):
        sentence.add([f"len({names.of[field]}) == 1" for field in fields if not field.length])


def _first_letters(sentence: ScannedSentence, found: re.Match[str]) -> None:
    count, first = found[1].strip("$"), "A" if re.search("upper|capital", found[0]) else "a"
    if not count.isdecimal() or not 0 < int(count[:3]) <= 26:
        sentence.failed = True  # the alphabet depends on the input
        raise Untranslatable
    letters = f"{first}-{chr(ord(first) + int(count) - 1)}"
    sentence.add([f"{sentence.names.of[f]} in [{letters}]" for f in _strings(sentence)], "alphabet")


def _length(sentence: ScannedSentence, found: re.Match[str]) -> None:
    if named := found.groupdict().get("of"):
        sentence.subjects = sentence.named(named)
    if re.search(r"(?:first|total|sum of|last) (?:the )?$", sentence.before):
        raise Untranslatable
    lengths = [f"len({sentence.names.of[field]})" for field in _strings(sentence)]
    sentence.add([sentence.bounded(length, found) for length in lengths])


def _nonempty(sentence: ScannedSentence, found: re.Match[str]) -> None:
    sentence.add([f"1 <= len({sentence.names.of[field]})" for field in _strings(sentence)], "sign")


def _occurs(sentence: ScannedSentence, found: re.Match[str]) -> None:
    fields = _strings(sentence) if sentence.subjects else list(sentence.names.strings)
    letter = _unquoted(found["letter"])
    if (
        len(letter) != 1
        or (len(fields) != 1 and not sentence.subjects)
        or "each" in sentence.before
    ):
        raise Untranslatable
    if any(map(sentence.names.is_list, fields)) and "contain" in sentence.before:
        raise Untranslatable  # it may be meant of each row, where the language counts a whole grid
    counts = [f"count({sentence.names.of[field]} == '{letter}')" for field in fields]
    sentence.add([sentence.bounded(count, found) for count in counts])


def _balanced(sentence: ScannedSentence, found: re.Match[str]) -> None:
    for field in _strings(sentence):
        name = sentence.names.of[field]
        sentence.add([f"{name} in [()]"], "alphabet")
        sentence.add([f"balanced({name})"], "balanced")


PHRASES: Table = (
    (rf"first ({VALUE}) {ADJECTIVES}letters(?: of the \w+ alphabet)?", _first_letters),
    (
        rf"(?:lengths?|number of {LETTERS} in)(?: (?:of )?(?:each |the |this |both )*"
        rf"(?:strings? ?)?(?P<of>{GROUP})?)? ?(?:each )?(?:is |are |of |ranges? |will be |equals )?"
        rf"(?:each )?{AMOUNT}(?: {LETTERS})?",
        _length,
    ),
    (
        rf"(?=exactly|at least){AMOUNT} (?:occurrences? of |{LETTERS} )?"
        rf"(?P<letter>{_LITERAL})s?(?!,| or| and)",
        _occurs,
    ),
    (rf"{AMOUNT}(?= {ADJECTIVES}{LETTERS}(?! after))", _length),
    (r"non-? ?empty(?! sub)", _nonempty),
    (
        r"(?:regular|correct|balanced|valid) (?:bracket|parenthes[ei]s) (?:sequence|string)",
        _balanced,
    ),
    (rf"{_LISTED}(?!,? ?\$?\.\.\.)", _one_of),
    (rf"{_ITEM}(?:{_AND}{_ITEM})*+", _alphabet),
)
