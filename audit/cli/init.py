"""`audit init`."""

import os
import shlex
from collections.abc import Iterable, Mapping
from itertools import islice
from pathlib import Path

import click

from audit.cli.shared import PATH, echo, sessions_in
from audit.model.errors import AuditError
from audit.model.recording import Unreadable
from audit.read.files import disk
from audit.replay.replayer import Replayer, load_suite
from audit.suite import BUILT_IN, chosen
from audit.suite.draft import draft
from audit.suite.listed import listed_tools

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
    contents, traffic = _drafted(source, folder) if source else (_starter(), None)
    settings = pytest_settings(folder, ["cassettes", traffic] if traffic else ["cassettes"])
    write_new({**contents, **settings}, folder, "Name a new folder: audit init my-audit")

    steps = [f"cd {shlex.quote(str(folder))}"] if folder != Path() else []
    if traffic or not source:  # a tools list alone gives nothing to replay
        steps += [f"audit replay {shlex.quote(traffic or 'cassettes')}", "pytest"]
    suggest([*steps, "audit record    # needs DASHSCOPE_API_KEY"])
    return 0


def suggest(steps: Iterable[str]) -> None:
    click.echo("\nNext:")
    for step in steps:
        echo(f"  {step}")


def pytest_settings(folder: Path, to_replay: list[str]) -> dict[str, str]:
    """No file, if a pytest.ini of ours would hide the project's own settings."""
    setting = f"audit_cassettes = {shlex.join(to_replay)}"
    for name in _PYTEST_SETTINGS:
        if (folder / name).exists():
            echo(f"To run each cassette as a test, add this to pytest's settings in {name}: {setting}")
            return {}
    return {"pytest.ini": f"[pytest]\n{setting}\n"}


def write_new(contents: Mapping[str, str | bytes], folder: Path, advice: str) -> None:
    for name in contents:
        if os.path.lexists(folder / name):
            raise AuditError(f"nothing was written, because {folder / name} exists. {advice}")
    for name, data in contents.items():
        with disk.replacing(folder / name) as file:
            file.write(disk.encode(data) if isinstance(data, str) else data)
        echo(f"wrote {folder / name}")


def _starter() -> dict[str, bytes]:
    found = {path.relative_to(_STARTER).as_posix(): path for path in disk.find([_STARTER])}
    return {name: path.read_bytes() for name, path in found.items() if name != "__init__.py"}


def _drafted(source: Path, folder: Path) -> tuple[Mapping[str, str | bytes], str | None]:
    """The files by name, and the path of the traffic as seen from `folder`. A tools list has no traffic."""
    errors: list[Unreadable] = []
    tools = listed_tools(source)
    suite = chosen(None)
    replayer = Replayer(load_suite(suite) if suite else None)  # for what the suite redacts
    texts = draft(tools, ()) if tools else draft({}, islice(sessions_in(source, replayer, errors), _SESSIONS_READ))
    if not texts and errors:
        raise AuditError("nothing was written")
    if not texts:
        raise AuditError(f"nothing was written, because {source} has no list of tools, and no call")
    if not (folder / "cassettes").exists():
        texts["cassettes/.gitkeep"] = ""
    return texts, None if tools else Path(os.path.relpath(source, folder)).as_posix()
