"""Plain logs: one conversation as `{"messages": [...], "tools": [...]}`, in the spelling of any protocol."""

from typing import Any

from audit.model.conversation import Message, Reply, ToolSpec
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
    """One round for each assistant message, and one with no reply for what follows the last."""
    tools = _tools(data)
    model = str(data.get("model") or "")
    messages = _messages(data)
    logged_replies = _logged_replies(data, sum(message.role == "assistant" for message in messages))
    rounds: list[Round] = []
    since_reply: list[Message] = []
    for message in messages:
        if message.role != "assistant":
            since_reply.append(message)
            continue
        logged = logged_replies[len(rounds)]
        reply = Reply(message.text, message.calls)
        reply = endings.ended(reply, endings.reason_in(logged), endings.refusal_in(logged))
        rounds.append(Round(tuple(since_reply), tools, (reply,), model, continues=bool(rounds)))
        since_reply = []
    if since_reply:
        rounds.append(Round(tuple(since_reply), tools, (), model, continues=bool(rounds)))
    return Traffic(rounds)


def _tools(log: Json) -> dict[str, ToolSpec] | None:
    """None if the log does not say which tools were offered."""
    written = [parsed(log.get(key)) for key in ("tools", "functions")]
    lists = [each for each in written if isinstance(each, list)]
    if not lists:
        return None
    return read_tools([tool for each in lists for tool in each])


def _logged_replies(log: Json, count: int) -> list[Json]:
    """Each of the `count` replies as it was logged, with whatever the log says of its ending."""
    replies = [
        mapping(message.get("response_metadata")) | mapping(message.get("additional_kwargs")) | message
        for message in _logged_messages(log)
        if _ROLES.get(string(message.get("role")).lower()) == "assistant"
    ]
    padding: list[Json] = [{}] * (count - len(replies))
    replies = padding + replies[-count:]  # where they do not pair up, the last matters most
    response = _response(log)
    choices = mappings(response.get("choices"))
    reason = endings.reason_in(choices[0] if choices else response)
    if replies and reason:
        replies[-1] = replies[-1] | {"finish_reason": reason}
    return replies


def _messages(log: Json) -> tuple[Message, ...]:
    messages = _logged_messages(log)
    blocks = [block for message in messages for block in mappings(message.get("content"))]
    for key, name in _FOREIGN.items():
        if any(key in part for part in messages + blocks):
            raise AuditError(f"its messages are in the {name} format, which audit cannot read")
    if any(block.get("type") in ("tool_call", "tool-call") for block in blocks):
        raise AuditError("it has calls among a message's content, in a format that audit cannot read")
    messages = [_in_api_spelling(message) for message in messages]
    if any(block.get("type") == "tool_use" for block in blocks):
        return anthropic.read_messages(log | {"messages": messages})
    if any(message.get("type") == "function_call" for message in messages):
        return responses.read_items(messages)
    return anthropic.read_messages({"system": log.get("system")}) + chat.read_messages(messages)


def _logged_messages(log: Json) -> list[Json]:
    """The log's messages, with the last reply if that is kept beside them."""
    messages = mappings(log["messages"])
    reply = _reply_in(_response(log))
    if reply and [reply] != log["messages"][-1:]:
        messages.append({"role": "assistant"} | reply)
    return messages


def _response(log: Json) -> Json:
    """Its fields are under a key of their own, or among the request's."""
    return mapping(log.get("response")) or log


def _reply_in(response: Json) -> Json:
    if choices := mappings(response.get("choices")):
        return mapping(choices[0].get("message"))
    if "role" in response:
        return response
    return {}


def _in_api_spelling(message: Json) -> Json:
    """Loggers vary, and a call that we passed over would be green by accident."""
    if "role" not in message:
        return message
    role = string(message["role"]).lower()
    if role in _CALL_ROLES:
        role = "assistant"
        message = {"tool_calls": message.get("content")}
    if role not in _ROLES:
        raise AuditError(f"it has a message with the role {str(message['role'])[:40]!r}, which audit does not know")
    filled = {key: value for key, value in message.items() if value}
    fields = mapping(message.get("additional_kwargs")) | filled
    calls = parsed(fields.get("tool_calls") or fields.get("toolCalls") or [])
    if isinstance(calls, dict):
        calls = [calls]
    if not isinstance(calls, list):
        raise AuditError("it has a tool call that is not JSON")
    return message | {"role": _ROLES[role], "tool_calls": calls}
