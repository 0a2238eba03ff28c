"""`audit init`."""

import os
import shlex
from itertools import islice
from pathlib import Path

import click

from audit.cli.shared import PATH, load_suite, sessions_in
from audit.model.errors import AuditError
from audit.model.recording import Unreadable
from audit.read import files
from audit.replay.replayer import Replayer
from audit.report.escaping import one_line
from audit.suite.code import listed_tools
from audit.suite.draft import draft
from audit.suite.load import BUILT_IN, chosen

_STARTER = BUILT_IN.parents[1] / "starter"
_PYTEST_SETTINGS = ("pytest.ini", "pytest.toml", "pyproject.toml", "tox.ini", "setup.cfg")
_SESSIONS_READ = 1000


@click.command()
@click.argument("folder", type=PATH, default=".")
@click.option(
    "--from", "source", type=PATH, metavar="FILE", help="Draft the suite from a cassette, a log or a tools list."
)
def init(folder: Path, source: Path | None) -> int:
    """Start a project in FOLDER that replays at once. Overwrites nothing."""
    contents, cassettes = _drafted(source, folder) if source else (_starter(), ["cassettes"])
    setting = f"audit_cassettes = {shlex.join(cassettes)}"
    # A pytest.ini of ours would hide the project's own settings.
    configured = next((name for name in _PYTEST_SETTINGS if (folder / name).exists()), None)
    if not configured:
        contents["pytest.ini"] = files.encode(f"[pytest]\n{setting}\n")
    if taken := [name for name in contents if os.path.lexists(folder / name)]:
        raise AuditError(
            f"nothing was written, because {folder / taken[0]} exists. Name a new folder: audit init my-audit"
        )
    for name, data in contents.items():
        with files.replacing(folder / name) as file:
            file.write(data)
        click.echo(one_line(f"wrote {folder / name}"))
    if configured:
        click.echo(
            one_line(f"To run each cassette as a test, add this to pytest's settings in {configured}: {setting}")
        )
    steps = [] if folder == Path() else [f"cd {shlex.quote(str(folder))}"]
    steps += [f"audit replay {shlex.quote(cassettes[-1])}", "pytest"] if not source or cassettes[1:] else []
    click.echo(
        "\nNext:\n" + "".join(f"  {one_line(step)}\n" for step in steps) + "  audit record    # needs DASHSCOPE_API_KEY"
    )
    return 0


def _starter() -> dict[str, bytes]:
    found = {path.relative_to(_STARTER).as_posix(): path for path in files.find([_STARTER])}
    return {name: path.read_bytes() for name, path in found.items() if name != "__init__.py"}


def _drafted(source: Path, folder: Path) -> tuple[dict[str, bytes], list[str]]:
    errors: list[Unreadable] = []
    tools = listed_tools(source)
    judge = Replayer(load_suite(suite) if (suite := chosen(None)) else None)  # for what it redacts
    texts = draft(tools, () if tools else islice(sessions_in([source], judge, errors), _SESSIONS_READ))
    if not texts:
        raise AuditError("nothing was written" + ("" if errors else f", because {source} has no list of tools"))
    contents = {name: files.encode(text) for name, text in texts.items()}
    if not (folder / "cassettes").exists():
        contents["cassettes/.gitkeep"] = b""
    return contents, ["cassettes"] + ([] if tools else [Path(os.path.relpath(source, folder)).as_posix()])
