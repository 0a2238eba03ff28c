"""Signs of tool calls in data that no reader knows. Naming it keeps those calls from passing unseen."""

import re
from typing import Any

from audit.messages import words
from audit.model.errors import UnreadFormError
from audit.read.shapes import Json, decoded, mapping, mappings, string

_CALL_WORD = re.compile(r"(tool|function)s?[-_ ]?(call|use|invocation)|^(mcp|shell)_call$", re.IGNORECASE)
_NAME_KEYS = ("name", "toolName", "tool_name", "tool", "function_name")
_ARGUMENT_KEYS = ("arguments", "args", "tool_input", "tool_args", "input")
CALL_IN_TEXT = re.compile(
    rb"""(tool_?calls|function_?call|tool_?use)[\\"']*\s*[:=]\s*(\[\s*[{A-Z]|\{)"""
    rb"""|type[\\"']*\s*[:=][\s\\"']*(tool_use|tool_call|function_call)\b|<tool_call>|tool_calls\.\d""",
    re.IGNORECASE,
)
# A key that gives a format away.
_FORMATS = {
    "Google Gemini": {"functionCall", "candidates", "contents"},
    "Amazon Bedrock Converse": {"toolUse", "toolConfig"},
}


def refuse(data: Any) -> None:
    if reason := calls_in(data):
        raise UnreadFormError(reason)


def refuse_named(data: Any) -> None:
    """As `refuse`, but only if the data itself calls them tool calls. A benchmark's expected actions are none."""
    if CALL_IN_TEXT.search(ascii(data).encode()):
        refuse(data)


def calls_in(data: Any) -> str | None:
    """Why the data seems to hold tool calls, or None if it does not."""
    if mapping(data).keys() >= {"format", "summary", "sessions"}:  # a report of ours
        return None
    keys: set[str] = set()
    place = _place_of_a_call(data, "", keys)
    if place is None:
        return None
    if "parentUuid" in keys or mapping(data).get("type") == "response_item":
        return words("causes.coding-agent")
    for name, telling in _FORMATS.items():
        if keys & telling:
            return words("causes.format", name=name)
    return words("causes.unknown-calls", key=repr(place[:40]))


def _place_of_a_call(data: Any, under: str, keys: set[str]) -> str | None:
    """`keys` gathers those that were passed on the way."""
    data = decoded(data)
    children: list[tuple[str, Any]] = []
    if isinstance(data, list):
        children = [(under, item) for item in data]
    elif isinstance(data, dict):
        keys.update(data)
        if _is_a_call(data, under):
            return under or string(data.get("type")) or "arguments"
        children = [(str(key), value) for key, value in data.items()]
    elif isinstance(data, str) and ("</tool_call>" in data or re.search(r"tool_calls\.\d.*name$", under)):
        return under
    for key, child in children:
        place = _place_of_a_call(child, key, keys)
        if place is not None:
            return place
    return None


def _is_a_call(entry: Json, under: str) -> bool:
    holders = [entry, *mappings([entry.get("function")])]
    if not any(string(holder.get(key)) for holder in holders for key in _NAME_KEYS):
        return False
    labels = (under, *(string(entry.get(key)) for key in ("type", "kind", "part_kind", "event", "role")))
    if any(_CALL_WORD.search(label) for label in labels):
        return True
    # A bare name with `args` is as likely to be a container or a build step.
    names_a_tool = "tool" in entry or "tool_name" in entry or "function" in entry
    keys = _ARGUMENT_KEYS if names_a_tool else ("arguments",)
    return any(isinstance(decoded(holder.get(key)), dict) for holder in holders for key in keys)
