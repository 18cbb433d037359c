"""`judge strengthen`: the order of its steps."""

import contextlib
import itertools
import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.engine import doubts
from judge.engine.demands import demands
from judge.engine.jury.reference import Size
from judge.engine.jury.validator import memberships
from judge.formats import strengthened
from judge.model.errors import ConfigError, ProblemError
from judge.model.outcome import INTERRUPTED, Conclusion, Doubt
from judge.model.problem import Expectation, Problem, Solution, Subtask, Test
from judge.model.results import RunResult
from judge.model.units import count
from judge.model.verdict import TIMEOUTS, Verdict
from judge.programs.executable import Executable
from judge.workflows.author.strengthen import mutants
from judge.workflows.author.strengthen.inputs import Inputs, is_costly
from judge.workflows.author.strengthen.ledger import Killer, Ledger, Wrong
from judge.workflows.author.strengthen.mutants import Mutant
from judge.workflows.context import Context
from judge.workflows.judging.queue import finish_all
from judge.workflows.judging.solution_run import SolutionRun
from judge.workflows.judging.testset import TestSet
from judge.workflows.problem.builds import with_included_files
from judge.workflows.problem.instrumented import InstrumentedBuilds
from judge.workflows.problem.options import Options
from judge.workflows.problem.prepare import prepare
from judge.workflows.problem.target import require_generator
from judge.workflows.problem.time_limit import with_time_limit

# Each of the time that is left when its step begins.
_FOR_EXISTING_TESTS, _FOR_SLOW_INPUTS, _FOR_CHEAP_INPUTS = 0.35, 0.5, 0.75
_LEAST_SHARE = 0.5  # of the budget, which the search has however long the existing tests took
_COSTLY_KEPT = 100_000_000  # bytes
_MOST_FOR_A_SLOW_INPUT = 60.0  # seconds
# One that is not listed may be a brute force.
_REFERENCE = (Expectation(frozenset({Verdict.AC, Verdict.MLE, *TIMEOUTS})),)


class Effort(NamedTuple):
    seconds: float
    inputs: int | None
    tests: int  # that may be added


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
    context: Context, problem: Problem, options: Options, budget: Effort
) -> StrengthenResult:
    require_generator(problem)
    return _Strengthening(context, problem, options, budget).result()


def _can_be_searched(subtask: Subtask, subtasks: Sequence[Subtask]) -> bool:
    """One that only lists its tests does not say what else would belong in it."""
    is_listed = (
        subtask.patterns or subtask.closed or any(s.parent == subtask.name for s in subtasks)
    )
    return bool(subtask.constraints or subtask.args) or not is_listed


class _Strengthening:
    def __init__(
        self, context: Context, problem: Problem, options: Options, budget: Effort
    ) -> None:
        self.context, self.problem, self.budget = context, problem, budget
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
        self.fails_right: tuple[Test, str | None] | None = None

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
        tests, runs = self.judged(problem)
        before = self.judge(runs, tests)
        right = [
            run
            for run, result in zip(runs, before.solutions)
            if _is_right(run.solution) and result.ok and run.executable
        ]
        codes = [run.executable for run in right if run.executable]
        made = mutants.make(context, self.built, codes, self.seed) if codes else []
        wrong = [*_listed(runs, before), *(Wrong(str(one), one.code, None, one) for one in made)]
        ledger = self.ledger = Ledger(context, self.built._replace(sure_only=True), wrong)
        run, added = None, list[Test]()
        with contextlib.suppress(KeyboardInterrupt):
            try:
                if codes:
                    self.search(right[0], codes[0], [test for test in tests if not test.saved])
            finally:
                added = self.keep()
            tests, _ = self.judged(problem._replace(tests=(*problem.tests, *added)))
            run = self.judge(runs, tests)
        about_inputs = (doubts.about_input(self.built, test.read_input()) for test in added)
        alive = (wrong[at].mutant for at in sorted(ledger.alive))
        return StrengthenResult(
            problem.name,
            self.seed,
            tuple(added),
            ledger.inputs,
            len(made) - len(ledger.unfit),
            tuple(filter(None, alive)),
            run,
            (*context.doubts, *filter(None, about_inputs)),
        )

    def search(self, run: SolutionRun, right: Executable, tests: Sequence[Test]) -> None:
        context, built, seconds = (
            self.context,
            self.built._replace(screening=True),
            self.budget.seconds,
        )
        self.deadline = self.began + seconds
        self.allow_at_least(_LEAST_SHARE)
        subtasks = [one for one in built.subtasks if _can_be_searched(one, built.subtasks)]
        if built.subtasks and not subtasks:
            raise ConfigError(
                f"no subtask of {self.problem.name} says which inputs belong in it; give them "
                "'constraints' or 'args'"
            )
        self.try_existing(run, tests)
        with contextlib.closing(InstrumentedBuilds(context)) as builds:
            places: list[Subtask | None] = [*subtasks] or [None]
            sources = [Inputs(context, built, right, one, self.seed, builds) for one in places]
            self.seek_slow_inputs(sources)
            self.allow_at_least(_LEAST_SHARE / 2)
            self.seek_wrong_answers(sources)

    def allow_at_least(self, part: float) -> None:
        self.deadline = max(self.deadline, time.time() + self.budget.seconds * part)

    def share(self, part: float) -> float:
        """The deadline of a step that has this part of the time that is left."""
        return time.time() + (self.deadline - time.time()) * part

    def show_progress(self, label: str) -> None:
        ledger, seconds = self.ledger, min(self.deadline - self.began, 1e9)
        detail = f"{len(ledger.alive)} of {len(ledger.wrong)} alive, {ledger.inputs:,} inputs"
        self.context.progress(label, time.time() - self.began, seconds, detail)

    def try_existing(self, run: SolutionRun, tests: Sequence[Test]) -> None:
        passed = {name for name, result in run.results.items() if result.verdict == Verdict.AC}
        results = {test: run.results[test.name] for test in tests if test.name in passed}
        quickest = min((result.cpu for result in results.values()), default=0)
        costly = [t for t, one in results.items() if is_costly(one.input_size, one.cpu - quickest)]
        self.show_progress("Trying the tests")
        self.ledger.try_existing([t for t in results if t not in costly], self.deadline, True)
        # Those that an earlier search added are known to kill.
        costly.sort(key=lambda test: (not test.note, -results[test].input_size))
        deadline = self.share(_FOR_EXISTING_TESTS)
        for done, test in enumerate(costly):
            self.show_progress("Trying the tests")
            if not self.ledger.try_existing([test], self.deadline if test.note else deadline):
                left = count(len(costly) - done, "large test")
                self.context.note(
                    f"there was no time to try every mutant on {left}, which may kill some of "
                    "the survivors; --for gives more"
                )
                break

    def seek_slow_inputs(self, sources: Sequence[Inputs]) -> None:
        ledger, deadline = self.ledger, self.share(_FOR_SLOW_INPUTS)
        by_subtask = {source.subtask: source for source in sources}
        slow = [at for at in sorted(ledger.alive) if ledger.wrong[at].is_slow]
        for done, at in enumerate(slow):
            wrong = ledger.wrong[at]
            source = by_subtask.get(wrong.subtask) if wrong.subtask else sources[-1]
            own = time.time() + min(
                (deadline - time.time()) / (len(slow) - done), _MOST_FOR_A_SLOW_INPUT
            )
            if source and at in ledger.alive and (test := source.slow_for(wrong.code, own)):
                ledger.add(test, source.subtask).kills.add(at)
                ledger.alive.remove(at)

    def seek_wrong_answers(self, sources: Sequence[Inputs]) -> None:
        """Mutants are many, so costly inputs wait for those that cheap ones leave alive."""
        ledger, halt = self.ledger, self.share(_FOR_CHEAP_INPUTS)
        waiting, room = list[tuple[Test, str | None]](), _COSTLY_KEPT
        for source in self.turns(sources):
            if waiting and time.time() > halt:
                self.try_costly(waiting)
                waiting = []
                continue
            deadline = halt if waiting else self.deadline
            cheap, costly, fails_right = source.round(deadline)
            among = ledger.alive_in(source.subtask)
            ledger.compare(ledger.try_new(among, cheap, source.subtask, deadline), deadline)
            listed = [at for at in among if not ledger.wrong[at].mutant]
            ledger.try_new(listed, costly, source.subtask, deadline)
            ledger.inputs += len(cheap) + len(costly)
            for test in costly:
                room -= Size.of(test.read_input()).length
                waiting += [(test, source.subtask)] if room > 0 else []
            if fails_right:
                self.fails_right = fails_right, source.subtask
                return
        self.try_costly(waiting)

    def turns(self, sources: Sequence[Inputs]) -> Iterator[Inputs]:
        def is_useful(source: Inputs) -> bool:
            return bool(self.ledger.alive_in(source.subtask)) and not source.is_exhausted

        for source in itertools.cycle(sources):
            has_enough = self.budget.inputs and self.ledger.inputs >= self.budget.inputs
            if time.time() > self.deadline or has_enough or not any(map(is_useful, sources)):
                return
            if is_useful(source):
                self.show_progress("Searching")
                yield source

    def try_costly(self, waiting: Sequence[tuple[Test, str | None]]) -> None:
        ledger = self.ledger
        for test, subtask in waiting:
            self.show_progress("Searching")
            ledger.try_new(ledger.mutants(ledger.alive_in(subtask)), [test], subtask, self.deadline)

    def keep(self) -> list[Test]:
        kept = [
            (killer.test, killer.subtask, self.note(killer))
            for killer in self.ledger.cover(self.budget.tests)
        ]
        if self.fails_right:
            kept.append((*self.fails_right, "fails a solution that is listed as right"))
        added = []
        for test, subtask, note in kept:
            input = test.read_input()
            is_claimed = not subtask or subtask in self.context.pool.call(
                memberships, self.built, input
            )
            added.append(
                strengthened.add(self.problem, input, note, None if is_claimed else subtask)
            )
        return added

    def note(self, killer: Killer) -> str:
        names = dict.fromkeys(str(self.ledger.wrong[at]) for at in sorted(killer.kills))
        return f"kills {'; '.join(names)}"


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
                is_slow = not allowed.isdisjoint((*TIMEOUTS, Verdict.MLE))
                yield Wrong(judged.path, run.executable, subtask, is_slow=is_slow)
