"""JSON values and calls as text: to show them, and to compare them."""

import json
from collections.abc import Iterable
from typing import Any

_as_json = json.JSONEncoder(ensure_ascii=False, default=str).encode
_as_sorted_json = json.JSONEncoder(ensure_ascii=False, default=str, sort_keys=True).encode


def brief(value: Any, limit: int = 80) -> str:
    """A value as JSON, short enough for a message."""
    text = _as_json(value)
    if len(text) <= limit:
        return text
    return text[: limit - 1] + "…"


def path_text(path: Iterable[str | int]) -> str:
    """Such as `items[0].sku`."""
    steps = [f"[{step}]" if isinstance(step, int) else f".{step}" for step in path]
    return "".join(steps).removeprefix(".")


def call_text(name: str, arguments: Any, limit: int = 60) -> str:
    if not isinstance(arguments, dict):
        return f"{name}({brief(arguments, 3 * limit)})"
    shown = [f"{key}={brief(value, limit)}" for key, value in arguments.items()]
    return f"{name}({', '.join(shown)})"


def canonical(value: Any) -> str:
    """One text for all spellings of the same JSON value, such as 5 and 5.0."""
    return _as_sorted_json(_with_plain_numbers(value))


def includes(actual: Any, wanted: Any) -> bool:
    """Whether `actual` is `wanted`, but for keys that `wanted` does not name."""
    if isinstance(wanted, dict):
        if not isinstance(actual, dict):
            return False
        return all(key in actual and includes(actual[key], wanted[key]) for key in wanted)
    if isinstance(wanted, list):
        if not isinstance(actual, list) or len(actual) != len(wanted):
            return False
        return all(map(includes, actual, wanted))
    return canonical(actual) == canonical(wanted)


def _with_plain_numbers(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _with_plain_numbers(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_with_plain_numbers(item) for item in value]
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value
