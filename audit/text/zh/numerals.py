"""Finds Chinese numerals, which may hold Arabic digits, and the words that change a number: 八折, 三成."""

import re
from fractions import Fraction

from audit.text.folding import skip_spaces
from audit.text.languages import is_unspaced
from audit.text.numbers.in_digits import LONGEST_NUMERAL, Numeral, figures_at
from audit.text.units.table import unit_at
from audit.text.vocabulary import lexicon
from audit.text.zh.numeral_values import CONTRACTIONS, DIGIT_VALUES, SCALES, values_of

_DIGIT = "".join(DIGIT_VALUES)
_SCALE = "".join(SCALES)
_CHINESE = _DIGIT + _SCALE + "".join(map(chr, CONTRACTIONS))
_MIXED = re.compile(
    rf"(?:[0-9][0-9,]{{0,20}}(?:\.[0-9]+)? ?(?=[{_SCALE}])"
    rf"|[{_CHINESE}]|(?<=[{_SCALE}零])[0-9]+(?!\.[0-9])){{1,{LONGEST_NUMERAL + 1}}}"
    rf"(?:点[{_DIGIT}0-9]+(?![{_DIGIT}0-9十拾刻])[{_SCALE}]*)?"
)
OPENING = f"[{_CHINESE}]+|半"


def numerals_at(text: str, start: int) -> list[Numeral]:
    if text[start] == "半":
        return [Numeral(start, start + 1, Fraction(1, 2), True)] if _is_number(text, start, start + 1) else []
    found = _plain(text, start)
    if found and text.startswith("又", found[0].end) and (parts := _parts_of(text, _plain(text, found[0].end + 1))):
        return [Numeral(start, parts[0].end, found[0].value + parts[0].value)]  # 一又二分之一
    return _parts_of(text, found) or found


def _plain(text: str, start: int) -> list[Numeral]:
    mixed = _MIXED.match(text, start)
    if not mixed or mixed[0].isascii():
        return figures_at(text, start)
    numeral, end = mixed[0], mixed.end()
    if len(numeral) > LONGEST_NUMERAL or not _is_number(text, start, end):
        return []
    if numeral == "一" and text.startswith("半", end):
        return [Numeral(start, end + 1, Fraction(1, 2), True)]
    ends = [end]
    if len(numeral) > 1 and numeral[-1] == "两":  # the unit, or in 两万两 perhaps a digit
        ends = [end - 1, end] if SCALES.get(numeral[-2], 0) > 10 or numeral == "一两" else [end - 1]
    elif len(numeral) > 1 and numeral[-1] in "千百" and _opens_a_unit(text, end - 1):  # 3000 米, and 3 千米
        ends.append(end - 1)
    return [Numeral(start, stop, value) for stop in ends for value in values_of(text[start:stop].strip().rstrip("点"))]


def with_suffix(text: str, numeral: Numeral) -> list[Numeral]:
    start, end, value, _ = numeral
    after = skip_spaces(text, end)
    if text.startswith("折", after) and 0 < value < 100:
        paid = Fraction(value, 10 if value < 10 else 100)
        shares = [Numeral(start, after + 1, share, True) for share in (paid, 1 - paid)]
        numbers = [Numeral(start, after + 1, number) for number in (value, paid * 100, 100 - paid * 100)]
        return shares + numbers
    following = text[end + 1 : end + 2]
    if text.startswith("成", end) and 0 < value <= 10 and following not in ("人", "年"):
        tenths = value + Fraction(DIGIT_VALUES.get(following, 0), 10)
        return [Numeral(start, end + 1, tenths / 10, True), Numeral(start, end + 1, tenths * 10), numeral]
    if text.startswith("打", end) and value < 100:
        return [Numeral(start, end + 1, value * 12), numeral]
    if text.startswith(("多", "余", "来", "个"), end) and following in ("万", "亿"):  # 二十多万, 三个亿
        return [Numeral(start, end + 2, value * SCALES[following])]
    return []


def _parts_of(text: str, found: list[Numeral]) -> list[Numeral]:
    """三分之一. Like 5%, 百分之五 is also five."""
    if not (found and found[0].value and text.startswith("分之", found[0].end)):
        return []
    start, end, below, _ = found[0]
    if not (above := _plain(text, skip_spaces(text, end + 2))):
        return []
    share = Numeral(start, above[0].end, Fraction(above[0].value, below), True)
    return [share, above[0]._replace(start=start)] if below in (100, 1000) else [share]


def _is_number(text: str, start: int, end: int) -> bool:
    """And not one of the ordinary words that numerals also spell: 一下, 大陆, 万一, and 两 the unit."""
    numeral, following = text[start:end], text[end : end + 1]
    if len(lexicon("numerals", "idioms").at(text, start)) >= len(numeral) and not _opens_a_unit(text, end):
        return False
    if numeral == "两":  # a numeral only where it counts something
        is_counting = is_unspaced(following) and not lexicon("numerals", "after_liang").at(text, end)
        return is_counting or bool(unit_at(text, skip_spaces(text, end)))
    if numeral in ("千", "百") and _opens_a_unit(text, start):
        return False
    return numeral not in lexicon("numerals", "everyday") or _is_used_as_a_number(text, start, end)


def _opens_a_unit(text: str, position: int) -> bool:
    """Whether the full name of a unit begins here: the 千 of 千克, the 大 of 一大卡."""
    word = unit_at(text, position)
    return bool(word and not word.is_short)


def _is_used_as_a_number(text: str, start: int, end: int) -> bool:
    """For one character that is as often part of a word."""
    before, following = text[start - 1 : start], text[end : end + 1]
    if text.endswith(("第", "分之", "零下", "提前"), 0, start) or text.startswith(("分之", "半", "又"), end):
        return True
    if unit_at(text, end):
        return True
    if text[start] in "一半":
        if lexicon("numerals", "word_openings").before(text, start):
            return False
    elif text[start] != "零" and is_unspaced(before):
        return before in "是为" and not is_unspaced(following)
    return not is_unspaced(following) or bool(lexicon("numerals", "counters", "links").at(text, end))
