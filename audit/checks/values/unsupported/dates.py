"""A date or a time that nobody gave is a guess only if there is nothing to count it from, or if it has a rival."""

from datetime import date, timedelta

from audit.checks.values.answers import NO_WORKING, Objection, RuleAnswer, best
from audit.checks.values.rivals.mentions import left_over
from audit.checks.values.support import dates
from audit.checks.values.support.numbers import size_in
from audit.checks.values.value import Value
from audit.evidence import limits
from audit.evidence.effects import does
from audit.evidence.passage import Passage
from audit.evidence.sources import Support
from audit.text.dates.calendar import SpokenDate, as_date
from audit.text.dates.clock import names_a_part_of_the_day
from audit.text.languages import find
from audit.text.units.table import units_named

_STRETCHES = ("month", "months", "quarter", "half", "period")
_A_DECADE = 3660  # days


def unexplained(value: Value) -> RuleAnswer:
    spoken = [source.passage for source in value.index.from_user.latest(limits.RECENT)]
    readings = [moment.days for moment in value.moments if moment.days]
    missing = [days[0] for days in readings if not isinstance(best(dates.day(value, each) for each in days), Support)]
    day = as_date(missing[0]) if missing else None
    if _may_be_counted(value, day, spoken) if day else not missing and _may_be_timed(value):
        return NO_WORKING
    if rival := left_over(value):
        return Objection("contradicted", rival)
    is_an_edge = day is None or 1 in (day.day, (day + timedelta(1)).day)  # of a month; or only a month, or an hour
    has_a_stretch = any(form in passage.by_date for passage in spoken for form in _STRETCHES)
    if (has_a_stretch and is_an_edge) or (value.index.calls and (is_an_edge or not value.call.writes)):
        return NO_WORKING  # a search picks its own range, and a record may imply an hour or the end of a month
    has_nothing = not any(passage.by_date or passage.by_time for passage in spoken)
    return Objection("no-source", is_exact=has_nothing and not value.index.calls and not value.index.todays())


def _may_be_timed(value: Value) -> bool:
    """The user's last turn has a length of time to count from a record, or a part of the day to search or to bound."""
    turns = [turn.passage for turn in value.index.user_wording.latest(1)]
    is_vague = any(names_a_part_of_the_day(turn.text) and not turn.by_time for turn in turns)
    is_a_range = value.slot.has("bound") or does(value.call.name, "reads")
    return (is_vague and is_a_range) or any("time" in turn.by_kind for turn in turns if value.index.calls)


def _may_be_counted(value: Value, day: date, spoken: list[Passage]) -> bool:
    """From a holiday, a weekday or a day that was named, or about a given length of time from a given day."""
    keys = ("unplaceable", SpokenDate("weekday", day.weekday()), SpokenDate("day of month", day.day))
    if any(key in passage.by_date for passage in spoken for key in keys):
        return True
    days = units_named("days")
    lengths = [size_in(days, each) or 0 for passage in spoken for each in passage.by_kind.get("time", ())]
    shifts = {round(length) for length in lengths[: limits.MOST_TERMS] if 1 <= length < _A_DECADE}
    shifts |= {sum(shifts)} - {0}  # "a week on Friday, for four nights"
    speaks_of_a_day = any(find("adjacent_day", passage.text, 0, limits.TURN_OPENING) for passage in spoken)
    if speaks_of_a_day or (value.slot.has("bound") and value.index.calls):
        shifts.add(0)  # "the day before"; and one range starts the day after another ends
    starts = {day + timedelta(sign * shift + slack) for shift in shifts for sign in (1, -1) for slack in (-1, 0, 1)}
    return any(dates.given(value, SpokenDate("day", (start.month, start.day), start.year)) for start in starts)
