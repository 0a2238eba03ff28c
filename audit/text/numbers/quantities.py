"""Finds the quantities in folded text: each number with its unit, and what it is part of, such as a date or an id."""

import re
from collections.abc import Iterator
from operator import attrgetter

from audit.text.en import dates as en
from audit.text.folding import DIGITS
from audit.text.languages import find_each
from audit.text.lazy import lazy
from audit.text.numbers.compounds import with_compounds
from audit.text.numbers.in_digits import Numeral
from audit.text.numbers.measure import Quantity, unit_around, unit_before
from audit.text.numbers.spellings import numerals_in
from audit.text.phrases import LETTERS
from audit.text.units.table import UnitWord, unit_at
from audit.text.vocabulary import cues, lexicon
from audit.text.zh import dates as zh

_CALENDAR = lazy(
    r"[0-9](?<![0-9]{2})(?:[0-9]{3}[-/.][0-9]{1,2}[-/.][0-9]{1,2}|[0-9]?/[0-9]{1,2}/[0-9]{2,4}|[0-9]?(?::[0-9]{2}){1,2})(?![0-9])"
)
_DOTTED = lazy(r"[0-9]{1,3}\.[0-9]{1,2}\.[0-9]")  # a version or an address, which is no number
_GIGABYTES = lazy(r"[0-9]{1,4}gb?(?![a-z0-9])")
_KEY = lazy(r"([^\s\"':=,{]{1,48}+)[\"']? ?[:=] ?[\"']?$")


def quantities_in(text: str) -> list[Quantity]:
    calendar = {place for stamp in _CALENDAR.finditer(text) for place in range(*stamp.span())}
    quantities = [
        _quantity(text, numeral, numeral.end - 1 in calendar)
        for numeral in numerals_in(text)
        if numeral.end - 1 in calendar or not _DOTTED.match(text, numeral.start)
    ]
    if articles := list(_articles(text, quantities)):
        quantities = sorted(quantities + articles, key=attrgetter("start"))
    return with_compounds(text, quantities)


def _quantity(text: str, numeral: Numeral, in_stamp: bool) -> Quantity:
    start, end, value, is_ratio = numeral
    if in_stamp or en.is_part_of_a_date(text, start, end) or zh.is_part_of_a_date(text, start, end):
        return Quantity(start, end, value, None, "calendar")
    if _is_in_code(text, start) and not ((before := unit_before(text, start)) and before.end == start):
        return Quantity(start, end, value, None, "code")
    label = ""
    unit = unit_around(text, start, end)
    may_have_a_key = text[max(start - 3, 0) : start].rstrip(" \"'").endswith((":", "="))
    if may_have_a_key and (key := _KEY.search(text, max(start - 48, 0), start)):
        label = key[1]
        unit = unit or _unit_in_key(text, key)
    if unit and unit.units[0].kind == "angle" and lexicon("numerals", "below_zero").at(text, unit.end + 1):
        value = -value
    return Quantity(start, end, value, unit, "ratio" if is_ratio and not unit else "plain", label)


def _is_in_code(text: str, start: int) -> bool:
    before = start - (text[start - 1 : start] in ("-", "_"))
    if text[before - 1 : before] not in LETTERS or text[start] not in DIGITS:
        return False
    if text[before - 1] == "c" and text[before - 2 : before - 1] in DIGITS and _GIGABYTES.match(text, start):
        return False  # 4C8G, the way to size a server
    return text[before - 1] != "x" or text[before - 2 : before - 1] in LETTERS  # x2 and 1920x1080 multiply


def _unit_in_key(text: str, key: re.Match[str]) -> UnitWord | None:
    """`"weight_kg": 2.5`."""
    stem, _, name = key[1].rpartition("_")
    if not stem or stem.endswith("per") or name in lexicon("arguments", "no_unit_in_name"):
        return None
    word = unit_at(text, key.end(1) - len(name))
    return word if word and word.end == key.end(1) else None


def _articles(text: str, quantities: list[Quantity]) -> Iterator[Quantity]:
    """`a ticket` and `an hour` say one, and so do `every hour` and 每天."""
    articles = find_each("one_of_something", text)
    claimed = {place for quantity in quantities for place in range(*quantity.span_with_unit)} if articles else ()
    for article in articles:
        word, (start, end) = article[0].rstrip(), article.span()
        if start not in claimed and end not in claimed:
            unit = unit_at(text, end)
            if word in cues("indefinites") or (unit and unit.units[0].kind == "time"):
                yield Quantity(start, start + len(word), 1, unit, "plain" if unit else "article")
