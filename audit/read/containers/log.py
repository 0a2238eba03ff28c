"""Plain logs: one conversation as `{"messages": [...], "tools": [...]}`, in the spelling of any protocol."""

from typing import Any

from audit.model.conversation import Message, Reply
from audit.model.errors import AuditError
from audit.read.protocols import anthropic, chat, endings, responses
from audit.read.rounds import Round, Traffic
from audit.read.shapes import Json, mapping, mappings, parsed, read_tools, string

# A key that gives away a message format which we cannot read.
_FOREIGN = {"parts": "Google Gemini", "toolUse": "Amazon Bedrock Converse", "toolCallId": "Vercel AI SDK"}
_ROLES = {**chat.ROLES, "ai": "assistant", "model": "assistant", "tool_response": "tool", "observation": "tool"}
_CALL_ROLES = ("tool_call", "function_call")  # in training sets, where a call is a message of its own


def holds(data: Any) -> bool:
    return any("role" in message for message in mappings(mapping(data).get("messages")))


def read(data: Any) -> Traffic:
    return _read(data)


def _read(log: Json) -> Traffic:
    """One round for each assistant message, and one with no reply for what follows the last."""
    lists = [found for key in ("tools", "functions") if isinstance(found := parsed(log.get(key)), list)]
    tools = read_tools([tool for found in lists for tool in found]) if lists else None
    model = str(log.get("model") or "")
    rounds: list[Round] = []
    since: list[Message] = []
    messages = _messages(log)
    replies = _replies(log, sum(message.role == "assistant" for message in messages))
    for message in messages:
        if message.role == "assistant":
            reply = replies[len(rounds)]
            turn = endings.ended(
                Reply(message.text, message.calls), endings.reason_in(reply), endings.refusal_in(reply)
            )
            rounds.append(Round(tuple(since), tools, (turn,), model, continues=bool(rounds)))
            since = []
        else:
            since.append(message)
    if since:
        rounds.append(Round(tuple(since), tools, (), model, continues=bool(rounds)))
    return Traffic(rounds)


def _replies(log: Json, count: int) -> list[Json]:
    """Each of the `count` replies as it was logged, with whatever the log says of its ending."""
    written = [*mappings(log["messages"]), *_reply(log)]
    replies = [
        mapping(message.get("response_metadata")) | mapping(message.get("additional_kwargs")) | message
        for message in written
        if _ROLES.get(string(message.get("role")).lower()) == "assistant"
    ]
    replies = [{}] * (count - len(replies)) + replies[-count:]  # where they do not pair up, the last matters most
    response = mapping(log.get("response")) or log
    choice = next(iter(mappings(response.get("choices"))), response)
    if replies and (reason := endings.reason_in(choice)):
        replies[-1] = replies[-1] | {"finish_reason": reason}
    return replies


def _messages(log: Json) -> tuple[Message, ...]:
    messages = [*mappings(log["messages"]), *_reply(log)]
    blocks = [block for message in messages for block in mappings(message.get("content"))]
    for key, name in _FOREIGN.items():
        if any(key in part for part in messages + blocks):
            raise AuditError(f"its messages are in the {name} format, which audit cannot read")
    if any(block.get("type") in ("tool_call", "tool-call") for block in blocks):
        raise AuditError("it has calls among a message's content, in a format that audit cannot read")
    messages = [_usual(message) if "role" in message else message for message in messages]
    if any(block.get("type") == "tool_use" for block in blocks):
        return anthropic.read_messages(log | {"messages": messages})
    if any(message.get("type") == "function_call" for message in messages):
        return responses.read_items(messages)
    return anthropic.read_messages({"system": log.get("system")}) + chat.read_messages(messages)


def _reply(log: Json) -> list[Json]:
    """The last reply, where a log keeps it beside the request."""
    response = mapping(log.get("response")) or log
    choices = [mapping(choice.get("message")) for choice in mappings(response.get("choices"))]
    reply = choices[0] if choices else response if "role" in response else None
    return [{"role": "assistant"} | reply] if reply and [reply] != log["messages"][-1:] else []


def _usual(message: Json) -> Json:
    """A message as the APIs spell it. Loggers vary, and a call that we passed over would be green by accident."""
    role = string(message["role"]).lower()
    if role in _CALL_ROLES:
        role, message = "assistant", {"tool_calls": message.get("content")}
    if role not in _ROLES:
        raise AuditError(f"it has a message with the role {str(message['role'])[:40]!r}, which audit does not know")
    holder = mapping(message.get("additional_kwargs")) | {key: value for key, value in message.items() if value}
    written = holder.get("tool_calls") or holder.get("toolCalls") or []
    calls = [found] if isinstance(found := parsed(written), dict) else found
    if not isinstance(calls, list):
        raise AuditError("it has a tool call that is not JSON")
    return message | {"role": _ROLES[role], "tool_calls": calls}
