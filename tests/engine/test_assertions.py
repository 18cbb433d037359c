"""A failed `assert` in a checker or interactor rejects, unless it is the program's own fault."""

import pytest

CHECK = """
    def check(input, output):
        n = input.int()
        assert n < {most}
        assert output.int() == {factor} * n, "not double"
"""
INTERACT = """
    def interact(input, launch):
        n = input.int()
        assert n < {most}
        with launch() as solution:
            solution.send(n)
            assert solution.int() == {factor} * n, "not double"
"""


@pytest.fixture(autouse=True)
def programs(desk):
    desk.files({"t/1.in": "3\n", "right.sh": "read n; echo $((2 * n))", "wrong.sh": "echo 7"})


def judged(desk, role, *more, most=9, factor=2):
    program = CHECK if role == "checker" else INTERACT
    desk.write("jury.py", program.format(most=most, factor=factor))
    words = ("--tests", "t", f"--{role}", "jury.py", "--json", "--no-diagnose", *more)
    (test,) = desk.judge("run", "wrong.sh", *words).solution["tests"]
    return test["verdict"], test["message"]


@pytest.mark.parametrize(("role", "line"), [("checker", 4), ("interactor", 6)])
@pytest.mark.parametrize("more", [(), ("--reference", "right.sh")])
def test_it_is_wa_with_the_line(desk, role, line, more):
    verdict, message = judged(desk, role, *more)
    assert verdict == "WA" and message.startswith(f"not double (failed at jury.py:{line}: assert ")


@pytest.mark.parametrize("role", ["checker", "interactor"])
def test_it_is_je_if_the_reference_fails_it_too(desk, role):
    verdict, message = judged(desk, role, "--reference", "right.sh", factor=3)
    assert verdict == "JE" and "rejects the output of the reference right.sh" in message


def test_it_is_je_if_the_stored_answer_fails_it_too(desk):
    desk.write("t/1.ans", "6\n")
    assert judged(desk, "checker")[0] == "WA"
    assert judged(desk, "checker", factor=3)[0] == "JE"


@pytest.mark.parametrize("role", ["checker", "interactor"])
def test_it_is_je_if_the_solution_had_no_part_in_it(desk, role):
    verdict, message = judged(desk, role, most=2)
    assert verdict == "JE" and "crashed before" in message and "jury.py:3" in message
