"""`audit replay` and `audit demo`."""

import shlex
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from audit.cli.shared import PATH, TEXT, in_colour, jobs_option, language_option, suite_option, tell
from audit.language.wording import Language
from audit.model.errors import AuditError
from audit.read import files
from audit.replay import batch
from audit.replay.baseline import Baseline
from audit.report import formats
from audit.report.collect import collect
from audit.report.formats import FORMATS, Report
from audit.report.formats import json as json_report
from audit.report.phrases import Phrases
from audit.suite.load import BUILT_IN, DEFAULT

_OPTIONS = (
    click.option(
        "--format",
        "kinds",
        type=click.Choice(list(FORMATS)),
        multiple=True,
        help="The report's format. Repeat it to write several into the --output folder.",
    ),
    click.option(
        "--output", type=click.Path(), metavar="FILE", help="Write the report to this file, or into this folder/."
    ),
    click.option("--fail-on", type=click.Choice(["guess"]), help="Make a guess fail its session."),
    click.option(
        "--baseline", type=PATH, metavar="FILE", help="Fail only on findings that this file has not accepted."
    ),
    click.option("--update-baseline", is_flag=True, help="Accept all of today's findings."),
    click.option("--accept", metavar="ID", help="Accept one finding, with --reason."),
    click.option("--reason", type=TEXT, metavar="TEXT", help="Why the finding is accepted."),
    language_option,
    jobs_option,
    suite_option,
)


def _options(command: Callable[..., int]) -> Callable[..., int]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


@click.command()
@click.argument("paths", nargs=-1, required=True, type=PATH, metavar="PATH...")
@_options
def replay(paths: Sequence[Path], **options: Any) -> int:
    """Grade cassettes and logs, with no key and no network.

    Each PATH is a file, or a folder that is searched.
    """
    return _replay(paths, None, **options)


@click.command()
@_options
def demo(suite: Path | None, **options: Any) -> int:
    """Replay the cassettes that ship with audit."""
    checkout = BUILT_IN.parents[3]  # the build copies them from there to the built-in suite's folder
    root = BUILT_IN.parent if (BUILT_IN.parent / "cassettes").is_dir() else checkout
    if options["baseline"]:
        raise AuditError("a baseline is for your own cassettes: use it with `audit replay`")
    return _replay([root / "cassettes" / "scripted"], root, suite=None if suite == DEFAULT else suite, **options)


def _replay(
    paths: Sequence[Path],
    root: Path | None,
    kinds: Sequence[str],
    output: str | None,
    fail_on: str | None,
    baseline: Path | None,
    update_baseline: bool,
    accept: str | None,
    reason: str | None,
    language: Language,
    jobs: int,
    suite: Path | None,
) -> int:
    targets = _targets(kinds, output)
    for target in targets.values():
        if target and _is_an_input(target, paths):
            raise AuditError(f"{target} is among the files to replay, so the report would destroy it")
    settings = batch.Settings(suite, fail_on == "guess")
    if (update_baseline or accept) and not baseline:
        raise AuditError("name the baseline's file with --baseline")
    if bool(accept) != bool(reason and reason.strip()):
        raise AuditError("--accept and --reason go together")
    if baseline:
        settings = replace(settings, baseline=Baseline.load(baseline, missing_ok=update_baseline or bool(accept)))
    if update_baseline or accept:
        settings = replace(settings, baseline=_revised(paths, settings, jobs, update_baseline, accept, reason or ""))

    with _Progress() as progress:
        done = collect(
            paths, settings, format_names=list(targets), language=language, root=root, jobs=jobs, each=progress
        )
    overview, say = done.overview, Phrases(language)
    if baseline:
        named = ["--suite", str(suite)] if suite and suite != DEFAULT else []
        overview.accept_command = shlex.join(["audit", "replay", *map(str, paths), *named, "--baseline", str(baseline)])
    for kind, target in targets.items():
        pieces = formats.render(kind, Report(overview, done.parts[kind], say, colour=target is None and in_colour()))
        if target is None:
            sys.stdout.writelines(pieces)
            continue
        with files.replacing(target) as file:
            file.writelines(map(files.encode, pieces))
        tell(f"wrote {target}")
    if output:
        tell(f"{say(f'status-{overview.status}')}  {say.headline(overview)}")
    if output or list(targets) != ["text"] or not sys.stdout.isatty():  # else they are already on the screen
        for error in overview.errors[:20]:
            tell(f"error: {error.name}: {error.message}")
    if not overview.sessions and not overview.errors:
        tell("error: nothing to check")
    return overview.status


def _targets(kinds: Sequence[str], output: str | None) -> dict[str, Path | None]:
    """Where each format goes. None is standard output."""
    several = len(set(kinds)) > 1
    if output is None:
        if several:
            raise AuditError("several formats need a folder to go into, such as --output reports/")
        return {kinds[0] if kinds else "text": None}
    path = Path(output)
    if several or output.endswith(("/", "\\")) or path.is_dir():
        return {kind: path / FORMATS[kind] for kind in kinds or ["text"]}
    return {kinds[0] if kinds else formats.named_by(output): path}


def _is_an_input(target: Path, paths: Sequence[Path]) -> bool:
    """An earlier report may lie among the cassettes, and is none."""
    if not (target.is_file() and files.ends_with(target, files.ENDINGS)):
        return False
    with files.opened(target) as file:
        is_a_report = file.read(64).startswith(json_report.OPENING.encode())
    return not is_a_report and target.resolve() in map(Path.resolve, files.find(paths))


def _revised(
    paths: Sequence[Path], settings: batch.Settings, jobs: int, update: bool, accept: str | None, reason: str
) -> Baseline:
    baseline, today = settings.baseline, collect(paths, settings, jobs=jobs)
    assert baseline is not None
    if not today.covered:
        raise AuditError(f"no session could be graded, so {baseline.path} was left as it is")
    if update:
        baseline = baseline.updated(today.covered, today.overview.gone)
    if accept:
        baseline = baseline.accepting(today.covered, accept, reason)
    baseline.save()
    tell(f"wrote {baseline.path}: {len(baseline.sessions)} sessions, {len(baseline.accepted)} accepted")
    return baseline


class _Progress:
    """A count on the terminal, once a run has taken a second."""

    def __init__(self) -> None:
        self._done, self._shown = 0, False
        self._due = time.monotonic() + 1 if sys.stderr.isatty() else None

    def __enter__(self) -> "_Progress":
        return self

    def __call__(self, _: object) -> None:
        self._done += 1
        if self._due is not None and time.monotonic() >= self._due:
            self._due, self._shown = time.monotonic() + 0.2, True
            click.echo(f"\rreplayed {self._done:,}", err=True, nl=False)

    def __exit__(self, *_: object) -> None:
        if self._shown:
            click.echo("\r\x1b[K", err=True, nl=False)
