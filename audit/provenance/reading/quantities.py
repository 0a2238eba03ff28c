"""Joins each number to its unit, reads compounds such as 两斤半 and `5 ft 10`, and notes what a number is part of."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from audit.provenance.lazy import regex
from audit.provenance.reading.chinese_numerals import Exact, as_digits, decimal
from audit.provenance.reading.numerals import Numeral, numerals_in
from audit.provenance.reading.text import ALPHANUMERIC, DIGITS, skip_spaces, skip_spaces_back
from audit.provenance.reading.units import Unit, UnitWord, rate, unit_at, unit_table
from audit.provenance.tables import LETTERS, lexicon, table

Form = Literal["plain", "ratio", "calendar", "code", "article"]


@dataclass(slots=True)
class Quantity:
    start: int
    end: int
    value: Exact | float
    unit: UnitWord | None = None
    form: Form = "plain"  # calendar: part of a date or time; code: part of an id; article: the `a` of `a ticket`
    label: str = ""  # the key that it stands under in JSON

    @property
    def units(self) -> tuple[Unit, ...]:
        return self.unit.units if self.unit else ()

    @property
    def span_with_unit(self) -> tuple[int, int]:
        if self.unit and self.unit.start <= self.end + 8 and self.unit.end >= self.start - 2:
            return min(self.start, self.unit.start), max(self.end, self.unit.end)
        return self.start, self.end


_CALENDAR = regex(
    r"[0-9](?<![0-9]{2})(?:[0-9]{3}[-/.][0-9]{1,2}[-/.][0-9]{1,2}|[0-9]?/[0-9]{1,2}/[0-9]{2,4}|[0-9]?(?::[0-9]{2}){1,2})(?![0-9])"
)
_DOTTED = regex(r"[0-9]{1,3}\.[0-9]{1,2}\.[0-9]")  # a version or an address, which is no number
_DAY_OF_MONTH = regex(r"月[0-9一二三四五六七八九十]{1,3}[日号]?$|(?:星期|礼拜|周)[一二三四五六]$")
_ARTICLE = regex(r"\ban? (?=[a-z])|\b(?:every|each|per|last|past|next) (?=[a-z])|每", re.ASCII)
_KEY = regex(r"([^\s\"':=,{]+)[\"']? ?[:=] ?[\"']?$")
_CONVERTED = regex(r"(?:to|into|in|as) (?:deg|cel|cent|fah|far|kel|[cfk]\b)")
_SHORT_DIGITS = regex(r"[0-9]{1,2}|0[0-9]")


def quantities_in(text: str) -> list[Quantity]:
    calendar = {place for stamp in _CALENDAR.finditer(text) for place in range(*stamp.span())}
    quantities = [
        _quantity(text, numeral, numeral.end - 1 in calendar)
        for numeral in numerals_in(text)
        if numeral.end - 1 in calendar or not _DOTTED.match(text, numeral.start)
    ]
    if len(quantities) > 1:
        quantities = _with_compounds(text, quantities)
        _share_units(text, quantities)
    return [_with_half(text, quantity) for quantity in quantities] + _articles(text, quantities)


def _quantity(text: str, numeral: Numeral, in_stamp: bool) -> Quantity:
    start, end, value, is_ratio = numeral
    if in_stamp or _is_in_date(text, start, end):
        return Quantity(start, end, value, None, "calendar")
    key = _KEY.search(text, max(start - 48, 0), start) if text[start - 1 : start] in " :=\"'" else None
    label = key[1] if key else ""
    unit = _unit_around(text, start, end) or (_unit_in_key(text, key) if key else None)
    if unit and unit.units[0].kind == "angle" and lexicon("numerals", "below_zero").at(text, unit.end + 1):
        value = -value
    if _is_in_code(text, start) and not (unit and unit.end == start):
        return Quantity(start, end, value, None, "code")
    return Quantity(start, end, value, unit, "ratio" if is_ratio and not unit else "plain", label)


def _is_in_date(text: str, start: int, end: int) -> bool:
    following = text[end : end + 1]
    if following == "月" or (following == "年" and end - start == 4):
        return True
    if text[start - 1 : start] in ("月", "期", "拜", "周"):
        return following in ("日", "号") or bool(_DAY_OF_MONTH.search(text, max(start - 2, 0), end)) > _counts(
            text, end
        )
    if text[start - 1 : start] == " " and end - start <= 2:
        return bool(lexicon("calendar", "month_names").before(text, start - 1)) and not _counts(text, end)
    return False


def _counts(text: str, end: int) -> bool:
    """每周三次 and 每月500元 count something, and so hold no date."""
    return bool(lexicon("numerals", "counters").at(text, end) or unit_at(text, skip_spaces(text, end)))


def _is_in_code(text: str, start: int) -> bool:
    before = start - (text[start - 1 : start] in ("-", "_"))
    if text[before - 1 : before] not in LETTERS or text[start] not in DIGITS:
        return False
    return text[before - 1] != "x" or text[before - 2 : before - 1] in LETTERS  # x2 and 1920x1080 multiply


def _unit_around(text: str, start: int, end: int) -> UnitWord | None:
    after, before = _unit_after(text, end), _unit_before(text, start)
    if before and not (after and after.units[0].is_currency and not after.is_short):
        cad_or_the_like = after and after.units[0].is_currency and after.end - after.start == 3
        return after if cad_or_the_like else before
    return after and with_leading_rate(text, after, start)


def _unit_after(text: str, end: int) -> UnitWord | None:
    position = skip_spaces(text, end + (text[end : end + 1] == "-"))
    word = unit_at(text, position)
    if not word and (filler := lexicon("measures", "fillers").at(text, position)):
        word = unit_at(text, skip_spaces(text, position + len(filler)))
    return word if word and (not word.is_short or _is_unit_here(text, word, end)) else None


def _is_unit_here(text: str, word: UnitWord, number_end: int) -> bool:
    """Word sense for the short names that follow a number."""
    name, following = text[word.start : word.end], text[word.end : word.end + 2]
    if name == "in":
        after = skip_spaces(text, word.end)
        ends_clause = text[after : after + 1] not in LETTERS and (
            after == word.end or text[after : after + 1] not in DIGITS
        )
        return word.start == number_end or ends_clause or bool(lexicon("measures", "follows_an_inch").at(text, after))
    if name in ("'", '"', "''"):
        opened = text.count(name, max(word.start - 200, 0), word.start) % 2 and name == '"'
        closes_string = following[:1] in (",", "}", "]", ":") or following[:1] in LETTERS
        return word.start == number_end and not opened and not closes_string
    after = skip_spaces(text, word.end)
    if name in ("k", "m", "b", "w") and word.start == number_end and (scaled := unit_at(text, after)):
        return scaled.units[0].kind != "money"  # 1.8M dollars
    if name in ("c", "f") and text[after : after + 1] in LETTERS:  # as often a seat, a form or a model
        return lexicon("measures", "near_a_temperature").occurs_in(text[max(number_end - 32, 0) : after + 10]) or bool(
            _CONVERTED.match(text, after)
        )
    if name.isascii():
        return not (following[:1] in ("-", "'", "&", ".") and following[1:] in LETTERS and len(name) == 1)
    return True


def _unit_before(text: str, start: int) -> UnitWord | None:
    """$5, USD 5, 人民币五百, 摄氏二十度."""
    end = skip_spaces_back(text, start)
    name = unit_table().names.before(text, end)
    if not (units := unit_table().by_name.get(name)):
        return None
    is_sign = not name[-1].isalpha() or (len(name) == 3 and name in (units[0].symbol, "rmb"))
    leads = (units[0].kind == "money" and (is_sign or name.endswith("币"))) or name.endswith("氏")
    number_end = skip_spaces_back(text, end - len(name))
    if not leads or (text[number_end - 1 : number_end] in DIGITS and name[-1].isalpha()):
        return None
    return UnitWord(end - len(name), end, units, False)


def with_leading_rate(text: str, word: UnitWord, start: int) -> UnitWord:
    """时速六十公里 and 每秒多少米 put the time first. `start` is where the number or the unit begins."""
    if word.units[0].kind == "length" and not (lead := text[max(start - 6, 0) : start]).isascii():
        for words, symbol in table("measures")["rates"].items():
            if words in lead:
                return word._replace(units=(rate(word.units[0], unit_table().by_symbol[symbol]), word.units[0]))
    return word


def _unit_in_key(text: str, key: re.Match[str]) -> UnitWord | None:
    """`"weight_kg": 2.5`."""
    stem, _, name = key[1].rpartition("_")
    if not stem or stem.endswith("per") or name in lexicon("arguments", "no_unit_in_name"):
        return None
    word = unit_at(text, key.end(1) - len(name))
    return word if word and word.end == key.end(1) else None


def _with_half(text: str, quantity: Quantity) -> Quantity:
    """两斤半, 两个半小时, `an hour and a half`."""
    end = quantity.unit.end if quantity.unit else quantity.end + text.startswith("个半", quantity.end)
    position = skip_spaces(text, end)
    if end <= quantity.end or not (half := lexicon("measures", "and_a_half").at(text, position)):
        return quantity
    end = position + len(half)
    return replace(quantity, end=end, value=(quantity.value * 2 + 1) / 2, unit=quantity.unit or _unit_after(text, end))


def _with_compounds(text: str, quantities: list[Quantity]) -> list[Quantity]:
    joined: list[Quantity] = []
    head: Quantity | None = None
    for quantity in quantities:
        gap = text[max(head.end, head.unit.end) : quantity.start][:8] if head and head.unit else None
        follows = head and head.end <= quantity.start and gap in ("", " ", " and ", ", ", "零", "又")
        if head and head.unit and follows and text[quantity.start] != "半":
            if (decimals := _spoken_decimals(text, head, quantity)) and not gap:
                joined[joined.index(head, max(len(joined) - 8, 0))] = head = decimals
                continue
            if totals := _totals(head, quantity, bare_allowed=gap in ("", " ")):
                joined += quantity, *totals
                head = totals[-1]
                continue
        if not (text[quantity.start] == "半" and head and quantity.start - head.end <= 3 and _is_half_of(text, head)):
            joined.append(head := quantity)
    return joined


def _is_half_of(text: str, head: Quantity) -> bool:
    return _with_half(text, head) is not head


def _spoken_decimals(text: str, head: Quantity, tail: Quantity) -> Quantity | None:
    """一米八, 一米七五, 三块零五."""
    assert head.unit
    digits = as_digits(text[tail.start : tail.end])
    if tail.unit or not _SHORT_DIGITS.fullmatch(digits) or lexicon("numerals", "counters").at(text, tail.end):
        return None
    if head.unit.end != tail.start and head.end == tail.start:
        return None
    name = text[head.unit.start : head.unit.end]
    if name not in lexicon("measures", "takes_decimals"):
        return None
    return replace(head, end=tail.end, value=head.value + decimal("0." + digits))


def _totals(head: Quantity, tail: Quantity, bare_allowed: bool) -> list[Quantity]:
    """一斤二两 as 1.2 斤 and as 12 两."""
    assert head.unit
    for large in head.units:
        implied = table("measures")["next_smaller"].get(large.symbol) if bare_allowed else None
        for small in tail.units or ([unit_table().by_symbol[implied]] if implied and tail.form == "plain" else []):
            ratio = round(large.sizes[0] / small.sizes[0], 9)
            if large.converts_to(small) and 0 < tail.value < ratio and ratio > 1:
                end = tail.unit.end if tail.unit else tail.end
                total = float(head.value) * ratio + float(tail.value)
                in_small = (tail.unit or head.unit)._replace(units=(small,))
                in_large = head.unit._replace(units=(large,))
                return [Quantity(head.start, end, total / ratio, in_large), Quantity(head.start, end, total, in_small)]
    return []


def _share_units(text: str, quantities: list[Quantity]) -> None:
    joins = lexicon("measures", "joins")
    for first, second in zip(quantities[-2::-1], quantities[::-1], strict=False):
        if first.unit or not second.unit or first.form != "plain" or not 0 < second.start - first.end <= 5:
            continue
        if second.unit.start >= second.end and text[first.end : second.start].strip() in joins:
            first.unit = second.unit


def _articles(text: str, quantities: list[Quantity]) -> list[Quantity]:
    """`a ticket` and `an hour` say one, and so do `every hour` and 每天."""
    articles = []
    claimed: set[int] | None = None
    for article in _ARTICLE.finditer(text):
        if claimed is None:
            claimed = {place for quantity in quantities for place in range(*quantity.span_with_unit)}
        unit = unit_at(text, article.end())
        is_article = article[0][0] == "a"
        if article.start() in claimed or article.end() in claimed or not (unit or is_article):
            continue
        if unit and not is_article and unit.units[0].kind != "time":
            continue
        end = article.end() - (text[article.end() - 1] not in ALPHANUMERIC and article[0] != "每")
        articles.append(_with_half(text, Quantity(article.start(), end, 1, unit, "plain" if unit else "article")))
    return articles
