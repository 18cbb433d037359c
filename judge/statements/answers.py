"""What a statement says about comparing answers."""

import re
from collections.abc import Sequence

from judge.model.problem import Caveats
from judge.statements.sections import Statement
from judge.statements.vocabulary import NUMBERS, shown

_ERROR = re.compile(r"(?i)error|precis|accura|differ|within|погрешн|точност|误差|誤差|오차")
_POWER = re.compile(r"10\$?\^\(? ?- ?(\d{1,2})|1[eE] ?- ?0?(\d{1,2})|\b0\.(0{0,12})1\b")
_DIGITS = re.compile(
    r"(?i)(?:at least|not? (?:less|fewer) than|(?:accura|precis)\w+ (?:of|to|up to)) "
    rf"\$?(\d\d?|{'|'.join(NUMBERS)})\$? (?:\w+ )?(?:decimals?\b|(?:digits|places|signs|characters)"
    r" (?:after|of prec|past))"
)
_ANY_CASE = re.compile(
    r"(?i)\b(?:any|either|arbitrary) (?:letter )?(?:case|register)\b(?!,)|case[- ]insensitive"
    r"|upper(?:case)? or (?:in )?lower|lower(?:case)? or (?:in )?upper|любом регистре"
)

_PRINT = r"\b(?:print|output|display|write)\w*"
_BEST = r"(?:m(?:in|ax)im(?:um|al)|smallest|largest|least|greatest|shortest|longest|fewest)"
_ANY_ANSWER = re.compile(
    rf"(?i)(?:{_PRINT}|\b(?:find|return|give|show))(?: out| either)? "
    r"(?:any|one (?:such|of them|way|(?:of the )?possible))\b"
    r"(?! (?:letter )?case| letter| of the f)"
    r"|\bany (?:of the )?(?:possible|valid|correct|optimal) (?:solution|answer)"
    r"|\bany (?:one )?(?:of (?:them|these|those|the \w+)|such \w+|(?:valid|correct) \w+|solution"
    r"|answer|one)\b[^.]{0,40}(?:accepted|correct|printed|will do|fine)"
    rf"|{_PRINT}\b[^.]{{0,120}}\b(?:any|arbitrary) order"
    r"|other (?:correct|valid) (?:outputs|answers)|also (?:be )?(?:accepted|considered correct)"
    r"|任意一|任一|아무거나|아무 것이나|스페셜 저지|special judge|どれを出力|выведите люб"
)
# In the legend, these words may be about a move of the story.
_ANY_OUTPUT = re.compile(
    r"(?i)\b(?:multiple|several|many|more than one|not unique)\b[^.]{0,120}\b(?:any|arbitrar\w+)\b"
    r"|(?:—|contains?|of) any (?!of the f|spaces|leading|extra|other)|(?:any|arbitrary) order"
    r"|order does(?: not|n't) matter|\ba possible \w+"
)
# A task that asks for a construction often takes it for granted that any will do.
_YES = r"(?:the (?:word|string) )?\W*(?:yes|possible)\W*(?:without (?:the )?quotes\W*)?"
_NOT_BEST = r"(?:\bnot|n't|\bno) (?:\w+ ){1,2}to (?:be )?m(?:in|ax)imi[sz]e"
_CONSTRUCTION = re.compile(
    rf"(?i){_NOT_BEST}|(?:^|\band |\btask is to )construct (?:an?|one|such)\b"
    r"|\b(?:print|output) (?:an? (?:valid|possible|suitable)|such an?(?! integer)|an example)\b"
    r"|\b(?:print|output) (?:the |your |an? )?(?:(?:sequence|descriptions?) of (?:the )?)?"
    r"(?:operations|moves|swaps)\b|\b(?:print|output)\b.{0,40} order of (?:\w+ ){1,2}operations"
    rf"|(?:^|\b(?:print|output) ){_YES} "
    r"(?:and(?! \W*(?:no|impossible)\b)|followed by|[io]n the first line)\b"
    rf"|(?:^|, |\bto )(?:find|print) (?:an?|one) (?!single|line|{_BEST})"
    rf"(?:(?!{_BEST}|number of).){{0,60}}"
    r"(?:that satisf|satisfying|such that|so that)"
)
_ONE_VALUE = re.compile(
    rf"(?i){_PRINT} (?:only )?(?:a single|one|an?|the only|the single) (?:integer|number)\b(?!s)"
)
_FIRST_NUMBER = re.compile(rf"(?i)\bfirst\b.*\b(?:{_BEST}|number of)")
_WITNESS = re.compile(
    r"(?i)\b(?:then|second|next|following)\b.*(?:\bitself|themselves|\$\w\$ (?:\w+ )?lines"
    r"|\bindices|\bindexes|\b(?:way|path|route)\b)"
)
_TIE_BREAK = re.compile(
    r"(?i)lexicographic|(?<!not )\bunique(?! line)|(?:increas|ascend|decreas|descend)ing order"
    r"|exactly one (?:sequence|answer|solution)"
)
_NONE = re.compile(
    rf"(?:(?i:{_PRINT}|contain|\bor)\b(?:(?!\bif\b)[^.;]){{0,60}}?)(?<![\w^(<=] )(?<![\w^(])"
    r"(- ?1(?: -1)?|(?i:no (?:solution|answer)s?(?=[`\"»'])|impossible(?=[`\"»']))|NO|No"
    r"|IMPOSSIBLE|Impossible)(?![\w.]\w| ?<)"
)
_IF_NONE = re.compile(r"(?i)\b(?:no|not|none|impossible|otherwise|cannot|else)\b|n't")
_OPTIMUM = re.compile(
    rf"(?i)(?:{_PRINT}|contain)(?:(?!integers|numbers|lines|\band\b).){{0,70}}?\bthe {_BEST}\b"
    r"(?: possible| total)* (?!lexico)"
)


def tolerance(document: Statement) -> float | None:
    sentences = _sentences(document, "output", "notes", "legend", "constraints")
    for sentence in sentences:
        if (power := _POWER.search(sentence)) and _ERROR.search(sentence):
            digits = int(power[1] or power[2] or len(power[3]) + 1)
            return float(f"1e-{digits}") if digits else None
    for said in filter(None, map(_DIGITS.search, _sentences(document, "output"))):
        if digits := int(NUMBERS.get(said[1].lower(), said[1])):
            return float(f"1e-{digits}")
    return None


def ignores_case(document: Statement) -> bool:
    output = _sentences(document, "output")
    elsewhere = filter(re.compile(f"(?i){_PRINT}").search, _sentences(document, "notes", "legend"))
    return any(map(_ANY_CASE.search, [*output, *elsewhere]))


def several_answers(document: Statement) -> Caveats:
    """The sentence that allows more than one answer, if one does, and what they all share."""
    answers = [answer for _, answer in document.samples if answer]
    if not (sentence := _allowing_sentence(document, answers)):
        return Caveats()
    output = _sentences(document, "output")
    return Caveats(
        several_answers=shown(sentence),
        no_answer=_no_answer(output) or _no_answer(_sentences(document, "legend")),
        optimum_first=_starts_with_optimum(output, answers),
    )


def _sentences(document: Statement, *kinds: str) -> list[str]:
    return [sentence for kind in kinds for sentence in document.sections[kind].sentences]


def _allowing_sentence(document: Statement, answers: Sequence[str]) -> str:
    words = set(" ".join(answers).lower().split())
    if "yes" in words and words <= {"yes", "no"}:
        return ""
    output = [s for s in _sentences(document, "output") if not _ANY_CASE.search(s)]
    is_real = tolerance(document) is not None
    others = _sentences(document, "legend") + ([] if is_real else _sentences(document, "notes"))
    others = [s for s in others if not _ANY_CASE.search(s)]
    is_single = all(len(line.split()) < 2 for answer in answers for line in answer.splitlines())
    text = " ".join(output)
    if is_single and len(re.findall(f"(?i){_PRINT}", text)) < 3:
        if re.search(rf"(?i)\bthe (?:{_BEST}|number of)\b", text):
            others = []
        elif _ONE_VALUE.search(text):
            others = [s for s in others if re.search(rf"(?i){_PRINT}|\bfind any|accepted", s)]
    said = [s for s in output if _ANY_ANSWER.search(s) or _ANY_OUTPUT.search(s)]
    said += filter(_ANY_ANSWER.search, others)
    if not said and not is_real and not any(map(_TIE_BREAK.search, output)):
        if not any(re.search(r"(?i)lexicographic|\bunique", s) for s in others):
            said += filter(_CONSTRUCTION.search, output + others)
        if output and _FIRST_NUMBER.search(" ".join(output[:2])):
            said += filter(_WITNESS.search, output[1:])
    return said[0] if said else ""


def _no_answer(sentences: Sequence[str]) -> tuple[str, ...]:
    plain = (re.sub(r"(?<=\w) (?=\$?- ?1\b|N[oO]\b|I[mM])", " `", s) for s in sentences)
    found = [word for s in plain if _IF_NONE.search(s) for word in _NONE.findall(s)]
    return tuple(dict.fromkeys(word.replace("- ", "-") for word in found))


def _starts_with_optimum(output: Sequence[str], answers: Sequence[str]) -> bool:
    if any(re.search(f"(?i){_NOT_BEST}|\\byes\\b", sentence) for sentence in output):
        return False
    printing = [s for s in output if re.search(f"(?i){_PRINT}|contain", s)]
    first = next((s for s in printing if _OPTIMUM.search(s) or not _no_answer([s])), "")
    is_alone = all(len(answer.partition("\n")[0].split()) == 1 for answer in answers)
    has_more = any(len(answer.split()) > 1 for answer in answers)
    has_number = any(re.match(r"\d+\n", answer) for answer in answers)
    is_thing = re.search(rf"(?i)\b(?:of|with|having|has) the {_BEST}", first)
    return bool(_OPTIMUM.search(first)) and is_alone and has_more and has_number and not is_thing
