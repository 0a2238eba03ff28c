"""Chinese names in Latin letters. pypinyin takes 0.2 s to load, so it is loaded only when a name needs it."""

import re
from functools import lru_cache

from audit.text.folding import Span
from audit.text.lazy import lazy

_SYLLABLE = (
    "(?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])?"
    "(?:[iu]ang|iong|[aeio]ng|[iu]an|iao|uai|[aeiu]n|a[io]|ei|ou|i[aeu]|u[aeio]|ve|er|[aeiouv])"
)
_SPELLING = lazy(rf"(?:{_SYLLABLE}){{2,6}}")
_CHARACTERS = lazy("[^\\W\\x00-\\xff]{2,}")
_LONGEST = 24  # letters


def find_romanised(name: str, text: str) -> Span | None:
    """The characters in `text` that the folded `name` spells, with its surname first or last."""
    spellings = [spelling for spelling in _spellings(name) if _SPELLING.fullmatch(spelling)]
    if not spellings:
        return None
    for run in _CHARACTERS.finditer(text):
        for start in range(*run.span()):
            for spelling in spellings:
                if end := _spelt_from(spelling, text, start, run.end()):
                    return start, end
    return None


def _spellings(name: str) -> list[str]:
    words = re.split(r"[\s._'-]+", name.strip())
    if len("".join(words)) > _LONGEST:
        return []
    return list(dict.fromkeys(["".join(words), "".join(words[-1:] + words[:-1])]))


def _spelt_from(spelling: str, text: str, position: int, limit: int) -> int | None:
    if not spelling:
        return position
    if position == limit:
        return None
    for reading in _readings(text[position]):
        if spelling.startswith(reading) and (end := _spelt_from(spelling[len(reading) :], text, position + 1, limit)):
            return end
    return None


@lru_cache(maxsize=8192)
def _readings(character: str) -> tuple[str, ...]:
    """All of them, since a surname such as 单 or 曾 has a reading of its own. ü is typed as v, u or yu."""
    from pypinyin import Style, pinyin

    (readings,) = pinyin(character, style=Style.NORMAL, heteronym=True)
    return tuple({reading.replace("v", letters) for reading in readings for letters in ("v", "u", "yu")})
