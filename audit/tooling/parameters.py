"""The arguments that a schema names, nested ones too, by their dotted paths."""

from collections.abc import Iterator
from typing import Any

from audit.errors import nearest


def arguments_of(schema: Any) -> Iterator[tuple[str, dict[str, Any]]]:
    return _arguments(schema, schema, "", 0)


def unknown_argument(schema: Any, name: str) -> str | None:
    """The name and its nearest valid one, if the schema lists what may stand in its place and this is not there."""
    paths = [path for path, _ in arguments_of(schema)]
    steps = name.split(".")
    for depth in range(len(steps)):
        siblings = [path for path in paths if path.split(".")[:-1] == steps[:depth]]
        if siblings and name not in paths and (path := ".".join(steps[: depth + 1])) not in siblings:
            return f"{path}. {nearest(path, siblings)}"
    return None


def _arguments(schema: Any, root: Any, prefix: str, depth: int) -> Iterator[tuple[str, dict[str, Any]]]:
    properties = schema.get("properties") if isinstance(schema, dict) and depth < 4 else None
    for name, inner in properties.items() if isinstance(properties, dict) else ():
        flat = _flattened(inner, root, 0)
        yield prefix + name, flat
        for nested in (flat, _flattened(flat.get("items"), root, 0)):
            yield from _arguments(nested, root, f"{prefix}{name}.", depth + 1)


def _flattened(schema: Any, root: Any, depth: int) -> dict[str, Any]:
    """A schema with its reference, or its one branch that is not null, merged in."""
    if not isinstance(schema, dict) or depth > 4:
        return {}
    target = root if str(schema.get("$ref")).startswith("#/") else None
    for step in str(schema.get("$ref")).split("/")[1:]:
        target = target.get(step) if isinstance(target, dict) else None
    branches = [b for key in ("anyOf", "oneOf", "allOf") if isinstance(schema.get(key), list) for b in schema[key]]
    branches = [branch for branch in branches if branch != {"type": "null"}]
    return _flattened(branches[0] if len(branches) == 1 else target, root, depth + 1) | schema
