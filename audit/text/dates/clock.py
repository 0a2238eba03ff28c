"""Places an hour in the half of the day that the words around it name."""

from audit.text.folding import skip_spaces, skip_spaces_back
from audit.text.vocabulary import meanings

TimeMention = tuple[int, int, int]  # minutes after midnight, with the span
DAY = 24 * 60
CLOCK = r"(?P<hour>[0-9]{1,2}):(?P<minute>[0-5][0-9])(?P<second>:[0-5][0-9])?"  # the source of a pattern


def clock(minute: int) -> str:
    return f"{minute // 60:02}:{minute % 60:02}"


def place_in_day(
    text: str, hour: int, minute: int, start: int, end: int, is_24_hour: bool = False
) -> list[TimeMention]:
    """Puts an hour in the half of the day that the words around it name, or in both."""
    if hour > 24 or not 0 <= minute < 60:
        return []
    words, parts = meanings("calendar", "parts_of_day")
    after, before = skip_spaces(text, end), skip_spaces_back(text, start)
    part = ""
    if word := part_of_day_at(text, after):
        part, end = parts[word], after + len(word)
    elif (word := words.before(text, before)).replace(".", "") not in ("", "am", "pm"):  # those follow their hour
        part, start = parts[word], before - len(word)
    hours = [hour]
    if 0 < hour <= 12 and (part or not is_24_hour):
        early = hour % 12
        is_late = part == "afternoon" or (part == "night" and early > 4) or (part == "midday" and early < 4)
        hours = [early + 12 * is_late] if part else [early, early + 12]
    return [((placed * 60 + minute) % DAY, start, end) for placed in hours]


def names_a_part_of_the_day(text: str) -> bool:
    return meanings("calendar", "parts_of_day")[0].occurs_in(text)


def part_of_day_at(text: str, position: int) -> str:
    """Only English puts it after the hour."""
    word = meanings("calendar", "parts_of_day")[0].at(text, position)
    return word if word.isascii() else ""
