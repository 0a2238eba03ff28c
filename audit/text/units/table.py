"""The table of units: which one a word names, by longest match, and how two of them convert."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from audit.text.folding import DIGITS, skip_spaces, split_name
from audit.text.phrases import Lexicon
from audit.text.vocabulary import cues, lexicon, phrases, table


@dataclass(frozen=True, slots=True, eq=False)
class Unit:
    """There is one of each, so they compare by identity."""

    symbol: str
    kind: str
    sizes: tuple[float, float]  # in the kind's base unit, by each of two conventions
    zero: float = 0.0

    @property
    def is_currency(self) -> bool:
        return self.kind == "money" and self.sizes[0] == 1

    def converts_to(self, other: "Unit") -> bool:
        return self.kind == other.kind and self is not other and not (self.is_currency and other.is_currency)

    def convert(self, value: float, other: "Unit") -> Iterator[float]:
        for size, other_size in dict.fromkeys(zip(self.sizes, other.sizes, strict=True)):
            yield (value * size + self.zero - other.zero) / other_size


class UnitWord(NamedTuple):
    start: int
    end: int
    units: tuple[Unit, ...]  # every unit that it can mean
    is_short: bool  # it is also an ordinary word or letter


class UnitTable:
    def __init__(self) -> None:
        self.by_symbol: dict[str, Unit] = {}
        self.by_name: dict[str, tuple[Unit, ...]] = {}
        self.full_names: set[str] = set()
        for kind, rows in table("units").items():
            for row in rows.splitlines():
                symbol, size, names, short_names = map(str.strip, row.split(";"))
                sizes = size.split()
                zero = table("measures")["zeros"].get(symbol, 0.0)
                unit = Unit(symbol, kind, (float(sizes[0]), float(sizes[-1])), zero)
                names += "|" + table("unit_names")["names"].get(symbol, "")
                short_names += "|" + table("unit_names")["short_names"].get(symbol, "")
                self._add(unit, _with_plurals(phrases(names)), [symbol, *phrases(short_names)])
        self._add_powers()
        self.names = Lexicon([*self.by_name, *phrases(table("measures")["lookalikes"])])
        self.leading_names = Lexicon(name for name, units in self.by_name.items() if _may_lead(name, units[0]))

    def _add(self, unit: Unit, names: list[str], short_names: list[str]) -> None:
        unit = self.by_symbol.setdefault(unit.symbol, unit)
        self.full_names.update(names)
        for name in (*names, *short_names):
            if unit not in (known := self.by_name.get(name, ())):
                self.by_name[name] = (*known, unit)

    def _add_powers(self) -> None:
        measures = table("measures")
        spellings: dict[str, list[str]] = {symbol: [] for symbol in phrases(measures["take_powers"])}
        for name, units in self.by_name.items():
            if units[0].symbol in spellings:
                spellings[units[0].symbol].append(name)
        for power, mark, kind, entry in ((2, "²", "area", "squared"), (3, "³", "volume", "cubed")):
            prefixes = measures[entry].replace("\n", "|").split("|")
            for symbol, written in spellings.items():
                size = self.by_symbol[symbol].sizes[0] ** power
                names = [prefix + name for name in written for prefix in prefixes if prefix.isascii() == name.isascii()]
                names += f"{symbol}{power}", f"{symbol}^{power}", symbol + mark
                self._add(Unit(f"{symbol}{power}", kind, (size, size)), names, [])


def _may_lead(name: str, unit: Unit) -> bool:
    """Whether it can stand before its number."""
    is_sign = unit.kind == "money" and (not name[-1].isalpha() or (len(name) == 3 and name in (unit.symbol, "rmb")))
    return is_sign or name.endswith(cues("leading_endings"))


def _with_plurals(names: list[str]) -> list[str]:
    return names + [name + "s" for name in names if len(name) > 3 and name.isascii() and name[-1] not in "s$"]


@cache
def unit_table() -> UnitTable:
    return UnitTable()


@cache
def rate(above: Unit, below: Unit) -> Unit:
    symbol, size = f"{above.symbol}/{below.symbol}", above.sizes[0] / below.sizes[0]
    return unit_table().by_symbol.get(symbol) or Unit(symbol, f"{above.kind}/{below.kind}", (size, size))


def unit_at(text: str, start: int) -> UnitWord | None:
    """The unit that begins at `start`, with what carries it on: `degrees Celsius`, 块港币, 公里每小时."""
    if not (word := _simple_unit_at(text, start)):
        return None
    after = skip_spaces(text, word.end)
    kind = word.units[0].kind
    if kind in ("angle", "money") and (precise := _simple_unit_at(text, after)):
        scale = kind == "angle" and any(unit.kind == "temperature" for unit in precise.units)
        currency = word.units[0].is_currency and precise.units[0].is_currency and precise.end - after > 1
        if scale or currency:
            return UnitWord(start, precise.end, precise.units, False)
    if per := lexicon("measures", "per").at(text, after):
        return _rate(text, word, per, after + len(per)) or word
    return word


def _simple_unit_at(text: str, start: int) -> UnitWord | None:
    known = unit_table()
    name = known.names.at(text, start)
    end = start + len(name)
    if name not in known.by_name or (name[-1] in DIGITS and text[end : end + 1] in DIGITS):
        return None
    return UnitWord(start, end, known.by_name[name], name not in known.full_names)


def _rate(text: str, above: UnitWord, per: str, position: int) -> UnitWord | None:
    position = skip_spaces(text, position)
    below = _simple_unit_at(text, position)
    if not below and (hour := lexicon("measures", "per_hour").at(text, position)):
        below = UnitWord(position, position + len(hour), (unit_table().by_symbol["h"],), True)
    if not below or above.units[0].kind in ("money", "time"):
        return None  # a price per kilo is still in its currency, and hours a day are hours
    if per in cues("articles") and text[below.start : below.end] not in cues("rates_with_an_article"):
        return None
    if above.units[0].kind == below.units[0].kind != "mass":
        return None  # "km/mi" is a choice
    rates = tuple(rate(top, bottom) for top in above.units for bottom in below.units)
    is_speed = rates[0].kind == "length/time" and below.units[0].sizes[0] <= 3600
    if not is_speed:
        rates += above.units
    return UnitWord(above.start, below.end, rates, False)


@lru_cache(maxsize=1024)  # asked of every word in the name and description of an argument
def units_named(name: str) -> tuple[Unit, ...]:
    """The units that a whole value such as `km`, `SQUARE_METERS` or `摄氏度` can stand for."""
    for spelling in (split_name(name.lower()).strip(), split_name(name).strip()):
        if unit := unit_table().by_symbol.get(spelling):
            # In a tool's own vocabulary a symbol means one thing, but `m` may be minutes and `cal` kilocalories.
            return tuple(dict.fromkeys((unit, *unit_table().by_name[spelling])))
        if (word := unit_at(spelling, 0)) and word.end == len(spelling):
            return without_numerators(word.units)
    return ()


def without_numerators(units: tuple[Unit, ...]) -> tuple[Unit, ...]:
    """In a sentence, `500 mg/day` also gives milligrams. A tool that says mg/day means only that."""
    if "/" not in units[0].kind:
        return units
    return tuple(unit for unit in units if "/" in unit.kind)
