"""Phrases about some of a list's elements: how many have a property, or what one of them is."""

import re
from contextlib import suppress

from judge.statements.names import Untranslatable
from judge.statements.phrases.sentence import ScannedSentence, Table
from judge.statements.vocabulary import AMOUNT

_SORTS = {"even": "% 2 == 0", "odd": "% 2 == 1", "positive": "> 0", "negative": "< 0"}
_ELEMENT = r"\$(?P<name>\w+_\{(?:i|i, ?j)\})"
_VALUE = r"\$? ?(?:`(?P<letter>[^`'])`|\$?(?P<number>-?\d+))\$?"
_END = r"(?= ?\.?$)"
_START = r"(?:^|(?<=that ))"
_ORDINALS = ("first", "second", "third", "fourth")
_NTH = rf"{'|'.join(_ORDINALS)}|\$?\d\$?-?(?:st|nd|rd|th)"
_QUERY = r"(?:query|operation|event|request)"
_OF_FORM = (
    r"(?:for|in) (?:each |every |all |an? |the )?(?:quer(?:y|ies)|operations?) (?:of|in) (?:the )?"
    rf"(?:({_NTH}) (?:type|kind|format)|type [$`]?(\d)[$`]?),"
)
_PLACE = r"\$\w+_\{(?:i, ?i|[\w@]+, ?[\w@]+)\}"


def _count(sentence: ScannedSentence, found: re.Match[str], test: str) -> str:
    """Over a list's numbers, or the letters of a string or a grid."""
    names = sentence.names
    field, *more = sentence.formulas.mentioned(found["name"])
    is_text, depth = field in names.strings, len(names.uses[field].counts)
    indexes = 2 if "j}" in found["name"] else 1
    if more or is_text != ("'" in test) or depth + is_text != indexes or depth > 1:
        raise Untranslatable
    return f"count({names.of[field]} {test})"


def _value(found: re.Match[str]) -> str:
    return f"'{found['letter']}'" if found["letter"] else found["number"]


def _some_are(sentence: ScannedSentence, found: re.Match[str]) -> None:
    sign = "==" if found["sign"] == "=" else found["sign"]
    count = _count(sentence, found, f"{sign} {_value(found)}")
    line = sentence.bounded(count, found)
    sentence.add([f"1 <= {count}" if line == count else line])


def _some_of_a_sort(sentence: ScannedSentence, found: re.Match[str]) -> None:
    sentence.add([sentence.bounded(_count(sentence, found, _SORTS[found["sort"].lower()]), found)])


def _one_is_positive(sentence: ScannedSentence, found: re.Match[str]) -> None:
    """Of the array that was brought in last."""
    names, arrays = sentence.names, [field for field in sentence.about if field.size]
    if len(sentence.about) != 1 or not arrays or len(names.uses[arrays[0]].counts) > 1:
        raise Untranslatable
    sentence.add([f"1 <= count({names.of[arrays[0]]} > 0)"])


def _not_all(sentence: ScannedSentence, found: re.Match[str]) -> None:
    sentence.add([f"{_count(sentence, found, f'!= {_value(found)}')} >= 1"])


def _letter_at(sentence: ScannedSentence, found: re.Match[str]) -> None:
    for place in re.findall(r"\$([^$=]+)", found["places"].replace("$ and $", " $")):
        if "_" in place:
            sentence.add(
                [f"{sentence.formulas.about_elements(place.strip())} = '{found['letter']}'"]
            )


def _tag(sentence: ScannedSentence, said: str) -> str:
    """The first word of the form that "2", "second" or "2-nd" means."""
    tag = str(_ORDINALS.index(said) + 1) if said in _ORDINALS else re.sub(r"\D", "", said)
    tags = re.findall(r"[:|] (\d)\b", sentence.names.input())
    if tag not in tags or (tag != said and tags != [str(n + 1) for n in range(len(tags))]):
        raise Untranslatable
    return tag


def _of_one_form(sentence: ScannedSentence, found: re.Match[str]) -> None:
    """A range for some of the queries is taken for all, which is narrower, if the samples allow."""
    if said := re.fullmatch(_OF_FORM, found[0].lower()):
        with suppress(Untranslatable):
            sentence.form = _tag(sentence, said[1] or said[2])


def _has_form(sentence: ScannedSentence, found: re.Match[str]) -> None:
    tag = _tag(sentence, found["tag"] or found["type"] or found["nth"].lower())
    sentence.add([f"count(form == {tag}) >= 1"])


PHRASES: Table = (
    (
        rf"{_START}there (?:is|are|exists?) (?:(?=at |exactly){AMOUNT} |an? )?(?:\w+ )?"
        r"(?:\$\(?i(?:, ?j)?\)?\$ )?"
        rf"(?:such that|with|for which) {_ELEMENT} ?(?P<sign>!?=|[<>]=?){_VALUE}{_END}",
        _some_are,
    ),
    (
        rf"^\$(?P<name>\w+)\$ (?:contains|has) (?=at |exactly){AMOUNT} (?P<sort>{'|'.join(_SORTS)})"
        rf" (?:number|integer|element)s?{_END}",
        _some_of_a_sort,
    ),
    (
        rf"{_START}(?=at |exactly){AMOUNT} (?:of )?(?:the )?\$(?P<name>[^$<>=]+)\$ (?:is|are) "
        rf"(?P<sort>{'|'.join(_SORTS)}){_END}",
        _some_of_a_sort,
    ),
    (
        rf"{_START}at least one of (?:them|th[eo]se (?:numbers|integers)) is "
        rf"(?:positive|(?:larger|greater) than (?:zero|\$?0\$?)){_END}",
        _one_is_positive,
    ),
    (
        rf"at least one (?:type[- ]\$?(?P<type>\d)\$? {_QUERY}|{_QUERY} (?:is )?(?:of|in) (?:the )?"
        rf"(?:(?:type|format) [$`]?(?P<tag>\d)(?: [a-z])*[$`]?|(?P<nth>{_NTH}) "
        r"(?:type|kind|format)))(?= ?\W*$| in the input)",
        _has_form,
    ),
    (
        r"^(?:for|in|if) (?=[^,]*(?:quer|operation))[^,]*\b(?:type|format|kind)s?\b[^,]*,"
        r"(?=(?:(?:,? and|,)? \$[^$]*(?:<|!=)[^$]*\$)+\W*$)",
        _of_one_form,
    ),
    (rf"{_START}not all (?:of )?\$(?P<name>[^$<>=]+)\$ are {_VALUE}{_END}", _not_all),
    (
        rf"^(?P<places>{_PLACE}(?:\$ and {_PLACE})?)(?<!i,j\}})(?: ?= ?\$? ?|\$ is |\$ are )"
        rf"`(?P<letter>[^`'])`\$?(?={_END}| for (?:every|each|all) \$1 ?<=)",
        _letter_at,
    ),
)
