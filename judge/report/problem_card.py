"""The result of `judge show`."""

import re
import textwrap
from collections.abc import Iterator

from judge.model.problem import Comparison, Problem, Subtask, Test
from judge.model.results import Excerpt
from judge.model.text import printable
from judge.model.units import show_size
from judge.report.documents import milliseconds
from judge.report.excerpts import block
from judge.report.screen import bold, dim, table

_WIDEST, _SAMPLE_LINES = 100, 100


def _samples(problem: Problem) -> list[Test]:
    return [*(problem.dialogues or ()), *(test for test in problem.tests if test.sample)]


def _constraints(problem: Problem) -> str:
    passages = problem.description.constraints if problem.description else ()
    return "\n".join(passage.text.strip("\n") for passage in passages)


def _restriction(subtask: Subtask) -> str:
    parts = subtask.constraints.text.strip().splitlines() if subtask.constraints else []
    parts += (f"{name} = {value}" for name, value in subtask.args)
    return "; ".join(parts)


def _judged_by(problem: Problem) -> str:
    if problem.is_interactive:
        return "interactive"
    rules = [
        " ".join([checker.name, *checker.args]) if isinstance(checker, Comparison) else "a program"
        for checker in problem.checkers or [Comparison()]
    ]
    return f"checker: {', '.join(rules)}"


def lines(problem: Problem, columns: int) -> Iterator[str]:
    yield bold(printable(problem.name)) + printable(f"  {problem.title}".rstrip())
    yield from (dim(printable(text)) for text in (problem.contest, problem.url) if text)
    time = "time limit from its solutions" if problem.inference else f"{problem.limits.time:g} s"
    facts = [time, show_size(problem.limits.memory), _judged_by(problem)]
    if problem.objective:
        facts.append(f"{'higher' if problem.objective == 'max' else 'lower'} scores are better")
    facts += [f"reads {problem.input_file}"] if problem.input_file else []
    facts += [f"writes {problem.output_file}"] if problem.output_file else []
    facts += ["with a grader"] if problem.has_grader else []
    yield printable(", ".join(facts))
    for paragraph in filter(None, re.split(r"\n\s*\n", problem.summary.strip())):
        yield ""
        yield textwrap.fill(printable(paragraph), max(20, min(columns - 1, _WIDEST)))
    if problem.description:
        # It describes the tests, which with an interactor are not what a solution reads.
        title = "The interactor's input" if problem.interactor else "Input"
        yield from _section(title, problem.description.input.text.splitlines())
        yield from _section("Constraints", _constraints(problem).splitlines())
    rows = [
        [one.name, "" if one.points is None else f"{one.points:g} points", _restriction(one)]
        for one in problem.subtasks
    ]
    yield from _section("Subtasks", table(rows, right=[1]))
    for test in _samples(problem):
        yield ""
        hidden = problem.interactor and test not in (problem.dialogues or ())
        title = f"{printable(test.name)}: {'hidden ' if hidden else ''}input"
        yield from block(title, Excerpt.of(test.read_input()), _SAMPLE_LINES)
        if answer := test.read_answer():
            yield from block(f"{printable(test.name)}: output", Excerpt.of(answer), _SAMPLE_LINES)


def _section(title: str, body: list[str]) -> list[str]:
    return ["", bold(title), *(f"  {printable(line)}" for line in body)] if body else []


def fields(problem: Problem) -> dict[str, object]:
    def text(data: bytes | None) -> str | None:
        return None if data is None else data.decode("utf-8", "backslashreplace")

    return {
        "title": problem.title,
        "url": problem.url or None,
        "contest": problem.contest or None,
        "summary": problem.summary,
        "time_limit_ms": None if problem.inference else milliseconds(problem.limits.time),
        "memory_limit_kib": problem.limits.memory // 1024,
        "interactive": problem.is_interactive,
        "objective": problem.objective,
        "input_file": problem.input_file,
        "output_file": problem.output_file,
        "input": problem.description.input.text if problem.description else None,
        "constraints": _constraints(problem) or None,
        "subtasks": [
            {"name": one.name, "points": one.points, "constraints": _restriction(one)}
            for one in problem.subtasks
        ],
        "samples": [
            {"name": one.name, "input": text(one.read_input()), "output": text(one.read_answer())}
            for one in _samples(problem)
        ],
    }
