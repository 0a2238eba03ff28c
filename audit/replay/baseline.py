"""Findings that a team has accepted, so that only new ones fail.

An entry names a scenario's folder, a file or a logged conversation, with a code and a subject. It holds no run
number, line number or value, so it outlasts reordering and re-recording.
"""

import json
import os
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace
from hashlib import sha256
from pathlib import Path, PurePosixPath

from audit.model.errors import AuditError, nearest
from audit.model.findings import Finding
from audit.model.session import Session
from audit.read import files

FORMAT = 1
_DIGEST_ENDING = re.compile(r"#[^.]{8}\Z")  # after the name of a log


@dataclass(frozen=True, order=True, slots=True)
class Accepted:
    where: str
    code: str
    subject: str
    reason: str = ""

    @property
    def id(self) -> str:
        return _digest([self.where, self.code, self.subject])


@dataclass(frozen=True, slots=True)
class Covered:
    """A session's name in a baseline, and the entries that would accept all that could fail it."""

    session: str
    where: str
    entries: tuple[Accepted, ...]
    aliases: tuple[str, ...] = ()  # the names of its lines, by which an older baseline knows it


@dataclass(frozen=True)
class Baseline:
    path: Path
    sessions: frozenset[str] = frozenset()
    accepted: dict[str, Accepted] = field(default_factory=dict)  # by id

    @classmethod
    def load(cls, path: Path, missing_ok: bool = False) -> "Baseline":
        if not path.exists():
            if missing_ok:
                return cls(path)
            raise AuditError(f"there is no baseline {path}: make it with --update-baseline")
        try:
            data = files.parse_json(files.read_bytes(path))
            if data["format"] > FORMAT:
                raise AuditError(f"it is in baseline format {data['format']}: upgrade audit")
            entries = [Accepted(**{key: str(value) for key, value in entry.items()}) for entry in data["accepted"]]
            return cls(path, frozenset(map(str, data["sessions"])), {entry.id: entry for entry in entries})
        except AuditError as error:
            raise AuditError(f"{path}: {error}") from None
        except (TypeError, KeyError, AttributeError):
            raise AuditError(f"{path} is not a baseline, or is damaged") from None

    def save(self) -> None:
        entries = [asdict(entry) for entry in sorted(self.accepted.values())]
        data = {"format": FORMAT, "sessions": sorted(self.sessions), "accepted": entries}
        with files.replacing(self.path) as file:
            file.write(files.encode(json.dumps(data, ensure_ascii=False, indent=2) + "\n"))

    def covered(self, session: Session) -> Covered:
        name = self._relative(session.file)
        if session.line is not None:
            name += "#" + _digest(_user_words(session))
        # The runs of a scenario of ours share their folder's entries.
        where = _folder_of(name) if session.books is not None or session.by_agent else name
        entries = tuple(Accepted(where, found.code, found.subject) for found in session.findings if _can_fail(found))
        aliases = []
        if session.line is not None:
            aliases = [f"{self._relative(session.file)}#{_digest(list(words))}" for words in session.logged_words]
        return Covered(name, where, entries, tuple(alias for alias in aliases if alias != name))

    def applied(self, session: Session) -> Session:
        covered = self.covered(session)
        return replace(session, findings=tuple(self._marked(found, covered) for found in session.findings))

    def gone(self, seen: Collection[str], paths: Sequence[Path], unreadable: Iterable[str]) -> list[str]:
        """Covered sessions that a run over `paths` should have met, or whose file no longer exists."""
        roots = [self._relative(path) for path in paths]
        excused = {self._relative(file) for file in unreadable}

        def is_gone(file: str) -> bool:
            if file in excused:
                return False
            searched = any(root == "." or f"{file}/".startswith(f"{root}/") for root in roots)
            return searched or not (self.path.parent / file).exists()

        return [name for name in sorted(self.sessions) if name not in seen and is_gone(_file_of(name))]

    def updated(self, today: Sequence[Covered], gone: Collection[str]) -> "Baseline":
        """Today's findings accepted. Entries for sessions that were not replayed stay, and so do reasons."""
        seen = {covered.session for covered in today}
        renamed = {alias for covered in today for alias in covered.aliases}
        unseen = self.sessions - seen - renamed - set(gone)
        untouched = unseen | {_folder_of(name) for name in unseen}
        kept = {name: entry for name, entry in self.accepted.items() if entry.where in untouched}
        fresh = {entry.id: self._stored(entry, covered) or entry for covered in today for entry in covered.entries}
        return Baseline(self.path, frozenset(unseen | seen), kept | fresh)

    def accepting(self, today: Sequence[Covered], name: str, reason: str) -> "Baseline":
        entries = {entry.id: (entry, covered.session) for covered in today for entry in covered.entries}
        if name not in entries:
            raise AuditError(f"no finding has the id {name}. {nearest(name, list(entries)[:20])}")
        entry, session = entries[name]
        return Baseline(self.path, self.sessions | {session}, self.accepted | {name: replace(entry, reason=reason)})

    def _marked(self, found: Finding, covered: Covered) -> Finding:
        if not _can_fail(found):
            return found
        wanted = Accepted(covered.where, found.code, found.subject)
        entry = self._stored(wanted, covered)
        return replace(found, id=wanted.id, accepted=entry.reason if entry else None)

    def _stored(self, wanted: Accepted, covered: Covered) -> Accepted | None:
        for where in (covered.where, *covered.aliases):
            if entry := self.accepted.get(replace(wanted, where=where).id):
                return replace(entry, where=covered.where)
        return None

    def _relative(self, path: str | Path) -> str:
        return Path(os.path.relpath(path, self.path.parent)).as_posix()


def _can_fail(found: Finding) -> bool:
    return found.severity == "error" or found.guess is not None or found.is_claim


def _user_words(session: Session) -> list[str]:
    messages = (message for conversation in session.conversations for message in conversation.messages)
    return [message.text for message in messages if message.role == "user"]


def _folder_of(session: str) -> str:
    return str(PurePosixPath(session).parent)


def _file_of(session: str) -> str:
    return _DIGEST_ENDING.sub("", session)


def _digest(parts: list[str]) -> str:
    return sha256(json.dumps(parts).encode()).hexdigest()[:8]
