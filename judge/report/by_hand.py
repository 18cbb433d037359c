"""The result of `judge try`."""

import codecs
from collections.abc import Iterator

from judge.model.files import shown
from judge.model.results import Evidence, Excerpt, TestResult
from judge.model.text import printable
from judge.model.units import show_score, show_size, show_time
from judge.model.verdict import Verdict
from judge.report.documents import milliseconds
from judge.report.evidence import details
from judge.report.excerpts import block
from judge.report.screen import bad, badge, bold, dim
from judge.report.terminal import compile_error
from judge.workflows.run.by_hand import Tried

_LINES = 200


class SolutionVoice:
    """Marks what a solution says in a dialogue, as it comes."""

    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")("backslashreplace")
        self.mid_line = False

    def marked(self, data: bytes) -> bytes:
        text = ""
        for line in printable(self._decoder.decode(data).replace("\r\n", "\n")).splitlines(True):
            text += line if self.mid_line else f"solution: {line}"
            self.mid_line = not line.endswith("\n")
        return text.encode()


def lines(solution: str, tried: Tried, played: bool) -> Iterator[str]:
    result = tried.result
    if result and result.verdict == Verdict.CE:
        yield from compile_error(solution, result.message)
        return
    if result and result.evidence:
        if not played:
            yield from _texts(result.verdict, result.evidence)
        if stderr := result.evidence.stderr:
            yield from block("Standard error", Excerpt.of(stderr, len(stderr)), _LINES)
    if result:
        yield _outcome(solution, result)
    if tried.invalid:
        yield f"the input is {bad('invalid')}: {printable(tried.invalid)}"
    if tried.reference_error:
        yield f"{badge(Verdict.JE)} {printable(tried.reference_error)}"
    if tried.saved:
        yield f"{bold('Saved')}      {printable(shown(tried.saved))}"
        if result and not result.checked:
            answer = printable(shown(tried.saved.with_suffix(".ans")))
            yield dim(f"to have it checked, add a reference or write {answer}")


def _texts(verdict: Verdict, evidence: Evidence) -> Iterator[str]:
    if verdict == Verdict.WA or evidence.transcript:
        yield from details(evidence._replace(stderr=b""), _LINES)
        return
    yield from block("Output", evidence.output, _LINES)
    if evidence.answer:
        yield from block("Answer", evidence.answer, _LINES)


def _outcome(solution: str, result: TestResult) -> str:
    state = badge(result.verdict, result.doubt)
    if result.score is not None:
        state += f", score {show_score(result.score)}"
    if result.queries:
        state += f", {result.queries}"
    if result.message:
        state += f": {printable(result.message)}"
    if result.verdict == Verdict.AC and not result.checked:
        state = "ran; the output is not checked"
    figures = dim(f"({show_time(result.cpu)}, {show_size(result.memory)})")
    return f"{bold(printable(solution))}: {state}  {figures}"


def fields(tried: Tried, diagnosis: str) -> dict[str, object]:
    result = tried.result
    evidence = result.evidence if result else None

    def text(data: bytes | None) -> str | None:
        return None if data is None else data.decode("utf-8", "backslashreplace")

    return {
        "verdict": result.verdict.value if result else None,
        "checked": bool(result and result.checked),
        "score": result.score if result else None,
        "valid": not tried.invalid if tried.validated else None,
        "message": tried.invalid or (result.message if result else ""),
        "output": text(evidence.output.head if evidence else None),
        "stderr": text(evidence.stderr if evidence else None),
        "answer": text(evidence.answer.head if evidence and evidence.answer else None),
        "cpu_ms": milliseconds(result.cpu if result else 0),
        "wall_ms": milliseconds(result.wall if result else 0),
        "memory_kib": result.memory // 1024 if result else 0,
        "path": str(tried.saved) if tried.saved else None,
        "diagnosis": diagnosis or None,
    }
