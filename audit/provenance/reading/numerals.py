"""Finds every number in folded text, in any spelling. A span that can be read in two ways gives two numerals."""

import re
from collections.abc import Iterator
from fractions import Fraction
from math import prod
from typing import NamedTuple

from audit.provenance.lazy import regex
from audit.provenance.reading import english_numerals
from audit.provenance.reading.chinese_numerals import (
    CONTRACTIONS,
    DIGIT_VALUES,
    SCALES,
    Exact,
    decimal,
    values_of,
)
from audit.provenance.reading.measure import unit_after
from audit.provenance.reading.numeral_sense import closes_an_idiom, is_number, opens_a_unit
from audit.provenance.reading.text import ALPHANUMERIC, DIGITS, is_chinese, skip_spaces, skip_spaces_back
from audit.provenance.tables import LETTERS, lexicon, table


class Numeral(NamedTuple):
    start: int
    end: int
    value: Exact
    is_ratio: bool = False  # 5%, 八折 or 一半, read as a share of something


_DIGIT = "".join(DIGIT_VALUES)
_SCALE = "".join(SCALES)
_CHINESE = _DIGIT + _SCALE + "".join(map(chr, CONTRACTIONS))
_VULGAR = {"½": Fraction(1, 2), "⅓": Fraction(1, 3), "⅔": Fraction(2, 3), "¼": Fraction(1, 4), "¾": Fraction(3, 4)}
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_LONGEST = 64  # characters; anything longer is data, not a number

_OPENING = regex(rf"[a-z]+|[0-9]+|\.[0-9]|[{_CHINESE}半{''.join(_VULGAR)}]")
_ARABIC = regex(r"(?:[1-9][0-9]{0,2}(?:(?:[,，]|\{,\}|\\,)[0-9]{3})+(?![0-9])|[0-9]+)(?:\.[0-9]+)?|\.[0-9]+")
_SPACED_THOUSANDS = regex(r"(?<![0-9] )[1-9][0-9]{0,2}(?: [0-9]{3}){1,4}(?:\.[0-9]{1,9})?(?! ?[0-9])")
_OTHER_POINT = regex(r"(?<![0-9],)([0-9]{1,3}(?:\.[0-9]{3}){0,3})[,点]([0-9]{1,2})(?![0-9]|[,.][0-9])")
_SEPARATOR = regex(r"[,，]|\{,\}|\\,")
_POWER = regex(
    r"e([-+]?[0-9]{1,2})(?![0-9a-z])"
    r"|(?: ?(?:[×x*·]|\\times|\\cdot) ?(10))?(?:\^[{(]?([-+]?[0-9]{1,2})(?![0-9])[})]?|(⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]{1,2}))"
)
_FRACTION = regex(
    rf"(?:(?: and |[ -])([0-9]{{1,3}}))?(?: ?/ ?| out of )([0-9]{{1,6}})(?![0-9/])"
    rf"| ?([{''.join(_VULGAR)}])"
)
_SUFFIX = regex(r"[a-z]{1,3}(?![a-z])")
_MIXED = regex(
    rf"(?:[0-9][0-9,]{{0,20}}(?:\.[0-9]+)? ?(?=[{_SCALE}])"
    rf"|[{_CHINESE}]|(?<=[{_SCALE}零])[0-9]+(?!\.[0-9]))+"
    rf"(?:点[{_DIGIT}0-9]+(?![{_DIGIT}0-9十拾刻])[{_SCALE}]*)?"
)
_SCALED_RANGE = regex(
    rf"(?: ?[-~到至] ?| to )(?:[0-9.]{{1,6}}|[{_DIGIT}十]{{1,3}}|[a-z]{{3,9}}(?= )) ?"
    r"(?:([百千]?[万亿]|[百千])(?![米克卡瓦焦帕])|(k|w|hundred|thousand|grand|million|billion)(?![a-z]))"
)
_NEXT_SCALE = regex(r"[多余来]([万亿])")


def numerals_in(text: str) -> list[Numeral]:
    """In order of position."""
    numerals: list[Numeral] = []
    position = 0
    while opening := _OPENING.search(text, position):
        start, position = opening.span()
        if text[start] in LETTERS:
            found = _english(text, start, opening[0]) if opening[0] in english_numerals.OPENERS else []
            position = found[0].end if found else position
        else:
            found, position = _figures(text, start)
        for numeral in found:
            if not closes_an_idiom(text, numeral.end):
                numerals += _in_context(text, numeral)
                numerals += _as_lower_bound(text, numeral)
    return numerals


def _as_lower_bound(text: str, numeral: Numeral) -> list[Numeral]:
    """The 3 of 三到五千, `3-5k` and `3 to 5 million` is also scaled."""
    if not (upper := _SCALED_RANGE.match(text, numeral.end)) or not 0 < numeral.value < 1000:
        return []
    scales = SCALES | table("numerals")["suffixes"] | table("numerals")["english"]["scales"]
    return [numeral._replace(value=numeral.value * prod(scales[word] for word in (upper[1] or [upper[2]])))]


def _english(text: str, start: int, word: str) -> list[Numeral]:
    is_pronoun = word == "one" and lexicon("numerals", "pronoun_openings").before(text, skip_spaces_back(text, start))
    if is_pronoun and not unit_after(text, start + len(word)):  # but `the next one hour`
        return []
    if word == "second" and text[max(start - 4, 0) : start] == "per ":
        return []
    readings = english_numerals.read(text, start)
    return [Numeral(start, end, value, word == "half" and value < 1) for value, end in readings]


def _figures(text: str, start: int) -> tuple[list[Numeral], int]:
    """The numerals that begin with a digit or a Chinese character at `start`, and where to read on."""
    if text[start] in _VULGAR:
        return [Numeral(start, start + 1, _VULGAR[text[start]])], start + 1
    if text[start] == "半":
        return [Numeral(start, start + 1, Fraction(1, 2), True)] * is_number(text, start, start + 1), start + 1
    if text[start] == "." and text[start - 1 : start] in ALPHANUMERIC:
        return [], start + 1
    found, end = _plain(text, start)
    if found and (parts := _parts_of(text, found[0])):
        return parts, parts[0].end
    if found and text.startswith("又", end):  # 一又二分之一
        below, _ = _plain(text, end + 1)
        if below and (parts := _parts_of(text, below[0])):
            return [Numeral(start, parts[0].end, found[0].value + parts[0].value)], parts[0].end
    return found, end


def _parts_of(text: str, below: Numeral) -> list[Numeral]:
    """三分之一. Like 5%, 百分之五 is also five."""
    if not (below.value and text.startswith("分之", below.end)):
        return []
    above, end = _plain(text, skip_spaces(text, below.end + 2))
    if not above:
        return []
    share = Numeral(below.start, end, Fraction(above[0].value, below.value), True)
    return [share, Numeral(below.start, end, above[0].value)] if below.value in (100, 1000) else [share]


def _plain(text: str, start: int) -> tuple[list[Numeral], int]:
    arabic = _ARABIC.match(text, start)
    if arabic and arabic.end() - start > _LONGEST:
        return [], arabic.end()
    mixed = None if arabic and text[arabic.end() : arabic.end() + 2].isascii() else _MIXED.match(text, start)
    if mixed and not (arabic and mixed.end() <= arabic.end()):
        return _chinese(text, start, mixed.end()) if mixed.end() - start <= _LONGEST else [], mixed.end()
    if not arabic:
        return [], start + 1
    found = list(_arabic(text, arabic))
    return found, found[0].end


def _arabic(text: str, match: re.Match[str]) -> Iterator[Numeral]:
    """The main reading comes first."""
    start, end = match.span()
    groups = [match[0]] if match[0].isdigit() else _SEPARATOR.split(match[0])
    numeral = Numeral(start, end, decimal("".join(groups)))
    if longer := _with_power(text, numeral) or _with_words(text, numeral):
        yield longer
        return
    yield numeral
    is_even = len(groups) > 2 and all(len(group) == 3 and group[0] != "0" for group in groups)
    if len(groups) > 1 and (is_even or "，" in match[0] or text[start - 1 : start] in ("[", "(", ",")):
        yield from _listed(text, start, groups)
    yield from _other_readings(text, numeral)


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


def _with_words(text: str, numeral: Numeral) -> Numeral | None:
    """1.5 million, 3 and a half."""
    start, end = numeral.start, numeral.end
    if text.startswith((" ", "-"), end) and text.startswith(english_numerals.AFTER_DIGITS, end + 1):
        return next(
            (Numeral(start, stop, value) for value, stop in english_numerals.read(text, start) if stop > end), None
        )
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
        yield from _fraction(start, value, fraction)


def _listed(text: str, start: int, groups: list[str]) -> Iterator[Numeral]:
    """`[100,200]` and `100，200` may be two numbers."""
    for group in groups:
        start = text.index(group, start)
        yield Numeral(start, start := start + len(group), decimal(group))


def _fraction(start: int, value: Exact, fraction: re.Match[str]) -> Iterator[Numeral]:
    above, below, vulgar = fraction.groups()
    if vulgar:
        yield Numeral(start, fraction.end(), value + _VULGAR[vulgar])
    elif int(below):
        share = value + Fraction(int(above), int(below)) if above else Fraction(value, int(below))
        yield Numeral(start, fraction.end(), share)


def _chinese(text: str, start: int, end: int) -> list[Numeral]:
    if not is_number(text, start, end):
        return []
    numeral = text[start:end]
    if numeral == "一" and text.startswith("半", end):
        return [Numeral(start, end + 1, Fraction(1, 2), True)]
    ends = [end]
    if len(numeral) > 1 and numeral[-1] == "两":  # the unit, or in 两万两 perhaps a digit
        ends = [end - 1, end] if SCALES.get(numeral[-2], 0) > 10 or numeral == "一两" else [end - 1]
    elif len(numeral) > 1 and numeral[-1] in "千百" and opens_a_unit(text, end - 1):  # 3000 米, and 3 千米
        ends.append(end - 1)
    found = [Numeral(start, stop, value) for stop in ends for value in values_of(text[start:stop].strip().rstrip("点"))]
    if rough := _NEXT_SCALE.match(text, end):
        return [Numeral(start, rough.end(), numeral.value * SCALES[rough[1]]) for numeral in found]
    return found


def _in_context(text: str, numeral: Numeral) -> list[Numeral]:
    """Applies what stands around a number: a sign, a percent mark, a discount, a dozen."""
    start, end, value, is_ratio = numeral
    after = skip_spaces(text, end)
    readings = [numeral]
    if percent := lexicon("numerals", "percent").at(text, after):
        end = after + len(percent)
        readings = [Numeral(start, end, value), Numeral(start, end, Fraction(value, 100), True)]
    elif points := lexicon("numerals", "basis_points").at(text, after):
        end = after + len(points)
        readings = [Numeral(start, end, Fraction(value, scale), scale > 100) for scale in (1, 100, 10_000)]
    elif text.startswith("个亿", end):
        readings = [Numeral(start, end + 2, value * SCALES["亿"])]
    elif text.startswith("折", after) and 0 < value < 100:
        paid = Fraction(value, 10 if value < 10 else 100)
        shares = [Numeral(start, after + 1, share, True) for share in (paid, 1 - paid)]
        return [*shares, *(Numeral(start, after + 1, number) for number in (value, paid * 100, 100 - paid * 100))]
    elif text.startswith("成", end) and 0 < value <= 10 and text[end + 1 : end + 2] not in ("人", "年"):
        tenths = value + Fraction(DIGIT_VALUES.get(text[end + 1 : end + 2], 0), 10)
        return [Numeral(start, end + 1, tenths / 10, True), Numeral(start, end + 1, tenths * 10), numeral]
    elif text.startswith("打", end) and value < 100:
        return [Numeral(start, end + 1, value * 12), numeral]
    before = skip_spaces_back(text, start)
    if sign := lexicon("numerals", "minus").before(text, before):
        negative = [reading._replace(start=before - len(sign), value=-reading.value) for reading in readings]
        return negative + readings * (sign == "minus")  # "five minus three"
    if text[start - 1 : start] == "-" and text[start - 2 : start - 1] not in ALPHANUMERIC and text[start].isascii():
        negative = [reading._replace(start=start - 1, value=-reading.value) for reading in readings]
        return negative + readings * _may_be_dash(text, start - 1)
    if text[max(start - 2, 0) : start] == "- " and text[start - 3 : start - 2] == " ":
        return [*readings, Numeral(start - 2, end, -value, is_ratio)]  # a term of "2x - 4"
    return readings


def _may_be_dash(text: str, position: int) -> bool:
    """As in `75 -300` and `3元-5元`."""
    before = skip_spaces_back(text, position)
    last = text[before - 1 : before]
    return last in DIGITS or last in ("%", "°", "-") or (is_chinese(last) and last not in "是为到至度温约有成于")
