"""How a message may be spelt: one file for each dialect, and one row in `DIALECTS`."""

from collections.abc import Sequence
from dataclasses import replace
from types import ModuleType
from typing import Any

from audit.messages import words
from audit.model.conversation import Message
from audit.model.errors import UnreadFormError
from audit.read.dialects import (
    agentscope,
    chat,
    coze,
    dify,
    langchain,
    markup,
    parts,
    pydantic_ai,
    responses,
    single_calls,
)
from audit.read.rounds import add_piece
from audit.read.shapes import Json, mapping, mappings

# Each `recognises` an item of a list, and can `read` it. The first wins: `chat`, which asks only for a role, is last.
DIALECTS = (pydantic_ai, agentscope, coze, dify, parts, langchain, responses, single_calls, chat)
_IN_PIECES = (pydantic_ai, coze, responses, single_calls)  # one reply may take several items in a row


def read_messages(items: Sequence[Any], first: int = 0) -> tuple[Message, ...]:
    """Plain data in any dialect, or a mixture. Each message's `source` is the index of the item that it came from."""
    messages: list[Message] = []
    prompt = None
    for index, item in enumerate(items, first):
        if chat.is_plain(item):
            messages.append(chat.read_plain(item, index))
            continue
        dialect = dialect_of(item)
        if dialect is None:
            raise UnreadFormError(words("causes.no-role", index=index, shape=_described(item)))
        for message in dialect.read(item):
            if dialect is pydantic_ai and message.role == "system":  # the prompt comes again with each request
                if message == prompt:
                    continue
                prompt = message
            if message.mark == "denied":
                message = _with_its_call(message, items[max(index - first - 3, 0) : index - first])
            if dialect in _IN_PIECES:
                add_piece(messages, message.at(index))
            else:
                messages.append(message.at(index))
    return markup.with_real_calls(messages)


def _with_its_call(denial: Message, earlier: Sequence[Any]) -> Message:
    """Vercel's denial names the request for approval, which names the call."""
    for block in (block for item in earlier for block in mappings(mapping(item).get("content"))):
        if block.get("approvalId") == denial.call_id and "toolCallId" in block:
            return replace(denial, call_id=str(block["toolCallId"]))
    return denial


def dialect_of(item: Any) -> ModuleType | None:
    if isinstance(item, dict):
        if chat.is_plain(item):
            return chat
        for dialect in DIALECTS:
            if dialect.recognises(item):
                return dialect
    return None


def _described(item: Any) -> str:
    if isinstance(item, dict):
        return words("causes.shape.keys", keys=", ".join(map(str, item))[:80])
    return words("causes.shape.type", type=type(item).__name__)


def ending_of(item: Any) -> Json:
    """A logged reply, with whatever its logger says of how it ended."""
    fields = mapping(item)
    if "role" not in fields:
        fields = langchain.fields_of(fields)
    return mapping(fields.get("response_metadata")) | mapping(fields.get("additional_kwargs")) | fields
