"""Saved failures: the `failures` folder.

NAME.in, NAME.ans    the counterexample
NAME.json            what made it, how it was judged, and its doubts; the first release wrote none
original/NAME.in     with its .ans: the unedited input that failed too
"""

import contextlib
import itertools
import json
import os
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple, get_args

from judge.checking import compare
from judge.model import files
from judge.model.errors import ConfigError
from judge.model.files import shown
from judge.model.outcome import Doubt
from judge.model.problem import Caveats, Comparison, Description, Passage, Problem, Source, Test
from judge.model.results import Basis, Failure
from judge.model.text import natural_key, unix_text

VERSION = 2  # version 1 has no `ruling`


class Stamp(NamedTuple):
    """A program as it was."""

    path: str  # from the folder that holds failures/
    checksum: str


class Provenance(NamedTuple):
    programs: dict[str, Stamp]  # by role
    tests: tuple[str, ...] = ()  # checksums of the loose tests beside the solution


class Ruling(NamedTuple):
    """How it was judged, so that a later run with fewer options judges it the same way."""

    checker: Source | Comparison | None = None
    description: Description | None = None  # for programs that ask for values by name
    caveats: Caveats = Caveats()  # those about several answers
    doubt: Doubt | None = None  # with which it was reported
    input_doubt: Doubt | None = None
    output: str = ""  # the checksum of the solution's
    confirmed: bool = False  # by a person


class SavedFailure(NamedTuple):
    test: Test
    path: Path
    original: Test | None = None
    basis: Basis = "generated"
    provenance: Provenance | None = None  # None: the first release or a person saved it
    answered_by: str = ""  # the checksum of the reference that wrote the .ans
    shown_by: str = ""  # as in `Failure`
    ruling: Ruling = Ruling()

    @property
    def is_undecided(self) -> bool:
        only_edited = self.basis == "edited" and not self.original
        return not self.ruling.confirmed and (only_edited or self.ruling.doubt is not None)


def failures_folder(problem: Problem) -> Path:
    return problem.home.joinpath(
        "failures", *map(files.safe_name, problem.failures_path or [problem.name])
    )


def path_for(solution: Path, home: Path) -> tuple[str, ...]:
    """With no problem, failures are kept by the solution's path: `A/main.cpp` is not
    `B/main.cpp`."""
    if solution.is_relative_to(home):
        return solution.relative_to(home).with_suffix("").parts
    return (f"{solution.stem}-{zlib.crc32(os.fsencode(solution.parent)):08x}",)


def test_name(input: Path) -> str:
    return f"failures/{input.stem}"


def original_name(input: Path) -> str:
    return f"failures/original/{input.stem}"


def _original_path(input: Path) -> Path:
    return input.parent / "original" / input.name


def checksum(path: Path) -> str:
    """Of a file or folder, however an editor ends its lines. Empty if it is gone."""
    if not path.exists():
        return ""
    crc = 0
    for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
        if file.is_file() and "__pycache__" not in file.parts:
            lines = unix_text(files.read(file)).rstrip().splitlines()
            crc = zlib.crc32(b"\n".join(line.rstrip() for line in lines), crc)
    return f"{crc:08x}"


def stamps(problem: Problem, solution: Path | None) -> dict[str, Stamp]:
    """The programs that make a failure, as they are now."""
    checker = next((c for c in problem.checkers if isinstance(c, Source)), None)
    sources = {
        "solution": solution and Source(solution),
        "generator": problem.generator,
        "reference": problem.reference,
        "checker": checker,
        "interactor": problem.interactor,
    }
    found = {}
    for role, source in sources.items():
        if source:
            path = source.path
            near = path.relative_to(problem.home) if path.is_relative_to(problem.home) else path
            found[role] = Stamp(near.as_posix(), checksum(path))
    return found


def saved_inputs(problem: Problem) -> Iterable[Path]:
    """Newest first."""
    inputs = [path for path in failures_folder(problem).glob("[!.]*.in") if path.is_file()]
    return sorted(inputs, key=lambda path: (-path.stat().st_mtime, natural_key(path.name)))


def read(input: Path) -> SavedFailure:
    """A person may have edited its texts, so they are read as any stored test is."""
    saved = SavedFailure(_test(test_name(input), input), input)
    path, original = input.with_suffix(".json"), _original_path(input)
    if not path.is_file():
        return saved
    try:
        record = json.loads(unix_text(files.read(path)))
        if record["version"] > VERSION:
            raise ConfigError(f"{shown(path)} is from a later version; upgrade the judge")
        if record["basis"] not in get_args(Basis):
            raise ValueError
        programs = {role: Stamp(*map(str, pair)) for role, pair in record["programs"].items()}
        provenance = Provenance(programs, tuple(map(str, record["tests"])))
        saved = saved._replace(
            basis=record["basis"],
            provenance=provenance,
            answered_by=record["answered_by"],
            shown_by=str(record.get("shown_by", "")),
            ruling=_read_ruling(record["ruling"], input) if record["version"] > 1 else Ruling(),
        )
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise ConfigError(
            f"{shown(path)} is damaged; delete it to use the input as it is"
        ) from None
    if original.is_file():
        return saved._replace(original=_test(original_name(input), original))
    return saved


def _test(name: str, input: Path) -> Test:
    answer = input.with_suffix(".ans")
    return Test(name, input, answer if answer.is_file() else None, saved=True)


def _read_ruling(fields: dict[str, Any], input: Path) -> Ruling:
    checker: Source | Comparison | None = None
    if comparison := fields["comparison"]:
        checker = Comparison(comparison[0], tuple(map(str, comparison[1:])))
        compare.rule_for(*checker)
    elif program := fields["checker"]:
        path = Path(os.path.normpath(input.parent / program["path"]))
        checker = Source(path, protocol=program["protocol"], args=tuple(program["args"]))
    description = None
    if fields["input"]:
        layout, constraints = (
            Passage(fields[key], shown(input)) for key in ("input", "constraints")
        )
        description = Description(layout, (constraints,))
    caveats = Caveats(
        several_answers=str(fields["several_answers"]),
        no_answer=tuple(map(str, fields["no_answer"])),
        optimum_first=bool(fields["optimum_first"]),
        agree_on=tuple(map(str, fields.get("agree_on", ()))),
        least_output=(least := fields.get("least_output")) and int(least),
        most_output=(most := fields.get("most_output")) and int(most),
    )
    doubt, input_doubt = (fields[key] and Doubt(**fields[key]) for key in ("doubt", "input_doubt"))
    return Ruling(
        checker, description, caveats, doubt, input_doubt, fields["output"], fields["confirmed"]
    )


def _ruling_fields(ruling: Ruling, input: Path) -> dict[str, object]:
    checker, description, caveats = ruling[:3]
    program = None
    if isinstance(checker, Source):
        path = Path(os.path.relpath(checker.path, input.parent)).as_posix()
        program = {"path": path, "protocol": checker.protocol, "args": checker.args}
    return {
        "comparison": [checker.name, *checker.args] if isinstance(checker, Comparison) else None,
        "checker": program,
        "input": description and description.input.text,
        "constraints": description and "\n".join(part.text for part in description.constraints),
        "several_answers": caveats.several_answers,
        "no_answer": caveats.no_answer,
        "optimum_first": caveats.optimum_first,
        "agree_on": caveats.agree_on,
        "least_output": caveats.least_output,
        "most_output": caveats.most_output,
        "doubt": ruling.doubt and ruling.doubt._asdict(),
        "input_doubt": ruling.input_doubt and ruling.input_doubt._asdict(),
        "output": ruling.output,
        "confirmed": ruling.confirmed,
    }


def write_record(saved: SavedFailure) -> None:
    provenance = saved.provenance or Provenance({})
    record = {"version": VERSION, "basis": saved.basis, **provenance._asdict()}
    record |= {"answered_by": saved.answered_by, "shown_by": saved.shown_by}
    record["ruling"] = _ruling_fields(saved.ruling, saved.path)
    data = json.dumps(record).encode() + b"\n"
    path = saved.path.with_suffix(".json")
    if not path.is_file() or files.read(path) != data:
        files.write(path, data)


def remove(input: Path) -> None:
    for path in (input, _original_path(input)):
        for suffix in (".in", ".ans", ".json"):
            path.with_suffix(suffix).unlink(missing_ok=True)


def write_answer(input: Path, answer: bytes | None) -> None:
    if answer is not None and not _holds(input.with_suffix(".ans"), answer):
        files.write(input.with_suffix(".ans"), answer)


def _holds(path: Path, data: bytes | None) -> bool:
    return data is not None and path.is_file() and unix_text(files.read(path)) == data


def _clashes(input: Path, failure: Failure) -> bool:
    """Whether saving under this name would replace anything, as another problem's answer."""
    texts = {input: failure.input, input.with_suffix(".ans"): failure.answer}
    original, path = failure.original, _original_path(input)
    texts[path] = original.input if original else None
    texts[path.with_suffix(".ans")] = original.answer if original else None
    if any(file.exists() and not _holds(file, data) for file, data in texts.items()):
        return True
    # An input that counts in later runs must not become one that does not.
    with contextlib.suppress(ConfigError):
        return input.exists() and failure.basis == "edited" and read(input).basis != "edited"
    return True


def place_for(problem: Problem, failure: Failure) -> Path:
    stem = f"{failure.result.verdict.lower()}-{zlib.crc32(failure.input):08x}"
    names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    paths = (failures_folder(problem) / f"{name}.in" for name in names)
    return next(path for path in paths if not _clashes(path, failure))


def save_failure(path: Path, failure: Failure, provenance: Provenance, ruling: Ruling) -> Failure:
    """With its paths."""
    assert failure.basis
    if original := failure.original:
        write_answer(_original_path(path), original.answer)
        files.write(_original_path(path), original.input)
        original = original._replace(path=_original_path(path))
    reference = provenance.programs.get("reference")
    saved = SavedFailure(_test(test_name(path), path), path, None, failure.basis, provenance)
    answered_by = reference.checksum if reference else ""
    write_record(saved._replace(answered_by=answered_by, shown_by=failure.shown_by, ruling=ruling))
    write_answer(path, failure.answer)
    files.write(path, failure.input)  # last, as it is what makes the rest count
    return failure._replace(path=path, test=test_name(path), original=original)
