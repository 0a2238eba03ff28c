"""`audit scrub`."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import click

from audit.cli import progress
from audit.cli.shared import PATH, TEXT, echo, nothing_in, suite_option, tell
from audit.model.errors import AuditError
from audit.privacy import files
from audit.privacy.drafts import Draft
from audit.privacy.personal import compile_patterns
from audit.privacy.scrub import Cleaner, PersonalData, Secrets
from audit.privacy.writing import PartlyDoneError
from audit.read.files import disk
from audit.replay.replayer import load_suite

_REFUSALS = (AuditError, OSError, RecursionError, UnicodeError)


@click.command()
@click.argument("paths", nargs=-1, required=True, type=PATH, metavar="PATH...")
@click.option("--pattern", "own", multiple=True, type=TEXT, metavar="REGEX", help="Also replace what this matches.")
@click.option("--keys-only", is_flag=True, help="Take out secrets, and leave personal data as it is.")
@click.option("--output", type=PATH, metavar="FILE", help="Write one file's clean copy here, and leave the file alone.")
@suite_option
def scrub(paths: Sequence[Path], own: Sequence[str], keys_only: bool, output: Path | None, suite: Path | None) -> int:
    """Remove keys and cookies, and put pseudonyms for tokens, passwords and personal data.

    Whatever replay reads is rewritten in place, and the originals cannot be recovered from it.
    """
    patterns = compile_patterns(own)
    if suite and not keys_only:
        patterns += load_suite(suite).redact or ()
    if output and (len(paths) > 1 or paths[0].is_dir()):
        raise AuditError("--output takes the copy of one file")
    done = []  # for each file that was tried, whether it is clean now
    found = disk.find(paths)
    for group in progress.with_bar(files.groups(found), progress.bytes_in(found), progress.bytes_in):
        cleaners: list[Cleaner] = [Secrets()] if keys_only else [Secrets(), PersonalData(patterns)]
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            try:
                drafts = files.clean_drafts(group, output, cleaners, Path(scratch))
            except _REFUSALS as error:
                others = ", with the files that share its sessions" if len(group) > 1 else ""
                done += [_refuse(path, error, others) for path in group]
                continue
            done += map(_write, drafts)
        if not drafts:
            tell(f"not scrubbed, since it is no cassette or log: {', '.join(map(str, group))}")
    if not done:
        raise nothing_in(paths)
    return 0 if all(done) else 2


def _write(draft: Draft) -> bool:
    try:
        state = "scrubbed" if draft.write() else "already clean"
    except PartlyDoneError as error:
        tell(f"error: {draft.path}: {error}. Run scrub again.")
        return False
    except _REFUSALS as error:
        return _refuse(draft.path, error)
    echo(f"{state}: {draft.target}")
    return True


def _refuse(path: Path, error: Exception, others: str = "") -> bool:
    tell(f"error: {path} was left as it is{others}: {getattr(error, 'strerror', None) or error}")
    return False
