"""What running programs and judging solutions gives."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NamedTuple

from judge.model.outcome import INTERRUPTED, Conclusion, Doubt
from judge.model.problem import Limits, Objective, Subtask
from judge.model.verdict import Verdict

Stop = Literal["time", "memory", "output", "idle", "deadlock", "processes", "unneeded"]


class Usage(NamedTuple):
    """How one run of one program ended."""

    cpu: float = 0.0
    wall: float = 0.0
    memory: int = 0
    status: int = 0  # the exit code, or minus the signal or Windows's exception
    stopped: Stop | None = None  # why the judge ended it
    stderr: bytes = b""
    refused: str = ""  # a file that confinement did not let it write


class Execution(NamedTuple):
    usage: Usage
    output: bytes


class Fallback(NamedTuple):
    """A program that has lost a quick way of starting."""

    key: str
    message: str
    differed: bool = False  # so its earlier quick runs cannot be trusted either


class TranscriptLine(NamedTuple):
    """One line of a transcript."""

    run: int
    speaker: Literal["judge", "solution", "note"]
    text: bytes


class Excerpt(NamedTuple):
    """The start of some data, and the size of all of it."""

    head: bytes
    size: int

    @staticmethod
    def of(data: bytes, keep: int = 1 << 14) -> Excerpt:
        return Excerpt(data[:keep], len(data))


class Spot(NamedTuple):
    """A place in a text, with a little of what surrounds it."""

    offset: int
    line: int
    above: tuple[bytes, ...]
    left: bytes
    token: bytes  # empty at the end of a line
    right: bytes
    below: tuple[bytes, ...]
    ends: bool  # no line follows those


class Difference(NamedTuple):
    """Where an output first differs from its answer."""

    output: Spot
    answer: Spot


class FailingCase(NamedTuple):
    """In an input of several test cases."""

    number: int  # from 1
    among: int
    input: Excerpt
    passes_alone: bool = False


class Evidence(NamedTuple):
    """What a person needs to understand a failure."""

    input: Excerpt
    output: Excerpt
    answer: Excerpt | None
    stderr: bytes
    transcript: tuple[TranscriptLine, ...] = ()
    difference: Difference | None = None
    hint: str = ""  # a usual slip, with its remedy
    case: FailingCase | None = None


class Queries(NamedTuple):
    """The most that a solution asked under one limit."""

    used: int
    limit: int

    @staticmethod
    def most(found: Iterable[Queries | None]) -> Queries | None:
        """Those that came nearest to their limit."""
        return max(
            filter(None, found),
            key=lambda one: (one.used / max(one.limit, 1), one.used),
            default=None,
        )

    def __str__(self) -> str:
        return f"{self.used:,} of {self.limit:,} queries"


class TestResult(NamedTuple):
    name: str
    verdict: Verdict
    message: str = ""
    cpu: float = 0.0
    wall: float = 0.0
    memory: int = 0
    share: float = 0.0  # of the test's worth
    points: float | None = None  # when the checker names them outright
    input_size: int = 0
    evidence: Evidence | None = None
    checked: bool = True  # False: only the limits were applied
    stopped: bool = False  # the judge ended it, so it would have used more
    score: float | None = None  # of a valid output, with an objective
    machine: str = ""  # with a cluster, where it ran
    queries: Queries | None = None  # if the interactor limits them
    doubt: Doubt | None = None  # why this failure may not be the solution's fault

    @property
    def passed(self) -> bool:
        return self.verdict == Verdict.AC and self.checked


def first_failure(results: Iterable[TestResult]) -> TestResult | None:
    """A sure one, if there is any."""
    failed = (result for result in results if result.verdict != Verdict.AC)
    return min(failed, key=lambda result: result.doubt is not None, default=None)


class SubtaskResult(NamedTuple):
    name: str
    verdict: Verdict | None  # None: none of its tests ran
    score: float
    points: float | None
    cpu: float
    memory: int
    checked: bool = True  # all its tests were


class SolutionResult(NamedTuple):
    path: str
    verdict: Verdict | None  # None: skipped, for want of its toolchain
    ok: bool
    expected: str = "AC"
    message: str = ""
    tests: tuple[TestResult, ...] = ()
    subtasks: tuple[SubtaskResult, ...] = ()
    score: float | None = None
    skipped_tests: int = 0
    time_limit: float = 0.0  # with its language's factor
    diagnosis: str = ""
    source: Path | None = None
    must_pass: bool = True  # AC is all that is expected of it
    doubt: Doubt | None = None  # why it may be right, though it is not `ok`

    @property
    def passed(self) -> int:
        return sum(test.passed for test in self.tests)

    @property
    def unchecked(self) -> int:
        """How many tests kept within the limits, but had no answer to be checked against."""
        return sum(not test.checked for test in self.tests)

    @property
    def first_failure(self) -> TestResult | None:
        return first_failure(self.tests)


class HeadToHead(NamedTuple):
    """A solution against the first one, on the same tests."""

    wins: int
    ties: int
    losses: int
    difference: float  # between their mean relative scores
    noise: float | None  # how large a difference chance may give; None: too few tests to tell

    @property
    def beyond_noise(self) -> bool:
        return self.noise is not None and abs(self.difference) > self.noise


class Standing(NamedTuple):
    """How one solution scored."""

    total: float | None  # None: leaving out the tests that it failed would improve it
    relatives: dict[str, float]  # by test: from 0 for a failure to 1 for the best known
    mean_relative: float
    new_bests: int  # tests on which it has the best score, and no earlier run had
    worst_tests: tuple[str, ...]
    against_first: HeadToHead | None = None


class Scoreboard(NamedTuple):
    objective: Objective
    best: dict[str, float]  # by test, with this run's scores
    standings: tuple[Standing | None, ...]  # by solution; None if it did not run
    claimed: bool = False  # the scores are the solutions' own word


class RunResult(NamedTuple):
    problem: str
    limits: Limits
    solutions: tuple[SolutionResult, ...]
    test_names: tuple[str, ...] = ()
    subtasks: tuple[Subtask, ...] = ()
    error: str = ""  # why the problem is broken
    unread: tuple[str, ...] = ()  # sentences of its statement
    doubts: tuple[Doubt, ...] = ()  # about the whole run
    scoreboard: Scoreboard | None = None
    interrupted: bool = False  # it holds only the tests that every solution had finished

    @property
    def conclusion(self) -> Conclusion:
        failed = [solution.doubt for solution in self.solutions if not solution.ok]
        return Conclusion.of([*failed, *self.doubts, *([INTERRUPTED] if self.interrupted else [])])

    @property
    def ok(self) -> bool:
        return self.conclusion.ok


# What vouches for an input: a validator or the description; its being a sample or the generator's
# own; or nothing, as it comes from edited draws.
Basis = Literal["validated", "generated", "edited"]


class Original(NamedTuple):
    """The unedited input that fails too."""

    input: bytes
    answer: bytes | None = None
    path: Path | None = None


class Failure(NamedTuple):
    """A counterexample."""

    result: TestResult
    input: bytes = b""
    answer: bytes | None = None
    origin: str = ""  # the seed or file that it came from
    found_size: int = 0  # bytes before shrinking
    path: Path | None = None
    flaky: str = ""
    generated: bool = False  # the search found it: it was not given or saved
    diagnosis: str = ""
    basis: Basis | None = None  # None for CE and JE
    original: Original | None = None
    unusual: tuple[str, ...] = ()  # what an edited input has that the generator's own did not
    test: str = ""  # its name for `judge run --test`, if it has one
    # If an ordinary run does not show it: the checked build does, or a comparison with itself.
    shown_by: Literal["", "checked build", "itself"] = ""

    @property
    def doubt(self) -> Doubt | None:
        return self.result.doubt

    def doubted(self, doubt: Doubt | None) -> Failure:
        return self._replace(result=self.result._replace(doubt=doubt))

    @property
    def output(self) -> bytes:
        return self.result.evidence.output.head if self.result.evidence else b""


class FilterCounts(NamedTuple):
    drawn: int = 0  # fresh random inputs
    passed: int = 0  # of those
    grown: int = 0  # edited inputs that passed
    undecided: int = 0  # inputs that a reference, as the filter, was too slow for
    edits: int = 0  # edited inputs that were tried
    largest_drawn: int = 0  # fresh inputs of the largest size
    largest_passed: int = 0

    def plus(self, other: FilterCounts) -> FilterCounts:
        return FilterCounts(*map(sum, zip(self, other)))


class Held(NamedTuple):
    """A variable that a search held down, as it makes the reference slow."""

    name: str
    most: int


class AnswerSpread(NamedTuple):
    """The reference's answers to the different inputs of a search, a case at a time."""

    total: int = 0
    commonest: tuple[tuple[str, int], ...] = ()
    is_skewed: bool = False  # nearly all those of the random tests were the same few


class StressResult(NamedTuple):
    problem: str
    solution: str
    limits: Limits
    seed: int = 0
    tests_run: int = 0
    distinct: int = 0
    estimated: bool = False  # `distinct` is an estimate
    unchecked: int = 0
    distinct_checked: int = 0
    largest_checked: int = 0
    smallest: int = 0
    largest: int = 0
    cpu: float = 0.0
    memory: int = 0
    seconds: float = 0.0
    failure: Failure | None = None
    interrupted: bool = False
    exhaustive: bool = False  # every valid input was tried
    unreached: tuple[int, ...] | None = None  # the solution's lines, if it was traced
    held: tuple[Held, ...] = ()
    answers: AnswerSpread = AnswerSpread()
    queries: Queries | None = None  # the most that a test used
    unread: tuple[str, ...] = ()  # as in `RunResult`
    doubts: tuple[Doubt, ...] = ()  # apart from the failure's

    @property
    def conclusion(self) -> Conclusion:
        if self.failure:
            return Conclusion.of([self.failure.doubt, *self.doubts])
        return Conclusion.of([*self.doubts, *([INTERRUPTED] if self.interrupted else [])])

    @property
    def ok(self) -> bool:
        return self.conclusion.ok

    @property
    def error(self) -> str:
        """Why the problem is broken, if it is."""
        result = self.failure.result if self.failure else None
        return result.message if result and result.verdict == Verdict.JE else ""
