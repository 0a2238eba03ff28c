"""A time is invented if it is in no source, does not follow from any, and this turn gave another that was left out."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from audit.checks.claims.answer import Answer
from audit.checks.claims.facts import moments
from audit.checks.claims.verdict import Verdict, Verified
from audit.evidence.passage import BY_TIME
from audit.evidence.present import UNIX_TIME
from audit.text.dates.clock import CLOCK, DAY, clock
from audit.text.dates.mentions import times_in
from audit.text.folding import Span

_IN_DIGITS = re.compile(CLOCK)
_ZONED = re.compile(r"[0-9]:[0-9]{2}(?:\.[0-9]{1,9})? ?(?:z\b|utc|gmt|[+-][0-9]{2}:?[0-9]{2})|zone", re.IGNORECASE)
_ZONE_STEP = 30  # minutes


def check(answer: Answer) -> Iterator[Verdict]:
    """Only in an answer to a result, and only in digits: "around ten" is seldom meant exactly."""
    sourced: set[int] = set()
    unsourced = {}
    for span, minutes in _times_in(answer.text).items() if answer.has_all_sources and answer.fresh_results else ():
        is_spelt = any(answer.given.has(clock(minute)) for minute in minutes)
        if is_spelt or any(any(answer.evidence.everything.find(BY_TIME, each, echoes=True)) for each in minutes):
            sourced |= minutes
            yield Verified(span)
        else:
            unsourced[span] = minutes
    yield from moments.verdicts(answer, "time", unsourced, sourced, _minutes_in, partial(_following_from, answer))


def _times_in(text: str) -> dict[Span, set[int]]:
    """The readings of each, in minutes after midnight."""
    found = defaultdict(set)
    for minute, start, end in times_in(text, []) if _IN_DIGITS.search(text) else ():
        digits = _IN_DIGITS.search(text, start, end)
        if digits and not text.endswith("/", 0, digits.start()):  # the `12:18` of `3/12:18:00` is no time
            found[digits.start(), digits.end("minute")].add(minute)
    return found


def _minutes_in(text: str) -> list[int]:
    return list(map(min, _times_in(text).values()))


def _following_from(answer: Answer, returned: set[int]) -> set[int]:
    """A returned time moved by rounding, by a length that was given, or into another time zone."""
    gaps = {0, 1, *(round(seconds / 60) % DAY for seconds in moments.lengths(answer))}
    if any(_ZONED.search(result.text) or UNIX_TIME.search(result.text) for result in answer.fresh_results):
        gaps |= {step + rounding for step in range(0, DAY, _ZONE_STEP) for rounding in (0, 1)}
    return {(minute + sign * gap) % DAY for minute in returned for gap in gaps for sign in (1, -1)}
