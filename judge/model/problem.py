"""A problem, whatever format it was read from."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal, NamedTuple, Union

from judge.model import files
from judge.model.caps import MIB
from judge.model.text import tidy_input, unix_text
from judge.model.verdict import Verdict

Blob = Union[bytes, Path]  # noqa: UP007 (exported validators import this on Python 3.9)
Args = tuple[tuple[str, Any], ...]  # named arguments of a generator or validator
PROTOCOLS = ("testlib", "icpc", "boj", "atcoder", "cms")
Objective = Literal["max", "min"]
OBJECTIVES = ("max", "min")


class Limits(NamedTuple):
    time: float = 2.0  # seconds of CPU
    memory: int = 256 * MIB
    output: int = 64 * MIB

    @property
    def kill_time(self) -> float:
        """Later than the limit, so that a near miss reports its real time."""
        return self.time * 1.3 + 0.05

    @property
    def wall_time(self) -> float:
        """Time spent running or asleep; waiting for a core does not count."""
        return max(2 * self.time, self.time + 1)


class Language(NamedTuple):
    """How to build and run a source file. docs/problems-yaml.md lists the public placeholders."""

    name: str
    title: str
    extensions: tuple[str, ...]
    run: tuple[str, ...]
    compile: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    time_factor: float = 1.0
    family: str = ""  # the built-in rules that apply: c, python, java, rust, ...
    home: str = ""  # the workspace that changed it: the compiler runs there
    out_of_memory: str = ""  # the runtime's last words when an allocation is refused

    @property
    def tools(self) -> list[str]:
        """The compiler and the runtime that it needs."""
        return [words[0] for words in (self.compile, self.run) if words and "{" not in words[0]]

    @property
    def takes_compiler_flags(self) -> bool:
        return "{flags}" in self.compile or self.family in ("c", "rust")


class Source(NamedTuple):
    """A program as it was declared: a file, or a folder of files."""

    path: Path
    language: str | None = None
    protocol: Literal["testlib", "icpc", "boj", "atcoder", "cms"] = "testlib"
    args: tuple[str, ...] = ()
    points: Literal["auto", "fraction", "percent", "absolute"] = "auto"
    extras: tuple[Path, ...] = ()  # files built together with it; they win name clashes
    entry: str | None = None
    staged_as: str = ""  # its file's name among the extras, if that is not its own
    constants: tuple[tuple[str, str], ...] = ()  # {{name}} and its replacement
    standalone: bool = False  # always run as a program, even if it defines `check` or the like
    skippable: bool = False  # an unknown language counts as a missing toolchain, not a mistake
    grouped: bool = False  # a testlib checker that takes each test's --testset and --group
    flags: tuple[str, ...] = ()  # more for its compiler, after all the others
    driver: str = ""  # Python that is added to its end, to call its function on each case
    mutants: bytes = b""  # is built in place of the file's text; see programs/mutation/schema.py
    standard: str = ""  # of C++, such as c++17
    prefers: str | None = None  # a language to use instead, if that is installed and can build it
    alone: bool = False  # as on an online judge: without the user's search paths and macros
    folder: Path | None = None  # where a generator or validator runs, if not in a scratch folder
    frame: tuple[bytes, bytes] = (b"", b"")  # what goes before and after a generator's output
    # A validator is run once for each that applies: a subtask, or "" for all, and the arguments.
    calls: tuple[tuple[str, tuple[str, ...]], ...] = ()
    # Of a CMS manager: how many copies of the solution it talks to at once, and whether they get
    # the names of their pipes as arguments, in place of the standard streams.
    processes: int = 1
    names_pipes: bool = False

    @property
    def places_seed(self) -> bool:
        return any("{seed}" in word for word in self.args)


class Comparison(NamedTuple):
    name: str = "tokens"
    args: tuple[str, ...] = ()


class Passage(NamedTuple):
    """Text from a file, with what an error needs to point at one of its lines."""

    text: str
    origin: str
    first_line: int = 1


class Description(NamedTuple):
    """A statement's input format and constraints, in the input language."""

    input: Passage
    constraints: tuple[Passage, ...] = ()


class Condition(NamedTuple):
    """Something that a valid input may have to meet, and that the description does not keep."""

    text: str
    names: tuple[str, ...] = ()  # the only variables that it can be about; empty if any
    keeps: str = ""  # constraints under which it is met however it is read, if there are any


AGREEMENTS = (
    "case",  # of letters
    "end",  # none is another one cut short
    "integers",  # there is nothing else, but for a yes and the words for no answer
    "size",  # the number of tokens
    "length",  # the number of characters
    "tokens",  # which there are, in any order
    "count",  # the first number is that of the lines or the tokens after it
)


class Caveats(NamedTuple):
    """What a statement says that the judge does not act on."""

    unread: tuple[Condition, ...] = ()  # its sentences
    several_answers: str = ""  # the sentence that asks for a checker
    guesses: tuple[Condition, ...] = ()  # the reader's assumptions that may admit invalid inputs
    # What all right answers to a case agree on, if there are several.
    no_answer: tuple[str, ...] = ()  # the words, such as -1, that say that there is none
    optimum_first: bool = False  # its first number
    agree_on: tuple[str, ...] = ()  # of `AGREEMENTS`
    least_output: int | None = None  # the bounds on each of its integers
    most_output: int | None = None

    @property
    def sentences(self) -> tuple[str, ...]:
        return tuple(condition.text for condition in self.unread)


class Test(NamedTuple):
    name: str
    input: Blob
    answer: Blob | None = None
    subtasks: tuple[str, ...] = ()
    verbatim: bool = False  # False: a person saved it, so it is tidied when read
    trusted: bool = False  # the reference wrote the answer, so the checker must accept it
    sample: bool = False
    saved: bool = False  # a saved failure
    made_up: bool = False  # by the judge, so it is only as valid as the description is complete
    vetted: bool = False  # its authors validated it, so only `verify` does so again
    answer_is_output: bool = True  # False: the answer may hold anything that the checker needs
    note: str = ""  # what it is for, such as the wrong solutions that it kills
    position: int = 0  # in a package, where stored and generated tests alternate
    link: str = ""  # tests with the same one differ only in name and group, so one run serves all
    points: float | None = None
    args: tuple[str, ...] = ()
    checker_args: tuple[str, ...] = ()
    validator_args: tuple[tuple[str, tuple[str, ...]], ...] = ()  # by validator; "" means all
    files: Path | None = None  # a folder to copy into the solution's and validators' scratch folder
    passed_over: Path | None = None  # another file that could have been taken for the answer
    # Whether an ICPC validator may write a score for it. "bounded": up to `points`.
    scores: Literal["any", "ignored", "never", "bounded", "always"] = "any"

    def within(self, subtasks: Iterable[str]) -> Test:
        return self._replace(subtasks=tuple(dict.fromkeys((*self.subtasks, *subtasks))))

    def read_input(self) -> bytes:
        data = files.read(self.input) if isinstance(self.input, Path) else self.input
        return data if self.verbatim else tidy_input(data)

    def read_answer(self) -> bytes | None:
        data = files.read(self.answer) if isinstance(self.answer, Path) else self.answer
        return data if self.verbatim or data is None else unix_text(data)


class Subtask(NamedTuple):
    name: str
    points: float | None = None  # None: whatever its parts earn
    scoring: Literal["min", "sum", "avg", "max"] = "min"
    args: Args = ()
    constraints: Passage | None = None
    patterns: tuple[str, ...] = ()  # names of stored tests
    requires: tuple[str, ...] = ()
    parent: str | None = None
    stops: bool = False  # parts after the first failing one earn nothing
    lenient: bool = False  # passes when any part does
    reject_points: float = 0.0
    always_passes: bool = False
    closed: bool = False  # it holds the tests that name it, even none, and no others
    lowest_wins: bool = False  # so a score of 0 is no failure
    title: str = ""  # in a table's heading, if shorter than its name


class Batch(NamedTuple):
    """One entry of the plan of generated tests."""

    name: str
    repeat: int = 1
    args: Args = ()
    subtask: str | None = None
    generator: Source | None = None
    edges: bool = False  # with the description's edge cases too
    default: bool = False  # it stands for the batches that the problem would have with no plan
    command: tuple[str, ...] | None = None  # the exact arguments, in place of a seed
    takes: str | None = None  # the file that the generator writes, in place of standard output
    like: Test | None = None  # the test that it makes, but for the data


DEFAULT_BATCH = Batch("default", 20, default=True)


class Expectation(NamedTuple):
    """What a listed solution should get. Empty fields ask for nothing."""

    verdicts: frozenset[Verdict] = frozenset()  # its verdict, or each scoped subtask's, is one
    permitted: frozenset[Verdict] = frozenset()  # every test's is
    required: frozenset[Verdict] = frozenset()  # some test's is
    score: tuple[float, float] | None = None
    message: str = ""
    scope: str = ""  # a regular expression for the names of the tests or subtask concerned
    short_of: float | None = None  # it earns something, but not this best score
    forgiving: bool = False  # any test may fail, as long as the subtask at the top passes

    @property
    def only_accepted(self) -> bool:
        return not self.scope and {Verdict.AC} in (self.verdicts, self.permitted)


ACCEPTED = (Expectation(verdicts=frozenset({Verdict.AC})),)


class Solution(NamedTuple):
    source: Source
    rules: tuple[Expectation, ...] = ACCEPTED
    label: str = ""  # its name in reports, when that is not its path
    origin: str = ""  # the file and line that list it
    sets_time_limit: bool = False
    timed_scopes: tuple[str, ...] = ()  # the tests on which it does so, if not all; see `scope`

    @property
    def name(self) -> str:
        return self.label or files.shown(self.source.path)


class Inference(NamedTuple):
    """How to derive a missing time limit from the slowest accepted run."""

    factor: float
    resolution: float = 1.0


class Passes(NamedTuple):
    """How an external checker or interactor chains runs of the solution."""

    most: int = 1
    interactive: tuple[int, ...] | None = None  # which runs use the interactor, if not all
    fixed: bool = False  # False: an ICPC interactor may ask for more passes than were stated


class Problem(NamedTuple):
    name: str
    home: Path  # where failures/ goes
    title: str = ""
    limits: Limits = Limits()
    tests: tuple[Test, ...] = ()
    description: Description | None = None
    generator: Source | None = None
    plan: tuple[Batch, ...] | None = None  # None: the default plan
    batch_size: int | None = None  # in place of the `repeat` of each batch of the plan
    validators: tuple[Source, ...] = ()
    filter: Source | Literal["reference"] | None = None  # inputs that it rejects are dropped
    checkers: tuple[Source | Comparison, ...] = ()  # all must accept; none: tokens
    interactor: Source | None = None
    objective: Objective | None = None  # with one, every valid output has a score
    passes: Passes = Passes()
    reference: Source | None = None
    solutions: tuple[Solution, ...] = ()
    subtasks: tuple[Subtask, ...] = ()
    input_file: str | None = None
    output_file: str | None = None
    program_time: float = 10.0  # for each run of the problem's own programs
    languages: tuple[Language, ...] = ()
    include: tuple[Path, ...] = ()
    solution_extras: tuple[tuple[str, tuple[Path, ...]], ...] = ()  # by language; "" means others
    has_grader: bool = False  # those extras hold the main program, and other languages are refused
    grader_imports: str = ""  # what a Python grader may call the solution, if not this `name`
    macros: tuple[str, ...] = ()  # defined for solutions in C and C++
    preferred: tuple[tuple[str, str], ...] = ()  # by language, what solutions in it `prefer`
    constants: tuple[tuple[str, str], ...] = ()  # for those extras; see `Source`
    private: tuple[Path, ...] = ()  # what solutions may not read, besides the tests
    failures_path: tuple[str, ...] = ()  # its folder under failures/, if that is not its name
    inference: Inference | None = None
    notes: tuple[str, ...] = ()  # what the reader saw and does not support
    url: str = ""
    contest: str = ""
    summary: str = ""
    author: str = ""
    statement: Path | None = None  # for `export`; a file, or a package's folder of them
    # An interactive statement's samples, which are not tests. Even with none it is interactive.
    dialogues: tuple[Test, ...] | None = None
    stated_caveats: Caveats = Caveats()
    has_statement: bool = False  # one was read for this command
    is_assumed: bool = False  # the description has bounds that only that statement's samples gave
    obstacle: str = ""  # why that is not enough to make tests
    assumed_limits: tuple[Literal["time", "memory"], ...] = ()  # its statement does not give them

    @property
    def caveats(self) -> Caveats:
        """Those that the problem's own programs have not settled."""
        checked = self.interactor or any(isinstance(one, Source) for one in self.checkers)
        stated = self.stated_caveats
        if self.filter or self.validators:
            stated = stated._replace(unread=(), guesses=())
        return stated._replace(several_answers="") if checked else stated

    @property
    def test_files(self) -> list[Path]:
        blobs = (blob for test in self.tests for blob in (test.input, test.answer))
        return [blob for blob in blobs if isinstance(blob, Path)]

    @property
    def jury_programs(self) -> list[Source]:
        programs = (self.generator, self.interactor, self.filter, *self.checkers, *self.validators)
        return [program for program in programs if isinstance(program, Source)]

    @property
    def is_interactive(self) -> bool:
        return self.interactor is not None or self.dialogues is not None

    @property
    def has_manager(self) -> bool:
        return self.interactor is not None and self.interactor.protocol == "cms"

    @property
    def is_batch(self) -> bool:
        """Whether a test is one run on files, with one output to check."""
        return self.interactor is None and self.passes.most == 1
