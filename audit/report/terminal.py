"""An outline's blocks, laid out for a terminal."""

from collections.abc import Iterable, Iterator
from textwrap import indent

from click import style

from audit.report.blocks import Block, Heading, Headline, Item, Table, Tone, width
from audit.report.escaping import one_line, visible

_COLOURS: dict[Tone, str | None] = {"good": "green", "bad": "red", "warn": "yellow", "plain": None}


def render(blocks: Iterable[Block], colour: bool = False) -> str:
    return "".join(pieces(blocks, colour))


def pieces(blocks: Iterable[Block], colour: bool) -> Iterator[str]:
    paint = Paint(colour)
    gap = ""
    for block in blocks:
        yield gap + "\n".join(_lines(block, paint)) + "\n"
        gap = "\n"


class Paint:
    def __init__(self, colour: bool) -> None:
        self._colour = colour

    def strong(self, text: str, tone: Tone = "plain") -> str:
        return style(one_line(text), fg=_COLOURS[tone], bold=True) if self._colour else one_line(text)

    def faint(self, text: str) -> str:
        return style(one_line(text), dim=True) if self._colour else one_line(text)


def padded(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


def _lines(block: Block, paint: Paint) -> Iterator[str]:
    match block:
        case Headline(word, sentence, tone, notes):
            yield f"{paint.strong(word, tone)}  {one_line(sentence)}"
            yield from map(one_line, notes)
        case Heading(text):
            yield paint.strong(text)
        case Table(header, rows):
            from tabulate import tabulate  # slow to import, and many reports have no table

            yield indent(tabulate([map(one_line, row) for row in rows], header, disable_numparse=True), "  ")
        case Item(title, aside, tone, body, fields):
            yield f"  {paint.strong(title, tone)}" + (aside and "  " + paint.faint(f"({aside})"))
            if body:
                yield indent(visible(body), "    ")
            columns = max((width(field.label) for field in fields), default=0)
            for field in fields:
                yield f"    {paint.faint(padded(field.label, columns))}  {one_line(field.text)}"
        case _:
            yield f"  {one_line(block)}"
