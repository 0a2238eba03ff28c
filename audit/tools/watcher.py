"""Follows a running conversation, so that each message is read once however many calls come after it."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date
from typing import NamedTuple

from audit.checks.values import Tracer
from audit.model.books import Proposal
from audit.model.conversation import Call, Message, ToolSpec
from audit.tools.arguments import parse


class Situation(NamedTuple):
    """What the model had before it when it made a call."""

    history: Sequence[Message]
    alongside: Sequence[Call] = ()  # the other calls of the same reply
    today: date | None = None
    finished: Sequence[tuple[Call, Message]] = ()  # those of them that have their results

    @classmethod
    def of(cls, proposal: Proposal, history: Sequence[Message], today: date) -> "Situation":
        """A history may end with the reply that holds the call, and with the results of that reply's other calls."""
        last = len(history) - 1
        while last >= 0 and history[last].role == "tool":
            last -= 1
        waiting = list(history[last].calls) if last >= 0 else []
        finished = []
        for result in history[last + 1 :][: len(waiting)]:
            answered = next((call for call in waiting if call.id == result.call_id), waiting[0])
            waiting.remove(answered)
            finished.append((answered, result))
        arguments = parse(proposal.arguments)
        for own in waiting:
            if own.name == proposal.name and parse(own.arguments) == arguments:
                return cls(history[:last], [call for call in history[last].calls if call is not own], today, finished)
        return cls(history, today=today)


class Watcher:
    def __init__(self, offered: Mapping[str, ToolSpec]) -> None:
        self._offered = offered
        self._lock = threading.RLock()
        self._tracer: Tracer | None = None
        self._today: date | None = None
        self._seen: list[Message] = []

    @contextmanager
    def at(self, situation: Situation) -> Iterator[Tracer]:
        """It starts again if the history was trimmed or edited."""
        history = situation.history
        with self._lock:
            if not self._tracer or situation.today != self._today or list(history[: len(self._seen)]) != self._seen:
                self._tracer = Tracer(self._offered, situation.today)
                self._today = situation.today
                self._seen = []
            for message in history[len(self._seen) :]:
                self._tracer.add(message)
                self._seen.append(message)
            yield self._tracer
