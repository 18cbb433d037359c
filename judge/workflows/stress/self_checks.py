"""What a solution's own runs show, whatever the right answers are: undefined behaviour, and
answers that change with the build or with the cases that come before."""

import contextlib
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from judge.engine.built_problem import BuiltProblem, Program
from judge.engine.evaluate import EXCERPT
from judge.engine.jury.admission import basis_of
from judge.engine.jury.reference import Allowance, ReferenceBudget
from judge.engine.problem_programs import spec
from judge.inputs.draws.request import Request
from judge.model.errors import ProblemError
from judge.model.outcome import Doubt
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

_SECONDS = 2.0  # for each check, at most
_MOST_NOTES, _SHOWN = 3, 200
_LABEL = re.compile(rb"(?i)^[a-z][a-z #]*\d+:(?!\d)")  # such as "Game 2:"

# Gives the counterexample, within at most that many seconds of shrinking.
Shrink = Callable[[BuiltProblem, Executable, Candidate, float], Failure]


class _SecondOpinion(NamedTuple):
    """The solution itself, as the reference."""

    built: BuiltProblem
    tests: int
    source: str  # of its answers
    hint: str


class SelfChecks:
    def __init__(
        self,
        context: Context,
        guide: Guide,
        allowance: Allowance,
        shrink: Shrink,
        shrink_seconds: float,
        saved: Sequence[bytes],
    ) -> None:
        """`saved` are inputs that these checks have failed before."""
        self.context, self.guide, self.saved = context, guide, saved
        self.built, self.solution, self.allowance = guide.built, guide.solution, allowance
        self.shrink, self.shrink_seconds = shrink, shrink_seconds
        self._seconds = _SECONDS
        self._unchecked: tuple[CheckedBuild, Candidate] | None = None  # undefined behaviour
        self._doubtful: Failure | None = None

    def find(self, seconds: float) -> Candidate | Failure | None:
        """An input that the usual build fails, or a failure that only these checks show."""
        self._seconds = min(_SECONDS, max(seconds / 3, _SECONDS / 4))
        checked = self._checked_build(fills=True)
        if checked and (found := self._undefined_behaviour(checked)):
            return found
        for opinion in self._second_opinions(checked):
            failure = self._disagreement(opinion)
            if failure and not failure.doubt:
                return failure
            self._doubtful = self._doubtful or failure
        return None

    def doubtful(self) -> Candidate | Failure | None:
        """What they saw and could not be sure of, for when the search has found nothing better.
        Undefined behaviour is shrunk first, as the reference may be able to answer it then."""
        if not self._unchecked:
            return self._doubtful
        build, found = self._unchecked
        try:
            return self._shrunk_until_checked(build, found)
        except KeyboardInterrupt:
            self.context.doubts.append(_unchecked_doubt(build.explanation(found.result)))
            raise

    def _shrunk_until_checked(self, build: CheckedBuild, found: Candidate) -> Candidate | Failure:
        alone = self.built._replace(reference=None, checkers=(), objective=None)
        found = found._replace(result=self._judged(alone, build.halting, found.input).result)
        failure = self.shrink(alone, build.halting, found, self.shrink_seconds)
        with contextlib.suppress(ProblemError):
            usual = self._judged(self.built, self.solution, failure.input)
            if usual.result.verdict not in (Verdict.AC, Verdict.JE):
                return usual._replace(edited=failure.basis == "edited")
        explanation = build.explanation(failure.result) or build.explanation(found.result)
        doubt = _unchecked_doubt(explanation)
        return _shown_by_the_build(failure, f"in the checked build: {explanation}").doubted(doubt)

    def _judged(self, built: BuiltProblem, code: Executable, input: bytes) -> Candidate:
        allowance = self.allowance._replace(seconds=max(self.allowance.seconds, _SECONDS))
        return self.context.executor.call(judge_cold, built, code, input, allowance, EXCERPT)[0]

    def _checked_build(self, writes_only: bool = False, fills: bool = False) -> CheckedBuild | None:
        request = checked_request(self.solution.request, writes_only, fills)
        code = self.guide.builds.result(request, self.solution, self.built)
        return code and CheckedBuild(self.context, self.built, code, self.solution, self.allowance)

    def _undefined_behaviour(self, build: CheckedBuild) -> Candidate | Failure | None:
        """A write out of bounds is a failure. Anything else is judged by the answer."""
        asked = self.guide, self.saved, self._seconds
        found, others, differing, cut_short = build.examine(*asked)
        writer = build
        # A write through an unset index may be out of bounds only because that build fills it in.
        if found and (plain := self._checked_build()):
            again = plain.examine(self.guide, [found.input], self._seconds)
            writer, differing, found, cut_short = plain, found, again.bad_write, again.cut_short
        if not found and cut_short and (second := self._checked_build(writes_only=True)):
            writer, found = second, second.examine(*asked).bad_write
        if differing and not found:
            self._doubtful = _of_unset_variable(build, differing)
        if found and (failure := self._bad_write(writer, found)):
            if not failure.doubt:
                return failure
            self._doubtful = failure
        harmless: dict[str, str] = {}  # by place
        for checked, usual, _ in others:
            assert usual
            if usual.result.verdict not in (Verdict.AC, Verdict.JE):
                if not (usual.is_doubtful and self.built.sure_only):
                    return usual
            elif not usual.result.passed:
                self._unchecked = self._unchecked or (build, checked)
            else:
                explanation = build.explanation(checked.result)
                text = f"{explanation}, on the input {quote(checked.input, _SHOWN)}"
                harmless.setdefault(explanation.partition(": ")[0], text)
        for text in () if self._unchecked else list(harmless.values())[:_MOST_NOTES]:
            self.context.warn(f"undefined behaviour, though its answers are right there: {text}")
        return None

    def _bad_write(self, build: CheckedBuild, found: Candidate) -> Failure | None:
        # Shrinking may turn the write into a read on the same line.
        for seconds in (self.shrink_seconds, 0):
            failure = self.shrink(build.built, build.code, found, seconds)
            if writes_out_of_bounds(failure.result) and not failure.flaky:
                explanation = build.explanation(failure.result)
                message = f"writes out of bounds in the checked build: {explanation}"
                return _shown_by_the_build(failure, message)
        return None

    def _second_opinions(self, checked: CheckedBuild | None) -> Iterator[_SecondOpinion]:
        built = self.built
        if built.reference or built.can_check_alone or not built.is_batch:
            return

        def answering(code: Executable) -> BuiltProblem:
            itself = Program("solution", code.request.source, code)
            return built._replace(reference=itself, sure_only=False)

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
            found = self._judged(built, self.solution, input)
            if found.result.verdict == Verdict.WA:
                return found
        return None

    def _disagreement(self, opinion: _SecondOpinion) -> Failure | None:
        """Several answers may be right, so it is sure only if a comparison was named."""
        built, solution = opinion.built, self.solution

        def request(number: int) -> Request:
            wanted = self.guide.request(number)
            size = wanted.size or 10
            return wanted._replace(
                size=min(size, 100), small_draws=wanted.small_draws and built.vouches_for_edits
            )

        tests = RandomTests(self.context, "Comparing it with itself", request, ReferenceBudget(1.0))
        try:
            found = self._saved_disagreement(built) or tests.first_failure(
                built, solution, self._seconds, opinion.tests
            )
            if not found or found.result.verdict != Verdict.WA:
                return None
            built = built.distrusting(tests.distrusted)
            failure = self.shrink(built, solution, found, self.shrink_seconds)
        except ProblemError:  # its second opinion is not steady
            return None
        if failure.result.verdict != Verdict.WA or failure.flaky:
            return None
        if built.case_by_case and _differ_in_framing(built, failure):
            return None
        message = f"it answers otherwise {opinion.source}: {failure.result.message}"
        evidence = failure.result.evidence
        evidence = evidence and evidence._replace(hint=opinion.hint)
        result = failure.result._replace(message=message, evidence=evidence)
        if built.uncertainty.comparison_is_assumed and not result.doubt:
            reason = f"it answers otherwise {opinion.source}, which is a bug if one answer is right"
            remedy = self.context.retyping.with_option("--checker tokens", "if only one is")
            result = result._replace(doubt=Doubt("inconsistent", reason, remedy))
        # That answer may be as wrong as the output, so it is not one to save.
        return failure._replace(result=result, answer=None, original=None, shown_by="itself")


def _unchecked_doubt(explanation: str) -> Doubt:
    message = f"undefined behaviour on an input whose answer nothing checked: {explanation}"
    return Doubt("undefined_behaviour", message, "mend that line; a judge need not forgive it")


def _of_unset_variable(build: CheckedBuild, found: Candidate) -> Failure:
    explanation, basis = build.explanation(found.result), basis_of(build.built, "given")
    origin = found.request.origin if found.request else ""
    failure = Failure(found.result, found.input, found.answer, origin, len(found.input))
    message = "it fails only in the checked build, where unset variables hold other values"
    remedy = "look for a variable that is read before it is set; --flags=-Wall may name it"
    failure = failure._replace(basis=basis).doubted(Doubt("undefined_behaviour", message, remedy))
    return _shown_by_the_build(
        failure, f"in the checked build: {explanation or found.result.message}"
    )


def _shown_by_the_build(failure: Failure, message: str) -> Failure:
    evidence = failure.result.evidence
    assert evidence
    evidence = evidence._replace(stderr=evidence.stderr.partition(b"Shadow bytes")[0])
    result = failure.result._replace(message=message, evidence=evidence)
    return failure._replace(result=result, shown_by="checked build")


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
