"""The `judge` command itself, which loads each of its commands when it is asked for."""

import importlib
import keyword

import click

# In the order of --help. Each is the `command` of the module with its name in `commands`.
COMMANDS = (
    *("run", "try", "debug", "stress", "shrink", "confirm", "drop", "table", "profile", "bundle"),
    *(
        "grade",
        "skeleton",
        "gen",
        "check",
        "verify",
        "strengthen",
        "new",
        "list",
        "show",
        "doctor",
        "schema",
    ),
    *("listen", "import", "export"),
)


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # For a mistyped name all are loaded, since click suggests only from those that are.
        for name in [cmd_name] if cmd_name in COMMANDS else COMMANDS:
            module = f"{name}_" if keyword.iskeyword(name) else name
            self.add_command(importlib.import_module(f"judge.cli.commands.{module}").command)
        return self.commands.get(cmd_name)


@click.group(
    cls=_LazyGroup,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="judge")
def group() -> None:
    """A local judge for competitive programming.

    \b
      judge run astral                      see a bundled problem judged
      judge run a.cpp                       judge against the .in and .out files beside it
      judge stress a.cpp                    find a failing input, with a.md and a_brute.py

    \b
    Exit codes: 0 passed, 1 a solution or input failed, 2 bad arguments or configuration,
    3 the problem's own programs failed, 4 undecided, 70 a fault in the judge, 130 interrupted.
    """
