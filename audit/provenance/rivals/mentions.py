"""Other mentions in the same role: a corrected date, another amount in the summary that the user agreed to."""

import re
from dataclasses import replace
from itertools import product

from audit.language.clock import DAY
from audit.language.languages import pattern
from audit.language.measure import Quantity
from audit.language.phrases import LETTERS
from audit.language.stance import changes_in, changes_something, clause_around
from audit.language.terms import terms_of
from audit.language.text import DIGITS
from audit.provenance.answers import Objection
from audit.provenance.index.dialogue import Exchange, Statement
from audit.provenance.index.passage import number_key
from audit.provenance.index.sources import Search, Support
from audit.provenance.rivals.latest import dealt_with, standing
from audit.provenance.support import numbers, roles
from audit.provenance.support.dates import as_date, days_named
from audit.provenance.support.moments import moments_in
from audit.provenance.support.times import clock
from audit.provenance.support.wording import occurrences
from audit.provenance.value import Value

_EXCHANGES = 4
_CODE = re.compile(r"(?<![a-z0-9])(?=[-a-z_.@]{0,64}[0-9])[a-z0-9](?:[-a-z0-9_.@]*[a-z0-9])?")
_SHAPES = str.maketrans(dict.fromkeys(LETTERS, "a") | dict.fromkeys(DIGITS, "0"))
_DIGITS = re.compile("[0-9]+")
_MOST_MENTIONS = 64
_CHANGE_REACH = 4  # characters between `change it` or 改 and the new value
_ALIKE = 5  # an amount more than so many times another is about something else


def other_mention(value: Value, support: Support | None) -> Objection | None:
    if (support is None and value.number is None) or value.slot.has("exclusion"):
        return None
    for age, exchange in enumerate(value.index.dialogue.recent(_EXCHANGES)):
        for statement in exchange.statements:
            if statement.standing == "amended":
                return None
            # A summary speaks for the call that follows it. Later ones may be about something else.
            if statement.standing == "heard" or (age and statement is not exchange.reply):
                continue
            own, others = _mentions(value, statement)
            if not own and not others:
                continue
            taken = _taken(value, exchange) if others else set()
            kept = standing(sorted([*own, *others], key=lambda each: each.start))
            rivals = [each for each in kept if each not in own and others[each] not in taken]
            if own:
                return _taken_back(value, own, kept, rivals, exchange) if support else None
            if support and rivals and not age and _overrides_a_record(value, support, statement):
                return Objection("contradicted", rivals[-1])
            if support and support.source.message >= statement.source.message:
                return None
            rivals = [each for each in rivals if _displaces(value, support, statement, exchange, each, others[each])]
            if rivals:
                return Objection("contradicted", rivals[-1])
    return None


def _overrides_a_record(value: Value, support: Support, statement: Statement) -> bool:
    """A write repeats a measure or a time that a tool reported, and has no place for the user's own."""
    if statement.standing != "said" or support.source.role != "tool" or support.working or not value.call.writes:
        return False
    if value.number is None:
        return any(not moment.days for moment in moments_in(value.text))
    return bool(numbers.units_of(value)) and not value.slot.has("money")


def _taken_back(
    value: Value, own: list[Support], kept: list[Support], rivals: list[Support], exchange: Exchange
) -> Objection | None:
    """A statement mentions the value, but only to turn it down or to put another in its place."""
    if not any(each in own for each in kept):
        return Objection("contradicted", (rivals or own)[-1])
    was_proposed = exchange.offer is not None and bool(_mentions(value, exchange.offer)[0])
    if not value.call.writes or not was_proposed or own[-1].source.role != "user":
        return None
    for start, end in changes_in(own[-1].source.passage.text):
        replacements = [each for each in rivals if 0 <= each.start - end <= _CHANGE_REACH]
        if own[-1].end <= start and replacements:
            return Objection("contradicted", replacements[0])
    return None


def _mentions(value: Value, statement: Statement) -> tuple[list[Support], dict[Support, str]]:
    """The statement's mentions of the value, and its mentions of others that could stand in its place."""
    if moments_in(value.text) and value.number is None:
        has_a_day = any(moment.days for moment in moments_in(value.text))
        return _days(value, statement) if has_a_day else _times(value, statement)
    if value.number is not None and not value.is_a_key:
        return _amounts(value, statement)
    return _codes(value, statement)


def _days(value: Value, statement: Statement) -> tuple[list[Support], dict[Support, str]]:
    wanted = {said.what for moment in moments_in(value.text) for said in moment.days}
    own = []
    others = {}
    if any(isinstance(day, tuple) for day in wanted):
        for day, span in days_named(statement.source.passage, value.index.todays()):
            mention = Support(statement.source, *span)
            if day in wanted:
                own.append(mention)
            elif not pattern("vague_day").fullmatch(statement.source.passage.text, *span):
                others[mention] = "{:02}-{:02}".format(*day)
    return own, {each: text for each, text in others.items() if each not in own}


def _times(value: Value, statement: Statement) -> tuple[list[Support], dict[Support, str]]:
    wanted = {moment.minute for moment in moments_in(value.text)}
    readings: dict[Support, list[int]] = {}
    for minute, spans in statement.source.passage.by_time.items():
        if isinstance(minute, int):
            for span in spans:
                readings.setdefault(Support(statement.source, *span), []).append(minute)
    own = [mention for mention, minutes in readings.items() if wanted & set(minutes)]
    return own, {mention: clock(max(minutes)) for mention, minutes in readings.items() if mention not in own}


def _amounts(value: Value, statement: Statement) -> tuple[list[Support], dict[Support, str]]:
    source = statement.source
    alone = replace(value, sources=Search(statement.shelf))
    own = []
    if found := numbers.given(alone) or numbers.converted(alone):
        equal = source.passage.by_value.get(number_key(value.number or 0), [])
        own = [Support(source, *each.span_with_unit) for each in equal] or [found._replace(working=None)]
    others = {}
    for quantity in source.passage.quantities[:_MOST_MENTIONS]:
        mention = Support(source, *quantity.span_with_unit)
        is_own = any(each.start < mention.end and mention.start < each.end for each in own)
        if not is_own and _is_the_same_sort(value, statement, quantity, bool(own)):
            others[mention] = f"{_in_own_unit(value, quantity):.12g}"
    return own, others


def _in_own_unit(value: Value, quantity: Quantity) -> float:
    for given, unit in product(quantity.units, numbers.units_of(value)):
        if given is not unit and given.converts_to(unit):
            return next(given.convert(float(quantity.value), unit))
    return float(quantity.value)


def _is_the_same_sort(value: Value, statement: Statement, quantity: Quantity, follows_own: bool) -> bool:
    source = statement.source
    units = numbers.units_of(value)
    if quantity.form != "plain":
        return False
    if value.slot.has("percentage"):
        return roles.is_a_share(source.passage.text, quantity)
    if not roles.is_in_role(value, source, quantity):
        return any(given.converts_to(unit) for given, unit in product(quantity.units, units))
    if units:
        if quantity.unit:
            return any(given.kind == units[0].kind for given in quantity.units)
    elif value.slot.has("money") and quantity.unit:
        return roles.is_money(source, quantity)
    elif roles.counts_the_same_thing(value.slot, source.passage.text, quantity):
        return True
    # A bare number can only correct the one just before it.
    return follows_own and statement.standing == "said" and not value.slot.is_named("identifier")


def _codes(value: Value, statement: Statement) -> tuple[list[Support], dict[Support, str]]:
    """For an id or an address, those of the same shape, or a number as long as one of its own."""
    source = statement.source
    text = source.passage.text
    own = list(occurrences(value.raw, Search(statement.shelf))) if isinstance(value.raw, str) else []
    others: dict[Support, str] = {}
    if statement.standing != "said" or DIGITS.isdisjoint(value.text) or DIGITS.isdisjoint(text[:2000]):
        return own, others
    parts = [part for part in _DIGITS.findall(value.text) if len(part) >= 3]
    shapes = set(map(_shape, (value.text, *parts)))
    for found in list(_CODE.finditer(text, 0, 2000))[:_MOST_MENTIONS]:
        mention = Support(source, *found.span())
        if any(each.start <= mention.start and mention.end <= each.end for each in own):
            continue
        if found[0] in parts:
            own.append(mention)
        elif _shape(found[0]) in shapes:
            others[mention] = found[0]
    return own, others


def _shape(code: str) -> str:
    return code.lstrip("#").translate(_SHAPES)


def _taken(value: Value, exchange: Exchange) -> set[str]:
    """What this call, or another for the same request, has a place for."""
    texts = dealt_with(value, exchange.reply.source.message) | {other.text for other in value.call.others(value)}
    days = [as_date(said) for text in texts for moment in moments_in(text) for said in moment.days]
    parts = [part for text in texts for part in _DIGITS.findall(text) if len(part) >= 3]
    minutes = [moment.minute for text in texts for moment in moments_in(text) if moment.minute is not None]
    parts += [clock(minute % DAY) for each in minutes for minute in (each, each + DAY // 2)]
    return {text.lstrip("#") for text in texts} | {f"{day:%m-%d}" for day in days if day} | set(parts)


def _displaces(
    value: Value, support: Support | None, statement: Statement, exchange: Exchange, rival: Support, written: str
) -> bool:
    """Whether a statement that does not mention the value puts this rival in its place."""
    text = statement.source.passage.text
    if support is None:  # it is a guess anyway, and the rival only shows what was meant
        return statement.standing != "said" and value.call.writes and not _is_excusable(value)
    if statement.standing == "said":
        return changes_something(text) and _was_on_the_table(value, support, exchange) and not _has_fellows(value)
    is_worked_out = support.working and support.source.role != "system" and value.number is not None
    if not value.call.writes or is_worked_out or _is_on_a_named_record(value):
        return False
    if value.number is not None and not value.is_a_key and not _is_about_the_same_thing(value, rival):
        return False
    if support.source.role not in ("user", "assistant") or moments_in(value.text):
        return True
    if _is_labelled(value, rival) or value.slot.has("count"):
        return _is_alike(value, written)
    return value.slot.is_named("money") and _is_alike(value, written) and not _is_labelled(value, support)


def _is_about_the_same_thing(value: Value, rival: Support) -> bool:
    """A summary holds many sizes and lengths of time. Its sums of money and its counts are fewer."""
    units = numbers.units_of(value)
    return not units or units[0].kind == "money" or _is_labelled(value, rival)


def _is_labelled(value: Value, mention: Support) -> bool:
    """Whether its clause speaks of what the argument is."""
    text = mention.source.passage.text
    start, end = clause_around(text, mention.start, mention.end)
    return not terms_of(text[start:end]).isdisjoint(roles.slot_terms(value.slot))


def _is_alike(value: Value, written: str) -> bool:
    if not value.number or value.is_a_key or "-" in written:
        return True
    return 1 / _ALIKE <= abs(float(written) / value.number) <= _ALIKE


def _has_fellows(value: Value) -> bool:
    """In a list of several, a correction may be to any one of them."""
    return any(other.slot is value.slot for other in value.call.others(value))


def _is_excusable(value: Value) -> bool:
    if value.number == 0 or value.text in value.slot.defaults or value.index.has_unseen:
        return True
    return not value.slot.has("money") or _has_fellows(value)


def _was_on_the_table(value: Value, support: Support, exchange: Exchange) -> bool:
    """Whether the value is from what the user is now correcting: the last proposal, or their own last turn."""
    if exchange.offer and _mentions(value, exchange.offer)[0]:
        return True
    earlier = [each for each in value.index.dialogue.exchanges[-_EXCHANGES - 1 :] if each is not exchange]
    before = [each.reply.source for each in earlier if each.reply.source.message < exchange.reply.source.message]
    return bool(before) and support.source is before[-1]


def _is_on_a_named_record(value: Value) -> bool:
    """A card's balance beside the card's id needs no word of the user's."""
    keys = [other for other in value.call.others(value) if other.is_a_key]
    named = {held.field.record for other in keys for held in other.fields if held.field}
    for held in value.fields:
        if held.field and held.field.record in named and terms_of(held.key) & roles.name_terms(value.slot):
            return True
    return False
