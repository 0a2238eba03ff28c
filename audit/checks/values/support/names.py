"""Names and short phrases: text that is no unit, number, date, id or prose."""

import re

from audit.checks.values.support.identifiers import exact, has_edges
from audit.checks.values.support.numbers import conversion
from audit.checks.values.support.wording import (
    declined,
    described_as,
    first_said,
    in_any_words,
    said,
    synonyms_of,
)
from audit.checks.values.value import Value
from audit.evidence import limits
from audit.evidence.passage import BY_VALUE, number_key
from audit.evidence.sources import Support
from audit.text import glossary
from audit.text.folding import DIGITS, fold, split_name
from audit.text.languages import is_unspaced, language_of, pattern
from audit.text.lazy import lazy
from audit.text.numbers.quantities import quantities_in
from audit.text.vocabulary import lexicon
from audit.text.words import one_slip_apart, stem, stems_of
from audit.text.zh.pinyin import find_romanised

_TERM = lazy(r"[a-z]+|[0-9]+|[^\W_a-z0-9]+")
_MEASURE = lazy(r"\D?[0-9.]{1,9}(?:[-~][0-9.]{1,9})?\D{0,8}")  # 30min, $20, 300-600: no id, for all its digits
_SHORTEST_MISSPELT = 6  # letters
_ENOUGH_WORDS = 0.6  # the share of a phrase that must have been said


def own_words(value: Value) -> Support | None:
    """An account is matched exactly: `alpha` is not the user's `alpha_beta`, nor is `Sam` "the same"."""
    if value.slot.is_named("handle") or value.slot.is_named("person"):
        return exact(value) if value.raw.isascii() else said(value, value.raw)
    return said(value, value.raw)


def other_name(value: Value) -> Support | None:
    return first_said(value, synonyms_of(value.raw)) or described_as(value, value.raw) or _completed(value)


def reworded(value: Value) -> Support | None:
    """The same words in another order or another form."""
    if value.is_an_address:  # the model may add the province and the city
        return by_terms(value, pattern("regions").sub("", value.raw), 1.0)
    is_exact = any(map(value.slot.is_named, ("handle", "person", "path")))
    is_one_word = value.raw.isascii() and " " not in value.raw
    if is_one_word and (value.slot.is_named("handle") or (is_exact and value.raw.isalpha())):
        return None
    return (
        left_out(value, value.raw)
        or as_quantities(value, value.raw)
        or by_terms(value, value.raw, 1.0 if is_exact else _ENOUGH_WORDS)
    )


def measure(value: Value) -> Support | None:
    if value.slot.has("identifier") or not _MEASURE.fullmatch(value.raw):
        return None
    return said(value, value.raw) or other_name(value) or reworded(value)


def respelt(value: Value) -> Support | None:
    """In pinyin, or with a slip put right: `Phoenix` for the user's `Pheonix`. But Danielle is not Daniel."""
    name = value.text.partition(",")[0]
    may_be_a_slip = len(name) >= _SHORTEST_MISSPELT and not (
        value.slot.is_named("handle") or value.slot.is_named("payee")
    )
    for source in value.sources.latest(limits.RECENT) if name.isascii() else ():
        text = source.text[: limits.TURN_OPENING]
        if "zh" in value.index.languages and (span := find_romanised(name, text)):
            return Support(source, *span)
        for word in _TERM.finditer(text) if may_be_a_slip and source.role == "user" else ():
            for end in range(word.start() + len(name) - 1, min(word.start() + len(name) + 1, len(text)) + 1):
                if one_slip_apart(name, text[word.start() : end]) and has_edges(text, word.start(), end):
                    return Support(source, word.start(), end)
    return None


def left_out(value: Value, phrase: str) -> Support | None:
    """无糖 for 不加糖, `gluten_free` for "no gluten"."""
    text = split_name(phrase).replace("-", " ")
    opening = lexicon("words", "negative_openings").at(text, 0)
    ending = lexicon("words", "negative_endings").before(text, len(text))
    if not opening and not ending:
        return None
    return declined(value, text[len(opening) : len(text) - len(ending)])


def as_quantities(value: Value, phrase: str) -> Support | None:
    """`30 minutes` for 半小时, `2人` for 两个人: every number in it was given, in a unit that agrees."""
    text = fold(phrase)
    wanted = [quantity for quantity in quantities_in(text) if quantity.form == "plain"]
    covered = sum(end - start for start, end in {quantity.span_with_unit for quantity in wanted})
    is_numeral_in_a_name = not any(map(str.isdigit, text)) and not any(quantity.unit for quantity in wanted)
    if not wanted or len(text) - covered > 8 or is_numeral_in_a_name:
        return None
    supports = []
    for quantity in wanted:
        for source, other in value.sources.find(BY_VALUE, number_key(quantity.value)):
            agrees = not quantity.unit or not other.unit or set(quantity.units) & set(other.units)
            if other.form == "plain" and agrees:
                supports.append(Support(source, *other.span_with_unit))
                break
        else:
            converted = conversion(value, float(quantity.value), quantity.units)
            if converted is None:
                return None
            supports.append(converted)
    return supports[0]


def telling_terms(phrase: str) -> list[str]:
    """Its Latin words, numbers and runs of characters, without those that say nothing."""
    return [term for term in _TERM.findall(split_name(phrase)) if term not in lexicon("words", "common")]


def by_terms(value: Value, phrase: str, least: float) -> Support | None:
    """Its words in another order or with others between them, if enough of them were said and all of its numbers."""
    implied = set(stems_of(split_name(value.slot.name)))
    weight = found = 0.0
    supports = []
    for term in telling_terms(phrase):
        if is_unspaced(term[0]):
            pieces, missing = _stretches(value, term)
            weight += len(term) / 2
            found += (len(term) - missing) / 2
            supports += pieces
        elif support := in_any_words(value, term):
            weight += 1
            found += 1
            supports.append(support)
        elif term[0] in DIGITS:
            if len(term) > 9 or not any(value.index.from_user.find(BY_VALUE, int(term))):
                return None
        elif stem(term) not in implied:
            weight += 1
    if not supports or found < least * weight:
        return None
    return max(supports, key=lambda support: (support.source.role == "user", support.end - support.start))


def _stretches(value: Value, term: str) -> tuple[list[Support], int]:
    """The longest stretches of two or more characters that were said, and how many characters are left over."""
    stretches = []
    missing = start = 0
    while start < len(term):
        length = 1
        support = None
        while start + length < len(term) and (longer := said(value, term[start : start + length + 1])):
            length += 1
            support = longer
        if not support and start + 1 < len(term):
            support = first_said(value, synonyms_of(term[start : start + 2]))
            length = 2 if support else 1
        if support:
            stretches.append(support)
        elif term[start] not in lexicon("words", "parts_of_an_address"):
            missing += 1
        start += length
    return stretches, missing


def _completed(value: Value) -> Support | None:
    """`Paris, France`, 杭州市, `America/New_York`: a given name with what usually goes with it."""
    raw: str = value.raw
    if value.slot.is_named("time_zone"):
        head = raw.rpartition("/")[2]
    else:
        head = re.split(r"[,，(（]", raw)[0].strip()
    text = fold(head)
    shortened = text.removesuffix(lexicon("words", "completions").before(text, len(text))).strip(" .")
    if language_of(text) != "en":
        shortened = pattern("region").sub("", shortened)
        if len(shortened) > 3 and glossary.is_proper_name(shortened[:2]):  # 协和 for 北京协和医院
            shortened = shortened[2:]
    rest_has_digits = any(map(str.isdigit, raw.replace(head, "")))
    for name in dict.fromkeys((head, shortened)):
        drops_a_number = rest_has_digits and not any(map(str.isdigit, name))
        if name and fold(name) != value.text and not drops_a_number and (support := in_any_words(value, name)):
            return support
    return None
