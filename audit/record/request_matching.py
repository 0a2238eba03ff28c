"""What may differ between a request and its recording, and which settings would allow a given difference."""

import json
import re
from collections.abc import Collection, Iterator
from typing import Any

Names = tuple[str, ...]  # the way to a field, without the positions in lists

# In these, a field named `seed` is a tool's argument or the like, and a change to it matters.
_CONVERSATION = {"messages", "input", "contents", "system", "tools", "functions", "response_format", "text"}
_CHANGES_BY_ITSELF = re.compile(r"seed|user|nonce|timestamp|created(_at)?|prompt_cache_key|(.*[_-])?(uu)?id|.*[a-z]Id")

_WEEKDAY = r"(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)(?:[a-z]*day)?(?![a-z])|(?:星期|周)[一二三四五六日天]"
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*"
_DATE = r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?/\d\d?/\d{4}|(?:\d{4} ?年 ?)?\d\d? ?月 ?\d\d? ?日"
_DATE += rf"|{_MONTH} \d\d?,? \d{{4}}|\d\d? {_MONTH},? \d{{4}}"
_DATE += rf"|{_MONTH} +\d\d? [\d:]{{8}}(?: [A-Z]{{3,4}})? \d{{4}}"  # as C and Java print it
_TIME = r"\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AP]M)?|\d\d?[时点]\d\d?分(?:\d\d?秒)?"
_PIECE = f"(?:{_DATE}|{_TIME}|{_WEEKDAY})"
_STAMP = re.compile(rf"{_PIECE}(?:[ T,，(（]{{0,2}}{_PIECE})*")
# Each part of a stamp, with a pattern for what may stand there on another day. They are replaced in this order.
_STAMP_PARTS = {
    "[.(]": r"\\\g<0>",
    r"(?<=[a-z]) +(?=\d)": " +",
    r"\d+": r"\\d+",
    "[A-Z][a-z]+": "[A-Z][a-z]+",
    "[AP]M": "[AP]M",
    "(?<=[期周]).": ".",
}


def without(data: Any, ignore: Collection[str], within: Names = ()) -> Any:
    """A request's body without the ignored fields."""
    if isinstance(data, list):
        return [without(item, ignore, within) for item in data]
    if not isinstance(data, dict):
        return data
    kept = {}
    for name, value in data.items():
        names = (*within, name)
        if _shortest_name(names) not in ignore and ".".join(names) not in ignore:
            kept[name] = without(value, ignore, names)
    return kept


def settings_for(recorded: Any, today: Any) -> list[str]:
    """The settings that would make two bodies equal, if they differ only in what changes by itself.

    Each reads the same in TOML and in Python: `ignore = ["seed"]`.
    """
    ignore = []
    volatile = []
    for names, old, new in _changes(recorded, today, ()):
        if names and _is_bookkeeping(names):
            ignore.append(_shortest_name(names))
        elif patterns := _stamp_patterns(old, new):
            volatile += patterns
        else:
            return []
    settings = {"ignore": sorted(set(ignore)), "volatile": sorted(set(volatile))}
    return [f"{name} = {json.dumps(items, ensure_ascii=False)}" for name, items in settings.items() if items]


def _shortest_name(names: Names) -> str:
    return names[-1] if _CONVERSATION.isdisjoint(names[:-1]) else ".".join(names)


def _is_bookkeeping(names: Names) -> bool:
    return _CONVERSATION.isdisjoint(names) and bool(_CHANGES_BY_ITSELF.fullmatch(names[-1]))


def _changes(old: Any, new: Any, names: Names) -> Iterator[tuple[Names, Any, Any]]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for name in old | new:
            yield from _changes(old.get(name, ...), new.get(name, ...), (*names, name))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for old_item, new_item in zip(old, new, strict=True):
            yield from _changes(old_item, new_item, names)
    else:
        yield names, old, new


def _stamp_patterns(old: Any, new: Any) -> list[str]:
    """If two texts differ only in dates and times: a pattern for each, whole, so that it holds tomorrow too."""
    if not (isinstance(old, str) and isinstance(new, str)) or _STAMP.split(old) != _STAMP.split(new):
        return []
    pairs = zip(_STAMP.findall(old), _STAMP.findall(new), strict=True)
    return [_pattern_for(stamp) for pair in pairs if pair[0] != pair[1] for stamp in pair]


def _pattern_for(stamp: str) -> str:
    for part, pattern in _STAMP_PARTS.items():
        stamp = re.sub(part, pattern, stamp)
    return stamp
