"""Collects a generator's unedited inputs, to learn from where nothing validates an edited one."""

import contextlib
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from judge.engine.built_problem import BuiltProblem
from judge.engine.jury.generator import generate
from judge.engine.workers.watchdog import working_on
from judge.inputs.draws.request import Request
from judge.inputs.layout import layout, traits
from judge.workflows.context import Context

_BATCHES = (2, 2, 4, 4, 4, 8, 8, 8, 8)
_LEAST, _ENOUGH_BYTES = 8, 1 << 19
_LEAST_KEPT, _MOST_BYTES = 3, 1 << 20
_SIZES = (1, 2, 3, 5, 8, 13, 21, 40)  # for a generator that takes one


class OwnInputs(NamedTuple):
    texts: Sequence[bytes]
    layout: layout.InputLayout

    def unusual(self, input: bytes) -> tuple[str, ...]:
        return traits.unusual(self.layout.outline, self.texts, input)


def are_needed(built: BuiltProblem) -> bool:
    """Whether the judge can edit the generator's draws, and not validate the result."""
    return bool(built.generator and built.generator.recordable and not built.can_validate)


def _texts(built: BuiltProblem, requests: list[Request]) -> list[bytes]:
    texts = []
    for request in requests:
        with working_on(request.origin):
            texts.append(generate(built, request).text)
    return texts


def collect(
    context: Context,
    built: BuiltProblem,
    request: Callable[[int], Request],
    seconds: float,
    known: Sequence[bytes] = (),
) -> OwnInputs:
    """`request` gives seeds by number, and `known` inputs are the generator's too."""
    context.progress("Learning the generator's layout")
    deadline, texts, batches, first = time.monotonic() + seconds, list(known), [], 0
    for size in _BATCHES:
        numbers, first = range(first, first + size), first + size
        wanted = [
            request(n)._replace(size=_SIZES[n % len(_SIZES)], small_draws=False) for n in numbers
        ]
        batches.append((built, wanted))
    with contextlib.closing(context.executor.map(_texts, batches)) as results:
        for made in results:
            texts += made
            enough = sum(map(len, texts)) > _ENOUGH_BYTES or time.monotonic() > deadline
            if enough and len(texts) >= _LEAST:
                break
    texts = _affordable(texts)
    return OwnInputs(texts, layout.learn(texts))


def _affordable(texts: list[bytes]) -> list[bytes]:
    """Without the longest, if they are very long: learning takes two seconds a megabyte."""
    kept = list(texts)
    while len(kept) > _LEAST_KEPT and sum(map(len, kept)) > _MOST_BYTES:
        kept.remove(max(kept, key=len))
    return kept
