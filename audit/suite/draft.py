"""A first suite, drafted from someone's own traffic or tools list."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from audit.model.conversation import Message, ToolSpec
from audit.model.session import GradedCall, Session
from audit.read.shapes import mapping, mappings
from audit.suite import inline_toml
from audit.suite.scenarios import VARIABLE
from audit.tools.tool import Tool
from audit.tools.toolbox import Toolbox

MAX_SCENARIOS = 20

_HEAD = """\
# Drafted by `audit init --from`. Read it through, then run `audit record`.
format = 1
strict = true  # fail on what could not be checked
tools = "tools.json"  # no code is behind these: each call gets a canned result
"""
_EXAMPLE = """
[scenario.first]
user = "Write what a user would say here."
"""


class _Sample(NamedTuple):
    """A conversation that becomes a scenario."""

    system: str
    said: tuple[str, ...]
    calls: list[GradedCall]


def draft(tools: Mapping[str, ToolSpec], sessions: Iterable[Session]) -> dict[str, str]:
    """The text of each file, by name. There are none if no tool is known."""
    samples: dict[tuple[str, ...], _Sample] = {}  # by the user's words
    sessions = list(sessions)
    specs = tools_in(sessions) | dict(tools)
    for session in sessions:
        for number, conversation in enumerate(session.conversations):
            said = texts_of("user", conversation.messages)
            if said and said not in samples and len(samples) < MAX_SCENARIOS:
                calls = [call for call in session.calls if call.conversation == number]
                samples[said] = _Sample("\n\n".join(texts_of("system", conversation.messages)), said, calls)
    if not specs:
        return {}
    prompts = Counter(sample.system for sample in samples.values() if sample.system).most_common()
    prompt_files = {text: f"prompt-{n}.md" if n > 1 else "prompt.md" for n, (text, _) in enumerate(prompts, 1)}
    return {
        "audit.toml": _suite_text(specs, list(samples.values()), prompt_files),
        "tools.json": list_text(specs.values()),
        **{name: prompt + "\n" for prompt, name in prompt_files.items()},
    }


def tools_in(sessions: Iterable[Session]) -> dict[str, ToolSpec]:
    """Those that were offered, and those that only calls show, whose arguments' types are for the user to write."""
    offered: dict[str, ToolSpec] = {}
    seen: dict[str, dict[str, Any]] = {}
    for session in sessions:
        for call in session.calls:
            if call.name and isinstance(call.arguments, dict) and call.stopped_by != "schema":
                seen.setdefault(call.name, {}).update({name: {} for name in call.arguments})
        for tools in session.offered:
            offered = {**tools, **offered}
    unlisted = (name for name in seen if name not in offered)
    return offered | {name: ToolSpec(name, "", {"type": "object", "properties": seen[name]}) for name in unlisted}


def list_text(specs: Iterable[ToolSpec]) -> str:
    """A JSON `tools` list. Bailian refuses a tool with no description, so its name stands in."""
    tools = Toolbox(Tool(spec.name, spec.description or spec.name, _schema(spec.schema)) for spec in specs)
    return json.dumps(tools.openai_tools(), ensure_ascii=False, indent=2) + "\n"


def texts_of(role: str, messages: Iterable[Message]) -> tuple[str, ...]:
    return tuple(text for message in messages if message.role == role and (text := message.text.strip()))


def _schema(schema: Any) -> Any:
    if not isinstance(schema, list):
        return schema or {"type": "object", "properties": {}}
    # Qwen-Agent lists its parameters instead of giving a schema.
    named = {item["name"]: item for item in mappings(schema) if "name" in item}
    properties = {}
    for name, item in named.items():
        properties[name] = {key: value for key, value in item.items() if key not in ("name", "required")}
    required = [name for name, item in named.items() if item.get("required")]
    return {"type": "object", "properties": properties, "required": required}


def _suite_text(specs: Mapping[str, ToolSpec], samples: list[_Sample], prompt_files: dict[str, str]) -> str:
    parts = [_HEAD]
    texts = [*prompt_files, *(text for sample in samples for text in sample.said)]
    # What looks like one of our variables in their text must stand for itself.
    variables = {match[1]: match[0] for text in texts for match in VARIABLE.finditer(text)}
    if variables:
        parts.append(inline_toml.setting("variables", variables))
    calls = [call for sample in samples for call in sample.calls]
    parts += [_tool_table(name, calls) for name in specs]
    parts += [_scenario_table(number, sample, specs, prompt_files) for number, sample in enumerate(samples, 1)]
    if not samples:
        parts += [_EXAMPLE, inline_toml.setting("approve", dict.fromkeys(specs, True))]
    return "".join(parts)


def _tool_table(name: str, calls: list[GradedCall]) -> str:
    results = [call.result for call in calls if call.name == name and call.result is not None]
    canned = {"returns": results[0] if results else "ok"}
    note = "for any arguments that a scenario does not cover" if results else "no result was seen: write a real one"
    return (
        f"\n[tool.{inline_toml.key(name)}]\n"
        'effect = "write"  # or pure, read, irreversible; write and irreversible need approval\n'
        f"results = [{inline_toml.value(canned)}]  # {note}\n"
    )


def _scenario_table(number: int, sample: _Sample, specs: Mapping[str, ToolSpec], prompt_files: dict[str, str]) -> str:
    calls = [
        call for call in sample.calls if call.name in specs and isinstance(call.arguments, dict) and not call.stopped_by
    ]
    subject = calls[0].name if calls else "no-call"
    name = re.sub(r"[^\w-]+", "-", f"{number:02}-{subject}")
    table = {
        "system": {"file": prompt_files[sample.system]} if sample.system else None,
        "user": list(sample.said),
        "approve": {call.name: True for call in calls},
        "results": [
            {"tool": call.name, "when": stated(call, specs[call.name]), "returns": call.result}
            for call in calls
            if call.result is not None
        ],
        "expect.calls": [{"tool": call.name, "arguments": stated(call, specs[call.name])} for call in calls],
    }
    return inline_toml.scenario(name, table)


def stated(call: GradedCall, spec: ToolSpec) -> dict[str, Any]:
    """The arguments that any fair model would send too: not guesses, defaults or its own prose."""
    loose = {leaf.path[0] for leaf in call.provenance if leaf.status not in ("stated", "context") or leaf.value is None}
    known = mapping(_schema(spec.schema)).get("properties") or call.arguments
    return {name: value for name, value in call.arguments.items() if name not in loose and name in known}
