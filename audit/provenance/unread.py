"""Which unsupported values could have come from words in a language that we do not read."""

import re
import unicodedata

from audit.language.quantities import quantities_in
from audit.language.text import fold
from audit.provenance.passage import BY_VALUE, number_key
from audit.provenance.rules.case import Case
from audit.provenance.rules.identifier import is_identifier
from audit.provenance.rules.moment import judge_moment
from audit.provenance.rules.pairing import numbers_of, role_of
from audit.provenance.schema import as_text, last_word_traits

_RECENT_TURNS = 64


def may_be_in_unread_words(case: Case) -> bool:
    """False for what is written alike in every language, since that can still be judged."""
    if not case.evidence.unread.is_used():
        return False
    if case.units is not None:
        return not _has_another_symbol(case)
    if _is_an_id(case):
        return _is_in_other_digits(case)
    return True


def _has_another_symbol(case: Case) -> bool:
    """The user's `3 km` is not 3 miles, in any language."""
    if not case.units or case.units[0].is_currency or role_of(case) == "target":
        return False
    for number in numbers_of(case):
        for _, quantity in case.evidence.user_wording.find(BY_VALUE, number_key(number.number or 0)):
            if not quantity.unit or quantity.unit.is_short:
                continue
            if quantity.units[0].kind == case.units[0].kind and set(case.units).isdisjoint(quantity.units):
                return True
    return False


def _is_an_id(case: Case) -> bool:
    slot = case.slot
    if slot.members:
        return False
    is_named_one = "identifier" in last_word_traits(slot.name)
    if case.number is not None or not isinstance(case.value, str):
        return is_named_one and not slot.has("count")
    if is_named_one and not slot.has("abbreviation"):
        return True
    if judge_moment(case) is not None or _is_a_measure(case.value):
        return False
    return is_identifier(case)


def _is_a_measure(value: str) -> bool:
    """`30min`."""
    quantities = quantities_in(fold(value))
    return any(quantity.unit and quantity.span_with_unit == (0, len(value)) for quantity in quantities)


def _is_in_other_digits(case: Case) -> bool:
    """The user's ٤٥٦ is the id 456."""
    wanted = re.findall("[0-9]+", as_text(case.value))
    given = set()
    for source in case.evidence.user_wording.latest(_RECENT_TURNS):
        for run in re.findall(r"[^\D0-9]+", source.passage.text):
            given.add("".join(str(unicodedata.decimal(digit)) for digit in run))
    return bool(wanted) and given.issuperset(wanted)
