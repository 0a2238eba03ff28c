"""The languages that we read, and their patterns by name."""

import re
import sys
from functools import cache, lru_cache
from typing import NamedTuple

from audit.text.en import patterns as en
from audit.text.zh import patterns as zh


class Language(NamedTuple):
    tool_word: str
    patterns: dict[str, str]


LANGUAGES = {"en": Language("tool", en.PATTERNS), "zh": Language("工具", zh.PATTERNS)}


def language_of(text: str) -> str:
    """By its script alone."""
    return "zh" if not text.isascii() and any(map(is_unspaced, text)) else "en"


@lru_cache(maxsize=8192)  # asked of every character of a record
def is_unspaced(characters: str) -> bool:
    """Whether any is of a script that puts no spaces between words."""
    return any("\u3400" <= character <= "\u9fff" for character in characters)


def alternatives(name: str) -> str:
    """The source of a pattern that matches this wording in any language."""
    return "|".join(language.patterns[name] for language in LANGUAGES.values() if name in language.patterns)


@cache
def pattern(name: str, flags: int = 0) -> re.Pattern[str]:
    return re.compile(alternatives(name) or "(?!)", flags)


@cache
def _patterns(name: str, in_ascii: bool) -> list[re.Pattern[str]]:
    """One for each language, which is quicker than their union. Text `in_ascii` is spared those of other scripts."""
    languages = [LANGUAGES["en"]] if in_ascii else LANGUAGES.values()
    return [re.compile(language.patterns[name]) for language in languages if name in language.patterns]


def find(name: str, text: str, start: int = 0, end: int = sys.maxsize) -> re.Match[str] | None:
    """The first use of a wording."""
    first = None
    for wording in _patterns(name, text.isascii()):
        if (found := wording.search(text, start, end)) and (not first or found.start() < first.start()):
            first = found
    return first


def find_each(name: str, text: str) -> list[re.Match[str]]:
    return [found for wording in _patterns(name, text.isascii()) for found in wording.finditer(text)]
