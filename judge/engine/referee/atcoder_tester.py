"""Runs AtCoder's `tester COMMAND < input > output` as an interactor on standard streams.

A tester starts the solution itself, which would leave it unmeasured and unconfined. So its COMMAND
only relays the dialogue, through two named pipes. One that does not start its COMMAND is tried as
`tester INPUT COMMAND`, which is how the first contests' are called.
"""

from judge.checking.protocols import Files
from judge.engine.built_problem import Program
from judge.programs.executable import Executable

_SCRIPT = """
input=$1 output=$2
shift 2
mkfifo queries replies || exit 2
exec 3<&0
cat <&3 >queries &
cat replies 3<&- &
last_reply=$!
exec 3<&- </dev/null >/dev/null
relay=': >started; exec 3<&0; cat <&3 >replies & exec cat queries'
"$@" sh -c "$relay" <"$input" >"$output" 2>said
status=$?
if [ ! -e started ]; then
    "$@" "$input" sh -c "$relay" </dev/null >"$output" 2>said-again
    status=$?
    [ -e started ] && mv said-again said
fi
cat said >&2
if [ ! -e started ]; then
    echo "it did not start the solution, whose command it gets as its arguments" >&2
    exit 2
fi
wait $last_reply
exit $status
"""


def wrapped(tester: Program, files: Files, memory: int) -> tuple[Executable, list[str]]:
    """What to start in its place, and with which arguments."""
    assert isinstance(tester.code, Executable)
    command = tester.code.command(memory)
    shell = Executable.of_command("/bin/sh", "-c", _SCRIPT, "tester")._replace(env=command.env)
    return shell, [str(files.input), str(files.output), *command.argv, *tester.source.args]
