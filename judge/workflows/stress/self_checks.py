"""What a solution's own runs show, whatever the right answers are: a write out of bounds, and
answers that change with the build or with the cases that come before."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from judge.engine.built_problem import BuiltProblem, Program
from judge.engine.evaluate import EXCERPT
from judge.engine.jury.reference import Allowance, ReferenceBudget
from judge.engine.problem_programs import spec
from judge.inputs.draws.request import Request
from judge.model.errors import ProblemError
from judge.model.problem import Comparison, Problem
from judge.model.results import Failure
from judge.model.text import quote
from judge.model.verdict import Verdict
from judge.programs.executable import Executable
from judge.workflows.context import Context
from judge.workflows.problem.instrumented import checked_request
from judge.workflows.stress.candidate import Candidate, judge_cold
from judge.workflows.stress.checked_build import CheckedBuild, writes_out_of_bounds
from judge.workflows.stress.guide import Guide
from judge.workflows.stress.random_tests import RandomTests

_SECONDS = 2.0  # for each way of answering
_SHOWN = 300
_LABEL = re.compile(rb"(?i)^[a-z][a-z #]*\d+:(?!\d)")  # such as "Game 2:"

# Gives the counterexample, within at most that many seconds of shrinking.
Shrink = Callable[[BuiltProblem, Executable, Candidate, float], Failure]


class _SecondOpinion(NamedTuple):
    """The solution itself, as the reference."""

    built: BuiltProblem
    tests: int
    source: str  # of its answers
    hint: str


class SelfChecks(NamedTuple):
    context: Context
    problem: Problem
    built: BuiltProblem
    solution: Executable
    guide: Guide
    shrink: Shrink
    shrink_seconds: float
    saved: Sequence[bytes]  # inputs that these checks have failed before

    def failure(self) -> Failure | None:
        checked = self._checked_build()
        if checked and (failure := self._undefined_behaviour(checked)):
            return failure
        for opinion in self._second_opinions(checked):
            if failure := self._disagreement(opinion):
                return failure
        return None

    def _checked_build(self, writes_only: bool = False) -> CheckedBuild | None:
        request = checked_request(self.solution.request, writes_only)
        code = self.guide.builds.result(request, self.solution, self.built)
        return code and CheckedBuild(self.context, self.built, code)

    def _undefined_behaviour(self, build: CheckedBuild) -> Failure | None:
        """A write out of bounds is a failure, and anything else is a warning."""
        found, warnings, cut_short = build.examine(self.guide, self.saved)
        if not found and cut_short and (second := self._checked_build(writes_only=True)):
            build, found = second, second.examine(self.guide, self.saved).bad_write
        if found and (failure := self._bad_write(build, found)):
            return failure
        for text in warnings:
            self.context.warn(f"undefined behaviour, which a judge may or may not forgive: {text}")
        return None

    def _bad_write(self, build: CheckedBuild, found: Candidate) -> Failure | None:
        # Shrinking may turn the write into a read on the same line.
        for seconds in (self.shrink_seconds, 0):
            failure = self.shrink(build.built, build.code, found, seconds)
            if writes_out_of_bounds(failure.result) and not failure.flaky:
                explanation = build.explanation(failure.result)
                message = f"writes out of bounds in the checked build: {explanation}"
                evidence = failure.result.evidence
                assert evidence
                evidence = evidence._replace(stderr=evidence.stderr.partition(b"Shadow bytes")[0])
                result = failure.result._replace(message=message, evidence=evidence)
                return failure._replace(result=result, shown_by="checked build")
        return None

    def _second_opinions(self, checked: CheckedBuild | None) -> Iterator[_SecondOpinion]:
        built = self.built
        if self.problem.reference or built.can_check_alone or not built.is_batch:
            return

        def answering(code: Executable) -> BuiltProblem:
            return built._replace(reference=Program("solution", code.request.source, code))

        if built.description and spec(built).has_cases:
            alone = answering(self.solution)._replace(case_by_case=True)
            yield _SecondOpinion(
                alone, 1000, "with each case alone", "is something left from an earlier case?"
            )
        if checked:
            yield _SecondOpinion(
                answering(checked.code),
                100,
                "in a checked build",
                "is a variable used before it is set?",
            )

    def _saved_disagreement(self, built: BuiltProblem) -> Candidate | None:
        for input in self.saved:
            found, _ = self.context.executor.call(
                judge_cold, built, self.solution, input, Allowance(_SECONDS), EXCERPT
            )
            if found.result.verdict == Verdict.WA:
                return found
        return None

    def _disagreement(self, opinion: _SecondOpinion) -> Failure | None:
        """Several answers may be right, so it is a failure only if a comparison was named."""
        built, solution, problem = opinion.built, self.solution, self.problem

        def request(number: int) -> Request:
            wanted = self.guide.request(number)
            size = wanted.size or 10
            return wanted._replace(
                size=min(size, 100), small_draws=wanted.small_draws and built.can_validate
            )

        tests = RandomTests(self.context, "Comparing it with itself", request, ReferenceBudget(1.0))
        try:
            found = self._saved_disagreement(built) or tests.first_failure(
                built, solution, _SECONDS, opinion.tests
            )
            if not found or found.result.verdict != Verdict.WA:
                return None
            built = built.distrusting(tests.distrusted)
            failure = self.shrink(built, solution, found, self.shrink_seconds)
        except ProblemError:  # its second opinion is not steady
            return None
        if failure.result.verdict != Verdict.WA or failure.flaky:
            return None
        framed = built.case_by_case and _differ_in_framing(built, failure)
        named = any(isinstance(checker, Comparison) for checker in problem.checkers)
        if named and not framed and not problem.caveats.several_answers:
            message = f"it answers otherwise {opinion.source}: {failure.result.message}"
            evidence = failure.result.evidence
            evidence = evidence and evidence._replace(hint=opinion.hint)
            result = failure.result._replace(message=message, evidence=evidence)
            # That answer may be as wrong as the output, so it is not one to save.
            return failure._replace(result=result, answer=None, original=None, shown_by="itself")
        texts = (failure.input, failure.output.strip(), (failure.answer or b"").strip())
        input, output, answer = (quote(text, _SHOWN) for text in texts)
        advice = "if only one answer is right, --checker tokens makes this a failure"
        if framed:
            advice = "that is a bug unless it prints lines around its cases, or numbers them"
        self.context.warn(
            f"on the input {input} it prints {output}, but {answer} {opinion.source}; {advice}"
        )
        return None


def _differ_in_framing(built: BuiltProblem, failure: Failure) -> bool:
    """Whether the cases' outputs differ together and alone only in blanks, in a numbered label,
    in a line between each two, or in a heading or an ending that is printed once."""
    cases = len(spec(built).cases(failure.input) or ())
    together, alone = (
        [_LABEL.sub(b"label:", line.strip()) for line in text.splitlines() if line.strip()]
        for text in (failure.output, failure.answer or b"")
    )
    counts = {line: (together.count(line), alone.count(line)) for line in {*together, *alone}}
    framing = {
        line
        for line, both in counts.items()
        if both in ((cases - 1, 0), (1, cases)) and not re.search(rb"\d", line)
    }
    together, alone = (
        [line for line in lines if line not in framing] for lines in (together, alone)
    )
    answers = b" ".join(together).split()
    return len(answers) >= cases and answers == b" ".join(alone).split()
