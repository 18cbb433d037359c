"""`judge skeleton`: the start of a function of one case."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from pathlib import Path

from judge.language.case_names import CaseNames, Rows, lines_in, variables_on
from judge.language.spec import compile_description
from judge.model import files
from judge.model.errors import ConfigError
from judge.model.files import shown
from judge.model.problem import Problem, Source
from judge.model.text import printable
from judge.programs import functions
from judge.workflows.problem.target import Target

_FILES = {"solve": "brute", "valid": "valid", "check": "check", "interact": "interactor"}
_BODIES = {
    "solve": ["# Return a number, a word, True or False, a row, or a list of rows."],
    "valid": ["# Return whether the case keeps the statement's promise."],
    "check": [
        "# Read this case's part, as with output.int(1, 9) or output.ints(3), and return whether",
        "# it is right. Take `answer` too for the reference's part.",
    ],
    "interact": [
        "# solution.send(...) sends a line. For '? a b' queries, until the '!':",
        "#     for a, b in solution.queries(LIMIT, 2): solution.send(REPLY)",
        "# Then read the answer, as with solution.int(), and return whether it is right.",
    ],
}
_LAST_PARAMETER = {"check": ["output"], "interact": ["solution"]}


def write(target: Target, function: str) -> tuple[Path, str]:
    """The file, and the text that it was given."""
    problem = target.problem
    if not problem.description:
        raise ConfigError(
            problem.obstacle
            or f"the input's names are not known: put the statement beside the solution as "
            f"{problem.name}.md, or give --input and --constraints"
        )
    if present := _present(problem, function):
        raise ConfigError(f"{shown(present.path)} does that job already; edit it, or move it away")
    text = _text(problem, function, compile_description(problem.description).case_names)
    # Beside solve, which it may want to call.
    if (
        function != "solve"
        and problem.reference
        and functions.find(problem.reference.path, "solve")
    ):
        path = problem.reference.path
    else:
        folder = target.solutions[0].source.path.parent if target.solutions else problem.home
        path = folder / f"{files.safe_name(problem.name)}_{_FILES[function]}.py"
    old = files.read(path) if path.exists() else b""
    if old.strip() and (not functions.of_one_case(path) or f"def {function}(".encode() in old):
        raise ConfigError(f"{shown(path)} is there already; edit it, or move it away")
    files.write(path, (old.rstrip() + b"\n\n\n").lstrip(b"\n") + text.encode())
    return path, text


def _present(problem: Problem, function: str) -> Source | None:
    programs: dict[str, Sequence[object]] = {
        "solve": [problem.reference],
        "valid": [problem.filter],
        "check": problem.checkers,
        "interact": [problem.interactor],
    }
    return next((one for one in programs[function] if isinstance(one, Source)), None)


def _text(problem: Problem, function: str, names: CaseNames) -> str:
    parameters, remarks = _parameters(names)
    caveats = problem.stated_caveats
    quoted = {"valid": caveats.sentences, "check": (caveats.several_answers,)}.get(function, ())
    remarks += (f'"{printable(" ".join(sentence.split()))}"' for sentence in quoted if sentence)
    comments = [f"# {line}" for remark in remarks for line in textwrap.wrap(remark, 92)]
    heading = f"def {function}({', '.join(parameters + _LAST_PARAMETER.get(function, []))}):"
    body = [*comments, *_BODIES[function], "raise NotImplementedError"]
    return "\n".join([heading, *(f"    {line}" for line in body), ""])


def _parameters(names: CaseNames) -> tuple[list[str], list[str]]:
    """With a remark on each that is more than one value. A line of several gives tuples."""
    parameters = names.of_a_case()
    remarks = []
    for block in names.wide_blocks:
        lines = lines_in(block.body)
        own = list(dict.fromkeys(names.of_variable[v] for one in lines for v in variables_on(one)))
        name = "_".join(own)
        if block in names.graphs or any(line.selector for line in lines):
            name = "edges" if block in names.graphs else "queries"
        found = names.find(name)
        if isinstance(found, Rows) and found.block is block:
            parameters[parameters.index(own[0])] = name
            parameters = [one for one in parameters if one not in own]
            shapes = (line.place.quoted for line in lines)
            remarks.append(f"{name}: a tuple for each {' and '.join(shapes)}")
    for name in (one for one in parameters if one in names.variables):
        if depth := names.depth(name):
            kind = "strings" if names.variables[name].kind in ("string", "word") else "numbers"
            remarks.append(f"{name}: a list of {'lists of ' * (depth - 1)}{kind}")
    return parameters, ["; ".join(remarks)] if remarks else []
