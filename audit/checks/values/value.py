"""A call that is being judged, and each value in it."""

import re
from collections.abc import Sequence
from copy import copy
from typing import Any

from audit.evidence import Evidence, limits
from audit.evidence.effects import does
from audit.evidence.records import Field
from audit.evidence.results import MadeCall
from audit.evidence.schema import Slot, as_text, last_word_traits, trait_names
from audit.evidence.sources import Search
from audit.model.leaves import Hint, LeafPath
from audit.text import glossary
from audit.text.dates.moments import moments_in
from audit.text.descriptions import glosses_of
from audit.text.folding import fold
from audit.text.languages import language_of
from audit.text.lazy import cached_property
from audit.text.numbers.in_digits import as_number
from audit.text.units.table import Unit

_PHONE_DIGITS = 10
_ORDINARY_WORD = re.compile(r"(?=[a-z]{0,3}[aeiouy])[a-z]{3}")


class JudgedCall:
    def __init__(self, made: MadeCall, writes: bool, index: Evidence, alongside: Sequence[MadeCall] = ()) -> None:
        self.name = made.name
        self.spec = made.spec
        self.made = made
        self.writes = writes  # it is known, or named, to change something
        self.index = index
        self.alongside = alongside  # the other calls of the same reply
        self.is_crowded = False  # it has more values, or its reply more calls, than are compared
        self.values: list[Value] = []

    @property
    def only_reads(self) -> bool:
        return not self.writes and does(self.name, "reads")


class Value:
    """One leaf of a call."""

    def __init__(self, raw: Any, path: LeafPath, slot: Slot, hint: Hint, call: JudgedCall, group: "Group") -> None:
        self.raw, self.path, self.slot, self.hint, self.call, self.group = raw, path, slot, hint, call, group
        self.index = call.index
        self.sources = call.index.from_user if hint.from_user else call.index.everything  # those that may support it
        self.position = len(call.values)
        self.units: tuple[Unit, ...] | None = None  # what it names if it is a unit, though perhaps none that we know
        self.counted_in: tuple[Unit, ...] = ()  # of a number: by its own name or description, or by another argument
        self.number = as_number(raw)
        self.text = fold(as_text(raw))
        self.moments = moments_in(self.text)

    def within(self, sources: Search) -> "Value":
        """The same, if only those could support it."""
        narrowed = copy(self)
        narrowed.sources = sources
        return narrowed

    @cached_property
    def others(self) -> list["Value"]:
        """The call's other values; of very many, the nearest."""
        first = max(min(self.position - limits.MOST_NEIGHBOURS // 2, len(self.call.values) - limits.MOST_NEIGHBOURS), 0)
        nearest = self.call.values[first : first + limits.MOST_NEIGHBOURS]
        return [other for other in nearest if other.position != self.position]

    @cached_property
    def fellows(self) -> list["Value"]:
        """The other values of the same argument, in a list."""
        return [other for other in self.others if other.slot is self.slot]

    @property
    def recent_turns(self) -> list[str]:
        """The user's, as they were written."""
        return [turn.passage.original[: limits.TURN_OPENING] for turn in self.index.user_wording.latest(limits.RECENT)]

    @property
    def is_a_filter(self) -> bool:
        """Whether it only narrows a listing of records by their state, which people describe and do not name."""
        return self.slot.is_named("state") and self.call.only_reads

    @property
    def needs_translation(self) -> bool:
        language = language_of(self.text)
        if language == "en" and not _ORDINARY_WORD.search(self.text):
            return False  # `csv` is the same in any language
        return bool(self.index.languages) and language not in self.index.languages

    @property
    def is_explained(self) -> bool:
        """Whether its description or the glossary has other words for it."""
        return bool(glosses_of(self.text, self.slot.members, self.slot.description) or glossary.names_for(self.raw))

    @cached_property
    def is_an_id(self) -> bool:
        """Whether it can only be copied: an id, an account, a phone number, an e-mail address or a link."""
        slot = self.slot
        is_named_one = not last_word_traits(slot.name).isdisjoint(("identifier", "handle"))
        if self.number is not None:
            is_long = isinstance(self.raw, str) and self.raw.isdigit() and len(self.raw) >= _PHONE_DIGITS
            return (is_named_one or is_long) and not slot.has("count") and not slot.has("money")
        is_a_known_code = slot.has("abbreviation") and self.text.replace("-", "").isalpha()  # an airport, a language
        return (is_named_one and not is_a_known_code and not slot.members) or "@" in self.text or "://" in self.text

    @cached_property
    def is_a_key(self) -> bool:
        """Whether it is distinctive enough to pick out a record: an id, and not a count."""
        if isinstance(self.raw, str):
            return len(self.text) >= 2 and (self.slot.is_named("identifier") or _looks_like_a_code(self.text))
        return isinstance(self.raw, int) and not isinstance(self.raw, bool) and self.slot.is_named("record")

    @cached_property
    def is_an_address(self) -> bool:
        """By its name, or as a part of an object that is named so."""
        names = [step for step in self.path[-2:] if isinstance(step, str)]
        return any("address" in trait_names(name) for name in names) and not self.slot.has("remark")

    @cached_property
    def fields(self) -> list[Field]:
        """The fields of results that hold just this."""
        return self.index.results.fields_equal_to(self.text)


class Group:
    """The values of one object, where a number finds its unit and a title its body."""

    def __init__(self) -> None:
        self.numbers: list[Value] = []
        self.units: list[Value] = []
        self.texts: list[Value] = []

    def add(self, value: Value) -> None:
        kept = self.units if value.units is not None else self.texts if value.number is None else self.numbers
        if len(kept) < limits.MOST_SIBLINGS:
            kept.append(value)


def _looks_like_a_code(text: str) -> bool:
    is_marked = "@" in text or any(map(str.isdigit, text))
    return is_marked and " " not in text and ":" not in text and any(map(str.isalpha, text))
