"""A sum of money or a measure that follows from given ones: a total, or one of them times a count or a share."""

from collections.abc import Iterator
from itertools import chain, groupby, islice

from audit.checks.arithmetic import explain, products, show, totals
from audit.checks.values.support.numbers import size_in
from audit.checks.values.support.roles import is_a_count, is_money
from audit.checks.values.value import Value
from audit.evidence import limits
from audit.evidence.passage import number_key
from audit.evidence.sources import Source, Support
from audit.messages import words
from audit.text.numbers.measure import Quantity

_HALF_A_CENT = 0.00501


def calculated(value: Value) -> Support | None:
    """The terms must stand in one message, and a factor must be the user's or the call's."""
    units = value.counted_in
    is_a_sum = units[0].kind == "money" if units else value.slot.has("money")
    if not value.number or not (is_a_sum or units):
        return None
    scale = round(1 / units[0].sizes[0]) if units and is_a_sum else 1  # cents
    for source, found in _by_message(value):
        if is_a_sum:
            terms = [(float(each.value), each, source) for source, each in found if is_money(source, each)]
        else:
            terms = [(size, each, source) for source, each in found if (size := size_in(units, each))]
        sizes = [size for size, _, _ in terms]
        factors = _factors(value) if is_a_sum and len(terms) <= 2 * limits.MOST_TERMS else []
        is_added = source.role != "system" and (is_a_sum or source.role != "tool")  # a tool's measures are options
        workings = chain(totals(sizes) if is_added else (), products(sizes, factors))
        if working := explain(value.number / scale, workings, _HALF_A_CENT if is_a_sum else 0):
            _, quantity, holder = terms[working.first]
            text = f"({working.text}) × {scale}" if scale > 1 else working.text
            return Support(holder, *quantity.span_with_unit, words("working.sum", sum=text, result=show(value.number)))
    return None


def _by_message(value: Value) -> Iterator[tuple[Source, list[tuple[Source, Quantity]]]]:
    """The positive numbers of each recent message, without those that a result only repeats from its call."""
    for _, group in groupby(value.sources.latest(limits.OPEN), key=lambda source: (source.role, source.message)):
        sources = list(group)
        every = ((source, each) for source in sources for each in source.passage.quantities)
        found = list(islice(every, limits.MOST_FIELDS))
        if len(found) == limits.MOST_FIELDS:
            continue  # among so many, some sum would always fit
        echoed = sources[0].echo.by_value if sources[0].echo else {}
        plain = [(source, each) for source, each in found if each.form == "plain" and each.value > 0]
        yield sources[0], [(source, each) for source, each in plain if number_key(each.value) not in echoed]


def _factors(value: Value) -> list[float]:
    factors = [other.number for other in value.others if other.number and other.slot.is_named("count")]
    for source in value.index.from_user.latest(limits.OPEN):
        for quantity in source.passage.quantities[: limits.MOST_MENTIONS]:
            if quantity.form == "ratio" or is_a_count(source.text, quantity):
                factors.append(float(quantity.value))
    return factors[: limits.MOST_TERMS]
