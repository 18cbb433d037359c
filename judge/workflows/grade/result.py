"""The table of people by problems."""

from typing import Literal, NamedTuple

from judge.model.results import SolutionResult, Standing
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

    @property
    def verdict(self) -> Verdict | None:
        return self.solution.verdict if self.solution else None

    @property
    def checked(self) -> bool:
        return not self.solution or not self.solution.unchecked

    @property
    def label(self) -> str:
        if self.verdict == Verdict.AC and not self.checked:
            return "AC?"
        return self.verdict or self.status

    @property
    def points(self) -> float:
        if self.standing:  # rounded as it is shown, so that the totals add up
            return round(_FULL_POINTS * self.standing.mean_relative, 2)
        if self.solution and self.solution.score is not None:
            return self.solution.score
        return _FULL_POINTS if self.verdict == Verdict.AC and self.checked else 0.0


class PersonRow(NamedTuple):
    person: str
    cells: tuple[Cell, ...]

    @property
    def total(self) -> float:
        return round(sum(cell.points for cell in self.cells), 9)


class GradeResult(NamedTuple):
    folder: str
    problems: tuple[str, ...]
    rows: tuple[PersonRow, ...]
    tests_run: int
    tests_reused: int  # from earlier runs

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
