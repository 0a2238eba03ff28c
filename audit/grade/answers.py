"""Answers against the numbers that the oracle confirmed."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import combinations, islice

from audit.checks.values import numbers_in
from audit.model.books import Entry, Place
from audit.model.findings import Finding, finding
from audit.model.values import brief, canonical

_ROUNDING_TOLERANCE = Fraction(1, 20)
_MOST_PAIRS = 100
_MOST_PLACES = 30


def check(ledger: Sequence[Entry], right: Mapping[Place, Fraction], answers: Mapping[int, str]) -> Iterator[Finding]:
    """`answers` is by turn. Each is held to the calls that ran since the answer before it."""
    previous = -1
    for turn, answer in answers.items():
        ran = [entry for entry in ledger if previous < entry.turn < turn]
        previous = turn
        for entry in _misreported(answer, ran, right):
            number = written(right[entry.place])
            yield finding("wrong-answer", entry.place, entry.name, right=number, answer=brief(answer, 120))


def written(number: Fraction) -> str:
    return f"{Decimal(number.numerator) / number.denominator:f}"


def _misreported(answer: str, ran: list[Entry], right: Mapping[Place, Fraction]) -> list[Entry]:
    confirmed = [entry for entry in ran if entry.place in right]
    if not confirmed:
        return []
    last_turn = max(entry.turn for entry in confirmed)
    due = [entry for entry in confirmed if entry.turn == last_turn]
    said = numbers_in(answer)
    missing = [entry for entry in due if not any(_is_near(number, right[entry.place]) for number in said)]
    if not missing or due == ran[-1:]:
        return missing
    # After several calls an answer may pick, add up or move on. It is wrong only with a number from nowhere.
    known = _known_numbers(ran, [right[entry.place] for entry in due])
    return [] if all(any(_is_near(number, other) for other in known) for number in said) else missing


def _known_numbers(ran: Sequence[Entry], results: list[Fraction]) -> set[Fraction]:
    known = {Fraction(len(results)), sum(results, Fraction())}
    for entry in ran:
        known.update(numbers_in(f"{canonical(entry.arguments)} {entry.result}"))
    for first, second in islice(combinations(results, 2), _MOST_PAIRS):
        known.update((first + second, abs(first - second)))
    return known


def _is_near(said: Fraction, number: Fraction) -> bool:
    """Whether `said` is the number, whole or fairly rounded."""
    if said == number:
        return True
    error = abs(said - number)
    return error <= abs(number) * _ROUNDING_TOLERANCE and error <= _last_place(said) / 2


def _last_place(number: Fraction) -> Fraction:
    """0.01 for 3.14."""
    for places in range(_MOST_PLACES):
        if (number * 10**places).denominator == 1:
            return Fraction(1, 10**places)
    return Fraction(0)
