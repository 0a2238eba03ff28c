"""The report as Markdown, for a pull request or a CI summary. Personal data is masked."""

import re
from collections.abc import Iterable, Iterator

from audit.report.blocks import Block, Heading, Headline, Item, Table, masked_block
from audit.report.escaping import one_line
from audit.report.formats import Report
from audit.report.outline import outline
from audit.report.phrases import Phrases

_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
# Markup, and what GitHub would turn into a link. An underscore inside a word is harmless.
_ACTIVE = re.compile(r"[\\`*\[\]|~$#]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.|^[-+=]|(?<=^\d)[.)]", re.IGNORECASE)
_UNSAFE_IN_CODE = re.compile(r"[`<>|]|\]\(|://")


def render(report: Report) -> Iterator[str]:
    say = Phrases(report.say.language, masks=True)
    yield from _pieces(outline(report.overview, say, report.findings), say("title"))


def document(blocks: Iterable[Block], title: str) -> str:
    return "".join(_pieces(map(masked_block, blocks), title))


def _pieces(blocks: Iterable[Block], title: str) -> Iterator[str]:
    yield f"# {title}\n"
    for block in blocks:
        yield "\n" + "\n".join(_lines(block)) + "\n"


def _text(text: str) -> str:
    plain = one_line(text).strip().translate(_ENTITIES)
    escaped = _ACTIVE.sub(r"\\\g<0>", plain)
    return escaped.replace("@", "@&#8203;")  # a zero-width space, so that it mentions nobody


def _code(text: str) -> str:
    return _text(text) if _UNSAFE_IN_CODE.search(text) else f"`{one_line(text)}`"


def _lines(block: Block) -> Iterator[str]:
    match block:
        case Headline(word, sentence, _, notes):
            yield f"**{word}** {_text(sentence)}"
            yield from (f"\n{_text(note)}" for note in notes)
        case Heading(text):
            yield f"## {_text(text)}"
        case Table(header, rows):
            yield f"| {' | '.join(map(_text, header))} |"
            yield "|" + " --- |" * len(header)
            yield from (f"| {' | '.join(map(_text, row))} |" for row in rows)
        case Item(title, aside, _, body, fields):
            yield f"### {_text(title)}" + (aside and f" ({_text(aside)})")
            if body:
                yield "\n" + "  \n".join(map(_text, body.split("\n")))
            if fields:
                yield ""
            for field in fields:
                value = _code(field.text) if field.code else _text(field.text)
                yield f"- {field.label}: {value}"
        case _:
            yield _text(block)
