"""The tools that a model was offered, in the spelling of any protocol."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from audit.model.conversation import ToolSpec
from audit.read.shapes import Json, decoded, mapping, mappings, string

_SCHEMA_KEYS = ("parameters", "input_schema", "inputSchema", "parameters_json_schema")


def read_tools(tools: Any) -> dict[str, ToolSpec]:
    """By name. Where namespaces share a name, each tool goes by its full one, such as `crm.lookup`."""
    specs = list(_specs_in(tools, ""))
    namespaces = defaultdict(set)
    for spec in specs:
        namespaces[spec.name].add(spec.namespace)
    found: dict[str, ToolSpec] = {}
    for spec in specs:
        if spec.namespace and len(namespaces[spec.name]) > 1:
            spec = replace(spec, name=f"{spec.namespace}.{spec.name}")
        if spec.name in found:
            spec = replace(spec, listed_twice=True)
        found[spec.name] = spec
    return found


def logged_tools(written: Any) -> dict[str, ToolSpec] | None:
    """As loggers keep them, with the list or its entries as JSON text. None if there is no list."""
    entries = decoded(written)
    if not isinstance(entries, list):
        return None
    return read_tools([decoded(entry) for entry in entries])


def meant_as_schema(key: str) -> bool:
    """Whether a key of a tool's entry is, or is a slip for, the one that holds its schema."""
    usual = ("parameters", "input_schema", "params", "schema", "properties", "arguments")
    return bool(get_close_matches(key.lower(), usual, n=1, cutoff=0.8))


def _specs_in(tools: Any, namespace: str) -> Iterator[ToolSpec]:
    for entry in mappings(tools):
        tool = mapping(entry.get("function")) or mapping(entry.get("custom")) or entry
        name = string(tool.get("name"))
        if "tools" in tool:
            yield from _specs_in(tool["tools"], name or string(tool.get("server_label")))
        elif name:
            schema = next((tool[key] for key in _SCHEMA_KEYS if key in tool), None)
            other_keys = tuple(tool) if schema is None else ()
            read_only = _is_read_only(mapping(tool.get("annotations") or entry.get("annotations")))
            description = string(tool.get("description"))
            yield ToolSpec(name, description, decoded(schema), False, other_keys, namespace, read_only)


def _is_read_only(annotations: Json) -> bool | None:
    hint = annotations.get("readOnlyHint")
    if isinstance(hint, bool):
        return hint
    return False if annotations.get("destructiveHint") is True else None
