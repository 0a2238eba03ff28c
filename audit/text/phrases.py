"""Finds the phrases of a list in folded text."""

from functools import cached_property
from typing import NamedTuple

from ahocorasick_rs import AhoCorasick

LETTERS = frozenset("abcdefghijklmnopqrstuvwxyz")


class PhraseMatch(NamedTuple):
    start: int
    end: int
    phrase: str


class Lexicon(frozenset[str]):
    """A set of phrases. The longest one wins, and a Latin phrase never matches inside a longer word."""

    def at(self, text: str, start: int) -> str:
        """The phrase that begins at `start`, or an empty string."""
        for length in self._lengths_by_first.get(text[start : start + 1], ()):
            phrase = text[start : start + length]
            if phrase in self and not _inside_word(text, start + len(phrase)):
                return phrase
        return ""

    def before(self, text: str, end: int) -> str:
        """The phrase that ends at `end`, or an empty string."""
        for length in self._lengths_by_last.get(text[end - 1 : end], ()):
            if length <= end and text[end - length : end] in self and not _inside_word(text, end - length):
                return text[end - length : end]
        return ""

    def find_all(self, text: str) -> list[PhraseMatch]:
        """From left to right, without overlaps."""
        found: list[PhraseMatch] = []
        for _, start, end in sorted(self._matches(text), key=lambda match: (match[1], -match[2])):
            if (not found or start >= found[-1].end) and _has_edges(text, start, end):
                found.append(PhraseMatch(start, end, text[start:end]))
        return found

    def occurs_in(self, text: str) -> bool:
        found = self._matches(text)
        return bool(found) and any(_has_edges(text, start, end) for _, start, end in found)

    def _matches(self, text: str) -> list[tuple[int, int, int]]:
        valid = text if text.isascii() else text.encode(errors="replace").decode()  # JSON may hold half a surrogate
        return self._automaton.find_matches_as_indexes(valid, overlapping=True)

    @cached_property
    def _automaton(self) -> AhoCorasick:
        return AhoCorasick(list(self))

    @cached_property
    def _lengths_by_first(self) -> dict[str, list[int]]:
        return self._lengths(0)

    @cached_property
    def _lengths_by_last(self) -> dict[str, list[int]]:
        return self._lengths(-1)

    def _lengths(self, edge: int) -> dict[str, list[int]]:
        lengths: dict[str, set[int]] = {}
        for phrase in self:
            lengths.setdefault(phrase[edge], set()).add(len(phrase))
        return {character: sorted(found, reverse=True) for character, found in lengths.items()}


def has_phrase(text: str, phrase: str) -> bool:
    start = text.find(phrase) if phrase else -1
    while start >= 0 and not _has_edges(text, start, start + len(phrase)):
        start = text.find(phrase, start + 1)
    return start >= 0


def _has_edges(text: str, start: int, end: int) -> bool:
    return not _inside_word(text, start) and not _inside_word(text, end)


def _inside_word(text: str, position: int) -> bool:
    return text[position : position + 1] in LETTERS and text[position - 1 : position] in LETTERS
