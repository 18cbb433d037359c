"""Completes a description from the samples, where the statement's own words were not enough."""

import re
from collections.abc import Sequence
from itertools import takewhile

from judge.language.solve.plan import TooLarge, Unbounded
from judge.model.problem import Condition
from judge.statements.evidence import SampleEvidence
from judge.statements.formulas import alphabet
from judge.statements.input_format import Field
from judge.statements.sample_fit import SampleTrial

_MOST_STEPS = 16
_CAPS = ("10^6", "2*10^5", "2000", "200", "30")
_PRODUCT = re.compile(r"(?:\d+ <= )?(\w+)\*(\w+) <= [\d*^]+")
_ONE_SORT = re.compile(r"[a-z]+|[A-Z]+|\d+")


class Assumptions:
    """Adds to the constraints, and says what it added."""

    def __init__(self, evidence: SampleEvidence, lines: list[str]) -> None:
        self.evidence, self.lines = evidence, lines
        self.trial, self.names = evidence.trial, evidence.names
        self.notes: list[str] = []
        self.guesses: list[Condition] = []  # those that may admit an invalid input
        self.fields: set[Field] = set()  # kept to what the samples show

    def complete(self, text: str) -> None:
        """`text` is the statement."""
        for field in self.trial.undeclared(self.lines):
            self._alphabet(field, text)
        self._factors()
        for _ in range(_MOST_STEPS):
            error = self.trial.error(self.lines)
            if isinstance(error, TooLarge):
                self._limit_size()
            if not isinstance(error, Unbounded) or not self._bound(error):
                return

    def doubt_permutations(self) -> None:
        """A statement may leave it to the story that a list holds each of 1 to n once."""
        for field, name in self.names.of.items():
            ends, tokens = self.evidence.range(field), self.trial.tokens[name]
            is_open = field.size and not {f"permutation({name})", f"distinct({name})"} & {
                *self.lines
            }
            if is_open and ends and len(tokens) > 11 and tokens.count("3") > 2:
                for line in self.evidence.first_true(f"permutation({name})"):
                    text = f"{name} may have to be a permutation, as in the samples"
                    self.guesses.append(Condition(text, (name,), line))

    def add(self, lines: list[str], reason: str) -> str:
        self.lines += lines
        self.notes.append(f"{'; '.join(lines)}, {reason}")
        return self.notes[-1]

    def _alphabet(self, field: Field, text: str) -> None:
        name = self.names.of[field]
        if not (tokens := sorted(set(self.trial.tokens.get(name, ())))):
            return

        def is_quoted(word: str) -> bool:
            return bool(re.search(rf"""[`'"«$]{re.escape(word)}[`'"»$]""", text))

        letters = "".join(sorted(set("".join(tokens))))
        are_words = all(token.isalpha() and is_quoted(token) for token in tokens)
        is_free = _ONE_SORT.fullmatch(letters) and re.search(r"(?i)\bconsist", text)
        if are_words and max(map(len, tokens)) > 1 and not is_free:
            line = f"{name} in {{{', '.join(tokens)}}}"
        else:
            line = f"{name} in [{alphabet(letters)}]"
        note = self.add([line], "as in the samples")
        self.fields.add(field)
        # Letters of several sorts, as in 12:30 or R2C5, are seldom free to come in any order.
        if not (are_words or _ONE_SORT.fullmatch(letters) or all(map(is_quoted, letters))):
            self.guesses.append(Condition(note, (name,)))

    def _factors(self) -> None:
        """Where only a product is bounded, that bounds its positive factors from above."""
        for found in filter(None, map(_PRODUCT.fullmatch, list(self.lines))):
            fields = [f for f, name in self.names.of.items() if name in found.groups()]
            least = [(self.names.of[f], e[0]) for f in fields if (e := self.evidence.range(f))]
            if len(least) == 2 and all(float(value) >= 1 for _, value in least):
                stated = [*self.lines, *self.trial.given]
                lines = [
                    f"{v} <= {name}" for name, v in least if not has_bound(stated, name, "lower")
                ]
                if lines:
                    self.add(lines, "as in the samples")
                    self.fields.update(fields)

    def _bound(self, error: Unbounded) -> bool:
        field = next((f for f, name in self.names.of.items() if name == error.name), None)
        if not field or not (ends := self.evidence.range(field)):
            return False
        term = self.evidence.term(field)
        is_stated = has_bound([*self.lines, *self.trial.given], error.name, "lower")
        below = error.below or not is_stated
        line = " <= ".join([ends[0]] * below + [term] + [ends[1]] * error.above)
        if line in self.lines:
            return False
        if field in self.names.strings:
            lengths = (f"{term} == {size}" for size in self._numbers_before(field)[::-1])
            lines = self.evidence.first_true(*lengths) or [line]
        else:
            lines = [line, *(() if is_stated or not error.above else self._evident(field))]
        if any(line.startswith("permutation") for line in lines):
            lines = lines[1:]
        self.add([line] if set(lines) <= set(self.lines) else lines, "as in the samples")
        self.fields.add(field)
        return True

    def _numbers_before(self, field: Field) -> list[str]:
        """The last few single numbers that come before it, but for the number of cases."""
        names = self.names
        cases = {repeat.times for repeat in names.uses[field].around if repeat.cases}
        earlier = takewhile(field.__ne__, names.uses)
        single = (f for f in earlier if not names.is_list(f) and f not in names.strings)
        return [names.of[f] for f in single if names.of[f] not in cases][-4:]

    def _evident(self, field: Field) -> list[str]:
        """What the samples show of a number that the statement says nothing about."""
        names, evidence = self.names, self.evidence
        name, use = names.of[field], names.uses[field]
        earlier = list(names.uses)[: list(names.uses).index(field)]
        if not use.counts:
            beside = [names.of[f] for f in earlier[-1:] if not names.is_list(f)]
            return evidence.first_true(*(f"{name} <= {other}" for other in beside))
        sizes = self._numbers_before(field)
        term = name if all(map(str.isdecimal, self.trial.tokens[name])) else f"abs({name})"
        found = evidence.first_true(*(f"{term} <= {size}" for size in sizes))
        if "-1" in self.trial.tokens[name]:  # it may stand for "none", beside positive values
            found += evidence.first_true(f"{name} != 0")
        if not field.size and earlier and names.uses[earlier[-1]].around == use.around:
            left, count = names.of[earlier[-1]], names.count(use.counts[-1])
            trees = [f"tree({count[:-2]}, {left}, {name})"] if count.endswith("-1") else []
            if tree := evidence.first_true(*trees):
                return found + tree
            found += evidence.first_true(*(f"{left} {sign} {name}" for sign in ("<", "<=", "!=")))
        if len(self.trial.tokens[name]) < 4:  # too few to show anything
            return found
        distinct = evidence.first_true(f"permutation({name})", f"distinct({name})")
        return found + distinct + (evidence.keeping("order", [field]) or [])

    def _limit_size(self) -> None:
        """Smaller inputs are valid if larger ones are, so this is no guess."""
        counts, inner, terms = self.trial.counts(), [], []
        for field, use in self.names.uses.items():
            if self.names.of[field] in counts or field in self.names.strings:
                terms.append(term := self.evidence.term(field))
                inner += [f"total({term})"] if use.around else []
        for cap in _CAPS:
            for bounded in filter(None, (inner, inner + terms)):
                lines = [f"{term} <= {cap}" for term in bounded]
                if not self.trial.error([*self.lines, *lines]):
                    self.add(lines, "or an input could be too large")
                    return


def has_bound(lines: Sequence[str], name: str, side: str) -> bool:
    """Whether a line compares the name, as a whole operand, with something on that side."""
    operand = rf"(?:len\(|abs\()?\b{name}\)?"
    before, after = ("<=?", ">=?") if side == "lower" else (">=?", "<=?")
    pattern = re.compile(
        rf"(?:{before}|==) (?:[^<>=]*, )?{operand}(?:$|,| [<>=])"
        rf"|(?:^|, |[<>=] ){operand}(?:, [^<>=]*)? (?:{after}|==) "
        rf"|abs\({name}\)|^{name} in \{{|^(?:permutation|tree)\((?:.+, )?{name}\b"
    )
    if side == "lower":  # being above a, as in `1 <= a <= n`, says little of how small n may be
        lines = [line for line in lines if not line.endswith(f"<= {name}") or line.count("<") < 2]
    return any(map(pattern.search, lines))


def like_sample(trial: SampleTrial) -> list[str]:
    """Constraints for a format that has nothing but the shape of one sample."""
    trial.names.strings |= {
        field
        for field, name in trial.names.of.items()
        if not all(re.fullmatch(r"0|-?[1-9]\d{0,17}", token) for token in trial.tokens[name])
    }
    lines = [
        f"{name} in [{alphabet(''.join(sorted(''.join(trial.tokens[name]))))}]"
        for field, name in trial.names.of.items()
        if field in trial.names.strings
    ]
    return lines + SampleEvidence(trial, lines).within(trial.names.uses)
