"""A number must have been given in its role, and in the unit that its argument is counted in."""

from functools import lru_cache
from itertools import groupby, product
from operator import itemgetter

from audit.checks.arithmetic import rounds_to, show
from audit.checks.values.support.pairing import declared_units, usual_units
from audit.checks.values.support.roles import is_in_role, is_only_a_limit
from audit.checks.values.support.wording import declined, described_as, first_said, synonyms_of
from audit.checks.values.value import Value
from audit.evidence.passage import BY_DIGITS, BY_KIND, BY_VALUE, number_key
from audit.evidence.schema import Slot, name_words
from audit.evidence.sources import Source, Support
from audit.messages import Words, words
from audit.text.folding import skip_spaces
from audit.text.languages import language_of
from audit.text.numbers.measure import Quantity
from audit.text.units.table import Unit
from audit.text.vocabulary import lexicon, phrases, table

Figure = tuple[Source, Quantity]
_ROUGH_FACTOR = 0.003  # the error that 2.2 lb or 1.609 km leaves
_RATE_REACH = 20  # characters between "interest rate" and its number


def given(value: Value) -> Support | None:
    """The number itself, in the first message that gives it; best where it has the unit that the call gives it."""
    number = value.number
    if number is None:
        return None
    units = set(value.counted_in)
    for source, hits in groupby(value.sources.find(BY_VALUE, number_key(number)), key=itemgetter(0)):
        fitting = [quantity for _, quantity in hits if is_in_role(value, source, quantity)]
        if not fitting or any(lacks_its_cents(unit, source, fitting[0]) for unit in declared_units(value.slot)):
            continue
        best = min(fitting, key=lambda quantity: (units.isdisjoint(quantity.units), quantity.form != "plain"))
        is_scaled_already = number >= _scale(value.slot) > 1 and not source.text[best.end - 1].isdigit()
        if not is_scaled_already:  # 80万 is not 800000 万元
            return Support(source, best.start, best.end)
    if isinstance(number, int) and number > 99 and value.slot.has("identifier"):  # read out, or in groups
        for source, span in value.sources.find(BY_DIGITS, str(number)):
            return Support(source, *span)
    return None


def lacks_its_cents(unit: Unit, source: Source, quantity: Quantity) -> bool:
    """People give money in the main unit, so the user's bare 150 is not 150 cents."""
    is_bare = source.role == "user" and not quantity.unit and not quantity.label
    return is_bare and unit.kind == "money" and not unit.is_currency and unit not in source.passage.by_unit


def converted(value: Value) -> Support | None:
    """From another unit, or by the factor that the argument implies: cents, millions, per cent."""
    number = value.number
    if number is None:
        return None
    if support := conversion(value, number, value.counted_in or usual_units(value.slot)):
        return support
    for factor in _factors(value.slot):
        for source, quantity in value.sources.find(BY_VALUE, number_key(number / factor)):
            if _takes_the_factor(value, source, quantity, factor):
                working = words("working.sum", sum=f"{show(number / factor)} × {show(factor)}", result=show(number))
                return Support(source, *quantity.span_with_unit, working)
    return None


def conversion(value: Value, number: float, units: tuple[Unit, ...]) -> Support | None:
    """A given quantity that is `number` in one of `units`, exactly or rounded."""
    for unit in units:
        for source, quantity in value.sources.find(BY_KIND, unit.kind, echoes=True):
            if source.echo and not source.echo.by_value.keys().isdisjoint(map(number_key, (quantity.value, number))):
                continue  # converting a result back would hide the guess that it came from
            size = float(quantity.value)
            for given in (each for each in quantity.units if each.converts_to(unit)):
                if any(rounds_to(exact, number, _ROUGH_FACTOR) for exact in given.convert(size, unit)):
                    working = words("working.sum", sum=_measure(size, given), result=_measure(number, unit))
                    return Support(source, *quantity.span_with_unit, working)
    return None


def _measure(size: float, unit: Unit) -> Words:
    """English shows the unit's symbol. Chinese shows its name, where it has one."""
    listings = (table("unit_names")[entry].get(unit.symbol, "") for entry in ("shown", "names", "short_names"))
    name = next((name for name in phrases("|".join(listings)) if language_of(name) == "zh"), unit.symbol)
    return words("working.measure", size=show(size), en=unit.symbol, zh=name)


def size_in(units: tuple[Unit, ...], quantity: Quantity) -> float | None:
    """None if it cannot be given in any of these units."""
    for given, unit in product(quantity.units, units):
        if given is unit or given.converts_to(unit):
            return next(given.convert(float(quantity.value), unit))
    return None


def described(value: Value) -> Support | None:
    """In words: a code that the schema explains, 0 for "mute" or for "no bags"."""
    if support := described_as(value, value.text):
        return support
    if value.slot.has("percentage"):
        return first_said(value, synonyms_of(value.text))
    names = (name for word in name_words(value.slot.name) for name in (word, *synonyms_of(word)))
    return next(filter(None, (declined(value, name) for name in names)), None) if value.number == 0 else None


def _factors(slot: Slot) -> list[float]:
    """By which a number as people say it becomes the argument's."""
    factors: list[float] = []
    for unit in declared_units(slot)[:1]:
        if unit.kind == "money" and not unit.is_currency:
            factors.append(round(1 / unit.sizes[0]))
    if _scale(slot) > 1:
        factors.append(1 / _scale(slot))
    if slot.has("percentage"):
        factors.append(100)
    if slot.is_named("rate"):
        factors.append(0.01)
    if slot.is_named("coordinate"):
        factors.append(-1)
    return factors


def _takes_the_factor(value: Value, source: Source, quantity: Quantity, factor: float) -> bool:
    text = source.text
    if factor == -1:  # 119.5 W
        around = (text[max(quantity.start - 3, 0) : quantity.start], text[quantity.end : quantity.end + 8].lstrip("° "))
        return any(lexicon("measures", "south_or_west").at(side, skip_spaces(side, 0)) for side in around)
    if _scale(value.slot) > 1 and factor == 1 / _scale(value.slot):
        return True
    if factor == 0.01:  # a rate is said in per cent even where the word is left out
        lead = text[max(quantity.start - _RATE_REACH, 0) : quantity.start]
        return not quantity.unit and lexicon("arithmetic", "rates").occurs_in(lead)
    if quantity.form == "ratio":
        return value.slot.has("percentage")
    # People and most records give money in the main unit, even where they do not name it.
    is_in_main_unit = not quantity.unit or any(unit.is_currency for unit in quantity.units)
    is_money = bool(declared_units(value.slot)) and quantity.form == "plain"
    return is_money and is_in_main_unit and not is_only_a_limit(value, source, quantity)


@lru_cache(maxsize=2048)
def _scale(slot: Slot) -> int:
    """For an argument that is counted "in millions" or in 万元."""
    scales: dict[str, int] = table("arithmetic")["scales"]
    return max((scale for phrase, scale in scales.items() if phrase in slot.description), default=1)
