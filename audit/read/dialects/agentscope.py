"""AgentScope's `Msg`. One holds a whole reply: its words, its calls, their results, and the framework's hints."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from audit.model.conversation import Message
from audit.read.dialects import blocks, chat
from audit.read.shapes import Json, content_text, mapping


def recognises(item: Json) -> bool:
    is_a_msg = item.keys() >= {"name", "id", "created_at"} and "tool_calls" not in item
    return is_a_msg and item.get("role") == "assistant" and isinstance(item.get("content"), list)


def read(item: Json) -> Iterator[Message]:
    for speaker, run in groupby(item["content"], _speaker):
        if speaker == "assistant":
            yield from chat.read({"role": "assistant", "content": list(run)})
        elif speaker == "tool":
            yield from blocks.split("tool", list(run))
        else:
            for block in run:  # a hint is sent with the role `user`, and is not the user's words
                text, unseen = content_text(block.get("hint"))
                yield Message("system", text, unseen=unseen)


def _speaker(block: Any) -> str:
    kind = mapping(block).get("type")
    if kind == "hint":
        return "system"
    return "tool" if kind == "tool_result" else "assistant"
