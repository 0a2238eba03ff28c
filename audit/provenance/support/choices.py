"""A member of an enum must have been named: by itself, by another name, or as its description explains it."""

from functools import lru_cache

from audit.language.text import split_name
from audit.language.words import stem
from audit.provenance.index.passage import BY_DATE, BY_TIME, Passage
from audit.provenance.index.sources import Support
from audit.provenance.support import names
from audit.provenance.support.wording import declined, described_as, first_said, in_any_words, synonyms_of
from audit.provenance.value import Value

LONGEST_MEMBER = 64


def member(value: Value) -> Support | None:
    return named(value, value.raw) or _by_elimination(value) or _by_a_telling_word(value) or _as_a_moment(value)


def named(value: Value, member: str) -> Support | None:
    return (
        in_any_words(value, member)
        or described_as(value, member)
        or names.left_out(value, member)
        or names.as_quantities(value, member)
        or names.by_terms(value, member, 1.0)
    )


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


def _by_elimination(value: Value) -> Support | None:
    """Of two members, the user turned the other down."""
    others = [other for other in value.slot.members if other != value.raw]
    if len(others) != 1 or value.slot.has("exclusion"):
        return None
    for name in (others[0], *synonyms_of(others[0])):
        if support := declined(value, name):
            return support
    return None


def _by_a_telling_word(value: Value) -> Support | None:
    words = telling_words(value.raw, value.slot.members, value.slot.name)
    support = first_said(value, [name for word in words for name in (word, *synonyms_of(word))])
    return support if support and support.source.role != "system" else None


def _as_a_moment(value: Value) -> Support | None:
    """`18:00` for "6 pm", `tomorrow` for 明天, `evening` for 19点."""
    if len(value.text) > LONGEST_MEMBER:
        return None
    own = Passage(value.raw, value.text.replace("_", " "))
    for reading in (BY_DATE, BY_TIME):
        for key in reading.of(own):
            if isinstance(key, str):  # only its form
                continue
            for source, span in value.index.from_user.find(reading, key):
                return Support(source, *span)
    return None
