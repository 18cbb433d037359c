"""Finds how to ask a generator for an input of a given size, and makes uniform inputs."""

import bisect
import random
from typing import Literal, NamedTuple

from judge.engine.built_problem import BuiltProblem
from judge.engine.jury.generator import generate, regenerate
from judge.engine.problem_programs import spec
from judge.engine.workers.watchdog import working_on
from judge.inputs.draws.request import GeneratedInput, Record, Request, Streams
from judge.inputs.edits import counts, patterns
from judge.programs.functions import Function

_PROBES = 8
_FIRST_DRAWS = 12
_ROUNDS = 3


class Scale(NamedTuple):
    """`size`: the generator takes one. `choices`: some of its first random choices are counts,
    and are replaced. `seed`: its inputs have whatever size they have."""

    by: Literal["size", "choices", "seed"]
    base: Request
    largest: int = 0
    counts: frozenset[str] = frozenset()  # the streams that say how much there is
    sizes: tuple[str, ...] = ()  # those of them to replace
    single: tuple[str, ...] = ()  # numbers of cases, which are kept at one

    def request(self, seed: int, size: int | None) -> Request:
        request = self.base._replace(seed=seed)
        if self.by == "choices":
            replay = {name: [self.largest if size is None else size] for name in self.sizes}
            return request._replace(replay=replay | {name: [1] for name in self.single})
        return request._replace(size=size, exact=size is not None) if self.by == "size" else request


def recorded(built: BuiltProblem, request: Request) -> tuple[bytes, Record]:
    with working_on(request.origin):
        return _unpacked(generate(built, request._replace(record=True)))


def replayed(built: BuiltProblem, request: Request, replay: Streams) -> tuple[bytes, Record] | None:
    """None: the generator cannot cope with these choices."""
    generated = regenerate(built, request._replace(replay=replay))
    return _unpacked(generated) if generated else None


def _unpacked(generated: GeneratedInput) -> tuple[bytes, Record]:
    """Without the order of the draws, which no pattern needs and every job would have to send."""
    record = generated.record or Record({}, {}, {}, [])
    return generated.text, record._replace(order=[])


def discover(built: BuiltProblem, base: Request) -> Scale:
    if built.generator is None:
        largest = spec(built, built.subtask(base.subtask)).largest
    elif isinstance(built.generator.code, Function):
        largest = _largest_size(built, base)
    else:
        largest = 0
    if largest or built.generator is None:
        small = base._replace(size=min(largest, counts.PROBE), exact=True)
        records = [recorded(built, small._replace(seed=base.seed + n))[1] for n in range(_PROBES)]
        return Scale("size", base, largest, counts.fixed_by_size(records))
    return (_by_choices(built, base) if built.takes_size else None) or Scale("seed", base)


def _largest_size(built: BuiltProblem, base: Request) -> int:
    """The greatest bound of an `rng.size`; 0 if there is none."""
    full, record = recorded(built, base)
    bounds = {site: record.ends(site)[1] for site in record.sites}
    highs = sorted({0, *(high for site, high in bounds.items() if high in record.values[site])})
    highs = highs[highs.index(0) :]

    def beyond(high: int) -> bool:
        """Other values can be at their bound too, but no count depends on them."""
        return high > 0 and recorded(built, base._replace(size=high - 1, exact=True))[0] == full

    return highs[bisect.bisect_left(highs, True, key=beyond) - 1]


def _by_choices(built: BuiltProblem, base: Request) -> Scale | None:
    """By the early counts that are drawn once. One that repeats another is a number of cases."""
    small = base._replace(size=3, small_draws=True)
    first = recorded(built, small)[1]
    found = counts.find(
        first,
        first.sites[:_FIRST_DRAWS],
        1,
        lambda replay: regenerate(built, small._replace(replay=replay)),
    )
    grown = {site: effect for site, _, effect in found if len(effect.before.values[site]) == 1}
    single = [site for site, effect in grown.items() if effect.lengthened & grown.keys()]
    sizes = tuple(site for site in grown if site not in single)
    if not sizes:
        return None
    # One count's bound may depend on another, so the bounds are read with all at their greatest.
    scale = Scale("choices", base, 1 << 62, frozenset(grown), sizes, tuple(single))
    values = recorded(built, scale.request(base.seed, None))[1].values
    return scale._replace(largest=max(values[site][0] for site in sizes if values.get(site)))


def uniform(built: BuiltProblem, scale: Scale, seed: int, size: int | None) -> tuple[bytes, Record]:
    """Shapes differ from size to size, and would be taken for growth."""
    request = scale.request(seed, size)
    text, record = recorded(built, request)
    if scale.by == "seed":
        return text, record
    # A script has no shapes, though a number that it draws once may matter as much.
    shaped = built.generator is None or isinstance(built.generator.code, Function)
    done: dict[str, tuple[list[int], list[int]]] = {}  # the ranges that each was drawn for
    for _ in range(_ROUNDS):
        stale = {
            site: _typical(record, site, seed)
            for site in record.sites
            if site not in scale.counts
            and (shaped or len(record.values[site]) == 1)
            and done.get(site) != (record.lows[site], record.highs[site])
        }
        if not stale:
            break
        replay = patterns.cycled(record._replace(values=record.values | stale))
        if (again := replayed(built, request, replay)) is None:
            break
        done |= {site: (record.lows[site], record.highs[site]) for site in stale}
        text, record = again
    return text, record


def _typical(record: Record, site: str, seed: int) -> list[int]:
    if len(record.values[site]) == 1:
        return [(sum(record.ends(site)) + 1) // 2]
    return patterns.uniform(record, site, random.Random(f"{seed} {site}"))
