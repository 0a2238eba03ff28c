"""The other members of an enum."""

from audit.language.glosses import glosses_of
from audit.language.text import fold
from audit.provenance.answers import Objection
from audit.provenance.doubts import needs_translation
from audit.provenance.index.dialogue import Statement
from audit.provenance.index.sources import Search, Support
from audit.provenance.rivals.latest import dealt_with, standing
from audit.provenance.support.choices import LONGEST_MEMBER, telling_words
from audit.provenance.support.wording import occurrences, says_nothing, synonyms_of, telling_parts
from audit.provenance.value import Value

_EXCHANGES = 8


def other_member(value: Value, support: Support | None) -> Objection | None:
    slot = value.slot
    if len(slot.members) < 2 or slot.has("exclusion") or (says_nothing(value.raw) and not slot.defaults):
        return None
    if slot.is_named("job") and (support or needs_translation(value)):
        return None  # a task has several steps, and the user need not name each
    for exchange in value.index.dialogue.recent(_EXCHANGES):
        taken = dealt_with(value, exchange.reply.source.message) | {other.text for other in value.call.others(value)}
        for statement in exchange.statements:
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


def _settles_it(value: Value, statement: Statement, support: Support | None, rivals: set[str]) -> bool:
    if statement.standing == "heard" or (statement.standing == "agreed" and len(rivals) > 1):
        return False
    if support is not None and support.source.role == "user":
        return support.source.message < statement.source.message and value.call.writes
    # A tool that only reads may go on to the other options.
    return value.call.writes or (statement.standing != "agreed" and not any(value.call.alongside))


def _mentions(value: Value, statement: Statement) -> dict[Support, str]:
    """Each mention of any member, in order. `basic economy` is no mention of `economy`."""
    search = Search(statement.shelf)
    found: dict[Support, str] = {}
    for member in value.slot.members:
        if len(member) <= LONGEST_MEMBER and (member == value.raw or not says_nothing(member)):
            for phrase in _phrases(value, member):
                for support in occurrences(phrase, search):
                    if support not in found or member == value.raw:
                        found[support] = member
    outermost = [each for each in found if not any(_is_inside(each, other) for other in found)]
    return {each: found[each] for each in sorted(outermost, key=lambda each: each.start)}


def _phrases(value: Value, member: str) -> list[str]:
    """The value gets the benefit of every word for it; a rival needs a sure one."""
    slot = value.slot
    glosses = glosses_of(fold(member), slot.members, slot.description)
    phrases = [member, *synonyms_of(member), *glosses, *value.hint.aliases.get(member, ())]
    phrases += [part for gloss in glosses for part in telling_parts(value, gloss)]
    words = telling_words(member, slot.members, slot.name)
    if member == value.raw:
        phrases += [name for word in words for name in (word, *synonyms_of(word))]
    elif words:
        phrases += [words[-1], *synonyms_of(words[-1])]
    return phrases


def _is_inside(one: Support, other: Support) -> bool:
    return other.start <= one.start and one.end <= other.end and one[1:3] != other[1:3]
