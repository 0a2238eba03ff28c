"""What a file holds, whatever its format: all that the readers hand to the other packages."""

from collections.abc import Mapping
from dataclasses import field
from typing import Any, Literal

from audit.model import immutable
from audit.model.books import Books
from audit.model.conversation import Conversation, Message, ToolSpec, Turn

Origin = Literal["live", "scripted", "imported"]
Loss = Literal[
    "reply-lost",  # a tracer dropped, redacted or cut part of a reply, so a call may have gone unchecked
    "request-lost",  # or part of a request
    "history-elsewhere",  # a server or a platform kept messages that the file does not hold
    "calls-missing",  # it holds results, and not the calls that they answer
]


@immutable
class Label:
    """What a cassette of ours says about itself."""

    origin: Origin
    model: str = ""
    suite: str | None = None
    scenario: str | None = None
    based_on: str | None = None  # the suite's scenario; None for an ad-hoc prompt
    run: int = 1
    seed: int | None = None
    gates: bool = True
    stream: bool = False
    redacted: bool = False
    setup: dict[str, Any] = field(default_factory=dict)  # what shaped the session and is not in its requests
    turns: int = 0
    stuck: bool = False
    agent: bool = False  # the suite's own agent held the conversation
    books: Books | None = None  # None if someone else's loop held the conversation

    @property
    def is_a_run(self) -> bool:
        """Whether `audit record` made it from a scenario."""
        return self.agent or self.books is not None


@immutable
class Recording:
    label: Label
    conversations: tuple[Conversation, ...]  # someone else's cassette may hold several
    turns: tuple[Turn, ...]  # of all of them, in the order in which they came
    offered: tuple[Mapping[str, ToolSpec], ...] = ()  # each list of tools that the model was shown
    model: str = ""
    tokens: int = 0
    failed_requests: tuple[str, ...] = ()  # the cause of each request that got no reply, even when it was sent again
    incomplete: tuple[Loss, ...] = ()
    held_a_key: bool = False  # which has been taken out
    unread: tuple[str, ...] = ()  # the protocols, and single replies, that it holds and we cannot read
    unrecorded: tuple[str, ...] = ()  # the tools of calls that a trace has only in a history

    @property
    def length(self) -> int:
        """How many requests were answered."""
        return self.turns[-1].number + 1 if self.turns else 0

    def before(self, turn: Turn) -> tuple[Message, ...]:
        """What the model had been sent when it took the turn."""
        return self.conversations[turn.conversation].messages[: turn.message]


@immutable
class Unreadable:
    file: str
    message: str
    line: int | None = None

    @property
    def name(self) -> str:
        return name_of(self.file, self.line)


@immutable
class Skipped:
    """A file that holds no traffic with a model."""

    file: str
    reason: Literal["no-traffic", "other-kind"] = "no-traffic"


def name_of(file: str, line: int | None) -> str:
    return file if line is None else f"{file}:{line}"
