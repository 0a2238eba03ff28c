"""Finds the reply, or the failure, in what a logger or a tracer kept of a response."""

from dataclasses import replace
from typing import Any

from audit.messages import words
from audit.model.errors import UnreadFormError
from audit.read.dialects import dialect_of, ending_of, read_messages
from audit.read.endings import reason_in, refusal_in
from audit.read.http.protocols import applications, writer_of
from audit.read.http.streams import Body, is_stream, read_body
from audit.read.logs import foreign
from audit.read.rounds import Round
from audit.read.shapes import Json, decoded, error_text, first, mapping, mappings

_REPLY_WRAPPERS = ("generations", "message", "messages", "output", "body", "json", "data", "response", "completion")


def add_reply(asked: Round, request: Json, payload: Any) -> Round:
    """The round, with the reply or the failure that the payload holds."""
    data = decoded(payload)
    if data and isinstance(data, list) and isinstance(data[0], list):  # LangChain has choices for each prompt
        return add_reply(asked, request, data[0])
    if failure := _failure_in(mapping(data)):
        asked.failure = failure
        return asked
    body = _body_in(data)
    protocol = writer_of(body.frames[0])
    if protocol is applications:
        return replace(applications.read(request, body), model=asked.model, day=asked.day)
    if protocol:
        found = protocol.read({}, body)
        asked.replies, asked.steps, asked.tokens = found.replies, found.steps, found.tokens
        asked.names += found.names
        asked.listed += found.listed
        if asked.tools is None:
            asked.tools = found.tools or None
    elif body.is_stream:
        raise UnreadFormError(words("causes.unknown-stream"))
    elif not dialect_of(data) and (inner := first(mapping(data), *_REPLY_WRAPPERS)):
        return add_reply(asked, request, inner)
    elif data and isinstance(data, str | list | dict):
        _add_messages(asked, [_as_a_message(item) for item in (data if isinstance(data, list) else [data])])
    return asked


def _add_messages(asked: Round, items: list[Any]) -> None:
    output = read_messages(items)
    if output[: len(asked.messages)] == asked.messages:  # a graph gives back its whole state
        output = output[len(asked.messages) :]
    ending = ending_of(items[-1])
    asked.answer(output, reason_in(ending), refusal_in(ending))


def _body_in(data: Any) -> Body:
    """A logger may keep a stream as its text, or as a list of its frames."""
    frames = mappings(data)
    if frames and not dialect_of(frames[0]) and writer_of(frames[0]):
        return Body(frames, is_stream=True)
    return read_body(data if is_stream(data) else mapping(data))


def _failure_in(body: Json) -> str | None:
    status = body.get("status_code")
    if isinstance(status, int) and status >= 400:
        return words("causes.server.status", status=status, server=error_text(mapping(body.get("body")) or body))
    has_failed = body.get("error") and not dialect_of(body) and not writer_of(body)
    return error_text(body) if has_failed else None


def _as_a_message(item: Any) -> Any:
    """A reply as a message. Loggers may leave out its role, or keep only its blocks, its calls or its parsed data."""
    if dialect_of(item):
        return item
    fields = mapping(item)
    if isinstance(fields.get("message"), dict):  # a choice or a generation
        return _as_a_message(fields["message"]) | {"finish_reason": reason_in(fields)}
    if not fields.keys().isdisjoint(("content", "tool_calls", "toolCalls", "function_call", "parts")):
        return {"role": "assistant"} | fields
    if fields.get("type") in ("text", "thinking", "tool_use", "function", "tool-call"):
        return {"role": "assistant", "content": [item]}
    foreign.refuse(item)
    return {"role": "assistant", "content": fields.get("text", item)}
