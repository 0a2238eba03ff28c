"""Finds every number in folded text, in any spelling. A span that can be read in two ways gives two numerals."""

from fractions import Fraction

from audit.text.en import numerals as en
from audit.text.folding import ALPHANUMERIC, DIGITS, skip_spaces, skip_spaces_back
from audit.text.languages import alternatives, is_unspaced
from audit.text.lazy import lazy
from audit.text.numbers.in_digits import VULGAR_FRACTIONS, Numeral, figures_at
from audit.text.numbers.measure import counts
from audit.text.vocabulary import cues, lexicon, table
from audit.text.zh import numerals as zh

_FIGURES = lazy("[0-9][0-9]*")  # a search skips ahead to a set of characters, but not to a repeat
_CHARACTERS = lazy(f"[{zh.CHARACTERS}]+|[半{''.join(VULGAR_FRACTIONS)}]")
_SCALED_RANGE = lazy(
    rf"(?: ?[-~] ?|{alternatives('range_word')})"
    rf"(?:[0-9.]{{1,6}}|{alternatives('range_end')}) ?"
    rf"({alternatives('range_scale')})"
)


def numerals_in(text: str) -> list[Numeral]:
    """In order of position."""
    runs = [_FIGURES] if text.isascii() else [_FIGURES, _CHARACTERS]
    openings = [found.span() for run in runs for found in run.finditer(text)]
    openings += (found[:2] for found in en.OPENERS.find_all(text))
    numerals: list[Numeral] = []
    done = 0
    for start, end in sorted(openings):
        if start < done or not (found := _read(text, start, end)):
            continue
        done = found[0].end
        for numeral in found:
            if lexicon("numerals", "closing_idioms").before(text, numeral.end) and not counts(text, numeral.end):
                continue  # 张三, `at once`
            scaled = zh.with_late_scale(text, numeral)
            numerals += zh.with_suffix(text, numeral) or _signed(text, _with_percent(text, scaled))
            # The 3 of 三到五千, `3-5k` and `3 to 5 million` is also scaled.
            if (upper := _SCALED_RANGE.match(text, numeral.end)) and 0 < numeral.value < 1000:
                numerals.append(numeral._replace(value=numeral.value * table("numerals")["range_scales"][upper[1]]))
    return numerals


def _read(text: str, start: int, end: int) -> list[Numeral]:
    first = text[start]
    if first in DIGITS:
        if text[start - 1 : start] == "." and text[start - 2 : start - 1] not in ALPHANUMERIC:
            start -= 1
        if not (figures := figures_at(text, start)):
            return []
        end = figures[0].end
        longer = en.carried_on(text, start, end) if text[end : end + 2].isascii() else zh.carried_on(text, start, end)
        return longer or figures
    if first in VULGAR_FRACTIONS:
        return [Numeral(start, start + 1, VULGAR_FRACTIONS[first])]
    return en.numerals_at(text, start, text[start:end]) if first.isascii() else zh.numerals_at(text, start)


def _with_percent(text: str, numeral: Numeral) -> list[Numeral]:
    """5% is 5 and 0.05. Basis points are also a percentage."""
    after = skip_spaces(text, numeral.end)
    if not (mark := lexicon("numerals", "percent", "basis_points").at(text, after)):
        return [numeral]
    whole = 100 if mark in lexicon("numerals", "percent") else 10_000
    start, end, value = numeral.start, after + len(mark), numeral.value
    shares = [Numeral(start, end, Fraction(value, scale), scale == whole) for scale in (100, 10_000) if scale <= whole]
    return [Numeral(start, end, value), *shares]


def _signed(text: str, readings: list[Numeral]) -> list[Numeral]:
    start = readings[0].start
    before = skip_spaces_back(text, start)
    if sign := lexicon("numerals", "minus").before(text, before):
        opening, is_doubtful = before - len(sign), sign in cues("subtraction")  # "five minus three"
    elif text[start - 1 : start] == "-" and text[start - 2 : start - 1] not in ALPHANUMERIC and text[start].isascii():
        before = skip_spaces_back(text, start - 1)
        last = text[before - 1 : before]  # it may be a dash in `75 -300` and `3元-5元`
        is_after_a_word = is_unspaced(last) and last not in cues("before_a_sign")
        opening, is_doubtful = start - 1, last in DIGITS or last in ("%", "°", "-") or is_after_a_word
    elif text.endswith(" - ", 0, start):  # a term of "2x - 4"
        return [*readings, readings[0]._replace(start=start - 2, value=-readings[0].value)]
    else:
        return readings
    negative = [reading._replace(start=opening, value=-reading.value) for reading in readings]
    return negative + readings if is_doubtful else negative
