"""A tool's result as records, in which a value keeps its key, its siblings and its place in the text.

JSON and Python literals are scanned, not parsed: a parser keeps no positions, and refuses a result that was cut short.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING

from audit.evidence import limits
from audit.evidence.passage import Passage
from audit.evidence.sources import Source, Support
from audit.text.descriptors import describing_terms, naming_words
from audit.text.dialogue.non_evidence import redact_instructions, redact_result
from audit.text.folding import Span, fold, unescape, without_escapes
from audit.text.lazy import cached_property
from audit.text.terms import Term

if TYPE_CHECKING:
    from audit.evidence.results import Result

_STRING = "|".join(rf"{quote}[^{quote}\\]*+(?:\\.[^{quote}\\]*+)*+{quote}" for quote in "\"'")
_TOKEN = re.compile(
    rf"(?![\s,])(?:(?:(?P<key>{_STRING})\s*+:\s*+)?"
    rf"(?:(?P<opening>[{{\[(])|(?P<string>{_STRING})|(?P<bare>[\w.+-]++(?:\([^()]*+\))?))"
    r"|(?P<closing>[}\])]))"
)
_STRUCTURE = re.compile(r"""\{\s*["']|\[\s*[{\["']|^\s*\[\s*-?[0-9][0-9.]*\s*,""")
_DIGIT = re.compile(r"\d")
_LEAD_IN = 200  # characters of prose that may stand before a structure
_LONGEST_FIELD = 600  # longer text is cut into pieces, so that a look-up reads only the piece that it needs
_BREAKS = ("}, {", "},{", "},", "\n", "\\n", "。", ". ", ", ", " ")  # the best first
_NOTHING = ("null", "None", "NaN", "")


class Record:
    def __init__(self, result: "Result", parent: "Record | None" = None, key: str = "") -> None:
        self.result = result
        self.parent = parent
        self.key = key  # of the list or the map that holds it
        self.fields: list[Field] = []
        self.children: list[Record] = []
        if parent:
            parent.children.append(self)

    def all_fields(self) -> Iterator["Field"]:
        """Its own first, then those of the records inside it."""
        records = [self]
        for record in records:  # the list grows as it is read
            yield from record.fields
            records += record.children

    def is_inside(self, other: "Record") -> bool:
        record: Record | None = self
        while record is not None and record is not other:
            record = record.parent
        return record is other

    @cached_property
    def terms(self) -> frozenset[Term]:
        """By which people can describe it. A whole name counts beside its words."""
        fields = islice(self.all_fields(), limits.MOST_FIELDS)
        return frozenset([f"={name}" for name in self.names]).union(*[describing_terms(each.value) for each in fields])

    @cached_property
    def names(self) -> frozenset[str]:
        """What it is called."""
        fields = self.fields[: limits.MOST_SIBLINGS]
        return frozenset(name for field in fields for name in naming_words(field.key, field.value))


class Field(Source):
    """Its key is empty for prose, and for a key that is itself data. Its passage is read when a look-up points to it.

    A bare value such as a number is read together with its key, from `key_start`.
    """

    role = "tool"
    result: "Result"

    def __init__(self, record: Record, key: str, span: Span, in_list: bool = False, key_start: int = 0) -> None:
        self.result = result = record.result
        self.message = result.message
        self.record = record
        self.key = key
        self.start, self.end = start, end = span  # of the value in the result's text, without quotes
        self.offset = key_start or start
        self.in_list = in_list  # it is one of several under its key, so it does not stand for its record
        written = result.text[start:end]
        if "\\" in written and self._is_quoted:
            written = without_escapes(written)
        self.value = fold(written.removesuffix(".0") if key_start else written)
        record.fields.append(self)

    @cached_property
    def passage(self) -> Passage:  # type: ignore[override]
        return _passage(self.result.text[self.offset : self.end], self._is_quoted, self.result.is_refusal)

    @property
    def written(self) -> str:
        return self.result.text[self.start : self.end]

    @property
    def whole(self) -> Support:
        return Support(self, self.start - self.offset, len(self.text))

    @cached_property
    def terms(self) -> frozenset[Term]:
        """Of the record that it stands for, and its own last digits: "the card ending in 4242"."""
        terms = describing_terms(self.value) if self.in_list else self.record.terms
        return terms | {self.value[-4:]} if self.value[-4:].isdigit() else terms

    @property
    def _is_quoted(self) -> bool:
        """In plain prose, a backslash is no escape."""
        return self.record.parent is not None or self.result.is_structured


def names_in(fields: list[Field]) -> frozenset[str]:
    """Of the records that they stand for."""
    return frozenset().union(*[field.record.names for field in fields[: limits.MOST_TERMS] if not field.in_list])


@lru_cache(maxsize=4096)  # records repeat their dates, prices and statuses
def _passage(written: str, is_quoted: bool, is_refusal: bool) -> Passage:
    text, offsets = unescape(written) if is_quoted else (written, None)
    redact = redact_instructions if is_refusal else redact_result
    return Passage(written, redact(fold(text)), offsets)


def fields_in(result: "Result", span: Span, keys: dict[str, int]) -> list[Field]:
    """In order. Whatever is outside a structure is a field with no key. Notes in `keys` where each first stands."""
    outside = Record(result)
    fields: list[Field] = []
    start, end = span
    while opening := _STRUCTURE.search(result.text, start, min(start + _LEAD_IN, end)):
        fields += _prose(result, start, opening.start())
        start = _scan(outside, (opening.start(), end), fields, keys)
    return fields + _prose(result, start, end)


def _scan(outside: Record, span: Span, fields: list[Field], keys: dict[str, int]) -> int:
    """Adds the fields of the structure that opens the span, and returns where it ends."""
    text = outside.result.text
    record, outer_key, in_list = outside, "", True
    levels: list[tuple[Record, str, bool]] = []  # those three, for each level around this one
    for token in _TOKEN.finditer(text, *span):
        quoted_key, opening, string, bare, closing = token.groups()
        start, end = token.span()
        key = quoted_key[1:-1] if quoted_key else outer_key
        if key not in keys:
            keys[key] = start + 1
        if string and 2 < len(string) < _LONGEST_FIELD:
            fields.append(Field(record, key, (end - len(string) + 1, end - 1), in_list))
        elif string:
            long = pieces(text, end - len(string) + 1, end - 1, _LONGEST_FIELD)
            fields += [Field(record, key, piece, in_list) for piece in long]
        elif opening:
            levels.append((record, outer_key, in_list))
            is_an_id = _DIGIT.search(key)  # records are filed under their ids
            if opening == "{":
                record = Record(record.result, record, outer_key if is_an_id else key)
            if quoted_key and is_an_id:
                fields.append(Field(record, outer_key, (start + 1, start + 1 + len(key))))
            outer_key, in_list = key, opening != "{"
        elif closing:
            record, outer_key, in_list = levels.pop()
            if not levels:
                return end
        elif bare not in _NOTHING:
            fields.append(Field(record, key, (end - len(bare), end), in_list, start))
    return span[1]


def _prose(result: "Result", start: int, end: int) -> list[Field]:
    text = result.text
    spans = [each for each in pieces(text, start, end, _LONGEST_FIELD) if text[slice(*each)].strip()]
    return [Field(Record(result), "", span) for span in spans]


def pieces(text: str, start: int, end: int, longest: int) -> list[Span]:
    """Each is cut at the best break in its second half."""
    found = []
    while end - start > longest:
        breaks = ((text.rfind(mark, start + longest // 2, start + longest), mark) for mark in _BREAKS)
        cut = next((place + len(mark.rstrip("{")) for place, mark in breaks if place >= 0), start + longest)
        found.append((start, cut))
        start = cut
    if start < end:
        found.append((start, end))
    return found
