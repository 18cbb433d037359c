"""`judge listen`."""

from typing import Any

import click

from judge.cli import options


@click.command("listen")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=10043,
    show_default=True,
    help="One that the extension sends to.",
)
@click.option("--once", is_flag=True, help="Stop after one problem or contest.")
@options.shared("config", "language", "json")
def command(**given: Any) -> None:
    """Add problems sent by the Competitive Companion extension.

    Each gets a solution to start from, such as a.cpp. A second contest gets a folder of its own.
    """
    from judge.cli.invocation import invocation
    from judge.model.outcome import Conclusion
    from judge.report import received
    from judge.workflows.listen.server import listen

    with invocation(given) as current:
        rows, places = [], set()
        try:
            for one in listen(current.context, current.options, given["port"], given["once"]):
                rows.append(received.row(one))
                if one.added and one.workspace not in places:
                    places.add(one.workspace)
                    current.show([received.heading(one)])
                current.show(received.lines(one))
        except KeyboardInterrupt:
            current.conclude(Conclusion.sure(True), interrupted=True)
        current.emit_fields(None, problems=rows)
