"""Loads the word tables, each on first use: the shared part in `tables/`, then every language's part."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from audit.text.phrases import Lexicon

_ROOT = Path(__file__).parent
_FOLDERS = [_ROOT / "tables", *sorted(_ROOT.glob("*/tables"))]


@cache
def table(name: str) -> dict[str, Any]:
    merged: dict[str, Any] = {}
    for folder in _FOLDERS:
        path = folder / f"{name}.toml"
        if path.exists():
            _merge(merged, tomllib.loads(path.read_text(encoding="utf-8")))
    return merged


def _merge(merged: dict[str, Any], part: dict[str, Any]) -> None:
    for key, value in part.items():
        if isinstance(value, dict):
            _merge(merged.setdefault(key, {}), value)
        elif isinstance(value, str) and key in merged:
            merged[key] += "\n" + value
        else:
            merged[key] = value


def phrases(listing: str) -> list[str]:
    """The entries of a list as the tables write it: separated by `|` or by line breaks."""
    return list(filter(None, map(str.strip, listing.replace("\n", "|").split("|"))))


@cache
def lexicon(name: str, *entries: str) -> Lexicon:
    """These lists of the table `name`, as one."""
    return Lexicon(phrases("|".join(table(name)[entry] for entry in entries)))


@cache
def meanings(name: str, entry: str) -> tuple[Lexicon, dict[str, str]]:
    """For an entry that lists phrases under what they mean: all the phrases, and the meaning of each."""
    found = {phrase: meaning for meaning, listing in table(name)[entry].items() for phrase in phrases(listing)}
    return Lexicon(found), found


def meant(name: str, entry: str, text: str) -> list[tuple[str, int, int]]:
    """The meaning and the span of each of those phrases in a text."""
    words, meaning_of = meanings(name, entry)
    return [(meaning_of[phrase], start, end) for start, end, phrase in words.find_all(text)]


@cache
def cues(entry: str) -> tuple[str, ...]:
    """A list of `cues.toml`. These are matched letter for letter, spaces included."""
    return tuple(table("cues")[entry].replace("\n", "|").split("|"))
