"""Finds the phrases of a list in folded text."""

from typing import NamedTuple

from ahocorasick_rs import AhoCorasick

from audit.text.lazy import cached_property

LETTERS = frozenset("abcdefghijklmnopqrstuvwxyz")


class PhraseMatch(NamedTuple):
    start: int
    end: int
    phrase: str


class Lexicon(frozenset[str]):
    """A set of phrases. The longest one wins, and a Latin phrase never matches inside a longer word."""

    def at(self, text: str, start: int) -> str:
        """The phrase that begins at `start`, or an empty string."""
        for length in self._lengths_by_opening.get(text[start : start + 2], (1,)):
            if (phrase := text[start : start + length]) in self and _is_edge(text, start + len(phrase)):
                return phrase
        return ""

    def before(self, text: str, end: int) -> str:
        """The phrase that ends at `end`, or an empty string."""
        for length in self._lengths_by_ending.get(text[end - 2 : end], (1,)):
            if length <= end and (phrase := text[end - length : end]) in self and _is_edge(text, end - length):
                return phrase
        return ""

    def find_all(self, text: str) -> list[PhraseMatch]:
        """From left to right, without overlaps."""
        if not (matches := self._matches(text)):
            return []
        found, done = [], 0
        for start, end in sorted({start: end for _, start, end in matches if _is_edge(text, end)}.items()):
            if start >= done and _is_edge(text, start):
                found.append(PhraseMatch(start, end, text[start:end]))
                done = end
        return found

    def occurs_in(self, text: str) -> bool:
        found = self._matches(text)
        return bool(found) and any(_is_edge(text, start) and _is_edge(text, end) for _, start, end in found)

    def _matches(self, text: str) -> list[tuple[int, int, int]]:
        """In the order in which they end."""
        try:
            return self._automaton.find_matches_as_indexes(text, True)
        except UnicodeEncodeError:  # JSON may hold half a surrogate
            return self._matches(text.encode(errors="replace").decode())

    @cached_property
    def _automaton(self) -> AhoCorasick:
        return AhoCorasick(list(self))

    @cached_property
    def _lengths_by_opening(self) -> dict[str, list[int]]:
        return self._lengths(slice(2))

    @cached_property
    def _lengths_by_ending(self) -> dict[str, list[int]]:
        return self._lengths(slice(-2, None))

    def _lengths(self, edge: slice) -> dict[str, list[int]]:
        """The lengths worth trying, longest first, given two characters."""
        lengths: dict[str, list[int]] = {}
        for length, characters in sorted({(len(phrase), phrase[edge]) for phrase in self}):
            lengths.setdefault(characters, [1]).insert(0, length)
        return lengths


def has_phrase(text: str, phrase: str) -> bool:
    start = text.find(phrase) if phrase else -1
    while start >= 0 and not (_is_edge(text, start) and _is_edge(text, start + len(phrase))):
        start = text.find(phrase, start + 1)
    return start >= 0


def _is_edge(text: str, position: int) -> bool:
    return text[position : position + 1] not in LETTERS or text[position - 1 : position] not in LETTERS
