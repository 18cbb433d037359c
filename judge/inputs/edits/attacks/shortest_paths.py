"""A weighted graph on which SPFA and Bellman-Ford correct each distance many times."""

import random

_WIDTH = 8


def grid(
    vertices: range, count: int, weights: tuple[int, int], two_way: bool, source: random.Random
) -> list[tuple[int, int, int]]:
    """`count` edges of a long, narrow grid: light across it, and of random weight along it.

    The path with the fewest edges is then far from the shortest. `two_way` gives each edge across
    in both directions, as a directed graph needs.
    """
    least, heavy = weights
    light = max(least, min(1, heavy))
    edges: list[tuple[int, int, int]] = []
    for at, vertex in enumerate(vertices):
        if len(edges) >= count:
            break
        if at % _WIDTH:
            edges.append((vertex - 1, vertex, light))
        if at % _WIDTH and two_way:
            edges.append((vertex, vertex - 1, light))
        if at >= _WIDTH:
            edges.append((vertex - _WIDTH, vertex, source.randint(light, heavy)))
    del edges[count:]
    source.shuffle(edges)
    # Where edges must differ, the generator moves these repeats to the first few vertices.
    return edges + [(vertices[0], vertices[1], heavy)] * (count - len(edges))
