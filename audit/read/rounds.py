"""Requests and their replies, as protocols and containers read them. Other packages see only conversations."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date

from audit.model.conversation import Call, Message, Reply, ToolSpec
from audit.model.recording import Label, Loss
from audit.model.values import canonical
from audit.read.endings import ended
from audit.read.shapes import decoded, joined

GAP = Message("system", "", gap=True)  # stands where messages are missing


@dataclass(slots=True)
class Round:
    """One request to a model, and what came back. Each reader fills in what it knows."""

    messages: tuple[Message, ...]
    tools: Mapping[str, ToolSpec] | None  # None where the recording does not show which tools were offered
    replies: tuple[Reply, ...] = ()  # one per choice; none if the request failed
    model: str = ""
    tokens: int = 0
    failure: str | None = None
    continues: bool = False  # `messages` holds only what was said since the previous reply
    follows: str = ""  # the id of the response, conversation or session whose history the server put before `messages`
    names: tuple[str, ...] = ()  # the ids by which a later request may follow this one
    listed: tuple[ToolSpec, ...] = ()  # tools that its messages declare, which later requests may call too
    steps: tuple[Message, ...] = ()  # the calls that the provider ran before the reply, with their results
    day: date | None = None  # by the log's own clock
    lost: tuple[Loss, ...] = ()

    @property
    def output(self) -> list[Message]:
        return [*self.steps, *(reply.message for reply in self.replies)]

    def answer(self, output: Iterable[Message], reason: str, refusal: str, incomplete: str | None = None) -> None:
        """Takes all up to the last result as the steps, and what the model said after it as the reply."""
        steps: list[Message] = []
        for message in output:
            if message.role in ("assistant", "tool"):
                add_piece(steps, message)
        last = steps.pop() if steps and steps[-1].role == "assistant" else Message("assistant", "")
        calls = tuple(replace(call, arguments=joined([call.arguments])) for call in last.calls)
        self.steps = tuple(steps)
        self.replies = (ended(Reply(joined([last.text]), calls, incomplete=incomplete), reason, refusal),)


@dataclass(slots=True)
class Traffic:
    rounds: list[Round]
    unread: list[str] = field(default_factory=list)  # the protocols, and single replies, that we cannot read
    label: Label = field(default_factory=lambda: Label("imported"))
    unrecorded: tuple[str, ...] = ()  # the tools of calls that appear only in a history
    lost: tuple[Loss, ...] = ()


def signature(message: Message) -> str:
    """The same for a reply and its copy in a later history, where ids and the spacing of arguments may differ."""
    if message.calls:
        return "".join(map(call_signature, message.calls))
    return message.text.strip()


def call_signature(call: Call) -> str:
    return canonical([call.name, decoded(call.arguments) or {}])


def add_piece(messages: list[Message], piece: Message) -> None:
    """Appends it, or joins it to the reply that it carries on: some dialects store a reply as several messages."""
    if not messages or not piece.role == messages[-1].role == "assistant":
        messages.append(piece)
        return
    last = messages[-1]
    source = last.source if last.text or not piece.text else piece.source  # where its words are
    text, calls = last.text + piece.text, last.calls + piece.calls
    unseen, gap = last.unseen or piece.unseen, last.gap or piece.gap
    messages[-1] = Message("assistant", text, calls, unseen=unseen, source=source, gap=gap)
