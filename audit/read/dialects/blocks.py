"""A message whose content is a list of blocks, among them calls and results: Anthropic's, and those modelled on it."""

import re
from collections.abc import Iterator
from typing import Any

from audit.messages import words
from audit.model.conversation import Call, Message, Role
from audit.model.errors import UnreadFormError
from audit.read.dialects.calls import read_call
from audit.read.endings import mark_of
from audit.read.shapes import Json, argument_text, content_text, mapping, name_under, string

_CALLS = {"tool_use", "mcp_tool_use", "tool_call", "tool-call", "toolCall", "function_call", "function"}
_RESULTS = {"tool_result", "tool-result", "tool_call_response", "tool_response"}
# The provider's own calls, and a request to approve a call that stands beside it.
_PASSED_OVER = {"server_tool_use", "server_tool_call", "web_search_call", "file_search_call", "tool-approval-request"}
_ANSWERED_KEYS = ("tool_use_id", "toolCallId", "tool_call_id", "call_id", "id")
_RESULT_KEYS = ("content", "response", "result", "output", "value")
_FOREIGN = {"toolUse": "Amazon Bedrock Converse", "toolResult": "Amazon Bedrock Converse"}
_FOREIGN |= dict.fromkeys(("functionCall", "function_call", "functionResponse", "function_response"), "Google Gemini")
_SUGGESTS_A_CALL = re.compile(r"(tool|function).?(call|use|invocation)|^tool-", re.IGNORECASE)


def split(role: Role, content: list[Any]) -> Iterator[Message]:
    """The blocks as messages. A result becomes a tool message, even if it came with the role `user`."""
    texts: list[Any] = []
    calls: list[Call] = []
    has_results = False
    for block in content:
        kind = _kind(block)
        if kind in _CALLS:
            calls.append(read_call(block.get("value", block)))
        elif kind in _RESULTS or kind.endswith("_tool_result") or kind == "server_tool_call_response":
            if role == "assistant" and (texts or calls):  # the provider ran a tool in the middle of the reply
                yield _said(role, texts, calls)
                texts, calls = [], []
            has_results = True
            yield _result(block, kind, hosted=role == "assistant")
        elif kind == "tool-approval-response":
            has_results = True
            if block.get("approved") is False:
                yield denial(block, name_under(block, "toolCallId", "approvalId"))
        elif kind not in _PASSED_OVER:
            if _SUGGESTS_A_CALL.search(kind):
                raise UnreadFormError(words("causes.unknown-block", type=repr(kind[:40])))
            texts.append(block)
    rest = _said(role, texts, calls)
    if rest.text or rest.unseen or rest.calls or not has_results:
        yield rest


def _kind(block: Any) -> str:
    if not isinstance(block, dict):
        return ""
    kind = string(block.get("type"))
    if not kind:
        for key, name in _FOREIGN.items():
            if block.get(key):
                raise UnreadFormError(words("causes.messages-format", name=name))
    return kind


def _said(role: Role, texts: list[Any], calls: list[Call]) -> Message:
    text, unseen = content_text(texts)
    is_compacted = any(mapping(block).get("type") == "compaction" for block in texts)
    return Message(role, text, tuple(calls), unseen=unseen, gap=is_compacted)


def _result(block: Json, kind: str, hosted: bool) -> Message:
    result = next((block[key] for key in _RESULT_KEYS if block.get(key) is not None), None)
    if kind not in _RESULTS and kind != "mcp_tool_result":
        return provider_evidence(result)
    mark = mark_of(block)
    if kind == "tool-result":  # Vercel's output is typed
        mark = mark or mark_of({"type": mapping(result).get("type")})
        result = mapping(result).get("value", result)
    text, unseen = result_text(result)
    return Message("tool", text, call_id=name_under(block, *_ANSWERED_KEYS), unseen=unseen, hosted=hosted, mark=mark)


def denial(answer: Json, call_id: str) -> Message:
    """The result of a call whose approval was refused."""
    said = {key: answer[key] for key in ("approve", "approved", "reason") if answer.get(key) is not None}
    return Message("tool", argument_text(said), call_id=call_id, mark="denied")


def result_text(result: Any) -> tuple[str, bool]:
    """As `content_text`, but a list may also be the tool's own data."""
    if isinstance(result, list) and not all(map(_is_a_block, result)):
        return argument_text(result), False
    return content_text(result)


def _is_a_block(item: Any) -> bool:
    return not isinstance(item, dict) or "type" in item or "text" in item


def provider_evidence(result: Any) -> Message:
    """What a provider's own search or fetch brought back. It answers no call of the user's tools."""
    texts = list(_texts_in(result))
    return Message("tool", "\n".join(filter(None, texts)), unseen=None in texts, hosted=True)


def _texts_in(data: Any) -> Iterator[str | None]:
    """Every text in the data, and None for each file or encrypted passage."""
    if isinstance(data, dict):
        if data.get("type") == "base64" or data.get("encrypted_content"):
            yield None
        if data.get("type") != "base64":
            yield from _texts_in([value for key, value in data.items() if key not in ("type", "encrypted_content")])
    elif isinstance(data, list):
        for item in data:
            yield from _texts_in(item)
    elif data is not None:
        yield str(data)
