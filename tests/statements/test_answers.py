import pytest

from judge.statements.reading import read_statement


def read(output, answer, legend="Solve it."):
    told = r"The first line contains $n$ ($1 \le n \le 9$)."
    sample = f"```input1\n2\n```\n```output1\n{answer}\n```\n"
    return read_statement(f"{legend}\n## Input\n{told}\n## Output\n{output}\n{sample}")


@pytest.mark.parametrize(
    ("output", "tolerance"),
    [
        ("Print it with at least five digits after the point.", 1e-5),
        ("Print it accurate to not less than $6$ decimal places.", 1e-6),
        ("The absolute or relative error must not exceed $10^{-9}$.", 1e-9),
        ("Print a number of at least five digits.", None),
    ],
)
def test_tolerance(output, tolerance):
    assert read(output, "1.5").tolerance == tolerance


@pytest.mark.parametrize(
    ("legend", "output", "answer", "shared"),
    [
        ("Go.", "Print any route. If there is none, print `-1`.", "1 2", (("-1",), False)),
        ("Go.", 'If there is no route, print "NO". Otherwise print any.', "1 2", (("NO",), False)),
        (
            "Go.",
            "In the first line print the least cost. In the second line print the route itself.",
            "3\nRRD",
            ((), True),
        ),
        (
            "Go.",
            "Print the number of moves, and then any such moves. Print any.",
            "1\n2",
            ((), False),
        ),
        ("Go.", "Print any route of the minimum length.", "3\n1 2", ((), False)),
        ("Find a pair that satisfies the rules.", "Print it, or else -1.", "1 2", (("-1",), False)),
    ],
)
def test_what_several_answers_share(legend, output, answer, shared):
    caveats = read(output, answer, legend).caveats
    assert caveats.several_answers
    assert (caveats.no_answer, caveats.optimum_first) == shared


@pytest.mark.parametrize(
    ("legend", "output", "answer"),
    [
        ("You may put a nut in any one of them, as that is fine.", "Print a single integer.", "2"),
        ("Find a point such that it works.", "Print `Yes` or `No`.", "Yes"),
        ("Go.", "If there are several answers, print the smallest.", "2"),
        ("Go.", "Print `YES` and then the time, with an error below $10^{-4}$.", "YES\n1.5"),
    ],
)
def test_one_answer(legend, output, answer):
    assert read(output, answer, legend).caveats.several_answers == ""


ANY = " If there are several answers, print any of them."


@pytest.mark.parametrize(
    ("output", "answer", "shared"),
    [
        ("Print $n$ integers — the heights.", "4 4", {"integers", "size", "end"}),
        ("Print $n$ integers — the permutation.", "3 1 2", {"integers", "tokens", "end"}),
        ("Print a string of $n$ letters.", "ab", {"length", "end"}),
        ("Print $k$ — the number of cuts. Then print $k$ integers.", "2\n4 4", {"integers", "count", "end"}),
        ("Print the swaps, as two integers on each line.", "1 2\n2 3", {"integers"}),
        ("Print `UP` or the height, for each of $n$ steps.", "4\n4", set()),
    ],
)  # fmt: skip
def test_the_form_of_an_answer(output, answer, shared):
    assert set(read(output + ANY, answer).caveats.agree_on) == shared


@pytest.mark.parametrize(
    ("output", "answer", "optimum"),
    [
        ("Print two integers — the least cost and the day.", "3 1", True),
        ("Print the length of the longest chain. Then print it.", "2\n1 2", True),
        ("Print the number of cuts, and the cuts. Use the fewest number of cuts.", "1\n2", True),
        ("Print a way that has the minimum cost: its length, then its steps.", "1\n2", False),
        ("Print the number of cuts, and the cuts. It needn't be the minimum number of cuts.", "1\n2", False),
    ],
)  # fmt: skip
def test_an_optimum_comes_first(output, answer, optimum):
    assert read(output + ANY, answer).caveats.optimum_first == optimum


@pytest.mark.parametrize(
    ("output", "answer", "words"),
    [
        ("If it is not possible, print `???`. Otherwise print the word.", "???", ("???",)),
        ("Print `YES` if a route exists, and `NO` otherwise. Then print it.", "NO", ("NO",)),
        ("Print a pair. If there is none, print `-1 -1`.", "-1 -1", ("-1 -1",)),
        ("On the $i$-th line print the partner of $i$, or `-1` if it has none.", "2\n1", ()),
    ],
)
def test_the_words_for_no_answer(output, answer, words):
    assert read(output + ANY, answer).caveats.no_answer == words


@pytest.mark.parametrize(
    ("output", "bounds"),
    [
        (r"Print two integers $x$ and $y$ ($0 < x, y \le 10^6$).", (1, 10**6)),
        (r"Print $n$ integers $a_1, a_2, \ldots, a_n$ ($1 \le a_i \le n$).", (1, None)),
        (r"Print two integers $x$ and $y$ ($1 \le x \le 9$).", (None, None)),
        (r"Print the cost. Then print two integers $x$, $y$ ($1 \le x, y \le 9$).", (None, None)),
    ],
)
def test_the_range_of_an_answer(output, bounds):
    caveats = read(output + ANY, "1 2").caveats
    assert (caveats.least_output, caveats.most_output) == bounds


def test_a_construction_need_not_say_that_any_will_do():
    assert read("If it is impossible, print -1. Otherwise print $n$ integers.", "1 2").needs_checker
    listing = "First print the number of them. Then print $k$ lines, in the order of increasing x."
    assert not read(listing, "1\n2 0").needs_checker


@pytest.mark.parametrize(
    ("told", "output", "counts"),
    [
        ("Input is given from Standard Input.", "Print `Yes` or `No`.", True),
        ("Input is given from Standard Input.", "Print `Yes` or `No`, in any case.", False),
        ("", "Print `Yes` or `No`.", False),
        ("", "Print `Yes` or `No`. The output is case-sensitive.", True),
    ],
)
def test_letter_case(told, output, counts):
    caveats = read(output, "Yes", f"Go.\n## Input\n{told}").caveats
    assert ("case" in caveats.agree_on) == counts
