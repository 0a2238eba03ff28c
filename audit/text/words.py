"""Splits folded text into words (each Chinese character is one) and finds a run of them, whatever its inflection."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate

from audit.text.folding import DIGITS, distinct_runs
from audit.text.lazy import lazy
from audit.text.phrases import LETTERS
from audit.text.vocabulary import lexicon

_WORD = lazy(r"[a-z]{1,256}|[0-9]{1,256}|[^\W_]")
_AROUND_WORDS = lazy(f"({_WORD.pattern})")
_LATIN_WORD = lazy("[a-z]{1,256}|[0-9]{1,256}")
_SHORTEST_STEM = 3


def words_of(text: str) -> list[str]:
    return _WORD.findall(text)


@lru_cache(maxsize=8192)  # values are looked up again and again
def stems_of(text: str) -> tuple[str, ...]:
    return tuple(map(stem, _WORD.findall(text)))


@lru_cache(maxsize=8192)  # records repeat their values
def stem_set(text: str) -> frozenset[str]:
    return frozenset(stems_of(text))


def distinct_stems(text: str) -> set[str]:
    """Quicker on a long text. It may hold some marks as well."""
    stems = set(map(stem, _LATIN_WORD.findall(distinct_runs(text, LETTERS))))
    stems.update(_LATIN_WORD.findall(distinct_runs(text, DIGITS)))
    return stems if text.isascii() else stems.union(text)


@lru_cache(maxsize=16384)  # called for every word of every text
def stem(word: str) -> str:
    """What `cancel`, `cancelled` and `cancellation` share. It need not be a word."""
    if len(word) <= _SHORTEST_STEM or word.isdigit():
        return word
    if not word.endswith(("ss", "us")):
        word = word.removesuffix("s")
    for endings, least in _endings():
        if word.endswith(endings):
            fitting = (ending for ending in endings if word.endswith(ending) and len(word) - len(ending) >= least)
            word = word.removesuffix(next(fitting, ""))
    if len(word) > _SHORTEST_STEM and word[-1] in "eiy":
        word = word[:-2] if word.endswith("ie") and len(word) > 4 else word[:-1]
    return word[:-1] if len(word) > _SHORTEST_STEM and word[-1] == word[-2] else word


@cache
def _endings() -> list[tuple[tuple[str, ...], int]]:
    """A word loses one ending of each kind, the longest that leaves enough letters: engine-er-ing."""
    kinds = (("inflections", _SHORTEST_STEM), ("derivations", _SHORTEST_STEM + 2))
    return [(tuple(sorted(lexicon("words", kind), key=len, reverse=True)), least) for kind, least in kinds]


def stemmed(text: str) -> str:
    """The stems of its words, each between spaces."""
    return f" {' '.join(map(stem, _pieces(text)[1::2]))} "


def places_of(stems: tuple[str, ...], stemmed_text: str) -> Iterator[int]:
    """How many words come before each place where these stems stand in a row."""
    wanted = f" {' '.join(stems)} "
    place = done = 0
    start = stemmed_text.find(wanted)
    while start >= 0:
        place += stemmed_text.count(" ", done, start)
        yield place
        done, start = start, stemmed_text.find(wanted, start + 1)


def word_edges(text: str) -> list[int]:
    """Where each word starts and ends, in turn."""
    return list(accumulate(map(len, _pieces(text))))


@lru_cache(maxsize=1)  # the edges are asked for right after the stems
def _pieces(text: str) -> list[str]:
    return _AROUND_WORDS.split(text)


def first_difference(one: str, other: str) -> int:
    differences = (place for place, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))


def one_slip_apart(one: str, other: str) -> bool:
    """Whether one letter is added, dropped, changed or swapped with its neighbour."""
    shared = first_difference(one, other)
    one, other = one[shared:], other[shared:]
    return one != other and (one[1:] in (other, other[1:]) or one in (other[1:], other[1::-1] + other[2:]))
