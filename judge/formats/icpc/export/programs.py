"""A package's validators: the problem's own if they keep to the format, or else wrapped."""

import re
from collections.abc import Mapping
from pathlib import Path

from judge.formats import plain_scoring
from judge.formats.errors import Inexpressible
from judge.formats.icpc.export import wrapping
from judge.formats.icpc.export.destination import NamedFiles
from judge.formats.program_files import program_files
from judge.model.problem import Comparison, Problem, Source, Subtask
from judge.programs import functions

WRAPPER = "judge"


class OutputValidator:
    """With no files, it is the format's default one."""

    def __init__(self, problem: Problem, legacy: bool, scoring: bool) -> None:
        self.problem = problem
        self.passes = problem.passes.most
        self.args: list[str] = []
        self.is_wrapped = False
        contents = self._contents()
        # A comparison gives all or nothing.
        self.may_score = scoring and bool(plain_scoring.referees(problem))
        if legacy and self.passes > 1:
            raise Inexpressible("several runs in the legacy format")
        if legacy and self.may_score and not self.is_wrapped and _writes_scores(contents):
            raise Inexpressible("an ICPC validator's own scores in the legacy format")
        folder = f"output_validators/{WRAPPER}" if legacy else "output_validator"
        self.files = dict(_placed(contents, folder))

    def _contents(self) -> dict[str, bytes]:
        problem, interactor = self.problem, self.problem.interactor
        referees = [*filter(None, [interactor]), *problem.checkers] or [Comparison()]
        only = referees[0] if len(referees) == 1 else None
        if isinstance(only, Source) and only.protocol == "icpc":
            self.args = list(only.args)
            copied = _copied(only, problem)
            # Outside a package, an interactor need not say how many passes it asks for.
            undeclared = interactor and not problem.passes.fixed and self.passes == 1
            if undeclared and any(b"nextpass.in" in data for data in copied.values()):
                self.passes = wrapping.OPEN_ENDED_PASSES
            return copied
        if self.passes > 1 and not interactor:
            raise Inexpressible("several runs with no interactor")
        if isinstance(only, Comparison) and (args := _default_validator(only)) is not None:
            self.args = args
            return {}
        self.is_wrapped = True
        wrapper, interaction = wrapping.Wrapper(problem, "output"), None
        if interactor:
            interaction = wrapper.add(interactor, "interact")
            if functions.find(interactor.path, "interact") and not interactor.standalone:
                self.passes = wrapping.most_runs(interactor)
            else:
                runs = problem.passes.interactive or range(1, self.passes + 1)
                interaction |= {"passes": self.passes, "runs": list(runs)}
        checkers = [wrapper.add(checker, "check") for checker in problem.checkers]
        return wrapper.finished(interactor=interaction, checkers=checkers)


class InputValidators:
    def __init__(self, problem: Problem, groups: Mapping[str, Subtask], legacy: bool) -> None:
        """The wrapped one is told which of the `groups` a test is in."""
        self.files: dict[str, bytes] = {}
        self._args: dict[str, list[str]] = {}
        self._legacy = legacy
        wrapper, wrapped = wrapping.Wrapper(problem, "input"), []
        for number, source in enumerate(problem.validators, 1):
            if source.protocol == "icpc":
                name = f"validator-{number}"
                self.files |= _placed(_copied(source, problem), f"input_validators/{name}")
                self._args[name] = list(source.args)
            else:
                wrapped.append(wrapper.add(source, "validate"))
        if legacy and len(set(map(tuple, self._args.values()))) > 1:
            raise Inexpressible("validators with different arguments in the legacy format")
        self._wraps = bool(wrapped or problem.description or not problem.validators)
        if not self._wraps:
            return
        subtasks = {
            group: {
                "name": subtask.name,
                "args": dict(subtask.args),
                "constraints": subtask.constraints.text if subtask.constraints else "",
            }
            for group, subtask in groups.items()
        }
        promise = None
        if isinstance(problem.filter, Source) and problem.filter.driver:
            promise = wrapper.add_promise(problem.filter)
        contents = wrapper.finished(validators=wrapped, subtasks=subtasks, promise=promise)
        self.files |= _placed(contents, f"input_validators/{WRAPPER}")

    def settings(self, group: str = "") -> dict[str, object]:
        """The key that gives them their arguments for one group's tests."""
        own = {WRAPPER: [group]} if group and self._wraps else {}
        if self._legacy:  # problemtools gives all validators the same arguments
            words = next(iter((self._args or own).values()), [])
            return {"input_validator_flags": as_flags(words)} if words else {}
        by_name = {name: args for name, args in self._args.items() if args} | own
        return {"input_validator_args": by_name} if by_name else {}


def as_flags(args: list[str]) -> str:
    if odd := [word for word in args if word.split() != [word]]:
        raise Inexpressible(f"the argument '{odd[0]}' in the legacy format")
    return " ".join(args)


def _placed(contents: dict[str, bytes], folder: str) -> NamedFiles:
    return ((f"{folder}/{name}", data) for name, data in contents.items())


def _copied(source: Source, problem: Problem) -> dict[str, bytes]:
    contents = program_files(source, problem.include)
    if "run" in contents:  # problemtools knows a script only by its `build`
        return {"build": b"#!/bin/sh\n"} | contents
    if source.path.suffix == ".py" and len(contents) > 1:
        return python_main(source.path.name) | contents
    return contents


def python_main(entry: str) -> dict[str, bytes]:
    """Of a folder's scripts the tools start main.py, or else the first by name."""
    start = f"runpy.run_module({Path(entry).stem!r}, run_name='__main__', alter_sys=True)"
    return {"main.py": f"import runpy\n\n{start}\n".encode()}


def _writes_scores(contents: dict[str, bytes]) -> bool:
    """The usual headers offer a function for it, whether or not that is called."""
    own = (data for name, data in contents.items() if not name.endswith(".h"))
    return any(re.search(rb"score(_multiplier)?\.txt|accept_with_score", data) for data in own)


def _default_validator(comparison: Comparison) -> list[str] | None:
    """The arguments with which the format's own validator decides the same."""
    if comparison.name == "icpc":
        return list(comparison.args)
    if comparison.name == "float":
        return ["case_sensitive", "float_tolerance", *(comparison.args or ["1e-6"])]
    return ["case_sensitive"] if comparison.name in ("tokens", "wcmp", "ncmp") else None
