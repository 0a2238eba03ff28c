"""The claims check by itself, over plain OpenAI-style messages."""

from collections.abc import Mapping, Sequence
from typing import Any

from audit.claims import tool_use
from audit.claims.checker import Checker
from audit.model.conversation import Reply
from audit.model.findings import Finding
from audit.provenance import Tracer
from audit.provenance.standalone import check_history
from audit.read.history import read_history
from audit.read.tool_lists import read_tools


def check_answer(
    messages: Sequence[Mapping[str, Any]], tools: Sequence[Mapping[str, Any]] | None = None
) -> tuple[Finding, ...]:
    """Holds the last assistant message against the messages before it. No findings means that nothing was found wrong.

    Each finding has a `code`, a `message` and the assistant's words as `evidence`. Bad input raises ValueError.
    """
    check_history(messages, tools)
    history = read_history(messages)
    last = max((position for position, message in enumerate(history) if message.role == "assistant"), default=None)
    if last is None:
        raise ValueError("the messages hold no assistant message; append the reply that is to be checked")
    tracer = Tracer(read_tools(list(tools or ())))
    for message in history[:last]:
        tracer.add(message)
    reply = Reply(history[last].text, history[last].calls)
    findings = Checker(tracer).check(reply, history[last], last)
    if tracer.tools and not any(message.calls or message.role == "tool" for message in history):
        findings += tool_use.check(reply, history[last], last, tracer.tools)
    return tuple(findings)
