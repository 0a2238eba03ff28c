"""Places an hour in the half of the day that the words around it name."""

from collections.abc import Iterator

from audit.text.folding import skip_spaces, skip_spaces_back
from audit.text.vocabulary import lexicon

TimeMention = tuple[int, int, int]  # minutes after midnight, with the span
DAY = 24 * 60
CLOCK = r"(?P<hour>[0-9]{1,2}):(?P<minute>[0-5][0-9])(?P<second>:[0-5][0-9])?"  # the source of a pattern
_PARTS_OF_DAY = ("morning", "afternoon", "night", "midday")


def clock(minute: int) -> str:
    return f"{minute // 60:02}:{minute % 60:02}"


def place_in_day(
    text: str, hour: int, minute: int, start: int, end: int, is_24_hour: bool = False
) -> Iterator[TimeMention]:
    """Puts an hour in the half of the day that the words around it name, or in both."""
    if hour > 24 or not 0 <= minute < 60:
        return
    part, position = part_of_day_after(text, skip_spaces(text, end))
    if part:
        end = position
    else:
        part, position = _part_before(text, skip_spaces_back(text, start))
        if part:
            start = position
    hours = [hour]
    if 0 < hour <= 12 and (part or not is_24_hour):
        hours = _hours(hour % 12, part)
    for placed in hours:
        yield (placed * 60 + minute) % DAY, start, end


def names_a_part_of_the_day(text: str) -> bool:
    return any(lexicon("calendar", part).occurs_in(text) for part in _PARTS_OF_DAY)


def part_of_day_after(text: str, position: int) -> tuple[str, int]:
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


def _hours(early: int, part: str) -> list[int]:
    late = early + 12
    if not part:
        return [early, late]
    if part == "afternoon" or (part == "night" and early > 4) or (part == "midday" and early < 4):
        return [late]
    return [early]
