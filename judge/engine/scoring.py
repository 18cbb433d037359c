"""Subtask scores and expected verdicts. Nothing here has an effect."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from judge.model.outcome import Doubt
from judge.model.problem import Expectation, Subtask, Test
from judge.model.results import SubtaskResult, TestResult, first_failure
from judge.model.verdict import FAILURES, TIMEOUTS, Verdict

_TIMEOUTS_WAITED_FOR = 3


def overall(results: Sequence[TestResult]) -> Verdict:
    failure = first_failure(results)
    return failure.verdict if failure else Verdict.AC


def doubt(
    rules: Sequence[Expectation], tests: Sequence[Test], results: Mapping[str, TestResult]
) -> Doubt | None:
    """Why a solution that did not get what the rules expect may yet deserve it."""
    judged = ((results[test.name], test) for test in tests if test.name in results)
    failure = first_failure(r for r, test in judged if not allows(rules, r.verdict, test.subtasks))
    return failure.doubt if failure else None


def is_listed_as_slow(rules: Sequence[Expectation]) -> bool:
    return any(rule.verdicts and rule.verdicts.issubset(TIMEOUTS) for rule in rules)


class Skipper:
    """After a few time-outs, tests that cannot change the score are not worth waiting for.
    One is enough for a solution that is listed as too slow."""

    def __init__(self, subtasks: Sequence[Subtask], rules: Sequence[Expectation]) -> None:
        self._waited_for = 1 if is_listed_as_slow(rules) else _TIMEOUTS_WAITED_FOR
        self._can_be_lost = {
            s.name for s in subtasks if (s.scoring == "min" or s.stops) and not s.lenient
        }
        self._lost: set[str] = set()
        self._timeouts = 0

    def note(self, test: Test, result: TestResult) -> None:
        self._timeouts += result.verdict in TIMEOUTS
        if result.verdict != Verdict.AC and not result.share and not result.doubt:
            self._lost |= self._can_be_lost.intersection(test.subtasks)

    def skips(self, test: Test) -> bool:
        return self._timeouts >= self._waited_for and self._lost.issuperset(test.subtasks)


class _Part(NamedTuple):
    position: int
    verdict: Verdict | None
    score: float
    cpu: float
    memory: int
    checked: bool = True


def score(
    subtasks: Sequence[Subtask], tests: Sequence[Test], results: Mapping[str, TestResult]
) -> tuple[tuple[SubtaskResult, ...], float | None]:
    """Each subtask's result, and the total. A test that was not run or checked earns nothing."""
    members: dict[str, list[tuple[int, Test]]] = {subtask.name: [] for subtask in subtasks}
    for position, test in enumerate(tests):
        for name in test.subtasks:
            members[name].append((position, test))
    by_name = {subtask.name: subtask for subtask in subtasks}
    done: dict[str, _Part] = {}
    blocked: set[str] = set()

    def total(subtask: Subtask) -> _Part:
        if subtask.name not in done:
            own = members[subtask.name]
            parts = [
                _test_part(subtask, len(own), at, test, results.get(test.name)) for at, test in own
            ]
            parts += [total(child) for child in subtasks if child.parent == subtask.name]
            part = _combined(subtask, sorted(parts, key=lambda part: part.position))
            required = [total(by_name[name]) for name in subtask.requires]
            lost = any(one.verdict not in (Verdict.AC, None) or not one.checked for one in required)
            if lost or not blocked.isdisjoint(subtask.requires):
                blocked.add(subtask.name)
                part = part._replace(score=0.0)
            done[subtask.name] = part
        return done[subtask.name]

    rows = []
    for subtask in subtasks:
        _, verdict, earned, cpu, memory, checked = total(subtask)
        rows.append(
            SubtaskResult(
                subtask.name, verdict, round(earned, 9), subtask.points, cpu, memory, checked
            )
        )
    tops = [done[subtask.name].score for subtask in subtasks if subtask.parent is None]
    return tuple(rows), round(sum(tops), 9) if subtasks else None


def wins_nothing(subtasks: Sequence[Subtask], tests: Sequence[Test], total: float | None) -> bool:
    """Whether the total is 0 where more could be had, and would be better."""
    if total != 0 or any(subtask.lowest_wins for subtask in subtasks):
        return False
    perfect = {test.name: TestResult(test.name, Verdict.AC, share=1.0) for test in tests}
    return any(test.scores == "always" for test in tests) or bool(
        score(subtasks, tests, perfect)[1]
    )


def _test_part(
    subtask: Subtask, among: int, position: int, test: Test, result: TestResult | None
) -> _Part:
    if result is None:
        return _Part(position, None, 0.0, 0.0, 0)
    if subtask.points is not None and (test.points is None or subtask.scoring == "min"):
        worth = subtask.points / among if subtask.scoring == "sum" else subtask.points
    else:
        worth = 1.0 if test.points is None else test.points
    if result.points is not None and (test.points is None or worth == test.points):
        earned = result.points
    elif result.verdict != Verdict.AC and not result.share:
        earned = subtask.reject_points
    else:
        earned = worth * result.share
    return _Part(position, result.verdict, earned, result.cpu, result.memory, result.checked)


def _combined(subtask: Subtask, parts: list[_Part]) -> _Part:
    if not parts:
        return _Part(0, None, 0.0, 0.0, 0)
    failed = [part for part in parts if part.verdict not in (Verdict.AC, None)]
    counted = parts[: parts.index(failed[0]) + 1] if failed and subtask.stops else parts
    passed = any(part.verdict == Verdict.AC for part in counted)
    verdict = failed[0].verdict if failed and not (subtask.lenient and passed) else None
    if subtask.always_passes and failed:
        verdict = Verdict.AC
    scores = [part.score for part in counted]
    earned = {
        "min": min(scores),
        "max": max(scores),
        "sum": sum(scores),
        "avg": sum(scores) / len(scores),
    }
    return _Part(
        parts[0].position,
        verdict or (Verdict.AC if passed else None),
        earned[subtask.scoring],
        max(part.cpu for part in parts),
        max(part.memory for part in parts),
        all(part.checked for part in parts),
    )


def expected(rules: Sequence[Expectation]) -> str:
    """The rules in a few words."""
    words = []
    places: dict[frozenset[Verdict], list[str]] = {}
    for rule in rules:
        place = re.sub(r"\\(.)", r"\1", rule.scope)
        if rule.verdicts and place and rule.short_of is None:
            places.setdefault(rule.verdicts, []).append(place)
        verdicts = rule.verdicts or rule.required or rule.permitted
        if rule.required or rule.permitted:  # a package's WA, TLE and RTE each take in OLE
            verdicts = verdicts - {Verdict.OLE}
        if verdicts and not rule.scope:
            words.append(_any_of(verdicts))
        if rule.score and not rule.scope:
            low, high = rule.score
            words.append(f"{low:g} points" if low == high else f"{low:g} to {high:g} points")
        if rule.short_of is not None:
            words.append("a partial score" + (f" in {place}" if place else ""))
    words += (f"{_any_of(one)} in {' and '.join(names)}" for one, names in places.items())
    return ", ".join(dict.fromkeys(words)) or "any verdict"


def _any_of(verdicts: frozenset[Verdict]) -> str:
    if verdicts == FAILURES:
        return "a failure"
    return " or ".join(verdict for verdict in Verdict if verdict in verdicts)


def allows(rules: Sequence[Expectation], verdict: Verdict, subtasks: Sequence[str]) -> bool:
    """Whether a solution's first failure may have this verdict, on a test of these subtasks."""
    return all(
        verdict in (rule.verdicts or rule.permitted or {verdict})
        for rule in rules
        if not rule.scope
        or (rule.verdicts and any(re.fullmatch(rule.scope, name, re.S) for name in subtasks))
    )


def owed(
    rules: Sequence[Expectation], tests: Sequence[Test], results: Mapping[str, TestResult]
) -> list[Test]:
    """The skipped tests on which a verdict or message that is required could still show."""
    names = set()
    for rule in rules:
        if rule.required or rule.message:
            mine = {t.name for t in tests if re.fullmatch(rule.scope or ".*", t.name, re.S)}
            seen = [results[name] for name in mine if name in results]
            if not any(rule.message in result.message for result in seen) or (
                rule.required and not any(result.verdict in rule.required for result in seen)
            ):
                names |= mine
    return [test for test in tests if test.name in names and test.name not in results]


def unmet(
    rules: Sequence[Expectation],
    verdict: Verdict,
    results: Sequence[TestResult],
    subtasks: Sequence[SubtaskResult],
    total: float | None,
) -> str | None:
    """The first rule that a solution breaks, in words."""
    for rule in rules:
        scope = re.compile(rule.scope or ".*", re.S)
        mine = [result for result in results if scope.fullmatch(result.name)]
        if rule.verdicts and not rule.scope and verdict not in rule.verdicts:
            return f"expected {_any_of(rule.verdicts)}"
        if verdict == Verdict.CE and (rule.scope or not rule.verdicts):
            return "expected to compile"
        for part in subtasks if rule.verdicts and rule.scope else ():
            if scope.fullmatch(part.name) and part.verdict and part.verdict not in rule.verdicts:
                return f"expected {_any_of(rule.verdicts)} in {part.name}"
        if rule.forgiving and subtasks and subtasks[0].verdict == Verdict.AC:
            rule = rule._replace(permitted=frozenset())
        if rule.permitted and (
            bad := next((r for r in mine if r.verdict not in rule.permitted), None)
        ):
            return f"{bad.verdict} on {bad.name} is not permitted"
        if rule.required and mine and not any(result.verdict in rule.required for result in mine):
            return f"expected {expected([Expectation(required=rule.required)])} on some test"
        if rule.message and not any(rule.message in result.message for result in mine):
            return f"expected the message '{rule.message}'"
        if total is not None and (reason := _wrong_score(rule, subtasks, total)):
            return reason
    return None


def _wrong_score(rule: Expectation, subtasks: Sequence[SubtaskResult], total: float) -> str | None:
    if rule.short_of is not None and rule.scope:
        for part in subtasks:
            if re.fullmatch(rule.scope, part.name, re.S) and not 0 < part.score < rule.short_of:
                return f"expected a partial score in {part.name}, not {part.score:g}"
    elif rule.short_of is not None:
        earns = total > 0 or subtasks[0].verdict == Verdict.AC
        if not earns or abs(total - rule.short_of) < 1e-6:
            return f"expected a partial score, not {total:g}"
    if rule.score is None:
        return None
    scores = {"": total}
    if rule.scope:
        named = {s.name: s.score for s in subtasks if re.fullmatch(rule.scope, s.name, re.S)}
        # A scope takes in all that is below it, but the score is that of the group itself.
        scores = {f" in {n}": s for n, s in named.items() if n.rpartition("/")[0] not in named}
    for place, earned in scores.items():
        if not rule.score[0] - 1e-6 <= earned <= rule.score[1] + 1e-6:
            return f"expected {expected([Expectation(score=rule.score)])}{place}, not {earned:g}"
    return None
