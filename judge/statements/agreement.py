"""What all right answers to an input share, where a statement allows several.

Each finding lets a solution fail, so it needs the statement's words, and no sample against it.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from judge.model.problem import Caveats
from judge.statements.sections import Statement
from judge.statements.vocabulary import FORMULA, NUMBERS

Rows = list[list[list[str]]]  # the tokens on the lines of each sample that has an answer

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
    r"(?i)(?:test ?case|tests|(?:each|-th) (?:test|case)|quer|request|scenario|data ?set)"
)

_SAME_THING = r"(?:(?!integers|numbers|lines|\b(?:and|any|way|such|that|where|achiev\w+)\b).)"
_OPTIMUM = re.compile(
    rf"(?i)(?:{PRINT}|contain){_SAME_THING}{{0,70}}?"
    rf"(?:\bthe |— )(?:required |sought |desired )?{BEST}\b(?: possible| total)* (?!lexico)"
)
_MEASURE = r"(?:number|amount|length|size|height|weight|cost|time|sum|distance|count|quantity)"
_OPTIMUM_OF_SEVERAL = re.compile(
    rf"(?i)\b(?:integers|numbers)(?: {FORMULA}(?:,? and|,)?)* ?[:—-] (?:the )?"
    rf"(?:{BEST}(?: possible| total)* {_MEASURE}|{_MEASURE} of the {BEST})"
    rf"|^the first (?:number|integer|one) (?:is|should be|must be) (?:the value of )?the {BEST} "
)
_FIRST_MEASURE = re.compile(
    rf"(?i)(?:{PRINT}|contain){_SAME_THING}{{0,50}}?"
    r"\b(?:number of (?:\w+ed |different )?(\w+s)\b|(length|size|height|weight|cost)\b)"
)
_INTRODUCTION = re.compile(
    r"(?i)(?:following (?:form|way)\w*|as follows)[.:]$|^\w+ (?:\S+ )?answers? (?:for|to) [^:—]*$"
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
_STEPS = re.compile(
    r"(?i)\b(?:operation|move|action|command|step|swap|instruction|sequence|list|path|route|set"
    r"|subset|empty|several line|program)s?\b"
)
_COUNTED = re.compile(
    rf"(?i)\b(?:number of|amount|length|size)\b|{FORMULA}{_KINDS} (?:lines|integers|numbers)"
    r"|following format"
)
_REWRITING = re.compile(r"(?i)\b(?:rearrang|reorder|shuffl|replac|decod|restor|paint|colou?r)")
_RESIZING = re.compile(r"(?i)\b(?:remov|eras|delet|insert|append|add\b|subs|prefix|suffix|operat)")
_OF_TEXT = re.compile(r"(?i)\b(?:string|character|letter|symbol|word|sign|name|real|fraction)")
_INTRODUCED = re.compile(
    r"(?i)(?:integer|number|let) \$(\w+)\$|(?<!to )\$(\w+)\$ (?:\([^—]*\) )?(?:—|be |is )"
)
_RANGE = re.compile(r"\$([^$<]+) (<=?) ([^$<]+) (<=?) ([^$<]+)\$")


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
    is_optimum = _starts_with_optimum(said, legend, rows)
    shared = _agreements(document, said, rows, others) if rows else []
    text = " ".join(said)
    is_free = _STEPS.search(text) and not _COUNTED.search(text)
    if is_optimum or not is_free or {"size", "length", "tokens", "count"} & set(shared):
        shared.append("end")
    is_uniform = "integers" in shared and not is_optimum
    least, most = _range(document, said, rows) if is_uniform else (None, None)
    return Caveats(
        no_answer=words,
        optimum_first=is_optimum,
        agree_on=tuple(shared),
        least_output=least,
        most_output=most,
    )


def _no_answer(
    document: Statement, sentences: Sequence[str], answers: Sequence[str]
) -> tuple[str, ...]:
    # Of "the i-th vertex", a no or a -1 may be the answer's own choice.
    sentences = [
        s for s in sentences if "-th" not in s or _OF_CASES.search(s) or _IF_NO_SOLUTION.search(s)
    ]
    plain = (re.sub(r"(?<=[^\W\d]) (?=\$?- ?1\b|N[oO]\b|I[mM])", " `", s) for s in sentences)
    found = [word for s in plain if _IF_NONE.search(s) for word in _NONE.findall(s)]
    lines = [[" ".join(line.split()) for line in answer.strip().split("\n")] for answer in answers]
    named = re.findall(r"(?i)[`\"«](no|impossible)[`\"»]", " ".join(sentences))
    found += (word for word in named if any(word in answer for answer in lines))
    for sentence in () if found else filter(_IF_NO_SOLUTION.search, sentences):
        literals = ["".join(groups).strip() for groups in _LITERAL.findall(sentence)]
        if len(literals) == 1 and any(literals[0] in answer for answer in lines):
            found += literals
    told = [*document.sections["input"].sentences, *document.sections["output"].sentences]
    has_cases = any(map(_OF_CASES.search, told))

    def is_a_value(word: str) -> bool:
        """As where each vertex gets its partner, or else -1."""
        among = any({word} < set(line.split()) for answer in lines for line in answer)
        beside = not has_cases and any(word in answer and len(answer) > 1 for answer in lines)
        return word == "-1" and (among or beside)

    words = dict.fromkeys(word.replace("- ", "-") for word in found)
    return tuple(word for word in words if not is_a_value(word))


def _is_about_none(sentence: str, words: Sequence[str]) -> bool:
    plain = sentence.replace("- 1", "-1")
    has_word = any(re.search(rf"(?<![\w}}]){re.escape(word)}(?!\w)", plain) for word in words)
    goes_on = re.search(r"(?i)\b(?:otherwise|else|or)\b", sentence)
    return has_word and bool(_IF_NONE.search(sentence)) and not goes_on


def _starts_with_optimum(said: Sequence[str], legend: Sequence[str], rows: Rows) -> bool:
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
        and not _INTRODUCTION.search(sentence)
        and (_OPTIMUM.search(sentence) or not re.search(r"(?i)\b(?:yes|no)\b|- ?1\b", sentence))
    ]
    if not printing:
        return False
    first, at = printing[0], said.index(printing[0])
    if any(map(_INTRODUCTION.search, said[:at])) and not re.search(r"(?i)\bfirst", first):
        return False
    if any(map(_OPTIMUM_OF_SEVERAL.search, said[at : at + 2])):
        return not re.search(r"(?i)\b(?:second|next|then|following) lines?", first)
    is_alone = all(len(start) == 1 for start in starts)
    if not is_alone or re.search(r"(?i)\b(?:second|next|last) line", first[:40]):
        return False
    if _OPTIMUM.search(first):
        thing = re.search(rf"(?i)(\w+) (?:of|with|having|has) the {BEST}", first)
        return not thing or bool(re.fullmatch(_MEASURE, thing[1]))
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
    document: Statement, said: Sequence[str], rows: Rows, others: set[str]
) -> list[str]:
    text, found = " ".join(said), []
    lines = [line for answer in rows for line in answer]
    literals = {"".join(groups[:2]).strip().lower() for groups in _LITERAL.findall(text)}
    plain = re.sub(
        r"(?i)\b(?:word|string) \W*(?:yes|no)\b|[^.]*\b(?:any|upper) ?case[^.]*", "", text
    )
    is_numeric = all(re.fullmatch(r"-?\d{1,99}", token) for line in lines for token in line)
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
        is_best = re.search(
            rf"(?i)\b(?:of|with) (?:the )?{BEST}(?: possible)? length"
            r"|(?:—|print|output) the (?:shortest|longest) (?:\w+ ){0,2}(?:string|sequence)",
            text,
        )
        is_one = all(len(answer) == 1 for answer in rows) and not is_numeric
        is_fixed = _has_fixed_amount(document, said, _CHARACTERS, rows)
        if (is_best and is_one) or is_fixed or _rewrites_the_input(document, lines):
            found.append("length")
    if not {"size", "length", "tokens"} & set(found) and _starts_with_count(document, said, rows):
        found.append("count")
    return found


class _Amounts(NamedTuple):
    """How many items and lines an answer is said to have."""

    text: str
    items: list[str]
    lines: list[str]
    chosen: set[str]  # the names in them that are not the input's


def _amounts(document: Statement, said: Sequence[str], items: re.Pattern[str]) -> _Amounts:
    text = " ".join(s for s in said if not re.match(r"(?i)it (?:is guar|can be)|.*\bany of\b", s))
    told = document.sections["input"]
    formulas = re.findall(FORMULA, " ".join([*told.sentences, *map(" ".join, told.blocks)]))
    own = {name for pair in _INTRODUCED.findall(text) for name in pair}
    given = set(_NAME.findall(" ".join(formulas))) - own
    across, down = (["".join(m.groups("")) for m in p.finditer(text)] for p in (items, _ROWS))
    if items is _INTEGERS:  # a drawn format, such as $a_{1} ... a_{N}$
        drawn = " ".join(s for s in said if re.fullmatch(rf"(?:{FORMULA} ?)+", s) and "=" not in s)
        ends = [f"${end}$" for end in re.findall(r"_\{([^}]*[a-zA-Z][^}]*)\}", drawn)]
        across, down = across + ends, down + ends
    names = {name for one in across + down if "$" in one for name in _NAME.findall(one)}
    return _Amounts(text, across, down, names - given)


def _has_fixed_amount(
    document: Statement, said: Sequence[str], items: re.Pattern[str], rows: Rows
) -> bool:
    """Whether the input alone says how many of them an answer has."""
    text, across, down, chosen = _amounts(document, said, items)
    if not across or chosen or _ANY_AMOUNT.search(text):
        return False
    is_short = max(map(len, rows)) <= len(across)
    has_lines = re.search(r"(?i)\b(?:each|every|per) line|lines", text)
    return bool(down or is_short or (_OF_CASES.search(text) and not has_lines))


def _starts_with_count(document: Statement, said: Sequence[str], rows: Rows) -> bool:
    """Of the lines or the tokens that follow it."""
    sizes = []
    for (first, *others), *rest in rows:
        if first not in (str(len(rest)), str(len(others) + sum(map(len, rest)))):
            return False
        sizes.append((int(first), len(others) + sum(map(len, rest))))
    text, across, _, chosen = _amounts(document, said, _INTEGERS)
    widths = {tokens / count for count, tokens in sizes if count}
    may_vary = not across and re.search(r"(?i)\b(?:list|cycle|path|group|set|sequence)s\b", text)
    return max(sizes)[0] > 1 and len(widths) == len(chosen) == 1 and not may_vary


def _range(document: Statement, said: Sequence[str], rows: Rows) -> tuple[int | None, int | None]:
    """Where an answer's integers are all of one kind, and their bounds are constants."""
    text, across, down, chosen = _amounts(document, said, _INTEGERS)
    if chosen:
        return None, None
    kinds = re.findall(r"(?i)\b(?:integer|number)s?\b(?! of)", re.sub(r"—[^.]*", "", text))
    is_single = all(len(line) == 1 for answer in rows for line in answer) and not across + down
    ranges = _RANGE.findall(text)
    printing = [
        sentence
        for sentence in said
        if sentence in text and _PRINTING.search(sentence)
        if "$" in sentence or not re.search(r"(?i)\b(?:yes|any)\b", sentence)
    ]
    if len(across) + is_single != 1 or len(ranges) != 1 or len(printing) != 1 or len(kinds) > 2:
        return None, None
    low, above, middle, below, high = ranges[0]
    named = re.findall(rf"(?i)(?:integer|number)s?,?((?: (?:and )?{FORMULA},?)+)", text)
    names = set(_NAME.findall(" ".join(re.findall(FORMULA, " ".join(named)))))
    if not names or not names <= set(_NAME.findall(middle)) or re.search(r"[-+*|]", middle):
        return None, None
    least, most = _constant(low), _constant(high)
    least = least if least is None else least + (above == "<")
    most = most if most is None else most - (below == "<")
    values = [int(token) for answer in rows for line in answer for token in line]
    fits = (least is None or least <= min(values)) and (most is None or max(values) <= most)
    return (least, most) if fits else (None, None)


def _constant(formula: str) -> int | None:
    power = re.fullmatch(r"(-?)(?:(\d)\*)?10\^\(?(\d\d?)\)?", plain := formula.replace(" ", ""))
    if power:
        return int(f"{power[1]}{power[2] or 1}{'0' * int(power[3])}")
    return int(plain) if re.fullmatch(r"-?\d{1,19}", plain) else None


def _rewrites_the_input(document: Statement, lines: list[list[str]]) -> bool:
    """Whether an answer is the input's text with other letters, as long as it was."""
    text = " ".join(s for kind in ("legend", "output") for s in document.sections[kind].sentences)
    given = {len(token) for sample, _ in document.samples for token in sample.split()}
    lengths = {len(token) for (token,) in lines}
    fits = lengths <= given and max(lengths) > 3
    return bool(fits and _REWRITING.search(text) and not _RESIZING.search(text))
