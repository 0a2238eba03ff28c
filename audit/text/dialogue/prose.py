"""An answer as sentences and clauses, without its code blocks and the marks of Markdown."""

import re
from bisect import bisect_right
from functools import cached_property

from audit.text.folding import Span, fold
from audit.text.languages import find, pattern

_CODE_OR_QUOTE = re.compile(r"```.*?(?:```|\Z)|^ *>[^\n]*", re.DOTALL | re.MULTILINE)
_SENTENCE_END = re.compile(r"[。!?;\n]|\.(?<!e\.g\.)(?<!\bno\.)(?=\s|$)")
_CLAUSE_END = re.compile(r"[，—–]|,(?! ?[0-9]{3})| - ")
_REACH = 200  # characters on each side of a word, so that a text with no stops is read in linear time


class Prose:
    """A span of `text` is the same span of `original`."""

    def __init__(self, original: str) -> None:
        self.original = original
        shown = _CODE_OR_QUOTE.sub(lambda block: "\n" * len(block[0]), fold(original))
        self.text = shown.replace("*", " ").replace("`", " ").replace("__", "  ")

    def sentence(self, start: int, end: int) -> Span:
        """The one around a span, without its closing mark."""
        return self._around(self._sentence_ends, start, end)

    def clause(self, start: int, end: int) -> Span:
        return self._around(self._clause_ends, start, end)

    def is_asked(self, start: int, end: int) -> bool:
        """Whether the clause around a span ends in a question mark."""
        return self.text.startswith("?", self.clause(start, end)[1])

    def is_supposed(self, start: int, end: int) -> bool:
        """Whether a span follows "if" or "for example" in its sentence, or its clause leads to "only then"."""
        lead = self.text[self.sentence(start, end)[0] : start]
        is_a_premise = pattern("consequence").match(self.text, self.clause(start, end)[1])
        return bool(is_a_premise or find("condition", lead) or find("illustration", lead))

    def trimmed(self, start: int, end: int) -> Span:
        words = self.text[start:end]
        return end - len(words.lstrip(" -#")), start + len(words.rstrip(" :\r"))

    @cached_property
    def _sentence_ends(self) -> list[Span]:
        return [found.span() for found in _SENTENCE_END.finditer(self.text)]

    @cached_property
    def _clause_ends(self) -> list[Span]:
        return sorted(self._sentence_ends + [found.span() for found in _CLAUSE_END.finditer(self.text)])

    def _around(self, marks: list[Span], start: int, end: int) -> Span:
        before = bisect_right(marks, (start, 0))
        after = bisect_right(marks, (end, 0))
        opening = marks[before - 1][1] if before else 0
        closing = marks[after][0] if after < len(marks) else len(self.text)
        return max(min(opening, start), start - _REACH), min(closing, end + _REACH)
