"""A member, a name or an id that nobody gave: whether the model was free to choose it, translate it or assemble it."""

import re

from audit.checks.values.answers import NO_WORKING, Objection, RuleAnswer, Unchecked
from audit.checks.values.support.wording import said, says_nothing
from audit.checks.values.value import Value
from audit.evidence import limits
from audit.evidence.passage import BY_DIGITS
from audit.text import glossary
from audit.text.folding import DIGITS, split_name
from audit.text.languages import language_of, pattern

_DIGIT_RUN = re.compile("[0-9]+")
_LONGEST_CODE = 5  # letters
_TAILS = range(3, 7)  # digits by which people name a card or a phone


def free_member(value: Value) -> Unchecked | None:
    """A member that the user need not have named, or may have named in words that we cannot link to it."""
    slot = value.slot
    if len(slot.members) == 1 or says_nothing(value.raw) or _is_the_users_language(value):
        return Unchecked("no-preference")
    if slot.has("intent") or value.is_a_filter:
        return Unchecked("interpretation")
    if value.needs_translation and not value.is_explained:
        return Unchecked("needs-translation")
    is_under_way = bool(value.index.calls or value.call.alongside)
    return Unchecked("exploring") if is_under_way and value.call.only_reads else None


def unnamed_member(value: Value) -> RuleAnswer:
    """A description can imply a member: a tap that drips is `plumbing`. So can instructions or results.

    Only a search that follows one turn of the user and nothing else need not have picked one.
    """
    is_an_opening_search = value.call.only_reads and value.index.length < 2
    is_legible = language_of(value.text) in value.index.languages or value.text.isalpha()  # unlike a trade's code
    if glossary.is_proper_name(value.raw):
        return None  # the glossary knows its other names, and nobody used one
    return None if is_an_opening_search and is_legible else NO_WORKING


def free_name(value: Value) -> Unchecked | None:
    """A name that follows from the world, or that may be a translation of the user's words."""
    slot, raw = value.slot, value.raw
    if says_nothing(raw) or _is_the_users_language(value):
        return Unchecked("no-preference")
    if slot.is_named("intent"):
        return Unchecked("interpretation")
    if slot.is_named("time_zone"):
        return Unchecked("world-knowledge") if any(map(pattern("named_zone").search, value.recent_turns)) else None
    if slot.is_named("region") and len(value.group.texts) > 1:
        return Unchecked("world-knowledge")  # it follows from the city
    is_known = glossary.is_proper_name(raw.partition(",")[0])  # then so are its other names, and nobody used one
    if not is_known and value.needs_translation and _could_be_a_translation(value):
        return Unchecked("needs-translation")
    if raw.isascii() and raw.isupper() and raw.isalpha() and len(raw) <= _LONGEST_CODE:
        return _as_a_code(value, is_known)
    is_shortened = not raw.isascii() and any(raw[0] + later in turn for turn in value.recent_turns for later in raw[2:])
    return NO_WORKING if is_shortened and not slot.is_named("person") else None  # 北大 for 北京大学


def _as_a_code(value: Value, is_known: bool) -> Unchecked | None:
    """A ticker or an airport. In English it opens as a name that was said does, but nothing links 仁川 to ICN."""
    names = [word for turn in value.recent_turns for word in turn.split()[1:] if word[1:2].islower()]
    if value.slot.has("abbreviation") and not is_known and any(name[0] == value.raw[0] for name in names):
        return Unchecked("world-knowledge")
    return None if value.is_an_id or value.index.languages <= {"en"} else NO_WORKING


def unknown_id(value: Value) -> RuleAnswer:
    """An id, a phone number or a link that is in no source is an exact guess, unless its digits were given apart."""
    if _is_made_of_given_digits(value):
        return NO_WORKING if value.is_an_id or value.number is None else None
    is_a_code = any(mark in value.text for mark in ("@", "://", *DIGITS))  # a mere word may have been chosen freely
    is_pieced_together = "@" in value.text and all(said(value, part) for part in value.text.split("@"))
    is_exact = is_a_code and not is_pieced_together and not value.slot.is_named("generated")
    return Objection("no-source", is_exact=is_exact) if value.is_an_id else None


def _is_made_of_given_digits(value: Value) -> bool:
    """`3-2-1102` from its parts; `ORD-1002` from 1002; a number in two pieces; the last four digits of a card."""
    runs = _DIGIT_RUN.findall(value.text[: limits.SHORT_TURN])
    if runs != [value.text]:
        given = (any(value.index.from_user.find(BY_DIGITS, run)) for run in runs)
        return 2 * len("".join(runs)) >= len(value.text) - len(runs) - 1 > 0 and all(given)
    pieces = ((value.text[:cut], value.text[cut:]) for cut in range(1, min(len(value.text), limits.MOST_MENTIONS)))
    if any(all(any(value.index.from_user.find(BY_DIGITS, piece)) for piece in pair) for pair in pieces):
        return value.is_an_id
    longer = (digits for source in value.sources.latest(limits.RECENT) for digits in source.passage.by_digits)
    return len(value.text) in _TAILS and any(str(digits)[len(value.text) :].endswith(value.text) for digits in longer)


def _could_be_a_translation(value: Value) -> bool:
    """Ordinary words can. A handle is spelt out, and not translated."""
    is_ordinary = re.sub("[-_ ,]", "", value.text).isalpha()
    is_handle = split_name(value.raw) != value.text.replace("_", " ") or value.slot.is_named("handle")
    return is_ordinary and not is_handle


def _is_the_users_language(value: Value) -> bool:
    """Nobody asks for Chinese in Chinese."""
    names = {value.text, *glossary.names_for(value.raw)}
    return value.slot.is_named("language") and not names.isdisjoint(value.index.languages)
