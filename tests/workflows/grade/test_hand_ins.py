"""A class's folder as people and course sites hand it over."""

import io
import zipfile

import pytest
from support import needs

from judge.process import confine
from judge.workflows.grade.table import grade
from judge.workflows.problem.options import Options

PROBLEMS = """
    problems:
      sum: {samples: [{input: "1 2", output: "3"}]}
      echo: {title: Say It Again, samples: [{input: "7", output: "7"}]}
      range-sum: {samples: [{input: "4", output: "10"}]}
"""
SUM, ECHO, RANGE, WRONG = "echo 3", "echo 7", "echo 10", "echo 0"


@pytest.fixture(autouse=True)
def problems(desk):
    desk.write("problems.yaml", PROBLEMS)


def zipped(contents):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return data.getvalue()


def graded(context, *chosen, folder="class"):
    return grade(context, folder, chosen, Options())


def table(result):
    return {row.person: " ".join(cell.label for cell in row.cells) for row in result.rows}


@pytest.mark.parametrize(
    "names",
    [
        ("sum/main.sh", "Echo/src/a.sh", "range sum/solution.sh"),
        ("A.sh", "problemB.sh", "task3.sh"),
        ("sum (1).sh", "echo_final.sh", "RangeSum2.sh"),
        ("sum.sh.txt", "ann-echo.sh.sh", "Copy of range_sum.sh"),
        ("sum - Copy.sh", "say_it_again.sh", "main.sh"),
    ],
)
def test_files_under_the_names_that_students_give(desk, context, names):
    desk.files({f"class/ann/{name}": text for name, text in zip(names, (SUM, ECHO, RANGE))})
    desk.files(
        {"class/ann/README.md": "", "class/__MACOSX/ann/._sum.sh": "", "class/ann/a.out": ""}
    )
    result = graded(context)
    assert (table(result), result.outcome) == ({"ann": "AC AC AC"}, "passed")
    assert [cell.files for cell in result.cells] == [(f"class/ann/{name}",) for name in names]
    assert result.rows[0].unplaced == ()


DOWNLOADS = {
    "folders and zips": {
        "ann/sum.sh": SUM,
        "ann/more.zip": zipped({"echo/main.sh": ECHO, "__MACOSX/echo/._main.sh": ""}),
        "bob.zip": zipped({"sum/main.sh": WRONG}),
    },
    "Moodle": {
        "ann_1201_assignsubmission_file_/sum.sh": SUM,
        "ann_1201_assignsubmission_file_/echo.sh": ECHO,
        "ann_1201_assignsubmission_onlinetext_/onlinetext.html": "",
        "bob_1202_assignsubmission_file/work.zip": zipped({"sum.sh": WRONG}),
    },
    "Moodle, with no folders": {
        "ann_1201_assignsubmission_file_sum.sh": SUM,
        "ann_1201_assignsubmission_file_echo.sh": ECHO,
        "bob_1202_assignsubmission_file_sum.sh": WRONG,
    },
    "Moodle, for each assignment": {
        "CS1-Sum-88.zip": zipped(
            {
                "ann_1201_assignsubmission_file/main.sh": SUM,
                "bob_1202_assignsubmission_file/main.sh": WRONG,
            }
        ),
        "CS1-Echo-89.zip": zipped({"ann_1377_assignsubmission_file/main.sh": ECHO}),
    },
    "Canvas": {
        "ann_4411_990011_sum-1.py": "from lib import N\nprint(N)",
        "ann_4411_990012_lib-2.py": "N = 3",
        "ann_LATE_4411_990013_echo.sh": ECHO,
        "bob_4412_990014_hw.zip": zipped({"sum.sh": WRONG}),
    },
    "Blackboard": {
        "Week_1_ann_attempt_2024-03-01-10-00-59.txt": "Name: Ann",
        "Week_1_ann_attempt_2024-03-01-10-00-59_sum.sh": SUM,
        "Week_1_ann_attempt_2024-03-02-11-00-00_sum.sh": SUM,
        "Week_1_ann_attempt_2024-03-02-11-00-00_echo.sh": ECHO,
        "Week_1_bob_attempt_2024-03-01-12-30-00_sum.sh": WRONG,
    },
    "Brightspace": {
        "4411-77 - ann - Mar 1, 2024 1000 AM - sum.sh": SUM,
        "4411-77 - ann - Mar 2, 2024 900 PM/echo.sh": ECHO,
        "4412-77 - bob - Mar 1, 2024 1230 PM - sum.sh": WRONG,
        "index.html": "",
    },
    "Google": {"sum - ann.sh": SUM, "ann - echo.sh": ECHO, "sum - bob(1).sh": WRONG},
    "GitHub": {
        "hw1-submissions/hw1-ann/src/sum.sh": SUM,
        "hw1-submissions/hw1-ann/src/echo.sh": ECHO,
        "hw1-submissions/hw1-ann/.github/grade.sh": "",
        "hw1-submissions/hw1-bob/src/sum.sh": WRONG,
    },
    "signed files": {"ann_sum.sh": SUM, "echo-ann.sh": ECHO, "bob_sum.sh": WRONG},
    "by problem": {"sum/ann.sh": SUM, "echo/ann.sh": ECHO, "sum/bob.sh": WRONG},
}


@pytest.mark.parametrize("packing", ["folder", "zip", "zip of the folder", "zip in the folder"])
@pytest.mark.parametrize("site", DOWNLOADS)
def test_downloads(desk, context, site, packing):
    contents = DOWNLOADS[site]
    if packing in ("folder", "zip of the folder"):
        contents = {f"class/{name}": content for name, content in contents.items()}
    if packing == "folder":
        desk.files(contents)
    else:
        desk.write("class/all.zip" if "in the" in packing else "all.zip", zipped(contents))
    folder = "class" if (desk.path / "class").exists() else "all.zip"
    result = graded(context, folder=folder)
    assert table(result) == {"ann": "AC AC missing", "bob": "WA missing missing"}
    assert (result.doubts, [row.unplaced for row in result.rows]) == ((), [(), ()])
    assert all(name.startswith(folder) for cell in result.cells for name in cell.files)


def test_namesakes_and_names_with_underscores_stay_apart(desk, context):
    desk.files({f"a/Li Wei_{n}_assignsubmission_file_/sum.sh": SUM for n in (11, 12)})
    assert list(table(graded(context, folder="a"))) == ["Li Wei 11", "Li Wei 12"]
    desk.files({f"b/HW_{n}_lee_attempt_2024-03-01-10-00-59_sum.sh": SUM for n in ("al", "bo")})
    assert list(table(graded(context, folder="b"))) == ["al_lee", "bo_lee"]


def test_a_name_from_a_mac_keeps_its_letters(desk, context):
    desk.write("all.zip", zipped({"ZoXX/sum.sh": SUM}).replace(b"XX", "ë".encode()))
    assert list(table(graded(context, folder="all.zip"))) == ["Zoë"]


def test_what_cannot_be_placed_is_named_with_its_owner(desk, context):
    desk.files(
        {
            "class/ann/sum_echo.sh": SUM,
            "class/bob.rar": "Rar!",
            "class/cy.zip": "not a zip",
            "class/di/code.docx": "",
            "class/ed/test_sum.sh": SUM,
        }
    )
    result = graded(context)
    assert set(table(result).values()) == {"missing missing missing"}
    unplaced = [row.unplaced for row in result.rows]
    names = ("ann/sum_echo.sh", "bob.rar", "cy.zip", "di/code.docx", "ed/test_sum.sh")
    assert unplaced == [(f"class/{name}",) for name in names]
    assert (result.outcome, len(result.doubts)) == ("undecided", 5)
    assert "class/cy.zip cannot be unpacked" in result.doubts[2].remedy


def test_a_file_left_over_beside_a_full_row_is_only_listed(desk, context):
    desk.files({"class/ann/sum.sh": SUM, "class/ann/scratch.sh": WRONG, "class/ann/echo.sh": ECHO})
    result = graded(context, "sum")
    assert (result.outcome, result.rows[0].unplaced) == ("passed", ("class/ann/scratch.sh",))


def test_a_guess_or_a_choice_that_fails_gets_no_mark(desk, context):
    desk.files(
        {
            "class/ann/A.sh": ECHO,
            "class/bob/sum.sh": WRONG,
            "class/bob/sum_final.sh": SUM,
            "class/cy/sum.sh": WRONG,
            "class/cy/sum_old.sh": SUM,
            "class/di/sum_v1.sh": WRONG,
            "class/di/sum_v2.sh": SUM,
        }
    )
    result = graded(context, "sum")
    assert table(result) == {"ann": "WA?", "bob": "WA?", "cy": "WA", "di": "ambiguous"}
    assert [row.total for row in result.rows] == [None, None, 0, 0]
    assert result.doubts[0].remedy == "if that is right, rename it sum.sh"


def test_a_compilers_message_names_the_file_as_it_was_handed_in(desk, context):
    desk.files({"class/ann/sum.sh": SUM, "class/eve.zip": zipped({"sum.py": "def ("})})
    cell = graded(context, "sum").cells[1]
    assert cell.label == "CE" and "class/eve.zip/sum.py" in cell.message


def test_a_module_under_the_problems_name_is_run_through_its_program(desk, context):
    desk.files(
        {
            "class/ann/echo.py": "def f(): return 7",
            "class/ann/run.py": "import echo\nprint(echo.f())",
        }
    )
    result = graded(context)
    assert (table(result), result.doubts) == ({"ann": "missing AC missing"}, ())


@needs("gcc")
def test_a_c_solution_in_several_files(desk, context):
    desk.files(
        {
            "class/ann/sum/main.c": '#include <stdio.h>\n#include "add.h"\nint main() { printf("%d", add()); }',
            "class/ann/sum/add.h": "int add(void);",
            "class/ann/sum/add.c": '#include "add.h"\nint add(void) { return 3; }',
        }
    )
    result = graded(context)
    assert (table(result), result.doubts) == ({"ann": "AC missing missing"}, ())


@pytest.mark.slow
@needs("javac")
def test_a_java_solution_in_two_files(desk, context):
    def program(main, other):
        body = f"public static void main(String[] a) {{ System.out.println({other}.N); }}"
        return {
            f"{main}.java": f"public class {main} {{ {body} }}",
            f"{other}.java": f"public class {other} {{ static int N = 3; }}",
        }

    desk.files({f"class/ann/{n}": text for n, text in program("Sum", "Helper").items()})
    desk.files({f"class/bob/sum/{n}": text for n, text in program("Main", "Helper").items()})
    desk.write("class/cy.zip", zipped(program("Main", "Sum")))
    result = graded(context)
    assert (set(table(result).values()), result.doubts) == ({"AC missing missing"}, ())
    assert result.cells[0].files == ("class/ann/Sum.java", "class/ann/Helper.java")


@pytest.mark.skipif(not confine.landlock_version(), reason="needs Landlock")
def test_reports_and_downloads_are_hidden_from_programs(desk, context):
    hidden = ("marks.html", "marks.csv", "out/marks.json", "submissions.zip", "class/notes.txt")
    desk.files(dict.fromkeys((*hidden, "public.txt"), "3"))
    for number, name in enumerate((*hidden, "public.txt")):
        desk.write(f"class/p{number}/sum.sh", f"cat {desk.path / name}")
    assert list(table(graded(context, "sum")).values()) == ["RE"] * len(hidden) + ["AC"]
