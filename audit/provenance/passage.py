"""One text that can serve as evidence. Each kind of reading is made on first use and indexed for look-up."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from operator import attrgetter
from typing import Any, SupportsFloat, TypeVar

from audit.language.dates import dates_in
from audit.language.digits import digit_strings
from audit.language.measure import Quantity
from audit.language.mentions import Mention, is_correction, mentions_in
from audit.language.quantities import quantities_in
from audit.language.text import Span
from audit.language.times import times_in
from audit.language.vocabulary import lexicon
from audit.language.words import Words

T = TypeVar("T")
Index = dict[Hashable, list[T]]


def number_key(value: SupportsFloat) -> Hashable:
    """Equal for numbers that differ only by rounding in binary, such as 1/3 and 0.3333333333333333."""
    if isinstance(value, int):
        return value
    number = float(value)
    return int(number) if number.is_integer() else float(f"{number:.12g}")


def _indexed(entries: Iterable[tuple[Hashable, T]]) -> Index[T]:
    index: Index[T] = {}
    for key, item in entries:
        index.setdefault(key, []).append(item)
    return index


class Passage:
    def __init__(self, original: str, text: str, offsets: list[int] | None = None) -> None:
        self.original = original
        self.text = text  # folded, with what is no evidence blanked out
        self._offsets = offsets

    def original_span(self, start: int, end: int) -> Span:
        return (self._offsets[start], self._offsets[end]) if self._offsets else (start, end)

    def quote(self, start: int, end: int) -> str:
        return self.original[slice(*self.original_span(start, end))]

    @cached_property
    def words(self) -> Words:
        return Words(self.text)

    @cached_property
    def quantities(self) -> list[Quantity]:
        return quantities_in(self.text)

    @cached_property
    def by_value(self) -> Index[Quantity]:
        return _indexed((number_key(quantity.value), quantity) for quantity in self.quantities)

    @cached_property
    def by_kind(self) -> Index[Quantity]:
        """By the kind of their unit; "bare" for those with none."""
        return _indexed(
            (kind, quantity)
            for quantity in self.quantities
            for kind in {unit.kind for unit in quantity.units} or {"bare"}
        )

    @cached_property
    def mentions(self) -> list[Mention]:
        return mentions_in(self.text, self.quantities)

    @cached_property
    def by_unit(self) -> Index[Mention]:
        return _indexed((unit, mention) for mention in self.mentions for unit in mention.word.units)

    @cached_property
    def retractions(self) -> Index[Mention]:
        """The mentions that deny a unit or correct one, by kind of unit, last first."""
        may_correct = lexicon("measures", "corrections").occurs_in(self.text)
        return _indexed(
            (kind, mention)
            for mention in sorted(self.mentions, key=lambda mention: -mention.word.start)
            if mention.part == "denied" or (may_correct and is_correction(self.text, mention))
            for kind in {unit.kind for unit in mention.word.units}
        )

    @cached_property
    def by_digits(self) -> Index[Span]:
        return _indexed((digits, (start, end)) for digits, start, end in digit_strings(self.text))

    @cached_property
    def by_outline(self) -> Index[str]:
        """Latin words by first letter and length, where a misspelling of one is looked for."""
        return _indexed(((word[0], len(word)), word) for word in self.words.places if len(word) > 1)

    @cached_property
    def by_date(self) -> Index[Span]:
        found = list(dates_in(self.text, self.quantities))
        return _indexed((key, (start, end)) for said, start, end in found for key in (said, said.form))

    @cached_property
    def by_time(self) -> Index[Span]:
        found = list(times_in(self.text, self.quantities))
        return _indexed((key, (start, end)) for minute, start, end in found for key in (minute, "any"))

    @cached_property
    def within_times(self) -> set[int]:
        """The positions strictly inside a time of day: after the 7 of `7 pm`, but not that of `for 7`."""
        return {place for start, end in self.by_time.get("any", ()) for place in range(start + 1, end)}


# The readings, as look-ups across many passages name them.
Reader = Callable[[Passage], Mapping[Any, Sequence[T]]]
BY_WORD: Reader[int] = attrgetter("words.places")
BY_VALUE: Reader[Quantity] = attrgetter("by_value")
BY_KIND: Reader[Quantity] = attrgetter("by_kind")
BY_UNIT: Reader[Mention] = attrgetter("by_unit")
RETRACTIONS: Reader[Mention] = attrgetter("retractions")
BY_DIGITS: Reader[Span] = attrgetter("by_digits")
BY_OUTLINE: Reader[str] = attrgetter("by_outline")
BY_DATE: Reader[Span] = attrgetter("by_date")
BY_TIME: Reader[Span] = attrgetter("by_time")
