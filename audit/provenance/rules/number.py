"""A number must have been given, in the unit that its argument is counted in, or follow from numbers that were."""

from audit.provenance.passage import BY_DATE, BY_DIGITS, BY_KIND, BY_VALUE, number_key
from audit.provenance.reading.quantities import Quantity
from audit.provenance.reading.units import Unit
from audit.provenance.rules.arithmetic import calculation, conversion, minor_units, show
from audit.provenance.rules.case import Case, Finding
from audit.provenance.rules.date_parts import calendar_number, days_between
from audit.provenance.rules.pairing import declared_units, paired_units
from audit.provenance.rules.wording import described_as
from audit.provenance.schema import Slot
from audit.provenance.sources import MOST_HITS, Support
from audit.provenance.tables import lexicon, table

_FIRST_TIMESTAMP = 10**9


def judge_number(case: Case, value: float) -> Finding:
    declared = declared_units(case.slot)
    if support := given(case, value, declared):
        return support
    units = declared or paired_units(case)
    support = (
        conversion(case, value, units)
        or next(filter(None, (minor_units(case, value, unit) for unit in declared if _is_minor(unit))), None)
        or _scaled(case, value)
        or _as_percent(case, value)
        or _read_out(case, value)
        or (calendar_number(case, value) if case.slot.has("calendar") else None)
        or (days_between(case, value) if declared and declared[0].kind == "time" else None)
        or described_as(case, f"{value:g}")
        or _rounded(case, value)
        or calculation(case, value, units)
    )
    return support or ("unchecked" if _is_beyond_rules(case, value) else "guessed")


def given(case: Case, value: float, declared: tuple[Unit, ...] = ()) -> Support | None:
    """The number itself, in the first message that gives it; best where it has the unit that the call gives it."""
    for source, _ in case.sources.find(BY_VALUE, key := number_key(value)):
        fitting = [each for each in source.passage.by_value[key][:MOST_HITS] if _fits(each, case.slot, declared)]
        if len(fitting) > 1:
            units = set(declared or paired_units(case))
            fitting.sort(key=lambda each: (units.isdisjoint(each.units), each.form != "plain"))
        if fitting:
            return Support(source, fitting[0].start, fitting[0].end)
    return None


def _fits(quantity: Quantity, slot: Slot, declared: tuple[Unit, ...]) -> bool:
    if quantity.form == "article":
        return slot.has("count")
    if quantity.form == "calendar":
        return slot.has("calendar") and not declared
    if quantity.form == "code":
        return not (declared or slot.is_named("money") or slot.is_named("count"))
    if not quantity.unit:
        return True
    if declared and set(declared).isdisjoint(quantity.units):
        # 120 元 is not 120 分. But a letter or a word with several meanings may be no unit at all.
        is_doubtful = quantity.unit.is_short and (
            len(quantity.units) > 1 or quantity.units[0].kind in ("angle", "volume")
        )
        return is_doubtful and all(unit.kind != declared[0].kind for unit in quantity.units)
    is_a_price = all(unit.is_currency for unit in quantity.units) and not quantity.unit.is_short
    return not (is_a_price and slot.is_named("count") and not slot.has("money"))


def _is_minor(unit: Unit) -> bool:
    return unit.kind == "money" and not unit.is_currency


def _scaled(case: Case, value: float) -> Support | None:
    """For an argument that is counted "in millions" or in 万元."""
    for words, scale in table("arithmetic")["scales"].items():
        if words in case.slot.description and (support := given(case, value * scale)):
            return support._replace(working=f"{show(value * scale)} ÷ {scale} = {show(value)}")
    return None


def _as_percent(case: Case, value: float) -> Support | None:
    """50 for "half"."""
    for source, quantity in case.sources.find(BY_VALUE, number_key(value / 100)):
        if quantity.form == "ratio" and case.slot.has("percentage"):
            return Support(source, quantity.start, quantity.end, f"{show(value / 100)} × 100 = {show(value)}")
    return None


def _read_out(case: Case, value: float) -> Support | None:
    if isinstance(value, int) and value > 99:
        for source, span in case.sources.find(BY_DIGITS, str(value)):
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
    if slot.has("count") and 1 <= value <= 4:  # "for my wife and me"
        turns = case.conversation.user_wording.latest(3)
        return any(lexicon("arithmetic", "company").occurs_in(source.passage.text[:500]) for source in turns)
    if slot.is_named("coordinate"):  # looked up for a named place, unless the user gave coordinates
        bare = case.conversation.user_wording.find(BY_KIND, "bare")
        return not any(quantity.value % 1 for _, quantity in bare)
    if slot.is_named("instant") and value >= _FIRST_TIMESTAMP:
        forms = ("day", "days", "weekday", "period", "month")
        return any(any(case.sources.find(BY_DATE, form)) for form in forms)
    return False
