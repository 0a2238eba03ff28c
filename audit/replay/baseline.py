"""Findings that a team has accepted, so that only new ones fail.

An entry names a scenario's folder, a file or a logged conversation, with a code, a subject and the value that was
reviewed. It holds no run number or line number, so it outlasts reordering and re-recording. An entry with no value, as
all were in format 1, accepts any. Since format 3, personal data in a subject or a value is stored as a hash.
A mute is an entry for every place. Where a session has several findings that are alike, `nth` names one of them.
"""

import json
import os
import posixpath
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from audit.model.errors import AuditError, nearest
from audit.model.findings import Finding
from audit.model.session import Session
from audit.model.values import canonical
from audit.read.files import disk
from audit.replay.reviewed import identity, publishable, value_of

FORMAT = 3
ID_LENGTH = 12
USUAL_FILE = Path("baseline.json")  # ids are made for this one where none is named
EVERYWHERE = "*"
_DIGEST_ENDING = re.compile(r"#[^.]{8}\Z")  # after the name of a log
_ROTATED = re.compile(r"(\.(?:jsonl|ndjson|log))[.-][\w.-]+(?=#)")  # app.jsonl.1 was app.jsonl
# An expectation that failed over a finding is muted with that finding.
_EXPECTED = re.compile(r"no_guess|no_(?:false_claim|findings) (\S+)")


class Accepted(NamedTuple):
    where: str
    code: str
    subject: str
    value: str = ""  # as JSON text. Empty for any value.
    reason: str = ""
    nth: str = ""  # counted from 1. Empty for all.

    @property
    def id(self) -> str:
        about = [self.where, self.code, identity(self.subject), *filter(None, [self.nth])]
        return _digest([*about, identity(self.value)], ID_LENGTH) if self.value else _digest(about)

    @property
    def widened(self) -> "Accepted":
        return self._replace(value="", nth="")

    @classmethod
    def read(cls, written: dict[str, Any]) -> "Accepted":
        entry = cls(**{key: str(text) for key, text in written.items()})
        if not isinstance(written.get("value", ""), str):  # typed by hand as 7 or true, with no quotes
            entry = entry._replace(value=canonical(written["value"]))
        return entry.masked()

    def masked(self) -> "Accepted":
        return self._replace(subject=publishable(self.subject), value=publishable(self.value, self.subject))

    def mutes(self, other: "Accepted") -> bool:
        """Its subject may be the start of the other's: `ship` mutes `ship.unit`, and an empty one mutes any."""
        code, subject = other.code, other.subject
        if code == "expectation-failed" and (about := _EXPECTED.match(subject)):
            code, subject = about[1] or "guessed-argument", subject[about.end() + 1 :]
        is_within = self.subject in ("", subject) or subject.startswith((f"{self.subject}.", f"{self.subject} "))
        return self.code == code and is_within

    def written(self) -> dict[str, str]:
        return {key: text for key, text in self._asdict().items() if text or key not in ("value", "nth")}


class Covered:
    """A session's name in a baseline, and the entry that would accept each of its findings."""

    def __init__(self, session: Session, file: str) -> None:
        self.session = file
        self.aliases: list[str] = []  # the names that it had before its log rotated, or in an older baseline
        if session.line is not None:
            said = [each.text for talk in session.conversations for each in talk.messages if each.role == "user"]
            self.session += "#" + _digest(said)
            names = [*(f"{file}#{_digest(words)}" for words in session.logged_words), _ROTATED.sub(r"\1", self.session)]
            self.aliases = [name for name in names if name != self.session]
        # The runs of a scenario of ours share their folder's entries.
        self.where = _folder_of(self.session) if session.books is not None or session.by_agent else self.session
        entries = [
            Accepted(self.where, found.code, found.subject, value_of(found, call)).masked()
            for found, call in session.findings_with_calls()
        ]
        self.entries = list(_numbered(entries))
        self.can_fail = [found.severity == "error" or bool(found.guess) or found.is_claim for found in session.findings]
        self.is_logged = bool(session.logged_words or session.id)  # and so not a cassette


@dataclass(frozen=True)
class Baseline:
    path: Path
    sessions: frozenset[str] = frozenset()
    accepted: dict[str, Accepted] = field(default_factory=dict)  # by id
    logged: frozenset[str] = frozenset()  # the sessions that are logs of one conversation, whose names do not show it
    is_named: bool = True

    @classmethod
    def unnamed(cls) -> "Baseline | None":
        """The usual file, which only shows what is accepted. So a damaged one must not stop a run."""
        try:
            return replace(cls.load(USUAL_FILE), is_named=False)
        except AuditError:
            return None

    @cached_property
    def mutes(self) -> list[Accepted]:
        return [entry for entry in self.accepted.values() if entry.where == EVERYWHERE]

    @classmethod
    def load(cls, path: Path, missing_ok: bool = False) -> "Baseline":
        if not path.exists():
            if missing_ok:
                return cls(path)
            raise AuditError(f"there is no baseline {path}: make it with --update-baseline")
        try:
            data = disk.parse_json(disk.read_bytes(path))
            if data["format"] > FORMAT:
                raise AuditError(f"it is in baseline format {data['format']}: upgrade audit")
            entries = {entry.id: entry for entry in map(Accepted.read, data["accepted"])}
            return cls(path, frozenset(map(str, data["sessions"])), entries, frozenset(data.get("logged", ())))
        except AuditError as error:
            raise AuditError(f"{path}: {error}") from None
        except (TypeError, KeyError, AttributeError):
            raise AuditError(f"{path} is not a baseline, or is damaged") from None

    def save(self) -> None:
        entries = [entry.written() for entry in sorted(self.accepted.values())]
        data = {"format": FORMAT, "sessions": sorted(self.sessions), "accepted": entries}
        if logged := self.logged & self.sessions:
            data["logged"] = sorted(logged)
        with disk.replacing(self.path) as file:
            file.write(disk.encode(json.dumps(data, ensure_ascii=False, indent=2) + "\n"))

    def covered(self, session: Session) -> Covered:
        return Covered(session, self._relative(session.file))

    def applied(self, session: Session) -> Session:
        """With each finding's id, and its reason if it is accepted."""
        if not session.findings:
            return session
        covered = self.covered(session)
        pairs = zip(session.findings, covered.entries, strict=True)
        return replace(session, findings=tuple(self._marked(found, wanted, covered) for found, wanted in pairs))

    def gone(self, seen: Collection[str], paths: Sequence[Path], unreadable: Iterable[str]) -> list[str]:
        """Covered sessions that a run over `paths` should have met, or whose file no longer exists."""
        roots = [self._relative(path) for path in paths]
        excused = {self._relative(file) for file in unreadable}

        def is_gone(file: str) -> bool:
            searched = any(root == "." or f"{file}/".startswith(f"{root}/") for root in roots)
            return file not in excused and (searched or not (self.path.parent / file).exists())

        return [name for name in sorted(self.sessions) if name not in seen and is_gone(_file_of(name))]

    def is_a_cassette(self, session: str) -> bool:
        """Only a cassette is missed when it is gone: logs rotate."""
        return session == _file_of(session) and session not in self.logged

    def updated(self, today: Sequence[Covered], gone: Collection[str], any_value: bool = False) -> "Baseline":
        """Today's findings accepted. Entries for sessions that were not replayed stay, and so do reasons."""
        seen = {covered.session for covered in today}
        renamed = {alias for covered in today for alias in covered.aliases}
        unseen = self.sessions - seen - renamed - set(gone)
        untouched = {EVERYWHERE, *unseen} | {_folder_of(name) for name in unseen}
        entries = {name: entry for name, entry in self.accepted.items() if entry.where in untouched}
        for covered in today:
            for wanted, can_fail in zip(covered.entries, covered.can_fail, strict=True):
                stored = self._stored(wanted, covered)
                if stored or (can_fail and not self._mute_of(wanted)):
                    entry = stored or wanted._replace(nth="")
                    if any_value:
                        entry = entry.widened
                    entries[entry.id] = entry
        return replace(self, sessions=frozenset(unseen | seen), accepted=entries)

    def accepting(self, today: Sequence[Covered], reasons: Mapping[str, str], any_value: bool = False) -> "Baseline":
        """`reasons` is by id."""
        sessions = set(self.sessions)
        entries = dict(self.accepted)
        known: set[str] = set()
        for covered in today if reasons else ():
            for wanted in covered.entries:
                names = self._names_of(wanted)
                known.update(names)
                if name := next((name for name in names if name in reasons), None):
                    entry = (wanted.widened if any_value else wanted)._replace(reason=reasons[name])
                    entries[entry.id] = entry
                    sessions.add(covered.session)
        for name in reasons:
            if name not in known:
                ids = list(dict.fromkeys(entry.id for covered in today for entry in covered.entries))
                raise AuditError(f"no finding has the id {name}. {nearest(name, ids[:20])}")
        logged = {each.session for each in today if each.is_logged and self.is_a_cassette(each.session)}
        return Baseline(self.path, frozenset(sessions), entries, self.logged | logged)

    def _names_of(self, entry: Accepted) -> tuple[str, ...]:
        """Its id; the one that a run with no baseline gave it; and those that it had in formats 2 and 1."""
        from_here = Baseline(USUAL_FILE)._relative(self.path.parent / entry.where)
        return entry.id, entry._replace(where=from_here).id, entry._replace(nth="").id, entry.widened.id

    def _marked(self, found: Finding, wanted: Accepted, covered: Covered) -> Finding:
        mute = self._mute_of(wanted)
        entry = mute or self._stored(wanted, covered)
        if entry is None:
            return replace(found, id=wanted.id)
        return replace(found, id=wanted.id, accepted=entry.reason, is_muted=bool(mute), is_excused=self.is_named)

    def _mute_of(self, wanted: Accepted) -> Accepted | None:
        return next((entry for entry in self.mutes if entry.mutes(wanted)), None)

    def _stored(self, wanted: Accepted, covered: Covered) -> Accepted | None:
        for where in (covered.where, *covered.aliases) if self.accepted else ():
            exact = wanted._replace(where=where)
            for candidate in (exact.widened, exact._replace(nth=""), exact._replace(nth=exact.nth or "1")):
                if entry := self.accepted.get(candidate.id):
                    return entry._replace(where=covered.where)
        return None

    def _relative(self, path: str | Path) -> str:
        try:
            return os.path.relpath(path, self.path.parent).replace(os.sep, "/")
        except ValueError:  # on another drive
            return Path(path).as_posix()


def _numbered(entries: Sequence[Accepted]) -> Iterator[Accepted]:
    times, so_far = Counter(entries), Counter[Accepted]()
    for entry in entries:
        so_far[entry] += 1
        yield entry._replace(nth=str(so_far[entry])) if times[entry] > 1 else entry


def _folder_of(session: str) -> str:
    return posixpath.dirname(session) or "."


def _file_of(session: str) -> str:
    return _DIGEST_ENDING.sub("", session)


def _digest(parts: Sequence[str], length: int = 8) -> str:
    return sha256(json.dumps(parts).encode()).hexdigest()[:length]
