"""A time of day must be one that was said, or lie a given length of time from one."""

from collections.abc import Iterator

from audit.language.clock import DAY
from audit.language.measure import Quantity
from audit.language.text import skip_spaces
from audit.language.vocabulary import lexicon
from audit.provenance.passage import BY_KIND, BY_TIME
from audit.provenance.rules.case import Case, Verdict
from audit.provenance.sources import EvidenceText, Support


def judge_time(case: Case, minute: int, has_zone: bool) -> Verdict:
    for source, (start, end) in case.sources.find(BY_TIME, minute):
        return Support(source, start, end)
    for source, quantity, minutes in _durations(case):
        for shift in (minutes, -minutes):
            if any(case.sources.find(BY_TIME, base := (minute - shift) % DAY)):
                working = f"{_clock(base)} {'+-'[shift < 0]} {minutes} min = {_clock(minute)}"
                return Support(source, *quantity.span_with_unit, working)
        if _is_from_now(source.passage.text, quantity) and not any(case.sources.find(BY_TIME, "any")):
            return "unchecked"  # counted from a time of day that we do not know
    if has_zone and minute not in (0, DAY - 1) and _may_be_in_another_zone(case, minute):
        return "unchecked"
    return "guessed"


def _durations(case: Case) -> Iterator[tuple[EvidenceText, Quantity, int]]:
    for source, quantity in case.evidence.from_user.find(BY_KIND, "time"):
        for unit in quantity.units:
            if unit.kind == "time" and 1 <= (minutes := float(quantity.value) * unit.sizes[0] / 60) < DAY:
                yield source, quantity, round(minutes)


def _is_from_now(text: str, quantity: Quantity) -> bool:
    start, end = quantity.span_with_unit
    return text.endswith("in ", 0, start) or bool(lexicon("calendar", "later").at(text, skip_spaces(text, end)))


def _may_be_in_another_zone(case: Case, minute: int) -> bool:
    """Whether the user gave a time that is whole hours away, and not merely in the other half of the day."""
    shifts = (hours * 60 for hours in range(1, 24) if hours != 12)
    return any(any(case.evidence.from_user.find(BY_TIME, (minute + shift) % DAY)) for shift in shifts)


def _clock(minute: int) -> str:
    return f"{minute // 60:02}:{minute % 60:02}"
