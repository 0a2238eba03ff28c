"""`audit call`."""

import sys
from contextlib import redirect_stdout
from pathlib import Path

import click

from audit.cli.shared import TEXT, ask_at_terminal, format_option, no_gates_option, suite_option
from audit.model.books import Proposal
from audit.model.session import GradedCall
from audit.replay.replayer import load_suite
from audit.report.escaping import visible
from audit.report.formats.json import call_data, dumps
from audit.tools.arguments import parse
from audit.tools.dispatch import Dispatcher
from audit.tools.executor import Executor


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("tool", type=TEXT)
@click.argument("arguments", type=TEXT)
@no_gates_option
@format_option("json")
@suite_option
def call(tool: str, arguments: str, no_gates: bool, format_name: str, suite: Path | None) -> int:
    """Send one raw argument string through dispatch, with no model.

    \b
    audit call convert_unit '{"value": 5, "from_unit": "jin", "to_unit": "m"}'
    """
    loaded = load_suite(suite)
    executor = Executor(loaded.ad_hoc("call", "").canned)
    dispatcher = Dispatcher(loaded.toolbox.tools, None, ask_at_terminal(), gated=not no_gates, executor=executor)
    with redirect_stdout(sys.stderr):
        result = dispatcher.submit(Proposal(0, 0, "", tool, arguments), None)
    if format_name == "json":
        ending = result.outcome, result.stopped_by, result.executed, result.content
        click.echo(dumps(call_data(GradedCall(0, 0, tool, parse(arguments).value, *ending)), indent=2))
    else:
        course = f"stopped by the {result.stopped_by} gate; not run" if result.stopped_by else "executed"
        click.echo(f"{result.outcome} ({course})\n{visible(result.content)}")
        if traceback := (dispatcher.books.executed or dispatcher.books.decided)[0].traceback:
            click.echo(f"In the books, and not sent to a model: {visible(traceback.splitlines()[-1])}")
    return 0 if result.outcome == "ok" else 1
