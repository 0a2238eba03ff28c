"""A statement's mentions of a value, and of others of its sort: other dates, times, amounts or codes."""

from audit.checks.arithmetic import show
from audit.checks.values.support import numbers, roles
from audit.checks.values.support.dates import days_named
from audit.checks.values.support.wording import occurrences
from audit.checks.values.value import Value
from audit.evidence import limits
from audit.evidence.dialogue import Statement
from audit.evidence.passage import number_key
from audit.evidence.sources import Search, Source, Support
from audit.text.codes import Code, shape_of, squashed
from audit.text.dates.calendar import SpokenDate, as_date
from audit.text.dates.clock import clock
from audit.text.dialogue.stance import changes_something
from audit.text.languages import pattern
from audit.text.numbers.measure import Quantity

Mentions = tuple[list[Support], dict[Support, str]]  # of the value; of others, each as a call would write it


def may_have_others(value: Value) -> bool:
    """A quick look: most values are ids and names, of whose sort the user gave no other."""
    if value.moments or (value.number is not None and not value.is_a_key):
        return True
    turns = value.index.user_wording.latest(limits.RECENT)
    return any(code.text != value.text for turn in turns for code in _codes_like(value, turn))


def mentions_of(value: Value, statement: Statement) -> Mentions:
    if value.moments and value.number is None:
        return (_days if any(moment.days for moment in value.moments) else _times)(value, statement)
    if value.number is not None and not value.is_a_key:
        return _amounts(value, statement)
    return _codes(value, statement)


def _days(value: Value, source: Source) -> Mentions:
    wanted = [said for moment in value.moments for said in moment.days if isinstance(said.what, tuple)]
    # A bare "Friday" may be any Friday, however far off.
    weekdays = [SpokenDate("weekday", day.weekday()) for day in map(as_date, wanted) if day]
    own = [Support(source, *span) for said in weekdays for span in source.passage.by_date.get(said, ())]
    others = {}
    for day, span in days_named(source.passage, value.index.todays()) if wanted else ():
        if any(day == said.what for said in wanted):
            own.append(Support(source, *span))
        elif not pattern("vague_day").fullmatch(source.text, *span):
            others[Support(source, *span)] = "{:02}-{:02}".format(*day)
    return own, {each: text for each, text in others.items() if each not in own}


def _times(value: Value, source: Source) -> Mentions:
    readings = source.passage.times.items()
    wanted = {each.minute for each in value.moments}
    own = [Support(source, *span) for span, minutes in readings if wanted.intersection(minutes)]
    return own, {Support(source, *span): clock(max(each)) for span, each in readings if wanted.isdisjoint(each)}


def _amounts(value: Value, statement: Statement) -> Mentions:
    alone = value.within(Search.of(statement))
    own = []
    if found := numbers.given(alone) or numbers.converted(alone):
        equal = statement.passage.by_value.get(number_key(value.number or 0), [])[: limits.MOST_MENTIONS]
        own = [Support(statement, *each.span_with_unit) for each in equal] or [found._replace(working=None)]
    others = {}
    for quantity in statement.passage.quantities[: limits.MOST_MENTIONS]:
        mention = Support(statement, *quantity.span_with_unit)
        is_own = quantity.value == value.number or any(mention.overlaps(each) for each in own)
        if not is_own and _is_the_same_sort(value, statement, quantity, bool(own)):
            others[mention] = show(numbers.size_in(value.counted_in, quantity) or float(quantity.value))
    return own, others


def _is_the_same_sort(value: Value, statement: Statement, quantity: Quantity, follows_own: bool) -> bool:
    text = statement.text
    units = value.counted_in
    if quantity.form != "plain" or quantity.end in statement.passage.within_times:
        return False
    if value.slot.has("percentage"):
        return roles.is_a_share(text, quantity)
    if units and quantity.unit:
        is_in_degrees = units[0].kind == "temperature" and quantity.units[0].kind == "angle"
        fits = is_in_degrees or numbers.size_in(units, quantity) is not None
        return fits and quantity.start not in statement.passage.within_dates
    if not roles.is_in_role(value, statement, quantity):
        return False
    if value.slot.has("money") and quantity.unit:
        return roles.is_money(statement, quantity)
    if statement.standing != "said" or value.slot.is_named("identifier"):
        return False
    # A bare number corrects the one just before it, or the only one that there is.
    is_the_only_number = all(other.number is None or other.is_a_key for other in value.others)
    return follows_own or (is_the_only_number and len(statement.passage.quantities) == 1 and changes_something(text))


def _codes(value: Value, statement: Statement) -> Mentions:
    own = list(occurrences(str(value.raw), statement))
    codes = _codes_like(value, statement) if statement.standing == "said" else []
    alike = {Support(statement, code.start, code.end): code.text for code in codes}
    own += [mention for mention, text in alike.items() if squashed(text) == squashed(value.text.lstrip("#"))]
    return own, {mention: text for mention, text in alike.items() if not any(map(mention.overlaps, own))}


def _codes_like(value: Value, turn: Source) -> list[Code]:
    """For an id, those of the same shape. For an e-mail address, any."""
    codes = turn.passage.codes_by_shape
    if "@" in value.text:
        return [code for alike in codes.values() for code in alike if code.kind == "email"]
    return codes.get(shape_of(squashed(value.text.lstrip("#"))), []) if codes else []
