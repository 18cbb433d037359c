"""problems.yaml, read into the model."""

import itertools
import math
import os
import re
from pathlib import Path
from typing import Any

from judge.checking import compare
from judge.formats import loose
from judge.formats.strict_yaml import nodes
from judge.formats.strict_yaml.nodes import Node
from judge.formats.yaml import caveats, expectations, schema
from judge.model import caps
from judge.model.errors import suggest
from judge.model.files import shown
from judge.model.problem import (
    DEFAULT_BATCH,
    Batch,
    Comparison,
    Description,
    Language,
    Passes,
    Problem,
    Solution,
    Source,
    Subtask,
    Test,
)
from judge.programs import languages
from judge.programs.cache import Cache

_PLAIN_KEYS = {
    "title": "title",
    "url": "url",
    "contest": "contest",
    "summary": "summary",
    "author": "author",
    "objective": "objective",
    "input_file": "input_file",
    "output_file": "output_file",
    "program_time_limit": "program_time",
}
_PROGRAM_KEYS = ("generator", "interactor", "reference")
_LIMIT_KEYS = {"time_limit": "time", "memory_limit": "memory", "output_limit": "output"}


class Workspace:
    """The whole file is checked when it is opened; a problem's files, when it is asked for."""

    def __init__(
        self, path: Path, root: Node | None = None, defaults: "Workspace | None" = None
    ) -> None:
        """Its own keys win over the languages and `include` of `defaults`."""
        self.path = path.absolute()
        self.home = self.path.parent
        root = root or nodes.load(path)
        if "version" in root.entries:  # first, since a newer version would explain an unknown key
            schema.VERSION_KIND.read(root.entries["version"])
        data = schema.WORKSPACE.read(root)
        self.entries: dict[str, tuple[dict[str, Any], Node]] = data.get("problems", {})
        inherited, changed = defaults.languages if defaults else (), data.get("languages", {})
        self.languages: tuple[Language, ...] = (
            *(self._language(inherited, name, *entry) for name, entry in changed.items()),
            *(language for language in inherited if language.name not in changed),
        )
        self.include: tuple[Path, ...] = (
            *(self._existing(path) for path in data.get("include", ())),
            *(defaults.include if defaults else ()),
        )

    def _language(
        self, inherited: tuple[Language, ...], name: str, fields: dict[str, Any], node: Node
    ) -> Language:
        base = languages.available(inherited).get(name)
        if base is None and not (fields.get("run") and fields.get("extensions")):
            known = suggest(name, languages.available(()))
            raise node.error(
                f"the new language '{name}' needs 'extensions' and 'run'; to change a built-in "
                f"one, {known}"
            )
        if fields.get("run") == ():
            raise node.error("'run' is empty; give the command that runs a program")
        if "extensions" in fields:
            dotted = tuple("." + extension.lstrip(".") for extension in fields["extensions"])
            fields = fields | {"extensions": dotted}
        if fields.keys() & {"compile", "run", "flags"}:
            fields = fields | {"home": str(self.home)}
        return (base or Language(name, name, (), ()))._replace(**fields)

    def _resolved(self, text: str) -> Path:
        path = self.home / os.path.expanduser(text)
        if not os.path.lexists(path):  # Windows users may separate folders with backslashes
            path = self.home / text.replace("\\", "/")
        return Path(os.path.abspath(path))

    def _existing(self, entry: tuple[str, Node], remedy: str = "") -> Path:
        text, node = entry
        path = self._resolved(text)
        if not os.path.exists(path):
            remedy = remedy or f"paths start from the folder of {self.path.name}"
            raise node.error(f"{shown(path)} does not exist; {remedy}")
        return path

    def _language_name(self, fields: dict[str, Any]) -> str | None:
        name, node = fields.get("language", (None, None))
        known = languages.available(self.languages)
        if name is not None and name not in known:
            raise node.error(f"unknown language '{name}'; {suggest(name, known)}")
        return name  # type: ignore[no-any-return]

    def _source(self, fields: dict[str, Any]) -> Source:
        rest = {key: value for key, value in fields.items() if key not in ("path", "language")}
        return Source(self._existing(fields["path"]), self._language_name(fields), **rest)

    def _checker(self, fields: dict[str, Any], node: Node) -> Source | Comparison:
        if "path" not in fields or fields.keys() & {"float", "icpc"}:
            if len(fields) != 1 or not fields.keys() & {"float", "icpc"}:
                raise node.error("a checker needs exactly one of 'path', 'float' and 'icpc'")
            ((name, args),) = fields.items()
            checker = Comparison(name, (args,) if name == "float" else args)
            try:
                compare.rule_for(*checker)
            except ValueError as error:
                raise node.error(str(error)) from None
            return checker
        text = fields["path"][0]
        if (standard := compare.standard_name(text)) and not self._resolved(text).is_file():
            return Comparison(standard)
        try:
            if not self._resolved(text).is_file() and (short := schema.float_comparison(text)):
                return short
        except ValueError as error:
            raise node.error(str(error)) from None
        if not Path(text).suffix:
            remedy = f"for a built-in comparison, {suggest(text, compare.NAMES)}"
            self._existing(fields["path"], remedy)
        return self._source(fields)

    def _solution(
        self, text: str, fields: dict[str, Any], node: Node, subtasks: tuple[Subtask, ...]
    ) -> Solution:
        rules = expectations.read(fields, node, subtasks)
        source = Source(
            self._resolved(text), self._language_name(fields), standard=fields.get("standard", "")
        )
        return Solution(source, rules, label=text, origin=f"{node.origin}:{node.key_line}")

    def _grader(self, entries: dict[str, Any]) -> tuple[tuple[str, tuple[Path, ...]], ...]:
        from judge.programs import graders

        found = {}
        for name, (listed, node) in entries.items():
            self._language_name({"language": (name, node.at_key)})
            language = languages.by_name(name, self.languages)
            paths = found[name] = tuple(map(self._existing, listed))
            if folder := next(filter(Path.is_dir, paths), None):
                raise node.error(f"{shown(folder)} is a folder; list the grader's files")
            if len({path.name for path in paths}) < len(paths):
                raise node.error("these files are built in one folder, so their names must differ")
            if paths and not graders.main_file(paths, language):
                raise node.error(
                    f"none of these files is in {language.title}; add the main program"
                )
        if "python" in found:
            found.setdefault("pypy", found["python"])
        return tuple(found.items())

    def problem(self, name: str, cache: Cache) -> Problem:
        fields, node = self.entries[name]
        node = node.at_key
        problem = Problem(name, self.home)
        if "package" in fields:
            from judge.formats import packages

            package = packages.read(self._existing(fields["package"]), cache)
            problem = package._replace(name=name, home=self.home)
        changes = {field: fields[key] for key, field in _PLAIN_KEYS.items() if key in fields}
        changes |= {key: self._source(fields[key]) for key in _PROGRAM_KEYS if key in fields}
        limits = {field: fields[key] for key, field in _LIMIT_KEYS.items() if key in fields}
        changes["limits"] = problem.limits._replace(**limits)
        if "time_limit" in fields:
            changes["inference"] = None
        if "statement" in fields:
            changes["statement"] = self._existing(fields["statement"])
        if "validator" in fields:
            changes["validators"] = tuple(map(self._source, fields["validator"]))
        if "filter" in fields:
            named = fields["filter"]["path"][0] == "reference"
            changes["filter"] = "reference" if named else self._source(fields["filter"])
        if "checker" in fields:
            changes["checkers"] = (self._checker(*fields["checker"]),)
        if fields.get("grader"):
            changes |= {"solution_extras": self._grader(fields["grader"]), "has_grader": True}
        if "dialogues" in fields:
            changes["dialogues"] = tuple(_samples(fields["dialogues"]))
        if "passes" in fields:
            changes["passes"] = Passes(fields["passes"])
        if "input" in fields:
            more = (fields["constraints"],) if "constraints" in fields else ()
            changes["description"] = Description(fields["input"], more)
        elif "constraints" in fields and re.search(r"(?m)^ *[^#\s]", fields["constraints"].text):
            raise node.error(f"'{name}' has 'constraints' but no 'input'; add the input format")
        changes["stated_caveats"] = caveats.read(fields)
        if "subtasks" in fields:
            changes["subtasks"] = _subtasks(fields["subtasks"], "input" in fields)
        if "plan" in fields:
            changes["plan"] = self._plan(fields["plan"][0], fields["plan"][1], fields, problem.plan)
        solutions = fields.get("solutions", {})
        subtasks = changes.get("subtasks", problem.subtasks)
        listed = tuple(
            self._solution(text, own, at, subtasks) for text, (own, at) in solutions.items()
        )
        expects_points = any("score" in entry for entry, _ in solutions.values())
        if "objective" in fields and ("subtasks" in fields or expects_points):
            raise node.error(
                f"'{name}' has an 'objective', so it has no points: remove its 'subtasks', and "
                "any 'score' of its solutions"
            )
        found = [loose.read(self._existing(path), cache) for path in fields.get("tests", ())]
        samples = _samples(fields.get("samples", ()))
        tests = loose.merged([samples, *(folder.tests for folder in found)])
        if fields.get("verbatim"):
            tests = tuple(test._replace(verbatim=True) for test in tests)
        if "package" in fields:  # what amends it is taken on the same terms
            tests = tuple(test._replace(vetted=True) for test in tests)
            changes["subtasks"] = tuple(subtask._replace(closed=True) for subtask in subtasks)
        problem = problem._replace(
            tests=problem.tests + tests,
            solutions=problem.solutions + listed,
            languages=self.languages + problem.languages,
            include=self.include + problem.include,
            private=(*problem.private, self.path),
            **changes,
        )
        for folder in found:
            problem = folder.amend(problem)
        return problem

    def _plan(
        self,
        plan: int | dict[str, Any],
        node: Node,
        problem: dict[str, Any],
        packaged: tuple[Batch, ...] | None,
    ) -> tuple[Batch, ...]:
        """`packaged` is the plan of the package that the problem amends."""
        subtasks = problem.get("subtasks", {})
        edges = isinstance(plan, int) and plan > 0
        if isinstance(plan, int):
            names = [name for name, (fields, _) in subtasks.items() if "tests" not in fields]
            by_subtask: dict[str, Any] = {
                name: {"count": plan, "subtask": (name, node)} for name in names
            }
            plan = by_subtask or {"random": {"count": plan}}
        batches: list[Batch] = []
        total = 0
        for name, fields in plan.items():
            # The default tests come first, so that their seeds do not depend on the other batches.
            if isinstance(fields, int):
                usual = (DEFAULT_BATCH._replace(repeat=fields),) if packaged is None else packaged
                batches += usual if fields else ()
                total += fields * max(len(subtasks), 1)
                _require_few_enough(total, node)
                continue
            subtask, place = fields.get("subtask", (None, node))
            if subtask is not None and subtask not in subtasks:
                raise place.error(f"there is no subtask '{subtask}'; {suggest(subtask, subtasks)}")
            generator = self._source(fields["generator"]) if "generator" in fields else None
            arguments, count = fields.get("args", {}), fields.get("count", 1)
            needs_generator = count and (arguments or "input" not in problem)
            if needs_generator and not generator and "generator" not in problem:
                raise node.error(f"the plan's '{name}' needs a 'generator'")
            total += max(count, 1) * math.prod(map(len, arguments.values()))
            _require_few_enough(total, node)
            for values in itertools.product(*arguments.values()):
                args = tuple(zip(arguments, values))
                varying = [str(value) for key, value in args if len(arguments[key]) > 1]
                label = "-".join([name, *varying])
                batches.append(Batch(label, count, args, subtask, generator=generator, edges=edges))
        return tuple(batches)


def _require_few_enough(tests: int, plan: Node) -> None:
    if tests > caps.GENERATED_TESTS:
        raise plan.error(
            f"the plan is over the limit of {caps.GENERATED_TESTS:,} tests; use 'judge stress'"
        )


def _samples(samples: tuple[dict[str, str], ...]) -> list[Test]:
    tests = []
    for number, sample in enumerate(samples, 1):
        data = {key: text.encode(errors="replace") for key, text in sample.items()}
        tests.append(Test(f"sample-{number}", data["input"], data.get("output"), sample=True))
    return tests


def _subtasks(
    entries: dict[str, tuple[dict[str, Any], Node]], described: bool
) -> tuple[Subtask, ...]:
    subtasks: list[Subtask] = []
    for name, (fields, node) in entries.items():
        if "constraints" in fields and not described:
            raise node.error(
                "a subtask's 'constraints' need the problem's 'input'; or use 'args' or 'tests'"
            )
        arguments, place = fields.get("args", ({}, node))
        if any(len(values) != 1 for values in arguments.values()):
            raise place.error("a subtask's arguments take one value each; lists belong in 'plan'")
        requires, place = fields.get("requires", ((), node))
        for other in requires:
            if other not in (earlier := [subtask.name for subtask in subtasks]):
                raise place.error(f"'{other}' is not an earlier subtask; {suggest(other, earlier)}")
        subtasks.append(
            Subtask(
                name,
                points=fields["points"],
                scoring=fields.get("scoring", "min"),
                args=tuple((key, values[0]) for key, values in arguments.items()),
                constraints=fields.get("constraints"),
                patterns=fields.get("tests", ()),
                requires=requires,
            )
        )
    return tuple(subtasks)
