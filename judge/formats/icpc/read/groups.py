"""A scoring problem's groups as subtasks, by the legacy rules or those of 2025-09."""

import math
from typing import Any, NamedTuple

from judge.formats.icpc.read import settings
from judge.formats.icpc.read.data import Group
from judge.formats.icpc.read.settings import Settings
from judge.model.errors import suggest
from judge.model.problem import Subtask, Test

_ROOT = "data"
_AGGREGATES = ("sum", "avg", "min", "max")
_VERDICT_MODES = ("worst_error", "no_errors", "first_error", "always_accept")
_FLAGS = (*_AGGREGATES, *_VERDICT_MODES, "ignore_sample", "accept_if_any_accepted")


class Scored(NamedTuple):
    tests: tuple[Test, ...]
    subtasks: tuple[Subtask, ...] = ()
    best: float = math.inf


def legacy(root: Group, scores: Any, lowest_wins: bool) -> Scored:
    """`scores` is what `Test.scores` is for every test."""
    tests: list[Test] = []
    subtasks: list[Subtask] = []

    def add(group: Group, parent: str | None) -> None:
        name = group.name or _ROOT
        flags = group.nearest("grader_flags").words("grader_flags", _FLAGS)
        aggregate: Any = next((flag for flag in reversed(flags) if flag in _AGGREGATES), "sum")
        mode = next((flag for flag in reversed(flags) if flag in _VERDICT_MODES), None)
        on_reject = group.nearest("on_reject").choice("on_reject", ("break", "continue"), "break")
        subtasks.append(
            Subtask(
                name,
                scoring=aggregate,
                parent=parent,
                title=name.removeprefix("secret/"),
                stops=on_reject == "break",
                lenient="accept_if_any_accepted" in flags,
                reject_points=_finite(group.nearest("reject_score"), "reject_score", 0),
                always_passes=mode == "always_accept",
                lowest_wins=lowest_wins,
            )
        )
        points = _finite(group.nearest("accept_score"), "accept_score", 1)
        for part in group.parts:
            if isinstance(part, Test):
                tests.append(part._replace(subtasks=(name,), points=points, scores=scores))
            elif part.name == "sample" and "ignore_sample" in flags:
                tests.extend(part.tests())
            else:
                add(part, name)

    add(root, None)
    own = root.chain[0]
    bounds = [settings.number(word, own["range"]) for word in own.words("range")]
    if bounds and len(bounds) != 2:
        raise own["range"].error("'range' takes the lowest and the highest score, such as 0 100")
    best = bounds[0 if lowest_wins else 1] if bounds else math.inf
    return Scored(tuple(tests), tuple(subtasks), best)


def _finite(own: Settings, key: str, default: float) -> float:
    value = own.number(key, default)
    if math.isinf(value) and key in own:
        raise own[key].error(f"'{key}' must be a finite number")
    return value


class _Worth(NamedTuple):
    most: float  # infinite when unbounded
    aggregation: str
    requires: tuple[str, ...]


def _worth(group: Group, most: float, aggregation: str, earlier: list[str]) -> _Worth:
    own = group.chain[0]
    keys = ("max_score", "score_aggregation")
    if "scoring" in own:  # as the drafts had it, and the specification's own examples still do
        own, keys = own.section("scoring"), ("score", "aggregation")
    most = math.inf if own.text(keys[0]) == "unbounded" else _finite(own, keys[0], most)
    aggregation = own.choice(keys[1], ("pass-fail", "sum", "min"), aggregation)
    if aggregation == "pass-fail" and math.isinf(most):
        raise own.node.error(f"the pass-fail group {group.name} needs a '{keys[0]}'; add it")
    requires = own.words("require_pass")
    for name in requires:
        if name not in earlier:
            raise own["require_pass"].error(
                f"'{name}' is not an earlier group; {suggest(name, earlier)}"
            )
    return _Worth(most, aggregation, requires)


def modern(root: Group) -> Scored:
    tops = {group.name: group for group in root.groups()}
    samples = list(tops["sample"].tests()) if "sample" in tops else []
    if "secret" not in tops:
        return Scored(tuple(samples))
    secret = tops["secret"]
    whole = _worth(secret, 100, "sum", ["sample"])
    groups = [group for group in secret.groups() if group.declared]
    if groups and len(groups) < len(secret.parts):
        stray = next(part for part in secret.parts if not any(part is group for group in groups))
        place = groups[0].chain[0].node
        raise place.error(
            f"{groups[0].name} is a group, so {stray.name} must be one or be in one; move it, or "
            "give its folder a test_group.yaml"
        )
    subtasks = [_subtask(secret, whole, None)]
    tests = [] if groups else _tests(secret, whole)
    for at, group in enumerate(groups):
        earlier = ["sample", *(other.name for other in groups[:at])]
        # A pass-fail whole scores as the lowest of its groups, each worth the full score.
        shared = whole.most if whole.aggregation == "pass-fail" else math.inf
        worth = _worth(group, shared, "pass-fail", earlier)
        worth = worth if math.isinf(shared) else worth._replace(most=shared)
        subtasks.append(_subtask(group, worth, "secret"))
        tests += _tests(group, worth)
    if any("sample" in subtask.requires for subtask in subtasks):
        subtasks.insert(1, Subtask("sample", 0))
        samples = [test._replace(subtasks=("sample",), scores="ignored") for test in samples]
    return Scored((*samples, *tests), tuple(subtasks), whole.most)


def _subtask(group: Group, worth: _Worth, parent: str | None) -> Subtask:
    return Subtask(
        group.name,
        None if math.isinf(worth.most) else worth.most,
        "sum" if worth.aggregation == "sum" else "min",
        requires=worth.requires,
        parent=parent,
        title=group.name.removeprefix("secret/"),
    )


def _tests(group: Group, worth: _Worth) -> list[Test]:
    tests = [test._replace(subtasks=(group.name,)) for test in group.tests()]
    if worth.aggregation == "pass-fail":
        return [test._replace(scores="never") for test in tests]
    if math.isinf(worth.most):
        return [test._replace(scores="always") for test in tests]
    each = worth.most / len(tests) if worth.aggregation == "sum" else worth.most
    return [test._replace(points=each, scores="bounded") for test in tests]
