"""Derives a number from given ones. Enough sums explain any number, so each kind of sum has its conditions."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, combinations, islice, product
from typing import NamedTuple

from audit.language.stance import clause_around
from audit.language.units import Unit
from audit.language.vocabulary import lexicon
from audit.provenance.answers import Answer, Doubt
from audit.provenance.index.passage import BY_VALUE, number_key
from audit.provenance.index.sources import Support
from audit.provenance.schema import leaves_of, name_words, trait_names
from audit.provenance.support.conversions import show
from audit.provenance.support.numbers import units_of
from audit.provenance.support.operands import Operand, Operands
from audit.provenance.support.wording import said
from audit.provenance.value import Value

_MOST_TERMS = 6
_PHRASE_GAP = 12  # characters between a count and the size of each
_HALF_A_CENT = 0.00501


class Sum(NamedTuple):
    result: float
    working: str
    shown: Operand  # the evidence


def calculated(value: Value) -> Answer:
    number = value.number
    if not number:
        return None
    operands = Operands(value)
    units = units_of(value)
    is_money = units[0].kind == "money" if units else value.slot.has("money")
    factor = round(1 / units[0].sizes[0]) if units and is_money else 1
    sums = _of_money(value, operands, factor) if is_money else _of_things(value, operands, units)
    for result, working, shown in chain(sums, _rounded(number, operands)):
        tolerance = _HALF_A_CENT * factor if is_money and result >= 1 else 0
        if math.isclose(result * factor, number, abs_tol=tolerance):
            if factor > 1:
                working = f"({working}) × {factor}"
            return Support(shown.source, *shown.quantity.span_with_unit, f"{working} = {show(number)}")
    if is_money and _fellow_amounts(value) and value is _fellows(value)[-1]:
        return Doubt("remainder")  # of a total that was itself worked out
    return _length_of_a_list(value)


def _of_money(value: Value, operands: Operands, factor: int) -> Iterator[Sum]:
    counts = [each.number for each in operands.spoken if each.is_count][:_MOST_TERMS]
    counts += [other.number for other in value.call.others(value) if other.number and other.slot.is_named("count")]
    counts = list(dict.fromkeys(counts))
    for message in operands.by_message:
        prices = [each for each in message if each.is_price]
        if message[0].source.role == "system":
            yield from _multiples(prices[: 4 * _MOST_TERMS], [*counts, *operands.list_lengths])
            continue
        yield from _totals(prices)
        yield from _bill(prices, [each for each in message if each.is_count])
        if len(prices) <= 2 * _MOST_TERMS:
            yield from _shares(prices, counts, operands)
    yield from _with_the_request(operands)
    named = [each for each in operands.named if each.is_price]
    yield from _shares(named, counts, operands)
    yield from _differences(named, counts, operands)
    if rest := _fellow_amounts(value):
        for total in (each for message in operands.by_message for each in message if each.is_price):
            yield Sum(total.number - rest / factor, f"{show(total.number)} - {show(rest / factor)}", total)


def _with_the_request(operands: Operands) -> Iterator[Sum]:
    """What the user has just asked for, against a sum that they were just told: "bring it up to 100"."""
    asked = [each for each in operands.just_asked if not each.is_count]
    told = [each for each in operands.just_told if each.quantity.unit and each.is_price]
    if len(asked) <= 2 and len(told) <= _MOST_TERMS:
        for own, other in product(asked, told):
            less, more = sorted((own.number, other.number))
            yield Sum(more - less, f"{show(more)} - {show(less)}", own)
            yield Sum(more + less, f"{show(more)} + {show(less)}", own)


def _multiples(prices: Sequence[Operand], counts: Sequence[float]) -> Iterator[Sum]:
    for price, count in product(prices, counts):
        if count != 1:
            yield Sum(price.number * count, f"{show(price.number)} × {show(count)}", price)


def _shares(prices: Sequence[Operand], counts: Sequence[float], operands: Operands) -> Iterator[Sum]:
    shares = operands.shares[:_MOST_TERMS]
    yield from _multiples(prices, [*counts, *shares])
    for price in prices:
        amount = show(price.number)
        if operands.are_cued("splits"):
            yield from (Sum(price.number / parts, f"{amount} ÷ {show(parts)}", price) for parts in counts)
        if shares and operands.are_cued("adjustments"):
            for share in shares:
                yield Sum(price.number * (1 - share), f"{amount} × (1 - {show(share)})", price)
                yield Sum(price.number * (1 + share), f"{amount} × (1 + {show(share)})", price)


def _totals(terms: Sequence[Operand], sizes: Sequence[float] = ()) -> Iterator[Sum]:
    """Any two of a few terms, or all of them."""
    numbers = sizes or [term.number for term in terms]
    groups: list[Sequence[int]] = []
    if len(terms) <= _MOST_TERMS:
        groups += combinations(range(len(terms)), 2)
    if len(terms) > 2:
        groups.append(range(len(terms)))
    for group in groups:
        parts = [numbers[position] for position in group]
        yield Sum(sum(parts), " + ".join(map(show, parts)), terms[group[0]])


def _bill(prices: list[Operand], counts: list[Operand]) -> Iterator[Sum]:
    """Each line of an order as its price times the count nearest to it, and the lines together."""
    if not prices:
        return
    lines = []
    for count in counts[: 2 * _MOST_TERMS]:
        price = min(prices, key=lambda price: _distance(price, count))
        lines.append(Sum(price.number * count.number, f"{show(price.number)} × {show(count.number)}", price))
    yield from lines
    billed = [line.shown for line in lines]
    extras = [Sum(price.number, show(price.number), price) for price in prices if price not in billed]
    pairs = combinations(lines, 2) if len(lines) <= _MOST_TERMS else ()
    for bill in (lines, lines + extras, *pairs) if lines else ():
        yield Sum(sum(line.result for line in bill), " + ".join(line.working for line in bill), bill[0].shown)


def _distance(one: Operand, other: Operand) -> tuple[int, int]:
    """In records or clauses, and then in characters."""
    gap = abs(one.source.offset + one.quantity.start - other.source.offset - other.quantity.start)
    if one.source is not other.source:
        return int(one.record is not other.record), gap
    start = min(one.quantity.start, other.quantity.start)
    between = one.source.passage.text[start : start + min(gap, 400)]
    return len(list(lexicon("arithmetic", "between_lines").find_all(between))), gap


def _differences(named: list[Operand], counts: Sequence[float], operands: Operands) -> Iterator[Sum]:
    """One price less another where the talk is of a difference, and a line of the named record less a fee."""
    recent = [each for message in operands.by_message for each in message if each.is_price]
    prices = [each for each in recent if each.source.role != "system"]
    if len(prices) <= _MOST_TERMS and operands.are_cued("differences"):
        for one, other in combinations(prices, 2):
            less, more = sorted((one.number, other.number))
            yield Sum(more - less, f"{show(more)} - {show(less)}", one)
    lines = [Sum(price.number, show(price.number), price) for price in named or prices[:_MOST_TERMS]]
    lines += _multiples([line.shown for line in lines], counts)
    for line, fee in product(lines, filter(_is_a_fee, recent)):
        yield Sum(line.result - fee.number, f"{line.working} - {show(fee.number)}", line.shown)
    for total, count in product(prices, [each for each in operands.named or _fields(operands) if each.is_count]):
        if "total" in trait_names(total.label) and total.record is count.record:
            for wanted in counts:
                working = f"{show(total.number)} ÷ {show(count.number)} × {show(wanted)}"
                yield Sum(total.number / count.number * wanted, working, total)


def _fields(operands: Operands) -> list[Operand]:
    return [each for message in operands.by_message for each in message if each.record]


def _is_a_fee(operand: Operand) -> bool:
    text = operand.source.passage.text
    start, end = clause_around(text, operand.quantity.start, operand.quantity.end)
    return lexicon("arithmetic", "fees").occurs_in(f"{' '.join(name_words(operand.label))} {text[start:end]}")


def _fellows(value: Value) -> list[Value]:
    """The values under the same name in a list's other objects, and this one."""
    fellows = [other for other in value.call.values[:64] if other.slot is value.slot and other.number is not None]
    return fellows or [value]


def _fellow_amounts(value: Value) -> float:
    return sum(other.number or 0 for other in _fellows(value) if other is not value)


def _of_things(value: Value, operands: Operands, units: tuple[Unit, ...]) -> Iterator[Sum]:
    """Two parcels' weights, three boxes of 2 kg each, adults and children together, two more than there are."""
    is_counted = value.slot.has("count") or value.slot.has("total")
    for message in operands.by_message:
        source = message[0].source
        if source.role == "system":
            continue
        measured = [each for each in message if _size_in(units, each) is not None]
        counts = [each for each in message if each.is_count and not each.quantity.unit]
        if units and (source.role != "tool" or value.slot.has("total") or units[0].kind != "time"):
            yield from _totals(measured, [_size_in(units, each) or 0 for each in measured])
        elif is_counted and not units:
            for listed in _lists(counts):
                yield from _totals(listed)
        is_each = lexicon("arithmetic", "each").occurs_in(source.passage.text[:2000]) or _are_one_phrase(
            measured, counts
        )
        if source.role == "user" and len(counts) <= 3 and is_each:
            if units:
                yield from _multiples(measured[:3], [count.number for count in counts])
            elif value.slot.has("count"):
                for one, other in combinations(counts, 2):
                    yield from _multiples([one], [other.number])
    if units and operands.are_cued("corrected"):  # "the first is 8, not 6": the parts are in several turns
        measured = [each for each in operands.spoken if each.source.role == "user" and _size_in(units, each)]
        yield from _totals(measured, [_size_in(units, each) or 0 for each in measured])
    yield from _changes(value, operands)


def _size_in(units: tuple[Unit, ...], operand: Operand) -> float | None:
    for given, unit in product(operand.quantity.units, units):
        if given is unit:
            return operand.number
        if given.converts_to(unit):
            return next(given.convert(operand.number, unit))
    return None


def _are_one_phrase(measured: list[Operand], counts: list[Operand]) -> bool:
    """两罐250克的, `2 bags of 5 kg`."""
    if len(measured) != 1 or len(counts) != 1:
        return False
    (_, end), (start, _) = sorted((measured[0].quantity.span_with_unit, counts[0].quantity.span_with_unit))
    return start - end <= _PHRASE_GAP


def _lists(counts: list[Operand]) -> Iterator[list[Operand]]:
    """两个大人一个小孩 and `2 adults and a child` are each one list; numbers from different clauses are not."""
    if not counts or counts[0].record:
        yield counts
        return
    source = counts[0].source
    text = source.passage.text
    joins = lexicon("arithmetic", "between_lines")
    articles = [each for each in source.passage.quantities if each.form == "article"]
    counts = counts + [Operand(source, each) for each in articles if joins.before(text, each.start - 1)]
    listed: list[Operand] = []
    for count in sorted(counts, key=lambda count: count.quantity.start):
        gap = text[listed[-1].quantity.end : count.quantity.start][:32] if listed else ""
        if len(gap) > (16 if gap.isascii() else 6) or lexicon("arithmetic", "ends_a_list").occurs_in(gap):
            yield listed
            listed = []
        listed.append(count)
    yield listed


def _changes(value: Value, operands: Operands) -> Iterator[Sum]:
    """`two more`, 调低两度: what this argument was, or is for another thing, moved by what the user has just said."""
    words = set(name_words(value.slot.name))
    reported = [each.number for each in _fields(operands) if words & set(name_words(each.label))]
    olds = reported if len(reported) <= 3 else []
    olds += [other.number for other in _fellows(value) if other.number and other is not value]
    olds += _sent_before(value)
    for step in [each for each in operands.spoken if each.source.role == "user"][:_MOST_TERMS]:
        request = step.source.passage.text[:500]
        for sign, mark, cue in ((1, "+", "more"), (-1, "-", "less")):
            if lexicon("arithmetic", cue).occurs_in(request):
                for old in olds:
                    yield Sum(old + sign * step.number, f"{show(old)} {mark} {show(step.number)}", step)


def _sent_before(value: Value) -> list[float]:
    """The numbers that the last few calls had for this argument, if somebody gave them."""
    sent = [leaf for call in value.index.calls[-3:] for leaf in islice(leaves_of(call.arguments), 64)]
    numbers = [raw for path, raw, _ in sent if path[-1:] == value.path[-1:] and type(raw) in (int, float)]
    return [each for each in numbers if abs(each) < 1e15 and any(value.sources.find(BY_VALUE, number_key(each)))]


def _rounded(number: float, operands: Operands) -> Iterator[Sum]:
    """0.33 for a third, 3.14 for 3.14159."""
    places = len(repr(number).partition(".")[2])
    if isinstance(number, float) and places >= 2:
        for each in chain.from_iterable(operands.by_message):
            yield Sum(round(each.number, places), f"{show(each.number)} rounded", each)


def _length_of_a_list(value: Value) -> Support | None:
    """`tickets=2` beside a list of two seats that were given."""
    if not value.slot.has("count") or value.number == 1:
        return None
    for name, length in Counter(other.slot.name for other in value.group.texts).items():
        if length == value.number:
            items = [said(other, other.text) for other in value.group.texts if other.slot.name == name]
            if all(items) and items[0]:
                return items[0]._replace(working=f"{name} lists {length}")
    return None
