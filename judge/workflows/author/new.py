"""`judge new`: adds a problem that runs as it stands."""

import re
import textwrap
from pathlib import Path
from typing import NamedTuple

from judge.formats.yaml import editing, location
from judge.formats.yaml.workspace import Workspace
from judge.model.errors import ConfigError, suggest
from judge.model.files import safe_name
from judge.model.problem import Limits
from judge.model.text import quote
from judge.workflows.context import Context
from judge.workflows.problem.options import Options

_TEMPLATES = Path(editing.__file__).with_name("templates")


class Added(NamedTuple):
    workspace: Path
    files: list[Path]
    unread: tuple[str, ...] = ()
    was_there: bool = False  # with no `input`, which it now has


def workspace_path(options: Options) -> Path:
    """The problems.yaml to add to, which may not exist yet."""
    return (
        options.config or location.nearest_workspace() or Path(location.WORKSPACE_FILE)
    ).absolute()


def new(
    context: Context, options: Options, name: str, kind: str | None, bundled: str | None
) -> Added:
    if not re.fullmatch(r"\w[\w.+ -]{0,99}", name) or safe_name(name) != name:
        raise ConfigError(
            f"{quote(name)} cannot name a problem and its folder; use letters, digits, '-' and '_'"
        )
    if options.statement:
        return _from_statement(context, options, name, options.statement)
    body, files = _copy(name, bundled) if bundled else _scaffold(name, kind or "plain")
    limits = {
        "memory_limit": options.memory_limit and f"{options.memory_limit / (1 << 20):g}MiB",
        "time_limit": options.time_limit and f"{options.time_limit:g}s",
    }
    defaults = {"memory_limit": f"{Limits().memory >> 20}MiB", "time_limit": f"{Limits().time:g}s"}
    for key, value in limits.items():
        if value or not bundled:
            body = f"{key}: {value or defaults[key]}\n" + re.sub(rf"(?m)^{key}:.*\n", "", body)
    path = workspace_path(options)
    return Added(path, editing.add_problem(path, context.cache, name, body, files))


def _from_statement(context: Context, options: Options, name: str, source: Path) -> Added:
    from judge.workflows.problem import statement

    reading = statement.read(context, source)
    if not reading.input and not reading.samples and not reading.interactive:
        raise ConfigError("no input format and no sample was found; give the whole statement")
    limits = statement.limits_of(reading, options.time_limit, options.memory_limit)
    path = workspace_path(options)
    body = statement.entry(reading, limits)
    is_filled = editing.fill_in(path, context.cache, name, body)
    if not is_filled:
        editing.add_problem(path, context.cache, name, body, {})
    if not reading.fits_samples:
        context.warn("the entry cannot make tests yet; give it an 'input'")
    elif reading.obstacle:
        context.warn("the entry cannot make tests yet; its 'To do' comment says why")
    if reading.needs_checker:
        context.warn("the statement allows several answers; add a checker")
    return Added(path, [], reading.unread, is_filled)


def _scaffold(name: str, kind: str) -> tuple[str, dict[str, bytes]]:
    folder = _TEMPLATES / kind
    body = re.sub(
        r"@([\w.]+)",
        lambda m: editing.scalar(f"{name}/{m[1]}"),
        (folder / "problem.yaml").read_text(),
    )
    return body, {f"{name}/{path.stem}": path.read_bytes() for path in sorted(folder.glob("*.txt"))}


def _copy(name: str, bundled: str) -> tuple[str, dict[str, bytes]]:
    source = Workspace(location.bundled_workspace())
    if bundled not in source.entries:
        raise ConfigError(
            f"there is no bundled problem '{bundled}'; {suggest(bundled, source.entries)}"
        )
    start = source.entries[bundled][1].key_line
    later = [node.key_line - 1 for _, node in source.entries.values() if node.key_line > start]
    lines = source.path.read_text().splitlines()[start : min(later, default=None)]
    files = {}

    def moved(match: re.Match[str]) -> str:
        folder, leaf = match[1], match[2].removeprefix(f"{bundled}/")
        new = (
            f"{name}/{leaf}"
            if folder == "solutions"
            else f"{name}/{folder[:-1]}{Path(leaf).suffix}"
        )
        files[new] = (source.home / match[0]).read_bytes()
        return editing.scalar(new)

    body = re.sub(
        r"\b(generators|checkers|solutions)/([\w./]+)", moved, textwrap.dedent("\n".join(lines))
    )
    return body.rstrip() + "\n", files
