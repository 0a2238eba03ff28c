"""`audit demo`."""

from pathlib import Path
from typing import Any

import click

from audit.cli.replay import replay, with_replay_options
from audit.model.errors import AuditError
from audit.suite import BUILT_IN, DEFAULT


@with_replay_options
@click.command()
def demo(suite: Path | None, **options: Any) -> int:
    """Replay the cassettes that ship with audit."""
    if options["baseline"]:
        raise AuditError("a baseline is for your own cassettes: use it with `audit replay`")
    if suite == DEFAULT:
        suite = None  # the suite that happens to be in this folder is not the demo's
    # The build copies the cassettes from the top of the checkout to the built-in suite's folder.
    root = BUILT_IN.parent if (BUILT_IN.parent / "cassettes").is_dir() else BUILT_IN.parents[3]
    paths = [root / "cassettes" / "scripted"]
    return int(click.get_current_context().invoke(replay, paths=paths, root=root, suite=suite, **options))
