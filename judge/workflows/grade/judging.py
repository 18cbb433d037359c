"""Has everyone's solutions built and judged. Each joins the queue as soon as it is built."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.engine.built_problem import BuiltProblem
from judge.model.problem import Problem, Solution, Test
from judge.model.results import SolutionResult
from judge.programs.executable import BuildRequest, Executable
from judge.workflows.context import Context
from judge.workflows.grade.memory import ResultMemory
from judge.workflows.grade.people import Person
from judge.workflows.grade.privacy import Privacy
from judge.workflows.judging.queue import finish_all, judge_all
from judge.workflows.judging.solution_run import SolutionRun
from judge.workflows.problem.builds import BuildResult, Builds, require_grader, with_included_files

_EVIDENCE = 2048  # bytes of each text, as a whole class's failures are kept


class ReadyProblem(NamedTuple):
    problem: Problem
    built: BuiltProblem
    tests: list[Test]  # in the order of the report
    quickest_first: list[Test]
    privacy: Privacy
    memory: ResultMemory


class Submission(NamedTuple):
    person: Person
    to: ReadyProblem
    solution: Solution
    request: BuildRequest

    def with_own_files(self, tests: Sequence[Test]) -> Sequence[Test]:
        return with_included_files(self.to.problem, self.solution, tests)


class Grading:
    def __init__(self, context: Context, submissions: Sequence[Submission], rejudge: bool) -> None:
        self._context, self._submissions, self._rejudge = context, submissions, rejudge
        self._runs: dict[SolutionRun, int] = {}  # with its submission's index
        self._unsaved: set[SolutionRun] = set()
        self.tests_run = self.tests_reused = 0

    def results(self) -> list[SolutionResult]:
        """In the order of the submissions."""
        context = self._context
        try:
            with contextlib.closing(Builds(context, keep_going=True)) as builds:
                self._remember(judge_all(context, [], arrivals=self._as_built(builds)))
            runs = [
                (run, self._tests_of(run)) for run in sorted(self._runs, key=self._runs.__getitem__)
            ]
            self._remember(finish_all(context, runs))
        finally:
            for run in list(self._unsaved):
                self._save(run)
        return [run.result(tests) for run, tests in runs]

    def _as_built(self, builds: Builds) -> Iterator[list[SolutionRun]]:
        """Builds take only the workers that tests leave free."""
        waiting: dict[BuildRequest, list[int]] = {}
        for index, submission in enumerate(self._submissions):
            waiting.setdefault(submission.request, []).append(index)
        builds.add(waiting)
        while waiting:
            finished = builds.collect()
            ready = [request for request in waiting if request in finished]
            if not ready:
                builds.start_on_free_workers()
            if not self._runs:
                self._context.progress("Building", len(finished), len(self._submissions))
            yield [self._begin(at, finished[one]) for one in ready for at in waiting.pop(one)]

    def _begin(self, index: int, code: BuildResult) -> SolutionRun:
        submission = self._submissions[index]
        person, (problem, built, _, order, privacy, memory), solution, _ = submission
        code = require_grader(problem, solution, code)
        if isinstance(code, Executable):
            code = privacy.applied(person, code)
        if built.hidden:
            built = built._replace(hidden=privacy.hidden_from(solution.source.path))
        run = SolutionRun(
            self._context,
            built,
            solution,
            code,
            every_test=bool(built.objective),
            screens=False,
            evidence=_EVIDENCE,
            problem=problem,
        )
        self._runs[run] = index
        tests = submission.with_own_files(order)
        if run.executable and not self._rejudge:
            for test, result in memory.recall(run.executable, tests):
                run.add(test, result)
                self.tests_reused += 1
        run.queue(tests)
        return run

    def _tests_of(self, run: SolutionRun) -> Sequence[Test]:
        submission = self._submissions[self._runs[run]]
        return submission.with_own_files(submission.to.tests)

    def _remember(self, judged: Iterator[tuple[SolutionRun, Test]]) -> None:
        for run, test in judged:
            self.tests_run += 1
            self._unsaved.add(run)
            if test.name == self._submissions[self._runs[run]].to.quickest_first[-1].name:
                self._save(run)

    def _save(self, run: SolutionRun) -> None:
        assert run.executable
        self._unsaved.discard(run)
        tests = (test for test in self._tests_of(run) if test.name in run.results)
        memory = self._submissions[self._runs[run]].to.memory
        memory.keep(run.executable, [(test, run.results[test.name]) for test in tests])
