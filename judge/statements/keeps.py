"""Says of a sentence that was not read what it is about, and which inputs surely keep it."""

import re
from collections.abc import Sequence

from judge.model.problem import Condition
from judge.statements import tex, unread
from judge.statements.evidence import SampleEvidence
from judge.statements.input_format import Field
from judge.statements.phrases.sentence import ScannedSentence
from judge.statements.promises import Promises
from judge.statements.vocabulary import AT_MOST, FORMULA, PROMISE, shown

_UPPER_BOUND = re.compile(
    rf"(?i)(?:{AT_MOST}|less than|not later than(?: after)?|<=?) ?\$?"
    r"(?:(?P<times>\d+) ?\* ?)?(?P<base>\d{1,30})(?:\^\(?(?P<power>\d\d?)\b)?"
)
_FITS = re.compile(r"(?i)\bfits? (?:in|into)\b")
_SUM = re.compile(r"(?i)\b(?:sums?|total)\b|∑|\+ ?\.\.\.")
_RESULT = re.compile(
    r"(?i)\b(?:(?:the|this) number(?= fits)|answers?|results?|resulting|printed|output)\b"
)
# With any of these, a sentence says more than how large each value is, or which letters it has.
_RELATES = re.compile(
    r"(?i)\b(?:exist\w*|exactly|at least|first|last|same|equal\w*|once|twice|such|there|order\w*"
    r"|correct|valid|starts?|ends?|format|divisible|even|odd|every|any|possible|leading|each other"
    r"|sum|total|never|adjacent|consecutive|after|before|no(?! more| less)|not(?! exc| more| less)"
    r"|doesn't(?! exc)|always|obtained|subsequence|point|second|symbols|separated|some|none)\b"
)
_MEASURES = re.compile(
    r"(?i)exceed|(?:more|less) than|at most|between|from \S+ to|length|size|letter|character|digit"
    r"|image|<"
)
_OF_TEXT = re.compile(r"(?i)\bof length|letter|character|string|binary")
_SMALL = 1000


def condition(
    sentence: ScannedSentence, promises: Promises, meant: list[str], assumed: set[Field]
) -> Condition:
    """`meant` are its `properties`. The `assumed` fields stay within the samples."""
    mentioned, evidence = _mentioned(sentence), promises.evidence
    lines = (
        promises.keeping(sentence)
        or _small_enough(sentence, evidence, mentioned)
        or meant
        or _like_samples(sentence, evidence, assumed, mentioned)
    )
    is_formula = len(sentence.unknown) < 4 and not re.search(
        "[A-Za-z]{5}", "".join(sentence.unknown)
    )
    names = [evidence.names.of[field] for field in mentioned] if is_formula else []
    return Condition(shown(sentence.text), tuple(names), _checked(lines, evidence))


def of_legend(text: str, named: Sequence[str], evidence: SampleEvidence) -> Condition | None:
    """None if the samples show that the properties are not the input's."""
    fields = list(evidence.names.uses)
    words = re.findall("[A-Za-z]+", " ".join(re.findall(FORMULA, text)))
    meant = [field for field in fields if evidence.names.is_list(field) or field.base in words]
    found = [evidence.keeping(kind, meant if kind == "distinct" else fields) for kind in named]
    if named and all(lines is None for lines in found):
        return None
    lines = [] if [] in found else [line for lines in found for line in lines or ()]
    if lines and set(lines) <= set(evidence.lines):
        return None
    return Condition(shown(text), keeps=_checked(lines, evidence))


def _checked(lines: list[str], evidence: SampleEvidence) -> str:
    lines = list(dict.fromkeys(lines))
    # Several lists may have to differ from each other too, which different remainders ensure.
    apart = [found[1] for line in lines if (found := re.fullmatch(r"distinct\((\w+)\)", line))]
    if len(apart) > 1:
        lines += [f"{name} % {len(apart)} == {at}" for at, name in enumerate(apart)]
    return (
        "\n".join(lines) if lines and not evidence.trial.unusable([*evidence.lines, *lines]) else ""
    )


def _mentioned(sentence: ScannedSentence) -> list[Field]:
    """The fields that its formulas name, with their sizes; none if one names something else."""
    names, fields = sentence.names, []
    formulas = re.sub(r"`[^`]*`|\\[A-Za-z]+", " ", " ".join(re.findall(FORMULA, sentence.text)))
    indexes = set(re.findall("[ijk]", "".join(re.findall(r"_\{[^{}]*\}", formulas))))
    for word in re.findall("[A-Za-z]+", formulas):
        found = [field for field in names.uses if field.base == word]
        if not found and word not in (*indexes, "min", "max"):
            return []
        fields += found
    return list(dict.fromkeys(fields))


def _small_enough(
    sentence: ScannedSentence, evidence: SampleEvidence, mentioned: list[Field]
) -> list[str]:
    """For an upper bound on a sum or on the answer."""
    text, names = sentence.text, evidence.names
    bounds = list(_UPPER_BOUND.finditer(text))
    limits = [int(b["times"] or 1) * int(b["base"]) ** int(b["power"] or 1) for b in bounds]
    rest = re.sub(r"(?i)\bif [^,]*,", "", _UPPER_BOUND.sub("", text))
    if unread.properties(rest, ()) or re.search(
        r"(?i)exist|at least|exactly|equal|>|\bthere\b", rest
    ):
        return []
    if sentence.brings_names:
        return []
    if _RESULT.search(text) and (_FITS.search(text) or min(limits, default=0) >= _SMALL):
        ranges = ((evidence.term(field), evidence.range(field)) for field in names.uses)
        return [
            f"{ends[0] if float(ends[0]) > -_SMALL else -_SMALL} <= {term} <= "
            f"{_SMALL if float(ends[0]) < _SMALL < float(ends[1]) else ends[1]}"
            for term, ends in ranges
            if ends
        ]
    if not _SUM.search(text) or min(limits, default=0) < 100 or re.search(r"\^\(?[A-Za-z]", text):
        return []
    most = int(min(*limits, 10**18) ** (1 / 3))  # cases, times rows, times each row's size
    counts = evidence.trial.counts()
    fields = [f for f, name in names.of.items() if name in counts or f in names.strings]
    return [f"{evidence.term(f)} <= {most}" for f in fields + (mentioned or list(names.uses))]


def properties(sentence: ScannedSentence, evidence: SampleEvidence) -> list[str]:
    """What keeps a sentence that claims nothing but properties, of fields that it may not name."""
    if any(fact.line and fact.line not in evidence.lines for fact in sentence.facts):
        return []
    rest = unread.without_properties(sentence.rest)
    rest = re.sub(r"(?i)\b(?:order|valid|correct|same|no(?= +\w*\W*$))\b", "", rest)
    if (
        sentence.failed
        or unread.CLAIM.search(rest)
        or re.search(
            r"(?i)\b(?:after|when|if|un\w+ed|adjacent|neighbo\w+|consecutive|sums?|each row)\b",
            rest,
        )
    ):
        return []
    brought = sentence.about if sentence.brings_names else []
    lists = [field for field in brought + _mentioned(sentence) if evidence.names.is_list(field)]
    fields = lists or list(evidence.names.uses)
    if re.search(r"(?i)prime|even|odd", rest):
        fields = _mentioned(sentence) or fields
    named = unread.properties(sentence.rest, ()) + [f.kind for f in sentence.facts if not f.line]
    if "distinct" in named and re.search(
        r"(?i)letters|characters|digits|lines|roads|pairs? \S+ of|attack"
        r"|intersect|overlap|touch|cross|common|nested|inside|parallel",
        rest,
    ):
        return []
    singles = [f for f in _mentioned(sentence) if f.sub and not evidence.names.is_list(f)]
    if "distinct" in named and lists and singles:
        return []  # they must differ from the list's values too
    if re.search(r"\bpair of\b.*\bonce", sentence.rest) and not evidence.edges:
        return []  # rows that differ may still give one pair both ways round
    if re.search(r"(?i)\b(?:a|the|one) (?:unique|different|distinct)\b(?! \w+s\b)", sentence.rest):
        return []  # it is said of one thing, such as a path, and not of the values
    if "exactly once" in sentence.rest and not any(map(evidence.names.is_list, fields)):
        return []
    found = [evidence.keeping(kind, fields) for kind in named]
    return [line for lines in found for line in lines or ()] if all(found) else []


def _like_samples(
    sentence: ScannedSentence, evidence: SampleEvidence, assumed: set[Field], mentioned: list[Field]
) -> list[str]:
    """For a sentence that gives a range or an alphabet in words that were not understood."""
    fields = assumed.intersection(mentioned + sentence.about or assumed)
    rest = PROMISE.sub("", sentence.rest)
    rest = re.sub(r"(?i)(?:first|last) (?:\w+ ){0,3}lines?|equals? (?:to )?(?=\W*\d)", "", rest)
    if not fields or sentence.failed or _RELATES.search(rest) or unread.properties(rest, ()):
        return []
    others = [word for word in sentence.unknown if word.isalpha() and not _MEASURES.search(word)]
    if not _MEASURES.search(sentence.text) or (len(others) > 5 and not sentence.brings_names):
        return []
    unkept = [fact for fact in sentence.facts if fact.line not in evidence.lines]
    if re.search(tex.RELATION, sentence.text if unkept else rest):
        return []
    if any(fact.kind not in ("alphabet", "sign") and "len(" not in fact.line for fact in unkept):
        return []
    if _OF_TEXT.search(sentence.text) and not fields <= evidence.names.strings:
        return []  # what looks like a number may be a string of digits, which no range describes
    return evidence.within(field for field in evidence.names.uses if field in fields)
