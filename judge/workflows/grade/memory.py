"""Keeps tests' results in the cache, under the solution, the test, the problem and the judge.

No key covers installed libraries, the machine's load, or a file that a compiled checker opens.
"""

import functools
import pickle
import re
from collections.abc import Sequence
from pathlib import Path

from judge.engine.built_problem import BuiltProblem
from judge.model import files
from judge.model.problem import Passage, Test
from judge.model.results import TestResult
from judge.model.verdict import Verdict
from judge.process.observer import Version, version
from judge.programs.cache import Cache, digest
from judge.programs.executable import Executable
from judge.programs.folders import files_in
from judge.programs.functions import Function

_NO_LIBRARY = rb"ModuleNotFoundError|ImportError|Cannot find (module|package)"


@functools.cache
def _own_code() -> str:
    sources = sorted(Path(__file__).parents[2].rglob("*.py"))
    return digest(*(path.read_bytes() for path in sources))


def _lasting(value: object) -> object:
    """Without what differs from one command to the next and changes no result."""
    if isinstance(value, Executable):
        return value.key, value.env, value.language.time_factor
    if isinstance(value, Function):
        return value.key
    if isinstance(value, Passage):
        return value.text
    return tuple(map(_lasting, value)) if isinstance(value, tuple) else value


class ResultMemory:
    """For one problem. A solution has one entry, with its results by their tests' keys."""

    def __init__(self, cache: Cache, built: BuiltProblem, tests: Sequence[Test]) -> None:
        """The tests' files are read now, before any solution is judged on them."""
        self._cache = cache
        # What makes the tests counts through the tests themselves, and scores are worked out anew.
        rules = built._replace(validators=(), filter=None, generator=None, samples=(), subtasks=())
        fields = rules._asdict() | {"runner": None, "hidden": built.hidden is not None}
        self._key = digest("results", _own_code(), _lasting(tuple(fields.values())))
        self._contents: dict[Path, str] = {}
        self._versions: dict[Path, Version] = {}
        for test in tests:
            self._key_of(test)

    def _key_of(self, test: Test) -> str:
        plain = test._replace(subtasks=(), position=0)
        return digest(*(self._content(one) if isinstance(one, Path) else one for one in plain))

    def _content(self, path: Path) -> str:
        if path not in self._contents:
            inside = files_in(path)
            self._versions |= {file: version(str(file)) for file in inside}
            parts = ((str(file.relative_to(path)), digest(files.read(file))) for file in inside)
            self._contents[path] = digest(*parts)
        return self._contents[path]

    def recall(self, code: Executable, tests: Sequence[Test]) -> list[tuple[Test, TestResult]]:
        known = self._stored(code)
        return [(test, known[key]) for test in tests if (key := self._key_of(test)) in known]

    def _stored(self, code: Executable) -> dict[str, TestResult]:
        entry = self._cache.find(digest(self._key, _lasting(code)))
        return pickle.loads((entry.folder / "results").read_bytes()) if entry else {}

    def keep(self, code: Executable, judged: Sequence[tuple[Test, TestResult]]) -> None:
        results = self._stored(code) | {self._key_of(test): result for test, result in judged}
        if any(version(str(path)) != seen for path, seen in self._versions.items()):
            return  # a test was saved meanwhile, so they belong to no known version
        lasting = {key: result for key, result in results.items() if _will_hold(result)}
        with self._cache.draft() as draft:
            (draft / "results").write_bytes(pickle.dumps(lasting))
            self._cache.commit(draft, digest(self._key, _lasting(code)), {}, replace=True)


def _will_hold(result: TestResult) -> bool:
    """Not so if it may be this machine's doing: no key covers the libraries that are installed."""
    if result.doubt:  # whose remedy may quote this command
        return False
    if result.verdict == Verdict.RE:
        return result.evidence is not None and not re.search(_NO_LIBRARY, result.evidence.stderr)
    return result.verdict != Verdict.JE
