"""No output option replaces anybody's work."""

import pytest

FILES = {"a.py": "print(1)\n", "b.py": "print(1)\n", "1.in": "1\n", "1.out": "1\n", "empty.py": ""}
FILES |= {"a.html": "<!doctype html>\n<html><title>A. Sums</title>", "problems.yaml": "problems:\n"}


@pytest.mark.parametrize("option", ["--html", "--junit"])
@pytest.mark.parametrize("name", FILES)
def test_a_report_replaces_no_other_file(desk, option, name):
    desk.files(FILES)
    result = desk.judge("run", option, name, "b.py")
    assert result.code == 2 and f"would replace {name}" in result.err
    assert (desk.path / name).read_text() == FILES[name]


def test_nor_does_a_table_of_marks_or_a_link(desk):
    desk.files(FILES)
    (desk.path / "marks.csv").symlink_to("problems.yaml")
    result = desk.judge("grade", ".", "--csv", "marks.csv")
    assert result.code == 2 and "would replace marks.csv" in result.err


def test_a_report_replaces_one_of_its_kind(desk):
    desk.files(FILES)
    for name in ("a.py", "b.py"):
        assert desk.judge("run", name, "--html", "r.html", "--junit", "r.xml").code == 0
        assert all(name in (desk.path / report).read_text() for report in ("r.html", "r.xml"))
    assert desk.judge("run", "a.py", "--html", "r.xml").code == 2


def gen(desk, *words):
    bounds = ("--input", "n", "--constraints", "1 <= n <= 10^9")
    return desk.judge("gen", *bounds, "--out", "out", *words)


def test_a_folder_of_tests_matches_the_last_run(desk):
    desk.files({"echo.py": "print(input())", "out/mine.in": "7\n"})
    assert gen(desk, "--reference", "echo.py", "-n", 4).code == 0
    written = gen(desk, "--seed", 5, "-n", 2, "--json").json["tests"]
    found = {f"out/{path.name}" for path in (desk.path / "out").glob("[!.]*")}
    assert found == {*written, "out/mine.in"}


def test_an_edited_test_is_not_replaced(desk):
    first, *_ = gen(desk, "--json").json["tests"]
    desk.write(first, "mine\n")
    result = gen(desk)
    assert result.code == 2 and f"{first} is in the way" in result.err
    assert (desk.path / first).read_text() == "mine\n"
