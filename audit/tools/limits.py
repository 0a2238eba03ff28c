"""JSON Schema keywords as business rules. In a schema, `maximum` passes whatever is not a number; a rule must not."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from jsonschema import ValidationError

Errors = Iterator[ValidationError]
Keyword = Callable[[Any, Any, Any, Any], Errors]
# The type that each keyword judges.
JUDGES = {
    **dict.fromkeys(["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"], "number"),
    **dict.fromkeys(["minLength", "maxLength", "pattern"], "string"),
    **dict.fromkeys(["minItems", "maxItems", "uniqueItems", "contains"], "array"),
}


def as_rules(keywords: dict[str, Keyword]) -> dict[str, Keyword]:
    strict = {name: partial(_for_any_type, keywords[name], kind) for name, kind in JUDGES.items() if name in keywords}
    return keywords | strict | {"properties": partial(_unless_quoted, keywords["properties"])}


def _unless_quoted(properties: Keyword, validator: Any, fields: Any, value: Any, schema: Any) -> Errors:
    """Refuses an object or a list that was sent as a string, which would hide its fields from the rule."""
    if isinstance(value, str) and value.lstrip().startswith(("{", "[")):
        yield _wrong_type("object", value)
    yield from properties(validator, fields, value, schema)


def _for_any_type(keyword: Keyword, kind: str, validator: Any, limit: Any, value: Any, schema: Any) -> Errors:
    """Judges a number in quotes as that number, and a list item by item. What it cannot judge, it refuses."""
    if isinstance(value, list) and kind != "array":
        for index, item in enumerate(value):
            for error in _for_any_type(keyword, kind, validator, limit, item, schema):
                error.path.appendleft(index)
                yield error
    elif validator.is_type(read := _read_as(kind, value), kind):
        for error in keyword(validator, limit, read, schema):
            error.instance = value
            yield error
    elif value is not None and "type" not in schema:  # a rule that lists its types has allowed for the others
        yield _wrong_type(kind, value)


def _wrong_type(kind: str, value: Any) -> ValidationError:
    return ValidationError("has the wrong type", validator="type", validator_value=kind, instance=value)


def _read_as(kind: str, value: Any) -> Any:
    if kind == "string" and type(value) in (int, float):
        return str(value)
    for read in (int, float) if kind == "number" and isinstance(value, str) else ():
        with suppress(ValueError, OverflowError):
            if math.isfinite(number := read(value)):
                return number
    return value
