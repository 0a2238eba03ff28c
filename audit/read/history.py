"""The messages and tools that a running agent holds in memory."""

from collections.abc import Sequence
from copy import copy
from typing import Any

from audit.model.conversation import Message
from audit.read.protocols import chat


def read_history(messages: Sequence[Any]) -> tuple[Message, ...]:
    """OpenAI-style messages, as dicts or as the SDK's objects."""
    return chat.read_messages([_as_data(message) for message in messages])


class GrowingHistory:
    """Reads only what was added to a history since the last time, unless something before that has changed."""

    def __init__(self) -> None:
        self._given: list[Any] = []
        self._read: list[Message] = []

    def read(self, messages: Sequence[Any]) -> list[Message]:
        if list(messages[: len(self._given)]) != self._given:
            self._given = []
            self._read = []
        added = messages[len(self._given) :]
        self._read = [*self._read, *read_history(added)]
        self._given += map(copy, added)  # agents edit messages in place, their system prompt above all
        return self._read


def _as_data(message: Any) -> Any:
    if hasattr(message, "model_dump"):
        return message.model_dump()
    return message
