"""`judge run` on a scored problem: best scores are kept as they come, and compared."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path

from judge.engine import standings
from judge.engine.built_problem import BuiltProblem, Program
from judge.formats import best_scores
from judge.formats.best_scores import BestScore
from judge.formats.failures import checksum
from judge.model.errors import ConfigError
from judge.model.files import shown
from judge.model.problem import Problem, Test
from judge.model.results import RunResult
from judge.workflows.context import Context
from judge.workflows.judging.solution_run import SolutionRun
from judge.workflows.judging.testset import TestSet


class ScoredRun:
    def __init__(
        self, context: Context, problem: Problem, built: BuiltProblem, runs: list[SolutionRun]
    ) -> None:
        assert problem.objective
        self.context, self.runs, self.objective = context, runs, problem.objective
        scorers = [one for one in (built.interactor, *built.checkers) if isinstance(one, Program)]
        self._answers_count = any(one.takes_answer for one in scorers)
        self._claimed, self._home = built.scores_are_claimed, problem.home
        self._path = best_scores.path_for(problem.home, self.objective, _scorer_key(scorers))
        self._remembered = self._read()  # by key, as they were before this run
        self._stored = dict(self._remembered)
        self._keys: dict[str, str] = {}  # by test

    def judge(self, test_set: TestSet, judge: Callable[[list[Test]], Iterator[Test]]) -> None:
        """`judge` judges every solution on some tests, and yields one at each result."""
        places = {name: place for place, name in enumerate(test_set.planned_names)}
        for stage in test_set.stages():
            # In the plan's order, not by size, so that the tests before a Ctrl-C are a fair sample.
            tests = sorted(stage, key=lambda test: places[test.name])
            # A saved failure is judged, but is too unlike a contest's tests to be compared on.
            self._keys |= {test.name: self._key(test) for test in tests if not test.saved}
            try:
                for test in judge(tests):
                    if all(test.name in run.results for run in self.runs):
                        self._remember([test])
            finally:
                self._remember(tests)
            if any(one.broken for one in self.runs):
                return

    def with_scoreboard(self, result: RunResult) -> RunResult:
        if result.error:
            return result
        unchecked = {t.name for one in result.solutions for t in one.tests if not t.checked}
        compared = self._keys.keys() - (set() if self._claimed else unchecked)
        scores = [
            {test.name: test.score for test in solution.tests if test.name in compared}
            for solution in result.solutions
        ]
        known = self._remembered
        remembered = {name: known[key] for name, key in self._keys.items() if key in known}
        if not known and not self._claimed:
            self._tell_of_another_scorer(set(self._keys.values()))
        board = standings.scoreboard(self.objective, scores, remembered)
        return result._replace(scoreboard=board._replace(claimed=self._claimed))

    def _key(self, test: Test) -> str:
        answer = test.read_answer() if self._answers_count else None
        arguments = (word.encode(errors="replace") for word in test.checker_args)
        return best_scores.key([test.read_input(), answer or b"", *arguments])

    def _read(self) -> dict[str, float]:
        stored = best_scores.read(self._path)
        for lines, trouble in (
            (stored.damaged, "it is damaged; mend or delete it"),
            (stored.later, "it is from a later version; upgrade the judge"),
        ):
            if lines:
                more = f" (and {len(lines) - 1} more)" if len(lines) > 1 else ""
                self.context.warn(
                    f"line {lines[0]}{more} of {shown(self._path)} is left out: {trouble}"
                )
        best: dict[str, float] = {}
        for one in stored.scores:
            if standings.beats(self.objective, one.score, best.get(one.key)):
                best[one.key] = one.score
        return best

    def _remember(self, tests: list[Test]) -> None:
        better = []
        for test in tests:
            if test.name not in self._keys:
                continue
            key, best = self._keys[test.name], None
            for run in self.runs:
                score = run.results[test.name].score if test.name in run.results else None
                to_beat = best.score if best else self._stored.get(key)
                if score is not None and standings.beats(self.objective, score, to_beat):
                    best = BestScore(key, score, test.name, run.solution.name)
            if best and best.key == self._key(test):  # or its file was edited meanwhile
                better.append(best)
        if not better:
            return
        try:
            best_scores.append(self._path, better)
        except ConfigError as error:
            self.context.warn(f"the best scores of this run are not remembered: {error}")
        else:
            self._stored |= {one.key: one.score for one in better}

    def _tell_of_another_scorer(self, keys: set[str]) -> None:
        claims = best_scores.path_for(self._home, self.objective, _scorer_key([]))
        for path in (path for path in best_scores.others(self._path) if path != claims):
            with contextlib.suppress(ConfigError):
                if any(one.key in keys for one in best_scores.read(path).scores):
                    self.context.warn(
                        f"the best scores in {shown(path)} are not used, as another checker or "
                        "interactor gave them; if this one scores the same, append that file to "
                        f"{shown(self._path)}"
                    )
                    return


def _scorer_key(programs: list[Program]) -> str:
    """By their files and not their builds, so that a new compiler or judge changes nothing."""
    parts = []
    for program in programs:
        source = program.source
        paths = {source.path, *source.extras, *map(Path, program.code.dependencies)}
        parts += [*sorted(map(checksum, paths)), *source.args]
    return best_scores.key(part.encode(errors="replace") for part in parts)
