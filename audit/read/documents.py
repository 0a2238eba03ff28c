"""From paths to parsed data: finding files, and parting a log into its sessions."""

import os
import stat
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from audit.model.errors import AuditError
from audit.model.recording import Skipped, Unreadable
from audit.read import files
from audit.read.containers import log


@dataclass(frozen=True, slots=True)
class Input:
    """A file, or one line of a log, that is yet to be parsed. It can be sent to another process."""

    path: Path
    file: str  # as reports name it
    size: int = 0
    line: int | None = None
    text: bytes = b""  # the line's


@dataclass(frozen=True, slots=True)
class Document:
    """The data of one session."""

    file: str
    line: int | None
    data: Any
    text: str  # as stored, to look for keys in


Task = Input | Unreadable | Skipped


def find_tasks(paths: Iterable[Path], root: Path | None = None) -> Iterator[Task]:
    """Everything below `paths`, in order. With `root`, files are named relative to it."""
    for path in files.find(paths):
        shown = Path(os.path.relpath(path, root)) if root else path
        name = files.readable(shown.as_posix())
        try:
            yield from _tasks_in(path, name)
        except AuditError as error:
            yield Unreadable(name, str(error))


def documents_in(given: Input) -> list[Document]:
    if given.line:
        stored = given.text
        data = files.parse_json(stored, is_line=True)
    else:
        stored = files.read_bytes(given.path)
        data = files.parse(given.path, stored)
        if isinstance(data, list) and any(map(log.holds, data)):
            return [Document(given.file, number, item, str(item)) for number, item in enumerate(data, 1)]
    if isinstance(data, list):
        data = {"messages": data}
    return [Document(given.file, given.line, data, stored.decode("latin-1"))]


def _tasks_in(path: Path, name: str) -> Iterator[Task]:
    try:
        status = path.stat()
    except OSError as error:
        raise AuditError(f"cannot be read: {error.strerror}") from None
    if not stat.S_ISREG(status.st_mode):
        raise AuditError("cannot be read: it is not an ordinary file")
    if files.ends_with(path, files.LINES_ENDINGS):
        yield from _lines_in(path, name)
    elif files.ends_with(path, files.ENDINGS):
        yield Input(path, name, status.st_size)
    else:
        yield Skipped(name)


def _lines_in(path: Path, name: str) -> Iterator[Task]:
    if files.mentions(path, b'"messages"'):
        for number, text in files.read_lines(path):
            yield Input(path, name, len(text), number, text)
        return
    # Unrelated data is skipped, and a broken file is not.
    for _, text in islice(files.read_lines(path), 1):
        if b"\0" in text:
            raise AuditError("not UTF-8 text: save it as UTF-8")
        files.parse_json(text, is_line=True)
    yield Skipped(name)
