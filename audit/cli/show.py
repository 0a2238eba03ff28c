"""`audit show`."""

from pathlib import Path

import click

from audit.cli import shared
from audit.messages import Language
from audit.replay.batch import Settings
from audit.report import transcript
from audit.report.overview import Overview, Summary
from audit.report.phrases import Phrases


@click.command()
@click.argument("cassette", type=shared.PATH)
@shared.opinions_option
@shared.language_option
@shared.suite_option
def show(cassette: Path, opinions: Path | None, language: Language, suite: Path | None) -> int:
    """Print a session: its words, gates, ledger and evidence.

    For one line of a log, write CASSETTE as log.jsonl:12.
    """
    say = Phrases(language)
    overview = Overview()
    for session in shared.sessions_at(cassette, Settings(suite, opinions=opinions), overview.errors, language):
        if overview.sessions:
            click.echo()
        click.echo(transcript.render(session, say, shared.in_colour()), nl=False)
        overview.add(Summary(session))
    return overview.status
