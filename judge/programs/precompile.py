"""Compiles headers after the judge has ended, with what time other programs leave.

    python precompile.py JOBS

JOBS is a JSON list. Each job is a command that ends with its output, the folder to run it in, and
the name that the output gets once it is whole.
"""

import contextlib
import json
import os
import subprocess
import sys
from pathlib import Path

assert sys.platform != "win32"

_PATIENCE = 200  # seconds for each


def main() -> None:
    if os.fork():  # the work is left to init, so that nobody has to reap it
        return
    os.nice(19)
    # Linux shares time out among sessions first, and this is the niceness of our own.
    with contextlib.suppress(OSError):
        Path("/proc/self/autogroup").write_text("19")
    for argv, folder, name in json.loads(sys.argv[1]):
        with contextlib.suppress(OSError, subprocess.SubprocessError):
            subprocess.run(argv, cwd=folder, check=True, timeout=_PATIENCE)
            os.replace(argv[-1], name)


if __name__ == "__main__":
    main()
