"""Finds dates and times in English: `March the 5th`, `next Friday`, `the third quarter`, `half past six`."""

import re
from collections.abc import Iterator

from audit.text.dates.calendar import DateMention, SpokenDate, full_year, shift_before
from audit.text.dates.clock import TimeMention, part_of_day_at, place_in_day
from audit.text.en.numerals import ORDINALS, read_number
from audit.text.folding import skip_spaces, skip_spaces_back
from audit.text.lazy import lazy
from audit.text.numbers.measure import Quantity, counts
from audit.text.phrases import Lexicon, PhraseMatch
from audit.text.vocabulary import lexicon, phrases, table

_TABLE = table("calendar")
_QUARTER = lazy(r"\bq([1-4])\b|(first|second|third|fourth) quarter", re.ASCII)
_MONTHS = {name: number for number, names in enumerate(phrases(_TABLE["months"]), 1) for name in names.split()}
_WEEKDAYS = {name: number for number, names in enumerate(phrases(_TABLE["weekdays"])) for name in names.split()}
_MONTH_NAMES = Lexicon(_MONTHS)
_WEEKDAY_NAMES = Lexicon(_WEEKDAYS)
_WEEKS = {"after next": 2, "next week": 1, "last week": -1}
_LATIN_WORD = lazy("[a-z]+")
_DAY_AFTER = lazy(
    r"\.?,? ?(?:the )?([0-2]?[0-9]|3[01])(?:st|nd|rd|th)?(?![0-9:])"
    r"(?: ?(?:-|to|and|through) ?([0-9]{1,2})(?![0-9:]))?"
)
_DAY_BEFORE = lazy(
    r"(?<![0-9:])(?:([0-9]{1,2}) ?(?:-|to|and) ?(?:[a-z]{3,6}day )?)?([0-9]{1,2})(?:st|nd|rd|th)?(?: of |[ -])?$"
)
_YEAR_AFTER = lazy(r"(?:st|nd|rd|th)?(?:,? ?|-| of )((?:19|20)[0-9]{2}|'[0-9]{2}|[4-9][0-9](?![ -]?[a-z%]))(?![0-9])")
_ORDINAL_ENDING = ("st", "nd", "rd", "th")
_RELATIVE = lazy(r"\b(half|quarter|five|ten|twenty|twenty[- ]five|[0-9]{1,2})(?: minutes)? (past|after|to) $")
_MINUTES = {"half": 30, "quarter": 15, "five": 5, "ten": 10, "twenty": 20, "twenty-five": 25, "twenty five": 25}
_RANGE_END = lazy(r" ?(?:-|to|and) ?[0-9]{1,2}(?::[0-9]{2}| ?[ap]\.?m\b)")


def named_dates(text: str) -> Iterator[DateMention]:
    for start, end, name in _MONTH_NAMES.find_all(text):
        yield from _around_month(text, _MONTHS[name], start, end)


def relative_dates(text: str, quantities: list[Quantity]) -> Iterator[DateMention]:
    for found in _WEEKDAY_NAMES.find_all(text):
        yield from _weekday(text, found)
    for quantity in quantities:
        yield from _day_of_month(text, quantity)
    for quarter in _QUARTER.finditer(text) if "q" in text else ():
        yield SpokenDate("quarter", ORDINALS.get(quarter[2]) or int(quarter[1])), *quarter.span()


def is_part_of_a_date(text: str, start: int, end: int) -> bool:
    if text[start - 1 : start] != " " or end - start > 2:
        return False
    return bool(lexicon("calendar", "month_names").before(text, start - 1)) and not counts(text, end)


def _day_of_month(text: str, quantity: Quantity) -> Iterator[DateMention]:
    """`the 5th`, with no month."""
    start, end = quantity.span_with_unit
    if quantity.form != "plain" or quantity.unit or not 0 < quantity.value < 32:
        return
    if text.startswith(_ORDINAL_ENDING, end):
        end += 2
    if not text.endswith(_ORDINAL_ENDING, 0, end) or not (text[start].isdigit() or text.endswith("the ", 0, start)):
        return
    if not _MONTH_NAMES.at(text, end + len(" of " if text.startswith(" of ", end) else " ")):
        yield SpokenDate("day of month", int(quantity.value)), start, end


def _around_month(text: str, month: int, start: int, end: int) -> Iterator[DateMention]:
    days: list[int] = []
    if beside := _DAY_AFTER.match(text, end) or _DAY_BEFORE.search(text, max(start - 24, 0), start):
        days = [int(day) for day in beside.groups() if day]
        start, end = min(start, beside.start()), max(end, beside.end())
    elif worded := _worded_day(text, start, end):
        days, start, end = [worded[0]], worded[1], worded[2]
    year = _YEAR_AFTER.match(text, end)
    within, end = (full_year(int(year[1].lstrip("'"))), year.end()) if year else (None, end)
    for day in days:
        yield SpokenDate("day", (month, day), within), start, end
    if not days and (year or text[start:end] in lexicon("calendar", "month_names") or text.endswith("in ", 0, start)):
        yield SpokenDate("month", month, within), start, end


def _worded_day(text: str, start: int, end: int) -> tuple[int, int, int] | None:
    """`March the twenty-first`, `the fourth of July`."""
    if text.endswith(" of ", 0, start):
        for word in _LATIN_WORD.finditer(text, max(start - 20, 0), start):
            for value, stop in read_number(text, word.start()):
                if stop == start - 4 and isinstance(value, int):
                    return value, word.start(), end
    position = end + (5 if text.startswith(" the ", end) else 1)
    days = ((value, start, stop) for value, stop in read_number(text, position) if isinstance(value, int))
    return next(days, None)


def _weekday(text: str, found: PhraseMatch) -> Iterator[DateMention]:
    shift, start = shift_before(text, found.start)
    is_cued = shift is not None or text.endswith(("on ", "by ", ", "), 0, start)
    is_last = not text[found.end + 1 : found.end + 2].isalpha()
    if is_cued or is_last or found.phrase not in lexicon("calendar", "doubtful_weekdays"):
        nearby = text[max(start - 16, 0) : found.end + 16]
        named = [weeks for words, weeks in _WEEKS.items() if words in nearby]
        for weeks in named[:1] or {shift, None}:  # people disagree on whether "next Friday" is the coming one
            yield SpokenDate("weekday", _WEEKDAYS[found.phrase], weeks), start, found.end


def as_time(text: str, quantity: Quantity) -> Iterator[TimeMention]:
    start, end, value = quantity.start, quantity.end, quantity.value
    is_bare = not quantity.unit and text[start].isascii() and ":" not in (text[start - 1 : start], text[end : end + 1])
    if not is_bare or not isinstance(value, int) or not 0 < value < 2400:
        return
    hour, minute = divmod(value, 100) if value > 99 else (value, 0)  # "seven thirty" is also read as 730
    after = skip_spaces(text, end)
    if relative := _RELATIVE.search(text, max(start - 32, 0), start):
        minutes = _MINUTES.get(relative[1]) or int(relative[1])
        if relative[2] != "to":
            yield from place_in_day(text, hour, minutes, relative.start(), end)
            return
        yield from place_in_day(text, hour - 1 or 12, 60 - minutes, relative.start(), end)
    if mark := lexicon("calendar", "after_an_hour").at(text, after):
        yield from place_in_day(text, hour, minute, start, after + len(mark))
    elif part_of_day_at(text, after) or _RANGE_END.match(text, end):
        yield from place_in_day(text, hour, minute, start, end)
    elif not start or lexicon("calendar", "before_an_hour").before(text, skip_spaces_back(text, start)):
        word = text[after : after + 12].split(" ")[0].strip(".,?!")
        if not word or word in lexicon("words", "common") or word.endswith(("day", "morrow")):
            yield from place_in_day(text, hour, minute, start, end)
