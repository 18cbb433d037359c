"""Phrases about strings: their lengths, their alphabets, and the letters that they must have."""

import re

from judge.statements.formulas import alphabet
from judge.statements.input_format import Field
from judge.statements.names import Untranslatable
from judge.statements.phrases.sentence import ScannedSentence, Table
from judge.statements.vocabulary import ADJECTIVES, AMOUNT, GROUP, LETTERS, VALUE

_LITERAL = r"""(?:['"«“‘]?`[^`]+`['"»”’]?|['"«“‘][!-~]['"»”’]|['"]?\$[-\d]+\$['"]?|\b\d\b)"""
DIGIT_STRING = r"\$[A-Za-z]\$-digit (?:positive )?(?:integer|number)s?(?=\W*$| whose| without)"
_SIGN_NAME = r"(?:question marks?|asterisks?|dots?|periods?|underscores?)"
_MEANING = r"(?: \((?:if|for|denot|mean|represent|an? |the |ASCII)[^()$`]*\))?"
_AND = rf"{_MEANING}(?:,? and/or|,? and|,? or| ?,) ?(?:the )?(?:{LETTERS} |{_SIGN_NAME} ?)?"
_LISTED = rf"{_LITERAL}(?:{_AND}{_LITERAL})*+"
_LATIN = r"(?:(?:english|latin) )?"
_CASE = r"(?:lower|upper|small|capital|large|big)(?:-? ?case)?"
_NOUN = rf"{_LATIN}(?:{LETTERS}|alphabets?)(?: of the (?:english|latin) alphabet)?"
_CLASSES = {
    rf"{_LATIN}{_CASE} (?:and|or|and/or) {_LATIN}{_CASE} {_NOUN}": "a-zA-Z",
    rf"{_LATIN}(?:lower-? ?case|small) {_NOUN}": "a-z",
    rf"{_LATIN}(?:upper-? ?case|capital) {_NOUN}": "A-Z",
    r"binary digits\b": "01",
    rf"(?:characters with )?ASCII.codes? (?:of (?:each|every|all) {LETTERS}(?: (?:of|in) \S+)? "
    r"(?:is|are|will be) )?(?:between|from) \$?3[23]\$?"
    r"(?: \(\S+(?: \S+)?\))? (?:and|to) \$?12[67]\$?": "!-~",
    r"(?:decimal )?digits\b(?! zero)|(?<=or )a digit\b": "0-9",
    r"(?:an? )?(?:dots?|periods?)(?: signs?| characters?)?\b": ".",
    r"(?:an? )?question marks?": "?",
    r"(?:an? )?underscores?": "_",
    r"(?:digits )?zero(?:e?s)? (?:and|or|and/or) ones?": "01",
    r"binary(?= strings?| system| number| notation|$)": "01",
    r"\$01\$-(?:string|sequence)s?": "01",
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
_SOME_LETTERS = (
    r"(?:first|last|second|subsequent|at least one|starts? with|ends? with) "
    r"(?!line|string|of|and only|and the only)(?:\S+ ){0,8}$"
)
_CONSISTS = (
    rf"(?:consist|composed|made|formed|contain\w* only|only contain|compris|{LETTERS})[^—]{{0,30}}$"
)


def _strings(sentence: ScannedSentence) -> list[Field]:
    names = sentence.names
    every = r"(?:both|all|the|two) (?:\w+ )?(?:strings|words)|(?:each|every) (?:string|word)\b"
    every += r"|^(?:all|both) (?:the )?lines|length of each line" * (not sentence.brings_names)
    strings = [field for field in names.uses if field in names.strings]
    if not sentence.subjects and strings and re.search(every, sentence.text.lower()):
        return sentence.chosen(strings.__contains__) if sentence.brings_names else strings
    if len(strings) == 1 and not sentence.subjects and re.search(LETTERS, sentence.text):
        return strings
    return sentence.chosen(names.strings.__contains__)


def _unquoted(literal: str) -> str:
    literal = re.sub(r"""^`['"](.)['"]`$""", r"`\1`", literal)
    return re.sub(r"""^['"«“‘]?[`$](.+)[`$].?$|^['"«“‘](.).$""", r"\1\2", literal)


def _letters(text: str) -> str:
    """An alphabet in words, as it goes between square brackets."""
    letters = ""
    for item in re.finditer(f"(?i){_ITEM}", text):
        listed = [_unquoted(literal) for literal in re.findall(_LITERAL, item[0])]
        listed = [] if re.match(r"\$01\$-|.*ASCII", item[0]) else listed
        if any(len(letter) != 1 for letter in listed):
            raise Untranslatable
        if re.search(_SPAN, item[0]):  # the signs of "`.`, `#`, `1`, ..., `9`" are not in the span
            start = next((at for at, letter in enumerate(listed[:-1]) if letter.isalnum()), 0)
            letters += f"{alphabet(''.join(listed[:start]))}{listed[start]}-{listed[-1]}"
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
    if re.search(r"`\W? if [^,]*$", sentence.before):
        raise Untranslatable  # `a` if the sky is `blue`, or `b` if it is not
    if re.search(_EACH_LETTER, sentence.before):
        fields = _strings(sentence)
    elif len(fields := sentence.chosen(lambda _: True)) > 1 and not sentence.subjects:
        raise Untranslatable
    members = [_unquoted(literal) for literal in re.findall(_LITERAL, found[0])]
    of_letters = _of_letters(sentence) and sentence.names.strings.issuperset(fields)
    sentence.add(sentence.formulas.one_of(fields, members, of_letters), "alphabet")


def _alphabet(sentence: ScannedSentence, found: re.Match[str]) -> None:
    single = re.search(_IS, sentence.before) and not re.search("binary|01.-", found[0])
    has_class = re.search("[a-z]{5}|zero", found[0].replace("through", ""))
    if not (has_class or re.search(_CONSISTS, sentence.before) or (single and "..." in found[0])):
        raise Untranslatable
    if sentence.before.endswith(("both ", "number of ", "of its ")) or re.search(
        _SOME_LETTERS, sentence.before
    ):
        raise Untranslatable
    sentence.subjects = sentence.named(found[0]) or sentence.subjects  # "codes of letters in s"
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
    if named := found.groupdict().get("of"):  # the string, or the name of its length
        defined = re.fullmatch(r"len\((\w+)\)", sentence.names.defined.get(named.strip("$"), ""))
        sentence.subjects = sentence.named(f"${defined[1]}$" if defined else named)
    if re.search(r"(?:first|total|sum of|last) (?:the )?$", sentence.before):
        raise Untranslatable
    has_numbers = not sentence.names.strings.issuperset(sentence.names.uses)
    if re.match(r"(?i)lengths of two", found[0]) or ("each number" in found[0] and has_numbers):
        raise Untranslatable
    if re.search(r"(?i)length of each(?! of them)", found[0]) and not named:
        sentence.subjects = [
            field for field in sentence.names.uses if field in sentence.names.strings
        ]
    if named and found["exact"] and all(field.size for field in sentence.subjects):
        sizes = {sentence.names.count(field.size) for field in sentence.subjects}
        if sizes == {sentence.value(found["exact"])}:
            return  # the format says so
    if re.match(r" space.separated", sentence.text[found.end() :]):
        raise Untranslatable
    lengths = [f"len({sentence.names.of[field]})" for field in _strings(sentence)]
    sentence.add([sentence.bounded(length, found) for length in lengths])
    if parity := found.groupdict().get("parity"):
        sentence.add([f"{length} % 2 == {int(parity == 'odd')}" for length in lengths], parity)


def _digit_string(sentence: ScannedSentence, found: re.Match[str]) -> None:
    """As in "A is an N-digit integer"."""
    if any(map(sentence.names.is_list, fields := _strings(sentence))):
        raise Untranslatable
    for name in map(sentence.names.of.get, fields):
        sentence.add([f"{name} in [0-9]"], "alphabet")
        sentence.add([f"len({name}) == {sentence.value(found[0][1])}", f"{name}_1 != '0'"])


def _same_length(sentence: ScannedSentence, found: re.Match[str]) -> None:
    names = sentence.names
    fields = sentence.named(found[0]) or sentence.subjects
    fields = fields or [field for field in names.uses if field in names.strings]
    if len(fields) < 2 or not names.strings.issuperset(fields):
        raise Untranslatable
    sentence.add([" == ".join(f"len({names.of[field]})" for field in fields)])


def _rearranged(sentence: ScannedSentence, found: re.Match[str]) -> None:
    letters = found["word"].strip("`") if found["word"] else _letters(found[0])
    spans = re.sub(r"(\w)-(\w)", lambda span: "?" * (ord(span[2]) - ord(span[1]) + 1), letters)
    if not letters.replace("-", "").isalnum() or len(set(letters)) < len(letters):
        raise Untranslatable
    for field in _strings(sentence):
        name = sentence.names.of[field]
        if sentence.names.uses[field].around or field.size or "_" in sentence.mention:
            raise Untranslatable
        sentence.add([f"{name} in [{letters}]"], "alphabet")
        sentence.add([f"len({name}) == {len(spans)}", f"distinct({name})"], "permutation")


def _letters_differ(sentence: ScannedSentence, found: re.Match[str]) -> None:
    field, *more = sentence.named(found["of"])
    if more or sentence.names.uses[field].around or field.size:
        raise Untranslatable
    sentence.add([f"distinct({sentence.names.of[field]})"])


def _palindrome(sentence: ScannedSentence, found: re.Match[str]) -> None:
    for name in map(sentence.names.of.get, _strings(sentence)):
        sentence.add([f"{name}_i = {name}_{{len({name})+1-i}}"], "palindrome")


def _neighbours_differ(sentence: ScannedSentence, found: re.Match[str]) -> None:
    names = sentence.names
    fields = [f for f in names.uses if len(names.uses[f].counts) + (f in names.strings) == 1]
    if len(fields) != 1:
        raise Untranslatable
    sentence.add([f"{names.of[fields[0]]}_i != {names.of[fields[0]]}_{{i+1}}"])


def _ends(sentence: ScannedSentence, found: re.Match[str]) -> None:
    (field, *more), letter = _strings(sentence), _unquoted(found["letter"])
    if more or len(letter) != 1 or sentence.names.is_list(field):
        raise Untranslatable
    name = sentence.names.of[field]
    places = [
        at for end, at in (("first", "1"), ("last", f"len({name})")) if end in found[1].lower()
    ]
    sentence.add([f"{name}_{{{at}}} = '{letter}'" for at in places])


def _nonempty(sentence: ScannedSentence, found: re.Match[str]) -> None:
    sentence.add([f"1 <= len({sentence.names.of[field]})" for field in _strings(sentence)], "sign")


def _occurs(sentence: ScannedSentence, found: re.Match[str]) -> None:
    fields = _strings(sentence) if sentence.subjects else list(sentence.names.strings)
    letter = _unquoted(found["letter"])
    if (
        len(letter) != 1
        or (len(fields) != 1 and not sentence.subjects)
        or re.search(r"each(?! of \$)", sentence.before)
    ):
        raise Untranslatable
    of_rows = "_" in sentence.mention or not sentence.mention
    if any(map(sentence.names.is_list, fields)) and "contain" in sentence.before and of_rows:
        raise Untranslatable  # it may be meant of each row, where the language counts a whole grid
    counts = [f"count({sentence.names.of[field]} == '{letter}')" for field in fields]
    sentence.add([sentence.bounded(count, found) for count in counts])


def _occurs_so_often(sentence: ScannedSentence, found: re.Match[str]) -> None:
    fields = sentence.named(found[0].removeprefix(found["letter"])) or list(sentence.names.strings)
    letter, said = _unquoted(found["letter"]), found["times"].lower()
    if len(fields) != 1 or len(letter) != 1 or re.search(r"each|every|[`'\"]", sentence.before):
        raise Untranslatable
    sign = "==" if "exactly" in said else ">=" if "least" in said else "<="
    sentence.add(
        [f"count({sentence.names.of[fields[0]]} == '{letter}') {sign} {1 + ('twice' in said)}"]
    )


def _each_once(sentence: ScannedSentence, found: re.Match[str]) -> None:
    names = sentence.names
    letters = [_unquoted(literal) for literal in re.findall(_LITERAL, found["letters"])]
    if len(names.strings) != 1 or any(len(letter) != 1 for letter in letters):
        raise Untranslatable
    sentence.add([f"once({names.of[f]}, {letter})" for f in names.strings for letter in letters])


def _balanced(sentence: ScannedSentence, found: re.Match[str]) -> None:
    for field in _strings(sentence):
        name = sentence.names.of[field]
        sentence.add([f"{name} in [()]"], "alphabet")
        sentence.add([f"balanced({name})"], "balanced")


PHRASES: Table = (
    (
        rf"first ({VALUE}) {ADJECTIVES}(?:letters|alphabets)(?: of the \w+ alphabet)?",
        _first_letters,
    ),
    (
        rf"(?:lengths?|number of {LETTERS} in|number of its {LETTERS})"
        rf"(?: (?:of )?(?:each |the |this |both )*"
        rf"(?:(?:string|word|line)s? ?|(?<=each )number|of them)?(?P<of>{GROUP})?)? ?(?:each )?"
        rf"(?:is |are |of |ranges? |will be |equals )?(?:within (?:the )?range )?"
        rf"(?:each |both |equal to |an (?P<parity>odd|even) number )?{AMOUNT}(?: {LETTERS})?",
        _length,
    ),
    (
        rf"(?=exactly|at least){AMOUNT} (?:occurrences? of |{LETTERS} )?"
        rf"(?P<letter>{_LITERAL})s?(?!,| or| and(?! exactly| at least))",
        _occurs,
    ),
    (rf"{AMOUNT}(?= {ADJECTIVES}{LETTERS}(?! after))", _length),
    (DIGIT_STRING, _digit_string),
    (rf"length-(?P<exact>{VALUE})(?= string)", _length),
    (r"non-? ?empty(?! sub)|(?<=are )not empty|(?<=i[sn] )not empty", _nonempty),
    (
        r"(?:the )?(?:same|equal) lengths?|lengths (?:of [\w $]{0,30})?are (?:equal|the same)"
        r"|their length is (?:the )?same",
        _same_length,
    ),
    (r"is a palindrome", _palindrome),
    (
        rf"permutation of (?:the )?(?:(?P<word>`\w\w+`)|{_ITEM}(?:{_AND}{_ITEM})*+)(?=\W*$)",
        _rearranged,
    ),
    (
        rf"all (?:the )?{LETTERS} (?:in|of) (?P<of>{GROUP}) are "
        r"(?:pairwise )?(?:distinct|different)",
        _letters_differ,
    ),
    (
        rf"(?P<letter>{_LITERAL}) (?:occurs|appears|is found) (?:in (?:the )?\S+ )?"
        rf"(?P<times>(?:exactly|at least|at most|no more than) (?:once|twice))"
        r"(?! in each| in every)",
        _occurs_so_often,
    ),
    (
        rf"(?P<letters>{_LISTED}) (?:each )?(?:exists?|occurs?|appears?) exactly once(?! in each)",
        _each_once,
    ),
    (
        r"exactly one (?:pair )?\$\(i, ?j\)\$ such that \$\w+_\{i,j\} ?= ?\$? ?(?P<letters>`.`)\$?",
        _each_once,
    ),
    (
        r"no two (?:adjacent|neighbou?ring|consecutive) \w+(?: (?:in|of) \S+)? are "
        r"(?:equal|the same)"
        r"|any two (?:adjacent|neighbou?ring|consecutive) \w+ (?:are|have) (?:different|distinct)",
        _neighbours_differ,
    ),
    (
        rf"((?:first|last)(?: and (?:the )?last)?) {LETTERS}(?: of \S+)? (?:is|are|equals?) "
        rf"(?P<letter>{_LITERAL})(?!,? or)",
        _ends,
    ),
    (
        r"(?:regular|correct|balanced|valid) (?:bracket|parenthes[ei]s) (?:sequence|string)",
        _balanced,
    ),
    (rf"{_LISTED}(?!,? ?\$?\.\.\.)", _one_of),
    (rf"{_ITEM}(?:{_AND}{_ITEM})*+", _alphabet),
)
