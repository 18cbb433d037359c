"""Makes a problem's tests ready in stages, the quickest first, so that judging begins at once."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from judge.engine import doubts
from judge.engine.built_problem import BuiltProblem
from judge.engine.jury import test_cache
from judge.engine.jury.reference import Allowance, ReferenceBudget, ReferenceRun
from judge.engine.jury.test_cache import PlannedTest, ReadyTest
from judge.model import shell
from judge.model.errors import ConfigError, ProblemError
from judge.model.files import shown
from judge.model.problem import Problem, Subtask, Test
from judge.model.results import FilterCounts
from judge.model.text import first_few
from judge.model.units import count, show_size
from judge.workflows.context import Context
from judge.workflows.judging.test_plan import (
    KEEP_THE_DEFAULT,
    Job,
    all_tests,
    leaves_out_the_default,
)
from judge.workflows.problem import filter_report, saved_failures
from judge.workflows.problem.prepare import Prepared

_SMALL = 100  # as a request's size
_HURRIED = 1.0  # seconds for the reference, once no further test can change an outcome


def _stage(planned: PlannedTest) -> int:
    """Samples, saved failures, other stored tests, small generated tests, and all the rest."""
    if planned.stored:
        return 0 if planned.test.sample else 1 if planned.test.saved else 2
    size = planned.request.size if planned.request else None
    return 3 if size is not None and size <= _SMALL else 4


def _without_doubtful(
    context: Context, saved: Iterable[tuple[BuiltProblem, Test]]
) -> Iterator[tuple[BuiltProblem, Test]]:
    for built, test in saved:
        path, doubt = built.uncertainty.saved_as, built.uncertainty.input_doubt
        if doubt:
            confirm = shell.command("judge", "confirm", path)
            context.warn(f"{path} is left out, as it is undecided; if it is valid, run: {confirm}")
        else:
            yield built, test


def _answer_if_valid(
    built: BuiltProblem, test: Test, allowance: Allowance
) -> tuple[Test, ReferenceRun] | None:
    """On an input that may not be valid, the reference may do anything."""
    try:
        return test_cache.answer(built, test, allowance)
    except ProblemError:
        if test.made_up and doubts.about_input(built, test.read_input()):
            return None
        raise


class TestSet:
    def __init__(
        self,
        context: Context,
        problem: Problem,
        prepared: Prepared,
        seed: int | None,
        *,
        saved: bool = True,
        doubtful: bool = True,
        names: Sequence[str] = (),
        subtasks: Sequence[str] = (),
        answers: bool = False,
        complete: bool = False,
    ) -> None:
        """`names` and `subtasks` pick some tests. `answers` wants them even if no checker does.
        If they must be `complete`, it is an error that the reference cannot give one.
        The `doubtful` among the `saved` failures are those whose input may not be valid."""
        self._complete, self._problem = complete, problem
        self.context, self.built = context, prepared.built
        self._reference_error = prepared.reference_error
        self._names, self._subtasks, self._planned = names, subtasks, bool(problem.plan)
        earlier = saved_failures.for_run(context, problem, self.built, names) if saved else ()
        if not doubtful:
            earlier = _without_doubtful(context, earlier)
        self._jobs = all_tests(problem, prepared, seed or 0, earlier, names)
        # Each saved failure is judged as it was when it was found.
        self.built_for = {one.test.name: built for built, one in self._jobs if one.test.saved}
        self._chosen = {subtask.name for subtask in map(self.built.subtask, subtasks) if subtask}
        for _ in self.built.subtasks if subtasks else ():  # once for each level of nesting
            self._chosen |= {s.name for s in self.built.subtasks if s.parent in self._chosen}
        self._wants_answers = bool(self.built.checkers) and (answers or self.built.needs_answer)
        self._budget = ReferenceBudget(self.built.program_time)
        self._ready: dict[str, Test] = {}
        self._generated: dict[int, str] = {}  # names by fingerprint
        self._filtered = FilterCounts()
        self._suspect: list[Test] = []  # they may not be valid, and the reference fails on them
        self._dropped: list[str] = []  # tests for which no input passed the filter

    def has_all_of(self, subtask: str) -> bool:
        """False if picking may have left out some of its tests."""
        return not self._names and (not self._subtasks or subtask in self._chosen)

    @property
    def planned_names(self) -> list[str]:
        return [planned.test.name for _, planned in self._jobs]

    @property
    def tests(self) -> list[Test]:
        """Those that are ready, in the order of the report."""
        return [self._ready[name] for name in self.planned_names if name in self._ready]

    def whole(self) -> list[Test]:
        for _ in self.stages():
            pass
        return self.tests

    def require_answers(self) -> None:
        """For judging: a stored test may go unchecked, but to generate such tests is a mistake."""
        built = self.built
        if error := self._reference_error:
            tests = (planned.test for _, planned in self._jobs)
            if self._wants_answers and any(test.answer is None or test.saved for test in tests):
                raise error
            reason = str(error).splitlines()[0].removesuffix(":")
            self.context.warn(f"{reason}; these tests do without it")
        test = next((planned.test for _, planned in self._jobs if not planned.stored), None)
        if not test or not built.needs_answer or built.reference or built.can_check_alone:
            return
        remedy = "name a reference (--reference) or a checker"
        stored = [job for job in self._jobs if job[1].stored]
        wanted = self._names or built.subtasks or built.generator or self._planned
        if wanted or not any(planned.test.sample for _, planned in stored):
            raise ConfigError(f"test {test.name} has no answer: {remedy}")
        self._jobs = stored  # a description may be there long before a brute force is
        self.context.warn(f"no random test is run, as nothing could check its answer: {remedy}")

    def hurry(self) -> None:
        """From now on, an answer that takes long is not worth waiting for."""
        if self._budget.allowance.seconds > _HURRIED:
            self._budget.allowance = self._budget.allowance._replace(seconds=_HURRIED)

    def stages(self, saved_first: bool = False) -> Iterator[list[Test]]:
        """Saved failures may wait for the reference, so as a rule the samples go before them."""
        ordered = sorted(self._jobs, key=lambda job: _stage(job[1]))
        if saved_first:
            ordered.sort(key=lambda job: not job[1].test.saved)
        for _, group in itertools.groupby(ordered, key=lambda job: _stage(job[1])):
            jobs = list(group)
            made = self._made(jobs)
            if jobs[0][1].request:
                made.sort(key=lambda one: one.size)
            # A time-out of the reference on a large test must not hold up the smaller ones.
            for _, alike in itertools.groupby(made, key=self._size_class):
                yield self._answered(list(alike))
        self._review()

    def _size_class(self, one: ReadyTest) -> int:
        return one.size.length.bit_length() // 3 if self._lacks_answer(one.test) else -1

    def _lacks_answer(self, test: Test) -> bool:
        # A saved answer is only as good as the reference was then.
        asks = self._wants_answers and self.built.reference is not None
        return asks and (test.answer is None or test.saved)

    def _made(self, jobs: list[Job]) -> list[ReadyTest]:
        context, made = self.context, []
        nothing_to_learn = not (self.built.can_validate or self.built.subtasks or self.built.filter)

        def as_it_is(planned: PlannedTest) -> bool:
            return planned.stored and (planned.test.vetted or nothing_to_learn)

        results = context.pool.map(test_cache.make, [job for job in jobs if not as_it_is(job[1])])
        for done, (_, planned) in enumerate(jobs):
            context.progress("Making tests", done, len(jobs), planned.test.name)
            one = ReadyTest(planned.test) if as_it_is(planned) else next(results)
            test = one.test
            self._filtered = self._filtered.plus(one.filtered)
            if one.dropped:
                self._dropped.append(test.name)
            elif one.invalid:
                where = shown(test.input) if isinstance(test.input, Path) else f"test {test.name}"
                if not (test.saved or test.made_up):
                    raise ProblemError(f"{where} is not a valid input: {one.invalid}")
                context.note(f"{where} is left out, as it is not valid now: {one.invalid}")
            elif self._chosen and self._chosen.isdisjoint(test.subtasks):
                continue
            elif planned.request and (twin := self._generated.get(one.fingerprint)):
                if twin in self._ready:
                    self._ready[twin] = self._ready[twin].within(test.subtasks)
            else:
                if planned.request:
                    self._generated[one.fingerprint] = test.name
                self._ready[test.name] = test
                made.append(one)
        return made

    def _answered(self, made: list[ReadyTest]) -> list[Test]:
        names, budget = [one.test.name for one in made], self._budget
        lacking = [self._ready[name] for name in names if self._lacks_answer(self._ready[name])]
        results = self.context.pool.map(
            _answer_if_valid, ((self.built, test, budget.allowance) for test in lacking)
        )
        for done, test in enumerate(lacking):
            self.context.progress("Writing answers", done, len(lacking), test.name)
            if answered := next(results):
                self._ready[test.name], run = answered
                budget.add(run)
            else:
                self._suspect.append(self._ready.pop(test.name))
        return [self._ready[name] for name in names if name in self._ready]

    def _review(self) -> None:
        """What can be said only of the whole set."""
        built, tests = self.built, self.tests
        if self._dropped and not self._filtered.passed and not self._filtered.grown:
            raise filter_report.hopeless(built, self._filtered)
        filter_report.tell(self.context, built, self._filtered, len(self._generated))
        filter_report.warn_of_small_inputs(self.context, built, self._filtered)
        if self._dropped:
            names = ", ".join(self._dropped[:3]) + (", ..." if len(self._dropped) > 3 else "")
            self.context.warn(
                f"no input passed the filter for {count(len(self._dropped), 'test')} ({names})"
            )
        if self._suspect:
            self._tell_of_suspect_tests()
        filled = {name for test in tests for name in test.subtasks}
        for subtask in () if self._names else built.subtasks:
            wanted = not self._subtasks or subtask.name in self._subtasks
            if wanted and subtask.name not in filled and not subtask.closed:
                raise ConfigError(
                    f"subtask '{subtask.name}' has no tests; {self._why_empty(subtask)}"
                )
        if not tests:
            raise ConfigError("no test is left to run")
        requests = sum(planned.request is not None for _, planned in self._jobs)
        if len(self._generated) == 1 and requests > 2 and not (self._chosen or built.filter):
            self._doubt_the_generator()
        unanswered = [test for test in tests if test.answer is None]
        if not unanswered or not self._wants_answers:
            return
        if built.reference:
            self._blame_the_reference(unanswered)
        elif built.needs_answer and not built.can_check_alone:
            first = unanswered[0]
            if isinstance(first.input, Path) and first.name not in self._generated.values():
                self.context.warn(
                    f"{shown(first.input)} has no answer, so its output is not checked; add "
                    f"{shown(first.input.with_suffix('.ans'))} (or .out), or name a --reference"
                )

    def _tell_of_suspect_tests(self) -> None:
        doubt = doubts.about_input(self.built, self._suspect[0].read_input())
        assert doubt
        left_out = count(len(self._suspect), "test")
        message = f"{self.built.reference} fails on {left_out}, left out as {doubt.message}"
        if any(test.made_up for test in self.tests):
            self.context.note(message)
        else:
            self.context.doubt("unchecked", message, doubt.remedy)

    def _why_empty(self, subtask: Subtask) -> str:
        problem = self._problem
        if subtask.patterns:
            names = first_few(self.planned_names, 5)
            return f"its 'tests' match none of the names, which are {names}"
        if leaves_out_the_default(problem):
            return f"{KEEP_THE_DEFAULT}, or a batch with 'subtask: {subtask.name}'"
        if subtask.constraints or subtask.args:
            return "no test is known to fit it: store one, or have the 'plan' generate some"
        return "give it 'tests', 'args' or 'constraints'"

    def _doubt_the_generator(self) -> None:
        """A description has one input only if no other is valid."""
        if generator := self.built.generator:
            remedy = f"have {generator} seed itself from its first argument"
            self.context.doubt("few_inputs", "every generated test is the same", remedy)

    def _blame_the_reference(self, unanswered: list[Test]) -> None:
        trouble, seconds = f"{self.built.reference} {self._budget.trouble}", self.built.program_time
        hurried = self._budget.allowance.seconds < seconds
        limit = (
            f"{_HURRIED:g} s, after a failure" if hurried else f"{seconds:g} s, program_time_limit"
        )
        if self._budget.only_out_of_memory:
            limit = show_size(self.built.program_limits.memory)
        if self._complete:
            names = first_few([test.name for test in unanswered])
            raise ProblemError(
                f"{trouble} ({limit}), so there is no answer to {names}; raise that limit, name a "
                "faster reference, or store the answers"
            )
        picked = self._names or self._subtasks
        own = [test for test in self.tests if picked or not (test.sample or test.saved)]
        if own and all(test.answer is None for test in own) and not hurried:
            which = "for" if picked else "even for the smallest test,"
            raise ProblemError(
                f"{trouble} {which} {unanswered[0].name} ({limit}), so no answer could be checked"
            )
        self.context.warn(
            f"{trouble} for large inputs ({limit}), so on {count(len(unanswered), 'test')} only "
            "the limits are checked"
        )
