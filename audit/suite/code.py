"""Loading what a suite names: a Python file or module, one name in it, or a JSON `tools` list."""

import importlib
import sys
import traceback
from hashlib import sha256
from pathlib import Path
from types import ModuleType
from typing import Any

from audit.model.conversation import ToolSpec
from audit.model.errors import AuditError, nearest
from audit.privacy.keys import without_keys
from audit.read import files
from audit.read.containers import log
from audit.read.shapes import mapping, mappings, meant_as_schema, read_tools
from audit.tools.tool import Tool
from audit.tools.toolbox import Toolbox


class Code:
    """The code of one suite. A file is run once, however often it is named."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._modules: dict[str, ModuleType] = {}

    def tools(self, reference: str) -> list[Tool]:
        if reference.endswith(".json"):
            return self._listed(self._folder / reference)
        found = self.named(reference)
        if isinstance(found, ModuleType):
            found = list(dict.fromkeys(value for value in vars(found).values() if isinstance(value, Tool)))
        found = list(found.tools.values()) if isinstance(found, Toolbox) else found
        tools = list(found) if isinstance(found, list | tuple) else [found]
        if not tools:
            raise AuditError(f"{reference} has no tools: decorate a function with @audit.tool")
        return list(Toolbox(tools).tools.values())

    def named(self, reference: str) -> Any:
        """`file.py` or `package.module`, or with `:name`, one object in it."""
        source, _, name = reference.partition(":")
        if source not in self._modules:
            self._modules[source] = self._import(source)
        module = self._modules[source]
        if name and not hasattr(module, name):
            raise AuditError(f"{source} has no {name}. {nearest(name, (n for n in vars(module) if n[0] != '_'))}")
        return getattr(module, name) if name else module

    def _listed(self, path: Path) -> list[Tool]:
        try:
            specs = _tools_in(files.parse_json(files.read_bytes(path))).values()
        except AuditError as error:
            raise AuditError(f"{path}: {error}") from None
        if not specs:
            raise AuditError(f"{path} is not a list of tools")
        return [
            Tool(s.name, s.description, s.schema or {"type": "object", "properties": {}}, listed_as=s) for s in specs
        ]

    def _import(self, source: str) -> ModuleType:
        path = (self._folder / source).resolve()
        if source.endswith(".py") and not path.is_file():
            raise AuditError(f"there is no file {self._folder / source}")
        for folder in {self._folder.resolve(), path.parent}:
            if str(folder) not in sys.path:
                sys.path.append(str(folder))  # so that the file can import its neighbours
        try:
            return _run(path) if source.endswith(".py") else importlib.import_module(source)
        except (Exception, SystemExit) as error:
            lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
            cause = str(error) if isinstance(error, AuditError) else f"{type(error).__name__}: {error}"
            where = f"{source}, line {lines[-1]}," if lines else source
            raise AuditError(without_keys(f"{where} failed to load: {cause}")) from None


def _run(path: Path) -> ModuleType:
    """From the source, never from cached bytecode, which misses an edit of equal length within one second."""
    module = ModuleType(f"audit_suite_{sha256(bytes(path)).hexdigest()[:8]}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    exec(compile(path.read_bytes(), str(path), "exec"), vars(module))
    return module


def listed_tools(path: Path) -> dict[str, ToolSpec]:
    """The tools in a JSON `tools` list, or none if the file is anything else."""
    try:
        data = files.parse_json(files.read_bytes(path)) if files.ends_with(path, (".json",)) else None
    except AuditError:
        return {}  # whoever reads it as a cassette will say why
    return {} if log.holds(data) else _tools_in(data)


def _tools_in(data: Any) -> dict[str, ToolSpec]:
    entries = mappings(mapping(data).get("tools", data))
    return read_tools([entry for entry in entries if _is_a_tool(entry)])


def _is_a_tool(entry: dict[str, Any]) -> bool:
    return "function" in entry or any(map(meant_as_schema, entry))
