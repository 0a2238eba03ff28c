"""Calls written into the text, as Qwen-Agent and Hermes do: `<tool_call>`, answered by `<tool_response>`.

Markup is a call only where a result follows. Otherwise nothing ran, and it stays text.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from audit.messages import words
from audit.model.conversation import Call, Message, Reply, ToolSpec
from audit.model.errors import UnreadFormError
from audit.read.dialects.calls import read_call
from audit.read.rounds import Round, signature
from audit.read.shapes import parsed
from audit.read.tool_lists import read_tools
from audit.text.lazy import lazy

_OPENING = "<tool_call>"
_CALL = lazy(r"<tool_call>(.*?)(?:</tool_call>|(?=<tool_call>)|\Z)", re.DOTALL)
_RESULT = lazy(r"<tool_response>(.*?)(?:</tool_response>|\Z)", re.DOTALL)
_TOOLS = lazy(r"<tools>(.*?)(?:</tools>|\Z)", re.DOTALL)
_BROKEN_CALL = lazy(r'\{\s*"name"\s*:\s*"([^"]*)"\s*,\s*"arguments"\s*:(.*)\}', re.DOTALL)


def with_real_calls(messages: Sequence[Message]) -> tuple[Message, ...]:
    read: list[Message] = []
    awaits_results = False
    for position, message in enumerate(messages):
        if message.role == "assistant":
            if _OPENING in message.text and not message.calls and _is_answered(messages, position):
                text, calls = calls_in(message.text)
                message = replace(message, text=text, calls=calls)
            awaits_results = bool(message.calls)
        elif awaits_results and _holds_results(message):
            read += _results_in(message)
            continue
        read.append(message)
    return tuple(read)


def calls_in(text: str, *, strict: bool = True) -> tuple[str, tuple[Call, ...]]:
    """The words around the markup, and its calls. What the model only thought of calling does not count.

    With `strict`, markup that cannot be read is refused. Otherwise it is left out.
    """
    thoughts, end, answer = text.rpartition("</think>")
    found = [_call(body.strip()) for body in _CALL.findall(answer)]
    if strict and None in found:
        raise UnreadFormError(words("causes.markup-not-json", markup=_OPENING))
    calls = tuple(filter(None, found))
    return thoughts + end + _CALL.sub("", answer).rstrip(), calls


def _tools_in(system_prompt: str) -> dict[str, ToolSpec]:
    """Those listed between `<tools>` tags, as one array or one to a line."""
    entries = []
    for listing in _TOOLS.findall(system_prompt):
        whole = parsed(listing.strip())
        entries += whole if isinstance(whole, list) else [parsed(line.strip()) for line in listing.split("\n")]
    return read_tools(entries)


def _call(body: str) -> Call | None:
    if isinstance(parsed(body), dict):
        return read_call(body)
    if broken := _BROKEN_CALL.match(body):  # the schema gate says what is wrong with it
        return Call("", broken[1], broken[2].strip())
    return None


def _is_answered(messages: Sequence[Message], position: int) -> bool:
    for later in range(position + 1, len(messages)):
        message = messages[later]
        if message.role != "assistant" or _OPENING not in message.text:
            return message.role == "tool" or _holds_results(message)
    return False


def _holds_results(message: Message) -> bool:
    return message.text.lstrip().startswith("<tool_response>")


def _results_in(message: Message) -> Iterator[Message]:
    for result in _RESULT.findall(message.text):
        yield replace(message, role="tool", text=result.strip())
    if rest := _RESULT.sub("", message.text).strip():  # Qwen-Agent puts the user's next words in the same message
        yield replace(message, text=rest)


def read_in_rounds(rounds: list[Round]) -> None:
    """Makes calls of a reply's markup if a later request answers it, and finds tools that a system prompt lists."""
    if any(_OPENING in reply.text for each in rounds for reply in each.replies):
        for each in rounds:
            each.messages = with_real_calls(each.messages)
        answered = {signature(message) for each in rounds for message in each.messages if message.calls}
        for each in rounds:
            each.replies = tuple(_ran(reply, answered) for reply in each.replies)
    prompted: dict[str, ToolSpec] = {}
    for each in rounds:
        if not each.tools and not each.continues:
            prompted = _tools_in("\n".join(said.text for said in each.messages if said.role == "system"))
        if prompted and not each.tools:
            each.tools = prompted


def _ran(reply: Reply, answered: set[str]) -> Reply:
    if reply.calls or not answered or _OPENING not in reply.text:
        return reply
    text, calls = calls_in(reply.text, strict=False)
    as_calls = replace(reply, text=text, calls=calls)
    return as_calls if calls and signature(as_calls.message) in answered else reply
