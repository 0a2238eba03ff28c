"""Reads a number that is written in digits: 1,500, 3.5e3, 1.5k, 3 1/2."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple, TypeGuard

from audit.text.folding import distinct_runs
from audit.text.lazy import lazy
from audit.text.phrases import LETTERS
from audit.text.vocabulary import table

Exact = int | Fraction
VULGAR_FRACTIONS = {mark: Fraction(unicodedata.numeric(mark)).limit_denominator(10) for mark in "½⅓⅔¼¾"}
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
LONGEST_NUMERAL = 64  # characters; anything longer is data, not a number
ARABIC = lazy(r"(?:[1-9][0-9]{0,2}(?:(?:[,，]|\{,\}|\\,)[0-9]{3}){1,16}(?![0-9])|[0-9]+)(?:\.[0-9]+)?|\.[0-9]+")
_SPACED_THOUSANDS = lazy(r"(?<![0-9] )[1-9][0-9]{0,2}(?: [0-9]{3}){1,4}(?:\.[0-9]{1,9})?(?! ?[0-9])")
_OTHER_POINT = lazy(r"(?<![0-9],)([0-9]{1,3}(?:\.[0-9]{3}){0,3})[,点]([0-9]{1,2})(?![0-9]|[,.][0-9])")
_SEPARATOR = lazy(r"[,，]|\{,\}|\\,")
_POWER = lazy(
    r"e([-+]?[0-9]{1,2})(?![0-9a-z])"
    r"|(?: ?(?:[×x*·]|\\times|\\cdot) ?(10))?(?:\^[{(]?([-+]?[0-9]{1,2})(?![0-9])[})]?|(⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]{1,2}))"
)
_FRACTION = lazy(
    rf"(?:(?: and |[ -])([0-9]{{1,3}}))?(?: ?/ ?| out of )([0-9]{{1,6}})(?![0-9/])"
    rf"| ?([{''.join(VULGAR_FRACTIONS)}])"
)
_WHOLE = lazy(r"[-+]?(?:0|[1-9][0-9]{0,14}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,4})(?:\.[0-9]{1,20})?")
_LARGEST = 1e100
_SUFFIX = lazy(r"[a-z]{1,3}(?![a-z])")
_NUMBER = lazy(r"[0-9]{1,18}(?:\.[0-9]{1,18})?")
_GROUPED = lazy(r" [0-9]++,[0-9][0-9,.]*")
_OF_NUMBERS = frozenset("0123456789.,")


class Numeral(NamedTuple):
    start: int
    end: int
    value: Exact
    is_ratio: bool = False  # 5%, 八折 or 一半, read as a share of something


def decimal(digits: str) -> Exact:
    whole, _, places = digits.partition(".")
    return Fraction(int(whole + places), 10 ** len(places)) if places else int(whole)


def add_up(words: Iterable[str], digits: Mapping[str, int], scales: Mapping[str, int]) -> Exact:
    """A scale multiplies all the smaller terms before it: `two hundred and five thousand`, 二十万."""
    terms: list[tuple[int, Exact]] = []
    for word in words:
        if scale := scales.get(word):
            count: Exact = 0
            while terms and (terms[-1][0] < scale or (terms[-1][0] == scale and not count)):  # 四万万
                count += terms.pop()[1]
            terms.append((scale, (count or 1) * scale))
        elif word in digits or word[0].isdigit():
            terms.append((1, digits[word] if word in digits else decimal(word.replace(",", ""))))
    return sum(value for _, value in terms)


def figures_at(text: str, start: int) -> list[Numeral]:
    """The main reading comes first."""
    digits = ARABIC.match(text, start)
    if not digits or len(digits[0]) > LONGEST_NUMERAL:
        return []
    groups = _SEPARATOR.split(digits[0])
    numeral = Numeral(start, digits.end(), decimal("".join(groups)))
    if longer := _with_power(text, numeral):
        return [longer]
    found = [numeral]
    is_even = len(groups) > 2 and all(len(group) == 3 and group[0] != "0" for group in groups)
    if len(groups) > 1 and (is_even or "，" in digits[0] or text[start - 1 : start] in ("[", "(", ",")):
        # `[100,200]` and `100，200` may be two numbers.
        found += (Numeral(*group.span(), decimal(group[0])) for group in _NUMBER.finditer(text, *digits.span()))
    return [*found, *_other_readings(text, numeral)]


def _with_power(text: str, numeral: Numeral) -> Numeral | None:
    """1e-06, 3.5×10^3, 10²."""
    power = _POWER.match(text, numeral.end)
    if not power or text[numeral.start - 1 : numeral.start] in LETTERS:  # S02E05
        return None
    is_mantissa = bool(power[1] or power[2])
    scale = Fraction(10) ** int((power[1] or power[3] or power[4]).translate(_SUPERSCRIPTS))
    if is_mantissa or numeral.value == 10:
        return Numeral(numeral.start, power.end(), numeral.value * scale if is_mantissa else scale)
    return None


def _other_readings(text: str, numeral: Numeral) -> Iterator[Numeral]:
    """What the digits may be the start of: 1.5k, 3,5, 1 500, 5点5, 3 1/2."""
    start, end, value, _ = numeral
    before, following = text[start - 1 : start], text[end : end + 1]
    if following in LETTERS and before not in LETTERS and (suffix := _SUFFIX.match(text, end)):
        if scale := table("numerals")["suffixes"].get(suffix[0]):
            yield Numeral(start, suffix.end(), value * scale)
    elif following in (",", "点") and before not in ("[", "(") and (marked := _OTHER_POINT.match(text, start)):
        yield Numeral(start, marked.end(), decimal(f"{marked[1].replace('.', '')}.{marked[2]}"))
    elif following == " " and (spaced := _SPACED_THOUSANDS.match(text, start)):
        yield Numeral(start, spaced.end(), decimal(spaced[0].replace(" ", "")))
    if before != "/" and (fraction := _FRACTION.match(text, end)):
        above, below, vulgar = fraction.groups()
        if vulgar:
            yield Numeral(start, fraction.end(), value + VULGAR_FRACTIONS[vulgar])
        elif divisor := int(below):
            yield Numeral(start, fraction.end(), Fraction(value * divisor + int(above) if above else value, divisor))


def as_number(value: object) -> int | float | None:
    """A whole value, if it is a number or the text of one."""
    if isinstance(value, str) and _WHOLE.fullmatch(value):
        digits = value.replace(",", "")
        return float(digits) if "." in digits else int(digits)
    return value if is_number(value) and abs(value) < _LARGEST else None


def is_number(value: object) -> TypeGuard[int | float]:
    return isinstance(value, int | float) and not isinstance(value, bool)


def digit_runs(text: str) -> set[float]:
    """Every run of digits, even in an id or a date. `1,250` is both one number and two."""
    runs = " " + distinct_runs(text, _OF_NUMBERS)
    joined = " ".join(_GROUPED.findall(runs)).replace(",", "")
    return set(map(float, _NUMBER.findall(f"{runs} {joined}")))
