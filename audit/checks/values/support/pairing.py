"""Tells which arguments are units, which number each belongs to, and what unit a number's own name gives it."""

from functools import lru_cache
from typing import Any, Literal

from audit.checks.values.value import Value
from audit.evidence.schema import Slot, name_words, trait_names
from audit.text.dialogue.stance import clause_around
from audit.text.folding import fold, skip_spaces, skip_spaces_back
from audit.text.languages import pattern
from audit.text.lazy import lazy
from audit.text.phrases import LETTERS
from audit.text.units.table import Unit, UnitWord, unit_at, unit_table, units_named, without_numerators
from audit.text.vocabulary import lexicon, table

UnitRole = Literal["source", "target", "either"]

_OPENING = lazy(r"[a-z]+|[^\x00-\x7f]|\$")
_LONGEST_UNIT = 32


def unit_named_by(raw: Any, slot: Slot) -> tuple[Unit, ...] | None:
    """The units that a value stands for, none for a unit that is not in the table, and None if it is no unit."""
    return _unit_named_by(raw, slot) if isinstance(raw, str) and 0 < len(raw) <= _LONGEST_UNIT else None


@lru_cache(maxsize=4096)
def _unit_named_by(raw: str, slot: Slot) -> tuple[Unit, ...] | None:
    if raw[-2:].isdigit():  # most values are ids
        return None
    units, words = units_named(raw), name_words(slot.name)
    if slot.is_named("unit") and (units or not slot.is_named("other_unit")):
        ends_in_unit = not words or "unit" in trait_names(words[-1])
        return _among(units, slot) if units or (ends_in_unit and not any(map(str.isdigit, raw))) else None
    if not units:
        return None
    full_names = unit_table().full_names
    if slot.members:  # S, M and L are all symbols of units, and day, week and month are more often periods
        listed = [member for member in slot.members if units_named(member[:_LONGEST_UNIT])]
        spelled_out = any(fold(member) in full_names for member in listed)
        is_unit = len(listed) * 3 > len(slot.members) * 2 and spelled_out and units[0].kind != "time"
    else:
        has_direction = len(words) == 1 and (slot.is_named("source") or slot.is_named("target"))
        is_unit = fold(raw) in full_names and (has_direction or (units[0].is_currency and raw.isupper()))
    return _among(units, slot) if is_unit or slot.has("unit") else None


def _among(units: tuple[Unit, ...], slot: Slot) -> tuple[Unit, ...]:
    """`m` is metres in a list of lengths and minutes in a list of times."""
    named = [units_named(member[:_LONGEST_UNIT]) for member in slot.members] if len(units) > 1 else []
    kinds = {listed[0].kind for listed in named if len(listed) == 1}
    if slot.is_named("currency"):
        kinds = {"money"}
    fitting = [unit for unit in units if unit.kind in kinds]
    return tuple(unit for unit in units if unit.kind == fitting[0].kind) if fitting else units


def role_of(unit: Value) -> UnitRole:
    if own := _stated_role(unit.slot):
        return own
    has_target = any(_stated_role(other.slot) == "target" for other in unit.group.units)
    return "source" if has_target else "either"


@lru_cache(maxsize=2048)
def _stated_role(slot: Slot) -> UnitRole | None:
    if slot.is_named("target") != slot.is_named("source"):
        return "target" if slot.is_named("target") else "source"
    if slot.has("target") != slot.has("source"):
        return "target" if slot.has("target") else "source"
    return None


def numbers_of(unit: Value) -> list[Value]:
    """The numbers that a unit argument measures: `weight` for `weight_unit`, else all that no other unit claims."""
    numbers = [
        number
        for number in unit.group.numbers
        if not declared_units(number.slot) and not (isinstance(number.raw, str) and number.slot.is_named("identifier"))
    ]
    if len(numbers) < 2:
        return numbers
    if named := [number for number in numbers if _share_a_word(unit, number)]:
        return named
    if unit.units and unit.units[0].kind == "money":
        numbers = [number for number in numbers if number.slot.has("money")] or numbers
    others = [other for other in unit.group.units if other is not unit]
    free = [number for number in numbers if not any(_share_a_word(other, number) for other in others)]
    measured = [
        number for number in free if not number.slot.is_named("identifier") and not number.slot.is_named("setting")
    ]
    return [number for number in measured if not number.slot.is_named("count")] or measured


def _share_a_word(unit: Value, number: Value) -> bool:
    return not set(name_words(unit.slot.name)).isdisjoint(name_words(number.slot.name))


def paired_units(number: Value) -> tuple[Unit, ...]:
    """The unit that another argument gives this number."""
    for unit in number.group.units:
        if unit.units and role_of(unit) != "target" and number in numbers_of(unit):
            return unit.units
    return ()


@lru_cache(maxsize=2048)
def declared_units(slot: Slot) -> tuple[Unit, ...]:
    """The unit that a number's name or description gives it: `amount_fen`, "in minutes", 单位元."""
    in_name, described = _in_name(slot.name), _in_description(slot.description)
    units = tuple(unit for unit in in_name if unit in described) or in_name or described
    money = tuple(unit for unit in units if unit.kind == "money")
    return money if money and slot.has("money") else units  # 分 is also a minute


def usual_units(slot: Slot) -> tuple[Unit, ...]:
    """What an argument such as `age` is counted in where nothing says otherwise."""
    usual = table("measures")["usual"]
    return tuple(unit_table().by_symbol[usual[word]] for word in name_words(slot.name) if word in usual)


def _in_name(name: str) -> tuple[Unit, ...]:
    words = name_words(name)
    if "per" in words:
        before = words.index("per")
        return units_named(" ".join(words[max(before - 1, 0) : before + 2])) or _in_name("_".join(words[:before]))
    if words[-1:] in (("min",), ("s",)) and lexicon("arguments", "durations").occurs_in(" ".join(words)):
        return units_named(words[-1])[:1]
    for word in reversed(words):
        if word not in lexicon("arguments", "no_unit_in_name") and (len(word) > 1 or len(words) > 1):
            units = units_named(word)
            # `year` and `month` are places in the calendar; `years` and `months` are lengths of time.
            if units and (units[0].kind != "time" or word.endswith(("s", "sec", "hr"))):
                return units if len(word) > 1 else units[:1]
    return ()


def _in_description(text: str) -> tuple[Unit, ...]:
    """A full name is preferred, since the letter in "the width (L), in metres" is no litre."""
    words = [word for opening in _OPENING.finditer(text) if (word := unit_at(text, opening.start()))]
    cued = [word for word in words if _is_cued(text, word)]
    if not cued:
        return ()
    word = min(cued, key=lambda word: word.is_short)
    after = skip_spaces(text, word.end)
    join = lexicon("dialogue", "separators").at(text, after)
    if join and unit_at(text, skip_spaces(text, after + len(join))):
        return ()  # "in kg or lb"
    return without_numerators(word.units)


def _is_cued(text: str, word: UnitWord) -> bool:
    name = text[word.start : word.end]
    opens_a_compound = name in LETTERS and text.startswith(("-", "/"), word.end)
    if name in lexicon("words", "common") or (len(name) == 1 and opens_a_compound):
        return False
    cue = lexicon("arguments", "unit_cues").before(text, skip_spaces_back(text, word.start))
    if cue in lexicon("arguments", "weak_unit_cues") and word.is_short:
        return bool(lexicon("arguments", "unit_cue_endings").at(text, skip_spaces(text, word.end)))
    if cue or (word.start == 0 and not word.is_short):  # "Seconds from the start"
        return True
    if word.end == len(text) and text.endswith("，", 0, word.start):  # 搜索半径，公里
        return True
    is_in_first_clause = clause_around(text, word.start, word.end)[0] == 0
    return is_in_first_clause and word.units[0].kind == "time" and bool(pattern("count_ending").match(text, word.end))


def system_members(raw: str) -> list[Unit]:
    """The everyday units of `metric` or `imperial`."""
    symbols = table("measures")["systems"].get(fold(raw), "")
    return [unit_table().by_symbol[symbol] for symbol in symbols.split("|") if symbol]
