"""What all right answers to an input share, where a statement allows several.

Each finding lets a solution fail, so it needs the statement's words, and no sample against it.
"""

import re
from collections.abc import Sequence

from judge.model.problem import Caveats
from judge.statements.sections import Statement
from judge.statements.vocabulary import FORMULA, NUMBERS

PRINT = r"\b(?:print|output|display|write)\w*"
BEST = r"(?:m(?:in|ax)im(?:um|al)|smallest|largest|least|greatest|shortest|longest|fewest)"
NOT_BEST = r"(?:\bnot|n't|\bno) (?:\w+ ){1,2}to (?:be )?m(?:in|ax)imi[sz]e"

_PRINTING = re.compile(rf"(?i){PRINT}|contain")
_NONE = re.compile(
    rf"(?:(?i:{PRINT}|contain|\bor)\b(?:(?!\bif\b)[^.;]){{0,60}}?)(?<![\w^(<=] )(?<![\w^(])"
    r"(- ?1(?: -1)*|(?i:no (?:solution|answer)s?(?=[`\"»'])|impossible(?=[`\"»']))|NO|No"
    r"|IMPOSSIBLE|Impossible)(?![\w.]\w| ?<)"
)
_IF_NONE = re.compile(r"(?i)\b(?:no|not|none|impossible|otherwise|cannot|else|unable)\b|n't")
_IF_NO_SOLUTION = re.compile(
    r"(?i)\b(?:if|case|when)\b[^,]{0,70}?(?:impossible|(?:\bnot|n't) (?:possible|exist)"
    r"|\bno (?:\w+ )?(?:solution|answer|way|such))"
)
_LITERAL = re.compile(
    r"`([^`$]{1,30})`|[\"«]([^`\"»$]{1,30})[\"»]|(?:print|number|output) \$?(0)\b"
)
_OF_CASES = re.compile(
    r"(?i)\b(?:test ?case|tests|each (?:test|case)|quer|request|scenario|data ?set)"
)

_OPTIMUM = re.compile(
    rf"(?i)(?:{PRINT}|contain)(?:(?!integers|numbers|lines|\band\b).){{0,70}}?"
    rf"(?:\bthe |— )(?:required |sought |desired )?{BEST}\b(?: possible| total)* (?!lexico)"
)
_MEASURE = r"(?:number|amount|length|size|height|weight|cost|time|sum|distance|count|quantity)"
_OPTIMUM_OF_SEVERAL = re.compile(
    rf"(?i)\b(?:integers|numbers)(?: {FORMULA}(?:,? and|,)?)* ?[:—-] (?:the )?{BEST}"
    rf"(?: possible| total)* {_MEASURE}"
    rf"|^the first (?:number|integer|one) (?:is|should be|must be) (?:the value of )?the {BEST} "
)
_FIRST_MEASURE = re.compile(
    rf"(?i)(?:{PRINT}|contain)(?:(?!integers|numbers|lines|\band\b).){{0,50}}?"
    r"\b(?:number of (?:\w+ed |different )?(\w+s)\b|(length|size|height|weight|cost)\b)"
)
_DISCLAIMER = re.compile(
    r"(?i)(?:\bnot|n't|\bno)\b[^.]{0,50}\b(?:minim|maxim|optim|shortest|smallest|longest|largest)"
)

_NAME = re.compile(r"(?<![_\\a-zA-Z{@])[a-zA-Z]+")
_QUANTITY = rf"(?<![\w$])({FORMULA}|\d+|{'|'.join(NUMBERS)}|a single|an?)"
_KINDS = (
    r"(?: (?:space[- ]separated|non-?negative|positive|pairwise|distinct|different|integer|more"
    r"|lowercase|uppercase|english|latin|composite)){0,4}"
)
_INTEGERS = re.compile(rf"(?i){_QUANTITY}{_KINDS} (?:integer|number|indice|indexe|pair)s\b")
_CHARACTERS = re.compile(
    rf"(?i){_QUANTITY}{_KINDS} (?:character|letter|symbol|digit)s\b|\bof length ({FORMULA})"
)
_ROWS = re.compile(rf"(?i){_QUANTITY}{_KINDS} (?:lines|rows|pairs|strings)\b")
_ANY_AMOUNT = re.compile(
    r"(?i)\b(?:number of(?! the| test)|amount|how many|at most|at least|more than|less than|up to"
    r"|followed by|list|several lines|operations|moves|actions|commands|steps|either|may (?:sep|om)"
    r"|empty|or \w+ (?:integers|numbers|lines))\b"
)
_OF_TEXT = re.compile(r"(?i)\b(?:string|character|letter|symbol|word|sign|name|real|fraction)")
_ONLY_ORDER = re.compile(r"(?i)\b(?:any|arbitrary) order|order does(?: not|n't) matter")
_CHOICE = re.compile(
    rf"(?i)\bany\b(?! order)|\b(?:several|multiple|many|more than one|possible|exists?|{BEST}|your?"
    r" (?:choose|have|found|want|answer)|required|optimal|impossible|solution)\b"
)


def of_several(document: Statement, answers: Sequence[str]) -> Caveats:
    output, legend = (document.sections[kind].sentences for kind in ("output", "legend"))
    words = _no_answer(document, output, answers) or _no_answer(document, legend, answers)
    # The sentences and the samples' lines that are about an answer, where there is one.
    said = [sentence for sentence in output if not _is_about_none(sentence, words)]
    others = {"yes", "possible", *map(str.lower, words)}
    rows = [
        [line.split() for line in answer.splitlines() if line.strip().lower() not in {*others, ""}]
        for answer in answers
    ]
    rows = list(filter(None, rows))
    return Caveats(
        no_answer=words,
        optimum_first=_starts_with_optimum(said, legend, rows),
        agree_on=tuple(_agreements(document, said, rows, others)) if rows else (),
    )


def _no_answer(
    document: Statement, sentences: Sequence[str], answers: Sequence[str]
) -> tuple[str, ...]:
    plain = (re.sub(r"(?<=[^\W\d]) (?=\$?- ?1\b|N[oO]\b|I[mM])", " `", s) for s in sentences)
    found = [word for s in plain if _IF_NONE.search(s) for word in _NONE.findall(s)]
    lines = [[" ".join(line.split()) for line in answer.strip().split("\n")] for answer in answers]
    for sentence in () if found else filter(_IF_NO_SOLUTION.search, sentences):
        literals = ["".join(groups).strip() for groups in _LITERAL.findall(sentence)]
        if len(literals) == 1 and any(literals[0] in answer for answer in lines):
            found += literals
    told = [*document.sections["input"].sentences, *document.sections["output"].sentences]
    has_cases = any(map(_OF_CASES.search, told))

    def is_a_value(word: str) -> bool:
        """As where each vertex gets its partner, or else -1."""
        among = any(word in line.split() and line != word for answer in lines for line in answer)
        beside = not has_cases and any(word in answer and len(answer) > 1 for answer in lines)
        return word == "-1" and (among or beside)

    words = dict.fromkeys(word.replace("- ", "-") for word in found)
    return tuple(word for word in words if not is_a_value(word))


def _is_about_none(sentence: str, words: Sequence[str]) -> bool:
    plain = sentence.replace("- 1", "-1")
    has_word = any(re.search(rf"(?<![\w}}]){re.escape(word)}(?!\w)", plain) for word in words)
    goes_on = re.search(r"(?i)\b(?:otherwise|else|or)\b", sentence)
    return has_word and bool(_IF_NONE.search(sentence)) and not goes_on


def _starts_with_optimum(
    said: Sequence[str], legend: Sequence[str], rows: list[list[list[str]]]
) -> bool:
    has_more = any(len(answer) > 1 or len(answer[0]) > 1 for answer in rows)
    starts = [answer[0] for answer in rows]
    if not (has_more and all(re.fullmatch(r"-?[\d.]+", start[0]) for start in starts)):
        return False
    if any(re.search(f"(?i){NOT_BEST}", sentence) for sentence in said):
        return False
    printing = [
        sentence
        for sentence in said
        if _PRINTING.search(sentence)
        and (
            _OPTIMUM.search(sentence)
            or not re.search(r"(?i)\b(?:yes|no)\b|- ?1\b|following (?:form|way)|descri", sentence)
        )
    ]
    if not printing:
        return False
    first, at = printing[0], said.index(printing[0])
    if any(map(_OPTIMUM_OF_SEVERAL.search, said[at : at + 2])):
        return not re.search(r"(?i)\b(?:second|next|then|following) lines?", first)
    is_alone = all(len(start) == 1 for start in starts)
    if not is_alone or re.search(r"(?i)\b(?:second|next|last) line", first[:40]):
        return False
    if _OPTIMUM.search(first):
        return not re.search(rf"(?i)\b(?:of|with|having|has) the {BEST}", first)
    measure = _FIRST_MEASURE.search(first)
    if not measure or any(map(_DISCLAIMER.search, [*said, *legend])):
        return False
    what = f"number of (?:\\w+ )?{measure[1]}" if measure[1] else measure[2]
    best = re.compile(
        rf"(?i)\b{BEST}(?: possible| total)* {what}|\bthe {what}\b[^.,]{{0,60}} (?:is|be) "
        rf"(?:the )?(?:{BEST}|m(?:in|ax)imi[sz]ed)"
    )
    # A length in the story may be that of anything.
    return any(map(best.search, [*said, *(legend[-3:] if measure[1] else ())]))


def _agreements(
    document: Statement, said: Sequence[str], rows: list[list[list[str]]], others: set[str]
) -> list[str]:
    text, found = " ".join(said), []
    lines = [line for answer in rows for line in answer]
    literals = {"".join(groups[:2]).strip().lower() for groups in _LITERAL.findall(text)}
    plain = re.sub(
        r"(?i)\b(?:word|string) \W*(?:yes|no)\b|[^.]*\b(?:any|upper) ?case[^.]*", "", text
    )
    is_numeric = all(re.fullmatch(r"-?\d+", token) for line in lines for token in line)
    has_words = _OF_TEXT.search(plain) or any(
        re.search("[^-\\d ]", one) for one in literals - others
    )
    if is_numeric and not has_words and re.search(r"(?i)integer|number|indices|\$ \$", text):
        found.append("integers")
    if "integers" in found and _has_fixed_amount(document, said, _INTEGERS, rows):
        is_order = all(sorted(map(int, line)) == list(range(1, len(line) + 1)) for line in lines)
        asks = re.search(r"(?i)permutation|distinct integers from \$?1\$? to \$n\$", text)
        found.append("tokens" if is_order and asks and max(map(len, lines)) > 2 else "size")
    elif all(len(line) == 1 for line in lines) and not re.search(
        r"(?i)integer(?! \W*-)|value", text
    ):
        is_best = re.search(rf"(?i)\b(?:of|with) (?:the )?{BEST}(?: possible)? length", text)
        is_one = all(len(answer) == 1 for answer in rows) and not is_numeric
        if (is_best and is_one) or _has_fixed_amount(document, said, _CHARACTERS, rows):
            found.append("length")
    if "tokens" not in found and _is_only_the_order(said, document.sections["legend"].sentences):
        found.append("tokens")
    return found


def _has_fixed_amount(
    document: Statement, said: Sequence[str], items: re.Pattern[str], rows: list[list[list[str]]]
) -> bool:
    """Whether the input alone says how many of them an answer has."""
    text = " ".join(s for s in said if not re.match(r"(?i)it (?:is guar|can be)|.*\bany\b", s))
    told = document.sections["input"]
    formulas = re.findall(FORMULA, " ".join([*told.sentences, *map(" ".join, told.blocks)]))
    own = re.findall(
        r"(?i)(?:integer|number|let) \$(\w+)\$|\$(\w+)\$ (?:\([^—]*\) )?(?:—|be |is )", text
    )
    given = set(_NAME.findall(" ".join(formulas))) - {name for pair in own for name in pair}
    amounts, heights = (["".join(m.groups("")) for m in p.finditer(text)] for p in (items, _ROWS))
    if items is _INTEGERS:  # a drawn format, such as $a_{1} ... a_{N}$
        drawn = " ".join(s for s in said if re.fullmatch(rf"(?:{FORMULA} ?)+", s) and "=" not in s)
        ends = [f"${end}$" for end in re.findall(r"_\{([^}]*[a-zA-Z][^}]*)\}", drawn)]
        amounts, heights = amounts + ends, heights + ends
    names = {name for one in amounts + heights if "$" in one for name in _NAME.findall(one)}
    if not amounts or _ANY_AMOUNT.search(text) or not names <= given:
        return False
    is_short = max(map(len, rows)) <= len(amounts)
    per_case = _OF_CASES.search(text) and not re.search(
        r"(?i)\b(?:each|every|per) line|lines", text
    )
    return bool(heights or is_short or per_case)


def _is_only_the_order(said: Sequence[str], legend: Sequence[str]) -> bool:
    """Whether it asks for all of something, and leaves nothing open but their order."""
    text = " ".join([*said, *legend[-2:]])
    is_all = re.search(rf"(?i)(?:{PRINT}|find|list|of) all\b|exactly once in th", text)
    return bool(_ONLY_ORDER.search(text) and is_all and not _CHOICE.search(text))
