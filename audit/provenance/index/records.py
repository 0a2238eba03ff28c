"""A tool's result as records, in which a value keeps its key, its siblings and its place in the text.

JSON and Python literals are scanned, not parsed: a parser keeps no positions, and refuses a result that was cut short.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from audit.language.text import Span

_STRING = r""""(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+'"""
_TOKEN = re.compile(
    rf"(?:(?P<key>{_STRING})\s*:\s*)?"
    rf"(?:(?P<opening>[{{\[(])|(?P<string>{_STRING})|(?P<bare>[\w.+-]++(?:\([^()]*+\))?))"
    r"|(?P<closing>[}\])])"
)
_STRUCTURE = re.compile(r"""\{\s*["']|\[\s*[{\["']|^\s*\[\s*-?[0-9][0-9.]*\s*,""")
_LEAD_IN = 200  # characters of prose that may stand before a structure
_LONGEST_FIELD = 600  # longer text is cut into pieces, so that a look-up reads only the piece that it needs
_NOTHING = ("null", "None", "NaN", "")


@dataclass(slots=True, eq=False)
class Record:
    parent: "Record | None" = None
    fields: list["Field"] = field(default_factory=list)
    children: list["Record"] = field(default_factory=list)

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


@dataclass(slots=True, eq=False)
class Field:
    record: Record
    key: str  # empty for prose, and for a key that is itself data
    start: int  # of the value in the result's text, without quotes
    end: int
    key_start: int | None = None  # for a bare value such as a number, which is read together with its key
    in_list: bool = False  # it is one of several under its key, so it does not stand for its record
    value: str | None = None  # folded, once it has been read


@dataclass(slots=True)
class _Level:
    record: Record
    key: str
    is_list: bool


def fields_in(text: str, start: int, end: int) -> list[Field]:
    """In order. Whatever is outside a structure is a field with no key."""
    outside = Record()
    fields: list[Field] = []
    keys: set[str] = set()
    while opening := _STRUCTURE.search(text, start, min(start + _LEAD_IN, end)):
        fields += _prose(text, outside, start, opening.start())
        start = _scan(text, (opening.start(), end), outside, fields, keys)
    return fields + _prose(text, outside, start, end)


def _scan(text: str, span: Span, outside: Record, fields: list[Field], keys: set[str]) -> int:
    """Adds the fields of the structure that opens the span, and returns where it ends."""
    levels: list[_Level] = []
    level = _Level(outside, "", True)
    for token in _TOKEN.finditer(text, *span):
        kind = token.lastgroup
        if kind == "closing":
            level = levels.pop()
            if not levels:
                return token.end()
            continue
        key = token["key"][1:-1] if token["key"] else level.key
        record = level.record
        if kind == "opening":
            levels.append(level)
            if token["opening"] == "{":
                record = Record(level.record)
                level.record.children.append(record)
            outer_key = level.key
            level = _Level(record, key, token["opening"] != "{")
            if token["key"] and any(map(str.isdigit, key)):  # records filed under their ids
                fields.append(_added(Field(record, outer_key, token.start() + 1, token.end("key") - 1)))
        elif kind == "string":
            for begin, end in _pieces(text, token.start(kind) + 1, token.end() - 1):
                fields.append(_added(Field(record, key, begin, end, None, level.is_list)))
        elif token["bare"] not in _NOTHING:
            fields.append(_added(Field(record, key, token.start("bare"), token.end(), token.start(), level.is_list)))
        if token["key"] and key not in keys:  # a key can be evidence too, but once is enough
            keys.add(key)
            fields.append(Field(record, "", token.start() + 1, token.end("key") - 1, None, True))
    return span[1]


def _added(new: Field) -> Field:
    new.record.fields.append(new)
    return new


def _prose(text: str, record: Record, start: int, end: int) -> list[Field]:
    if not text[start:end].strip():
        return []
    return [Field(record, "", *piece) for piece in _pieces(text, start, end)]


def _pieces(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    while end - start > _LONGEST_FIELD:
        cut = _break_before(text, start + _LONGEST_FIELD // 2, start + _LONGEST_FIELD)
        yield start, cut
        start = cut
    if start < end:
        yield start, end


def _break_before(text: str, floor: int, limit: int) -> int:
    for mark in ("\n", "\\n", "。", ". ", " "):
        found = text.rfind(mark, floor, limit)
        if found >= 0:
            return found + len(mark)
    return limit
