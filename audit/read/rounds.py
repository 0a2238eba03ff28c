"""What protocols and containers hand over. Only this room sees requests: the rest sees conversations."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

from audit.model.conversation import Message, Reply, ToolSpec
from audit.model.recording import Label


@dataclass(frozen=True, slots=True)
class Round:
    """One request to a model, and what came back."""

    messages: tuple[Message, ...]
    tools: Mapping[str, ToolSpec] | None  # None where the recording does not show which tools were offered
    replies: tuple[Reply, ...]  # one per choice; none if the request failed
    model: str = ""
    tokens: int = 0
    failure: str | None = None
    continues: bool = False  # `messages` holds only what was said since the previous reply of its `chain`
    chain: str = ""  # keeps rounds that continue each other apart from those of another protocol
    steps: tuple[Message, ...] = ()  # the calls that the provider ran before the reply, with their results
    day: date | None = None  # by the log's own clock


@dataclass(frozen=True, slots=True)
class Traffic:
    rounds: list[Round]
    unread: list[str] = field(default_factory=list)  # the protocols, and single replies, that we cannot read
    label: Label = field(default_factory=lambda: Label("imported"))
    unrecorded: tuple[str, ...] = ()  # the tools of calls that appear only in a history
