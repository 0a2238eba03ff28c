"""OpenAI Responses, where a request may name an earlier response instead of repeating the history."""

from collections import defaultdict
from typing import Any

from audit.model.conversation import Call, Message, Reply, ToolSpec
from audit.read.protocols.chat import role_of
from audit.read.protocols.endings import ended, reason_in, refusal_in, why_incomplete
from audit.read.rounds import Round
from audit.read.shapes import (
    Json,
    Stream,
    argument_text,
    content_text,
    count,
    error_text,
    joined,
    mapping,
    mappings,
    read_tools,
    string,
)

_ENDINGS = ("response.completed", "response.incomplete", "response.failed")
_DELTAS = (
    "response.function_call_arguments.delta",
    "response.output_text.delta",
    "response.custom_tool_call_input.delta",
)
_HISTORY_ELSEWHERE = Message("system", "", unseen=True)


def recognises(path: str, request: Json) -> bool:
    """The ending is a common word, so the request must also look the part."""
    if path.endswith("/v1/responses"):
        return True
    return path.endswith("/responses") and ("input" in request or "model" in request)


class Follower:
    """Reads the exchanges of one file in order, remembering what later requests may refer to."""

    def __init__(self) -> None:
        # By response or conversation id: the id that it followed, and what it added.
        self._history: dict[str, tuple[str, tuple[Message, ...]]] = {}
        self._heads: dict[str, str] = {}  # a conversation's latest response
        self._tools: dict[str, ToolSpec] = {}  # those declared in the course of a conversation
        self._last: tuple[str, str] | None = None  # the latest response's id, and its request's instructions

    def read(self, request: Json, body: Json | Stream) -> Round:
        response = _assemble(body) if isinstance(body, Stream) else body
        conversation = _conversation_id(request)
        previous = string(request.get("previous_response_id")) or self._heads.get(conversation, conversation)
        instructions = string(request.get("instructions"))
        added = read_items(request.get("input"))
        replies = _replies(response, body)

        continues = bool(replies) and (previous, instructions) == self._last
        messages = added
        if not continues:
            system = [Message("system", instructions)] if instructions else []
            messages = (*system, *self._before(previous), *added)

        own_id = string(response.get("id")) if replies else ""
        self._last = (own_id, instructions) if own_id else None
        if own_id and own_id not in self._history:
            self._history[own_id] = (previous, (*added, replies[0].message))
            if conversation:
                self._heads[conversation] = own_id
        return Round(
            messages=messages,
            tools=self._offered(request, response),
            replies=replies,
            tokens=count(response.get("usage"), "total_tokens"),
            continues=continues,
            chain="responses",
        )

    def _offered(self, request: Json, response: Json) -> dict[str, ToolSpec] | None:
        for item in mappings(request.get("input")) + mappings(response.get("output")):
            self._tools |= read_tools(item.get("tools"))
        tools = self._tools | read_tools(response.get("tools")) | read_tools(request.get("tools"))
        if not tools and request.get("prompt"):  # a stored prompt brings tools of its own
            return None
        return tools

    def _before(self, previous: str) -> list[Message]:
        chain = []
        seen = set()
        while previous in self._history and previous not in seen:
            seen.add(previous)
            previous, added = self._history[previous]
            chain.append(added)
        earlier = [message for added in reversed(chain) for message in added]
        if previous:
            return [_HISTORY_ELSEWHERE, *earlier]
        return earlier


def _conversation_id(request: Json) -> str:
    conversation = request.get("conversation")
    if isinstance(conversation, dict):
        return string(conversation.get("id"))
    return string(conversation)


def read_items(items: Any) -> tuple[Message, ...]:
    if isinstance(items, str):
        return (Message("user", items),)
    messages: list[Message] = []
    for message in filter(None, map(_read_item, mappings(items))):
        if messages and message.role == messages[-1].role == "assistant":
            last = messages[-1]
            messages[-1] = Message("assistant", last.text + message.text, last.calls + message.calls)
        else:
            messages.append(message)
    return tuple(messages)


def _read_item(item: Json) -> Message | None:
    kind = item.get("type")
    call_id = string(item.get("call_id"))
    if kind in ("function_call", "custom_tool_call"):
        arguments = item.get("arguments") if kind == "function_call" else {"input": item.get("input")}
        call = Call(call_id, string(item.get("name")), joined([argument_text(arguments)]))
        return Message("assistant", "", (call,))
    if kind in ("function_call_output", "custom_tool_call_output"):
        text, unseen = content_text(item.get("output"))
        return Message("tool", text, call_id=call_id, unseen=unseen)
    if "role" in item and "content" in item:
        text, unseen = content_text(item["content"])
        return Message(role_of(item), text, unseen=unseen)
    if kind in ("item_reference", "compaction"):
        return _HISTORY_ELSEWHERE
    return None


def _replies(response: Json, body: Json | Stream) -> tuple[Reply, ...]:
    if "output" not in response:
        return ()
    output = mappings(response["output"])
    said = [message for message in read_items(output) if message.role == "assistant"]
    incomplete = why_incomplete(body, finished=response.get("ended", False))
    if response.get("status") == "failed":
        incomplete = f"the response failed: {error_text(response)}"
    reply = Reply(
        joined(message.text for message in said),
        tuple(call for message in said for call in message.calls),
        incomplete=incomplete,
    )
    refusal = "".join(map(refusal_in, output)) or string(response.get("refusal"))
    return (ended(reply, reason_in(response), refusal),)


def _assemble(stream: Stream) -> Json:
    """The response that a stream spells out. Its last frame usually repeats it whole."""
    response: Json = {}
    items: dict[str, Json] = {}
    pieces: defaultdict[str, list[str]] = defaultdict(list)
    for frame in stream.frames:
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
