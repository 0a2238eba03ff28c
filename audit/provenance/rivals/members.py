"""The other members of an enum."""

from dataclasses import dataclass

from audit.language import glossary
from audit.language.glosses import glosses_of
from audit.language.text import fold
from audit.provenance.answers import Objection
from audit.provenance.doubts import is_a_filter, needs_translation
from audit.provenance.index.dialogue import Statement
from audit.provenance.index.sources import Search, Support
from audit.provenance.rivals.latest import dealt_with, standing
from audit.provenance.support.choices import LONGEST_MEMBER, telling_words, times_within
from audit.provenance.support.names import left_out
from audit.provenance.support.wording import occurrences, says_nothing, synonyms_of, telling_parts
from audit.provenance.value import Value

_EXCHANGES = 8


@dataclass(frozen=True, slots=True)
class _Mention:
    member: str
    is_whole: bool  # and not just one of its words


def other_member(value: Value, support: Support | None) -> Objection | None:
    if not _can_have_a_rival(value, support):
        return None
    in_this_call = {other.text for other in value.call.others(value)}
    for exchange in value.index.dialogue.recent(_EXCHANGES):
        taken = in_this_call | dealt_with(value, exchange.reply.source.message)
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
            if rivals and _settles_it(value, statement, support, {mentions[each] for each in rivals}):
                return Objection("contradicted", rivals[-1])
            if mentions and statement.standing == "said":
                return None
    return None


def _can_have_a_rival(value: Value, support: Support | None) -> bool:
    slot = value.slot
    if len(slot.members) < 2 or slot.has("exclusion"):
        return False
    if (says_nothing(value.raw) and not slot.defaults) or left_out(value, value.raw):
        return False
    if slot.is_named("job") or is_a_filter(value):  # a task has several steps, and the user need not name each
        return support is None and not needs_translation(value)
    return True


def _settles_it(value: Value, statement: Statement, support: Support | None, rivals: set[str]) -> bool:
    if statement.standing == "heard" or (statement.standing == "agreed" and len(rivals) > 1):
        return False
    if support is not None and support.source.role == "user":
        return support.source.message < statement.source.message and value.call.writes
    # A tool that only reads may go on to the other options.
    return value.call.writes or (statement.standing != "agreed" and not value.call.alongside)


def _mentions(value: Value, statement: Statement) -> dict[Support, str]:
    """Each mention of any member, in order. `basic economy` is no mention of `economy`."""
    found: dict[Support, _Mention] = {}
    # The value comes last, so that words which fit several members are its own.
    rivals = [member for member in value.slot.members if member != value.raw and not says_nothing(member)]
    for member in (*rivals, value.raw):
        if len(member) <= LONGEST_MEMBER:
            found |= _mentions_of(value, member, statement)
    spans = [each for each in found if not any(_is_inside(each, other) for other in found)]
    if statement.standing == "said" and any(found[each].is_whole for each in spans):
        spans = [each for each in spans if found[each].is_whole]
    return {each: found[each].member for each in sorted(spans, key=lambda each: each.start)}


def _mentions_of(value: Value, member: str, statement: Statement) -> dict[Support, _Mention]:
    slot = value.slot
    search = Search(statement.shelf)
    glosses = glosses_of(fold(member), slot.members, slot.description)
    wholes = [member, *synonyms_of(member), *glosses, *value.hint.aliases.get(member, ())]
    wholes += [part for gloss in glosses for part in telling_parts(value, gloss)]
    found: dict[Support, _Mention] = {}
    for phrases, is_whole in ((_single_words(value, member), False), (wholes, True)):
        for phrase in phrases:
            found |= dict.fromkeys(occurrences(phrase, search), _Mention(member, is_whole))
    return found | dict.fromkeys(times_within(member, statement.source), _Mention(member, True))


def _single_words(value: Value, member: str) -> list[str]:
    """The value gets the benefit of every word of it. A rival has only its last, and none if we cannot read both."""
    words = telling_words(member, value.slot.members, value.slot.name)
    if member != value.raw:
        words = words[-1:] if _can_be_recognised(value) else ()
    return [name for word in words for name in (word, *synonyms_of(word))]


def _can_be_recognised(value: Value) -> bool:
    if not needs_translation(value):
        return True
    words = telling_words(value.raw, value.slot.members, value.slot.name)
    return bool(words) and all(map(glossary.names_for, words))


def _is_inside(one: Support, other: Support) -> bool:
    is_the_same_span = (one.start, one.end) == (other.start, other.end)
    return other.start <= one.start and one.end <= other.end and not is_the_same_span
