"""A number must have been given, in the unit that its argument is counted in, or follow from numbers that were."""

from collections import Counter
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from audit.language.measure import Quantity
from audit.language.units import Unit
from audit.language.vocabulary import lexicon, table
from audit.provenance.passage import BY_DATE, BY_DIGITS, BY_KIND, BY_VALUE, number_key
from audit.provenance.rules import glossary
from audit.provenance.rules.arithmetic import calculation, conversion, is_only_a_limit, minor_units, show
from audit.provenance.rules.case import Case, Verdict
from audit.provenance.rules.date_parts import from_calendar
from audit.provenance.rules.pairing import declared_units, paired_units, usual_units
from audit.provenance.rules.wording import described_as, said
from audit.provenance.schema import Slot, as_text, last_word_traits
from audit.provenance.sources import EvidenceText, Support

_FIRST_TIMESTAMP = 10**9
_RATE_REACH = 20  # characters between "interest rate" and its number


def judge_number(case: Case, value: float) -> Verdict:
    for rule in _RULES:
        if support := rule(case, value):
            return support
    return "unchecked" if _is_beyond_rules(case, value) else "guessed"


def _units(case: Case) -> tuple[Unit, ...]:
    return declared_units(case.slot) or paired_units(case)


def _given(case: Case, value: float) -> Support | None:
    """The number itself, in the first message that gives it; best where it has the unit that the call gives it."""
    for source, hits in groupby(case.sources.find(BY_VALUE, number_key(value)), key=itemgetter(0)):
        fitting = [quantity for _, quantity in hits if _fits(case, source, quantity)]
        if len(fitting) > 1:
            units = set(_units(case))
            fitting.sort(key=lambda each: (units.isdisjoint(each.units), each.form != "plain"))
        if fitting and not (value >= _scale(case.slot) > 1 and not source.passage.text[fitting[0].end - 1].isdigit()):
            return Support(source, fitting[0].start, fitting[0].end)  # but 80万 is not 800000 万元
    return None


def _fits(case: Case, source: EvidenceText, quantity: Quantity) -> bool:
    slot, declared = case.slot, declared_units(case.slot)
    if is_only_a_limit(case, source, quantity):
        return False
    if _is_a_share(source, quantity) and _is_physical(declared):
        return False
    if slot.has("money") and lexicon("numerals", "serials").at(source.passage.text, quantity.end):
        return False
    if not declared and _measures_something_else(slot, source, quantity):
        return False
    if quantity.form == "article":
        return slot.has("count") or any(not unit.units for unit in case.group.units)  # "a ticket", "a pinch"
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
    return True


def _is_a_share(source: EvidenceText, quantity: Quantity) -> bool:
    """The 15 of 15%, and the 30 of 三成."""
    text = source.passage.text
    return text[quantity.end - 1] in "折成" or bool(lexicon("numerals", "percent").before(text, quantity.end))


def _is_physical(units: tuple[Unit, ...]) -> bool:
    return bool(units) and units[0].kind in ("time", "length", "mass", "volume", "area", "data")


def _measures_something_else(slot: Slot, source: EvidenceText, quantity: Quantity) -> bool:
    """An invented value often equals some number in the text: three nights are not three guests."""
    wanted, given = last_word_traits(slot.name), last_word_traits(quantity.label)
    is_a_price = "price" in given or bool(
        quantity.unit and not quantity.unit.is_short and all(unit.is_currency for unit in quantity.units)
    )
    if is_a_price:
        return slot.is_named("count") and not slot.has("money")
    is_a_duration = bool(quantity.units) and all(unit.kind == "time" for unit in quantity.units)
    if "price" in wanted:
        return is_a_duration or "count" in given
    if "headcount" in wanted:
        is_an_hour = quantity.end in source.passage.within_times
        return is_a_duration or is_an_hour or bool(quantity.unit and not quantity.unit.is_short)
    return False


def _converted(case: Case, value: float) -> Support | None:
    if support := conversion(case, value, _units(case) or usual_units(case.slot)):
        return support
    minor = [unit for unit in declared_units(case.slot) if unit.kind == "money" and not unit.is_currency]
    return minor_units(case, value, minor[0]) if minor else None


def _calculated(case: Case, value: float) -> Support | None:
    return calculation(case, value, _units(case))


def _described(case: Case, value: float) -> Support | None:
    """A code that the schema explains, or an end of a scale: `2=账户余额`, 0 for "mute"."""
    text = as_text(value)
    return described_as(case, text) or (glossary.synonym(case, text) if case.slot.has("percentage") else None)


@lru_cache(maxsize=2048)
def _scale(slot: Slot) -> int:
    """For an argument that is counted "in millions" or in 万元."""
    scales: dict[str, int] = table("arithmetic")["scales"] if slot.description else {}
    return max((scale for words, scale in scales.items() if words in slot.description), default=1)


def _scaled(case: Case, value: float) -> Support | None:
    if (scale := _scale(case.slot)) > 1:
        for source, quantity in case.sources.find(BY_VALUE, number_key(value * scale)):
            return Support(source, quantity.start, quantity.end, f"{show(value * scale)} ÷ {scale} = {show(value)}")
    return None


def _as_percent(case: Case, value: float) -> Support | None:
    """50 for "half"."""
    for source, quantity in case.sources.find(BY_VALUE, number_key(value / 100)):
        if quantity.form == "ratio" and case.slot.has("percentage"):
            return Support(source, quantity.start, quantity.end, f"{show(value / 100)} × 100 = {show(value)}")
    return None


def _as_rate(case: Case, value: float) -> Support | None:
    """0.031 for 利率三点一: a rate is said in percent even where the word is left out."""
    for source, quantity in case.sources.find(BY_VALUE, number_key(value * 100)) if 0 < value < 1 else ():
        text = source.passage.text[max(quantity.start - _RATE_REACH, 0) : quantity.start]
        if case.slot.is_named("rate") and not quantity.unit and lexicon("arithmetic", "rates").occurs_in(text):
            return Support(source, quantity.start, quantity.end, f"{show(value * 100)} ÷ 100 = {show(value)}")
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


def _counted(case: Case, value: float) -> Support | None:
    """`tickets=2` beside a list of two seats that were given."""
    lists = Counter(other.slot.name for other in case.group.texts)
    for name in lists if case.slot.has("count") and value > 1 else ():
        if lists[name] == value:
            items = [said(other, as_text(other.value)) for other in case.group.texts if other.slot.name == name]
            if all(items) and (first := items[0]):
                return first._replace(working=f"{name} lists {show(value)}")
    return None


def _is_beyond_rules(case: Case, value: float) -> bool:
    slot = case.slot
    if (slot.is_named("paging") and value in (0, 1)) or (slot.is_named("floor") and value == 0):
        return True
    if slot.has("count") and 1 <= value <= 4:  # "for my wife and me"
        turns = case.evidence.user_wording.latest(3)
        return any(lexicon("arithmetic", "company").occurs_in(source.passage.text[:500]) for source in turns)
    if slot.is_named("coordinate"):  # looked up for a named place, unless the user gave coordinates
        bare = case.evidence.user_wording.find(BY_KIND, "bare")
        return not any(quantity.value % 1 for _, quantity in bare)
    if slot.is_named("instant") and value >= _FIRST_TIMESTAMP:
        forms = ("day", "days", "weekday", "period", "month")
        return any(any(case.sources.find(BY_DATE, form)) for form in forms)
    return False


# The first that finds support wins, so the plainest explanation is the one that is shown.
_RULES = (
    _given,
    _converted,
    _scaled,
    _as_percent,
    _as_rate,
    _read_out,
    from_calendar,
    _described,
    _rounded,
    _calculated,
    _counted,
)
