"""Finds dates and times in Chinese: 三月五号, 下周三, 二季度, 三点半, 差一刻五点."""

from collections.abc import Iterator

from audit.text.dates.calendar import DateMention, SpokenDate, full_year, shift_before
from audit.text.dates.clock import TimeMention, place_in_day
from audit.text.lazy import lazy
from audit.text.numbers.measure import counts
from audit.text.vocabulary import lexicon
from audit.text.zh.numerals import values_of

_SMALL = "[0-9一二三四五六七八九十廿卅]{1,3}"
_YEAR = "[0-9〇零一二三四五六七八九]{4}"
_MONTH_AND_DAY = lazy(
    rf"(?:({_YEAR}|[0-9]{{2}}) ?年 ?的?)?(?<![0-9])({_SMALL}) ?月份?的? ?(?:({_SMALL})(?![0-9]) ?[日号]?)?"
)
_DAY = lazy(rf"(?<![0-9月路街巷弄])({_SMALL}) ?[日号](?![楼线房门厅院店机床桌码])|(?<=月)({_SMALL})[日号]")
_WEEKDAY = lazy("(?:周|星期|礼拜)([一二三四五六日天1-7])")
_MORE_WEEKDAYS = lazy("(?:、?[二三四五六]){2,5}(?![十点个号])")
_DAY_OF_MONTH = lazy(r"月[0-9一二三四五六七八九十]{1,3}[日号]?$|(?:星期|礼拜|周)[一二三四五六]$")
_QUARTER = lazy("([一二三四1-4])季度")
_NUMERAL = "[0-9零〇一二两三四五六七八九十]"
_NO_WEEKDAY = "(?!(?<=[周期拜])[一二三四五六])"  # 周三十点 is at ten
_TIME = lazy(
    rf"(?<![0-9]){_NO_WEEKDAY}({_NUMERAL}{{1,3}}) ?(?:点钟?|时) ?"
    rf"(?:(?P<half>半)|(?P<quarters>[一三])刻|(?P<minutes>{_NUMERAL}{{1,3}})分?)?"
)
_RANGE_START = lazy(rf"(?<![0-9]){_NO_WEEKDAY}({_NUMERAL}{{1,3}})(?=[到至~-]{_NUMERAL}{{1,3}}点)")
_SHORT_OF = lazy(rf"差({_NUMERAL}{{1,3}})([分刻])")


def named_dates(text: str) -> Iterator[DateMention]:
    if "月" not in text:
        return
    for found in _MONTH_AND_DAY.finditer(text):
        year = full_year(_number(found[1])) if found[1] else None
        month = _number(found[2])
        if found[3]:
            yield SpokenDate("day", (month, _number(found[3])), year), *found.span()
        else:
            yield SpokenDate("month", month, year), *found.span()


def relative_dates(text: str) -> Iterator[DateMention]:
    if text.isascii():
        return
    yield from _days(text)
    for quarter in _QUARTER.finditer(text):
        yield SpokenDate("quarter", _number(quarter[1])), *quarter.span()


def is_part_of_a_date(text: str, start: int, end: int) -> bool:
    following = text[end : end + 1]
    if following == "月" or (following == "年" and end - start == 4):
        return True
    if text[start - 1 : start] not in ("月", "期", "拜", "周"):
        return False
    if following in ("日", "号"):
        return True
    return bool(_DAY_OF_MONTH.search(text, max(start - 2, 0), end)) and not counts(text, end)


def _number(numeral: str) -> int:
    """What is no number comes out too large for any field of a date or a time."""
    return int(numeral) if numeral.isascii() else int(next(iter(values_of(numeral)), 99))


def _days(text: str) -> Iterator[DateMention]:
    shift, done = None, -2
    for found in _WEEKDAY.finditer(text):
        if found.start() == done + 1 and text[done] in "到至和、-~":  # 下周二到周四 stays in next week
            start = found.start()
        else:
            shift, start = shift_before(text, found.start())
        done = found.end()
        weekday = 6 if found[1] in "日天" else _number(found[1]) - 1
        if text[start : found.start()] in ("来", "去", "前", "后"):  # these shift only a year
            shift, start = None, found.start()
        yield SpokenDate("weekday", weekday, shift), start, found.end()
        if more := _MORE_WEEKDAYS.match(text, done):  # 周一三五
            for place in range(*more.span()):
                if text[place] != "、":
                    yield SpokenDate("weekday", _number(text[place]) - 1, shift), place, place + 1
    for found in _DAY.finditer(text):
        month = text.rfind("月", max(found.start() - 2, 0), found.start())
        shift, start = shift_before(text, month) if month >= 0 else (None, found.start())
        if month < 0 or not _MONTH_AND_DAY.match(text, max(month - 1, 0)):
            yield SpokenDate("day of month", _number(found[1] or found[2]), shift), start, found.end()


def clock_times(text: str) -> Iterator[TimeMention]:
    if text.isascii():
        return
    for found in _TIME.finditer(text):
        if found[0] == "一点" and lexicon("calendar", "a_little").before(text, found.start()):
            continue
        hour, (start, end) = _number(found[1]), found.span()
        short = _SHORT_OF.match(text, end) or _SHORT_OF.search(text, max(start - 5, 0), start)
        if short and (short.start() == end or short.end() == start):  # 五点差十分, 差一刻五点
            minutes = _number(short[1]) * (15 if short[2] == "刻" else 1)
            start, end = min(start, short.start()), max(end, short.end())
            yield from place_in_day(text, hour - 1 or 12, 60 - minutes, start, end)
        else:
            minutes = 30 if found["half"] else _number(found["minutes"] or "0") + 15 * _number(found["quarters"] or "0")
            yield from place_in_day(text, hour, minutes, start, end)
    for found in _RANGE_START.finditer(text):
        yield from place_in_day(text, _number(found[1]), 0, *found.span())
