"""Comparing today's text with recorded text, where pseudonyms and declared volatile text may differ."""

import re
from dataclasses import dataclass
from typing import Any

from audit.privacy import rewrite
from audit.privacy.personal import Redactor

_VOLATILE = "<volatile>"


@dataclass(frozen=True, slots=True)
class Blur:
    volatile: tuple[re.Pattern[str], ...] = ()
    redacted: tuple[re.Pattern[str], ...] | None = None  # the user's own patterns, if the recording was redacted

    def align(self, today: Any, recorded: Any, restored: dict[str, str] | None = None) -> tuple[Any, Any]:
        """Both values, with what may differ made equal. `restored` collects each pseudonym's original."""
        if self.volatile:
            today, recorded = rewrite.in_data(today, self._volatile), rewrite.in_data(recorded, self._volatile)
        if self.redacted is not None:
            redactor = Redactor(self.redacted)
            rewrite.in_data(today, redactor.learn)
            today = _with_pseudonyms(today, recorded, redactor, {} if restored is None else restored)
        return today, recorded

    def same(self, today: Any, recorded: Any) -> bool:
        today, recorded = self.align(today, recorded)
        return bool(today == recorded)

    def pattern(self, today: str) -> str:
        """A regular expression for `today` as a recording would hold it."""
        if self.redacted is None:
            return re.escape(today)
        redactor = Redactor(self.redacted)
        redactor.learn(today)
        hidden = {at for start, end, _ in redactor.spans(today) for at in range(start, end)}
        return "".join(r"\w" if at in hidden and c.isalnum() else re.escape(c) for at, c in enumerate(today))

    def _volatile(self, text: str) -> list[rewrite.Edit]:
        edits: list[rewrite.Edit] = []
        for start, end in sorted(match.span() for pattern in self.volatile for match in pattern.finditer(text)):
            if end > start and (not edits or start >= edits[-1][1]):
                edits.append((start, end, _VOLATILE))
        return edits


def _with_pseudonyms(today: Any, recorded: Any, redactor: Redactor, restored: dict[str, str]) -> Any:
    """`today`, with each personal value swapped for whatever `recorded` has in the same place."""
    if isinstance(today, dict) and isinstance(recorded, dict):
        return {key: _with_pseudonyms(item, recorded.get(key), redactor, restored) for key, item in today.items()}
    if isinstance(today, list | tuple) and isinstance(recorded, list | tuple):
        twins = [*recorded, *[None] * len(today)]
        return [_with_pseudonyms(item, twin, redactor, restored) for item, twin in zip(today, twins, strict=False)]
    if type(today) is int and type(recorded) is int:
        return recorded if _with_pseudonyms(str(today), str(recorded), redactor, restored) == str(recorded) else today
    if not (isinstance(today, str) and isinstance(recorded, str)):
        return today
    for start, end, pseudonym in redactor.spans(today):
        original, theirs = today[start:end], recorded[start:end]
        fits = len(theirs) == len(original) and today[:start] == recorded[:start]
        if fits and theirs != original:
            restored[theirs] = original
        # Where the texts differ anyway, a pseudonym keeps the original out of the message that says so.
        today = today[:start] + (theirs if fits else pseudonym) + today[end:]
    return today
