"""The `submissions` folder: example solutions, and what each should get."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from judge.formats.icpc.read import settings
from judge.formats.icpc.read.groups import Scored
from judge.formats.icpc.read.settings import Constants, Settings
from judge.formats.icpc.vocabulary import LANGUAGES, VERDICTS
from judge.formats.strict_yaml.nodes import Node
from judge.model import files
from judge.model.problem import Expectation, Solution, Source
from judge.model.text import unix_text
from judge.model.verdict import Verdict
from judge.programs import folders, languages

# What is permitted on every test, and what is required on some.
_FOLDERS = {
    "accepted": ("AC", ""),
    "wrong_answer": ("AC WA", "WA"),
    "time_limit_exceeded": ("AC TLE", "TLE"),
    "run_time_error": ("AC RTE", "RTE"),
    "rejected": ("", "WA TLE RTE"),
    "brute_force": ("AC TLE RTE", "TLE RTE"),
}
_LEGACY_FOLDERS = _FOLDERS | {
    "time_limit_exceeded": ("AC WA TLE", "TLE"),
    "run_time_error": ("", "RTE"),
}
_CLASSIC = ("accepted", "wrong_answer", "time_limit_exceeded", "run_time_error")
_RULE_KEYS = ("permitted", "required", "score", "message", "use_for_time_limit")
_SOURCE_KEYS = ("language", "entrypoint", "authors", "model_solution")
_COMMENT = re.compile(rb"@EXPECTED_RESULTS@:([^\r\n]*)", re.I)
_COMMENTED = {
    **dict.fromkeys(("CORRECT", "ACCEPTED"), VERDICTS["AC"]),
    **dict.fromkeys(("WRONG-ANSWER", "NO-OUTPUT"), VERDICTS["WA"]),
    **dict.fromkeys(("TIMELIMIT", "TIME-LIMIT-EXCEEDED"), VERDICTS["TLE"]),
    **dict.fromkeys(("RUN-ERROR", "RUN-TIME-ERROR"), VERDICTS["RTE"]),
    "OUTPUT-LIMIT": frozenset({Verdict.OLE}),
    "COMPILER-ERROR": frozenset({Verdict.CE}),
}
_SURELY_INSTALLED = (".cpp", ".cc", ".c", ".py")


class _Demand(NamedTuple):
    rule: Expectation
    timed: bool  # its tests bound the time limit from below


class Submissions(NamedTuple):
    solutions: tuple[Solution, ...]
    reference: Source | None


def read(
    folder: Path, legacy: bool, constants: Constants, scored: Scored, notes: list[str]
) -> Submissions:
    best = scored.best if scored.subtasks else None
    forgiving = any(group.always_passes or group.lenient for group in scored.subtasks)
    listing = Settings.load(folder / "submissions.yaml")
    entries = [(key, _pattern(key, listing[key]), listing.section(key)) for key in listing.entries]
    solutions, models = [], []
    for path in _programs(folder):
        label = path.relative_to(folder).as_posix()
        kind = label.partition("/")[0]
        commented = None if kind in _CLASSIC else _commented(path, notes)
        default = Expectation()
        if not commented:
            permitted, required = (_LEGACY_FOLDERS if legacy else _FOLDERS).get(kind, ("", ""))
            default = Expectation(
                permitted=_verdicts(permitted.split()), required=_verdicts(required.split())
            )
        if kind == "partially_accepted" and kind not in listing:
            default = default._replace(short_of=best)
        if kind == "accepted":
            default = default._replace(forgiving=forgiving)
        demands = _demands(listing.section(kind), default)
        source = Source(path, constants=constants)
        for key, pattern, own in entries:
            if re.fullmatch(pattern, label):
                demands += _demands(own, Expectation()) if key != kind else ()
                language = LANGUAGES.get(own.text("language"), own.text("language"))
                source = source._replace(
                    language=language or source.language,
                    entry=own.text("entrypoint") or source.entry,
                )
                if own.text("model_solution").lower() == "true":
                    models.append(label)
        if source.language == "python" and _is_python(path):
            source = source._replace(language=None)  # which leaves the choice of interpreter open
        rules = (commented, *(d.rule for d in demands if d.rule != Expectation()))
        timed = [d.rule.scope for d in demands if d.timed and (kind == "accepted" or not legacy)]
        solutions.append(
            Solution(
                source,
                tuple(rule for rule in rules if rule) or (Expectation(),),
                label,
                sets_time_limit=bool(timed),
                timed_scopes=() if "" in timed else tuple(timed),
            )
        )
    passing = {Expectation(permitted=VERDICTS["AC"], forgiving=one) for one in (False, True)}
    accepted = [s for s in solutions if passing & set(s.rules)]
    accepted.sort(key=lambda s: (s.label not in models, _rank(s.source.path)))
    solutions.sort(key=lambda s: not s.label.startswith("accepted/"))
    return Submissions(tuple(solutions), accepted[0].source if accepted else None)


def _is_python(path: Path) -> bool:
    found = map(languages.by_extension, folders.files_in(path))
    return {language.name for language in found if language} == {"python"}


def _rank(path: Path) -> int:
    """Lower for a language that this machine is more likely to have."""
    if path.suffix in _SURELY_INSTALLED:
        return _SURELY_INSTALLED.index(path.suffix)
    return len(_SURELY_INSTALLED) + (0 if languages.by_extension(path) else 1)


def _programs(folder: Path) -> list[Path]:
    found = []
    for path in settings.listed(folder):
        if path.is_dir():
            found += settings.listed(path)
        elif languages.by_extension(path):
            found.append(path)
    return [path for path in found if path.exists() and not _is_left_over(path)]


def _is_left_over(path: Path) -> bool:
    """A compiler's output, such as a.out, or other data that is no source."""
    if path.is_dir() or languages.by_extension(path):
        return False
    return b"\0" in unix_text(files.read(path))


def _verdicts(names: Iterable[str]) -> frozenset[Verdict]:
    return frozenset(verdict for name in names for verdict in VERDICTS[name])


def _demands(own: Settings, default: Expectation) -> list[_Demand]:
    """An entry's own demand, and one for each pattern of tests in it."""
    found = [_demand(own, default)]
    for key in own.entries:
        if key not in (*_RULE_KEYS, *_SOURCE_KEYS):
            inner = own.section(key) if isinstance(own[key].value, dict) else None
            if inner is None or inner.others(_RULE_KEYS):
                raise own[key].error(
                    f"'{key}' is neither a known key nor a pattern of tests with "
                    f"{', '.join(_RULE_KEYS)} under it"
                )
            found.append(_demand(inner, Expectation(scope=_pattern(key, own[key]))))
    return found


def _demand(own: Settings, rule: Expectation) -> _Demand:
    use = own.choice("use_for_time_limit", ("true", "false", "lower", "upper"), "true")
    if "permitted" in own:
        rule = rule._replace(permitted=_verdicts(own.words("permitted", VERDICTS)))
    elif use == "lower" and not rule.permitted:
        rule = rule._replace(permitted=_verdicts(("AC", "WA", "RTE")))
    if "required" in own:
        rule = rule._replace(required=_verdicts(own.words("required", VERDICTS)))
    elif use == "upper":
        rule = rule._replace(required=VERDICTS["TLE"])
    if "score" in own:
        bounds = [settings.number(word, own["score"]) for word in own.words("score")]
        if len(bounds) not in (1, 2):
            raise own["score"].error("'score' is one number, or the lowest and the highest")
        rule = rule._replace(score=(bounds[0], bounds[-1]))
    timed = use != "false" and bool(rule.permitted) and Verdict.TLE not in rule.permitted
    return _Demand(rule._replace(message=own.text("message")), timed)


def _pattern(glob: str, node: Node) -> str:
    """A regular expression for what the glob names and all that is inside that."""
    depth, parts = 0, []
    for char in re.sub(r"\*+", "*", glob.strip("/")):
        depth += {"{": 1, "}": -1}.get(char, 0)
        if not 0 <= depth <= 20:
            break
        special = {"*": "[^/]*", "{": "(?:", "}": ")", ",": "|" if depth else ","}
        parts.append(special.get(char) or re.escape(char))
    if depth or "**" in glob or "[" in glob:
        raise node.at_key.error(f"'{glob}' is not a pattern; only * and {{a,b}} are allowed")
    return "".join(parts) + "(?:/.*)?"


def _commented(path: Path, notes: list[str]) -> Expectation | None:
    """DOMjudge's way: a comment in the source lists the allowed verdicts."""
    for file in sorted(path.rglob("*")) if path.is_dir() else (path,):
        if file.is_file() and (match := _COMMENT.search(files.read(file))):
            comment = match[1].decode("latin-1").upper().replace("_", "-")
            names = re.findall(r"[A-Z][-A-Z]*", comment)
            if names and all(name in _COMMENTED for name in names):
                return Expectation(frozenset().union(*(_COMMENTED[name] for name in names)))
            notes.append(f"{files.shown(file)}: its @EXPECTED_RESULTS@ names an unknown verdict")
    return None
