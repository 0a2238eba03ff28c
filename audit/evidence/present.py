"""When and where the conversation says that it is. The clock is never asked."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, tzinfo

from audit.evidence import limits
from audit.evidence.results import Result
from audit.evidence.sources import Source
from audit.text.dates.today import stated_today, stated_zone
from audit.text.folding import fold, split_name, without_escapes
from audit.text.vocabulary import lexicon

UNIX_TIME = re.compile(r"(?<![0-9.])(1[0-9]{9})(?:[0-9]{3})?(?![0-9])")
_LONGEST_CLOCK_READING = 256


class Present:
    def __init__(self, recorded_on: date | None) -> None:
        self._days = _around(recorded_on) if recorded_on else []
        self._zone: tzinfo | None = None  # the latest that was named
        self._first_zone: tzinfo | None = None
        self._unread: list[Source | Result] = []

    def add(self, said: Source | Result) -> None:
        self._unread.append(said)

    def days(self) -> list[date]:
        self._catch_up()
        return self._days

    def zones(self) -> list[tzinfo]:
        """A zone that is named later may be for one meeting only, so the first stays."""
        self._catch_up()
        return [zone for zone in dict.fromkeys([self._zone, self._first_zone]) if zone]

    def _catch_up(self) -> None:
        for said in self._unread:
            if isinstance(said, Result):
                self._read_result(said)
                continue
            self._zone = stated_zone(said.passage.original) or self._zone
            self._first_zone = self._first_zone or self._zone
            if day := stated_today(said.text, is_instruction=said.role == "system", is_from_clock=False):
                self._days = [day]
        self._unread.clear()

    def _read_result(self, result: Result) -> None:
        text = fold(without_escapes(result.text[: limits.TURN_OPENING]))
        is_clock = _is_from_a_clock(result)
        if day := stated_today(text, is_instruction=False, is_from_clock=is_clock):
            self._days = [day]
        elif is_clock and len(text) < _LONGEST_CLOCK_READING and (stamp := UNIX_TIME.search(text)):
            now = datetime.fromtimestamp(int(stamp[1]), self._zone or UTC)
            self._days = [now.date()] if self._zone else _around(now.date())


def _is_from_a_clock(result: Result) -> bool:
    call = result.call
    if call is None or not lexicon("calendar", "clock_tools").occurs_in(split_name(call.name)):
        return False
    # A tool that was asked about some year or some moment does not tell the present.
    return "20" not in call.echo.text and not UNIX_TIME.search(call.echo.text)


def _around(day: date) -> list[date]:
    """A date in UTC may be the day before or after, where the user is."""
    days = [day]
    for shift in (1, -1):
        with suppress(OverflowError):
            days.append(day + timedelta(shift))
    return days
