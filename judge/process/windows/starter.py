"""Starts each program in a job of its own."""

import _winapi
import subprocess
import sys
import time
from collections.abc import Sequence

from judge.model.errors import ConfigError
from judge.model.problem import Limits
from judge.process.command import Command, Setup, as_mapping
from judge.process.measures import Ending, Tree
from judge.process.windows import api, jobs, pipes

assert sys.platform == "win32"

# Suspended, so that it starts nothing outside the job. In a new group, it does not hear Ctrl-C.
_CREATION = 0x4 | subprocess.CREATE_NEW_PROCESS_GROUP
_NO_DIALOGS = 0x8003  # for a crash or a missing DLL; programs inherit it


class JobStarter:
    broker = None
    warm = unfiltered = False

    def __init__(self) -> None:
        api.SetErrorMode(_NO_DIALOGS)
        self._job: jobs.Job | None = None

    def start(
        self, command: Command, args: Sequence[str], folder: str, fds: list[int], limits: Limits
    ) -> Tree:
        self.close()
        job = self._job = jobs.Job(limits)
        try:
            self._process = subprocess.Popen(
                command.cold_argv(args),
                stdin=fds[0],
                stdout=fds[1],
                stderr=fds[2],
                cwd=folder,
                env=as_mapping(command.env),
                creationflags=_CREATION,
            )
        except OSError as error:
            reason = str(error.strerror).replace("%1", "it")
            raise ConfigError(f"cannot start {command.argv[0]}: {reason}") from None
        try:
            self.control = pipes.Signal(job.add(self._process.pid))
        except BaseException:
            self._process.kill()
            raise
        self._began = time.perf_counter()
        api.NtResumeProcess(self.control.fileno())
        return job

    def report(self) -> Ending:
        job = self._job
        assert job
        _winapi.WaitForSingleObject(self.control.fileno(), _winapi.INFINITE)
        wall = time.perf_counter() - self._began
        job.end()
        job.measure([])
        return Ending(self._process.wait(), job.cpu, wall, job.peak)

    def stop(self) -> None:
        if self._job:
            self._job.kill()

    def close(self) -> None:
        job, self._job = self._job, None
        if job:
            job.end()
            job.close()


def new_starter(setup: Setup, command: Command, limits: Limits) -> JobStarter:
    return JobStarter()
