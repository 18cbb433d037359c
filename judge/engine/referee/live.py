"""A solution's runs on this machine, in each form that the referee can ask for."""

import sys
from contextlib import AbstractContextManager

from judge.checking.decision import Decision
from judge.checking.dialogue import Session
from judge.checking.protocols import Files
from judge.engine.built_problem import Program
from judge.engine.referee.runs import ProcessRuns
from judge.model.errors import ProblemError


class LiveRuns(ProcessRuns):
    """Most problems have no interactor, so the code for dialogues is loaded when one begins."""

    def with_program(self, interactor: Program, files: Files) -> Decision:
        if interactor.source.protocol == "cms":
            if sys.platform != "win32":
                from judge.engine.referee.manager import manage

                return manage(self, interactor, files)
            raise ProblemError(f"{interactor} is a CMS manager, which needs named pipes; use WSL")
        from judge.engine.referee.interactor_program import converse

        return converse(self, interactor, files)

    def with_function(self) -> AbstractContextManager[Session]:
        from judge.engine.referee.interactor_function import launch

        return launch(self)
