"""`audit diff`."""

from pathlib import Path

import click

from audit.cli.shared import PATH, in_colour, jobs_option, language_option, suite_option
from audit.model.findings import Language
from audit.read.files import readable
from audit.replay import batch
from audit.report import jsonreport, markdown, terminal
from audit.report.comparison import Comparison, Side
from audit.report.overview import Brief
from audit.report.phrases import Phrases


@click.command()
@click.argument("a", type=PATH)
@click.argument("b", type=PATH)
@click.option("--format", "kind", type=click.Choice(["text", "markdown", "json"]), default="text", help="The format.")
@language_option
@jobs_option
@suite_option
def diff(a: Path, b: Path, kind: str, language: Language, jobs: int, suite: Path | None) -> int:
    """Compare two sets of recordings by scenario, worst change first.

    Each is graded as it was recorded, so an old prompt does not count as stale. Exits 1 if B is worse than A.
    """
    settings, say = batch.Settings(suite, as_recorded=True), Phrases(language)
    comparison = Comparison(_side(a, settings, jobs), _side(b, settings, jobs))
    if kind == "json":
        click.echo(jsonreport.dumps(comparison.data(), indent=2))
    elif kind == "markdown":
        click.echo(markdown.render(comparison.outline(say), say("title")), nl=False)
    else:
        click.echo(terminal.render(comparison.outline(say), in_colour()), nl=False)
    return comparison.status


def _side(path: Path, settings: batch.Settings, jobs: int) -> Side:
    side = Side(readable(path.as_posix()))

    def count(digest: batch.Digest) -> None:
        if isinstance(digest.item, Brief):
            side.add(digest.item)

    side.overview = batch.run([path], settings, jobs, count).overview
    return side
