"""`audit exec`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from audit.cli.replay import replay, with_replay_options
from audit.cli.shared import PATH, TEXT, command_line, tell
from audit.model.errors import AuditError
from audit.privacy.keys import without_keys
from audit.record import store, variables
from audit.record.command import Command
from audit.record.player import Player
from audit.replay.replayer import load_suite
from audit.report.escaping import visible
from audit.suite.parts import ModelSettings, Suite


@with_replay_options
@click.command(options_metavar="")
@click.argument("cassette", type=PATH)
@click.argument("words", nargs=-1, required=True, type=click.UNPROCESSED, metavar="[OPTIONS] -- COMMAND...")
@click.option("--record", "records", is_flag=True, help="Call the real model, and write the cassette.")
@click.option("--base-url", metavar="URL", help="The API to record from. By default the one that your variables name.")
@click.option("--port", type=click.IntRange(1, 65535), metavar="N", help="A fixed port, for a URL in a config file.")
@click.option("--scenario", type=TEXT, metavar="NAME", help="Record under this scenario, whose expectations apply.")
def exec(
    cassette: Path, words: Sequence[str], records: bool, base_url: str | None, port: int | None, **options: Any
) -> int:
    """Run an agent in any language against a cassette, or record it.

    COMMAND finds its model on loopback, through OPENAI_BASE_URL and the like. The cassette is then graded.
    """
    scenario = options.pop("scenario") or None
    suite = load_suite(options["suite"]) if options["suite"] else None
    is_read_by_a_program = not options["output"] and set(options["format_names"]) - {"text"}
    announce = (lambda url: tell(f"The model is at {url}")) if port else None
    command = Command(words, prints_aside=bool(is_read_by_a_program), port=port or 0, announce=announce)
    if records:
        _record(cassette, command, base_url, suite, scenario)
    elif departure := _play(cassette, command, suite, scenario):
        click.echo(visible(without_keys(departure)), err=True)
        return 1
    return int(click.get_current_context().invoke(replay, paths=[cassette], **options))


def _record(cassette: Path, command: Command, given: str | None, suite: Suite | None, scenario: str | None) -> None:
    label = store.label_for(cassette, suite, scenario)
    base_url = variables.upstream(given, suite.model if suite else ModelSettings())
    try:
        interactions = command.record(base_url)
    except AuditError as error:
        raise AuditError(f"{error}. {cassette} was not written.") from None
    if not interactions:
        raise AuditError(
            f"the command sent no request here, so {cassette} was not written. It must take its base URL from "
            "OPENAI_BASE_URL or the like; if the URL is in a config file, use --port."
        )
    store.keep(cassette, interactions, label, suite.redact if suite else None)
    tell(f"wrote {cassette}")


def _play(cassette: Path, command: Command, suite: Suite | None, scenario: str | None) -> str | None:
    """How the command departed from the cassette, if it did."""
    player = Player(cassette, suite, suite.redact if suite else None)
    recorded_under = player.label.based_on
    if scenario and scenario != recorded_under:
        raise AuditError(f"{cassette} was not recorded under the scenario {scenario}: add --record")
    command.play(player)
    again = ["exec", str(cassette), "--record"]
    again += ["--scenario", recorded_under] if recorded_under else []
    again += ["--port", str(command.port)] if command.port else []
    return player.departure(f"{command_line(*again, suite=suite.path if suite else None)} -- COMMAND...")
