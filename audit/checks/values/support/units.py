"""A unit must have been given for the part that it plays in the call, and not taken back since."""

from collections.abc import Iterator

from audit.checks.values.support.numbers import Figure, conversion
from audit.checks.values.support.pairing import UnitRole, numbers_of, role_of, system_members
from audit.checks.values.support.wording import described_as, in_any_words
from audit.checks.values.value import Value
from audit.evidence.passage import BY_UNIT, BY_VALUE, RETRACTIONS, number_key
from audit.evidence.sources import Source, Support
from audit.text.numbers.measure import Quantity
from audit.text.units.mentions import Mention
from audit.text.units.table import Unit
from audit.text.vocabulary import lexicon

_LONGEST_FOLLOW_UP = 48  # characters of a turn such as "and what about 5?"
_LONGEST_CORRECTION = 24  # characters between a slip and what puts it right


def unit(value: Value) -> Support | None:
    if not value.units:
        return _unlisted(value)
    role = role_of(value)
    mentions = _as_target(value, value.units) if role == "target" else _as_measure(value, value.units, role)
    for source, mention in mentions:
        if not _is_retracted(value, role, source, mention):
            return Support(source, mention.word.start, mention.word.end)
    return None if role == "target" else _by_conversion(value)


def _unlisted(value: Value) -> Support | None:
    """A unit that the table lacks, such as `boxes`, or a whole system, such as `metric`."""
    if support := in_any_words(value, value.raw) or described_as(value, value.raw):
        return support
    for each in system_members(value.raw):
        for source, mention in value.sources.find(BY_UNIT, each):
            if mention.part != "denied":
                return Support(source, mention.word.start, mention.word.end)
    return None


def _as_target(value: Value, units: tuple[Unit, ...]) -> Iterator[tuple[Source, Mention]]:
    """The mentions that could ask for this unit, best first."""
    weaker = []
    for source, mention in _mentions(value, units):
        if mention.part == "target":
            yield source, mention
        elif _is_loose(source, mention):
            weaker.append((source, mention))
    yield from weaker


def _as_measure(value: Value, units: tuple[Unit, ...], role: UnitRole) -> Iterator[tuple[Source, Mention]]:
    """The mentions that could give this unit to the call's number, best first."""
    given: list[Figure] = []
    for number in numbers_of(value):
        for source, quantity in value.sources.find(BY_VALUE, number_key(number.number or 0)):
            if quantity.form in ("plain", "ratio"):
                given.append((source, quantity))
            if quantity.unit and not set(units).isdisjoint(quantity.unit.units):
                yield source, Mention(quantity.unit, "attached", quantity)
    rival = _rival(given, units[0].kind)
    if rival and units[0].is_currency and _leaves_the_currency_open(value, rival):
        rival = None
    for source, mention in _mentions(value, units):
        if rival and (source.role != "user" or _place(source, mention) < (rival[0].message, rival[1].start)):
            continue  # only the user's later words outweigh the unit that came with the number
        if mention.part == "attached":
            serves = not rival and _carries_over(source, mention, given)
        else:
            serves = (
                _is_loose(source, mention) or mention.part == "source" or (mention.part, role) == ("target", "either")
            )
        if serves:
            yield source, mention


def _mentions(value: Value, units: tuple[Unit, ...]) -> Iterator[tuple[Source, Mention]]:
    for each in units:
        yield from value.sources.find(BY_UNIT, each)


def _is_loose(source: Source, mention: Mention) -> bool:
    """Named for no part in particular, or among options from which the user picked."""
    return mention.part == "free" or (mention.part == "option" and source.role == "assistant")


def _units_elsewhere(value: Value) -> set[Unit]:
    return {each for other in value.group.units if other is not value for each in other.units or ()}


def _place(source: Source, mention: Mention) -> tuple[int, int]:
    return source.message, mention.word.start


def _rival(given: list[Figure], kind: str) -> Figure | None:
    """The number as it was last given, if that was with a unit of its own."""
    latest = [found for found in given if found[0] is given[0][0]]
    return latest[0] if latest and all(_has_own_unit(quantity, kind) for _, quantity in latest) else None


def _has_own_unit(quantity: Quantity, kind: str) -> bool:
    """A short name of another kind may be no unit at all, and `degrees` leaves the scale open."""
    if any(each.kind == kind for each in quantity.units):
        return True
    return bool(quantity.unit and not quantity.unit.is_short and quantity.units[0].kind != "angle")


def _leaves_the_currency_open(value: Value, given: Figure) -> bool:
    """An exchange may give its amount in either currency, and `$30` may be in Canadian dollars."""
    source, quantity = given
    name = source.text[quantity.unit.start : quantity.unit.end] if quantity.unit else ""
    is_any_dollar = value.text in lexicon("measures", "dollars") and name in lexicon("measures", "any_dollar")
    return is_any_dollar or not _units_elsewhere(value).isdisjoint(quantity.units)


def _carries_over(source: Source, mention: Mention, given: list[Figure]) -> bool:
    """Whether the unit of another number also serves ours."""
    if not given or mention.word.units[0].kind == "money":
        return True  # there is no number to belong to, or the talk is all in one currency
    latest = given[0][0]
    text = latest.text
    if source.role == "assistant" or (latest.message > source.message and latest.role == source.role == "user"):
        return len(text) <= _LONGEST_FOLLOW_UP and lexicon("measures", "carries_on").occurs_in(text)
    gap = text[mention.word.end : given[0][1].start] if latest is source else ""
    return len(gap) <= _LONGEST_CORRECTION and lexicon("measures", "corrections").occurs_in(gap)


def _is_retracted(value: Value, role: UnitRole, source: Source, mention: Mention) -> bool:
    """Whether the user denied this unit, or later put another in its place."""
    units = value.units or ()
    for later_source, later in value.index.user_wording.find(RETRACTIONS, units[0].kind):
        if source.role != "system" and _place(later_source, later) < _place(source, mention):
            return False
        if any(each in units for each in later.word.units):
            return later.part == "denied"
        is_correction = later.part != "denied" and _units_elsewhere(value).isdisjoint(later.word.units)
        if is_correction and _replaces(later, mention, role, later_source is source):
            return True
    return False


def _replaces(later: Mention, earlier: Mention, role: UnitRole, same_message: bool) -> bool:
    """Whether a correction is about this mention, and not about another unit in the request."""
    gap = (later.quantity or later.word).start - earlier.word.end
    comes_next = same_message and gap <= _LONGEST_CORRECTION
    if later.quantity:
        return bool(earlier.quantity and (later.quantity.value == earlier.quantity.value or comes_next))
    if later.part == "target":
        return role == "target" or earlier.part == "target"
    return role != "target" or comes_next


def _by_conversion(value: Value) -> Support | None:
    """`value=3500, unit=m` for 3.5 公里: the pair says what the user said."""
    for number in numbers_of(value):
        if support := conversion(number, number.number or 0, value.units or ()):
            return support
    return None
