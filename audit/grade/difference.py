"""Where two JSON values differ, in lines short enough to read."""

from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import Any

from audit.model.findings import Words
from audit.tools.arguments import brief
from audit.tools.faults import path_text

_ABSENT: Any = object()
_CONTEXT, _WIDTH, _SHOWN = 24, 100, 4


def describe(recorded: Any, today: Any) -> Words:
    """A few indented lines for each of the first differences."""
    found = list(islice(_differences(recorded, today, ()), _SHOWN))
    return Words(
        *(
            "".join((f"\n  {path}" if path else "") + f"\n  - {was}{old}\n  + {now}{new}" for path, old, new in found)
            for was, now in (("recorded: ", "today:    "), ("录制时：", "现在：  "))
        )
    )


def _differences(old: Any, new: Any, path: tuple[str | int, ...]) -> Iterator[tuple[str, str, str]]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from _differences(old.get(key, _ABSENT), new.get(key, _ABSENT), (*path, key))
    elif isinstance(old, list) and isinstance(new, list) and any(isinstance(item, dict) for item in old + new):
        for index, pair in enumerate(zip_longest(old, new, fillvalue=_ABSENT)):
            yield from _differences(*pair, (*path, index))
    else:
        if isinstance(old, str) and isinstance(new, str) and (start := _shared(old, new) - _CONTEXT) > 0:
            old, new = "…" + old[start:], "…" + new[start:]
        yield path_text(path), _shown(old), _shown(new)


def _shared(old: str, new: str) -> int:
    """The length of the beginning that both have."""
    return next(at for at, (a, b) in enumerate(zip_longest(old, new)) if a != b)


def _shown(value: Any) -> str:
    return "—" if value is _ABSENT else brief(value, _WIDTH)
