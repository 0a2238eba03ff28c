"""A date or a time must be one that was said, placed by the conversation's own date and never by the clock."""

import calendar
import re
from collections.abc import Hashable, Iterator
from datetime import date, timedelta
from operator import attrgetter

from audit.provenance.reading.dates import Said, calendar_dates, days_in
from audit.provenance.reading.quantities import quantities_in
from audit.provenance.reading.text import fold
from audit.provenance.reading.times import DAY, times_in
from audit.provenance.rules.case import Case, Finding
from audit.provenance.schema import name_words
from audit.provenance.sources import Support
from audit.provenance.tables import lexicon

_BY_DATE = attrgetter("by_date")
_BY_TIME = attrgetter("by_time")
_BY_KIND = attrgetter("by_kind")
_BY_VALUE = attrgetter("by_value")

_CLOCK = re.compile(
    r"(?:^|(?<=[t ]))[0-9]{1,2}(?::[0-9]{2}){1,2}(?:\.[0-9]+)?(?: ?[ap]m)?(?P<zone> ?(?:z|utc|[-+][0-9]{2}:?[0-9]{2}))?$|^[0-9]{1,2} ?[ap]m$"
)
_ISO_DAY = re.compile(r"([0-9]{4})-([0-9]{2})-([0-9]{2})")
_RELATIVE_FORMS = ("days", "months", "weekday", "period", "day of month")
_LONGEST = 40  # characters of a date and time
_YEARS = range(1000, 3000)


def judge_moment(case: Case) -> Finding | None:
    """None unless the value is a date, a time or both."""
    if len(case.value) > _LONGEST or not any(map(str.isdigit, case.value)):
        return None
    text = fold(case.value).strip()
    clock = _CLOCK.search(text)
    day_text = text[: clock.start()].rstrip("t ,") if clock else text
    readings = _whole_dates(day_text)
    if day_text and not readings:
        return None
    on_day = _best(_judge_said(case, said) for said in readings) if readings else None
    if not clock:
        return on_day
    minute = next(times_in(clock[0], quantities_in(clock[0])), (None,))[0]
    if minute is None:
        return None
    if clock[0].startswith("12") and "m" not in clock[0]:
        minute = minute % 60 + DAY // 2
    at_time = _judge_time(case, minute, bool(clock["zone"]))
    if on_day is None or (at_time == "guessed" and minute in (0, DAY - 1)):  # the edges of a day state no time
        return on_day or at_time
    if isinstance(at_time, Support) and at_time.working and on_day == "guessed" and _is_today(case, readings):
        return at_time
    return on_day if on_day == "guessed" or isinstance(at_time, Support) else at_time


def _whole_dates(text: str) -> list[Said]:
    if iso := _ISO_DAY.fullmatch(text):
        return [Said("day", (int(iso[2]), int(iso[3])), int(iso[1]))]
    whole = [
        said for said, start, end in calendar_dates(text) if (start, end) == (0, len(text)) and said.form != "year"
    ]
    return [said for said in whole if (said.within or "." not in text) and _is_real(said)]


def _is_real(said: Said) -> bool:
    month, day = said.what if isinstance(said.what, tuple) else (said.what, 1)
    try:
        return date(said.within or 2000, int(month), day).year in _YEARS
    except ValueError:
        return False


def _best(findings: Iterator[Finding]) -> Finding:
    return min(findings, key=lambda finding: (finding == "guessed", finding == "unchecked"))


def _is_today(case: Case, readings: list[Said]) -> bool:
    return any(Said("day", (today.month, today.day), today.year) in readings for today in case.conversation.todays())


def _first(case: Case, key: Hashable, working: str | None = None) -> Support | None:
    return next((Support(source, *span, working) for source, span in case.sources.find(_BY_DATE, key)), None)


def _judge_said(case: Case, said: Said) -> Finding:
    if not _is_real(said):
        return _first(case, said) or "guessed"
    todays = case.conversation.todays()
    years = (
        [said.within] if said.within else sorted({today.year + shift for today in todays for shift in (0, 1)}) or [2000]
    )
    if isinstance(said.what, tuple):
        days = [said._replace(within=year) for year in years]
        candidates = [date(day.within or 0, *said.what) for day in days if _is_real(day)]
    else:
        candidates = [date(year, int(said.what), 1) for year in years]
    found = [_first(case, said), *(_support(case, day, todays, bool(said.within)) for day in candidates)]
    if supports := [support for support in found if support]:
        return min(supports, key=lambda support: support.source.role != "user")
    if support := next(filter(None, (_after_a_stay(case, day, todays) for day in candidates)), None):
        return support
    unplaced = ("unplaceable", *(() if todays else _RELATIVE_FORMS))
    return "unchecked" if any(any(case.conversation.from_user.find(_BY_DATE, form)) for form in unplaced) else "guessed"


def _support(case: Case, day: date, todays: list[date], has_year: bool = True) -> Support | None:
    """The user's own words for a day come before a system prompt's."""
    year_is_near = not todays or not has_year or abs(day.year - todays[0].year) <= 1 or _names_year(case, day.year)
    keys: list[tuple[Said, date | None]] = [(said, None) for said in _absolute_ways(day, year_is_near)]
    keys += [(said, today) for today in todays for said in _relative_ways(day, today)]
    best = None
    for said, today in keys:
        for source, span in case.sources.find(_BY_DATE, said):
            # "Today is Friday" in a system prompt is not a Friday that anyone asked for.
            if today and source.role in ("system", "tool") and said.form in ("weekday", "day of month"):
                continue
            support = Support(source, *span, today and f"{day}, as today is {today}")
            if source.role == "user":
                return support
            best = best or support
    return best or _in_a_named_month(case, day)


def _names_year(case: Case, year: int) -> bool:
    return any(case.sources.find(_BY_VALUE, year))


def _absolute_ways(day: date, year_is_near: bool) -> Iterator[Said]:
    """A day, and the months, quarters and years that it opens or closes."""
    opens, closes = day.day == 1, day.day == calendar.monthrange(day.year, day.month)[1]
    for year in (day.year, None) if year_is_near else (day.year,):
        yield Said("day", (day.month, day.day), year)
        if opens or closes:
            yield Said("month", day.month, year)
    if year_is_near and ((opens and day.month % 3 == 1) or (closes and day.month % 3 == 0)):
        yield Said("quarter", (day.month + 2) // 3)
    if (day.month, day.day) in ((1, 1), (12, 31)):
        yield Said("year", day.year)


def _relative_ways(day: date, today: date) -> Iterator[Said]:
    days = (day - today).days
    weeks = (days + today.weekday()) // 7
    months = (day.year - today.year) * 12 + day.month - today.month
    opens, closes = day.day == 1, day.day == calendar.monthrange(day.year, day.month)[1]
    yield Said("days", days)
    yield Said("weekday", day.weekday(), weeks)
    yield Said("day of month", day.day, months)
    if -7 <= days <= 7:
        yield Said("weekday", day.weekday())
    if -31 <= days <= 31:
        yield Said("day of month", day.day)
    if abs(day.day - today.day) <= 1 or opens or closes:
        yield Said("months", months)
    if day.weekday() in (0, 4, 6) or days in (-7, 7):
        yield Said("period", "week", weeks)
    if day.weekday() >= 5:
        yield Said("period", "weekend", weeks)
    if opens or closes or day.day == today.day:
        yield Said("period", "month", months)
    if (opens and day.month % 3 == 1) or (closes and day.month % 3 == 0):
        yield Said("period", "quarter", (months + (today.month - 1) % 3) // 3)
    if (day.month, day.day) in ((1, 1), (12, 31), (today.month, today.day)):
        yield Said("period", "year", day.year - today.year)


def _in_a_named_month(case: Case, day: date) -> Support | None:
    """The 8号 of 3月5日到8号."""
    for source, span in case.conversation.user_wording.find(_BY_DATE, Said("day of month", day.day)):
        named = [
            said.what for said in source.passage.by_date if isinstance(said, Said) and said.form in ("day", "month")
        ]
        if any((what[0] if isinstance(what, tuple) else what) == day.month for what in named[:32]):
            return Support(source, *span)
    return None


def _after_a_stay(case: Case, day: date, todays: list[date]) -> Support | None:
    """A given date, moved by a number of days that the user gave: three nights from Friday."""
    for source in case.conversation.from_user.latest(3):
        lasting = [(quantity, days_in(source.passage.text, quantity)) for quantity in source.passage.quantities[:64]]
        for quantity, days in [pair for pair in lasting if pair[1]][:4]:
            for shift in (days, days - 1, -days):
                start = day - timedelta(shift)
                if shift and start not in todays and _support(case, start, todays):
                    return Support(
                        source, *quantity.span_with_unit, f"{start} {'+-'[shift < 0]} {abs(shift)} days = {day}"
                    )
    return None


def _judge_time(case: Case, minute: int, has_zone: bool) -> Finding:
    for source, span in case.sources.find(_BY_TIME, minute):
        return Support(source, *span)
    for source, quantity in case.conversation.from_user.find(_BY_KIND, "time"):
        for unit in quantity.units:
            minutes = float(quantity.value) * unit.sizes[0] / 60
            if unit.kind == "time" and 1 <= minutes < DAY:
                for shift in (round(minutes), -round(minutes)):
                    start = (minute - shift) % DAY
                    if any(case.sources.find(_BY_TIME, start)):
                        working = f"{_clock(start)} {'+-'[shift < 0]} {abs(shift)} min = {_clock(minute)}"
                        return Support(source, *quantity.span_with_unit, working)
                after = source.passage.text[quantity.span_with_unit[1] :][:12].lstrip()
                from_now = lexicon("calendar", "later").at(after, 0) or source.passage.text.endswith(
                    "in ", 0, quantity.start
                )
                if from_now and not any(case.sources.find(_BY_TIME, "any")):
                    return "unchecked"  # counted from a time of day that we do not know
    in_another_zone = has_zone and any(
        any(case.conversation.from_user.find(_BY_TIME, (minute + hours * 60) % DAY)) for hours in range(24)
    )
    return "unchecked" if in_another_zone and minute not in (0, DAY - 1) else "guessed"


def _clock(minute: int) -> str:
    return f"{minute // 60:02}:{minute % 60:02}"


def calendar_number(case: Case, value: float) -> Support | None:
    """`month=3` for March, `year=2027` for 明年, `hour=23` for 11 pm."""
    if value != (number := int(value)):
        return None
    words = {word.removesuffix("s") for word in name_words(case.slot.name)}
    for source in case.conversation.from_user.latest(8):
        if words & {"hour", "minute", "time"}:
            for minute, spans in source.passage.by_time.items():
                if isinstance(minute, int) and number == (minute % 60 if "minute" in words else minute // 60):
                    return Support(source, *spans[0])
        for said, spans in source.passage.by_date.items():
            if isinstance(said, Said) and any(number == part and field in words for field, part in _parts(case, said)):
                return Support(source, *spans[0])
    return None


def _parts(case: Case, said: Said) -> Iterator[tuple[str, object]]:
    if isinstance(said.what, tuple):
        yield from zip(("month", "day"), said.what, strict=True)
    elif said.form == "weekday" and isinstance(said.what, int):
        for field in ("weekday", "day"):
            yield from ((field, said.what), (field, said.what + 1), (field, (said.what + 1) % 7))
    else:
        yield said.form, said.what
    for today in case.conversation.todays():
        if said.form == "days" and isinstance(said.what, int) and today.year in _YEARS:
            day = today + timedelta(said.what)
            yield from (("year", day.year), ("month", day.month), ("day", day.day))
        elif said.form == "months" and isinstance(said.what, int):
            yield "year", today.year + (today.month - 1 + said.what) // 12
        elif said.what == "month":
            years, month = divmod(today.month - 1 + (said.within or 0), 12)
            yield from (("year", today.year + years), ("month", month + 1))
        else:
            yield "year", today.year + ((said.within or 0) if said.what == "year" else 0)
