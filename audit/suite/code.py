"""Loading the code that a suite names: a Python file or module, or one name in it."""

import importlib
import sys
import traceback
from functools import cache
from hashlib import sha256
from pathlib import Path
from types import ModuleType
from typing import Any

from audit.model.errors import AuditError, nearest
from audit.privacy.keys import without_keys
from audit.suite.listed import load_list
from audit.tools.tool import Tool
from audit.tools.toolbox import Toolbox


class Code:
    """The code of one suite. A file is run once, however often it is named."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._module = cache(self._import)

    def tools(self, reference: str) -> list[Any]:
        found = load_list(self._folder / reference) if reference.endswith(".json") else self.named(reference)
        if isinstance(found, ModuleType):
            found = [value for value in vars(found).values() if isinstance(value, Tool)]
        elif isinstance(found, Toolbox):
            found = list(found.tools.values())
        if tools := list(found) if isinstance(found, list | tuple) else [found]:
            return tools
        raise AuditError(f"{reference} has no tools: decorate a function with @audit.tool")

    def named(self, reference: str) -> Any:
        """`file.py` or `package.module`, or with `:name`, one object in it."""
        module_name, _, name = reference.partition(":")
        module = self._module(module_name)
        if not name:
            return module
        if not hasattr(module, name):
            public = [each for each in vars(module) if not each.startswith("_")]
            raise AuditError(f"{module_name} has no {name}. {nearest(name, public)}")
        return getattr(module, name)

    def _import(self, module_name: str) -> ModuleType:
        path = (self._folder / module_name).resolve()
        if module_name.endswith(".py") and not path.is_file():
            raise AuditError(f"there is no file {self._folder / module_name}")
        for folder in {self._folder.resolve(), path.parent}:
            if str(folder) not in sys.path:
                sys.path.append(str(folder))  # so that the file can import its neighbours
        try:
            return _run(path) if module_name.endswith(".py") else importlib.import_module(module_name)
        except (Exception, SystemExit) as error:
            lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
            cause = str(error) if isinstance(error, AuditError) else f"{type(error).__name__}: {error}"
            where = f"{module_name}, line {lines[-1]}," if lines else module_name
            raise AuditError(without_keys(f"{where} failed to load: {cause}")) from None


def _run(path: Path) -> ModuleType:
    """From the source, never from cached bytecode, which misses an edit of equal length within one second."""
    module = ModuleType(f"audit_suite_{sha256(bytes(path)).hexdigest()[:8]}")
    loading = (frame for frame, _ in traceback.walk_stack(None) if frame.f_code.co_name == "<module>")
    if any(frame.f_globals.get("__name__") == module.__name__ for frame in loading):
        raise AuditError("it loads the suite that names it: call load_suite in another file")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    exec(compile(path.read_bytes(), str(path), "exec"), vars(module))
    return module
