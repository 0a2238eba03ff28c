"""Sorts the messages of a conversation into sources of evidence, and finds the date that it states."""

import json
from collections import deque
from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from typing import Any

from audit.model.conversation import Call, Message
from audit.provenance.consent import accepted, leaves_open, proposes
from audit.provenance.lazy import regex
from audit.provenance.passage import Passage
from audit.provenance.reading.dates import calendar_dates
from audit.provenance.reading.text import fold, has_chinese, split_name, unescape
from audit.provenance.redaction import redact_instructions, redact_result
from audit.provenance.schema import as_text, leaves_of, trait_names
from audit.provenance.sources import Shelf, Source, Sources
from audit.provenance.tables import lexicon

_LONGEST_CACHED = 100_000  # characters
_LONGEST_CACHED_TURN = 2000
_DATE_LABEL = regex(r"(?:^|[\n。]|\. )(?:date|time|日期|时间):")
_DATE_REACH = 64  # characters after "today is" that hold the date


class Conversation:
    def __init__(self, recorded_on: date | None) -> None:
        self.messages: list[Message] = []
        self._user, self._confirmed, self._tool, self._system = Shelf(), Shelf(), Shelf(), Shelf()
        self.everything = Sources(self._user, self._confirmed, self._tool, self._system)
        self.from_user = Sources(self._user, self._confirmed)
        self.user_wording = Sources(self._user)
        self.has_unseen = False
        self.languages: set[str] = set()  # of the user's turns: "zh", "en"
        self._sorted = 0
        self._offer: int | None = None  # the assistant's last words, while the user has not replied
        self._open_offer: int | None = None  # the one before, if the user met it with a question
        self._calls: dict[str, deque[Call]] = {}  # of the last turn that made any, by id
        self._recorded_on = recorded_on
        self._stated_today: date | None = None
        self._undated: list[tuple[Source, str]] = []  # not yet searched for today's date, each with its tool's name

    def catch_up(self) -> None:
        """Shelves the messages that were added since the last time."""
        for position in range(self._sorted, len(self.messages)):
            message = self.messages[position]
            self.has_unseen |= message.unseen
            if message.role == "assistant":
                self._note_assistant(position, message)
            elif message.role == "tool":
                self._shelve_result(position, message)
            elif message.role == "user":
                self._shelve_user(position, message.text)
            else:
                read = _cached_instructions if len(message.text) <= _LONGEST_CACHED else _instructions
                self._shelve(self._system, Source("system", position, read(message.text)))
        self._sorted = len(self.messages)

    def todays(self) -> list[date]:
        """The dates that may be the user's today: the one that the conversation states, or the recording's."""
        for source, tool in self._undated:
            self._stated_today = _stated_date(source, tool) or self._stated_today
        self._undated.clear()
        if self._stated_today:
            return [self._stated_today]
        day = self._recorded_on.toordinal() if self._recorded_on else 0
        return [date.fromordinal(near) for near in (day, day + 1, day - 1) if day and 0 < near <= date.max.toordinal()]

    def _shelve(self, shelf: Shelf, source: Source, tool: str = "") -> None:
        shelf.sources.append(source)
        self._undated.append((source, tool))

    def _note_assistant(self, position: int, message: Message) -> None:
        if message.text.strip():
            self._offer = position
        if message.calls:
            self._calls = {}
            for call in message.calls:
                self._calls.setdefault(call.id, deque()).append(call)

    def _shelve_user(self, position: int, text: str) -> None:
        read = _cached_wording if len(text) <= _LONGEST_CACHED_TURN else _wording
        self._shelve(self._user, Source("user", position, read(text)))
        self.languages.add("zh" if has_chinese(text) else "en")
        if self._offer is not None:
            self._take_reply(self._offer, text)
        self._offer = None

    def _take_reply(self, position: int, reply: str) -> None:
        if self._open_offer is not None and not proposes(fold(self.messages[position].text)):
            position = self._open_offer
        offer = self.messages[position].text
        if confirmed := accepted(offer, reply):
            self._confirmed.sources.append(Source("assistant", position, Passage(offer, confirmed)))
        is_open = not confirmed and position != self._open_offer and leaves_open(reply)
        self._open_offer = position if is_open and proposes(fold(offer)) else None

    def _shelve_result(self, position: int, message: Message) -> None:
        call = self._answered_call(message.call_id)
        if lexicon("dialogue", "refusals").at(message.text, 0):
            return
        text, offsets = unescape(message.text)
        passage = Passage(message.text, redact_result(fold(text)), offsets)
        echo = Passage("", fold("\n".join(_written_values(call)))) if call else None
        self._shelve(self._tool, Source("tool", position, passage, echo), call.name if call else "")

    def _answered_call(self, call_id: str) -> Call | None:
        """By id; where ids are blank or reused, in order."""
        key = call_id if call_id in self._calls else next(iter(self._calls), None)
        if key is None:
            return None
        waiting = self._calls[key]
        if len(waiting) > 1:
            return waiting.popleft()
        return (self._calls.pop(key) if len(self._calls) > 1 else waiting)[0]


def _instructions(text: str) -> Passage:
    return Passage(text, redact_instructions(fold(text)))


def _wording(text: str) -> Passage:
    return Passage(text, fold(text))


_cached_wording = lru_cache(maxsize=16)(_wording)  # every run of a scenario has the same words
_cached_instructions = lru_cache(maxsize=32)(_instructions)  # one system prompt serves many sessions


def _written_values(call: Call) -> Iterator[str]:
    try:
        arguments: Any = json.loads(call.arguments)
    except (ValueError, RecursionError):
        yield call.arguments
        return
    for path, value, _ in leaves_of(arguments):
        # A result that holds a 1 or a 10 is not repeating the page number or the page size.
        if not (isinstance(value, int) and path and "limit" in trait_names(str(path[-1]))):
            yield as_text(value)


def _stated_date(source: Source, tool: str) -> date | None:
    text = source.passage.text
    starts = [cue.end for cue in lexicon("calendar", "today_is").find_all(text)]
    is_clock = lexicon("calendar", "clock_tools").occurs_in(split_name(tool)) and not (
        source.echo and "20" in source.echo.text
    )
    if is_clock and len(text) < 4 * _DATE_REACH:
        return _first_date(text, len(text))
    if source.role == "system":
        starts += [label.end() for label in _DATE_LABEL.finditer(text)]
    # The user's "today, move it to 5 March 2027" states no date, so there the date must follow at once.
    reach = 24 if source.role == "system" else 15 if text.isascii() else 2
    for start in starts:
        lead = text[start : start + _DATE_REACH]
        is_statement = source.role == "system" or lead.startswith((" is ", "是", ":", '":'))
        if is_statement and (day := _first_date(lead, reach)):
            return day
    return None


def _first_date(text: str, reach: int) -> date | None:
    for said, start, _ in sorted(calendar_dates(text), key=lambda found: found[1]):
        if isinstance(said.what, tuple) and said.within and start <= reach:
            try:
                return date(said.within, *said.what)
            except ValueError:
                continue
    return None
