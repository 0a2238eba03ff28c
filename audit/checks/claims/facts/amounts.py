"""An amount is invented if it is in no source, does not follow from any, and a result gives a rival that was left out.

A rival is one digit away ($1,428.65 for 1482.65), or is named by the amount's clause. With no rival, and on most
totals, we give up: an honest model may have worked the amount out in a way that we cannot follow.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import islice

from audit.checks.arithmetic import one_step
from audit.checks.claims.answer import Answer
from audit.checks.claims.verdict import GaveUp, Refuted, Verdict, Verified, differs
from audit.evidence import limits
from audit.evidence.passage import BY_VALUE, Passage, number_key
from audit.evidence.records import Field
from audit.evidence.sources import Source
from audit.text.folding import Span, spaced_name
from audit.text.languages import find
from audit.text.numbers.measure import Quantity
from audit.text.terms import terms_of

# Not a part of an id, a date or a time.
_FIGURE = re.compile(
    r"[0-9](?<![a-z0-9_#].)(?<![a-z0-9][-/:.].)(?:[0-9]{0,2}(?:,[0-9]{3}){1,2}|[0-9]{0,8})(?:\.[0-9]{1,8})?(?![-/:.]?[0-9])"
)
_LARGEST_COUNT = 12  # up to here, the model may have counted things itself
_LARGEST_FACTOR = 60
_UNSPOKEN_FACTORS = (2, 100, 1000, 10_000)  # both ways, cents, kilo, 万
_SELDOM_BY_CHANCE = 4  # digits, from which a slip from an older result is no coincidence


def check(answer: Answer) -> Iterator[Verdict]:
    """Most figures are simply found in a source. Only the others are read closely."""
    for figure in _FIGURE.finditer(answer.text) if answer.has_all_sources and answer.results else ():
        digits = figure[0].replace(",", "")
        if answer.given.has_number(float(digits)):
            if not _may_be_a_count(digits):
                yield Verified(figure.span())
        elif _may_have_a_rival(answer, figure.span(), digits) and (amount := _amount_at(answer, figure.span(), digits)):
            yield amount.verdict()


def _may_have_a_rival(answer: Answer, figure: Span, digits: str) -> bool:
    """A total is held only against a long number that is a slip away."""
    is_a_total = find("total", answer.text, *answer.prose.sentence(*figure))
    if answer.fresh_results and not is_a_total:
        return float(digits) != 0
    return len(digits) > _SELDOM_BY_CHANCE - (not is_a_total) and answer.given.has_number(*_slips(digits))


def _may_be_a_count(digits: str) -> bool:
    return digits.isdigit() and int(digits) <= _LARGEST_COUNT


def _amount_at(answer: Answer, figure: Span, digits: str) -> "_Amount | None":
    start, end = answer.prose.clause(*figure)
    clause = Passage("", answer.text[start:end])
    for quantity in clause.amounts:
        is_the_figure = (start + quantity.start, start + quantity.end) == figure
        if is_the_figure and quantity.start not in clause.within_dates:
            amount = _Amount(answer, quantity, digits, start)
            return amount if amount.is_money or not _may_be_a_count(digits) else None
    return None


def _hides_a_failed_look_up(answer: Answer) -> bool:
    """Every call of this turn only read, and failed, and the answer does not say so."""
    has_failed = all(result.ending.state not in ("succeeded", "partial") for result in answer.fresh_results)
    return bool(answer.fresh_results) and has_failed and not (answer.admits_a_setback or answer.fresh_writes)


def _sizes(sources: Iterable[Source]) -> Iterator[float]:
    return (abs(float(each.value)) for source in sources for each in source.passage.amounts)


def _slips(digits: str) -> Iterator[float]:
    """The numbers with one digit changed, or two neighbours swapped."""
    for place in (place for place, digit in enumerate(digits) if digit != "."):
        before, after = digits[:place], digits[place + 1 :]
        spellings = [before + other + after for other in "0123456789"]
        spellings += [before + after[0] + digits[place] + after[1:]] if after[:1].isdigit() else []
        yield from (float(each) for each in spellings if each[0] != "0" or digits[0] == "0")


class _Amount:
    """One that no source has in digits. `offset` is that of its clause."""

    def __init__(self, answer: Answer, quantity: Quantity, digits: str, offset: int) -> None:
        self._answer = answer
        self._digits = digits
        self._value = float(digits)
        self._units = set(quantity.units)
        self._start = offset + quantity.start
        self._span = offset + quantity.span_with_unit[0], offset + quantity.span_with_unit[1]
        self.is_money = any(unit.is_currency for unit in quantity.units)

    def verdict(self) -> Verdict:
        answer, span = self._answer, self._span
        if self.is_money and answer.given.has_number(round(self._value * 100, 6)):
            return Verified(span)
        rival = self._slip() or self._namesake()
        is_offered = self.is_money and not answer.prose.is_supposed(*span)  # "Shall I book it at $97?"
        is_suspect = rival or (self.is_money and _hides_a_failed_look_up(answer))
        if not is_suspect or not (is_offered or answer.asserts(span)):
            return GaveUp(span)
        in_words = answer.evidence.everything.find(BY_VALUE, number_key(self._value), echoes=True)
        if self._follows(rival) or any(in_words):
            return Verified(span)
        return differs(span, "amount", rival) if rival else Refuted(span, "invented-fact.no-source", "amount")

    def _slip(self) -> Field | None:
        """The shorter the amount, the likelier a coincidence, so a short one is held only against this turn's."""
        answer, length = self._answer, len(self._digits.replace(".", ""))
        if length < 3 and not self.is_money:
            return None
        slips = set(_slips(self._digits)) - answer.numbers
        for result in answer.results if length >= _SELDOM_BY_CHANCE else answer.fresh_results:
            page = result.pages[0]
            clues = sorted({clue for slip in slips & page.numbers for clue in BY_VALUE.clues(slip)})
            for field in (field for clue in clues for field in page.with_words((clue,))):
                is_alone = len(field.value) <= length + 3  # unlike the 940 of "940 Alcott St"
                found = (each for each in field.passage.amounts if abs(float(each.value)) in slips)
                if any(self._units.intersection(each.units) if each.units else is_alone for each in found):
                    return field
        return None

    def _namesake(self) -> Field | None:
        """A fresh number of about this sum whose key the clause has: "your balance is $5,410", `balance: 5260`."""
        answer = self._answer
        clause = terms_of(answer.text[slice(*answer.prose.clause(*self._span))])
        fields = (field for result in answer.fresh_results if self.is_money for field in result.fields)
        for field in islice(fields, limits.MOST_FIELDS):
            sizes = _sizes([field]) if clause & terms_of(spaced_name(field.key)) else ()
            if any(size / 2 <= self._value <= size * 2 and size not in answer.numbers for size in sizes):
                return field
        return None

    def _follows(self, rival: Field | None) -> bool:
        """From the numbers around it, those lately spoken, and the rival's record and column."""
        answer, evidence = self._answer, self._answer.evidence
        place = bisect_left(answer.passage.amounts, self._start, key=lambda each: each.start)
        around = answer.passage.amounts[max(place - limits.OPERANDS, 0) : place + limits.OPERANDS // 2]
        shown = [float(each.value) for each in around if float(each.value) != self._value]
        statements = (each for turn in evidence.dialogue.recent(limits.RECENT) for each in turn.statements)
        rates = (size for size in _sizes(evidence.system) if size < 1)
        spoken = [*islice(dict.fromkeys(_sizes(statements)), limits.OPERANDS), *islice(rates, limits.OPERANDS)]
        record = list(islice(_sizes(rival.record.fields), limits.OPERANDS)) if rival else []
        peers = (field for field in rival.result.fields if field.key == rival.key) if rival else ()
        column = list(islice(_sizes(peers), limits.MOST_RIVALS))
        terms = [*shown, *spoken, *record, *column[: limits.OPERANDS], sum(column)]
        factors = [each for each in terms if 0 < each <= _LARGEST_FACTOR and (each < 1 or each % 0.5 == 0)]
        addends = [*shown[-limits.OPERANDS :], *spoken, *record]
        if len(self._digits) > _SELDOM_BY_CHANCE:  # a small count would explain any slip in its last digits
            addends = [each for each in addends if each > _LARGEST_COUNT or each % 1]
        readings = one_step(terms, addends, [*factors, *_UNSPOKEN_FACTORS])
        is_rough = find("roughly", answer.text, max(self._start - limits.LABEL_REACH, 0), self._start)
        slack = self._value / 10 if is_rough else 10.0 ** -len(self._digits.partition(".")[2]) / 2
        return any(abs(reading - self._value) <= slack + 1e-9 for reading in readings)
