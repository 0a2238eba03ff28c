"""Reads the numbers that English writes in words, or carries on in words: `three`, `3 and a half million`."""

import re
from collections.abc import Iterator
from fractions import Fraction

from audit.text.folding import skip_spaces_back
from audit.text.numbers.in_digits import ARABIC, LONGEST_NUMERAL, Exact, Numeral, NumeralsRead, decimal
from audit.text.numbers.measure import unit_after
from audit.text.vocabulary import lexicon, phrases, table

_WORD = re.compile("[a-z]+")
Reading = tuple[Exact, int]  # a value, and the place of the first word after it

_TABLE = table("numerals")["english"]


def _counting(small: str, tens: str) -> dict[str, int]:
    values = {word: value for value, word in enumerate(phrases(_TABLE[small]))}
    return values | {word: value * 10 for value, word in enumerate(phrases(_TABLE[tens]), start=2)}


CARDINALS = _counting("small", "tens") | dict.fromkeys(phrases(_TABLE["zeros"]), 0)
ORDINALS = _counting("small_ordinals", "tens_ordinals")
_SCALES: dict[str, int] = _TABLE["scales"]
_WHOLE: dict[str, int] = _TABLE["whole"]
_PARTS: dict[str, int] = {word: value for word, value in ORDINALS.items() if value > 2} | _TABLE["parts"]
_SINGULARS = {word + "s": word for word in (*_PARTS, "million", "billion")}
_ARTICLES = ("a", "an")
_DIGITS = {word: str(value) for word, value in CARDINALS.items() if value < 10} | {"oh": "0", "o": "0"}
_REPEATS = {"double": 2, "triple": 3}

OPENERS = frozenset({*CARDINALS, *ORDINALS, *_SCALES, *_WHOLE, *_ARTICLES, "half", "quarter", "point"})
AFTER_DIGITS = (*_SCALES, *_PARTS, "and ", "over ", "point ")
_FOLLOWERS = OPENERS | {*_PARTS, *_DIGITS, "and", "of", "over", "out"}
_NEXT_WORD = re.compile(r"(?:, | ?- ?| )?([a-z]+|[0-9]{1,15}(?:,[0-9]{3}){0,4}(?:\.[0-9]{1,15})?)")
_MOST_WORDS = 32


def numerals_at(text: str, start: int) -> NumeralsRead | None:
    word = _WORD.match(text, start)
    if not word:
        return _digits_and_words(text, start)
    if _is_no_number(text, word):
        return None
    readings = read_number(text, start)
    if not readings:
        return None
    found = [Numeral(start, end, value, word[0] == "half" and value < 1) for value, end in readings]
    return found, found[0].end


def _is_no_number(text: str, word: re.Match[str]) -> bool:
    """`this one` and `per second`, but not `the next one hour`."""
    if word[0] == "one":
        is_pronoun = lexicon("numerals", "pronoun_openings").before(text, skip_spaces_back(text, word.start()))
        return bool(is_pronoun) and not unit_after(text, word.end())
    return word[0] == "second" and text.endswith("per ", 0, word.start())


def _digits_and_words(text: str, start: int) -> NumeralsRead | None:
    digits = ARABIC.match(text, start)
    if not digits or len(digits[0]) > LONGEST_NUMERAL:
        return None
    end = digits.end()
    if not text.startswith((" ", "-"), end) or not text.startswith(AFTER_DIGITS, end + 1):
        return None
    for value, stop in read_number(text, start):
        if stop > end:
            return [Numeral(start, stop, value)], stop
    return None


def digits_read_out(text: str, word: re.Match[str]) -> tuple[str, int] | None:
    """`four oh double seven`, and the position where it ends."""
    if word[0] not in OPENERS and word[0] != "oh":
        return None
    words, ends = _cut(text, word.start(), pauses=True)
    digits, after = _digit_run([*words, "", ""], 0)
    return digits, ends[after - 1] if after else word.start()


def read_number(text: str, start: int) -> list[tuple[Exact, int]]:
    """Each value of the number that begins at `start`, with the position where it ends. The longest comes first."""
    words, ends = _cut(text, start)
    if not words or (len(words) == 1 and words[0] in _ARTICLES):
        return []
    readings = sorted(_readings([*words, "", "", "", ""]), key=lambda reading: -reading[1])
    return [(value, ends[after - 1]) for value, after in readings]


def _cut(text: str, position: int, pauses: bool = False) -> tuple[list[str], list[int]]:
    words: list[str] = []
    ends: list[int] = []
    while len(words) < _MOST_WORDS and (found := _NEXT_WORD.match(text, position)):
        word = _SINGULARS.get(found[1], found[1])
        last = words[-1] if words else ""
        if word[0].isdigit():
            if last and last not in _SCALES and last not in ("and", "point", "over", "of"):
                break
        elif word not in _FOLLOWERS or (word in _ARTICLES and last in _ARTICLES):
            break
        if found[0][0] == "," and not pauses and _SCALES.get(last, 0) < 1000:
            break
        words.append(word)
        position = found.end()
        ends.append(position)
    return words, ends


def _readings(words: list[str]) -> Iterator[Reading]:
    if words[0] in _WHOLE or (words[0] in _ARTICLES and words[1] in _WHOLE):
        after = 1 if words[0] in _WHOLE else 2
        yield _scaled(words, _WHOLE[words[after - 1]], after)
    elif fraction := _fraction(words, 0):
        yield _scaled(words, *fraction)
        if words[0] in CARDINALS and words[1] in ORDINALS and CARDINALS[words[0]] >= 20:
            yield CARDINALS[words[0]] + ORDINALS[words[1]], 2
    elif words[0] in ORDINALS:
        yield ORDINALS[words[0]], 1
    elif whole := _cardinal(words, 0):
        yield from _continued(words, *whole)
    elif words[0] == "point" and words[1] in _DIGITS:
        yield from _continued(words, 0, 0)


def _continued(words: list[str], value: Exact, place: int) -> Iterator[Reading]:
    """A whole number with whatever carries it on: decimals, a fraction, an ordinal ending or a divisor."""
    word = words[place]
    if word == "point" and (places := _decimals(words, place + 1)):
        yield _scaled(words, value + places[0], places[1])
    elif word == "and" and (fraction := _fraction(words, place + 1)):
        yield _scaled(words, value + fraction[0] * _SCALES.get(words[place - 1], 1), fraction[1])
    elif word == "over" and (divisor := _cardinal(words, place + 1)) and divisor[0]:
        yield Fraction(value, divisor[0]), divisor[1]
    elif word in ORDINALS and value >= 20 and value % 10 == 0 and words[place - 1].isalpha():
        yield value + ORDINALS[word], place + 1
        yield value, place  # "a thirty second clip"
    else:
        yield value, place
        if (word, words[place + 1]) == ("out", "of") and (whole := _cardinal(words, place + 2)) and whole[0]:
            yield Fraction(value, whole[0]), whole[1]
        if place <= 2 and word in CARDINALS and (tail := _below_hundred(words, place)) and tail[0] >= 10:
            yield value * 100 + tail[0], tail[1]  # "nineteen ninety", "two fifty"
            yield value + Fraction(tail[0], 100), tail[1]


def _cardinal(words: list[str], place: int) -> Reading | None:
    total: Exact = 0
    group: Exact | None = None
    first = place
    if words[place] in _ARTICLES and words[place + 1] in _SCALES:
        place += 1
    while True:
        if scale := _SCALES.get(words[place]):
            if scale < 1000:
                group = (group or 1) * scale
            elif total < scale:
                unscaled = total + (group or 0)
                total = (unscaled or 1) * scale
                group = 0
            else:
                total += (group or 0) * scale
                group = 0
            place += 1
            continue
        if group is not None and words[place - 1] not in _SCALES:
            break
        joined = place + (group is not None and words[place] == "and")
        if not (small := _below_hundred(words, joined)) or (joined > place and _fraction(words, joined)):
            break
        if group and (words[small[1]] == "hundred" or words[place - 1] == "dozen"):
            break  # "two hundred and three hundred" are two numbers
        group, place = (group or 0) + small[0], small[1]
    if place == first:
        return None
    return total + (group or 0), place


def _below_hundred(words: list[str], place: int) -> Reading | None:
    if words[place][:1].isdigit():
        return decimal(words[place].replace(",", "")), place + 1
    if (value := CARDINALS.get(words[place])) is None:
        return None
    if value >= 20 and 0 < CARDINALS.get(words[place + 1], 0) < 10:
        return value + CARDINALS[words[place + 1]], place + 2
    return value, place + 1


def _fraction(words: list[str], place: int) -> Reading | None:
    if words[place] == "half" or (words[place] == "quarter" and words[place + 1] in ("of", *_ARTICLES)):
        return Fraction(1, _PARTS[words[place]]), place + 1
    count = (1, place + 1) if words[place] in _ARTICLES else _below_hundred(words, place)
    if not count or not (part := _PARTS.get(words[count[1]])):
        tens = CARDINALS.get(words[count[1]], 0) if count else 0
        if count and tens >= 20 and 0 < ORDINALS.get(words[count[1] + 1], 0) < 10:
            return Fraction(count[0], tens + ORDINALS[words[count[1] + 1]]), count[1] + 2
        return None
    return Fraction(count[0], part), count[1] + 1


def _decimals(words: list[str], place: int) -> Reading | None:
    digits, after = _digit_run(words, place)
    if not digits and (small := _below_hundred(words, place)) and isinstance(small[0], int):
        digits, after = str(small[0]), small[1]
    return (decimal("0." + digits), after) if digits else None


def _digit_run(words: list[str], place: int) -> tuple[str, int]:
    digits = ""
    while True:
        repeats = _REPEATS.get(words[place], 1)
        digit_place = place + 1 if repeats > 1 else place
        if words[digit_place] not in _DIGITS:
            return digits, place
        digits += _DIGITS[words[digit_place]] * repeats
        place = digit_place + 1


def _scaled(words: list[str], value: Exact, place: int) -> Reading:
    """`half a dozen`, `a quarter of a million`, `one point five billion`."""
    after = place + (words[place] == "of")
    after += words[after] in _ARTICLES
    while scale := _SCALES.get(words[after]):
        value *= scale
        place = after = after + 1
    return value, place
