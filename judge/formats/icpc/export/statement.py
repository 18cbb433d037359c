"""A package's statement folder: LaTeX for each language, with the files that it uses."""

import io
import re
import urllib.parse
from pathlib import Path

from judge.formats.icpc.export import latex
from judge.formats.program_files import folder_files
from judge.model import files
from judge.model.errors import ConfigError
from judge.model.files import shown
from judge.model.problem import Problem
from judge.model.text import first_few
from judge.statements.encoding import decoded

_SUFFIXES = (".tex", ".md", ".markdown", ".html", ".htm", ".txt", ".pdf")  # the best first
_PICTURES = (".png", ".jpg", ".jpeg", ".pdf")
_NAME = r"(?m)^[^%\n]*?(\\problemname\s*\{((?:[^{}]|\{[^{}]*\})*)\})"
_USES = (
    r"(\\(?:includegraphics\*?(?:\[[^]]*\])?|illustration\{[^}]*\}|input|lstinputlisting)\{)([^}]+)"
)
# olymp.sty, which Polygon writes for. The tools add the samples themselves.
_OLYMP_START = r"\\begin\{problem\}\s*\{((?:[^{}]|\{[^{}]*\})*)\}(?:\s*\{[^{}]*\}){0,4}"
_OLYMP_END = r"(?s)\\end\{problem\}|(\\Examples?\s*)?\\begin\{example\}.*?\\end\{example\}"
_OLYMP_HEADINGS = r"(?m)^\\(?:(Input|Output)File|(Interaction|Notes?|Scoring|Examples?))\b"
_UNSET = r"[^\0-\u017f‘’“”„–—•€…]"  # what pdflatex stops at
_STAND_IN = "\\expandafter\\def\\csname UTFviii@undefined@err\\endcsname#1{?}\n"


class StatementFolder:
    def __init__(self, problem: Problem, legacy: bool, notes: list[str]) -> None:
        self.problem, self.legacy, self.notes = problem, legacy, notes
        self.folder = "problem_statement" if legacy else "statement"
        self.files: dict[str, bytes] = {}
        self.names: dict[str, str] = {}  # of the problem, by language
        self._copies: dict[Path, str] = {}
        sources = _by_language(problem.statement) if problem.statement else {}
        for language, path in sources.items():
            is_main = language == ("en" if "en" in sources else next(iter(sources)))
            title = problem.title if is_main else ""
            self._add(language, title, *self._read(path, title))
        if not sources:
            self._add("en", problem.title, "", _placeholder(problem))

    def _add(self, language: str, title: str, stated: str, body: str) -> None:
        """`stated` is the name that its file gives."""
        name = self.names[language] = " ".join(
            (title or stated or self.problem.title or self.problem.name).split()
        )
        heading = latex.escaped(name)
        if heading != name and "\\" not in heading:  # or BAPCtools finds that the two differ
            heading = f"\\relax {heading}"
        start = f"\\problemname{{{heading}}}\n"
        if self.legacy and heading != name:
            start += f"%% plainproblemname: {name}\n"
        if unset := list(dict.fromkeys(re.findall(_UNSET, start + body))):
            self.notes.append(
                f"the tools' usual fonts lack the statement's {first_few(unset)}; look at the PDF "
                "that they make"
            )
            start = _STAND_IN + start
        self.files[f"{self.folder}/problem.{language}.tex"] = f"{start}\n{body}".encode()

    def _read(self, path: Path, title: str) -> tuple[str, str]:
        """The name that it gives the problem, and the rest as LaTeX."""
        suffix, data = path.suffix.lower(), files.read(path)
        if suffix == ".pdf":
            return "", self._pages(path, data)
        try:
            text = decoded(data)
        except ConfigError as error:
            raise ConfigError(f"{shown(path)}: {error}") from None
        for name, value in self.problem.constants:
            text = text.replace(f"{{{{{name}}}}}", value).replace(f"\\constant{{{name}}}", value)
        # problemtools has no such commands, and both tools put the samples last without them.
        text = re.sub(r"(\\|\{\{)(nextsample|remainingsamples)\b(\{\}|\}\})?", "", text)
        if suffix == ".tex":
            return self._tex(path, text)
        return latex.converted(text, suffix, title, lambda a: self._picture(path, a))

    def _tex(self, path: Path, text: str) -> tuple[str, str]:
        if whole := re.search(r"(?s)(.*?)\\begin\{document\}(.*)\\end\{document\}", text):
            self.notes.append(f"of the preamble of {shown(path)}, only one-line macros are kept")
            macros = re.findall(r"(?m)^\\(?:newcommand|def)\b.*\}[ \t]*\n", whole[1])
            text = "".join(one for one in macros if one.count("{") == one.count("}"))
            text += whole[2].replace("\\maketitle", "")
        name = ""
        if found := re.search(_NAME, text):
            name, text = found[2], text[: found.start(1)] + text[found.end(1) :]
        elif found := re.search(_OLYMP_START, text):
            name, text = found[1], re.sub(_OLYMP_END, "", text.replace(found[0], ""))
            text = re.sub(_OLYMP_HEADINGS, lambda m: f"\\section*{{{m[1] or m[2]}}}", text)
        plain = re.search(r"(?m)^%%\s*plainproblemname:(.*)\n", text)
        if plain:
            name, text = plain[1], text.replace(plain[0], "")
        else:
            name = re.sub(r"\\[A-Za-z]+|\\(?=\W)|(?<!\\)[{}$]", "", name)
        return name.strip(), self._with_copies(path, text).strip() + "\n"

    def _with_copies(self, path: Path, text: str) -> str:
        def renamed(use: re.Match[str]) -> str:
            places = (path.parent / f"{use[2]}{suffix}" for suffix in ("", ".tex", *_PICTURES))
            file = next((place for place in places if place.is_file()), None)
            return use[1] + self._copied(file, path) if file else use[0]

        return re.sub(_USES, renamed, text)

    def _copied(self, file: Path, user: Path) -> str:
        """Its name in the statement's folder."""
        if file not in self._copies:
            name = re.sub(r"[^A-Za-z0-9_-]", "_", file.stem).lstrip("-") + file.suffix.lower()
            if name in self._copies.values() or name.startswith(("problem.", ".")):
                name = f"{len(self._copies)}-{name}"
            self._copies[file], data = name, files.read(file)
            if file.suffix == ".tex":
                data = self._with_copies(user, decoded(data)).encode()
            self.files[f"{self.folder}/{name}"] = data
        return self._copies[file]

    def _picture(self, path: Path, address: str) -> str:
        file = path.parent / urllib.parse.unquote(address[:1000])
        if file.suffix.lower() not in _PICTURES or "://" in address or not file.is_file():
            self.notes.append(
                f"{shown(path)}: the picture {address[:60]} is left out; make it a PNG, JPEG or "
                "PDF file beside the statement"
            )
            return ""
        return _graphics(self._copied(file, path), 0.5)

    def _pages(self, path: Path, data: bytes) -> str:
        """Neither tool takes a PDF as the statement, so each of its pages is a picture."""
        import pypdf

        names: list[str] = []
        try:
            for page in pypdf.PdfReader(io.BytesIO(data)).pages:
                single, buffer = pypdf.PdfWriter(), io.BytesIO()
                single.add_page(page)
                single.write(buffer)
                names.append(f"page-{len(self.files) + 1}.pdf")
                self.files[f"{self.folder}/{names[-1]}"] = buffer.getvalue()
        except (pypdf.errors.PyPdfError, pypdf.errors.DependencyError) as error:
            raise ConfigError(
                f"{shown(path)} cannot be read: {error}; make the PDF again"
            ) from None
        self.files[f"attachments/{re.sub(r'[^A-Za-z0-9_.]', '_', path.name).lstrip('.')}"] = data
        return "".join(f"\\noindent{_graphics(name, 0.9)}\n\n" for name in names)


def _graphics(name: str, width: float) -> str:
    return f"\\includegraphics[width={width}\\textwidth]{{{name}}}"


def _by_language(path: Path) -> dict[str, Path]:
    kinds = ", ".join(_SUFFIXES)
    if not path.is_dir():
        if path.suffix.lower() not in _SUFFIXES:
            raise ConfigError(f"{shown(path)} cannot be the statement; give a file in {kinds}")
        return {"en": path}
    found = {}
    for suffix in reversed(_SUFFIXES):
        for name, file in folder_files(path).items():
            if match := re.fullmatch(
                rf"problem(?:\.([a-z]{{2,3}}(?:-[A-Z]{{2}})?))?\{suffix}", name
            ):
                found[match[1] or "en"] = file
    if not found:
        raise ConfigError(f"{shown(path)} holds no statement; add problem.en with one of {kinds}")
    return dict(sorted(found.items()))


def _placeholder(problem: Problem) -> str:
    """All that the judge knows of it."""
    parts = [latex.escaped(problem.summary.strip() or "Write the statement here.")]
    if described := problem.description:
        lines = "\n".join(p.text.strip() for p in (described.input, *described.constraints))
        parts.append(f"\\section*{{Input}}\n\\begin{{verbatim}}\n{lines}\n\\end{{verbatim}}")
    scored = [subtask for subtask in problem.subtasks if subtask.points]
    parts += ["\\section*{Subtasks}"] if scored else []
    for subtask in scored:
        bounds = f": {subtask.constraints.text.strip()}" if subtask.constraints else ""
        line = f"{subtask.title or subtask.name} ({subtask.points:g} points){bounds}"
        parts.append(latex.escaped(line))
    return "\n\n".join(parts) + "\n"
