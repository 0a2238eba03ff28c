"""ShareGPT: `{"from": "human", "value": ...}`, with `function_call` and `observation` as speakers."""

from collections.abc import Iterable

from audit.model.conversation import Message
from audit.read.dialects import chat, single_calls
from audit.read.shapes import Json


def recognises(item: Json) -> bool:
    return "from" in item and "value" in item


def read(item: Json) -> Iterable[Message]:
    message = item | {"role": item["from"], "content": item["value"]}
    del message["value"]
    if single_calls.recognises(message):
        return single_calls.read(message)
    return chat.read(message)
