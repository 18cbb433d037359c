import pytest

from judge.statements.inference import draft_input, inferred_formats
from judge.statements.names import Names


@pytest.mark.parametrize(
    ("samples", "expected"),
    [
        (["3\n5 1 2\n", "1\n7\n"], "n\na[n]\n"),
        (["4 2\n1 2\n3 4\n", "5 3\n1 2\n2 3\n4 5\n"], "n m\nm lines: a b\n"),
        (["3\n1 2\n1 3\n", "2\n1 2\n"], "n\nn-1 lines: a b\n"),
        (["2 3\n1 2 3\n4 5 6\n", "1 2\n7 7\n"], "n m\nn lines: a[m]\n"),
        (["2\n3\n7 8 9\n4\n6 7 8 9\n"], "t\nt cases:\n  n\n  a[n]\n"),
        (["5\n1 2\n2 3\n2 4\n1 5\n2\n1 2 2\n3 1 1\n"], "n\nn-1 lines: a b\nm\nm lines: c d e\n"),
        (["2 9\n7 1 5\n8 3 5 5 5\n", "1 9\n9 0\n"], "n m\nn lines: a b c[b]\n"),
        (["9 9 9 9 9 9 9 9 9 9 9 9\n"], None),
        ([], None),
    ],
)
def test_the_likeliest_format(samples, expected):
    assert draft_input(samples) == expected


def test_names_are_not_fitted_to_a_coincidence():
    three_squares = "3\n" + "7 8\n" * 12
    (format,) = inferred_formats(["$t$", "$x_{i}, y_{i}$"], [three_squares])
    assert "x[" not in Names(format).input()
