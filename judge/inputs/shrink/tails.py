"""Cuts the lists of a long input from their tails, before any other edit.

A run of operations usually goes wrong early, and recording or generating all of it takes seconds.
So the counts are found in a small input, and the shortest prefixes are tried first.
"""

from judge.inputs.draws.request import GeneratedInput, Streams
from judge.inputs.edits import counts
from judge.inputs.shrink.choices import Fails, Render

_SMALL_SEED = 1  # any seed but 0 gives a small input
_BASE = 8  # vertices, say, which leave room for a long list of edges
_LONG = 16  # elements


def cut(text: bytes, known: Streams, render: Render, fails: Fails) -> GeneratedInput | None:
    """A failing input of at most three quarters the length, with its record.

    `known` need not hold all the choices of `text`: its seed draws the others as it did before.
    """
    lists = _counts_of_long_lists(render)
    # All at once are the cheapest to try. Then each alone, from the last, as operations come last.
    groups = [lists] if lists else []
    if len(lists) > 1:
        groups += ([site] for site in reversed(lists))
    for sites in groups:
        if generated := _shortest_prefix(text, known, sites, render, fails):
            return generated
    return None


def _counts_of_long_lists(render: Render) -> list[str]:
    small = render({}, _SMALL_SEED)
    if small is None or small.record is None:
        return []
    record = small.record
    found = counts.find(record, record.sites, _BASE, lambda edit: render(edit, _SMALL_SEED))
    return [site for site, rise, effect in found if min(rise, effect.draws) >= _LONG]


def _shortest_prefix(
    text: bytes, known: Streams, sites: list[str], render: Render, fails: Fails
) -> GeneratedInput | None:
    length, last = 1, b""
    while length < len(text):
        short = {site: [min(v, length) for v in known.get(site, [length])] for site in sites}
        generated = render({**known, **short}, 0)
        if generated is None or 4 * len(generated.text) > 3 * len(text):
            return None
        if generated.text != last and fails(generated.text):
            return generated
        length, last = 2 * length, generated.text
    return None
