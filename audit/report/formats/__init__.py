"""The report's formats: one file for each, and one row in `FORMATS`.

A format's file has `render(report)`, which yields the text. If it shows more of a session than the overview keeps, it
also has `part(session, say)`: that is called as each session is graded, and its results come back as `report.parts`.
"""

from collections.abc import Callable, Iterable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from audit.model.errors import AuditError
from audit.model.session import Session
from audit.report.overview import Overview
from audit.report.phrases import Phrases
from audit.report.sightings import Sighting

# Each format's name, which is also its module's, with the name of its file in an --output folder.
FORMATS = {
    "text": "report.txt",
    "json": "report.json",
    "markdown": "report.md",
    "html": "report.html",
    "junit": "junit.xml",
}
_OTHER_TEXT_ENDINGS = ("", ".log", ".out", ".text")


class Report(NamedTuple):
    overview: Overview
    parts: Iterable[Any]  # in the sessions' order; it can be gone through once
    say: Phrases
    colour: bool = False
    findings: Iterable[Sighting] | None = None  # every one, if `--all` asks for them


def named_by(file: str) -> str:
    """The format that a file's ending asks for."""
    ending = Path(file.lower().removesuffix(".gz")).suffix
    by_ending = {Path(usual).suffix: name for name, usual in FORMATS.items()}
    if ending in _OTHER_TEXT_ENDINGS:
        return "text"
    if ending not in by_ending:
        raise AuditError(f"no report format ends in {ending}. Use one of {', '.join(by_ending)}, or give --format.")
    return by_ending[ending]


def parts(names: Iterable[str], say: Phrases) -> dict[str, Callable[[Session], Any]]:
    """What these formats want of each session."""
    return {name: partial(module(name).part, say=say) for name in names if hasattr(module(name), "part")}


def module(name: str) -> Any:
    """Imported late, so that a run pays only for the libraries of the formats that it writes."""
    return import_module(f"{__name__}.{name}")
