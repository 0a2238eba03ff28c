"""The file of opinions: a line of JSON for each conversation and topic. It holds places in place of quotes."""

import json
import re
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from typing import Any, BinaryIO, Literal, NamedTuple, get_args

from audit.judge.case import Address, Location
from audit.model.errors import AuditError
from audit.read.files import disk
from audit.read.files.locking import locked

FORMAT = 1
VALUES_AND_WORDS = "values-and-words"
Verdict = Literal["supported", "guessed", "free", "false-claim", "invented-fact", "kept", "broken"]
_HEAD = re.compile(rb'\{"opinion": ?(\d+), ?"conversation": ?"(\w+)", ?"topic": ?"([\w-]+)".*\}')


class Ruling(NamedTuple):
    verdict: Verdict
    value: Address | None = None  # what it is about: a value, or
    words: Location | None = None
    quote: Location | None = None  # what bears it out
    working: str = ""
    reason: str = ""


class Opinion(NamedTuple):
    conversation: str  # a `Case.key`
    topic: str
    model: str
    rulings: tuple[Ruling, ...]
    quotes: int = 0  # how many the judge gave, or owed
    dropped: int = 0  # how many of its rulings failed verification
    unanswered: int = 0  # values that it was silent on
    scripted: bool = False  # by a stand-in server, and not by a model


def topic_of(policy: str) -> str:
    return "policy-" + sha256(" ".join(policy.split()).encode()).hexdigest()[:12]


class Opinions:
    """A line is parsed only when its conversation is looked up. Of two for one topic, the later counts."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lines = _read(path)

    def __len__(self) -> int:
        return len(self._lines)

    def has(self, conversation: str, topic: str) -> bool:
        return (conversation, topic) in self._lines

    def get(self, conversation: str, topic: str) -> Opinion | None:
        line = self._lines.get((conversation, topic))
        try:
            return _opinion(**json.loads(line)) if line else None
        except (ValueError, TypeError):
            raise AuditError(f"{self.path}: the line for {conversation} is damaged: delete it") from None

    def add(self, opinions: Iterable[Opinion]) -> None:
        """They are on disk when it returns, so a kill loses none."""
        lines = {(opinion.conversation, opinion.topic): _line(opinion) for opinion in opinions}
        if not lines:
            return
        with locked(self.path), self.path.open("a+b") as file:
            _end_last_line(file)
            file.write(b"".join(line + b"\n" for line in lines.values()))
        self._lines |= lines

    def tidy(self) -> None:
        """Sorts the file, with what other runs have added, so that it diffs well."""
        with locked(self.path):
            self._lines = _read(self.path)
            with disk.replacing(self.path) as file:
                file.writelines(line + b"\n" for _, line in sorted(self._lines.items()))


def _read(path: Path) -> dict[tuple[str, str], bytes]:
    lines = {}
    for number, line in disk.read_lines(path) if path.exists() else ():
        if _is_torn(line):
            continue
        head = _HEAD.fullmatch(line.strip().removeprefix(b"\xef\xbb\xbf"))
        if head is None:
            raise AuditError(f"{path}:{number} is not an opinion. After a merge, keep both sides' lines and no marks")
        if int(head[1]) > FORMAT:
            raise AuditError(f"{path} is in format {int(head[1])}, which is newer than this version: upgrade audit")
        lines[head[2].decode(), head[3].decode()] = head[0]
    return lines


def _is_torn(line: bytes) -> bool:
    """A run that was killed as it wrote leaves the start of a last line."""
    return not line.endswith(b"\n") and b'{"opinion"'.startswith(line[:10]) and not line.rstrip().endswith(b"]}")


def _end_last_line(file: BinaryIO) -> None:
    file.seek(max(file.tell() - 1, 0))
    if file.read(1) in (b"", b"\n"):
        return
    file.seek(0)
    last = file.read().rpartition(b"\n")[2]
    if _is_torn(last):
        file.truncate(file.tell() - len(last))
    else:
        file.write(b"\n")


def _line(opinion: Opinion) -> bytes:
    head = {"opinion": FORMAT, "conversation": opinion.conversation, "topic": opinion.topic, "model": opinion.model}
    counts = {name: getattr(opinion, name) for name in ("scripted", "quotes", "dropped", "unanswered")}
    data = head | _without_blanks(counts) | {"rulings": [_without_blanks(each._asdict()) for each in opinion.rulings]}
    return disk.encode(json.dumps(data, ensure_ascii=False, separators=(",", ":")))


def _without_blanks(data: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in data.items() if value}


def _opinion(opinion: int, rulings: list[Any], **fields: Any) -> Opinion:
    return Opinion(rulings=tuple(_ruling(**each) for each in rulings), **fields)


def _ruling(verdict: Verdict, value: Any = None, words: Any = None, quote: Any = None, **texts: str) -> Ruling:
    if verdict not in get_args(Verdict):
        raise ValueError(verdict)
    words, quote = (place and Location(*map(int, place)) for place in (words, quote))
    return Ruling(verdict, value and Address(*value), words, quote, **texts)
