"""A date is invented if it is in no source, does not follow from any, and this turn gave another that was left out."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import starmap

from audit.checks.claims.answer import Answer
from audit.checks.claims.verdict import GaveUp, Verdict, Verified, differs
from audit.evidence import limits
from audit.evidence.passage import BY_DATE, BY_KIND
from audit.evidence.present import UNIX_TIME
from audit.evidence.records import Field
from audit.text.dates.calendar import SpokenDate
from audit.text.dates.mentions import calendar_dates
from audit.text.folding import Span
from audit.text.lazy import lazy

_MONTH_STARTS = (0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334)
_YEAR, _DAY = 365, 86_400  # days, and seconds
_NEAR_TODAY = 14  # days that "next Friday" or "the weekend" may reach
_ZONES = (-43_200, 0, 50_400)  # seconds from UTC: the user's zone may be any
_INSTANT_KEY = lazy("^$|time|date|_at$|At$|^ts$|expir|created|updated")
_LENGTH_KEY = lazy("day|night|month|duration|period|eta", re.IGNORECASE)

Day = tuple[int, int, int | None]  # month, day and year


def check(answer: Answer) -> Iterator[Verdict]:
    """Only in an answer to a result. Elsewhere a date is as likely a suggestion as a fact."""
    said = _days_in(answer.text) if answer.fresh_results and answer.has_all_sources else {}
    unseen = {span: readings for span, readings in said.items() if not any(starmap(answer.given.has_day, readings))}
    of_instants = _days_of_instants(answer) if unseen else set()
    unsourced = {
        span: set(map(_number, readings))
        for span, readings in unseen.items()
        if of_instants.isdisjoint(readings) and not _was_named(readings, answer)
    }
    yield from (Verified(span) for span in said if span not in unsourced)
    sourced = {_number(day) for span, readings in said.items() if span not in unsourced for day in readings}
    returned = _returned(answer) if unsourced else {}
    left_out = sorted(returned.keys() - sourced)[: limits.MOST_RIVALS]
    honest = _following_from(answer, sourced.union(returned, *unsourced.values())) if left_out else set()
    for span, days in unsourced.items():
        if not left_out or days & honest or not answer.asserts(span):
            yield GaveUp(span)
        else:
            yield differs(span, "date", *returned[min(left_out, key=lambda other: abs(other - min(days)))])


def _days_in(text: str) -> dict[Span, list[Day]]:
    """With each reading of `3/4/2027`. A bare `3.4` is seldom a date, and the `11-1-1603` of an id is none."""
    found = defaultdict(list)
    for (_, day, year), start, end in calendar_dates(text):
        is_fraction = sum(not character.isdigit() for character in text[start:end]) == 1 and text[start:end].isascii()
        if isinstance(day, tuple) and 0 < day[0] <= 12 and not is_fraction and text[start - 1 : start] != "-":
            found[start, end].append((*day, year))
    return found


def _number(day: Day) -> int:
    """Its place in the year."""
    return (_MONTH_STARTS[day[0] - 1] + day[1]) % _YEAR


def _days_of_instants(answer: Answer) -> set[Day]:
    stamps = {int(stamp) for result in answer.results for stamp in UNIX_TIME.findall(result.text)}
    days = (datetime.fromtimestamp(stamp + zone, UTC) for stamp in stamps for zone in _ZONES)
    return {(day.month, day.day, year) for day in days for year in (None, day.year)}


def _was_named(readings: list[Day], answer: Answer) -> bool:
    """By the user, without its month: "the 26th"."""
    return any(answer.evidence.from_user.find(BY_DATE, SpokenDate("day of month", readings[0][1])))


def _returned(answer: Answer) -> dict[int, tuple[Field, str]]:
    """The days that this turn gave, each with its field, and with its reading if it is a Unix time."""
    found: dict[int, tuple[Field, str]] = {}
    for field in answer.fresh_fields:
        stamp = _INSTANT_KEY.search(field.key) and UNIX_TIME.search(field.value)
        in_utc = f"{datetime.fromtimestamp(int(stamp[1]), UTC):%Y-%m-%d %H:%M} UTC" if stamp else ""
        for readings in _days_in(in_utc or field.value).values():
            found.setdefault(_number(readings[0]), (field, in_utc and f"{field.value} = {in_utc}"))
    return found


def _following_from(answer: Answer, known: set[int]) -> set[int]:
    """A known day moved by one day, or by a length that was given, which may count its first day or working days."""
    evidence = answer.evidence
    todays = {_number((today.month, today.day, None)) for today in evidence.todays()}
    lengths = _lengths(answer) - {0}
    gaps = {1, *(days + more for days in lengths for more in (-1, 0, 1, 2 * (days // 5), 2 * (days // 5 + 1)))} - {0}
    gaps = {sign * gap % _YEAR for gap in gaps for sign in (1, -1)}
    found = {(day + gap) % _YEAR for day in known | todays for gap in gaps}
    turns = evidence.user_wording.latest(limits.RECENT)
    if any(form in turn.passage.by_date for turn in turns for form in ("days", "weekday", "period")):
        found |= {(today + gap) % _YEAR for today in todays for gap in range(-_NEAR_TODAY, _NEAR_TODAY + 1)}
    return found


def _lengths(answer: Answer) -> set[int]:
    """Those that were given, in days. A number under a key such as `duration` may count days or months."""
    passage = answer.passage
    quantities = [quantity for _, quantity in answer.evidence.everything.find(BY_KIND, "time", echoes=True)]
    quantities += [each for each in passage.by_kind.get("time", ()) if each.start not in passage.within_dates]
    seconds = {float(each.value) * unit.sizes[0] for each in quantities for unit in each.units if unit.kind == "time"}
    values = (field.value for field in answer.fresh_fields if _LENGTH_KEY.search(field.key))
    counts = {int(value) for value in values if value.isascii() and value.isdigit() and len(value) <= 3}
    return {round(each / _DAY) for each in seconds} | counts | {round(count * _YEAR / 12) for count in counts}
