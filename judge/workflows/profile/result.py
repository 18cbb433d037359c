"""What profiling a solution gives."""

from pathlib import Path
from typing import NamedTuple

from judge.engine.verdict import predicted
from judge.model.outcome import INTERRUPTED, Conclusion, Doubt
from judge.model.problem import Limits
from judge.model.results import Basis, TestResult
from judge.model.verdict import Verdict
from judge.workflows.profile.growth import Growth

_FORECAST_ERROR = 2  # times: a logarithm or the cache can make that much difference


class Rung(NamedTuple):
    """One measured size, and the least that it cost."""

    size: int
    cpu: float
    memory: int
    input_size: int


class Forecast(NamedTuple):
    """A uniform input of the largest size."""

    cpu: float
    memory: int
    measured: bool


class Worst(NamedTuple):
    """The input that failed, or else the slowest."""

    result: TestResult
    input: bytes
    origin: str
    path: Path | None = None
    diagnosis: str = ""
    basis: Basis = "generated"
    unusual: tuple[str, ...] = ()  # as in `Failure`


class ProfileResult(NamedTuple):
    problem: str
    solution: str
    limits: Limits  # with its language's factor
    seed: int = 0
    largest: int = 0
    by_bytes: bool = False  # the generator has no size to set, so n is an input's length
    rungs: tuple[Rung, ...] = ()
    time: Growth | None = None
    memory: Growth | None = None
    forecast: Forecast | None = None
    worst: Worst | None = None
    tried: int = 0  # inputs of the worst-case search
    seconds: float = 0.0
    compile_error: str = ""
    interrupted: bool = False
    doubts: tuple[Doubt, ...] = ()  # apart from the worst input's

    @property
    def verdict(self) -> Verdict:
        """What the solution got, or else would get."""
        if self.compile_error:
            return Verdict.CE
        if self.worst and self.worst.result.verdict != Verdict.AC:
            return self.worst.result.verdict
        if self.forecast:
            return predicted(self.forecast.cpu, self.forecast.memory, self.limits)
        return Verdict.AC

    @property
    def conclusion(self) -> Conclusion:
        if self.verdict == Verdict.AC:
            return Conclusion.of([*self.doubts, *([INTERRUPTED] if self.interrupted else [])])
        if self.worst and self.worst.result.verdict != Verdict.AC:
            return Conclusion.of([self.worst.result.doubt])
        if self.compile_error:
            return Conclusion.of(self.doubts or [None])
        forecast = self.forecast
        if forecast and not forecast.measured:
            least = forecast.cpu / _FORECAST_ERROR, forecast.memory // _FORECAST_ERROR
            if predicted(*least, self.limits) == Verdict.AC:
                message = "the largest size was not run, and the prediction is near the limit"
                return Conclusion.of([Doubt("incomplete", message, "give it longer, with --for")])
        return Conclusion.sure(False)

    @property
    def ok(self) -> bool:
        return self.conclusion.ok
