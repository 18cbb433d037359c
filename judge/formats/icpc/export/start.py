"""The `__main__` of an exported validator, which finds it a Python.

Contest systems often give PyPy 3.9 the name `python3`. The carried modules run on that, but the
problem's own programs were written for the judge's Python, so a newer one goes first.
"""

import enum
import os
import sys

_OLDEST = (3, 11)


def _switch_to_newer_python() -> None:
    import shutil
    import subprocess

    for minor in range(_OLDEST[1], _OLDEST[1] + 10):
        python = shutil.which(f"python3.{minor}")
        # A version manager leaves commands for versions that it will not start.
        if python and not subprocess.run([python, "-V"], capture_output=True).returncode:
            os.execv(python, [python, *sys.argv])


if __name__ == "__main__":
    if sys.version_info[:2] < _OLDEST:
        _switch_to_newer_python()
        vars(enum)["StrEnum"] = enum.Enum("StrEnum", [], type=str)
    if sys.argv[1:]:
        from judge.formats.icpc.export.validator import main

        main()
    else:
        import compileall

        compileall.compile_dir(sys.argv[0], quiet=2)
