"""Folds the ways of writing a character into one, without moving any: a span of folded text is a span of the source."""

import re
import unicodedata
from functools import cache, lru_cache

from audit.text.lazy import lazy
from audit.text.phrases import LETTERS
from audit.text.vocabulary import table

Span = tuple[int, int]
DIGITS = frozenset("0123456789")
ALPHANUMERIC = LETTERS | DIGITS
SENTENCE_END = lazy(r"[。!?;\n]|\.(?=\s|$)")
SENTENCE = lazy(r"(?:[^。!?;\n.]+|\.(?=\S))*[。!?;\n.]?")  # with its closing mark

_WORD_BREAK = lazy(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|_")
_ESCAPE = lazy(r"\\(?:u([0-9a-fA-F]{4})|([nrt])|([\"'/\\]))")


def fold(text: str) -> str:
    """Lower case, half-width, simplified and without accents."""
    return text.lower() if text.isascii() else text.translate(_plain_forms()).lower()


@lru_cache(maxsize=4096)  # the same few keys are in every record
def split_name(name: str) -> str:
    """`fromUnit` or `from_unit` as `from unit`."""
    return fold(_WORD_BREAK.sub(" ", name))


def spaced_name(name: str) -> str:
    """The same, and `orders.cancel-all` as `orders cancel all`."""
    return split_name(name).replace("-", " ").replace(".", " ")


def sentences(text: str) -> list[str]:
    return SENTENCE.findall(text)


def between_marks(marks: re.Pattern[str], text: str, start: int, end: int, reach: int) -> Span:
    """The clause or sentence around a span, within its line and `reach` characters, which keeps time linear."""
    floor = max(start - reach, 0)
    opening = text.rfind("\n", floor, start) + 1 or floor
    for mark in marks.finditer(text, opening, start + 4):  # a mark may depend on what follows it
        if mark.end() <= start:
            opening = mark.end()
    closing = marks.search(text, end, end + reach)
    return opening, closing.start() if closing else min(end + reach, len(text))


def distinct_runs(text: str, characters: frozenset[str]) -> str:
    """Each different run of these ASCII characters, parted by spaces. A long text repeats most of its own."""
    spaced = text.encode("ascii", "replace").translate(_blanking_all_but(characters))  # quicker than any pattern
    return b" ".join(set(spaced.split())).decode()


@cache
def _blanking_all_but(characters: frozenset[str]) -> bytes:
    return bytes(code if chr(code) in characters else ord(" ") for code in range(256))


def skip_spaces(text: str, position: int) -> int:
    """Past a few spaces, or the marks of Markdown emphasis."""
    ahead = text[position : position + 4]
    return position + len(ahead) - len(ahead.lstrip(" *"))


def skip_spaces_back(text: str, position: int) -> int:
    floor = position - 4 if position > 4 else 0
    return floor + len(text[floor:position].rstrip(" *"))


def unescape(text: str) -> tuple[str, list[int] | None]:
    """JSON text with its escapes read, and where each character of it stood; None where nothing moved."""
    if "\\" not in text:
        return text, None
    offsets: list[int] = []
    done = 0
    for escape in _ESCAPE.finditer(text):
        offsets += range(done, escape.start() + 1)
        done = escape.end()
    return without_escapes(text), [*offsets, *range(done, len(text) + 1)]


def without_escapes(text: str) -> str:
    return _ESCAPE.sub(_escaped, text)


def _escaped(escape: re.Match[str]) -> str:
    code, blank, literal = escape.groups()
    if code:
        return chr(int(code, 16))
    return "\n" if blank else literal


@cache
def _plain_forms() -> list[int]:
    """By code point. With a list, `translate` is several times quicker than with a dict that lacks most of them."""
    forms = list(range(0x10000))
    forms[0xFF01:0xFF5F] = range(0x21, 0x7F)
    forms[0xC0:0x180] = (ord(unicodedata.normalize("NFD", chr(code))[0]) for code in range(0xC0, 0x180))
    pairs = " ".join(table("characters").values()).split()
    for pair in (*pairs, "\xa0 ", "\u2009 ", "\u202f ", "\u3000 "):
        forms[ord(pair[0])] = ord(pair[1])
    forms[ord("，")] = ord("，")  # it parts clauses far more often than thousands
    return forms
