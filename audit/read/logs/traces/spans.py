"""OpenTelemetry spans and log records: OTLP JSON in either key style, Tempo, Jaeger, Zipkin, SLS, ARMS, consoles."""

import base64
import re
from collections.abc import Iterator

from audit.read.days import seconds_of
from audit.read.logs.traces import attributes, conventions
from audit.read.logs.traces.step import Step
from audit.read.shapes import Json, decoded, first, mapping, mappings, name_under, string

_TRACE_KEYS = ("traceId", "trace_id", "traceID", "context.trace_id", "TraceID", "TraceId")
_SPAN_KEYS = ("spanId", "span_id", "spanID", "context.span_id", "SpanID", "SpanId")
_START_KEYS = ("startTimeUnixNano", "start_time_unix_nano", "start_time", "startTime", "StartTime", "timestamp")
_RECORD_TIME_KEYS = ("timeUnixNano", "time_unix_nano", "observedTimeUnixNano", "observed_timestamp")
_ALIBABA_TIME_KEYS = ("start", "Timestamp")
_END_KEYS = ("endTimeUnixNano", "end_time_unix_nano", "end_time", "endTime", "EndTime", "end")
_ATTRIBUTE_KEYS = ("attributes", "tags", "span_attributes", "SpanAttributes", "attribute", "TagEntryList")
_DROPPED = re.compile(r"(otel\.)?dropped_?(attributes|events)_?count", re.IGNORECASE)
_STATUS_KEYS = ("code", "status_code", "statusCode", "StatusCode", "otel.status_code")
_CAUSE_KEYS = ("message", "description", "statusMessage", "status_message", "otel.status_description", "error.type")
_EVENT_NAME_KEYS = ("eventName", "event_name")
_CHOICE = "gen_ai.choice"  # in one GenAI convention, each message is an event, in a span or as a log record
_ROLES = {f"gen_ai.{role}.message": role for role in ("system", "developer", "user", "assistant", "tool")}
_UNTYPED_BLOCKS = {"text", "toolUse", "toolResult", "reasoningContent", "image", "document"}
_BASE64_TRACE = re.compile(r"[A-Za-z0-9+/]{22}==")
_BASE64_SPAN = re.compile(r"[A-Za-z0-9+/]{11}=")


def recognises(node: Json) -> bool:
    if not node.keys().isdisjoint(_EVENT_NAME_KEYS) and "body" in node:
        return True
    if isinstance(node.get("spans"), list):
        return False
    found = _attributes_of(node)
    if not found:
        return False
    has_an_id = not (_context(node) | node).keys().isdisjoint(_TRACE_KEYS + _SPAN_KEYS)
    return has_an_id or any(key.startswith(("gen_ai.", "openinference.", "llm.")) for key in found)


def read(node: Json) -> Step:
    found = _attributes_of(node)
    ids = _context(node) | node
    start = seconds_of(first(node, *_START_KEYS, *_RECORD_TIME_KEYS, *_ALIBABA_TIME_KEYS))
    step = Step(trace=_hex(name_under(ids, *_TRACE_KEYS)), id=_hex(name_under(ids, *_SPAN_KEYS, "id")), start=start)

    name = name_under(node, *_EVENT_NAME_KEYS) or name_under(found, "event.name")
    if "body" in node and (name == _CHOICE or name in _ROLES):
        return step | _record(name, mapping(decoded(attributes.value_of(node["body"]))))

    happened = list(_events(node, found))
    for _, fields in happened:
        found = {key: value for key, value in fields.items() if key.startswith("gen_ai.")} | found
    step["end"] = seconds_of(first(node, *_END_KEYS))
    for key, per_second in (("duration", 1e6), ("Duration", 1e3)):
        if isinstance(node.get(key), int):
            step["end"] = step["end"] or start + node[key] / per_second
    fields = found | node | mapping(node.get("status"))
    dropped = any(_DROPPED.fullmatch(str(key)) and count not in (0, "0", None) for key, count in fields.items())
    if name_under(fields, *_STATUS_KEYS).upper() in ("2", "ERROR", "STATUS_CODE_ERROR") or found.get("error.type"):
        step["error"] = name_under(fields, *_CAUSE_KEYS) or "the span's status is an error"
    told = [(name, mapping(decoded(fields.get("gen_ai.event.content"))) or fields) for name, fields in happened]
    said = [_message(_ROLES[name], fields) for name, fields in told if name in _ROLES]
    replied = [_choice(fields) for name, fields in told if name == _CHOICE]
    return step | conventions.read(found, said, replied[:1], dropped)


def _context(node: Json) -> Json:
    return mapping(first(node, "context", "spanContext", "span_context", "_spanContext"))


def _attributes_of(node: Json) -> Json:
    """A table of spans has a column for each attribute."""
    columns = {
        key.removeprefix("attributes."): value
        for key, value in node.items()
        if isinstance(key, str) and key.startswith("attributes.") and value is not None
    }
    written = attributes.plain(first(node, *_ATTRIBUTE_KEYS))
    return {str(key): value for key, value in written.items()} | columns


def _hex(name: str) -> str:
    """An id as the user's tracing system shows it. All zeros is none."""
    if _BASE64_TRACE.fullmatch(name) or _BASE64_SPAN.fullmatch(name):
        name = base64.b64decode(name).hex()
    name = name.removeprefix("0x")
    return name if name.strip("0") else ""


def _events(node: Json, found: Json) -> Iterator[tuple[str, Json]]:
    """The name and the fields of each. Logfire keeps them among the attributes."""
    logged = decoded(first(node, "events", "logs", "LogEventList"))
    for event in mappings(mapping(logged).get("LogEvent", logged)):
        fields = attributes.plain(first(event, "fields", *_ATTRIBUTE_KEYS))
        yield string(first(event, "name", "event_name") or first(fields, "event", "event.name")), fields
    for event in mappings(decoded(found.get("events"))):
        yield string(event.get("event.name")), event


def _record(name: str, fields: Json) -> Step:
    if name != _CHOICE:
        return Step(kind="model", said=_message(_ROLES[name], fields))
    if fields.get("index"):  # the conversation goes on from the first choice
        return Step()
    return Step(kind="model", replied=_choice(fields))


def _choice(fields: Json) -> Json:
    message = decoded(fields.get("message"))
    if not isinstance(message, dict):
        message = {"content": fields.get("message", fields.get("content"))}
    calls = message.get("tool_calls") or fields.get("tool_calls")
    return _message("assistant", message | {"tool_calls": calls}) | {"finish_reason": fields.get("finish_reason")}


def _message(role: str, fields: Json) -> Json:
    message = {"role": role, "content": fields.get("content"), "tool_calls": fields.get("tool_calls")}
    if role == "tool":
        message["tool_call_id"] = fields.get("id") or fields.get("tool_call_id")
    blocks = mappings(decoded(message["content"]))
    if blocks and all(len(block) == 1 and block.keys() <= _UNTYPED_BLOCKS for block in blocks):
        message["content"] = [_typed(block) for block in blocks]
    return message


def _typed(block: Json) -> Json:
    """Strands writes its blocks with no type, whichever model it calls."""
    if use := mapping(block.get("toolUse")):
        return {"type": "tool_use", "id": use.get("toolUseId"), "name": use.get("name"), "input": use.get("input")}
    if result := mapping(block.get("toolResult")):
        return result | {"type": "tool_result", "tool_use_id": result.get("toolUseId")}
    if "reasoningContent" in block:
        return {"type": "reasoning"}
    return block
