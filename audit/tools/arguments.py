"""Argument text to an object, strictly. Nothing is repaired, unwrapped or coerced."""

import json
import math
import re
from typing import Any, NamedTuple

MAX_DEPTH = 64
MAX_DIGITS = 100
_SURROGATE = re.compile("[\ud800-\udfff]")
_KINDS = {str: "a string", list: "an array", bool: "a boolean", type(None): "null", dict: "an object"}


class Arguments(NamedTuple):
    value: Any  # the object, or the raw text if `fault` says why it is not one
    fault: str | None = None


class _RefusedError(ValueError):
    """JSON that Python accepts and should not."""


def parse(text: str, cut_off: bool = False) -> Arguments:
    """`cut_off` says that the reply ended early, which is then the cause of any broken text."""
    if not text.strip():
        if cut_off:
            return Arguments({}, "The call was cut off before its arguments began.")
        return Arguments({})
    try:
        value = _DECODER.decode(text)
        _check_nested(value, 1)
    except _RefusedError as error:
        return Arguments(text, f"The arguments hold {error}.")
    except RecursionError:
        return Arguments(text, f"The arguments hold more than {MAX_DEPTH} levels of nesting.")
    except json.JSONDecodeError as error:
        if cut_off:
            return Arguments(text, "The arguments were cut off before their end. Send them whole, and shorter.")
        return Arguments(text, f"The arguments are not valid JSON ({error.msg}: character {error.pos + 1}).")
    if isinstance(value, dict):
        return Arguments(value)
    fault = f"The arguments are {kind_of(value)}, not an object."
    if isinstance(value, str) and value.lstrip().startswith("{"):
        fault += " They were encoded twice: send the object itself, with no quotes around it."
    return Arguments(text, fault)


def kind_of(value: Any) -> str:
    return _KINDS.get(type(value), "a number")


def _number(text: str) -> int | float:
    if len(text) > MAX_DIGITS:
        raise _RefusedError(f"a number of more than {MAX_DIGITS} digits")
    if text.lstrip("-").isdecimal():
        return int(text)
    number = float(text)
    if not math.isfinite(number):
        raise _RefusedError(f"{text}, which is not a finite number")
    return number


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise _RefusedError(f"the key {json.dumps(key[:40])} twice")
        found[key] = value
    return found


def _check_nested(value: Any, depth: int) -> None:
    if isinstance(value, str):
        if _SURROGATE.search(value):
            raise _RefusedError("half of a Unicode character (a lone surrogate)")
    elif isinstance(value, dict | list):
        if depth > MAX_DEPTH:
            raise RecursionError
        inside = [*value.keys(), *value.values()] if isinstance(value, dict) else value
        for item in inside:
            _check_nested(item, depth + 1)


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_float=_number, parse_int=_number, parse_constant=_number)
