"""Logged traffic as the parts of a suite, for `audit add` and `audit init --from`."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from audit.evidence.failures import parsed
from audit.evidence.outcomes import ending_of
from audit.model.conversation import ToolSpec
from audit.model.session import GradedCall, Session
from audit.privacy import scrub
from audit.read.shapes import mappings
from audit.suite import inline_toml
from audit.suite.scenarios import VARIABLE
from audit.tools.tool import Tool
from audit.tools.toolbox import Toolbox


class Sample:
    """One conversation of a session. With `last`, it ends before the user's first turn after that message."""

    def __init__(self, session: Session, number: int, last: int | None = None) -> None:
        messages = session.conversations[number].messages if session.conversations else ()
        later = () if last is None else range(last, len(messages))
        end = next((at for at in later if messages[at].role == "user"), len(messages))
        self._messages = messages[:end]
        made = (call for call in session.calls if call.conversation == number and call.message < end)
        self.calls = [call for call in made if isinstance(call.arguments, dict)]
        self.system = "\n\n".join(self._texts("system"))
        self.said = self._texts("user")

    def scenario(self, name: str, table: dict[str, Any]) -> str:
        """As TOML, with the user's turns and without secrets. The calls' arguments show which words are passwords."""
        table = {"user": list(map(literal, self.said))} | table
        table, _ = scrub.remove_secrets([table, [call.arguments for call in self.calls]])
        return inline_toml.scenario(name, table)

    def results(self, tool: Tool, needs_a_default: bool = False) -> Iterator[dict[str, Any]]:
        """The logged results, then one for any other arguments, so that a write never really runs.

        A result that followed from a guess would not fit the right value, so it is never the last one.
        """
        calls = [call for call in self.calls if call.name == tool.name and call.stopped_by != "schema"]
        results = [(call, self._result(call.result, tool)) for call in calls if call.result is not None]
        general = [result for call, result in results if not _guessed(call) or _is_a_failure(result)][-1:]
        if needs_a_default and not general:
            general = [{"returns": "ok"}]
        for call, result in results:
            if [result] != general:
                yield {"tool": tool.name, "when": stated(call, tool, _guessed(call))} | result
        yield from ({"tool": tool.name} | result for result in general)

    def _result(self, text: str, tool: Tool) -> dict[str, Any]:
        if any(message.mark and message.text == text for message in self._messages):
            return {"error": text}
        data = parsed(text) if tool.output_schema else text
        return {"returns": data if _fits(data) else text}

    def _texts(self, role: str) -> tuple[str, ...]:
        return tuple(text for message in self._messages if message.role == role and (text := message.text.strip()))


def literal(text: str) -> str:
    """What looks like a variable in a log stands for itself."""
    return VARIABLE.sub(lambda match: "{{braces}}" + match[0][2:], text)


def stated(call: GradedCall, tool: Tool, also: Collection[str | int] = ()) -> dict[str, Any]:
    """The arguments that any fair model would send too: not guesses, defaults or its own prose."""
    loose = {leaf.path[0] for leaf in call.provenance if leaf.status not in ("stated", "context")}.difference(also)
    known = (tool.properties or call.arguments).keys() - loose
    return {name: value for name, value in call.arguments.items() if name in known and _fits(value)}


def tools_in(sessions: Iterable[Session], listed: Mapping[str, ToolSpec]) -> dict[str, Tool]:
    """Those that were offered, and those that only calls show, whose arguments' types are for the user to write."""
    offered = dict(listed)
    seen: dict[str, dict[str, Any]] = {}
    for session in sessions:
        for call in session.calls:
            if call.name and isinstance(call.arguments, dict) and call.stopped_by != "schema":
                seen.setdefault(call.name, {}).update({name: {} for name in call.arguments})
        for tools in session.offered:
            offered = {**tools, **offered}
    for name, properties in seen.items():
        offered.setdefault(name, ToolSpec(name, "", {"type": "object", "properties": properties}))
    # Bailian refuses a tool with no description, so its name stands in.
    return {name: Tool(name, spec.description or name, _schema(spec.schema)) for name, spec in offered.items()}


def list_text(tools: Iterable[Tool]) -> str:
    return json.dumps(Toolbox(tools).openai_tools(), ensure_ascii=False, indent=2) + "\n"


def _schema(schema: Any) -> Any:
    if not isinstance(schema, list):
        return schema or {"type": "object", "properties": {}}
    # Qwen-Agent lists its parameters instead of giving a schema.
    properties = {item.pop("name"): item for item in map(dict, mappings(schema)) if "name" in item}
    required = [name for name, item in properties.items() if item.pop("required", False)]
    return {"type": "object", "properties": properties, "required": required}


def _guessed(call: GradedCall) -> set[str | int]:
    return {leaf.path[0] for leaf in call.provenance if leaf.status == "guessed"}


def _is_a_failure(result: dict[str, Any]) -> bool:
    return "error" in result or ending_of(str(result["returns"])).state != "succeeded"


def _fits(value: Any) -> bool:
    """Whether TOML can hold it, since that has no null."""
    parts = value.values() if isinstance(value, dict) else value
    return all(map(_fits, parts)) if isinstance(value, dict | list) else value is not None
