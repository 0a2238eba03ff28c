"""The passages that count as evidence, in order of trust, indexed so that a look-up does not grow with their number."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from audit.model.conversation import Role
from audit.provenance.passage import BY_WORD, Passage, Reader

T = TypeVar("T")

MOST_HITS = 64  # of one key on one role, newest message first; more could only repeat them
_OPENING = 4  # messages in which a conversation sets out its task


@dataclass(slots=True, eq=False)
class EvidenceText:
    """The part of one message that counts as evidence."""

    role: Role
    message: int
    passage: Passage
    echo: Passage | None = None  # the arguments that a tool result answers: repeating them proves nothing


class Support(NamedTuple):
    """A span of a source's folded text that supports a value."""

    source: EvidenceText
    start: int
    end: int
    working: str | None = None


class RoleIndex:
    """The sources of one role."""

    def __init__(self) -> None:
        self.sources: list[EvidenceText] = []
        self._indexes: dict[Reader[Any], tuple[int, dict[Hashable, list[EvidenceText]]]] = {}

    def holding(self, read: Reader[Any], key: Hashable) -> Sequence[EvidenceText]:
        """The sources in which `read` files something under `key`, oldest first."""
        done, index = self._indexes.get(read, (0, {}))
        for source in self.sources[done:]:
            for known in read(source.passage):
                index.setdefault(known, []).append(source)
        self._indexes[read] = len(self.sources), index
        return index.get(key, ())


class EvidenceSearch:
    """Look-ups across some of the roles, in order of trust."""

    def __init__(self, *roles: RoleIndex) -> None:
        self._roles = roles

    def find(self, read: Reader[T], key: Hashable, *, echoes: bool = False) -> Iterator[tuple[EvidenceText, T]]:
        """Whatever `read` files under `key`, most trusted and newest first."""
        for role in self._roles:
            room = MOST_HITS
            for source in _newest(role.holding(read, key)):
                if not echoes and source.echo and key in read(source.echo):
                    continue
                items = read(source.passage)[key]
                for item in items[:room]:
                    yield source, item
                room -= len(items)
                if room <= 0:
                    break

    def find_words(self, stems: tuple[str, ...]) -> Iterator[Support]:
        """Where these stems stand in a row."""
        if not stems:
            return
        sample = (*stems[:3], *stems[-3:])  # a few of the words are enough to pick out a short list
        for role in self._roles:
            holders = min((role.holding(BY_WORD, word) for word in sample), key=len)
            for source in _newest(holders):
                for start, end in source.passage.words.spans(stems):
                    if source.echo and any(source.echo.words.spans(stems)):
                        break
                    yield Support(source, start, end)

    def latest(self, count: int) -> Iterator[EvidenceText]:
        """The last few sources of each role."""
        for role in self._roles:
            yield from reversed(role.sources[-count:])


def _newest(sources: Sequence[EvidenceText]) -> Sequence[EvidenceText]:
    """Newest first. Of very many, the last ones and the first few."""
    if len(sources) > MOST_HITS + _OPENING:
        sources = [*sources[:_OPENING], *sources[-MOST_HITS:]]
    return sources[::-1]
