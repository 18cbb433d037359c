import shutil

from support import needs

PACKAGE = {
    "p/problem.yaml": "name: 'Twice: [the] number'\nvalidator_flags: float_tolerance 0.01\n",
    "p/data/secret/10.in": "9\n",
    "p/data/secret/10.ans": "18\n",
    "p/data/secret/9.in": "7\n",
    "p/data/secret/9.ans": "14\n",
    "p/submissions/accepted/near.py": "print(2.001 * int(input()))\n",
    "p/submissions/accepted/other.ml": "",
    "p/submissions/run_time_error/both.py": "print(1 // (int(input()) - 9))\n",
}


def test_a_package_becomes_keys_and_is_no_longer_needed(desk):
    desk.files(PACKAGE | {"p/input_validators/picky.py": "exit(43)\n"})
    desk.write("problems.yaml", "# mine\nproblems:\n  old: {title: Old}\n")
    added = desk.judge("import", "p", "--name", "twice")
    assert added.code == 0 and "judge run twice" in added.out
    assert "other.ml" in added.err and "picky.py is left out" in added.err
    text = (desk.path / "problems.yaml").read_text()
    assert text.startswith("# mine\n") and "time_limit: " in text and "package" not in text
    shutil.rmtree(desk.path / "p")
    result = desk.judge("run", "twice", "--json", "--no-diagnose")
    assert (result.code, result.verdicts) == (0, {"near.py": "AC", "both.py": "RE"})


def test_the_author_and_the_statement_come_along(desk):
    statement = {
        "p/problem_statement/problem.en.tex": "Double it.\n",
        "p/problem_statement/a.png": "",
    }
    desk.files(PACKAGE | statement | {"p/problem.yaml": "author: The Jury\n"})
    assert desk.judge("import", "p", "-t", "3").code == 0
    text = (desk.path / "problems.yaml").read_text()
    assert "author: The Jury" in text and "statement: imported/p/problem_statement" in text
    assert all((desk.path / "imported" / name).is_file() for name in statement)


def test_what_keys_cannot_say_keeps_the_package(desk):
    desk.files(PACKAGE | {"p/data/secret/9.yaml": "output_validator_args: [float_tolerance, 0]"})
    added = desk.judge("import", "p", "-t", "3")
    assert "checker arguments that differ" in added.err
    shutil.rmtree(desk.path / "p")
    result = desk.judge("run", "p", "--json", "--no-diagnose")
    assert result.verdicts == {"near.py": "WA", "other.ml": None, "both.py": "RE"}


@needs("gcc")
def test_headers_come_along(desk):
    desk.files({name: text for name, text in PACKAGE.items() if "submissions" not in name})
    desk.write("p/problem.yaml", "validation: custom\n")
    desk.write("p/output_validators/check.c", '#include "codes.h"\nint main() { return NO; }\n')
    desk.files({"p/output_validators/codes.h": "#define NO 43\n", "a.py": ""})
    assert desk.judge("import", "p", "-t", "3").code == 0
    shutil.rmtree(desk.path / "p")
    assert desk.judge("run", "p", "a.py", "--json").solution["verdict"] == "WA"


def test_loose_tests_are_added_once(desk):
    desk.files({"sum/I.1": "1 2\r\n", "sum/O.1": "3\r\n", "a.py": "print(3)\n"})
    assert desk.judge("import", "sum", "-m", "64").code == 0
    before = (desk.path / "problems.yaml").read_text()
    assert "memory_limit: 64MiB" in before
    again = desk.judge("import", "sum")
    assert again.code == 2 and "--name" in again.err
    assert (desk.path / "problems.yaml").read_text() == before
    shutil.rmtree(desk.path / "sum")
    assert desk.judge("run", "sum", "a.py").code == 0
