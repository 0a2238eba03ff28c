"""The same number of two objects in one call, each in the other's place: two items' weights."""

from collections.abc import Iterator
from itertools import islice

from audit.checks.values.support.wording import occurrences, synonyms_of
from audit.checks.values.value import Value
from audit.evidence import limits
from audit.evidence.passage import number_key
from audit.evidence.records import names_in
from audit.evidence.schema import name_words
from audit.evidence.sources import Support
from audit.text.dialogue.stance import changes_something, clause_around
from audit.text.vocabulary import lexicon

_REACH = 16  # characters between a thing and its number


def crossed(value: Value, other: Value) -> Support | None:
    """Where the conversation puts one of the two numbers with the other's thing, and neither with its own."""
    are_fellows = other.group is not value.group and other.slot.name == value.slot.name
    if other.number is None or not are_fellows:
        return None
    own, theirs = _given_for(value, other), _given_for(other, value)
    if (own and own[0] is value) or (theirs and theirs[0] is other):
        return None
    found = own or theirs
    return found[1] if found else None


def _given_for(owner: Value, other: Value) -> tuple[Value, Support] | None:
    """Which of the two numbers stands with `owner`'s thing: in the clause that names it, or in its record."""
    things = [each for each in owner.group.texts + owner.group.numbers if each is not owner and _names_a_thing(each)]
    for mention in islice(_latest_mentions(owner, things), limits.MOST_SIBLINGS):
        passage = mention.source.passage
        start, end = clause_around(passage.text, mention.start, mention.end)
        near = [
            (max(mention.start - quantity.end, quantity.start - mention.end), number, quantity)
            for number in (owner, other)
            for quantity in passage.by_value.get(number_key(number.number or 0), ())[: limits.MOST_MENTIONS]
            if start <= quantity.start < end
        ]
        for gap, number, quantity in sorted(near, key=lambda each: each[0]):
            between = passage.text[min(mention.end, quantity.end) :][:gap]
            if 0 <= gap <= _REACH and not lexicon("arithmetic", "between_lines").occurs_in(between):
                return number, Support(mention.source, *quantity.span_with_unit)
    records = {held.record for thing in things for held in thing.fields}
    for number in (owner, other):
        for held in number.fields:
            has_its_name = name_words(held.key)[-1:] == name_words(owner.slot.name)[-1:]
            if has_its_name and held.record in records:
                return number, held.whole
    return None


def _latest_mentions(owner: Value, things: list[Value]) -> Iterator[Support]:
    shared = {name for each in owner.others if each.group is not owner.group for name in _names_of(each)}
    names = [name for thing in things for name in _names_of(thing) if name not in shared]
    for exchange in owner.index.dialogue.recent(limits.RECENT):
        for statement in exchange.statements:
            yield from (found for name in names for found in occurrences(name, statement))
            if changes_something(exchange.reply.text):
                return  # either number may have been changed, in words that we cannot tie to its thing


def _names_of(thing: Value) -> list[str]:
    synonyms = synonyms_of(thing.text) if thing.slot.members else []
    return [str(thing.raw), *sorted(names_in(thing.fields)), *synonyms]


def _names_a_thing(value: Value) -> bool:
    is_a_label = value.slot.is_named("title") or value.slot.is_named("category")
    return value.is_a_key or (isinstance(value.raw, str) and is_a_label)
