"""The items of OpenAI Responses."""

from collections.abc import Iterator

from audit.model.conversation import Call, Message
from audit.read.dialects import blocks, chat
from audit.read.shapes import Json, argument_text, content_text, joined, mapping, string

HISTORY_ELSEWHERE = Message("system", "", unseen=True)

# Tools that the provider defines and the application runs, each with the key of its arguments.
_BUILT_IN = {
    "shell_call": "action",
    "local_shell_call": "action",
    "computer_call": "action",
    "apply_patch_call": "operation",
}
_CALLS = {"function_call", "custom_tool_call", "mcp_call", "mcp_approval_request", *_BUILT_IN}
_OTHERS = {"message", "reasoning", "item_reference", "compaction", "mcp_list_tools", "mcp_approval_response"}
_OTHERS |= {"tool_search_output", "additional_tools"}
_FOUND_KEYS = ("output", "outputs", "results")


def recognises(item: Json) -> bool:
    kind = item.get("type")
    if not isinstance(kind, str):
        return False
    if "role" in item:
        return kind == "message" and "content" in item
    return kind in _CALLS or kind in _OTHERS or kind.endswith(("_call", "_call_output"))


def read(item: Json) -> Iterator[Message]:
    kind = string(item.get("type"))
    if kind in _CALLS or kind == "tool_call":
        yield from _call(kind, item)
    elif kind.endswith("_call_output"):
        text, unseen = blocks.result_text(item.get("output"))
        yield Message("tool", text, call_id=string(item.get("call_id")), unseen=unseen)
    elif kind.endswith("_call"):  # the provider's own search, fetch or sandbox
        found = [item.get(key) for key in _FOUND_KEYS] + [mapping(item.get("action")).get("sources")]
        if any(found):
            yield blocks.provider_evidence(found)
    elif "role" in item and "content" in item:
        yield from chat.read(item | {"role": chat.role_of(item)})
    elif kind in ("item_reference", "compaction"):
        yield HISTORY_ELSEWHERE


def _call(kind: str, item: Json) -> Iterator[Message]:
    # A call that was approved first appears twice, and takes the request's id so that it counts once.
    call_id = string(item.get("call_id") or item.get("approval_request_id") or item.get("id"))
    name = string(item.get("name"))
    namespace = string(item.get("namespace") or item.get("server_label"))
    arguments = item.get("arguments", item.get("args"))
    if kind == "custom_tool_call":
        arguments = {"input": item.get("input")}
    elif kind in _BUILT_IN:
        name = kind.removesuffix("_call")
        namespace = "built-in"
        arguments = item.get(_BUILT_IN[kind]) or {"actions": item.get("actions")}
    elif kind.startswith("mcp"):
        namespace = namespace or "mcp"
    call = Call(call_id, name, joined([argument_text(arguments)]), namespace, bool(item.get("approval_request_id")))
    yield Message("assistant", "", (call,))
    if kind == "mcp_call":
        text, unseen = content_text(item.get("output") or item.get("error"))
        yield Message("tool", text, call_id=call_id, unseen=unseen, hosted=True)
