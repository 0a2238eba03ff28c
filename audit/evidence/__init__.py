"""All that a conversation has said so far, read once and filed for look-up."""

import re
from collections import deque
from collections.abc import Iterator, Mapping
from datetime import date, tzinfo
from functools import lru_cache
from itertools import takewhile

from audit.evidence import limits
from audit.evidence.dialogue import Dialogue
from audit.evidence.passage import Passage
from audit.evidence.present import Present
from audit.evidence.result_index import ResultIndex
from audit.evidence.results import MadeCall, Result
from audit.evidence.sources import Search, Source, SpeechIndex
from audit.model.conversation import Call, Message, ToolSpec
from audit.text.dialogue.non_evidence import redact_instructions
from audit.text.folding import fold
from audit.text.languages import language_of
from audit.text.unread import UnreadLanguage

_THREE_WORDS = re.compile(r"[A-Za-z]\W++[A-Za-z]++\W++[A-Za-z]{2}")
_LONGEST_CACHED = 100_000  # characters


class Evidence:
    def __init__(self, recorded_on: date | None) -> None:
        self.dialogue = Dialogue()
        self.results = ResultIndex()
        self.system = SpeechIndex()
        self.calls: list[MadeCall] = []
        self.everything = Search(self.dialogue.user, self.dialogue.confirmed, self.results, self.system)
        self.from_user = Search(self.dialogue.user, self.dialogue.confirmed)
        self.user_wording = Search(self.dialogue.user)
        self.tools: Mapping[str, ToolSpec] = {}  # those on offer now
        self.has_gap = False  # messages are missing, and perhaps calls
        self.has_unseen = False  # a gap, an image or a file
        self._languages: set[str] = set()  # of the user's turns
        self._languages_at_length: set[str] = set()  # of those that are more than an "ok"
        self.unread = UnreadLanguage()
        self.length = 0  # in messages
        self._last_spoken = -1  # the position of the last message that is no result
        self._present = Present(recorded_on)
        self._unanswered: dict[str, deque[MadeCall]] = {}  # the calls of the last turn that made any, by id

    def add(self, message: Message) -> None:
        position = self.length
        self.length += 1
        self.has_gap |= message.gap
        self.has_unseen |= message.unseen or (message.gap and message.role != "tool")  # a result is all there
        if message.role in ("user", "assistant"):
            self._last_spoken = position
        if message.role == "assistant":
            self._add_assistant(position, message)
        elif message.role == "tool":
            self._add_result(position, message)
        elif message.role == "user":
            self._add_user(position, message.text)
        else:
            self.system.append(Source("system", position, _instructions(message.text)))
            self._present.add(self.system[-1])

    @property
    def languages(self) -> set[str]:
        """Those that the user writes in."""
        return self._languages_at_length or self._languages

    def next_call(self, call: Call) -> MadeCall:
        """A call of the reply that is to come."""
        return self._made(self.length, call)

    def calls_since(self, message: int) -> Iterator[MadeCall]:
        """The latest first."""
        return takewhile(lambda call: call.message > message, reversed(self.calls))

    def is_pending(self, call: MadeCall) -> bool:
        """Whether its result is yet to come, rather than lost."""
        return call.result is None and call.message == self._last_spoken

    def _made(self, position: int, call: Call) -> MadeCall:
        return MadeCall(position, len(self.dialogue.exchanges), call, self.tools.get(call.name))

    def todays(self) -> list[date]:
        """The dates that may be the user's today: the one that the conversation states, or the recording's."""
        return self._present.days()

    def zones(self) -> list[tzinfo]:
        """The time zones that the conversation states, in which the user's times may be."""
        return self._present.zones()

    def _add_user(self, position: int, text: str) -> None:
        self.dialogue.add_user(position, text)
        self._present.add(self.dialogue.user[-1])
        self.unread.add_turn(text)
        language = language_of(text)
        self._languages.add(language)
        if language != "en" or _THREE_WORDS.search(text, 0, limits.SHORT_TURN):
            self._languages_at_length.add(language)

    def _add_assistant(self, position: int, message: Message) -> None:
        self.dialogue.add_assistant(position, message.text)
        if message.calls:
            self._unanswered = {}
        for call in message.calls:
            self.calls.append(self._made(position, call))
            self._unanswered.setdefault(call.id, deque()).append(self.calls[-1])

    def _add_result(self, position: int, message: Message) -> None:
        is_the_provider_s = message.hosted and message.call_id not in self._unanswered
        call = None if is_the_provider_s else self._answered_call(message.call_id)
        result = Result(position, message.text, call, message.mark)
        if result.call:
            result.call.result = result
        if not result.is_our_reply:
            self.results.add(result)
            self._present.add(result)

    def _answered_call(self, call_id: str) -> MadeCall | None:
        """By id; where ids are blank or reused, in order."""
        key = call_id if call_id in self._unanswered else next(iter(self._unanswered), None)
        if key is None:
            return None
        waiting = self._unanswered[key]
        if len(waiting) > 1:
            return waiting.popleft()
        if len(self._unanswered) > 1:
            del self._unanswered[key]
        return waiting[0]


def _instructions(text: str) -> Passage:
    if len(text) > _LONGEST_CACHED:
        return _read_instructions.__wrapped__(text)
    return _read_instructions(text)


@lru_cache(maxsize=32)  # one system prompt serves many sessions, and reading it is most of a short one's time
def _read_instructions(text: str) -> Passage:
    return Passage(text, redact_instructions(fold(text)))
