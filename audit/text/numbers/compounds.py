"""Reads the quantities that are said in pieces: 两斤半, 一米八, 一斤二两, `5 ft 10`, `3 to 5 km`."""

from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from math import isclose

from audit.text.folding import skip_spaces
from audit.text.numbers.in_digits import decimal
from audit.text.numbers.measure import Quantity, unit_after
from audit.text.units.table import Unit, UnitWord, unit_table
from audit.text.vocabulary import cues, lexicon, table
from audit.text.zh.numerals import as_digits

_JOINS = ("", " ", ", ", *cues("compound_joins"))


def with_compounds(text: str, quantities: list[Quantity]) -> list[Quantity]:
    """The pieces of 一斤二两 stay beside their totals, as each has a unit. Those of 两斤半 and 一米八 do not."""
    joined: list[Quantity] = []
    lead: UnitWord | None = None  # the first unit of the compound that is being read
    for quantity in quantities:
        head = joined[-1] if joined else None
        if head and head.start < quantity.start < head.end and text.endswith(cues("half"), 0, head.end):
            continue  # the half of 两斤半, which is already counted
        if head and head.unit and (merged := _merged(text, head, head.unit, quantity)):
            if len(merged) == 1:
                joined.pop()
            if lead:  # 三块五毛五 is also a number of 块
                joined.append(_in_unit(merged[-1], lead))
            elif len(merged) > 1:
                lead = merged[-2].unit
            joined += merged
        else:
            lead = None
            joined.append(_with_half(text, quantity))
    if any(quantity.unit for quantity in joined[1:]):
        _share_units(text, joined)
    return joined


def _merged(text: str, head: Quantity, unit: UnitWord, tail: Quantity) -> list[Quantity]:
    """Either one quantity in place of both, or the tail and two totals, or nothing."""
    end = max(head.end, unit.end)
    if not 0 <= tail.start - end <= 5 or (gap := text[end : tail.start]) not in _JOINS:
        return []
    if not gap and text[unit.start : unit.end] in lexicon("measures", "takes_decimals"):
        digits = as_digits(text[tail.start : tail.end])
        is_bare = not tail.unit and not lexicon("numerals", "counters").at(text, tail.end)
        if is_bare and len(digits) <= 2 and digits.isascii() and digits.isdigit():
            return [replace(head, end=tail.end, value=head.value + decimal("0." + digits))]
    for large in unit.units:
        for small in tail.units or _implied_units(large, gap, tail):
            ratio = _ratio(large, small)
            if 0 < tail.value < ratio:
                in_small = (tail.unit or unit)._replace(units=(small,))
                total = Quantity(head.start, tail.span_with_unit[1], head.value * ratio + tail.value, in_small)
                return [tail, _in_unit(total, unit._replace(units=(large,))), total]
    return []


def _implied_units(large: Unit, gap: str, tail: Quantity) -> list[Unit]:
    """The inches of `five foot ten`."""
    symbol = table("measures")["next_smaller"].get(large.symbol)
    return [unit_table().by_symbol[symbol]] if symbol and len(gap) < 2 and tail.form == "plain" else []


def _ratio(large: Unit, small: Unit) -> int:
    """How many of one make the other, or 0 where that is no whole number."""
    ratio = large.sizes[0] / small.sizes[0]
    return round(ratio) if large.converts_to(small) and isclose(ratio, round(ratio)) else 0


def _in_unit(quantity: Quantity, larger: UnitWord) -> Quantity:
    ratio = max(_ratio(larger.units[0], small) for small in quantity.units)
    return replace(quantity, value=Fraction(quantity.value, ratio), unit=larger) if ratio else quantity


def _with_half(text: str, quantity: Quantity) -> Quantity:
    """两斤半, 两个半小时, `an hour and a half`."""
    end = quantity.unit.end if quantity.unit else quantity.end + text.startswith(cues("counter_and_half"), quantity.end)
    if end <= quantity.end or not (half := lexicon("measures", "and_a_half").at(text, skip_spaces(text, end))):
        return quantity
    end = skip_spaces(text, end) + len(half)
    unit = quantity.unit or unit_after(text, end)
    return replace(quantity, end=end, value=quantity.value + Fraction(1, 2), unit=unit)


def _share_units(text: str, quantities: list[Quantity]) -> None:
    """3到5公里, `20 by 14 by 9 cm`. One comma makes no list: in 八十万，二十年 it only parts two clauses."""
    joins = ["", *(_join(text, *pair) for pair in pairwise(quantities)), ""]
    for at in range(len(quantities) - 1, 0, -1):
        first, second = quantities[at - 1 : at + 1]
        is_list = joins[at] and (joins[at] not in ",，" or joins[at - 1] or joins[at + 1])
        if is_list and second.unit and second.unit.start >= second.end:
            first.unit = second.unit


def _join(text: str, first: Quantity, second: Quantity) -> str:
    """The word between a bare number and the next, if it is one that lists or ranges them."""
    if first.unit or first.form != "plain" or not 0 < second.start - first.end <= 5:
        return ""
    between = text[first.end : second.start].strip()
    return between if between in lexicon("measures", "joins") else ""
