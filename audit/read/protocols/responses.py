"""OpenAI Responses, where a request may name an earlier response instead of repeating the history."""

from collections import defaultdict
from typing import Any

from audit.model.conversation import Call, Message, Reply, ToolSpec
from audit.read.protocols.chat import ROLES
from audit.read.protocols.endings import ended, reason_in, refusal_in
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
        self._last: tuple[str, str] | None = None

    def read(self, request: Json, reply: Json | Stream) -> Round:
        response = _assemble(reply) if isinstance(reply, Stream) else reply
        conversation = string(request.get("conversation")) or string(mapping(request.get("conversation")).get("id"))
        previous = string(request.get("previous_response_id")) or self._heads.get(conversation, conversation)
        instructions, added = string(request.get("instructions")), read_items(request.get("input"))
        turns: tuple[Reply, ...] = (_turn(response, reply),) if "output" in response else ()
        continues = bool(turns) and (previous, instructions) == self._last
        system = (Message("system", instructions),) if instructions else ()
        messages = added if continues else (*system, *self._before(previous), *added)

        own_id = string(response.get("id")) if turns else ""
        self._last = (own_id, instructions) if own_id else None
        if own_id and own_id not in self._history:
            self._history[own_id] = (previous, (*added, turns[0].message))
            if conversation:
                self._heads[conversation] = own_id
        for item in mappings(request.get("input")) + mappings(response.get("output")):
            self._tools |= read_tools(item.get("tools"))
        tools = self._tools | read_tools(response.get("tools")) | read_tools(request.get("tools"))
        return Round(
            messages,
            tools or (None if request.get("prompt") else {}),  # a stored prompt brings tools of its own
            turns,
            tokens=count(response.get("usage"), "total_tokens"),
            continues=continues,
            chain="responses",
        )

    def _before(self, previous: str) -> list[Message]:
        chain, seen = [], set()
        while previous in self._history and previous not in seen:
            seen.add(previous)
            previous, added = self._history[previous]
            chain.append(added)
        earlier = [message for added in reversed(chain) for message in added]
        return [_HISTORY_ELSEWHERE, *earlier] if previous else earlier


def read_items(items: Any) -> tuple[Message, ...]:
    if isinstance(items, str):
        return (Message("user", items),)
    messages: list[Message] = []
    for message in filter(None, map(_read_item, mappings(items))):
        if message.role == "assistant" and messages and (last := messages[-1]).role == "assistant":
            messages[-1] = Message("assistant", last.text + message.text, last.calls + message.calls)
        else:
            messages.append(message)
    return tuple(messages)


def _read_item(item: Json) -> Message | None:
    kind, call_id = item.get("type"), string(item.get("call_id"))
    if kind in ("function_call", "custom_tool_call"):
        arguments = item.get("arguments") if kind == "function_call" else {"input": item.get("input")}
        return Message("assistant", "", (Call(call_id, string(item.get("name")), joined([argument_text(arguments)])),))
    if kind in ("function_call_output", "custom_tool_call_output"):
        text, unseen = content_text(item.get("output"))
        return Message("tool", text, call_id=call_id, unseen=unseen)
    if "role" in item and "content" in item:
        text, unseen = content_text(item["content"])
        return Message(ROLES.get(string(item["role"]), "assistant"), text, unseen=unseen)
    return _HISTORY_ELSEWHERE if kind in ("item_reference", "compaction") else None


def _turn(response: Json, reply: Json | Stream) -> Reply:
    said = [message for message in read_items(mappings(response["output"])) if message.role == "assistant"]
    incomplete = reply.incomplete(response.get("ended", False)) if isinstance(reply, Stream) else None
    if response.get("status") == "failed":
        incomplete = f"the response failed: {error_text(response)}"
    turn = Reply(
        joined(message.text for message in said),
        tuple(call for message in said for call in message.calls),
        incomplete=incomplete,
    )
    refusal = "".join(map(refusal_in, mappings(response["output"]))) or string(response.get("refusal"))
    return ended(turn, reason_in(response), refusal)


def _assemble(stream: Stream) -> Json:
    """The response that a stream spells out. Its last frame usually repeats it whole."""
    response: Json = {}
    items: dict[str, Json] = {}
    pieces: defaultdict[str, list[str]] = defaultdict(list)
    for frame in stream.frames:
        kind, index = frame.get("type"), str(frame.get("output_index"))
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
