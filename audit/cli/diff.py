"""`audit diff`."""

from pathlib import Path
from typing import Any

import click

from audit.cli import earlier, progress
from audit.cli.shared import PATH, format_option, in_colour, jobs_option, language_option, opinions_option, suite_option
from audit.messages import Language
from audit.read.files.disk import readable
from audit.replay import batch
from audit.report import terminal
from audit.report.collect import collect
from audit.report.comparison import Comparison, Run, Side
from audit.report.formats import json as json_report
from audit.report.formats import markdown
from audit.report.phrases import Phrases


@click.command()
@click.argument("a", type=PATH)
@click.argument("b", type=PATH, default="cassettes")
@click.option("--strict", is_flag=True, help="Fail on any drop, even one that may be chance.")
@format_option("markdown", "json")
@opinions_option
@language_option
@jobs_option
@suite_option
def diff(a: Path, b: Path, strict: bool, format_name: str, language: Language, jobs: int | None, **files: Any) -> int:
    """Say whether B is worse than A, better, or too close to tell. Exits 1 if it is worse.

    Each is a folder of cassettes, a log, or a git revision of the other: HEAD, or HEAD:PATH. B is by default
    cassettes. Each is graded as it was recorded, so an old prompt does not count as stale.
    """
    settings = batch.Settings(files["suite"], as_recorded=True, opinions=files["opinions"])
    say = Phrases(language)
    comparison = Comparison(_side(a, b, settings, jobs), _side(b, a, settings, jobs), strict)
    if format_name == "json":
        click.echo(json_report.dumps(comparison.data(), indent=2))
    elif format_name == "markdown":
        click.echo(markdown.document(comparison.outline(say), say("title")), nl=False)
    else:
        click.echo(terminal.render(comparison.outline(say), in_colour()), nl=False)
    return comparison.status


def _side(named: Path, other: Path, settings: batch.Settings, jobs: int | None) -> Side:
    with earlier.on_disk(named, other) as (path, root):
        done = collect([path], settings, {"runs": Run}, root, jobs, progress.reading)
    within = path.relative_to(root) if root else path
    return Side(readable(named.as_posix()), readable(within.as_posix()), done.overview, done.parts["runs"])
