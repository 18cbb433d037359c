"""What `verify` says about the time limit."""

from judge.model.units import show_time
from judge.workflows.author.verify.timing import ROOM_ABOVE, ROOM_BELOW, SlowestRun, Timing


def faults(timing: Timing) -> list[str]:
    return [
        f"{_takes(run)}, more than 1/{ROOM_BELOW} of the limit of "
        f"{show_time(timing.limit * run.factor)}"
        for run in timing.passing
        if run.needs * ROOM_BELOW > timing.limit
    ]


def warning(timing: Timing) -> str | None:
    run = timing.fastest
    if not run or not timing.limit < run.needs < timing.limit * ROOM_ABOVE:
        return None
    return f"{_takes(run)}, under {ROOM_ABOVE} times the limit, so a faster machine may pass it"


def lines(timing: Timing) -> list[str]:
    sides = {"slowest to pass": timing.slowest, "fastest to fail": timing.fastest}
    found = [f"{side}: {_room(run, timing.limit)}" for side, run in sides.items()]
    return [_advice(timing), *found]


def _takes(run: SlowestRun) -> str:
    place = f" in {run.subtask}" if run.subtask else ""
    return f"{run.solution} takes {'at least ' if run.at_least else ''}{show_time(run.cpu)}{place}"


def _room(run: SlowestRun | None, limit: float) -> str:
    if run is None:
        return "none"
    share = run.needs / limit
    room = f"{share:.2f} times" if share > 1 else f"{max(share, 0.01):.0%} of"
    whose = "the limit" if run.factor == 1 else f"its limit of {show_time(limit * run.factor)}"
    return f"{_takes(run)} ({run.test}), {room} {whose}"


def _advice(timing: Timing) -> str:
    limit, suggested = f"the limit of {show_time(timing.limit)}", timing.suggested
    if suggested == timing.limit:
        return f"{limit} has room" + (" on both sides" if timing.fastest else "")
    if suggested:
        change = "low" if suggested > timing.limit else "high"
        return f"{limit} is too {change}; 'time_limit: {suggested:g}s' would do"
    if not timing.slowest:
        return "no limit can be suggested; list a solution that must pass"
    if timing.slowest.at_least:
        return f"no limit can be suggested, as {timing.slowest.solution} was too slow to time"
    return "no limit has room on both sides; add slower tests, or speed up what must pass"
