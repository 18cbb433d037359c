"""Phrases about the graph. Which columns are its edges is settled later."""

import re
from collections.abc import Callable

from judge.statements.phrases.sentence import Fact, ScannedSentence, Table

_NO = r"(?:no|(?:(?:does|do|will|did) ?n[o']t|won't) (?:contain|have)(?: any)?|without|neither)"
_LOOPS = r"(?:self[- ]?)?loops?(?: edges)?"
_REPEATS = r"(?:multiple|multi|parallel|duplicated?|double|repeated)[- ]?(?:edges|roads|arcs)"
_EITHER = rf"(?:{_LOOPS}|{_REPEATS})"
_LINK = (
    r"(?:edge|road|bridge|path|corridor|street|highway|flight|tunnel|passage|channel|arc"
    r"|connection)"
)
_PLACE = (
    r"(?:vertex|vertices|nodes?|cells?|city|cities|towns?|islands?|intersections?|junctions?"
    r"|rooms?|cross ?roads?|stations?|planets?|squares?|buildings?|villages?|caves?|halls?|houses?)"
)
_PAIR = rf"(?:any|each|every|a) (?:(?:unordered )?pair of|two) (?:different |distinct )?{_PLACE}"
_ONE_LINK = rf"(?:at most|not? more than) one (?:\w+ )??{_LINK}"
_ANY_PLACE = rf"(?:any|every) (?:other {_PLACE}|other(?: one)?|{_PLACE})"


def _graph(kind: str) -> Callable[[ScannedSentence, re.Match[str]], None]:
    return lambda sentence, _: sentence.facts.append(Fact("", kind))


# A graph with no loops, or with no repeated edges, is read as one with neither.
PHRASES: Table = (
    (
        r"(?:forms?|is|are|describes?|represents?|constitutes?|specif(?:y|ies)|defines?|makes?) "
        r"(?:a )?"
        r"(?:valid |correct |spanning |undirected |rooted )*trees?\b"
        r"(?: (?:with root|rooted at)(?: vertex)? \$?1\$?)?",
        _graph("tree"),
    ),
    (rf"{_NO} {_EITHER}(?:,? (?:and|or|nor)(?: no)? {_EITHER})?", _graph("simple")),
    (rf"(?:(?:exists|can be) )?{_ONE_LINK} (?:between|connecting) {_PAIR}", _graph("simple")),
    (
        rf"(?:between )?{_PAIR},? (?:there is|there exists|(?:is|are) connected by) {_ONE_LINK}",
        _graph("simple"),
    ),
    (
        r"(?:each|every) (?:unordered )?(?:pair|edge|road)(?: of \w+| \$[^$]+\$)? (?:will )?"
        r"(?:occurs?|appears?|is given|is presented|is listed)"
        r"(?: in the (?:input|list)(?: file)?)? (?:at most|no more than|only|exactly) once",
        _graph("simple"),
    ),
    (r"\$\((\w+)_\{i\}, ?(\w+)_\{i\}\) ?!= ?\(\2_\{j\}, ?\1_\{j\}\)\$", _graph("simple")),
    (rf"no {_LINK} connects (?:an?|the) {_PLACE} (?:to|with) itself", _graph("simple")),
    (
        rf"no (?:two {_LINK}s (?:connect|are between) the same (?:pair of|two) {_PLACE}"
        rf"|(?:two|pair of) {_PLACE} (?:is|are) connected by more than one {_LINK})",
        _graph("simple"),
    ),
    (r"simple(?=\W*$|,? (?:connected|undirected|directed|graph|and))", _graph("simple")),
    (
        r"(?<!strongly )(?<!not )connected(?=\W*$|,? (?:undirected|simple|weighted|graph|and))",
        _graph("connected"),
    ),
    (
        rf"(?:possible to|can) (?:(?:reach|get to|travel to) {_ANY_PLACE} from"
        rf"|(?:get|travel|go) from {_ANY_PLACE} to) {_ANY_PLACE}",
        _graph("connected"),
    ),
    (rf"{_ANY_PLACE} (?:can be reached|is reachable) from {_ANY_PLACE}", _graph("connected")),
    (rf"(?:possible to|can) (?:travel|go|get|move) between {_PAIR}", _graph("connected")),
    (rf"acyclic|{_NO} (?:directed )?cycles", _graph("acyclic")),
)
