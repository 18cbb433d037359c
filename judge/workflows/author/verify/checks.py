"""`judge verify`: whether a problem can be trusted."""

import contextlib
from collections.abc import Callable, Sequence
from typing import NamedTuple

from judge.engine.built_problem import BuiltProblem
from judge.engine.jury import validator
from judge.engine.problem_programs import spec
from judge.engine.workers.pool import Pool
from judge.inputs.draws.request import Request
from judge.model.errors import ProblemError
from judge.model.problem import Problem, Test
from judge.model.results import SolutionResult
from judge.model.text import first_few
from judge.model.units import count
from judge.model.verdict import Verdict
from judge.programs.executable import Executable
from judge.workflows.author.verify import coverage, jobs, margin
from judge.workflows.author.verify.timing import Timing, measure
from judge.workflows.context import Context
from judge.workflows.judging.queue import finish_all
from judge.workflows.judging.solution_run import SolutionRun
from judge.workflows.judging.test_plan import (
    KEEP_THE_DEFAULT,
    leaves_out_the_default,
    planned_tests,
)
from judge.workflows.judging.testset import TestSet
from judge.workflows.problem.builds import with_included_files
from judge.workflows.problem.options import Options
from judge.workflows.problem.prepare import prepare
from judge.workflows.problem.target import Target
from judge.workflows.problem.time_limit import with_time_limit

_TESTS_CORRUPTED = 3
_LISTED = 6
_USUAL_SHARE = 0.75  # of plausible wrong outputs; past it, a checker accepts too much


class Check(NamedTuple):
    name: str
    ok: bool | None  # None: the problem has nothing that it applies to
    message: str
    warned: bool = False
    timing: Timing | None = None


Conclusion = tuple[bool | None, str]


def _faults(faults: list[str], otherwise: str) -> Conclusion:
    if len(faults) > _LISTED:
        faults = [*faults[:_LISTED], f"and {len(faults) - _LISTED} more"]
    return (False, "\n".join(faults)) if faults else (True, otherwise)


def verify(context: Context, problem: Problem, options: Options) -> list[Check]:
    try:
        audit = _Audit(context, problem, options)
    except ProblemError as error:
        return [Check("programs", False, str(error))]
    checks: list[Check] = []
    steps: dict[str, Callable[[], Conclusion]] = {
        "generator": audit.generator,
        "tests": audit.valid_tests,
        "bounds": audit.bounds,
        "reference": audit.reference,
        "solutions": audit.solutions,
        "checker": audit.checker,
        "margin": audit.margin,
    }
    for name, step in steps.items():
        context.progress(f"Verifying {problem.name}", len(checks), len(steps), name)
        audit.warned = False
        try:
            blocked = name not in ("generator", "tests") and not audit.tests
            ok, message = (None, "needs the tests") if blocked else step()
        except ProblemError as error:
            ok, message = False, str(error)
        timing = audit.timing if name == "margin" else None
        checks.append(Check(name, ok, message, audit.warned, timing))
    return checks


class _Audit:
    def __init__(self, context: Context, problem: Problem, options: Options) -> None:
        self.context, self.problem, self.options = context, problem, options
        self.listed = Target(problem, (), named=True).judged
        self.prepared = prepare(context, problem, self.listed, options)
        self.built = self.prepared.built
        self.tests: list[Test] = []
        self.built_for: dict[str, BuiltProblem] = {}
        self.runs: list[tuple[SolutionRun, Sequence[Test]]] = []
        self.results: list[SolutionResult] = []
        self.timing: Timing | None = None
        self.warned = False  # in the check that is being made

    def _warn(self, text: str) -> None:
        self.warned = True
        self.context.warn(f"{self.problem.name}: {text}")

    def generator(self) -> Conclusion:
        built = self.built
        if not built.generator and not built.description:
            return None, "there is none"
        requests = [Request(seed, size) for size in (4, 30) for seed in (1, 2, 3, 1000, 31337)]
        plan = planned_tests(self.problem, self.prepared, 0)
        planned = [
            test.request for own, test in plan if test.request and own.generator == built.generator
        ]
        if built.generator and planned:
            args = planned[len(planned) // 2].args
            requests = [request._replace(args=args) for request in requests]
        arguments = [(built, request) for request in requests]
        first = list(self.context.pool.map(jobs.generate_unaided, arguments))
        # A new interpreter hashes text differently, which changes the order of a set.
        with contextlib.closing(Pool(1, lambda: None, self.context.machine, fresh=True)) as pool:
            second = list(pool.map(jobs.generate_unaided, arguments))
        name = built.generator or "the description"
        for request, a, b in zip(requests, first, second):
            if a != b:
                twice = f"seed {request.seed} gave two different tests"
                return False, f"{name} is not deterministic: {twice}"
        if built.generator and len(set(first[:5])) == len(set(first[5:])) == 1:
            # Arguments may leave one test to make; then the generator is tried without them.
            with contextlib.suppress(ProblemError):
                bare = [(built, request._replace(args=())) for request in requests[5:]]
                if len(set(self.context.pool.map(jobs.generate_unaided, bare))) > 1:
                    return True, "deterministic, and uses its seed"
            return False, f"{name} ignores its seed: five seeds gave the same test"
        return True, "deterministic, and uses its seed"

    def valid_tests(self) -> Conclusion:
        context, problem = self.context, self.problem
        test_set = TestSet(context, problem, self.prepared, self.options.seed, doubtful=False)
        if self.listed:
            test_set.require_answers()
        tests = test_set.whole()
        self.built = with_time_limit(context, problem, self.built, tests)
        self.tests, self.built_for = tests, test_set.built_for
        for warning in coverage.usual_answers(self.built.subtasks, tests):
            self._warn(warning)
        for name in coverage.unchecked_subtasks(self.built):
            self._warn(
                f"nothing checks that the 'tests' of subtask {name} keep its 'args'; have a "
                "validator take those, or give it 'constraints'"
            )
        if not self.built.can_validate:
            lacking = "no 'validator' or 'input' to check them with"
            return None, f"{count(len(tests), 'test')}, but {lacking}"
        # All others were validated as they were made.
        stored = [test for test in problem.tests if test.vetted]
        reasons = list(
            context.pool.map(
                validator.invalid, ((self.built, t.read_input(), None, t) for t in stored)
            )
        )
        faults = [
            f"{test.name} is not valid: {reason}" for test, reason in zip(stored, reasons) if reason
        ]
        invalid = {test.name for test, reason in zip(stored, reasons) if reason}
        faults += coverage.misplaced(
            context, self.built, [t for t in tests if t.name not in invalid]
        )
        saved = sum(test.saved for test in tests)
        among = f", with {count(saved, 'saved failure')}" if saved else ""
        return _faults(faults, f"all {len(tests)} are valid{among}")

    def bounds(self) -> Conclusion:
        if self.built.objective:
            return None, "a scored problem's tests are all large; 'judge stress' tries the bounds"
        context, built = self.context, self.built
        met = coverage.bounds_met(context, built, self.tests) if built.can_validate else {}
        untried = spec(self.built).untried_bounds if self.built.description else ()
        doubt = f"; no valid input was found to try {', '.join(untried)}" if untried else ""
        parts = coverage.bounds_met_by_subtask(context, built, self.tests)
        if not met and not parts:
            source = "; they come from 'constraints' or from a validator's reads"
            return None, f"none are known{doubt or source}"
        faults = [f"no test reaches {bound}" for bound, reached in met.items() if not reached]
        short = []
        for name, own in parts.items():
            if missed := [b for b, reached in own.items() if not reached and met.get(b, True)]:
                self._warn(f"no test of subtask {name} reaches {first_few(missed, _LISTED)}")
                short.append(name)
        rest = ", and those of each subtask" if parts else ""
        if short:
            rest = f", but not those of subtask {first_few(short)}"
        if doubt and not faults:
            return None, f"the tests reach {len(met)} of {len(met) + len(untried)}{doubt}"
        ok, message = _faults(faults, f"the tests reach all {len(met)}{rest}")
        if faults and leaves_out_the_default(self.problem):
            message += f"\n{KEEP_THE_DEFAULT}"
        return ok, message

    def reference(self) -> Conclusion:
        reference = self.built.reference
        samples = [
            test
            for test in self.tests
            if test.sample and test.answer is not None and not test.trusted
        ]
        if not reference or not samples:
            return None, "there are no samples with an output" if reference else "there is none"
        arguments = [(self.built, test) for test in samples]
        faults = list(filter(None, self.context.pool.map(jobs.sample_fault, arguments)))
        return _faults(faults, f"reproduces {count(len(samples), 'sample')}")

    def solutions(self) -> Conclusion:
        if not self.problem.solutions:
            return None, "none are listed"
        runs = [
            (
                SolutionRun(self.context, self.built, solution, compiled, built_for=self.built_for),
                with_included_files(self.problem, solution, self.tests),
            )
            for solution, compiled in zip(self.listed, self.prepared.solutions)
        ]
        list(finish_all(self.context, runs))
        self.runs, self.results = runs, [run.result(tests) for run, tests in runs]
        faults = []
        for result in self.results:
            failure = result.first_failure
            place = f" on {failure.name}" if failure else ""
            if result.doubt:
                message = f"{result.path} gets {result.verdict}{place}: {result.doubt.message}"
                self.context.doubt(result.doubt.kind, message, result.doubt.remedy)
            elif not result.ok:
                faults.append(
                    f"{result.path} gets {result.verdict}{place}: {result.message.splitlines()[0]}"
                )
            elif result.verdict is None:
                self.context.warn(f"skipped {result.path}: {result.message}")
        judged = sum(result.verdict is not None for result in self.results)
        summary = f"all {judged} get their expected verdict"
        if skipped := len(self.results) - judged:
            summary = f"{judged} get their expected verdict, and {skipped} could not run here"
        if (undecided := sum(bool(result.doubt) for result in self.results)) and not faults:
            return None, f"undecided for {undecided} of {judged}"
        if unchecked := max(result.unchecked for result in self.results):
            summary += f"; the answers to {count(unchecked, 'test')} could not be checked"
        return _faults(faults, summary) if judged else (None, summary)

    def checker(self) -> Conclusion:
        built = self.built
        program = built.interactor or built.custom_checker
        if program is None:
            return None, "it is built in"
        if self.problem.has_manager:
            return None, "a manager is not tried on corrupted outputs"
        passing = [
            b for b, r in zip(self.prepared.solutions, self.results) if r.verdict == Verdict.AC
        ]
        candidates = [built.reference.code, *passing] if built.reference else passing
        right = next((code for code in candidates if isinstance(code, Executable)), None)
        usable = [
            test
            for test in self.tests
            if right or (test.answer is not None and not built.interactor)
        ]
        usable = sorted(usable, key=lambda test: len(test.read_input()))[
            : max(len(usable) // 2, _TESTS_CORRUPTED)
        ]
        chosen = usable[:: max(1, len(usable) // _TESTS_CORRUPTED)][:_TESTS_CORRUPTED]
        reports = list(
            self.context.pool.map(jobs.corrupt, [(built, right, test) for test in chosen])
        )
        tried = sum(report.tried for report in reports)
        if not tried:
            return None, "there is no accepted output to corrupt; list an accepted solution"
        faults = [f"{program} {fault}" for report in reports for fault in report.faults]
        summary = f"{program} rejects all {tried} corrupted outputs"
        if built.objective:  # most plausible outputs are valid, with another score
            return _faults(faults, summary)
        if not built.is_batch:
            return _faults(
                faults, f"{summary}; plausible wrong outputs are not tried in a dialogue"
            )
        outputs = [(test, report.output) for test, report in zip(chosen, reports) if report.tried]
        wrong = self.context.pool.call(jobs.try_plausible, built, outputs)
        accepted = [name for name, passed in wrong.items() if passed]
        # Several outputs may be right, but hardly most of those that were made to be wrong.
        if len(accepted) >= 3 and len(accepted) > _USUAL_SHARE * len(wrong):
            faults.append(
                f"{program} accepts {len(accepted)} of {len(wrong)} plausible wrong outputs:"
            )
            faults += accepted
        summary += f", and {len(wrong) - len(accepted)} of {len(wrong)} plausible ones"
        if accepted:
            summary += "\n".join(["; check that these are right too:", *accepted[:_LISTED]])
        return _faults(faults, summary)

    def margin(self) -> Conclusion:
        if self.built.objective:
            return None, "a scored problem's solutions may use all their time"
        timing = measure(self.context, self.built.limits.time, self.runs)
        if not timing.slowest and not timing.fastest:
            return None, "no listed solution must pass, or must be too slow"
        self.timing = timing
        if warning := margin.warning(timing):
            self._warn(warning)
        ok, faults = _faults(margin.faults(timing), "")
        message = "\n".join([*faults.splitlines(), *margin.lines(timing)])
        return ok if timing.slowest else None, message
