"""Finds the words in which an answer owns up to an assumption."""

import re
from collections.abc import Iterator
from itertools import pairwise

from audit.text.folding import fold, sentences
from audit.text.languages import pattern
from audit.text.lazy import lazy
from audit.text.vocabulary import lexicon

_HEADED_LIST = lazy(r":\**(?:\n{1,2} {0,8}(?:[-*•]|[0-9]\.) [^\n]{0,300}){1,12}")
_ITEM_MARK = lazy(r"[.。;]?\n{1,2} {0,8}(?:[-*•]|[0-9]\.) ")
_HEDGE_REACH = 40


def assumptions_in(answer: str) -> Iterator[str]:
    """Each as folded text."""
    text = _HEADED_LIST.sub(_as_one_sentence, fold(answer))
    for previous, sentence in pairwise(["", *sentences(text)]):
        if lexicon("dialogue", "no_assumption").occurs_in(sentence.replace("n't", " not")):
            continue
        if lexicon("dialogue", "assumptions").occurs_in(sentence):
            yield sentence
            if lexicon("dialogue", "invitations").occurs_in(sentence):
                yield previous
            continue
        for basis in pattern("basis").finditer(sentence):
            yield basis[basis.lastindex or 0]
        # A hedge covers only what follows it: "18°C and likely to rain" admits nothing about Celsius.
        for hedge in lexicon("dialogue", "hedges").find_all(sentence):
            yield re.split("[,，]", sentence[hedge.end : hedge.end + _HEDGE_REACH])[0]


def _as_one_sentence(headed_list: re.Match[str]) -> str:
    """The items under "Assumptions:" belong to its sentence."""
    return _ITEM_MARK.sub(" ", headed_list[0]).replace(". ", ", ")
