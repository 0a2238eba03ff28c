"""Finds the date that a text gives as the present one."""

import re
from datetime import date

from audit.language.dates import calendar_dates
from audit.language.languages import alternatives
from audit.language.vocabulary import cues, lexicon

_DATE_LABEL = re.compile(rf"(?:^|[\n。]|\. )(?:{alternatives('date_label')}):")
_DATE_REACH = 64  # characters after "today is" that hold the date


def stated_today(text: str, *, is_instruction: bool, is_from_clock: bool) -> date | None:
    if is_from_clock and len(text) < 4 * _DATE_REACH:
        return _first_date(text, len(text))
    starts = [cue.end for cue in lexicon("calendar", "today_is").find_all(text)]
    if is_instruction:
        starts += [label.end() for label in _DATE_LABEL.finditer(text)]
    for start in starts:
        lead = text[start : start + _DATE_REACH]
        if not is_instruction and not lead.startswith((":", '":', *cues("is_today"))):
            continue
        if day := _first_date(lead, _reach(text, is_instruction)):
            return day
    return None


def _reach(text: str, is_instruction: bool) -> int:
    """The user's "today, move it to 5 March 2027" states no date, so there the date must follow at once."""
    if is_instruction:
        return 24
    return 15 if text.isascii() else 2


def _first_date(text: str, reach: int) -> date | None:
    for said, start, _ in sorted(calendar_dates(text), key=lambda found: found[1]):
        if isinstance(said.what, tuple) and said.within and start <= reach:
            try:
                return date(said.within, *said.what)
            except ValueError:
                continue
    return None
