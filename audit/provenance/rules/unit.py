"""A unit must have been given for the part that it plays in the call, and not taken back since."""

from collections.abc import Iterator
from operator import attrgetter

from audit.provenance.passage import number_key
from audit.provenance.reading.mentions import Mention
from audit.provenance.reading.quantities import Quantity
from audit.provenance.reading.units import Unit
from audit.provenance.rules import glossary
from audit.provenance.rules.arithmetic import conversion
from audit.provenance.rules.case import Case, Finding
from audit.provenance.rules.pairing import UnitRole, numbers_of, role_of, system_members
from audit.provenance.rules.wording import described_as, said
from audit.provenance.sources import Source, Support
from audit.provenance.tables import lexicon

_BY_VALUE = attrgetter("by_value")
_BY_UNIT = attrgetter("by_unit")
_RETRACTIONS = attrgetter("retractions")
_LONGEST_FOLLOW_UP = 48  # characters

Given = tuple[Source, Quantity]


def judge_unit(case: Case) -> Finding:
    if not case.units:
        return _unlisted(case) or "guessed"
    role = role_of(case)
    for source, mention in _candidates(case, case.units, role):
        if not _is_retracted(case, role, source, mention):
            return Support(source, mention.word.start, mention.word.end)
    return (role != "target" and _by_conversion(case)) or "guessed"


def _unlisted(case: Case) -> Support | None:
    """A unit that the table lacks, such as `boxes`, or a whole system, such as `metric`."""
    if support := said(case, case.value) or glossary.synonym(case, case.value) or described_as(case, case.value):
        return support
    for unit in system_members(case.value):
        for source, mention in case.sources.find(_BY_UNIT, unit):
            if mention.part != "denied":
                return Support(source, mention.word.start, mention.word.end)
    return None


def _candidates(case: Case, units: tuple[Unit, ...], role: UnitRole) -> Iterator[tuple[Source, Mention]]:
    """The mentions that could be this argument's, best first."""
    if role == "target":
        named = _mentions(case, units)
        for part in ("target", "free"):
            yield from (found for found in named if found[1].part == part)
        yield from (found for found in named if _is_wanted(case, *found))
        return
    given = [
        found
        for number in numbers_of(case)
        for found in case.sources.find(_BY_VALUE, number_key(number.number or 0))
        if found[1].form in ("plain", "ratio")
    ]
    for source, quantity in given:
        if quantity.unit and any(unit in units for unit in quantity.units):
            yield source, Mention(quantity.unit, "attached", quantity)
    rival = _rival(given, units)
    for source, mention in _mentions(case, units):
        if rival and (source.role != "user" or _place(source, mention) < (rival[0].message, rival[1].start)):
            continue  # only the user's later words outweigh the unit that came with the number
        if mention.part in ("source", "free") or (mention.part == "target" and role == "either") or (mention.part == "attached" and not rival and _carries_over(source, mention, given)):
            yield source, mention


def _mentions(case: Case, units: tuple[Unit, ...]) -> list[tuple[Source, Mention]]:
    return [found for unit in units for found in case.sources.find(_BY_UNIT, unit)]


def _place(source: Source, mention: Mention) -> tuple[int, int]:
    return source.message, mention.word.start


def _rival(given: list[Given], units: tuple[Unit, ...]) -> Given | None:
    """The number as it was last given, if that was with another unit."""
    if not given:
        return None
    latest = [found for found in given if found[0] is given[0][0]]
    kind = units[0].kind
    is_other = [
        any(unit.kind == kind for unit in quantity.units)
        or (quantity.unit and not quantity.unit.is_short and kind != "temperature")
        for _, quantity in latest
    ]
    return latest[0] if all(is_other) else None


def _is_wanted(case: Case, source: Source, mention: Mention) -> bool:
    """`I need 500 euros; how much is that in dollars` aside, a unit on a number is wanted only from a tool's data."""
    if mention.part != "attached" or not mention.quantity:
        return False
    values = {number_key(number.number or 0) for number in case.group.numbers}
    return (
        source.role != "user" and number_key(mention.quantity.value) not in values and mention.word.units[0].is_currency
    )


def _carries_over(source: Source, mention: Mention, given: list[Given]) -> bool:
    """Whether the unit of another number also serves ours."""
    if not given or mention.word.units[0].kind == "money":
        return True  # there is no number to belong to, or the talk is all in one currency
    latest = given[0][0]
    text = latest.passage.text
    if source.role == "assistant" or (latest.message > source.message and latest.role == source.role == "user"):
        return len(text) <= _LONGEST_FOLLOW_UP and lexicon("measures", "carries_on").occurs_in(text)
    gap = text[mention.word.end : given[0][1].start] if latest is source else ""
    return len(gap) <= _LONGEST_FOLLOW_UP // 2 and lexicon("measures", "corrections").occurs_in(gap)


def _is_retracted(case: Case, role: UnitRole, source: Source, mention: Mention) -> bool:
    """Whether the user denied this unit, or later put another in its place."""
    units = case.units or ()
    elsewhere = {unit for other in case.group.units if other is not case for unit in other.units or ()}
    for later_source, later in case.conversation.user_wording.find(_RETRACTIONS, units[0].kind):
        if source.role != "system" and _place(later_source, later) < _place(source, mention):
            return False
        if any(unit in units for unit in later.word.units):
            return later.part == "denied"
        if later.part != "denied" and elsewhere.isdisjoint(later.word.units):
            if _replaces(later, mention, role, later_source is source):
                return True
    return False


def _replaces(later: Mention, earlier: Mention, role: UnitRole, same_message: bool) -> bool:
    if later.quantity:
        if not earlier.quantity:
            return False
        return later.quantity.value == earlier.quantity.value or (
            same_message and later.quantity.start - earlier.word.end < 16
        )
    return later.part != "target" or role == "target" or earlier.part == "target"


def _by_conversion(case: Case) -> Support | None:
    """`value=3500, unit=m` for 3.5 公里: the pair says what the user said."""
    for number in numbers_of(case):
        if support := conversion(number, number.number or 0, case.units or ()):
            return support
    return None
