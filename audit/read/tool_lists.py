"""The tools that a model was offered, in the spelling of any protocol."""

from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from audit.model.conversation import ToolSpec
from audit.read.shapes import Json, decoded, mapping, mappings, name_under, string

_SCHEMA_KEYS = ("parameters", "input_schema", "inputSchema", "parameters_json_schema")


def read_tools(tools: Any) -> dict[str, ToolSpec]:
    return by_name(list(_specs_in(tools, ""))) if tools else {}


def by_name(specs: list[ToolSpec]) -> dict[str, ToolSpec]:
    """Where namespaces share a name, each tool goes by its full one, such as `crm.lookup`."""
    namespaces = {spec.name: spec.namespace for spec in specs}
    shared = {spec.name for spec in specs if spec.namespace != namespaces[spec.name]}
    found: dict[str, ToolSpec] = {}
    for spec in specs:
        if spec.namespace and spec.name in shared:
            spec = replace(spec, name=f"{spec.namespace}.{spec.name}")
        if spec.name in found:
            spec = replace(spec, listed_twice=True)
        found[spec.name] = spec
    return found


def logged_tools(written: Any) -> dict[str, ToolSpec] | None:
    """As loggers keep them, with the list or its entries as JSON text. None if there is no whole list."""
    entries = decoded(written)
    if not isinstance(entries, list):
        return None
    entries = [decoded(entry) for entry in entries]
    return None if any(isinstance(entry, str) for entry in entries) else read_tools(entries)


def listed_in(items: Any) -> tuple[ToolSpec, ...]:
    """The tools that messages declare: an MCP server's listing, what a tool search found, or a `tool_addition`."""
    found: list[ToolSpec] = []
    for item in mappings(items):
        if "tools" in item or "tool" in item:
            found += _specs_in([item if "tools" in item else mapping(item["tool"]).get("definition")], "")
        elif isinstance(inner := item.get("tool_changes") or item.get("content"), list):
            found += listed_in(inner)
    return tuple(found)


def meant_as_schema(key: str) -> bool:
    """Whether a key of a tool's entry is, or is a slip for, the one that holds its schema."""
    usual = ("parameters", "input_schema", "params", "schema", "properties", "arguments")
    return bool(get_close_matches(key.lower(), usual, n=1, cutoff=0.8))


def _specs_in(tools: Any, namespace: str) -> Iterator[ToolSpec]:
    for entry in mappings(tools):
        tool = mapping(entry.get("function")) or mapping(entry.get("custom")) or entry
        name = string(tool.get("name"))
        if "tools" in tool:
            yield from _specs_in(tool["tools"], name or name_under(tool, "server_label", "mcp_server_name"))
        elif name:
            schema = next((tool[key] for key in _SCHEMA_KEYS if key in tool), None)
            other_keys = tuple(tool) if schema is None else ()
            annotations = tool.get("annotations") or entry.get("annotations")
            read_only = _is_read_only(annotations) if isinstance(annotations, dict) else None
            description = string(tool.get("description"))
            yield ToolSpec(name, description, decoded(schema), False, other_keys, namespace, read_only)


def _is_read_only(annotations: Json) -> bool | None:
    hint = annotations.get("readOnlyHint")
    if isinstance(hint, bool):
        return hint
    return False if annotations.get("destructiveHint") is True else None
