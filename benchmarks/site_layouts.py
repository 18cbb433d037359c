"""A problem in the markup of each site, with the renderer of formulas that the site uses."""

import html
import re
import textwrap
from typing import NamedTuple


class Problem(NamedTuple):
    """Its parts are HTML, with formulas between dollars."""

    legend: str
    input: str
    output: str
    note: str
    samples: list[tuple[str, str]]


HEAD = '<!DOCTYPE html><html><head><meta charset="utf-8"><title>{}</title></head><body>'
MATHJAX_2 = """<script type="text/x-mathjax-config">MathJax.Hub.Config({messageStyle: "none",
tex2jax: {inlineMath: [["DOLLAR", "DOLLAR"]], displayMath: [["DOLLARDOLLAR", "DOLLARDOLLAR"]]}});
MathJax.Hub.Register.StartupHook("End", () => window.rendered = true)</script>
<script src="MODULES/mathjax/MathJax.js?config=TeX-AMS_HTML-full"></script>"""
MATHJAX_3 = """<script>MathJax = {tex: {inlineMath: [["$", "$"]]}, startup: {pageReady: () =>
MathJax.startup.defaultPageReady().then(() => window.rendered = true)}}</script>
<script src="MODULES/mathjax3/es5/tex-chtml-full.js"></script>"""
KATEX = """<link rel="stylesheet" href="MODULES/katex/dist/katex.min.css">
<script src="MODULES/katex/dist/katex.min.js"></script>
<script src="MODULES/katex/dist/contrib/auto-render.min.js"></script>
<script>renderMathInElement(document.body, {ignoredTags: ["script", "code"], throwOnError: false,
delimiters: DELIMITERS}); window.rendered = true</script>"""
DOLLARS = '[{left: "$$", right: "$$", display: true}, {left: "$", right: "$"}]'
COPY_TEX = '<script src="MODULES/katex/dist/contrib/copy-tex.min.js"></script>'


def each_sample(problem, template):
    return "".join(
        template.format(number=number, input=html.escape(given), output=html.escape(answer))
        for number, (given, answer) in enumerate(problem.samples, 1)
    )


def with_note(problem, heading):
    return heading + problem.note if problem.note else ""


def with_plain_tags(problem):
    """Without the classes that only Codeforces has."""
    literal = re.compile(r'<span class="tex-font-style-tt">([^<]*)</span>')
    return Problem(*(literal.sub(r"<code>\1</code>", part) for part in problem[:4]), problem[4])


def atcoder(body):
    prepare = """<script>for (const v of document.querySelectorAll("var")) v.innerHTML =
"\\\\(" + v.innerHTML.replace(/<sub>/g, "_{").replace(/<\\/sub>/g, "}") + "\\\\)";
for (const h of document.querySelectorAll("h3"))
  if (/^Sample/.test(h.textContent)) h.innerHTML += ' <span class="btn btn-copy">Copy</span>';
</script>"""
    return f"""{HEAD.format("A - Title")}<style>.lang-ja {{ display: none }}</style>
<nav><ul><li>Top</li><li>Tasks</li></ul></nav>
<span class="h2">A - Title <a class="btn btn-default btn-sm">Editorial</a></span><hr>
<p>Time Limit: 2 sec / Memory Limit: 256 MiB</p><div id="task-statement">{body}</div>
<footer><ul><li>Rule</li><li>Glossary</li></ul><small>Copyright Since 2012 ©AtCoder Inc. All rights reserved.</small></footer>
{prepare}{KATEX.replace("DELIMITERS", "undefined")}"""


def codeforces(problem):
    title = '<div class="section-title">{}</div>'.format
    samples = each_sample(
        problem,
        '<div class="input"><div class="title">Input<div class="input-output-copier">Copy</div></div><pre>{input}</pre></div>'
        '<div class="output"><div class="title">Output<div class="input-output-copier">Copy</div></div><pre>{output}</pre></div>',
    )
    legend, given, asked, note = (
        part.replace("$", "$$$") for part in (*problem[:3], with_note(problem, title("Note")))
    )
    return f"""{HEAD.format("Problem - A - Codeforces")}
<style>.input-output-copier {{ float: right }} .property-title {{ display: inline }}</style>
<div>Enter | Register</div><div id="sidebar"><div>→ Virtual participation</div>
<div>You may assume that a virtual contest is always different from a real one.</div>
<div>→ Problem tags</div><div>trees</div></div>
<div class="problem-statement"><div class="header"><div class="title">A. Title</div>
<div class="time-limit"><div class="property-title">time limit per test</div>2 seconds</div>
<div class="memory-limit"><div class="property-title">memory limit per test</div>256 megabytes</div>
<div class="input-file"><div class="property-title">input</div>standard input</div>
<div class="output-file"><div class="property-title">output</div>standard output</div></div>
<div>{legend}</div><div class="input-specification">{title("Input")}{given}</div>
<div class="output-specification">{title("Output")}{asked}</div>
<div class="sample-tests">{title("Examples")}<div class="sample-test">{samples}</div></div>
<div class="note">{note}</div></div>
<div id="footer"><div>Codeforces (c) Copyright 2010-2025 Mike Mirzayanov</div>
<div>The only programming contests Web 2.0 platform</div></div>{MATHJAX_2.replace("DOLLAR", "$$$")}"""


def cses(problem):
    problem = with_plain_tags(problem)
    samples = each_sample(
        problem,
        "<h1>Example {number}</h1>\n<p>Input:</p>\n<pre>{input}</pre>\n<p>Output:</p>\n<pre>{output}</pre>",
    )
    page = f"""{HEAD.format("CSES - Title")}<div class="header"><a>Login</a></div>
<div class="title-block"><h3>CSES Problem Set</h3><h1>Title</h1><ul class="nav"><li>Task</li><li>Statistics</li></ul></div>
<div class="content"><ul class="task-constraints">
<li><b>Time limit:</b> 2.00 s</li>\n<li><b>Memory limit:</b> 256 MB</li></ul>
<div class="md">{problem.legend}<h1 id="input">Input</h1>{problem.input}<h1 id="output">Output</h1>{problem.output}
{samples}{with_note(problem, "<p>Explanation:</p>")}</div></div>
<div class="nav sidebar"><h4>Introductory Problems</h4><div>Two Sets</div><div>...</div></div>
{KATEX.replace("DELIMITERS", DOLLARS)}{COPY_TEX}"""
    # copy-tex takes the source's line breaks, and the site has one after each block.
    return re.sub(r"(</(?:p|h\d|li|div)>)(?!\n)", "\\1\n", page)


def codechef(problem):
    problem = with_plain_tags(problem)
    samples = each_sample(
        problem,
        '<h3>Sample {number}:</h3><div class="_input_output__table_a1_1">'
        '<div style="display: flex"><div><span>Input</span></div><div><span>Output</span></div></div>'
        '<div style="display: flex"><div><pre>{input}</pre></div><div><pre>{output}</pre></div></div></div>',
    ).replace("\n</pre>", "</pre>")
    return f"""{HEAD.format("Title Practice Coding Problem")}<div><div>Statement</div><div>Submissions</div><div>Solution</div></div>
<div id="problem-statement"><h3>Title</h3>{problem.legend}<h3>Input Format</h3>{problem.input}
<h3>Output Format</h3>{problem.output}{samples}{with_note(problem, "<h3>Explanation:</h3>")}</div>
<div><div>More Info</div><div><span>Time limit</span><span>2 secs</span></div>
<div><span>Memory limit</span><span>0.25 GB</span></div><div><span>Source Limit</span><span>50000 Bytes</span></div></div>
{KATEX.replace("DELIMITERS", DOLLARS)}"""


def wrapped(problem, indent):
    """With the line breaks that a site's source has inside its paragraphs."""
    options = {"subsequent_indent": indent, "break_long_words": False, "break_on_hyphens": False}
    parts = (part if "<pre" in part else textwrap.fill(part, **options) for part in problem[:4])
    return Problem(*parts, problem.samples)


def kattis(problem):
    problem = wrapped(with_plain_tags(problem), "    ")
    samples = each_sample(
        problem,
        '<table class="sample" summary="sample data">\n<tr>\n<th>Sample Input {number}</th>\n'
        "<th>Sample Output {number}</th>\n</tr>\n<tr>\n<td>\n<pre>{input}</pre>\n</td>\n"
        "<td>\n<pre>{output}</pre>\n</td>\n</tr>\n</table>",
    )
    return f"""{HEAD.format("Title – Kattis, Kattis")}<div>Hide</div><h1 class="book-page-heading">Title</h1>
<div class="problembody">{problem.legend}<h2>Input</h2>{problem.input}<h2>Output</h2>{problem.output}
{with_note(problem, "<h2>Explanation of Sample 1</h2>")}{samples}</div>
<div>Edit &amp; Submit</div><div class="metadata-grid"><div>CPU Time limit</div><div>2 seconds</div>
<div>Memory limit</div><div>256 MB</div></div>{MATHJAX_3}"""


def usaco(problem):
    problem = wrapped(with_plain_tags(problem), "")
    samples = each_sample(
        problem,
        "<h4>SAMPLE INPUT:</h4><pre class='in'>\n{input}</pre><h4>SAMPLE OUTPUT:</h4> <pre class='out'>\n{output}</pre>",
    )
    return f"""{HEAD.format("USACO")}<div class="panel"><h2> USACO 2020 January Contest, Silver </h2>
<h2> Problem 1. Title </h2></div><div>Contest has ended.</div>
<div class="problem-text"><span id="probtext-text" class="mathjax">{problem.legend}
<div class='prob-in-spec'><h4>INPUT FORMAT (file title.in):</h4>{problem.input}</div>
<div class='prob-out-spec'><h4>OUTPUT FORMAT (file title.out):</h4>{problem.output}</div>
{samples}{problem.note}<p>Problem credits: Somebody</p></span></div>
<div>Contest has ended. No further submissions allowed.</div>{MATHJAX_2.replace("DOLLAR", "$")}"""


def luogu(problem):
    problem = with_plain_tags(problem)
    samples = each_sample(
        problem,
        '<div class="io-sample"><div><p><b>输入 #{number}</b><button>复制</button></p><pre>{input}</pre></div>'
        "<div><p><b>输出 #{number}</b><button>复制</button></p><pre>{output}</pre></div></div>",
    )
    return f"""{HEAD.format("P1000 Title - 洛谷")}<h1>P1000 Title</h1>
<div class="stat"><div><div>提交</div><div>1.2k</div></div><div><div>时间限制</div><div>2.00s</div></div>
<div><div>内存限制</div><div>256.00MB</div></div></div><div>复制 Markdown</div>
<h2>题目描述</h2>{problem.legend}<h2>输入格式</h2>{problem.input}<h2>输出格式</h2>{problem.output}
<h2>输入输出样例</h2>{samples}{with_note(problem, "<h2>说明/提示</h2>")}
<div>关于洛谷 · 帮助中心</div>{KATEX.replace("DELIMITERS", DOLLARS)}"""


LAYOUTS = {layout.__name__: layout for layout in (codeforces, cses, codechef, kattis, usaco, luogu)}
