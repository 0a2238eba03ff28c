"""Finds each mention of a unit and the part that it plays: of a number, asked for, merely named, denied."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from audit.text.folding import ALPHANUMERIC, DIGITS, between_marks, skip_spaces, skip_spaces_back
from audit.text.languages import is_unspaced
from audit.text.lazy import lazy
from audit.text.numbers.measure import Quantity, with_leading_rate
from audit.text.phrases import LETTERS
from audit.text.units.table import UnitWord, unit_at, unit_table
from audit.text.vocabulary import cues, lexicon

Part = Literal["attached", "source", "target", "free", "option", "denied"]


class Mention(NamedTuple):
    word: UnitWord
    part: Part
    quantity: Quantity | None = None  # the number that it is attached to


_REACH = 28  # characters between a unit and a word that bears on it, such as "sorry"
_CLAUSE_END = lazy("|".join([r"[,，.。;!?\n]", *cues("contrasts")]))
_QUOTES = "\"'「」“”`"


def mentions_in(text: str, quantities: list[Quantity]) -> list[Mention]:
    mentions = []
    taken: set[int] = set()
    for quantity in quantities:
        if word := quantity.unit:
            start = min(quantity.start, word.start)
            mentions.append(Mention(word, "denied" if _is_denied(text, start) else "attached", quantity))
            if word.units[0].is_currency and lexicon("measures", "to_buy").before(text, skip_spaces_back(text, start)):
                mentions.append(Mention(word, "target"))
            taken.update(range(word.start, word.end))
        if quantity.form != "article":
            taken.update(range(quantity.start, quantity.end))
    for word in _unit_words(text):
        if word.start not in taken and (part := _part(text, word)):
            mentions.append(Mention(with_leading_rate(text, word, word.start), part))
    return mentions


def is_correction(text: str, mention: Mention) -> bool:
    start = min(mention.word.start, mention.quantity.start) if mention.quantity else mention.word.start
    reach = _REACH if text[start : mention.word.end].isascii() else _REACH // 2
    return lexicon("measures", "corrections").occurs_in(text[max(start - reach, 0) : start])


def _unit_words(text: str) -> Iterator[UnitWord]:
    done = 0
    for start, _, _ in unit_table().names.find_all(text):
        if start >= done and text[start] not in _QUOTES and (word := unit_at(text, start)):
            done = word.end
            if not lexicon("measures", "lookalike_endings").before(text, word.end):
                yield word


def _part(text: str, word: UnitWord) -> Part | None:
    """None where a short name is an ordinary word: the 米 of 大米, the `m` of `I'm`."""
    before = skip_spaces_back(text, word.start)
    while before and text[before - 1] in _QUOTES and word.start - before < 3 and not _is_apostrophe(text, before - 1):
        before = skip_spaces_back(text, before - 1)
    if word.is_short and not _has_edges(text, word):
        return None
    if _is_denied(text, before):
        return "denied"
    if lexicon("measures", "to").before(text, before) or lexicon("measures", "answer_in").at(text, word.end):
        return "target"
    if text.endswith("in", 0, before) and text[before - 3 : before - 2] not in LETTERS:
        return "free" if _is_given_in(text, before - 2) else "target"
    if lexicon("measures", "from").before(text, before) or _is_converted(text, word):
        return "source"
    is_doubtful = word.is_short or text[word.start : word.end] in lexicon("measures", "also_nouns")
    if is_doubtful and not _is_named(text, word, before):
        return None
    clause = text[slice(*between_marks(_CLAUSE_END, text, word.start, word.end, _REACH))]
    is_doubted = lexicon("measures", "doubts").occurs_in(clause)  # "I don't know whether it's miles"
    return "option" if is_doubted or _is_one_of_two(text, word, before) else "free"


def _is_converted(text: str, word: UnitWord) -> bool:
    """The `km` of `km to miles`. A short name might be the end of another word."""
    after = skip_spaces(text, word.end)
    cue = lexicon("measures", "to").at(text, after)
    if word.is_short or not cue:
        return False
    other = unit_at(text, skip_spaces(text, after + len(cue)))
    return bool(other and other.units[0].kind == word.units[0].kind)  # 摄氏多少度 asks for Celsius


def _is_one_of_two(text: str, word: UnitWord, before: int) -> bool:
    """`km or miles` gives neither, until one is picked."""
    alternatives, after = lexicon("dialogue", "alternatives"), skip_spaces(text, word.end)
    if join := alternatives.at(text, after):
        return bool(unit_at(text, skip_spaces(text, after + len(join))))
    join = alternatives.before(text, before)
    return bool(join and unit_table().names.before(text, skip_spaces_back(text, before - len(join))))


def _is_apostrophe(text: str, position: int) -> bool:
    return text[position] == "'" and text[position - 1 : position] in LETTERS


def _has_edges(text: str, word: UnitWord) -> bool:
    name = text[word.start : word.end]
    before = text[word.start - 1 : word.start]
    after = text[word.end : word.end + 2]
    if name in cues("also_numerals") and is_unspaced(after[:1]):
        return bool(lexicon("measures", "follows_a_unit").at(text, word.end))
    if not name.isascii():
        return True
    if before in DIGITS or after[:1] in DIGITS or (word.start and _is_apostrophe(text, word.start - 1)):
        return False
    if name in lexicon("words", "common"):  # in, us, try
        following = skip_spaces(text, word.end)
        return text[following : following + 1] not in ALPHANUMERIC or text.startswith(cues("conversions"), following)
    return not (after[:1] in ("-", ".", "'", "_") and after[1:] in LETTERS)


def _is_denied(text: str, start: int) -> bool:
    end = skip_spaces_back(text, start)
    denial = lexicon("measures", "denials").before(text, end)
    return bool(denial) and text[end - len(denial) - 1 : end - len(denial)] != denial[1:2]  # 是不是 asks


def _is_given_in(text: str, start: int) -> bool:
    """Tells `it was measured in miles` from `what is that in miles`."""
    end = skip_spaces_back(text, start)
    if not lexicon("measures", "given_in").before(text, end):
        return not end or text[end - 1] in ".!?\n("
    opening, _ = between_marks(_CLAUSE_END, text, end, end, 40)
    return not lexicon("measures", "question_words").occurs_in(text[opening:end])


def _is_named(text: str, word: UnitWord, before: int) -> bool:
    """Whether a short name stands by itself, or between words that talk about units."""
    after = skip_spaces(text, word.end)
    last, following = text[before - 1 : before], text[after : after + 1]
    opens = not last.isalnum() or bool(lexicon("measures", "names_a_unit").before(text, before))
    closes = not following.isalnum() or bool(lexicon("measures", "follows_a_unit").at(text, after))
    if text[word.start].isascii() and is_unspaced(last or following):
        return True  # a Latin symbol stands out among characters
    if word.is_short:
        return opens and closes
    return opens or text.startswith(cues("conversions"), after)
