"""Finds the messages in what a logger or a tracer kept of a request."""

from dataclasses import replace
from datetime import date
from typing import Any

from audit.model.conversation import Message, ToolSpec
from audit.model.errors import UnreadFormError
from audit.read.dialects import dialect_of, read_messages, responses
from audit.read.logs import foreign, platforms
from audit.read.rounds import Round
from audit.read.shapes import Json, content_text, decoded, mapping, mappings
from audit.read.tool_lists import listed_in, logged_tools

MESSAGE_KEYS = ("messages", "conversations", "conversation", "history", "chat_history", "input")
_REQUEST_WRAPPERS = ("body", "json", "data", "kwargs")
BESIDE_MESSAGES = -1  # the `source` of words that a request keeps outside its list of messages
_SCHEMA = Message("system", "")  # takes the place of a tool's schema that is listed as a message


def round_in(request: Json, response: Any, tools: dict[str, ToolSpec] | None, day: date | None, model: str) -> Round:
    """A logged request with its reply. `tools` are those that were logged beside the request."""
    items = items_in(request)
    offered = tools_in(request)
    found = Round(
        _messages_in(request, items),
        tools if offered is None else offered,
        model=model,
        follows=responses.followed_by(request),
        names=tuple(filter(None, [responses.conversation_of(request)])),
        listed=listed_in(items),
        day=day,
    )
    if response:
        from audit.read.logs.replies import add_reply  # it needs the HTTP protocols, which a plain log does not

        found = add_reply(found, request, response)
        place = len(items) or 1  # where the reply would stand among the messages
        found.replies = tuple(replace(reply, source=place, day=day) for reply in found.replies)
        found.steps = tuple(step.at(place) for step in found.steps)
    return found


def request_in(payload: Any) -> Json:
    """The request as a mapping, out of any wrapper."""
    request = decoded(payload)
    if not isinstance(request, dict):
        return {"input": request} if isinstance(request, str) else {"messages": request}
    if "role" in request and "messages" not in request:
        return {"messages": [request]}
    for key in _REQUEST_WRAPPERS:
        if key in request and request.keys().isdisjoint(MESSAGE_KEYS):
            return request_in(request[key])
    return request


def items_in(request: Json) -> list[Any]:
    """The request's list of messages as it was written: under a usual key, or else its one list of chat messages."""
    if (usual := usual_items(request)) or dialect_of(request):  # a result may hold a chat as its data
        return usual
    values = [value for holder in (request, *mappings(list(request.values()))) for value in holder.values()]
    chats = [items for items in map(decoded, values) if _is_a_chat(items)]
    return chats[0] if len(chats) == 1 else []


def _is_a_chat(items: Any) -> bool:
    """Whether it is a list of messages in which a user says something."""
    if not isinstance(items, list) or not all(map(dialect_of, items)):
        return False
    try:
        return any(said.role == "user" and said.text for item in items for said in read_messages([item]))
    except UnreadFormError:
        return False


def usual_items(request: Json) -> list[Any]:
    for holder in (request, mapping(request.get("input"))):
        for key in MESSAGE_KEYS:
            items = decoded(holder.get(key))
            if items and isinstance(items, list):
                is_a_batch_of_one = len(items) == 1 and isinstance(items[0], list)
                return items[0] if is_a_batch_of_one else items
    return []


def _messages_in(request: Json, items: list[Any]) -> tuple[Message, ...]:
    given = request.get("input")
    if isinstance(given, dict) and "prompt" in given:
        from audit.read.http.protocols import dashscope  # a plain log needs no protocol

        messages = dashscope.read_input(given)
    elif platforms.wrote(items):
        messages = platforms.messages_in(items)
    elif items:
        messages = read_messages([{"role": "system"} if _is_a_schema(item) else item for item in items])
        messages = tuple(message for message in messages if message.role != "system" or message != _SCHEMA)
    else:
        foreign.refuse(request)
        prompt = given or request.get("prompt") or request.get("prompts")
        messages = (Message("user", content_text(prompt)[0], source=0),) if prompt else ()
    return (*_preamble(request, messages), *messages)


def _preamble(request: Json, messages: tuple[Message, ...]) -> list[Message]:
    found = []
    system, _ = content_text(request.get("system") or request.get("instructions"))
    if system and not (messages and messages[0].text == system):
        found.append(Message("system", system))
    found += responses.prompt_variables(request)
    return [message.at(BESIDE_MESSAGES) for message in found]


def _is_a_schema(item: Any) -> bool:
    """Langfuse lists the tools among the messages."""
    if not isinstance(item, dict) or item.get("role") != "tool":
        return False
    content = mapping(item.get("content"))
    return "tool_call_id" not in item and ("function" in content or "input_schema" in content)


def tools_in(request: Json) -> dict[str, ToolSpec] | None:
    """None if the request does not say which tools were offered."""
    found = None
    for written in (request.get("tools"), request.get("functions"), mapping(request.get("parameters")).get("tools")):
        tools = None if written is None else logged_tools(written)
        if tools is not None:
            found = (found or {}) | tools
    if found is None:
        return logged_tools([item["content"] for item in items_in(request) if _is_a_schema(item)] or None)
    return found
