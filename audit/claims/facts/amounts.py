"""Amounts of money and other measures: in a source, or honestly worked out from one."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import chain

from audit.claims.doubt import Doubt
from audit.claims.facts import sums
from audit.claims.facts.findings import differs, unsourced
from audit.claims.known import plain_numbers
from audit.claims.situation import Situation
from audit.language.languages import pattern
from audit.language.measure import Quantity
from audit.language.quantities import quantities_in
from audit.language.terms import terms_of
from audit.language.text import split_name
from audit.language.words import one_slip_apart
from audit.provenance.index.passage import BY_VALUE, number_key
from audit.provenance.index.records import Field
from audit.provenance.index.results import Result

_FIGURE = re.compile(r"(?<![a-z0-9_.,:/-])(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,9})(?:\.[0-9]{1,8})?(?![0-9_:/]|-[0-9])")
_SMALL = 12  # up to here, a number may be a count of things that the model counted itself
_MOST_RESULTS = 24
_MOST_FIELDS = 1000  # of one result
_MOST_OPERANDS = 40
_MOST_DOUBTS = 12  # figures of one answer that are worked on
_REACH = 24  # characters around a figure in which its unit stands

Sourced = tuple[float, Result, Field]


def check(situation: Situation) -> Iterator[Doubt | None]:
    if not situation.index.results.results:
        return
    figures = _Figures(situation)
    known = situation.known
    earlier = set(known.worked_out)
    unknown = 0
    for figure in figures.found:
        value = _value(figure)
        if value in known.numbers or value in earlier:
            if value > _SMALL:
                yield None
        elif unknown < _MOST_DOUBTS and (quantity := _quantity(situation.answer.text, figure)):
            unknown += 1
            yield figures.doubt(figure, quantity)
            earlier.add(value)
    known.worked_out += [value for value in map(_value, figures.found) if value > _SMALL]


def _value(figure: re.Match[str]) -> float:
    return float(figure[0].replace(",", ""))


def _quantity(text: str, figure: re.Match[str]) -> Quantity | None:
    """The figure with its unit, unless it is part of a date or an id."""
    offset = max(figure.start() - _REACH, 0)
    for quantity in quantities_in(text[offset : figure.end() + _REACH]):
        if quantity.start <= figure.start() - offset < quantity.end and quantity.form in ("plain", "ratio"):
            return quantity
    return None


class _Figures:
    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self._answer = situation.answer
        self.found = list(_FIGURE.finditer(situation.answer.text))
        self._doubted: set[float] = set()

    def doubt(self, figure: re.Match[str], quantity: Quantity) -> Doubt | None:
        value = abs(float(quantity.value))
        is_money = any(unit.is_currency for unit in quantity.units)
        if not value or self._answer.is_supposed(*figure.span()) or self._is_given(quantity):
            return None
        if not is_money and (not self._fresh or (value <= _SMALL and value.is_integer())):
            return None
        target = self._target(figure, quantity)
        is_worked_out = self._is_said_to_be_worked_out(figure)
        if target.is_among(self._explanations(figure, quantity, is_money, is_worked_out)):
            return None
        rival = self._rival(figure, quantity, is_money)
        if (
            is_worked_out
            and not (rival and self._is_slip(figure, rival[0]))
            and target.is_among(self._long_sums(figure))
        ):
            return None
        offset = max(figure.start() - _REACH, 0)
        start, end = (offset + edge for edge in quantity.span_with_unit)
        self._doubted.add(value)
        if rival:
            return differs(start, end, "amount", rival[1], rival[2])
        return unsourced(start, end, "amount") if is_money and not is_worked_out else None

    def _is_given(self, quantity: Quantity) -> bool:
        """In another spelling, such as 三百 or `2k`."""
        if abs(float(quantity.value)) in self._situation.known.numbers:
            return True
        return any(self._situation.index.everything.find(BY_VALUE, number_key(quantity.value), echoes=True))

    def _target(self, figure: re.Match[str], quantity: Quantity) -> sums.Target:
        value = abs(float(quantity.value))
        whole, _, decimals = figure[0].replace(",", "").partition(".")
        last_place = 10.0 ** -len(decimals) * value / (_value(figure) or value)  # 3.2万 is given to the thousand
        if pattern("roughly").search(self._answer.text[max(figure.start() - _REACH, 0) : figure.start()]):
            zeros = len(whole) - len(whole.rstrip("0")) if not decimals else 0
            return sums.Target(value, min(last_place * 10**zeros, value / 10))
        return sums.Target(value, last_place / 2)

    def _is_said_to_be_worked_out(self, figure: re.Match[str]) -> bool:
        start, end = self._answer.sentence(*figure.span())
        words = self._answer.text[start:end]
        return "=" in words or "|" in words or pattern("worked_out").search(words) is not None

    def _explanations(
        self, figure: re.Match[str], quantity: Quantity, is_money: bool, is_worked_out: bool
    ) -> Iterator[float]:
        fresh = [number for number, _, _ in self._fresh[:_MOST_OPERANDS]]
        near = self._neighbours(figure)
        yield from self._situation.known.numbers  # rounded
        yield from sums.rescaled(fresh)
        if not is_money:
            for unit in quantity.units:
                yield from sums.converted([*fresh, *near[:4], *self._asked], unit)
        yield from self._tallies
        yield from sums.runs(self._in_order(figure))
        exact = chain(
            sums.pairs(near[:8], near[:8]),
            sums.products(near[:8], self._factors),
        )
        yield from exact
        if is_worked_out or not is_money:
            given = [*near[:8], *fresh[:12], *self._asked]
            yield from sums.pairs(given, given)
            yield from sums.products(given, self._factors)
        if quantity.form == "ratio" or self._answer.text.startswith("%", figure.end()):
            given = [*near[:6], *fresh[:12]]
            for share in (one / other for one in given for other in given if other):
                yield from (share * 100, share * 100 - 100, share, share - 1)

    def _long_sums(self, figure: re.Match[str]) -> Iterator[float]:
        near = self._neighbours(figure)
        recent = list(dict.fromkeys([*near, *reversed(self._situation.known.worked_out[-_MOST_OPERANDS:])]))
        recent = recent[:_MOST_OPERANDS]
        sourced = {number for number, _, _ in self._sourced[:400]} | set(self._tallies)
        yield from sums.mixtures(recent)
        yield from sums.pairs(recent, sourced | set(recent))
        yield from sums.products([*recent, *sourced], self._factors)
        yield from sums.products(sums.pairs(recent[:12], recent[:12]), self._factors)
        yield from sums.pairs(list(sums.products(recent[:12], self._factors)), recent[:12])

    def _in_order(self, figure: re.Match[str]) -> list[float]:
        """The answer's other amounts around this one."""
        others = [each for each in self.found if each is not figure and abs(each.start() - figure.start()) < 2000]
        return [_value(each) for each in others if self._is_amount(each)]

    def _neighbours(self, figure: re.Match[str]) -> list[float]:
        others = sorted(self.found, key=lambda each: abs(each.start() - figure.start()))
        values = [_value(each) for each in others[: 3 * _MOST_OPERANDS] if self._is_amount(each)]
        return [value for value in values if value != _value(figure)][:_MOST_OPERANDS]

    def _is_amount(self, figure: re.Match[str]) -> bool:
        return figure.start() in self._amounts

    @cached_property
    def _amounts(self) -> set[int]:
        """Where the answer's figures begin that are no dates, list marks or counts."""
        quantities = quantities_in(self._answer.text)
        plain = [each for each in quantities if each.form == "plain"]
        return {each.start for each in plain if each.unit or each.value > _SMALL or each.value % 1}

    @cached_property
    def _asked(self) -> list[float]:
        return plain_numbers(self._situation.request)[:8]

    @cached_property
    def _factors(self) -> set[float]:
        """The counts and rates that are at hand."""
        said = quantities_in(self._situation.request[:2000]) + quantities_in(self._answer.text[:4000])
        numbers = [float(each.value) for each in said if each.form in ("plain", "ratio")]
        numbers += [number for number, _, _ in self._fresh[:12]]
        factors = {2.0, *(number for number in numbers if 0 < number <= 60)}
        rates = {number for number in numbers if 0 < number < 1}
        return factors | {1 + rate for rate in rates} | {1 - rate for rate in rates}

    @cached_property
    def _sourced(self) -> list[Sourced]:
        """The numbers in the latest results, newest result first."""
        found = []
        for result in reversed(self._situation.index.results.results[-_MOST_RESULTS:]):
            for field in result.fields[:_MOST_FIELDS]:
                figures = _FIGURE.finditer(result.value_of(field).lstrip("-"))
                found += [(_value(figure), result, field) for figure in figures]
        return found

    @cached_property
    def _fresh(self) -> list[Sourced]:
        return [each for each in self._sourced if each[1].message > self._situation.turn_start]

    @cached_property
    def _tallies(self) -> list[float]:
        """The total, count and mean of each key: in each result, and in all of this turn's."""
        columns: dict[tuple[object, str], list[float]] = {}
        for number, result, field in self._sourced:
            for group in (result, field.record.parent, result.message > self._situation.turn_start):
                columns.setdefault((group, field.key), []).append(number)
        lists = [numbers for numbers in columns.values() if len(numbers) > 1]
        return [tally for numbers in lists for tally in (sum(numbers), len(numbers))]

    def _rival(self, figure: re.Match[str], quantity: Quantity, is_money: bool) -> Sourced | None:
        """The number in a result that the figure seems to stand for."""
        said = set(map(_value, self.found))
        start, end = self._answer.sentence(*figure.span())
        sentence = terms_of(self._answer.text[start:end])
        best, best_score = None, 0
        for each in self._sourced if is_money else self._fresh:
            number, result, field = each
            is_fresh = result.message > self._situation.turn_start
            if number in said and not self._is_slip(figure, number):
                continue
            if result.call and number in plain_numbers(result.call.echo.text):
                continue
            is_named = bool(sentence & terms_of(split_name(field.key)))
            score = 4 * self._is_slip(figure, number)
            if is_fresh and number not in said:
                score += 3 * (self._has_unit(result, field, quantity) or (is_named and is_money))
            if score:
                siblings = (result.value_of(other) for other in field.record.fields[:20] if other is not field)
                score += 2 * any(len(value) > 2 and value in self._answer.text[start:end] for value in siblings)
                score += is_named + is_fresh + (number not in said)
            if score > best_score:
                best, best_score = each, score
        return best

    def _has_unit(self, result: Result, field: Field, quantity: Quantity) -> bool:
        units = set(quantity.units)
        return any(units & set(each.units) for each in result.source(field).passage.quantities)

    def _is_slip(self, figure: re.Match[str], number: float) -> bool:
        """One digit changed, added or dropped, or two swapped."""
        said = figure[0].replace(",", "")
        decimals = len(said.partition(".")[2])
        return len(said) > 1 and number == round(number, decimals) and one_slip_apart(said, f"{number:.{decimals}f}")
