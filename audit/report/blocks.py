"""The pieces of a report for the terminal or for Markdown, and how they are cut to fit."""

import unicodedata
from collections.abc import Sequence
from itertools import accumulate
from typing import Literal, NamedTuple

from audit.privacy.masking import masked_together
from audit.report.escaping import one_line, visible

Tone = Literal["good", "bad", "warn", "plain"]
_CELL = 72  # columns
_LINE = 150
_SENTENCE = 320
_BODY_LINES = 7


class Headline(NamedTuple):
    word: str
    sentence: str
    tone: Tone
    notes: list[str]


class Heading(NamedTuple):
    text: str


class Field(NamedTuple):
    label: str
    text: str
    code: bool = False
    whole: bool = False  # it is of no use if cut short, like a command


class Item(NamedTuple):
    title: str
    aside: str = ""
    tone: Tone = "plain"
    body: str = ""  # may have several lines
    fields: Sequence[Field] = ()


class Table(NamedTuple):
    header: list[str]
    rows: list[list[str]]


Block = Headline | Heading | Item | Table | str


def clipped(block: Block) -> Block:
    """The block cut to a few lines, however long the text from a session is."""
    match block:
        case Headline():
            return block._replace(notes=[_clip(note, _SENTENCE) for note in block.notes])
        case Table(header, rows):
            return Table(header, [[_clip(cell, _CELL) for cell in row] for row in rows])
        case Item():
            fields = [each if each.whole else each._replace(text=_clip(each.text, _LINE)) for each in block.fields]
            return block._replace(title=_clip(block.title, _LINE), body=_first_lines(block.body), fields=fields)
    return block


def masked_block(block: Block) -> Block:
    """The block with personal data masked. A `whole` field, such as a command, stays as it is."""
    match block:
        case Headline():
            return block._replace(notes=masked_together(block.notes))
        case Table(header, rows):
            return Table(header, [masked_together(row) for row in rows])
        case Item():
            title, body, *texts = masked_together([block.title, block.body, *(each.text for each in block.fields)])
            pairs = zip(block.fields, texts, strict=True)
            fields = [each if each.whole else each._replace(text=text) for each, text in pairs]
            return block._replace(title=title, body=body, fields=fields)
    return block


def _first_lines(text: str) -> str:
    first, *others = visible(text).split("\n")
    lines = [_clip(first, _SENTENCE), *(_clip(line, _LINE) for line in others[: _BODY_LINES - 1])]
    if len(others) >= _BODY_LINES:
        lines.append("…")
    return "\n".join(lines)


def width(text: str) -> int:
    """In a terminal's columns."""
    if text.isascii():
        return len(text)
    shown = (character for character in text if unicodedata.category(character) not in ("Mn", "Me", "Cf"))
    return sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in shown)


def _clip(text: str, columns: int) -> str:
    text = one_line(text)
    if len(text) * 2 <= columns:
        return text
    used = accumulate(max(width(character), 1) for character in text)
    return next((text[: position - 1] + "…" for position, total in enumerate(used) if total > columns), text)
