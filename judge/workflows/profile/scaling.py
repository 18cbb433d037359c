"""Finds how to ask a generator for an input of a given size, and makes uniform inputs."""

import bisect
import random
from typing import Literal, NamedTuple

from judge.engine.built_problem import BuiltProblem
from judge.engine.jury.generator import generate, regenerate
from judge.engine.problem_programs import spec
from judge.engine.workers.watchdog import working_on
from judge.inputs.draws.request import GeneratedInput, Request, Streams
from judge.inputs.edits import patterns
from judge.inputs.edits.patterns import Choices
from judge.programs.functions import Function

_PROBE = 24  # a size that costs nothing, and is long enough to show what grows with it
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


def recorded(built: BuiltProblem, request: Request) -> tuple[bytes, Choices]:
    with working_on(request.origin):
        return _unpacked(generate(built, request._replace(record=True)))


def replayed(
    built: BuiltProblem, request: Request, choices: Choices
) -> tuple[bytes, Choices] | None:
    """None: the generator cannot cope with these choices."""
    generated = regenerate(built, request._replace(replay=patterns.replay_of(choices)))
    return _unpacked(generated) if generated else None


def _unpacked(generated: GeneratedInput) -> tuple[bytes, Choices]:
    return generated.text, patterns.choices_of(generated.record) if generated.record else {}


def discover(built: BuiltProblem, base: Request) -> Scale:
    if built.generator is None:
        largest = spec(built, built.subtask(base.subtask)).largest
    elif isinstance(built.generator.code, Function):
        largest = _largest_size(built, base)
    else:
        largest = 0
    if largest or built.generator is None:
        return Scale("size", base, largest, _counts(built, base, min(largest, _PROBE)))
    return (_by_choices(built, base) if built.takes_size else None) or Scale("seed", base)


def _largest_size(built: BuiltProblem, base: Request) -> int:
    """The greatest bound of an `rng.size`; 0 if there is none."""
    full, choices = recorded(built, base)
    highs = sorted({0, *(s.ends[1] for s in choices.values() if s.ends[1] in s.values)})
    highs = highs[highs.index(0) :]

    def beyond(high: int) -> bool:
        """Other values can be at their bound too, but no count depends on them."""
        return high > 0 and recorded(built, base._replace(size=high - 1, exact=True))[0] == full

    return highs[bisect.bisect_left(highs, True, key=beyond) - 1]


def _counts(built: BuiltProblem, base: Request, size: int) -> frozenset[str]:
    """At an exact size, counts are what is the same for every seed."""
    seen: dict[str, list[list[int]]] = {}
    for seed in range(_PROBES):
        request = base._replace(seed=base.seed + seed, size=size, exact=True)
        for name, stream in recorded(built, request)[1].items():
            seen.setdefault(name, []).append(stream.values)
    return frozenset(name for name, all in seen.items() if all.count(all[0]) == len(all) > 2)


def _by_choices(built: BuiltProblem, base: Request) -> Scale | None:
    """A count is an early choice that makes the input longer by at least as much as it rises."""
    small = base._replace(size=3, small_draws=True)

    def made(replay: Streams) -> tuple[bytes, Choices]:
        generated = regenerate(built, small._replace(replay=replay))
        return _unpacked(generated) if generated else (b"", {})

    def draws(choices: Choices, name: str) -> int:
        return len(choices[name].values) if name in choices else 0

    first = recorded(built, small)[1]
    held: Streams = {}
    grown: dict[str, tuple[Choices, Choices]] = {}
    for name in list(first)[:_FIRST_DRAWS]:
        (text, before) = made(held)
        low = max(1, first[name].ends[0])
        if draws(before, name) != 1 or not text:
            continue
        fewer, before = made({**held, name: [low]})
        more, after = made({**held, name: [low + _PROBE]})
        rise = after[name].values[0] - low if name in after else 0
        if fewer and rise >= 4 and len(more) - len(fewer) >= rise:
            held[name], grown[name] = [low], (before, after)
    single = [
        name
        for name, (before, after) in grown.items()
        if any(draws(after, other) > draws(before, other) for other in grown)
    ]
    sizes = tuple(name for name in grown if name not in single)
    if not sizes:
        return None
    # One count's bound may depend on another, so the bounds are read with all at their greatest.
    scale = Scale("choices", base, 1 << 62, frozenset(grown), sizes, tuple(single))
    choices = recorded(built, scale.request(base.seed, None))[1]
    return scale._replace(largest=max(choices[n].values[0] for n in sizes if n in choices))


def uniform(
    built: BuiltProblem, scale: Scale, seed: int, size: int | None
) -> tuple[bytes, Choices]:
    """Shapes differ from size to size, and would be taken for growth."""
    request = scale.request(seed, size)
    text, choices = recorded(built, request)
    if scale.by == "seed":
        return text, choices
    # A script has no shapes, though a number that it draws once may matter as much.
    shaped = built.generator is None or isinstance(built.generator.code, Function)
    done: Choices = {}
    for _ in range(_ROUNDS):
        stale = {
            name: stream._replace(values=_typical(name, stream, seed))
            for name, stream in choices.items()
            if name not in scale.counts
            and (shaped or len(stream.values) == 1)
            and not _same_room(stream, done.get(name))
        }
        if not stale or (again := replayed(built, request, choices | stale)) is None:
            break
        done |= stale
        text, choices = again
    return text, choices


def _typical(name: str, stream: patterns.Stream, seed: int) -> list[int]:
    if len(stream.values) == 1:
        return [(sum(stream.ends) + 1) // 2]
    return patterns.uniform(stream, random.Random(f"{seed} {name}"))


def _same_room(stream: patterns.Stream, before: patterns.Stream | None) -> bool:
    return before is not None and (len(stream.values), *stream[1:]) == (
        len(before.values),
        *before[1:],
    )
