"""What people bring: pages, copies and Markdown, in any encoding.

`sites/` has one made-up problem in the layouts of benchmarks/site_layouts.py, as Chromium saves
them (without styles and scripts) and as it copies them.
"""

from pathlib import Path

import pytest

from judge.model.errors import ConfigError
from judge.statements.encoding import decoded
from judge.statements.reading import read_statement
from judge.statements.sections import read_document

SITES = Path(__file__).with_name("sites")
RUSSIAN = """A. Ящики
ограничение по времени на тест1,5 секунды
ограничение по памяти на тест64 мегабайта
вводboxes.in
выводстандартный вывод
У Иры есть несколько ящиков, и она хочет узнать их вес.

Входные данные
В первой строке записано число n (1 <= n <= 200\N{NO-BREAK SPACE}000).

Во второй строке записаны числа a1, a2, ..., an (0 <= ai <= 1000).

Выходные данные
Выведите вес.

Примеры
Входные данныеСкопировать
3
4 5 6
Выходные данныеСкопировать
15
Примечание
Вес равен сумме.
"""


def copied(told, examples="Example\nInput\n7\nOutput\n7\n"):
    return f"Input\n{told}\nOutput\nPrint it, or Not possible.\n{examples}"


def bounded(bounds):
    return copied(f"The first line contains an integer n ({bounds}).")


def told(source):
    return " ".join(read_document(source).sections["input"].sentences)


@pytest.mark.parametrize(
    "name", sorted(path.name for path in SITES.iterdir() if path.name != "kattis.txt")
)
def test_every_form_of_a_problem_is_read_alike(name):
    reading = read_statement(decoded((SITES / name).read_bytes()))
    assert reading.input == "t\nt cases:\n  n k\n  a[n]\n"
    assert set(reading.constraints.replace(" ", "").split()) == {
        "1<=t<=10^4",
        "1<=n<=2*10^5",
        "0<=k<2^30",
        "-10^18<=a<=10^18",
        "total(n)<=10^6",
    }
    assert reading.samples == (("2\n3 9\n4 5 6\n1 0\n7\n", "9\n0\n"),)
    assert not reading.unread
    around = (reading.time_limit, reading.memory_limit, reading.input_file, reading.output_file)
    if name.startswith("usaco"):
        assert around == (None, None, "title.in", "title.out")
    else:
        assert around == (2, 256 << 20, None, None)


@pytest.mark.parametrize("name", ["codeforces.html", "codeforces.txt", "usaco.html", "usaco.txt"])
def test_the_story_is_the_legend_and_the_menus_are_not(name):
    statement = read_document(decoded((SITES / name).read_bytes()))
    (story,) = statement.sections["legend"].sentences
    assert story.startswith("Ira stacks $n$ crates") and statement.title == "Title"


def test_a_copy_that_has_no_formulas_names_the_remedy():
    reading = read_statement(decoded((SITES / "kattis.txt").read_bytes()))
    assert not reading.samples
    assert any("missing from the text; save the page" in doubt for doubt in reading.unread)


@pytest.mark.parametrize(
    ("bounds", "read", "doubtful"),
    [
        ("1\u2009≤\u2009n\u2009≤\u2009105", "1 <= n <= 10^5", {}),
        ("1≤𝑛≤1018", "1 <= n <= 10^18", {}),
        ("1≤n≤2⋅105", "1 <= n <= 2*10^5", {}),
        ("0≤n<109+7", "0 <= n < 10^9+7", {}),
        ("0≤n<230", "0 <= n < 2^30", {}),
        ("0≤n≤231−1", "0 <= n <= 2^31-1", {}),
        ("0≤n≤230", "0 <= n <= 2^30", {"2^30": "230"}),
        ("1≤n≤1010", "1 <= n <= 10^10", {"10^10": "1010"}),
        ("1 <= n <= 105", "1 <= n <= 10^5", {"10^5": "105"}),
        ("1≤n≤250", "1 <= n <= 250", {}),
        ("0≤n<256", "0 <= n < 256", {}),
        ("1≤n≤1024", "1 <= n <= 1024", {}),
        ("1≤n≤1000", "1 <= n <= 1000", {}),
        ("1≤n≤105 000", "1 <= n <= 105000", {}),
        ("$1 \\le n \\le 105$", "1 <= n <= 105", {}),
        ("<i>1</i> ≤ n ≤ 105", "1 <= n <= 105", {}),
    ],
)
def test_a_power_that_lost_its_height(bounds, read, doubtful):
    constraints = read_statement(bounded(bounds)).constraints
    assert constraints.replace(" ", "") == read.replace(" ", "") + "\n"
    assert read_document(bounded(bounds)).doubtful_powers == doubtful


def test_a_flattened_error_is_a_tolerance():
    text = bounded("1≤n≤9").replace("Print it", "Print it with an error of at most 10−6")
    assert read_statement(text).tolerance == 1e-6


@pytest.mark.parametrize(
    ("flat", "formula"),
    [
        ("ai<ai+1", "a_{i}<a_{i+1}"),
        ("ai,1,ai,2,…,ai,m", "a_{i,1},a_{i,2},...,a_{i,m}"),
        ("p1, p2, ..., pn - 1", "p_{1}, p_{2}, ..., p_{n-1}"),
        ("a1≤⋯≤an≤9", "a_{1}<=...<=a_{n}<=9"),
        ("k≤60,x≤2k−1", "k<=60,x<=2^k-1"),
        ("k≤100,x≤2k−1", "k<=100,x<=2k-1"),
        ("m≤n(n−1)2", "m<=n(n-1)/2"),
        ("𝑐𝑛𝑡", "cnt"),
    ],
)
def test_a_flattened_formula(flat, formula):
    assert told(copied(f"There we have {flat} too.")) == f"There we have ${formula}$ too."


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (bounded("1 <= n <= 10³"), "cp1252"),
        (bounded("1 <= n <= 200\N{NO-BREAK SPACE}000"), "cp1252"),
        (RUSSIAN, "cp1251"),
        (RUSSIAN, "utf-16"),
        (RUSSIAN, "utf-16-be"),
        (RUSSIAN, "utf-8-sig"),
        ((SITES.with_name("fixtures") / "stones.zh.md").read_text("utf-8"), "gbk"),
        ((SITES.with_name("fixtures") / "apples.ko.txt").read_text("utf-8"), "cp949"),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_an_encoding(text, encoding):
    assert read_document(decoded(text.replace("\n", "\r\n").encode(encoding))) == read_document(
        text
    )


@pytest.mark.parametrize("encoding", ["gbk", "cp949"])
def test_signs_that_are_too_few_to_tell_their_encoding_are_not_dropped_in_silence(encoding):
    reading = read_statement(decoded(bounded("1 ≤ n ≤ 100").encode(encoding)))
    assert reading.unread or reading.obstacle or "n <= 100" in reading.constraints


def test_numbers_as_notepad_keeps_them():
    bounds = "1 <= n <= 10³; n <= 200\N{NO-BREAK SPACE}000"
    assert "$1 <= n <= 10^(3); n <= 200000$" in told(bounded(bounds))


def test_bytes_that_are_no_text_are_refused():
    with pytest.raises(ConfigError, match="save it as UTF-8"):
        decoded(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))


def test_russian():
    reading = read_statement(RUSSIAN)
    assert (reading.input, reading.samples) == ("n\na[n]\n", (("3\n4 5 6\n", "15\n"),))
    assert reading.constraints == "1 <= n <= 200000\n0 <= a <= 1000\n"
    assert (reading.title, reading.time_limit, reading.memory_limit) == ("Ящики", 1.5, 64 << 20)
    assert (reading.input_file, reading.output_file) == ("boxes.in", None)


@pytest.mark.parametrize(
    ("bounds", "read"),
    [
        ('<img src="a.png" alt="1 \\le n \\le 9">', "($1 <= n <= 9$)"),
        ("![1 ≤ n ≤ 9](a.png)", "($1 <= n <= 9$)"),
        ('<img src="a.png">', "([image])"),
        ('<img src="a.png" alt="a.png">', "([image])"),
        ("", "([image])"),
    ],
)
def test_a_bound_that_is_a_picture(bounds, read):
    assert read in told(bounded(bounds))


def test_signs_in_markdown_are_no_tags():
    text = "It has <b>one</b> $a<b$, $c>d$, `&amp;lt;int>` and x<y or z>w."
    assert told(copied(text)) == "It has one $a<b$, $c>d$, `<int>` and x<y or z>w."


@pytest.mark.parametrize(
    ("after", "answer"),
    [
        ("1\n\n2\n", "1\n\n2\n"),
        ("1\nNot possible\nThe second one has no way out.\n", "1\nNot possible\n"),
        ("Case 1: 4\nCase 2: 5\n", "Case 1: 4\nCase 2: 5\n"),
        ("yes\nproblem\nnote\n", "yes\nproblem\nnote\n"),
        ("3\n3\n3\n=\n27\n3 \n3\n =27, so print it.\n", "3\n"),
        ("1\nAnn wins\n", None),
        ("There is nothing to print in this case.\n", None),
    ],
)
def test_where_a_copied_answer_ends(after, answer):
    text = copied("One number.", f"Sample Input 1\n7\nSample Output 1\n{after}")
    assert read_document(text).samples == [("7\n", answer)]


def test_a_joined_sample_is_not_parted_by_half_a_format():
    table = "Sample Input 1\tSample Output 1\n2\n5 6\n11\n"
    reading = read_statement(copied("The first line contains n (1≤n≤9). Weights follow.", table))
    assert not reading.samples
    assert any("A sample is left out" in doubt for doubt in reading.unread)


@pytest.mark.parametrize("heading", ["Subtasks", "SCORING:"])
def test_a_subtask_is_no_constraint(heading):
    text = copied(f"The first line contains n (1≤n≤99).\n{heading}\nn≤9")
    assert read_statement(text).constraints == "1 <= n <= 99\n"


def test_a_page_that_is_nested_deeply():
    assert "line" in told("<html><h2>Input</h2>" + "<div>" * 3000 + "One line.")


@pytest.mark.parametrize("grid", ["**.**\n*...*\n", ">><\n>\n", "/\\\n\\/\n", "$$.$\n"])
def test_a_copied_sample_is_not_markdown(grid):
    text = copied("It has $n$ rows.", f"Example\nInput:\n{grid}\nOutput:\n1\n")
    assert read_document(text).samples == [(grid, "1\n")]


def test_a_quoted_sample():
    text = copied(
        "One row.", "**Sample Input**\n\n> 1 2\n\n**Sample Output**\n\n> 3\n\nIt adds up."
    )
    assert read_document(text).samples == [("1 2\n", "3\n")]
