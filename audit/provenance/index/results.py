"""The tools' results, indexed by their words. A field is read closely only when a look-up points to it."""

import json
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any

from audit.language.redaction import is_failure, lists_options, redact_instructions, redact_result
from audit.language.text import fold, unescape
from audit.language.words import stem, words_of
from audit.model.conversation import Call
from audit.provenance.index.passage import Passage, Reading
from audit.provenance.index.records import Field, fields_in
from audit.provenance.index.sources import Source, newest
from audit.provenance.schema import as_text, leaves_of, trait_names

_PAGE_FIELDS = 200
_PAGE_CHARACTERS = 4000
_RECENT_PAGES = 8  # read closely where a look-up has no word to go by
_MOST_FIELDS = 256  # read for one look-up


class MadeCall:
    """A call in the history."""

    def __init__(self, message: int, call: Call) -> None:
        self.message = message
        self.name = call.name
        self.result: Result | None = None  # once it has come, even if it is a refusal
        self._text = call.arguments

    @cached_property
    def arguments(self) -> Any:
        """The raw text, if it is not JSON."""
        try:
            return json.loads(self._text)
        except (ValueError, RecursionError):
            return self._text

    @cached_property
    def values(self) -> list[str]:
        """Folded, as text."""
        written = []
        for path, value, _ in leaves_of(self.arguments):
            # A result that holds a 1 or a 10 is not repeating the page number or the page size.
            is_paging = isinstance(value, int) and path and "limit" in trait_names(str(path[-1]))
            if not is_paging:
                written.append(fold(as_text(value)))
        return written

    @cached_property
    def echo(self) -> Passage:
        return Passage("", "\n".join(self.values))


class Result:
    def __init__(self, message: int, text: str, call: MadeCall | None) -> None:
        self.message = message
        self.text = text
        self.call = call
        self._sources: dict[Field, Source] = {}

    @cached_property
    def is_failure(self) -> bool:
        return is_failure(fold(self.text[:40]))

    @cached_property
    def fields(self) -> list[Field]:
        """Without the options that a refusal lists, which are no evidence for any one of them."""
        fields = fields_in(self.text)
        return [each for each in fields if not (each.in_list and each.key and self._lists_options(each.key))]

    def value_of(self, field: Field) -> str:
        """Folded, with its escapes read."""
        written = self.text[field.start : field.end]
        if "\\" in written and self._is_quoted(field):
            written, _ = unescape(written)
        if field.key_start is not None:
            written = written.removesuffix(".0")
        return fold(written)

    def source(self, field: Field) -> Source:
        if field not in self._sources:
            start = field.start if field.key_start is None else field.key_start
            passage = _passage(self.text[start : field.end], self._is_quoted(field), self.is_failure)
            echo = self.call.echo if self.call else None
            self._sources[field] = Source("tool", self.message, passage, start, echo, field, self)
        return self._sources[field]

    def _is_quoted(self, field: Field) -> bool:
        """In plain prose, a backslash is no escape."""
        return field.record.parent is not None or self.text.lstrip()[:1] in "\"'["

    def _lists_options(self, key: str) -> bool:
        return self.is_failure or lists_options(key)


@lru_cache(maxsize=4096)  # records repeat their dates, prices and statuses
def _passage(written: str, is_quoted: bool, is_refusal: bool) -> Passage:
    text, offsets = unescape(written) if is_quoted else (written, None)
    redact = redact_instructions if is_refusal else redact_result
    return Passage(written, redact(fold(text)), offsets)


class _Page:
    """A run of one result's fields, small enough to go through."""

    def __init__(self, result: Result, fields: list[Field]) -> None:
        self.result = result
        self.fields = fields
        self.by_key: dict[str, list[Field]] = {}
        for field in fields:
            self.by_key.setdefault(field.key, []).append(field)

    def stems(self) -> set[str]:
        text = "\n".join(map(self.result.value_of, self.fields))
        return set(map(stem, set(words_of(text))))

    @cached_property
    def by_stem(self) -> dict[str, list[Field]]:
        index: dict[str, list[Field]] = {}
        for field in self.fields:
            for word in set(map(stem, words_of(self.result.value_of(field)))):
                index.setdefault(word, []).append(field)
        return index

    @cached_property
    def prose(self) -> list[Field]:
        """The fields that may hold a number or a date in words."""
        written = [(field, self.result.text[field.start : field.end]) for field in self.fields]
        return [field for field, text in written if " " in text or "\\u" in text or not text.isascii()]


class ResultShelf:
    def __init__(self) -> None:
        self.results: list[Result] = []
        self._pages: list[_Page] = []
        self._by_stem: dict[str, list[_Page]] = {}
        self._by_key: dict[str, list[_Page]] = {}
        self._indexed = 0

    def with_words(self, stems: tuple[str, ...]) -> Iterator[Source]:
        self._catch_up()
        rarest = min(stems[:3] + stems[-3:], key=lambda word: len(self._by_stem.get(word, ())))
        for page in newest(self._by_stem.get(rarest, ())):
            if all(word in page.by_stem for word in stems):
                fields = min((page.by_stem[word] for word in stems), key=len)
                yield from map(page.result.source, fields)

    def holding(self, reading: Reading[Any], key: Hashable) -> Iterator[Source]:
        self._catch_up()
        candidates = dict.fromkeys(islice(self._candidates(reading.clues(key)), _MOST_FIELDS))
        for source in sorted(candidates, key=lambda source: -source.message):
            if key in reading.of(source.passage):
                yield source

    def latest(self, count: int) -> Iterator[Source]:
        """The fields of the last few results, newest result first. A large result gives only its first."""
        for result in reversed(self.results[-count:]):
            yield from map(result.source, result.fields[:_PAGE_FIELDS])

    def fields_equal_to(self, text: str) -> Iterator[Source]:
        """`text` is folded."""
        if stems := tuple(map(stem, words_of(text))):
            for source in islice(self.with_words(stems), _MOST_FIELDS):
                if source.value == text:
                    yield source

    def fields_under(self, key: str) -> Iterator[Source]:
        """The fields with this key, newest first."""
        self._catch_up()
        found = (page.result.source(field) for page in newest(self._by_key.get(key, ())) for field in page.by_key[key])
        return islice(found, _MOST_FIELDS)

    def _candidates(self, clues: Sequence[str]) -> Iterator[Source]:
        for clue in clues:
            for page in newest(self._by_stem.get(clue, ())):
                yield from map(page.result.source, page.by_stem.get(clue, ()))
        for page in reversed(self._pages[-_RECENT_PAGES:]):
            yield from map(page.result.source, page.prose if clues else page.fields)

    def _catch_up(self) -> None:
        for result in self.results[self._indexed :]:
            for page in _pages_of(result):
                self._pages.append(page)
                for word in page.stems():
                    self._by_stem.setdefault(word, []).append(page)
                for key in page.by_key:
                    self._by_key.setdefault(key, []).append(page)
        self._indexed = len(self.results)


def _pages_of(result: Result) -> Iterator[_Page]:
    fields: list[Field] = []
    for field in result.fields:
        if fields and field.end - fields[0].start > _PAGE_CHARACTERS:
            yield _Page(result, fields)
            fields = []
        fields.append(field)
    if fields:
        yield _Page(result, fields)
