"""Native DashScope: chat messages in another envelope, with streams that are cumulative unless asked not to be."""

from itertools import pairwise

from audit.model.conversation import Message
from audit.read.dialects.calls import indexed_calls
from audit.read.http.protocols import chat
from audit.read.http.streams import Body
from audit.read.rounds import Round
from audit.read.shapes import Json, content_text, count, mapping, mappings, string
from audit.read.tool_lists import read_tools


def recognises(path: str, request: Json) -> bool:
    given = mapping(request.get("input"))
    return path.endswith("/generation") and ("messages" in given or "prompt" in given)


def wrote(opening: Json) -> bool:
    output = mapping(opening.get("output"))
    return "choices" in output or "text" in output


def read(request: Json, body: Body) -> Round:
    given = mapping(request.get("input"))
    parameters = mapping(request.get("parameters"))
    choice_lists = [_choices(mapping(frame["output"])) for frame in body.frames if frame.get("output")]
    is_incremental = parameters.get("incremental_output") is True or not _is_cumulative(choice_lists)
    if not is_incremental:
        choice_lists = choice_lists[-1:]
    return Round(
        messages=read_input(given),
        tools=read_tools(parameters.get("tools") or given.get("tools")),
        replies=chat.read_replies(choice_lists, body, deltas=is_incremental),
        tokens=count(body.frames[-1].get("usage"), "input_tokens", "output_tokens"),
    )


def read_input(given: Json) -> tuple[Message, ...]:
    messages = list(chat.read_messages(given.get("messages")))
    for earlier in mappings(given.get("history")):
        if "role" in earlier:
            messages += chat.read_messages([earlier])
        else:
            messages.append(Message("user", content_text(earlier.get("user"))[0]))
            messages.append(Message("assistant", content_text(earlier.get("bot"))[0]))
    if prompt := string(given.get("prompt")):
        messages.append(Message("user", prompt))
    return tuple(messages)


def _choices(output: Json) -> list[Json]:
    if "text" in output and not output.get("choices"):
        return [{"message": {"content": output["text"]}, "finish_reason": output.get("finish_reason")}]
    return mappings(output.get("choices"))


def _is_cumulative(choice_lists: list[list[Json]]) -> bool:
    """Some models stream pieces whatever the request says, so check that each frame holds the one before."""
    messages = [mapping(choices[0].get("message")) for choices in choice_lists if choices]
    texts = [content_text(message.get("content"))[0] for message in messages]
    calls = ["".join(call.arguments for _, call in indexed_calls(message)) for message in messages]
    return _each_extends_the_last(texts) and _each_extends_the_last(calls)


def _each_extends_the_last(texts: list[str]) -> bool:
    # In UTF-16, because a frame may end in the middle of a character.
    encoded = [text.encode("utf-16", "surrogatepass") for text in texts]
    return all(after.startswith(before) for before, after in pairwise(encoded))
