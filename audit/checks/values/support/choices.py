"""A member of an enum must have been named: by itself, by another name, or as its description explains it."""

from functools import lru_cache

from audit.checks.values.support import names
from audit.checks.values.support.wording import described_as, first_said, in_any_words, said, synonyms_of
from audit.checks.values.value import Value
from audit.evidence import limits
from audit.evidence.passage import BY_DATE, BY_TIME, Passage
from audit.evidence.sources import Search, Source, Support
from audit.text import glossary
from audit.text.dialogue.stance import clause_around
from audit.text.folding import fold, split_name
from audit.text.vocabulary import lexicon
from audit.text.words import stem

LONGEST_MEMBER = 64
_PARTS_OF_THE_DAY = {"morning": range(5, 12), "afternoon": range(13, 18), "evening": range(18, 23)}
_MIDDAY = 13.4  # of the two readings of a bare hour, the one nearer to this


def member(value: Value) -> Support | None:
    support = _named(value)
    if support and _is_one_case_of_a_policy(value, support):
        support = _named(value.within(value.index.from_user))
    return support or _by_a_telling_word(value) or _as_a_moment(value)


def _is_one_case_of_a_policy(value: Value, support: Support) -> bool:
    """Instructions that speak of several members choose none of them, unless they call one the default."""
    if support.source.role != "system":
        return False
    text = support.source.text
    start, end = clause_around(text, support.start, support.end)
    if lexicon("dialogue", "standing_orders").occurs_in(text[start:end]):
        return False
    instructed = value.within(Search(value.index.system))
    others = [other for other in value.slot.members if other != value.raw]
    return any(said(instructed, other) or described_as(instructed, other) for other in others)


def _named(value: Value) -> Support | None:
    support = in_any_words(value, value.raw) or described_as(value, value.raw) or names.left_out(value, value.raw)
    return support or names.as_quantities(value, value.raw) or names.by_terms(value, value.raw, 1.0)


@lru_cache(maxsize=2048)
def telling_words(member: str, members: tuple[str, ...], argument: str) -> tuple[str, ...]:
    """`express` for `express_delivery`, where no other member has that word."""
    if any(map(str.isdigit, member)):
        return ()
    elsewhere = " ".join(split_name(text) for text in (*members, argument) if text != member)
    parts = []
    for word in names.telling_terms(member):
        if not word.isascii():
            parts += [word[start : start + 2] for start in range(len(word) - 1)]
        elif len(word) > 2:
            parts.append(word)
    return tuple(part for part in parts if stem(part) not in elsewhere)


def times_within(member: str, source: Source) -> list[Support]:
    """The times of day that fall in a member such as `afternoon`. A bare "at 3" is taken to be in the daytime."""
    names = (fold(member), *glossary.names_for(member))
    hours = next((_PARTS_OF_THE_DAY[name] for name in names if name in _PARTS_OF_THE_DAY), range(0))
    times = source.passage.times.items() if hours else ()
    likeliest = {span: min(minutes, key=lambda minute: abs(minute / 60 - _MIDDAY)) for span, minutes in times}
    return [Support(source, *span) for span, minute in likeliest.items() if minute // 60 in hours]


def _by_a_telling_word(value: Value) -> Support | None:
    words = telling_words(value.raw, value.slot.members, value.slot.name)
    support = first_said(value, [name for word in words for name in (word, *synonyms_of(word))])
    return support if support and support.source.role != "system" else None


def _as_a_moment(value: Value) -> Support | None:
    """`18:00` for "6 pm", `tomorrow` for 明天, `evening` for 19点."""
    if len(value.text) > LONGEST_MEMBER:
        return None
    for source in value.index.from_user.latest(limits.RECENT):
        for support in times_within(value.raw, source):
            return support
    own = Passage(value.raw, value.text.replace("_", " "))
    for reading in (BY_DATE, BY_TIME):
        for key in reading.of(own):
            if isinstance(key, str):  # only its form
                continue
            for source, span in value.index.from_user.find(reading, key):
                return Support(source, *span)
    return None
