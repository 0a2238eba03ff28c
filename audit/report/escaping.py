"""Making text from a user, a model or a tool inert."""

import re

# Control codes, half characters, and the marks that reorder or split a line on screen.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def visible(text: str) -> str:
    """With anything unprintable spelt out. Line breaks stay."""
    return _UNPRINTABLE.sub(lambda match: match[0].encode("unicode_escape").decode(), text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    return visible(text).replace("\n", " ⏎ ").replace("\t", " ")
