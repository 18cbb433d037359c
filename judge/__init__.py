"""A local judge for competitive programming.

`run` and `stress` do what the commands do. The other names are for a problem's own programs.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from judge.api import run, stress
    from judge.checking.dialogue import Launch, Session
    from judge.checking.reader import Reader
    from judge.inputs.draws.rng import Rng
    from judge.model.errors import ConfigError, JudgeError, ProblemError, Reject

__all__ = [
    "ConfigError",
    "JudgeError",
    "Launch",
    "ProblemError",
    "Reader",
    "Reject",
    "Rng",
    "Session",
    "run",
    "stress",
]

_HOMES = {
    "judge.api": ("run", "stress"),
    "judge.checking.dialogue": ("Launch", "Session"),
    "judge.checking.reader": ("Reader",),
    "judge.inputs.draws.rng": ("Rng",),
    "judge.model.errors": ("ConfigError", "JudgeError", "ProblemError", "Reject"),
}

if not TYPE_CHECKING:

    def __getattr__(name):
        """Imports on first use, since every command pays for what is imported here."""
        for home, names in _HOMES.items():
            if name in names:
                return getattr(__import__(home, fromlist=[name]), name)
        raise AttributeError(f"module 'judge' has no attribute '{name}'")
