"""What an entry of `solutions` expects, as rules."""

import re
from collections.abc import Sequence
from typing import Any

from judge.formats.strict_yaml.nodes import Node
from judge.model.errors import suggest
from judge.model.problem import Expectation, Subtask
from judge.model.verdict import FAILURES, Verdict

_PASS = frozenset({Verdict.AC})


def read(
    fields: dict[str, Any], node: Node, subtasks: Sequence[Subtask]
) -> tuple[Expectation, ...]:
    score = (fields["score"], fields["score"]) if "score" in fields else None
    parts = _by_subtask(fields.get("subtasks", {}), subtasks)
    verdicts = frozenset(map(Verdict, fields.get("verdict", () if score or parts else ("AC",))))
    failed = next((name for name, own in parts.items() if Verdict.AC not in own), None)
    if verdicts == _PASS and failed:
        raise node.error(f"it cannot be AC and fail the subtask '{failed}'; remove 'verdict'")
    whole = (Expectation(verdicts, score=score),) if verdicts or score or not parts else ()
    return (*whole, *(Expectation(own, scope=re.escape(name)) for name, own in parts.items()))


def _by_subtask(given: Any, subtasks: Sequence[Subtask]) -> dict[str, frozenset[Verdict]]:
    known = [subtask.name for subtask in subtasks]
    is_map = isinstance(given, dict)
    for name, place in ((n, at.at_key) for n, (_, at) in given.items()) if is_map else given:
        if name not in known:
            remedy = suggest(name, known) if known else "add 'subtasks' to the problem"
            raise place.error(f"there is no subtask '{name}'; {remedy}")
    if is_map:
        return {name: frozenset(map(Verdict, own)) for name, (own, _) in given.items()}
    passed = {name for name, _ in given}
    for _ in subtasks:  # once for each level of nesting
        passed |= {subtask.name for subtask in subtasks if subtask.parent in passed}
    parents = {subtask.parent for subtask in subtasks}
    # Nothing is lost by passing one that is worth nothing, or that requires a failed one.
    failed = {
        subtask.name: FAILURES
        for subtask in subtasks
        if subtask.name not in passed | parents
        and subtask.points != 0
        and passed.issuperset(subtask.requires)
    }
    return {name: _PASS for name, _ in given} | failed
