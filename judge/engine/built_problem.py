"""A problem with its programs built: the plain data that a job needs."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

from judge.model.caps import MIB, TEST_BYTES
from judge.model.errors import ConfigError, suggest
from judge.model.files import shown
from judge.model.outcome import Doubt, Retyping
from judge.model.problem import (
    Caveats,
    Comparison,
    Condition,
    Description,
    Limits,
    Objective,
    Passes,
    Source,
    Subtask,
)
from judge.model.results import Execution
from judge.process.command import Hidden
from judge.programs.executable import Executable
from judge.programs.functions import Function

if TYPE_CHECKING:
    from judge.inputs.layout.layout import InputLayout


class Program(NamedTuple):
    """One of the problem's own programs."""

    role: str
    source: Source
    code: Executable | Function
    recordable: bool = False  # a generator whose random choices can be sized, noted and replayed
    bundled: bool = False  # so it is known to read only the files that its key covers

    def __str__(self) -> str:
        return f"the {self.role} {shown(self.source.path)}"

    @property
    def key(self) -> tuple[object, ...]:
        source = self.source
        return self.code.key, source.args, source.protocol, source.frame, source.calls

    @property
    def of_one_case(self) -> bool:
        code = self.code
        return code.of_one_case if isinstance(code, Function) else bool(code.request.source.driver)

    @property
    def takes_answer(self) -> bool:
        """Of a checker or interactor."""
        if isinstance(self.code, Function):
            return self.code.takes_answer
        return self.source.protocol != "atcoder"


class Runner(Protocol):
    """Starts a problem's own programs: in a worker, or inside an exported package."""

    def run(
        self,
        code: Executable,
        args: Sequence[str],
        input: bytes,
        limits: Limits,
        files: Path | None = None,
    ) -> Execution:
        """What is in the folder `files` is in the program's working folder."""

    def private_folder(self) -> AbstractContextManager[str]: ...


class Uncertainty(NamedTuple):
    """What may make a failure on this problem doubtful. See doubts.py."""

    caveats: Caveats = Caveats()
    comparison_is_assumed: bool = False
    has_decimals: bool = False  # in a sample's answer
    # Some inputs are a person's or their generator's, so the caveats bear only on edited ones.
    has_own_inputs: bool = False
    retyping: Retyping = Retyping()
    reference_doubt: Doubt | None = None  # it differs from a sample
    # For the one saved failure that is being judged.
    saved_as: str = ""
    input_doubt: Doubt | None = None
    wrong_output: str = ""  # the checksum of an output that a person has confirmed to be wrong

    @property
    def conditions(self) -> tuple[Condition, ...]:
        return self.caveats.unread + self.caveats.guesses


class BuiltProblem(NamedTuple):
    runner: Runner
    limits: Limits = Limits()
    program_time: float = 10.0
    checkers: tuple[Program | Comparison, ...] = ()
    interactor: Program | None = None
    objective: Objective | None = None
    passes: Passes = Passes()
    is_batch: bool = True  # as in `Problem`
    validators: tuple[Program, ...] = ()
    filter: Program | None = None  # it may be the reference
    samples: tuple[bytes, ...] = ()  # the small ones, if there is a filter or a caveat
    generator: Program | None = None
    reference: Program | None = None
    case_by_case: bool = False  # the reference is given an input's cases one at a time
    description: Description | None = None
    subtasks: tuple[Subtask, ...] = ()
    input_file: str | None = None
    output_file: str | None = None
    hidden: Hidden | None = None  # None: solutions run unconfined
    screening: bool = False  # its generator and filter get many small inputs: see runner.py
    distrusted: frozenset[str] = frozenset()  # the keys of programs that must start cold
    layout: InputLayout | None = None  # learnt from the generator, where nothing validates
    uncertainty: Uncertainty = Uncertainty()
    sure_only: bool = False  # a search passes over doubtful failures

    @property
    def program_limits(self) -> Limits:
        return Limits(self.program_time, max(4096 * MIB, self.limits.memory), TEST_BYTES)

    @property
    def custom_checker(self) -> Program | None:
        return next((checker for checker in self.checkers if isinstance(checker, Program)), None)

    @property
    def needs_answer(self) -> bool:
        return any(isinstance(c, Comparison) or c.takes_answer for c in self.checkers)

    @property
    def can_check_alone(self) -> bool:
        """Whether there is anything to ask when a test has no answer."""
        return bool(self.interactor or self.custom_checker)

    @property
    def scores_are_claimed(self) -> bool:
        """Whether only the solutions themselves say what they score."""
        return bool(self.objective) and not self.checkers and not self.interactor

    @property
    def can_validate(self) -> bool:
        return bool(self.validators or self.description)

    @property
    def vouches_for_edits(self) -> bool:
        """Whether an edited input that it admits is as good as any other."""
        uncertainty = self.uncertainty
        return self.can_validate and not (uncertainty.has_own_inputs and uncertainty.conditions)

    @property
    def takes_size(self) -> bool:
        """Whether a request's size and choices reach whatever makes the tests."""
        return self.generator is None or self.generator.recordable

    @property
    def is_plain(self) -> bool:
        """Whether a test is one run on the standard streams."""
        return self.is_batch and not self.input_file and not self.output_file

    def distrusting(self, keys: Iterable[str]) -> BuiltProblem:
        return self._replace(distrusted=self.distrusted.union(keys))

    def with_time(self, seconds: float) -> BuiltProblem:
        return self._replace(limits=self.limits._replace(time=seconds))

    def subtask(self, name: str | None) -> Subtask | None:
        for subtask in self.subtasks:
            if subtask.name == name:
                return subtask
        if name is not None:
            known = suggest(name, [subtask.name for subtask in self.subtasks])
            raise ConfigError(f"there is no subtask '{name}'; {known}")
        return None
