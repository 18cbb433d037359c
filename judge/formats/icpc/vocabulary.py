"""The format's names for verdicts and languages, and the judge's for them."""

from judge.model.verdict import TIMEOUTS, Verdict

# The format has no verdict for too much output, and its tools give any of the three for it.
VERDICTS = {
    "AC": frozenset({Verdict.AC}),
    "WA": frozenset({Verdict.WA, Verdict.OLE}),
    "TLE": TIMEOUTS | {Verdict.OLE},
    "RTE": frozenset({Verdict.RE, Verdict.MLE, Verdict.OLE}),
}
# Other languages have the same name in both.
LANGUAGES = {"python3": "python", "bash": "shell"}
# What `export` writes for BAPCtools, which wants answers validated.
ANSWER_VALIDATOR = "answer_validators/exported.py"
