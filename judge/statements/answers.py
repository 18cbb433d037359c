"""What a statement says about comparing answers."""

import re
from collections.abc import Sequence

from judge.model.problem import Caveats
from judge.statements import agreement
from judge.statements.agreement import BEST, NOT_BEST, PRINT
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

_ANY_ANSWER = re.compile(
    rf"(?i)(?:{PRINT}|\b(?:find|return|give|show))(?: out| either)? "
    r"(?:any|one (?:such|of them|way|(?:of the )?possible))\b"
    r"(?! (?:letter )?case| letter| of the f)"
    r"|\bany (?:of the )?(?:possible|valid|correct|optimal) (?:solution|answer)"
    r"|\bany (?:one )?(?:of (?:them|these|those|the \w+)|such \w+|(?:valid|correct) \w+|solution"
    r"|answer|one)\b[^.]{0,40}(?:accepted|correct|printed|will do|fine)"
    rf"|{PRINT}\b[^.]{{0,120}}\b(?:any|arbitrary) order"
    r"|other (?:correct|valid) (?:outputs|answers)|also (?:be )?(?:accepted|considered correct)"
    r"|任意一|任一|아무거나|아무 것이나|스페셜 저지|special judge|どれを出力|выведите люб"
)
# In the legend, these words may be about a move of the story.
_ANY_OUTPUT = re.compile(
    r"(?i)\b(?:multiple|several|many|more than one|not unique)\b[^.]{0,120}\b(?:any|arbitrar\w+)\b"
    r"|(?:—|(?<!not )contains?|of) any (?!of the f|spaces|leading|extra|other)"
    r"|(?:any|arbitrary) order|order does(?: not|n't) matter|\ba possible \w+"
)
# A task that asks for a construction often takes it for granted that any will do.
_YES = r"(?:the (?:word|string) )?\W*(?:yes|possible)\W*(?:without (?:the )?quotes\W*)?"
_CONSTRUCTION = re.compile(
    rf"(?i){NOT_BEST}|(?:^|\band |\btask is to )construct (?:an?|one|such)\b"
    r"|\b(?:print|output) (?:an? (?:valid|possible|suitable)|such an?(?! integer)|an example)\b"
    r"|\b(?:print|output) (?:the |your |an? )?(?:(?:sequence|descriptions?) of (?:the )?)?"
    r"(?:operations|moves|swaps)\b|\b(?:print|output)\b.{0,40} order of (?:\w+ ){1,2}operations"
    r"|\b(?:print|output) your (?:solution|construction)\b|conditions? can be satisfied, follow"
    rf"|(?:^|\b(?:print|output) ){_YES} "
    r"(?:and(?! \W*(?:no|impossible)\b)|followed by|[io]n the first line)\b"
    rf"|(?:^|, |\bto )(?:find|print) (?:an?|one) (?!single|line|{BEST})"
    rf"(?:(?!{BEST}|number of).){{0,60}}"
    r"(?:that satisf|satisfying|such that(?! the \$i\$-th)|so that)"
)
_ONE_VALUE = re.compile(
    rf"(?i){PRINT} (?:only )?(?:a single|one|an?|the only|the single) (?:integer|number)\b(?!s)"
)
_FIRST_NUMBER = re.compile(rf"(?i)\bfirst\b.*\b(?:{BEST}|number of)")
_WITNESS = re.compile(
    r"(?i)\b(?:then|second|next|following)\b.*(?:\bitself|themselves|\$\w\$ (?:\w+ )?lines"
    r"|\bindices|\bindexes|\bnumbers of|\bthat (?:need|should)|\b(?:way|path|route)\b)"
)
_TIE_BREAK = re.compile(
    r"(?i)lexicographic|(?<!not )\bunique(?! line)|(?:increas|ascend|decreas|descend)ing order"
    r"|exactly one (?:sequence|answer|solution)|\bthe only one|\bsorted\b"
    r"|\border (?:of (?:increas|decreas)|from left)"
)
# An object is asked for, if there is one, and nothing says which.
_EXISTENCE = re.compile(
    r"(?i)impossible|\b(?:not|is|it's) possible|\bexists?\b|\bthere(?: is|'s| are) no\b"
    r"|\banswer is \W*(?:yes|positive)"
)
_OBJECT = re.compile(
    rf"(?i)(?:{PRINT}|contain)[^.]{{0,50}}?(?:\$[^$]*[a-z][^$]*\$ (?:[\w-]+ ){{0,3}}"
    r"(?:integers|numbers|lines|pairs|characters)|\b(?:a|the) (?:[\w-]+ ){0,3}"
    r"(?:list|sequence|permutation|indices|numbers) of)"
)
_COMPUTED = re.compile(
    rf"(?i)\b(?:{BEST}|number of (?:\w+ )?ways|modulo|all (?:such|possible)|quer(?:y|ies))\b"
    r"|be equal to|\banswers? (?:to|for)|-th (?:\S+ ){0,2}line[^.]*[`«]|\bfor each \$"
)
_OPEN = re.compile(
    r"(?i)\b(?:and|otherwise,?) any \w+"
    r"|\byour (?:solution|answer|output) is (?:\w+ )?correct if(?! its)"
)
_OF_ATCODER = re.compile(r"(?i)input is given from standard input")
_OF_LETTER_CASE = re.compile(r"(?i)\b(?:upper-? ?case|capital)")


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
    elsewhere = filter(re.compile(f"(?i){PRINT}").search, _sentences(document, "notes", "legend"))
    return any(map(_ANY_CASE.search, [*output, *elsewhere]))


def several_answers(document: Statement) -> Caveats:
    """The sentence that allows more than one answer, if one does, and what all right ones share."""
    answers = [answer for _, answer in document.samples if answer]
    if sentence := _allowing_sentence(document, answers):
        return agreement.of_several(document, answers)._replace(several_answers=shown(sentence))
    return Caveats(agree_on=("case",) if _case_counts(document, answers) else ())


def _case_counts(document: Statement, answers: Sequence[str]) -> bool:
    """On AtCoder it does unless the statement says otherwise. Other sites' checkers may be blind to
    it, though not where the answer is made of the input's own small and capital letters."""
    if not re.search("[a-zA-Z]", "".join(answers)) or ignores_case(document):
        return False
    story, told, asked = (
        " ".join(_sentences(document, kind)) for kind in ("legend", "input", "output")
    )
    if _OF_ATCODER.search(told) or re.search(r"(?i)(?:is|are) case[- ]sensitive", asked):
        return True
    inputs = "".join(text for text, _ in document.samples)
    is_mixed = re.search("[a-z]", inputs) and re.search("[A-Z]", inputs)
    has_own_words = re.search(r"(?i)[`\"«]|\b(?:yes|no)\b", asked)
    return bool(is_mixed and _OF_LETTER_CASE.search(story + told) and not has_own_words)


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
    if is_single and len(re.findall(f"(?i){PRINT}", text)) < 3:
        if re.search(rf"(?i)\bthe (?:{BEST}|number of)\b", text):
            others = []
        elif _ONE_VALUE.search(text):
            others = [s for s in others if re.search(rf"(?i){PRINT}|\bfind any|accepted", s)]
    said = [s for s in output if _ANY_ANSWER.search(s) or _ANY_OUTPUT.search(s)]
    said += () if is_real else filter(_OPEN.search, output)
    said += filter(_ANY_ANSWER.search, others)
    if not said and not is_real and not any(map(_TIE_BREAK.search, output)):
        if not any(re.search(r"(?i)lexicographic|\bunique", s) for s in others):
            is_number = is_single and not re.search(r"[^-\d\s]", " ".join(answers))
            asking = [s for s in output + others if not (is_number and re.search("(?i)modul", s))]
            said += filter(_CONSTRUCTION.search, asking)
            if _EXISTENCE.search(text) and not _COMPUTED.search(text):
                said += filter(_OBJECT.search, output)
        if output and _FIRST_NUMBER.search(" ".join(output[:2])):
            said += filter(_WITNESS.search, output[1:])
    return said[0] if said else ""
