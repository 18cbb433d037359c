"""A Polygon package, read into the model."""

import contextlib
import json
import os
import re
import shlex
from fnmatch import fnmatchcase
from pathlib import Path

from judge.checking import compare
from judge.formats.polygon import xml
from judge.formats.polygon.xml import Element
from judge.model import files
from judge.model.errors import suggest
from judge.model.files import shown
from judge.model.problem import (
    ACCEPTED,
    Batch,
    Comparison,
    Expectation,
    Limits,
    Passes,
    Problem,
    Solution,
    Source,
    Subtask,
    Test,
)
from judge.model.verdict import TIMEOUTS, Verdict

# Each language with one of Polygon's names for it, to try `for-types` patterns on.
_LANGUAGES = (
    ("cpp", r"cpp\b", "cpp.g++17"),
    ("c", r"c\.", "c.gcc"),
    ("python2", r"python\.(pypy)?2", "python.2"),
    ("pypy", r"python\.pypy", "python.pypy3"),
    ("python", r"python", "python.3"),
    ("java", r"java(?!script)", "java11"),
    ("kotlin", r"kotlin", "kotlin"),
    ("rust", r"rust", "rust"),
    ("go", r"go\b", "go"),
    ("csharp", r"csharp", "csharp.mono"),
    ("ruby", r"ruby", "ruby"),
    ("haskell", r"haskell", "haskell.ghc"),
)
_OLD_COMPILERS = {"cpp.g++": "c++98", "cpp.g++0x": "c++11", "cpp.ms": "c++11"}
_AC, _WA, _MLE = (frozenset({verdict}) for verdict in (Verdict.AC, Verdict.WA, Verdict.MLE))
_FAILURES = frozenset(Verdict) - {Verdict.AC, Verdict.CE, Verdict.JE}
_TAGS = {
    "main": ACCEPTED[0],
    "accepted": ACCEPTED[0],
    "wrong-answer": Expectation(required=_WA),
    "presentation-error": Expectation(required=_WA),
    "time-limit-exceeded": Expectation(required=TIMEOUTS),
    "memory-limit-exceeded": Expectation(required=_MLE),
    "time-limit-exceeded-or-accepted": Expectation(permitted=TIMEOUTS | _AC),
    "time-limit-exceeded-or-memory-limit-exceeded": Expectation(required=TIMEOUTS | _MLE),
    "rejected": Expectation(required=_FAILURES),
    "failed": Expectation(required=_FAILURES),
}
_PROGRAM_TIME = 30.0
_UNGROUPED = "tests"


def read(folder: Path, name: str) -> Problem:
    return _Package(folder).problem(name)


def _author(statement: Path | None) -> str:
    if statement:
        with contextlib.suppress(OSError, ValueError, KeyError, TypeError):
            properties = statement.with_name("problem-properties.json").read_bytes()
            return str(json.loads(properties)["authorName"] or "")
    return ""


class _Package:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.root = xml.load(folder / "problem.xml")
        self.judging = self.root.one("judging")
        sets = self.judging.all("testset")
        main = (one for one in sets if one.get("name") == "tests")
        self.testset = next(main, self.judging.one("testset"))
        unused = (one for one in sets if one is not self.testset)
        self.notes = [one.note(f"the test set '{one.get('name')}' is not run") for one in unused]

    def problem(self, name: str) -> Problem:
        names = {one.get("language"): one.get("value") for one in self.root.all("names/name")}
        checker = self.checker()
        tests, plan = self.tests(grouped=isinstance(checker, Source) and checker.grouped)
        solutions, reference = self.solutions()
        interactor = self.root.first("assets/interactor")
        validators = self.root.all("assets/validators/validator")
        validators += self.root.all("assets/validator")
        headers = (self.path(f, f.get("path")) for f in self.root.all("files/resources/file"))
        for asset in self.root.one("assets").children:
            if asset.tag not in ("checker", "interactor", "validators", "validator", "solutions"):
                self.notes.append(asset.note(f"<{asset.tag}> is not supported, so it is not used"))
        problem = Problem(
            name,
            self.folder,
            title=names.get("english") or next(iter(names.values()), ""),
            limits=Limits(
                self.testset.one("time-limit").number(1, 10**8) / 1000,
                int(self.testset.one("memory-limit").number(1024, 1 << 40)),
            ),
            tests=tuple(tests),
            plan=tuple(plan),
            validators=tuple(map(self.source, validators)),
            checkers=(checker,) if checker else (),
            interactor=self.source(interactor) if interactor else None,
            passes=self.passes(interactor),
            reference=reference,
            solutions=solutions,
            subtasks=self.subtasks(),
            input_file=self.file_name("input-file", "stdin"),
            output_file=self.file_name("output-file", "stdout"),
            program_time=_PROGRAM_TIME,
            include=tuple(dict.fromkeys(path.parent for path in headers if path.suffix == ".h")),
            solution_extras=self.extras(),
            private=tuple(
                path
                for path in self.folder.iterdir()
                if path.name in ("files", "solutions", "tests", "stresses") or path.stem == "check"
            ),
        )
        statement = self.statement()
        return problem._replace(
            notes=tuple(self.notes), statement=statement, author=_author(statement)
        )

    def statement(self) -> Path | None:
        """In English if it is there, and as TeX if it is there."""
        listed = sorted(
            self.root.all("statements/statement"),
            key=lambda one: (one.get("language") != "english", "tex" not in one.get("type")),
        )
        paths = (Path(os.path.normpath(self.folder / one.get("path"))) for one in listed)
        return next((p for p in paths if p.is_relative_to(self.folder) and p.is_file()), None)

    def path(self, element: Element, text: str) -> Path:
        path = Path(os.path.normpath(self.folder / text.replace("\\", "/")))
        if not path.is_relative_to(self.folder) or path == self.folder:
            raise element.error(f"'{text}' must be the path of a file in the package")
        return path

    def existing(self, element: Element) -> Path:
        path = self.path(element, element.get("path"))
        if not path.is_file():
            raise element.error(f"{shown(path)} is missing; download the package again")
        return path

    def source(self, owner: Element) -> Source:
        element = owner.one("source")
        kinds = (name for name, pattern, _ in _LANGUAGES if re.match(pattern, element.get("type")))
        percent = self.judging.get("treat-points-from-checker-as-percent") == "true"
        return Source(
            self.existing(element),
            next(kinds, None),
            points="percent" if percent else "absolute",
            standard=_standard(element.get("type")),
        )

    def file_name(self, attribute: str, stream: str) -> str | None:
        name = self.judging.get(attribute)
        if re.search(r"[/\\]|^\.\.?$", name):
            raise self.judging.error(f"{attribute} must be a file name with no folder")
        return None if name in ("", stream) else name

    def checker(self) -> Source | Comparison | None:
        element = self.root.first("assets/checker")
        if element is None:
            return None
        if element.get("type", "testlib") != "testlib":
            raise element.error(f"a checker of the type '{element.get('type')}' is not supported")
        name = element.get("name")
        if name.startswith("std::") and (standard := compare.standard_name(name)):
            return Comparison(standard)
        source = self.source(element)
        asks = re.search(rb"checker\s*\.\s*(group|testset)\b|--group", files.read(source.path))
        return source._replace(grouped=bool(asks))

    def passes(self, interactor: Element | None) -> Passes:
        most = int(self.judging.number(1, 100, "run-count")) if self.judging.get("run-count") else 1
        # Before Polygon had a setting for it, this tag asked for the second run.
        if any(tag.get("value") == "run-twice" for tag in self.root.all("tags/tag")):
            most = max(most, 2)
        if most == 1:
            return Passes()
        if interactor is None:
            self.notes.append(
                self.judging.note("with no interactor, each run's output is the next one's input")
            )
            return Passes(most)
        runs = tuple(int(run.number(1, most)) for run in interactor.all("runs/run")) or (1,)
        return Passes(most, None if len(set(runs)) == most else runs)

    def stored(self, pattern: Element | None, number: int) -> Path | None:
        if pattern is None:
            return None
        if not re.fullmatch(r"[^%]*%0?\d?d[^%]*", pattern.text):
            raise pattern.error(f"'{pattern.text}' must hold one number, as tests/%02d does")
        return self.path(pattern, pattern.text % number)

    def tests(self, grouped: bool) -> tuple[list[Test], list[Batch]]:
        inputs = self.testset.one("input-path-pattern")
        answers = self.testset.first("answer-path-pattern")
        listed = self.testset.all("tests/test")
        if not listed:  # old packages only count them
            listed = [self.testset] * int(self.testset.one("test-count").number(1, 100_000))
        scored = self.scored()
        tests, plan = [], []
        for number, element in enumerate(listed, 1):
            input, answer = self.stored(inputs, number), self.stored(answers, number)
            assert input
            group = element.get("group")
            args = ("--testset", self.testset.get("name"), *(("--group", group) if group else ()))
            test = Test(
                f"{number:02}",
                input,
                subtasks=(group or _UNGROUPED,) if scored else (),
                sample=element.get("sample") == "true",
                position=number,
                points=_points(element) if scored else None,
                checker_args=args if grouped else (),
                validator_args=(("", args),),
            )
            if input.is_file():
                answer = answer if answer and answer.is_file() else None
                tests.append(test._replace(answer=answer, verbatim=not _from_windows(input)))
            elif element.get("cmd"):
                plan.append(self.batch(element, test))
            else:
                raise element.error(f"{shown(input)} is missing; download the package again")
        return tests, plan

    def batch(self, element: Element, test: Test) -> Batch:
        try:
            name, *args = shlex.split(element.get("cmd"))
        except ValueError:
            raise element.error(f"the command '{element.get('cmd')}' cannot be split") from None
        programs = {
            Path(one.one("source").get("path")).stem: one
            for one in self.root.all("files/executables/executable")
        }
        program = programs.get(name) or programs.get(Path(name).stem)
        if program is None:
            raise element.error(f"there is no generator '{name}'; {suggest(name, programs)}")
        takes = element.get("from-file") or None
        if takes and re.search(r"[/\\]", takes):
            raise element.error("from-file must be a file name with no folder")
        return Batch(
            test.name, generator=self.source(program), command=tuple(args), takes=takes, like=test
        )

    def scored(self) -> bool:
        return any(map(_points, self.testset.all("tests/test") + self.testset.all("groups/group")))

    def subtasks(self) -> tuple[Subtask, ...]:
        if not self.scored():
            return ()
        totals: dict[str, float] = {}
        for test in self.testset.all("tests/test"):
            name = test.get("group") or _UNGROUPED
            totals[name] = totals.get(name, 0) + _points(test)
        declared = {group.get("name"): group for group in self.testset.all("groups/group")}
        done: dict[str, Subtask] = {}

        def add(name: str, waiting: tuple[str, ...]) -> None:
            group = declared.get(name)
            requires = []
            for dependency in group.all("dependencies/dependency") if group else ():
                other = dependency.get("group")
                if other in waiting:
                    raise dependency.error(
                        f"the group '{other}' depends on itself; break the cycle"
                    )
                if other not in totals and other not in declared:
                    raise dependency.error(f"there is no group '{other}'; {suggest(other, totals)}")
                if other in totals:
                    requires.append(other)
                    if other not in done:
                        add(other, (*waiting, other))
            policy = group.get("points-policy", "each-test") if group else "each-test"
            if group and policy not in ("each-test", "complete-group"):
                raise group.error(f"the points policy '{policy}' is not supported")
            whole = policy == "complete-group"
            points = (_points(group) if group and whole else 0) or round(totals[name], 9)
            done[name] = Subtask(name, points, "min" if whole else "sum", requires=tuple(requires))

        for name in totals:
            if name not in done:
                add(name, (name,))
        return tuple(done.values())

    def solutions(self) -> tuple[tuple[Solution, ...], Source | None]:
        solutions, reference = [], None
        for element in self.root.all("assets/solutions/solution"):
            tag = element.get("tag")
            if tag == "do-not-run":
                continue
            if tag not in _TAGS:
                self.notes.append(
                    element.note(f"the tag '{tag}' is not known, so any verdict does")
                )
            for extra in element.children:
                if extra.tag not in ("source", "binary"):
                    self.notes.append(extra.note(f"<{extra.tag}> is not supported, so not checked"))
            source = self.source(element)
            reference = source if tag == "main" else reference
            label = source.path.relative_to(self.folder).as_posix()
            solutions.append(Solution(source, (_TAGS.get(tag, Expectation()),), label))
        solutions.sort(key=lambda one: (one.source != reference, one.rules != ACCEPTED))
        return tuple(solutions), reference

    def extras(self) -> tuple[tuple[str, tuple[Path, ...]], ...]:
        """Graders and their headers."""
        found: dict[str, tuple[Path, ...]] = {}
        for file in self.root.all("files/resources/file"):
            if not any(asset.get("name") == "solution" for asset in file.all("assets/asset")):
                continue
            if any(stage.get("name") != "compile" for stage in file.all("stages/stage")):
                self.notes.append(file.note("this file is there when solutions build, not run"))
            patterns = re.split(r"[;, ]+", file.get("for-types") or "*")
            for name, pattern, example in _LANGUAGES:
                if any(fnmatchcase(example, p) or re.match(pattern, p) for p in patterns):
                    found[name] = (*found.get(name, ()), self.existing(file))
        return tuple(found.items())


def _standard(kind: str) -> str:
    """From a source's type, such as cpp.gcc14-64-msys2-g++23."""
    stated = re.match(r"cpp\..*(?:\+\+|ms20)(11|14|17|20|23)\b", kind)
    return f"c++{stated[1]}" if stated else _OLD_COMPILERS.get(kind, "")


def _points(element: Element) -> float:
    return element.number(0, 10**9, "points") if element.get("points") else 0.0


def _from_windows(path: Path) -> bool:
    """Polygon stores tests with CRLF, which a solution there reads as LF."""
    with open(path, "rb") as file:
        head = file.read(4096)
        file.seek(max(0, path.stat().st_size - 2))
        return b"\r\n" in head or file.read() == b"\r\n"
