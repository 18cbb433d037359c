"""The `judge` command with parts of its search left out.

    python without.py PART[+PART...] ARGUMENT...

The workers are forks, so they inherit the change.
"""

import sys

from judge import cli
from judge.engine import feedback
from judge.programs.tracing import source
from judge.workflows.stress import guide, self_checks

FIRST_DISTANCE = 32  # among a feature's details, as engine/feedback.py describes them


def edit_traces(edit):
    whole = feedback.traces

    def traces(*args, **options):
        return (found and edit(found) for found in whole(*args, **options))

    feedback.traces = traces


def branches():
    def edit(trace):
        return trace._replace(features=[f for f in trace.features if f % 256 >= FIRST_DISTANCE])

    edit_traces(edit)


def comparisons():
    def edit(trace):
        features = [f for f in trace.features if f % 256 < FIRST_DISTANCE]
        return trace._replace(features=features, comparisons=[])

    edit_traces(edit)


def constants():
    source.constants = lambda *_: source.Constants()


def all_feedback():
    guide.Guide._assignments = lambda *_: []


def checked_build():
    self_checks.SelfChecks.failure = lambda _: None


FEEDBACK = (branches, comparisons, constants, all_feedback)
PARTS = (*FEEDBACK, checked_build)

if __name__ == "__main__":
    for name in sys.argv.pop(1).split("+"):
        {part.__name__: part for part in PARTS}[name]()
    cli.main()
