"""LangChain messages: dumped (`type`), from `messages_to_dict` (`type`, `data`) or serialised (`lc`, `kwargs`)."""

from collections.abc import Iterable

from audit.model.conversation import Message
from audit.read.dialects import chat
from audit.read.shapes import Json, mapping, string

_KINDS = {"human", "ai", "system", "tool", "function", "chat", "user", "assistant"}


def recognises(item: Json) -> bool:
    if "role" in item:
        return False
    if "lc" in item:
        return "kwargs" in item and _kind(item) in _KINDS
    return _kind(item) in _KINDS and ("content" in item or "content" in mapping(item.get("data")))


def read(item: Json) -> Iterable[Message]:
    fields = fields_of(item)
    return chat.read(fields | {"role": fields.get("role") or _kind(item)})


def fields_of(item: Json) -> Json:
    return mapping(item.get("kwargs")) or mapping(item.get("data")) or item


def _kind(item: Json) -> str:
    name = item.get("type")
    path = item.get("id")
    if "lc" in item and path and isinstance(path, list):
        name = path[-1]
    return string(name).lower().removesuffix("chunk").removesuffix("message")
