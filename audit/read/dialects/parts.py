"""OpenTelemetry GenAI messages: `{"role": ..., "parts": [{"type": ...}]}`."""

from collections.abc import Iterable
from typing import Any

from audit.model.conversation import Message
from audit.model.errors import UnreadFormError
from audit.read.dialects import chat
from audit.read.shapes import Json, decoded, mappings


def recognises(item: Json) -> bool:
    return "parts" in item and "role" in item


def read(item: Json) -> Iterable[Message]:
    parts: Any = decoded(item["parts"])
    if any("type" not in part for part in mappings(parts)):
        raise UnreadFormError("its messages are in the Google Gemini format")
    message = {key: value for key, value in item.items() if key != "parts"}
    return chat.read(message | {"content": parts or item.get("content")})
