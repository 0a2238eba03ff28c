"""The words that name an action, each with the kinds of action that it may mean: `cancelled` and 撤销 are "cancel"."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from audit.text.phrases import Lexicon
from audit.text.vocabulary import meant, phrases, table

ANY = "do"  # the kind of a verb that names no action of its own, such as `process`
Kinds = frozenset[str]
Form = Literal["plain", "past", "noun"]


class Deed(NamedTuple):
    start: int
    end: int
    kinds: Kinds


def deeds_in(text: str, form: Form) -> Iterator[Deed]:
    """In folded text. A word of a script that does not inflect has every form."""
    words, kinds = _words(form)
    return (Deed(start, end, kinds[word]) for start, end, word in words.find_all(text) if kinds[word])


def verb_at(text: str, start: int) -> str:
    """In its plain form."""
    words, kinds = _words("plain")
    return word if kinds.get(word := words.at(text, start)) else ""


@lru_cache(maxsize=4096)  # results repeat their keys and statuses
def kinds_in(text: str, *forms: Form) -> Kinds:
    """The actions that a folded text names in any of these forms."""
    return frozenset(kind for form in forms for deed in deeds_in(text, form) for kind in deed.kinds) - {ANY}


@cache
def related(section: str, name: str) -> Kinds:
    """An entry of the shared table."""
    return frozenset(phrases(table("deeds")[section].get(name, "")))


@cache
def outward_kinds() -> Kinds:
    return frozenset(phrases(table("deeds")["outward"]))


def states_in(text: str) -> list[tuple[str, int, int]]:
    """The states of a record that a folded text names, such as "shipped"."""
    return meant("deeds", "states", text)


@cache
def _words(form: Form) -> tuple[Lexicon, dict[str, Kinds]]:
    deeds = table("deeds")
    kinds: dict[str, Kinds] = dict.fromkeys(phrases(deeds["lookalikes"]["all"]), frozenset())
    for kind, listing in deeds["verbs"].items():
        words = [word for verb in phrases(listing) for word in _inflected(verb, form)]
        if form == "noun":
            words += phrases(deeds["nouns"].get(kind, ""))
        for word in words:
            kinds[word] = kinds.get(word, frozenset()) | {kind}
    return Lexicon(kinds), kinds


def _inflected(verb: str, form: Form) -> list[str]:
    """Spellings that are no words do no harm, so both `canceled` and `cancelled` are made of every verb."""
    if not verb.isascii():
        return [] if form == "noun" and len(verb) == 1 else [verb]
    head, space, rest = verb.partition(" ")
    if form != "past":
        heads = [head, f"{head}s", f"{head}es"] if form == "plain" else []
    elif irregular := table("deeds")["irregular"].get(head):
        heads = phrases(irregular)
    else:
        heads = [f"{head.removesuffix('e')}ed", f"{head[:-1]}ied" if head[-1] == "y" else f"{head}{head[-1]}ed"]
    return [each + space + rest for each in heads]
