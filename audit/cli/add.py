"""`audit add`."""

import sys
from contextlib import redirect_stdout
from pathlib import Path

import click

from audit.cli import shared
from audit.cli.init import pytest_settings, suggest, write_new
from audit.model.errors import AuditError
from audit.model.recording import Unreadable
from audit.model.session import Session
from audit.read.files import disk
from audit.read.files.locking import locked
from audit.replay.batch import Settings
from audit.suite import DEFAULT
from audit.suite.addition import Addition, first_suite
from audit.suite.file import read_text
from audit.suite.load import load


@click.command()
@click.argument("file", type=shared.PATH, metavar="FILE[:LINE]")
@click.option("--name", type=shared.TEXT, metavar="SCENARIO", help="The scenario's name.")
@shared.opinions_option
@shared.suite_option
def add(file: Path, name: str | None, opinions: Path | None, suite: Path | None) -> int:
    """Turn a conversation into a scenario that fails if the model does it again.

    With no suite, it starts one. It runs no tool, and overwrites nothing.
    """
    session = _only_session(file, opinions, suite)
    path = suite or DEFAULT
    with locked(path), redirect_stdout(sys.stderr):
        if not suite and (files := first_suite(session)):
            write_new(files | pytest_settings(Path(), ["cassettes"]), Path(), "Run `audit init` in a new folder")
        addition = Addition(session, load(path), name)
        _append(addition, path)
    for line in (f"Added the scenario {addition.name} to {path}.", *addition.notes):
        shared.echo(line)
    folder = str(addition.suite.model.folder / addition.name)
    steps = [["record", addition.name], *[["judge", folder]] * addition.needs_the_judge, ["replay", folder]]
    suggest(shared.command_line(*step, suite=suite) for step in steps)
    return 0


def _only_session(file: Path, opinions: Path | None, suite: Path | None) -> Session:
    errors: list[Unreadable] = []
    sessions = shared.sessions_at(file, Settings(suite, as_recorded=True, opinions=opinions), errors)
    session = next(sessions, None)
    if session is None:
        raise AuditError("nothing was added")
    if next(sessions, None):
        raise AuditError(f"{file} holds several conversations. Name one, such as {session.name}")
    return session


def _append(addition: Addition, path: Path) -> None:
    """The suite's own bytes stay as they are, and nothing is left behind unless the result loads."""
    old = path.read_bytes()
    write_new(addition.files, path.parent, "Choose another --name")
    try:
        load(path, f"{read_text(path)}\n{addition.text}")
    except AuditError as error:
        for name in addition.files:
            (path.parent / name).unlink()
        raise AuditError(f"nothing was added, because the suite would then not load: {error}") from None
    text = addition.text if old.endswith(b"\n") else f"\n{addition.text}"
    with path.open("ab") as file:
        file.write(disk.encode(text.replace("\n", "\r\n") if b"\r\n" in old else text))
