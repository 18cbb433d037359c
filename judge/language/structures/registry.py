"""Every structure, by the names that a constraint may call it."""

from judge.language.structures import (
    balanced,
    base,
    distinct,
    distinct_except,
    graph,
    once,
    order,
    permutation,
    present,
    prime,
)

STRUCTURES: dict[str, type[base.Structure]] = {
    **dict.fromkeys(graph.NAMES, graph.Graph),
    **dict.fromkeys(order.NAMES.values(), order.Sorted),
    "balanced": balanced.Balanced,
    "distinct": distinct.Distinct,
    "distinct_except": distinct_except.DistinctExcept,
    "once": once.Once,
    "permutation": permutation.Permutation,
    "present": present.Present,
    "prime": prime.Prime,
}
