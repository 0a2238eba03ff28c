"""Plain logs: one conversation as `{"messages": [...], "tools": [...]}`, in the spelling of any protocol."""

from typing import Any

from audit.errors import AuditError
from audit.session import Message, Round, Turn
from audit.wire import anthropic, chat, responses
from audit.wire.shapes import Json, mapping, mappings, read_tools

# A key that gives away a message format which we cannot read.
_FOREIGN = {"parts": "Google Gemini", "toolUse": "Amazon Bedrock Converse", "toolCallId": "Vercel AI SDK"}


def is_log(document: Any) -> bool:
    return any("role" in message for message in mappings(mapping(document).get("messages")))


def read(log: Json) -> list[Round]:
    """One round for each assistant message, and one with no reply for what follows the last."""
    declared = "tools" in log or "functions" in log
    tools = read_tools(log.get("tools")) | read_tools(log.get("functions")) if declared else None
    model = str(log.get("model") or "")
    rounds: list[Round] = []
    since: list[Message] = []
    for message in _messages(log):
        if message.role == "assistant":
            rounds.append(
                Round(tuple(since), tools, (Turn(message.text, message.calls),), model, continues=bool(rounds))
            )
            since = []
        else:
            since.append(message)
    return [*rounds, Round(tuple(since), tools, (), model, continues=bool(rounds))] if since else rounds


def _messages(log: Json) -> tuple[Message, ...]:
    messages = mappings(log["messages"])
    blocks = [block for message in messages for block in mappings(message.get("content"))]
    for key, name in _FOREIGN.items():
        if any(key in part for part in messages + blocks):
            raise AuditError(f"its messages are in the {name} format, which audit cannot read")
    if any(block.get("type") == "tool_use" for block in blocks):
        return anthropic.read_messages(log)
    if any(message.get("type") == "function_call" for message in messages):
        return responses.read_items(messages)
    return anthropic.read_messages({"system": log.get("system")}) + chat.read_messages(messages)
