"""How checker and interactor programs take their arguments and give their decision."""

from __future__ import annotations

import math
import re
from pathlib import Path

from judge.checking import printed
from judge.checking.decision import Decision, brief, failed_assertion, rejected
from judge.checking.printed import NUMBER
from judge.model.problem import Source
from judge.model.results import Usage
from judge.model.text import quote
from judge.model.units import as_score

_POINTS = rb"(?m)^points ([0-9]+(?:\.[0-9]*)?)(?: (.*))?$"
_PARTIAL = rb"(?m)^partially correct \((\d+)\) ?(.*)$"
_SCORE_LINE = rb"(?im)^[ \t]*(?:ok )?score[ \t]*[=:][ \t]*" + NUMBER + rb"[ \t\r]*$"
_SCORE_AS_POINTS = rb"(?im)^points " + NUMBER + rb"(?:\s|$)"
_ASSERTION = rb"(?m)^.*\bAssertion(?:Error\b| .*failed| failed).*$"
_PYTHON_ASSERTION = (
    rb'(?m)^  File "(.*)", line (\d+).*\n((?:    .*\n)*)AssertionError(?:: ((?s:.*)))?\s*\Z'
)
# What some of AtCoder's testers print in place of a score.
_ATCODER_REJECTS = (
    rb"(?im)\[WA\]|terminated unexpectedly|nexpected (?:empty line|EOF)"
    rb"|^(?:Out of range|Parse error)"
)
_CMS_MESSAGES = {
    b"translate:success": b"Output is correct",
    b"translate:partial": b"Output is partially correct",
    b"translate:wrong": b"Output isn't correct",
}


class Broken(Exception):
    """The program's exit says nothing about the solution."""


class Files:
    """A test's files in a private folder, under the names that the protocols use."""

    def __init__(self, folder: str, input: bytes, answer: bytes | None) -> None:
        self.input, self.output, self.answer, self.feedback = (
            Path(folder, name) for name in ("input", "output", "answer", "feedback")
        )
        self.input.write_bytes(input)
        self.answer.write_bytes(answer or b"")

    def arguments(self, source: Source, extra: tuple[str, ...]) -> list[str]:
        if source.protocol == "icpc":
            self.feedback.mkdir(exist_ok=True)
            return [str(self.input), str(self.answer), f"{self.feedback}/", *source.args, *extra]
        if source.protocol in ("boj", "cms"):
            return [str(self.input), str(self.answer), str(self.output), *source.args]
        if source.protocol == "atcoder":
            return [str(self.input), str(self.output), *source.args]
        # An interactor, or a checker with an old testlib.h, would take them for a report's name.
        group = extra if source.grouped else ()
        return [str(self.input), str(self.output), str(self.answer), *source.args, *group]

    def read(self, name: str) -> bytes | None:
        """A feedback file. It stays, since a later pass may read it or add to it."""
        path = self.feedback / name
        return path.read_bytes() if path.is_file() else None

    def take(self, name: str) -> bytes | None:
        data = self.read(name)
        if data is not None:
            (self.feedback / name).unlink()
        return data


def decide(
    source: Source, usage: Usage, stdout: bytes, files: Files, worth: float | None
) -> Decision:
    if source.protocol == "cms":
        return _cms(usage, stdout)
    decision = _by_exit_code(source, usage, stdout, files, worth)
    if usage.status or not decision.accepted:
        return decision
    said = b"\n".join(filter(None, (stdout.strip(), usage.stderr.strip())))
    share = _printed_share(source, stdout, worth)
    if printed.is_testlibs_ok(usage.stderr):
        if share is not None and share < 1:
            raise Broken(f"it says ok, and also prints the score {brief(stdout)}")
        return decision
    if share is not None and share < 1:
        reason = b": ".join([b"the checker gives " + said.split()[0], *said.split(None, 1)[1:]])
        return _earned(share, None, reason)
    if printed.rejects(stdout, usage.stderr):
        return rejected(said)
    return decision._replace(unclear=share is None and not printed.agrees(said))


def _by_exit_code(
    source: Source, usage: Usage, stdout: bytes, files: Files, worth: float | None
) -> Decision:
    if source.protocol == "icpc":
        return _icpc(usage, stdout, files)
    if source.protocol == "boj":
        return _boj(usage, stdout)
    return _testlib(source, usage, stdout, worth)


def _printed_share(source: Source, stdout: bytes, worth: float | None) -> float | None:
    """CMS's checkers print a number from 0 to 1, and some others' a percentage."""
    if (text := printed.number(stdout)) is None:
        return None
    value = float(text)
    if source.points == "absolute":
        full = worth or value or 1.0
    else:
        percent = source.points == "percent" or (source.points == "auto" and value == 100)
        full = 100 if percent else 1
    return value / full if 0 <= value <= full else None


def decide_with_score(source: Source, usage: Usage, stdout: bytes, files: Files) -> Decision:
    """On a problem with an objective. A program that names no score leaves it None."""
    message = usage.stderr.strip() or stdout.strip()
    if source.protocol == "testlib" and usage.status == 7:
        if not (points := re.search(_SCORE_AS_POINTS, message)):
            raise Broken("it gave points, but not as a number")
        return Decision(True, brief(message), 1.0, score=_score(points[1]))
    if source.protocol == "atcoder":
        decision = _atcoder(usage, stdout)
    else:
        decision = _by_exit_code(source, usage, stdout, files, None)
    if not decision.accepted:
        return decision
    if decision.points is not None:
        return decision._replace(score=_score(b"%r" % decision.points))
    remarks = re.sub(_SCORE_LINE, b"", stdout + b"\n" + usage.stderr).strip()
    may_reject = usage.status == 0 and not printed.is_testlibs_ok(usage.stderr)
    if may_reject and printed.rejects(stdout, usage.stderr):
        return rejected(remarks)
    texts = (stdout, files.read("judgemessage.txt") or b"", usage.stderr)
    score = next((score for score in map(stated_score, texts) if score is not None), None)
    if score is None and usage.status == 0 and re.fullmatch(NUMBER, stdout.strip()):
        score, remarks = _score(stdout.strip()), usage.stderr.strip()
    if score is None:
        gave_up = source.protocol == "atcoder" and re.search(_ATCODER_REJECTS, remarks)
        return rejected(remarks) if gave_up else decision
    # AtCoder's tools reject with a reason and a score of 0, and still exit with 0.
    says_ok = re.search(rb"(?im)^[ \t]*ok score", stdout + b"\n" + usage.stderr)
    if score == 0 and remarks and may_reject and not says_ok:
        return rejected(remarks)
    return decision._replace(message=brief(remarks), score=score)


def stated_score(text: bytes) -> float | None:
    """From the last line such as `Score = 123`."""
    scores = re.findall(_SCORE_LINE, text)
    return _score(scores[-1]) if scores else None


def _score(text: bytes) -> float:
    whole = re.fullmatch(rb"[-+]?[0-9]{1,300}", text)
    score = as_score(int(text) if whole else float(text))
    if score is None:
        raise Broken("its score is too large")
    return score


def _atcoder(usage: Usage, stdout: bytes) -> Decision:
    message = usage.stderr.strip() or stdout.strip()
    if usage.status == 0:
        return Decision(True, brief(message), 1.0)
    if usage.status == 1 and not crashed(usage.stderr):
        return rejected(re.sub(_SCORE_LINE, b"", message))
    raise Broken("AtCoder's tools exit with 0, or with 1 to reject")


def _icpc(usage: Usage, stdout: bytes, files: Files) -> Decision:
    if usage.status not in (42, 43):
        raise Broken("the ICPC protocol allows only 42 (accepted) and 43 (wrong)")
    for_judges, for_teams = files.read("judgemessage.txt"), files.read("teammessage.txt")
    streams = b"\n".join(filter(None, (stdout.strip(), usage.stderr.strip())))
    message = (for_judges or b"").strip() or (for_teams or b"").strip() or streams
    score, multiplier = (_number(files, name) for name in ("score.txt", "score_multiplier.txt"))
    if usage.status == 43:
        if (files.feedback / "nextpass.in").exists():
            raise Broken("it rejected the run and still asked for another pass")
        return rejected(message)
    if multiplier is not None and (score is not None or not 0 <= multiplier <= 1):
        raise Broken("score_multiplier.txt must be from 0 to 1, and cannot go with score.txt")
    return Decision(True, brief(message), 1.0 if multiplier is None else multiplier, score)


def _number(files: Files, name: str) -> float | None:
    text = files.read(name)
    if text is None:
        return None
    try:
        value = float(text)
    except ValueError:
        value = float("nan")
    if not math.isfinite(value):
        raise Broken(f"{name} does not hold a number")
    return value


def _boj(usage: Usage, stdout: bytes) -> Decision:
    """Baekjoon's checkers reject with a failed `assert`, or with any exit code but 0."""
    message = usage.stderr.strip() or stdout.strip()
    if usage.status == 0:
        return Decision(True, brief(message), 1.0)
    if assertion := re.search(_ASSERTION, usage.stderr):
        return rejected(assertion[0])
    if usage.status < 0 or crashed(usage.stderr):
        raise Broken("it crashed; to reject, fail an assert or exit with 1")
    return rejected(message)


def _cms(usage: Usage, stdout: bytes) -> Decision:
    """The first line of standard output is the share, and standard error holds the reason."""
    if usage.status:
        raise Broken("under the CMS protocol it exits with 0, whatever the verdict")
    line = stdout.partition(b"\n")[0].strip()
    if not re.fullmatch(NUMBER, line) or not 0 <= float(line) <= 1:
        raise Broken(f"it must print a score from 0 to 1, and printed {quote(line)}")
    # TPS's testlib has no other way to say that the fault is the jury's.
    if usage.stderr.lstrip().startswith(b"Judge Failure"):
        raise Broken("it reports a fault of the jury")
    share, lines = float(line), filter(None, map(bytes.strip, usage.stderr.splitlines()))
    message = b": ".join(_CMS_MESSAGES.get(one, one) for one in lines)
    if 0 < share < 1:
        return _earned(
            share, None, (b"earns %g%% of the test: %b" % (share * 100, message)).strip(b": ")
        )
    return _earned(share, None, message) if share else rejected(message)


def _testlib(source: Source, usage: Usage, stdout: bytes, worth: float | None) -> Decision:
    message = usage.stderr.strip() or stdout.strip()
    # `_pc(n)` exits with n, so only its message tells it from the other results.
    partial = re.search(_PARTIAL, message)
    if partial and usage.status in (int(partial[1]) % 256, (int(partial[1]) + 50) % 256):
        return _earned(int(partial[1]) / 100, None, message)
    if usage.status == 0:
        return Decision(True, brief(message), 1.0)
    if usage.status in (1, 2, 4, 8):
        if usage.status == 1 and (found := re.search(_PYTHON_ASSERTION, usage.stderr)):
            path, number, code, reason = (brief(part or b"") for part in found.groups())
            return failed_assertion(f"{Path(path).name}:{number}", code.partition("\n")[0], reason)
        # An uncaught exception also exits with 1, in Python, Java and Node.
        if usage.status == 1 and crashed(usage.stderr):
            raise Broken("it crashed")
        return rejected(message)
    if usage.status != 7:
        raise Broken("testlib's codes are 0 (accepted), 1 and 2 (wrong) and 7 (points)")
    found = re.search(_POINTS, message)
    if not found:
        raise Broken("it gave points, but not as a number")
    value = float(found[1])
    if source.points == "absolute":
        # On a test that is worth nothing, no points are full points.
        return _earned(value / worth if worth else float(value > 0 or worth == 0), value, message)
    percent = source.points == "percent" or (source.points == "auto" and value > 1)
    share = value / 100 if percent else value
    if share > 1:
        raise Broken("that is more than full points; set the checker's 'points' to 'absolute'")
    return _earned(share, None, message)


def crashed(stderr: bytes) -> bool:
    signs = rb'^Traceback \(most recent call last\):|^Exception in thread "|^Node\.js v\d'
    return bool(re.search(signs, stderr, re.M))


def _earned(share: float, points: float | None, message: bytes) -> Decision:
    return Decision(share >= 1, brief(message), min(share, 1.0), points)
