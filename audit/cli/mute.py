"""`audit mute`."""

from dataclasses import replace
from pathlib import Path

import click

from audit.cli.accept import check_reason
from audit.cli.shared import PATH, TEXT, suite_option, tell
from audit.model.errors import AuditError, nearest
from audit.model.findings import CODES, UNGRADED
from audit.read.files.locking import locked
from audit.replay.baseline import EVERYWHERE, USUAL_FILE, Accepted, Baseline
from audit.replay.replayer import load_suite
from audit.report.phrases import Phrases


@click.command()
@click.argument("what", type=TEXT)
@click.option("--reason", type=TEXT, required=True, metavar="TEXT", help="Why the flag is wrong.")
@click.option("--baseline", type=PATH, default=USUAL_FILE, show_default=True, metavar="FILE", help="Where it is kept.")
@suite_option
def mute(what: str, reason: str, baseline: Path, suite: Path | None) -> int:
    """Accept a kind of finding in every conversation, now and later.

    WHAT is TOOL.ARGUMENT for its guesses, a finding's CODE, or CODE:TOOL.
    """
    check_reason(reason, Phrases("en"))
    code, colon, subject = what.partition(":")
    if "." in what and not colon:
        code, subject = "guessed-argument", what
        name, _, argument = what.partition(".")
        if suite and (tool := load_suite(suite).declared.get(name)):
            tool.check_argument(argument)
    if code not in CODES.keys() - UNGRADED:
        raise AuditError(
            f"{what} is no TOOL.ARGUMENT, and no code that can be muted. {nearest(code, CODES.keys() - UNGRADED)}"
        )
    entry = Accepted(EVERYWHERE, code, subject, reason=reason).masked()
    with locked(baseline):
        stored = Baseline.load(baseline, missing_ok=True)
        replace(stored, accepted=stored.accepted | {entry.id: entry}).save()
    tell(f"Muted {what} in {baseline}: commit it. It changes an exit status only where --baseline names it.")
    return 0
