"""Gives the values of a Chinese numeral that has already been cut out of the text. It may hold Arabic digits."""

import re

from audit.text.numbers.in_digits import Exact, add_up, decimal
from audit.text.vocabulary import table

_TABLE = table("numerals")["chinese"]
DIGIT_VALUES = {character: int(value) for value, characters in _TABLE["digits"].items() for character in characters}
SCALES = {character: int(value) for value, characters in _TABLE["scales"].items() for character in characters}
CONTRACTIONS = str.maketrans(_TABLE["contractions"])

_PIECE = re.compile(r"[0-9]+(?:\.[0-9]+)?|\S")
_TO_ARABIC = str.maketrans({character: str(value) for character, value in DIGIT_VALUES.items()})


def as_digits(numeral: str) -> str:
    """Digits that were read out one by one: 幺三八 is 138."""
    return numeral.translate(_TO_ARABIC)


def values_of(numeral: str) -> list[Exact]:
    """One value, or two for a rough number such as 两三百."""
    whole, _, places = numeral.replace(",", "").translate(CONTRACTIONS).partition("点")
    if not places:
        return _whole_values(whole)
    digits = places.rstrip("".join(SCALES))
    scale = _add_up(["1", *places[len(digits) :]])
    return [(value + decimal("0." + as_digits(digits))) * scale for value in _whole_values(whole or "0")]


def _whole_values(numeral: str) -> list[Exact]:
    pieces = _PIECE.findall(numeral)
    digits = [DIGIT_VALUES.get(piece, 0) for piece in pieces]
    if len(pieces) != 2 and all(piece in DIGIT_VALUES for piece in pieces):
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
    if len(pieces) > 1 and len(pieces[-1]) == 1 and pieces[-1] not in SCALES and pieces[-2] in SCALES:
        last = add_up(pieces[-1:], DIGIT_VALUES, SCALES)  # speech drops the last scale: 一百二 is 120
        return add_up(pieces[:-1], DIGIT_VALUES, SCALES) + last * (SCALES[pieces[-2]] // 10)
    return add_up(pieces, DIGIT_VALUES, SCALES)
