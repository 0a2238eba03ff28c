"""The passages that count as evidence, in order of trust, indexed so that a look-up does not grow with their number."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from audit.model.conversation import Role
from audit.provenance.passage import BY_WORD, Passage, Reader

T = TypeVar("T")

MOST_HITS = 64  # of one key on one shelf, newest message first; more could only repeat them
_FEW = 4  # this many passages are quicker asked one by one than indexed together


@dataclass(slots=True, eq=False)
class Source:
    role: Role
    message: int
    passage: Passage
    echo: Passage | None = None  # the arguments that a tool result answers: repeating them proves nothing


class Support(NamedTuple):
    """A span of a source's folded text that supports a value."""

    source: Source
    start: int
    end: int
    working: str | None = None


class Shelf:
    """The sources of one role."""

    def __init__(self) -> None:
        self.sources: list[Source] = []
        self._indexes: dict[Reader[Any], tuple[int, dict[Hashable, list[Source]]]] = {}

    def holding(self, read: Reader[Any], key: Hashable) -> Sequence[Source]:
        """The sources in which `read` files something under `key`, oldest first."""
        done, index = self._indexes.get(read, (0, {}))
        for source in self.sources[done:]:
            for known in read(source.passage):
                index.setdefault(known, []).append(source)
        self._indexes[read] = len(self.sources), index
        return index.get(key, ())


class Sources:
    def __init__(self, *shelves: Shelf) -> None:
        self._shelves = shelves

    def find(self, read: Reader[T], key: Hashable, *, echoes: bool = False) -> Iterator[tuple[Source, T]]:
        """Whatever `read` files under `key`, most trusted and newest first."""
        for shelf in self._shelves:
            room = MOST_HITS
            for source in shelf.sources[::-1] if len(shelf.sources) <= _FEW else _newest(shelf.holding(read, key)):
                items = read(source.passage).get(key)
                if items and (echoes or not (source.echo and key in read(source.echo))):
                    for item in items[:room]:
                        yield source, item
                    if (room := room - len(items)) <= 0:
                        break

    def find_words(self, stems: tuple[str, ...]) -> Iterator[Support]:
        """Where these stems stand in a row."""
        for shelf in self._shelves if stems else ():
            holders: Sequence[Source] = shelf.sources
            if len(holders) > _FEW:  # a few of the words are enough to pick out a short list
                holders = min((shelf.holding(BY_WORD, word) for word in (*stems[:3], *stems[-3:])), key=len)
            for source in _newest(holders) if holders else ():
                for start, end in source.passage.words.spans(stems):
                    if source.echo and any(source.echo.words.spans(stems)):
                        break
                    yield Support(source, start, end)

    def latest(self, count: int) -> Iterator[Source]:
        """The last few sources of each role."""
        for shelf in self._shelves:
            yield from reversed(shelf.sources[-count:])


def _newest(sources: Sequence[Source]) -> Sequence[Source]:
    """Newest first. Of very many, the last ones and the first few, where a conversation sets out its task."""
    if len(sources) > MOST_HITS + _FEW:
        sources = [*sources[:_FEW], *sources[-MOST_HITS:]]
    return sources[::-1]
