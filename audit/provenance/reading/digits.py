"""Finds phone numbers and codes that are grouped or read out: `138 0013 8000`, 幺三八, `four oh seven`."""

from collections.abc import Iterator

from audit.provenance.lazy import regex
from audit.provenance.reading import english_numerals
from audit.provenance.reading.chinese_numerals import DIGIT_VALUES, as_digits
from audit.provenance.tables import LETTERS

_DIGIT = f"[0-9{''.join(DIGIT_VALUES)}]"
_RUN = regex(rf"{_DIGIT}+(?:(?:[-. ]|\) ?| \(){_DIGIT}+)*|[a-z]+")
_GROUP = regex(f"{_DIGIT}+")
_MOST_GROUPS = 20
_SPOKEN_OPENERS = english_numerals.OPENERS | {"oh"}


def digit_strings(text: str) -> Iterator[tuple[str, int, int]]:
    """Each as plain digits, with its span. A number with a country code also comes without it."""
    done = 0
    for run in _RUN.finditer(text):
        if run[0][0] in LETTERS:
            if run[0] in _SPOKEN_OPENERS and run.start() >= done:
                digits, done = english_numerals.spelled_digits(text, run.start())
                if len(digits) > 2:
                    yield digits, run.start(), done
        elif len(groups := _GROUP.findall(run[0])) <= _MOST_GROUPS:
            yield as_digits("".join(groups)), *run.span()
            if len(groups) > 1 and text[run.start() - 1 : run.start()] == "+":
                yield as_digits("".join(groups[1:])), *run.span()
