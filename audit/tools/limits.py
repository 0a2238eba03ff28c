"""JSON Schema keywords as business rules. In a schema, `maximum` passes whatever is not a number; a rule must not."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from jsonschema import ValidationError

Keyword = Callable[[Any, Any, Any, Any], Iterator[ValidationError]]
# The type that each keyword judges.
JUDGES = {
    **dict.fromkeys(["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"], "number"),
    **dict.fromkeys(["minLength", "maxLength", "pattern"], "string"),
    **dict.fromkeys(["minItems", "maxItems", "uniqueItems", "contains"], "array"),
}


def as_rules(keywords: dict[str, Keyword]) -> dict[str, Keyword]:
    strict = {name: _for_any_type(keywords[name], kind) for name, kind in JUDGES.items() if name in keywords}
    return keywords | strict | {"properties": _refusing_quoted_json(keywords["properties"])}


def _refusing_quoted_json(properties: Keyword) -> Keyword:
    """Refuses an object or a list that was sent as a string, which would hide its fields from the rule."""

    def check(validator: Any, fields: Any, value: Any, schema: Any) -> Iterator[ValidationError]:
        if isinstance(value, str) and value.lstrip().startswith(("{", "[")):
            yield _wrong_type("object", value)
        yield from properties(validator, fields, value, schema)

    return check


def _wrong_type(kind: str, value: Any) -> ValidationError:
    return ValidationError("has the wrong type", validator="type", validator_value=kind, instance=value)


def _for_any_type(keyword: Keyword, kind: str) -> Keyword:
    """Judges a number in quotes as that number, and a list item by item. What it cannot judge, it refuses."""

    def check(validator: Any, limit: Any, value: Any, schema: Any) -> Iterator[ValidationError]:
        if isinstance(value, list) and kind != "array":
            for index, item in enumerate(value):
                for error in check(validator, limit, item, schema):
                    error.path.appendleft(index)
                    yield error
            return
        read = _read_as(kind, value)
        if validator.is_type(read, kind):
            for error in keyword(validator, limit, read, schema):
                error.instance = value
                yield error
        elif value is not None and "type" not in schema:  # a rule that lists its types has allowed for the others
            yield _wrong_type(kind, value)

    return check


def _read_as(kind: str, value: Any) -> Any:
    if kind == "string" and type(value) in (int, float):
        return str(value)
    for read in (int, float) if kind == "number" and isinstance(value, str) else ():
        with suppress(ValueError, OverflowError):
            if math.isfinite(number := read(value)):
                return number
    return value
