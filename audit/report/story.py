"""A session laid out for reading, as `audit show` and the HTML report both tell it."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Literal, NamedTuple

from audit.model.books import Entry, Place, by_place
from audit.model.conversation import Conversation, Message, Turn
from audit.model.leaves import Quote
from audit.model.session import GradedCall, Session
from audit.model.values import path_text


class Mark(NamedTuple):
    """Words that support a value, speak against one, make a claim that is not borne out, or that a judge quotes."""

    kind: Literal["support", "rival", "claim", "judge"]
    evidence: Quote
    key: str  # of its leaf or finding, unique in the session
    argument: str = ""


class Span(NamedTuple):
    text: str
    marks: list[Mark]
    ending: list[Mark]  # those of its marks that end with it


class Beat(NamedTuple):
    """A message, cut where its marks start and end, and the calls that it made, each with its ledger entry."""

    message: Message
    position: int
    turn: int | None  # None for history from before the first recorded reply
    spans: list[Span]
    calls: list[tuple[GradedCall, Entry | None]]


def leaf_key(call: GradedCall, index: int) -> str:
    return f"{call.turn}-{call.position}-{index}"


def story(session: Session) -> list[list[Beat]]:
    """Each conversation's messages. A result that its call already shows is left out, unless it is marked."""
    # Both are by conversation and message.
    calls: defaultdict[tuple[int, int], list[tuple[GradedCall, Entry | None]]] = defaultdict(list)
    marks: defaultdict[tuple[int, int], list[Mark]] = defaultdict(list)
    ledger = by_place(session.books.executed) if session.books else {}
    for call in session.calls:
        calls[call.conversation, call.message].append((call, ledger.get(call.place)))
    for number, mark in _marks(session):
        marks[number, mark.evidence.message].append(mark)
    shown = {(call.conversation, call.result) for call in session.calls}
    told = []
    for number, conversation in enumerate(session.conversations):
        beats = []
        for position, turn in enumerate(_turn_numbers(conversation)):
            message = conversation.messages[position]
            is_shown_by_its_call = message.role == "tool" and (number, message.text) in shown
            if marks[number, position] or not is_shown_by_its_call:
                spans = _spans(message.text, marks[number, position])
                beats.append(Beat(message, position, turn, spans, calls[number, position]))
        told.append(beats)
    return told


def _turn_numbers(conversation: Conversation) -> Iterator[int | None]:
    """For each message. A user's words belong to the reply that follows them, and a result to the one before it."""
    recorded = {turn.message: turn.number for turn in conversation.turns}
    replies = [position for position, message in enumerate(conversation.messages) if message.role == "assistant"]
    for position, message in enumerate(conversation.messages):
        index = bisect_left(replies, position) - (message.role == "tool")
        yield recorded.get(replies[index]) if message.role != "system" and 0 <= index < len(replies) else None


def turn_at(place: Place | None, session: Session) -> Turn | None:
    turns = (turn for conversation in session.conversations for turn in conversation.turns)
    return next((turn for turn in turns if place and turn.number == place[0]), None)


def in_message(quote: Quote | None, place: Place | None, session: Session) -> tuple[int, Quote] | None:
    """A quote's conversation, and its span in the message as it is shown. A second choice of reply is in no message.

    A claim's span counts in the logged reply, whose thoughts and opening white space the message may lack.
    """
    turn = turn_at(place, session)
    messages = session.conversations[turn.conversation].messages if turn else ()
    if not (turn and quote and quote.message < len(messages)):
        return None
    text = messages[quote.message].text
    for shift in (0, turn.reply.text.rfind(text)):
        start, end = quote.start - shift, quote.end - shift
        if text[start:end] == quote.text:
            return turn.conversation, replace(quote, start=start, end=end)
    return None


def _marks(session: Session) -> Iterator[tuple[int, Mark]]:
    for call in session.calls:
        for index, leaf in enumerate(call.provenance):
            if leaf.evidence:
                yield call.conversation, Mark("support", leaf.evidence, leaf_key(call, index), path_text(leaf.path))
            if leaf.rival:
                yield call.conversation, Mark("rival", leaf.rival, leaf_key(call, index), path_text(leaf.path))
    for number, found in enumerate(session.findings):
        if placed := in_message(found.evidence, found.place, session):
            yield placed[0], Mark("claim", placed[1], f"f{number}")
        if found.judgement and (placed := in_message(found.judgement.quote, found.place, session)):
            yield placed[0], Mark("judge", placed[1], f"f{number}")


def _spans(text: str, marks: list[Mark]) -> list[Span]:
    cuts = {0, len(text), *(mark.evidence.start for mark in marks), *(mark.evidence.end for mark in marks)}
    spans = []
    for start, end in pairwise(sorted(cuts)):
        covering = [mark for mark in marks if mark.evidence.start <= start and end <= mark.evidence.end]
        ending = [mark for mark in covering if mark.evidence.end == end]
        spans.append(Span(text[start:end], covering, ending))
    return spans
