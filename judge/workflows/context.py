"""The resources of one command: cache, scratch space and workers."""

import contextlib
from collections.abc import Iterator

from judge.engine.workers.executor import Executor
from judge.engine.workers.pool import Pool
from judge.engine.workers.worker import Machine
from judge.model.errors import ConfigError
from judge.model.outcome import Doubt, DoubtKind, Retyping
from judge.process import scratch
from judge.process.cores import usable_cores
from judge.programs import headers
from judge.programs.recipe import Recipe
from judge.workflows.events import Heartbeat, Listener, Note, Progress


class Context:
    def __init__(self, machine: Machine, jobs: int | None, listener: Listener) -> None:
        self.machine, self.cache, self.listener = machine, machine.cache, listener
        self.notes: list[Note] = []
        self.doubts: list[Doubt] = []  # that are not about one failure
        self.retyping = Retyping()
        # The pool does what must happen on this machine, such as filling its cache.
        self.pool = Pool(jobs or usable_cores(), self._heartbeat, machine)
        self.executor: Executor = self.pool  # judges solutions
        self.verbose = False
        self.wanted_headers: list[Recipe] = []  # builds that a precompiled header may speed up
        self._told: set[str] = set()
        if machine.cache_warning:
            self.warn(machine.cache_warning)

    def _heartbeat(self) -> None:
        if self.pool.unfiltered:
            self.warn_once_ever(
                "unfiltered",
                "this system refused the seccomp filter, so one run can leave marks for the next, "
                "and C's tmpfile() fails; see 'judge doctor'",
            )
        self.listener(Heartbeat())

    def precompile_headers(self) -> None:
        """For when the work is done, as it would slow that."""
        headers.precompile(self.wanted_headers, self.cache)
        self.wanted_headers.clear()

    def progress(
        self, label: str, done: float = 0, total: float | None = None, detail: str = ""
    ) -> None:
        self.listener(Progress(label, done, total, detail))

    def note(self, text: str, warning: bool = False) -> None:
        """Each is said once."""
        if (note := Note(text, warning)) not in self.notes:
            self.notes.append(note)
            self.listener(note)

    def detail(self, text: str) -> None:
        """A note for those who asked for more."""
        if self.verbose:
            self.note(text)

    def warn(self, text: str) -> None:
        self.note(text, warning=True)

    def doubt(self, kind: DoubtKind, message: str, remedy: str) -> None:
        """Something has been seen with which the command cannot pass."""
        self.doubts.append(Doubt(kind, message, remedy))

    def warn_once_ever(self, key: str, text: str) -> None:
        """For what the user cannot change about this system."""
        if key not in self._told and not self.cache.recall(key):
            self.warn(text)
            self.cache.remember(key, {"said": True})
        self._told.add(key)


@contextlib.contextmanager
def _on_cluster(context: Context, address: str, jobs: int | None) -> Iterator[None]:
    context.progress("Connecting", detail=address)
    try:
        from judge.engine.workers.cluster.executor import Cluster
    except ModuleNotFoundError as error:
        raise ConfigError(
            f"--cluster needs Dask ({error}); in the judge's clone, run: pip install '.[cluster]'"
        ) from None
    with contextlib.closing(Cluster(address, jobs, context.pool, context.note)) as context.executor:
        yield


@contextlib.contextmanager
def open_context(
    jobs: int | None = None, listener: Listener = lambda _: None, cluster: str | None = None
) -> Iterator[Context]:
    machine = Machine()
    try:
        context = Context(machine, jobs, listener)
        remote = (
            contextlib.nullcontext() if cluster is None else _on_cluster(context, cluster, jobs)
        )
        with remote, contextlib.closing(context.pool):
            yield context
        context.precompile_headers()
        machine.prune_cache()
    finally:
        scratch.remove(machine.root)
