"""The texts that count as evidence, and look-ups across them that do not grow with their number."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeVar

from audit.evidence import limits
from audit.evidence.passage import Passage, Reading
from audit.messages import Words
from audit.model.conversation import Role
from audit.model.leaves import Quote
from audit.text.words import distinct_stems

if TYPE_CHECKING:
    from audit.evidence.results import Result

T = TypeVar("T")


class Source:
    """A message. One field of a tool's result is a source too, and sets what follows."""

    key = ""
    offset = 0  # of the passage in its message
    result: "Result | None" = None

    def __init__(self, role: Role, message: int, passage: Passage) -> None:
        self.role = role
        self.message = message
        self.passage = passage

    @property
    def text(self) -> str:
        return self.passage.text

    @property
    def echo(self) -> Passage | None:
        """The arguments that a result answers: repeating them proves nothing."""
        return self.result.call.echo if self.result and self.result.call else None

    def find_words(self, stems: tuple[str, ...]) -> list["Support"]:
        """Where these stems stand in a row."""
        spans = self.passage.spans_of(stems)
        if not spans or (self.echo and self.echo.spans_of(stems)):
            return []
        return [Support(self, start, end) for start, end in spans]


class Support(NamedTuple):
    """A span of a source's folded text."""

    source: Source
    start: int
    end: int
    working: Words | None = None  # how a derived value follows from it

    def overlaps(self, other: "Support") -> bool:
        return self.start < other.end and other.start < self.end

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def quote(self) -> str:
        return self.source.passage.quote(self.start, self.end)

    @property
    def evidence(self) -> Quote:
        source = self.source
        start, end = source.passage.original_span(self.start, self.end)
        return Quote(source.role, source.message, source.offset + start, source.offset + end, self.quote)


class SourceIndex(Protocol):
    """The sources of one role. Each look-up gives the newest first."""

    def with_words(self, stems: tuple[str, ...]) -> Iterable[Source]:
        """Those that may hold all these words."""

    def holding(self, reading: Reading[Any], key: Hashable) -> Iterable[Source]:
        """Those in which `reading` may file something under `key`."""

    def latest(self, count: int) -> Iterable[Source]:
        """Those of the last few messages."""


class IndexedList(list[T], Generic[T]):
    """The last few items are simply gone through. Older ones are indexed, so that a look-up stays as cheap."""

    def __init__(self, items: Iterable[T] = ()) -> None:
        super().__init__(items)
        self._indexes: dict[Hashable, tuple[int, dict[Hashable, list[T]]]] = {}

    def candidates(self, keys: Sequence[Hashable], name: Hashable, keys_of: Callable[[T], Iterable[Any]]) -> list[T]:
        """Those that may have all the keys, newest first. Of very many, the last ones and the first few."""
        recent = self[: -limits.UNINDEXED - 1 : -1]
        if len(self) <= limits.UNINDEXED:
            return recent
        done, index = self._indexes.get(name, (0, {}))
        for item in self[done : -limits.UNINDEXED]:
            for key in keys_of(item):
                index.setdefault(key, []).append(item)
        self._indexes[name] = len(self) - limits.UNINDEXED, index
        older = min((index.get(key, []) for key in (*keys[:3], *keys[-3:])), key=len)  # a few keys are enough
        if len(older) > limits.MOST_MENTIONS + limits.RECENT:
            older = older[: limits.RECENT] + older[-limits.MOST_MENTIONS :]
        return recent + older[::-1]


class SpeechIndex(IndexedList[Source]):
    def with_words(self, stems: tuple[str, ...]) -> list[Source]:
        return self.candidates(stems, "words", lambda source: distinct_stems(source.text))

    def holding(self, reading: Reading[Any], key: Hashable) -> list[Source]:
        return self.candidates([key], reading, lambda source: reading.of(source.passage))

    def latest(self, count: int) -> list[Source]:
        return self[: -count - 1 : -1]


class Search:
    """Look-ups across the sources of several roles, in order of trust."""

    def __init__(self, *indexes: SourceIndex) -> None:
        self._indexes = indexes

    @classmethod
    def of(cls, *sources: Source) -> "Search":
        return cls(SpeechIndex(sources))

    def find(self, reading: Reading[T], key: Hashable, *, echoes: bool = False) -> Iterator[tuple[Source, T]]:
        """Whatever `reading` files under `key`, most trusted and newest first."""
        for index in self._indexes:
            room = limits.MOST_MENTIONS
            for source in index.holding(reading, key):
                items = reading.of(source.passage).get(key)
                if not items or (not echoes and source.echo and key in reading.of(source.echo)):
                    continue
                for item in items[:room]:
                    yield source, item
                room -= len(items)
                if room <= 0:
                    break

    def find_words(self, stems: tuple[str, ...]) -> Iterator[Support]:
        for index in self._indexes if stems else ():
            for source in index.with_words(stems):
                yield from source.find_words(stems)

    def latest(self, count: int) -> Iterator[Source]:
        """The sources of the last few messages of each role."""
        for index in self._indexes:
            yield from index.latest(count)
