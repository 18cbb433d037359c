"""An ICPC package, legacy or 2025-09, read into the model."""

import re
from pathlib import Path

from judge.checking import compare
from judge.formats.icpc.read import data, generators, groups, settings, submissions
from judge.formats.icpc.read.settings import Constants, Settings
from judge.formats.icpc.vocabulary import ANSWER_VALIDATOR, LANGUAGES
from judge.formats.strict_yaml import value_types
from judge.formats.strict_yaml.nodes import Node
from judge.model import files
from judge.model.caps import MIB
from judge.model.errors import ConfigError
from judge.model.files import shown
from judge.model.problem import Comparison, Inference, Limits, Passes, Problem, Source, Test

_VERSIONS = (
    *("legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09-draft", "2025-09"),
    "draft",
)
_TYPES = ("pass-fail", "scoring", "interactive", "multi-pass", "submit-answer")
_VALIDATIONS = ("default", "custom", "interactive", "score", "multi-pass")
_KEYS = (
    *("problem_format_version", "type", "validation", "validator_flags", "limits", "constants"),
    *("grading", "scoring", "languages", "allow_file_writing", "name", "uuid", "version"),
    *("author", "credits", "source", "source_url", "license", "rights_owner", "keywords"),
    "embargo_until",
)
_LIMIT_KEYS = (
    *("time_limit", "time_resolution", "time_multipliers", "time_multiplier"),
    *("time_safety_margin", "memory", "output", "validation_time", "validation_passes"),
)
_UNUSED = (
    *("data/invalid_input", "data/invalid_answer", "data/invalid_output", "data/valid_output"),
    *("answer_validators", "static_validator"),
)
_NOT_PROGRAMS = (".h", ".hpp", ".md", ".txt")
_PUBLIC = ("attachments", "statement", "problem_statement")


def read(folder: Path, name: str) -> Problem:
    top = Settings.load(folder / "problem.yaml")
    notes = top.others(_KEYS)
    legacy = top.choice("problem_format_version", _VERSIONS, "legacy").startswith("legacy")
    traits = {*top.words("type", _TYPES), *top.words("validation", _VALIDATIONS)}
    if "submit-answer" in traits:
        raise top["type"].error(
            "submit-answer problems are not supported: only programs are judged"
        )
    if top.words("languages") not in ((), ("all",)):
        notes.append(f"{shown(folder / 'problem.yaml')}: its 'languages' are not enforced")
    if unused := [part for part in _UNUSED if _has_contents(folder, part)]:
        notes.append(f"{shown(folder)}: not supported, so not used: {', '.join(unused)}")
    constants = _constants(top.section("constants"))
    root = data.read(folder / "data", generators.read(folder, constants, notes), constants, notes)
    _check_for_tests(folder, root, notes)
    scored = groups.Scored(tuple(root.tests()))
    if "scoring" in traits:
        scored = _scored(top, root, legacy, traits, notes)
    examples = submissions.read(folder / "submissions", legacy, constants, scored, notes)
    problem = Problem(
        name,
        folder,
        _title(top),
        tests=tuple(
            test._replace(position=at) for at, test in enumerate(data.with_links(scored.tests))
        ),
        plan=(),
        validators=_input_validators(folder, constants, notes),
        reference=examples.reference,
        solutions=examples.solutions,
        subtasks=scored.subtasks,
        solution_extras=_included(folder / "include"),
        preferred=(("python", "pypy"),),
        constants=constants,
        author=_author(top),
        statement=_statement(folder),
        private=tuple(p for p in settings.listed(folder) if p.is_dir() and p.name not in _PUBLIC),
    )
    if any(test.files for test in problem.tests) and problem.solution_extras:
        notes.append("a test with a .files folder runs without the files of include/ beside it")
    problem = _with_limits(problem, top.section("limits"), legacy, "multi-pass" in traits, notes)
    programs = _output_validators(folder, top, legacy, traits, notes)
    sources = [Source(p, protocol="icpc", constants=constants) for p in programs]
    flags = top.words("validator_flags")
    problem = _with_checkers(problem, sources, flags, interactive="interactive" in traits)
    return problem._replace(notes=tuple(dict.fromkeys(notes)))


def _title(top: Settings) -> str:
    if "name" in top and isinstance(top["name"].value, dict):
        names = top.section("name")
        return names.text("en") or names.text(next(iter(names.entries), ""))
    return top.text("name")


def _has_contents(folder: Path, part: str) -> bool:
    idle = (folder / part / "test_group.yaml", folder / ANSWER_VALIDATOR)
    return any(path not in idle for path in settings.listed(folder / part))


def _author(top: Settings) -> str:
    """No verdict depends on it, so a form that is not known is passed over."""

    def names(node: Node | None) -> list[str]:
        if node is None:
            return []
        if isinstance(node.value, str):
            return [node.value]
        if isinstance(node.value, dict):
            return names(node.entries.get("authors") or node.entries.get("name"))
        return [name for item in node.value for name in names(item)]

    return ", ".join(names(top.entries.get("credits") or top.entries.get("author")))


def _statement(folder: Path) -> Path | None:
    paths = (*settings.listed(folder / "statement"), *settings.listed(folder / "problem_statement"))
    found = (p for p in paths if re.fullmatch(r"problem(\.[a-z]{2,3})?\.(tex|md|pdf)", p.name))
    return next((path.parent for path in found), None)


def _constants(section: Settings) -> Constants:
    found: dict[str, str] = {}
    for name, node in section.entries.items():
        variants = node.value if isinstance(node.value, dict) else {"value": node}
        found |= {f"{name}.{key}": value_types.TEXT.read(value) for key, value in variants.items()}
        if "value" not in variants:
            raise node.error(f"the constant '{name}' needs a 'value'")
        found[name] = found[f"{name}.value"]
    return tuple(found.items())


def _check_for_tests(folder: Path, root: data.Group, notes: list[str]) -> None:
    plan = folder / generators.FILE
    remedy = f"{shown(plan)} is not run, so run 'bt generate' first" if plan.is_file() else ""
    if not root.parts:
        remedy = remedy or "put NAME.in and NAME.ans in data/sample or data/secret"
        raise ConfigError(f"{shown(folder)} has no tests; {remedy}")
    if remedy and not any(group.name == "secret" for group in root.groups()):
        notes.append(f"{shown(folder)} has only samples; {remedy}")


def _scored(
    top: Settings, root: data.Group, legacy: bool, traits: set[str], notes: list[str]
) -> groups.Scored:
    every = [group.chain[0] for group in root.walk()]
    for own in every:
        if own.choice("grading", ("default", "custom"), "default") == "custom":
            notes.append(
                f"{own.node.origin}:{own['grading'].line}: custom graders are not supported, so "
                "tests are judged but no score is given"
            )
            return groups.Scored(tuple(root.tests()))
    # Packages written for the drafts mix the new version with the old keys.
    if not legacy and not any(key in own for own in every for key in data.LEGACY_KEYS):
        return groups.modern(root)
    grading = top.section("grading" if "grading" in top else "scoring")
    scores = "always" if "score" in traits else "ignored" if legacy else "any"
    return groups.legacy(root, scores, grading.choice("objective", ("max", "min"), "max") == "min")


def _with_limits(
    problem: Problem, given: Settings, legacy: bool, multi_pass: bool, notes: list[str]
) -> Problem:
    notes += given.others(_LIMIT_KEYS)
    limits = Limits(
        given.amount("time_limit", 1),
        int(given.amount("memory", 2048) * MIB),
        int(given.amount("output", 8) * MIB),
    )
    factor = given.section("time_multipliers").amount(
        "ac_to_time_limit", given.amount("time_multiplier", 5 if legacy else 2)
    )
    inference: Inference | None = Inference(factor, given.amount("time_resolution", 1))
    if "time_limit" in given:
        inference = None
    elif stated := _limit_beside(problem.home):
        limits, inference = limits._replace(time=stated), None
    return problem._replace(
        limits=limits,
        inference=inference,
        program_time=given.amount("validation_time", 60),
        passes=Passes(max(2, int(given.amount("validation_passes", 2))) if multi_pass else 1),
    )


def _limit_beside(folder: Path) -> float | None:
    """The legacy format has no key for the time limit, so DOMjudge keeps it in a file."""
    for name, prefix in ((".timelimit", rb""), ("domjudge-problem.ini", rb"timelimit\s*=")):
        if (folder / name).is_file():
            pattern = rb"^\s*%b\s*['\"]?(\d{1,5}(?:\.\d*)?)" % prefix
            if match := re.search(pattern, files.read(folder / name), re.M):
                return float(match[1])
    return None


def _input_validators(folder: Path, constants: Constants, notes: list[str]) -> tuple[Source, ...]:
    found = []
    for name in ("input_validators", "input_format_validators"):
        for path in settings.listed(folder / name):
            if path.suffix in (".ctd", ".viva"):
                notes.append(f"{shown(path)} is not run: {path.suffix} files are not supported")
            elif path.suffix not in _NOT_PROGRAMS:
                found.append(Source(path, protocol="icpc", constants=constants))
    return tuple(found)


def _output_validators(
    folder: Path, top: Settings, legacy: bool, traits: set[str], notes: list[str]
) -> list[Path]:
    one, several = folder / "output_validator", folder / "output_validators"
    found = [one] if settings.listed(one) else settings.listed(several)
    found = [path for path in found if path.suffix not in _NOT_PROGRAMS]
    chained = traits & {"interactive", "multi-pass"}
    if legacy and found and not chained and "custom" not in traits:
        notes.append(f"{shown(found[0])} is not used, as problem.yaml has no 'validation: custom'")
        return []
    place = top["validation"] if "validation" in top else top.entries.get("type", top.node)
    if not found and (chained or "custom" in traits):
        raise place.error(f"this needs a program in {shown(several if legacy else one)}; add it")
    if chained and len(found) > 1:
        raise place.error(f"this needs just one program in {shown(several)}; remove the others")
    return found


def _with_checkers(
    problem: Problem, sources: list[Source], flags: tuple[str, ...], interactive: bool
) -> Problem:
    """Arguments that all tests share go to the programs, so that new tests get them too."""
    tests, validators = problem.tests, problem.validators
    if len({test.checker_args for test in tests}) == 1:
        flags += tests[0].checker_args
        tests = tuple(test._replace(checker_args=()) for test in tests)
    if len({test.validator_args for test in tests}) == 1:
        validators = tuple(v._replace(args=_args_for(v.path, tests[0])) for v in validators)
        tests = tuple(test._replace(validator_args=()) for test in tests)
    problem = problem._replace(tests=tests, validators=validators)
    programs = tuple(source._replace(args=flags) for source in sources)
    if interactive:
        return problem._replace(interactor=programs[0])
    for test in () if programs else tests:
        try:
            compare.rule_for("icpc", flags + test.checker_args)
        except ValueError as error:
            raise ConfigError(
                f"{shown(problem.home)}, test {test.name}: {error}; correct the output "
                "validator's arguments in problem.yaml or in data"
            ) from None
    return problem._replace(checkers=programs or (Comparison("icpc", flags),))


def _args_for(validator: Path, test: Test) -> tuple[str, ...]:
    names = ("", validator.name, validator.stem)
    return tuple(word for name, words in test.validator_args if name in names for word in words)


def _included(folder: Path) -> tuple[tuple[str, tuple[Path, ...]], ...]:
    names = {**LANGUAGES, "default": ""}
    found = {names.get(p.name, p.name): (p,) for p in settings.listed(folder) if p.is_dir()}
    if "python" in found:
        found.setdefault("pypy", found["python"])
    return tuple(found.items())
