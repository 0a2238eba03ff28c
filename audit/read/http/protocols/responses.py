"""OpenAI Responses, where a request may name an earlier response instead of repeating the history."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from audit.messages import words
from audit.model.conversation import Message
from audit.model.errors import UnreadFormError
from audit.read.dialects import responses as dialect
from audit.read.dialects.responses import conversation_of, followed_by, prompt_variables
from audit.read.endings import reason_in, refusal_in
from audit.read.http.layouts import Exchange
from audit.read.http.streams import Body, read_body
from audit.read.rounds import Round, add_piece
from audit.read.shapes import Json, count, error_text, joined, mapping, mappings, string
from audit.read.tool_lists import listed_in, read_tools

_PENDING = ("queued", "in_progress")
_FETCH = re.compile(r"/responses/([^/?]+)/?(\?|$)")
_ENDINGS = ("response.completed", "response.incomplete", "response.failed")
_STREAMED = ("function_call_arguments", "mcp_call_arguments", "output_text", "custom_tool_call_input")
_DELTAS = tuple(f"response.{name}.delta" for name in _STREAMED)


def recognises(path: str, request: Json) -> bool:
    """Other APIs have paths that end so, so the request must be for a model too."""
    if path.endswith("/v1/responses"):
        return True
    return path.endswith("/responses") and ("input" in request or "model" in request)


def wrote(opening: Json) -> bool:
    if opening.get("object") == "response" or string(opening.get("type")).startswith("response."):
        return True
    items = mappings(opening.get("output"))
    return bool(items) and all("type" in item for item in items) and "call_id" not in opening


def read(request: Json, body: Body) -> Round:
    response = _response_in(body)
    instructions = string(request.get("instructions"))
    system = [Message("system", instructions)] if instructions else []
    tools = read_tools(response.get("tools")) | read_tools(request.get("tools"))
    found = Round(
        messages=(*system, *prompt_variables(request), *_read_items(request.get("input"))),
        tools=None if not tools and request.get("prompt") else tools,  # a stored prompt brings tools of its own
        tokens=count(response.get("usage"), "total_tokens"),
        follows=followed_by(request),
        names=tuple(filter(None, (string(response.get("id")), conversation_of(request)))),
        listed=listed_in(request.get("input")) + listed_in(response.get("output")),
    )
    if "output" not in response:
        return found
    if response.get("status") in _PENDING and not body.is_stream:
        raise UnreadFormError(words("causes.background"))
    incomplete = body.why_incomplete(finished=response.get("ended", False))
    if response.get("status") == "failed":
        incomplete = words("causes.broken.failed", server=error_text(response))
    output = mappings(response["output"])
    refusal = "".join(map(refusal_in, output)) or string(response.get("refusal"))
    found.answer(_read_items(output), reason_in(response), refusal, incomplete)
    return found


def _read_items(items: Any) -> tuple[Message, ...]:
    if isinstance(items, str):
        return (Message("user", items),)
    messages: list[Message] = []
    for item in mappings(items):
        for message in dialect.read(item):
            add_piece(messages, message)
    return tuple(messages)


def _response_in(body: Body) -> Json:
    """A stream's is put together from its frames, of which the last usually repeats it whole."""
    if not body.is_stream:
        return body.frames[0]
    response: Json = {}
    items: dict[str, Json] = {}
    pieces: defaultdict[str, list[str]] = defaultdict(list)
    for frame in body.frames:
        kind = frame.get("type")
        index = str(frame.get("output_index"))
        response |= mapping(frame.get("response"))
        if kind in _ENDINGS:
            response["ended"] = True
        elif kind == "response.refusal.delta":
            response["refusal"] = string(response.get("refusal")) + string(frame.get("delta"))
        elif kind in _DELTAS:
            pieces[index].append(string(frame.get("delta")))
        elif item := mapping(frame.get("item")):
            items[index] = item
    for index, item in items.items():
        for key in ("arguments", "input", "content"):
            item[key] = item.get(key) or joined(pieces[index])
    return response | {"output": response.get("output") or list(items.values())}


def with_results(exchanges: Sequence[Exchange]) -> Iterator[Exchange]:
    """A background request is answered with `queued`. This puts the result that was fetched later in its place."""
    fetched = {}
    for exchange in exchanges:
        if exchange.method == "GET" and exchange.status == 200 and _FETCH.search(exchange.uri):
            fetched[_response_in(read_body(exchange.response)).get("id")] = exchange
    for exchange in exchanges:
        if fetched and exchange.method == "POST":
            promised = _response_in(read_body(exchange.response))
            result = fetched.get(string(promised.get("id")))
            if result and promised.get("status") in _PENDING:
                exchange = replace(exchange, response=result.response)
        yield exchange
