"""Lenient access to JSON that someone else wrote, and the pieces that every protocol shares."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from audit.model.conversation import ToolSpec
from audit.read import sse

Json = dict[str, Any]
_DECODER = json.JSONDecoder(strict=False)
_TEXT_BLOCKS = {"", "text", "input_text", "output_text"}
_SILENT_BLOCKS = {"thinking", "redacted_thinking", "reasoning", "refusal", "tool_use", "tool_result", "tool_reference"}


def mapping(value: Any) -> Json:
    return value if isinstance(value, dict) else {}


def mappings(value: Any) -> list[Json]:
    if not isinstance(value, list):
        return []
    return [item for item in value if isinstance(item, dict)]


def string(value: Any) -> str:
    return value if isinstance(value, str) else ""


def count(usage: Any, *keys: str) -> int:
    values = [mapping(usage).get(key) for key in keys]
    return sum(value for value in values if isinstance(value, int))


def parsed(body: Any) -> Any:
    """A body as data, or None if it is not JSON."""
    if not isinstance(body, str):
        return body
    try:
        return _DECODER.decode(body.lstrip("\ufeff"))
    except ValueError:
        return None


def joined(pieces: Iterable[str]) -> str:
    """Streamed pieces as one text that can be encoded, even if a chunk ended in the middle of a character."""
    text = "".join(pieces)
    paired = text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
    return paired.encode("utf-8", "backslashreplace").decode("utf-8")


def argument_text(arguments: Any) -> str:
    """Arguments as raw text. Some servers send them parsed, or null for none."""
    if arguments is None:
        return ""
    if isinstance(arguments, str):
        return arguments
    return json.dumps(arguments, ensure_ascii=False)


def content_text(content: Any) -> tuple[str, bool]:
    """The text of a message's content, and whether it also holds something that is not text."""
    if not isinstance(content, list):
        return argument_text(content), False
    texts = []
    unseen = False
    for block in content:
        if not isinstance(block, dict):
            texts.append(argument_text(block))
            continue
        kind = string(block.get("type"))
        if kind in _TEXT_BLOCKS and "text" in block:
            texts.append(string(block["text"]))
        elif kind not in _SILENT_BLOCKS:
            unseen = True
    return "\n".join(texts), unseen


def read_tools(tools: Any) -> dict[str, ToolSpec]:
    """The tools of a request, in the spelling of any protocol."""
    found = {}
    for entry in mappings(tools):
        tool = mapping(entry.get("function")) or mapping(entry.get("custom")) or entry
        if "tools" in tool:  # a namespace
            found.update(read_tools(tool["tools"]))
        elif name := string(tool.get("name")):
            schema = tool.get("parameters", tool.get("input_schema", tool.get("inputSchema")))
            other_keys = tuple(tool) if schema is None else ()
            read_only = _is_read_only(mapping(tool.get("annotations") or entry.get("annotations")))
            found[name] = ToolSpec(name, string(tool.get("description")), schema, name in found, other_keys, read_only)
    return found


def _is_read_only(annotations: Json) -> bool | None:
    hint = annotations.get("readOnlyHint")
    if isinstance(hint, bool):
        return hint
    return False if annotations.get("destructiveHint") is True else None


def meant_as_schema(key: str) -> bool:
    """Whether a key of a tool's entry is, or is a slip for, the one that holds its schema."""
    usual = ("parameters", "input_schema", "params", "schema", "properties", "arguments")
    return bool(get_close_matches(key.lower(), usual, n=1, cutoff=0.8))


def error_text(body: Json) -> str:
    error = body.get("error") or body
    return (
        string(error)
        or string(mapping(error).get("message"))
        or string(mapping(error).get("code"))
        or "no reason given"
    )


@dataclass(frozen=True, slots=True)
class Stream:
    frames: list[Json]
    ended: bool  # by an end marker
    error: str | None


def read_stream(text: str) -> Stream:
    frames = []
    ended = False
    error = None
    for name, data in sse.events(text):
        for line, frame in _frames_in(data):
            fields = mapping(frame)
            if line == "[DONE]":
                ended = True
            elif name == "error" or fields.get("error") or fields.get("type") == "error":
                error = error_text(fields)
            elif isinstance(frame, dict):
                frames.append(frame)
            elif line.startswith("{"):
                error = error or "a frame is not valid JSON"
    return Stream(frames, ended, error)


def _frames_in(data: str) -> list[tuple[str, Any]]:
    """An event's frames, each as text and as data. Some servers put no blank line between frames."""
    whole = parsed(data)
    if whole is not None:
        return [(data, whole)]
    return [(line, parsed(line)) for line in data.split("\n")]
