"""The command line. Only click is imported until a command runs, since start-up time counts."""

import gc
import os
import signal
import sys

PASSED, FAILED, BAD_USE, BROKEN, UNDECIDED, INTERNAL, INTERRUPTED = 0, 1, 2, 3, 4, 70, 130


def main() -> None:
    # Until a command has something to clean up, an interruption can end the process at once.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: os._exit(INTERRUPTED))
    gc.set_threshold(50_000)  # start-up makes many objects and no garbage
    try:
        from judge.cli.group import group

        if sys.platform == "win32":
            from judge.model import shell
            from judge.process.windows import console

            console.prepare()
            sys.argv[1:] = shell.as_meant(sys.argv[1:])
        gc.freeze()  # what is loaded so far lasts to the end, so no collection need visit it
        group(prog_name="judge", windows_expand_args=False)  # which would also expand `$`
    except Exception:
        print(internal_fault(), file=sys.stderr)
        sys.exit(INTERNAL)
    finally:
        gc.freeze()  # after --help, spares the collection at exit all the commands' options


def internal_fault() -> str:
    """The message for the exception that is being handled."""
    import traceback

    return (
        f"a fault in the judge itself, so there is no verdict:\n{traceback.format_exc().rstrip()}"
    )
