"""What the other packages know of a judge: a model that reads a conversation, and whose quotes we have verified."""

from collections.abc import Mapping, Sequence
from re import Pattern
from typing import TYPE_CHECKING, Protocol

from audit.model import immutable
from audit.model.conversation import Message, ToolSpec
from audit.model.leaves import Leaf, Quote

if TYPE_CHECKING:
    from audit.model.findings import Finding

Redaction = Sequence[Pattern[str]] | None  # None keeps personal data; otherwise these hide more than the usual


@immutable
class Judgement:
    """What a judge said of one value, of some words or of a policy."""

    model: str
    reason: str
    quote: Quote | None = None


@immutable
class Judged:
    """How far a session was judged."""

    models: tuple[tuple[str, bool], ...] = ()  # each with whether it was scripted; none if the session was not judged
    dropped: int = 0  # rulings that failed verification
    policies: tuple[tuple[str, bool | None], ...] = ()  # whether each was kept; None if it has no opinion


class Judging(Protocol):
    """A judge in production. Each method raises AuditError if it gets no usable opinion in time."""

    def guesses(
        self, messages: Sequence[Message], tools: Mapping[str, ToolSpec], leaves: Sequence[Leaf], redaction: Redaction
    ) -> list[tuple[Leaf, Judgement]]:
        """Those of `leaves`, values of the one call in the last message, that it finds guessed."""

    def false_words(
        self, messages: Sequence[Message], tools: Mapping[str, ToolSpec], known: Sequence["Finding"]
    ) -> list["Finding"]:
        """Those in the last message that are not `known` already."""
