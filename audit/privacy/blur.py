"""Comparing today's text with recorded text, where pseudonyms and declared volatile text may differ."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from audit.privacy import rewrite
from audit.privacy.personal import Redactor

_VOLATILE = "<volatile>"
_SPACING = r"[\W_]{0,2}"


@dataclass(slots=True)
class Blur:
    volatile: tuple[re.Pattern[str], ...] = ()
    redacted: tuple[re.Pattern[str], ...] | None = None  # the user's own patterns, if the recording was redacted
    pseudonyms: Mapping[str, str] = field(default_factory=dict)  # of the values that are known so far

    def align(self, today: Any, recorded: Any, restored: dict[str, str] | None = None) -> tuple[Any, Any]:
        """Both values, with what may differ made equal. `restored` collects each pseudonym's original."""
        if self.volatile:
            today = rewrite.in_data(today, self._volatile)
            recorded = rewrite.in_data(recorded, self._volatile)
        if self.redacted is not None:
            if restored is None:
                restored = {}
            pairing = _Pairing(Redactor(self.redacted), dict(self.pseudonyms), restored)
            rewrite.in_data(today, pairing.redactor.learn)
            today = pairing.swapped(today, recorded)
        return today, recorded

    def same(self, today: Any, recorded: Any) -> bool:
        today, recorded = self.align(today, recorded)
        return bool(today == recorded)

    def knowing(self, today: Any, recorded: Any) -> "Blur":
        """From here on, each personal value in `today` goes only by the pseudonym that `recorded` has for it."""
        if self.redacted is None:
            return self
        restored: dict[str, str] = {}
        self.align(today, recorded, restored)
        learnt = {_letters(original): _letters(pseudonym) for pseudonym, original in restored.items()}
        return replace(self, pseudonyms={**self.pseudonyms, **learnt})

    def pattern(self, today: str) -> str:
        """A regular expression for `today` as a recording would hold it."""
        if self.redacted is None:
            return re.escape(today)
        redactor = Redactor(self.redacted)
        redactor.learn(today)
        not_taken = "".join(f"(?!{_SPACING.join(pseudonym)})" for pseudonym in self.pseudonyms.values())
        parts = []
        done = 0
        for start, end, _ in redactor.spans(today):
            original = _letters(today[start:end])
            if known := self.pseudonyms.get(original):
                hidden = _SPACING.join(known)
            else:
                hidden = not_taken + _SPACING.join([r"\w"] * len(original))
            parts += [re.escape(today[done:start]), hidden]
            done = end
        return "".join(parts) + re.escape(today[done:])

    def _volatile(self, text: str) -> list[rewrite.Edit]:
        spans = sorted(match.span() for pattern in self.volatile for match in pattern.finditer(text))
        return rewrite.without_overlaps((start, end, _VOLATILE) for start, end in spans if end > start)


def _letters(value: str) -> str:
    return "".join(filter(str.isalnum, value.lower()))


@dataclass(frozen=True, slots=True)
class _Pairing:
    """Originals and pseudonyms pair one to one, or two different values would pass for the same."""

    redactor: Redactor
    pseudonyms: dict[str, str]
    restored: dict[str, str]

    def swapped(self, today: Any, recorded: Any) -> Any:
        """`today`, with each personal value swapped for what `recorded` has in the same place, if that can be it."""
        if isinstance(today, dict) and isinstance(recorded, dict):
            return {key: self.swapped(item, recorded.get(key)) for key, item in today.items()}
        if isinstance(today, list | tuple) and isinstance(recorded, list | tuple):
            twins = [*recorded, *[None] * len(today)]
            return [self.swapped(item, twin) for item, twin in zip(today, twins, strict=False)]
        if type(today) is int and type(recorded) is int:
            is_pseudonym = self.swapped(str(today), str(recorded)) == str(recorded)
            return recorded if is_pseudonym else today
        if not (isinstance(today, str) and isinstance(recorded, str)):
            return today
        for start, end, _ in self.redactor.spans(today):
            original = today[start:end]
            stand_in = recorded[start:end]
            is_in_same_place = len(stand_in) == len(original) and today[:start] == recorded[:start]
            if not (is_in_same_place and self._pair(original, stand_in)):
                # The texts differ anyway, and stars keep the original out of the message that says so.
                stand_in = "*" * len(original)
            today = today[:start] + stand_in + today[end:]
        return today

    def _pair(self, original: str, stand_in: str) -> bool:
        """Whether the two belong together. They do from now on if both were free."""
        value = _letters(original)
        pseudonym = _letters(stand_in)
        are_free = value not in self.pseudonyms and pseudonym not in self.pseudonyms.values()
        if are_free and len(value) == len(pseudonym):
            self.pseudonyms[value] = pseudonym
        if self.pseudonyms.get(value) != pseudonym:
            return False
        self.restored[stand_in] = original
        return True
