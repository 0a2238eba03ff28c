"""Finds the date and the time zone that a text gives as the present ones."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta, timezone, tzinfo
from functools import cache, lru_cache
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

from audit.text.dates.calendar import as_date
from audit.text.dates.mentions import calendar_dates
from audit.text.languages import alternatives, pattern
from audit.text.lazy import lazy
from audit.text.vocabulary import cues, lexicon, table

_DATE_LABEL = lazy(rf"(?:^|[\n。]|\. )(?:{alternatives('date_label')}):")
_ZONE_NAME = lazy(r"(?<![A-Za-z/])(?:Africa|America|Asia|Atlantic|Australia|Europe|Pacific)(?:/[A-Z][A-Za-z_]+)+")
_OFFSET = lazy(r"(?:UTC|GMT) ?([-+−][0-9]{1,2})(?::?([0-5][0-9]))?(?![0-9])")
_DATE_REACH = 64  # characters after "today is" that hold the date


@lru_cache(maxsize=64)  # one system prompt serves many sessions
def stated_today(text: str, *, is_instruction: bool, is_from_clock: bool) -> date | None:
    if is_from_clock and len(text) < 4 * _DATE_REACH:
        return _first_date(text, len(text))
    starts = [cue.end for cue in lexicon("calendar", "today_is").find_all(text)]
    if is_instruction:
        starts += [label.end() for label in _DATE_LABEL.finditer(text)]
        reach = 24
    else:  # the user's "today, move it to 5 March 2027" states no date, so there the date must follow at once
        starts = [start for start in starts if text.startswith((":", '":', *cues("is_today")), start)]
        reach = 15 if text.isascii() else 2
    return next(filter(None, (_first_date(text[start : start + _DATE_REACH], reach) for start in starts)), None)


@lru_cache(maxsize=64)
def stated_zone(text: str) -> tzinfo | None:
    """In text as it was written. None unless it names just one."""
    names = set(_ZONE_NAME.findall(text))
    names.update(name for words, name in table("calendar")["zones"].items() if words in text)
    names.update(_zones_of_cities(text))
    offsets = set(_OFFSET.findall(text))
    with suppress(ZoneInfoNotFoundError, ValueError, OSError):
        if len(names) == 1:
            return ZoneInfo(names.pop())
        if len(offsets) == 1 and not names:
            hours, minutes = offsets.pop()
            offset = timedelta(hours=int(hours[1:]), minutes=int(minutes or 0))
            return timezone(offset if hours[0] == "+" else -offset)
    return None


def _zones_of_cities(text: str) -> Iterator[str]:
    """`Tokyo time`, `10:00 in New York`."""
    for found in pattern("city_time").finditer(text):
        words = found[found.lastindex or 0].split()
        if zone := _by_city().get("_".join(words)) or _by_city().get(words[-1]):
            yield zone


@cache
def _by_city() -> dict[str, str]:
    return {name.rpartition("/")[2]: name for name in sorted(available_timezones()) if _ZONE_NAME.fullmatch(name)}


def _first_date(text: str, reach: int) -> date | None:
    near = sorted((found for found in calendar_dates(text) if found[1] <= reach), key=lambda found: found[1])
    return next(filter(None, (as_date(said) for said, _, _ in near)), None)
