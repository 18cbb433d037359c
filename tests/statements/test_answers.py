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
