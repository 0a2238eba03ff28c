"""A session laid out for reading, as `audit show` and the HTML report both tell it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import get_args

from audit.model.books import Entry, Gate
from audit.model.conversation import Message
from audit.model.leaves import Evidence
from audit.model.session import GradedCall, Session
from audit.tools.faults import path_text


@dataclass(frozen=True, slots=True)
class Step:
    """A call in each of the three books."""

    call: GradedCall
    gates: list[tuple[Gate, str]]  # those that it reached: passed, stopped, approved or off
    entry: Entry | None


@dataclass(frozen=True, slots=True)
class Span:
    text: str
    supports: dict[str, str]  # by a key that is unique in the session, the arguments for which it is evidence


@dataclass(frozen=True, slots=True)
class Beat:
    message: Message
    spans: list[Span]
    steps: list[Step]


def leaf_key(call: GradedCall, index: int) -> str:
    return f"{call.turn}-{call.position}-{index}"


def story(session: Session) -> list[list[Beat]]:
    """Each conversation's messages. A result that its call already shows is left out, unless it is evidence."""
    steps: defaultdict[tuple[int, int], list[Step]] = defaultdict(list)
    marks: defaultdict[tuple[int, int], list[tuple[Evidence, str, str]]] = defaultdict(list)
    ledger = {entry.place: entry for entry in session.books.executed} if session.books else {}
    approved = {line.place for line in session.books.decided if line.approved is not None} if session.books else set()
    for call in session.calls:
        gates = list(_gates(call, session.gated, call.place in approved))
        steps[call.thread, call.message].append(Step(call, gates, ledger.get(call.place)))
        for index, leaf in enumerate(call.provenance):
            if leaf.evidence:
                marks[call.thread, leaf.evidence.message].append(
                    (leaf.evidence, leaf_key(call, index), path_text(leaf.path))
                )
    shown = {(call.thread, call.result) for call in session.calls}
    return [
        [
            Beat(message, _spans(message.text, marks[number, at]), steps[number, at])
            for at, message in enumerate(thread)
            if message.role != "tool" or marks[number, at] or (number, message.text) not in shown
        ]
        for number, thread in enumerate(session.threads)
    ]


def _gates(call: GradedCall, gated: bool, approved: bool) -> Iterator[tuple[Gate, str]]:
    for gate in get_args(Gate) if call.outcome else ():
        if gate == call.stopped_by:
            yield gate, "stopped"
            return
        if gate in ("schema", "rules") and not gated:
            yield gate, "off"
        elif gate == "approval" and approved:
            yield gate, "approved"
        elif gate == "schema" or (gate in ("rules", "permission") and call.effect):
            yield gate, "passed"


def _spans(text: str, marks: list[tuple[Evidence, str, str]]) -> list[Span]:
    cuts = sorted({0, len(text), *(at for span, _, _ in marks for at in (span.start, span.end))})
    return [
        Span(text[start:end], {key: name for span, key, name in marks if span.start <= start and end <= span.end})
        for start, end in pairwise(cuts)
    ]
