"""What a statement leaves open, as problems.yaml stores it.

Conditions are comments among the constraints, so that each is deleted where its rule is written.
"""

import re
from typing import Any

from judge.model.problem import Caveats, Condition
from judge.model.text import printable

_COMMENT = re.compile(r"# *(unread|guess|about|kept by):(.*)")
_KEYS = ("several_answers", "no_answer", "optimum_first", "agree_on", "least_output", "most_output")


def comments(caveats: Caveats) -> str:
    lines = []
    for label, conditions in (("unread", caveats.unread), ("guess", caveats.guesses)):
        for text, names, keeps in conditions:
            lines.append(f"# {label}: {printable(text)}")
            lines += [f"#   about: {' '.join(names)}"] if names else []
            lines += (f"#   kept by: {line}" for line in keeps.splitlines())
    return "".join(f"{line}\n" for line in lines)


def keys(caveats: Caveats) -> dict[str, Any]:
    values = {key: getattr(caveats, key) for key in _KEYS}
    return {key: value for key, value in values.items() if value != getattr(Caveats(), key)}


def read(fields: dict[str, Any]) -> Caveats:
    lists: dict[str, list[Condition]] = {"unread": [], "guess": []}
    above: list[Condition] = []  # the list that ends with the condition on the lines above
    for line in fields["constraints"].text.split("\n") if "constraints" in fields else ():
        comment = _COMMENT.fullmatch(line.strip())
        label, text = (comment[1], comment[2].strip()) if comment else ("", "")
        if label in lists:
            above = lists[label]
            above.append(Condition(text))
        elif label == "about" and above:
            above[-1] = above[-1]._replace(names=tuple(text.split()))
        elif label and above:
            above[-1] = above[-1]._replace(keeps=f"{above[-1].keeps}\n{text}".lstrip())
        else:
            above = []
    stated = {key: fields[key] for key in _KEYS if key in fields}
    return Caveats(tuple(lists["unread"]), guesses=tuple(lists["guess"]), **stated)
