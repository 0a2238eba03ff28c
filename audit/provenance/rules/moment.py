"""Recognises a value that is a date, a time, both, or a range of them, and puts each part to its rule."""

import re

from audit.language.calendar import SpokenDate
from audit.language.clock import DAY
from audit.language.dates import calendar_dates
from audit.language.text import Span, fold
from audit.provenance.passage import BY_DATE, BY_TIME, Passage
from audit.provenance.rules.case import Case, Verdict, doubt
from audit.provenance.rules.dates import is_real, judge_date
from audit.provenance.rules.times import judge_time
from audit.provenance.sources import Support

_CLOCK = re.compile(
    r"(?:^|(?<=[0-9]t)|(?<= ))(?P<hour>[0-9]{1,2})(?=:| ?[ap]m)"
    r"(?::(?P<minute>[0-9]{2})(?::[0-9]{2}(?:\.[0-9]+)?)?)?"
    r"(?: ?(?P<half>[ap])m)?(?P<zone> ?(?:z|utc|[-+][0-9]{2}:?[0-9]{2}))?$"
)
_ISO_DAY = re.compile(r"([0-9]{4})-([0-9]{2})-([0-9]{2})")
_RANGE = re.compile(r" to | - | ?[~至到] ?|(?<=-[0-9]{2})[/,] ?(?=[0-9]{4}-)")
_HOURS = re.compile(r"[0-9]{1,2}:[0-9]{2}-[0-9]{1,2}:[0-9]{2}")
_LONGEST = 64  # characters


def judge_moment(case: Case) -> Verdict | None:
    """None unless the value is a date, a time, both, or a range of them."""
    if len(case.value) > _LONGEST or not any(map(str.isdigit, case.value)):
        return None
    text = fold(case.value).strip()
    ends = text.split("-") if _HOURS.fullmatch(text) else _RANGE.split(text)
    verdicts = [verdict for end in ends if (verdict := _judge_point(case, end))]
    return max(verdicts, key=doubt) if len(verdicts) == len(ends) else None


def judge_worded_moment(case: Case) -> Verdict | None:
    """A value that stays in words, such as 明晚八点 or `next Friday`. None unless it names a day or a time."""
    value = Passage(case.value, fold(case.value))
    parts: dict[Span, Support | None] = {}
    for read in (BY_DATE, BY_TIME):
        for key, spans in read(value).items():
            if isinstance(key, int) or (isinstance(key, SpokenDate) and key.form in ("day", "days", "weekday")):
                found = (Support(source, *span) for way in _ways(key) for source, span in case.sources.find(read, way))
                parts[spans[0]] = parts.get(spans[0]) or next(found, None)
    return max((support or "guessed" for support in parts.values()), key=doubt, default=None)


def _ways(key: int | SpokenDate) -> list[int | SpokenDate]:
    """A weekday may be written without its week, and "on Friday" may be written as this one or the next."""
    if isinstance(key, SpokenDate) and key.form == "weekday":
        return [key._replace(within=week) for week in ((None, 0, 1, -1) if key.within is None else (key.within, None))]
    return [key]


def _judge_point(case: Case, text: str) -> Verdict | None:
    clock = _CLOCK.search(text)
    day_text = text[: clock.start()].rstrip("t ,") if clock else text
    readings = whole_dates(day_text)
    if day_text and not readings:
        return None
    on_day = min((judge_date(case, said) for said in readings), key=doubt, default=None)
    if not clock:
        return on_day
    if (minute := _minute_of(clock)) is None:
        return None
    at_time = judge_time(case, minute, has_zone=bool(clock["zone"]))
    if on_day is None or (at_time == "guessed" and minute in (0, DAY - 1)):  # the edges of a day state no time
        return on_day or at_time
    if on_day == "guessed" and isinstance(at_time, Support) and _is_today(case, readings):
        return at_time  # a time with no day is today's
    return max(on_day, at_time, key=doubt)


def _minute_of(clock: re.Match[str]) -> int | None:
    hour, minute = int(clock["hour"]), int(clock["minute"] or 0)
    if clock["half"]:
        hour = hour % 12 + 12 * (clock["half"] == "p")
    return (hour * 60 + minute) % DAY if hour <= 24 and minute < 60 else None


def whole_dates(text: str) -> list[SpokenDate]:
    """The ways to read the whole of a value as a date."""
    if iso := _ISO_DAY.fullmatch(text):
        return [SpokenDate("day", (int(iso[2]), int(iso[3])), int(iso[1]))]
    whole = [
        said for said, start, end in calendar_dates(text) if (start, end) == (0, len(text)) and said.form != "year"
    ]
    return [said for said in whole if (said.within or "." not in text) and is_real(said)]


def _is_today(case: Case, readings: list[SpokenDate]) -> bool:
    return any(SpokenDate("day", (today.month, today.day), today.year) in readings for today in case.evidence.todays())
