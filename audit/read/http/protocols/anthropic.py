"""Anthropic Messages."""

from collections import defaultdict

from audit.model.conversation import Message
from audit.read.endings import refusal_in
from audit.read.http.protocols import chat
from audit.read.http.streams import Body
from audit.read.rounds import Round
from audit.read.shapes import Json, content_text, count, joined, mapping, mappings, string
from audit.read.tool_lists import listed_in, read_tools


def recognises(path: str, request: Json) -> bool:
    """Other APIs have paths that end so, so the request must hold messages too."""
    if not request:
        return path.endswith("/v1/messages")
    return path.endswith("/messages") and "messages" in request


def wrote(opening: Json) -> bool:
    return opening.get("type") == "message_start" or (opening.get("type") == "message" and "stop_reason" in opening)


def read(request: Json, body: Body) -> Round:
    message = _assemble(body.frames) if body.is_stream else body.frames[0]
    system, _ = content_text(request.get("system"))
    found = Round(
        messages=(*([Message("system", system)] if system else []), *chat.read_messages(request.get("messages"))),
        tools=read_tools(request.get("tools")),
        listed=listed_in([*mappings(request.get("messages")), message]),
        tokens=count(message.get("usage"), "input_tokens", "output_tokens"),
    )
    if "content" in message:
        reason = message.get("stop_reason")
        incomplete = body.why_incomplete(finished=bool(reason or message.get("stopped")))
        found.answer(
            chat.read_messages([{"content": message["content"]}]), string(reason), refusal_in(message), incomplete
        )
    return found


def _assemble(frames: list[Json]) -> Json:
    """The message that a stream spells out."""
    message: Json = {"content": [], "usage": {}}
    started: dict[str, Json] = {}
    pieces: defaultdict[str, list[str]] = defaultdict(list)
    for frame in frames:
        kind = frame.get("type")
        index = str(frame.get("index"))
        delta = mapping(frame.get("delta"))
        start = mapping(frame.get("message"))
        message["content"] += mappings(start.get("content"))
        message["usage"] |= mapping(start.get("usage")) | mapping(frame.get("usage"))
        if kind == "content_block_start":
            started[index] = mapping(frame.get("content_block"))
        elif kind == "content_block_delta":
            pieces[index].append(string(delta.get("text")) or string(delta.get("partial_json")))
        elif kind == "message_delta":
            message["stop_reason"] = delta.get("stop_reason") or message.get("stop_reason")
            message["stop_details"] = delta.get("stop_details") or message.get("stop_details")
        elif kind == "message_stop":
            message["stopped"] = True
    for index, block in started.items():
        text = joined([string(block.get("text")), *pieces[index]])
        message["content"].append(block | {"text": text, "input": text or block.get("input")})
    return message
