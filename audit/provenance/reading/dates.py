"""Finds the dates in folded text, as they were said. Placing 明天 on a calendar is left to the rule that asks."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from audit.provenance.lazy import regex
from audit.provenance.reading import english_numerals
from audit.provenance.reading.chinese_numerals import values_of
from audit.provenance.reading.measure import Quantity
from audit.provenance.reading.text import skip_spaces, skip_spaces_back
from audit.provenance.tables import Lexicon, lexicon, phrases, table


class Said(NamedTuple):
    """A date as said. What was left out is None."""

    form: Literal[
        "day", "month", "year", "half", "quarter", "day of month", "weekday", "days", "months", "period", "unplaceable"
    ]
    what: int | str | tuple[int, int] = 0  # (month, day), a month, a weekday, a count of days, "week"...
    within: int | None = None  # the year, or how many weeks, months or years from this one


Found = tuple[Said, int, int]

_TABLE = table("calendar")
MONTHS = {name: number for number, names in enumerate(phrases(_TABLE["months"]), 1) for name in names.split()}
_WEEKDAYS = {name: number for number, names in enumerate(phrases(_TABLE["weekdays"])) for name in names.split()}
_SMALL = "[0-9一二三四五六七八九十廿卅]{1,3}"
_YEAR = "[0-9〇零一二三四五六七八九]{4}"
_DAYS_IN = {"d": 1, "wk": 7, "fortnight": 14}
_MONTHS_IN = {"mo": 1, "yr": 12, "decade": 120}

_NUMERIC = regex(r"(?<![0-9])([0-9]{1,4})([-/.])([0-9]{1,2})(?:\2([0-9]{1,4}))?(?![0-9])")
_COMPACT = regex(r"(?<![0-9a-z])((?:19|20)[0-9]{2})(?:([01][0-9])([0-3][0-9]))?(?![0-9])")
_CHINESE = regex(
    rf"(?:({_YEAR}|[0-9]{{2}}) ?年 ?的?)?(?<![0-9])({_SMALL}) ?月份?的? ?(?:({_SMALL})(?![0-9]) ?[日号]?)?"
)
_CHINESE_DAY = regex(rf"(?<![0-9月])({_SMALL}) ?[日号](?![楼线房门厅院店机床桌码])|(?<=月)({_SMALL})[日号]")
_CHINESE_WEEKDAY = regex("(?:周|星期|礼拜)([一二三四五六日天1-7])")
_QUARTER = regex(r"\bq([1-4])\b|([一二三四1-4])季度|(first|second|third|fourth) quarter", re.ASCII)
_LATIN_WORD = regex("[a-z]+")
_DAY_AFTER = regex(
    r"\.?,? ?(?:the )?([0-9]{1,2})(?:st|nd|rd|th)?(?![0-9:])(?: ?(?:-|to|and|through) ?([0-9]{1,2})(?![0-9:]))?"
)
_DAY_BEFORE = regex(r"(?<![0-9:])(?:([0-9]{1,2}) ?(?:-|to|and) ?)?([0-9]{1,2})(?:st|nd|rd|th)?(?: of |[ -])?$")
_YEAR_AFTER = regex(r"(?:st|nd|rd|th)?(?:,? ?|-| of )((?:19|20)[0-9]{2})(?![0-9])")
_YEAR_WORD = regex(r"(?:st|nd|rd|th)?,? (?:of )?[a-z]{4} (year)\b")
_ORDINAL_ENDING = ("st", "nd", "rd", "th")


def dates_in(text: str, quantities: list[Quantity]) -> Iterator[Found]:
    yield from calendar_dates(text)
    yield from _named(text)
    yield from _periods(text)
    for quantity in quantities:
        yield from _counted(text, quantity)
    if not text.isascii():
        yield from _chinese_relative(text)
    for quarter in _QUARTER.finditer(text):
        number = english_numerals.ORDINALS[quarter[3]] if quarter[3] else _number(quarter[1] or quarter[2])
        yield Said("quarter", number), *quarter.span()


def calendar_dates(text: str) -> Iterator[Found]:
    """The dates that name their month or year."""
    for found in _NUMERIC.finditer(text):
        for said in _numeric(found[1], found[2], int(found[3]), found[4]):
            yield said, *found.span()
    if "月" in text:
        for found in _CHINESE.finditer(text):
            year = _full_year(_number(found[1])) if found[1] else None
            month = _number(found[2])
            yield (
                Said("day", (month, _number(found[3])), year) if found[3] else Said("month", month, year),
                *found.span(),
            )
    for word in _LATIN_WORD.finditer(text):
        if word[0] in MONTHS:
            yield from _english(text, MONTHS[word[0]], *word.span())
    for found in _COMPACT.finditer(text):
        if found[2]:
            yield Said("day", (int(found[2]), int(found[3])), int(found[1])), *found.span()
        elif not _is_in_a_date(text, found.start()):
            yield Said("year", int(found[1])), *found.span()


def _is_in_a_date(text: str, year: int) -> bool:
    before = text[max(year - 18, 0) : year]
    follows_a_month = any(word in MONTHS for word in _LATIN_WORD.findall(before)[-2:]) and not before.endswith("in ")
    return follows_a_month or bool(_CHINESE.match(text, year) or _NUMERIC.match(text, year))


def days_in(quantity: Quantity) -> int:
    """How many days a quantity such as `two weeks` or 三晚 lasts, or 0."""
    days = quantity.value * max((_DAYS_IN.get(unit.symbol, 0) for unit in quantity.units), default=0)
    return int(days) if 0 < days < 10_000 else 0


def _number(numeral: str) -> int:
    return int(numeral) if numeral.isascii() else int(next(iter(values_of(numeral)), 0))


def _full_year(year: int) -> int:
    return year if year > 99 else year + (2000 if year < 60 else 1900)


def _numeric(first: str, mark: str, middle: int, last: str | None) -> Iterator[Said]:
    if len(first) == 4:
        yield Said("day", (middle, int(last)), int(first)) if last else Said("month", middle, int(first))
    elif len(first) <= 2 and (last is None or len(last) in (2, 4)):
        year = _full_year(int(last)) if last else None
        yield Said("day", (int(first), middle), year)
        if last or mark == "/":
            yield Said("day", (middle, int(first)), year)


def _english(text: str, month: int, start: int, end: int) -> Iterator[Found]:
    days: list[int] = []
    if (before := _DAY_BEFORE.search(text, max(start - 16, 0), start)) and not _DAY_AFTER.match(text, end):
        days, start = [int(day) for day in before.groups() if day], before.start()
    elif after := _DAY_AFTER.match(text, end):
        days, end = [int(day) for day in after.groups() if day], after.end()
    elif worded := _worded_day(text, start, end):
        days, start, end = [worded[0]], worded[1], worded[2]
    year = _YEAR_AFTER.match(text, end)
    within, end = (int(year[1]), year.end()) if year else (None, end)
    for day in days:
        yield Said("day", (month, day), within), start, end
    if not days and (year or text[start:end] in lexicon("calendar", "month_names") or text.endswith("in ", 0, start)):
        yield Said("month", month, within), start, end


def _worded_day(text: str, start: int, end: int) -> tuple[int, int, int] | None:
    """`March the twenty-first`, `the fourth of July`."""
    if text.endswith(" of ", 0, start):
        for word in _LATIN_WORD.finditer(text, max(start - 20, 0), start):
            for value, stop in english_numerals.read(text, word.start()):
                if stop == start - 4 and isinstance(value, int):
                    return value, word.start(), end
    position = end + (5 if text.startswith(" the ", end) else 1)
    days = ((value, start, stop) for value, stop in english_numerals.read(text, position) if isinstance(value, int))
    return next(days, None)


@cache
def _meanings(entry: str) -> tuple[Lexicon, dict[str, str]]:
    meanings = {phrase: meaning for meaning, listing in _TABLE[entry].items() for phrase in phrases(listing)}
    return Lexicon(meanings), meanings


def _shift_before(text: str, position: int) -> tuple[int | None, int]:
    """The 下 of 下周 or the `last` of `last month`, and where it begins."""
    words, shifts = _meanings("shifts")
    end = skip_spaces_back(text, position)
    word = words.before(text, end)
    return (int(shifts[word]), end - len(word)) if word else (None, position)


def year_shift(text: str, start: int, end: int) -> int | None:
    """How many years from this one the words around a date put it: 明年3月8号, `in March last year`."""
    if found := _YEAR_WORD.match(text, end):
        return _shift_before(text, found.start(1))[0]
    start -= text.endswith("的", 0, start)
    return _shift_before(text, start - 1)[0] if text.endswith("年", 0, start) else None


def _named(text: str) -> Iterator[Found]:
    words, offsets = _meanings("offsets")
    for start, end, name in words.find_all(text):
        yield Said("days", int(offsets[name])), start, end
    words, pairs = _meanings("day_pairs")
    for start, end, name in words.find_all(text):
        yield from ((Said("days", int(pairs[name]) + day), start, end) for day in (0, 1))
    words, halves = _meanings("half_years")
    for start, end, name in words.find_all(text):
        yield Said("half", int(halves[name])), start, end
    words, holidays = _meanings("holidays")
    for start, end, name in words.find_all(text):
        month, day = map(int, holidays[name].split("-"))
        yield Said("day", (month, day)), start, end
    for start, end, _ in lexicon("calendar", "unplaceable").find_all(text):
        yield Said("unplaceable"), start, end
    for word in _LATIN_WORD.finditer(text):
        if word[0] in _WEEKDAYS:
            yield from _english_weekday(text, word)


def _periods(text: str) -> Iterator[Found]:
    """`next week`, 上个月, 年底."""
    words, periods = _meanings("periods")
    for start, end, name in words.find_all(text):
        if _CHINESE_WEEKDAY.match(text, start) or _CHINESE_DAY.match(text, end):
            continue
        shift, opening = _shift_before(text, start)
        is_this_one = text.startswith(("底", "末", "初", " to date"), end) or text.endswith("of the ", 0, start)
        if shift is not None or is_this_one or periods[name] == "weekend":
            yield Said("period", periods[name], shift or 0), opening, end


def _english_weekday(text: str, found: re.Match[str]) -> Iterator[Found]:
    weekday = _WEEKDAYS[found[0]]
    shift, start = _shift_before(text, found.start())
    is_cued = (
        shift is not None
        or text.endswith(("on ", "by ", ", "), 0, start)
        or not text[found.end() + 1 : found.end() + 2].isalpha()
    )
    if found[0] in lexicon("calendar", "doubtful_weekdays") and not is_cued:
        return
    nearby = text[max(start - 16, 0) : found.end() + 16]
    if "after next" in nearby:
        yield Said("weekday", weekday, 2), start, found.end()
    elif "next week" in nearby or "last week" in nearby:
        yield Said("weekday", weekday, 1 if "next week" in nearby else -1), start, found.end()
    else:
        # People disagree on whether "next Friday" is the coming one, so it is both.
        for reading in {shift, None}:
            yield Said("weekday", weekday, reading), start, found.end()


def _chinese_relative(text: str) -> Iterator[Found]:
    shift, done = None, -2
    for found in _CHINESE_WEEKDAY.finditer(text):
        if found.start() == done + 1 and text[done] in "到至和、-~":  # 下周二到周四 stays in next week
            start = found.start()
        else:
            shift, start = _shift_before(text, found.start())
        done = found.end()
        weekday = 6 if found[1] in "日天" else _number(found[1]) - 1
        if text[start : found.start()] in ("来", "去", "前", "后"):
            shift, start = None, found.start()
        yield Said("weekday", weekday, shift), start, found.end()
    for found in _CHINESE_DAY.finditer(text):
        month = text.rfind("月", max(found.start() - 2, 0), found.start())
        shift, start = _shift_before(text, month) if month >= 0 else (None, found.start())
        if month < 0 or not _CHINESE.match(text, max(month - 1, 0)):
            yield Said("day of month", _number(found[1] or found[2]), shift), start, found.end()


def _counted(text: str, quantity: Quantity) -> Iterator[Found]:
    """三天后, `in two weeks`, `the last 30 days`, `the 5th`."""
    start, end = quantity.span_with_unit
    if quantity.form == "plain" and not quantity.unit and text.endswith("the ", 0, start) and 0 < quantity.value < 32:
        ending = 2 * text.startswith(_ORDINAL_ENDING, end)
        month = _LATIN_WORD.match(text, end + ending + (4 if text.startswith(" of ", end + ending) else 1))
        if text.endswith(_ORDINAL_ENDING, 0, end + ending) and not (month and month[0] in MONTHS):
            yield Said("day of month", int(quantity.value)), start, end + ending
    days = days_in(quantity)
    months = quantity.value * max((_MONTHS_IN.get(unit.symbol, 0) for unit in quantity.units), default=0)
    if not days and not 0 < months < 10_000:
        return
    for sign, leading, trailing in ((1, "coming", "later"), (-1, "past", "earlier")):
        after, before = skip_spaces(text, end), skip_spaces_back(text, start)
        if cue := lexicon("calendar", trailing).at(text, after):
            span, counts = (start, after + len(cue)), [days]
        elif cue := lexicon("calendar", leading).before(text, before):
            span, counts = (before - len(cue), end), [days, days - 1] if cue not in ("in", "after") else [days]
        else:
            continue
        if months:
            yield Said("months", sign * int(months)), *span
            counts = [int(months * 30)]
        for count in counts:  # a stretch of days may count today among them
            yield Said("days", sign * count), *span
