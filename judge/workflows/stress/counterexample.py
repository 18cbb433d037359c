"""From a failing input to what is reported: shrunk, confirmed, and with what vouches for it."""

from collections.abc import Callable
from typing import NamedTuple

from judge.engine.built_problem import BuiltProblem
from judge.inputs.draws.request import Request
from judge.inputs.shrink.choices import weight
from judge.model.outcome import Doubt
from judge.model.results import Failure, Original
from judge.model.verdict import TIMEOUTS, Verdict
from judge.programs.executable import Executable
from judge.workflows.context import Context
from judge.workflows.stress.candidate import Candidate
from judge.workflows.stress.confirm import Confirmer
from judge.workflows.stress.minimize import Minimizer, same_failure

_QUIETER = "its time is near the limit: run it again on a quiet machine, or try judge profile"


class Counterexample(NamedTuple):
    failure: Failure
    interrupted: bool = False


class Shrinking(NamedTuple):
    context: Context
    built: BuiltProblem
    solution: Executable
    seconds: float
    reference_seconds: float
    requests: Callable[[int], Request] | None  # as in `Minimizer`

    def counterexample(
        self, found: Candidate, unedited: Candidate | None, origin: str
    ) -> Counterexample:
        """`unedited` fails too, if `found` is edited."""
        context, built, solution = self.context, self.built, self.solution
        if unedited:
            alike = same_failure(solution, found.result, unedited.result)
            if not alike or weight(unedited.input) <= weight(found.input):
                found = unedited
        if found.request:
            origin = found.request.origin
        if found.result.verdict == Verdict.JE:
            return Counterexample(_failure(found, found, origin))
        minimizer = Minimizer(
            context, built, solution, found, self.reference_seconds, self.requests
        )
        minimizer.shrink(self.seconds)
        hurried = minimizer.interrupted
        if minimizer.broken:
            return Counterexample(_failure(minimizer.broken, minimizer.broken, origin))
        confirmer = Confirmer(context, built, solution, self.reference_seconds, hurried)
        smallest, flaky = confirmer.smallest(found, minimizer.history)
        if smallest.input != minimizer.history[-1] and not hurried:
            keys = {solution.key, *([built.reference.code.key] if built.reference else [])}
            if not keys <= built.distrusted:  # quick runs led to an input that passes cold
                again = self._replace(built=built.distrusting(keys))
                return again.counterexample(found, unedited, origin)
        failure = _failure(smallest, found, origin)._replace(flaky=flaky)
        if smallest.input == found.input:  # it may have had a second look, or be a person's
            failure = failure.doubted(found.result.doubt)
        if flaky and failure.result.verdict in TIMEOUTS:
            failure = failure.doubted(failure.doubt or Doubt("inconsistent", flaky, _QUIETER))
        own = [candidate for candidate in (minimizer.unedited, unedited, found) if candidate]
        own = [candidate for candidate in own if not candidate.edited]
        if built.vouches_for_edits:
            return Counterexample(failure._replace(basis="validated"), hurried)
        if any(candidate.input == smallest.input for candidate in own):
            return Counterexample(failure._replace(basis="generated"), hurried)
        if own and (hurried or flaky or confirmer.fails_again(own[0])):
            failure = failure._replace(original=Original(own[0].input, own[0].answer))
        return Counterexample(failure._replace(basis="edited"), hurried)


def _failure(shown: Candidate, found: Candidate, origin: str) -> Failure:
    return Failure(shown.result, shown.input, shown.answer, origin, len(found.input))
