"""One run of a solution, joined by pipes to an interactor program."""

import contextlib
import functools
import sys

from judge.checking.decision import Decision
from judge.checking.protocols import Files
from judge.engine import runner, verdict
from judge.engine.built_problem import Program
from judge.engine.referee import atcoder_tester
from judge.engine.referee.channels import BarePipe, Channel, RelayedPipe
from judge.engine.referee.checker import decide
from judge.engine.referee.runs import ProcessRuns
from judge.engine.referee.transcript import Speaker
from judge.engine.runner import RunSpec
from judge.model.results import Execution
from judge.process.child import Child
from judge.process.supervisor import TICK, Supervisor
from judge.programs.executable import Executable

_UNSURE_WAIT = 0.05  # where it cannot be seen that the interactor is reading


def converse(runs: ProcessRuns, program: Program, files: Files) -> Decision:
    assert isinstance(program.code, Executable)
    built, test = runs.built, runs.test
    # An interactor works for every query, so it may need some multiple of the solution's time.
    limits = built.program_limits._replace(time=built.program_time + 4 * runs.limits.time)
    if program.source.protocol == "atcoder":
        code, args = atcoder_tester.wrapped(program, files, limits.memory)
    else:
        code, args = program.code, files.arguments(program.source, test.checker_args)
    with contextlib.ExitStack() as stack:
        solution_slot = stack.enter_context(runs.slot())
        interactor_slot = stack.enter_context(runner.slot(RunSpec(code, limits)))
        queries = stack.enter_context(contextlib.closing(_channel(runs, "solution")))
        replies = stack.enter_context(contextlib.closing(_channel(runs, "judge")))
        runs.add_files(solution_slot)
        interactor = interactor_slot.start(args, limits, queries.reader, replies.writer)
        solution = solution_slot.start(runs.args, runs.limits, replies.reader, queries.writer)
        talk = _Conversation(solution, interactor, queries, replies, built.program_time)
        talk.while_both_run()
        runs.saw_end = talk.until_interactor_ends()
        assert interactor.usage
        decision = decide(built, program, Execution(interactor.usage, b""), files, test)
        if verdict.is_final(decision, runs.saw_end):
            solution.stop("unneeded")
        talk.until_solution_ends()
    assert solution.usage
    runs.ended(solution.usage, piped=True)
    return decision


def _channel(runs: ProcessRuns, speaker: Speaker) -> Channel:
    if runs.transcript:
        return RelayedPipe(functools.partial(runs.transcript.add, runs.count, speaker))
    return RelayedPipe(lambda _: None) if sys.platform == "win32" else BarePipe()


class _Conversation:
    def __init__(
        self,
        solution: Child,
        interactor: Child,
        queries: Channel,
        replies: Channel,
        patience: float,
    ):
        """`patience` is how long the interactor may sleep."""
        self.solution, self.interactor = solution, interactor
        self.queries, self.replies = queries, replies
        self.patience, self.asleep = patience, 0.0
        self.supervisor = Supervisor(solution, interactor)

    def step(self, tick: float = TICK) -> float:
        reads, writes = self.queries.waitables()
        more_reads, more_writes = self.replies.waitables()
        ready = self.supervisor.wait(reads + more_reads, writes + more_writes, tick)
        self.queries.pump(ready)
        self.replies.pump(ready)
        if self.queries.carried > self.solution.limits.output:
            self.solution.stop("output")
        return self.supervisor.elapsed

    def while_both_run(self) -> None:
        traffic = (0, 0, 0)
        while not self.interactor.usage and not self.solution.usage:
            if not (elapsed := self.step()):
                continue
            activity = self.interactor.look()
            relayed = self.queries.carried + self.replies.carried
            before, traffic = traffic, (*self.interactor.tree.traffic(), relayed)
            self.supervisor.enforce(activity, talked=traffic != before)
            if self.supervisor.blocked:
                self.replies.release()
            if not activity.running and not activity.waits_for_partner:
                self.charge_interactor(elapsed)
            # What a pipe holds of standard error may not have been counted yet.
            written = self.solution.tree.traffic()[1] - self.solution.stderr_size - (1 << 20)
            if min(written, traffic[0]) > self.solution.limits.output:
                self.solution.stop("output")

    def until_interactor_ends(self) -> bool:
        """Whether it was shown the end of the solution's output."""
        if self.solution.usage:
            self.replies.reader_ended()
        saw_end, polling, waited = False, 0.0, 0.0
        while not self.interactor.usage:
            if not (elapsed := self.step(TICK if saw_end else 0.001)):
                continue
            # In this order: asleep on a pipe that was already empty means waiting for more.
            drained = not saw_end and self.queries.empty()
            activity = self.interactor.look()
            polling = polling + elapsed if drained and activity.polling else 0.0
            waited += elapsed
            reading = activity.piped and self.replies.empty()
            # One that keeps trying a non-blocking read is never seen to wait.
            overdue = waited > self.patience / 2
            if drained and (reading or polling > _UNSURE_WAIT or overdue):
                saw_end = True
                self.queries.writer_ended()
            elif not activity.running:
                self.charge_interactor(elapsed)
        return saw_end

    def charge_interactor(self, elapsed: float) -> None:
        self.asleep += elapsed
        if self.asleep > self.patience:
            self.interactor.stop("idle")

    def until_solution_ends(self) -> None:
        self.replies.writer_ended()
        self.queries.reader_ended()
        while not self.solution.usage:
            if self.step():
                self.supervisor.enforce()
