"""Two objects of one call, where each holds what belongs to the other: two items' weights, two people's numbers."""

from audit.language.measure import Quantity
from audit.language.vocabulary import lexicon
from audit.provenance.index.sources import Support
from audit.provenance.schema import name_words
from audit.provenance.support.wording import occurrences
from audit.provenance.value import Value

_REACH = 16  # characters between a thing and its number


def crossed(value: Value, other: Value) -> Support | None:
    """Where the conversation puts one of the two numbers with the other's thing."""
    if other.slot.name != value.slot.name or other.group is value.group:
        return None
    if value.number is None or other.number is None or value.slot.is_named("record"):
        return None
    if _beside(value, value) or _beside(other, other):
        return None
    return _beside(other, value) or _beside(value, other)


def _beside(number: Value, owner: Value) -> Support | None:
    """Where the number stands with the thing that `owner`'s object is about: in its record, or next to its name."""
    things = [each for each in owner.group.values if each is not owner and _names_its_object(each)]
    records = {held.field.record for thing in things for held in thing.fields if held.field}
    own_name = name_words(number.slot.name)[-1:]
    for held in number.fields:
        if held.field and held.field.record in records and name_words(held.key)[-1:] == own_name:
            return Support.whole(held)
    for thing in things:
        for found in occurrences(str(thing.raw), owner.index.from_user):
            near = [each for each in found.source.passage.quantities if _gap(found, each) <= _REACH]
            nearest = min(near, key=lambda each: _gap(found, each), default=None)
            if nearest and float(nearest.value) == number.number:
                return Support(found.source, *nearest.span_with_unit)
    return None


def _gap(thing: Support, quantity: Quantity) -> int:
    start, end = quantity.span_with_unit
    between = thing.source.passage.text[min(thing.end, end) : max(thing.start, start)]
    is_in_another_line = lexicon("arithmetic", "between_lines").occurs_in(between[: 2 * _REACH])
    return len(between) + _REACH * is_in_another_line


def _names_its_object(value: Value) -> bool:
    return value.is_a_key or (isinstance(value.raw, str) and value.slot.is_named("title"))
