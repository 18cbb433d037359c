"""`distinct(a)`: no value, string or row of a list repeats."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import reduce
from itertools import chain, combinations, product
from math import prod

from judge.inputs.draws.shapes import Shapes, choices, ranks
from judge.inputs.draws.tape import all_different, simplest
from judge.language.algebra import Poly, variable
from judge.language.columns import Ends, extent, given, listed
from judge.language.formulas import Arguments
from judge.language.model import (
    Draft,
    Model,
    RowRule,
    Table,
    Total,
    Unmet,
    Variable,
    Violation,
    breaking,
)
from judge.language.structures.named import NamedStructure

Point = tuple[int, ...]  # one row of several columns

ONLY_DISTINCT = "strings and words can only be distinct, each column by itself,"


class Distinct(NamedStructure):
    @classmethod
    def parse(cls, model: Model, call: Arguments) -> None:
        columns = call.columns()
        if len(columns) > 1 and all(c.level.kind in ("root", "cases") for c in columns):
            for a, b in combinations(range(len(columns)), 2):
                gap = call.value(a).minus(call.value(b)).top
                model.rules.append(RowRule((gap - 1, -gap - 1), call.place))
            return
        (first, *others), group = columns, None
        if first.kind == "string" and first.detail and first.level.kind == "root":
            columns, group = (first.detail, *others), first.level  # a single string's letters
        model.structures.append(cls(columns, group or call.group(columns), call.place))
        if len(columns) > 1 and any(column.kind == "string" for column in columns):
            raise call.place.unsupported(ONLY_DISTINCT)

    def room_rules(self, widths: Callable[[Variable], list[Poly]]) -> Iterator[RowRule]:
        if self.level.kind != "form":
            for sides in product(*map(widths, self.columns)):
                room = reduce(Poly.__mul__, sides) - self.level.count
                yield RowRule((room,), self.place, "there are too few different values")

    def check(self, table: Table) -> Iterator[Violation]:
        first = self.columns[0]
        keys: Sequence[Hashable] = table.columns[first.id]
        if first.kind == "string" and first.detail:
            keys = table.strings(first.detail)
        elif len(self.columns) > 1:
            keys = list(zip(*(table.columns[column.id] for column in self.columns)))
        for start, end in self.lists(table):
            if len(set(keys[start:end])) < end - start:
                seen: dict[Hashable, int] = {}
                row = next(r for r in range(start, end) if seen.setdefault(keys[r], r) != r)
                yield self.violation(row, f"the same as element {seen[keys[row]] - start + 1}")
                return

    def mend(self, draft: Draft, v: Variable) -> None:
        table, step, ends = draft.table, draft.steps[v.id], draft.ends[v.id]
        if v not in self.columns:  # the letters of its strings
            self._mend_strings(table, v)
        elif v.kind == "string" and v.detail:
            self._mend_lengths(table, v, len(v.detail.words), ends)
        elif len(self.columns) > 1 or step.holes:
            self._mend_rows(draft, draft.fresh_shapes(v))
        else:
            sums = [t for t, _ in step.totals if t.term == variable(v.id) and t.group is self.group]
            self._mend_values(table, v, ends, sums)

    def _mend_values(self, table: Table, v: Variable, ends: Ends, sums: list[Total]) -> None:
        """Moves each repeat to a free value, then narrows the gaps to keep within `sums`."""
        limits = [(total.place, table.values(total.limit, total.group)) for total in sums]
        values: list[int] = []
        for group, (start, end) in enumerate(self.lists(table)):
            part = table.columns[v.id][start:end]
            if len(set(part)) < len(part):
                low, high = extent(ends[0], start, end)[0], extent(ends[1], start, end)[1]
                if high - low + 1 < len(part):
                    raise Unmet(self.place)
                if min(part) == high:
                    part = list(range(high, high - len(part), -1))
                else:
                    part = all_different(part, low, high)
            for place, limit in limits:
                if part and sum(part) > limit[group]:
                    least = ranks(part, extent(ends[0], start, end)[0])
                    spare, asked = limit[group] - sum(least), sum(part) - sum(least)
                    if spare < 0:
                        raise Unmet(place)
                    part = [a + (value - a) * spare // asked for value, a in zip(part, least)]
            values += part
        table.put(v, values)

    def _mend_rows(self, draft: Draft, shapes: Shapes | None) -> None:
        """Replaces each repeat by an unused row that meets the rules."""
        table, ids = draft.table, [column.id for column in self.columns]
        rules = [rule for x in ids for rule in draft.steps[x].rules]
        rows, ends = list(zip(*(table.columns[x] for x in ids))), [draft.ends[x] for x in ids]
        for start, end in self.lists(table):
            if len(set(rows[start:end])) == end - start:
                continue
            first: dict[Point, int] = {}
            repeats = [at for at in range(start, end) if first.setdefault(rows[at], at) != at]
            box = [(extent(low, start, end)[0], extent(high, start, end)[1]) for low, high in ends]
            context = table.row_view(self.level, repeats[0])
            # With u < v, the old values of u narrow v's box, so the full ranges are tried next.
            boxes = box, [draft.steps[x].range for x in ids]
            batches = (_candidates(one, end - start, self.columns, shapes) for one in boxes)
            for batch in chain.from_iterable(batches):
                unused = [row for row in dict.fromkeys(batch) if row not in first]
                columns = {x: [row[at] for row in unused] for at, x in enumerate(ids)}
                bad = breaking(rules, given(context, columns), len(unused))
                for at in shapes.shuffled(len(unused)) if shapes else range(len(unused)):
                    if repeats and at not in bad:
                        first[unused[at]] = repeats[-1]
                        rows[repeats.pop()] = unused[at]
                if not repeats:
                    break
            else:
                raise Unmet(self.place)
        for at, column in enumerate(self.columns):
            table.put(column, [row[at] for row in rows])

    def _mend_lengths(self, table: Table, string: Variable, letters: int, ends: Ends) -> None:
        """Leaves no more strings of a length than the alphabet can spell."""
        lengths = list(table.columns[string.id])
        lows, highs = (listed(end, len(lengths)) for end in ends)
        for start, end in self.lists(table):
            used: Counter[int] = Counter()
            for row in range(start, end):
                length = lengths[row]
                if used[length] >= letters ** min(length, 32):
                    longer = range(length + 1, min(highs[row], length + 64) + 1)
                    others = (*longer, *range(length - 1, max(lows[row], length - 64) - 1, -1))
                    length = next((n for n in others if used[n] < letters ** min(n, 32)), -1)
                    if length < 0:
                        raise Unmet(self.place)
                lengths[row] = length
                used[length] += 1
        table.put(string, lengths)

    def _mend_strings(self, table: Table, letters: Variable) -> None:
        """Writes a serial number, in the alphabet's digits, over the end of each repeat."""
        text, base = bytes(table.columns[letters.id]), len(letters.words)
        strings = [text[a:b] for a, b in table.groups(letters.level, self.level)]
        for start, end in self.lists(table):
            taken, seen = set(strings[start:end]), set()
            digits = next((k for k in range(1, 32) if base**k >= 2 * (end - start)), 1)
            endings: dict[int, Iterator[Point]] = {}
            for row in range(start, end):
                string = strings[row]
                if string in seen:
                    width = min(digits, len(string))
                    if len(string) not in endings:
                        endings[len(string)] = product(range(base), repeat=width)
                    stem = string[: len(string) - width]
                    options = (stem + bytes(ending) for ending in endings[len(string)])
                    unused = next((option for option in options if option not in taken), None)
                    if unused is None:
                        raise Unmet(self.place)
                    strings[row] = unused
                    taken.add(unused)
                seen.add(string)
        table.put(letters, list(b"".join(strings)))


def _candidates(
    box: list[tuple[int, int]], count: int, columns: tuple[Variable, ...], shapes: Shapes | None
) -> Iterator[list[Point]]:
    """Batches of rows to try: ever larger cubes around zero, then random points of the box."""
    source = shapes or Shapes(0, None)
    extra = count + 8
    widths = [high - low + 1 for low, high in box]

    def anywhere() -> list[Point]:
        axes = [
            choices(source.source, v.members, extra)
            if v.members
            else source.uniform(extra, *bounds)
            for v, bounds in zip(columns, box)
        ]
        return [row for row in zip(*axes) if all(a <= x <= b for x, (a, b) in zip(row, box))]

    if shapes and prod(widths) > 4 * count and shapes.chance(0.6):
        yield anywhere()
    side = max(2, int(count ** (1 / len(box))) + 1)
    while prod(min(side, width) for width in widths) <= 16 * count + 1000:
        corners = [max(a, min(simplest(a, b) - side // 2, b - side + 1)) for a, b in box]
        yield list(product(*(range(c, c + min(side, w)) for c, w in zip(corners, widths))))
        if side >= max(widths):
            return
        side += (side + 1) // 2
    for _ in range(8):
        yield anywhere()
