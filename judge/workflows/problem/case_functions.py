"""Gives a problem its functions of one case: solve, valid, check and interact."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

from judge.model import files
from judge.model.errors import ConfigError, suggest
from judge.model.files import shown
from judge.model.problem import Problem, Source
from judge.model.text import unix_text
from judge.programs import functions
from judge.programs.functions import RESERVED, Function
from judge.workflows.context import Context

_DRIVER = Path(functions.__file__).with_name("case_driver.py.txt")
_ROLES = {"solve": "reference", "valid": "filter", "check": "checker", "interact": "interactor"}
_GIVEN = {"check": ("output", "answer"), "interact": ("solution", "launch")}


def _programs(problem: Problem) -> dict[str, Source]:
    checker = next((one for one in problem.checkers if isinstance(one, Source)), None)
    found = {role: getattr(problem, role, checker) for role in _ROLES.values()}
    return {
        role: one for role, one in found.items() if isinstance(one, Source) and not one.standalone
    }


def are_used(problem: Problem) -> bool:
    return any(functions.of_one_case(source.path) for source in _programs(problem).values())


def in_their_roles(context: Context, problem: Problem) -> Problem:
    """One file may hold them all, whichever of its roles it was named for."""
    programs = _programs(problem)
    roles: dict[str, Source | None] = {}
    for role, source in programs.items():
        found = {_ROLES[name]: name for name in functions.of_one_case(source.path)}
        has_other_use = role != "reference" and functions.find(source.path, _other_name(role))
        if found and role not in found and not has_other_use:
            roles.setdefault(role, None)
        for other, name in found.items():
            is_vacant = other not in programs or roles.get(other, source) is None
            if other != role and is_vacant and not (other == "filter" and problem.filter):
                context.note(f"using {name} in {shown(source.path)} as the {other}")
                roles[other] = source
    changes: dict[str, Any] = dict(roles)
    if "checker" in roles:
        changes["checkers"] = tuple(filter(None, [changes.pop("checker")]))
    return problem._replace(**changes)


def _other_name(role: str) -> str:
    return {"filter": "validate", "checker": "check", "interactor": "interact"}[role]


def require_names(problem: Problem, function: Function) -> None:
    from judge.language.spec import compile_description

    place = f"{shown(function.path)}:{function.line}: {function.name}"
    if not problem.description:
        raise ConfigError(
            f"{place} takes the input's variables, so it needs their format: put the statement "
            f"beside the solution as {problem.name}.md, or give --input and --constraints"
        )
    names = compile_description(problem.description).case_names
    given = _GIVEN.get(function.name, ())
    for name in function.parameters:
        if (
            name in given
            or name in function.optional
            or (name not in RESERVED and names.find(name))
        ):
            continue
        known = [*names.variables, *names.lists, *given]
        nearest = suggest(name, known)
        remark = f"; {nearest}" if nearest.endswith("?") else ""
        if problem.has_statement and not remark:
            remark = "; if the statement was misread, give its format with --input"
        raise ConfigError(f"{place} has no '{name}' to take; there are {', '.join(known)}{remark}")


def driven(problem: Problem, source: Source, name: str) -> Source:
    """As a whole program, if its file holds the function `solve` or `valid` of that name."""
    function = None if source.standalone else functions.find(source.path, name)
    if not function:
        return source
    from judge.language.spec import compile_description

    require_names(problem, function)
    assert problem.description
    reader = compile_description(problem.description).case_reader(function.parameters)
    length = unix_text(files.read(source.path)).count(b"\n") + 1
    words = ("0", "1") if name == "valid" else _no_and_yes(problem)
    call = f"_judge_main({name}, {shown(source.path)!r}, {length}, {words}, {name == 'valid'})"
    return source._replace(driver=f"\n\n{reader}\n\n{_DRIVER.read_text()}\n\n{call}\n")


def _no_and_yes(problem: Problem) -> tuple[str, str]:
    """As the samples spell them."""
    answers = b" ".join(test.read_answer() or b"" for test in problem.tests if test.sample)
    if re.search(rb"\b(Yes|No)\b", answers):
        return "No", "Yes"
    return ("no", "yes") if re.search(rb"\b(yes|no)\b", answers) else ("NO", "YES")
