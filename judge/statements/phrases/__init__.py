"""Reads a sentence from left to right, with tables of the phrases that constrain an input."""

import re

from judge.statements.input_format import Field
from judge.statements.names import Names, Untranslatable
from judge.statements.phrases import elements, formulas, graphs, lists, numbers, strings
from judge.statements.phrases.sentence import ScannedSentence

# The first phrase that matches, and that can be used, wins.
_PHRASES = [
    (re.compile(pattern, re.IGNORECASE), action)
    for pattern, action in (
        *graphs.PHRASES,
        *elements.PHRASES,
        *formulas.EMPTY_PHRASES,
        *numbers.PHRASES,
        *strings.PHRASES,
        *lists.PHRASES,
        *formulas.PHRASES,
    )
]
_MOST_LENGTH = 1500


def read_sentence(
    text: str, names: Names, position: int | None, about: list[Field]
) -> ScannedSentence:
    sentence = ScannedSentence(_with_index_i(text, names), names, position, about)
    if len(text) > _MOST_LENGTH or not names.spend(len(text)):
        sentence.failed = True
        return sentence
    while sentence.at < len(text):
        end = _phrase(sentence) or sentence.skip_word()
        sentence.at = end + 1 if text[end : end + 1] == " " else end
    sentence.text = text
    return sentence


def _with_index_i(text: str, names: Names) -> str:
    """The phrases about neighbours know only a_{i+1}, so a_{k+1} is respelled."""
    index = re.search(r"_\{([jk])[-+]1\}", text)
    if not index or re.search(r"\bi\b|`", text) or index[1] in names.defined:
        return text
    is_input = any(field.base == index[1] for field in names.uses)
    return text if is_input else re.sub(rf"\b{index[1]}\b", "i", text)


def _phrase(sentence: ScannedSentence) -> int | None:
    """Uses the phrase that starts here, if one does, and gives its end."""
    for pattern, action in _PHRASES:
        if found := pattern.match(sentence.text, sentence.at):
            count = len(sentence.facts)
            try:
                action(sentence, found)
            except Untranslatable:
                del sentence.facts[count:]
            else:
                sentence.blank(found.end())
                return found.end()
    return None
