"""When two calls are the same call: by what the tool would receive, not by how the model spelt it."""

import dataclasses
from collections import deque
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from enum import Enum
from functools import cache
from typing import Any
from uuid import UUID

from audit.model.values import canonical
from audit.read.shapes import mapping
from audit.tools.arguments import parse
from audit.tools.parameters import flattened
from audit.tools.tool import Tool

_EMPTY_FACTORIES = (list, dict, set, frozenset, tuple)
_FORMATS: dict[str, Callable[[str], Any]] = {
    "uuid": UUID,
    "date-time": lambda text: datetime.fromisoformat(text.upper()),
}


class Identities:
    """One key for all the spellings of a call."""

    def __init__(self) -> None:
        self._keys: dict[Hashable, str] = {}  # by either of a call's `identities`
        self.of = cache(self._key)

    def _key(self, tool: Tool, text: str) -> str | None:
        """None if the text of its arguments is no object."""
        arguments, fault = parse(text)
        if fault:
            return None
        written, received = identities(tool, arguments)
        return self._keys.setdefault(written, self._keys.setdefault(received, written))


def identities(tool: Tool, arguments: dict[str, Any]) -> tuple[str, Hashable]:
    """The call as it was written, and as the tool receives it. Two calls that share either are the same call.

    The first is needed because a type's validator may add something new each time, such as the time of day.
    """
    given = tool.with_defaults(arguments)
    written = f"{tool.name} {canonical(given)}"
    try:
        typed = tool.convert(arguments) if tool.convert else _typed_by_schema(given, tool.schema, tool.schema)
        for name in tool.properties.keys() - given.keys():
            typed.pop(name, None)  # a factory filled it in, perhaps at random
        return written, (tool.name, _comparable(typed, given))
    except Exception:  # with the gates off, the types may not take these arguments
        return written, written


def _comparable(typed: Any, given: Any = None) -> Hashable:
    """A typed value in a form that hashes. Python knows which numbers and instants are equal.

    `given` is the JSON that it was made from.
    """
    if hasattr(typed, "get_secret_value"):
        return _comparable(typed.get_secret_value(), given)
    if isinstance(typed, Enum):
        return _comparable(typed.value)
    if isinstance(typed, bool):
        return "bool", typed  # or it would equal a number
    if isinstance(typed, float):
        return Decimal(str(typed))
    if isinstance(typed, set | frozenset):
        return frozenset(map(_comparable, typed))
    if isinstance(typed, list | tuple | deque):
        sources = given if isinstance(given, list) and len(given) == len(typed) else [None] * len(typed)
        return tuple(map(_comparable, typed, sources))
    if isinstance(typed, Mapping):
        return frozenset((_comparable(key), _comparable(typed[key], mapping(given).get(key))) for key in typed)
    if hasattr(typed, "model_fields_set") or dataclasses.is_dataclass(typed):
        return type(typed).__name__, _comparable(_chosen_fields(typed, given), given)
    if isinstance(typed, str | int | Decimal | bytes | None) or (isinstance(typed, datetime) and typed.tzinfo):
        return typed
    from pydantic_core import to_jsonable_python

    return _comparable(to_jsonable_python(typed))


def _typed_by_schema(value: Any, schema: Any, root: Any) -> Any:
    """For a tool with no Python types: the UUIDs, instants and sets that its schema declares."""
    schema = flattened(schema, root)
    if isinstance(value, dict):
        properties, others = schema.get("properties", {}), schema.get("additionalProperties")
        return {name: _typed_by_schema(item, properties.get(name, others), root) for name, item in value.items()}
    if isinstance(value, list):
        items = [_typed_by_schema(item, schema.get("items"), root) for item in value]
        return set(map(_comparable, items)) if schema.get("uniqueItems") and "prefixItems" not in schema else items
    if isinstance(value, str) and schema.get("format") in _FORMATS:
        with suppress(ValueError):  # the schema gate does not check formats
            return _FORMATS[schema["format"]](value)
    return value


def _chosen_fields(record: Any, given: Any) -> dict[str, Any]:
    """Without those that are at their default, and those that a factory filled in, which may be random."""
    if hasattr(record, "model_fields_set"):
        fields = type(record).model_fields
        values = {name: value for name, value in record if name in record.model_fields_set}
    else:
        fields = {field.name: field for field in dataclasses.fields(record)}
        values = {name: getattr(record, name) for name, field in fields.items() if not _is_made_up(field, given)}
    return {name: value for name, value in values.items() if name not in fields or value != _default(fields[name])}


def _is_made_up(field: dataclasses.Field[Any], given: Any) -> bool:
    described = field.default  # pydantic's Field(), if it was used
    is_left_out = isinstance(given, dict) and field.name not in given and not getattr(described, "validation_alias", "")
    return is_left_out and callable(getattr(described, "default_factory", field.default_factory))


def _default(field: Any) -> Any:
    return field.default_factory() if field.default_factory in _EMPTY_FACTORIES else field.default
