"""Tells what each value of a file is: a session, a part of one, calls that we cannot read, or something else."""

from collections.abc import Iterator
from typing import Any

from audit.messages import words
from audit.model.recording import Skipped, Unreadable
from audit.read.containers import log
from audit.read.dialects import dialect_of
from audit.read.files.inputs import UNREAD, Document, Task
from audit.read.http import layouts
from audit.read.logs import foreign, platforms
from audit.read.logs.sessions import Gatherer
from audit.read.shapes import mapping

_PAGE_KEYS = ({"data", "meta"}, {"runs", "cursors"}, {"RequestId", "Spans"})  # of Langfuse, LangSmith and ARMS
_MAX_UNRELATED = 10_000  # lines that are named one by one


def _steps_in(data: Any) -> Iterator[Any]:
    from audit.read.logs.traces import steps_in  # a plain log does not need the trace readers

    return steps_in(data)


def _is_a_record(data: Any) -> bool:
    return log.holds(data) or log.is_of_a_batch(data)


def is_one_conversation(items: list[Any]) -> bool:
    return any(map(dialect_of, items)) and not any(map(log.holds, items))


class Sorter:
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
        if isinstance(data, list) and any(map(_is_a_record, data)) and not any(_steps_in(data)):
            for item in data:
                yield from self.sort(item, line, str(item))
            return
        if isinstance(data, list) and is_one_conversation(data):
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
        if isinstance(data, dict) and "messages" in data:
            return False
        steps = list(_steps_in(data))
        is_understood = any("kind" in step or "output" in step for step in steps)
        if steps and not is_understood and foreign.calls_in(data):
            return False
        is_a_page = any(mapping(data).keys() >= keys for keys in _PAGE_KEYS)
        self._has_pages |= is_a_page and is_understood
        for step in steps:
            (self._pages if is_a_page else self._own).add_step((self._file, line), step)
        return bool(steps)


def _says_something(message: dict[str, Any]) -> bool:
    """Tells a message from other data with a `role`, such as a list of staff."""
    return not message.keys().isdisjoint(("content", "parts", "value", "kwargs", "data", "tool_calls", "call_id"))
