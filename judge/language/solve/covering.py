"""Bounds that hold because conditional rules, between them, cover every row."""

from __future__ import annotations

from itertools import combinations, islice, product

from judge.language.algebra import LIMIT, Poly, variable
from judge.language.intervals import Box, narrowed, span
from judge.language.model import Model, Variable

_MOST_CASES = 200


def bound_by_cases(model: Model, v: Variable, box: Box) -> None:
    """Narrows `box`: `a_1 = 0` and `1 <= a_i <= 9 (2 <= i <= n)` put every a from 0 to 9."""
    facts = [rule.options[0] for rule in model.rules if len(rule.options) == 1]
    facts = [fact for fact in facts if model.deepest(fact.variables) in v.level.above]
    facts += [level.count - variable(level.index.id) for level in v.level.path if level.index]
    ends = list(box[v.id])
    for side, widest in enumerate((min, max)):
        if abs(ends[side]) <= LIMIT:
            continue
        limits, exemptions = [], []
        for rule in model.rules:
            own = [option for option in rule.options if v.id in option.variables]
            if own and model.deepest(rule.variables) is v.level:
                limit = widest(narrowed(option, v.id, box)[side] for option in own)
                if abs(limit) <= LIMIT:
                    limits.append(limit)
                    exemptions.append(tuple(o for o in rule.options if o not in own))
        cases = list(islice(product(*dict.fromkeys(exemptions)), _MOST_CASES))
        if limits and len(cases) < _MOST_CASES and all(_clash(c, facts, box) for c in cases):
            ends[side] = widest(limits)
    box[v.id] = (ends[0], ends[1])


def _clash(case: tuple[Poly, ...], facts: list[Poly], box: Box) -> bool:
    """Whether these cannot all be >= 0, since a sum of two or three is always negative."""
    sums = [*case, *(a + b for a, b in combinations(case, 2))]
    return any(span(poly + fact, box)[1] < 0 for fact in (Poly(), *facts) for poly in sums)
