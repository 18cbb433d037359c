"""The table of people by problems."""

from typing import Literal, NamedTuple

from judge.model.outcome import Doubt, Outcome, decide
from judge.model.results import SolutionResult, Standing
from judge.model.text import first_few
from judge.model.verdict import Verdict

_FULL_POINTS = 100.0  # for a problem with no subtasks


class Cell(NamedTuple):
    problem: str
    status: Literal["judged", "missing", "ambiguous", "skipped"]
    files: tuple[str, ...] = ()
    message: str = ""  # why it is not accepted, if that is known
    solution: SolutionResult | None = None  # if it is judged
    standing: Standing | None = None  # on a scored problem, among the class
    best: dict[str, float] | None = None  # with a standing, the class's best score by test
    misgiving: Doubt | None = None  # about the choice of the file, or why none was judged
    points_at_stake: bool = False  # beside a sure failure, its doubts could change its points

    @property
    def verdict(self) -> Verdict | None:
        return self.solution.verdict if self.solution else None

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        """What keeps it from being final. A sure failure settles all but partial points."""
        if self.misgiving:
            return (self.misgiving,)
        if not self.solution or self.verdict == Verdict.JE:
            return ()
        tests = self.solution.tests
        evidence = [test.doubt for test in tests if test.verdict != Verdict.AC]
        if unchecked := [test.name for test in tests if not test.checked]:
            message = f"its output was not checked on {first_few(unchecked)}"
            evidence.append(Doubt("unchecked", message, "add their answers, or a reference"))
        if decide(evidence) == Outcome.FAILED and not self.points_at_stake:
            return ()
        return tuple(dict.fromkeys(filter(None, evidence)))

    @property
    def outcome(self) -> Outcome:
        return decide(self.doubts or ([] if self.verdict == Verdict.AC else [None]))

    @property
    def label(self) -> str:
        if not self.verdict:
            return self.status
        return f"{self.verdict}?" if self.doubts else self.verdict

    @property
    def points(self) -> float | None:
        """None: there is no mark yet."""
        if self.verdict == Verdict.JE or (self.verdict and self.doubts):
            return None
        if self.standing:  # rounded as it is shown, so that the totals add up
            return round(_FULL_POINTS * self.standing.mean_relative, 2)
        if self.solution and self.solution.score is not None:
            return self.solution.score
        return _FULL_POINTS if self.verdict == Verdict.AC else 0.0


class PersonRow(NamedTuple):
    person: str
    cells: tuple[Cell, ...]
    unplaced: tuple[str, ...] = ()  # files that are in no cell
    misgiving: Doubt | None = None  # that one of them belongs in an empty cell

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        """Each says which problem it is about."""
        own = (
            doubt._replace(message=f"{cell.problem}: {doubt.message}")
            for cell in self.cells
            for doubt in cell.doubts
        )
        return (*own, *filter(None, [self.misgiving]))

    @property
    def total(self) -> float | None:
        points = [cell.points for cell in self.cells]
        return None if None in points else round(sum(filter(None, points)), 9)


class GradeResult(NamedTuple):
    folder: str
    problems: tuple[str, ...]
    rows: tuple[PersonRow, ...]
    tests_run: int
    tests_reused: int  # from earlier runs
    ownerless: tuple[str, ...] = ()  # programs that are in nobody's name

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        """Each says whom it is about."""
        own = (
            doubt._replace(message=f"{row.person}: {doubt.message}")
            for row in self.rows
            for doubt in row.doubts
        )
        return (*own, *filter(None, [self.misgiving]))

    @property
    def misgiving(self) -> Doubt | None:
        if not self.ownerless:
            return None
        message = f"in no person's folder: {', '.join(self.ownerless)}"
        return Doubt(
            "incomplete", message, "move each to its owner's folder, or out of the class's"
        )

    @property
    def outcome(self) -> Outcome:
        """A wrong solution is a result of grading, and no failure of it."""
        return decide(self.doubts)

    @property
    def cells(self) -> list[Cell]:
        return [cell for row in self.rows for cell in row.cells]

    @property
    def scored(self) -> list[str]:
        """The problems whose points are relative to the best scores."""
        names = {cell.problem for cell in self.cells if cell.standing}
        return [name for name in self.problems if name in names]

    @property
    def error(self) -> str:
        """Why a problem is broken, if one is."""
        broken = (cell for cell in self.cells if cell.verdict == Verdict.JE)
        return next((f"{cell.problem}: {cell.message}" for cell in broken), "")
