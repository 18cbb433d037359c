"""A package or a folder of tests as keys of problems.yaml, with the files that they name."""

import glob
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from judge.formats import plain_scoring
from judge.formats.errors import Inexpressible
from judge.formats.loose.namings import numbered, reads_back
from judge.formats.program_files import folder_files, program_files
from judge.model import files
from judge.model.caps import MIB
from judge.model.problem import Comparison, Limits, Problem, Solution, Source, Test
from judge.model.verdict import Verdict
from judge.programs import languages
from judge.programs.folders import linked_run


class ProblemEntry(NamedTuple):
    fields: dict[str, Any]
    files: dict[str, bytes]  # by path from the folder of problems.yaml


def as_package(folder: Path, base: str) -> ProblemEntry:
    """The whole package, but for the Windows builds that Polygon adds."""
    wanted = {name: path for name, path in folder_files(folder).items() if path.suffix != ".exe"}
    copies = {f"{base}/{name}": files.read(path) for name, path in wanted.items()}
    for program in (Path(name).parent for name in wanted if Path(name).name == "build"):
        for name, script in linked_run(folder / program).items():
            copies[f"{base}/{(program / name).as_posix()}"] = script
    return ProblemEntry({"package": base}, copies)


def limit_fields(limits: Limits) -> dict[str, str]:
    def size(amount: int) -> str:
        return f"{amount // MIB}MiB" if amount % MIB == 0 else f"{amount // 1024}KiB"

    fields = {"time_limit": f"{round(limits.time, 6):f}".rstrip("0").rstrip(".") + "s"}
    fields["memory_limit"] = size(limits.memory)
    if limits.output != Limits().output:
        fields["output_limit"] = size(limits.output)
    return fields


def check_expressible(problem: Problem) -> None:
    """Raises Inexpressible unless keys can say all that decides a verdict or score."""
    tests = plain_scoring.declared_tests(problem)
    rules = [rule for solution in problem.solutions for rule in solution.rules]
    referees = plain_scoring.referees(problem)
    subtasks = plain_scoring.subtasks(problem, tests)
    lacking = {
        "arguments or files for solutions": any(test.args or test.files for test in tests),
        "checker arguments that differ between tests": any(test.checker_args for test in tests),
        "several checkers": len(problem.checkers) > 1,
        "files that are built with every solution": problem.solution_extras,
        "macros that are defined for every solution": problem.macros,
        "a second run without the interactor": problem.passes.interactive,
        "entry points": any(solution.source.entry for solution in problem.solutions),
        "expectations for messages, score ranges or some tests": any(
            rule.scope
            or rule.message
            or rule.short_of is not None
            or (rule.score and not 0 <= rule.score[0] == rule.score[1])
            for rule in rules
        ),
        "groups that forgive a failed test": any(rule.forgiving for rule in rules),
        "negative points": any((subtask.points or 0) < 0 for subtask in subtasks),
        "a checker that names each test's points": any(
            plain_scoring.names_points(source, tests) for source in referees
        ),
    }
    if feature := next((feature for feature, used in lacking.items() if used), None):
        raise Inexpressible(feature)
    for source in (*referees, *problem.validators, *(s.source for s in problem.solutions)):
        program_files(source, problem.include)  # raises for a header that cannot come along


def is_known(solution: Solution, problem: Problem) -> bool:
    source = solution.source
    if source.language:
        return source.language in languages.available(problem.languages)
    return source.path.is_dir() or bool(languages.by_extension(source.path, problem.languages))


def as_keys(
    problem: Problem, tests: Sequence[Test], root: Path, base: str, is_package: bool
) -> ProblemEntry:
    """`root` is the folder that the problem was read from; its layout is kept under `base`."""
    copies: dict[str, bytes] = {}

    def copied(source: Source) -> str:
        path = f"{base}/{source.path.relative_to(root).as_posix()}"
        folder = path if source.path.is_dir() else path.rpartition("/")[0]
        contents = program_files(source, problem.include)
        copies.update({f"{folder}/{name}": data for name, data in contents.items()})
        return path

    def statement(path: Path) -> str:
        """With the files beside it, which may be its pictures."""
        folder = path if path.is_dir() else path.parent
        for file in [path] if folder == root else folder_files(folder).values():
            copies[f"{base}/{file.relative_to(root).as_posix()}"] = files.read(file)
        return f"{base}/{path.relative_to(root).as_posix()}"

    def language(source: Source) -> dict[str, Any]:
        usual = None if source.path.is_dir() else languages.by_extension(source.path)
        needed = source.language and (usual is None or usual.name != source.language)
        fields = {"language": needed and source.language, "standard": source.standard}
        return {key: value for key, value in fields.items() if value}

    def program(source: Source, decides: bool = False) -> Any:
        fields = {"path": copied(source), **language(source)}
        fields |= {"protocol": source.protocol} if source.protocol != "testlib" else {}
        fields |= {"args": source.args} if source.args else {}
        fields |= {"points": source.points} if decides and source.points != "auto" else {}
        return fields if len(fields) > 1 else fields["path"]

    def checker(one: Source | Comparison) -> Any:
        if isinstance(one, Source):
            return program(one, decides=True)
        return {one.name: one.args} if one.args else one.name

    def expectation(solution: Solution) -> Any:
        allowed = plain_scoring.outcomes(solution.rules)
        verdicts = [verdict.value for verdict in Verdict if verdict in allowed]
        fields: dict[str, Any] = {"verdict": verdicts[0] if len(verdicts) == 1 else verdicts}
        fields |= language(solution.source)
        for rule in solution.rules:
            fields |= {"score": _plain(rule.score[0])} if rule.score else {}
        return fields if len(fields) > 1 else fields["verdict"]

    names = [test.name for test in tests]
    if not reads_back(names):  # the order must hold, since the first failure gives the verdict
        names = numbered(names)
    for name, test in zip(names, tests):
        copies[f"{base}/tests/{name}.in"] = test.read_input()
        if (answer := test.read_answer()) is not None:
            copies[f"{base}/tests/{name}.ans"] = answer
    validators = [program(validator) for validator in problem.validators]
    fields = {
        "title": problem.title,
        "author": problem.author,
        "statement": problem.statement and statement(problem.statement),
        **limit_fields(problem.limits),
        "input_file": problem.input_file,
        "output_file": problem.output_file,
        "tests": f"{base}/tests",
        "verbatim": is_package,
        "validator": validators[0] if len(validators) == 1 else validators,
        "checker": problem.checkers and checker(problem.checkers[0]),
        "interactor": problem.interactor and program(problem.interactor, decides=True),
        "passes": problem.passes.most > 1 and problem.passes.most,
        "program_time_limit": is_package and f"{problem.program_time:g}s",
        "reference": problem.reference and program(problem.reference),
        "subtasks": _subtasks(problem, tests, names),
        "solutions": {copied(s.source): expectation(s) for s in problem.solutions},
    }
    return ProblemEntry({key: value for key, value in fields.items() if value}, copies)


def _plain(number: float) -> float:
    return int(number) if number == int(number) else number


def _subtasks(problem: Problem, tests: Sequence[Test], names: list[str]) -> dict[str, Any]:
    entries = {}
    for subtask in plain_scoring.subtasks(problem, tests):
        own = [name for name, test in zip(names, tests) if subtask.name in test.subtasks]
        whole_folder = own == [name for name in names if name.startswith(f"{subtask.name}/")]
        patterns = f"{glob.escape(subtask.name)}/*" if whole_folder else list(map(glob.escape, own))
        entries[subtask.name] = {
            "points": _plain(subtask.points or 0),
            "tests": patterns,
            **({"scoring": "sum"} if subtask.scoring == "sum" else {}),
            **({"requires": subtask.requires} if subtask.requires else {}),
        }
    return entries
