"""What the checks of dates and of times share. A moment is a day of the year, or a minute of the day."""

import re
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime

from audit.checks.claims.answer import Answer
from audit.checks.claims.verdict import GaveUp, Verdict, differs
from audit.evidence import limits
from audit.evidence.passage import BY_KIND
from audit.evidence.present import UNIX_TIME
from audit.evidence.records import Field
from audit.text.folding import Span

_INSTANT_KEY = re.compile("^$|time|date|_at$|At$|^ts$|expir|created|updated")
_LENGTH_KEY = re.compile("day|night|min|hour|month|duration|period|eta", re.IGNORECASE)
_UNITS = (60, 3600, 86_400, 2_629_800)  # a minute, an hour, a day and a month, in seconds


def verdicts(
    answer: Answer,
    subject: str,
    unsourced: dict[Span, set[int]],
    sourced: set[int],
    moments_in: Callable[[str], Iterable[int]],
    following_from: Callable[[set[int]], set[int]],
) -> Iterator[Verdict]:
    """For the answer's `unsourced` moments, each with its readings. A rival is one of this turn that it leaves out."""
    returned: dict[int, tuple[Field, str]] = {}
    for field in answer.fresh_fields if unsourced else ():
        value = field.value
        stamp = _INSTANT_KEY.search(field.key) and UNIX_TIME.search(value)
        in_utc = f"{datetime.fromtimestamp(int(stamp[1]), UTC):%Y-%m-%d %H:%M} UTC" if stamp else ""
        for moment in moments_in(in_utc or value):
            returned.setdefault(moment, (field, in_utc and f"{value} = {in_utc}"))
    left_out = sorted(returned.keys() - sourced)[: limits.MOST_RIVALS]
    honest = following_from(set(returned)) if left_out else set()
    for span, readings in unsourced.items():
        if not left_out or readings & honest or not answer.asserts(span):
            yield GaveUp(span)
        else:
            rival = min(left_out, key=lambda other: min(abs(other - reading) for reading in readings))
            yield differs(span, subject, *returned[rival])


def lengths(answer: Answer) -> set[float]:
    """The lengths of time that were given, in seconds. A number under a key such as `duration` may be in any unit."""
    quantities = [quantity for _, quantity in answer.evidence.everything.find(BY_KIND, "time", echoes=True)]
    passage = answer.passage
    quantities += [each for each in passage.by_kind.get("time", ()) if each.start not in passage.within_dates]
    found = {float(each.value) * unit.sizes[0] for each in quantities for unit in each.units if unit.kind == "time"}
    values = (field.value for field in answer.fresh_fields if _LENGTH_KEY.search(field.key))
    counts = {int(value) for value in values if value.isascii() and value.isdigit() and len(value) <= 3}
    return found | {count * size for count in counts for size in _UNITS}
