"""Times the input language on small stress tests, at 200,000 elements and at ten times that.

    python benchmarks/input_language.py

For small tests a figure is the mean CPU time in microseconds. For large ones it is seconds of CPU:
the median, then the worst, over seeds that give different shapes.
"""

from __future__ import annotations

import statistics
import time
from collections.abc import Callable
from functools import partial

from judge.inputs.draws.request import Request, size_for
from judge.language import Spec, compile_description
from judge.model.problem import Description, Passage

SIZES = {200_000: 9, 2_000_000: 3}  # and how many seeds
SMALL = [size for size in map(size_for, range(2000)) if size is not None and size <= 40]
FORMATS = {
    "array": ("n\na[n]", "1 <= n <= {n}\n-10^9 <= a <= 10^9"),
    "distinct": ("n\na[n]", "1 <= n <= {n}\n1 <= a <= 10^9\ndistinct(a)"),
    "permutation": ("n\np[n]", "1 <= n <= {n}\npermutation(p)"),
    "string": ("s", "s in [a-z]\n1 <= |s| <= {n}"),
    "ranges": ("q\nq lines: l r", "1 <= q <= {n}/2\n1 <= l <= r <= 10^9"),
    "forms": ("q\nq lines: 1 x | 2 l r", "1 <= q <= {n}*2/5\n1 <= x <= 9\n1 <= l <= r <= 10^9"),
    "tiny cases": (
        "t\nt cases:\n  n\n  a[n]",
        "t = {n}/4\n1 <= n <= 5\n1 <= a <= 10^9\nsum(n) <= {n}*3/4",
    ),
    "tree": ("n\nn-1 lines: u v", "1 <= n <= {n}\ntree(n, u, v)"),
    "graph": ("n m\nm lines: u v", "1 <= n <= {n}/2\n0 <= m <= {n}\nconnected(n, u, v)"),
}


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def measure(spec: Spec, seed: int) -> tuple[float, float, float]:
    request = Request(seed, spec.largest, exact=True)
    sample = spec.generate(request._replace(record=True))
    assert sample.record
    return (
        seconds(partial(spec.generate, request)),
        seconds(partial(spec.validate, sample.text)),
        seconds(partial(spec.generate, Request(0, replay=sample.record.values))),
    )


def describe(name: str, size: int) -> Spec:
    layout, constraints = FORMATS[name]
    bounds = Passage(constraints.format(n=size), name)
    return compile_description(Description(Passage(layout, name), (bounds,)))


def microseconds(spec: Spec, requests: list[Request]) -> float:
    return seconds(lambda: [spec.generate(request) for request in requests]) / len(requests) * 1e6


def time_small_tests() -> None:
    print(f"{'':12}{'generate':>10}{'replay':>10}")
    fresh = [Request(seed, size) for seed, size in enumerate(SMALL)]
    for name in FORMATS:
        if name == "tiny cases":  # which has no small input
            continue
        spec = describe(name, min(SIZES))
        records = [spec.generate(request._replace(record=True)).record for request in fresh]
        replays = [Request(0, record=True, replay=record.values) for record in records if record]
        print(f"{name:12}{microseconds(spec, fresh):10.1f}{microseconds(spec, replays):10.1f}")


def time_large_tests() -> None:
    print(f"{'':12}{'elements':>10}{'generate':>16}{'validate':>16}{'replay':>16}")
    for name in FORMATS:
        for size, seeds in SIZES.items():
            spec = describe(name, size)
            columns = zip(*(measure(spec, seed) for seed in range(seeds)))
            cells = (f"{statistics.median(times):10.2f}{max(times):6.2f}" for times in columns)
            print(f"{name:12}{size:10,}{''.join(cells)}", flush=True)


if __name__ == "__main__":
    time_small_tests()
    print()
    time_large_tests()
