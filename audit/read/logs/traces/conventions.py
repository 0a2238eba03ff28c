"""Where a span's attributes keep a model's input and output: OpenTelemetry GenAI, OpenInference and their kin."""

import re
from typing import Any

from audit.read.dialects.responses import followed_by
from audit.read.logs.traces.attributes import at, nested
from audit.read.logs.traces.step import LOST, Kind, Step
from audit.read.shapes import Json, decoded, first, is_cut, mapping, mappings, name_under, string

_KIND_KEYS = (
    "openinference.span.kind",
    "gen_ai.operation.name",
    "gen_ai.span.kind",
    "langfuse.observation.type",
    "mlflow.spanType",
    "llm.request.type",
    "traceloop.span.kind",
    "ai.operationId",
)
_KINDS: dict[Kind, set[str]] = {
    "model": {"llm", "chat", "chat_model", "generation", "generate_content", "text_completion", "completion"},
    "tool": {"tool", "execute_tool", "toolcall"},
    "agent": {"agent", "invoke_agent", "invoke_workflow", "chain", "workflow", "task", "execute_event_loop_cycle"},
    "": {"embedding", "embeddings", "retriever", "retrieval", "reranker", "rerank", "create_agent", "guardrail"},
}
_INPUT_KEYS = ("gen_ai.input.messages", "gen_ai.prompt", "llm.prompts", "ai.prompt.messages", "gen_ai.request.messages")
_OUTPUT_KEYS = ("gen_ai.output.messages", "gen_ai.completion", "llm.completions", "gen_ai.output")
# These are on spans of every kind.
_ANY_INPUT_KEYS = ("input.value", "langfuse.observation.input", "mlflow.spanInputs", "request_data")
_ANY_OUTPUT_KEYS = ("output.value", "langfuse.observation.output", "mlflow.spanOutputs", "response_data")
_RESULT_KEYS = ("gen_ai.tool.call.result", "ai.toolCall.result", "traceloop.entity.output", *_ANY_OUTPUT_KEYS)
_TOOLS_KEYS = ("gen_ai.tool.definitions", "llm.request.functions", "ai.prompt.tools", "mlflow.chat.tools")
_SESSION_KEYS = ("gen_ai.conversation.id", "session.id", "gen_ai.session.id", "langfuse.session.id")
_MODEL_KEYS = ("gen_ai.request.model", "gen_ai.response.model", "llm.model_name", "ai.model.id")
_FOLLOWS_KEYS = ("gen_ai.request.previous_response.id", "gen_ai.request.previous_response_id")
_NUMBERED_INPUT = re.compile(r"(?:llm\.input_messages|gen_ai\.prompt)\.([0-9]{1,9})\.")
_ALWAYS_JSON = (".messages", ".definitions", ".json_schema", ".parameters", "input.value", "output.value")
_BLOCK_TYPES = {"text", "input_text", "output_text", "image", "image_url", "tool_use", "tool_result", "thinking"}


def read(
    attributes: Json, said: list[Json] | None = None, replied: list[Json] | None = None, dropped: bool = False
) -> Step:
    """`said` and `replied` are the messages among the span's events. With `dropped`, attributes are missing."""
    step = Step(session=_name(attributes, *_SESSION_KEYS), kind=_kind(attributes) or "")
    if step["kind"] == "tool":
        return step | Step(
            call_id=_name(attributes, "gen_ai.tool.call.id", "tool_call.id", "tool.id", "ai.toolCall.id"),
            name=_name(attributes, "gen_ai.tool.name", "tool.name", "ai.toolCall.name", "traceloop.entity.name"),
            output=at(attributes, *_RESULT_KEYS) or (replied[0]["content"] if replied else None),
        )
    attributes = _without_cuts(attributes)
    given = _messages(attributes, _INPUT_KEYS, "input") or said
    answer = _messages(attributes, _OUTPUT_KEYS, "output") or replied or _vercel_reply(attributes)
    if _kind(attributes) is None and (given or answer):
        step["kind"] = "model"
    if not step["kind"]:
        return step
    request, response = (decoded(at(attributes, *keys)) for keys in (_ANY_INPUT_KEYS, _ANY_OUTPUT_KEYS))
    whole = mappings(mapping(request).get("messages"))
    dropped = dropped or _lacks_messages(attributes, len(whole))
    if whole and (dropped or not answer) and isinstance(response, dict):  # it keeps both once more, in one piece
        given, answer, dropped = None, None, False
    sent = mapping(decoded(at(attributes, "llm.invocation_parameters")))
    listed = [tool.get("json_schema") for tool in _unwrapped(at(attributes, "llm.tools"), "tool")]
    return step | Step(
        dropped=dropped,
        follows=_name(attributes, *_FOLLOWS_KEYS) or followed_by(sent | {"input": given}),
        reply_id=_name(attributes, "gen_ai.response.id") or name_under(mapping(response), "id"),
        model=_name(attributes, *_MODEL_KEYS),
        system=at(attributes, "gen_ai.system_instructions"),
        tools=at(attributes, *_TOOLS_KEYS, "gen_ai.request.tools") or listed or first(sent, "tools", "functions"),
        input=given or request,
        output=answer or response,
    )


def _lacks_messages(attributes: Json, sent: int) -> bool:
    """Whether the numbered messages start late or stop early. Not every exporter counts the attributes it dropped."""
    numbers = {int(found[1]) for key in attributes if (found := _NUMBERED_INPUT.match(key))}
    return bool(numbers) and (min(numbers) > 1 or len(numbers) < sent)


def _name(attributes: Json, *keys: str) -> str:
    return name_under({"name": at(attributes, *keys)}, "name")


def _kind(attributes: Json) -> Kind | None:
    """None if the span does not say."""
    for key in _KIND_KEYS:
        word = string(decoded(at(attributes, key))).lower().rpartition(".")[2]
        for kind, words in _KINDS.items():
            if word in words:
                return kind
    return None


def _messages(attributes: Json, keys: tuple[str, ...], side: str) -> Any:
    """Under one of the keys, or else under OpenInference's, such as `llm.input_messages.0.message.role`."""
    items = decoded(at(attributes, *keys))
    if isinstance(items, list):
        items = [_opened(item) if isinstance(item, dict) else item for item in items]
    return items or [_as_chat(message) for message in _unwrapped(at(attributes, f"llm.{side}_messages"), "message")]


def _opened(message: Json) -> Json:
    """An attribute holds only text, so a list of blocks comes as JSON."""
    message = mapping(message.get("message")) | {key: value for key, value in message.items() if key != "message"}
    blocks = mappings(decoded(message.get("content")))
    if blocks and all(string(block.get("type")) in _BLOCK_TYPES for block in blocks):
        return message | {"content": blocks}
    return message


def _vercel_reply(attributes: Json) -> Json | None:
    text = at(attributes, "ai.response.text", "gen_ai.response.text")
    calls = at(attributes, "ai.response.toolCalls", "gen_ai.response.tool_calls")
    if not text and not calls:
        return None
    return {"role": "assistant", "content": text, "tool_calls": calls}


def _unwrapped(entries: Any, wrapper: str) -> list[Json]:
    trees = [mapping(nested(entry)) for entry in mappings(decoded(entries))]
    return [mapping(tree.get(wrapper)) or tree for tree in trees]


def _as_chat(message: Json) -> Json:
    calls = _unwrapped(message.get("tool_calls"), "tool_call")
    if name := message.get("function_call_name"):
        calls = calls or [{"name": name, "arguments": message.get("function_call_arguments_json")}]
    blocks = _unwrapped(message.get("contents"), "message_content")
    role = message.get("role", "assistant")
    if message.get("tool_call_id") and not calls:  # Anthropic's results have the user's role
        role = "tool"
    return {
        "role": role,
        "content": message.get("content") or [block for block in blocks if "tool_call" not in block] or None,
        "tool_calls": calls or [block["tool_call"] for block in blocks if "tool_call" in block],
        "tool_call_id": message.get("tool_call_id"),
    }


def _without_cuts(attributes: Json) -> Json:
    """A tracer cuts all values at one length. JSON that never closes shows the length, so cut prose is known too."""
    limits = {len(value) for key, value in attributes.items() if key.endswith(_ALWAYS_JSON) and is_cut(value)}
    return attributes | {key: LOST for key, value in attributes.items() if type(value) is str and len(value) in limits}
