"""A solution's runs as processes on this machine, and what they used."""

import contextlib
import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from judge.checking.decision import Decision
from judge.checking.dialogue import Session
from judge.checking.protocols import Files
from judge.engine import screen, verdict
from judge.engine.built_problem import BuiltProblem, Program
from judge.engine.referee.referee import Runs
from judge.engine.referee.transcript import Transcript
from judge.engine.workers import worker
from judge.model.problem import Limits, Test
from judge.model.results import Execution, Usage
from judge.process.command import Command, Start
from judge.process.host import Slot
from judge.programs import snapshot
from judge.programs.executable import Executable


class LiveRuns(Runs):
    def __init__(
        self, built: BuiltProblem, solution: Executable, test: Test, limits: Limits | None = None
    ) -> None:
        if own := solution.request.source.args:
            test = test._replace(args=(*own, *test.args))
        super().__init__(built, test)
        self.solution, self.limits = solution, limits or solution.limits(built.limits)
        self.usages: list[Usage] = []
        self.transcript: Transcript | None = None
        self.unwritten: str | None = None  # the problem's output file, if the run left none
        self.stray_file: str | None = None  # one that it wrote in place of standard output
        self.may_print = False  # standard output can stand in for that file

    def executable(self) -> Executable:
        """What the next run starts."""
        return self.solution

    def _command(self) -> Command:
        built = self.built
        command = self.executable().command(
            self.limits.memory, built.start > Start.COLD, built.hidden
        )
        return command if built.is_batch else command._replace(fresh=True)

    def slot(self) -> Slot:
        command = self._command()
        self.count += 1
        return worker.host().slot(command, self.limits)

    def add_files(self, slot: Slot) -> None:
        if self.test.files:
            shutil.copytree(self.test.files, slot.folder, dirs_exist_ok=True)

    def ended(self, usage: Usage, piped: bool = False) -> None:
        if usage.stderr:
            usage = usage._replace(stderr=snapshot.with_own_paths(usage.stderr))
        self.usages.append(usage)
        out_of_memory = self.solution.language.out_of_memory
        self.fault = self.fault or verdict.fault(usage, self.limits, out_of_memory, piped)

    def on_files(self, input: bytes) -> None:
        """The standard streams, or the files that the problem names."""
        execution = None
        if self.built.start == Start.RERUN:
            execution = screen.rerun(
                self.solution, self._command(), self.test.args, self.limits, input
            )
        if execution:
            self.count += 1
        else:
            execution = self._in_a_folder(input)
        self.output = execution.output
        if self.transcript:
            self.transcript.add(self.count, "judge", input)
            self.transcript.add(self.count, "solution", self.output)
        self.ended(execution.usage)

    def run_ahead(self, inputs: Sequence[bytes]) -> None:
        """For tests that are like this one but for their inputs."""
        runs = [(self.test.args, input) for input in inputs]
        screen.run_ahead(self.solution, self._command(), self.limits, runs)

    def _in_a_folder(self, input: bytes) -> Execution:
        built = self.built
        with self.slot() as slot:
            self.add_files(slot)
            if built.input_file:
                Path(slot.folder, built.input_file).write_bytes(input)
            execution = slot.run(self.test.args, self.limits, input)
            if built.output_file:
                written = slot.written(built.output_file, execution.usage, self.limits)
                self.unwritten = None if written else built.output_file
                execution = written or (
                    execution if self.may_print else execution._replace(output=b"")
                )
            elif not execution.output and not self.test.files:
                with contextlib.suppress(OSError):
                    left = (name for name in os.listdir(slot.folder) if name != built.input_file)
                    self.stray_file = min(left, default=None)
        return execution

    def with_program(self, interactor: Program, files: Files) -> Decision:
        from judge.engine.referee.interactor_program import converse

        return converse(self, interactor, files)

    def with_function(self) -> contextlib.AbstractContextManager[Session]:
        from judge.engine.referee.interactor_function import launch

        return launch(self)
