"""pydantic-ai: a `request` or a `response`, whose `parts` each name their `part_kind`."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from audit.messages import words
from audit.model.conversation import Call, Message, Role
from audit.model.errors import UnreadFormError
from audit.read.dialects import blocks
from audit.read.endings import mark_of
from audit.read.rounds import GAP
from audit.read.shapes import Json, argument_text, content_text, mapping, string

_SPEAKERS: dict[str, Role] = {
    "user-prompt": "user",
    "text": "assistant",
    "system-prompt": "system",
    "instruction": "system",
    "instruction-delta": "system",
    "compaction": "system",
}
_AUTHORS: dict[str, Role] = {"user": "user", "operator": "system"}  # of a capability's part; any other's is data
_RESULTS = {"tool-return", "retry-prompt"}
# Bookkeeping, thoughts, and feedback that quotes the model's own output.
_SILENT = {"thinking", "builtin-tool-call", "retry-prompt", "retry-feedback", "instruction-baseline"}
_SILENT |= {"tool-availability-delta", "capability-load-delta", "model-settings-delta"}
_TEXTS = {"text-content", "structured-content"}
_FILES = {"binary", "image-url", "audio-url", "video-url", "document-url", "uploaded-file"}


def recognises(item: Json) -> bool:
    return item.get("kind") in ("request", "response") and isinstance(item.get("parts"), list)


def read(item: Json) -> Iterator[Message]:
    messages = [message for part in item["parts"] for message in _read_part(mapping(part))]
    if instructions := string(item.get("instructions")):
        after_results = sum(message.role == "tool" for message in messages)
        messages.insert(after_results, Message("system", instructions))
    yield from messages


def _read_part(part: Json) -> Iterator[Message]:
    kind = string(part.get("part_kind"))
    call_id = string(part.get("tool_call_id"))
    content = part.get("content")
    if kind == "tool-call":
        yield Message("assistant", "", (Call(call_id, string(part.get("tool_name")), argument_text(part.get("args"))),))
    elif kind in _RESULTS and part.get("tool_name"):
        yield replace(_result(content, call_id), mark="failed" if kind == "retry-prompt" else mark_of(part))
    elif kind == "builtin-tool-return":
        yield blocks.provider_evidence(content)
    elif kind == "compaction" and not content:
        yield GAP
    elif kind in _SPEAKERS:
        yield _said(_SPEAKERS[kind], content)
    elif kind == "capability":
        author = _AUTHORS.get(string(mapping(part.get("source")).get("source_kind")))
        yield _said(author, content) if author else blocks.provider_evidence(content)
    elif kind == "speech":
        transcript = string(part.get("transcript"))
        yield Message("user" if part.get("speaker") == "user" else "assistant", transcript, unseen=not transcript)
    elif kind == "file":
        yield Message("assistant", "", unseen=True)
    elif kind not in _SILENT:
        raise UnreadFormError(words("causes.unknown-part", type=repr(kind[:40])))


def _said(role: Role, content: Any) -> Message:
    pieces = [piece for piece in _pieces(content) if _kind(piece) != "cache-point"]
    text, unseen = content_text([string(piece.get("content")) if _kind(piece) in _TEXTS else piece for piece in pieces])
    return Message(role, text, unseen=unseen)


def _result(content: Any, call_id: str) -> Message:
    """A tool returns any data, and may put files in it."""
    data = [piece for piece in _pieces(content) if _kind(piece) not in _FILES]
    if len(data) == len(_pieces(content)):
        return Message("tool", argument_text(content), call_id=call_id)
    return Message("tool", "\n".join(map(argument_text, data)), call_id=call_id, unseen=True)


def _pieces(content: Any) -> list[Any]:
    return content if isinstance(content, list) else [content]


def _kind(piece: Any) -> str:
    return string(mapping(piece).get("kind"))
