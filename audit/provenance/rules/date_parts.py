"""Numbers that are part of a date or a time that was said, or the days between two."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from datetime import date, timedelta
from itertools import chain, islice, permutations, product

from audit.language.calendar import SpokenDate
from audit.language.clock import DAY
from audit.language.vocabulary import lexicon
from audit.provenance.passage import BY_TIME
from audit.provenance.rules.case import Case
from audit.provenance.rules.dates import YEARS, is_real
from audit.provenance.rules.moment import judge_moment, whole_dates
from audit.provenance.rules.pairing import declared_units
from audit.provenance.schema import name_words
from audit.provenance.sources import Support

_RECENT = 8  # messages
_LONGEST_STAY = 366  # days
_MOST_DATES = 64  # of one message


def from_calendar(case: Case, value: float) -> Support | None:
    if any(unit.kind == "time" for unit in declared_units(case.slot)):
        return _days_between(case, value) or _time_between(case, value) or _on_a_stopwatch(case, value)
    return _field(case, value) if case.slot.has("calendar") else None


def _on_a_stopwatch(case: Case, value: float) -> Support | None:
    """1:30 is 90 seconds, or 90 minutes."""
    for source, (start, end) in case.sources.find(BY_TIME, value):
        whole, colon, part = source.passage.text[start:end].partition(":")
        if colon and whole.isdigit() and part.isdigit() and int(whole) * 60 + int(part) == value:
            return Support(source, start, end, f"{int(whole)} × 60 + {int(part)} = {value:g}")
    return None


def _field(case: Case, value: float) -> Support | None:
    """`month=3` for March, `year=2027` for 明年, `hour=23` for 11 pm."""
    fields = {word.removesuffix("s") for word in name_words(case.slot.name)}
    for source in case.evidence.from_user.latest(_RECENT):
        passage = source.passage
        for key, spans in chain(islice(passage.by_date.items(), _MOST_DATES), passage.by_time.items()):
            if any(value == part and field in fields for field, part in _parts(case, key)):
                return Support(source, *spans[0])
    return None


def _parts(case: Case, said: Hashable) -> Iterator[tuple[str, object]]:
    """The fields of a date as said, or of a minute of the day."""
    if isinstance(said, int):
        yield from (("hour", said // 60), ("time", said // 60), ("minute", said % 60))
    if not isinstance(said, SpokenDate):
        return
    if isinstance(said.what, tuple):
        yield from zip(("month", "day"), said.what, strict=True)
    elif said.form == "weekday" and isinstance(said.what, int):
        for field in ("weekday", "day"):
            yield from ((field, said.what), (field, said.what + 1), (field, (said.what + 1) % 7))
    else:
        yield said.form, said.what
    for today in case.evidence.todays():
        if said.form == "days" and isinstance(said.what, int) and today.year in YEARS:
            day = today + timedelta(said.what)
            yield from (("year", day.year), ("month", day.month), ("day", day.day))
        elif said.form == "months" and isinstance(said.what, int):
            yield "year", today.year + (today.month - 1 + said.what) // 12
        elif said.what == "month":
            years, month = divmod(today.month - 1 + (said.within or 0), 12)
            yield from (("year", today.year + years), ("month", month + 1))
        else:
            yield "year", today.year + ((said.within or 0) if said.what == "year" else 0)


def _days_between(case: Case, value: float) -> Support | None:
    """`nights=3` beside a supported date, where the call or the user has another three days after it."""
    dates = list(islice(_dates_beside(case), 4))
    if len(dates) == 1 and value in range(1, _LONGEST_STAY) and dates[0][1].year in YEARS:
        end = dates[0][1] + timedelta(value)
        dates.append((replace(dates[0][0], value=end.isoformat(), sources=case.evidence.from_user), end))
    for (first, start), (last, end) in permutations(dates, 2):
        if (end - start).days in (value, value - 1):
            opening, closing = judge_moment(first), judge_moment(last)
            if isinstance(opening, Support) and isinstance(closing, Support) and opening[:3] != closing[:3]:
                return closing._replace(working=f"{start} to {end} is {value:g} days")
    return None


def _time_between(case: Case, value: float) -> Support | None:
    """`duration_minutes=120` for "from 2 to 4 pm"."""
    minutes = value * declared_units(case.slot)[0].sizes[0] / 60
    for source in case.evidence.from_user.latest(_RECENT) if 0 < minutes < DAY else ():
        passage, times = source.passage, source.passage.by_time
        for minute in (key for key in islice(times, _MOST_DATES) if isinstance(key, int)):
            for (start, gap), (resume, end) in product(times[minute][:4], times.get(minute + minutes, ())[:4]):
                if 0 < resume - gap < 8 and passage.text[gap:resume].strip() in lexicon("calendar", "until"):
                    return Support(source, start, end, f"{passage.quote(start, end)} lasts {minutes:g} min")
    return None


def _dates_beside(case: Case) -> Iterator[tuple[Case, date]]:
    for other in case.group.texts:
        for said in whole_dates(other.value[:10]) if isinstance(other.value, str) else ():
            if is_real(said) and said.within and isinstance(said.what, tuple):
                yield other, date(said.within, *said.what)
