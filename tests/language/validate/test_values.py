"""The values that a checker is given."""

from language.descriptions import (
    MIXED,
    located,
)


def test_values_are_nested_as_the_input_is():
    assert located(*MIXED).values(b"2\n2 ab\n2 1\n1 2\n+ 0.50\n1 c\n1\n?\n") == {
        "t": 2,
        "n": [2, 1],
        "s": ["ab", "c"],
        "p": [[2, 1], [1]],
        "u": [[1], []],
        "v": [[2], []],
        "form": [["+"], ["?"]],
        "x": [[0.5], [None]],
    }


def test_values_of_a_name_that_is_used_again():
    spec = located('3 lines: 1 x | 2 x c\n2 lines: x\n"END" 0', "0 <= x <= 9\nc in {YES, NO}")
    assert spec.values(b"2 5 NO\n1 6\n2 7 YES\n8\n9\nEND 0\n") == {
        "form": [2, 1, 2],
        "x": [5, 6, 7],
        "x#2": [8, 9],
        "c": ["NO", None, "YES"],
    }
