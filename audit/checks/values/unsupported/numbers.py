"""A number that nobody gave is a guess only if it cannot have been worked out, or if it has a rival."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice, starmap

from audit.checks.arithmetic import could_follow, explain, products, rounds_to, totals
from audit.checks.values.answers import NO_WORKING, Objection, RuleAnswer, Unchecked
from audit.checks.values.rivals.mentions import left_over
from audit.checks.values.support.date_parts import is_a_date_field
from audit.checks.values.support.numbers import Figure, lacks_its_cents, size_in
from audit.checks.values.support.pairing import declared_units
from audit.checks.values.value import Value
from audit.evidence import limits
from audit.evidence.effects import does
from audit.evidence.passage import BY_DATE, BY_KIND, BY_TIME, BY_VALUE, number_key
from audit.evidence.sources import Source, Support
from audit.text.dialogue.stance import clause_around
from audit.text.languages import pattern
from audit.text.numbers.measure import Quantity
from audit.text.vocabulary import lexicon

_AN_HOUR = 3600  # seconds
_UNSPOKEN = (1, 2)  # "and me", "twice", "there and back"
_SLIP = 3  # times as much, or as little
_REACH = 16  # characters between a number and a word that calculates with it
_COUNTABLE = 4  # so many things can be counted from their names, with no number said


def implied(value: Value) -> Unchecked | None:
    """Numbers that people do not say: the first page, one of a thing that they name, a place's coordinates."""
    slot, number = value.slot, value.number
    is_a_payment = slot.is_named("money") and not does(value.call.name, "reads")
    is_no_limit = number == 0 and (slot.is_named("floor") or (slot.is_required and not is_a_payment))
    if is_no_limit or (slot.is_named("paging") and number in (0, 1)):
        return Unchecked("no-preference")
    is_a_line_of_an_order = any(isinstance(step, int) for step in value.path) and len(value.call.values) > 1
    if slot.has("count") and number == 1 and is_a_line_of_an_order:
        return Unchecked("interpretation")
    if slot.is_named("coordinate") and any(map(pattern("named_place").search, value.recent_turns)):
        gave_coordinates = any(quantity.value % 1 for _, quantity in value.index.user_wording.find(BY_KIND, "bare"))
        return None if gave_coordinates else Unchecked("world-knowledge")
    return None


def in_the_wrong_unit(value: Value) -> Objection | None:
    """The user's own figure, not converted: two hours as `minutes=2`."""
    for unit in declared_units(value.slot)[:1]:
        for source, quantity in value.index.from_user.find(BY_VALUE, number_key(value.number or 0)):
            if any(given.converts_to(unit) for given in quantity.units) or lacks_its_cents(unit, source, quantity):
                return Objection("wrong-unit", Support(source, *quantity.span_with_unit))
    return None


def unexplained(value: Value) -> RuleAnswer:
    if value.number is None or is_a_date_field(value):
        return None
    rival = left_over(value)
    sent = {other.number for other in value.others}
    last_turn = list(value.index.user_wording.latest(1))
    unsent = [each for each in _figures(last_turn) if float(each[1].value) not in sent]
    is_cued = any(_speaks_of_a_calculation(turn, unsent) for turn in last_turn)
    if _may_follow(value, value.number, rival, is_cued) or _may_be_a_span(value, unsent):
        return NO_WORKING
    if rival:
        is_passed_over = rival.source.role == "user" and rival.source not in last_turn
        return NO_WORKING if is_passed_over and value.index.calls else Objection("contradicted", rival)
    if value.slot.is_named("limit") and value.call.only_reads and not unsent:
        return Unchecked("no-preference")  # the size of a page
    if value.slot.is_named("headcount") and value.number in range(1, _COUNTABLE + 1):
        return NO_WORKING  # "for my wife and me"
    at_hand = _figures(value.sources.latest(limits.BINDING))
    if _may_be_worked_out(value, value.number, at_hand, unsent, is_cued):
        return NO_WORKING
    return Objection("no-source", is_exact=not at_hand and not 0 <= value.number <= _COUNTABLE)


def _may_be_worked_out(value: Value, number: float, at_hand: list[Figure], unsent: list[Figure], is_cued: bool) -> bool:
    """Whether there is enough at hand for a rate, or for a calculation of several steps."""
    is_money = value.slot.has("money")  # of another scale, it has more likely lost a zero
    has_rates = any(source.role != "user" for source, _ in at_hand)
    if unsent and has_rates and not is_money and all(_is_of_another_scale(number, *each) for each in unsent):
        return True  # 60 guests at 10 a table
    is_a_long_sum = is_cued or is_money or value.slot.has("percentage") or not unsent
    terms = {float(each.value) for source, each in at_hand if source.role != "system" and (each.label or each.unit)}
    terms |= {other.number or 0 for other in value.others if not other.is_a_key}
    return bool(value.index.calls) and is_a_long_sum and len(terms - {0}) > 2


def _is_of_another_scale(number: float, source: Source, quantity: Quantity) -> bool:
    """Then the number is no slip for that figure."""
    is_of_time = quantity.end in source.passage.within_times or any(unit.kind == "time" for unit in quantity.units)
    return is_of_time or not abs(number) / _SLIP < abs(float(quantity.value)) < abs(number) * _SLIP


def _may_follow(value: Value, number: float, rival: Support | None, is_cued: bool) -> bool:
    """The more the conversation invites a calculation, the more numbers and operations it may use."""
    if rival and rival.source.role == "assistant" and not _figures(value.index.user_wording.latest(1)):
        return could_follow(number, _sizes(value, [rival.source]))  # a plain yes to a summary
    if is_cued or value.slot.has("money") or (value.index.calls and value.call.writes):
        offers = [exchange.offer for exchange in value.index.dialogue.recent(1) if exchange.offer and is_cued]
        sources = chain(
            value.index.from_user.latest(limits.RECENT),
            offers,
            _in_its_records(value),
            value.sources.latest(limits.OPEN),
        )
        sizes = _sizes(value, sources)
        unspoken = _UNSPOKEN if is_cued else (0,)
        return bool(sizes) and any(could_follow(number, [*sizes, each]) for each in unspoken)
    sizes = _sizes(value, value.index.user_wording.latest(limits.OPEN))
    is_a_total = value.slot.has("count") or value.slot.has("total") or value.counted_in
    workings = chain(totals(sizes), products(sizes[1:], sizes[:1]) if len(sizes) == 2 or value.index.calls else ())
    return any(rounds_to(size, number) for size in sizes) or bool(is_a_total and explain(number, workings))


def _in_its_records(value: Value) -> Iterator[Source]:
    """The fields of the records that the call's ids pick out, however long ago they were read."""
    for held in (held for other in value.others if other.is_a_key for held in other.fields[: limits.OPEN]):
        yield from held.record.fields[: limits.MOST_SIBLINGS]


def _sizes(value: Value, sources: Iterable[Source]) -> list[float]:
    """In the argument's unit, and without the value itself: where that stands, it is in another role."""
    figures = [(source, each) for source, each in _figures(dict.fromkeys(sources)) if each.value != value.number]
    quantities = starmap(_with_a_unit, figures[: limits.MOST_OPERANDS])
    return [size_in(value.counted_in, each) or float(each.value) for each in quantities]


def _with_a_unit(source: Source, quantity: Quantity) -> Quantity:
    """A unit that the user names apart serves their bare numbers: "4 long and 3 deep, in feet"."""
    is_bare = source.role == "user" and not quantity.unit and len(source.text) <= limits.SHORT_TURN
    apart = [each.word for each in source.passage.mentions if not each.quantity] if is_bare else []
    return replace(quantity, unit=apart[0]) if len(apart) == 1 else quantity


def _figures(sources: Iterable[Source]) -> list[Figure]:
    found = ((source, each) for source in sources for each in source.passage.quantities[: limits.MOST_MENTIONS])
    return [(source, each) for source, each in islice(found, limits.MOST_FIELDS) if each.form in ("plain", "ratio")]


def _speaks_of_a_calculation(turn: Source, unsent: list[Figure]) -> bool:
    """Whether a word such as "more" stands beside a number that the call lacks, or in a turn with none."""
    text = turn.text
    spans = [] if _figures([turn]) else [(0, limits.SHORT_TURN)]
    for _, quantity in unsent:
        start, end = clause_around(text, quantity.start, quantity.end)
        spans.append((max(start, quantity.start - _REACH), min(end, quantity.end + _REACH)))
    return any(lexicon("arithmetic", "calculations").occurs_in(text[start:end]) for start, end in spans)


def _may_be_a_span(value: Value, unsent: list[Figure]) -> bool:
    """A length of time may be that between two moments which the user named, or from today to one."""
    find = value.index.from_user.find
    units = tuple(unit for unit in declared_units(value.slot) if unit.kind == "time")
    given = [each for source, each in unsent if size_in(units, each) and each.start not in source.passage.within_dates]
    if not units or given:
        return False
    days = {found for form in ("day", "day of month") for found in find(BY_DATE, form)}
    is_relative = any(any(find(BY_DATE, form)) for form in ("days", "weekday", "period"))
    moments = max(len(days), len(set(find(BY_TIME, "any")))) + bool(value.index.todays() and value.index.calls)
    return moments > 1 or (is_relative and units[0].sizes[0] >= _AN_HOUR)
