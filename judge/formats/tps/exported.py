"""The tests and subtasks of what `tps export CMS` writes."""

from pathlib import Path

from judge.formats.icpc.read.settings import listed
from judge.formats.tps import json_file
from judge.model.files import shown
from judge.model.problem import Subtask, Test
from judge.model.text import natural_key


def read(folder: Path) -> tuple[list[Test], tuple[Subtask, ...]]:
    inputs = (path for path in listed(folder / "tests") if path.suffix == ".in")
    tests = {}
    for path in sorted(inputs, key=lambda path: natural_key(path.stem)):
        answer = path.with_suffix(".out")
        tests[path.stem] = Test(
            path.stem, path, answer if answer.is_file() else None, verbatim=True
        )
    subtasks: list[Subtask] = []
    for path in listed(folder / "subtasks"):
        given = json_file.load(path)
        if given.text("output_only") == "true":
            raise given["output_only"].error("output-only subtasks are not supported")
        is_sample = not subtasks and not given.number("score", 0)
        subtasks.append(Subtask(path.stem, given.number("score", 0)))
        for name in given.words("testcases"):
            if name not in tests:
                missing = shown(folder / "tests" / f"{name}.in")
                raise given["testcases"].error(f"{missing} is missing; export the task again")
            test = tests[name].within([path.stem])
            tests[name] = test._replace(sample=test.sample or is_sample)
    if subtasks:
        return list(tests.values()), tuple(subtasks)
    return [test.within(["tests"]) for test in tests.values()], (Subtask("tests", 100, "sum"),)
