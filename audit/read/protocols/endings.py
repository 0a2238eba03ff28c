"""Why a reply ended, in the words of any protocol."""

from dataclasses import replace

from audit.model.conversation import Reply
from audit.read.shapes import Json, joined, mapping, mappings, string

_CUT_SHORT = {"length", "model_length", "max_tokens", "max_output_tokens", "model_context_window_exceeded"}
_CUT_SHORT |= {"content_filter", "sensitive", "refusal", "insufficient_system_resource", "incomplete"}
_REJECTED = "schema_enforcement_failed"


def ended(turn: Reply, reason: str, refusal: str = "") -> Reply:
    """The turn with what its finish reason and its refusal say about it."""
    if refusal or reason == "refusal":
        turn = replace(turn, refusal=joined([refusal]) or turn.answer)
    if reason in _CUT_SHORT:
        return replace(turn, cut_off=reason)
    if reason == _REJECTED:
        return replace(turn, incomplete=f"the server could not hold it to its schema ({_REJECTED})")
    return turn


def reason_in(reply: Json) -> str:
    for key in ("finish_reason", "stop_reason"):
        if string(reply.get(key)):
            return string(reply[key])
    if reason := string(mapping(reply.get("incomplete_details")).get("reason")):
        return reason
    return "incomplete" if reply.get("status") == "incomplete" else ""


def refusal_in(message: Json) -> str:
    """The words of a refusal, which the protocols keep apart from the answer."""
    holders = [message, *mappings(message.get("content"))]
    words = "".join(string(holder.get("refusal")) for holder in holders)
    if message.get("stop_reason") == "refusal":
        words += string(mapping(message.get("stop_details")).get("explanation"))
    return words
