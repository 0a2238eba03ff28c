"""A first suite, drafted from someone's own traffic or tools list."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from audit.model.conversation import Message, ToolSpec
from audit.model.session import GradedCall, Session
from audit.suite.scenarios import VARIABLE

MAX_SCENARIOS = 20
Conversation = tuple[Sequence[Message], list[GradedCall]]

_HEAD = """\
# Drafted by `audit init --from`. Read it through, then run `audit record`.
format = 1
tools = "tools.json"  # no code is behind these: each call gets a canned result
"""
_EXAMPLE = """
[scenario.first]
user = "Write what a user would say here."
"""


def draft(tools: Mapping[str, ToolSpec], sessions: Iterable[Session]) -> dict[str, str]:
    """The text of each file, by name."""
    specs = dict(tools)
    conversations: dict[tuple[str, ...], Conversation] = {}
    for session in sessions:
        for offered in session.offered:
            specs = {**offered, **specs}
        for number, conversation in enumerate(session.conversations):
            thread = conversation.messages
            if (said := _said(thread)) and said not in conversations and len(conversations) < MAX_SCENARIOS:
                conversations[said] = (thread, [call for call in session.calls if call.conversation == number])
    prompts = Counter(text for thread, _ in conversations.values() if (text := _system(thread)))
    names = {text: f"prompt{f'-{n}' if n > 1 else ''}.md" for n, (text, _) in enumerate(prompts.most_common(), 1)}
    # What looks like one of our variables in their text must stand for itself.
    variables = {
        m[1]: m[0] for text in [*names, *(t for said in conversations for t in said)] for m in VARIABLE.finditer(text)
    }
    lines = [_HEAD + (f"variables = {_toml(variables)}\n" if variables else "")]
    calls = [call for _, calls in conversations.values() for call in calls]
    lines += (_tool(name, calls) for name in specs)
    lines += (_scenario(n, each, specs, names) for n, each in enumerate(conversations.values(), 1))
    listed = [
        {
            "type": "function",
            "function": {"name": s.name, "description": s.description, "parameters": _schema(s.schema)},
        }
        for s in specs.values()
    ]
    return (
        {
            "audit.toml": "".join(lines)
            + ("" if conversations else _EXAMPLE + f"approve = {_toml(dict.fromkeys(specs, True))}\n"),
            "tools.json": json.dumps(listed, ensure_ascii=False, indent=2) + "\n",
            **{name: text + "\n" for text, name in names.items()},
        }
        if specs
        else {}
    )


def _said(thread: Sequence[Message]) -> tuple[str, ...]:
    return tuple(message.text.strip() for message in thread if message.role == "user" and message.text.strip())


def _system(thread: Sequence[Message]) -> str:
    return "\n\n".join(message.text for message in thread if message.role == "system").strip()


def _schema(schema: Any) -> Any:
    if not isinstance(schema, list):
        return schema or {"type": "object", "properties": {}}
    # Qwen-Agent lists its parameters instead of giving a schema.
    named = {item["name"]: item for item in schema if isinstance(item, dict) and "name" in item}
    properties = {
        name: {k: v for k, v in item.items() if k not in ("name", "required")} for name, item in named.items()
    }
    return {
        "type": "object",
        "properties": properties,
        "required": [n for n, item in named.items() if item.get("required")],
    }


def _tool(name: str, calls: list[GradedCall]) -> str:
    seen = next((call.result for call in calls if call.name == name and call.result is not None), None)
    note = (
        "for any arguments that a scenario does not cover"
        if seen is not None
        else "no result was seen: write a real one"
    )
    return (
        f"\n[tool.{_key(name)}]\n"
        'effect = "write"  # or pure, read, irreversible; write and irreversible need approval\n'
        f"results = [{_toml({'returns': 'ok' if seen is None else seen})}]  # {note}\n"
    )


def _scenario(number: int, conversation: Conversation, specs: Mapping[str, ToolSpec], prompts: dict[str, str]) -> str:
    thread, every = conversation
    calls = [call for call in every if call.name in specs and isinstance(call.arguments, dict) and not call.stopped_by]
    name = re.sub(r"[^\w-]+", "-", f"{number:02}-{calls[0].name if calls else 'no-call'}")
    table = {
        "system": {"file": prompts[_system(thread)]} if _system(thread) else None,
        "user": list(_said(thread)),
        "approve": {call.name: True for call in calls},
        "results": [
            {"tool": call.name, "when": dict(_stated(call, specs)), "returns": call.result}
            for call in calls
            if call.result is not None
        ],
        "expect.calls": [{"tool": call.name, "arguments": dict(_stated(call, specs))} for call in calls],
    }
    return f"\n[scenario.{_key(name)}]\n" + "".join(
        f"{key} = {_toml(value, True)}\n" for key, value in table.items() if value
    )


def _stated(call: GradedCall, specs: Mapping[str, ToolSpec]) -> Iterator[tuple[str, Any]]:
    """The arguments that any fair model would send too: not guesses, defaults or its own prose."""
    loose = {leaf.path[0] for leaf in call.provenance if leaf.status not in ("stated", "context") or leaf.value is None}
    schema = _schema(specs[call.name].schema)
    known = (schema.get("properties") if isinstance(schema, dict) else None) or call.arguments
    return ((name, value) for name, value in call.arguments.items() if name not in loose and name in known)


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else _toml(name)


def _toml(value: Any, outermost: bool = False) -> str:
    """Inline, so that a scenario stays in one piece. TOML writers would spread it over many tables."""
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_key(k)} = {_toml(v)}" for k, v in value.items()) + " }" if value else "{}"
    if isinstance(value, list):
        items = list(map(_toml, value))
        return (
            "[\n" + "".join(f"    {item},\n" for item in items) + "]"
            if outermost and items[1:]
            else f"[{', '.join(items)}]"
        )
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f").encode("utf-8", "replace").decode()
