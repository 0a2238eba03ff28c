"""The passages that count as evidence, in order of trust, indexed so that a look-up does not grow with their number."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from audit.provenance.passage import Passage
from audit.session import Role

T = TypeVar("T")
Reader = Callable[[Passage], Mapping[Any, Sequence[T]]]

MOST_HITS = 64  # of one key on one shelf, newest message first; more could only repeat them
_FEW = 4  # this many passages are quicker asked one by one than indexed together


@dataclass(frozen=True, slots=True, eq=False)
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
        """Oldest first."""
        if len(self.sources) <= _FEW:
            return [source for source in self.sources if key in read(source.passage)]
        done, index = self._indexes.get(read, (0, {}))
        for source in self.sources[done:]:
            for known in read(source.passage):
                index.setdefault(known, []).append(source)
        self._indexes[read] = len(self.sources), index
        return index.get(key, ())


def _places(passage: Passage) -> Mapping[str, Sequence[int]]:
    return passage.words.places


class Sources:
    def __init__(self, *shelves: Shelf) -> None:
        self._shelves = shelves

    def find(self, read: Reader[T], key: Hashable, *, echoes: bool = False) -> Iterator[tuple[Source, T]]:
        """Whatever `read` files under `key`, most trusted and newest first."""
        for shelf in self._shelves:
            room = MOST_HITS
            for source in _newest(shelf.holding(read, key)) if shelf.sources else ():
                if echoes or not (source.echo and key in read(source.echo)):
                    for item in read(source.passage)[key][:room]:
                        room -= 1
                        yield source, item
                if not room:
                    break

    def find_words(self, stems: tuple[str, ...]) -> Iterator[Support]:
        """Where these stems stand in a row."""
        for shelf in self._shelves:
            if not (shelf.sources and stems):
                continue
            # A few of the words are enough to pick out a short list of passages.
            holders = min((shelf.holding(_places, word) for word in {*stems[:3], *stems[-3:]}), key=len)
            for source in _newest(holders):
                for start, end in source.passage.words.spans(stems):
                    if source.echo and any(source.echo.words.spans(stems)):
                        break
                    yield Support(source, start, end)

    def latest(self, count: int) -> Iterator[Source]:
        """The last few sources of each role."""
        for shelf in self._shelves:
            yield from reversed(shelf.sources[-count:])


def _newest(sources: Sequence[Source]) -> Iterator[Source]:
    """The newest, and the first few, where a conversation sets out its task."""
    yield from islice(reversed(sources), MOST_HITS)
    yield from sources[: min(_FEW, max(len(sources) - MOST_HITS, 0))]
