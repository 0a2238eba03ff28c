"""Finds Chinese numerals, which may hold Arabic digits, and the words that change a number: 八折, 三成."""

from fractions import Fraction
from itertools import pairwise

from audit.text.folding import skip_spaces
from audit.text.languages import is_unspaced
from audit.text.lazy import lazy
from audit.text.numbers.in_digits import LONGEST_NUMERAL, Exact, Numeral, add_up, decimal, figures_at
from audit.text.units.table import unit_at
from audit.text.vocabulary import lexicon, table

_TABLE = table("numerals")["chinese"]
_DIGIT_VALUES = {character: int(value) for value, characters in _TABLE["digits"].items() for character in characters}
_SCALES = {character: int(value) for value, characters in _TABLE["scales"].items() for character in characters}
_CONTRACTIONS = str.maketrans(_TABLE["contractions"])
_PIECE = lazy(r"[0-9]+(?:\.[0-9]+)?|\S")
_TO_ARABIC = str.maketrans({character: str(value) for character, value in _DIGIT_VALUES.items()})
_DIGIT = "".join(_DIGIT_VALUES)
_SCALE = "".join(_SCALES)
CHARACTERS = _DIGIT + _SCALE + "".join(map(chr, _CONTRACTIONS))
_MIXED = lazy(
    rf"(?:[0-9][0-9,]{{0,20}}(?:\.[0-9]+)? ?(?=[{_SCALE}])"
    rf"|[{CHARACTERS}]|(?<=[{_SCALE}零])[0-9]+(?!\.[0-9])){{1,{LONGEST_NUMERAL + 1}}}"
    rf"(?:点[{_DIGIT}0-9]+(?![{_DIGIT}0-9十拾刻])[{_SCALE}]*)?"
)


def numerals_at(text: str, start: int) -> list[Numeral]:
    if text[start] == "半":
        return [Numeral(start, start + 1, Fraction(1, 2), True)] if _is_number(text, start, start + 1) else []
    found = _plain(text, start)
    if found and text.startswith("又", found[0].end) and (parts := _parts_of(text, _plain(text, found[0].end + 1))):
        return [Numeral(start, parts[0].end, found[0].value + parts[0].value)]  # 一又二分之一
    return _parts_of(text, found) or found


def carried_on(text: str, start: int, end: int) -> list[Numeral]:
    """Digits that go on in characters: 3万5, 2分之1."""
    return numerals_at(text, start) if text[end : end + 2].lstrip(" ,")[0] in _SCALE + "分又" else []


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
        ends = [end - 1, end] if _SCALES.get(numeral[-2], 0) > 10 or numeral == "一两" else [end - 1]
    elif len(numeral) > 1 and numeral[-1] in "千百" and _opens_a_unit(text, end - 1):  # 3000 米, and 3 千米
        ends.append(end - 1)
    return [Numeral(start, stop, value) for stop in ends for value in values_of(text[start:stop].strip().rstrip("点"))]


def with_suffix(text: str, numeral: Numeral) -> list[Numeral]:
    start, end, value, _ = numeral
    if text[end : end + 5].isascii():
        return []
    after = skip_spaces(text, end)
    if text.startswith("折", after) and 0 < value < 100:
        paid = Fraction(value, 10 if value < 10 else 100)
        shares = [Numeral(start, after + 1, share, True) for share in (paid, 1 - paid)]
        numbers = [Numeral(start, after + 1, number) for number in (value, paid * 100, 100 - paid * 100)]
        return shares + numbers
    following = text[end + 1 : end + 2]
    if text.startswith("成", end) and 0 < value <= 10 and following not in ("人", "年"):
        tenths = value + Fraction(_DIGIT_VALUES.get(following, 0), 10)
        return [Numeral(start, end + 1, tenths / 10, True), Numeral(start, end + 1, tenths * 10), numeral]
    if text.startswith("打", end) and value < 100:
        return [Numeral(start, end + 1, value * 12), numeral]
    return []


def with_late_scale(text: str, numeral: Numeral) -> Numeral:
    """二十多万, 三个亿."""
    start, end, value, _ = numeral
    if text.startswith(("多", "余", "来", "个"), end) and text.startswith(("万", "亿"), end + 1):
        return Numeral(start, end + 2, value * _SCALES[text[end + 1]])
    return numeral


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


def as_digits(numeral: str) -> str:
    """Digits that were read out one by one: 幺三八 is 138."""
    return numeral.translate(_TO_ARABIC)


def values_of(numeral: str) -> list[Exact]:
    """One value, or two for a rough number such as 两三百."""
    whole, _, places = numeral.replace(",", "").translate(_CONTRACTIONS).partition("点")
    if not places:
        return _whole_values(whole)
    digits = places.rstrip(_SCALE)
    scale = _add_up(["1", *places[len(digits) :]])
    return [(value + decimal("0." + as_digits(digits))) * scale for value in _whole_values(whole or "0")]


def _whole_values(numeral: str) -> list[Exact]:
    pieces = _PIECE.findall(numeral)
    digits = [_DIGIT_VALUES.get(piece, 0) for piece in pieces]
    if len(pieces) != 2 and all(piece in _DIGIT_VALUES for piece in pieces):
        return [int(as_digits(numeral))]
    for place in range(len(pieces) - 1):
        if digits[place] and digits[place + 1]:
            if digits[place + 1] - digits[place] in (1, 2):
                rough = [_add_up(pieces[:drop] + pieces[drop + 1 :]) for drop in (place + 1, place)]
                if len(pieces) == 2 and "两" not in pieces:
                    rough.append(int(as_digits(numeral)))
                return rough
            return [int(as_digits(numeral))] if len(pieces) == 2 else []
    return [_add_up(pieces)]


def _add_up(pieces: list[str]) -> Exact:
    """Of two digits in a row, the later counts: the 20 of 周五20号."""
    if len(pieces) > 1 and len(pieces[-1]) == 1 and pieces[-1] not in _SCALES and pieces[-2] in _SCALES:
        return _add_up(pieces[:-1]) + _add_up(pieces[-1:]) * (_SCALES[pieces[-2]] // 10)  # 一百二 is 120
    counted = [piece for piece, after in pairwise([*pieces, "十"]) if piece in _SCALES or after in _SCALES]
    return add_up(counted, _DIGIT_VALUES, _SCALES)
