import pytest

from judge.checking import leeway
from judge.model.problem import Caveats


def agreeing(*names, **others):
    return Caveats(agree_on=names, **others)


NO, OPTIMUM = Caveats(no_answer=("NO",)), Caveats(optimum_first=True)
RANGE = agreeing("integers", no_answer=("-1",), least_output=1, most_output=9)


@pytest.mark.parametrize(
    ("caveats", "answer", "right", "wrong"),
    [
        (NO, "YES\n1 2", "yes\n2 1", "NO"),
        (NO, "NO", "no", "YES\n1 2"),
        (NO, "YES\n1 2", "YES 2 1", "7\nYES\n1 2"),
        (Caveats(no_answer=("0",)), "1\n0", "2\n0\n0", "0"),
        (OPTIMUM, "Yes\n2\n1 2", "YES\n2\n3 4", "Yes\n3\n1 2 3"),
        (OPTIMUM, "2.5\n1", "2.501\n2", "2.6\n1"),
        (agreeing("end"), "1 2", "2 1 3", ""),
        (agreeing("integers"), "1 5 5", "2 -3 +4", "1 5 5-1"),
        (agreeing("size"), "1 1 2", "121", "1 2"),
        (agreeing("length"), "abba", "b a a b", "aba"),
        (agreeing("tokens"), "1 2 3", "3\n1\n2", "1 1 3"),
        (agreeing("count"), "2\n1 2\n3 4", "1 5 6", "2\n1 2"),
        (agreeing("count"), "0", "1\n1 2", "Ann Bob"),
        (RANGE, "1 2", "9 9", "0 2"),
        (RANGE, "-1\n3", "-1\n4", "-1\n10"),
    ],
)
def test_what_all_right_answers_agree_on(caveats, answer, right, wrong):
    assert not leeway.disagreement(caveats, right.encode(), answer.encode())
    assert leeway.disagreement(caveats, wrong.encode(), answer.encode())


@pytest.mark.parametrize(
    ("caveats", "answer", "output"),
    [
        (Caveats(), "", "1 2\n1 2"),
        (RANGE, "0 2", "0 3"),
        (agreeing("integers"), "a 1", "b 1"),
        (agreeing("count"), "3\n1", "2\n1"),
    ],
)
def test_a_rule_that_is_not_stated_or_that_the_answer_breaks(caveats, answer, output):
    assert not leeway.disagreement(caveats, output.encode(), answer.encode())
