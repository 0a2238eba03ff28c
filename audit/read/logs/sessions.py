"""Gathers the lines and spans of each session from a file, or from its pages. They wait on disk, to spare memory."""

import pickle
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from itertools import groupby
from typing import IO, Any

from audit.model.conversation import Message
from audit.model.errors import AuditError
from audit.read.containers import log
from audit.read.conversations import before_last_reply
from audit.read.files.inputs import LINES, STEPS, Document
from audit.read.rounds import Round, signature

Place = tuple[str, int]  # a file and a line


@dataclass(slots=True)
class _Owner:
    """A line, a trace, or the lines that name one session."""

    id: str | None
    session: str | None = None
    start: float = 0
    matters: bool = False  # a trace with no step of a known kind makes no session
    pieces: list[int] = field(default_factory=list)  # where each is in the file


class Gatherer:
    """Collects the pieces of sessions: lines, messages and steps.

    Their owners are one session if they share a session id, or if one carries on from the other's reply.
    """

    def __init__(self) -> None:
        self.unlined: set[str] = set()  # files whose sessions are numbered, since their pieces have no line
        self._owners: dict[str, _Owner] = {}

    @cached_property
    def _file(self) -> IO[bytes]:
        return tempfile.TemporaryFile()

    def add_line(self, place: Place, line: Any, kind: str = LINES) -> None:
        """The `kind` of a line that is a single message is `messages`."""
        name, session = log.id_of(line), None
        if log.is_of_a_batch(line):
            name = str(line["custom_id"])
            session = f"batch {name}"
        elif kind != LINES or log.session_of(line):
            name = log.session_of(line)
            session = f"session {name}"
        owner = self._owners.setdefault(session or f"line {len(self._owners)}", _Owner(name, session, matters=True))
        self._keep(owner, place, kind, line)

    def add_step(self, place: Place, step: Any) -> None:
        owner = self._owners.setdefault(f"trace {step.get('trace', '')}", _Owner(step.get("trace")))
        if "session" in step and not owner.session:
            owner.id, owner.session = step["session"], f"session {step['session']}"
        owner.start = min(filter(None, (owner.start, step.get("start"))), default=0)
        owner.matters |= "kind" in step
        if not step.keys().isdisjoint(("kind", "output", "error")):
            self._keep(owner, place, STEPS, step)

    def sessions(self) -> Iterator[Document]:
        """In the order in which they first appear, each under the file and line of its first piece."""
        for file, documents in groupby(self._sessions(), key=lambda document: document.file):
            if file not in self.unlined:
                yield from documents
                continue
            found = list(documents)
            for number, document in enumerate(found, 1):
                yield replace(document, line=number if len(found) > 1 else None)

    def _sessions(self) -> Iterator[Document]:
        if not self._owners:
            return
        with self._file:
            self._join_sequels()
            sessions = defaultdict(list)
            for owner in sorted(self._owners.values(), key=lambda owner: owner.pieces):
                if owner.pieces:
                    sessions[owner.session].append(owner)
            for owners in sessions.values():
                if any(owner.matters for owner in owners):
                    (file, line), data = self._read(owners)
                    yield Document(file, line, data, str(data), owners[0].id or None)

    def _keep(self, owner: _Owner, place: Place, kind: str, piece: Any) -> None:
        owner.pieces.append(self._file.tell())
        pickle.dump((place, kind, piece), self._file)

    def _read(self, owners: list[_Owner]) -> tuple[Place, dict[str, list[Any]]]:
        """The place of their first piece, and all the pieces by kind."""
        places = []
        data: dict[str, list[Any]] = {}
        for offset in sorted(offset for owner in owners for offset in owner.pieces):
            self._file.seek(offset)
            place, kind, piece = pickle.load(self._file)
            places.append(place)
            data.setdefault(kind, []).append(piece)
        return places[0], data

    def _join_sequels(self) -> None:
        """Gives each owner with no session id the session whose reply it names or repeats, or else one of its own."""
        loose = [(name, owner) for name, owner in self._owners.items() if owner.pieces and not owner.session]
        named: dict[str, str] = {}
        said: dict[bytes | None, list[str]] = {}  # only one request can go on from a reply by repeating it
        for name, owner in sorted(loose, key=lambda each: each[1].start):
            rounds = self._rounds_of(owner) if len(loose) > 1 else []
            if rounds and rounds[0].follows in named:
                name = named[rounds[0].follows]
            elif rounds and (sessions := said.get(_carried_on(rounds[0].messages))):
                name = sessions.pop()
            owner.session = name
            for each in rounds:
                if each.replies:
                    named |= dict.fromkeys(each.names, name)
                    said.setdefault(_digest(each.messages, each.replies[0].message), []).append(name)

    def _rounds_of(self, owner: _Owner) -> list[Round]:
        from audit.read.containers import trace  # a plain log does not need it

        _, data = self._read([owner])
        try:
            if LINES in data:
                return [log.whole_round(data[LINES][0])]
            return trace.model_rounds(trace.merged(data[STEPS]))
        except (AuditError, RecursionError):
            return []  # it stays a session of its own, and is reported when it is read


def _carried_on(messages: tuple[Message, ...]) -> bytes | None:
    asked = before_last_reply(messages)
    replied = [message for message in messages[len(asked) :] if message.role == "assistant"]
    if not replied:
        return None
    calls = tuple(call for message in replied for call in message.calls)
    return _digest(asked, Message("assistant", "".join(message.text for message in replied), calls))


def _digest(asked: tuple[Message, ...], reply: Message) -> bytes:
    words = [message.text.strip() for message in asked if message.role in ("user", "tool")]
    return sha256(ascii([words, signature(reply)]).encode()).digest()[:16]
