"""A task with task.yaml, read into the model."""

import itertools
import re
from pathlib import Path

from judge.formats import olympiad, plain_scoring
from judge.formats.cms import programs, solutions
from judge.formats.cms.gen import GenFile, GenGroup, GenLine
from judge.formats.icpc.read.settings import Settings, listed, number
from judge.formats.strict_yaml import value_types
from judge.formats.strict_yaml.nodes import Node
from judge.model import caps
from judge.model.errors import ConfigError
from judge.model.files import shown
from judge.model.problem import Batch, Problem, Source, Subtask, Test

_SCORE_TYPES = ("Sum", "sum", "GroupMin", "min", "GroupMul", "GroupThreshold")
_LIMIT_FILES = ("limiti.yaml", "constraints.yaml")
_PUBLIC = ("att", "statement", "testo")


def read(folder: Path, name: str) -> Problem:
    """task-maker writes task.yaml from task.yaml.orig, which has other defaults."""
    is_original = (folder / "task.yaml.orig").is_file()
    top = Settings.load(folder / ("task.yaml.orig" if is_original else "task.yaml"))
    _refuse_other_kinds(folder, top)
    checker = programs.find(folder, "check/checker", "cor/correttore")
    task = olympiad.problem(
        name,
        folder,
        _limit(top, "time_limit", "timeout"),
        _limit(top, "memory_limit", "memlimit") * caps.MIB,
        checker and checker._replace(protocol="cms"),
    )
    sol, module = listed(folder / "sol"), top.text("name") or top.text("nome_breve")
    if manager := programs.find(folder, "check/manager", "cor/manager"):
        task = olympiad.with_graders(task, sol, "stub", module)
        by_name = task.has_grader and not is_original
        manager = olympiad.manager(manager, top, "num_processes", by_name)
        task = task._replace(interactor=manager, checkers=())
    else:
        task = olympiad.with_graders(task, sol, "grader", module)._replace(
            input_file=olympiad.file_name(top, "infile", "" if is_original else "input.txt"),
            output_file=olympiad.file_name(top, "outfile", "" if is_original else "output.txt"),
        )
    listing = GenFile(folder)
    count = _count(folder, top, listing)
    groups, subtasks = _scoring(top, listing, count, has_shares=bool(checker or manager))
    # cmsMake runs the programs of gen/ in the task's folder, and task-maker beside their limits.
    has_limits = any((folder / "gen" / file).is_file() for file in _LIMIT_FILES)
    home = folder / "gen" if has_limits else folder
    task = olympiad.with_tests(task, _tests(folder, listing, groups, count, home))
    reference = programs.find(folder, "sol/solution", "sol/soluzione")
    notes, tests = listing.notes, plain_scoring.declared_tests(task)
    if not reference and not manager and any(test.answer is None for test in tests):
        raise ConfigError(
            f"{shown(folder)} has no answers; add sol/solution.cpp, or output/output0.txt and so on"
        )
    return task._replace(
        title=top.text("title") or top.text("nome"),
        subtasks=subtasks,
        validators=_validators(listing, groups, home),
        reference=reference,
        solutions=solutions.read(folder / "sol", reference, subtasks, tests, notes),
        languages=(programs.PYTHON_2,),
        private=tuple(p for p in listed(folder) if p.is_dir() and p.name not in _PUBLIC),
        notes=tuple(notes),
    )


def _refuse_other_kinds(folder: Path, top: Settings) -> None:
    if (folder / "task.toml").is_file() and not (folder / "input").is_dir():
        raise ConfigError(
            f"{shown(folder / 'task.toml')} is not read; run task-maker-rust first, which writes "
            "task.yaml and the tests"
        )
    if (folder / "managers").is_dir() and "max_score" in top:
        raise top["max_score"].error("this is a task for Terry, not CMS, and is not supported")
    for key in ("output_only", "output_only_testcases"):
        if top.text(key).lower() not in ("", "false", "no", "off"):
            raise top[key].error("output-only tasks are not supported: only programs are judged")
    if controller := programs.find(folder, "check/controller", "cor/controller"):
        raise ConfigError(
            f"{shown(controller.path)}: a controller, which starts solutions itself, is not "
            "supported; only a manager is"
        )


def _limit(top: Settings, key: str, older: str) -> float:
    if key not in top and older not in top:
        raise top.node.error(f"there is no '{key}'; add it")
    return top.amount(key if key in top else older, 1)


def _stored(folder: Path, kind: str, index: int) -> Path | None:
    path = folder / kind / f"{kind}{index}.txt"
    return path if path.is_file() else None


def _count(folder: Path, top: Settings, listing: GenFile) -> int:
    stored = next(index for index in itertools.count() if not _stored(folder, "input", index))
    count = top.number("n_input", len(listing.lines) or stored)
    if not count:
        raise ConfigError(f"{shown(folder)} has no tests; add gen/GEN, or input/input0.txt")
    if count not in range(1, max(len(listing.lines), stored) + 1):
        missing = folder / "input" / f"input{stored}.txt"
        raise top["n_input"].error(f"{shown(missing)} is missing; add it, or correct 'n_input'")
    if listing.lines and count != len(listing.lines) and "score_type_parameters" not in top:
        raise top["n_input"].error(f"gen/ lists {len(listing.lines)} tests; correct 'n_input'")
    return int(count)


def _scoring(
    top: Settings, listing: GenFile, count: int, has_shares: bool
) -> tuple[list[GenGroup], tuple[Subtask, ...]]:
    kind, given = (
        top.choice("score_type", _SCORE_TYPES, ""),
        top.entries.get("score_type_parameters"),
    )
    # With shares of only 0 and 1, their product is their minimum.
    if kind == "GroupThreshold" or (kind == "GroupMul" and has_shares):
        raise top["score_type"].error(f"{kind} is not supported; Sum and GroupMin are")
    adds_up, groups = kind.lower() == "sum", listing.groups
    if kind and given and adds_up:
        each = number(top.text("score_type_parameters"), given)
        groups = [GenGroup("tests", each * count, list(range(count)))]
    elif kind and given:
        groups = _stated_groups(given, count)
        if [own.tests for own in listing.groups] == [group.tests for group in groups]:
            for own, group in zip(listing.groups, groups):
                group.name, group.validator = own.name, own.validator
    elif not groups or groups[0].points is None:
        groups = [GenGroup("tests", top.number("total_value", 100), list(range(count)))]
        adds_up = adds_up or not kind
    if empty := next((group for group in groups if group.points and not group.tests), None):
        raise (given or top.node).error(f"the subtask '{empty.name}' has no tests; give it some")
    return groups, tuple(Subtask(g.name, g.points, "sum" if adds_up else "min") for g in groups)


def _stated_groups(given: Node, count: int) -> list[GenGroup]:
    """Each is its points, and a number of tests, a regular expression or a list of names."""
    groups: list[GenGroup] = []
    names, taken = [f"{index:03}" for index in range(count)], 0
    for entry in given.value if isinstance(given.value, list) else [given]:
        parts = [entry.entries[key] for key in ("max_score", "testcases") if key in entry.entries]
        parts = entry.value if isinstance(entry.value, list) else parts
        if len(parts) < 2:
            raise entry.error("expected a subtask's points and its tests, such as [20, 5]")
        which = parts[1].value
        if not isinstance(which, str):
            wanted = value_types.list_of(value_types.TEXT).read(parts[1])
            tests = [index for index, name in enumerate(names) if name in wanted]
        elif re.fullmatch(r"0|[1-9][0-9]{0,8}", which) and not parts[1].style:
            if (taken := taken + int(which)) > count:
                raise entry.error(f"the subtasks have more than the {count} tests; correct this")
            tests = list(range(taken - int(which), taken))
        else:
            try:
                tests = [index for index, name in enumerate(names) if re.match(which, name)]
            except re.error as error:
                raise entry.error(f"correct this regular expression: {error}") from None
        points = number(value_types.TEXT.read(parts[0]), entry)
        groups.append(GenGroup(str(len(groups)), points, tests))
    return groups


def _tests(
    folder: Path, listing: GenFile, groups: list[GenGroup], count: int, home: Path
) -> list[Test | Batch]:
    """CMS judges what is in input/, so only what is missing there is made."""
    lines = dict(enumerate(listing.lines))
    found: list[Test | Batch] = []
    for index in range(count):
        line, stored = lines.get(index), _stored(folder, "input", index)
        is_shown = line and line.copy and line.copy.parent.name in _PUBLIC
        test = Test(
            f"{index:03}",
            b"",
            subtasks=tuple(group.name for group in groups if index in group.tests),
            verbatim=True,
            sample=bool(is_shown) or (groups[0].points == 0 and index in groups[0].tests),
        )
        if stored:
            found.append(test._replace(input=stored, answer=_stored(folder, "output", index)))
        elif line:
            found.append(_made(line, test, home))
    return found


def _made(line: GenLine, test: Test, home: Path) -> Test | Batch:
    if line.copy:
        if not line.copy.is_file():
            raise line.place.error(f"{shown(line.copy)} is missing; restore it or remove the line")
        return test._replace(input=line.copy)
    if not line.generator:
        raise line.place.error(
            f"nothing makes this test; add gen/generator.py, or input/input{int(test.name)}.txt"
        )
    generator = line.generator._replace(folder=home)
    return Batch(test.name, generator=generator, command=line.args, like=test)


def _validators(listing: GenFile, groups: list[GenGroup], home: Path) -> tuple[Source, ...]:
    calls: dict[Source, list[tuple[str, tuple[str, ...]]]] = {}
    for group in groups:
        if source := group.validator:
            calls.setdefault(source._replace(args=()), []).append((group.name, source.args))
    if not calls and listing.validator and not listing.notes:
        calls[listing.validator] = [("", ("0",))]  # which means no subtask
    return tuple(
        source._replace(protocol="cms", folder=home, calls=tuple(own))
        for source, own in calls.items()
    )
