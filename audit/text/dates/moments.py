"""Reads a whole value as a date, a time, both, or a range of them: `2026-05-07T10:00+08:00`, `9:00-11:30`."""

from functools import lru_cache
from typing import NamedTuple

from audit.text.dates.calendar import SpokenDate, is_real
from audit.text.dates.clock import CLOCK, DAY
from audit.text.dates.mentions import calendar_dates
from audit.text.languages import alternatives
from audit.text.lazy import lazy

_TIME = lazy(
    rf"(?:^|(?<=[0-9]t)|(?<= ))(?:{CLOCK}(?:\.[0-9]+)?|(?P<bare>[0-9]{{1,2}})(?= ?[ap]m))"
    r"(?: ?(?P<half>[ap])m)?(?: ?(?P<zone>z|utc|[-+][01][0-9]:?[0-5][0-9]))?$"
)
_ISO_DAY = lazy(r"([0-9]{4})-([0-9]{2})-([0-9]{2})")
_QUARTER = lazy(r"([0-9]{4})[- ]?q([1-4])")
_RANGE = lazy(
    rf" - | ?~ ?|{alternatives('range_word')}|(?<=-[0-9]{{2}})[/,] ?(?=[0-9]{{4}}-)"
    r"|(?:(?<=^[0-9]:[0-9]{2})|(?<=^[0-9]{2}:[0-9]{2}))-"
)
_LONGEST = 64  # characters


class Moment(NamedTuple):
    days: tuple[SpokenDate, ...]  # the ways to read its date, if it has one
    minute: int | None = None  # of the day
    offset: int | None = None  # from UTC, in minutes


def moments_in(text: str) -> tuple[Moment, ...]:
    """One, or the two ends of a range. None at all unless the whole of the folded text is that."""
    return _moments_in(text.strip()) if len(text) <= _LONGEST and any(map(str.isdigit, text)) else ()


@lru_cache(maxsize=1024)
def _moments_in(text: str) -> tuple[Moment, ...]:
    ends = _RANGE.split(text)
    moments = tuple(filter(None, map(_moment_in, ends)))
    return moments if len(moments) == len(ends) else ()


def _moment_in(text: str) -> Moment | None:
    time = _TIME.search(text)
    day_text = text[: time.start()].rstrip("t ,") if time else text
    days = _whole_dates(day_text)
    if not time or (day_text and not days):
        return Moment(days) if days else None
    hour = int(time["hour"] or time["bare"])
    if time["half"]:
        hour = hour % 12 + (12 if time["half"] == "p" else 0)
    return Moment(days, (hour * 60 + int(time["minute"] or 0)) % DAY, _offset(time["zone"])) if hour <= 24 else None


def _offset(zone: str | None) -> int | None:
    if zone is None or zone in ("z", "utc"):
        return 0 if zone else None
    minutes = int(zone[1:3]) * 60 + int(zone[-2:])
    return -minutes if zone[0] == "-" else minutes


def _whole_dates(text: str) -> tuple[SpokenDate, ...]:
    """The ways to read the whole of a text as a date."""
    if iso := _ISO_DAY.fullmatch(text):
        return (SpokenDate("day", (int(iso[2]), int(iso[3])), int(iso[1])),)
    if quarter := _QUARTER.fullmatch(text):  # it stands for its first day
        return (SpokenDate("day", (3 * int(quarter[2]) - 2, 1), int(quarter[1])),)
    whole = [said for said, start, end in calendar_dates(text) if (start, end) == (0, len(text)) and is_real(said)]
    return tuple(said for said in whole if said.form != "year" and (said.within or "." not in text))
