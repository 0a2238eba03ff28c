"""The smallest pieces of a text that can tell one thing from another: a telling word, or two that stand together."""

from collections.abc import Iterator
from functools import lru_cache

from audit.text.lazy import lazy
from audit.text.vocabulary import lexicon
from audit.text.words import stem

Term = str
_PIECE = lazy(r"[a-z]{1,64}|[0-9]{1,64}(?:\.[0-9]{1,8})?|[^\W_]")
_SHORTEST = 3  # letters or digits of a word that tells by itself


def terms_in(text: str) -> Iterator[tuple[Term, int, int]]:
    """In folded text. A character or a small number says little alone, so it is paired with the piece before it."""
    previous = ""
    previous_start = previous_end = -2
    for piece in _PIECE.finditer(text):
        word, is_long, is_filler = _weighed(piece[0])
        if not word:
            continue
        start, end = piece.span()
        if is_long:
            yield word, start, end
        if not is_filler and (len(word) < _SHORTEST or len(previous) < _SHORTEST):
            gap = start - previous_end
            if not gap or (gap == 1 and (word.isascii() or previous.isascii())):
                yield f"{previous} {word}", previous_start, end
        if not is_filler or len(word) == 1:
            previous, previous_start, previous_end = word, start, end


@lru_cache(maxsize=8192)  # records repeat their words
def terms_of(text: str) -> frozenset[Term]:
    return frozenset([term for term, _, _ in terms_in(text)])


@lru_cache(maxsize=16384)
def _weighed(piece: str) -> tuple[str, bool, bool]:
    """Its plain form, if it says anything; whether it tells by itself; and whether it is an English filler."""
    common, is_long = lexicon("words", "common"), len(piece) >= _SHORTEST
    if is_long and piece in common:
        return "", False, True
    word = piece.rstrip("0").rstrip(".") if "." in piece else stem(piece)
    return word, is_long, word in common and word.isascii()
