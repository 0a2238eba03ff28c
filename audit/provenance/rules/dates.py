"""A date must be one that was said, placed by the conversation's own date and never by the clock."""

from collections.abc import Hashable, Iterator
from datetime import date, timedelta
from itertools import islice

from audit.language.calendar import SpokenDate
from audit.language.dates import days_in, year_shift
from audit.language.text import Span, skip_spaces_back
from audit.language.vocabulary import lexicon
from audit.provenance.passage import BY_DATE, BY_VALUE, Passage
from audit.provenance.rules.case import Case, Verdict
from audit.provenance.sources import Support

YEARS = range(1000, 3000)
_LEAP_YEAR = 2000  # stands in where no year is known, so that 29 February is a date
_MOST_DATES = 64  # looked at in one message


def is_real(said: SpokenDate) -> bool:
    month, day = said.what if isinstance(said.what, tuple) else (said.what, 1)
    try:
        return date(said.within or _LEAP_YEAR, int(month), day).year in YEARS
    except ValueError:
        return False


def judge_date(case: Case, said: SpokenDate) -> Verdict:
    as_written = next((Support(source, *span) for source, span in case.sources.find(BY_DATE, said)), None)
    todays = case.evidence.todays()
    days = _days_meant(said, todays)
    found = [as_written, *(_support(case, day, todays, has_year=bool(said.within)) for day in days)]
    if supports := [support for support in found if support]:
        return min(supports, key=lambda support: support.source.role != "user")
    for day in days:
        if support := _after_a_stay(case, day, todays):
            return support
    if any(case.evidence.from_user.find(BY_DATE, "unplaceable")):
        return "unchecked"
    return "unchecked" if not todays and any(_may_be_relative(case, day) for day in days) else "guessed"


def _days_meant(said: SpokenDate, todays: list[date]) -> list[date]:
    """A value with no year is in this year or the next, and a month stands for its first day."""
    years = [said.within] if said.within else sorted({today.year + shift for today in todays for shift in (0, 1)})
    month, day = said.what if isinstance(said.what, tuple) else (int(said.what), 1)
    return [date(year, month, day) for year in years or [_LEAP_YEAR] if is_real(said._replace(within=year))]


def _may_be_relative(case: Case, day: date) -> bool:
    """With no today to count from, whether the user's "tomorrow" or "on Friday" could be this day."""
    find = case.evidence.from_user.find
    dates_in_call = sum(isinstance(other.value, str) and other.value[:4].isdigit() for other in case.group.texts)
    if len({(source, span) for source, span in find(BY_DATE, "day")}) >= max(dates_in_call, 1):
        return False  # the user named every date outright
    keys: list[Hashable] = ["days", "months", "period"]
    for shift in (None, -1, 0, 1, 2):
        keys += SpokenDate("weekday", day.weekday(), shift), SpokenDate("day of month", day.day, shift)
    return any(any(find(BY_DATE, key)) for key in keys)


def _support(case: Case, day: date, todays: list[date], has_year: bool = True) -> Support | None:
    """The user's own words for a day come before a system prompt's."""
    year_is_near = not todays or not has_year or abs(day.year - todays[0].year) <= 1 or _names_year(case, day.year)
    keys: list[tuple[SpokenDate, date | None]] = [(said, None) for said in _absolute_ways(day, year_is_near)]
    keys += [(said, today) for today in todays for said in _relative_ways(day, today)]
    best = None
    for said, today in keys:
        for source, span in case.sources.find(BY_DATE, said):
            # "Today is Friday" in a system prompt is not a Friday that anyone asked for.
            if today and source.role in ("system", "tool") and said.form in ("weekday", "day of month"):
                continue
            shift = year_shift(source.passage.text, *span) if todays and has_year and not today else None
            if shift is not None and all(day.year != near.year + shift for near in todays):
                continue
            if _is_a_stretch(said) and not (case.slot.has("bound") or _names_an_edge(source.passage.text, *span)):
                continue
            support = Support(source, *span, f"{day}, as today is {today}" if today else None)
            if source.role == "user":
                return support
            best = best or support
    return best or _in_a_named_month(case, day)


def _is_a_stretch(said: SpokenDate) -> bool:
    """`Next week` gives the ends of a range, but no single date."""
    return said.form in ("month", "quarter", "half", "year", "period") and said.what != "weekend"


def _names_an_edge(text: str, start: int, end: int) -> bool:
    return lexicon("calendar", "edges").occurs_in(text[max(start - 18, 0) : end + 6])


def _names_year(case: Case, year: int) -> bool:
    return any(case.sources.find(BY_VALUE, year))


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


def _in_a_named_month(case: Case, day: date) -> Support | None:
    """The 8号 of 3月5日到8号."""
    for source, span in case.evidence.user_wording.find(BY_DATE, SpokenDate("day of month", day.day)):
        for said in islice(source.passage.by_date, _MOST_DATES):
            if isinstance(said, SpokenDate) and isinstance(said.what, tuple) and said.what[0] == day.month:
                return Support(source, *span)
    return None


def _after_a_stay(case: Case, day: date, todays: list[date]) -> Support | None:
    """A given date, moved by a number of days that the user gave: three nights from Friday."""
    for source in case.evidence.from_user.latest(3):
        for days, span in islice(_stays(source.passage), 4):
            for shift in (days, days - 1, -days):
                start = day - timedelta(shift)
                if shift and start not in todays and _support(case, start, todays):
                    return Support(source, *span, f"{start} {'+-'[shift < 0]} {abs(shift)} days = {day}")
    return None


def _stays(passage: Passage) -> Iterator[tuple[int, Span]]:
    text = passage.text
    for quantity in passage.quantities[:_MOST_DATES]:
        has_elapsed = lexicon("calendar", "elapsed").before(text, skip_spaces_back(text, quantity.start))
        if (days := days_in(quantity)) and not has_elapsed:
            yield days, quantity.span_with_unit
    for found in lexicon("calendar", "day_after").find_all(text[:2000]):
        yield 1, (found.start, found.end)
