"""Two objects of one call, where each holds what belongs to the other: two items' weights, two people's numbers."""

from collections.abc import Iterator

from audit.language.measure import Quantity
from audit.language.stance import changes_something
from audit.language.vocabulary import lexicon
from audit.provenance.index.sources import Search, Support
from audit.provenance.rivals.descriptions import names_in
from audit.provenance.schema import name_words
from audit.provenance.support.wording import occurrences
from audit.provenance.value import Value

_EXCHANGES = 4
_REACH = 16  # characters between a thing and its number


def crossed(value: Value, other: Value) -> Support | None:
    """Where the conversation puts one of the two numbers with the other's thing."""
    if other.slot.name != value.slot.name or other.group is value.group:
        return None
    if value.number is None or other.number is None or value.slot.is_named("record"):
        return None
    own, theirs = _given_for(value, other), _given_for(other, value)
    if (own and own[0] is value) or (theirs and theirs[0] is other):
        return None
    found = own or theirs
    return found[1] if found else None


def _given_for(owner: Value, other: Value) -> tuple[Value, Support] | None:
    """Which of the two numbers stands with `owner`'s thing: next to its name, or in its record."""
    things = [each for each in owner.group.values if each is not owner and _names_its_object(each)]
    for mention in _latest_mentions(owner, things):
        quantities = [each for each in mention.source.passage.quantities if _gap(mention, each) <= _REACH]
        for quantity in sorted(quantities, key=lambda each: _gap(mention, each)):
            for number in (owner, other):
                if float(quantity.value) == number.number:
                    return number, Support(mention.source, *quantity.span_with_unit)
    records = {held.field.record for thing in things for held in thing.fields if held.field}
    for number in (owner, other):
        for held in number.fields:
            has_its_name = name_words(held.key)[-1:] == name_words(owner.slot.name)[-1:]
            if has_its_name and held.field and held.field.record in records:
                return number, Support.whole(held)
    return None


def _latest_mentions(owner: Value, things: list[Value]) -> Iterator[Support]:
    names = [name for thing in things for name in (str(thing.raw), *sorted(names_in(thing.fields)))]
    others = [each for each in owner.call.others(owner) if each.group is not owner.group]
    shared = {name for each in others for name in (str(each.raw), *names_in(each.fields))}
    for exchange in owner.index.dialogue.recent(_EXCHANGES):
        for statement in exchange.statements:
            for name in names:
                if name not in shared:
                    yield from occurrences(name, Search(statement.shelf))
            if changes_something(exchange.reply.source.passage.text):
                return  # either number may have been changed, in words that we cannot tie to its thing


def _gap(thing: Support, quantity: Quantity) -> int:
    start, end = quantity.span_with_unit
    between = thing.source.passage.text[min(thing.end, end) : max(thing.start, start)]
    is_in_another_line = lexicon("arithmetic", "between_lines").occurs_in(between[: 2 * _REACH])
    return len(between) + _REACH * is_in_another_line


def _names_its_object(value: Value) -> bool:
    return value.is_a_key or (isinstance(value.raw, str) and value.slot.is_named("title"))
