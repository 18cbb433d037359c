"""The result of `judge profile` in words, as lines of text and as JSON."""

from collections.abc import Iterator, Sequence

from judge.model.files import shown
from judge.model.results import Excerpt
from judge.model.text import printable
from judge.model.units import count, show_size, show_time
from judge.model.verdict import Verdict
from judge.report import basis
from judge.report.documents import document, milliseconds
from judge.report.evidence import details
from judge.report.excerpts import block
from judge.report.profile import curve, plot
from judge.report.screen import badge, bold, good
from judge.report.terminal import compile_error, heading
from judge.workflows.events import Note
from judge.workflows.profile.growth import EXPONENTIAL, Growth
from judge.workflows.profile.result import ProfileResult

_CLOSE = 0.7  # above this share of the time limit, a slower judge may give TLE


def _growth(growth: Growth | None, result: ProfileResult) -> str:
    if growth is None:
        return "unknown: too few sizes could be told apart"
    if not growth.sizes:
        return f"1, or too little to tell from start-up as far as n = {result.rungs[-1].size:,}"
    figure = f"{growth.exponent:.2f} +/- {growth.error:.2f}"
    figure = f"2^(c n) with c = {figure}" if growth.name == EXPONENTIAL else f"exponent {figure}"
    if not growth.fits:
        return f"no class fits ({figure}); the nearest is {growth.name}"
    doubt = f"; the data cannot tell it from {' or '.join(growth.rivals)}" if growth.rivals else ""
    return f"{growth.name} ({figure}){doubt}"


def findings(result: ProfileResult) -> list[tuple[str, str]]:
    """What was measured, as (title, text)."""
    found = [("Time", _growth(result.time, result)), ("Memory", _growth(result.memory, result))]
    if result.time and result.memory:
        start = f"{show_time(result.time.start)} and {show_size(result.memory.start)}"
        found.append(("Start-up", f"{start}, taken off before fitting"))
    if forecast := result.forecast:
        how = "measured" if forecast.measured else "predicted"
        cost = f"{curve.long_time(forecast.cpu)} and {curve.long_size(forecast.memory)}"
        size = f"n = {result.largest:,}{' bytes' if result.by_bytes else ''}"
        found.append(("Largest", f"{cost}, {how} for a random input with {size}"))
    if worst := result.worst:
        cost = f"{show_time(worst.result.cpu)} and {show_size(worst.result.memory)}"
        effort = f" ({result.tried:,} tried)" if result.tried else ""
        found.append(("Worst", f"{cost} on {worst.origin}{effort}"))
        if worst.basis == "edited":
            found.append(("Basis", basis.edited(worst.unusual)))
    return found


def conclusion(result: ProfileResult) -> str:
    """The text that is printed after the verdict."""
    worst, forecast, limits = result.worst, result.forecast, result.limits
    if worst and worst.result.verdict != Verdict.AC:
        return worst.result.message
    if forecast and result.verdict == Verdict.MLE:
        limit = show_size(limits.memory)
        return f"would use {curve.long_size(forecast.memory)}; the limit is {limit}"
    if forecast and result.verdict == Verdict.TLE:
        return f"would take {curve.long_time(forecast.cpu)}; the limit is {show_time(limits.time)}"
    share = max(worst.result.cpu if worst else 0, forecast.cpu if forecast else 0) / limits.time
    used = f"{share:.0%}" if share >= 0.01 else "under 1%"
    close = ", which a slower judge may not allow" if share > _CLOSE else ""
    return f"at most {used} of the time limit{close}; answers were not checked"


def lines(result: ProfileResult, replay: str) -> Iterator[str]:
    """`replay` is the command that runs the saved input."""
    name = bold(printable(result.solution))
    if result.compile_error:
        yield from compile_error(result.solution, result.compile_error)
        return
    effort = f", {count(len(result.rungs), 'size')}, {result.seconds:.1f} s, seed {result.seed}"
    yield heading(result.problem, result.limits, effort)
    if drawn := curve.of_time(result):
        yield from plot.lines(drawn)
    yield from (f"{bold(f'{title:<10}')} {text}" for title, text in findings(result))
    yield ""
    if result.verdict != Verdict.AC:
        verdict = badge(result.verdict, *result.conclusion.doubts[:1])
        yield f"{name}: {verdict}: {printable(conclusion(result))}"
    elif result.interrupted:
        yield f"{name}: stopped, with no limit broken so far"
    else:
        yield f"{name}: {good('within the limits')}: {conclusion(result)}"
    if not (worst := result.worst):
        return
    if worst.result.evidence and worst.result.verdict not in (Verdict.TLE, Verdict.MLE):
        yield from details(worst.result.evidence, 4)
    elif worst.result.verdict != Verdict.AC:
        yield from block("Input", Excerpt.of(worst.input), 4)
    if worst.path:
        yield f"{bold('Saved')}      {printable(shown(worst.path))}"
        yield f"{bold('Replay')}     {printable(replay)}"


def _growth_fields(growth: Growth | None, prefix: str) -> dict[str, object]:
    return {
        f"{prefix}growth": growth and growth.name,
        f"{prefix}exponent": growth and round(growth.exponent, 3),
        f"{prefix}exponent_error": growth and round(growth.error, 3),
        f"{prefix}rivals": list(growth.rivals) if growth else [],
        f"{prefix}fits": bool(growth and growth.fits and growth.sizes),
    }


def profile_document(result: ProfileResult, notes: Sequence[Note]) -> dict[str, object]:
    worst, forecast = result.worst, result.forecast
    return {
        **document(result.problem, result.conclusion, notes),
        "verdict": result.verdict.value,
        "message": result.compile_error or conclusion(result),
        **_growth_fields(result.time, ""),
        **_growth_fields(result.memory, "memory_"),
        "startup_ms": result.time and milliseconds(result.time.start),
        "largest": result.largest,
        "predicted_ms": forecast and milliseconds(forecast.cpu),
        "predicted_memory_kib": forecast and forecast.memory // 1024,
        "measured": bool(forecast and forecast.measured),
        "points": [
            {"size": rung.size, "cpu_ms": milliseconds(rung.cpu), "memory_kib": rung.memory // 1024}
            for rung in result.rungs
        ],
        "worst": worst
        and {
            "verdict": worst.result.verdict.value,
            "cpu_ms": milliseconds(worst.result.cpu),
            "memory_kib": worst.result.memory // 1024,
            "message": worst.result.message,
            "path": worst.path and str(worst.path),
            "diagnosis": worst.diagnosis or None,
            "basis": worst.basis,
            "unusual": list(worst.unusual),
        },
        "inputs_tried": result.tried,
        "seed": result.seed,
        "elapsed_ms": milliseconds(result.seconds),
        "interrupted": result.interrupted,
    }
