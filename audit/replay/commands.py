"""The commands that a finding offers, and their parts."""

import os
import shlex
from pathlib import Path
from typing import TYPE_CHECKING

from audit.model.recording import Label
from audit.suite import BUILT_IN, DEFAULT

if TYPE_CHECKING:
    from audit.suite.parts import Scenario, Suite


def path_word(path: str | os.PathLike[str]) -> str:
    """A path that cannot be taken for an option."""
    text = os.fspath(path)
    return f"./{text}" if text.startswith("-") else text


def suite_arguments(path: Path | None) -> list[str]:
    """What a suggested command needs in order to use the same suite."""
    return [] if path in (None, BUILT_IN, DEFAULT) else ["--suite", str(path)]


def record_command(label: Label, suite: "Suite", scenario: "Scenario", file: Path, force: bool) -> str:
    """Recording takes only what is stale, so most causes need no scenario's name, and share one command."""
    is_as_written = label.based_on == label.scenario  # neither an ad-hoc prompt nor a control
    words = ["audit", "record", "--model", label.model]
    if label.based_on is None:
        prompt = scenario.user[0].text
        # No one quoting of a line break suits every shell.
        words += ["--prompt", prompt] if prompt.isprintable() else [scenario.name]
    elif force or not is_as_written:
        words += [label.based_on]
    if force:
        words += ["--force"]
    if not label.gates and not is_as_written:
        words += ["--no-gates"]
    if label.run > scenario.runs:
        words += ["--runs", str(label.run)]
    if label.stream and not suite.model.stream:
        words += ["--stream"]
    folder = file.parent.parent if file.parent.name else Path("..")
    return shlex.join([*words, *suite_arguments(suite.path), "--out", folder.as_posix()])
