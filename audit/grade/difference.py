"""Where two JSON values differ, in lines short enough to read."""

from collections.abc import Iterator
from itertools import islice, zip_longest
from os.path import commonprefix
from typing import Any

from audit.messages import Words, words
from audit.model.values import brief, path_text

_ABSENT: Any = object()
_CONTEXT = 24  # characters shown before the place where two texts part
_WIDTH = 100
_MOST_SHOWN = 4


def describe(recorded: Any, today: Any) -> tuple[Words, ...]:
    """A few indented lines for each of the first differences."""
    return tuple(islice(_differences(recorded, today, ()), _MOST_SHOWN))


def _differences(old: Any, new: Any, path: tuple[str | int, ...]) -> Iterator[Words]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from _differences(old.get(key, _ABSENT), new.get(key, _ABSENT), (*path, key))
    elif isinstance(old, list) and isinstance(new, list) and any(isinstance(item, dict) for item in old + new):
        for index, (old_item, new_item) in enumerate(zip_longest(old, new, fillvalue=_ABSENT)):
            yield from _differences(old_item, new_item, (*path, index))
    else:
        old, new = _without_shared_opening(old, new)
        key = "difference.part" if path else "difference.whole"
        yield words(key, path=path_text(path), recorded=_shown(old), today=_shown(new))


def _without_shared_opening(old: Any, new: Any) -> tuple[Any, Any]:
    if isinstance(old, str) and isinstance(new, str):
        start = len(commonprefix([old, new])) - _CONTEXT  # noqa: RUF071 (these are not paths)
        if start > 0:
            return "…" + old[start:], "…" + new[start:]
    return old, new


def _shown(value: Any) -> str:
    return "—" if value is _ABSENT else brief(value, _WIDTH)
