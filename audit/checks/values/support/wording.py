"""Looks for a phrase's own words, for its other names, or for the words that the schema describes it by."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from audit.checks.values.value import Value
from audit.evidence.sources import Search, Source, Support
from audit.text import glossary
from audit.text.descriptions import glosses_of
from audit.text.dialogue.stance import is_denied, is_negative
from audit.text.folding import DIGITS, fold, skip_spaces, skip_spaces_back, split_name
from audit.text.languages import is_unspaced, language_of
from audit.text.phrases import LETTERS
from audit.text.vocabulary import lexicon
from audit.text.words import stems_of, words_of

_LIST_GOES_ON = re.compile(r"(?:, [a-z_-]+(?: [a-z]+)?){1,8},? (?:or|and) ")
_LONGEST_RESPELT = 64


def alias(value: Value) -> Support | None:
    """The words that the suite has taught for it."""
    for member, aliases in value.hint.aliases.items():
        if fold(member) == value.text:
            return first_said(value, aliases)
    return None


def own_words(value: Value) -> Support | None:
    return said(value, value.raw)


def occurrences(phrase: str, sources: Search | Source) -> Iterator[Support]:
    """The words of `phrase` in a row, in any inflection."""
    for stems in _spellings(phrase) if len(phrase) <= _LONGEST_RESPELT else [stems_of(fold(phrase))]:
        for support in sources.find_words(stems):
            if _is_meant(phrase, support):
                yield support


def said(value: Value, phrase: str) -> Support | None:
    """Of an enum's member, a mention that turns it down or merely lists it does not count."""
    for support in occurrences(phrase, value.sources):
        if not (value.slot.members and _is_not_chosen(value, support)):
            return support
    return None


def first_said(value: Value, phrases: Iterable[str]) -> Support | None:
    return next(filter(None, (said(value, phrase) for phrase in phrases)), None)


def synonyms_of(phrase: str) -> list[str]:
    """Codes such as CA and US must be written as codes."""
    return [name.upper() if len(name) <= 3 else name for name in glossary.names_for(phrase)]


def in_any_words(value: Value, phrase: str) -> Support | None:
    return first_said(value, [phrase, *synonyms_of(phrase)])


def described_as(value: Value, member: str) -> Support | None:
    """The words that a description gives for a member. Of a part of them, only the user's own use counts."""
    for gloss in glosses_of(fold(member), value.slot.members, value.slot.description):
        if support := said(value, gloss):
            return support
        support = first_said(value, telling_parts(value, gloss))
        if support and support.source.role == "user":
            return support
    return None


def telling_parts(value: Value, gloss: str) -> list[str]:
    """The words of a gloss that the description uses for nothing else: the 余额 of 账户余额."""
    parts = [gloss[start : start + 2] for start in range(len(gloss) - 1)] if language_of(gloss) != "en" else []
    return [part for part in parts if value.slot.members and value.slot.description.count(part) == 1]


def declined(value: Value, phrase: str) -> Support | None:
    """Where the user asked to go without it: `no colour`, 不加糖."""
    for support in value.index.user_wording.find_words(stems_of(split_name(phrase))):
        text = support.source.text
        end = skip_spaces_back(text, support.start)
        cue = lexicon("words", "without").before(text, end)
        if cue and is_negative(text, (max(end - len(cue) - 1, 0), support.end)):  # but 是不是 asks
            return support._replace(start=end - len(cue))
    return None


def says_nothing(raw: str) -> bool:
    """`any`, 当前位置."""
    text = split_name(raw)
    if not words_of(text):
        return True
    return any(text in lexicon("words", entry) for entry in ("no_preference", "deictic", "truth_values"))


@lru_cache(maxsize=4096)
def _spellings(phrase: str) -> tuple[tuple[str, ...], ...]:
    """`checkIn` may have been written `check in`, and `wi-fi` as `wifi`."""
    plain = fold(phrase)
    spellings = (plain, split_name(phrase), "".join(words_of(plain)), plain.replace("'", ""))
    return tuple(dict.fromkeys(map(stems_of, spellings)))


def _is_meant(phrase: str, support: Support) -> bool:
    """Whether these letters are the word, and not a piece of something else."""
    start, end = support.start, support.end
    text = support.source.text
    if phrase.isupper() and text[start:end] in lexicon("words", "common") and len(text.strip(" .!。")) > end - start:
        return support.quote.isupper()  # IN the state, not "in"
    greetings = lexicon("words", "greetings")
    if len(greetings.at(text, start) or greetings.before(text, end)) > end - start:
        return False
    if end - start == 1 and is_unspaced(text[start]):
        compounds = lexicon("words", "compounds")
        return not (compounds.at(text, start) or compounds.before(text, end))
    before, after = text[max(start - 2, 0) : start], text[end : end + 2]
    if before[1:] == "'" and before[0] in LETTERS:
        return False  # the m of I'm
    ends_a_decimal = text[start] in DIGITS and before[1:] == "." and before[0] in DIGITS
    opens_a_decimal = text[end - 1] in DIGITS and after[:1] == "." and after[1:] in DIGITS
    return not (ends_a_decimal or opens_a_decimal)


def _is_not_chosen(value: Value, support: Support) -> bool:
    text = support.source.text
    if support.source.role == "system":
        return _is_an_option(text, support.start, support.end)
    if support.source.role != "user" or value.slot.has("exclusion"):
        return False
    return is_denied(text, support.start, support.end)


def _is_an_option(text: str, start: int, end: int) -> bool:
    """A member that a system prompt merely lists with others."""
    marks = lexicon("dialogue", "list_marks")
    before = skip_spaces_back(text, start)
    after = skip_spaces(text, end)
    return bool(marks.before(text, before) or marks.at(text, after) or _LIST_GOES_ON.match(text, after))
