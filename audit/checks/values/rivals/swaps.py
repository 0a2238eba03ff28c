"""Two arguments that hold each other's value."""

from functools import lru_cache

from audit.checks.values.answers import Objection
from audit.checks.values.kinds import kind_of
from audit.checks.values.rivals.crossings import crossed
from audit.checks.values.rivals.latest import calls_since
from audit.checks.values.support import MATCHERS
from audit.checks.values.support.wording import occurrences, synonyms_of
from audit.checks.values.value import Value
from audit.evidence import limits
from audit.evidence.dialogue import Statement
from audit.evidence.records import Field, Record, names_in
from audit.evidence.schema import name_words
from audit.evidence.sources import Support
from audit.model.leaves import LeafPath
from audit.text.dates.calendar import as_date
from audit.text.dates.clock import DAY
from audit.text.languages import alternatives
from audit.text.lazy import lazy
from audit.text.vocabulary import lexicon

_BEFORE_A_NAME = lazy(rf"(?:[\s*`\"'“「/]|{alternatives('the_present')}){{1,16}}$")
_ARROW_REACH = 16  # characters between the two ends of a journey


def swapped(value: Value, support: Support | None) -> Objection | None:
    """A pair is a source and a target: `from_city` and `to_city`, `ids` and `new_ids`."""
    own = _direction(value.path)
    may_be_crossed = support and value.number is not None and not value.slot.is_named("record")
    for other in value.others if support or value.moments else ():
        theirs, rival = _direction(other.path), None
        if other.text == value.text or not other.text:
            continue
        if own != theirs and _subject(value.path) == _subject(other.path):
            rival = _reversed(value, other, value) if own < theirs else _reversed(other, value, value)
        if rival := rival or (crossed(value, other) if may_be_crossed else None):
            return Objection("swapped", rival)
    return None


@lru_cache(maxsize=1024)
def _words_in(path: LeafPath) -> list[str]:
    return [word for step in path if isinstance(step, str) for word in name_words(step)]


@lru_cache(maxsize=1024)
def _subject(path: LeafPath) -> list[str | int]:
    """Its words and its places in lists, without the words that give a direction."""
    places = [step for step in path if isinstance(step, int)]
    return [*(word for word in _words_in(path) if not _direction((word,))), *places]


@lru_cache(maxsize=1024)
def _direction(path: LeafPath) -> int:
    """Below 0 for a source, and above for a target."""
    words = _words_in(path)
    for word in reversed(words):
        if word in lexicon("arguments", "starts"):
            return -1
        if word in lexicon("arguments", "ends"):
            return 1
    return 0


def _reversed(source: Value, target: Value, value: Value) -> Support | None:
    """The words for the other value, if the conversation has them the other way round."""
    other = target if value is source else source
    orders = (tells(source, target) for tells in (_by_size, _by_records, _by_wording))
    is_in_order = next((order for order in orders if order is not None), True)
    return None if is_in_order else _words_for(other) or _words_for(value)


def _words_for(value: Value) -> Support | None:
    answers = (matcher(value) for matcher in MATCHERS[kind_of(value)].values())
    return next((answer for answer in answers if isinstance(answer, Support)), None)


def _by_size(source: Value, target: Value) -> bool | None:
    """Whether a range runs upwards. None if it is no range."""
    if not any(word in lexicon("arguments", "range_starts") for word in _words_in(source.path)):
        return None
    starts, ends = source.moments, target.moments
    if starts and ends and starts[0].days and ends[0].days:
        first, last = as_date(starts[0].days[0]), as_date(ends[0].days[0])
        if first is None or last is None:
            return None
        return (first, starts[0].minute or 0) <= (last, DAY if ends[0].minute is None else ends[0].minute)
    if source.number is None or target.number is None or source.is_a_key:
        return None
    is_a_range = any(word in lexicon("arguments", "ranged") for word in _words_in(source.path))
    return source.number <= target.number if is_a_range else True


def _by_records(source: Value, target: Value) -> bool | None:
    """By the records that the call's other ids pick out: a train's own stations, an order's own items."""
    named = [other for other in source.others if other.is_a_key and other.slot not in (source.slot, target.slot)]
    for record in (held.record for other in named for held in other.fields[: limits.RECENT] if not held.in_list):
        own, theirs = _fields_in(record, source), _fields_in(record, target)
        directions = [_direction((each[0].key,)) for each in (own, theirs) if each and each[0].record is record]
        if sorted(directions) == [-1, 1]:
            return directions[0] < 0
        is_own, is_theirs = (any(each.record is record for each in found) for found in (own, theirs))
        if not is_own and not is_theirs:
            is_own, is_theirs = bool(own), bool(theirs)
        if source.is_a_key and is_own != is_theirs and not _are_two_parties(target):
            return is_own  # what is to be replaced is what the record has now
    return None


def _are_two_parties(target: Value) -> bool:
    """`from_account` and `to_account` both stay, where `new_account` replaces `old_account`."""
    words = _words_in(target.path)
    return "new" not in words and not lexicon("arguments", "parties").isdisjoint(words)


def _fields_in(record: Record, value: Value) -> list[Field]:
    return [held for held in value.fields if held.record.is_inside(record)]


def _by_wording(source: Value, target: Value) -> bool | None:
    """By the latest statement that gives a direction: `from A to B`, A → B, 转给 B."""
    if _may_be_the_way_back(source, target):
        return None
    for exchange in source.index.dialogue.recent(limits.BINDING):
        is_mentioned = False
        for statement in exchange.statements:
            starts, ends = _mentions(source, target, statement), _mentions(target, source, statement)
            forwards = _leads(starts, ends)
            backwards = _leads(ends, starts)
            if forwards or backwards:
                return forwards >= backwards
            is_mentioned = is_mentioned or bool(starts or ends)
        if is_mentioned and source.is_a_key:  # earlier words about an account may be about something else
            return None
    return None


def _may_be_the_way_back(source: Value, target: Value) -> bool:
    """A search on some date may be for the return journey."""
    if source.call.writes:
        return False
    has_a_date = any(other.moments for other in source.others)
    if has_a_date and any({source.text, target.text} <= set(call.values) for call in calls_since(source, 0)):
        return True
    if all(any(_direction((held.key,)) == way for held in end.fields) for end, way in ((source, -1), (target, 1))):
        return True  # some record has it that way
    turns = source.index.user_wording.latest(limits.BINDING)
    return any(lexicon("stance", "round_trips").occurs_in(turn.text[: limits.TURN_OPENING]) for turn in turns)


def _mentions(value: Value, other: Value, statement: Statement) -> list[Support]:
    """By any name that tells it from the other: a synonym, a step of its path, or a field of its record."""
    for moment in value.moments[:1]:
        if not moment.days:
            spans = statement.passage.by_time.get(moment.minute, ())
            return [Support(statement, *span) for span in spans]
    names = [str(value.raw), *synonyms_of(str(value.raw))]
    names += sorted(_parts_of(value) - _parts_of(other))
    return [found for name in names for found in occurrences(name, statement)][: limits.MOST_SIBLINGS]


def _parts_of(value: Value) -> frozenset[str]:
    if "/" in value.text:
        return frozenset(value.text.split("/")[-3:])
    return names_in(value.fields) if value.is_a_key else frozenset()


def _leads(starts: list[Support], ends: list[Support]) -> int:
    """Two if a statement gives the way from one to the other, and one if it marks only one of the ends."""
    marked = [end for end in ends if _follows(end, "towards")]
    if any(0 <= end.start - start.end <= _ARROW_REACH for end in marked for start in starts):
        return 2
    return int(bool(marked and not starts) or any(_follows(start, "away_from") for start in starts))


def _follows(mention: Support, entry: str) -> bool:
    lead = mention.source.text[max(mention.start - 32, 0) : mention.start]
    lead = _BEFORE_A_NAME.sub("", lead)
    return bool(lexicon("stance", entry).before(lead, len(lead)))
