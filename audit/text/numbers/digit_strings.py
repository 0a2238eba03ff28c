"""Finds phone numbers and codes that are grouped or read out: `138 0013 8000`, 幺三八, `four oh seven`."""

from collections.abc import Iterator

from audit.text.en.numerals import digits_read_out
from audit.text.lazy import lazy
from audit.text.zh.numerals import as_digits

_RUN = lazy(r"[0-9]+(?:(?:[-. ]|\) ?| \()[0-9]+)*")
_GROUP = lazy("[0-9]+")
_MOST_GROUPS = 20


def digit_strings(text: str) -> Iterator[tuple[str, int, int]]:
    """Each as plain digits, with its span. A number with a country code also comes without it."""
    for run in _RUN.finditer(as_digits(text)):
        if len(groups := _GROUP.findall(run[0])) <= _MOST_GROUPS:
            yield "".join(groups), *run.span()
            if len(groups) > 1 and text[run.start() - 1 : run.start()] == "+":
                yield "".join(groups[1:]), *run.span()
    yield from digits_read_out(text)
