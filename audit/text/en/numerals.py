"""Reads the numbers that English writes in words, or carries on in words: `three`, `3 and a half million`.

Each word has a kind, which is one letter, and the grammar is a few patterns over those letters.
"""

from collections.abc import Iterator
from fractions import Fraction
from math import prod

from audit.text.folding import skip_spaces_back
from audit.text.lazy import lazy
from audit.text.numbers.in_digits import Exact, Numeral, add_up, decimal
from audit.text.numbers.measure import unit_after
from audit.text.phrases import Lexicon
from audit.text.vocabulary import lexicon, phrases, table

_TABLE = table("numerals")["english"]


def _counting(small: str, tens: str) -> dict[str, int]:
    values = {word: value for value, word in enumerate(phrases(_TABLE[small]))}
    return values | {word: value * 10 for value, word in enumerate(phrases(_TABLE[tens]), start=2)}


_CARDINALS = _counting("small", "tens") | dict.fromkeys(phrases(_TABLE["zeros"]), 0)
ORDINALS = _counting("small_ordinals", "tens_ordinals")
_SCALES: dict[str, int] = _TABLE["scales"]
_VALUES: dict[str, int] = _CARDINALS | ORDINALS | _TABLE["whole"] | _TABLE["parts"]
_DIGITS = {word: str(value) for word, value in _CARDINALS.items() if value < 10} | {"oh": "0", "o": "0"}
_KINDS = {  # `u`, `e` and `t` are units, teens and tens; `n` is a number in digits
    **{word: "u" if value < 10 else "e" if value < 20 else "t" for word, value in _CARDINALS.items()},
    **{word: "r" if value < 3 else "o" for word, value in ORDINALS.items()},  # only `o` can be a denominator too
    **dict.fromkeys(_TABLE["parts"], "p"),
    **dict.fromkeys(_TABLE["whole"], "w"),
    **dict.fromkeys(_SCALES, "S"),
    **{"hundred": "H", "dozen": "D", "half": "h", "quarter": "q", "a": "a", "an": "a", "oh": "0", "o": "0"},
    **{"and": "&", "point": ".", "of": "f", "over": "/", "out": "x"},
}
_SINGULARS = {word + "s": word for word, kind in _KINDS.items() if kind in "opq" or word.endswith("illion")}
_AFTER_DIGITS = {word for word, kind in _KINDS.items() if kind in "HSDophq&./"}
OPENERS = Lexicon(
    [word for word, kind in _KINDS.items() if kind in "uetrowSHDhq."]
    + [f"{article} {word}" for article in ("a", "an") for word, kind in _KINDS.items() if kind in "owpSHDhq"]
)

_SMALL = "(?>tu|[uetn])"
_FURTHER = f"(?:&{_SMALL}(?![ophq])|{_SMALL})"  # "two hundred and two thirds" goes on with a fraction
_WHOLE = lazy(f"(?:{_SMALL}|a?(?=[HSD]))(?:H(?:{_FURTHER}(?!H))?|S{_FURTHER}?|D)*")
_FRACTION = lazy(f"(?P<above>a|{_SMALL}|(?=h|q[fa]))(?P<below>t?o|[phq])")
_DECIMALS = lazy(rf"\.(?:(?P<digits>[u0]+)|(?P<number>{_SMALL}))")
_DIVISOR = lazy(f"(?:/|xf)({_WHOLE.pattern})")
_SCALED = lazy("f?a?[HSD]+")  # half a dozen, a quarter of a million

_NEXT_WORD = lazy(
    r"(?:(?<=sand|lion), | ?- ?| )?([a-z]+|[0-9]{1,15}(?:,[0-9]{3}){0,4}(?:\.[0-9]{1,15})?)"  # a thousand, two hundred
)
_MOST_WORDS = 32
_DIGIT = lazy(rf"(?<![a-z])(?:(double|triple) )?({'|'.join(_DIGITS)})(?![a-z])")
_READ_OUT = lazy(f"{_DIGIT.pattern}(?:(?:, | ?- ?| ){_DIGIT.pattern})+")


def numerals_at(text: str, start: int, word: str) -> list[Numeral]:
    """Not in `this one` or `per second`, but in `the next one hour`."""
    is_pronoun = word == "one" and lexicon("numerals", "pronoun_openings").before(text, skip_spaces_back(text, start))
    if (is_pronoun and not unit_after(text, start + 3)) or (word == "second" and text.endswith("per ", 0, start)):
        return []
    return [Numeral(start, end, value, word == "half" and value < 1) for value, end in read_number(text, start)]


def carried_on(text: str, start: int, end: int) -> list[Numeral]:
    """Digits that go on in words: `2 million`, `3 and a half`."""
    following = _NEXT_WORD.match(text, end)
    if not following or following.start(1) != end + 1 or following[1].removesuffix("s") not in _AFTER_DIGITS:
        return []
    return [Numeral(start, stop, value) for value, stop in read_number(text, start)[:1] if stop > end]


def digits_read_out(text: str) -> Iterator[tuple[str, int, int]]:
    """`four oh double seven`, with its span."""
    for run in _READ_OUT.finditer(text):
        digits = "".join(_DIGITS[word] * _VALUES.get(times, 1) for times, word in _DIGIT.findall(run[0]))
        if len(digits) > 2:
            yield digits, *run.span()


def read_number(text: str, position: int) -> list[tuple[Exact, int]]:
    """Each value of the number that begins here, with the position where it ends. The longest comes first."""
    words: list[str] = []
    ends = []
    while len(words) < _MOST_WORDS and (found := _NEXT_WORD.match(text, position)):
        word = _SINGULARS.get(found[1]) or found[1]
        if word not in _KINDS and word.isalpha():
            break
        words.append(word)
        ends.append(position := found.end())
    return [(value, ends[count - 1]) for value, count in sorted(_readings(words), key=lambda reading: -reading[1])]


def _readings(words: list[str]) -> Iterator[tuple[Exact, int]]:
    """Each value, with the number of words that it takes."""
    kinds = "".join([_KINDS.get(word, "n") for word in words])

    def value(start: int, end: int) -> Exact:
        return add_up(words[start:end], _VALUES, _SCALES)

    def scaled(number: Exact, end: int) -> tuple[Exact, int]:
        stop = scales.end() if (scales := _SCALED.match(kinds, end)) else end
        return number * prod(_SCALES.get(word, 1) for word in words[end:stop]), stop

    end = whole.end() if (whole := _WHOLE.match(kinds)) else 0
    is_ordinal = kinds.startswith(("r", "o"), end) and (not end or kinds[end - 1] in "tHS")
    if kinds.startswith(("w", "aw")):
        yield scaled(_VALUES[words[kinds.index("w")]], kinds.index("w") + 1)
    elif part := _FRACTION.match(kinds) or (kinds.startswith("&", end) and end and _FRACTION.match(kinds, end + 1)):
        share = Fraction(value(*part.span("above")) or 1, value(*part.span("below")))
        yield scaled(value(0, end) + share * _SCALES.get(words[end - 1], 1) if part.start() else share, part.end())
    elif (point := _DECIMALS.match(kinds, end)) and (end or point["digits"]):
        digits = "".join(map(_DIGITS.__getitem__, words[slice(*point.span("digits"))]))
        yield scaled(value(0, end) + decimal(f"0.{digits or int(value(*point.span('number')))}"), point.end())
    elif end:
        yield value(0, end), end
        if (divisor := _DIVISOR.match(kinds, end)) and (below := value(*divisor.span(1))):
            yield Fraction(value(0, end), below), divisor.end()
        if end <= 2 and kinds.startswith(("e", "t"), end):  # "nineteen ninety", "two fifty"
            stop = end + 1 + kinds.startswith("tu", end)
            yield value(0, end) * 100 + value(end, stop), stop
            yield value(0, end) + Fraction(value(end, stop), 100), stop
    if is_ordinal:  # beside the 30 of "a thirty second clip"
        yield value(0, end + 1), end + 1
