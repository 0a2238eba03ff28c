"""`audit show`."""

from pathlib import Path

import click

from audit.cli.shared import PATH, in_colour, language_option, load_suite, nothing_in, sessions_in, suite_option
from audit.language.wording import Language
from audit.model.errors import AuditError
from audit.model.recording import Unreadable
from audit.replay.replayer import Replayer
from audit.report import transcript
from audit.report.overview import Overview, Summary
from audit.report.phrases import Phrases


@click.command()
@click.argument("cassette", type=PATH)
@language_option
@suite_option
def show(cassette: Path, language: Language, suite: Path | None) -> int:
    """Print a session: its words, gates, ledger and evidence.

    For one line of a log, write CASSETTE as log.jsonl:12.
    """
    file, _, number = str(cassette).rpartition(":")
    path, line = (Path(file), int(number)) if number.isdecimal() and not cassette.exists() else (cassette, None)
    errors: list[Unreadable] = []
    overview = Overview(errors=errors)
    for session in sessions_in([path], Replayer(load_suite(suite) if suite else None), errors, line):
        click.echo(
            "\n" * bool(overview.sessions) + transcript.render(session, Phrases(language), in_colour()), nl=False
        )
        overview.add(Summary.of(session))
    if not overview.sessions and not errors:
        raise AuditError(f"{path} has no session on line {line}") if line else nothing_in([path])
    return overview.status
