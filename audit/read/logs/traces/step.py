"""One span, observation or run, in one shape for every tracer."""

from typing import Any, Literal, TypedDict

from audit.read.shapes import Json

Kind = Literal["model", "agent", "tool", ""]
LOST = "__REDACTED__"  # OpenInference's placeholder, which we also put in the place of a value that was cut


class Step(TypedDict, total=False):
    """Plain data, so that it can be scrubbed like a log. Steps with one `id` are parts of the same step."""

    trace: str
    session: str  # shared by the traces of one conversation
    id: str
    kind: Kind
    start: float  # in seconds since 1970
    end: float
    model: str
    system: Any
    tools: Any
    input: Any  # as the tracer kept it: `payloads` finds the messages
    output: Any
    said: Json  # one message of the input, where each is a record of its own
    replied: Json  # and one of the output
    call_id: str  # the call that a tool's step carries out
    name: str  # that tool's
    error: str  # why the step failed, if it did
    dropped: bool  # the tracer dropped some of its attributes or events
    follows: str  # the id of the response or conversation whose history the server supplied
    reply_id: str
