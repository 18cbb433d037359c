"""Where a problem from the browser goes: here, or in a folder of its contest's own."""

import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from judge.formats.companion import Offer
from judge.formats.yaml import editing, location
from judge.model import files
from judge.workflows.context import Context
from judge.workflows.listen.templates import template
from judge.workflows.problem.options import Options
from judge.workflows.problem.target import user_defaults, workspaces

_Problems = dict[str, dict[str, Any]]  # each one's keys, by name


class Received(NamedTuple):
    name: str
    offer: Offer
    workspace: Path
    added: bool  # False: it was there already, and is left as it is
    solution: Path | None = None
    written: bool = False  # False: the solution was there already


class ContestFolders:
    def __init__(self, context: Context, options: Options) -> None:
        self.context = context
        self.base = (options.config or Path(location.WORKSPACE_FILE)).absolute()
        self._nearest = self.base if options.config else location.nearest_workspace() or self.base
        own = workspaces(self._nearest, False)[0] if self._nearest.exists() else user_defaults()
        self._template = template(options.language, own.languages if own else ())
        self._batches: dict[tuple[str, str], Path] = {}  # what one click sends stays together

    def add(self, offer: Offer) -> Received:
        batch = offer.contest, offer.batch
        *taken, vacant = self._subfolders(offer)
        known = {path: _problems(path) for path in (self.base, self._nearest, *taken)}
        for path, problems in known.items():
            if name := _name_of(offer, problems):
                self._batches.setdefault(batch, path)
                return Received(name, offer, path, added=False)
        if not offer.batch or batch not in self._batches:
            self._batches[batch] = self._place(offer, known) or vacant
        path = self._batches[batch]
        numbered = (f"{offer.long_name}-{number}" for number in itertools.count(2))
        names = itertools.chain([offer.name, offer.long_name], numbered)
        used = {name.lower() for name in _problems(path)}
        name = next(name for name in names if name not in used)
        editing.add_problem(path, self.context.cache, name, *offer.entry(name))
        # The extension does not send the statement, so this is the place to paste it.
        if not any(other.name.lower() == f"{name}.md" for other in path.parent.iterdir()):
            files.write(path.parent / f"{name}.md", b"")
        solution = path.parent / (name + self._template.suffix)
        for other in path.parent.iterdir():
            if other.name.lower() == solution.name.lower():
                return Received(name, offer, path, added=True, solution=other)
        files.write(solution, self._template.text)
        return Received(name, offer, path, added=True, solution=solution, written=True)

    def _subfolders(self, offer: Offer) -> Iterator[Path]:
        """The workspaces that bear its contest's name, and then the place for one more."""
        for number in itertools.count(1):
            folder = self.base.parent / (offer.folder + (f"-{number}" if number > 1 else ""))
            if folder.is_dir() or not folder.exists():
                yield (path := folder / location.WORKSPACE_FILE)
                if not path.exists():
                    return

    def _place(self, offer: Offer, known: dict[Path, _Problems]) -> Path | None:
        """With the rest of its contest, or else here unless another contest is."""
        free = [path for path, problems in known.items() if not _collides(offer, problems)]
        for path in free:
            if offer.contest in _contests(known[path]):
                return path
        below = (path for path in free if path.is_relative_to(self.base.parent))
        return next((path for path in below if not _contests(known[path])), None)


def _problems(path: Path) -> _Problems:
    entries = workspaces(path, bundled=False)[0].entries if path.exists() else {}
    return {name: fields for name, (fields, _) in entries.items()}


def _contests(problems: _Problems) -> set[str]:
    return {fields["contest"] for fields in problems.values() if "contest" in fields}


def _collides(offer: Offer, problems: _Problems) -> bool:
    """A problem `a-title`, as `listen` once named them, has a claim to a.cpp too."""
    lettered = offer.name != offer.long_name or len(offer.name) == 1
    return lettered and offer.name in (name.lower().partition("-")[0] for name in problems)


def _name_of(offer: Offer, problems: _Problems) -> str | None:
    """If it is among them, even under another name."""
    for name, fields in problems.items():
        same_page = fields.get("url", "") == offer.url
        same_title = fields.get("title") == offer.fields["title"]
        if same_page and (same_title or (offer.url and name == offer.name)):
            return name
        if name == offer.long_name and (same_page or "url" not in fields):
            return name
    return None
