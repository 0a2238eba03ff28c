"""JSON values and calls as text: to show them, and to compare them."""

import json
from collections.abc import Iterable
from typing import Any

_as_json = json.JSONEncoder(ensure_ascii=False, default=str).encode
_as_sorted_json = json.JSONEncoder(ensure_ascii=False, default=str, sort_keys=True).encode


def brief(value: Any, limit: int = 80) -> str:
    """A value as JSON, short enough for a message."""
    text = _as_json(value)
    return text if len(text) <= limit else text[: limit - 1] + "…"


def opening(text: str, length: int) -> str:
    return text if len(text) <= length else text[:length] + "…"


def path_text(path: Iterable[str | int]) -> str:
    """Such as `items[0].sku`."""
    steps = [f"[{step}]" if isinstance(step, int) else f".{step}" for step in path]
    return "".join(steps).removeprefix(".")


def call_text(name: str, arguments: Any) -> str:
    if not isinstance(arguments, dict):
        return f"{name}({brief(arguments, 180)})"
    shown = [f"{key}={brief(value, 60)}" for key, value in arguments.items()]
    return f"{name}({', '.join(shown)})"


def canonical(value: Any) -> str:
    """One text for all spellings of the same JSON value, such as 5 and 5.0."""
    return _as_sorted_json(_with_plain_numbers(value))


def includes(actual: Any, wanted: Any) -> bool:
    """Whether `actual` is `wanted`, but for keys that `wanted` does not name."""
    if isinstance(wanted, dict):
        return isinstance(actual, dict) and all(key in actual and includes(actual[key], wanted[key]) for key in wanted)
    if isinstance(wanted, list):
        return isinstance(actual, list) and len(actual) == len(wanted) and all(map(includes, actual, wanted))
    return canonical(actual) == canonical(wanted)


def _with_plain_numbers(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _with_plain_numbers(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_with_plain_numbers(item) for item in value]
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value
