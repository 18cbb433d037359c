"""What workflows need from whatever runs their jobs. A job is a function and plain data."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Collection, Generator, Iterable
from typing import Any, Generic, TypeVar

from judge.programs.executable import Executable

Result = TypeVar("Result")
Job = Callable[..., Any]


class Task(Generic[Result]):
    """A job that has been submitted."""

    _value: Result

    def __init__(self, job: Callable[..., Result], args: tuple[Any, ...]) -> None:
        self.job, self.args = job, args
        self.done = False
        self._error: BaseException | None = None

    def succeed(self, value: Result) -> None:
        self.done, self._value = True, value

    def fail(self, error: BaseException) -> None:
        self.done, self._error = True, error

    def result(self) -> Result:
        """Once it is done. It raises what the job raised."""
        if self._error:
            raise self._error
        return self._value


class Executor(ABC):
    place = ""  # a cluster's address

    def __init__(self, jobs: int, heartbeat: Callable[[], None]) -> None:
        """It runs `jobs` at a time, and calls `heartbeat` while it waits for them."""
        self.jobs, self.heartbeat = jobs, heartbeat

    @abstractmethod
    def submit(self, job: Callable[..., Result], *args: Any) -> Task[Result]: ...

    @abstractmethod
    def has_room(self, job: Job) -> bool:
        """Whether one more is needed to keep the workers busy."""

    @abstractmethod
    def wait(self) -> None:
        """Until some task is done, or for a moment."""

    @abstractmethod
    def abandon(self, tasks: Iterable[Task[Any]]) -> None:
        """Stops those that are not done."""

    def most_ahead(self, job: Job) -> int:
        """How many tasks may be begun beyond one whose result is due."""
        return 256 + self.jobs

    def next_done(self, tasks: Collection[Task[Result]]) -> Task[Result]:
        while (done := next((task for task in tasks if task.done), None)) is None:
            self.wait()
        return done

    def call(self, job: Callable[..., Result], *args: Any) -> Result:
        task = self.submit(job, *args)
        try:
            return self.next_done([task]).result()
        finally:
            self.abandon([task])

    def map(
        self, job: Callable[..., Result], arguments: Iterable[tuple[Any, ...]]
    ) -> Generator[Result, None, None]:
        """Results in order. Arguments are taken only as workers come free, and closing the
        generator abandons the jobs that are still running."""
        source, tasks = iter(arguments), deque[Task[Result]]()
        exhausted = False
        try:
            while True:
                while tasks and tasks[0].done:
                    yield tasks.popleft().result()
                while not exhausted and self.has_room(job) and len(tasks) < self.most_ahead(job):
                    if (args := next(source, None)) is None:
                        exhausted = True
                    else:
                        tasks.append(self.submit(job, *args))
                if exhausted and not tasks:
                    return
                if not (tasks and tasks[0].done):
                    self.wait()
        finally:
            self.abandon(tasks)

    def keep(self, code: Executable) -> None:  # noqa: B027
        """Called when it has been built, for an executor that will need its files as they are."""
