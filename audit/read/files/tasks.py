"""From paths to the work that they hold. A file's name says how it is parsed, and its content what it is."""

import os
import re
import shutil
import stat
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from audit.messages import words
from audit.model.errors import AuditError
from audit.model.recording import Skipped, Unreadable
from audit.read.files import disk
from audit.read.files.documents import documents_in, tasks_in_lines
from audit.read.files.inputs import Input, Task
from audit.read.files.limits import too_deep
from audit.read.files.records import records_in
from audit.read.logs.sessions import Gatherer

STANDARD_INPUT = Path("-")
_JSON_LINES = re.compile(r"\.(jsonl|ndjson)([.-][\w.-]+)?$")  # also once it is rotated
_TEXT_LOG = re.compile(r"\.(log|txt|out|csv|tsv)([.-][\w.-]+)?$")
_OPENS_AS_JSON = re.compile(rb'(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"')
_OPENS_AS_A_PAGE = re.compile(rb'"(data|meta|has_more|runs|cursors|RequestId|Spans|custom_id|conversation_id)"\s*:')
_OPENS_AS_YAML = re.compile(rb"^(interactions|version|metadata):", re.MULTILINE)


def find_tasks(paths: Iterable[Path], root: Path | None = None) -> Iterator[Task]:
    """Everything below `paths`, in order. With `root`, files are named relative to it."""
    paths = list(paths)
    if STANDARD_INPUT in paths:
        yield from _guarded(_piped(), "-")
    files = disk.find(path for path in paths if path != STANDARD_INPUT)
    folders = [str(path).removesuffix(path.name) for path in files]  # `parent` is slow to make and to hash
    last = dict(zip(folders, files, strict=True))
    pages: defaultdict[str, Gatherer] = defaultdict(Gatherer)  # by folder
    for folder, path in zip(folders, files, strict=True):
        shown = Path(os.path.relpath(path, root)) if root else path
        name = disk.readable(shown.as_posix())
        yield from _guarded(_tasks_in(path, name, pages[folder]), name)
        if path is last[folder]:
            yield from pages.pop(folder).sessions()


def _guarded(tasks: Iterator[Task], name: str) -> Iterator[Task]:
    try:
        yield from tasks
    except AuditError as error:
        yield Unreadable(name, str(error))
    except RecursionError:
        yield Unreadable(name, too_deep())


def _tasks_in(path: Path, name: str, pages: Gatherer) -> Iterator[Task]:
    try:
        status = path.stat()
    except OSError as error:
        raise AuditError(words("causes.cannot-read", system=str(error.strerror))) from None
    if not stat.S_ISREG(status.st_mode):
        raise AuditError(words("causes.not-a-file"))
    if disk.ends_with(path, disk.YAML_ENDINGS + disk.JSON_ENDINGS):
        given = Input(path, name, status.st_size)
        yield from documents_in(given, pages) if _may_be_a_page(path) else [given]
        return
    opening = disk.opening_bytes(path)
    is_json_lines = _JSON_LINES.search(path.name.lower())
    is_text_log = _TEXT_LOG.search(path.name.lower())
    if opening.startswith(disk.LFS_POINTER) and (is_json_lines or is_text_log):
        raise AuditError(words("causes.lfs"))
    if is_json_lines:
        yield from tasks_in_lines(path, name, pages)
    elif is_text_log or (_OPENS_AS_JSON.match(opening) and path.suffix != ".ipynb"):
        yield from tasks_in_lines(path, name, pages, only_json=False)
    else:
        yield Skipped(name, "other-kind")


def _may_be_a_page(path: Path) -> bool:
    """Whether it opens like a page of an API's answer. Pages are joined now, and other files parsed later."""
    if not disk.ends_with(path, (".json",)):
        return False
    return bool(_OPENS_AS_A_PAGE.search(disk.opening_bytes(path).replace(b"\0", b"")))  # it may be UTF-16


def _piped() -> Iterator[Task]:
    """Copies standard input to a file, since it is read more than once, and names that by its content."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input")
        with path.open("wb") as file:
            shutil.copyfileobj(sys.stdin.buffer, file)
        opening = disk.opening_bytes(path)
        is_json = bool(_OPENS_AS_JSON.match(opening))
        if _OPENS_AS_YAML.search(opening):
            yield from documents_in(Input(path.rename(path.with_suffix(".yaml")), "-"))
        elif is_json and opening.lstrip().startswith(b"[") and len(list(islice(records_in(path), 2))) == 1:
            yield from documents_in(Input(path.rename(path.with_suffix(".json")), "-"))
        else:
            yield from tasks_in_lines(path, "-", only_json=is_json)
