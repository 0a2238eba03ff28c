"""Finds the links, addresses and ids in folded text."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, cast

from audit.text.lazy import lazy

Kind = Literal["link", "email", "address", "id"]
_CODE = lazy(
    r"(?a:\b)(?=[a-z_.+-]{0,64}+[0-9@:])(?:"  # quickly past ordinary words
    r"(?P<link>https?://[!#-&*-;=?-Z^-{}~]++)"
    r"|(?<![a-z0-9_.+-])(?P<email>[a-z0-9_.+-]++@[a-z0-9-]++(?:\.[a-z0-9-]++)++)"
    r"|(?<![0-9.])(?P<address>[0-9]{1,3}(?:\.[0-9]{1,3}){3})(?![0-9])"
    r"|(?<![a-z0-9_-])(?<![0-9][.,:])(?P<id>(?=[a-z_-]*+[0-9])[a-z0-9]++(?:[_-][a-z0-9]++)*+)(?![.,:][0-9]))"
)
# A date, a range, or a number with its unit: `2026-03-01`, `10-15`, `128gb`, `24-hour`.
_NO_ID = lazy(r"[0-9]{4}-[0-9]{1,2}(?:-[0-9]{1,2}.*)?|[0-9]{1,4}[-x][0-9]{1,4}[a-z]*|[0-9]{1,5}(?:-?[a-z]++)++")
_SHORTEST = 4
_SHAPES = str.maketrans("0123456789abcdefghijklmnopqrstuvwxyz", "9" * 10 + "a" * 26)


class Code(NamedTuple):
    start: int
    end: int
    text: str
    kind: Kind


def codes_in(text: str) -> Iterator[Code]:
    for found in _CODE.finditer(text):
        written = found[0].rstrip(".,;:!?")
        if found.lastgroup != "id" or (len(written) >= _SHORTEST and not _NO_ID.fullmatch(written)):
            yield Code(found.start(), found.start() + len(written), written, cast(Kind, found.lastgroup))


def squashed(text: str) -> str:
    """Without the separators that people add and drop."""
    return text.replace("-", "").replace("_", "").replace(" ", "").replace("(", "").replace(")", "")


def shape_of(code: str) -> str:
    return code.translate(_SHAPES)


def are_alike(one: str, other: str) -> bool:
    """Whether two ids look as if they came from one series."""
    if len(one) != len(other):
        return False
    return shape_of(one) == shape_of(other) or sum(map(str.__eq__, one, other)) * 3 >= len(one) * 2
