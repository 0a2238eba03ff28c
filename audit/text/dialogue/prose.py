"""An answer as sentences and clauses, without its code blocks and the marks of Markdown."""

import re

from audit.text.folding import Span, between_marks, fold
from audit.text.languages import find, pattern
from audit.text.lazy import lazy

_CODE_OR_QUOTE = lazy(r"```.*?(?:```|\Z)|\n *>[^\n]*", re.DOTALL)
_SENTENCE_END = lazy(r"。|!|\?|;|\n|\.(?<!e\.g\.)(?<!\bno\.)(?!\S)")
_CLAUSE_END = lazy(rf"{_SENTENCE_END.pattern}|，|—|–|,(?! ?[0-9]{{3}})| - ")
_REACH = 200


class Prose:
    """A span of `text` is the same span of `original`."""

    def __init__(self, original: str) -> None:
        self.original = original
        shown = _CODE_OR_QUOTE.sub(lambda block: "\n" * len(block[0]), "\n" + fold(original))[1:]
        self.text = shown.replace("*", " ").replace("`", " ").replace("__", "  ")

    def sentence(self, start: int, end: int) -> Span:
        """The one around a span, without its closing mark."""
        return between_marks(_SENTENCE_END, self.text, start, end, _REACH)

    def clause(self, start: int, end: int) -> Span:
        return between_marks(_CLAUSE_END, self.text, start, end, _REACH)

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
