"""Parses the `input` section into levels, variables and lines."""

from __future__ import annotations

import re
from itertools import groupby

from judge.language.algebra import Poly, TooComplex, call, variable
from judge.language.expression import Expression
from judge.language.formulas import has_sum, meaning, with_indexes
from judge.language.model import Block, InputLine, Level, Model, Place, RowRule, Variable
from judge.language.parse import notation
from judge.language.parse.syntax import NAME, Parser, lookup, require_whole_lists
from judge.model.problem import Passage

_HEADER = re.compile(r"(.*[^A-Za-z_])(lines?|cases?|times) *:(.*)")
_UNTIL = re.compile(rf"({NAME}) +(lines?|cases?|times) +until +([!-9;-~][ -9;-~]*?) *:(.*)")
_JOINT = re.compile(r'"([!#-/:-@\[-`{-~])"|([-:/.])')
_WORD = re.compile(r'"[^" ]+"(?!\S)|(?:[^\s\[]|\[[^\]]*\]?)+')
_MOST_DEPTH = 6
_MOST_NAMES = 60


def parse_input_section(passage: Passage) -> Model:
    lines = _indented(list(notation.lines(passage)))
    if not lines:
        raise Place(passage.origin, passage.first_line, "").error(
            "the input format is empty; give its lines, such as `n` and then `a[n]`"
        )
    parser = _SectionParser(lines)
    parser.model.body = parser.body(parser.model.root)
    if parser.waiting:
        raise parser.waiting[-1][1].error("this line is left of the first; align them")
    return parser.model


def _indented(lines: list[tuple[int, Place]]) -> list[tuple[int, Place]]:
    """Where nothing is indented below `t cases:`, its block is the rest of its line or, in a
    section with no indentation at all, the rest of the section."""
    is_flat, lines = len({indent for indent, _ in lines}) == 1, list(lines)
    for at, (indent, place) in enumerate(lines):
        header = _HEADER.fullmatch(re.sub(r" +until [^:]*", "", place.text))
        if not header or (header[3] and not header[2].startswith("case")):
            continue
        later = [n for n in range(at + 1, len(lines)) if lines[n][1].line == place.line]
        if is_flat and not header[3] and not header[2].startswith("line"):
            later = list(range(at + 1, len(lines)))
        if later and lines[later[0]][0] == indent:
            for n in later:
                lines[n] = (lines[n][0] + 1, lines[n][1])
    return lines


def _without_subscripts(node: Expression) -> Expression:
    return node._replace(
        args=() if node.op == "name" else tuple(map(_without_subscripts, node.args))
    )


class _SectionParser:
    def __init__(self, lines: list[tuple[int, Place]]) -> None:
        self.model = Model(Level("root", lines[0][1]))
        self.waiting = lines[::-1]
        self.shared: dict[tuple[Level, Poly], Level] = {}
        self.scope: dict[str, Variable] = {}  # what a count may use
        self.late: set[Variable] = set()  # within a block, and not found by counting spaces

    def body(self, level: Level) -> tuple[InputLine | Block, ...]:
        indent = self.waiting[-1][0]
        parts: list[InputLine | Block] = []
        while self.waiting and self.waiting[-1][0] >= indent:
            own, place = self.waiting.pop()
            if own > indent:
                raise place.error("unexpected indentation; a block starts with `t cases:`")
            try:
                if until := _UNTIL.fullmatch(place.text):
                    parts += self.until(until, level, place, indent)
                else:
                    parts += self.case_count(level, place)
                    parts.append(self.part(place.text, level, place, indent))
            except TooComplex:
                raise place.unsupported("a count that is too complex") from None
        return tuple(parts)

    def case_count(self, level: Level, place: Place) -> list[InputLine]:
        """`t cases:` reads t itself, on a line of its own, if nothing has."""
        header = re.fullmatch(rf"({NAME}) +cases? *:.*", place.text)
        if not header or lookup(header[1], self.model.names):
            return []
        return [self.line(header[1], level, place._replace(text=header[1]))]

    def until(
        self, header: re.Match[str], level: Level, place: Place, indent: int
    ) -> list[InputLine | Block]:
        """A repeat that runs to a sentinel or the end. Its count has a name, but is not written."""
        name, repeat, ending, rest = header.groups()
        if level.kind != "root":
            raise place.unsupported("`until` inside a block")
        count = self.scope[name] = self.declare(name, level, place)
        block = self.part(f"{name} {repeat}:{rest}", level, place, indent)
        assert isinstance(block, Block)
        if ending == "end":
            if self.waiting:
                raise self.waiting[-1][1].error("nothing can follow `until end`; remove this line")
            return [block._replace(unwritten=count)]
        if not (words := tuple(ending.replace('"', "").split())):
            raise place.unsupported("an empty line that ends a repeat")
        block = block._replace(unwritten=count, sentinel=" ".join(words))
        return [block, InputLine(level, place._replace(text=block.sentinel), words)]

    def part(self, text: str, level: Level, place: Place, indent: int) -> InputLine | Block:
        header = _HEADER.fullmatch(text)
        if not header:
            return self.line(place.text, level, place)
        count, outer = self.count(header[1], level, place), dict(self.scope)
        is_cases = header[2].startswith("case") and level.kind == "root"
        if any(self.model.variables[x] in self.late for x in count.variables):
            raise place.unsupported("a count of lines that follows an array or a sign")
        rest = header[3].strip()
        has_block = bool(self.waiting) and self.waiting[-1][0] > indent
        continues = has_block and header[2].startswith("case")
        if rest and not is_cases and not continues:
            inner = self.list_level(level, count, place)
        else:
            inner = self.add(Level("cases" if is_cases else "list", place, count, level.path))
        body: tuple[InputLine | Block, ...]
        if rest and continues:
            self.waiting.append((self.waiting[-1][0], place._replace(text=rest)))
            body = self.body(inner)
        elif rest:
            body = (self.line(rest, inner, place),)
        elif has_block:
            body = self.body(inner)
        else:
            raise place.error(
                "nothing is repeated here; put it after the colon, or indent it below"
            )
        if all(isinstance(part, Block) for part in body):
            rule = RowRule((body[0].level.count - 1,), body[0].place, "a block cannot be empty")
            self.model.rules.append(rule)
        self.scope = outer
        return Block(inner, place, body, flat=all(isinstance(part, InputLine) for part in body))

    def add(self, level: Level) -> Level:
        if len(level.above) > _MOST_DEPTH:
            raise level.place.unsupported("blocks that are nested too deeply")
        self.model.levels.append(level)
        if level.kind != "form":
            note = "a count cannot be negative"
            self.model.rules.append(RowRule((level.count,), level.place, note))
        return level

    def list_level(self, parent: Level, count: Poly, place: Place) -> Level:
        """Lists of one length share their rows, which makes `a <= b` hold element by element."""
        if (parent, count) not in self.shared:
            self.shared[parent, count] = self.add(Level("list", place, count, parent.path))
        return self.shared[parent, count]

    def count(self, text: str, level: Level, place: Place) -> Poly:
        parser = Parser(notation.plain(text, place), place, self.model.names)
        node = parser.formula()
        parser.finish()
        require_whole_lists([node], place)
        node = _without_subscripts(node)
        if not node.letters() <= {"i", "j"}:
            raise place.unsupported("a sum as a count")
        for name in node.names():
            if name in self.model.names and name not in self.scope:
                raise place.unsupported(f"{name} has many values, so it cannot be the count")
        binding = with_indexes(self.model, sorted(node.letters()), self.scope, level, place)
        count = meaning(node, binding, place).floor()
        if has_sum(count):
            raise place.unsupported("a sum as a count")
        return count

    def declare(self, name: str, level: Level, place: Place) -> Variable:
        if len(self.model.variables) >= _MOST_NAMES:
            raise place.unsupported(f"more than {_MOST_NAMES} names")
        for other in self.model.names.get(name, ()):
            if other.level is level and (other.place == place or name in self.scope):
                raise place.error(f"'{name}' is read twice; give one of them another name")
        declared = self.model.add_variable(name, "integer", level, place)
        self.model.names.setdefault(name, []).append(declared)
        return declared

    def line(self, text: str, level: Level, place: Place) -> InputLine:
        words = _WORD.findall(re.sub(r"_\{[ijk, ]+\}|(?<!\")\$", "", text))
        if words == ['""']:
            return InputLine(level, place)
        if "|" not in words:
            return self.plain_line(words, level, place)
        forms = [list(run) for is_bar, run in groupby(words, lambda w: w == "|") if not is_bar]
        tags = tuple(form[0].strip('"') for form in forms)
        if len(set(tags)) <= words.count("|") or not all(
            re.fullmatch("[!-Z^-~]+", t) for t in tags
        ):
            raise place.error(
                "each form must start with a word or number of its own, as in `1 i x | 2 l r`"
            )
        selector = self.declare("form", level, place)
        selector.kind, selector.words = "form", tags
        lines = []
        for position, form in enumerate(forms):
            count = call("zero", variable(selector.id) - position)
            inner, outer = self.add(Level("form", place, count, level.path)), dict(self.scope)
            lines.append(self.plain_line([f'"{tags[position]}"', *form[1:]], inner, place))
            self.scope = outer
        return InputLine(level, place, selector=selector, forms=tuple(lines))

    def plain_line(self, words: list[str], level: Level, place: Place) -> InputLine:
        items: list[Variable | str] = []
        joints: list[str] = []
        array = tail = None
        if not words:
            raise place.error("this line names nothing; remove it")
        for at, typed in enumerate(words):
            word = re.sub(r"_\{(\w+)\}", r"_\1", typed)
            names = _JOINT.split(word)[::3]
            if re.fullmatch(r'"[!#-~]+"|-?[0-9]+|[-+*/?!=<>@&%^]+', word):
                items.append(word.strip('"'))
            elif all(re.fullmatch(NAME, name) for name in names):
                items += [self.scalar(name, level, place) for name in names]
                joints += [quoted or sign for quoted, sign in _JOINT.findall(word)]
            elif named := re.fullmatch(rf"({NAME})\[([^\]]*)\]", word):
                if words[at + 1 :] and named[2] in ("i", "j") and named[2] not in self.scope:
                    raise place.error(f"write {named[1]} for a column; {word} is an array")
                inner = self.list_level(level, self.count(named[2], level, place), place)
                array = self.declare(notation.bare(named[1]), inner, place)
                array.in_array = True
                tail = self.tail(words[at + 1 :], level, place)
                break
            elif re.search(r"\.\.|…|⋯|⋮|\\[lcv]?dots", word):
                raise place.error(
                    f"'{typed}' stands for more values; write A[N] for `A_1 ... A_N`, "
                    "and `N lines: A B` for a line that repeats"
                )
            else:
                raise place.unsupported(
                    f"'{typed}' is not a name, an array such as a[n], "
                    "or a repeat such as `m lines:`"
                )
            joints.append(" ")
        scalars = [item for item in items if isinstance(item, Variable)]
        if len(words) == len(scalars) == 1:
            scalars[0].alone = True
        if set(joints) <= {" "}:
            joints = []
        elif level.kind != "root":
            self.late.update(scalars)
        return InputLine(level, place, tuple(items), array, joints=tuple(joints[:-1]), tail=tail)

    def scalar(self, name: str, level: Level, place: Place) -> Variable:
        declared = self.declare(notation.bare(name), level, place)
        self.scope[declared.name] = declared
        return declared

    def tail(self, words: list[str], level: Level, place: Place) -> InputLine | None:
        if not words:
            return None
        line = self.plain_line(words, level, place)
        for item in line.items:
            if isinstance(item, Variable):
                item.alone = False
                if level.kind != "root":
                    self.late.add(item)
        return line
