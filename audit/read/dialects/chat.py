"""A message with a `role` and `content`: OpenAI chat, Anthropic, Ollama, and what loggers make of them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from audit.messages import words
from audit.model.conversation import Message, Role
from audit.model.errors import UnreadFormError
from audit.read.dialects import blocks
from audit.read.dialects.calls import calls_of
from audit.read.endings import mark_of
from audit.read.shapes import Json, argument_text, name_under, string

ROLES: dict[str, Role] = {
    "system": "system",
    "developer": "system",
    "user": "user",
    "human": "user",
    "assistant": "assistant",
    "tool": "tool",
    "function": "tool",
}
LOGGED_ROLES: dict[str, Role] = {
    **ROLES,
    "ai": "assistant",
    "gpt": "assistant",
    "model": "assistant",
    "tool_response": "tool",
    "tool_result": "tool",
    "function_response": "tool",
    "observation": "tool",
    "ipython": "tool",
}
_USUAL_KEYS = {"role", "content", "tool_calls", "tool_call_id"}
USUAL_ROLES = ("user", "assistant", "tool", "system")
_ANSWERED_KEYS = ("tool_call_id", "toolCallId")


def recognises(item: Json) -> bool:
    return "role" in item


def is_plain(item: Any) -> bool:
    """Whether it has only the usual keys, a usual role and no blocks. Most messages do, and are read more quickly."""
    if not isinstance(item, dict) or isinstance(item.get("content"), list):
        return False
    return item.keys() <= _USUAL_KEYS and item.get("role") in USUAL_ROLES


def read_plain(item: Json, source: int | None = None) -> Message:
    role = item["role"]
    calls = calls_of(item) if role == "assistant" else ()
    call_id = name_under(item, "tool_call_id") if role == "tool" else ""
    return Message(role, argument_text(item.get("content")), calls, call_id, source=source)


def read_accepted(item: Json) -> Iterable[Message]:
    """For a message that a server accepted. An unknown role is the assistant's, whose words are no evidence."""
    if is_plain(item):
        return [read_plain(item)]
    return read(item | {"role": ROLES.get(string(item.get("role")), "assistant")})


def role_name(item: Json) -> str:
    """Loggers write `Assistant`, `MessageRole.ASSISTANT` and `tool-call` too."""
    return string(item.get("role")).lower().rpartition(".")[2].replace("-", "_")


def read(item: Json) -> Iterable[Message]:
    role = LOGGED_ROLES.get(string(item["role"])) or LOGGED_ROLES.get(role_name(item))
    if role is None:
        raise UnreadFormError(words("causes.unknown-role", role=repr(str(item["role"])[:40])))
    content = item.get("content", item.get("text"))
    calls = calls_of(item) if role == "assistant" else ()
    call_id = name_under(item, *_ANSWERED_KEYS) if role == "tool" else ""
    mark = mark_of(item) if role == "tool" else None
    if not isinstance(content, list):
        return [Message(role, argument_text(content), calls, call_id, mark=mark)]

    messages = list(blocks.split(role, content))
    if not messages:
        return []
    last = messages[-1]
    if role == "tool" and len(messages) == 1 and not last.call_id:
        text, unseen = blocks.result_text(content)
        return [Message(role, last.text or text, call_id=call_id, unseen=unseen, mark=mark or last.mark)]
    if calls and last.role == "assistant":  # they repeat any among the blocks
        messages[-1] = replace(last, calls=calls)
    elif calls:
        messages.append(Message(role, "", calls))
    return messages
