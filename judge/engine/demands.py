"""Where a listed solution must pass, and where it must not. Nothing here has an effect."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.model.problem import Expectation, Subtask
from judge.model.verdict import FAILURES, Verdict

_MOST_SUBTASKS = 14  # for trying each set of them against a score
_Demand = tuple[str | None, frozenset[Verdict]]
_PASS = frozenset({Verdict.AC})


class Demands(NamedTuple):
    """By the names of subtasks; None is the problem as a whole. What is in neither is free."""

    must_pass: tuple[str | None, ...]
    must_fail: dict[str | None, frozenset[Verdict]]  # with the verdicts that will do


def demands(rules: Sequence[Expectation], subtasks: Sequence[Subtask]) -> Demands:
    """A total score speaks for the subtasks on which all the ways to earn it agree."""
    passes: list[str | None] = []
    fails: dict[str | None, frozenset[Verdict]] = {}
    for rule in rules:
        for place, verdicts in _of_rule(rule, subtasks):
            if verdicts == _PASS:
                passes.append(place)
            elif verdicts and Verdict.AC not in verdicts:
                fails[place] = verdicts & fails.get(place, verdicts) or fails[place]
    must_pass = tuple(place for place in dict.fromkeys(passes) if place not in fails)
    return Demands(must_pass, fails)


def _of_rule(rule: Expectation, subtasks: Sequence[Subtask]) -> Iterator[_Demand]:
    named = [s for s in subtasks if re.fullmatch(rule.scope or ".*", s.name, re.S)]
    # A failure in a group says nothing about any one of the groups below it.
    tops = [s for s in named if all(s.parent != other.name for other in named)]
    places: list[str | None] = [s.name for s in tops] if rule.scope else [None]
    if _PASS in (rule.verdicts, rule.permitted):
        yield from ((place, _PASS) for place in (*places, *(s.name for s in named)))
    elif rule.verdicts or len(places) == 1:
        yield from ((place, rule.verdicts or rule.required) for place in places)
    if rule.short_of is not None:
        yield None, FAILURES
    if rule.score and not rule.scope:
        yield from _of_total(*rule.score, subtasks)
    elif rule.score:
        for subtask in tops:
            if subtask.points and rule.score[0] >= subtask.points:
                yield subtask.name, _PASS
            elif subtask.points and rule.score[1] < subtask.points:
                yield subtask.name, FAILURES


def _of_total(low: float, high: float, subtasks: Sequence[Subtask]) -> Iterator[_Demand]:
    parents = {subtask.parent for subtask in subtasks}
    leaves = [subtask for subtask in subtasks if subtask.name not in parents]
    adds_up = all(s.scoring == "sum" for s in subtasks if s.name in parents)
    if not leaves or not adds_up or any(leaf.points is None for leaf in leaves):
        return
    worth = {leaf.name: leaf.points or 0.0 for leaf in leaves}
    if high < sum(worth.values()) - 1e-6:
        yield None, FAILURES
    if len(leaves) > _MOST_SUBTASKS or any(leaf.scoring != "min" for leaf in leaves):
        return
    ways: list[frozenset[str]] = [frozenset()]
    for leaf in leaves:
        ways += [way | {leaf.name} for way in ways]
    ways = [
        way
        for way in ways
        if low - 1e-6 <= sum(map(worth.__getitem__, way)) <= high + 1e-6
        and all(way.issuperset(leaf.requires) for leaf in leaves if leaf.name in way)
    ]
    for leaf in leaves if ways else ():
        if all(leaf.name in way for way in ways):
            yield leaf.name, _PASS
        # One that is lost with a subtask that it requires may pass its own tests.
        elif all(leaf.name not in way and way.issuperset(leaf.requires) for way in ways):
            yield leaf.name, FAILURES
