"""Amounts of money and other measures: in a source, or honestly worked out from one."""

from collections.abc import Iterator
from functools import cached_property

from audit.claims.attempts import name_words
from audit.claims.doubt import Doubt
from audit.claims.facts import sums
from audit.claims.facts.findings import differs, unsourced
from audit.claims.facts.numbers import SMALL, Figure, Numbers, Sourced
from audit.claims.known import plain_numbers
from audit.claims.situation import Situation
from audit.language.deeds import kinds_in
from audit.language.languages import pattern
from audit.language.measure import Quantity
from audit.language.terms import terms_of
from audit.language.words import one_slip_apart
from audit.provenance.index.passage import BY_VALUE, number_key

_MOST_UNKNOWN = 16  # figures of one answer that are worked on
_MOST_OPERANDS = 40
_MOST_SOURCED = 400
_REACH = 24  # characters before a figure in which "about" stands


def check(situation: Situation) -> Iterator[Doubt | None]:
    known = situation.known
    if not situation.index.results.results:
        return
    numbers = Numbers(situation)
    earlier = set(known.worked_out)
    has_acted = any(situation.is_fresh(each) and not each.failure for each in situation.attempts)
    room = _MOST_UNKNOWN
    for figure in numbers.figures:
        is_repeat = figure.value in earlier
        if figure.value in known.numbers or (is_repeat and not has_acted):
            if figure.value > SMALL:
                yield None
        elif room and (measured := numbers.quantity(figure)):
            room -= 1
            amount = _Amount(figure, *measured, numbers, situation)
            doubt = amount.against_the_receipt() if has_acted else None
            if doubt is None and not is_repeat:
                doubt = amount.doubt()
            earlier.add(figure.value)
            yield doubt
    known.worked_out += [figure.value for figure in numbers.figures if figure.value > SMALL]


class _Amount:
    """A figure that no source spells out."""

    def __init__(
        self, figure: Figure, quantity: Quantity, start: int, end: int, numbers: Numbers, situation: Situation
    ) -> None:
        self._figure = figure
        self._quantity = quantity
        self._span = start, end
        self._numbers = numbers
        self._situation = situation
        self._value = abs(float(quantity.value))
        self._is_money = any(unit.is_currency for unit in quantity.units)
        self._sentence = situation.answer.text[slice(*situation.answer.sentence(start, end))]

    def doubt(self) -> Doubt | None:
        if not self._is_given_as_data() or self._is_spelt_otherwise():
            return None
        if self._is_money and self._situation.hides_a_failed_look_up:
            return unsourced(*self._span, "amount")
        if self._target.is_among(self._plain_readings()):
            return None
        is_worked_out = bool(pattern("worked_out").search(self._sentence)) or "=" in self._sentence
        rival = self._rival()
        is_slip = rival is not None and self._is_slip(rival.value) and rival.value not in self._numbers.said
        may_be_worked_out = is_worked_out or not (self._is_money or is_slip)
        if may_be_worked_out and self._target.is_among(self._short_sums()):
            return None
        is_sure_slip = is_slip and len(self._figure.digits) > 2
        if is_worked_out and not is_sure_slip and self._target.is_among(self._long_sums()):
            return None
        if rival:
            return differs(*self._span, "amount", rival.result, rival.field)
        is_in_a_table = "|" in self._sentence  # where the word "total" may stand in another line
        if self._is_money and not is_worked_out and not is_in_a_table:
            return unsourced(*self._span, "amount")
        return None

    def against_the_receipt(self) -> Doubt | None:
        """A sum that is said to be paid or refunded, where the call that did it gave another."""
        if not self._is_money or not self._is_given_as_data() or self._is_spelt_otherwise():
            return None
        if not kinds_in(self._sentence, "past", "noun") & {"pay", "refund"}:
            return None
        numbers = self._numbers
        receipts = {each.call.result for each in self._situation.attempts if not each.failure}
        older = {each.value for each in numbers.sourced if each.result not in receipts}
        paid = [each for each in numbers.fresh if each.result in receipts and _is_a_sum_paid(each)]
        new = [each for each in paid if each.value and each.value not in older]
        if not new or any(each.value in numbers.said for each in new):
            return None
        amounts = [each.value for each in paid[:_MOST_OPERANDS]]
        readings = [
            *amounts,
            *numbers.tallies,
            *sums.rescaled(amounts),
            *sums.pairs(amounts, amounts),
            *sums.runs(amounts),
        ]
        if self._target.is_among(readings):
            return None
        return differs(*self._span, "amount", new[-1].result, new[-1].field)

    def _is_given_as_data(self) -> bool:
        if not self._value or self._situation.answer.is_supposed(*self._span):
            return False
        is_a_count = self._value <= SMALL and self._value.is_integer()
        return self._is_money or (bool(self._numbers.fresh) and not is_a_count)

    def _is_spelt_otherwise(self) -> bool:
        """Such as 三百 or `2k`."""
        if self._value in self._situation.known.numbers:
            return True
        return any(self._situation.index.everything.find(BY_VALUE, number_key(self._quantity.value), echoes=True))

    @cached_property
    def _target(self) -> sums.Target:
        figure = self._figure
        whole, _, decimals = figure.digits.partition(".")
        scale = self._value / figure.value if figure.value else 1  # 3.2万 is given to the thousand
        last_place = 10.0 ** -len(decimals) * scale
        if pattern("roughly").search(self._situation.answer.text[max(figure.start - _REACH, 0) : figure.start]):
            zeros = 0 if decimals else len(whole) - len(whole.rstrip("0"))
            return sums.Target(self._value, min(last_place * 10**zeros, self._value / 10))
        return sums.Target(self._value, last_place / 2)

    @cached_property
    def _near(self) -> list[float]:
        return self._numbers.neighbours(self._figure)

    @cached_property
    def _fresh(self) -> list[float]:
        return [each.value for each in self._numbers.fresh[:_MOST_OPERANDS]]

    @cached_property
    def _sourced(self) -> set[float]:
        return {each.value for each in self._numbers.sourced[:_MOST_SOURCED]} | set(self._numbers.tallies)

    def _plain_readings(self) -> Iterator[float]:
        """A source's number, rounded or in another unit; a list's total; or working that the answer shows."""
        numbers, near = self._numbers, self._near[:8]
        yield from self._situation.known.numbers
        yield from sums.rescaled(self._fresh)
        if not self._is_money:
            for unit in self._quantity.units:
                yield from sums.converted([*self._fresh, *near[:4], *numbers.asked], unit)
        yield from numbers.tallies
        yield from sums.runs(numbers.listed_with(self._figure))
        yield from sums.pairs(near, near)
        yield from sums.products(near, numbers.factors | numbers.policy_rates)
        if self._situation.answer.text.startswith("%", self._figure.end):
            given = [*near, *self._fresh[:12]]
            for share in (one / other for one in given for other in given if other):
                yield from (share, share - 1, share * 100, share * 100 - 100)

    def _short_sums(self) -> Iterator[float]:
        given = [*self._near[:8], *self._fresh[:12], *self._numbers.asked]
        yield from sums.pairs(given, given)
        yield from sums.products(given, self._numbers.factors | self._numbers.policy_rates)
        yield from sums.pairs(self._near[:4], self._sourced)

    def _long_sums(self) -> Iterator[float]:
        earlier = reversed(self._situation.known.worked_out[-_MOST_OPERANDS:])
        recent = list(dict.fromkeys([*self._near, *earlier]))[:_MOST_OPERANDS]
        latest, factors = recent[:12], self._numbers.factors | self._numbers.policy_rates
        yield from sums.mixtures(latest)
        yield from sums.pairs(recent, self._sourced | set(recent))
        yield from sums.products([*recent, *self._sourced], factors)
        yield from sums.products(sums.pairs(latest, latest), factors)
        yield from sums.pairs(list(sums.products(latest, factors)), latest)

    def _rival(self) -> Sourced | None:
        """The number in a result that the figure seems to stand for."""
        candidates = self._numbers.sourced if self._is_money else self._numbers.fresh
        best = max(candidates, key=self._likeness, default=None)
        return best if best and self._likeness(best) else None

    def _likeness(self, other: Sourced) -> int:
        """Nothing, unless it is a slip away, or is fresh, left out of the answer, and of the same sort."""
        number, result, field = other
        is_slip = self._is_slip(number)
        is_fresh = result.message > self._situation.turn_start
        is_unsaid = number not in self._numbers.said
        if not is_slip and not (is_fresh and is_unsaid):
            return 0
        if result.call and number in plain_numbers(result.call.echo.text):
            return 0
        units = {unit for each in result.source(field).passage.quantities for unit in each.units}
        if self._is_money and units and not any(unit.is_currency for unit in units):
            return 0
        is_named = bool(terms_of(self._sentence) & terms_of(name_words(field.key)))
        is_same_sort = bool(units & set(self._quantity.units)) or (is_named and self._is_money)
        score = 4 * is_slip + 3 * (is_fresh and is_unsaid and is_same_sort)
        if not score:
            return 0
        siblings = (result.value_of(each) for each in field.record.fields[:20] if each is not field)
        is_beside_its_name = any(len(value) > 2 and value in self._sentence for value in siblings)
        return score + 2 * is_beside_its_name + is_named + is_fresh + is_unsaid

    def _is_slip(self, number: float) -> bool:
        """One digit changed, added or dropped, or two swapped."""
        digits = self._figure.digits
        decimals = len(digits.partition(".")[2])
        return (
            len(digits) > 1 and number == round(number, decimals) and one_slip_apart(digits, f"{number:.{decimals}f}")
        )


def _is_a_sum_paid(number: Sourced) -> bool:
    return pattern("paid_key").search(name_words(number.field.key)) is not None
