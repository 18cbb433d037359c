"""Judges one solution on one test: `evaluate` in cold processes, `result_of` in any runs."""

from judge.checking.decision import Decision
from judge.engine import doubts, verdict
from judge.engine.built_problem import BuiltProblem, Program
from judge.engine.referee.checker import check
from judge.engine.referee.live import LiveRuns
from judge.engine.referee.referee import referee
from judge.engine.referee.transcript import Transcript
from judge.engine.verdict import Fault
from judge.engine.workers.watchdog import working_on
from judge.model.errors import ProblemError
from judge.model.problem import Comparison, Test
from judge.model.results import Evidence, Excerpt, TestResult
from judge.model.verdict import Verdict
from judge.programs import lacks
from judge.programs.executable import Executable

EXCERPT = 1 << 14


def evaluate(
    built: BuiltProblem, solution: Executable, test: Test, keep: int = EXCERPT, always: bool = False
) -> TestResult:
    """A failure, or with `always` any result, comes with `keep` bytes of each text as evidence."""
    return result_of(LiveRuns(built, solution, test), keep, always)


def result_of(runs: LiveRuns, keep: int = EXCERPT, always: bool = False) -> TestResult:
    built, solution, test = runs.built, runs.solution, runs.test
    input, answer = test.read_input(), test.read_answer()
    # Listening in would slow a dialogue between two programs, so that takes a second try.
    bare_pipes = built.interactor is not None and isinstance(built.interactor.code, Executable)
    if keep and not built.is_batch and not bare_pipes:
        runs.transcript = Transcript()
    with working_on(f"test {test.name}"):
        ruling = _ruling(runs, input, answer)
        result = verdict.of_test(test.name, ruling, runs.usages, len(input))
        memory = runs.limits.memory
        if verdict.short_of_memory(result, memory) and (other := solution.with_frugal_heap(memory)):
            retried = evaluate(built, other, test, keep, always)
            if retried.verdict != Verdict.MLE:
                return retried
        if built.hidden:
            result = verdict.with_refusal(result, runs.usages)
        doubt = doubts.about_failure(built, test, result.verdict, runs.output)
        if result.verdict == Verdict.RE and runs.usages:
            lack = lacks.in_run(solution.language.family, runs.usages[-1], solution.argv[0])
            doubt = lack.doubt if lack else doubt
        if doubt:
            result = result._replace(doubt=doubt)
        if not keep or (result.verdict == Verdict.AC and not always):
            return result
        transcript = runs.transcript
        has_manager = built.interactor and built.interactor.source.protocol == "cms"
        if bare_pipes and not has_manager and result.verdict != Verdict.JE:
            again = LiveRuns(built, solution, test)
            transcript = again.transcript = Transcript()
            second = verdict.of_test(test.name, _ruling(again, input, answer), (), 0).verdict
            if second != result.verdict:
                note = f"this is a second try, which got {second}"
                transcript.add(again.count, "note", note.encode())
    evidence = Evidence(
        input=Excerpt.of(input, keep),
        output=Excerpt.of(runs.output, keep),
        answer=None if answer is None else Excerpt.of(answer, keep),
        stderr=runs.usages[-1].stderr if runs.usages else b"",
        transcript=transcript.lines() if transcript else (),
    )
    if result.verdict == Verdict.WA and isinstance(ruling, Decision) and built.is_batch and answer:
        evidence = _with_difference(evidence, runs, answer, ruling)
    if doubt and doubt.kind == "comparison":  # which says it all
        evidence = evidence._replace(hint="")
    if runs.stray_file and result.verdict != Verdict.AC:
        evidence = evidence._replace(
            hint=f"it wrote the file {runs.stray_file} and printed nothing; put freopen under "
            "#ifndef ONLINE_JUDGE, or set 'input_file' and 'output_file' in problems.yaml"
        )
    return result._replace(evidence=evidence)


def _with_difference(
    evidence: Evidence, runs: LiveRuns, answer: bytes, ruling: Decision
) -> Evidence:
    from judge.checking import difference

    if runs.built.custom_checker:  # other answers may be right, so a difference shows nothing
        return evidence
    around = difference.around(runs.output, answer, ruling.offsets) if ruling.offsets else None
    tolerant = any(isinstance(c, Comparison) and c.name == "float" for c in runs.built.checkers)
    hint = doubts.why_sure(runs.built, runs.output, answer)
    hint = hint or difference.slip(runs.output, answer, tolerant)
    return evidence._replace(difference=around, hint=hint)


def _ruling(runs: LiveRuns, input: bytes, answer: bytes | None) -> Decision | Fault:
    built, test = runs.built, runs.test
    try:
        ruling = referee(runs, input, answer)
        if isinstance(ruling, Decision) and not ruling.accepted:
            if ruling.assertion:
                from judge.engine.assertions import require_solutions_fault

                require_solutions_fault(runs, ruling)
            if test.trusted:
                check_the_checker(built, test, input, answer)
            if runs.unwritten:
                return ruling._replace(
                    message=f"{ruling.message}; it did not write {runs.unwritten}"
                )
        elif isinstance(ruling, Decision) and ruling.checked and test.scores != "any":
            return _scored(built, test, ruling)
    except ProblemError as error:
        return Fault(Verdict.JE, error.reason)
    return ruling


def _scored(built: BuiltProblem, test: Test, decision: Decision) -> Decision:
    """A package says which tests its validator may, or must, give a score."""
    program = built.interactor or built.checkers[-1]
    if not isinstance(program, Program) or program.source.protocol != "icpc":
        return decision
    points = decision.points
    if test.scores == "ignored":
        return decision._replace(share=1.0, points=None)
    if test.scores == "never" and (points is not None or decision.share < 1):
        raise ProblemError(
            f"{program} gave a score in a pass-fail group; set its score_aggregation"
        )
    if test.scores == "always" and points is None:
        raise ProblemError(f"{program} wrote no score.txt, which this test needs")
    most = test.points or 0.0
    if test.scores == "bounded" and points is not None and not 0 <= points <= most + 1e-6:
        raise ProblemError(f"{program} gave {points:g} points for a test that is worth {most:g}")
    return decision


def check_the_checker(built: BuiltProblem, test: Test, input: bytes, answer: bytes | None) -> None:
    """Before a rejection is blamed on the solution, the checker must accept the reference."""
    if built.custom_checker is None or answer is None or not built.is_batch:
        return
    decision = check(built, test, input, answer, answer)
    if not decision.accepted:
        raise ProblemError(
            f"{built.custom_checker} rejects the output of {built.reference or 'the reference'}, "
            f"so one of the two is wrong: {decision.message}"
        )
