"""A number with its unit, and how to tell the unit beside a number from a word that only looks like one."""

from dataclasses import dataclass
from typing import Literal

from audit.text.folding import ALPHANUMERIC, DIGITS, skip_spaces, skip_spaces_back
from audit.text.languages import pattern
from audit.text.numbers.in_digits import Exact
from audit.text.phrases import LETTERS
from audit.text.units.table import Unit, UnitWord, rate, unit_at, unit_table
from audit.text.vocabulary import cues, lexicon, table

Form = Literal["plain", "ratio", "calendar", "code", "article"]


@dataclass(slots=True)
class Quantity:
    start: int
    end: int
    value: Exact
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


def unit_around(text: str, start: int, end: int) -> UnitWord | None:
    after, before = unit_after(text, end), unit_before(text, start)
    # In `$50 CAD` the word is more precise than the sign.
    if before and not (after and after.units[0].is_currency and after.end - after.start > 1):
        return before
    return after and with_leading_rate(text, after, start)


def unit_after(text: str, end: int) -> UnitWord | None:
    position = skip_spaces(text, end + (text[end : end + 1] == "-"))
    word = unit_at(text, position)
    if not word and (filler := lexicon("measures", "fillers").at(text, position)):
        if filler in cues("articles") and not text.endswith(("1/2", "½", *cues("shares")), 0, end):
            return None  # `200 a night` is a rate, and no number of nights
        word = unit_at(text, skip_spaces(text, position + len(filler)))
    if word and word.is_short and not _is_unit_here(text, word, end):
        return None
    return word


def _is_unit_here(text: str, word: UnitWord, number_end: int) -> bool:
    """Word sense for the short names that follow a number."""
    name = text[word.start : word.end]
    following = text[word.end : word.end + 2]
    is_glued = word.start == number_end
    after = skip_spaces(text, word.end)
    ahead = text[after : after + 1]
    if name == "in":
        return is_glued or ahead not in ALPHANUMERIC or bool(lexicon("measures", "follows_an_inch").at(text, after))
    if name in ("'", '"', "''"):
        is_in_quotes = name == '"' and text.count(name, max(word.start - 200, 0), word.start) % 2
        return is_glued and not is_in_quotes and following[:1] not in LETTERS | set(",}]:")
    if name in ("k", "m", "b", "w") and is_glued and (scaled := unit_at(text, after)):
        return scaled.units[0].kind != "money"  # 1.8M dollars
    if name in ("c", "f") and ahead in LETTERS:  # as often a seat, a form or a model
        is_cued = lexicon("measures", "near_a_temperature").occurs_in(text[max(number_end - 32, 0) : after + 10])
        return is_cued or bool(pattern("to_a_temperature").match(text, after))
    return not (name in LETTERS and following[:1] in ("-", "'", "&", ".") and following[1:] in LETTERS)  # 3 T-shirts


def unit_before(text: str, start: int) -> UnitWord | None:
    """$5, USD 5, 人民币五百, 摄氏二十度."""
    end = skip_spaces_back(text, start)
    if not (name := unit_table().leading_names.before(text, end)):
        return None
    number_end = skip_spaces_back(text, end - len(name))
    is_taken = text[number_end - 1 : number_end] in DIGITS and name[-1].isalpha()
    return None if is_taken else UnitWord(end - len(name), end, unit_table().by_name[name], False)


def with_leading_rate(text: str, word: UnitWord, start: int) -> UnitWord:
    """时速六十公里 and 每秒多少米 put the time first. `start` is where the number or the unit begins."""
    if word.units[0].kind == "length":
        for words, symbol in table("measures")["rates"].items():
            if words in text[max(start - 6, 0) : start]:
                return word._replace(units=(rate(word.units[0], unit_table().by_symbol[symbol]), word.units[0]))
    return word


def counts(text: str, end: int) -> bool:
    """Whether a counter or a unit follows a number. 每周三次 and 每月500元 count something, and so hold no date."""
    return bool(lexicon("numerals", "counters").at(text, end) or unit_at(text, skip_spaces(text, end)))
