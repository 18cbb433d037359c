"""Gathers a format's constraints from the whole statement."""

import re
from collections.abc import Iterable
from itertools import filterfalse
from typing import NamedTuple

from judge.model.problem import Condition
from judge.statements import definitions, graphs, tex, unread
from judge.statements.assumptions import Assumptions, has_bound
from judge.statements.evidence import SampleEvidence
from judge.statements.formulas import alphabet
from judge.statements.input_format import Field
from judge.statements.phrases import read_sentence
from judge.statements.phrases.sentence import Fact, ScannedSentence
from judge.statements.phrases.strings import DIGIT_STRING
from judge.statements.review import Review, restatements
from judge.statements.sample_fit import SampleTrial
from judge.statements.sections import Statement
from judge.statements.vocabulary import CONDITIONS, GROUP, shown

_STRING = re.compile(
    rf"(?i)\b(?:strings?|words?) (?P<after>{GROUP})"
    rf"|(?P<binary>{GROUP})(?:,? written)? in (?:an? |the )?binary"
    rf"|(?P<digits>{GROUP}) (?:is an?|are) (?={DIGIT_STRING})"
    rf"|binary (?:number|integer) (?P<bits>{GROUP})"
    r"|\d ?<=? ?\|(?P<bars>[a-z]+)\|"
    rf"|(?P<before>{GROUP})"
    r" (?:(?:is|are) (?:an? |all )?(?:[\w$-]+ ){0,2}(?:strings?|letters?|\$01\$-\w+)"
    r"|consists?)\b"
)
_GIVEN_GRAPH = re.compile(r"(?i)(?:(?:you|we) (?:are given|have)|there is|given is) .{0,60}graph")
_SUBTASK = re.compile(r"(?<!\d)\d\d\W{0,3}%")
_EARLIER_PARENT = re.compile(r"[01] <= \w+ (?:< \(i\+1\)|<= \(i\+1\)-1|<= i-1|<=? i)")
_QUOTED_LETTER = re.compile(r"""`['"]?([!-~])['"]?`|['"«]([!-~])['"»]|\$([01])\$(?!-)""")
_ALPHABET = re.compile(r"(\w+) in \[(.*)\]")
_ADJECTIVES = ("sign", "distinct", "unlike", "order", "permutation")


class Gathered(NamedTuple):
    lines: list[str]
    unread: list[Condition]
    obstacle: str
    assumptions: tuple[str, ...] = ()
    guesses: tuple[Condition, ...] = ()  # the assumptions that may admit an invalid input
    assumed: int = 0  # how many names the statement left without a bound or an alphabet


class Gathering:
    def __init__(self, document: Statement, trial: SampleTrial, told: bool) -> None:
        """`told`: the fields know which sentence of the input section brings each in."""
        self.trial, self.names, self.told = trial, trial.names, told
        self.is_english = document.is_english
        self.section = {kind: part.sentences for kind, part in document.sections.items()}
        self.lines: list[str] = []
        self.kinds: set[str] = set()  # of the promises that the lines keep
        self.evidence = SampleEvidence(trial, self.lines)
        self.assumptions = Assumptions(self.evidence, self.lines)
        self.edges: list[graphs.Edges] = []
        definitions.match_primes(self.names, self.section["input"] + self.section["constraints"])
        self._find_strings()
        definitions.define(self.names, self.section["input"] + self.section["constraints"])
        self.format = [self._format_sentence(at) for at in range(len(self.section["input"]))]
        notes = filterfalse(unread.is_of_a_sample, self.section["notes"])
        elsewhere = (*self.section["legend"], *self.section["output"], *notes)
        self.sentences = [*self.format, *self._read(self.section["constraints"])]
        self.sentences += self._read(filter(unread.is_promise, elsewhere))
        restated = (restatements(s.text) for s in self.sentences if not s.brings_names)
        for sentence in self.sentences:
            if "binary" not in sentence.text:  # "a binary string of digits" has the narrower
                sentence.facts = _with_alphabets_joined(sentence.facts)
        self.restatements = self._read(part for parts in restated for part in parts)

    def result(self) -> Gathered:
        names, assumptions = self.names, self.assumptions
        spelled = [f"len({names.of[f]}) == {names.count(f.length)}" for f in names.uses if f.length]
        spelled = [line for line in spelled if not re.fullmatch(r"(.+) == \1", line)]
        spelled += [line for field in names.uses if field.joint == ":" for line in _clock(field)]
        whole = [s for s in self.restatements if not s.unknown and not s.failed]
        stated = [fact for sentence in self.sentences + whole for fact in self._trusted(sentence)]
        for sentence in self.sentences:
            sentence.facts = _off_the_diagonal(sentence.facts, stated)
        stated = _off_the_diagonal(stated, stated)
        self._keep(
            [*map(Fact, spelled), *self._decimals(stated), *_without_outweighed_signs(stated)]
        )
        self._keep_within_forms()
        of_graph = self._add_graph_facts()
        if self.trial.obstacle(self.lines):
            self._borrow()
            assumptions.complete(" ".join(s for part in self.section.values() for s in part))
        self._require_counts_above_zero()
        told = [s for kind in ("legend", "constraints", "input") for s in self.section[kind]]
        review = Review(self.assumptions, self.kinds, of_graph, self.is_english, told)
        listed = [*review.of_sentences(self.format, in_format=True)]
        listed += review.of_sentences(self.sentences[len(self.format) :], in_format=False)
        # A statement with a section of constraints repeats there what its legend says.
        is_repeated = len(self.section["constraints"]) > 1 and not self.told
        listed += review.of_legend(self.section["legend"], is_repeated)
        if self.told:
            assumptions.doubt_permutations()
        return Gathered(
            _without_repeats(self.lines),
            list({condition.text: condition for condition in listed}.values()),
            self.trial.obstacle(self.lines),
            tuple(assumptions.notes),
            tuple(assumptions.guesses),
            len(assumptions.fields),
        )

    def _find_strings(self) -> None:
        names = self.names
        clocks = {
            name for f in names.uses if f.joint == ":" for name in (f"hh{f.sub}", f"mm{f.sub}")
        }
        words = (field for field in self.trial.words() if names.of[field] not in clocks)
        names.strings |= {field for field in words if not self.evidence.places(names.of[field])}
        for text in self.section["constraints"] + self.section["input"]:
            for found in _STRING.finditer(text):
                bases = {base for base, _ in re.findall(tex.NAME, found[found.lastgroup or 0])}
                for field in (field for field in names.uses if field.base in bases):
                    tokens = self.trial.tokens.get(names.of[field], ())
                    is_number = any(re.fullmatch(r"-\d+", token) for token in tokens) or re.search(
                        rf"(?:integers?|numbers)(?: each)? (?:{GROUP} )?\(?\$[^$]*\b{field.base}\b",
                        text,
                    )
                    if not is_number or (found.lastgroup != "bars" and not field.size):
                        names.strings.add(field)

    def _decimals(self, stated: list[Fact]) -> list[Fact]:
        """Numbers with a point have as many places as in the samples, unless it is stated."""
        return [
            Fact(f"real({name}, {places})")
            for field, name in self.names.of.items()
            if field not in self.names.strings and (places := self.evidence.places(name))
            if not any(fact.line.startswith((f"real({name},", f"fixed({name},")) for fact in stated)
        ]

    def _read(self, texts: Iterable[str], about: Iterable[Field] = ()) -> list[ScannedSentence]:
        return [read_sentence(text, self.names, None, list(about)) for text in dict.fromkeys(texts)]

    def _format_sentence(self, at: int) -> ScannedSentence:
        brought = [field for field in self.names.uses if self.told and field.sentence <= at]
        last = max((field.sentence for field in brought), default=0)
        about = [field for field in brought if field.sentence == last]
        return read_sentence(
            self.section["input"][at], self.names, at if self.told else None, about
        )

    def _trusted(self, sentence: ScannedSentence) -> list[Fact]:
        """The facts that hold even if the rest of the sentence was not understood."""
        if _SUBTASK.search(sentence.text):
            return []
        if not CONDITIONS.search(" ".join(sentence.unknown)):
            return sentence.facts
        sure = ("alphabet", *(_ADJECTIVES if sentence.brings_names else ()))
        return [fact for fact in sentence.facts if fact.aside or fact.kind in sure]

    def _keep(self, facts: list[Fact]) -> bool:
        """Adds those that the samples allow, and says whether any is new."""
        facts = [fact for fact in facts if fact.line]
        new = self.trial.accepted([fact.line for fact in facts], self.lines)
        self.lines += new
        self.kinds |= {fact.kind for fact in facts if fact.line in self.lines}
        return bool(new)

    def _keep_within_forms(self) -> None:
        """Where the samples refuse one query's range for the other kinds, it binds only its own."""
        for sentence in (s for s in self.sentences if s.form and self._trusted(s) == s.facts):
            sentence.facts = [
                f if f.line in self.lines else Fact(f"if form == {sentence.form} then {f.line}")
                for f in sentence.facts
            ]
            self._keep(sentence.facts)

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
        calls = [edges.call("tree") for edges in trees[:1] if "tree" not in self.kinds]
        for tree in self.evidence.first_true(*calls):
            text = f"the lines of {' '.join(trees[0].ends)} may have to form a tree"
            self.assumptions.guesses.append(Condition(text, keeps=tree))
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
        counts = self.trial.counts()
        for field, name in self.names.of.items():
            sides = [side for side in ("lower", "upper") if has_bound(self.lines, name, side)]
            if name in counts and sides == ["upper"]:
                self._keep([Fact(f"1 <= {name}")])
                if (ends := self.evidence.range(field)) and int(ends[0]) > 1:
                    text, least = f"1 <= {name}, as no lower bound was found", ends[0]
                    self.assumptions.guesses.append(Condition(text, (name,), f"{least} <= {name}"))

    def _lacking(self) -> set[str]:
        lacking = set()
        for field, name in self.names.of.items():
            if field in self.names.strings:
                begun = any(line.startswith(f"{name} in ") for line in self.lines)
            else:
                begun = has_bound(self.lines, name, "lower")
            if not (begun and has_bound(self.lines, name, "upper")):
                lacking.add(name)
        return lacking

    def _borrow(self) -> None:
        """Takes missing bounds and alphabets from sentences that were not understood."""
        strings = [field for field in self.names.uses if field in self.names.strings]
        legend = self._read(self.section["legend"][:40], strings)
        notes = self._read(text for text in self.section["notes"][:20] if not text.isascii())
        for sentence in (*self.sentences, *legend, *notes):
            lacking = self._lacking() if sentence.facts else set()
            facts = [
                fact
                for fact in sentence.facts
                if fact.kind in ("alphabet", "permutation") or re.search(r"<|>|len\(", fact.line)
                if lacking.intersection(re.findall(r"\w+", fact.line))
            ]
            known = len(self.lines)
            if not _SUBTASK.search(sentence.text) and self._keep(facts):
                note = f"{'; '.join(self.lines[known:])}, from: {shown(sentence.text)}"
                self.assumptions.notes.append(note)
                is_sure = sentence in self.sentences or re.search(
                    r"(?i)given|\bha(?:s|ve)\b", sentence.text
                )
                if not is_sure and any("<" in fact.line for fact in facts):
                    bounded = [f for f, name in self.names.of.items() if name in lacking]
                    within = "\n".join(self.evidence.within(bounded))
                    self.assumptions.guesses.append(Condition(note, keeps=within))
        for field in strings:
            self._borrow_letters(field)

    def _borrow_letters(self, field: Field) -> None:
        """A string's alphabet as the letters that the text quotes, where it explains each."""
        name = self.names.of[field]
        if any(line.startswith(f"{name} in ") for line in self.lines):
            return
        for kind, start in (("constraints", 0), ("input", field.sentence), ("legend", 0)):
            quoting = list(filter(_QUOTED_LETTER.search, self.section[kind][start:]))
            letters = "".join(map("".join, _QUOTED_LETTER.findall(" ".join(quoting))))
            seen = "".join(self.trial.tokens.get(name, letters))
            # A quoted letter that no sample has may belong to another string, or to the output.
            is_own = kind != "legend" and len(self.names.strings) == 1
            letters = "".join(letter for letter in letters if is_own or letter in seen)
            for chosen in filter(None, (re.sub("[01]", "", letters), letters)):
                if self._keep([Fact(f"{name} in [{alphabet(chosen)}]")]):
                    self.assumptions.notes.append(f"{self.lines[-1]}, the letters that are quoted")
                    return


def _without_outweighed_signs(facts: list[Fact]) -> list[Fact]:
    """A formula's `0 <= n` counts for more than the words "positive integers"."""
    from_zero = (re.match(r"0 <= ([\w, ]+?) <", fact.line) for fact in facts)
    outweighed = {f"1 <= {name}" for found in from_zero if found for name in found[1].split(", ")}
    return [fact for fact in facts if fact.kind != "sign" or fact.line not in outweighed]


def _off_the_diagonal(facts: list[Fact], stated: list[Fact]) -> list[Fact]:
    """Where a grid's diagonal is 0, a lower bound above 0 is that of its other cells."""
    zeros = (re.fullmatch(r"(\w+)_\{i,i\} = 0", fact.line) for fact in stated)
    grids, mended = {found[1] for found in zeros if found}, []
    for fact in facts:
        found = re.fullmatch(r"([1-9]\d*) <= (\w+)( <= .*)", fact.line)
        if found and found[2] in grids:
            lines = f"0 <= {found[2]}{found[3]}", f"{found[2]}_{{i,j}} >= {found[1]} if i != j"
            mended += [fact._replace(line=line) for line in lines]
        else:
            mended.append(fact)
    return mended


def _without_repeats(lines: list[str]) -> list[str]:
    """Drops `1 <= n` beside `1 <= n <= 9`."""

    def repeated(line: str) -> bool:
        bound = re.fullmatch(r"([01]) <= ([\w()]+)", line)
        if not bound:
            return False
        pattern = rf"[{bound[1]}-9] <= (?:[\w()]+, )*{re.escape(bound[2])}(?:, [\w()]+)* <"
        return any(re.match(pattern, other) for other in lines)

    return [line for line in lines if not repeated(line)]


def _clock(hours: Field) -> list[str]:
    hh, mm = f"hh{hours.sub}", f"mm{hours.sub}"
    return [f"padded({hh}, {mm}, 2)", f"0 <= {hh} <= 23", f"0 <= {mm} <= 59"]


def _with_alphabets_joined(facts: list[Fact]) -> list[Fact]:
    """A sentence may give the letters one at a time, each with its meaning."""
    letters: dict[str, list[str]] = {}
    for fact in facts:
        if found := _ALPHABET.fullmatch(fact.line):
            letters.setdefault(found[1], []).append(found[2])
    joined = [
        Fact(f"{name} in [{''.join(dict.fromkeys(parts))}]", "alphabet")
        for name, parts in letters.items()
    ]
    return [fact for fact in facts if not _ALPHABET.fullmatch(fact.line)] + joined
