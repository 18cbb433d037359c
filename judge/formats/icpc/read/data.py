"""The `data` folder: its tests, and the tree of groups that they are in."""

from __future__ import annotations

import filecmp
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.formats.icpc.read import generators, settings
from judge.formats.icpc.read.settings import Constants, Settings
from judge.formats.strict_yaml.nodes import Node
from judge.model.errors import ConfigError
from judge.model.files import shown
from judge.model.problem import Test

_GROUP_FILES = ("test_group.yaml", "testdata.yaml")
_CHECKER_KEYS = ("output_validator_args", "output_validator_flags")
_VALIDATOR_KEYS = ("input_validator_args", "input_validator_flags")
_FOR_DISPLAY = ("input_visualizer_args", "output_visualizer_args", "full_feedback")
_TEST_KEYS = ("args", *_CHECKER_KEYS, *_VALIDATOR_KEYS, *_FOR_DISPLAY, "hint", "description")
LEGACY_KEYS = ("on_reject", "accept_score", "reject_score", "range", "grading", "grader_flags")
_SCORING_KEYS = ("max_score", "score_aggregation", "require_pass", "scoring")
_GROUP_KEYS = (*_TEST_KEYS, *LEGACY_KEYS, *_SCORING_KEYS)


class Group(NamedTuple):
    name: str  # its path in `data`
    chain: tuple[Settings, ...]  # its own settings, then those of the folders above it
    declared: bool  # it has a settings file
    parts: tuple[Test | Group, ...]

    def nearest(self, key: str) -> Settings:
        return next((one for one in self.chain if key in one), self.chain[0])

    def groups(self) -> list[Group]:
        return [part for part in self.parts if isinstance(part, Group)]

    def walk(self) -> Iterator[Group]:
        yield self
        for group in self.groups():
            yield from group.walk()

    def tests(self) -> Iterator[Test]:
        for part in self.parts:
            yield from part.tests() if isinstance(part, Group) else (part,)


def read(data: Path, top: Node, constants: Constants, notes: list[str]) -> Group:
    """Folders without tests are left out. `top` is the folder's entry in generators.yaml, which
    stands in for the settings files that have not been written from it."""

    def group(
        folder: Path, plan: Node, above: tuple[Settings, ...], seen: tuple[Path, ...]
    ) -> Group:
        if folder.resolve() in seen:
            raise ConfigError(f"{shown(folder)} is a link to a folder above it; remove the link")
        name = "" if folder == data else folder.relative_to(data).as_posix()
        file = next((folder / n for n in _GROUP_FILES if (folder / n).is_file()), None)
        planned = next((plan.entries[n] for n in _GROUP_FILES if n in plan.entries), None)
        chain = (_settings(file or folder / _GROUP_FILES[0], planned, constants), *above)
        notes.extend(chain[0].others(_GROUP_KEYS))
        parts: dict[str, Test | Group] = {}
        for path in settings.listed(folder):
            if not name and path.name not in ("sample", "secret"):
                continue
            if path.is_dir() and path.suffix != ".files":
                inner = group(
                    path, generators.entry(plan, path.name), chain, (*seen, folder.resolve())
                )
                if inner.parts:  # the NUL sorts it just after a test with the same name
                    parts[f"{path.name}\0"] = inner
            elif path.suffix == ".in":
                planned_test = generators.entry(plan, path.stem).entries.get("yaml")
                own = _settings(path.with_suffix(".yaml"), planned_test, constants)
                notes.extend(own.others(_TEST_KEYS))
                parts[path.stem] = _test(path, f"{name}/{path.stem}", (own, *chain))
        declared = file is not None or bool(planned and planned.entries)
        return Group(name, chain, declared, tuple(parts[key] for key in sorted(parts)))

    return group(data, top, (), ())


def _settings(file: Path, planned: Node | None, constants: Constants) -> Settings:
    if planned and planned.entries and not file.is_file():
        return Settings(planned)
    return Settings.load(file, constants)


def _test(path: Path, name: str, chain: tuple[Settings, ...]) -> Test:
    def nearest(*keys: str) -> Node | None:
        return next((one[key] for one in chain for key in keys if key in one), None)

    if not path.is_file():
        raise ConfigError(f"{shown(path)} is a link to nothing; restore its target or remove it")
    answer, extra, args = path.with_suffix(".ans"), path.with_suffix(".files"), nearest("args")
    return Test(
        name,
        path,
        answer if answer.is_file() else None,
        verbatim=True,
        sample=name.startswith("sample/"),
        args=settings.words(args) if args else (),
        checker_args=_checker_args(nearest(*_CHECKER_KEYS)),
        validator_args=_by_program(nearest(*_VALIDATOR_KEYS)),
        files=extra if extra.is_dir() else None,
    )


def _by_program(node: Node | None) -> tuple[tuple[str, tuple[str, ...]], ...]:
    if node is None:
        return ()
    if not isinstance(node.value, dict):
        return (("", settings.words(node)),)
    given = Settings(node)
    if given.entries.keys() <= {"name", "flags"}:
        return ((given.text("name"), given.words("flags")),)
    return tuple((name, given.words(name)) for name in given.entries)


def _checker_args(node: Node | None) -> tuple[str, ...]:
    found = _by_program(node)
    if node and len(found) > 1:
        raise node.error("arguments for each output validator are not supported; give one list")
    return found[0][1] if found else ()


def with_links(tests: Sequence[Test]) -> tuple[Test, ...]:
    """Marks the tests that are links to one input, and that are judged alike."""
    alike: dict[object, list[str]] = {}
    by_input: dict[tuple[int, int], list[Test]] = {}
    for test in tests:
        assert isinstance(test.input, Path)
        if (status := test.input.stat()).st_ino:  # some file systems number no file
            by_input.setdefault((status.st_dev, status.st_ino), []).append(test)
    for file, linked in by_input.items():
        for test in linked if len(linked) > 1 else ():
            answer = test.answer.resolve() if isinstance(test.answer, Path) else None
            first = linked[0].answer
            if answer and isinstance(first, Path) and filecmp.cmp(answer, first, shallow=False):
                answer = first.resolve()
            most = test.points if test.scores == "bounded" else None
            extra = test.files and test.files.resolve()
            key = (file, answer, extra, test.args, test.checker_args, test.scores, most)
            alike.setdefault(key, []).append(test.name)
    links = {name: names[0] for names in alike.values() if len(names) > 1 for name in names}
    return tuple(test._replace(link=links.get(test.name, "")) for test in tests)
