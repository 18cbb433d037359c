import pytest

from judge.report import problem_card
from judge.workflows.problem.options import Options
from judge.workflows.problem.target import resolve


@pytest.mark.parametrize("name", ["mastermind", "astral", "sixdraft"])
def test_a_bundled_problem_has_a_statement_that_fits_the_screen(context, name):
    problem = resolve(context, [name], Options()).problem
    text = "\n".join(problem_card.lines(problem, 60))
    assert problem.url in text and "sample-1" in text
    assert problem.summary and " ".join(problem.summary.split()) in " ".join(text.split())
    assert max(len(line) for line in text.splitlines() if "\x1b" not in line) < 60


def test_every_part_is_shown_as_text(desk):
    desk.write(
        "problems.yaml",
        r"""
        problems:
          p:
            title: "T\e[2J"
            summary: "S\e[2J"
            input: n
            constraints: 1 <= n <= 9
            checker: {float: 1e-6}
            subtasks: {"s\e[2J": {points: 30, constraints: n <= 3}}
            samples: [{input: "7", output: "\e[2J"}]
        """,
    )
    out = desk.judge("show", "p").out
    assert out.count("\\x1b[2J") == 4 and "\x1b" not in out
    assert all(
        part in out for part in ("2 s, 256 MiB", "float 1e-6", "1 <= n <= 9", "30 points  n <= 3")
    )
