"""How often a problem's saved page and copied text are read as its Markdown is.

    npm install --prefix MODULES katex@0.16 mathjax@2.7 mathjax3@npm:mathjax@3
    python benchmarks/statement_forms.py SITE CLONE MODULES FOLDER --seed 1 --count 100

For atcoder, CLONE is Molmin/atcoder-problems, which has each statement's own HTML. For the other
sites it is zjx-kimi/CodeForces-Problems, whose statements are put into the site's markup. Chromium
renders the page, saves it, and copies all of it to the clipboard. The three forms are kept in
FOLDER, and those already there are not rendered again.
"""

import argparse
import html
import json
import random
import re
import shutil
import subprocess
import time
from collections import Counter
from pathlib import Path

import site_layouts
from playwright.sync_api import sync_playwright

from judge.model.errors import ConfigError
from judge.statements.encoding import decoded
from judge.statements.reading import read_statement

LIMITS = "Time limit: 2 s\n\nMemory limit: 256 MB\n\n"
FIELDS = {
    "description": ("input", "constraints"),
    "samples": ("samples",),
    "limits": ("time_limit", "memory_limit"),
}


def git(clone, *words):
    return subprocess.check_output(["git", "-C", clone, *words], text=True)


def codeforces_problem(markdown):
    blocks = {"input": [], "output": []}
    for kind, text in re.findall(r"(?s)```(input|output)[^\n]*\n(.*?)```", markdown):
        blocks[kind].append(html.unescape(text).strip("\n") + "\n")
    _, *pieces = re.split(r"(?m)^## (.*)", re.sub(r"(?s)```.*?```", "", markdown))
    sections = dict(zip(pieces[::2], pieces[1::2]))
    legend = sections.get("Description", "").partition('<div class="input-specification">')[0]
    parts = (sections.get(name, "").strip() for name in ("Input", "Output", "Note"))
    return site_layouts.Problem(legend.strip(), *parts, list(zip(*blocks.values())))


def sources(site, clone, path):
    """The Markdown, and the page before its formulas are rendered."""
    markdown = git(clone, "show", f"HEAD:{path}")
    if site == "atcoder":
        page = json.loads(git(clone, "show", f"HEAD:{Path(path).with_name('html.json')}"))["html"]
        return LIMITS + markdown, site_layouts.atcoder(page.get("ja", "") + page["en"])
    page = site_layouts.LAYOUTS[site](codeforces_problem(markdown))
    return (markdown if site == "usaco" else LIMITS + markdown), page


def render(problems, modules):
    """Writes the three forms of each problem, beside its stem."""
    modules = (modules / "node_modules").resolve().as_uri()
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.route(re.compile("^https?:"), lambda route: route.abort())
        for stem, (markdown, source) in problems:
            saved = stem.resolve().with_suffix(".html")
            saved.write_text(source.replace("MODULES", modules))
            page.goto(saved.as_uri())
            page.wait_for_function("window.rendered")
            saved.write_text(page.content())
            page.keyboard.press("Control+A")
            page.keyboard.press("Control+C")
            page.set_content("<textarea></textarea>")
            page.press("textarea", "Control+V")
            stem.with_suffix(".txt").write_text(page.input_value("textarea"))
            stem.with_suffix(".md").write_text(markdown)


def facts(path):
    """What must agree; spacing may differ. A statement that is refused agrees with nothing."""
    try:
        reading = read_statement(decoded(path.read_bytes()))
    except ConfigError:
        return dict.fromkeys(FIELDS, f"{path} is refused")
    found = {name: [getattr(reading, f) for f in fields] for name, fields in FIELDS.items()}
    found["description"] = [(text or "").replace(" ", "") for text in found["description"]]
    return found


def has_wrong_sample(found, expected):
    """A sample or an answer that is left out is a miss, but one that differs could fail a solution."""
    if isinstance(found, str) or isinstance(expected, str) or not expected[0]:
        return False
    answers = dict(expected[0])
    return any(
        given not in answers or answer not in (None, answers[given]) for given, answer in found[0]
    )


def report(stems):
    agreed = {".html": Counter(), ".txt": Counter()}
    times = []
    for stem in stems:
        expected = facts(stem.with_suffix(".md"))
        for suffix, counts in agreed.items():
            start = time.process_time()
            found = facts(stem.with_suffix(suffix))
            times.append(time.process_time() - start)
            counts["wrong sample"] += has_wrong_sample(found["samples"], expected["samples"])
            same = [name for name in FIELDS if found[name] == expected[name]]
            counts.update([*same, "all"] if same == list(FIELDS) else same)
    for suffix, counts in agreed.items():
        shown = ", ".join(f"{name} {counts[name]}" for name in ("all", *FIELDS, "wrong sample"))
        print(f"{suffix}, of {len(stems)}: {shown}")
    times.sort()
    print(f"CPU time of a reading: median {times[len(times) // 2]:.3f} s, most {times[-1]:.3f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", choices=["atcoder", *site_layouts.LAYOUTS])
    for name in ("clone", "modules", "folder"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--among", type=Path, help="a list of the clone's files to draw from")
    options = parser.parse_args()
    listed = git(options.clone, "ls-tree", "-r", "--name-only", "HEAD").splitlines()
    listed = options.among.read_text().split() if options.among else listed
    paths = [path for path in listed if path.endswith(("/en.md", "/problem.md"))]
    drawn = random.Random(options.seed).sample(paths, options.count)
    stems = {path: options.folder / Path(path).parent.name for path in drawn}
    options.folder.mkdir(parents=True, exist_ok=True)
    if missing := [path for path in drawn if not stems[path].with_suffix(".md").exists()]:
        problems = ((stems[path], sources(options.site, options.clone, path)) for path in missing)
        render(problems, options.modules)
    report(list(stems.values()))


if __name__ == "__main__":
    main()
