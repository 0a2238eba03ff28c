"""Look-ups across the tools' results."""

from collections.abc import Hashable, Iterator
from itertools import chain, islice
from typing import Any

from audit.evidence import limits
from audit.evidence.passage import Reading
from audit.evidence.records import Field
from audit.evidence.results import Page, Result
from audit.evidence.sources import IndexedList
from audit.text.folding import fold
from audit.text.words import distinct_stems, stems_of


class ResultIndex:
    def __init__(self) -> None:
        self.results: list[Result] = []
        self._pages = IndexedList[Page]()

    def add(self, result: Result) -> None:
        self.results.append(result)
        self._pages += result.pages

    def with_words(self, stems: tuple[str, ...]) -> Iterator[Field]:
        for page in self._pages_with(stems):
            yield from page.with_words(stems)

    def holding(self, reading: Reading[Any], key: Hashable) -> list[Field]:
        """The fields that have a clue, and then the latest that need none, until there is enough to read."""
        clues = reading.clues(key)
        clued = (field for clue in dict.fromkeys(clues) for field in self.with_words((clue,)))
        recent = reversed(self._pages[-limits.BINDING :])
        unclued = (field for page in recent for field in (page.prose if clues else page.fields))
        found: dict[Field, None] = {}
        room = limits.MOST_CHARACTERS
        for field in islice(chain(clued, unclued), limits.MOST_FIELDS):
            found[field] = None
            room -= field.end - field.offset
            if room < 0:
                break
        return sorted(found, key=lambda field: -field.message)

    def latest(self, count: int) -> Iterator[Field]:
        """The fields of the last few results, newest result first. A large result gives only its first."""
        for result in reversed(self.results[-count:]):
            yield from result.fields[: limits.MOST_FIELDS]

    def fields_equal_to(self, text: str) -> list[Field]:
        """`text` is folded."""
        found = (field for page in self._pages_with(stems_of(text)) for field in page.fields if field.value == text)
        return list(islice(found, limits.MOST_FIELDS))

    def fields_under(self, key: str) -> Iterator[Field]:
        """The fields with this key, newest first."""
        found = (field for page in self._pages_with(stems_of(fold(key))) for field in page.fields if field.key == key)
        return islice(found, limits.MOST_FIELDS)

    def _pages_with(self, stems: tuple[str, ...]) -> Iterator[Page]:
        """Newest first. A stem is the start of its word, so a page without its letters cannot hold it."""
        longest = max(stems, key=len, default="")
        for page in self._pages.candidates(stems, "words", lambda page: distinct_stems(page.text)) if stems else ():
            if longest in page.text and all(map(page.text.__contains__, stems)):
                yield page
