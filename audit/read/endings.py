"""How a reply or a call ended, in the words of any protocol or framework."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from audit.messages import words
from audit.model.conversation import Mark, Message, Reply
from audit.read.shapes import Json, decoded, joined, mapping, mappings, name_under, string

_CUT_SHORT = {"length", "model_length", "max_tokens", "max_output_tokens", "model_context_window_exceeded"}
_CUT_SHORT |= {"content_filter", "sensitive", "refusal", "insufficient_system_resource", "incomplete"}
_REJECTED = "schema_enforcement_failed"
_MARKS: dict[str, Mark] = {
    **dict.fromkeys(("error", "failed", "retried", "error-text", "error-json", "output-error"), "failed"),
    **dict.fromkeys(("denied", "skipped", "execution-denied", "output-denied"), "denied"),
    **dict.fromkeys(("interrupted", "incomplete"), "interrupted"),
}


def ended(reply: Reply, reason: str, refusal: str = "") -> Reply:
    """The reply with what its finish reason and its refusal say about it."""
    if refusal or reason == "refusal":
        reply = replace(reply, refusal=joined([refusal]) or reply.answer)
    if reason in _CUT_SHORT:
        return replace(reply, cut_off=reason)
    if reason == _REJECTED:
        return replace(reply, incomplete=words("causes.broken.rejected", code=_REJECTED))
    return reply


def reason_in(response: Json) -> str:
    reason = name_under(response, "finish_reason", "stop_reason")
    reason = reason or string(mapping(response.get("incomplete_details")).get("reason"))
    return reason or ("incomplete" if response.get("status") == "incomplete" else "")


def refusal_in(message: Json) -> str:
    """The words of a refusal, which the protocols keep apart from the answer."""
    holders = [message, *mappings(message.get("content"))]
    text = "".join(string(holder.get("refusal")) for holder in holders)
    if message.get("stop_reason") == "refusal":
        text += string(mapping(message.get("stop_details")).get("explanation"))
    return text


def mark_of(result: Json) -> Mark | None:
    """From the message, block or part that wraps a result, such as `"is_error": true` or `"state": "denied"`."""
    for key in ("status", "state", "outcome", "type"):
        if key in result and (mark := _MARKS.get(string(result[key]).lower())):
            return mark
    return "failed" if result.get("is_error") is True or result.get("isError") is True else None


def annotated(messages: Iterable[Message]) -> Iterator[Message]:
    """Marks each MCP result that says it failed, and sets `gap` on each result that follows a reply with no calls."""
    has_calls = False
    speaker = ""
    for message in messages:
        if message.role == "assistant":
            has_calls = bool(message.calls) or (has_calls and speaker == "assistant")
        elif message.role == "tool":
            if not has_calls and not message.hosted:
                message = replace(message, gap=True)
            if not message.mark and _is_a_failed_mcp_result(message.text):
                message = replace(message, mark="failed")
        if not message.hosted:  # such a result is part of the reply
            speaker = message.role
        yield message


def _is_a_failed_mcp_result(text: str) -> bool:
    """Applications often pass on the whole `CallToolResult` as JSON text."""
    if "isError" not in text and "is_error" not in text and "structured" not in text:
        return False
    result = mapping(decoded(text))
    structured = mapping(result.get("structuredContent") or result.get("structured_content"))
    is_flagged = result.get("isError", result.get("is_error")) is True
    return "content" in result and (is_flagged or structured.get("success") is False)
