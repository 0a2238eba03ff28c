"""A number must have been given, in the unit that its argument is counted in, or follow from numbers that were."""

from operator import attrgetter

from audit.provenance.passage import number_key
from audit.provenance.reading.quantities import Quantity
from audit.provenance.reading.units import Unit
from audit.provenance.rules.arithmetic import calculation, conversion, minor_units
from audit.provenance.rules.case import Case, Finding
from audit.provenance.rules.dates import calendar_number
from audit.provenance.rules.pairing import declared_units, paired_units
from audit.provenance.rules.wording import described_as
from audit.provenance.schema import Slot
from audit.provenance.sources import Support

_BY_VALUE = attrgetter("by_value")
_BY_KIND = attrgetter("by_kind")
_BY_DIGITS = attrgetter("by_digits")
_BY_DATE = attrgetter("by_date")
_FIRST_TIMESTAMP = 10**9


def judge_number(case: Case, value: float) -> Finding:
    declared = declared_units(case.slot)
    if support := given(case, value, declared):
        return support
    units = declared or paired_units(case)
    support = (
        conversion(case, value, units)
        or next(filter(None, (minor_units(case, value, unit) for unit in declared if _is_minor(unit))), None)
        or _read_out(case, value)
        or (calendar_number(case, value) if case.slot.has("calendar") else None)
        or described_as(case, f"{value:g}")
        or _rounded(case, value)
        or calculation(case, value, units)
    )
    return support or ("unchecked" if _is_beyond_rules(case, value) else "guessed")


def given(case: Case, value: float, declared: tuple[Unit, ...] = ()) -> Support | None:
    """The number itself, best where it has the unit that the call gives it."""
    found = [hit for hit in case.sources.find(_BY_VALUE, number_key(value)) if _fits(hit[1], case.slot, declared)]
    if len(found) > 1:
        units = declared or paired_units(case)
        first = found[0][0].role
        found.sort(
            key=lambda hit: (
                hit[0].role != first,
                not any(unit in units for unit in hit[1].units),
                hit[1].form != "plain",
            )
        )
    return Support(found[0][0], found[0][1].start, found[0][1].end) if found else None


def _fits(quantity: Quantity, slot: Slot, declared: tuple[Unit, ...]) -> bool:
    if quantity.form == "article":
        return slot.has("count")
    if quantity.form == "calendar":
        return slot.has("calendar") and not declared
    if quantity.form == "code":
        return not (declared or slot.is_named("money") or slot.is_named("count"))
    if declared and quantity.unit:
        if any(unit in declared for unit in quantity.units):
            return True
        # 120 元 is not 120 分. A short name of another kind may be no unit at all, so it does not count against.
        return quantity.unit.is_short and not any(
            unit.kind == other.kind for unit in quantity.units for other in declared
        )
    return True


def _is_minor(unit: Unit) -> bool:
    return unit.kind == "money" and not unit.is_currency


def _read_out(case: Case, value: float) -> Support | None:
    if isinstance(value, int) and value > 99:
        for source, span in case.sources.find(_BY_DIGITS, str(value)):
            if case.slot.has("identifier"):
                return Support(source, *span)
    return None


def _rounded(case: Case, value: float) -> Support | None:
    """0.33 for a third, 3.14 for 3.14159."""
    places = len(repr(value).partition(".")[2])
    if isinstance(value, float) and places >= 2:
        for source in case.sources.latest(2):
            for quantity in source.passage.quantities[:200]:
                if quantity.value != value and round(float(quantity.value), places) == value:
                    return Support(source, quantity.start, quantity.end, f"{float(quantity.value):.12g} ≈ {value}")
    return None


def _is_beyond_rules(case: Case, value: float) -> bool:
    slot = case.slot
    if slot.is_named("paging") and value in (0, 1):
        return True
    if slot.is_named("coordinate"):  # looked up for a named place, unless the user gave coordinates
        bare = case.conversation.user_wording.find(_BY_KIND, "bare")
        return not any(quantity.value * 100 % 1 for _, quantity in bare)
    if slot.is_named("instant") and value >= _FIRST_TIMESTAMP:
        forms = ("day", "days", "weekday", "period", "month")
        return any(any(case.sources.find(_BY_DATE, form)) for form in forms)
    return False
