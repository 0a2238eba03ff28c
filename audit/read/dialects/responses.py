"""The items of OpenAI Responses, and the fields by which a request names what the server keeps."""

from collections.abc import Iterator

from audit.model.conversation import Call, Message
from audit.read.dialects import blocks, chat
from audit.read.endings import mark_of
from audit.read.rounds import GAP
from audit.read.shapes import Json, argument_text, content_text, joined, mapping, string

# Tools that the provider defines and the application runs, each with the key of its arguments.
_BUILT_IN = {
    "shell_call": "action",
    "local_shell_call": "action",
    "computer_call": "action",
    "apply_patch_call": "operation",
}
_CALLS = {"function_call", "custom_tool_call", "mcp_call", "mcp_approval_request", *_BUILT_IN}
_RESULTS = {f"{kind}_output" for kind in (*_CALLS, "tool_call")}
_GAPS = {"item_reference", "compaction", "agent_message"}
_OTHERS = {"message", "reasoning", "reasoning_deadline", "compaction_trigger", "configuration_update", *_GAPS}
_OTHERS |= {"mcp_list_tools", "tool_search_output", "additional_tools", "mcp_approval_response"}
_OTHERS |= {"current_time_reminder", "program", "program_output"}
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
    elif kind in _RESULTS:
        text, unseen = blocks.result_text(item.get("output"))
        yield Message("tool", text, call_id=string(item.get("call_id")), unseen=unseen, mark=mark_of(item))
    elif kind == "program_output":
        yield blocks.provider_evidence(item.get("result"))
    elif kind.endswith(("_call", "_call_output")):  # the provider's own search, fetch, clock or sandbox
        found = [item.get(key) for key in _FOUND_KEYS] + [mapping(item.get("action")).get("sources")]
        if any(found):
            yield blocks.provider_evidence(found)
    elif "role" in item and "content" in item:
        yield from chat.read_accepted(item)
    elif kind == "mcp_approval_response" and item.get("approve") is False:
        yield blocks.denial(item, string(item.get("approval_request_id")))
    elif kind == "current_time_reminder":
        yield Message("system", f"Current time: {item.get('current_time')}")
    elif kind in _GAPS:
        yield GAP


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
        mark = "failed" if item.get("error") else mark_of(item)
        yield Message("tool", text, call_id=call_id, unseen=unseen, hosted=True, mark=mark)


def followed_by(request: Json) -> str:
    """The id of the response or conversation whose history the server puts before the request's input."""
    return string(request.get("previous_response_id")) or conversation_of(request)


def conversation_of(request: Json) -> str:
    conversation = request.get("conversation")
    name = string(mapping(conversation).get("id", conversation))
    return name if "input" in request else ""  # a log may keep its messages under this key, as JSON text


def prompt_variables(request: Json) -> list[Message]:
    """What was filled into a prompt that the server keeps."""
    messages = []
    for name, value in mapping(mapping(request.get("prompt")).get("variables")).items():
        text, unseen = content_text([value])
        messages.append(Message("system", f"{name}: {text}", unseen=unseen))
    return messages
