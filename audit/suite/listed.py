"""Tools from a JSON `tools` list. No code is behind them."""

from pathlib import Path
from typing import Any

from audit.model.conversation import ToolSpec
from audit.model.errors import AuditError
from audit.read.containers import log
from audit.read.files import disk
from audit.read.logs import foreign
from audit.read.shapes import mapping, mappings
from audit.read.tool_lists import meant_as_schema, read_tools
from audit.tools.tool import Tool


def load_list(path: Path) -> list[Tool]:
    """The tools of a file that must be a list of them."""
    try:
        specs = _specs_in(disk.parse_json(disk.read_bytes(path)))
    except AuditError as error:
        raise AuditError(f"{path}: {error}") from None
    if not specs:
        raise AuditError(f"{path} is not a list of tools")
    return [_tool(spec) for spec in specs.values()]


def listed_tools(path: Path) -> dict[str, ToolSpec]:
    """The tools in a JSON `tools` list, or none if the file is anything else."""
    if not disk.ends_with(path, (".json",)):
        return {}
    try:
        data = disk.parse_json(disk.read_bytes(path))
    except AuditError:
        return {}  # whoever reads it as a cassette will say why
    return {} if log.holds(data) or foreign.calls_in(data) else _specs_in(data)


def _tool(spec: ToolSpec) -> Tool:
    schema = spec.schema or {"type": "object", "properties": {}}
    return Tool(spec.name, spec.description, schema, listed_as=spec, is_effect_assumed=True)


def _specs_in(data: Any) -> dict[str, ToolSpec]:
    entries = mappings(mapping(data).get("tools", data))
    return read_tools([entry for entry in entries if "function" in entry or any(map(meant_as_schema, entry))])
