"""Lenient access to JSON that someone else wrote."""

import json
import re
from collections.abc import Iterable
from typing import Any

from audit.messages import words

Json = dict[str, Any]
_DECODER = json.JSONDecoder(strict=False)
_TEXT_BLOCKS = {"", "text", "input_text", "output_text"}
_SILENT_BLOCKS = {"thinking", "redacted_thinking", "reasoning", "refusal", "tool_use", "tool_result", "tool_reference"}
_SILENT_BLOCKS |= {"tool_addition", "tool_removal", "mcp_tool_listing", "fallback", "compaction", "step-start"}
_OPENS_AS_JSON = re.compile(r'\s*(?:\[\s*)*\{\s*"')


def mapping(value: Any) -> Json:
    return value if isinstance(value, dict) else {}


def mappings(value: Any) -> list[Json]:
    if not isinstance(value, list):
        return []
    return [item for item in value if isinstance(item, dict)]


def string(value: Any) -> str:
    return value if isinstance(value, str) else ""


def first(holder: Json, *keys: str) -> Any:
    """The value of the first of these keys that has one."""
    return next(filter(None, map(holder.get, keys)), None)


def name_under(holder: Json, *keys: str) -> str:
    """The first name or id under one of these keys, as text."""
    for key in keys:
        name = holder.get(key)
        if name != "" and type(name) in (str, int):
            return str(name)
    return ""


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


def decoded(value: Any) -> Any:
    """Data, however many times it was encoded as JSON text. Any other text stays as it is."""
    while isinstance(value, str) and value.lstrip().startswith(("{", "[", '"')):
        inner = parsed(value)
        if inner is None:
            break
        value = inner
    return value


def is_cut(value: Any) -> bool:
    """Whether it is text that opens a JSON object and never closes it."""
    if not isinstance(value, str) or not _OPENS_AS_JSON.match(value):
        return False
    try:
        _DECODER.raw_decode(value.lstrip())
    except ValueError:
        return True
    return False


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
            texts.append(string(block["text"]) or string(mapping(block["text"]).get("value")))
        elif kind and kind in _TEXT_BLOCKS:
            texts.append(argument_text(block.get("value", block.get("content"))))
        elif kind not in _SILENT_BLOCKS:
            unseen = True
    return "\n".join(texts), unseen


def error_text(body: Json) -> str:
    error = body.get("error") or body
    return string(error) or name_under(mapping(error), "message", "code") or words("causes.server.no-reason")
