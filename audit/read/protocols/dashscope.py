"""Native DashScope: chat messages in another envelope, with streams that are cumulative unless asked not to be."""

from itertools import pairwise
from typing import Any

from audit.model.conversation import Message
from audit.read.protocols import chat
from audit.read.rounds import Round
from audit.read.shapes import Json, Stream, content_text, count, mapping, mappings, read_tools, string


def recognises(path: str, request: Json) -> bool:
    given = mapping(request.get("input"))
    return path.endswith("/generation") and ("messages" in given or "prompt" in given)


def read(request: Json, reply: Json | Stream) -> Round:
    given, parameters = mapping(request.get("input")), mapping(request.get("parameters"))
    prompt = (Message("user", given["prompt"]),) if string(given.get("prompt")) else ()
    frames = reply.frames if isinstance(reply, Stream) else [reply]
    lists = [_choices(mapping(frame["output"])) for frame in frames if frame.get("output")]
    incremental = parameters.get("incremental_output") is True or not _cumulative(lists)
    return Round(
        chat.read_messages(given.get("messages")) + prompt,
        read_tools(parameters.get("tools") or given.get("tools")),
        chat.read_replies(lists if incremental else lists[-1:], reply, deltas=incremental),
        tokens=count(frames[-1].get("usage"), "input_tokens", "output_tokens") if frames else 0,
    )


def _choices(output: Json) -> list[Json]:
    if "text" in output and not output.get("choices"):
        return [{"message": {"content": output["text"]}, "finish_reason": output.get("finish_reason")}]
    return mappings(output.get("choices"))


def _cumulative(lists: list[Any]) -> bool:
    """Some models stream pieces whatever the request says, so check that each frame holds the one before."""
    messages = [mapping(choices[0].get("message")) for choices in lists if choices]
    texts = [content_text(message.get("content"))[0] for message in messages]
    calls = ["".join(call.arguments for call in message.calls) for message in chat.read_messages(messages)]
    # In UTF-16, because a frame may end in the middle of a character.
    encoded = ([piece.encode("utf-16", "surrogatepass") for piece in pieces] for pieces in (texts, calls))
    return all(after.startswith(before) for pieces in encoded for before, after in pairwise(pieces))
