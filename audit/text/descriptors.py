"""The words by which people can point to a record, given one of its values. Text is folded."""

from functools import lru_cache

from audit.text import glossary
from audit.text.dates.moments import moments_in
from audit.text.languages import language_of
from audit.text.lazy import lazy
from audit.text.terms import Term, terms_of
from audit.text.vocabulary import lexicon

DATED = "<dated>"  # a term of whatever holds a date, which no text has
_TITLES = ("title", "name", "nickname", "alias")
_DATED = lazy("[0-9]{1,4}[^0-9a-z ][0-9]{1,2}[^0-9a-z ][0-9]")
_LONGEST_NAME = 12  # characters, in a script without spaces
_LONGEST = 500


@lru_cache(maxsize=8192)  # records repeat their values
def describing_terms(value: str) -> frozenset[Term]:
    if value in lexicon("words", "says_nothing_of_a_record"):
        return frozenset()
    moments = moments_in(value[:10]) if _DATED.match(value) else ()
    days = [said.what for moment in moments for said in moment.days if said.within]
    if days and isinstance(days[0], tuple):
        return terms_of(value[10:_LONGEST].lstrip("t")).union(terms_of_day(*days[0]), [DATED])
    return terms_of(value[:_LONGEST])


def terms_of_day(month: int, day: int) -> list[Term]:
    """Two, because a date tells as much as two words do."""
    return [f"{month}/{day}", f"on {month}/{day}"]


def naming_words(key: str, value: str) -> tuple[str, ...]:
    """A title, or a short value in a script without spaces, with its synonyms in that script."""
    if not value.isascii() and 2 <= len(value) <= _LONGEST_NAME and language_of(value) != "en":
        others = glossary.names_for(value)  # 闺女 for 女儿; a word that is also listed in English has looser ones
        return (value,) if any(map(str.isascii, others)) else (value, *others)
    return (value,) if key in _TITLES and 2 < len(value) <= _LONGEST else ()
