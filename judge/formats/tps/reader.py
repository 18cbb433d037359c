"""A task with problem.json, read into the model."""

import re
from collections.abc import Iterator
from pathlib import Path

from judge.formats import olympiad, plain_scoring
from judge.formats.icpc.read.settings import Settings, listed
from judge.formats.strict_yaml import value_types
from judge.formats.tps import data, exported, json_file
from judge.model import caps, files
from judge.model.errors import ConfigError, suggest
from judge.model.files import shown
from judge.model.problem import ACCEPTED, Expectation, Problem, Solution, Source, Subtask
from judge.model.text import printable
from judge.model.verdict import FAILURES, TIMEOUTS

_LABELS: dict[str, olympiad.Label] = {
    **dict.fromkeys(("model_solution", "correct"), olympiad.AC),
    **dict.fromkeys(("incorrect", "protocol_violation", "security_violation"), olympiad.WA),
    **dict.fromkeys(("runtime_error", "memory_limit"), olympiad.CRASHES),
    "time_limit": TIMEOUTS,
    "time_limit_and_runtime_error": TIMEOUTS | olympiad.CRASHES,
    "failed": FAILURES,
    "partially_correct": "partial",
}
_PUBLIC = ("public", "attachments", "statement", "statements")
_PROCESSES = "task_type_parameters_Communication_num_processes"
# A stub that opens its pipes itself has their names as its first two arguments.
_TAKES_PIPES = rb"\bargv\s*\[\s*2\s*\]|\bargs\s*\[\s*1\s*\]"


def read(folder: Path, name: str) -> Problem:
    top = json_file.load(folder / "problem.json")
    is_exported = "type" not in top and "task_type" in top
    key = "task_type" if is_exported else "type"
    for needed in (key, "time_limit", "memory_limit"):
        if needed not in top:
            raise top.node.error(f"there is no '{needed}'; add it")
        if (kind := top.text(key).lower()) not in ("batch", "communication"):
            raise top[key].error(
                f"{top.text(key)} tasks are not supported; Batch and Communication tasks are"
            )
    _require_headers(folder)
    task = (_exported if is_exported else _prepared)(folder, name, top, kind == "communication")
    tests = plain_scoring.declared_tests(task)
    filled = {subtask for test in tests for subtask in test.subtasks}
    if empty := next((s for s in task.subtasks if s.points and s.name not in filled), None):
        raise ConfigError(f"{shown(folder)}: the subtask '{empty.name}' has no tests; give it some")
    if task.checkers and not task.reference and any(test.answer is None for test in tests):
        raise ConfigError(
            f"{shown(folder)} has tests with no answer; name a model_solution in solutions.json"
        )
    return task._replace(
        private=tuple(p for p in listed(folder) if p.is_dir() and p.name not in _PUBLIC)
    )


def _require_headers(folder: Path) -> None:
    """Another testlib.h would be found in its place, and TPS's own has another protocol."""
    for part in ("checker", "grader"):
        if (header := folder / part / "testlib.h").is_symlink() and not header.exists():
            raise ConfigError(
                f"{shown(header)} is a link to nothing; try 'git submodule update --init'"
            )


def _program(path: Path, top: Settings) -> Source:
    if not path.is_file():
        raise top.node.error(f"this task needs {shown(path)}; add it")
    return Source(path, protocol="cms")


def _flag(top: Settings, key: str, default: bool) -> bool:
    return top.choice(key, ("true", "false"), str(default).lower()) == "true"


def _with_manager(task: Problem, source: Source, given: Settings, key: str) -> Problem:
    stubs = (files.read(paths[0]) for _, paths in task.solution_extras)
    by_name = any(re.search(_TAKES_PIPES, stub) for stub in stubs)
    return task._replace(
        interactor=olympiad.manager(source, given, key, by_name),
        checkers=tuple(checker for checker in task.checkers if isinstance(checker, Source)),
    )


def _exported(folder: Path, name: str, top: Settings, has_manager: bool) -> Problem:
    given = json_file.parse(top.text("task_type_params").encode(), top.node.origin)
    path, graders = folder / "checker" / "checker.cpp", listed(folder / "graders")
    checker = _program(path, top) if path.is_file() and not has_manager else None
    if not 1024 <= (memory := top.number("memory_limit", 0)) <= 1 << 40:
        raise top["memory_limit"].error("'memory_limit' must be a number of bytes")
    task = olympiad.problem(name, folder, top.amount("time_limit", 1), memory, checker)
    if given.text("task_type_parameters_Batch_compilation") != "alone":
        stem = "stub" if any(path.stem == "stub" for path in graders) else "grader"
        task = olympiad.with_graders(task, graders, stem, top.text("code"))
    if has_manager:
        task = _with_manager(task, _program(folder / "graders/manager.cpp", top), given, _PROCESSES)
    tests, subtasks = exported.read(folder)
    solutions = sorted(_exported_solutions(folder), key=lambda one: not _is_model(one))
    return olympiad.with_tests(task, tests)._replace(
        title=top.text("name"),
        solutions=tuple(solutions),
        reference=next((one.source for one in solutions if _is_model(one)), None),
        subtasks=subtasks,
        input_file=olympiad.file_name(given, "task_type_parameters_Batch_io_0_inputfile"),
        output_file=olympiad.file_name(given, "task_type_parameters_Batch_io_1_outputfile"),
    )


def _is_model(solution: Solution) -> bool:
    return solution.source.path.parent.name == "model_solution"


def _exported_solutions(folder: Path) -> Iterator[Solution]:
    """Each is in a folder named after its verdict. Those of single subtasks are not exported."""
    for group in listed(folder / "solutions"):
        label = _LABELS.get(group.name, frozenset())
        rule = Expectation(required=olympiad.WA if label == "partial" else label)
        for path in listed(group):
            rules = ACCEPTED if label == olympiad.AC else (rule,)
            yield Solution(Source(path), rules, path.relative_to(folder).as_posix())


def _prepared(folder: Path, name: str, top: Settings, communicates: bool) -> Problem:
    # Before `has_checker` was a key, a checker read every manager's output.
    script = folder / "scripts" / "internal" / "problem_data.sh"
    is_old = script.is_file() and b"HAS_CHECKER" not in files.read(script)
    has_checker = _flag(top, "has_checker", is_old or not communicates)
    task = olympiad.problem(
        name,
        folder,
        top.amount("time_limit", 1),
        top.amount("memory_limit", 1) * caps.MIB,
        _program(folder / "checker" / "checker.cpp", top) if has_checker else None,
    )
    if _flag(top, "has_grader", True):
        stem, graders = top.text("grader_name", "grader"), folder.glob("grader/*/*")
        task = olympiad.with_graders(task, graders, stem, top.text("name"))
        if not task.has_grader:
            missing = shown(folder / "grader" / "cpp" / f"{stem}.cpp")
            raise top.node.error(f'add {missing}, or "has_grader": false')
    if communicates:
        manager = _program(folder / "grader" / "manager.cpp", top)
        task = _with_manager(task, manager, top, "num_processes")
    given = json_file.load(folder / "subtasks.json")
    own = {key: Settings(node) for key, node in given.section("subtasks").entries.items()}
    if not own:
        raise given.node.error("there are no 'subtasks'; add them")
    own = dict(sorted(own.items(), key=lambda entry: entry[1].number("index", 0)))
    subtasks = tuple(Subtask(key, entry.number("score", 0)) for key, entry in own.items())
    notes: list[str] = []
    solutions, reference = _solutions(folder, subtasks, notes)
    return olympiad.with_tests(task, data.read(folder, own, notes))._replace(
        title=top.text("title"),
        subtasks=subtasks,
        validators=_validators(folder / "validator", given, own),
        solutions=solutions,
        reference=reference,
        notes=tuple(dict.fromkeys(notes)),
    )


def _validators(folder: Path, given: Settings, subtasks: dict[str, Settings]) -> tuple[Source, ...]:
    lists = [("", given, "global_validators")]
    for name, own in subtasks.items():
        lists += [(name, given, "subtask_sensitive_validators"), (name, own, "validators")]
    calls: dict[Source, list[tuple[str, tuple[str, ...]]]] = {}
    for name, own, key in lists:
        for line in value_types.list_of(value_types.TEXT).read(own[key]) if key in own else ():
            program, *args = (w.replace("{subtask}", name) for w in data.words(line, own[key]))
            calls.setdefault(data.program(folder, program, own[key]), []).append(
                (name, tuple(args))
            )
    return tuple(source._replace(calls=tuple(own)) for source, own in calls.items())


def _solutions(
    folder: Path, subtasks: tuple[Subtask, ...], notes: list[str]
) -> tuple[tuple[Solution, ...], Source | None]:
    file, names = folder / "solutions.json", [subtask.name for subtask in subtasks]
    solutions: list[Solution] = []
    reference = None
    for name, node in json_file.load(file).entries.items() if file.is_file() else ():
        given, place = Settings(node), f"{node.origin}:{node.key_line}"
        source, usual = Source(folder / "solution" / name), given.text("verdict")
        if not source.path.is_file():
            notes.append(printable(f"{place}: {shown(source.path)} is missing, so it is not run"))
            continue
        # Few setters bother to say that a wrong solution passes the samples.
        passes = _LABELS.get(usual) == olympiad.AC
        words = {subtask.name: usual for subtask in subtasks if subtask.points or passes}
        exceptions = given.section("except")
        for key in exceptions.entries:
            words[key] = exceptions.text(key)
            if key not in names:
                notes.append(
                    printable(f"{place}: there is no subtask '{key}'; {suggest(key, names)}")
                )
        for word in sorted(set(words.values()) - set(_LABELS)):
            notes.append(printable(f"{place}: the verdict '{word}' is not known, so any does"))
        labels = {key: _LABELS[word] for key, word in words.items() if word in _LABELS}
        solution = Solution(source, olympiad.rules(labels, subtasks), f"solution/{name}")
        if usual == "model_solution":
            reference = source
        solutions.insert(0 if usual == "model_solution" else len(solutions), solution)
    return tuple(solutions), reference
