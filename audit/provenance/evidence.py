"""Sorts the messages of a conversation into sources of evidence, and finds the date that it states."""

import json
from collections import deque
from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from typing import Any

from audit.language.consent import accepted, leaves_open, proposes
from audit.language.languages import language_of
from audit.language.redaction import redact_instructions, redact_result
from audit.language.text import fold, split_name, unescape
from audit.language.today import stated_today
from audit.language.unread import UnreadLanguage
from audit.language.vocabulary import lexicon
from audit.model.conversation import Call, Message
from audit.provenance.passage import Passage
from audit.provenance.schema import as_text, leaves_of, trait_names
from audit.provenance.sources import EvidenceSearch, EvidenceText, RoleIndex

_LONGEST_CACHED = 100_000  # characters


class EvidenceIndex:
    """What a conversation has said so far that can support a value."""

    def __init__(self, recorded_on: date | None) -> None:
        self.messages: list[Message] = []
        self._user, self._confirmed, self._tool, self._system = RoleIndex(), RoleIndex(), RoleIndex(), RoleIndex()
        self.everything = EvidenceSearch(self._user, self._confirmed, self._tool, self._system)
        self.from_user = EvidenceSearch(self._user, self._confirmed)
        self.user_wording = EvidenceSearch(self._user)
        self.has_unseen = False
        self.languages: set[str] = set()  # of the user's turns: "zh", "en"
        self.unread = UnreadLanguage()
        self._sorted = 0
        self._offer: int | None = None  # the assistant's last words, while the user has not replied
        self._open_offer: int | None = None  # the one before, if the user met it with a question
        self._calls: dict[str, deque[Call]] = {}  # of the last turn that made any, by id
        self._recorded_on = recorded_on
        self._stated_today: date | None = None
        self._undated: list[
            tuple[EvidenceText, str]
        ] = []  # not yet searched for today's date, each with its tool's name

    def catch_up(self) -> None:
        """Indexes the messages that were added since the last time."""
        for position in range(self._sorted, len(self.messages)):
            message = self.messages[position]
            self.has_unseen |= message.unseen
            if message.role == "assistant":
                self._note_assistant(position, message)
            elif message.role == "tool":
                self._index_result(position, message)
            elif message.role == "user":
                self._index_user(position, message.text)
            else:
                passage = _instructions(message.text)
                self._index(self._system, EvidenceText("system", position, passage))
        self._sorted = len(self.messages)

    def todays(self) -> list[date]:
        """The dates that may be the user's today: the one that the conversation states, or the recording's."""
        for source, tool in self._undated:
            self._stated_today = _stated_date(source, tool) or self._stated_today
        self._undated.clear()
        if self._stated_today:
            return [self._stated_today]
        if not self._recorded_on:
            return []
        day = self._recorded_on.toordinal()
        return [date.fromordinal(near) for near in (day, day + 1, day - 1) if 0 < near <= date.max.toordinal()]

    def _index(self, index: RoleIndex, source: EvidenceText, tool: str = "") -> None:
        index.sources.append(source)
        self._undated.append((source, tool))

    def _note_assistant(self, position: int, message: Message) -> None:
        if message.text.strip():
            self._offer = position
        if message.calls:
            self._calls = {}
            for call in message.calls:
                self._calls.setdefault(call.id, deque()).append(call)

    def _index_user(self, position: int, text: str) -> None:
        self._index(self._user, EvidenceText("user", position, Passage(text, fold(text))))
        self.unread.add_turn(text)
        self.languages.add(language_of(text))
        if self._offer is not None:
            self._take_reply(self._offer, text)
        self._offer = None

    def _take_reply(self, position: int, reply: str) -> None:
        if self._open_offer is not None and not proposes(fold(self.messages[position].text)):
            position = self._open_offer
        offer = self.messages[position].text
        if confirmed := accepted(offer, reply):
            self._confirmed.sources.append(EvidenceText("assistant", position, Passage(offer, confirmed)))
        is_open = not confirmed and position != self._open_offer and leaves_open(reply)
        self._open_offer = position if is_open and proposes(fold(offer)) else None

    def _index_result(self, position: int, message: Message) -> None:
        call = self._answered_call(message.call_id)
        if lexicon("dialogue", "refusals").at(message.text, 0):
            return
        text, offsets = unescape(message.text)
        passage = Passage(message.text, redact_result(fold(text)), offsets)
        if call is None:
            self._index(self._tool, EvidenceText("tool", position, passage))
            return
        echo = Passage("", fold("\n".join(_written_values(call))))
        self._index(self._tool, EvidenceText("tool", position, passage, echo), call.name)

    def _answered_call(self, call_id: str) -> Call | None:
        """By id; where ids are blank or reused, in order."""
        key = call_id if call_id in self._calls else next(iter(self._calls), None)
        if key is None:
            return None
        waiting = self._calls[key]
        if len(waiting) > 1:
            return waiting.popleft()
        if len(self._calls) > 1:
            del self._calls[key]
        return waiting[0]


def _instructions(text: str) -> Passage:
    if len(text) > _LONGEST_CACHED:
        return _read_instructions.__wrapped__(text)
    return _read_instructions(text)


@lru_cache(maxsize=32)  # one system prompt serves many sessions, and reading it is most of a short one's time
def _read_instructions(text: str) -> Passage:
    return Passage(text, redact_instructions(fold(text)))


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


def _stated_date(source: EvidenceText, tool: str) -> date | None:
    is_clock = lexicon("calendar", "clock_tools").occurs_in(split_name(tool))
    if source.echo and "20" in source.echo.text:  # it was asked about some year, and not about now
        is_clock = False
    return stated_today(source.passage.text, is_instruction=source.role == "system", is_from_clock=is_clock)
