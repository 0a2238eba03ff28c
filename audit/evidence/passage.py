"""One text that can serve as evidence. Each kind of reading is made on first use and indexed for look-up."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import islice
from operator import attrgetter
from typing import Any, Generic, NamedTuple, SupportsFloat, TypeVar

from audit.evidence import limits
from audit.text.codes import Code, codes_in, shape_of, squashed
from audit.text.dates.calendar import SpokenDate
from audit.text.dates.mentions import dates_in, times_in
from audit.text.folding import Span, fold
from audit.text.languages import find
from audit.text.lazy import cached_property
from audit.text.numbers.digit_strings import digit_strings
from audit.text.numbers.measure import Quantity
from audit.text.numbers.quantities import quantities_in
from audit.text.terms import Term, terms_in
from audit.text.units.mentions import Mention, is_correction, mentions_in
from audit.text.units.table import Unit, unit_table
from audit.text.vocabulary import lexicon
from audit.text.words import places_of, stemmed, stems_of, word_edges

K = TypeVar("K")
T = TypeVar("T")
Filed = dict[Hashable, list[T]]


def number_key(value: SupportsFloat) -> Hashable:
    """Equal for numbers that differ only by rounding in binary, such as 1/3 and 0.3333333333333333."""
    if isinstance(value, int):
        return value
    number = float(value)
    return int(number) if number.is_integer() else float(f"{number:.12g}")


def indexed(entries: Iterable[tuple[K, T]]) -> dict[K, list[T]]:
    index: dict[K, list[T]] = {}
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

    def spans_of(self, stems: tuple[str, ...]) -> list[Span]:
        """Where these stems stand in a row, with only spaces and punctuation between them."""
        if not stems or stems[-1] not in self.text or stems[0] not in self.text:  # a stem is the start of its word
            return []
        places = islice(places_of(stems, self._stemmed), limits.MOST_FIELDS)
        return [(self._edges[2 * place], self._edges[2 * (place + len(stems)) - 1]) for place in places]

    @cached_property
    def _stemmed(self) -> str:
        return stemmed(self.text)

    @cached_property
    def _edges(self) -> list[int]:
        return word_edges(self.text)

    @cached_property
    def unredacted(self) -> str:
        return fold(self.original)

    @cached_property
    def terms(self) -> dict[Term, list[Span]]:
        return indexed((term, (start, end)) for term, start, end in terms_in(self.text))

    @cached_property
    def codes_by_shape(self) -> dict[str, list[Code]]:
        return indexed((shape_of(squashed(code.text)), code) for code in codes_in(self.text[: limits.TURN_OPENING]))

    @cached_property
    def quantities(self) -> list[Quantity]:
        return quantities_in(self.text)

    @cached_property
    def amounts(self) -> list[Quantity]:
        """The numbers that are no part of a date or an id, in order."""
        return sorted((each for each in self.quantities if each.form in ("plain", "ratio")), key=attrgetter("start"))

    @cached_property
    def by_value(self) -> Filed[Quantity]:
        return indexed((number_key(quantity.value), quantity) for quantity in self.quantities)

    @cached_property
    def by_kind(self) -> Filed[Quantity]:
        """By the kind of their unit; "bare" for those with none."""
        return indexed(
            (kind, quantity)
            for quantity in self.quantities
            for kind in {unit.kind for unit in quantity.units} or {"bare"}
        )

    @cached_property
    def mentions(self) -> list[Mention]:
        return mentions_in(self.text, self.quantities)

    @cached_property
    def by_unit(self) -> Filed[Mention]:
        return indexed((unit, mention) for mention in self.mentions for unit in mention.word.units)

    @cached_property
    def retractions(self) -> Filed[Mention]:
        """The mentions that deny a unit or correct one, by kind of unit, last first."""
        may_correct = lexicon("measures", "corrections").occurs_in(self.text)
        return indexed(
            (kind, mention)
            for mention in sorted(self.mentions, key=lambda mention: -mention.word.start)
            if mention.part == "denied" or (may_correct and is_correction(self.text, mention))
            for kind in {unit.kind for unit in mention.word.units}
        )

    @cached_property
    def by_digits(self) -> Filed[Span]:
        return indexed((digits, (start, end)) for digits, start, end in digit_strings(self.text))

    @cached_property
    def by_date(self) -> Filed[Span]:
        # Reading every number is most of the cost, and few texts count their days.
        may_count_days = not self.text.isascii() or find("counted_date", self.text)
        found = dates_in(self.text, self.quantities if may_count_days else [])
        return indexed((key, (start, end)) for said, start, end in found for key in (said, said.form))

    @cached_property
    def times(self) -> dict[Span, list[int]]:
        """The minutes of the day that each mention of a time may mean."""
        return indexed(((start, end), minute) for minute, start, end in times_in(self.text, self.quantities))

    @cached_property
    def by_time(self) -> Filed[Span]:
        return indexed((key, span) for span, minutes in self.times.items() for key in (*minutes, "any"))

    @cached_property
    def within_dates(self) -> set[int]:
        """The positions in a date of the calendar: the 18 of 18 日 is no count of days."""
        spans = [*self.by_date.get("day", ()), *self.by_date.get("day of month", ())]
        worded = [(start, end) for start, end in spans if not self.text[start:end].replace(".", "").isdigit()]
        return {place for start, end in worded for place in range(start, end)}

    @cached_property
    def within_times(self) -> set[int]:
        """The positions strictly inside a time of day: after the 7 of `7 pm`, but not that of `for 7`."""
        return {place for start, end in self.by_time.get("any", ()) for place in range(start + 1, end)}


def spoken(text: str) -> Passage:
    """A turn of the user or the assistant."""
    return Passage(text, fold(text)) if len(text) > limits.SHORT_TURN else _shared(text)


@lru_cache(maxsize=512)  # every run of a scenario has the same turns, and every log its "yes, please"
def _shared(text: str) -> Passage:
    return Passage(text, fold(text))


class Reading(NamedTuple, Generic[T]):
    """One way to read passages, as a look-up across many of them names it."""

    of: Callable[[Passage], Mapping[Any, Sequence[T]]]
    clues: Callable[[Any], Sequence[str]] = lambda key: ()  # stems, one of which a record that holds the key has


def _clues_to_number(number: float) -> list[str]:
    whole = str(int(abs(number)))
    clues = [whole, whole.zfill(2), whole[-3:]]  # as it is, in a date, and in 1,250
    if 0 < abs(number) < 1:
        clues.append(str(int(abs(number) * 100)))
    return clues


def _clues_to_date(key: SpokenDate | str) -> list[str]:
    if not isinstance(key, SpokenDate) or not isinstance(key.what, tuple):
        return ["-"]  # no word has this: a record holds no "tomorrow" outside its prose
    month, day = key.what
    return [f"{day:02}", str(day), f"{key.within}{month:02}{day:02}"]


def _clues_to_time(minute: int | str) -> list[str]:
    return [] if isinstance(minute, str) else [f"{minute // 60:02}", str(minute // 60), str(minute // 60 % 12)]


@cache
def _clues_to_unit(unit: Unit) -> list[str]:
    names = [name for name, units in unit_table().by_name.items() if unit in units]
    return [stems[0] for name in names if (stems := stems_of(name))]


BY_VALUE: Reading[Quantity] = Reading(attrgetter("by_value"), _clues_to_number)
BY_KIND: Reading[Quantity] = Reading(attrgetter("by_kind"))
BY_UNIT: Reading[Mention] = Reading(attrgetter("by_unit"), _clues_to_unit)
RETRACTIONS: Reading[Mention] = Reading(attrgetter("retractions"))
BY_DIGITS: Reading[Span] = Reading(attrgetter("by_digits"), lambda digits: [digits, digits[-4:], digits[-3:]])
BY_DATE: Reading[Span] = Reading(attrgetter("by_date"), _clues_to_date)
BY_TIME: Reading[Span] = Reading(attrgetter("by_time"), _clues_to_time)
