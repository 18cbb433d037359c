"""Each structure accepts, generates and replays exactly the inputs that it describes."""

from itertools import combinations, permutations, product

import pytest
from language.descriptions import (
    TREE,
    accepts,
    assert_means,
    connected,
    describe,
    directed,
    parse,
    render,
    simple,
)

from judge.inputs.draws.request import Request
from judge.language.structures.named import NamedStructure
from judge.language.structures.registry import STRUCTURES


@pytest.mark.parametrize(
    ("constraint", "holds"),
    [
        ("distinct(a)", lambda a: len(set(a)) == len(a)),
        ("sorted(a)", lambda a: a == sorted(a)),
        ("decreasing(a)", lambda a: a == sorted(set(a), reverse=True)),
        ("a_1 < a_2 < ... < a_n <= 4", lambda a: a == sorted(set(a))),
        ("permutation(a)", lambda a: sorted(a) == list(range(len(a)))),
        ("a >= 1\npermutation(a)", lambda a: sorted(a) == list(range(1, len(a) + 1))),
        ("1 <= a <= i", lambda a: all(1 <= v <= i for i, v in enumerate(a, 1))),
        ("a != i", lambda a: all(v != i for i, v in enumerate(a, 1))),
        ("prime(a)", lambda a: set(a) <= {2, 3}),
        ("prime(a)\ndistinct(a)", lambda a: sorted(a) in ([], [2], [3], [2, 3])),
        ("distinct_except(a, 0)", lambda a: all(a.count(v) == 1 for v in a if v)),
        ("sum(a) == 7", lambda a: sum(a) == 7),
        ("n <= sum(a^2) <= 10", lambda a: len(a) <= sum(v * v for v in a) <= 10),
        ("a % 2 == 1\ndistinct(a)", lambda a: len({v for v in a if v % 2}) == len(a)),
        ("sum(a) <= 4\ndistinct(a)", lambda a: sum(a) <= 4 and len(set(a)) == len(a)),
    ],
)
def test_lists(constraint, holds):
    spec = describe("n\na[n]", "0 <= n <= 3\n0 <= a <= 4", constraint)
    lists = (list(a) for n in range(4) for a in product(range(5), repeat=n))
    assert_means(spec, {render([len(a)], a): holds(a) for a in lists})


def acyclic(n, edges):
    return any(all(at[u - 1] < at[v - 1] for u, v in edges) for at in permutations(range(n)))


@pytest.mark.parametrize(
    ("kinds", "more", "checks"),
    [
        ("graph", "", [simple]),
        ("tree", "", [connected, lambda n, edges: len(edges) == n - 1]),
        ("connected", "u < v", [simple, connected, lambda n, e: all(u < v for u, v in e)]),
        ("digraph", "", [directed]),
        ("dag", "", [directed, acyclic]),
        ("dag connected", "", [directed, acyclic, connected]),
        ("multigraph connected", "", [connected]),
        ("multigraph connected", "u != v", [connected, lambda n, e: all(u != v for u, v in e)]),
        ("multigraph dag", "", [acyclic]),
        ("multigraph graph", "", [simple]),
        ("", "1 <= u < v <= n\ndistinct(u, v)", [simple, lambda n, e: all(u < v for u, v in e)]),
    ],
)
def test_graphs(kinds, more, checks):
    stated = "\n".join(f"{kind}(n, u, v)" for kind in kinds.split())
    spec = describe("n m\nm lines: u v", "1 <= n <= 3\n0 <= m <= 3", stated, more)
    verdicts = {
        render((n, m), *edges): all(check(n, edges) for check in checks)
        for n in (1, 2, 3)
        for m in range(4)
        for edges in product(product(range(1, n + 1), repeat=2), repeat=m)
    }
    assert_means(spec, verdicts)


def test_a_grid_has_its_letters_once():
    spec = describe(
        "n m\nn lines: s", "1 <= n, m <= 2\ns in [.#A]\n|s| = m\nonce(s, A)\nonce(s, #)"
    )
    verdicts = {}
    for n, m in product((1, 2), repeat=2):
        for cells in map("".join, product(".#A", repeat=n * m)):
            rows = [[cells[row * m : row * m + m]] for row in range(n)]
            verdicts[render((n, m), *rows)] = cells.count("A") == cells.count("#") == 1
    assert_means(spec, verdicts)


def test_brackets():
    def balanced(s):
        shorter = s.replace("()", "").replace("[]", "")
        return not s or (shorter != s and balanced(shorter))

    strings = ["".join(s) for n in range(5) for s in product("()[]", repeat=n)]
    spec = describe("s", "s in [()[]]\n0 <= |s| <= 4\nbalanced(s)")
    assert_means(spec, {render([s]): balanced(s) for s in strings})


def test_a_removal_names_a_present_value():
    def holds(lines):
        return all(lines[:n].count(("+", x)) >= lines[:n].count(("-", x)) for n, x in prefixes)

    prefixes = list(product((1, 2, 3), (1, 2)))
    spec = describe("3 lines: - x | + x | ? x", "1 <= x <= 2\npresent(x, +, -)")
    inputs = product(product("+-?", (1, 2)), repeat=3)
    assert_means(spec, {render(*lines): holds(lines) for lines in inputs})


def test_primes_and_the_numbers_that_pass_for_them():
    spec = describe("p", "p <= 10^19\nprime(p)")
    primes = [2, 41, 43, 998244353, 10**18 + 3]
    others = [1, 43 * 43, 25326001, 3215031751, 3825123056546413051]
    assert [p for p in primes + others if accepts(spec, render([p]))] == primes


def test_a_large_permutation_makes_room_for_a_fixed_element():
    spec = describe("p[500]", "permutation(p)\np_1 = 7")
    (p,) = parse(spec.generate(Request(1)).text)
    assert (p[0], sorted(p)) == (7, list(range(1, 501)))


def test_distinct_strings_fit_their_total():
    spec = describe("n\ns[n]", "1 <= n <= 3\ns in [ab]\n|s| <= 2\ndistinct(s)\nsum(|s|) <= 4")
    lists = (s for n in (1, 2, 3) for s in product("a b aa ab ba bb".split(), repeat=n))  # noqa: SIM905
    assert_means(
        spec, {render([len(s)], s): len(set(s)) == len(s) and len("".join(s)) <= 4 for s in lists}
    )


def test_a_single_string_has_distinct_letters():
    spec = describe("s", "s in [abc]\n|s| <= 4\ndistinct(s)")
    words = ("".join(s) for n in (1, 2, 3, 4) for s in product("abc", repeat=n))
    assert_means(spec, {render([s]): len(set(s)) == len(s) for s in words})


def test_a_fixed_decimal_has_all_its_places():
    spec = describe("x", "fixed(x, 1)\n0.9 <= x <= 1.1")
    valid = ("0.9", "1.0", "1.1")
    assert_means(spec, {render([x]): x in valid for x in (*valid, "1", "1.00", "1.2")})


def test_a_complete_graph_is_built_not_found():
    spec = describe("n m\nm lines: u v", "n = 60\nm >= 1770\nm <= 10^5\ngraph(n, u, v)")
    _, *edges = parse(spec.generate(Request(1, 2)).text)
    assert sorted(tuple(sorted(edge)) for edge in edges) == list(combinations(range(1, 61), 2))


def test_a_sparse_graph_may_have_a_billion_vertices():
    spec = describe("n m\nm lines: u v", "n = 10^9\nm = 4\ngraph(n, u, v)")
    for seed in range(20):
        (n, _), *edges = parse(spec.generate(Request(seed)).text)
        assert simple(n, edges)


def test_a_hand_of_six_different_heroes():
    spec = describe("h[6]", "1 <= h <= 245\ndistinct(h)")
    hands = [parse(spec.generate(Request(seed, 3)).text)[0] for seed in range(100)]
    assert all(len(set(hand) & set(range(1, 246))) == 6 for hand in hands)
    assert spec.bounds == ("h = 1", "h = 245")


def test_trees_include_paths_and_stars():
    degrees = set()
    for seed in range(40):
        (n,), *edges = parse(describe(*TREE).generate(Request(seed, 30, exact=True)).text)
        assert (n, len(edges), connected(n, edges)) == (30, 29, True)
        degrees.add(max(sum(v in edge for edge in edges) for v in range(1, 31)))
    assert {2, 3, 29} <= degrees


@pytest.mark.parametrize(
    ("constraint", "stream", "mended"),
    [
        ("", [0, 99], [1, 9, 1]),
        ("permutation(a)", [700, -5, 80], [3, 1, 2]),
        ("distinct(a)", [4, 4, 5], [4, 6, 5]),
        ("sorted(a)", [7, 2, 5], [2, 5, 7]),
        ("sum(a) <= 9", [9, 5, 1], [4, 4, 1]),
    ],
)
def test_a_replay_is_mended(constraint, stream, mended):
    spec = describe("a[3]", "1 <= a <= 9", constraint)
    assert spec.generate(Request(0, replay={"a": stream})).text == render(mended)


class Palindrome(NamedStructure):
    @classmethod
    def parse(cls, model, call):
        model.structures.append(cls(call.columns(), call.group(call.columns()), call.place))

    def mend(self, draft, v):
        lists = (draft.table.columns[v.id][a:b] for a, b in self.lists(draft.table))
        draft.table.put(v, [x for values in lists for x in map(min, values, values[::-1])])

    def check(self, table):
        values = table.columns[self.columns[0].id]
        for a, b in self.lists(table):
            if values[a:b] != values[a:b][::-1]:
                yield self.violation(a, "it differs backwards")


def test_a_new_structure_is_one_class_and_one_registry_entry(monkeypatch):
    monkeypatch.setitem(STRUCTURES, "palindrome", Palindrome)
    spec = describe("n\na[n]", "0 <= n <= 3\n0 <= a <= 2\npalindrome(a)")
    lists = (a for n in range(4) for a in product(range(3), repeat=n))
    assert_means(spec, {render([len(a)], a): a == a[::-1] for a in lists})
