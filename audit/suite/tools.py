"""The suite's tools: those that it loads, with what its `[tool.NAME]` tables add."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from audit.model.errors import AuditError
from audit.model.leaves import Hint
from audit.suite.code import Code
from audit.suite.file import SuiteFile, listed
from audit.suite.listed import load_list
from audit.tools.parameters import look_alike
from audit.tools.tool import Tool, names_in
from audit.tools.toolbox import Toolbox

_WATCHES = ("stop_on_guess", "require_evidence")


def read_tools(file: SuiteFile, more: Iterable[Tool] = ()) -> tuple[Toolbox, dict[str, Tool]]:
    """The tools that a model is offered, and every tool that the suite knows by name."""
    code = Code(file.path.parent)
    with file.at("tools"):
        named = [tool for reference in listed(file.data.get("tools", [])) for tool in code.tools(reference)]
        loaded = Toolbox([*named, *more]).tools
    declared = dict(loaded)
    for name, table in file.data.get("tool", {}).items():
        if name not in loaded and not table.get("imported"):
            with file.at("tool", name):
                _check_not_misspelt(name, loaded, "add imported = true")
        tool = loaded.get(name) or Tool(name, "", None, is_effect_assumed=True)
        declared[name] = _configured(tool, table, file, code)
    for name, tool in declared.items():
        for first in (each.tool for each in tool.after if each.tool not in declared):
            with file.at("tool", name, "after"):
                _check_not_misspelt(first, declared.keys() - {name}, f"add [tool.{first}] with imported = true")
    return Toolbox(declared[name] for name in loaded), declared


def read_own_tools(file: SuiteFile, scenario: str, offered: Mapping[str, Tool]) -> dict[str, Tool]:
    """Those of a scenario's list that the suite does not offer."""
    name = file.data["scenario"][scenario].get("tools")
    with file.at("scenario", scenario, "tools"):
        own = [tool for tool in (load_list(file.path.parent / name) if name else ()) if tool.name not in offered]
    tables = file.data.get("tool", {})
    return {tool.name: _configured(tool, tables.get(tool.name, {}), file, Code(file.path.parent)) for tool in own}


def _check_not_misspelt(name: str, known: Iterable[str], remedy: str) -> None:
    """An unknown tool may be someone else's, so only a near miss is a mistake."""
    if close := look_alike(name, known):
        raise AuditError(f"there is no tool {name}. Did you mean {close}? For a tool of another agent, {remedy}.")


def _configured(tool: Tool, table: dict[str, Any], file: SuiteFile, code: Code) -> Tool:
    """The table's keys replace what the tool's code says. Its rules, and its arguments' keys, add to that."""
    options = {key: table.get(key, getattr(tool, key)) for key in ("effect", "after", "confirm", *_WATCHES)}
    hints = dict(tool.hints)
    for name, settings in table.get("arguments", {}).items():
        with file.at("tool", tool.name, "arguments", name):
            tool.check_argument(name)
        hints[name] = _extended(hints.get(name, Hint()), settings)
        options |= {key: names_in(options[key]) | {name} for key in _WATCHES if settings.get(key)}
    is_effect_assumed = tool.is_effect_assumed and "effect" not in table
    with file.at("tool", tool.name):
        tool = replace(tool, **options, hints=hints, is_effect_assumed=is_effect_assumed, limits=())
    for rule in table.get("rules", []):
        if isinstance(rule, dict):
            from audit.suite.rules import read_limit  # it needs jsonschema, which is slow to import

            tool.limits += (read_limit(tool, rule, file),)
            continue
        with file.at("tool", tool.name, "rules"):
            if not callable(function := code.named(rule)):
                raise AuditError(f"{rule} is not a function: write it as file.py:function")
            tool.rule(function)
    return tool


def _extended(hint: Hint, settings: dict[str, Any]) -> Hint:
    added = {value: (*hint.aliases.get(value, ()), *words) for value, words in settings.get("aliases", {}).items()}
    switches = {key: settings[key] for key in settings.keys() & {"from_user", "ignore"}}
    return replace(hint, aliases={**hint.aliases, **added}, **switches)
