"""The verdicts."""

from enum import StrEnum


class Verdict(StrEnum):
    AC = "AC"
    WA = "WA"
    TLE = "TLE"
    ILE = "ILE"
    MLE = "MLE"
    OLE = "OLE"
    RE = "RE"
    CE = "CE"
    JE = "JE"


TIMEOUTS = frozenset({Verdict.TLE, Verdict.ILE})
FAILURES = frozenset(Verdict) - {Verdict.AC, Verdict.CE, Verdict.JE}  # of one test
