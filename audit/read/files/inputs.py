"""The units of work that reading hands on."""

from pathlib import Path
from typing import Any

from audit.model import immutable
from audit.model.recording import Skipped, Unreadable

# The keys of a document whose session was spread over the lines of a log, or the steps of traces.
LINES = "audit.lines"
STEPS = "audit.steps"
UNREAD = "audit.unread"  # stands for data that seems to hold calls in an unknown form, and says why


@immutable
class Input:
    """A file, or one line of a log, that is yet to be parsed. It can be sent to another process."""

    path: Path
    file: str  # as reports name it
    size: int = 0
    line: int | None = None
    text: bytes = b""  # the line's


@immutable
class Document:
    """The data of one session."""

    file: str
    line: int | None
    data: Any
    text: str  # as stored, to look for keys in
    id: str | None = None  # its name in the user's own system

    @property
    def size(self) -> int:
        return len(self.text)


Task = Input | Document | Unreadable | Skipped
