"""The languages that we read. A new one is a folder like `en/`, and a row of `LANGUAGES`."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from audit.text.dates.calendar import DateMention
from audit.text.dates.clock import TimeMention
from audit.text.en import dates as en_dates
from audit.text.en import numerals as en_numerals
from audit.text.en import patterns as en_patterns
from audit.text.numbers.in_digits import Numeral, NumeralsRead
from audit.text.numbers.measure import Quantity
from audit.text.vocabulary import lexicon
from audit.text.zh import dates as zh_dates
from audit.text.zh import numerals as zh_numerals
from audit.text.zh import patterns as zh_patterns
from audit.text.zh import script as zh_script
from audit.text.zh.numeral_values import DIGIT_VALUES


class Language(NamedTuple):
    """What a folder gives the shared readers. Each function takes folded text, and then a position or a span in it."""

    tool_word: str
    patterns: dict[str, str]
    is_used_in: Callable[[str], bool]  # whether a sentence, as it was written, is surely in this language
    numerals_at: Callable[[str, int], NumeralsRead | None]
    named_dates: Callable[[str], Iterator[DateMention]]  # those that name their month
    relative_dates: Callable[[str, list[Quantity]], Iterator[DateMention]]
    is_part_of_a_date: Callable[[str, int, int], bool]
    clock_times: Callable[[str, list[Quantity]], Iterator[TimeMention]]
    has_script: Callable[[str], bool] = lambda text: False  # one of its own, with no spaces between words
    digit_values: Mapping[str, int] = {}  # characters that stand for one digit
    digits_read_out: Callable[[str, re.Match[str]], tuple[str, int] | None] = lambda text, word: None
    with_suffix: Callable[[str, Numeral], list[Numeral]] = lambda text, numeral: []  # 八折


LANGUAGES = {
    "en": Language(
        "tool",
        en_patterns.PATTERNS,
        lambda sentence: not lexicon("words", "only_english").isdisjoint(re.findall(r"\w+", sentence.lower())),
        en_numerals.numerals_at,
        en_dates.named_dates,
        en_dates.relative_dates,
        en_dates.is_part_of_a_date,
        en_dates.clock_times,
        digits_read_out=en_numerals.digits_read_out,
    ),
    "zh": Language(
        "工具",
        zh_patterns.PATTERNS,
        zh_script.is_used_in,
        zh_numerals.numerals_at,
        zh_dates.named_dates,
        zh_dates.relative_dates,
        zh_dates.is_part_of_a_date,
        zh_dates.clock_times,
        has_script=zh_script.has_chinese,
        digit_values=DIGIT_VALUES,
        with_suffix=zh_numerals.with_suffix,
    ),
}


def language_of(text: str) -> str:
    """By its script alone."""
    for code, language in LANGUAGES.items():
        if language.has_script(text):
            return code
    return "en"


@lru_cache(maxsize=8192)  # asked of every character of a record
def is_unspaced(character: str) -> bool:
    """Whether it is of a script that puts no spaces between words."""
    return language_of(character) != "en"


def alternatives(name: str, codes: Iterable[str] = LANGUAGES) -> str:
    """The source of a pattern that matches this wording in any language."""
    return "|".join(LANGUAGES[code].patterns[name] for code in codes if name in LANGUAGES[code].patterns)


@cache
def pattern(name: str, flags: int = 0, in_ascii: bool = False) -> re.Pattern[str]:
    """Text that is `in_ascii` is spared the wording of other scripts."""
    return re.compile(alternatives(name, ["en"] if in_ascii else LANGUAGES) or "(?!)", flags)


def find(name: str, text: str, start: int = 0, end: int = sys.maxsize) -> re.Match[str] | None:
    """The first use of a wording."""
    return pattern(name, 0, text.isascii()).search(text, start, end)
