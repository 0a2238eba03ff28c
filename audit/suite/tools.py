"""The suite's tools: those that it loads, with what its `[tool.NAME]` tables add."""

from dataclasses import replace
from typing import Any

from audit.model.errors import AuditError
from audit.model.leaves import Hint
from audit.suite.code import Code
from audit.suite.file import SuiteFile
from audit.suite.rules import read_limit
from audit.tools.parameters import look_alike
from audit.tools.tool import Tool
from audit.tools.toolbox import Toolbox


def read_tools(source: SuiteFile) -> tuple[Toolbox, dict[str, Tool]]:
    """The tools that a model is offered, and every tool that the suite knows by name."""
    code = Code(source.path.parent)
    references = source.data.get("tools", [])
    with source.at("tools"):
        found = (code.tools(reference) for reference in ([references] if isinstance(references, str) else references))
        loaded = Toolbox(tool for tools in found for tool in tools).tools
    declared = dict(loaded)
    for name, table in source.data.get("tool", {}).items():
        if name not in loaded and not table.get("imported") and (close := look_alike(name, loaded)):
            advice = f"Did you mean {close}? For a tool of another agent, add imported = true."
            raise source.mistake(["tool", name], f"there is no tool {name}. {advice}")
        declared[name] = _configured(loaded.get(name) or Tool(name, "", None), table, source, code)
    return Toolbox(declared[name] for name in loaded), declared


def _configured(tool: Tool, table: dict[str, Any], source: SuiteFile, code: Code) -> Tool:
    arguments = table.get("arguments", {})
    for name in arguments:
        with source.at("tool", tool.name, "arguments", name):
            tool.check_argument(name)
    stop = table.get("stop_on_guess", tool.stop_on_guess)
    watched = frozenset(name for name, settings in arguments.items() if settings.get("stop_on_guess"))
    tool = replace(
        tool,
        effect=table.get("effect", tool.effect),
        stop_on_guess=stop is True or (stop or frozenset()) | watched,
        hints={name: _hint(settings) for name, settings in arguments.items()},
        rules=list(tool.rules),
        limits=tuple(read_limit(tool, rule, source) for rule in table.get("rules", []) if isinstance(rule, dict)),
    )
    for reference in table.get("rules", []):
        if isinstance(reference, str):
            with source.at("tool", tool.name, "rules"):
                if not callable(rule := code.named(reference)):
                    raise AuditError(f"{reference} is not a function: write it as file.py:function")
                tool.rule(rule)
    return tool


def _hint(settings: dict[str, Any]) -> Hint:
    aliases = {value: tuple(words) for value, words in settings.get("aliases", {}).items()}
    return Hint(aliases, settings.get("from_user", False), settings.get("ignore", False))
