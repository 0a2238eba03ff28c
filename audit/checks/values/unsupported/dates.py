"""A date or a time that nobody gave is a guess only if there is nothing to count it from, or if it has a rival."""

from datetime import date, timedelta

from audit.checks.values.answers import NO_WORKING, Objection, RuleAnswer, best
from audit.checks.values.rivals.mentions import left_over
from audit.checks.values.support import dates
from audit.checks.values.support.numbers import size_in
from audit.checks.values.value import Value
from audit.evidence import limits
from audit.evidence.passage import Passage
from audit.evidence.sources import Support
from audit.text.dates.calendar import SpokenDate, as_date
from audit.text.languages import find
from audit.text.units.table import units_named

_STRETCHES = ("month", "months", "quarter", "half", "period")
_A_DECADE = 3660  # days


def unexplained(value: Value) -> RuleAnswer:
    spoken = [source.passage for source in value.index.from_user.latest(limits.RECENT)]
    readings = [moment.days for moment in value.moments if moment.days]
    missing = [days[0] for days in readings if not isinstance(best(dates.day(value, each) for each in days), Support)]
    day = as_date(missing[0]) if missing else None
    if day and _may_be_counted(value, day, spoken):
        return NO_WORKING
    if rival := left_over(value):
        return Objection("contradicted", rival)
    is_an_edge = day is None or 1 in (day.day, (day + timedelta(1)).day)  # of a month; or only a month, or an hour
    has_a_stretch = any(form in passage.by_date for passage in spoken for form in _STRETCHES)
    if (has_a_stretch and is_an_edge) or (value.index.calls and (is_an_edge or not value.call.writes)):
        return NO_WORKING  # a search picks its own range, and a record may imply an hour or the end of a month
    has_nothing = not any(passage.by_date or passage.by_time for passage in spoken)
    return Objection("no-source", is_exact=has_nothing and not value.index.calls and not value.index.todays())


def _may_be_counted(value: Value, day: date, spoken: list[Passage]) -> bool:
    """From a holiday, as a weekday that was named, or about a given length of time from a given day."""
    if any(
        key in passage.by_date for passage in spoken for key in ("unplaceable", SpokenDate("weekday", day.weekday()))
    ):
        return True
    days = units_named("days")
    lengths = [each for passage in spoken for each in passage.by_kind.get("time", ())[: limits.MOST_TERMS]]
    shifts = {round(size_in(days, each) or 0) for each in lengths if 1 <= (size_in(days, each) or 0) < _A_DECADE}
    speaks_of_a_day = any(find("adjacent_day", passage.text, 0, limits.TURN_OPENING) for passage in spoken[:1])
    if speaks_of_a_day or (value.slot.has("bound") and value.index.calls):
        shifts.add(0)  # "the day before"; and one range starts the day after another ends
    starts = {day + timedelta(sign * shift + slack) for shift in shifts for sign in (1, -1) for slack in (-1, 0, 1)}
    ways = (SpokenDate("day", (start.month, start.day), start.year) for start in starts)
    return any(dates.given(value, way) for way in ways)
