"""One description as a generator, a validator and a parser."""

from __future__ import annotations

import math
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from judge.inputs.draws.request import Dimension, GeneratedInput, Request, StreamKind
from judge.inputs.draws.tape import simplest
from judge.language.generate.edge_cases import EdgeCases, Extreme
from judge.language.generate.generator import Generator
from judge.language.intervals import span
from judge.language.parse.constraints import add_constraints
from judge.language.parse.input_section import parse_input_section
from judge.language.parse.readable import require_readable
from judge.language.solve.plan import DrawPlan, make_plan
from judge.language.validate import cases
from judge.language.validate.reader import read
from judge.language.validate.values import named_values
from judge.model.errors import ConfigError, Reject
from judge.model.problem import Description

if TYPE_CHECKING:
    from judge.language.case_names import CaseNames

_LONG = 1000  # values, with which a brute force that is slow for their number has shown it


@lru_cache(maxsize=256)
def compile_description(description: Description) -> Spec:
    """Raises ConfigError, with the file and line, for a description that cannot be used."""
    model = parse_input_section(description.input)
    add_constraints(model, description.constraints)
    require_readable(model)
    return Spec(make_plan(model))


class Spec:
    def __init__(self, plan: DrawPlan) -> None:
        self._plan = plan

    def generate(self, request: Request) -> GeneratedInput:
        """A valid input, the same for the same request; or ConfigError."""
        aim = None if request.goal is None else list(self._goals.aims.values())[request.goal]
        return self._generator.generate(request, aim)

    def validate(self, text: bytes) -> None:
        """Raises Reject, with the line and column, unless the text is exactly as described."""
        read(self._plan.model, text)

    def values(self, text: bytes) -> dict[str, Any]:
        """The values of a valid input by name, with one list for each repeat around them."""
        return named_values(read(self._plan.model, text))

    def cases(self, text: bytes) -> list[bytes] | None:
        """Each test case as a valid input of its own. None if the input is invalid, has no
        `t cases:` that ends it, or has a case that is valid only among the others."""
        with suppress(Reject):
            return cases.split(self._plan.model, text)
        return None

    @cached_property
    def case_names(self) -> CaseNames:
        from judge.language.case_names import CaseNames

        return CaseNames(self._plan.model)

    def case_reader(self, parameters: Iterable[str]) -> str:
        """See case_reader.py. Those that name nothing are left out."""
        from judge.language import case_reader

        found = {name: self.case_names.find(name) for name in parameters}
        wanted = {name: what for name, what in found.items() if what}
        return case_reader.source(self._plan.model, wanted)

    def record(self, text: bytes) -> GeneratedInput | None:
        """The input as choices that replay to it; None if it is invalid or there are none."""
        model = self._plan.model
        with suppress(Reject, ConfigError):
            columns = read(model, text).columns
            streams = {v.stream: columns[v.id] for v in model.variables if v.kind != "index"}
            generated = self.generate(Request(0, replay=streams))
            if generated.text == text:
                return generated
        return None

    def streams_of(self, names: Iterable[str]) -> set[str]:
        """Those that fix the values of these variables, with their letters and their counts."""
        model = self._plan.model
        named = [v for name in names for v in model.names.get(name, ())]
        named += [v.detail for v in named if v.detail]
        counts = {x for v in named for level in v.level.path for x in level.count.variables}
        named += [model.variables[x] for x in counts]
        return {v.stream for v in named if v.kind != "index"}

    @property
    def has_cases(self) -> bool:
        return any(level.kind == "cases" for level in self._plan.model.levels)

    @cached_property
    def streams(self) -> dict[str, StreamKind]:
        kinds = {}
        for step in self._plan.steps.values():
            v, most = step.variable, 0
            if step.role == "cases":
                most = 4
            elif step.role == "size":
                most = 200 if step.dimensions <= 1 and len(v.level.above) <= 1 else 16
            kinds[v.stream] = StreamKind(most, "".join(v.words) if v.kind == "letter" else "")
        return kinds

    @cached_property
    def dimensions(self) -> dict[str, Dimension]:
        """The numbers and lengths that are drawn freely, by stream."""
        found = {}
        for step in self._plan.steps.values():
            v, (low, high) = step.variable, step.range
            if v.kind in ("integer", "string") and not (v.members or step.drawn_by) and low < high:
                role, least = (
                    "value" if step.role == "scale" else step.role,
                    abs(simplest(low, high)),
                )
                top = max(high, -low) - least
                if role != "value":
                    long = 100 if role == "cases" else round(_LONG ** (1 / step.dimensions))
                    top = min(top, long)
                found[v.stream] = Dimension(role, top, v.title, least)
        return found

    @cached_property
    def origins(self) -> dict[str, int]:
        """The simplest value that each stream can have."""
        return {step.variable.stream: simplest(*step.range) for step in self._plan.steps.values()}

    @cached_property
    def single_values(self) -> tuple[str, ...]:
        """The names of a case's variables in reading order, if it has no list."""
        model = self._plan.model
        if any(level.kind in ("list", "form") for level in model.levels):
            return ()
        counts = {x for lv in model.levels if lv.kind == "cases" for x in lv.count.variables}
        own = (v for v in model.variables if v.kind not in ("index", "letter", "places"))
        return tuple(v.name for v in own if v.id not in counts)

    @cached_property
    def space_bits(self) -> float:
        """There are at most two to this power of valid inputs."""
        plan, bits = self._plan, 0.0
        for step in plan.steps.values():
            if step.variable.kind != "index":
                counts = (span(level.count, plan.box)[1] for level in step.variable.level.path)
                rows = min(math.prod(counts), 1 << 30)
                bits += rows * math.log2(max(1, step.range[1] - step.range[0] + 1))
        return bits

    @cached_property
    def goals(self) -> tuple[str, ...]:
        """The names of the edge cases, which `Request.goal` indexes."""
        return tuple(self._goals.aims)

    @property
    def largest_goals(self) -> tuple[int, ...]:
        """The indexes into `goals` of the edge cases that are as large as the bounds allow."""
        return self._goals.largest_goals

    @cached_property
    def bounds(self) -> tuple[str, ...]:
        """A label for each bound that tests should reach, such as "n = 200000"."""
        return tuple(dict.fromkeys(extreme.label for extreme in self._extremes))

    @cached_property
    def untried_bounds(self) -> tuple[str, ...]:
        """The stated bounds at which no valid input was found; there may be none."""
        labels = dict.fromkeys(extreme.label for extreme in self._goals.extremes)
        return tuple(label for label in labels if label not in self.bounds)

    def reached(self, text: bytes) -> set[str]:
        """Those of `bounds` that a valid input reaches."""
        table = read(self._plan.model, text)
        return {extreme.label for extreme in self._extremes if extreme.reached(table)}

    @cached_property
    def largest(self) -> int:
        """The greatest `Request.size` that still changes an exact request."""
        plan = self._plan
        for role in ("size", "scale"):
            if highs := [step.range[1] for step in plan.steps.values() if step.role == role]:
                return max(1, *highs)
        return max([1, *(span(level.count, plan.box)[1] for level in plan.model.levels)])

    @cached_property
    def _generator(self) -> Generator:
        return Generator(self._plan)

    @cached_property
    def _goals(self) -> EdgeCases:
        return EdgeCases(self._plan)

    @cached_property
    def _extremes(self) -> list[Extreme]:
        """The bounds that some edge case really reaches; others may be impossible to reach."""
        extremes = self._goals.extremes
        shown: set[str] = set()
        for goal, aim in enumerate(self._goals.aims.values()):
            if hoped := [e for e in extremes if aim in e.aims and e.label not in shown]:
                with suppress(ConfigError):
                    table = self._generator.solve(Request(0, goal=goal), aim).table
                    shown.update(extreme.label for extreme in hoped if extreme.reached(table))
        return [extreme for extreme in extremes if extreme.label in shown]
