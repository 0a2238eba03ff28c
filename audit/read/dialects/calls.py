"""A tool call, wherever a message keeps it."""

from typing import Any

from audit.messages import words
from audit.model.conversation import Call
from audit.model.errors import UnreadFormError
from audit.read.shapes import Json, argument_text, decoded, mapping, mappings, name_under
from audit.text.lazy import lazy

_LIST_KEYS = ("tool_calls", "toolCalls", "function_calls", "functionCalls", "tool_uses")
_SINGLE_KEYS = ("function_call", "functionCall", "tool_call", "toolCall")
_NAME_KEYS = ("name", "toolName", "tool_name", "function_name", "tool", "function")
_ARGUMENT_KEYS = ("arguments", "args", "input", "parameters", "params", "tool_input", "tool_args")
_ID_KEYS = ("call_id", "toolCallId", "tool_call_id", "id")
_NAMESPACE_KEYS = ("namespace", "server_label", "server_name", "toolset_name")
_BESIDE_ARGUMENTS = {*_NAME_KEYS, *_ID_KEYS, *_NAMESPACE_KEYS, "type", "index", "status", "caller", "cache_control"}
_READ_KEYS = {*_LIST_KEYS, *_SINGLE_KEYS, "invalid_tool_calls", "tool_call_chunks"}
_USUAL_KEYS = {"role", "content", "tool_calls"}
_SUGGESTS_CALLS = lazy(r"(tool|function|fn)s?_?(call|use|invocation|request)|(^|_)(call|action|invocation)s?$")


def read_call(entry: Any) -> Call:
    """One call, flat or under `function`. It is refused if its arguments may be under an unknown key."""
    call = decoded(entry)
    if not isinstance(call, dict):
        raise UnreadFormError(words("causes.call-not-json"))
    function = mapping(call.get("function")) or mapping(call.get("custom")) or call
    name = name_under(function, *_NAME_KEYS) or name_under(call, *_NAME_KEYS)
    arguments = _arguments(function, call, name)
    if "custom" in call and "input" in function:  # free text, by design
        arguments = {"input": arguments}
    return Call(name_under(call, *_ID_KEYS), name, argument_text(arguments), name_under(call, *_NAMESPACE_KEYS))


def _arguments(function: Json, call: Json, name: str) -> Any:
    for holder in (function, call):
        for key in _ARGUMENT_KEYS:
            if holder.get(key) is not None:
                return holder[key]
    if name and function.keys().isdisjoint(_ARGUMENT_KEYS):
        for key, value in function.items():
            if key not in _BESIDE_ARGUMENTS and isinstance(decoded(value), dict):
                raise UnreadFormError(words("causes.unknown-data-key", key=repr(key)))
    return None


def read_calls(written: Any) -> tuple[Call, ...]:
    """One call or a list of them, as data or as JSON text."""
    calls = decoded(written)
    if not isinstance(calls, list):
        calls = [calls]
    return tuple(map(read_call, calls))


def calls_of(message: Json) -> tuple[Call, ...]:
    """The calls beside a message's content. Frameworks repeat them in several places, and the first counts."""
    if message.keys() <= _USUAL_KEYS:
        return read_calls(message["tool_calls"]) if message.get("tool_calls") else ()
    holders = (message, mapping(message.get("additional_kwargs")))
    invalid = read_calls(message.get("invalid_tool_calls") or [])
    for holder in holders:
        for key in _LIST_KEYS + _SINGLE_KEYS:
            if _is_filled(holder.get(key)):
                calls = read_calls(holder[key])
                return calls + tuple(call for call in invalid if call.id not in {each.id for each in calls})
    if not invalid:
        for holder in holders:
            _refuse_other_keys(holder)
    return invalid


def _is_filled(written: Any) -> bool:
    value = decoded(written)
    if isinstance(value, dict):
        return any(value.values())
    return bool(value)


def _refuse_other_keys(message: Json) -> None:
    for key, value in message.items():
        if not value or key in _READ_KEYS or key == "content":
            continue
        data = decoded(value)
        entries = mappings(data) or mappings([data])
        if entries and (_SUGGESTS_CALLS.search(str(key).lower()) or any(map(_looks_like_a_call, entries))):
            raise UnreadFormError(words("causes.unknown-calls-key", key=repr(key)))


def _looks_like_a_call(entry: Json) -> bool:
    function = mapping(entry.get("function")) or entry
    return bool(name_under(function, *_NAME_KEYS)) and not function.keys().isdisjoint(_ARGUMENT_KEYS)


def indexed_calls(message: Json) -> list[tuple[Any, Call]]:
    """Each call, or piece of one, in a chat message or delta on the wire, after the index that the server gave it."""
    indexed = [(call.get("index"), read_call(call)) for call in mappings(message.get("tool_calls"))]
    return indexed or [(None, call) for call in calls_of(message)]  # `function_call`, or a gateway's own key
