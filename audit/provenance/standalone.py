"""The provenance check by itself, over plain OpenAI-style messages."""

import json
from collections.abc import Mapping, Sequence
from datetime import date, datetime
from typing import Any

from audit.model.leaves import Hint, Leaf
from audit.provenance.tracer import Tracer
from audit.read.history import read_history
from audit.read.tool_lists import read_tools


def trace(
    messages: Sequence[Mapping[str, Any]],
    tools: Sequence[Mapping[str, Any]] | None = None,
    *,
    call: Mapping[str, Any] | None = None,
    today: date | None = None,
    hints: Mapping[str, Hint] | None = None,
) -> tuple[Leaf, ...]:
    """Says where each value in a tool call came from, one `Leaf` per value.

    `call` is an OpenAI tool call, or `{"name": ..., "arguments": ...}` with a dict or JSON text. Without it, the last
    call in `messages` is judged against what came before it. `today` places words such as "tomorrow" when the
    conversation states no date. `hints` is keyed by argument name, with dots for nesting. Bad input raises ValueError.
    """
    _check(messages, tools, today, hints)
    history = read_history(messages)
    if call is None:
        last = max((position for position, message in enumerate(history) if message.calls), default=None)
        if last is None:
            raise ValueError("the messages hold no tool call; pass one as `call`")
        made = history[last].calls[-1]
        call, history = {"name": made.name, "arguments": made.arguments}, history[:last]
    tracer = Tracer(read_tools(list(tools or ())), today.date() if isinstance(today, datetime) else today)
    for message in history:
        tracer.add(message)
    return tracer.trace(*_name_and_arguments(call), hints or {})


def check_history(messages: Any, tools: Any) -> None:
    for name, given in (("messages", messages), ("tools", () if tools is None else tools)):
        if not isinstance(given, list | tuple) or not all(isinstance(entry, Mapping) for entry in given):
            raise ValueError(f"`{name}` must be a list of dicts; for the SDK's objects, use `model_dump()`")
    for position, message in enumerate(messages):
        if not isinstance(message.get("role"), str):
            raise ValueError(f"message {position} has no `role`")


def _check(messages: Any, tools: Any, today: Any, hints: Any) -> None:
    check_history(messages, tools)
    if today is not None and not isinstance(today, date):
        raise ValueError("`today` must be a `datetime.date`")
    if hints is not None and not (
        isinstance(hints, Mapping) and all(isinstance(hint, Hint) for hint in hints.values())
    ):
        raise ValueError("`hints` must map argument names to `Hint` objects")


def _name_and_arguments(call: Any) -> tuple[str, Mapping[str, Any]]:
    function = call.get("function", call) if isinstance(call, Mapping) else None
    if not isinstance(function, Mapping) or not isinstance(name := function.get("name"), str):
        raise ValueError("`call` must be an OpenAI tool call, or a dict with `name` and `arguments`")
    arguments = function.get("arguments")
    if isinstance(arguments, str):
        try:
            arguments = json.loads(arguments.strip() or "{}")
        except (ValueError, RecursionError) as error:
            raise ValueError(f"the arguments of `{name}` are not JSON: {error}") from None
    if not isinstance(arguments, Mapping | None):
        raise ValueError(f"the arguments of `{name}` must be a JSON object")
    return name, arguments or {}
