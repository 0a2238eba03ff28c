"""A date must be one that was said, placed by the conversation's own date and never by the clock."""

from collections.abc import Hashable, Iterator
from datetime import date, timedelta
from itertools import islice

from audit.checks.values.answers import NO_WORKING, Objection, RuleAnswer
from audit.checks.values.value import Value
from audit.evidence import limits
from audit.evidence.passage import BY_DATE, BY_VALUE, Passage
from audit.evidence.sources import Source, Support
from audit.messages import words
from audit.text.dates.calendar import LEAP_YEAR, YEARS, SpokenDate, is_real
from audit.text.dates.mentions import days_in
from audit.text.folding import Span, skip_spaces_back
from audit.text.languages import pattern
from audit.text.vocabulary import lexicon

_A_YEAR, _HALF_A_YEAR = 366, 183  # days


def day(value: Value, said: SpokenDate) -> RuleAnswer:
    todays = value.index.todays()
    meant = _days_meant(said, todays)
    # The user's words are the best evidence, and much less to read than all the rest.
    support = given(value.within(value.index.user_wording), said) or given(value, said)
    support = support or next(filter(None, (_after_a_stay(value, each) for each in meant)), None)
    is_placed = todays or not said.within or any(_names_year(value, said.within + shift) for shift in (0, -1, 1))
    if support:
        return support if is_placed else Objection("invented-year", is_exact=True)
    if not todays and any(_may_be_relative(value, each) for each in meant):
        return NO_WORKING if is_placed else Objection("invented-today", is_exact=True)
    return None


def given(value: Value, said: SpokenDate) -> Support | None:
    for source, span in value.sources.find(BY_DATE, said):
        return Support(source, *span)
    meant = _days_meant(said, value.index.todays())
    return next(filter(None, (_support(value, each, has_year=bool(said.within)) for each in meant)), None)


def days_named(passage: Passage, todays: list[date]) -> Iterator[tuple[tuple[int, int], Span]]:
    """The month and day of each date in a passage that can be placed."""
    for said, spans in islice(passage.by_date.items(), limits.MOST_MENTIONS):
        if not isinstance(said, SpokenDate):
            continue
        days = [said.what] if isinstance(said.what, tuple) and is_real(said) else []
        days += [(each.month, each.day) for today in todays[:1] for each in placed(said, today)]
        yield from ((each, span) for each in days for span in spans[: limits.MOST_MENTIONS])


def placed(said: SpokenDate, today: date) -> list[date]:
    """The day that words such as "tomorrow", "on Friday" or "the 5th" most likely mean, if they mean one."""
    if not isinstance(said.what, int) or today.year not in YEARS:
        return []
    if said.form == "days":
        return [today + timedelta(said.what)]
    if said.form == "weekday":
        days = said.what - today.weekday()
        return [today + timedelta(days + 7 * said.within if said.within is not None else days % 7)]
    ahead = [today + timedelta(days) for days in range(31) if said.form == "day of month"]
    return [each for each in ahead if each.day == said.what][:1]


def _days_meant(said: SpokenDate, todays: list[date]) -> list[date]:
    """A value with no year is in this year or the next, and a month stands for its first day."""
    years = [said.within] if said.within else sorted({today.year + shift for today in todays for shift in (0, 1)})
    month, day = said.what if isinstance(said.what, tuple) else (int(said.what), 1)
    return [date(year, month, day) for year in years or [LEAP_YEAR] if is_real(said._replace(within=year))]


def _may_be_relative(value: Value, day: date) -> bool:
    """With no today to count from, whether the user's "tomorrow" or "on Friday" could be this day."""
    find = value.index.from_user.find
    dates_in_call = sum(isinstance(other.raw, str) and other.raw[:4].isdigit() for other in value.group.texts)
    if len({(source, span) for source, span in find(BY_DATE, "day")}) >= max(dates_in_call, 1):
        return False  # the user named every date outright
    keys: list[Hashable] = ["days", "months", "period"]
    for shift in (None, -1, 0, 1, 2):
        keys += SpokenDate("weekday", day.weekday(), shift), SpokenDate("day of month", day.day, shift)
    return any(any(find(BY_DATE, key)) for key in keys)


def _support(value: Value, day: date, has_year: bool = True) -> Support | None:
    """The user's own words for a day come before any other's."""
    todays = value.index.todays()
    year_is_near = not todays or not has_year or abs(day.year - todays[0].year) <= 1 or _names_year(value, day.year)
    keys: list[tuple[SpokenDate, date | None]] = [(said, None) for said in _absolute_ways(day, year_is_near)]
    keys += [(said, today) for today in todays for said in _relative_ways(day, today)]
    best = None
    for said, today in keys:
        for source, span in value.sources.find(BY_DATE, said):
            if today and not _asks_for_a_day(source, said):
                continue
            if not today and has_year and not _may_be_that_year(value, day, said, _years_away(source.passage, span)):
                continue
            if _is_a_stretch(said) and not (value.slot.has("bound") or _names_an_edge(source.text, *span)):
                continue
            working = words("working.counted-from", day=str(day), today=str(today)) if today else None
            if source.role == "user":
                return Support(source, *span, working)
            best = best or Support(source, *span, working)
    return best


def _asks_for_a_day(source: Source, said: SpokenDate) -> bool:
    """A system prompt's "it is Friday" and "within 7 days" name no day that anyone asked for."""
    return source.role in ("user", "assistant") or (said.form == "days" and said.what in (0, 1))


def _years_away(passage: Passage, day: Span) -> int | None:
    """How many years from this one the words beside a date put it: 明年3月8号, `in March last year`."""
    for shift in range(-2, 3):
        for start, end in passage.by_date.get(SpokenDate("period", "year", shift), ())[: limits.MOST_MENTIONS]:
            follows = start >= day[1] and pattern("before_a_year").fullmatch(passage.text, day[1], start)
            if follows or (end <= day[0] and pattern("after_a_year").fullmatch(passage.text, end, day[0])):
                return shift
    return None


def _may_be_that_year(value: Value, day: date, said: SpokenDate, shift: int | None) -> bool:
    """A day with no year is this year's, the nearest or the next. A look-up may also mean the last."""
    todays = value.index.todays()
    if todays and shift is not None:
        return any(day.year == today.year + shift for today in todays)
    if not todays or said.form != "day" or said.within or day.year == todays[0].year:
        return True
    earliest = -_HALF_A_YEAR if value.call.writes else -_A_YEAR
    is_spoken_of = any(value.sources.find(BY_DATE, SpokenDate("period", "year", day.year - todays[0].year)))
    return earliest <= (day - todays[0]).days <= _A_YEAR or is_spoken_of or _names_year(value, day.year)


def _is_a_stretch(said: SpokenDate) -> bool:
    """`Next week` gives the ends of a range, but no single date."""
    return said.form in ("month", "quarter", "half", "year", "period") and said.what != "weekend"


def _names_an_edge(text: str, start: int, end: int) -> bool:
    return lexicon("calendar", "edges").occurs_in(text[max(start - 18, 0) : end + 6])


def _names_year(value: Value, year: int) -> bool:
    return any(value.sources.find(BY_VALUE, year)) or any(value.sources.find_words((str(year),)))


def _absolute_ways(day: date, year_is_near: bool) -> Iterator[SpokenDate]:
    """A day, and the months, quarters and years that it opens or closes."""
    opens, closes = day.day == 1, (day + timedelta(1)).day == 1
    for year in (day.year, None) if year_is_near else (day.year,):
        yield SpokenDate("day", (day.month, day.day), year)
        if opens or closes:
            yield SpokenDate("month", day.month, year)
    if year_is_near and ((opens and day.month % 3 == 1) or (closes and day.month % 3 == 0)):
        yield SpokenDate("quarter", (day.month + 2) // 3)
    if year_is_near and (day.month, day.day) in ((1, 1), (6, 30), (7, 1), (12, 31)):
        yield SpokenDate("half", (day.month + 5) // 6)
    if (day.month, day.day) in ((1, 1), (12, 31)):
        yield SpokenDate("year", day.year)


def _relative_ways(day: date, today: date) -> Iterator[SpokenDate]:
    days = (day - today).days
    weeks = (days + today.weekday()) // 7
    months = (day.year - today.year) * 12 + day.month - today.month
    opens, closes = day.day == 1, (day + timedelta(1)).day == 1
    yield SpokenDate("days", days)
    yield SpokenDate("weekday", day.weekday(), weeks)
    yield SpokenDate("day of month", day.day, months)
    if -7 <= days <= 7:
        yield SpokenDate("weekday", day.weekday())
    if -31 <= days <= 31:
        yield SpokenDate("day of month", day.day)
    if abs(day.day - today.day) <= 1 or opens or closes:
        yield SpokenDate("months", months)
    if day.weekday() in (0, 4, 6) or days in (-7, 7):
        yield SpokenDate("period", "week", weeks)
    if day.weekday() >= 5:
        yield SpokenDate("period", "weekend", weeks)
    if opens or closes or day.day == today.day:
        yield SpokenDate("period", "month", months)
    if (opens and day.month % 3 == 1) or (closes and day.month % 3 == 0):
        yield SpokenDate("period", "quarter", (months + (today.month - 1) % 3) // 3)
    if (day.month, day.day) in ((1, 1), (12, 31), (today.month, today.day)):
        yield SpokenDate("period", "year", day.year - today.year)


def _after_a_stay(value: Value, day: date) -> Support | None:
    """A given date, moved by a number of days that the user gave: three nights from Friday."""
    for source in value.index.from_user.latest(limits.OPEN):
        for quantity in source.passage.by_kind.get("time", ())[: limits.MOST_TERMS]:
            days = days_in(quantity) if quantity.start not in source.passage.within_dates else 0
            text = source.text
            is_an_offset = any(start <= quantity.start < end for start, end in source.passage.by_date.get("days", ()))
            is_an_offset |= bool(lexicon("calendar", "elapsed").before(text, skip_spaces_back(text, quantity.start)))
            start = day - timedelta(days)
            if days and not is_an_offset and start not in value.index.todays() and _support(value, start):
                working = words("working.days", sum=f"{start} + {days}", day=str(day))
                return Support(source, *quantity.span_with_unit, working)
    return None
