"""Compares a class's solutions to a scored problem. Nothing here has an effect."""

from collections.abc import Sequence

from judge.engine import standings
from judge.model.problem import Objective, Test
from judge.model.verdict import Verdict
from judge.workflows.grade.result import Cell


def with_standings(
    objective: Objective, tests: Sequence[Test], cells: Sequence[Cell]
) -> list[Cell]:
    """Against the best among these cells, and not the remembered best scores: marks must not
    depend on a file that has been withdrawn, or on what else the teacher has run."""
    # As in `run`, a saved failure is judged but not compared on.
    compared = {test.name for test in tests if not test.saved}

    def scores(cell: Cell) -> standings.Scores | None:
        if not cell.solution or cell.verdict == Verdict.JE:
            return None
        return {test.name: test.score for test in cell.solution.tests if test.name in compared}

    board = standings.scoreboard(objective, list(map(scores, cells)), remembered={})
    return [
        cell._replace(standing=standing._replace(against_first=None), best=board.best)
        if standing
        else cell
        for cell, standing in zip(cells, board.standings)
    ]
