"""`audit replay`."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

import click

from audit.cli import progress
from audit.cli.accept import Revision
from audit.cli.shared import PATH, TEXT, in_colour, jobs_option, language_option, opinions_option, suite_option, tell
from audit.messages import Language
from audit.model.errors import AuditError
from audit.read.files import disk
from audit.read.files.tasks import STANDARD_INPUT
from audit.replay import batch
from audit.replay.baseline import Baseline
from audit.replay.verdict import FAIL_ON
from audit.report import formats
from audit.report.collect import collect
from audit.report.commands import command_start, shell_line
from audit.report.formats import FORMATS, Report
from audit.report.phrases import Phrases
from audit.report.sightings import sightings_in

_ERRORS_TOLD = 20


@click.command()
@click.argument("paths", nargs=-1, required=True, type=PATH, metavar="PATH...")
@click.option(
    "--format",
    "format_names",
    type=click.Choice(list(FORMATS)),
    multiple=True,
    help="The report's format. Repeat it to write several into the --output folder.",
)
@click.option(
    "--output", type=click.Path(), metavar="FILE", help="Write the report to this file, or into this folder/."
)
@click.option(
    "--fail-on",
    type=click.Choice(FAIL_ON),
    multiple=True,
    help="Make a guess, a false claim or a broken policy fail its session. Repeat it for several.",
)
@click.option("--strict", is_flag=True, help="Fail on what could not be checked: a file, a run, a call, a value.")
@click.option("--baseline", type=PATH, metavar="FILE", help="Fail only on findings that this file has not accepted.")
@click.option("--update-baseline", "update", is_flag=True, help="Accept all of today's findings.")
@click.option(
    "--accept",
    metavar="ID",
    multiple=True,
    help="Accept a finding or a problem, with --reason. Repeat it, or join ids with commas.",
)
@click.option(
    "--reason", "reasons", type=TEXT, metavar="TEXT", multiple=True, help="Why: one for all, or one each --accept."
)
@click.option("--any-value", is_flag=True, help="Accept those findings whatever their value, now or later.")
@click.option("--all", "show_all", is_flag=True, help="List every problem and finding in text and Markdown.")
@opinions_option
@language_option
@jobs_option
@suite_option
def replay(
    paths: Sequence[Path],
    format_names: Sequence[str],
    output: str | None,
    fail_on: Sequence[str],
    strict: bool,
    baseline: Path | None,
    show_all: bool,
    opinions: Path | None,
    language: Language,
    jobs: int | None,
    suite: Path | None,
    root: Path | None = None,  # the demo's, from which it names its files
    **revising: Any,
) -> int:
    """Grade cassettes and logs, with no key and no network.

    Each PATH is a file, or a folder that is searched. A PATH of - is standard input.
    """
    say = Phrases(language)
    targets = _targets(format_names, output)
    for target in targets.values():
        if target and _is_an_input(target, paths):
            raise AuditError(f"{target} is among the files to replay, so the report would destroy it")
    revision = Revision(**revising)
    stored = Baseline.load(baseline, missing_ok=any(revision)) if baseline else None
    settings = batch.Settings(suite, frozenset(fail_on), stored, strict=strict, opinions=opinions)
    if any(revision):
        settings = replace(settings, baseline=revision.saved(paths, settings, jobs, say))
    elif not baseline and root is None:  # the demo takes no baseline
        settings = replace(settings, baseline=Baseline.unnamed())

    parts = formats.parts(targets, say) | ({"findings": sightings_in} if show_all else {})
    done = collect(paths, settings, parts, root, jobs, progress.reading)
    overview = done.overview
    if settings.baseline:  # it may lie among the cassettes, and would then leave a strict run incomplete
        own = settings.baseline.path.resolve()
        overview.skipped_files = [each for each in overview.skipped_files if Path(each.file).resolve() != own]
    if root is None:
        overview.accept_command = None if STANDARD_INPUT in paths else command_start(paths, settings, language)
        overview.mute_command = shell_line(["audit", "mute", *(["--baseline", str(baseline)] if baseline else [])])
    for name, target in targets.items():
        findings = chain.from_iterable(done.parts["findings"]) if show_all else None
        report = Report(overview, done.parts[name], say, colour=target is None and in_colour(), findings=findings)
        _write(formats.module(name).render(report), target, say)
    if output:
        status = say(f"result-{overview.result}")
        tell(f"{status}  {say.headline(overview)}")
    is_on_screen = not output and list(targets) == ["text"] and sys.stdout.isatty()
    if not is_on_screen:
        for error in overview.errors[:_ERRORS_TOLD]:
            tell(say.error(error))
    if not overview.sessions and not overview.errors:
        tell(say("told-nothing"))
    return overview.status


def with_replay_options(command: click.Command) -> click.Command:
    """For a command that ends in a replay."""
    command.params += [each for each in replay.params if isinstance(each, click.Option)]
    return command


def _write(pieces: Iterable[str], target: Path | None, say: Phrases) -> None:
    if target is None:
        sys.stdout.writelines(pieces)
        return
    with disk.replacing(target) as file:
        file.writelines(map(disk.encode, pieces))
    tell(say("told-wrote", file=target))


def _targets(format_names: Sequence[str], output: str | None) -> dict[str, Path | None]:
    """Where each format goes. None is standard output."""
    names = format_names or ["text"]
    several = len(set(names)) > 1
    if output is None:
        if several:
            raise AuditError("several formats need a folder to go into, such as --output reports/")
        return {names[0]: None}
    path = Path(output)
    if several or output.endswith(("/", "\\")) or path.is_dir():
        return {name: path / FORMATS[name] for name in names}
    return {format_names[0] if format_names else formats.named_by(output): path}


def _is_an_input(target: Path, paths: Sequence[Path]) -> bool:
    """An earlier report may lie among the cassettes, and is none."""
    if not (target.is_file() and disk.ends_with(target, disk.ENDINGS)):
        return False
    with disk.opened(target) as file:
        is_a_report = file.read(64).startswith(formats.module("json").OPENING.encode())
    return not is_a_report and target.resolve() in map(Path.resolve, disk.find(paths))
