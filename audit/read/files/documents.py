"""Tells what each value of a file is: a session, a part of one, calls that we cannot read, or something else."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from audit.messages import words
from audit.model.errors import AuditError
from audit.model.recording import Skipped, Unreadable
from audit.read.containers import log
from audit.read.dialects import dialect_of
from audit.read.files import disk
from audit.read.files.inputs import UNREAD, Document, Input, Task
from audit.read.files.records import records_in
from audit.read.http import layouts
from audit.read.logs import foreign, platforms
from audit.read.logs.sessions import Gatherer
from audit.read.shapes import mapping

# A line with no such key is a session by itself, and need not be parsed until it is graded.
_JOINING_KEY = re.compile(rb'"(?:conversation[_I]|[sS]ession|thread|trace|request|req"|run_type|attr|custom_id|input")')
_TRAFFIC = re.compile(
    rb"""messages|conversation|"role"|gen_ai|llm|openinference|generation|run_type|"response"|interactions"""
    rb"""|"entries"|tool|function|"arguments"|"from"|"human"|"input"|"output""",
    re.IGNORECASE,
)
_PAGE_KEYS = ({"data", "meta"}, {"runs", "cursors"}, {"RequestId", "Spans"})  # of Langfuse, LangSmith and ARMS
_MAX_UNRELATED = 10_000  # lines that are named one by one


def documents_in(given: Input, pages: Gatherer | None = None) -> list[Task]:
    """With `pages`, what other files may carry on is left there, and is not returned."""
    stored = given.text or disk.read_bytes(given.path)
    if stored.startswith(disk.LFS_POINTER):
        raise AuditError(words("causes.lfs"))
    try:
        data = disk.parse_json(stored, is_line=True) if given.line else disk.parse(given.path, stored)
    except disk.SeveralValuesError:
        return list(tasks_in_lines(given.path, given.file, pages))
    text = stored.decode("latin-1")
    if layouts.is_cassette(data):
        return [Document(given.file, given.line, data, text)]
    if given.line and log.holds(data):  # `tasks_in_lines` has seen that no other line belongs with it
        return [Document(given.file, given.line, data, text, log.id_of(data))]
    sorter = _Sorter(given.file, pages, is_whole_file=not given.line)
    if isinstance(data, list) and not given.line and not _is_one_conversation(data):
        found = [task for number, item in enumerate(data, 1) for task in sorter.sort(item, number, str(item))]
    else:
        found = list(sorter.sort(data, given.line, text))
    return [*found, *sorter.rest(must_be_a_session=bool(given.line))]


def tasks_in_lines(path: Path, name: str, pages: Gatherer | None = None, *, only_json: bool = True) -> Iterator[Task]:
    """Without `only_json` it is an application's own log, where lines may have a prefix, or be about anything."""
    if not any(_TRAFFIC.search(text) for _, text in records_in(path)):
        if only_json and (opening := next(records_in(path), None)):
            disk.parse_json(opening[1], is_line=True)  # unrelated data is skipped, and a broken file is not
        yield Skipped(name)
        return
    sorter = _Sorter(name, pages, only_sessions=only_json)
    for number, text in records_in(path):
        if only_json and b'"messages"' in text and not _JOINING_KEY.search(text):
            sorter.has_traffic = True
            yield Input(path, name, len(text), number, text)
            continue
        try:
            data = disk.parse_json(text, is_line=True) if only_json else _json_in(text)
            yield from sorter.sort(data, number, text.decode("latin-1"))
        except AuditError as error:
            sorter.has_traffic = True
            yield Unreadable(name, str(error), number)
    yield from sorter.rest()


def _json_in(line: bytes) -> Any:
    """The value that ends a line of a text log, or None."""
    if opening := re.search(rb'\{\s*"|\[\s*\{', line):
        try:
            return json.loads(line[opening.start() :])
        except UnicodeDecodeError:
            return disk.parse_json(line[opening.start() :])  # which names the cause
        except (ValueError, RecursionError):
            pass
    if foreign.CALL_IN_TEXT.search(line):
        raise AuditError(words("causes.calls-in-text"))
    return None


class _Sorter:
    """Sorts the values of one file, and keeps those that are only part of a session until the file ends.

    Pages of an API's answer, and Batch lines, go to `pages`, which the files of a folder may share.
    """

    def __init__(
        self, file: str, pages: Gatherer | None, *, is_whole_file: bool = False, only_sessions: bool = True
    ) -> None:
        self.has_traffic = False
        self._file = file
        self._is_whole_file = is_whole_file
        self._only_sessions = only_sessions
        self._own = Gatherer()
        self._pages = pages or self._own
        self._has_sessions = self._has_pages = False
        self._unknown: Document | None = None  # the first value that seems to hold calls
        self._unrelated: list[int] = []

    def sort(self, data: Any, line: int | None, text: str) -> Iterator[Document]:
        if self._took_lines(data, line or 0):
            return
        has_records = isinstance(data, list) and any(log.holds(item) or log.is_of_a_batch(item) for item in data)
        if has_records and not any(_steps_in(data)):
            for item in data:
                yield from self.sort(item, line, str(item))
            return
        if isinstance(data, list) and _is_one_conversation(data):
            data = {"messages": data}
        if layouts.is_har(data):
            data = layouts.har_as_cassette(data)
            text = str(data)
        if layouts.is_cassette(data):
            self.has_traffic = True
            yield Document(self._file, line, data, text)
        elif self._took_steps(data, line or 0):
            return
        elif log.holds(data):
            self.has_traffic = self._has_sessions = True
            if line and (log.session_of(data) or log.is_one_request(data)):
                self._own.add_line((self._file, line), data)
            else:
                yield Document(self._file, line, data, text, log.id_of(data))
        elif line and not self._is_whole_file and dialect_of(data) and _says_something(data):
            self._own.add_line((self._file, line), data, "messages")
        elif self._unknown is None and (reason := foreign.calls_in(data)):
            self._unknown = Document(self._file, line, {UNREAD: reason}, "")
        elif line and self._only_sessions and self._unknown is None and len(self._unrelated) < _MAX_UNRELATED:
            self._unrelated.append(line)

    def rest(self, must_be_a_session: bool = False) -> Iterator[Task]:
        """The gathered sessions, and what is to be said of the values that were none."""
        is_a_log = must_be_a_session or self.has_traffic
        if self._is_whole_file and not self._has_sessions:
            self._own.unlined.add(self._file)
            self._pages.unlined.add(self._file)
        for document in self._own.sessions():
            self.has_traffic = True
            yield document
        if self._unknown:
            yield self._unknown
        elif is_a_log and self._unrelated:
            yield from (Unreadable(self._file, words("causes.no-session"), line) for line in self._unrelated)
        elif not self.has_traffic and not self._has_pages:
            yield Skipped(self._file)

    def _took_lines(self, data: Any, line: int) -> bool:
        """Whether it is a Batch line, or messages of Coze or Dify."""
        if log.is_of_a_batch(data):
            self._has_sessions = bool(line)
            self._pages.add_line((self._file, line), data)
        elif rows := platforms.rows_in(data):
            for row in rows:
                self._pages.add_line((self._file, line), row, "messages")
        else:
            return False
        self.has_traffic = True
        return True

    def _took_steps(self, data: Any, line: int) -> bool:
        steps = [] if "messages" in mapping(data) else _steps_in(data)
        is_understood = any("kind" in step or "output" in step for step in steps)
        if steps and not is_understood and foreign.calls_in(data):
            return False
        is_a_page = any(mapping(data).keys() >= keys for keys in _PAGE_KEYS)
        self._has_pages |= is_a_page and is_understood
        for step in steps:
            (self._pages if is_a_page else self._own).add_step((self._file, line), step)
        return bool(steps)


def _steps_in(data: Any) -> list[Any]:
    from audit.read.logs.traces import steps_in  # a plain log does not need the trace readers

    return list(steps_in(data))


def _is_one_conversation(items: list[Any]) -> bool:
    return any(map(dialect_of, items)) and not any(map(log.holds, items))


def _says_something(message: dict[str, Any]) -> bool:
    """Tells a message from other data with a `role`, such as a list of staff."""
    return not message.keys().isdisjoint(("content", "parts", "value", "kwargs", "data", "tool_calls", "call_id"))
