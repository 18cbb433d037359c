"""Descriptions for the tests, and checks that share no code with the language."""

from hypothesis import settings
from hypothesis import strategies as st

from judge.inputs.draws.request import Request
from judge.language import compile_description
from judge.model.errors import Reject
from judge.model.problem import Description, Passage


def describe(layout, *constraints):
    passages = tuple(Passage(text, "p.yaml") for text in constraints)
    return compile_description(Description(Passage(layout, "p.yaml"), passages))


def located(layout, constraints):
    return compile_description(
        Description(Passage(layout, "p.yaml", 10), (Passage(constraints, "p.yaml", 20),))
    )


def render(*lines):
    return "".join(" ".join(map(str, line)) + "\n" for line in lines).encode()


def parse(text):
    return [list(map(int, line.split())) for line in text.splitlines()]


def accepts(spec, text):
    try:
        spec.validate(text)
    except Reject:
        return False
    return True


def assert_means(spec, verdicts):
    """It accepts exactly the valid texts, can replay each, and generates no others."""
    valid = {text for text, is_valid in verdicts.items() if is_valid}
    assert {text for text in verdicts if accepts(spec, text)} == valid
    assert all(spec.record(text) for text in valid)
    requests = [Request(seed, (1, 3, 6, None)[seed % 4]) for seed in range(120)]
    requests += [Request(1, goal=goal) for goal in range(len(spec.goals))]
    generated = {spec.generate(request).text for request in requests}
    assert generated <= valid
    assert len(generated) >= min(len(valid) * 0.6, 20)


def connected(n, edges):
    seen = {1}
    for _ in range(n):
        seen.update(*(edge for edge in edges if seen & set(edge)))
    return len(seen) == n


def directed(n, edges):
    return len(set(edges)) == len(edges) and all(u != v for u, v in edges)


def simple(n, edges):
    return directed(n, [tuple(sorted(edge)) for edge in edges])


CASES = "t\nt cases:\n  n\n  a[n]", "1 <= t <= 300\n1 <= n <= 2000\n|a| <= 10^9\nsum(n) <= 2000"


TREE = "n\nn-1 lines: u v", "1 <= n <= 2000\ntree(n, u, v)"


MIXED = (
    "t\nt cases:\n  n s\n  p[n]\n  n-1 lines: u v\n  1 lines: + x | ?",
    """\
    1 <= t <= 10^4
    1 <= n <= 10^5
    sum(n) <= 3
    s in [a-c]
    |s| <= 2
    permutation(p)
    tree(n, u, v)
    real(x, 2)
    0 <= x <= n""",
)


EXAMPLES = settings(derandomize=True, deadline=None, database=None, max_examples=150)


def pieces(words):
    return st.lists(st.sampled_from([*words.split(), " ", " ", "\n", "\n  "]), max_size=14)
