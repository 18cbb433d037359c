import pypdf
import pytest

from judge.formats.icpc.export.statement import StatementFolder
from judge.model.errors import ConfigError
from judge.model.problem import Problem


def exported(desk, name, text=None, legacy=False, **keys):
    path = desk.path / name if text is None else desk.write(name, text)
    return StatementFolder(Problem("p", desk.path, statement=path, **keys), legacy, [])


def tex(statement):
    return statement.files[f"{statement.folder}/problem.en.tex"].decode()


@pytest.mark.parametrize(
    ("suffix", "text", "wanted"),
    [
        ("md", r"50% of a_1 & #2 {x} \input", r"50\% of a\_1 \& \#2 \{x\} \textbackslash{}input"),
        ("md", "2*n and 3*m, if a<b and c>d", "2*n and 3*m, if a<b and c>d"),
        ("md", "It costs $5 or $6.", r"It costs \$5 or \$6."),
        ("md", r"$a_1 * b_1 \lt c ≤ d * e$", r"\(a_1 * b_1 < c \le d * e\)"),
        ("md", "$$$n$$$ and $ m $", r"\(n\) and \(m\)"),
        ("md", "`$a$` is **it**", r"\texttt{\$a\$} is \textbf{it}"),
        ("md", "    $a$ <b\n", "\\begin{verbatim}\n$a$ <b\n"),
        ("md", "|a|b|\n|-|-|\n|$|s|$|x|", r"\(|s|\) & x \\"),
        ("md", "n ≤ 10⁵ --x", r"n $\le$ 10${}^{5}$ -{}-x"),
        ("md", "3. [a]\n4. b", "\\setcounter{enumi}{2}\n\\item{} [a]"),
        ("md", "![a map](https://example.org/a.png)", "[a map]"),
        ("html", "<p>a &lt; <var>N_1</var><script>x()</script>", "a < \\(N_1\\)\n"),
        ("html", "<pre><div>1 2</div><div>3</div></pre>", "{verbatim}\n1 2\n3\n"),
        ("txt", "*a* <b>\n$n$", "*a* <b>\\mbox{}\\newline\n\\(n\\)"),
        ("tex", "\\begin{document}\n$n$ % it\n\\end{document}", "{p}\n\n$n$ % it\n"),
        (
            "tex",
            "\\begin{problem}{A}{i}{o}{1}{2}\n\\InputFile\n\\end{problem}",
            "{A}\n\n\\section*{Input}\n",
        ),
    ],
)
def test_the_text_stays_what_it_was(desk, suffix, text, wanted):
    assert wanted in tex(exported(desk, f"s.{suffix}", text.encode()))


def test_the_name_is_the_title_or_else_the_statements(desk):
    statement = exported(desk, "s.md", "# A & B\n\nText.", legacy=True)
    assert tex(statement) == "\\problemname{A \\& B}\n%% plainproblemname: A & B\n\nText.\n"
    assert "\\section*{A \\& B}" in tex(exported(desk, "s.md", title="C"))
    assert exported(desk, "s.tex", "\\problemname{A \\& B}").names == {"en": "A & B"}


def test_a_folder_keeps_its_languages_and_pictures(desk):
    desk.files({"s/problem.sv.md": "# Hej\n![](img/a%20b.png)", "s/img/a b.png": b"png"})
    desk.files({"s/problem.tex": "\\input{more}", "s/more.tex": "\\includegraphics{img/a b}"})
    statement = exported(desk, "s", title="Hello")
    assert statement.names == {"en": "Hello", "sv": "Hej"}
    assert statement.files["statement/more.tex"] == b"\\includegraphics{a_b.png}"
    assert statement.files["statement/a_b.png"] == b"png"


def test_a_pdf_keeps_every_page(desk):
    document = pypdf.PdfWriter()
    for _ in range(2):
        document.add_blank_page(100, 100)
    document.write(desk.path / "s.pdf")
    statement = exported(desk, "s.pdf")
    assert tex(statement).count("includegraphics") == 2 and "attachments/s.pdf" in statement.files
    assert statement.files == exported(desk, "s.pdf").files


@pytest.mark.parametrize(("name", "text"), [("s.docx", b""), ("s.pdf", b"%PDF"), ("s.md", None)])
def test_one_that_cannot_be_used_is_named(desk, name, text):
    with pytest.raises(ConfigError, match=name):
        exported(desk, name, text)
