"""Narrows the range of each variable until no rule narrows it further."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from judge.language.intervals import Box, narrowed, span
from judge.language.model import Model, Place, RowRule
from judge.model.errors import ConfigError

# Rules such as x < y < x narrow by one step at a time; elimination refutes those instead.
_MOST_VISITS = 12


class Network:
    """Rules, each with the variables that it may narrow."""

    def __init__(self, rules: list[tuple[RowRule, Collection[int]]]) -> None:
        self.rules = rules
        self.users: dict[int, list[int]] = {}
        for at, (rule, _) in enumerate(rules):
            for x in rule.variables:
                self.users.setdefault(x, []).append(at)

    def propagate(self, box: Box, changed: int | None = None) -> RowRule | None:
        """Narrows `box` in place. Gives a rule that cannot hold, if it finds one."""
        first = range(len(self.rules)) if changed is None else self.users.get(changed, ())
        queue: dict[int, None] = dict.fromkeys(first)  # in order, with no repeats
        visits = [0] * len(self.rules)
        while queue:
            at = next(iter(queue))
            del queue[at]
            visits[at] += 1
            rule, targets = self.rules[at]
            spans = [span(option, box) for option in rule.options]
            if any(low >= 0 for low, _ in spans):
                continue
            live = [option for option, (_, high) in zip(rule.options, spans) if high >= 0]
            if not live:
                return rule
            for x in targets:
                if box[x][0] == box[x][1] or not all(x in option.variables for option in live):
                    continue
                ranges = [r for r in (narrowed(option, x, box) for option in live) if r[0] <= r[1]]
                if not ranges:
                    return rule
                hull = min(low for low, _ in ranges), max(high for _, high in ranges)
                if hull != box[x]:
                    box[x] = hull
                    queue.update((u, None) for u in self.users[x] if visits[u] < _MOST_VISITS)
        return None


def impossible(place: Place, note: str = "") -> ConfigError:
    return place.error(
        f"no input can satisfy {place.quoted} together with the other constraints"
        f"{f' ({note})' if note else ''}; correct one of them"
    )


def narrow(model: Model, rules: Iterable[RowRule], box: Box) -> None:
    """Narrows `box` in place. A rule narrows no outer variable, as its level may have no rows."""
    scoped: list[tuple[RowRule, Collection[int]]] = []
    for rule in rules:
        level = model.deepest(rule.variables)
        own = [model.variables[x] for x in sorted(rule.variables)]
        scoped.append((rule, [v.id for v in own if v.level is level and v.kind != "index"]))
    for _ in range(3):
        broken = Network(scoped).propagate(box)
        if broken and (len(broken.options) == 1 or len(broken.variables) == 1):
            raise impossible(broken.place, broken.note)
        # With n = 1, u != v is no contradiction: it leaves no edges, as elimination will find.
        scoped = [entry for entry in scoped if entry[0] is not broken]
        before = list(box)
        for level in model.levels:
            if level.index:
                box[level.index.id] = (1, max(1, span(level.count, box)[1]))
        if box == before and not broken:
            return
