"""When two calls are the same call: by what the tool would receive, not by how the model spelt it."""

import dataclasses
import decimal
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from decimal import Decimal
from enum import Enum
from typing import Any
from uuid import UUID

from audit.model.values import canonical
from audit.read.shapes import mapping
from audit.tools.arguments import parse
from audit.tools.parameters import flattened
from audit.tools.tool import Tool

_EXACT = decimal.Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN)
_EMPTY_FACTORIES = (list, dict, set, frozenset, tuple)
_FORMATS: dict[str, Callable[[str], Any]] = {
    "uuid": UUID,
    "date-time": lambda text: datetime.fromisoformat(text.upper()),
}


class Identities:
    """One key for all the spellings of a call."""

    def __init__(self) -> None:
        self._by_spelling: dict[str, str] = {}
        self._by_text: dict[tuple[str, str], str | None] = {}

    def of(self, tool: Tool, text: str) -> str | None:
        """None if the text of its arguments is no object."""
        key = tool.name, text
        if key not in self._by_text:
            arguments, fault = parse(text)
            self._by_text[key] = None if fault else self._by_spelling.setdefault(*identities(tool, arguments))
        return self._by_text[key]


def identities(tool: Tool, arguments: dict[str, Any]) -> tuple[str, str]:
    """The call as it was written, and as the tool receives it. Two calls that share either are the same call.

    The first is needed because a type's validator may add something new each time, such as the time of day.
    """
    given = tool.with_defaults(arguments)
    written = f"{tool.name} written {canonical(given)}"
    try:
        typed = tool.convert(arguments) if tool.convert else typed_by_schema(given, tool.schema, tool.schema)
        for name in tool.properties.keys() - given.keys():
            typed.pop(name, None)  # a factory filled it in, perhaps at random
        return written, f"{tool.name} typed {canonical(meaning(typed, given))}"
    except Exception:  # with the gates off, the types may not take these arguments
        return written, written


def meaning(typed: Any, given: Any = None) -> Any:
    """A typed value as JSON data, with one spelling for all that are equal.

    `given` is the JSON that it was made from. A field that a factory filled in is left out: it may be random.
    """
    if hasattr(typed, "get_secret_value"):  # its own text is a mask, the same for every secret
        return meaning(typed.get_secret_value(), given)
    if isinstance(typed, Enum):
        return meaning(typed.value)
    if typed is None or isinstance(typed, bool | str):
        return typed
    if isinstance(typed, int | float | Decimal):
        return {"number": str(_EXACT.normalize(_EXACT.plus(Decimal(str(typed)))))}
    if isinstance(typed, datetime) and typed.tzinfo:
        return typed.astimezone(UTC).isoformat()
    if isinstance(typed, bytes):
        return typed.hex()
    if isinstance(typed, set | frozenset):
        return sorted(canonical(meaning(member)) for member in typed)
    if isinstance(typed, list | tuple | deque):
        if not isinstance(given, list) or len(given) != len(typed):
            given = [None] * len(typed)
        return [meaning(*pair) for pair in zip(typed, given, strict=True)]
    if isinstance(typed, Mapping):
        return _entries(typed, given)
    if hasattr(typed, "model_fields_set"):
        chosen = {name: value for name, value in typed if name in typed.model_fields_set}
        return _record(typed, chosen, type(typed).model_fields, given)
    if dataclasses.is_dataclass(typed):
        fields = {field.name: field for field in dataclasses.fields(typed)}
        made_up = {name for name, field in fields.items() if _is_made_up(field, given)}
        return _record(typed, {name: getattr(typed, name) for name in fields.keys() - made_up}, fields, given)
    from pydantic_core import to_jsonable_python

    return to_jsonable_python(typed)


def typed_by_schema(value: Any, schema: Any, root: Any) -> Any:
    """For a tool with no Python types: the UUIDs, instants and sets that its schema declares."""
    schema = flattened(schema, root)
    if isinstance(value, dict):
        properties, others = schema.get("properties", {}), schema.get("additionalProperties")
        return {name: typed_by_schema(item, properties.get(name, others), root) for name, item in value.items()}
    if isinstance(value, list):
        items = [typed_by_schema(item, schema.get("items"), root) for item in value]
        if schema.get("uniqueItems") and "prefixItems" not in schema:
            return {canonical(meaning(item)) for item in items}
        return items
    if isinstance(value, str) and schema.get("format") in _FORMATS:
        with suppress(ValueError):  # the schema gate does not check formats
            return _FORMATS[schema["format"]](value)
    return value


def _record(typed: Any, values: dict[str, Any], fields: Mapping[str, Any], given: Any) -> Any:
    entries = _entries(values, given)
    for name, field in fields.items():
        if name in values and _is_default(values[name], field):
            entries.pop(canonical(name), None)
    return {type(typed).__name__: entries}


def _entries(values: Mapping[Any, Any], given: Any) -> dict[str, Any]:
    return {canonical(meaning(key)): meaning(value, mapping(given).get(key)) for key, value in values.items()}


def _is_made_up(field: dataclasses.Field[Any], given: Any) -> bool:
    if not isinstance(given, dict) or field.name in given:
        return False
    described = field.default  # pydantic's Field(), if it was used
    if getattr(described, "validation_alias", None):
        return False
    return callable(getattr(described, "default_factory", field.default_factory))


def _is_default(value: Any, field: Any) -> bool:
    if field.default_factory in _EMPTY_FACTORIES:
        return bool(value == field.default_factory())
    return bool(value == field.default)
