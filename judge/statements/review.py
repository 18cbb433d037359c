"""Goes over the sentences once the constraints are gathered, and lists those that are not kept."""

import re
from collections.abc import Collection, Iterator, Sequence

from judge.model.problem import Condition
from judge.statements import keeps, unread
from judge.statements.assumptions import Assumptions
from judge.statements.phrases import read_sentence
from judge.statements.phrases.sentence import Fact, ScannedSentence
from judge.statements.promises import Promises
from judge.statements.vocabulary import PROMISE, shown

_RESTATED = re.compile(
    r"(?:(?:[,;] | \()that is,?"
    r"|[,;]? \(?(?:i\. ?e\.|that is,|in other words|(?:more )?formally)[,:]?"
    r"|(?P<follows>(?:[,;] | \()(?:(?:this|it|which) (?:also )?means|e\. ?g\.|so(?! that)|thus"
    r"|therefore)|(?<=\$) so(?! that)),?) "
)
_ABOUT_CLOCK = re.compile(r"(?i)hh\W{1,3}mm|two digits|leading zero")


def restatements(text: str) -> list[str]:
    """The ways in which a sentence says one thing. What follows from it is not among them."""
    if not (found := _RESTATED.search(text)):
        return []
    first, second = text[: found.start()], text[found.end() :].rstrip(".")
    if "(" in found[0]:
        second, _, after = second.rpartition(")")
        if after.strip(" ,;"):
            return []
    if PROMISE.search(second) or re.search(r"[,;] (?:but|also|and (?!for))", second):
        return []
    return [first] if found["follows"] or " and " in first else [first, second]


class Review:
    def __init__(
        self,
        assumptions: Assumptions,
        kinds: Collection[str],
        of_graph: Collection[tuple[ScannedSentence | None, str]],
        is_english: bool,
        told: Sequence[str],
    ) -> None:
        """The constraints keep these `kinds` of promise, and these facts `of_graph`."""
        self.assumptions, self.evidence = assumptions, assumptions.evidence
        self.lines, self.names = assumptions.lines, assumptions.names
        self.promises = Promises(self.evidence, told)
        self.kinds, self.of_graph, self.is_english = kinds, of_graph, is_english

    def of_sentences(
        self, sentences: Sequence[ScannedSentence], in_format: bool
    ) -> Iterator[Condition]:
        is_item = False  # of a list of promises
        for sentence in sentences:
            is_item &= not sentence.text[:1].isupper()
            is_understood = self._is_understood(sentence, in_format and not is_item)
            is_item |= sentence.text.endswith(":") and bool(PROMISE.search(sentence.text))
            if not is_understood:
                meant = keeps.properties(sentence, self.evidence)
                if not self._adopt(meant, sentence.text):
                    yield keeps.condition(sentence, self.promises, meant, self.assumptions.fields)

    def of_legend(self, legend: Sequence[str], is_repeated: bool) -> Iterator[Condition]:
        """`is_repeated`: its promises are among the constraints, but for what is "given"."""
        for text, named in unread.legend_claims(legend, self.kinds):
            if not (condition := keeps.of_legend(text, named, self.evidence)):
                continue
            if unread.gives(text) and condition.keeps:
                if not self._adopt(condition.keeps.splitlines(), text):
                    yield condition
            elif not is_repeated:
                yield condition

    def _adopt(self, lines: list[str], text: str) -> bool:
        """Takes constraints that keep a sentence however it is read, unless they ask far more."""
        distinct = sum(line.startswith("distinct") for line in lines)
        if not lines or distinct > any(map(self.names.is_list, self.names.uses)):
            return False
        if new := [line for line in dict.fromkeys(lines) if line not in self.lines]:
            if self.evidence.trial.error([*self.lines, *new]):
                return False
            self.assumptions.add(new, f"from: {shown(text)}")
        return True

    def _is_understood(self, sentence: ScannedSentence, in_format: bool) -> bool:
        text = sentence.text
        if any(field.joint == ":" for field in self.names.uses) and _ABOUT_CLOCK.search(text):
            return not PROMISE.search(text) and not re.search(r"\b12\b", text)
        if unread.is_harmless(text, not in_format) and not (
            sentence.brings_names and sentence.facts
        ):
            return True
        if self._is_restated(sentence):
            return True
        if not all(self._is_settled(sentence, fact) for fact in sentence.facts):
            return False
        if not self.is_english and not PROMISE.search(text):
            return not sentence.failed  # a guess says that only the formulas were read
        letters = "".join(line.partition(" in ")[2] for line in self.lines)
        return unread.says_no_more(sentence, in_format, letters) and self._has_properties(sentence)

    def _is_restated(self, sentence: ScannedSentence) -> bool:
        """Whether it says one thing twice, and one of the two ways is kept."""
        for text in () if sentence.brings_names else restatements(sentence.text):
            half = read_sentence(text, self.names, None, sentence.about)
            kept = (f.line in self.lines if f.line else f.kind in self.kinds for f in half.facts)
            if half.facts and not half.unknown and not half.failed and all(kept):
                return True
        return False

    def _is_settled(self, sentence: ScannedSentence, fact: Fact) -> bool:
        """Whether it is kept, or comes from words that only explain, as the samples show."""
        if fact.line in self.lines or (sentence, fact.kind) in self.of_graph:
            return True
        if fact.kind == "sign" and (positive := re.fullmatch(r"1 <= (\w+)", fact.line)):
            from_zero = re.compile(
                rf"0 <= (?:\w+, )*{positive[1]}\b"
            )  # the formula counts for more
            return any(from_zero.match(other.line) for other in sentence.facts)
        if fact.kind == "distinct" and fact.line.replace("distinct", "increasing") in self.lines:
            return True
        if fact.kind == "alphabet":
            explains = re.fullmatch(r"\w+ in \[(?:\\?.){1,2}\]", fact.line)
        elif fact.kind in ("permutation", "order"):
            explains = re.search(r"[—–]|describe", sentence.text)
        else:
            return False
        is_promise = PROMISE.search(sentence.text)
        return bool(explains) and not is_promise and not self.evidence.first_true(fact.line)

    def _has_properties(self, sentence: ScannedSentence) -> bool:
        """Whether each property that it names is kept, or is not one that the samples have."""
        fields, kinds = list(self.names.uses), self.kinds
        if sentence.brings_names:  # another list's constraints say nothing of these
            fields = sentence.about
            ruled = {w for line in self.lines if "(" in line for w in re.findall(r"\w+", line)}
            if "tree" not in kinds and ruled.isdisjoint(map(self.names.of.get, fields)):
                kinds = ()
        named = unread.properties(unread.spoken_of(sentence), kinds)
        found = (self.evidence.keeping(kind, fields) for kind in named)
        return all(lines is None or (lines and set(lines) <= set(self.lines)) for lines in found)
