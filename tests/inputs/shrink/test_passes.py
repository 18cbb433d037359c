"""Values are lowered together, and a long run of operations is cut from its tail first."""

import pytest

from judge.inputs.draws.request import Request
from judge.inputs.shrink import choices, tails
from judge.inputs.shrink.text import reduce
from judge.language import compile_description
from judge.model.problem import Description, Passage


def described(input, constraints, text):
    """The text with its record, and how to generate from edited ones."""
    description = Description(Passage(input, "input"), (Passage(constraints, "constraints"),))
    spec = compile_description(description)
    return spec.record(text), lambda streams, seed: spec.generate(Request(seed, 8, replay=streams))


def one_is_just_below_three(text):
    values = sorted(map(int, text.strip().split(b"\n")[-1].split()))
    return len(values) == 4 and values[0] >= 2 and values[1:] == [values[0] + 1] * 3


@pytest.mark.parametrize(
    ("input", "constraints", "start"),
    [
        ("a b c d", "1 <= a, b, c, d <= 10^9", b"10 9 10 10\n"),
        ("n; a[n]", "1 <= n <= 9; 1 <= a <= 10^9", b"4\n7000 6999 7000 7000\n"),
    ],
)
def test_values_are_lowered_together(input, constraints, start):
    recorded, edited = [start], [start]
    choices.shrink(*described(input, constraints, start), one_is_just_below_three, recorded.append)
    reduce(start, one_is_just_below_three, edited.append)
    for found in (recorded, edited):
        assert sorted(found[-1].splitlines()[-1].split()) == [b"2", b"3", b"3", b"3"]


ARRAY = " ".join(map(str, range(1, 301)))
QUERIES = [f"{1 + number * 7 % 300}\n" for number in range(400)]
RUN = f"300 400\n{ARRAY}\n{''.join(QUERIES)}".encode()


def twelfth_query(text):
    """Fails with the whole array and the first twelve queries."""
    head, array, *queries = text.decode().splitlines(keepends=True)
    valid = head.split() == [str(len(array.split())), str(len(queries))]
    return valid and array == ARRAY + "\n" and queries[:12] == QUERIES[:12]


def test_recorded_operations_are_cut_from_the_tail():
    constraints = "1 <= n, q <= 10^5; 1 <= a <= 10^9; 1 <= k <= n"
    whole, render = described("n q; a[n]; q lines: k", constraints, RUN)
    assert tails.cut(RUN, whole.record.values, render, twelfth_query).text.startswith(b"300 16\n")
    assert tails.cut(RUN, whole.record.values, render, RUN.__eq__) is None


def test_lines_of_operations_are_cut_from_the_tail():
    class Improved(Exception):
        pass

    def stop(text):
        raise Improved(text.splitlines()[0])

    with pytest.raises(Improved, match="300 16'"):
        reduce(RUN, twelfth_query, stop)
