"""What a build reads or looks for, besides its recipe's contents.

A built-in compiler is known to read only what it lists and what the sources name. Any other
command is also observed, where that can be done.
"""

import os
import re
import time
from pathlib import Path

from judge.process.host import Host
from judge.process.observer import Access, version
from judge.programs import languages, mentions, observation, reads
from judge.programs import recipe as recipes
from judge.programs.cache import Cache
from judge.programs.reads import Read
from judge.programs.recipe import Recipe


class BuildInputs:
    """Make it just before the compiler starts."""

    def __init__(self, recipe: Recipe, cache: Cache, host: Host) -> None:
        self._recipe, self._cache = recipe, cache
        self._began = time.time_ns()
        self._sources = [Access(path, version(path)) for path in recipe.files]
        self._named = _named(recipe)
        self.compiled_in: list[str] = []  # after `finish`: what it did read, not only name
        self._observed = (
            bool(recipe.language.home) or recipe.language.name == languages.SCRIPTED.name
        )
        if self._observed:
            observation.begin(cache, host)
            observation.forget()

    def finish(self, draft: Path) -> list[Read] | None:
        """None: a file was saved meanwhile."""
        recipe, found = self._recipe, list(self._named)
        observed = (observation.accesses() or []) if self._observed else []
        found += observed
        listed = _listed(recipe, draft)
        # The compiler does not list what the assembler embeds.
        embeds = any(b".incbin" in data for data in recipe.contents.values())
        read = {*listed, *(access.path for access in (found if embeds else observed))}
        self.compiled_in = sorted(
            path for path in read if os.path.isfile(path) and not Path(path).is_relative_to(draft)
        )
        known = {access.path for access in (*found, *self._sources)}
        ours = (self._cache.root, draft)
        for path in listed:
            if path not in known and not any(map(Path(path).is_relative_to, ours)):
                if self._began < version(path)[2] <= time.time_ns():
                    return None
                found.append(Access(path, version(path)))
        if reads.settled(self._sources) is None or not recipes.is_current(recipe):
            return None
        own = set(recipe.files)
        return reads.settled(access for access in found if access.path not in own)


def _named(recipe: Recipe) -> list[Access]:
    language, c = recipe.language, recipe.language.family == "c"
    found = mentions.Mentions(["/usr/local/include"] if c else [])
    search = [os.environ.get(name, "") for name in recipes.SEARCH_PATHS if language.compile]
    found.add_command(search, os.getcwd(), c)
    found.add_command([*language.flags, *language.compile[1:]], language.home, c)
    if language.home:
        found.add_command(language.compile[:1], language.home, c=False)
    for path in recipe.files:
        if c:
            found.add_c(path)
        elif language.compile and not recipe.runs_from_source and language.family != "rust":
            found.add_program(path)
    return found.accesses


def _listed(recipe: Recipe, draft: Path) -> list[str]:
    """The headers or modules that the compiler read, from its Makefile-style list."""
    listing = draft / "deps"
    if not listing.exists():
        return []
    text = os.fsdecode(listing.read_bytes()).replace("\\\n", " ").replace("$$", "$")
    listing.unlink()
    words = (re.sub(r"\\([ #])", r"\1", word) for word in re.findall(r"(?:\\ |\S)+", text))
    paths = {os.path.join(recipe.language.home or draft, word) for word in words}
    own = (path for path in paths if not os.path.normpath(path).startswith(reads.SYSTEM))
    return sorted(filter(os.path.isfile, own))


def known(recipe: Recipe, cache: Cache) -> set[str]:
    """Every path that could change the program, as far as is known without building it."""
    last = reads.recall(cache, recipe.key)
    paths = set(reads.files(reads.decoded(last[1]))) if last else set()
    named = _named(recipe)
    if recipe.runs_from_source:
        named += mentions.of_script(recipe.files).accesses
    return paths.union(access.path for access in named if not os.path.isdir(access.path))
