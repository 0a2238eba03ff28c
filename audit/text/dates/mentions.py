"""Finds dates and times in folded text, as they were said. Placing 明天 on a calendar is for the rule that asks."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from audit.text.dates.calendar import DateMention, SpokenDate, full_year, shift_before
from audit.text.dates.clock import CLOCK, TimeMention, place_in_day
from audit.text.en import dates as en
from audit.text.folding import skip_spaces, skip_spaces_back
from audit.text.lazy import lazy
from audit.text.numbers.measure import Quantity
from audit.text.vocabulary import cues, lexicon, meant
from audit.text.zh import dates as zh

T = TypeVar("T")
_DAYS_IN = {"d": 1, "wk": 7, "fortnight": 14}
_MONTHS_IN = {"mo": 1, "yr": 12, "decade": 120}
_NUMERIC = lazy(r"([0-9](?<![0-9]{2})[0-9]{0,3})([-/.])([0-9]{1,2})(?:\2([0-9]{1,4}))?(?![0-9])")
_COMPACT = lazy(r"([12](?<![0-9a-z].)(?:(?<=1)9|(?<=2)0)[0-9]{2})(?:([01][0-9])([0-3][0-9]))?(?![0-9])")
_COLON = lazy(rf"(?<![0-9:]){CLOCK}(?![0-9])")
_DOTTED = lazy(r"(?<![0-9:])(?P<hour>[0-9]{1,2})[.h](?P<minute>[0-5][0-9])(?= ?[ap]\.?m)")


def dates_in(text: str, quantities: list[Quantity]) -> list[DateMention]:
    found = [*calendar_dates(text), *en.relative_dates(text, quantities), *zh.relative_dates(text)]
    counted = (mention for quantity in quantities if quantity.unit for mention in _counted(text, quantity))
    return [*found, *_named(text), *_outside(found, _periods(text)), *counted]


def calendar_dates(text: str) -> list[DateMention]:
    """The dates that name their month or year."""
    found = [(said, *each.span()) for each in _NUMERIC.finditer(text) for said in _numeric(*each.groups())]
    found += *en.named_dates(text), *zh.named_dates(text)
    compact = [(_compact(*each.groups()), *each.span()) for each in _COMPACT.finditer(text)]
    return found + _outside(found, compact) if compact else found


def times_in(text: str, quantities: list[Quantity]) -> list[TimeMention]:
    """As minutes after midnight. 三点半 alone is both 3:30 and 15:30."""
    found: list[TimeMention] = []
    for each in (*_COLON.finditer(text), *_DOTTED.finditer(text)):
        is_24_hour = each["hour"][0] == "0" or each[0].count(":") == 2
        found += place_in_day(text, int(each["hour"]), int(each["minute"]), *each.span(), is_24_hour)
    found += *(time for quantity in quantities for time in en.as_time(text, quantity)), *zh.clock_times(text)
    named = [(int(minute), start, end) for minute, start, end in meant("calendar", "clock", text)]
    return found + _outside(found, named)


def _outside(found: list[tuple[T, int, int]], others: Iterable[tuple[T, int, int]]) -> list[tuple[T, int, int]]:
    """Without the 2027 of 5 May 2027, the 周 of 周三 and the 中午 of 中午一点."""
    taken = {place for _, start, end in found for place in range(start, end)}
    return [(said, start, end) for said, start, end in others if end - 1 not in taken]


def days_in(quantity: Quantity) -> int:
    """How many days a quantity such as `two weeks` or 三晚 lasts, or 0."""
    days = quantity.value * max((_DAYS_IN.get(unit.symbol, 0) for unit in quantity.units), default=0)
    return int(days) if 0 < days < 10_000 else 0


def _numeric(first: str, mark: str, second: str, last: str | None) -> Iterator[SpokenDate]:
    middle = int(second)
    if len(first) == 4:
        yield SpokenDate("day", (middle, int(last)), int(first)) if last else SpokenDate("month", middle, int(first))
    elif len(first) <= 2 and (last is None or len(last) in (2, 4)):
        year = full_year(int(last)) if last else None
        yield SpokenDate("day", (int(first), middle), year)
        if last or mark == "/":
            yield SpokenDate("day", (middle, int(first)), year)


def _compact(year: str, month: str | None, day: str) -> SpokenDate:
    return SpokenDate("day", (int(month), int(day)), int(year)) if month else SpokenDate("year", int(year))


def _named(text: str) -> Iterator[DateMention]:
    for offsets, start, end in meant("calendar", "offsets", text):
        yield from ((SpokenDate("days", int(offset)), start, end) for offset in offsets.split())
    for half, start, end in meant("calendar", "half_years", text):
        yield SpokenDate("half", int(half)), start, end
    for holiday, start, end in meant("calendar", "holidays", text):
        month, day = map(int, holiday.split("-"))
        yield SpokenDate("day", (month, day)), start, end
    for start, end, _ in lexicon("calendar", "unplaceable").find_all(text):
        yield SpokenDate("unplaceable"), start, end


def _periods(text: str) -> Iterator[DateMention]:
    """`next week`, 上个月, 年底."""
    for period, start, end in meant("calendar", "periods", text):
        shift, opening = shift_before(text, start)
        is_closed = text.startswith(cues("after_this_period"), end)
        if shift is not None or is_closed or text.endswith(cues("before_this_period"), 0, start) or period == "weekend":
            yield SpokenDate("period", period, shift or 0), opening, end


def _counted(text: str, quantity: Quantity) -> Iterator[DateMention]:
    """三天后, `in two weeks`, `the last 30 days`."""
    start, end = quantity.span_with_unit
    days = days_in(quantity)
    months = quantity.value * max((_MONTHS_IN.get(unit.symbol, 0) for unit in quantity.units), default=0)
    if not days and not 0 < months < 10_000:
        return
    for sign, leading, trailing in ((1, "coming", "later"), (-1, "past", "earlier")):
        after, before = skip_spaces(text, end), skip_spaces_back(text, start)
        if cue := lexicon("calendar", trailing).at(text, after):
            span, counts = (start, after + len(cue)), [days]
        elif cue := lexicon("calendar", leading).before(text, before):
            span, counts = (before - len(cue), end), [days]
            if cue not in cues("exact_offsets"):
                counts.append(days - 1)
        else:
            continue
        if months:
            yield SpokenDate("months", sign * int(months)), *span
            counts = [int(months * 30)]
        for count in counts:  # a stretch of days may count today among them
            yield SpokenDate("days", sign * count), *span
