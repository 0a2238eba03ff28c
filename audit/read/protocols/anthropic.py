"""Anthropic Messages. Tool results have the role `user` here, and are not the user's words."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from audit.model.conversation import Call, Message, Reply
from audit.read.protocols.chat import role_of
from audit.read.protocols.endings import ended, refusal_in, why_incomplete
from audit.read.rounds import Round
from audit.read.shapes import (
    Json,
    Stream,
    argument_text,
    content_text,
    count,
    joined,
    mapping,
    mappings,
    read_tools,
    string,
)


def recognises(path: str, request: Json) -> bool:
    """The ending is a common word, so the request must also look the part."""
    if not request:
        return path.endswith("/v1/messages")
    return path.endswith("/messages") and "messages" in request


def read(request: Json, body: Json | Stream) -> Round:
    message = _assemble(body) if isinstance(body, Stream) else body
    return Round(
        messages=read_messages(request),
        tools=read_tools(request.get("tools")),
        replies=_replies(message, body),
        tokens=count(message.get("usage"), "input_tokens", "output_tokens"),
    )


def _replies(message: Json, body: Json | Stream) -> tuple[Reply, ...]:
    if "content" not in message:
        return ()
    reason = message.get("stop_reason")
    text, _ = content_text(message["content"])
    reply = Reply(
        joined([text]),
        _calls(message["content"]),
        incomplete=why_incomplete(body, finished=bool(reason or message.get("stopped"))),
    )
    return (ended(reply, string(reason), refusal_in(message)),)


def read_messages(request: Json) -> tuple[Message, ...]:
    system, _ = content_text(request.get("system"))
    messages = [Message("system", system)] if system else []
    for message in mappings(request.get("messages")):
        messages += _split(message)
    return tuple(messages)


def _split(message: Json) -> Iterator[Message]:
    content = message.get("content")
    results = [block for block in mappings(content) if block.get("type") == "tool_result"]
    for block in results:
        text, unseen = content_text(block.get("content"))
        yield Message("tool", text, call_id=string(block.get("tool_use_id")), unseen=unseen)
    text, unseen = content_text(content)
    if text or unseen or not results:
        yield Message(role_of(message), text, _calls(content), unseen=unseen)


def _calls(content: Any) -> tuple[Call, ...]:
    return tuple(
        Call(string(block.get("id")), string(block.get("name")), joined([argument_text(block.get("input"))]))
        for block in mappings(content)
        if block.get("type") == "tool_use"
    )


def _assemble(stream: Stream) -> Json:
    """The message that a stream spells out."""
    message: Json = {"content": [], "usage": {}}
    blocks: dict[str, Json] = {}
    pieces: defaultdict[str, list[str]] = defaultdict(list)
    for frame in stream.frames:
        kind = frame.get("type")
        index = str(frame.get("index"))
        delta = mapping(frame.get("delta"))
        start = mapping(frame.get("message"))
        message["content"] += mappings(start.get("content"))
        message["usage"] |= mapping(start.get("usage")) | mapping(frame.get("usage"))
        if kind == "content_block_start":
            blocks[index] = mapping(frame.get("content_block"))
        elif kind == "content_block_delta":
            pieces[index].append(string(delta.get("text")) or string(delta.get("partial_json")))
        elif kind == "message_delta":
            message["stop_reason"] = delta.get("stop_reason") or message.get("stop_reason")
            message["stop_details"] = delta.get("stop_details") or message.get("stop_details")
        elif kind == "message_stop":
            message["stopped"] = True
    for index, block in blocks.items():
        text = joined([string(block.get("text")), *pieces[index]])
        message["content"].append(block | {"text": text, "input": text or block.get("input")})
    return message
