"""Finds every number in folded text, in any spelling. A span that can be read in two ways gives two numerals."""

import re
from fractions import Fraction

from audit.text.folding import ALPHANUMERIC, DIGITS, skip_spaces, skip_spaces_back
from audit.text.languages import LANGUAGES, alternatives, is_unspaced
from audit.text.numbers.in_digits import VULGAR_FRACTIONS, Numeral, NumeralsRead, figures_at
from audit.text.numbers.measure import counts
from audit.text.vocabulary import cues, lexicon, table

_OPENING = re.compile(rf"[0-9]+|\.[0-9]|[{''.join(VULGAR_FRACTIONS)}]|{alternatives('numeral_opening')}")
_SCALED_RANGE = re.compile(
    rf"(?: ?[-~] ?|{alternatives('range_word')})"
    rf"(?:[0-9.]{{1,6}}|{alternatives('range_end')}) ?"
    rf"({alternatives('range_scale')})"
)


def numerals_in(text: str) -> list[Numeral]:
    """In order of position."""
    numerals: list[Numeral] = []
    position = 0
    while opening := _OPENING.search(text, position):
        found, position = _read(text, opening)
        for numeral in found:
            if not _closes_an_idiom(text, numeral.end):
                numerals += _in_context(text, numeral)
                numerals += _as_lower_bound(text, numeral)
    return numerals


def _read(text: str, opening: re.Match[str]) -> NumeralsRead:
    start = opening.start()
    first = text[start]
    if first in VULGAR_FRACTIONS:
        return [Numeral(start, start + 1, VULGAR_FRACTIONS[first])], start + 1
    if first == "." and text[start - 1 : start] in ALPHANUMERIC:
        return [], start + 1
    for language in LANGUAGES.values():
        if read := language.numerals_at(text, start):
            return read
    if first == "." or first in DIGITS:
        return figures_at(text, start)
    return [], opening.end()


def _as_lower_bound(text: str, numeral: Numeral) -> list[Numeral]:
    """The 3 of 三到五千, `3-5k` and `3 to 5 million` is also scaled."""
    upper = _SCALED_RANGE.match(text, numeral.end)
    if not upper or not 0 < numeral.value < 1000:
        return []
    scale = table("numerals")["range_scales"][upper[1]]
    return [numeral._replace(value=numeral.value * scale)]


def _in_context(text: str, numeral: Numeral) -> list[Numeral]:
    """Applies what stands around a number: a sign, a percent mark, a discount, a dozen."""
    start, end, value, _ = numeral
    after = skip_spaces(text, end)
    if percent := lexicon("numerals", "percent").at(text, after):
        end = after + len(percent)
        return _signed(text, [Numeral(start, end, value), Numeral(start, end, Fraction(value, 100), True)], numeral)
    if points := lexicon("numerals", "basis_points").at(text, after):
        end = after + len(points)
        return _signed(
            text, [Numeral(start, end, Fraction(value, scale), scale > 100) for scale in (1, 100, 10_000)], numeral
        )
    for word, scale in table("numerals")["counted_scales"].items():
        if text.startswith(word, end):
            return _signed(text, [Numeral(start, end + len(word), value * scale)], numeral)
    for language in LANGUAGES.values():
        if readings := language.with_suffix(text, numeral):
            return readings
    return _signed(text, [numeral], numeral)


def _signed(text: str, readings: list[Numeral], numeral: Numeral) -> list[Numeral]:
    start = numeral.start
    before = skip_spaces_back(text, start)
    if sign := lexicon("numerals", "minus").before(text, before):
        negative = _negated(readings, before - len(sign))
        if sign in cues("subtraction"):  # "five minus three"
            return negative + readings
        return negative
    if text[start - 1 : start] == "-" and text[start - 2 : start - 1] not in ALPHANUMERIC and text[start].isascii():
        negative = _negated(readings, start - 1)
        if _may_be_dash(text, start - 1):
            return negative + readings
        return negative
    if text.endswith(" - ", 0, start):  # a term of "2x - 4"
        return [*readings, Numeral(start - 2, readings[0].end, -numeral.value, numeral.is_ratio)]
    return readings


def _negated(readings: list[Numeral], start: int) -> list[Numeral]:
    return [reading._replace(start=start, value=-reading.value) for reading in readings]


def _may_be_dash(text: str, position: int) -> bool:
    """As in `75 -300` and `3元-5元`."""
    before = skip_spaces_back(text, position)
    last = text[before - 1 : before]
    if last in DIGITS or last in ("%", "°", "-"):
        return True
    return is_unspaced(last) and last not in cues("before_a_sign")


def _closes_an_idiom(text: str, end: int) -> bool:
    """张三, `at once`."""
    return bool(lexicon("numerals", "closing_idioms").before(text, end)) and not counts(text, end)
