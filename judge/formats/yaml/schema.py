"""The keys of problems.yaml. The loader and the JSON Schema both come from this one model."""

import re
from typing import Any

from judge.checking.compare import NAMES
from judge.formats.strict_yaml.nodes import Node
from judge.formats.strict_yaml.value_types import (
    BOOLEAN,
    NUMBER,
    TEXT,
    WORD,
    choice,
    either,
    integer,
    list_of,
    located,
    map_of,
    one_or_more,
    record,
    scalar,
    then,
)
from judge.model import caps, shell, units
from judge.model.problem import DEFAULT_BATCH, OBJECTIVES, PROTOCOLS, Comparison, Passage
from judge.model.verdict import FAILURES, Verdict

VERSION = 1


def _version(text: str) -> int:
    if text != str(VERSION):
        raise ValueError(
            f"this judge reads version {VERSION}, not '{text}'; a later one needs a newer judge"
        )
    return VERSION


def tolerance(text: str) -> str:
    try:
        value = float(text)
    except ValueError:
        value = -1
    if value > 1 and (match := re.fullmatch(r"([\d.]+)[eE]\+?(\d+)", text)):
        raise ValueError(
            f"a tolerance of {text} accepts anything: did you mean {match[1]}e-{match[2]}?"
        )
    if not 0 <= value < 1:
        raise ValueError(f"'{text}' is not a tolerance; write one below 1, such as 1e-6")
    return text


def float_comparison(text: str) -> Comparison | None:
    """For the short form, `float:1e-6`."""
    match = re.fullmatch(r"\{?float[:= ] *(\S*?)\}?", text)
    return Comparison("float", (tolerance(match[1]),)) if match else None


def _passage(text: str, node: Node) -> Passage:
    return Passage(text, node.origin, node.line + 1 if node.style in ("|", ">") else node.line)


def _argument(text: str, node: Node) -> Any:
    """A list or a range gives one batch of tests for each of its values."""
    if node.style:
        return (text,)
    if span := re.fullmatch(r"(-?\d{1,18})\.\.(-?\d{1,18})", text, re.ASCII):
        values = range(int(span[1]), int(span[2]) + 1)
        if not 0 < len(values) <= caps.GENERATED_TESTS:
            raise node.error(f"the range {text} must hold 1 to {caps.GENERATED_TESTS:,} values")
        return tuple(values)
    if re.fullmatch(r"0|-?[1-9]\d{0,99}", text, re.ASCII):
        return (int(text),)
    number = re.fullmatch(r"-?\d{1,30}(\.\d+)?([eE][-+]?\d{1,2})?", text, re.ASCII)
    if number and not text.isdigit():  # digits with a leading zero stay text
        value = float(text)
        return (int(value) if "." not in text and value.is_integer() else value,)
    return ({"true": True, "false": False}.get(text, text),)


def _file_name(text: str) -> str:
    if not re.fullmatch(r"[^/\\\0]{1,200}", text) or text in (".", ".."):
        raise ValueError(f"'{text}' must be a file name with no folder, such as milk.in")
    return text


def _split(text: str) -> tuple[str, ...]:
    if "\0" in text:
        raise ValueError("a command cannot hold a NUL character")
    try:
        return tuple(shell.split(text))
    except ValueError as error:
        raise ValueError(f"{str(error).lower()}; write the words as a list instead") from None


def _positive(value: float, node: Node) -> float:
    if not 0 < value <= 1000:
        raise node.error("write a factor above 0 and up to 1000")
    return value


_AMOUNT = {"type": ["string", "number"]}
_TIME = scalar(units.parse_time_limit, "a time", **_AMOUNT)
_SIZE = scalar(units.parse_size, "a size", **_AMOUNT)
_PASSAGE = then(scalar(str, "lines of text after a '|'", type="string"), _passage)
_WORDS = either(scalar(_split, "a command"), list_of(WORD))
_PATH = located(WORD)
_FILE_NAME = scalar(_file_name, "a file name", type="string")
_VERDICTS = one_or_more(choice("a verdict", [v.value for v in Verdict if v != Verdict.JE]))
_SUBTASK_VERDICTS = one_or_more(
    choice("a subtask's verdict", [v.value for v in Verdict if v in FAILURES or v == Verdict.AC])
)
_ARGUMENT = then(TEXT, _argument)
_ARGUMENTS = map_of(either(_ARGUMENT, then(list_of(_ARGUMENT), lambda lists, _: sum(lists, ()))))

_SOURCE_FIELDS = {
    "path": (_PATH, "The source file, or a folder of them."),
    "language": (located(WORD), "Its language, if the extension does not tell."),
    "standard": (
        choice("a standard", [f"c++{year}" for year in (98, 11, 14, 17, 20, 23)]),
        "The version of C++ that it is written in.",
    ),
    "protocol": (choice("a protocol", PROTOCOLS), "Its arguments and exit codes."),
    "args": (_WORDS, "More arguments for it. A generator's seed goes where {seed} stands."),
    "points": (
        choice("a scale", ("auto", "fraction", "percent", "absolute")),
        "What testlib points mean; auto takes up to 1 as a fraction and more as a percentage.",
    ),
}
_SHORT_SOURCE = then(_PATH, lambda path, _: {"path": path})
_SOURCE = either(_SHORT_SOURCE, record(_SOURCE_FIELDS, required=["path"]))
_CHECKER = either(
    _SHORT_SOURCE._replace(schema={"anyOf": [{"enum": list(NAMES)}, {"type": "string"}]}),
    record(
        {
            **_SOURCE_FIELDS,
            "float": (
                scalar(tolerance, "a tolerance", **_AMOUNT),
                "Absolute or relative tolerance.",
            ),
            "icpc": (_WORDS, "The ICPC default validator, with these arguments."),
        }
    ),
)
_EXPECTATION = either(
    then(_VERDICTS, lambda verdicts, _: {"verdict": verdicts}),
    record(
        {
            "verdict": (_VERDICTS, "Its expected verdict, or a list of allowed ones."),
            "score": (NUMBER, "Its expected score."),
            "subtasks": (
                either(map_of(located(_SUBTASK_VERDICTS)), one_or_more(located(WORD))),
                "Its expected verdict by subtask; or the subtasks that it passes, and no others.",
            ),
            "language": _SOURCE_FIELDS["language"],
            "standard": _SOURCE_FIELDS["standard"],
        }
    ),
)
_SAMPLE = record(
    {"input": (TEXT, "The input's text."), "output": (TEXT, "A right output for it.")},
    required=["input"],
)
_SUBTASK = record(
    {
        "points": (NUMBER, "What it is worth."),
        "constraints": (_PASSAGE, "Constraints that it adds to the problem's."),
        "args": (located(_ARGUMENTS), "Named arguments for generate and validate."),
        "tests": (one_or_more(WORD), "Names of its tests; * matches any text."),
        "requires": (located(one_or_more(WORD)), "Earlier subtasks that must pass too."),
        "scoring": (
            choice("a way to score", ("min", "sum")),
            "min: all or nothing. sum: each test counts.",
        ),
    },
    required=["points"],
)
_COUNT = integer(0, caps.GENERATED_TESTS)
_BATCH = record(
    {
        "count": (_COUNT, "How many tests for each choice of arguments, from small to largest."),
        "args": (
            _ARGUMENTS,
            "Named arguments for the generator; a list or a range a..b gives each in turn.",
        ),
        "subtask": (located(WORD), "The subtask that these tests are for."),
        "generator": (_SOURCE, "Another generator for these tests."),
    }
)
_NAMED_BATCHES = map_of(_BATCH)


def _default_tests(text: str, node: Node) -> int:
    return _COUNT.read(node) if text.isdigit() else BOOLEAN.read(node) * DEFAULT_BATCH.repeat  # type: ignore[no-any-return]


_DEFAULT = then(scalar(str, "true", anyOf=[BOOLEAN.schema, _COUNT.schema]), _default_tests)


def _batches(node: Node) -> dict[str, Any]:
    """`default` is a batch like any other if it has a batch's keys."""
    default = node.entries.get("default")
    if default is None or default.empty or not isinstance(default.value, str):
        return _NAMED_BATCHES.read(node)  # type: ignore[no-any-return]
    named = {name: entry for name, entry in node.entries.items() if name != "default"}
    return {"default": _DEFAULT.read(default), **_NAMED_BATCHES.read(node._replace(value=named))}


_BATCHES = _NAMED_BATCHES._replace(
    read=_batches,
    schema={
        **_NAMED_BATCHES.schema,
        "properties": {
            "default": {
                "description": "true keeps the default tests too, and a number says how many.",
                **either(_DEFAULT, _BATCH).schema,
            }
        },
    },
)
PROBLEM = record(
    {
        "title": (TEXT, "A name for people."),
        "url": (TEXT, "Where the statement is."),
        "contest": (TEXT, "The contest that it is from."),
        "summary": (TEXT, "A short statement, which 'judge show' prints."),
        "author": (TEXT, "Who set it, for 'judge export'."),
        "statement": (_PATH, "The statement's file, for 'judge export'."),
        "time_limit": (_TIME, "CPU time for each run, such as 2s or 1500ms."),
        "memory_limit": (_SIZE, "Peak memory, such as 256MiB."),
        "output_limit": (_SIZE, "Standard output, 64MiB by default."),
        "input": (_PASSAGE, "The statement's input format."),
        "constraints": (_PASSAGE, "The statement's constraints."),
        "generator": (_SOURCE, "Makes random tests."),
        "validator": (one_or_more(_SOURCE), "Accepts valid inputs."),
        "filter": (
            _SOURCE,
            "A validator whose rejections are dropped; reference means its failed assertions.",
        ),
        "checker": (located(_CHECKER), "A built-in comparison or a program; tokens by default."),
        "several_answers": (
            TEXT,
            "The sentence that allows several answers, until a checker does.",
        ),
        "no_answer": (
            one_or_more(WORD),
            "With several answers: the words, such as -1, that say that there is none.",
        ),
        "optimum_first": (
            BOOLEAN,
            "With several answers: all of a case's start with the same number.",
        ),
        "interactor": (_SOURCE, "Talks to the solution, in one run or several."),
        "objective": (
            choice("an objective", OBJECTIVES),
            "A scored problem: whether the checker's number should be high or low.",
        ),
        "passes": (integer(1, 10_000), "How many runs a checker or interactor program chains."),
        "reference": (_SOURCE, "A trusted solution, however slow: it writes the answers."),
        "grader": (
            map_of(located(one_or_more(_PATH))),
            "By language, the main program and other files that each solution is built with.",
        ),
        "solutions": (map_of(located(_EXPECTATION)), "Paths with their expected verdicts."),
        "samples": (list_of(_SAMPLE), "The statement's samples."),
        "dialogues": (
            list_of(_SAMPLE),
            "An interactive statement's samples: they are shown, and are not tests.",
        ),
        "tests": (one_or_more(_PATH), "A folder or zip of stored tests."),
        "verbatim": (BOOLEAN, "Give stored tests to solutions byte for byte."),
        "subtasks": (map_of(located(_SUBTASK)), "Subtasks by name."),
        "plan": (
            located(either(_COUNT, _BATCHES)),
            "How many tests to generate, or batches by name.",
        ),
        "input_file": (_FILE_NAME, "The file that solutions read."),
        "output_file": (_FILE_NAME, "The file that solutions write."),
        "program_time_limit": (
            _TIME,
            "For each run of the problem's own programs, 10s by default.",
        ),
        "package": (_PATH, "An ICPC or Polygon package, which the other keys amend."),
    }
)
_LANGUAGE = record(
    {
        "extensions": (one_or_more(WORD), "File extensions, such as .cpp."),
        "compile": (_WORDS, "The command that builds a source file."),
        "run": (_WORDS, "The command that runs it."),
        "flags": (_WORDS, "More flags, in place of {flags}."),
        "time_factor": (then(NUMBER, _positive), "Multiplies the time limit."),
    }
)
VERSION_KIND = scalar(_version, "a version", const=VERSION)
BUILD_FIELDS = {
    "languages": (map_of(located(_LANGUAGE)), "Languages to add or change."),
    "include": (one_or_more(_PATH), "Folders with C and C++ headers, such as testlib.h."),
}
WORKSPACE = record(
    {
        "problems": (map_of(located(PROBLEM)), "Problems by name."),
        "version": (VERSION_KIND, "The version of this file's format."),
        **BUILD_FIELDS,
    }
)


def json_schema() -> dict[str, Any]:
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "problems.yaml",
        **WORKSPACE.schema,
    }
