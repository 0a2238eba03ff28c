"""A session laid out for reading, as `audit show` and the HTML report both tell it."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

from audit.model.books import Entry, by_place
from audit.model.conversation import Message
from audit.model.leaves import Evidence
from audit.model.session import GradedCall, Session
from audit.model.values import path_text


@dataclass(frozen=True, slots=True)
class Span:
    text: str
    supports: dict[str, str]  # by a key that is unique in the session, the arguments for which it is evidence


@dataclass(frozen=True, slots=True)
class Beat:
    """A message, cut where its evidence starts and ends, and the calls that it made, each with its ledger entry."""

    message: Message
    spans: list[Span]
    calls: list[tuple[GradedCall, Entry | None]]


@dataclass(frozen=True, slots=True)
class _Mark:
    evidence: Evidence
    key: str
    argument: str

    def covers(self, start: int, end: int) -> bool:
        return self.evidence.start <= start and end <= self.evidence.end


def leaf_key(call: GradedCall, index: int) -> str:
    return f"{call.turn}-{call.position}-{index}"


def story(session: Session) -> list[list[Beat]]:
    """Each conversation's messages. A result that its call already shows is left out, unless it is evidence."""
    # Both are by conversation and message.
    calls: defaultdict[tuple[int, int], list[tuple[GradedCall, Entry | None]]] = defaultdict(list)
    marks: defaultdict[tuple[int, int], list[_Mark]] = defaultdict(list)
    ledger = by_place(session.books.executed) if session.books else {}
    for call in session.calls:
        calls[call.conversation, call.message].append((call, ledger.get(call.place)))
        for index, leaf in enumerate(call.provenance):
            if leaf.evidence:
                mark = _Mark(leaf.evidence, leaf_key(call, index), path_text(leaf.path))
                marks[call.conversation, leaf.evidence.message].append(mark)
    shown = {(call.conversation, call.result) for call in session.calls}
    told = []
    for number, conversation in enumerate(session.conversations):
        beats = []
        for position, message in enumerate(conversation.messages):
            is_shown_by_its_call = message.role == "tool" and (number, message.text) in shown
            if marks[number, position] or not is_shown_by_its_call:
                beats.append(Beat(message, _spans(message.text, marks[number, position]), calls[number, position]))
        told.append(beats)
    return told


def _spans(text: str, marks: list[_Mark]) -> list[Span]:
    cuts = {0, len(text)}
    for mark in marks:
        cuts |= {mark.evidence.start, mark.evidence.end}
    spans = []
    for start, end in pairwise(sorted(cuts)):
        supports = {mark.key: mark.argument for mark in marks if mark.covers(start, end)}
        spans.append(Span(text[start:end], supports))
    return spans
