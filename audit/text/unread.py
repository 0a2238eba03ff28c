"""Tells whether the user writes in a language that we do not read.

A foreign name, address or quotation must not count, since guesses would then go unflagged. So a sentence counts only
if nothing in it is surely English or Chinese, and only by words that are no names.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from audit.text.folding import fold
from audit.text.languages import is_unspaced
from audit.text.lazy import lazy
from audit.text.units.table import units_named
from audit.text.vocabulary import lexicon
from audit.text.words import words_of

_QUOTED = lazy(
    r"""["“„«「『`][^"“”»」』`\n]{0,400}["“”»」』`]|(?<!\w)'[^'\n]{0,400}'(?!\w)|\S{0,64}[@/_]\S{0,256}"""
    r"|\b[A-Z]{1,4}-?[0-9]+"  # the A of A-1042 is no article
)
_SENTENCE = lazy(r"[^.!?。！？\n]+")
_WORD = lazy(r"[^\W\d_]+")
_KANA = lazy("[\u3041-\u30ff\uff66-\uff9f]")
_JAPANESE_GRAMMAR = lazy("を|です|ます|ください|して")
_LAST_LATIN = "\u024f"
_LONGEST = 2000  # characters of a turn that are looked at
_GREETING = 6  # words at most, besides everyday ones, in a turn that only greets or asks for help
_SURE = 3  # different everyday words that mark a change of language
_everyday = partial(lexicon, "unread", "words", "numbers", "measures", "unspaced")


class UnreadLanguage:
    """Follows the user's turns."""

    def __init__(self) -> None:
        self._waiting: list[str] = []  # most conversations are never asked about
        self._lead = 0  # of foreign words over those that we read
        self._turns: list[tuple[bool, bool]] = []  # of each turn in it: whether it may hold a number, and anything
        self._is_current = False  # no request in a language that we read has followed the last of them

    def add_turn(self, text: str) -> None:
        self._waiting.append(text)

    def may_have_given(self, is_a_number: bool) -> bool:
        """A greeting gave no value. A turn could have if it is the current request, or has more than everyday words."""
        for text in self._waiting:
            self._count(unicodedata.normalize("NFC", text[:_LONGEST]))
        self._waiting.clear()
        if self._is_current or (self._lead > 0 and not self._turns):
            return True
        return any(number if is_a_number else anything for number, anything in self._turns)

    def _count(self, turn: str) -> None:
        read_words = 0
        foreign: list[str] = []
        for sentence in _SENTENCE.findall(_QUOTED.sub(" ", turn)):
            if _is_read(sentence):
                read_words += len(words_of(fold(sentence)))
            else:
                foreign += _foreign_words(sentence)
        self._lead += len(foreign) - 2 * read_words  # a few foreign words must not outweigh a short request
        if not read_words and (len(_everyday().intersection(foreign)) >= _SURE or (foreign and self._lead > 0)):
            words = _WORD.findall(turn.lower())
            others = sum(word not in _everyday() for word in words)
            measures = (word in lexicon("unread", "numbers") or units_named(word) for word in words if len(word) > 2)
            self._turns.append((others > _GREETING or any(measures) or any(map(str.isdigit, turn)), others > 1))
            self._is_current = True
        elif read_words >= _SURE:  # more than an "ok"
            self._is_current = False


def _is_read(sentence: str) -> bool:
    """Japanese shares the characters, so beside kana it takes a word or a simplified form that only Chinese has."""
    characters = list(filter(is_unspaced, sentence))
    return (
        not lexicon("words", "only_english").isdisjoint(re.findall(r"\w+", sentence.lower()))
        or lexicon("words", "only_chinese").occurs_in(sentence)
        or any(not character.encode("cp932", errors="ignore") for character in characters)
        or (not _JAPANESE_GRAMMAR.search(sentence) and len(characters) > 3 * len(_KANA.findall(sentence)))
    )


def _foreign_words(sentence: str) -> list[str]:
    """None where it may be terse English around a name: `Hotels in 서울`, `flights to los angeles`."""
    written = _WORD.findall(sentence)
    words = list(_without_names(written))
    maybe_english = sum(word.isascii() and word.lower() in lexicon("words", "common") for word in written)
    if signs := list(filter(_is_in_another_script, words)):
        signs += (found.phrase for found in lexicon("unread", "unspaced").find_all(sentence))
        plain = sum(word.isascii() and len(word) > 1 and not units_named(word) for word in written)
        return [] if maybe_english or plain >= len(signs) else signs
    if len(words) <= 2 and not lexicon("unread", "measures").isdisjoint(words):  # "3 metros"
        return words
    signs = [word for word in words if word in _everyday() or not word.isascii()]
    # Short plain words are also codes and abbreviations, so it takes more of them.
    needed = 2 if any(len(word) > 4 or not word.isascii() for word in signs) else _SURE
    return signs if len(_everyday().intersection(signs)) - maybe_english >= needed else []


def _without_names(words: list[str]) -> Iterator[str]:
    """In lower case. A capital marks a name, unless the word is an everyday one that opens the sentence."""
    for place, (word, following) in enumerate(pairwise([*words, ""])):
        if place == 0 and word.lower() in _everyday():
            yield word.lower()
        elif not word[0].isupper() and (len(word) > 3 or not following[:1].isupper()):  # not the `los` of los Reyes
            yield word


def _is_in_another_script(word: str) -> bool:
    """μm and Ω are symbols. A lone letter counts only in a script with no case, where marks cut words up."""
    beyond = (letter for letter in word if letter > _LAST_LATIN and letter.isalpha() and not is_unspaced(letter))
    letters = [letter for letter in beyond if "LATIN" not in unicodedata.name(letter, "")]
    return unicodedata.category(letters[0]) == "Lo" if len(letters) == 1 else bool(letters)
