"""Which files are inputs and which their answers, in the namings that judges and tools use."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from judge.model.problem import Test
from judge.model.text import natural_key

_ENDINGS = (".ans", ".expected", ".exp", ".ok")
_WORDS = ("expected", "expected_output", "expected-output", "correct", "answer", "ans", "exp")
# What marks an input, what stands there instead in its answer, and what is left in its name.
# A solution may have left a file named "out" or "output", so those come last.
_NAMINGS = (
    (r"\.in$", (*_ENDINGS, ".a", ".sol", ".ans.txt", ".out", ".out.txt"), ""),
    (r"\.inp$", (*_ENDINGS, ".out"), ""),
    (r"\.input$", (*_ENDINGS, ".answer", ".output"), ""),
    (r"\.in(?=\.[^./]+$)", (*_ENDINGS, ".out"), ""),
    (r"(?<![^/])I\.(?=\d+$)", ("O.",), ""),
    (r"(?<![^/])input(?=[^/a-z]*(\.txt)?$)", (*_WORDS, "output"), "input"),
    (r"(?<![^/])in(?=[^/a-z]*(\.txt)?$)", (*_WORDS, "out"), "in"),
    (r"(?<=[-_.])input(?=[^/a-z]*(\.txt)?$)", (*_WORDS, "output"), "input"),
    (r"(?<=\d)$", (".a",), ""),
)
# Folders of inputs, each with the names that the folder of their answers may have.
_FOLDERS = {
    "in": ("expected", "ans", "out"),
    "input": ("expected", "answer", "output"),
    "inputs": ("expected", "answers", "outputs"),
}
_ANSWER_FOLDERS = tuple(dict.fromkeys(name for names in _FOLDERS.values() for name in names))
FOLDERS = (*_FOLDERS, *_ANSWER_FOLDERS)
_NOT_INPUTS = (".out", ".ans", ".py", ".cpp", ".h", ".yml", ".yaml")
SKIPPED = re.compile(r"^[.#]|~$|\.(bak|swp|orig)$|^(__MACOSX|__pycache__|failures)$")


def merged(groups: Iterable[Sequence[Test]]) -> tuple[Test, ...]:
    """In order, with a number added to a name that is already taken."""
    tests: dict[str, Test] = {}
    for test in (test for group in groups for test in group):
        name, number = test.name, 1
        while name in tests:
            number += 1
            name = f"{test.name}~{number}"
        tests[name] = test._replace(name=name)
    return tuple(tests.values())


def reads_back(names: Sequence[str]) -> bool:
    """Whether tests saved as NAME.in and NAME.ans are found under these names, in this order."""
    if any(SKIPPED.search(part) for name in names for part in name.split("/")):
        return False
    found = paired(Path(), [name + suffix for name in names for suffix in (".in", ".ans")])
    return [(test.name, test.answer) for test in found] == [(n, Path(f"{n}.ans")) for n in names]


def numbered(names: Sequence[str]) -> list[str]:
    """File names that keep this order however they are sorted."""
    width = len(str(len(names)))
    plain = (re.sub(r"[^A-Za-z0-9_-]+", "-", name).strip("-")[:100] for name in names)
    return [f"{number:0{width}}-{name}".rstrip("-") for number, name in enumerate(plain, 1)]


def walk(folder: Path) -> Iterator[str]:
    for root, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not SKIPPED.search(name)]
        base = Path(root).relative_to(folder).as_posix()
        prefix = "" if base == "." else f"{base}/"
        yield from (prefix + name for name in names if not SKIPPED.search(name))


def paired(folder: Path, names: Sequence[str]) -> tuple[Test, ...]:
    exact = set(names)
    by_lower = {name.lower(): name for name in names}
    tests = []
    for name in sorted(names, key=natural_key):
        if (reading := _as_input(name)) is None:
            continue
        label, candidates, certain = reading
        found = (c if c in exact else by_lower.get(c.lower()) for c in candidates)
        answers = (folder / one for one in dict.fromkeys(found) if one and one != name)
        answer, passed_over = next(answers, None), next(answers, None)
        if answer or certain:
            tests.append(Test(label, folder / name, answer, passed_over=passed_over))
    return merged([tests])


def _as_input(name: str) -> tuple[str, list[str], bool] | None:
    """The test's name, its answer's possible names, and whether it counts with no answer."""
    label, candidates, certain = name, [name], False
    for pattern, answers, kept in _NAMINGS:
        if match := re.search(pattern, name, re.I):
            before, after = name[: match.start()], name[match.end() :]
            label = before + kept + after
            candidates = [before + answer + after for answer in answers]
            marked = bool(match[0]) or name.rpartition("/")[2].isdigit()
            certain = marked and not name.lower().endswith(_NOT_INPUTS)
            break
    *parents, leaf = name.split("/")
    parent = parents[-1].lower() if parents else ""
    if others := _FOLDERS.get(parent):
        if leaf.lower().endswith((".out", ".ans")):
            return None
        leaves = [*(candidate.rpartition("/")[2] for candidate in candidates), leaf]
        apart = ["/".join([*parents[:-1], other, one]) for other in others for one in leaves]
        candidates = apart + candidates
        label = "/".join([*parents[:-1], label.rpartition("/")[2]])
        certain = True
    if parent in _ANSWER_FOLDERS or candidates == [name]:
        return None
    return label.removesuffix(".txt") or name, candidates, certain
