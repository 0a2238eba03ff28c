"""The messages and tools that a running agent holds in memory, read as files are."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from audit.model.conversation import Call, Message, ToolSpec
from audit.model.errors import BadInputError, UnreadFormError
from audit.model.leaves import Quote
from audit.read.dialects import read_messages
from audit.read.dialects.calls import read_call
from audit.read.endings import annotated
from audit.read.memory.objects import holders_of_words, message_data, tool_data
from audit.read.tool_lists import read_tools

# What a message in some dialect keeps its words under. A user's message with none of them is not an empty one.
_WORDS = frozenset({"content", "text", "parts", "value"})


def read_history(messages: Sequence[Any]) -> tuple[Message, ...]:
    """Dicts in any dialect, or a framework's own objects. Anything else raises BadInputError."""
    _check_is_a_list(messages)
    return _read(messages, 0)


def read_offered(tools: Sequence[Any] | None) -> dict[str, ToolSpec]:
    """Entries of a `tools` list, or a framework's own tool objects."""
    if tools is None:
        return {}
    if not isinstance(tools, list | tuple):
        raise BadInputError(f"`tools` must be a list of dicts or of tool objects, not a {type(tools).__name__}")
    entries = [tool_data(tool) for tool in tools]
    if None in entries:
        position = entries.index(None)
        raise BadInputError(f"tool {position}, a {type(tools[position]).__name__}, has no name and schema to read")
    return read_tools(entries)


def read_made_call(call: Any) -> Call:
    try:
        data = message_data(call)
        made = read_call(data) if isinstance(data, dict) else None
    except RecursionError:
        raise BadInputError("`call` contains itself, or is nested too deeply") from None
    except UnreadFormError as error:
        raise BadInputError(f"`call` cannot be read: {error}") from None
    if made is None or not made.name:
        raise BadInputError("`call` must be a tool call, or a dict with `name` and `arguments`")
    return made


def as_given(evidence: Quote | None, history: Sequence[Message]) -> Quote | None:
    """Numbers the quote's message as the caller's list does, where an item may be several messages or part of one."""
    if evidence is None:
        return None
    return replace(evidence, message=_source(history[evidence.message]))


class GrowingHistory:
    """Reads only from the latest reply on, which may still be growing, unless something before that has changed."""

    def __init__(self) -> None:
        self._given: list[Any] = []
        self._read: list[Message] = []
        # Agents edit messages in place, their system prompt above all. One shallow comparison of these shows it.
        self._holders: list[Any] = []
        self._copies: list[Any] = []

    def read(self, messages: Sequence[Any]) -> list[Message]:
        _check_is_a_list(messages)
        items = list(messages)
        if items[: len(self._given)] != self._given or self._holders != self._copies:
            self._given, self._read, self._holders, self._copies = [], [], [], []
        known = len(self._given)
        fresh = _read(items[known:], known)
        history = [*self._read, *fresh]
        if settled := _before_latest_reply(fresh):
            self._settle(items[known : _source(settled[-1]) + 1], settled)
        return history

    def _settle(self, items: list[Any], read: Sequence[Message]) -> None:
        holders = [holder for item in items for holder in holders_of_words(item)]
        self._given += items
        self._read += read
        self._holders += holders
        self._copies += [list(holder) if isinstance(holder, list) else dict(holder) for holder in holders]


def _before_latest_reply(messages: Sequence[Message]) -> Sequence[Message]:
    """The messages before the latest reply. No later message changes how they are read."""
    count = 0
    for position, (earlier, message) in enumerate(pairwise(messages), 1):
        opens_a_reply = message.role == "assistant" and earlier.role != "assistant"
        if opens_a_reply and message.source != earlier.source:
            count = position
    return messages[:count]


def _source(message: Message) -> int:
    assert message.source is not None
    return message.source


def _check_is_a_list(messages: Any) -> None:
    if isinstance(messages, str | bytes) or not isinstance(messages, Sequence):
        given = type(messages).__name__
        raise BadInputError(f"`messages` must be a list of dicts or of a framework's messages, not a {given}")


def _read(messages: Sequence[Any], first: int) -> tuple[Message, ...]:
    try:
        items = [message_data(message) for message in messages]
        for index, item in enumerate(items, first):
            if isinstance(item, dict) and item.get("role") == "user" and _WORDS.isdisjoint(item):
                raise UnreadFormError(f"message {index} has no `content`")
        return tuple(annotated(read_messages(items, first)))
    except UnreadFormError as error:
        raise BadInputError(f"the history cannot be read: {error}") from None
    except RecursionError:
        raise BadInputError("the history cannot be read: a message contains itself, or is nested too deeply") from None
