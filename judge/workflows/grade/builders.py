"""Builds solutions in the background, and gives each as soon as it is ready."""

import contextlib
from multiprocessing.connection import wait
from typing import Any

from judge.engine.workers.pool import Pool
from judge.model.errors import MissingToolchain, ProblemError
from judge.programs.executable import BuildRequest
from judge.workflows.context import Context
from judge.workflows.problem.builds import BuildAttempt, BuildResult, Builds, build_job


class Builders(Pool):
    """Its workers time no solution, since a build may leave its worker observed."""

    def __init__(self, context: Context, requests: list[BuildRequest]) -> None:
        super().__init__(context.pool.jobs, context.pool.heartbeat, context.machine)
        self._builds = Builds(context, requests, keep_going=True)
        self._running: dict[Any, tuple[Any, BuildAttempt]] = {}  # by the worker's connection

    @property
    def running(self) -> int:
        return len(self._running)

    @property
    def unfinished(self) -> int:
        return self.running + len(self._builds.missing)

    def start(self, most: int) -> None:
        """Starts builds until `most` are running."""
        while self._builds.missing and self.running < most:
            attempt = self._builds.missing.pop(0)
            member = self._idle.pop() if self._idle else self._start()
            self._running[member.connection] = member, attempt
            with contextlib.suppress(OSError):  # a dead worker shows when it is read from
                member.connection.send((build_job, (attempt.choice, True)))

    def collect(self, seconds: float = 0) -> dict[BuildRequest, BuildResult]:
        """Those finished since the last call. It waits up to `seconds` for a running one."""
        for connection in wait(list(self._running), seconds) if self._running else ():
            member, attempt = self._running.pop(connection)
            (succeeded, value), _ = self._receive(member)
            if isinstance(value, ProblemError):
                value = MissingToolchain("the process that built it died; is memory short?")
            elif not succeeded:
                raise value
            self._builds.add(attempt, value)
        finished, self._builds.finished = self._builds.finished, {}
        return finished
