"""Wraps a problem's own programs as ICPC validators that need only Python and a compiler."""

from __future__ import annotations

import ast
import functools
import io
import json
import shlex
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from judge.formats.errors import Inexpressible
from judge.formats.program_files import program_files
from judge.model import files
from judge.model.problem import Comparison, Problem, Source
from judge.model.text import unix_text
from judge.programs import functions, recipe

_VALIDATOR = "judge.formats.icpc.export.validator"
_RUN = b"""#!/bin/sh
here=$(dirname "$0")
export PYTHONHASHSEED=0 PYTHONUTF8=1 PYTHONDONTWRITEBYTECODE=1
[ -d "$here/judge.built" ] && carried=judge.built || carried=judge.zip
exec python3 "$here/$carried" "$here" "$@"
"""
# Python would compile a zip's modules at every start. With no folder to run in, start.py does it.
_BUILD = ("python3 -m zipfile -e judge.zip judge.built", "python3 judge.built")
_COMPILERS = {"c": "cc -O2 -o {} {} -lm", "cpp": "c++ -std=gnu++20 -O2 -I. -o {} {}"}
OPEN_ENDED_PASSES = 100  # a package must state a most, even where the interactor's text shows none


class Wrapper:
    """One validator's folder. It is flat, since BAPCtools takes no folders inside a program."""

    def __init__(self, problem: Problem, role: str) -> None:
        self.problem = problem
        self.files: dict[str, bytes] = {"run": _RUN}
        self.builds: list[str] = []
        described = problem.description
        passages = (described.input, *described.constraints) if described else ()
        self.settings: dict[str, Any] = {
            "role": role,
            "description": [passage.text for passage in passages],
        }

    def add(self, source: Source | Comparison, function: str) -> dict[str, Any]:
        """Takes in a program's files, and returns how validator.py is to run it."""
        if isinstance(source, Comparison):
            return {"comparison": source.name, "args": source.args}
        name = source.path.name
        if source.protocol == "cms" and function == "interact":
            raise Inexpressible(f"{name}, a CMS manager")
        if source.calls:
            raise Inexpressible(f"{name}, a validator with its own arguments for each subtask")
        if source.protocol == "icpc":
            raise Inexpressible(f"{name} under the ICPC protocol together with another checker")
        self._take(program_files(source, self.problem.include))
        if not source.standalone and (found := functions.find(source.path, function)):
            return {
                "file": name,
                "function": function,
                "parameters": found.parameters,
                "unused": sorted(found.unused),
                "of_one_case": found.of_one_case,
                "args": source.args,
            }
        language = recipe.language_of(source, self.problem.languages)
        python = language.family == "python"
        if source.path.is_dir() or not (python or language.name in _COMPILERS):
            raise Inexpressible(f"{name}, a testlib program that is not one C, C++ or Python file")
        if not python:
            name = f"{function}-{len(self.builds) + 1}"
            command = _COMPILERS[language.name].format(name, shlex.quote(f"./{source.path.name}"))
            self.builds.append(" ".join([command, *recipe.standard_flags(source, language)]))
        return {
            "file": name,
            "python": python,
            "protocol": source.protocol,
            "args": source.args,
            "points": source.points,
        }

    def add_promise(self, source: Source) -> str:
        """The name of the script that calls a `valid` function. Its file may hold a `validate`."""
        contents, name = program_files(source, self.problem.include), "judge_promise.py"
        contents[name] = contents.pop(source.path.name)
        self._take(contents)
        return name

    def _take(self, contents: dict[str, bytes]) -> None:
        for file, data in contents.items():
            if self.files.setdefault(file, data) != data:
                raise Inexpressible(f"two different files named {file} in one validator")

    def finished(self, **settings: Any) -> dict[str, bytes]:
        modules = [_VALIDATOR]
        for name, data in self.files.items():
            if name.endswith(".py") and b"judge" in data:
                modules += ["judge.inputs.draws.rng"] if b"Rng" in data else []
        script = "\n".join(["#!/bin/sh", "set -e", *_BUILD, *self.builds, ""])
        return {
            **self.files,
            "build": script.encode(),
            "settings.json": json.dumps(self.settings | settings, indent=1).encode() + b"\n",
            "judge.zip": _carried(modules),
        }


def most_runs(source: Source) -> int:
    """How many times an `interact` function can launch the solution, as far as its text shows."""
    body = ast.parse(unix_text(files.read(source.path))).body
    function = [f for f in body if isinstance(f, ast.FunctionDef) and f.name == "interact"][-1]
    names = [argument.arg for argument in (*function.args.posonlyargs, *function.args.args)]
    if "interact" in functions.of_one_case(source.path):
        return OPEN_ENDED_PASSES if "launch" in names else 1
    launch = names[1:2]

    def runs(node: ast.AST, straight: bool) -> int:
        if isinstance(node, ast.Name) and node.id in launch:
            return OPEN_ENDED_PASSES
        if isinstance(node, ast.withitem) and straight:
            call = node.context_expr
            if isinstance(call, ast.Call) and getattr(call.func, "id", None) in launch:
                return 1
        repeats = (ast.For, ast.While, ast.FunctionDef, ast.Lambda, ast.ClassDef)
        straight = straight and not isinstance(node, repeats)
        return sum(runs(child, straight) for child in ast.iter_child_nodes(node))

    return min(max(1, sum(runs(node, True) for node in function.body)), OPEN_ENDED_PASSES)


def _carried(modules: list[str]) -> bytes:
    """The installed modules with all that they import, as a zip that Python can run."""
    top = Path(__file__).parents[4]
    contents = {"__main__.py": Path(__file__).with_name("start.py").read_bytes()}
    for module in modules:
        base = module.replace(".", "/")
        for name in (f"{base}.py", f"{base}/__init__.py"):
            if name not in contents and (top / name).is_file():
                contents[name] = (top / name).read_bytes()
                modules += [module.rpartition(".")[0] or module, *_imported_by(contents[name])]
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in sorted(contents.items()):
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


@functools.cache
def _imported_by(source: bytes) -> tuple[str, ...]:
    """Every validator of a package carries much the same modules."""
    return tuple(_imports(ast.parse(source)))


def _imports(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.If) and getattr(node.test, "id", "") == "TYPE_CHECKING":
        return
    if isinstance(node, ast.ImportFrom) and (node.module or "").partition(".")[0] == "judge":
        yield str(node.module)
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield from _imports(child)
