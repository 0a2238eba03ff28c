"""The arguments that a schema names, nested ones too, by their dotted paths."""

import re
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from typing import Any

from audit.messages import words
from audit.model.errors import nearest
from audit.model.values import brief, includes
from audit.read.schemas import referenced
from audit.read.shapes import mapping

MAPS_OF_SCHEMAS = {"properties", "patternProperties", "$defs", "definitions", "dependentSchemas"}
_DEEPEST = 4  # levels of nesting, or references in a row: a schema may refer to itself


def subschemas(schema: Any, enters: Callable[[str], bool], path: str = "") -> Iterator[tuple[str, dict[str, Any]]]:
    """A schema, and those inside it under the keywords that it `enters`, each with the names that lead there."""
    if isinstance(schema, list):
        for item in schema:
            yield from subschemas(item, enters, path)
    elif isinstance(schema, dict):
        yield path, schema
        for key in filter(enters, schema):
            if key in MAPS_OF_SCHEMAS:
                for name, inner in mapping(schema[key]).items():
                    yield from subschemas(inner, enters, f"{path}.{name}" if path else name)
            else:
                yield from subschemas(schema[key], enters, path)


def arguments_of(
    schema: Any, root: Any = None, prefix: str = "", depth: int = 0
) -> Iterator[tuple[str, dict[str, Any]]]:
    root = root or schema
    properties = mapping(mapping(schema).get("properties")) if depth < _DEEPEST else {}
    for name, inner in properties.items():
        flat = flattened(inner, root)
        yield prefix + name, flat
        for nested in (flat, flattened(flat.get("items"), root)):
            yield from arguments_of(nested, root, f"{prefix}{name}.", depth + 1)


def unknown_argument(schema: Any, name: str) -> str | None:
    """The name and its nearest valid one, if the schema lists what may stand in its place and this is not there."""
    paths = [path for path, _ in arguments_of(schema)]
    if name in paths:
        return None
    steps = name.split(".")
    for depth in range(len(steps)):
        siblings = [path for path in paths if path.split(".")[:-1] == steps[:depth]]
        path = ".".join(steps[: depth + 1])
        if siblings and path not in siblings:
            return words("causes.mistake.named", name=path, advice=nearest(path, siblings))
    return None


def impossible_value(schema: Any, values: dict[str, Any], prefix: str = "") -> str | None:
    """The first of these arguments whose value is outside its enum, or of another type, and what it may be."""
    declared = dict(arguments_of(schema))
    mistakes = (_impossible(schema, prefix + name, declared.get(prefix + name, {}), values[name]) for name in values)
    return next(filter(None, mistakes), None)


def _impossible(root: Any, path: str, schema: dict[str, Any], value: Any) -> str | None:
    if isinstance(value, dict):
        return impossible_value(root, value, f"{path}.")
    if isinstance(value, list):
        mistakes = (_impossible(root, path, flattened(schema.get("items"), root), item) for item in value)
        return next(filter(None, mistakes), None)
    kind = schema.get("type")
    options = [schema["const"]] if "const" in schema else schema.get("enum")
    if isinstance(options, list) and not any(includes(option, value) for option in options):
        advice = nearest(str(value), map(str, options))
    elif kind in ("string", "number", "integer", "boolean") and isinstance(value, str) != (kind == "string"):
        advice = words("causes.mistake.type", type=kind)
    else:
        return None
    return words("causes.mistake.named", name=f"{path} = {brief(value)}", advice=advice)


def plain_name(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def look_alike(name: str, names: Iterable[str]) -> str | None:
    """The one of `names` that `name` may be a misspelling of, ignoring case and separators."""
    by_plain_name = {plain_name(other): other for other in sorted(names)}
    for close in get_close_matches(plain_name(name), by_plain_name, 1, 0.8):
        return by_plain_name[close]
    return None


def flattened(schema: Any, root: Any, depth: int = 0) -> dict[str, Any]:
    """A schema with its reference, or its one branch that is not null, merged in."""
    if not isinstance(schema, dict) or depth > _DEEPEST:
        return {}
    unions = [schema[keyword] for keyword in ("anyOf", "oneOf", "allOf") if isinstance(schema.get(keyword), list)]
    branches = [branch for union in unions for branch in union if branch != {"type": "null"}]
    inner = branches[0] if len(branches) == 1 else referenced(schema, root)
    return flattened(inner, root, depth + 1) | schema
