"""A message with a `role` and `content`: OpenAI chat, Anthropic, Ollama, and what loggers make of them."""

from collections.abc import Iterable
from dataclasses import replace

from audit.model.conversation import Message, Role
from audit.model.errors import UnreadFormError
from audit.read.dialects import blocks
from audit.read.dialects.calls import calls_of, first_string
from audit.read.shapes import Json, argument_text, string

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
USUAL_KEYS = {"role", "content", "tool_calls", "tool_call_id"}
USUAL_ROLES = ("user", "assistant", "tool", "system")
_ANSWERED_KEYS = ("tool_call_id", "toolCallId")


def recognises(item: Json) -> bool:
    return "role" in item


def role_of(message: Json) -> Role:
    """On the wire, where the server has accepted the role."""
    return ROLES.get(string(message.get("role")), "assistant")  # an unknown speaker's words are no evidence


def role_name(item: Json) -> str:
    """Loggers write `Assistant`, `MessageRole.ASSISTANT` and `tool-call` too."""
    return string(item.get("role")).lower().rpartition(".")[2].replace("-", "_")


def read(item: Json) -> Iterable[Message]:
    role = LOGGED_ROLES.get(string(item["role"])) or LOGGED_ROLES.get(role_name(item))
    if role is None:
        raise UnreadFormError(f"it has a message with the role {str(item['role'])[:40]!r}, which audit does not know")
    content = item.get("content", item.get("text"))
    calls = calls_of(item) if role == "assistant" else ()
    call_id = first_string(item, _ANSWERED_KEYS) if role == "tool" else ""
    if not isinstance(content, list):
        return [Message(role, argument_text(content), calls, call_id)]

    messages = list(blocks.split(role, content))
    last = messages[-1]
    if role == "tool" and len(messages) == 1 and not last.call_id:
        text, unseen = blocks.result_text(content)
        return [Message(role, last.text or text, call_id=call_id, unseen=unseen)]
    if calls and last.role == "assistant":  # they repeat any among the blocks
        messages[-1] = replace(last, calls=calls)
    elif calls:
        messages.append(Message(role, "", calls))
    return messages
