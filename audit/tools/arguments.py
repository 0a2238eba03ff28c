"""Argument text to an object, strictly. Nothing is repaired, unwrapped or coerced."""

import json
import math
import re
from typing import Any, NamedTuple

from audit.messages import paragraph, words

MAX_DEPTH = 64
MAX_DIGITS = 100
_SURROGATE = re.compile("[\ud800-\udfff]")
_KINDS = {str: "string", list: "array", bool: "boolean", dict: "object"}


class Arguments(NamedTuple):
    value: Any  # the object, or the raw text if `fault` says why it is not one
    fault: str | None = None


def parse(text: str, cut_off: bool = False) -> Arguments:
    """`cut_off` says that the reply ended early, which is then the cause of any broken text."""
    if not text.strip():
        return Arguments({}, words("refusals.arguments.cut-before") if cut_off else None)
    try:
        value = _DECODER.decode(text)
        if text.count("{") + text.count("[") > MAX_DEPTH or "\\u" in text or _SURROGATE.search(text):
            _check_nested(value, 1)
    except RecursionError:
        return Arguments(text, words("refusals.arguments.deep", count=MAX_DEPTH))
    except json.JSONDecodeError as error:
        if cut_off:
            return Arguments(text, words("refusals.arguments.cut"))
        return Arguments(text, words("refusals.arguments.not-json", json=error.msg, position=error.pos + 1))
    except ValueError as error:  # JSON that Python accepts and should not
        return Arguments(text, str(error))
    if isinstance(value, dict):
        return Arguments(value)
    fault = words("refusals.arguments.not-object", kind=kind_of(value))
    if isinstance(value, str) and value.lstrip().startswith("{"):
        return Arguments(text, paragraph([fault, words("refusals.arguments.twice")]))
    return Arguments(text, fault)


def kind_of(value: Any) -> str:
    return "null" if value is None else words(f"refusals.kind.{_KINDS.get(type(value), 'number')}")


def _number(text: str) -> int | float:
    if len(text) > MAX_DIGITS:
        raise ValueError(words("refusals.arguments.long-number", count=MAX_DIGITS))
    if text.lstrip("-").isdecimal():
        return int(text)
    number = float(text)
    if not math.isfinite(number):
        raise ValueError(words("refusals.arguments.not-finite", number=text))
    return number


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(words("refusals.arguments.key-twice", key=json.dumps(key[:40])))
        found[key] = value
    return found


def _check_nested(value: Any, depth: int) -> None:
    if isinstance(value, str):
        if _SURROGATE.search(value):
            raise ValueError(words("refusals.arguments.surrogate"))
    elif isinstance(value, dict | list):
        if depth > MAX_DEPTH:
            raise RecursionError
        inside = [*value.keys(), *value.values()] if isinstance(value, dict) else value
        for item in inside:
            _check_nested(item, depth + 1)


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_float=_number, parse_int=_number, parse_constant=_number)
