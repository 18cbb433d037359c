"""Gathers a format's constraints from the whole statement, and lists what was not understood."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from judge.statements import graphs, tex, unread
from judge.statements.formulas import alphabet
from judge.statements.input_format import Field
from judge.statements.phrases import read_sentence
from judge.statements.phrases.sentence import Fact, ScannedSentence
from judge.statements.sample_fit import SampleTrial
from judge.statements.sections import Statement
from judge.statements.vocabulary import CONDITIONS, GROUP, PROMISE

_STRING = re.compile(
    rf"(?i)\b(?:strings?|words?) (?P<after>{GROUP})|\d ?<=? ?\|(?P<bars>[a-z]+)\|"
    rf"|(?P<before>{GROUP})"
    r" (?:(?:is|are) (?:an? |all )?(?:[\w-]+ ){0,2}(?:strings?|letters?)|consists?)\b"
)
_GIVEN_GRAPH = re.compile(r"(?i)(?:(?:you|we) (?:are given|have)|there is|given is) .{0,60}graph")
_SUBTASK = re.compile(r"(?<!\d)\d\d\W{0,3}%")
_EARLIER_PARENT = re.compile(r"[01] <= \w+ (?:< \(i\+1\)|<= \(i\+1\)-1|<= i-1|<=? i)")
_QUOTED_LETTER = re.compile(r"""`['"]?([!-~])['"]?`|['"«]([!-~])['"»]|\$([01])\$(?!-)""")
_ADJECTIVES = ("sign", "distinct", "unlike", "order", "permutation")


class Gathered(NamedTuple):
    lines: list[str]
    unread: list[str]
    obstacle: str


class Gathering:
    def __init__(self, document: Statement, trial: SampleTrial, told: bool) -> None:
        """`told`: the fields know which sentence of the input section brings each in."""
        self.trial, self.names, self.told = trial, trial.names, told
        self.section = {kind: part.sentences for kind, part in document.sections.items()}
        self.lines: list[str] = []
        self.kinds: set[str] = set()  # of the promises that the lines keep
        self.notes: list[str] = []
        self.edges: list[graphs.Edges] = []
        self._find_strings()
        self.format = [self._format_sentence(at) for at in range(len(self.section["input"]))]
        elsewhere = (s for kind in ("legend", "output", "notes") for s in self.section[kind])
        self.sentences = [*self.format, *self._read(self.section["constraints"])]
        self.sentences += self._read(filter(PROMISE.search, elsewhere))

    def result(self) -> Gathered:
        names = self.names
        spelled = [f"len({names.of[f]}) == {names.count(f.length)}" for f in names.uses if f.length]
        stated = [fact for sentence in self.sentences for fact in self._trusted(sentence)]
        self._keep([*map(Fact, spelled), *_without_outweighed_signs(stated)])
        of_graph = self._add_graph_facts()
        borrowed = self._borrow() if self.trial.obstacle(self.lines) else []
        self._require_counts_above_zero()
        missed = [s.text for s in self.sentences if not self._understood(s, of_graph)]
        has = ["graph"] if self.edges else []
        has += ["list"] if any(map(names.is_list, names.uses)) else []
        missed += borrowed + unread.legend_promises(self.section["legend"], has, self.kinds)
        lines = _without_repeats(self.lines)
        listed = dict.fromkeys([*map(unread.shown, missed), *self.notes])
        return Gathered(lines, list(listed), self.trial.obstacle(lines))

    def _find_strings(self) -> None:
        self.names.strings |= self.trial.words()
        for found in _STRING.finditer(
            " ".join(self.section["constraints"] + self.section["input"])
        ):
            bases = {base for base, _ in re.findall(tex.NAME, found[found.lastgroup or 0])}
            self.names.strings.update(field for field in self.names.uses if field.base in bases)

    def _read(self, texts: Iterable[str], about: Iterable[Field] = ()) -> list[ScannedSentence]:
        return [read_sentence(text, self.names, None, list(about)) for text in dict.fromkeys(texts)]

    def _format_sentence(self, at: int) -> ScannedSentence:
        brought = [field for field in self.names.uses if self.told and field.sentence <= at]
        last = max((field.sentence for field in brought), default=0)
        about = [field for field in brought if field.sentence == last]
        return read_sentence(
            self.section["input"][at], self.names, at if self.told else None, about
        )

    def _brings_names(self, sentence: ScannedSentence) -> bool:
        return any(field.sentence == sentence.formulas.sentence for field in sentence.about)

    def _trusted(self, sentence: ScannedSentence) -> list[Fact]:
        """The facts that hold even if the rest of the sentence was not understood."""
        if _SUBTASK.search(sentence.text):
            return []
        if not CONDITIONS.search(" ".join(sentence.unknown)):
            return sentence.facts
        sure = ("alphabet", *(_ADJECTIVES if self._brings_names(sentence) else ()))
        return [fact for fact in sentence.facts if fact.aside or fact.kind in sure]

    def _keep(self, facts: list[Fact]) -> bool:
        """Adds those that the samples allow, and says whether any is new."""
        facts = [fact for fact in facts if fact.line]
        new = self.trial.accepted([fact.line for fact in facts], self.lines)
        self.lines += new
        self.kinds |= {fact.kind for fact in facts if fact.line in self.lines}
        return bool(new)

    def _add_graph_facts(self) -> set[tuple[ScannedSentence | None, str]]:
        """Adds what is said of graphs. Gives each sentence with each property that is now kept."""
        text = " ".join(
            s for kind in ("legend", "constraints", "input") for s in self.section[kind]
        )
        self.edges = graphs.edge_lists(self.names, self.lines)
        trees = [edges for edges in self.edges if edges.one_fewer]
        said: list[tuple[ScannedSentence | None, str]] = []
        if trees and re.search(r"(?i)tree|connected|reach|path|any other", text):
            said.append((None, "tree"))
        said += [(s, f.kind) for s in self.sentences for f in self._trusted(s) if not f.line]
        given = self._read(list(filter(_GIVEN_GRAPH.match, self.section["legend"]))[:2])
        said += [
            (None, fact.kind) for sentence in given for fact in sentence.facts if not fact.line
        ]
        kinds, kept = {kind for _, kind in said}, set()
        for sentence, kind in said:
            # With several lists of pairs, any of them may be the one that is meant.
            meant = trees if kind == "tree" and trees else self.edges[:1]
            if meant and all(self._add_graph(edges, kind, kinds, text) for edges in meant):
                self.kinds.add(kind)
                at = sentence.formulas.sentence if sentence else None
                if at is None or all(e in meant or e.sentence > at for e in self.edges):
                    kept.add((sentence, kind))
        if any(map(_EARLIER_PARENT.fullmatch, self.lines)) and not trees:
            self.kinds.add("tree")
            kept |= {(sentence, kind) for sentence, kind in said if kind == "tree"}
        if trees and "tree" not in self.kinds:
            self.notes.append(f"The lines of {' '.join(trees[0].ends)} may have to form a tree.")
        return kept

    def _add_graph(self, edges: graphs.Edges, kind: str, kinds: set[str], text: str) -> bool:
        if edges.call("tree") in self.lines:
            return True
        for lines in graphs.graph_lines(kind, edges, kinds, text):
            new = [line for line in lines if line not in self.lines]
            if self.trial.accepts([*self.lines, *new]):
                self.lines += new
                return True
        return False

    def _require_counts_above_zero(self) -> None:
        """The language lets a count be 0. A statement that gives no lower bound may not."""
        for name in self.trial.counts():
            if self._has_bound(name, "upper") and not self._has_bound(name, "lower"):
                self._keep([Fact(f"1 <= {name}")])
                self.notes.append(f"No lower bound of {name} was found.")

    def _has_bound(self, name: str, side: str) -> bool:
        """Whether a line compares the name, as a whole operand, with something on that side."""
        operand = rf"(?:len\(|abs\()?\b{name}\)?"
        before, after = ("<=?", ">=?") if side == "lower" else (">=?", "<=?")
        pattern = re.compile(
            rf"(?:{before}|==) (?:[^<>=]*, )?{operand}(?:$|,| [<>=])"
            rf"|(?:^|, |[<>=] ){operand}(?:, [^<>=]*)? (?:{after}|==) "
            rf"|abs\({name}\)|^{name} in \{{|^(?:permutation|tree)\((?:.+, )?{name}\b"
        )
        # Being above another name, as n is in `1 <= a <= n`, says little of how small n may be.
        lines = [
            line for line in self.lines if not line.endswith(f"<= {name}") or line.count("<") < 2
        ]
        return any(map(pattern.search, lines if side == "lower" else self.lines))

    def _lacking(self) -> set[str]:
        lacking = set()
        for field, name in self.names.of.items():
            if field in self.names.strings:
                begun = any(line.startswith(f"{name} in ") for line in self.lines)
            else:
                begun = self._has_bound(name, "lower")
            if not (begun and self._has_bound(name, "upper")):
                lacking.add(name)
        return lacking

    def _borrow(self) -> list[str]:
        """Takes missing bounds and alphabets from sentences that were not understood."""
        strings = [field for field in self.names.uses if field in self.names.strings]
        legend = self._read(self.section["legend"][:40], strings)
        notes = self._read(text for text in self.section["notes"][:20] if not text.isascii())
        borrowed = []
        for sentence in (*self.sentences, *legend, *notes):
            lacking = self._lacking() if sentence.facts else set()
            facts = [
                fact
                for fact in sentence.facts
                if fact.kind in ("alphabet", "permutation") or re.search(r"<|>|len\(", fact.line)
                if lacking.intersection(re.findall(r"\w+", fact.line))
            ]
            if not _SUBTASK.search(sentence.text) and self._keep(facts):
                borrowed.append(sentence.text)
        return borrowed + [text for field in strings for text in self._borrow_letters(field)]

    def _borrow_letters(self, field: Field) -> list[str]:
        """A string's alphabet as the letters that the text quotes, where it explains each."""
        name = self.names.of[field]
        if any(line.startswith(f"{name} in ") for line in self.lines):
            return []
        for kind, start in (("constraints", 0), ("input", field.sentence), ("legend", 0)):
            quoting = list(filter(_QUOTED_LETTER.search, self.section[kind][start:]))
            letters = "".join(map("".join, _QUOTED_LETTER.findall(" ".join(quoting))))
            for chosen in filter(None, (re.sub("[01]", "", letters), letters)):
                if self._keep([Fact(f"{name} in [{alphabet(chosen)}]")]):
                    return quoting
        return []

    def _understood(
        self, sentence: ScannedSentence, of_graph: set[tuple[ScannedSentence | None, str]]
    ) -> bool:
        if not sentence.facts and unread.is_harmless(sentence.text):
            return True
        for fact in sentence.facts:
            if fact.line not in self.lines and (sentence, fact.kind) not in of_graph:
                return False
        in_format, brings = sentence in self.format, self._brings_names(sentence)
        return unread.says_no_more(sentence, in_format, brings, self.kinds)


def _without_outweighed_signs(facts: list[Fact]) -> list[Fact]:
    """A formula's `0 <= n` counts for more than the words "positive integers"."""
    from_zero = (re.match(r"0 <= ([\w, ]+?) <", fact.line) for fact in facts)
    outweighed = {f"1 <= {name}" for found in from_zero if found for name in found[1].split(", ")}
    return [fact for fact in facts if fact.kind != "sign" or fact.line not in outweighed]


def _without_repeats(lines: list[str]) -> list[str]:
    """Drops `1 <= n` beside `1 <= n <= 9`."""

    def repeated(line: str) -> bool:
        bound = re.fullmatch(r"([01]) <= ([\w()]+)", line)
        if not bound:
            return False
        pattern = rf"[{bound[1]}-9] <= (?:[\w()]+, )*{re.escape(bound[2])}(?:, [\w()]+)* <"
        return any(re.match(pattern, other) for other in lines)

    return [line for line in lines if not repeated(line)]
