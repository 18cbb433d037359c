"""A scoreboard in words and as lines of text."""

from collections.abc import Iterator
from typing import NamedTuple

from judge.engine.standings import FEWEST_DIFFERENCES
from judge.model.results import HeadToHead, RunResult, SolutionResult, Standing, TestResult
from judge.model.text import printable
from judge.model.units import show_score
from judge.report.screen import bad, badge, bold, dim, doubtful, good, table

_WORST_IN_A_TERMINAL = 3
CLAIMED = "each score is the solution's own claim; to check the outputs, give --checker"


class Entrant(NamedTuple):
    solution: SolutionResult
    standing: Standing

    @property
    def worst_tests(self) -> list[TestResult]:
        by_name = {test.name: test for test in self.solution.tests}
        return [by_name[name] for name in self.standing.worst_tests]


def entrants(result: RunResult) -> list[Entrant]:
    """The solutions that ran. The others are compared with the first."""
    standings = result.scoreboard.standings if result.scoreboard else ()
    return [
        Entrant(one, standing) for one, standing in zip(result.solutions, standings) if standing
    ]


def percent(share: float) -> str:
    return f"{share:.3%}"


def conclusion(name: str, first: str, match: HeadToHead) -> str:
    if not match.wins and not match.losses:
        return f"{name} ties with {first} on every test"
    difference = f"{match.difference:+.3%}"
    if match.noise is None:
        reason = f"fewer than {FEWEST_DIFFERENCES} tests differ in relative score"
        return f"{name} cannot be told from {first}: {difference}, but {reason}"
    figures = f"{difference} ± {percent(match.noise)}"
    if not match.beyond_noise:
        return f"{name} cannot be told from {first}: {figures}, within noise"
    way = "better" if match.difference > 0 else "worse"
    return f"{name} is {way} than {first}: {figures}, beyond noise"


def lines(result: RunResult) -> Iterator[str]:
    ran, board = entrants(result), result.scoreboard
    if not ran or not board:
        return
    yield ""
    yield from _totals(ran, f"{board.objective}imise")
    if board.claimed:
        yield doubtful(CLAIMED)
    if worst := _worst_tests(ran, board.best):
        yield ""
        yield from worst
    if len(ran) > 1:
        yield ""
    for solution, standing in ran:
        if match := standing.against_first:
            style = doubtful if not match.beyond_noise else good if match.difference > 0 else bad
            yield style(printable(conclusion(solution.path, ran[0].solution.path, match)))


def _totals(ran: list[Entrant], title: str) -> list[str]:
    against = ["wins", "ties", "losses"] if len(ran) > 1 else []
    rows = [list(map(dim, [title, "total", "relative", "new bests", *against]))]
    for solution, standing in ran:
        match = standing.against_first
        counts = (match.wins, match.ties, match.losses) if match else ()
        rows.append(
            [
                printable(solution.path),
                show_score(standing.total),
                bold(percent(standing.mean_relative)),
                f"{standing.new_bests:,}",
                *([f"{number:,}" for number in counts] or [""] * len(against)),
            ]
        )
    return table(rows, right=range(1, len(rows[0])))


def _worst_tests(ran: list[Entrant], best: dict[str, float]) -> list[str]:
    rows = [
        [
            "" if place else printable(one.solution.path),
            printable(test.name),
            badge(test.verdict) if test.score is None else show_score(test.score),
            show_score(best.get(test.name)),
            percent(one.standing.relatives[test.name]),
        ]
        for one in ran
        for place, test in enumerate(one.worst_tests[:_WORST_IN_A_TERMINAL])
    ]
    header = list(map(dim, ["worst of", "test", "score", "best", "relative"]))
    return table([header, *rows], right=(2, 3, 4)) if rows else []
