"""Other names for the same thing, in Chinese and English: 北京 and Beijing, `damaged` and "broken"."""

from functools import cache

from audit.language.text import split_name
from audit.language.vocabulary import table
from audit.provenance.rules.case import Case
from audit.provenance.rules.wording import said
from audit.provenance.sources import Support


@cache
def _entries(section: str) -> dict[str, list[str]]:
    """Each name, with the lines that hold it. Lines are split only when asked for, to keep loading quick."""
    entries: dict[str, list[str]] = {}
    for line in table("glossary")[section].splitlines():
        for name in line.replace(">", "|").split("|"):
            entries.setdefault(name, []).append(line)
    return entries


def _key(value: str) -> str:
    return " ".join(split_name(value).replace("-", " ").split())


def names_for(value: str) -> list[str]:
    """The words that support `value`. Those after a line's `>` support the names before it, but not the reverse."""
    key = _key(value)
    roots = (root for ending in ("s", "ed", "d", "ing") if len(root := key.removesuffix(ending)) > 2)
    for spelling in (key, *roots):
        lines = [line for section in ("names", "words") for line in _entries(section).get(spelling, ())]
        heads = [line for line in lines if spelling in line.partition(">")[0].split("|")]
        if heads:
            return [name for line in heads for name in line.replace(">", "|").split("|") if name != key]
    return []


def is_proper_name(value: str) -> bool:
    """Whether it is a place, a language or the like, whose other names the glossary is taken to know."""
    return _key(value) in _entries("names")


def synonym(case: Case, value: str) -> Support | None:
    for name in names_for(value):
        # Codes such as CA and US must be written as codes.
        if support := said(case, name.upper() if len(name) <= 3 else name):
            return support
    return None
