"""Every structure, by the names that a constraint may call it."""

from judge.language.structures import (
    balanced,
    distinct,
    distinct_except,
    graph,
    named,
    once,
    order,
    permutation,
    present,
    prime,
)

STRUCTURES: dict[str, type[named.NamedStructure]] = {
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
