"""Starts a problem's own programs in a worker."""

import shutil
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from judge.engine.workers import worker
from judge.model.problem import Limits
from judge.model.results import Execution
from judge.process.host import Slot
from judge.programs.executable import Executable


def trusted_slot(code: Executable, limits: Limits, hook: str = "") -> Slot:
    """Unconfined, and warm where that can be. See process/script.py for `hook`."""
    return worker.host().slot(code.command(limits.memory, warm=True)._replace(hook=hook), limits)


class WorkerRunner:
    def run(
        self,
        code: Executable,
        args: Sequence[str],
        input: bytes,
        limits: Limits,
        files: Path | None = None,
    ) -> Execution:
        with trusted_slot(code, limits) as slot:
            if files:
                shutil.copytree(files, slot.folder, dirs_exist_ok=True)
            return slot.run(args, limits, input)

    def private_folder(self) -> AbstractContextManager[str]:
        return worker.host().private_folder()
