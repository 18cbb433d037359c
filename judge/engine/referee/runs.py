"""A solution's runs as processes on this machine, and what they used."""

import contextlib
import os
import shutil
from pathlib import Path

from judge.engine import runner, verdict
from judge.engine.built_problem import BuiltProblem
from judge.engine.referee.referee import Runs
from judge.engine.referee.transcript import Transcript
from judge.engine.runner import RunSpec
from judge.model.problem import Limits, Test
from judge.model.results import Execution, Usage
from judge.process.command import hash_seed
from judge.process.host import Slot
from judge.programs import snapshot
from judge.programs.executable import Executable


class ProcessRuns(Runs):
    def __init__(
        self,
        built: BuiltProblem,
        solution: Executable,
        test: Test,
        limits: Limits | None = None,
        *,
        quick: bool = False,
        finished: Execution | None = None,
        as_jury: bool = False,
    ) -> None:
        """Runs start cold, unless they may be `quick`. A plain problem's one run may have
        `finished` already. The reference runs `as_jury`, with nothing left to chance."""
        super().__init__(built, test)
        self.args = (*solution.request.source.args, *test.args)
        self.solution, self.limits = solution, limits or solution.limits(built.limits)
        self._cold, self._finished = not quick or solution.key in built.distrusted, finished
        self._as_jury = as_jury
        self.usages: list[Usage] = []
        self.transcript: Transcript | None = None
        self.unwritten: str | None = None  # the problem's output file, if the run left none
        self.stray_file: str | None = None  # one that it wrote in place of standard output
        self.may_print = False  # standard output can stand in for that file

    def executable(self) -> Executable:
        """What the next run starts."""
        return self.solution

    def slot(self) -> Slot:
        spec = RunSpec(self.executable(), self.limits, self.built.hidden, cold=self._cold)
        if self.solution.language.family == "python" and not self._as_jury:
            spec = spec._replace(hash_seed=hash_seed(self.test.read_input(), self.count))
        self.count += 1
        return runner.slot(spec, fresh=not self.built.is_batch)

    def add_files(self, slot: Slot) -> None:
        if self.test.files:
            shutil.copytree(self.test.files, slot.folder, dirs_exist_ok=True)

    def ended(self, usage: Usage, piped: bool = False) -> None:
        if usage.stderr:
            usage = usage._replace(stderr=snapshot.with_own_paths(usage.stderr))
        self.usages.append(usage)
        self.stderr = usage.stderr
        out_of_memory = self.solution.language.out_of_memory
        self.fault = self.fault or verdict.fault(usage, self.limits, out_of_memory, piped)

    def on_files(self, input: bytes) -> None:
        """The standard streams, or the files that the problem names."""
        if execution := self._finished:
            self.count += 1
        else:
            execution = self._in_a_folder(input)
        self.output = execution.output
        if self.transcript:
            self.transcript.add(self.count, "judge", input)
            self.transcript.add(self.count, "solution", self.output)
        self.ended(execution.usage)

    def _in_a_folder(self, input: bytes) -> Execution:
        built = self.built
        with self.slot() as slot:
            self.add_files(slot)
            if built.input_file:
                Path(slot.folder, built.input_file).write_bytes(input)
            execution = slot.run(self.args, self.limits, input)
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
