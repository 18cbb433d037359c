"""How a bundle's check went, for people and as JSON."""

from collections.abc import Iterator, Sequence

from judge.model.files import shown
from judge.model.results import RunResult
from judge.model.text import printable
from judge.model.units import count, show_size
from judge.model.verdict import Verdict
from judge.report import documents, outcome, terminal
from judge.report.screen import badge
from judge.workflows.bundle.result import Bundle
from judge.workflows.events import Note


def lines(bundle: Bundle | None, result: RunResult) -> Iterator[str]:
    if result.error:
        yield f"{badge(Verdict.JE)} {printable(result.error)}"
        return
    (solution,) = result.solutions
    if solution.verdict == Verdict.CE:
        yield from terminal.compile_error(solution.path, solution.message)
        detail = "the bundle does not build alone" if bundle else "there is no bundle"
    elif not result.ok or not bundle:
        detail = f"the bundle gets {terminal.run_outcome(result)}"
    else:
        tests = f"and passes {terminal.run_outcome(result)}"
        detail = (
            f"{show_size(len(bundle.text))}, with {count(len(bundle.inlined), 'file')} inlined; it "
            f"builds alone, {tests if solution.tests else 'and there is no sample to run'}"
        )
    yield from outcome.lines(result.conclusion, detail)


def document(bundle: Bundle | None, result: RunResult, notes: Sequence[Note]) -> dict[str, object]:
    return {
        **documents.document(result.problem, result.conclusion, notes, result.error),
        "source": bundle.text.decode(errors="replace") if bundle else None,
        "inlined": [shown(path) for path in bundle.inlined] if bundle else [],
        "solution": documents.run_document(result, notes)["solutions"][0],
    }
