"""What starts programs: a keeper, or on Windows the worker itself."""

from collections.abc import Sequence
from typing import Protocol

from judge.model.errors import JudgeError
from judge.model.problem import Limits
from judge.process.command import Command
from judge.process.measures import Ending, Tree
from judge.process.pipes import Waitable


class KeeperLost(JudgeError):
    """The process that starts programs died, so the run tells nothing."""


class Brokering(Waitable, Protocol):
    """For the calls that confinement holds back. See broker.py."""

    refused: str

    def answer(self) -> None: ...


class Starter(Protocol):
    warm: bool  # it starts forks of an interpreter
    unfiltered: bool  # the system refused its seccomp filter

    @property
    def broker(self) -> Brokering | None: ...

    @property
    def control(self) -> Waitable:
        """Ready once the program has ended."""

    def start(
        self, command: Command, args: Sequence[str], folder: str, fds: list[int], limits: Limits
    ) -> Tree: ...

    def report(self) -> Ending | None:
        """Waits for it, and ends the rest of the tree. None: the keeper was lost."""

    def stop(self) -> None: ...

    def close(self) -> None: ...
