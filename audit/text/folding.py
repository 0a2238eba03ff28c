"""Folds the ways of writing a character into one, without moving any: a span of folded text is a span of the source."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache

from audit.text.phrases import LETTERS
from audit.text.vocabulary import table

Span = tuple[int, int]
DIGITS = frozenset("0123456789")
ALPHANUMERIC = LETTERS | DIGITS
SENTENCE_END = re.compile(r"[。!?;\n]|\.(?=\s|$)")

_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|_")
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|([nrt])|([\"'/\\]))")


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


def sentences(text: str) -> Iterator[str]:
    """Each with its closing mark."""
    start = 0
    for end in SENTENCE_END.finditer(text):
        yield text[start : end.end()]
        start = end.end()
    yield text[start:]


def distinct_runs(text: str, characters: frozenset[str]) -> str:
    """Each different run of these ASCII characters, parted by spaces. A long text repeats most of its own."""
    spaced = text.encode("ascii", "replace").translate(_blanking_all_but(characters))  # quicker than any pattern
    return b" ".join(set(spaced.split())).decode()


@cache
def _blanking_all_but(characters: frozenset[str]) -> bytes:
    return bytes(code if chr(code) in characters else ord(" ") for code in range(256))


def skip_spaces(text: str, position: int) -> int:
    """Past a few spaces, or the marks of Markdown emphasis."""
    limit = min(position + 4, len(text))
    while position < limit and text[position] in " *":
        position += 1
    return position


def skip_spaces_back(text: str, position: int) -> int:
    limit = max(position - 4, 0)
    while position > limit and text[position - 1] in " *":
        position -= 1
    return position


def unescape(text: str) -> tuple[str, list[int] | None]:
    """JSON text with its escapes read, and where each character of it stood; None where nothing moved."""
    if "\\" not in text:
        return text, None
    pieces: list[str] = []
    offsets: list[int] = []
    done = 0
    for escape in _ESCAPE.finditer(text):
        pieces += text[done : escape.start()], _escaped(escape)
        offsets += range(done, escape.start() + 1)
        done = escape.end()
    offsets += range(done, len(text) + 1)
    return "".join(pieces) + text[done:], offsets


def without_escapes(text: str) -> str:
    return _ESCAPE.sub(_escaped, text)


def _escaped(escape: re.Match[str]) -> str:
    code, blank, literal = escape.groups()
    if code:
        return chr(int(code, 16))
    return "\n" if blank else literal


@cache
def _plain_forms() -> dict[int, str]:
    forms = {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
    del forms[ord("，")]  # it parts clauses far more often than thousands
    forms |= {code: unicodedata.normalize("NFD", chr(code))[0] for code in range(0xC0, 0x180)}
    for pairs in table("characters").values():
        forms |= {ord(pair[0]): pair[1] for pair in pairs.split()}
    return forms | dict.fromkeys((0xA0, 0x2009, 0x202F, 0x3000), " ")
