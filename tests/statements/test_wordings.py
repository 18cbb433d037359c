"""Plain ways to state a constraint, each beside a near one that must stay unread."""

import pytest

from judge.statements.reading import read_statement

PAIR = ("$P$ $Q$", r"$1 \le P, Q \le 9$", "2 3")
LIST = ("$N$;$H_1$ $...$ $H_N$", r"$2 \le N \le 9$;$-1 \le H_i \le 9$", "3\n4 1 4")
GAPS = (*LIST[:2], "3\n-1 5 -1")
WORD = ("$K$;$W$", r"$1 \le K \le 9$;$W$ consists of lowercase letters.;$|W| \le 9$", "2\nabc")
ROWS = (
    "$N$;$L_1$ $B_{1,1}$ $...$ $B_{1,L_1}$;$...$;$L_N$ $B_{N,1}$ $...$ $B_{N,L_N}$",
    r"$1 \le N, L_i, B_{i,j} \le 9$",
    "2\n2 1 2\n1 2",
)
QUERIES = (
    "$N$ $Q$;$query_1$;$...$;$query_Q$;;$1$ $v$;$2$ $v$",
    r"$1 \le N, Q \le 9$;For each query of type $2$, $1 \le v \le 99$.",
    "3 2\n1 2\n2 50",
)
DIGITS = ("$N$;$X$", r"$1 \le N \le 1000$", "2\n35")
SIZE = r"The first line contains an integer $n$ ($3 \le n \le 9$). "
ARRAY = SIZE + r"The second line contains $n$ integers $h_i$ ($0 \le h_i \le 9$). "


def read(told, sample, after=""):
    return read_statement(
        f"Solve it.\n## Input\n{told}\n## Output\nPrint the answer.\n"
        f"```input1\n{sample}\n```\n```output1\n1\n```\n{after}"
    )


def drawn(problem, sentence):
    rows, constraints, sample = problem
    block = "".join(f"> {row}\n" if row else "\n" for row in rows.split(";"))
    listed = "".join(f"- {line}\n" for line in (*constraints.split(";"), sentence))
    return read(f"{block}\n## Constraints\n{listed}", sample)


@pytest.mark.parametrize(
    ("problem", "sentence", "line"),
    [
        (PAIR, "$P+Q$ is at most $12$.", "P+Q <= 12"),
        (PAIR, "$Q-P$ is more than $0$ and at most $5$.", "0 < Q-P"),
        (PAIR, "$P$ is either 2, or 4, or 8.", "P in {2, 4, 8}"),
        (LIST, r"$H_k \ne H_{k+1}$ ($1 \le k \le N-1$)", "H_{i} != H_{i+1}"),
        (GAPS, r"$H_i \ne H_j$ if $i \ne j$ and $H_i, H_j \ne -1$.", "distinct_except(H, -1)"),
        (WORD, "$K$ does not exceed the length of the word $W$.", "K <= len(W)"),
        (ROWS, r"$B_{i,1}, \dots, B_{i,L_i}$ are different for each $i$.", "distinct(B)"),
        (
            QUERIES,
            r"In a query of the $1$-st kind, $1 \le v \le N$.",
            "if form == 1 then 1 <= v <= N",
        ),
        (QUERIES, "There is at least one query of the $2$-nd kind.", "count(form == 2) >= 1"),
        (DIGITS, "$X$ is an $N$-digit integer whose leading digit is not $0$.", "len(X) == N"),
        (("$W'$", r"$1 \le |W| \le 9$", "ab"), "$W$ consists of lowercase letters.", "Wp in [a-z]"),
        (
            ("$W$;$V$", r"$1 \le |W|, |V| \le 9$;$V$ consists of lowercase letters.", "ab\ncd"),
            "ASCII codes of all characters in $W$ are from 33 to 126 (tilde).",
            "W in [!-~]",
        ),
        (("$X$", "$X$ is an integer.", "7"), r"$0 \le X \le 10^{10^6}$", "0 <= X <= 10^100"),
    ],
)
def test_a_constraint_is_read(problem, sentence, line):
    reading = drawn(problem, sentence)
    assert line in reading.constraints.splitlines()
    assert reading.unread == ()


@pytest.mark.parametrize(
    ("problem", "sentence"),
    [
        (PAIR, "The largest prime factor of $P+Q$ is at most $7$."),
        (PAIR, "$P$ is 2 or $3^2$."),
        (LIST, "$N$ does not exceed the length of $H$."),
        (LIST, "The digits of $H_i$ are different for each $i$."),
        (WORD, "The square of $K$ does not exceed the length of $W$."),
        (WORD, "The length of each number does not exceed $5$."),
        (QUERIES, r"In a query not of type $1$, $N \le v \le 99$."),
        (DIGITS, "$X$ is an $N$-digit integer in base $7$."),
        (PAIR, "It is guaranteed that the answer is always an integer."),
    ],
)
def test_a_near_wording_stays_unread(problem, sentence):
    assert len(drawn(problem, sentence).unread) == 1


@pytest.mark.parametrize(
    ("told", "sample", "line"),
    [
        (ARRAY + "At least one of them is greater than zero.", "3\n0 2 0", "1 <= count(h > 0)"),
        (
            "The only line contains an integer $x$, written in binary notation without leading zeros. "
            "It has more than $1$ and at most $500$ digits.",
            "110",
            "1 < len(x) <= 500",
        ),
        (
            r"The only line contains the tune $T$ as a string of $m$ letters ($1 \le m \le 70$).",
            "abc",
            "1 <= len(T) <= 70",
        ),
        (
            "The only line contains a string $s$ of length $n$. It contains only digits zero and "
            "one. The length of the string $n$ is from $1$ to $70$.",
            "011",
            "1 <= len(s) <= 70",
        ),
        (
            SIZE
            + r"Each of the next $n$ lines contains $x_i$, $y_i$ and $w_i$ ($1 \le w_i \le 99$). "
            "Each coordinate does not exceed $5$ in absolute value.",
            "3\n1 2 70\n0 0 1\n-1 2 3",
            "abs(y) <= 5",
        ),
        (
            SIZE + "The second line contains $n$ characters, each `R` or `G`. The $i$-th character "
            "is `R` if the lamp is `RED`, or `G` if the lamp is `GREEN`.",
            "3\nRGR",
            "s in [RG]",
        ),
        (
            SIZE
            + "The second line contains $n$ characters `a` or `b`. There are no other symbols.",
            "3\naba",
            "s in [ab]",
        ),
        (
            "The input consists of two rows. Each row contains four integers from 0 to 50.",
            "1 0 0 7\n2 2 9 1",
            "0 <= a <= 50",
        ),
        (
            SIZE
            + r"The next two lines describe the shelves. First, an integer $k$ ($1 \le k \le n$) "
            r"— the number of books. Then, $k$ integers $p_1 < p_2 < \dots < p_k$ ($0 < p_i < 50$).",
            "4\n2 1 5\n3 2 3 9",
            "increasing(p)",
        ),
    ],
)
def test_prose_is_read(told, sample, line):
    reading = read(told, sample)
    assert line in reading.constraints.splitlines()
    assert reading.unread == ()


def test_a_guarantee_opens_no_line_and_a_cyrillic_name_is_a_name():
    told = (
        SIZE + "The second line contains $n-1$ integers $\u0441_1, \\dots, \u0441_{n-1}$. "
        "It is guaranteed that the second line contains no more than $2$ numbers that are lucky."
    )
    reading = read(told, "4\n5 1 2")
    assert (reading.input, len(reading.unread)) == ("n\nc[n-1]\n", 1)


def test_a_string_in_parts_is_not_a_free_string():
    told = (
        "The only line contains a price $s$ — some digits, then follows `.`, and then follow some "
        "digits. Its length is at most $9$. There are no other characters."
    )
    assert ["price" in sentence for sentence in read(told, "1.50").unread] == [True]


def test_a_bounded_product_bounds_its_factors():
    reading = read(r"The only line contains $h$ and $w$ ($2 \le h \cdot w \le 5000$).", "1 3")
    assert reading.constraints.splitlines() == ["2 <= h*w <= 5000", "1 <= h", "3 <= w"]
    assert not reading.obstacle and not reading.is_complete


@pytest.mark.parametrize(
    ("note", "binds"),
    [
        ("Decide whether it is guaranteed that she wins.", False),
        ("In this case she is guaranteed to win.", False),
        ("In this case the answer is guaranteed to exist.", True),
        ("It is guaranteed that if a plan exists, then there also exists a short one.", False),
    ],
)
def test_a_guarantee_may_be_a_question_or_about_one_sample(note, binds):
    assert bool(read(ARRAY, "3\n0 2 0", f"## Note\n{note}\n").unread) == binds


def test_rows_that_differ_may_repeat_an_unordered_pair():
    told = (
        SIZE + r"Each of the next $n$ lines contains $p_i$ and $q_i$ ($1 \le p_i, q_i \le 6$). "
        "It is guaranteed that each pair of the rivals is described exactly once."
    )
    (condition,) = read(told, "3\n1 2\n1 3\n3 2").caveats.unread
    assert not condition.keeps
