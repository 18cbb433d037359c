"""Finds the solution's lines that no test of a search has reached."""

from judge.engine import feedback
from judge.engine.built_problem import BuiltProblem
from judge.engine.jury.sieve import passing_input
from judge.inputs.draws.request import FIRST_LARGEST, Request
from judge.model.errors import ProblemError
from judge.programs.executable import Executable
from judge.programs.tracing import native
from judge.programs.tracing import source as sources
from judge.workflows.context import Context
from judge.workflows.stress.guide import Guide, text_of

_LEAST_TRACES = 20
_LARGE_TESTS = (87, 55, FIRST_LARGEST)  # by number; feedback is followed only on small ones


def trace_large_inputs(context: Context, guide: Guide) -> None:
    """Once, if the small ones have left lines unreached."""
    code = guide.traced.solution
    if code and guide.reached_when_large is None and _unreached(context, code, guide.reached):
        jobs = ((guide.built, code, guide.request(number)) for number in _LARGE_TESTS)
        guide.reached_when_large = set[int]().union(*context.executor.map(_sites, jobs))


def lines(context: Context, guide: Guide) -> tuple[int, ...] | None:
    """None if too few tests were traced to tell."""
    code = guide.traced.solution
    if code is None or guide.traces < _LEAST_TRACES:
        return None
    trace_large_inputs(context, guide)
    found = _unreached(context, code, guide.reached | (guide.reached_when_large or set()))
    return None if found is None else tuple(found)


def _unreached(context: Context, code: Executable, reached: set[int]) -> list[int] | None:
    text = text_of(code)
    if not text or code.request.source.extras or (code.snapshot and code.snapshot.touched()):
        return None
    if code.runtime == "python":
        return sources.unreached_in_python(text, reached)
    table = (context.cache.recall(code.key) or {}).get("lines")
    if not table:
        return None
    # A closing brace has code of its own, for leaving its block.
    written = {n for n, line in enumerate(text.split("\n"), 1) if line.strip(" \t{};")}
    return [number for number in native.unreached(table, reached) if number in written]


def _sites(built: BuiltProblem, code: Executable, request: Request) -> set[int]:
    try:
        input, _ = passing_input(built, request)
    except ProblemError:
        return set()
    trace = next(feedback.traces(built, code, [input], confined=True)) if input else None
    return set(map(feedback.site_of, trace.features)) if trace else set()
