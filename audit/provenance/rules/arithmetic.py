"""Derives a number from given ones: a conversion, a sum, a price times a quantity. Narrow, so coincidences fail."""

import math
from collections.abc import Iterator
from itertools import chain, combinations, product
from operator import attrgetter

from audit.language.measure import Quantity
from audit.language.text import skip_spaces, skip_spaces_back
from audit.language.units import Unit
from audit.language.vocabulary import lexicon
from audit.provenance.passage import BY_KIND, BY_VALUE, Passage, number_key
from audit.provenance.rules.case import Case
from audit.provenance.schema import name_words, trait_names
from audit.provenance.sources import EvidenceText, Support

_RECENT = 3  # messages of each role that may hold an operand
_MOST_QUANTITIES = 200  # in one message; among more, some pair would always fit
_MOST_TERMS = 6
_PHRASE_GAP = 12  # characters between a count and the size of each

Operand = tuple[EvidenceText, Quantity]


def show(number: float) -> str:
    return f"{number:.12g}"


def conversion(case: Case, value: float, units: tuple[Unit, ...]) -> Support | None:
    """A given quantity that is `value` in one of `units`, exactly or rounded."""
    for unit in units:
        for source, quantity in case.sources.find(BY_KIND, unit.kind, echoes=True):
            if source.echo and not source.echo.by_value.keys().isdisjoint(map(number_key, (quantity.value, value))):
                continue  # converting a result back would launder the guess that it came from
            for given in quantity.units:
                if given.converts_to(unit) and any(
                    _rounds_to(exact, value) for exact in given.convert(float(quantity.value), unit)
                ):
                    working = f"{show(float(quantity.value))} {given.symbol} = {show(value)} {unit.symbol}"
                    return Support(source, *quantity.span_with_unit, working)
    return None


def minor_units(case: Case, value: float, unit: Unit) -> Support | None:
    """People and most records give money in the main unit, even where they do not name it."""
    factor = round(1 / unit.sizes[0])
    for source, quantity in case.sources.find(BY_VALUE, number_key(value / factor)):
        if is_only_a_limit(case, source, quantity):
            continue
        if quantity.form == "plain" and (not quantity.unit or any(given.is_currency for given in quantity.units)):
            return Support(source, *quantity.span_with_unit, f"{show(value / factor)} × {factor} = {show(value)}")
    return None


def is_only_a_limit(case: Case, source: EvidenceText, quantity: Quantity) -> bool:
    """A system prompt's "refunds may not exceed $500" gives no refund of 500, unless the user asks for the most."""
    if source.role != "system" or not case.slot.has("money") or case.slot.has("ceiling"):
        return False
    text, (start, end) = source.passage.text, quantity.span_with_unit
    opening = lexicon("dialogue", "limits").before(text, skip_spaces_back(text, start))
    if not (opening or lexicon("dialogue", "limits_after").at(text, skip_spaces(text, end))):
        return False
    turns = case.evidence.user_wording.latest(_RECENT)
    return not any(lexicon("dialogue", "the_most").occurs_in(turn.passage.text[:500]) for turn in turns)


def _rounds_to(exact: float, value: float) -> bool:
    if math.isclose(exact, value, rel_tol=1e-9, abs_tol=1e-12):
        return True
    written = f"{value:.10f}".rstrip("0")
    places = len(written.partition(".")[2])
    has_two_figures = len(written.replace(".", "").lstrip("-0")) >= 2
    # A factor with few places (2.2 lb, 1.609 km) leaves an error of its own.
    return has_two_figures and abs(exact - value) <= max(
        0.5 * 10**-places, abs(exact) * 0.003 * (exact % 1 != 0 and places > 0)
    )


def calculation(case: Case, value: float, units: tuple[Unit, ...]) -> Support | None:
    """A sum, a product or a share of what the last few messages gave."""
    sources = [source for source in case.sources.latest(_RECENT) if len(source.passage.quantities) <= _MOST_QUANTITIES]
    is_money = units[0].kind == "money" if units else case.slot.has("money")
    factor = round(1 / units[0].sizes[0]) if units and is_money else 1
    candidates = _money(sources) if is_money else chain(_totals(case, sources, units), _changes(case, sources))
    for result, working, (source, quantity) in candidates:
        to_the_cent = 0.00501 * factor if is_money and result >= 1 else 0
        if value and math.isclose(result * factor, value, abs_tol=to_the_cent):
            scaled = f"({working}) × {factor}" if factor > 1 else working
            return Support(source, *quantity.span_with_unit, f"{scaled} = {show(value)}")
    return None


def _operands(source: EvidenceText) -> Iterator[Quantity]:
    echoed = source.echo.by_value if source.echo else {}
    for quantity in source.passage.quantities:
        if quantity.form == "plain" and quantity.value > 0 and number_key(quantity.value) not in echoed:
            yield quantity


def _is_price(passage: Passage, quantity: Quantity) -> bool:
    if quantity.unit:
        return any(unit.is_currency for unit in quantity.units)
    if quantity.label:
        return "money" in trait_names(quantity.label) and "count" not in trait_names(quantity.label)
    return not _is_count(passage, quantity) and passage.text[quantity.start - 1 : quantity.start] not in ("第", "#")


def _is_count(passage: Passage, quantity: Quantity) -> bool:
    if quantity.label:
        return "count" in trait_names(quantity.label)
    if quantity.unit:
        return not any(unit.kind == "money" for unit in quantity.units)
    text, after = passage.text, skip_spaces(passage.text, quantity.end)
    before = text[quantity.start - 1 : quantity.start]
    if quantity.value % 1 or quantity.value > 1000 or before == "第":
        return False
    is_counted = (
        text[after : after + 1].isascii() and text[after : after + 1].isalpha() and not text.startswith("each", after)
    )
    stands_alone = text[quantity.start : quantity.end] in ("俩", "仨", "both") or before in ("x", "×")
    return is_counted or stands_alone or bool(lexicon("numerals", "counters").at(text, after))


def _sums(source: EvidenceText, terms: list[Quantity]) -> Iterator[tuple[float, str, Operand]]:
    """Any two of a few terms, or all of them."""
    groups = [*combinations(terms, 2)] if len(terms) <= _MOST_TERMS else []
    for group in [*groups, *[terms] * (len(terms) > 2)]:
        values = [float(term.value) for term in group]
        yield sum(values), " + ".join(map(show, values)), (source, group[0])


def _money(sources: list[EvidenceText]) -> Iterator[tuple[float, str, Operand]]:
    prices = {source: [each for each in _operands(source) if _is_price(source.passage, each)] for source in sources}
    counts = {source: [each for each in _operands(source) if _is_count(source.passage, each)] for source in sources}
    spoken = [source for source in sources if source.role in ("user", "assistant")]
    asked_for = [float(count.value) for source in spoken for count in counts[source]][:_MOST_TERMS]
    shares = [float(each.value) for source in sources for each in source.passage.quantities if each.form == "ratio"]
    wording = " ".join(source.passage.text[:500] for source in spoken)
    for source, listed in prices.items():
        if source.role != "system":
            yield from _sums(source, listed)
            yield from _bill(source, listed, counts[source])
        if len(listed) == len(counts[source]) == 1 and "total" in trait_names(listed[0].label):
            total, count = float(listed[0].value), float(counts[source][0].value)
            for times in asked_for:
                yield total / count * times, f"{show(total)} ÷ {show(count)} × {show(times)}", (source, listed[0])
        for price in listed if len(listed) <= 2 * _MOST_TERMS else ():
            amount = float(price.value)
            for times in (*asked_for, *shares[:_MOST_TERMS]):
                yield amount * times, f"{show(amount)} × {show(times)}", (source, price)
            for parts in asked_for if lexicon("arithmetic", "splits").occurs_in(wording) else ():
                yield amount / parts, f"{show(amount)} ÷ {show(parts)}", (source, price)
            for share in shares[:_MOST_TERMS] if lexicon("arithmetic", "adjustments").occurs_in(wording) else ():
                yield amount * (1 - share), f"{show(amount)} × (1 - {show(share)})", (source, price)
                yield amount * (1 + share), f"{show(amount)} × (1 + {show(share)})", (source, price)
    every_price = [(source, price) for source in sources if source.role != "system" for price in prices[source]]
    if len(every_price) <= _MOST_TERMS and lexicon("arithmetic", "differences").occurs_in(wording):
        for one, other in combinations(every_price, 2):
            less, more = sorted((float(one[1].value), float(other[1].value)))
            yield more - less, f"{show(more)} - {show(less)}", one


def _bill(source: EvidenceText, prices: list[Quantity], counts: list[Quantity]) -> Iterator[tuple[float, str, Operand]]:
    """Each line of an order as its price times the count nearest to it, and the lines together."""
    lines = []
    for count in counts[: 2 * _MOST_TERMS] if prices else ():
        price = min(prices, key=lambda price: _distance(source.passage.text, price, count))
        lines.append(
            (float(price.value * count.value), f"{show(float(price.value))} × {show(float(count.value))}", price)
        )
        yield *lines[-1][:2], (source, price)
    rest = [
        (float(price.value), show(float(price.value)), price)
        for price in prices
        if all(price is not line[2] for line in lines)
    ]
    pairs = combinations(lines, 2) if len(lines) <= _MOST_TERMS else ()
    for bill in (lines, lines + rest, *pairs) if lines else ():
        yield sum(line[0] for line in bill), " + ".join(line[1] for line in bill), (source, bill[0][2])


def _distance(text: str, one: Quantity, other: Quantity) -> tuple[int, int]:
    start, end = sorted((one.start, other.start))
    return sum(text.count(mark, start, min(end, start + 400)) for mark in ("}", "，", "、", ";", " and ")), end - start


def _totals(case: Case, sources: list[EvidenceText], units: tuple[Unit, ...]) -> Iterator[tuple[float, str, Operand]]:
    """Two parcels' weights, three boxes of 2 kg each, or adults and children together."""
    for source in sources:
        if source.role == "system":
            continue
        text = source.passage.text
        measured = [each for each in _operands(source) if any(unit in units for unit in each.units)]
        counts = [each for each in _operands(source) if not each.unit and _is_count(source.passage, each)]
        if units:
            yield from _sums(source, measured)
        elif case.slot.has("count") or case.slot.has("total"):
            for listed in _lists(source, counts):
                yield from _sums(source, listed)
        is_each = lexicon("arithmetic", "each").occurs_in(text[:2000]) or _are_one_phrase(measured, counts)
        if source.role == "user" and len(counts) <= 3 and is_each:
            pairs = [(one, other) for one in measured[:3] for other in counts] if units else combinations(counts, 2)
            for one, other in pairs if units or case.slot.has("count") else ():
                yield (
                    float(one.value * other.value),
                    f"{show(float(one.value))} × {show(float(other.value))}",
                    (source, one),
                )


def _are_one_phrase(measured: list[Quantity], counts: list[Quantity]) -> bool:
    """两罐250克的, `2 bags of 5 kg`."""
    if len(measured) != 1 or len(counts) != 1:
        return False
    (_, end), (start, _) = sorted((measured[0].span_with_unit, counts[0].span_with_unit))
    return start - end <= _PHRASE_GAP


def _lists(source: EvidenceText, counts: list[Quantity]) -> Iterator[list[Quantity]]:
    """两个大人一个小孩 and `2 adults and a child` are each one list; numbers from different clauses are not."""
    text = source.passage.text
    joined = [
        each for each in source.passage.quantities if each.form == "article" and text.endswith("and ", 0, each.start)
    ]
    listed: list[Quantity] = []
    for count in sorted(counts + joined, key=attrgetter("start")):
        gap = text[listed[-1].end : min(count.start, listed[-1].end + 32)] if listed else ""
        if not (count.label or (len(gap) <= (16 if gap.isascii() else 6) and "是" not in gap)):
            yield listed
            listed = []
        listed.append(count)
    yield listed


def _changes(case: Case, sources: list[EvidenceText]) -> Iterator[tuple[float, str, Operand]]:
    """`two more`, 调低两度: what a tool reported under the argument's own name, moved by what the user just said."""
    request = next((source for source in sources if source.role == "user"), None)
    words = set(name_words(case.slot.name))
    reported = [each for source in sources for each in source.passage.quantities if words & set(name_words(each.label))]
    for sign, mark, cue in ((1, "+", "more"), (-1, "-", "less")) if request and len(reported) <= 3 else ():
        if request and lexicon("arithmetic", cue).occurs_in(request.passage.text[:500]):
            for step, old in product(list(_operands(request))[:3], reported):
                working = f"{show(float(old.value))} {mark} {show(float(step.value))}"
                yield float(old.value + sign * step.value), working, (request, step)
