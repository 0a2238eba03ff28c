"""The other members of an enum: the user's latest word on any member decides."""

from audit.checks.values.answers import Objection
from audit.checks.values.rivals.latest import calls_since, open_exchanges, standing
from audit.checks.values.support.choices import LONGEST_MEMBER, telling_words, times_within
from audit.checks.values.support.names import left_out
from audit.checks.values.support.wording import occurrences, says_nothing, synonyms_of, telling_parts
from audit.checks.values.value import Value
from audit.evidence import limits
from audit.evidence.dialogue import Statement
from audit.evidence.sources import Support
from audit.text.descriptions import glosses_of
from audit.text.folding import DIGITS, fold


def other_member(value: Value, support: Support | None) -> Objection | None:
    if not _can_have_a_rival(value):
        return None
    for exchange in open_exchanges(value, limits.BINDING):
        made = (call for call in calls_since(value, exchange.reply.message) if call.name == value.call.name)
        taken = {other.text for other in value.others}.union(*(call.values for call in made))
        is_confirmed = exchange.says_yes and exchange.offer and value.raw in _mentions(value, exchange.offer).values()
        for statement in exchange.statements:
            if statement.standing == "amended":
                return None
            mentions = _mentions(value, statement)
            kept = standing(list(mentions))
            if any(mentions[each] == value.raw for each in kept):
                return None
            rivals = [each for each in kept if fold(mentions[each]) not in taken]
            if value.raw in mentions.values():  # and taken back
                return Objection("contradicted", (rivals or list(mentions))[-1])
            if len({mentions[each] for each in rivals}) == 1 and _settles_it(value, statement, support):
                return Objection("contradicted", rivals[-1])
            if statement.standing == "said" and (mentions or is_confirmed):
                return None
    return None


def _can_have_a_rival(value: Value) -> bool:
    slot = value.slot
    if len(slot.members) < 2 or slot.has("exclusion") or slot.is_named("job") or value.is_a_filter:
        return False  # a task has several steps, and the user need not name each
    if value.needs_translation and not value.is_explained and DIGITS.isdisjoint(value.text):
        return False  # the user may have named it too, in words that we cannot link to it
    return not (says_nothing(value.raw) and not slot.defaults) and not left_out(value, value.raw)


def _settles_it(value: Value, statement: Statement, support: Support | None) -> bool:
    """Whether a statement that names one other member rules the value out."""
    if (support and isinstance(value.path[-1], int)) or statement.standing == "heard":  # a list can hold both
        return False
    # A tool that only reads may go on to the other options.
    return value.call.writes or (statement.standing != "agreed" and not value.call.alongside)


def _mentions(value: Value, statement: Statement) -> dict[Support, str]:
    """Each mention of any member, in order. `basic economy` is no mention of `economy`."""
    found: dict[Support, str] = {}
    rivals = [member for member in value.slot.members if member != value.raw and not says_nothing(member)]
    for member in (*rivals, value.raw):  # the value comes last, so that words which fit several members are its own
        names = _names_of(value, member) if len(member) <= LONGEST_MEMBER else []
        found |= {each: member for name in names for each in occurrences(name, statement)}
        found |= dict.fromkeys(times_within(member, statement), member)
    spans = sorted(found, key=lambda each: (each.start, -each.end))
    return {each: found[each] for at, each in enumerate(spans) if not at or spans[at - 1].end < each.end}


def _names_of(value: Value, member: str) -> list[str]:
    """The value gets the benefit of every word of it. A rival must be named in full."""
    glosses = glosses_of(fold(member), value.slot.members, value.slot.description)
    names = [*synonyms_of(member), *glosses, *value.hint.aliases.get(member, ())]
    names += [part for gloss in glosses for part in telling_parts(value, gloss) if not part.isascii()]
    if member != value.raw:
        return [member, *(name for name in names if len(name) > 1)]  # one character turns up in too many words
    words = telling_words(member, value.slot.members, value.slot.name)
    return [member, *names, *words, *(name for word in words for name in synonyms_of(word))]
