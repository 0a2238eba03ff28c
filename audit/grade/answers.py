"""Answers against the numbers that the oracle confirmed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import combinations, islice

from audit.grade.oracle import written
from audit.model.books import Entry, Place
from audit.model.findings import Finding, finding
from audit.provenance import numbers_in
from audit.tools.arguments import brief, canonical

_BARE_NUMBER = re.compile(r"(?<![^\s*=是为合于])\d+(?=\s?[^\s\d.,/%十百千万亿]|$)")
_ROUNDING_TOLERANCE = Fraction(1, 20)
_MOST_PAIRS = 100


def check(ledger: Sequence[Entry], right: Mapping[Place, Fraction], answers: Mapping[int, str]) -> Iterator[Finding]:
    """Each answer, by its turn, is held to the last turn since the answer before it that gave such numbers."""
    previous = -1
    for turn, answer in answers.items():
        ran = [entry for entry in ledger if previous < entry.turn < turn]
        previous, last = turn, max((entry.turn for entry in ran if entry.place in right), default=None)
        due = [entry for entry in ran if entry.turn == last and entry.place in right]
        missing = [entry for entry in due if not _states(answer, right[entry.place])]
        # After several calls an answer may pick, add up or move on. It is wrong only with a number from nowhere.
        if missing and (ran[-1:] == due or _has_a_stray_number(answer, ran, [right[entry.place] for entry in due])):
            for entry in missing:
                number, quote = written(right[entry.place]), brief(answer, 120)
                en = f"The right result is {number}, and the answer is {quote}."
                yield finding("wrong-answer", en, f"正确结果是 {number}，回答却是 {quote}。", entry.place, entry.name)


def _has_a_stray_number(answer: str, ran: Sequence[Entry], results: list[Fraction]) -> bool:
    known = {number for entry in ran for number in numbers_in(f"{canonical(entry.arguments)} {entry.result}")}
    known |= {Fraction(len(results)), sum(results, Fraction())}
    known |= {n for a, b in islice(combinations(results, 2), _MOST_PAIRS) for n in (a + b, abs(a - b))}
    return any(not any(_is_near(said, number) for number in known) for said in numbers_in(answer))


def _states(answer: str, number: Fraction) -> bool:
    """Whether the answer gives the number in any spelling, whole or fairly rounded."""
    if number.denominator == 1 and str(number) in _BARE_NUMBER.findall(answer):  # the usual case, and far quicker
        return True
    return any(_is_near(said, number) for said in numbers_in(answer))


def _is_near(said: Fraction, number: Fraction) -> bool:
    return said == number or (abs(said - number) <= abs(number) * _ROUNDING_TOLERANCE and _rounds_to(number, said))


def _rounds_to(number: Fraction, said: Fraction) -> bool:
    step = next((Fraction(1, 10**places) for places in range(30) if (said * 10**places).denominator == 1), Fraction(0))
    return abs(said - number) <= step / 2
