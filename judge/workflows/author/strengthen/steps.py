"""`judge strengthen`: the order of its steps."""

import contextlib
import itertools
import time
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from judge.engine import doubts
from judge.engine.demands import demands
from judge.engine.jury.validator import memberships
from judge.formats import strengthened
from judge.model.errors import ConfigError, ProblemError
from judge.model.outcome import INTERRUPTED, Conclusion, Doubt
from judge.model.problem import Expectation, Problem, Solution, Subtask, Test
from judge.model.results import RunResult, TestResult
from judge.model.units import count
from judge.model.verdict import TIMEOUTS, Verdict
from judge.workflows.author.strengthen import mutants
from judge.workflows.author.strengthen.ledger import Ledger, NewTest, Wrong
from judge.workflows.author.strengthen.mutants import Mutant
from judge.workflows.author.strengthen.search import Effort, KillerSearch
from judge.workflows.author.strengthen.spares import Spares
from judge.workflows.context import Context
from judge.workflows.judging.queue import finish_all
from judge.workflows.judging.solution_run import SolutionRun
from judge.workflows.judging.testset import TestSet
from judge.workflows.problem.builds import with_included_files
from judge.workflows.problem.options import Options
from judge.workflows.problem.prepare import prepare
from judge.workflows.problem.target import require_generator
from judge.workflows.problem.time_limit import with_time_limit

_OVER_A_LIMIT = TIMEOUTS | {Verdict.MLE}
# One that is not listed may be a brute force.
_REFERENCE = (Expectation(_OVER_A_LIMIT | {Verdict.AC}),)


class StrengthenResult(NamedTuple):
    problem: str
    seed: int
    added: tuple[Test, ...]
    inputs: int
    mutants: int
    survivors: tuple[Mutant, ...]
    run: RunResult | None  # on all the tests; None after Ctrl-C
    doubts: tuple[Doubt, ...]

    @property
    def conclusion(self) -> Conclusion:
        failed = (one.doubt for one in self.run.solutions if not one.ok) if self.run else ()
        return Conclusion.of([*failed, *self.doubts, *([] if self.run else [INTERRUPTED])])


def strengthen(
    context: Context, problem: Problem, options: Options, effort: Effort
) -> StrengthenResult:
    require_generator(problem)
    return _Strengthening(context, problem, options, effort).result()


def _can_be_searched(subtask: Subtask, subtasks: Sequence[Subtask]) -> bool:
    """One that only lists its tests does not say what else would belong in it."""
    is_listed = (
        subtask.patterns or subtask.closed or any(s.parent == subtask.name for s in subtasks)
    )
    return bool(subtask.constraints or subtask.args) or not is_listed


class _Strengthening:
    def __init__(
        self, context: Context, problem: Problem, options: Options, effort: Effort
    ) -> None:
        self.context, self.problem, self.effort = context, problem, effort
        self.began, self.seed = time.time(), options.seed_or_random()
        self.solutions = problem.solutions
        if problem.reference and not any(map(_is_right, self.solutions)):
            self.solutions += (Solution(problem.reference, _REFERENCE),)
        if not any(map(_is_right, self.solutions)):
            raise ConfigError(
                f"{problem.name} has no right solution; give it a 'reference', or list one as AC"
            )
        self.prepared = prepare(context, problem, self.solutions, options)
        self.built = with_time_limit(context, problem, self.prepared.built, problem.tests)
        if self.built.needs_answer and not self.built.reference:
            raise ConfigError(f"nothing can answer new tests; give {problem.name} a 'reference'")

    def judged(self, problem: Problem) -> tuple[list[Test], list[SolutionRun]]:
        """On the tests of a plain `run`, whatever the search's seed."""
        test_set = TestSet(self.context, problem, self.prepared, None, doubtful=False)
        test_set.require_answers()
        tests = test_set.whole()
        runs = [
            SolutionRun(self.context, self.built, one, code, built_for=test_set.built_for)
            for one, code in zip(self.solutions, self.prepared.solutions)
        ]
        return tests, runs

    def judge(self, runs: Sequence[SolutionRun], tests: Sequence[Test]) -> RunResult:
        problem, built = self.problem, self.built
        own = [(run, with_included_files(problem, run.solution, tests)) for run in runs]
        list(finish_all(self.context, own))
        results = tuple(run.result(its_tests) for run, its_tests in own)
        if broken := next((one for one in results if one.verdict == Verdict.JE), None):
            raise ProblemError(broken.message)
        names = tuple(test.name for test in tests)
        return RunResult(problem.name, built.limits, results, names, built.subtasks)

    def result(self) -> StrengthenResult:
        context, problem = self.context, self.problem
        subtasks, (tests, runs) = self.subtasks_to_search(), self.judged(problem)
        before = self.judge(runs, tests)
        right = [
            run
            for run, result in zip(runs, before.solutions)
            if _is_right(run.solution) and result.ok and run.executable
        ]
        codes = [run.executable for run in right if run.executable]
        made = mutants.make(context, self.built, codes, self.seed) if codes else []
        wrong = [*_listed(runs, before), *(Wrong(str(one), one.code, None, one) for one in made)]
        ledger = Ledger(context, self.built._replace(sure_only=True), wrong)
        spares = None if strengthened.tests(problem) else Spares(ledger, self.seed)
        search = KillerSearch(ledger, spares, self.effort, self.seed, self.began)
        run, added = None, list[Test]()
        with contextlib.suppress(KeyboardInterrupt):
            try:
                if codes:
                    search.run(codes[0], _passed(right[0], tests), subtasks)
            finally:
                self.keep(search, tests, added)
            tests, _ = self.judged(problem._replace(tests=(*problem.tests, *added)))
            run = self.judge(runs, tests)
        if problem.is_assumed:
            message = "not all bounds were read, so the tests keep to those of the samples"
            context.doubt("assumption", message, f"give {problem.name} 'input' and 'constraints'")
        about_inputs = (doubts.about_input(self.built, test.read_input()) for test in added)
        alive = (wrong[at].mutant for at in sorted(ledger.alive - ledger.untried))
        if run and ledger.untried:
            untried = count(len(ledger.untried), "mutant")
            context.note(f"there was no time to try {untried} at all; --for gives more")
        return StrengthenResult(
            problem.name,
            self.seed,
            tuple(added),
            ledger.inputs,
            len(made) - len(ledger.unfit) - len(ledger.untried),
            tuple(filter(None, alive)),
            run,
            (*context.doubts, *filter(None, about_inputs)),
        )

    def subtasks_to_search(self) -> list[Subtask | None]:
        every = self.built.subtasks
        found: list[Subtask | None] = [one for one in every if _can_be_searched(one, every)]
        if every and not found:
            raise ConfigError(
                f"no subtask of {self.problem.name} says which inputs belong in it; give them "
                "'constraints' or 'args'"
            )
        return found or [None]

    def keep(self, search: KillerSearch, existing: Sequence[Test], added: list[Test]) -> None:
        """Into `added`, one at a time. The spare ones are chosen last, as that takes time."""
        ledger, most = search.ledger, self.effort.tests
        killers = ledger.cover(most)
        new: Iterable[NewTest] = [
            *search.fails_right,
            *(
                NewTest(one.test.read_input(), one.subtask, f"kills {ledger.names(one.kills)}")
                for one in killers
            ),
        ]
        if search.spares:
            known = {test.read_input() for test in existing} | {one.input for one in new}
            new = itertools.chain(new, _unless_known(search.spares.in_order(), known))
        for input, subtask, note in itertools.islice(new, most):
            if subtask and subtask in self.context.pool.call(memberships, self.built, input):
                subtask = None
            added.append(strengthened.add(self.problem, input, note, subtask))


def _unless_known(tests: Iterable[NewTest], known: set[bytes]) -> Iterator[NewTest]:
    for test in tests:
        if test.input not in known:
            known.add(test.input)
            yield test


def _passed(run: SolutionRun, tests: Sequence[Test]) -> dict[Test, TestResult]:
    """A saved failure has its own way of being judged."""
    results = {test: run.results.get(test.name) for test in tests if not test.saved}
    return {test: one for test, one in results.items() if one and one.verdict == Verdict.AC}


def _is_right(solution: Solution) -> bool:
    return solution.rules == _REFERENCE or all(rule.only_accepted for rule in solution.rules)


def _listed(runs: Sequence[SolutionRun], result: RunResult) -> Iterator[Wrong]:
    """Those that should fail and do not."""
    for run, judged in zip(runs, result.solutions):
        got: dict[str | None, Verdict | None] = {None: judged.verdict}
        got.update((part.name, part.verdict) for part in judged.subtasks)
        must_fail = demands(run.rules, run.built.subtasks).must_fail
        for subtask, verdicts in must_fail.items():
            is_implied = subtask is None and len(must_fail) > 1
            if run.executable and got[subtask] == Verdict.AC and not is_implied:
                allowed = verdicts & must_fail.get(None, verdicts) or verdicts
                is_slow, may_err = bool(allowed & _OVER_A_LIMIT), bool(allowed - _OVER_A_LIMIT)
                yield Wrong(judged.path, run.executable, subtask, None, is_slow, may_err)
