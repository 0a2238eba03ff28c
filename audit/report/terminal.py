"""An outline's blocks, laid out for a terminal."""

from collections.abc import Iterable, Iterator, Sequence
from textwrap import indent

from click import style, unstyle

from audit.report.blocks import Block, Heading, Headline, Item, Table, Tone, width
from audit.report.escaping import one_line, visible

_COLOURS: dict[Tone, str | None] = {"good": "green", "bad": "red", "warn": "yellow", "plain": None}


def render(blocks: Iterable[Block], colour: bool = False) -> str:
    return "".join(pieces(blocks, colour))


def pieces(blocks: Iterable[Block], colour: bool) -> Iterator[str]:
    for number, block in enumerate(blocks):
        text = "\n" * bool(number) + "\n".join(_lines(block)) + "\n"
        yield text if colour else unstyle(text)


def strong(text: str, tone: Tone = "plain") -> str:
    return style(one_line(text), fg=_COLOURS[tone], bold=True)


def faint(text: str) -> str:
    return style(one_line(text), dim=True)


def padded(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [list(map(one_line, row)) for row in (header, *rows)]
    widths = [max(map(width, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * columns for columns in widths])
    return "\n".join("  ".join(map(padded, line, widths)).rstrip() for line in lines)


def _lines(block: Block) -> Iterator[str]:
    match block:
        case Headline(word, sentence, tone, notes):
            yield f"{strong(word, tone)}  {one_line(sentence)}"
            yield from map(one_line, notes)
        case Heading(text):
            yield strong(text)
        case Table(header, rows):
            yield indent(table(header, rows), "  ")
        case Item(title, aside, tone, body, fields):
            yield f"  {strong(title, tone)}" + (aside and "  " + faint(f"({aside})"))
            if body:
                yield indent(visible(body), "    ")
            columns = max((width(field.label) for field in fields), default=0)
            for field in fields:
                yield f"    {faint(padded(field.label, columns))}  {one_line(field.text)}"
        case _:
            yield f"  {one_line(block)}"
