"""Finds every number in folded text, in any spelling. A span that can be read in two ways gives two numerals."""

import re
from collections.abc import Iterator
from fractions import Fraction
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
from audit.provenance.reading.text import ALPHANUMERIC, DIGITS, is_chinese, skip_spaces, skip_spaces_back
from audit.provenance.reading.units import unit_at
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
_DECIMAL_COMMA = regex(r"(?<![0-9],)([0-9]{1,3}(?:\.[0-9]{3}){0,3}),([0-9]{1,2})(?![0-9]|[,.][0-9])")
_SEPARATOR = regex(r"[,，]|\{,\}|\\,")
_POWER = regex(
    r"e([-+]?[0-9]{1,2})(?![0-9a-z])"
    r"|(?: ?(?:[×x*·]|\\times|\\cdot) ?(10))?(?:\^[{(]?([-+]?[0-9]{1,2})(?![0-9])[})]?|(⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]{1,2}))"
)
_FRACTION = regex(rf"(?:(?: and |[ -])([0-9]{{1,3}}))?/([0-9]{{1,6}})(?![0-9/])| ?([{''.join(_VULGAR)}])")
_SUFFIX = regex(r"[a-z]{1,3}(?![a-z])")
_MIXED = regex(
    rf"(?:[0-9][0-9,]{{0,20}}(?:\.[0-9]+)? ?(?=[{_SCALE}])"
    rf"|[{_CHINESE}]|(?<=[{_SCALE}零])[0-9]+(?!\.[0-9]))+"
    rf"(?:点[{_DIGIT}0-9]+(?![{_DIGIT}0-9十拾刻])[{_SCALE}]*)?"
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
            numerals += _in_context(text, numeral)
    return numerals


def _english(text: str, start: int, word: str) -> list[Numeral]:
    if word == "one" and lexicon("numerals", "pronoun_openings").before(text, skip_spaces_back(text, start)):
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
        return [Numeral(start, start + 1, Fraction(1, 2), True)] * _is_number(text, start, start + 1), start + 1
    if text[start] == "." and text[start - 1 : start] in ALPHANUMERIC:
        return [], start + 1
    found, end = _plain(text, start)
    if found and text.startswith("分之", end) and (above := _plain(text, end + 2))[0] and found[0].value:
        parts = Fraction(above[0][0].value, found[0].value)
        whole = [Numeral(start, above[1], above[0][0].value)] * (found[0].value in (100, 1000))
        return [Numeral(start, above[1], parts, True), *whole], above[1]
    if len(found) == 1 and text.startswith("又", end) and "分之" in text[end + 2 : end + 12]:
        below, middle = _plain(text, end + 1)
        if below and below[0].value and text.startswith("分之", middle) and (above := _plain(text, middle + 2))[0]:
            return [Numeral(start, above[1], found[0].value + Fraction(above[0][0].value, below[0].value))], above[1]
    return found, end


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
    start, end = match.span()
    groups = [match[0]] if match[0].isdigit() else _SEPARATOR.split(match[0])
    value = decimal("".join(groups))
    following = text[end : end + 1]
    if power := _POWER.match(text, end):
        exponent = int((power[1] or power[3] or power[4]).translate(_SUPERSCRIPTS))
        if power[1] or power[2] or value == 10:
            yield Numeral(start, power.end(), (value if power[1] or power[2] else 1) * Fraction(10) ** exponent)
            return
    if following in (" ", "-") and (worded := english_numerals.read(text, start)) and worded[0][1] > end:
        yield Numeral(start, worded[0][1], worded[0][0])
    else:
        yield Numeral(start, end, value)
    if len(groups) > 1 and ("，" in match[0] or text[start - 1 : start] in ("[", "(", ",")):
        yield from _listed(text, start, groups)
    if following in LETTERS and (suffix := _SUFFIX.match(text, end)):
        scale = table("numerals")["suffixes"].get(suffix[0])
        if scale and text[start - 1 : start] not in LETTERS:
            yield Numeral(start, suffix.end(), value * scale)
    elif (
        following == "," and (comma := _DECIMAL_COMMA.match(text, start)) and text[start - 1 : start] not in ("[", "(")
    ):
        yield Numeral(start, comma.end(), decimal(f"{comma[1].replace('.', '')}.{comma[2]}"))
    elif following == " " and (spaced := _SPACED_THOUSANDS.match(text, start)):
        yield Numeral(start, spaced.end(), decimal(spaced[0].replace(" ", "")))
    if (fraction := _FRACTION.match(text, end)) and text[start - 1 : start] != "/":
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
    if not _is_number(text, start, end):
        return []
    numeral = text[start:end]
    if numeral == "一" and text.startswith("半", end):
        return [Numeral(start, end + 1, Fraction(1, 2), True)]
    ends = [end]
    if len(numeral) > 1 and numeral[-1] == "两":  # the unit, or in 两万两 perhaps a digit
        ends = [end - 1, end] if SCALES.get(numeral[-2], 0) > 10 or numeral == "一两" else [end - 1]
    elif len(numeral) > 1 and numeral[-1] == "千" and lexicon("numerals", "after_kilo").at(text, end):
        ends.append(end - 1)
    found = [Numeral(start, stop, value) for stop in ends for value in values_of(text[start:stop].strip().rstrip("点"))]
    if rough := _NEXT_SCALE.match(text, end):
        return [Numeral(start, rough.end(), numeral.value * SCALES[rough[1]]) for numeral in found]
    return found


def _is_number(text: str, start: int, end: int) -> bool:
    """Tells the numerals from the words that they also spell: 一下, 大陆, 万一."""
    if len(lexicon("numerals", "idioms").at(text, start)) >= end - start:
        return False
    if text[start:end] == "两":
        return is_chinese(text[end : end + 1]) > (text[end : end + 1] in "吧呢啊的是换") or bool(
            unit_at(text, skip_spaces(text, end))
        )
    if text[start:end] == "千" and lexicon("numerals", "after_kilo").at(text, end):
        return False
    if text[start:end] not in lexicon("numerals", "everyday") or text[start - 1 : start] == "第":
        return True
    if text.startswith(("分之", "半"), end) or text[max(start - 2, 0) : start] in ("分之", "零下"):
        return True
    if text[start] in "一半" and lexicon("numerals", "word_openings").before(text, start):
        return bool(unit_at(text, end))
    if text[start] not in "一半零壹" and is_chinese(text[start - 1 : start]) and not unit_at(text, end):
        return not is_chinese(text[end : end + 1]) and text[start - 1] in "是为"
    if not is_chinese(text[end : end + 1]) or text[end] == "打":
        return True
    return any(lexicon("numerals", entry).at(text, end) for entry in ("counters", "links")) or bool(unit_at(text, end))


def _in_context(text: str, numeral: Numeral) -> list[Numeral]:
    """Applies what stands around a number: a sign, a percent mark, a discount, a dozen."""
    start, end, value, is_ratio = numeral
    after = skip_spaces(text, end)
    readings = [numeral]
    if percent := lexicon("numerals", "percent").at(text, after):
        end = after + len(percent)
        readings = [Numeral(start, end, value), Numeral(start, end, Fraction(value, 100), True)]
    elif text.startswith("折", after) and 0 < value < 100:
        paid = Fraction(value, 10 if value < 10 else 100)
        shares = [Numeral(start, after + 1, share, True) for share in (paid, 1 - paid)]
        return [*shares, *(Numeral(start, after + 1, number) for number in (value, paid * 100, 100 - paid * 100))]
    elif text.startswith("成", end) and 0 < value <= 10 and text[end + 1 : end + 2] not in ("人", "年"):
        tenths = value + Fraction(DIGIT_VALUES.get(text[end + 1 : end + 2], 0), 10)
        return [Numeral(start, end + 1, tenths / 10, True), Numeral(start, end + 1, tenths * 10), numeral]
    elif text.startswith("打", end) and text[start] not in DIGITS:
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
