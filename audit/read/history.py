"""The messages and tools that a running agent holds in memory."""

from collections.abc import Sequence
from typing import Any

from audit.model.conversation import Message
from audit.read.protocols import chat


def read_history(messages: Sequence[Any]) -> tuple[Message, ...]:
    """OpenAI-style messages, as dicts or as the SDK's objects."""
    return chat.read_messages([_as_data(message) for message in messages])


def _as_data(message: Any) -> Any:
    if hasattr(message, "model_dump"):
        return message.model_dump()
    return message
