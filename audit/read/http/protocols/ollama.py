"""Ollama's `/api/chat`: chat messages, with the reply at the top level. A stream is one object to a line."""

from audit.model.conversation import Reply
from audit.read.dialects.calls import calls_of
from audit.read.endings import ended
from audit.read.http.protocols import chat
from audit.read.http.streams import Body
from audit.read.rounds import Round
from audit.read.shapes import Json, count, joined, mapping, string
from audit.read.tool_lists import read_tools


def recognises(path: str, request: Json) -> bool:
    """Many web applications have this path too."""
    return path.endswith("/api/chat") and "messages" in request and "model" in request


def wrote(opening: Json) -> bool:
    return "done" in opening and isinstance(opening.get("message"), dict)


def read(request: Json, body: Body) -> Round:
    pieces = [frame["message"] for frame in body.frames if mapping(frame.get("message"))]
    last = body.frames[-1]
    reply = Reply(
        joined(string(piece.get("content")) for piece in pieces),
        tuple(call for piece in pieces for call in calls_of(piece)),
        incomplete=body.why_incomplete(finished=bool(last.get("done"))),
    )
    return Round(
        messages=chat.read_messages(request.get("messages")),
        tools=read_tools(request.get("tools")),
        replies=(ended(reply, string(last.get("done_reason"))),) if pieces else (),
        tokens=count(last, "prompt_eval_count", "eval_count"),
    )
