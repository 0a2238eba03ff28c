"""Finds the times of day in folded text, as minutes after midnight. 三点半 alone is both 3:30 and 15:30."""

from collections.abc import Iterator

from audit.provenance.lazy import regex
from audit.provenance.reading.chinese_numerals import values_of
from audit.provenance.reading.measure import Quantity
from audit.provenance.reading.text import skip_spaces, skip_spaces_back
from audit.provenance.tables import Lexicon, lexicon, table

Found = tuple[int, int, int]

_NUMERAL = "[0-9零〇一二两三四五六七八九十]"
_COLON = regex(r"(?<![0-9:])([0-9]{1,2})(?::([0-5][0-9])(?::[0-5][0-9])?|[.h]([0-5][0-9])(?= ?[ap]\.?m))(?![0-9])")
_NO_WEEKDAY = "(?!(?<=[周期拜])[一二三四五六])"  # 周三十点 is at ten
_CHINESE = regex(
    rf"(?<![0-9]){_NO_WEEKDAY}({_NUMERAL}{{1,3}}) ?(?:点钟?|时) ?(?:(半)|([一三])刻|({_NUMERAL}{{1,3}})分?)?"
)
_CHINESE_RANGE = regex(rf"(?<![0-9]){_NO_WEEKDAY}({_NUMERAL}{{1,3}})(?=[到至~-]{_NUMERAL}{{1,3}}点)")
_SHORT_OF = regex(rf"差({_NUMERAL}{{1,3}})([分刻])")
_RELATIVE = regex(r"\b(half|quarter|five|ten|twenty|twenty[- ]five|[0-9]{1,2})(?: minutes)? (past|after|to) $")
_MINUTES = {"half": 30, "quarter": 15, "five": 5, "ten": 10, "twenty": 20, "twenty-five": 25, "twenty five": 25}
_RANGE_END = regex(r" ?(?:-|to|and) ?[0-9]{1,2}(?::[0-9]{2})? ?[ap]\.?m\b")
_PARTS_OF_DAY = ("morning", "afternoon", "night", "midday")
_NAMED = Lexicon(table("calendar")["clock"])
DAY = 24 * 60


def times_in(text: str, quantities: list[Quantity]) -> Iterator[Found]:
    for found in _COLON.finditer(text):
        is_24_hour = found[1][0] == "0" or found[0].count(":") == 2
        yield from _placed(text, int(found[1]), int(found[2] or found[3]), *found.span(), is_24_hour)
    if not text.isascii():
        yield from _chinese(text)
    for quantity in quantities:
        yield from _english(text, quantity)
    for start, end, name in _NAMED.find_all(text):
        if not _CHINESE.match(text, end):
            yield table("calendar")["clock"][name], start, end


def _number(numeral: str) -> int:
    return int(next(iter(values_of(numeral)), 99))


def _chinese(text: str) -> Iterator[Found]:
    for found in _CHINESE.finditer(text):
        if found[0] == "一点" and lexicon("calendar", "a_little").before(text, found.start()):
            continue
        hour, (start, end) = _number(found[1]), found.span()
        short = _SHORT_OF.match(text, end) or _SHORT_OF.search(text, max(start - 5, 0), start)
        if short and (short.start() == end or short.end() == start):  # 五点差十分, 差一刻五点
            minutes = _number(short[1]) * (15 if short[2] == "刻" else 1)
            yield from _placed(text, hour - 1 or 12, 60 - minutes, min(start, short.start()), max(end, short.end()))
        else:
            minute = 30 if found[2] else _number(found[3]) * 15 if found[3] else _number(found[4] or "0")
            yield from _placed(text, hour, minute, start, end)
    for found in _CHINESE_RANGE.finditer(text):
        yield from _placed(text, _number(found[1]), 0, *found.span())


def _english(text: str, quantity: Quantity) -> Iterator[Found]:
    start, end, value = quantity.start, quantity.end, quantity.value
    if quantity.unit or text[start - 1 : start] == ":" or text[end : end + 1] == ":" or not 0 < value < 2400:
        return
    if not isinstance(value, int) or not text[start].isascii():
        return
    hour, minute = divmod(value, 100) if value > 99 else (value, 0)  # "seven thirty" is also read as 730
    after = skip_spaces(text, end)
    if relative := _RELATIVE.search(text, max(start - 32, 0), start):
        minutes = _MINUTES.get(relative[1]) or int(relative[1])
        if relative[2] != "to":
            yield from _placed(text, hour, minutes, relative.start(), end)
            return
        yield from _placed(text, hour - 1 or 12, 60 - minutes, relative.start(), end)
    if mark := lexicon("calendar", "after_an_hour").at(text, after):
        yield from _placed(text, hour, minute, start, after + len(mark))
    elif _part_after(text, after)[0] or _RANGE_END.match(text, end):
        yield from _placed(text, hour, minute, start, end)
    elif not start or lexicon("calendar", "before_an_hour").before(text, skip_spaces_back(text, start)):
        word = text[after : after + 12].split(" ")[0].strip(".,?!")
        if not word or word in lexicon("words", "common") or word.endswith(("day", "morrow")):
            yield from _placed(text, hour, minute, start, end)


def _part_after(text: str, position: int) -> tuple[str, int]:
    for part in _PARTS_OF_DAY:
        if (word := lexicon("calendar", part).at(text, position)) and word.isascii():
            return part, position + len(word)
    return "", position


def _part_before(text: str, position: int) -> tuple[str, int]:
    for part in _PARTS_OF_DAY:
        word = lexicon("calendar", part).before(text, position)
        if word and word.replace(".", "") not in ("am", "pm"):  # those belong to the hour before them
            return part, position - len(word)
    return "", position


def _placed(text: str, hour: int, minute: int, start: int, end: int, is_24_hour: bool = False) -> Iterator[Found]:
    """Puts an hour in the half of the day that the words around it name, or in both."""
    if hour > 24 or not 0 <= minute < 60:
        return
    part, position = _part_after(text, skip_spaces(text, end))
    if part:
        end = position
    elif (before := _part_before(text, skip_spaces_back(text, start)))[0]:
        part, start = before
    hours = [hour]
    if 0 < hour <= 12 and (part or not is_24_hour):
        early, late = hour % 12, hour % 12 + 12
        by_part = {"morning": [early], "afternoon": [late], "night": [late if early > 4 else early]}
        hours = by_part.get(part, [early, late]) if part != "midday" else [late if early < 4 else early]
    for placed in hours:
        yield (placed * 60 + minute) % DAY, start, end
