"""Bailian's agent and workflow applications, which run their own tools and tell of them under `thoughts`."""

from collections.abc import Iterator
from dataclasses import replace

from audit.messages import words
from audit.model.conversation import Call, Message
from audit.model.errors import UnreadFormError
from audit.read.dialects.blocks import provider_evidence
from audit.read.endings import mark_of
from audit.read.http.protocols import dashscope
from audit.read.http.streams import Body
from audit.read.rounds import GAP, Round
from audit.read.shapes import Json, argument_text, decoded, first, joined, mapping, mappings, name_under, parsed, string

_NOT_CALLS = ("response", "reasoning", "agentrag")
_CALLING_NODES = ("api", "plugin", "mcp", "fc", "appflow")
_SPEAKING_NODES = ("start", "end", "output", "llm")  # a model's words are no evidence
_STREAMED_ARGUMENTS = "action_input_stream"


def recognises(path: str, request: Json) -> bool:
    return "/apps/" in path and path.endswith("/completion")


def wrote(opening: Json) -> bool:
    return "thoughts" in mapping(opening.get("output"))


def read(request: Json, body: Body) -> Round:
    """A log may hold the SDK's keyword arguments in place of `input` and `parameters`."""
    given = mapping(request.get("input")) or request
    parameters = mapping(request.get("parameters")) or request
    follows = "" if given.get("messages") else string(given.get("session_id"))
    found = Round(_messages(given, parameters), None, follows=follows)
    outputs = [frame["output"] for frame in body.frames if mapping(frame.get("output"))]
    if not outputs:
        return found
    nodes = _nodes_in(outputs)
    if not parameters.get("incremental_output"):
        outputs = outputs[-1:]
    thoughts = _thoughts_in(outputs)
    if not thoughts and not nodes and (not parameters.get("has_thoughts") or outputs[0].get("workflow_message")):
        raise UnreadFormError(words("causes.application"))
    cited = [provider_evidence(passages)] if (passages := outputs[-1].get("doc_references")) else []
    answer = Message("assistant", joined(string(output.get("text")) for output in outputs))
    finish = string(outputs[-1].get("finish_reason"))
    incomplete = body.why_incomplete(finished=finish not in ("", "null"))
    found.answer([*cited, *_node_steps(nodes), *_steps(thoughts), answer], finish, "", incomplete)
    found.names = tuple(filter(None, [string(outputs[-1].get("session_id"))]))
    return found


def _messages(given: Json, parameters: Json) -> tuple[Message, ...]:
    messages = list(dashscope.read_input(given))
    files = first(given, "image_list", "file_list") or mapping(parameters.get("rag_options")).get("session_file_ids")
    if files and messages:
        messages[-1] = replace(messages[-1], unseen=True)
    if given.get("memory_id"):
        messages.insert(0, GAP)
    if variables := given.get("biz_params"):
        messages.insert(0, Message("system", argument_text(variables)))
    return tuple(messages)


def _nodes_in(outputs: list[Json]) -> list[Json]:
    """A workflow's thoughts each tell of a node. A stream tells of one again as its status changes."""
    told = (decoded(thought.get("response")) for output in outputs for thought in mappings(output.get("thoughts")))
    return list({str(node.get("nodeId")): node for node in mappings(list(told)) if "nodeType" in node}.values())


def _node_steps(nodes: list[Json]) -> Iterator[Message]:
    """What other nodes found, and then each API or plugin node as a call. Its arguments are not told."""
    calls = []
    for node in nodes:
        kind = string(node["nodeType"]).lower()
        result = mapping(decoded(node.get("nodeResult"))).get("result", node.get("nodeResult"))
        if kind in _CALLING_NODES:
            calls.append(Message("assistant", "", (Call("", name_under(node, "nodeName", "nodeId"), "{}"),)))
            calls.append(Message("tool", argument_text(result), mark=mark_of({"status": node.get("nodeStatus")})))
        elif kind not in _SPEAKING_NODES:  # another application may make calls that are not told
            yield replace(provider_evidence(result), gap="app" in kind or "agent" in kind)
    yield from calls


def _thoughts_in(outputs: list[Json]) -> list[Json]:
    """In a stream, the thought at a position is carried on until another begins there."""
    thoughts: list[Json] = []
    latest: dict[int, Json] = {}
    for output in outputs:
        for position, piece in enumerate(mappings(output.get("thoughts"))):
            if position not in latest or _begins_another(piece, latest[position]):
                latest[position] = {}
                thoughts.append(latest[position])
            thought = latest[position]
            arguments = string(thought.get(_STREAMED_ARGUMENTS))
            if not isinstance(parsed(arguments), dict):
                arguments += string(piece.get(_STREAMED_ARGUMENTS))
            thought |= {key: value for key, value in piece.items() if value} | {_STREAMED_ARGUMENTS: arguments}
    return thoughts


def _begins_another(piece: Json, thought: Json) -> bool:
    if piece.get("action") and piece["action"] != thought.get("action"):
        return True
    has_arguments = bool(piece.get(_STREAMED_ARGUMENTS) or piece.get("action_input"))
    return has_arguments and "observation" in thought and not piece.get("observation")


def _steps(thoughts: list[Json]) -> Iterator[Message]:
    for thought in thoughts:
        name = name_under(thought, "action", "action_name")
        observation = thought.get("observation")
        if name and string(thought.get("action_type")).lower() not in _NOT_CALLS:
            arguments = first(thought, "action_input", "arguments", _STREAMED_ARGUMENTS)
            yield Message("assistant", "", (Call("", name, argument_text(arguments)),))
            yield Message("tool", argument_text(observation))
        elif observation:
            yield provider_evidence(observation)
