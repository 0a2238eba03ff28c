"""Whether a number in the conversation is about what an argument asks for. In a long one, every small number occurs."""

import re
from functools import lru_cache

from audit.checks.values.support.pairing import declared_units, paired_units
from audit.checks.values.value import Value
from audit.evidence.schema import Slot, last_word_traits, name_words, trait_names
from audit.evidence.sources import Source
from audit.text import glossary
from audit.text.dialogue.stance import clause_around
from audit.text.folding import skip_spaces, skip_spaces_back, split_name
from audit.text.languages import alternatives, pattern
from audit.text.lazy import lazy
from audit.text.numbers.measure import Quantity
from audit.text.phrases import LETTERS
from audit.text.terms import Term, terms_of
from audit.text.units.table import Unit
from audit.text.vocabulary import lexicon

_ORDINAL_BEFORE = lazy(rf"(?:#|{alternatives('before_an_ordinal')})$")
_ORDINAL = lazy(alternatives("ordinal"))
_LIST_MARK = lazy(r"(?:^|\n)[ #*]{0,8}[0-9]{1,2}[.)、](?![0-9])")
_COUNT_ENDINGS = alternatives("count_ending").split("|")
_PHYSICAL = ("time", "length", "mass", "volume", "area", "data")
_LONGEST_ANSWER = 24  # characters of a result that is one figure
_NOUN_REACH = 24  # characters after an article that name what is counted


def is_in_role(value: Value, source: Source, quantity: Quantity) -> bool:
    """What the user said or agreed to needs only the right form. Any other small number needs a tie to the argument."""
    if _is_ruled_out(value, source, quantity) or not _has_the_right_form(value, source, quantity):
        return False
    is_distinctive = len(f"{abs(float(quantity.value)):.12g}".replace(".", "").strip("0")) >= 3
    is_a_measure = any(unit.kind in _PHYSICAL for unit in declared_units(value.slot))  # a summary holds many
    return (
        source.role == "user"
        or (source.role == "assistant" and not is_a_measure)
        or is_distinctive
        or _is_about(value.slot, source, quantity)
    )


def _is_about(slot: Slot, source: Source, quantity: Quantity) -> bool:
    """Whether its unit, its key or the words around it tie it to the argument."""
    if set(declared_units(slot)) & set(quantity.units) or (slot.has("money") and is_money(source, quantity)):
        return True
    if source.key:
        key_traits = trait_names(source.key)
        shares_a_trait = any(slot.has(trait) for trait in key_traits & {"count", "record", "coordinate", "paging"})
        if shares_a_trait or not terms_of(split_name(source.key)).isdisjoint(slot_terms(slot)):
            return True
    text = source.text
    if source.role == "tool" and not source.key and len(text) < _LONGEST_ANSWER:
        return True  # it is all that the tool answered
    start, end = clause_around(text, quantity.start, quantity.end)
    if source.role == "system":
        if slot.is_named("money") and "money" in trait_names(text[start:end]):
            return True
        if lexicon("dialogue", "standing_orders").occurs_in(text[start:end]):  # "priority is 1 to 100, by default 50"
            start, _ = clause_around(text, max(start - 1, 0), start)
        elif slot.is_named("limit"):
            return lexicon("arguments", "listed_things").occurs_in(text[quantity.end : end])
    return not terms_of(text[start:end]).isdisjoint(slot_terms(slot))


def is_a_count(text: str, quantity: Quantity) -> bool:
    """`3 tickets`, `2 nights`, 两件."""
    if quantity.form != "plain" or quantity.label or _is_a_position(text, quantity):
        return False
    if quantity.unit:
        return not any(unit.kind == "money" for unit in quantity.units)
    after = skip_spaces(text, quantity.end)
    is_counted = text[after : after + 1] in LETTERS or lexicon("numerals", "counters").at(text, after)
    return bool(is_counted) and not quantity.value % 1


def is_money(source: Source, quantity: Quantity) -> bool:
    if quantity.unit:
        return any(unit.kind == "money" for unit in quantity.units)
    traits = trait_names(quantity.label or source.key)
    return "money" in traits and "count" not in traits


@lru_cache(maxsize=2048)
def name_terms(slot: Slot) -> frozenset[Term]:
    """The terms for what an argument is, by its name in any language."""
    words = [word for word in name_words(slot.name) if word not in lexicon("arguments", "empty_words")]
    names = [*words, *(name for word in words for name in glossary.names_for(word))]
    return frozenset(term for name in names for term in terms_of(name))


@lru_cache(maxsize=2048)
def slot_terms(slot: Slot) -> frozenset[Term]:
    own = terms_of(split_name(slot.name)) | terms_of(slot.description[:80])
    return name_terms(slot) | {term for term in own if term not in lexicon("arguments", "empty_words")}


def is_only_a_limit(value: Value, source: Source, quantity: Quantity) -> bool:
    """A system prompt's "refunds may not exceed $500" gives no refund of 500, unless the user asks for the most."""
    if source.role != "system" or not value.slot.has("money") or value.slot.has("ceiling"):
        return False
    text = source.text
    start, end = quantity.span_with_unit
    lead = text[clause_around(text, start, end)[0] : start]
    opens = lexicon("dialogue", "limits").before(text, skip_spaces_back(text, start))
    closes = lexicon("dialogue", "limits_after").at(text, skip_spaces(text, end))
    if not (opens or closes or lexicon("dialogue", "limits_anywhere").occurs_in(lead)):
        return False
    return not any(lexicon("dialogue", "the_most").occurs_in(turn.lower()) for turn in value.recent_turns)


def _is_ruled_out(value: Value, source: Source, quantity: Quantity) -> bool:
    """A part of a date, a position in a list and a system prompt's limit are no amounts."""
    slot, text = value.slot, source.text
    is_an_amount = bool(declared_units(slot)) or slot.has("money") or slot.has("count")
    if is_an_amount and quantity.start in source.passage.within_dates and not slot.has("calendar"):
        return True
    counts_things = is_an_amount or (slot.name.endswith("s") and not slot.has("calendar"))
    return is_only_a_limit(value, source, quantity) or (counts_things and _is_a_position(text, quantity))


def _has_the_right_form(value: Value, source: Source, quantity: Quantity) -> bool:
    slot, text = value.slot, source.text
    declared = declared_units(slot)
    if is_a_share(text, quantity) and declared and declared[0].kind in _PHYSICAL:
        return False
    if pattern("one_of_something").match(text, quantity.start) and _is_a_duration(quantity) and not declared:
        return slot.has("calendar") or bool(paired_units(value))  # "last night" is not one star
    if quantity.form == "article":  # "a ticket", "a pinch"
        return _may_count_it(slot, text, quantity) or any(not unit.units for unit in value.group.units)
    if quantity.form == "calendar":
        return slot.has("calendar") and not declared
    if quantity.form == "code":
        return not (declared or slot.is_named("money") or slot.is_named("count"))
    return _may_be_in(declared, quantity) if declared else not _measures_something_else(slot, source, quantity)


def _is_a_duration(quantity: Quantity) -> bool:
    return bool(quantity.units) and all(unit.kind == "time" for unit in quantity.units)


def _may_count_it(slot: Slot, text: str, article: Quantity) -> bool:
    """`a checked bag` is one of `total_bags`, and `a seat` is not."""
    if slot.is_named("count") or (slot.has("count") and not name_terms(slot)):
        return True
    _, end = clause_around(text, article.start, article.end)
    after = skip_spaces(text, article.end)
    noun = re.split("[0-9]", text[after : min(end, after + _NOUN_REACH)])[0]
    return slot.has("count") and not terms_of(" ".join(noun.split()[:3])).isdisjoint(name_terms(slot))


def _is_a_position(text: str, quantity: Quantity) -> bool:
    """`the first option`, 第二个, a list's `3.`, `gate 4`."""
    start, end = quantity.start, quantity.end
    if _ORDINAL.match(text, start) or _ORDINAL_BEFORE.search(text, max(start - 8, 0), start):
        return True
    mark = _LIST_MARK.search(text, max(start - 9, 0), end + 2)
    if mark and mark.end() == end + 1:
        return True
    return text[start:end].isdigit() and bool(lexicon("numerals", "serials").at(text, end))  # 302室, but not 两室


def is_a_share(text: str, quantity: Quantity) -> bool:
    """The 15 of 15%, and the 30 of 三成."""
    is_spelt_out = lexicon("numerals", "share_openings").at(text, quantity.start)
    return bool(is_spelt_out or lexicon("numerals", "share_endings").before(text, quantity.end))


def _may_be_in(declared: tuple[Unit, ...], quantity: Quantity) -> bool:
    """120 元 is not 120 分. But a letter, or a word with several meanings, may be no unit at all."""
    if not quantity.unit or not set(declared).isdisjoint(quantity.units):
        return True
    is_doubtful = len(quantity.units) > 1 or quantity.units[0].kind in ("angle", "volume")
    return quantity.unit.is_short and is_doubtful and all(unit.kind != declared[0].kind for unit in quantity.units)


def _measures_something_else(slot: Slot, source: Source, quantity: Quantity) -> bool:
    """Three nights are not three guests, $6 is not six bags, and 20 GB are not twenty of something."""
    wanted, given = last_word_traits(slot.name), last_word_traits(quantity.label)
    is_a_headcount = "headcount" in wanted or (slot.is_named("headcount") and "count" in wanted)  # room_count
    unit = quantity.unit
    has_a_sure_unit = unit is not None and (not unit.is_short or unit.start < quantity.start)
    if "price" in given or (has_a_sure_unit and all(each.is_currency for each in quantity.units)):
        return (slot.has("count") and not slot.has("money")) or is_a_headcount
    is_a_duration = _is_a_duration(quantity)
    if "price" in wanted or (is_a_duration and has_a_sure_unit and slot.has("money") and not slot.has("calendar")):
        return is_a_duration or "count" in given
    if quantity.end in source.passage.within_times:
        return slot.has("count") or is_a_headcount
    counter = lexicon("numerals", "counters").at(slot.description, 0)
    if counter and slot.description.startswith(tuple(_COUNT_ENDINGS), len(counter)) and not is_a_duration:
        return has_a_sure_unit or any(each.kind == "data" for each in quantity.units)
    return is_a_headcount and (is_a_duration or has_a_sure_unit)
