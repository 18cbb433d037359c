"""Runs a C or C++ solution's checked build on some of a search's inputs."""

import contextlib
import itertools
import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.engine.built_problem import BuiltProblem
from judge.engine.evaluate import EXCERPT, evaluate
from judge.engine.jury.sieve import passing_input
from judge.engine.problem_programs import spec
from judge.inputs.draws.request import FIRST_LARGEST, Request
from judge.model.errors import JudgeError
from judge.model.files import shown
from judge.model.problem import Test
from judge.model.results import TestResult
from judge.model.text import quote
from judge.model.verdict import Verdict
from judge.programs import crashes, recipe
from judge.programs.cache import digest
from judge.programs.executable import Executable
from judge.workflows.context import Context
from judge.workflows.stress.candidate import Candidate
from judge.workflows.stress.guide import Guide

_SECONDS = 3.0  # for all the small inputs
_TIME_LIMIT = 0.3  # which a checked build gets five times
_RANDOM, _EXPLORED = 30, 50  # inputs
_MOST_WARNINGS, _SHOWN = 3, 200


class Examination(NamedTuple):
    bad_write: Candidate | None
    warnings: list[str]  # of other undefined behaviour
    cut_short: bool  # a run ended at a bad access of another kind, which may hide a write


class CheckedBuild(NamedTuple):
    context: Context
    built: BuiltProblem
    code: Executable

    def explanation(self, result: TestResult) -> str:
        request = self.code.request
        source, own = request.source.path, recipe.plan(request, self.context.cache).own
        ownership = crashes.Ownership(source, own, (source.parent, *request.include))
        report = _stderr(result)
        if writes_out_of_bounds(result):  # and not whatever was undefined before that
            report = report[report.rfind(b"==ERROR") :]
        return crashes.explain("c", report, ownership)

    def examine(self, guide: Guide, saved: Sequence[bytes]) -> Examination:
        """It stops at the first write out of bounds."""
        context, deadline = self.context, time.monotonic() + _SECONDS
        context.progress("Trying the checked build")
        built = self.built.with_time(_TIME_LIMIT)
        small = (one for one in self._small_inputs(guide) if time.monotonic() < deadline)
        inputs = itertools.chain(saved, small, self._largest_inputs(guide))
        warnings: dict[str, str] = {}  # by place
        cut_short = False
        with contextlib.closing(
            context.executor.map(_run, ((built, self.code, i) for i in inputs))
        ) as runs:
            for found in filter(None, runs):
                explanation = self.explanation(found.result)
                if explanation and writes_out_of_bounds(found.result):
                    return Examination(found, [], cut_short)
                if not _is_undefined(found.result):
                    continue
                cut_short |= b"AddressSanitizer" in _stderr(found.result)
                place = explanation.partition(": ")[0]
                if place and place not in warnings:
                    warnings[place] = f"{explanation}, on {self._shown(found.input)}"
        return Examination(None, list(warnings.values())[:_MOST_WARNINGS], cut_short)

    def _small_inputs(self, guide: Guide) -> Iterator[Request | bytes]:
        """Only valid ones."""
        built = self.built
        yield from guide.samples
        yield from (guide.request(n)._replace(small_draws=False) for n in range(_RANDOM))
        if built.can_validate:
            step = len(guide.entries) // _EXPLORED + 1
            yield from (entry.text for entry in guide.entries[::step])

    def _largest_inputs(self, guide: Guide) -> Iterator[Request]:
        built, largest = self.built, guide.request(FIRST_LARGEST)._replace(small_draws=False)
        yield largest
        if built.description and not built.generator:
            goals = spec(built, built.subtask(largest.subtask)).largest_goals
            yield from (largest._replace(goal=goal) for goal in goals[:2])

    def _shown(self, input: bytes) -> str:
        if len(input) <= _SHOWN:
            return f"the input {quote(input, _SHOWN)}"
        entry = self.context.cache.store(digest("input", input), "input.txt", input, {})
        return f"the input in {shown(entry.folder / 'input.txt')}"


def _stderr(result: TestResult) -> bytes:
    return result.evidence.stderr if result.evidence else b""


def writes_out_of_bounds(result: TestResult) -> bool:
    return result.verdict == Verdict.RE and crashes.writes_out_of_bounds(_stderr(result))


def _is_undefined(result: TestResult) -> bool:
    """A stack overflows sooner in this build than in the real one."""
    return b"stack-overflow" not in _stderr(result) and b"AddressSanitizer: ABRT" not in _stderr(
        result
    )


def _run(built: BuiltProblem, code: Executable, source: Request | bytes) -> Candidate | None:
    """None unless the sanitizers have spoken."""
    request = source if isinstance(source, Request) else None
    try:
        input = source if isinstance(source, bytes) else passing_input(built, source)[0]
        if input is None:
            return None
        test = Test("stress", input, verbatim=True)
        result = evaluate(built._replace(checkers=()), code, test, EXCERPT, always=True)
    except JudgeError:
        return None
    spoke = b"runtime error: " in _stderr(result) or b"AddressSanitizer" in _stderr(result)
    return Candidate(input, None, result, request) if spoke else None
